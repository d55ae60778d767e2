/* JavaScript on a loop, through QuickJS. The loop's profile decides whether it sees a browser or Node. */
#ifndef FRAMELOOP_SCRIPT_H
#define FRAMELOOP_SCRIPT_H

#include "frameloop/document.h"
#include "frameloop/files.h"

FL_BEGIN_API

typedef struct fl_script fl_script;

typedef enum {
    FL_STREAM_OUT,    /* console.log() */
    FL_STREAM_ERROR,  /* console.error(), and uncaught errors */
    FL_STREAM_NOTICE, /* frameloop's own: one whole message a call, with no line end */
} fl_stream;

/* Zero picks the default for each field. */
typedef struct {
    fl_document *document; /* a browser's profile needs one, and Node's takes none */
    const fl_files *files; /* what the program may read; must be given, and outlive the script */
    uint64_t seed;         /* of Math.random() */
    fl_time task_limit;    /* the host's time that one task may take: 60 s */
    size_t memory_limit;   /* bytes: 1 GiB */
    size_t stack_limit;    /* bytes: 4 MiB, for 2,500 calls. The loop's thread needs twice as much */
    void (*write)(fl_stream stream, const char *text, size_t length,
                  void *data); /* none: output is dropped */
    void *data;
    /* Also gets what is written for each uncaught error, which starts with its file and line. */
    void (*uncaught)(const char *text, void *data);
    void *uncaught_data;
} fl_script_options;

/* Destroy the script after the last run, and before the
 * document and the loop. */
fl_status fl_script_create(fl_loop *loop, const fl_script_options *options, fl_script **created);
void fl_script_destroy(fl_script *script);

/* Posts the task that runs the main file, which has been decoded. Its extension tells its kind; without one
 * that does, it is a module if it compiles only as one. Past a limit, the loop stops with FL_ERROR_LIMIT. */
fl_status fl_script_start(fl_script *script, const fl_file *main);

/* 1 after an uncaught error; under Node's profiles, the process's exit code. */
int fl_script_exit_code(const fl_script *script);
/* Whether the script has already said why the loop stopped. */
bool fl_script_has_explained(const fl_script *script);
/* Such as "setInterval (clock.js:3), 2 x setTimeout (clock.js:8)"; empty if nothing waits. */
void fl_script_describe_pending(fl_script *script, char *text, size_t size);

FL_END_API

#endif
