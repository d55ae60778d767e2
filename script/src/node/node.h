/* What the parts of the Node environment offer each other. Each group names the file that owns it. */
#ifndef FL_NODE_H
#define FL_NODE_H

#include "runtime/runtime.h"

/* Fixed, so that runs are repeatable. */
#define FL_NODE_PID 4242

/* Where a callback stands. */
#define FL_NODE_LAST_ARG (call->argc ? call->argv[call->argc - 1] : JS_UNDEFINED)

/* Whether this is Node as it was before version 11. */
static inline bool fl_node_is_early(JSContext *ctx) {
    return fl_js_script(ctx)->profile->script.predates_web_globals;
}

/* values.c */
/* In a new array. `flags` are those of JS_GetOwnPropertyNames(). */
JSValue fl_node_own_keys(JSContext *ctx, JSValueConst object, int flags);

/* A constructor that can also be called. After `new`, its `this_value` is new.target. */
JSValue fl_node_function_class(JSContext *ctx, const fl_js_member *constructor, JSValueConst prototype);
/* Gives a property a second name. */
void fl_node_alias(JSContext *ctx, JSValueConst object, const char *name, const char *original);
/* A method that does nothing else. */
FL_BINDING(fl_node_return_this);
/* Frees a result. False if it is JS_EXCEPTION. */
bool fl_node_succeeded(JSContext *ctx, JSValue result);

/* First in, first out. Its owner lists `items` among its private fields. */
typedef struct {
    JSValue items;
    uint32_t first, count;
} fl_node_queue;

void fl_node_enqueue(JSContext *ctx, fl_node_queue *queue, JSValue value);
/* The queue must not be empty. */
JSValue fl_node_dequeue(JSContext *ctx, fl_node_queue *queue);

/* errors.c */
/* An Error as a value, from the arguments of fl_js_throw(). */
#define FL_NODE_ERROR(ctx, ...) (fl_js_throw(ctx, __VA_ARGS__), JS_GetException(ctx))
/* The name of an object's constructor. Release it with g_free(). */
char *fl_node_class_name(JSContext *ctx, JSValueConst object);
/* ERR_INVALID_ARG_TYPE. `expected` is "of type string", or the like. */
JSValue fl_node_throw_type(JSContext *ctx, const char *name, const char *expected, JSValueConst value);
/* Each of these throws and gives false unless the value is a function. */
bool fl_node_require_function(JSContext *ctx, JSValueConst value, const char *name);
bool fl_node_require_callback(JSContext *ctx, JSValueConst value);
/* "ENOENT", and "no such file or directory". */
const char *fl_node_errno_code(int number);
const char *fl_node_errno_text(int number);
JSValue fl_node_system_error(JSContext *ctx, int number, const char *system_call, const char *message);

/* ticks.c */
FL_BINDING(fl_node_next_tick);
/* Calls `function`, if it is one, from the nextTick queue. */
void fl_node_call_later(JSContext *ctx, JSValueConst function, int argc, JSValueConst *argv);
/* A part of the work of one of our objects, which is kept alive until then. */
typedef void fl_node_step(JSContext *ctx, void *self);
void fl_node_step_later(JSContext *ctx, fl_node_step *step, void *self);
/* The same as a task. `kind` has fl_node_run_step() as its `run`. */
void fl_node_post_step(JSContext *ctx, const fl_js_job_kind *kind, fl_source source, fl_time latency,
                       fl_node_step *step, void *self);
void fl_node_run_step(JSContext *ctx, fl_js_job *job);

/* emitter.c */
JSValue fl_node_emitter_class(JSContext *ctx);
JSValue fl_node_new_emitter(JSContext *ctx);
/* An interface's `prepare`, which makes it a kind of EventEmitter. */
void fl_node_inherit_emitter(JSContext *ctx, JSValueConst prototype, JSValueConst constructor);
/* EventEmitter.prototype.on(), whatever the script has done to it. */
FL_BINDING(fl_node_add_listener);
/* emitter.emit(), with two arguments at most. */
JSValue fl_node_emit(JSContext *ctx, JSValueConst emitter, const char *event, int argc, JSValueConst *argv);
/* The same from the loop, and from the nextTick queue: what is thrown is uncaught. */
void fl_node_fire(JSContext *ctx, JSValueConst emitter, const char *event, int argc, JSValueConst *argv);
void fl_node_fire_later(JSContext *ctx, JSValueConst emitter, const char *event, int argc,
                        JSValueConst *argv);
