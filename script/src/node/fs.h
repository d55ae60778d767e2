/* Reading files. No file changes during a run, so each call is carried out at once, and says how much work it
 * was. Its result is then held back for as long as Node's would be. */
#ifndef FL_NODE_FS_H
#define FL_NODE_FS_H

#include "node/buffer.h"

typedef enum {
    FL_NODE_READ_FILE,
    FL_NODE_STAT,
    FL_NODE_LSTAT,
    FL_NODE_READDIR,
    FL_NODE_ACCESS,
    FL_NODE_OPEN,
    /* these take a descriptor */
    FL_NODE_READ,
    FL_NODE_FSTAT,
    FL_NODE_CLOSE,
    FL_NODE_FILE_CALLS
} fl_node_file_call;

typedef struct {
    int argc;
    JSValueConst *argv;
    bool is_for_promise;

    size_t trips; /* to the thread pool, one for each system call; 0 if the arguments were refused */
    size_t bytes;
    JSValue buffer; /* that read() has filled */
    JSValue signal; /* that can abort readFile() */
} fl_node_file_request;

/* fs_calls.c */
/* The caller frees the request's `buffer` and `signal`. */
JSValue fl_node_perform(JSContext *ctx, fl_node_file_call which, fl_node_file_request *request);
/* Options that are an encoding, or have one. False if it threw. */
bool fl_node_encoding_option(JSContext *ctx, JSValueConst options, fl_node_encoding *encoding);
JSValue fl_node_refuse_write(JSContext *ctx, const char *function);

/* fs_stats.c */
struct stat;
JSValue fl_node_new_stats(JSContext *ctx, const struct stat *status);
JSValue fl_node_new_dirent(JSContext *ctx, const char *name, const char *folder, const struct stat *status);

/* fs.c */
/* As the form with a callback, which it takes over. False if it threw. */
bool fl_node_call_file(JSContext *ctx, fl_node_file_call which, int argc, JSValueConst *argv,
                       JSValue callback);

/* fs_stream.c */
FL_BINDING(fl_node_create_read_stream);

#endif
