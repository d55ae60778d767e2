/* A script's state, and what the runtime offers the bindings. Each group names the file that owns it. */
#ifndef FL_JS_RUNTIME_H
#define FL_JS_RUNTIME_H

#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "runtime/binding.h"
#include "runtime/heap.h"
#include "runtime/internals.h"
#include "runtime/job.h"

typedef struct {
    char *address, *name, *text;
    int first_line_shift; /* columns of a wrapper that was put before the text */
    GArray *spin_loops;   /* spin.c's; NULL until needed */
} fl_js_source;

/* Where a browser and Node differ. */
typedef struct {
    void (*install)(JSContext *ctx, JSValueConst global);
    void (*run_main)(JSContext *ctx, fl_js_source *source);
    void (*report)(JSContext *ctx, JSValueConst error);
    /* Called after a checkpoint in which a promise was rejected, or a reported one got a handler. */
    void (*on_rejections)(JSContext *ctx);
    /* The address that an import names, to be released with g_free(); NULL, having thrown, if it names none.
     */
    char *(*resolve)(JSContext *ctx, const char *base, const char *specifier);
    /* Optional. Makes the modules that are not ES source text; false leaves the address to the runtime. */
    bool (*load)(JSContext *ctx, const char *address, const char *name, JSModuleDef **module);
    void (*on_long_task)(JSContext *ctx, fl_time start, fl_time duration); /* optional */
    void (*on_empty_loop)(JSContext *ctx);                                 /* optional */
    /* The name of a profile that has a global which this one lacks; NULL if none does. */
    const char *(*profile_with)(JSContext *ctx, const char *global);
} fl_js_environment;

extern const fl_js_environment fl_js_browser, fl_js_node;

typedef struct {
    const fl_js_source *source; /* NULL if it is unknown */
    int line, column;
} fl_js_place;

/* What a call event stands for: a script, which has a start, or else a function. */
typedef struct {
    JSValueConst function;
    fl_js_place start;
    JSValueConst this_value, argument; /* of a function; the second is its first */
} fl_js_code;

typedef struct {
    const fl_js_interface *interface;
    const fl_js_member *member;
    const fl_js_field *field;
} fl_js_entry;

typedef struct {
    JSValue prototype, constructor, singleton;
} fl_js_class;

typedef struct {
    FL_ARRAY(JSValue) waiting; /* undefined once it is dealt with */
    size_t first, dropped;
    fl_map by_promise; /* to an index, plus 1 */
    FL_ARRAY(JSValue) handled_late;
    bool changed;
} fl_js_rejections;

/* A run of clock reads with nothing but computation between them. */
typedef struct {
    uint64_t host_call; /* the number of the last read */
    uint64_t reads, next_look, look_gap;
    fl_time began;
} fl_js_streak;

typedef enum { FL_JS_WITHIN_LIMITS, FL_JS_OVER_TIME, FL_JS_OVER_JOBS, FL_JS_OVER_MEMORY } fl_js_limit;

typedef struct {
    uint64_t task;
    int64_t task_began_us;
    bool noticed;
    fl_js_limit reached;
    bool explained;
} fl_js_limits;

struct fl_script {
    fl_loop *loop;
    const fl_profile *profile;
    const fl_js_environment *environment;
    fl_script_options options;
    fl_js_heap heap;
    JSRuntime *runtime;
    JSContext *ctx;
    JSContext *observer; /* observing.c's */
    JSValue global, builtins[FL_JS_BUILTIN_COUNT];
    JSAtom length_atom;   /* one of QuickJS's own, which are never freed */
    fl_js_object *window; /* what the global object stands for; NULL in Node */

    FL_ARRAY(fl_js_entry) entries; /* by a function's magic */
    FL_ARRAY(fl_js_class) classes;
    fl_map class_by_interface; /* to an index, plus 1 */
    GHashTable *pins;          /* counts, by object */
    unsigned depth;            /* of host calls: above 0, JavaScript is on the stack */
    uint64_t host_calls;