/* Calls `method`, "on" or "once", unless the listener is no function. False if that threw. */
bool fl_node_listen(JSContext *ctx, JSValueConst emitter, const char *method, const char *event,
                    JSValueConst listener);

/* process.c */
JSValue fl_node_process(JSContext *ctx);
bool fl_node_is_standard_stream(JSContext *ctx, JSValueConst value);
/* Writes a string or bytes, and gives their number. */
JSValue fl_node_print(JSContext *ctx, fl_stream stream, JSValueConst data, JSValueConst encoding);

/* warnings.c */
FL_BINDING(fl_node_emit_warning);
FL_BINDING(fl_node_print_warning);
void fl_node_warn(JSContext *ctx, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* exit.c */
FL_BINDING(fl_node_exit);
bool fl_node_is_exiting(JSContext *ctx);
/* Takes over what running the main module gave. Its promise must be fulfilled before the loop empties. */
void fl_node_await_main(JSContext *ctx, JSValue result);
void fl_node_report(JSContext *ctx, JSValueConst error);
void fl_node_process_rejections(JSContext *ctx);
void fl_node_on_empty_loop(JSContext *ctx);

/* timers.c */
typedef enum { FL_NODE_TIMEOUT, FL_NODE_INTERVAL, FL_NODE_IMMEDIATE } fl_node_timer_type;
extern const fl_js_member fl_node_timer_functions[];
/* Gives the Timeout or the Immediate. */
JSValue fl_node_set_timer(JSContext *ctx, fl_node_timer_type type, JSValueConst callback, JSValueConst delay,
                          int argc, JSValueConst *argv);
/* These three ignore a value that is neither. */
void fl_node_clear_timer(JSContext *ctx, JSValueConst value);
void fl_node_unref_timer(JSValueConst value);
void fl_node_refresh_timer(JSContext *ctx, JSValueConst value);

typedef enum { FL_NODE_EITHER, FL_NODE_COMMONJS, FL_NODE_ES_MODULE, FL_NODE_BAD_PACKAGE } fl_node_format;

/* commonjs.c */
/* The function that wraps a source, the source as an ES module, or JS_EXCEPTION. */
JSValue fl_node_compile(JSContext *ctx, fl_js_source *source);
/* The format that the source has to be read in, which is never FL_NODE_EITHER. */
fl_node_format fl_node_format_of_source(JSContext *ctx, fl_js_source *source);
/* Takes over the wrapper. */
JSValue fl_node_run_main(JSContext *ctx, const fl_js_source *source, JSValue wrapper);
/* The exports of the file at an address, which runs on first use. */
JSValue fl_node_require_file(JSContext *ctx, const char *address);

/* resolve.c */
/* As far as its extension and the nearest package.json tell. If that cannot be read, it throws. */
fl_node_format fl_node_format_of(JSContext *ctx, const char *address);
/* These give an address, "node:NAME" for a built-in module, to be released with g_free(); NULL if they threw.
 */
char *fl_node_resolve_require(JSContext *ctx, const char *base, const char *specifier);
char *fl_node_resolve_import(JSContext *ctx, const char *base, const char *specifier);

/* thread_pool.c */
/* The latency of one more trip there and back. The first also starts the threads. */
fl_time fl_node_use_thread_pool(JSContext *ctx);

/* imports.c */
bool fl_node_load_import(JSContext *ctx, const char *address, const char *name, JSModuleDef **module);

/* builtin_modules.c */
#define FL_NODE_SCHEME "node:"
/* The address of a built-in module, as above. `code` is that of the error if there is none. */
char *fl_node_resolve_builtin(JSContext *ctx, const char *specifier, const char *code);
/* Its exports, made on first use. It has the shape that fl_js_define_lazily() takes. */
JSValue fl_node_builtin(JSContext *ctx, const void *address);

/* The exports of the modules that have a file of their own. */
JSValue fl_node_events_module(JSContext *ctx);
JSValue fl_node_fs_module(JSContext *ctx);
JSValue fl_node_fs_promises_module(JSContext *ctx);
JSValue fl_node_net_module(JSContext *ctx);
JSValue fl_node_path_module(JSContext *ctx);
JSValue fl_node_timer_promises_module(JSContext *ctx);
JSValue fl_node_util_module(JSContext *ctx);

/* path.c */
/* From the working folder. Release it with g_free(). */
char *fl_node_absolute_path(const char *path);

/* url.c */
extern const fl_js_member fl_node_url_functions[];
/* The path in a `file:` URL, given as a string or an object. Release it with g_free(); NULL if it threw. */
char *fl_node_url_path(JSContext *ctx, JSValueConst url);

#endif
