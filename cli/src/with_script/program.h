/* A user's program: its main file and the folder that it may read; and how it is run. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "rig.h"
#include "with_script/file_watch.h"

#include <frameloop/script.h>

typedef struct {
    fl_file main;
    fl_files *files;
} program;

/* Says what went wrong. Close the program whatever it gives. `watch`, which may be NULL, is told of each of
 * its files. */
exit_code program_open(program *p, const options *o, file_watch *watch);
bool program_is_page(const program *p);
/* For rig_needs. */
const char *program_page(const program *p);
/* What a schedule for it holds. */
int program_fingerprint(const program *p, const options *o);
void program_close(program *p);

/* program_run.c */

/* Takes what a run writes. transcript.h has one that keeps it. */
typedef struct {
    void (*write)(fl_stream stream, const char *text, size_t length, void *data);
    void *data;
} program_sink;

/* Runs the program on the rig to its end, and gives the exit code. A program can be run any number of times,
 * on a new rig each time. */
int program_run_with(const program *p, rig *r, program_sink sink);
/* The same, and all that the command would say during the run goes to the sink too, as FL_STREAM_NOTICE. */
int program_run_into(const program *p, rig *r, program_sink sink);

/* console.c: the same, onto our standard streams. */
int program_run(const program *p, rig *r);

#endif