    fl_js_job_link jobs;
    fl_map jobs_by_handle;
    uint32_t last_handles[FL_JS_HANDLE_POOLS];
    fl_js_rejections rejections;
    GHashTable *sources; /* by name */
    unsigned linking;    /* above 0, imports are static ones */
    char *main_address;
    fl_js_source *main_source;

    double epoch_ms; /* Date.now() at time 0 */
    uint64_t random_state;
    fl_js_streak streak;
    fl_js_limits limits;
    struct {
        fl_time next_sample;
        char *name;              /* of the function that was located last */
        JSValue thrower, shapes; /* observing.c's */
        JSClassID proxy_class, resolver_class, closure_class;
        GHashTable *origins;      /* watching.c's, by job */
        const fl_js_job *running; /* NULL between jobs */
        const fl_js_job *newest;
        GHashTable *awaits; /* awaits.c's */
        bool is_stepping;   /* a reader follows every step */
        GPtrArray *names;   /* of the functions of the stack that was read last */
        bool job_has_stack; /* the job that is being announced was queued by the present stack */
    } watch;
    fl_js_internals internals;
    bool has_written, has_loaded;
    int exit_code;
};

static inline fl_script *fl_js_script(JSContext *ctx) {
    return JS_GetContextOpaque(ctx);
}

static inline fl_loop *fl_js_loop(JSContext *ctx) {
    return fl_js_script(ctx)->loop;
}

/* script.c */
void fl_js_write(JSContext *ctx, fl_stream stream, const char *text, size_t length);
void fl_js_notice(JSContext *ctx, const char *format, ...) G_GNUC_PRINTF(2, 3);
void fl_js_notice_once(JSContext *ctx, const char *text);

/* functions.c */
/* The function object of a member's method, getter or setter, or of a field's. */
JSValue fl_js_entry_function(JSContext *ctx, fl_js_entry entry, const char *name, int length,
                             JSCFunctionEnum kind);
void fl_js_define_for(JSContext *ctx, JSValueConst object, const fl_js_interface *interface,
                      const fl_js_member *members);

/* interfaces.c */
bool fl_js_interfaces_start(fl_script *script);
void fl_js_interfaces_release(fl_script *script);
JSValue fl_js_get_field(JSContext *ctx, const void *self, const fl_js_field *field);
bool fl_js_set_field(JSContext *ctx, void *self, const fl_js_field *field, JSValueConst value);

/* exotic.c */
extern const JSClassExoticMethods fl_js_exotic_methods;

/* builtins.c */
void fl_js_keep_builtins(JSContext *ctx);
void fl_js_adjust_builtins(JSContext *ctx);

/* callbacks.c */
/* Every call of a user's callback goes through here. Gives the result, or JS_EXCEPTION. */
JSValue fl_js_call_in(JSContext *ctx, JSValueConst function, JSValueConst this_value, int argc,
                      JSValueConst *argv);
/* The same, but it drops the result and reports what is thrown. */
void fl_js_call_back(JSContext *ctx, JSValueConst function, JSValueConst this_value, int argc,
                     JSValueConst *argv);
/* Frees a result. If it is JS_EXCEPTION, reports the exception as uncaught. */
void fl_js_finish(JSContext *ctx, JSValue result);
/* Drops the pending exception, if the result is one, and else the result. */
void fl_js_discard(JSContext *ctx, JSValue result);
void fl_js_host_microtasks(fl_script *script);
/* Queues a microtask that calls a function with no arguments. */
void fl_js_queue_microtask(JSContext *ctx, JSValue function);
extern const fl_js_member fl_js_microtask_globals[];

/* rejections.c */
void fl_js_track_rejections(fl_script *script);
void fl_js_rejections_release(fl_script *script);
/* How many rejections there have been, for the next function. */
size_t fl_js_rejections_mark(JSContext *ctx);
typedef void fl_js_rejection_handler(JSContext *ctx, JSValueConst promise, JSValueConst reason);
/* Hands over those before `mark` that still have no handler. */
void fl_js_notify_unhandled(JSContext *ctx, size_t mark, fl_js_rejection_handler *notify);
bool fl_js_has_unhandled(JSContext *ctx);
/* Hands over those that were notified, and have since got a handler. */
void fl_js_notify_handled_late(JSContext *ctx, fl_js_rejection_handler *notify);
/* Forgets the rejections with this reason, which is being reported in another way. */
void fl_js_forget_rejections(JSContext *ctx, JSValueConst reason);

/* sources.c */
/* Keeps a decoded file, so that places can name it. */
fl_js_source *fl_js_add_source(JSContext *ctx, const fl_file *file);
/* The source at an address, read on first use. NULL if it cannot be, with an Error thrown that says why. */
fl_js_source *fl_js_read_source(JSContext *ctx, const char *address);
void fl_js_source_free(void *data);
/* `name` is a source's, and the numbers are QuickJS's. */
fl_js_place fl_js_place_in(JSContext *ctx, const char *name, int line, int column);
/* Takes the next frame that has a place off the text of a stack, which may be NULL. If there is one and
 * `function` is given, its name replaces the one that is there, to be released with g_free(). */
bool fl_js_next_frame(JSContext *ctx, const char **stack, fl_js_place *place, char **function);
fl_js_place fl_js_place_of_error(JSContext *ctx, JSValueConst error);
/* Appends "file:line:column". */
void fl_js_append_place(GString *text, fl_js_place place);
/* The character at a place's line and column; NULL if the text has fewer lines. */
const char *fl_js_text_at(const char *text, fl_js_place place);
/* The place of `until`, given that of `from`. */
fl_js_place fl_js_place_after(fl_js_place place, const char *from, const char *until);
fl_js_place fl_js_place_at(const fl_js_source *source, const char *character);
/* How often the line of a place holds this word. */
int fl_js_count_in_line(fl_js_place place, const char *word);

/* observing.c: none of these changes the script or its time. Release their texts with g_free(). */
/* Every script gets an observer, watched or not, so that QuickJS's tables are the same in both cases. */
bool fl_js_start_observer(fl_script *script);
void fl_js_release_observer(fl_script *script);
/* The present stack, as an error would give it. NULL while an exception is pending. */
char *fl_js_look_at_stack(fl_script *script);
size_t fl_js_current_places(JSContext *ctx, fl_js_place *places, size_t most);
fl_js_place fl_js_place_of_function(JSContext *ctx, JSValueConst function);
/* These two also give the function's name, if `name` is not NULL. */
fl_js_place fl_js_current_frame(JSContext *ctx, bool outermost, char **name);
fl_js_place fl_js_describe_function(JSContext *ctx, JSValueConst function, char **name);

/* Whether it is the resolve function of a promise. */
static inline bool fl_js_is_resolver(const fl_script *script, JSValueConst value) {
    return JS_GetClassID(value) == script->watch.resolver_class;
}

/* enclosing.c */
/* The line where the function around a place is defined; the place itself if it is in none. */
fl_js_place fl_js_place_of_enclosing_function(fl_js_place place);

/* watching.c */
void fl_js_stop_watching(fl_script *script);
void fl_js_emit_call(fl_script *script, fl_event_kind kind, const fl_js_code *code);
/* A job whose callback has no source, as in `setTimeout(resolve)`, is located by the code that made it. */
void fl_js_note_origin(fl_js_job *job);
void fl_js_forget_origin(const fl_js_job *job);
/* Calls a promise's resolve or reject function. In a job with an origin, readers see that as a callback. */
JSValue fl_js_call_settler(JSContext *ctx, JSValueConst settler, JSValueConst outcome);
/* For the end of a native function, where the script's stack can be read. */
void fl_js_offer_sample(fl_script *script);
fl_place fl_js_locate(void *host, const fl_event *event);

/* stepping.c */
void fl_js_start_stepping(fl_script *script);
/* Emits the jobs that have joined QuickJS's queue. `has_stack`: the running script has just queued them. */
void fl_js_announce_jobs(fl_script *script, bool has_stack);
/* For the allocator, before it frees a block. */
void fl_js_notice_reaction(fl_script *script);
void fl_js_emit_host_call(const fl_js_call *call, fl_js_function *run);
size_t fl_js_read_stack(void *host, const fl_event *event, fl_place *frames, size_t most);
fl_work_info fl_js_describe_work(void *host, const fl_event *event);

/* awaits.c */
/* The `await` at which a function waits. `known` is the place that its frame has in a stack. */
fl_js_place fl_js_place_of_await(fl_script *script, const fl_js_frame *waiting, fl_js_place known);

/* pending.c */
/* The callback that a job will call; undefined if it has none with a source. */
JSValueConst fl_js_function_of_job(const fl_js_job *job);

/* errors.c */
/* Gives an object the `stack` of the present host call. False if it threw. */
bool fl_js_capture_stack(JSContext *ctx, JSValueConst object);
/* "TypeError: boom", or any other value as a string. It never throws. Release it with g_free(). */
char *fl_js_describe(JSContext *ctx, JSValueConst value);
/* Appends an error's frames, each on a line of its own after a line end. */
void fl_js_append_stack(JSContext *ctx, GString *text, JSValueConst error);
/* Writes the error with its place and stack. `label` is "Uncaught", or the like. */
void fl_js_print_uncaught(JSContext *ctx, const char *label, JSValueConst error);
/* Throws one of the language's errors. `code` is Node's, and may be NULL. */
JSValue fl_js_throw(JSContext *ctx, fl_js_builtin_id type, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* limits.c */
void fl_js_watch_limits(fl_script *script);
/* For a binding that waits, since no interrupt comes meanwhile. */
void fl_js_check_task_time(fl_script *script);
void fl_js_reach_limit(fl_script *script, fl_js_limit limit);
/* Says which limit was reached, and where, if one was; that ends the run. */
void fl_js_explain_limit(JSContext *ctx, fl_js_place place);

/* One of the script's own, or one at which something else has stopped the loop. */
static inline bool fl_js_is_past_limit(const fl_script *script) {
    fl_status status = fl_loop_status(script->loop);
    return script->limits.reached || status == FL_ERROR_LIMIT || status == FL_ERROR_MEMORY;
}
/* True once the run is over or past a limit, and nothing that the script does may show. */
static inline bool fl_js_is_over(const fl_script *script) {
    return script->limits.reached || fl_loop_is_stopped(script->loop);
}
/* Unwinds the script, with an exception that no `catch` or `finally` sees. */
JSValue fl_js_halt(JSContext *ctx);

/* clock.c */
void fl_js_install_clock(JSContext *ctx, JSValueConst global);
/* Call before each read of a clock that the script sees in steps of `step`: a loop that waits on it gets on
 * quicker. */
void fl_js_hasten_spin(JSContext *ctx, fl_time step);
/* performance.now(), charged and rounded. */
fl_time fl_js_read_clock(JSContext *ctx);
/* A time as a script sees it: milliseconds, rounded down to the profile's step. */
double fl_js_timestamp(JSContext *ctx, fl_time time);
/* The same for the time stamp of a frame, which may have a finer step. */
double fl_js_frame_timestamp(JSContext *ctx, fl_time time);

/* spin.c */
/* Whether the host call comes from a loop that does nothing but read the clock. */
bool fl_js_is_in_empty_spin(JSContext *ctx);
/* QuickJS keeps no position for the head of `while (true)`, and names the statement before it. This finds the
 * loop. */
fl_js_place fl_js_place_of_endless_loop(fl_js_place interrupted, bool may_be_empty);

/* bulk.c */
void fl_js_meter_builtins(JSContext *ctx, JSValueConst global);

/* modules.c */
void fl_js_start_modules(fl_script *script);
/* A classic script or a module, compiled and not run; JS_EXCEPTION for a syntax error or a failed import. */
JSValue fl_js_compile(JSContext *ctx, const fl_js_source *source, const char *text, int type);
/* Runs a compiled module, and reports what it throws, now or after an await. Gives its promise. */
JSValue fl_js_run_module(JSContext *ctx, JSValue compiled);
/* For a source whose kind nothing tells, after compiling it as a script has thrown: the source as a module,
 * or else whichever of the two errors is more to the point. */
JSValue fl_js_compile_as_module_instead(JSContext *ctx, const fl_js_source *source);
/* Release it with g_free(). */
char *fl_js_module_name(JSContext *ctx, JSModuleDef *module);
bool fl_js_has_extension(const char *address, const char *extension);

#endif
