/* scheduler.postTask() and scheduler.yield(). https://wicg.github.io/scheduling-apis/ */
#include "web/globals.h"
#include "web/task_signal.h"

/* What yield() inherits. */
typedef struct {
    JSValue signal;
    int priority; /* fixed; or -1 for the signal's, if that is a TaskSignal */
} scheduling_state;

/* DEVIATION: the standard carries the state along every await. QuickJS has no hook for that, so it lasts for
 * the task that set it, and yield() hands it on. */
typedef struct {
    fl_js_object object;
    scheduling_state state;
    uint64_t task;
} scheduler;

typedef struct {
    fl_js_object object;
    JSValue callback; /* undefined for a continuation */
    JSValue settlers;
    scheduling_state state;
    fl_js_job *job;
    fl_js_watcher watcher;
    fl_js_follower follower;
} posted_task;

#define OWNER(pointer, member) ((posted_task *)((char *)(pointer)-offsetof(posted_task, member)))

static const fl_js_interface scheduler_interface;

static void stop_watching(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_js_unwatch(&((posted_task *)self)->watcher);
    fl_js_unwatch(&((posted_task *)self)->follower.link);
}

static const fl_js_field task_fields[] = {
    FL_PRIVATE(posted_task, callback),
    FL_PRIVATE(posted_task, settlers),
    FL_PRIVATE(posted_task, state.signal),
    {0},
};

static const fl_js_interface task_interface = {
    .name = "PostedTask", .size = sizeof(posted_task), .fields = task_fields, .finalize = stop_watching};

static fl_source source_for(const posted_task *task, fl_js_priority priority) {
    static const fl_source sources[][2] = {
        [FL_JS_USER_BLOCKING] = {FL_SOURCE_USER_BLOCKING, FL_SOURCE_USER_BLOCKING_YIELD},
        [FL_JS_USER_VISIBLE] = {FL_SOURCE_USER_VISIBLE, FL_SOURCE_USER_VISIBLE_YIELD},
        [FL_JS_BACKGROUND] = {FL_SOURCE_BACKGROUND, FL_SOURCE_BACKGROUND_YIELD},
    };
    return sources[priority][JS_IsUndefined(task->callback)];
}

static void set_state(JSContext *ctx, scheduling_state state) {
    scheduler *self = fl_js_singleton(ctx, &scheduler_interface);
    if (!self)
        return;
    fl_js_replace(ctx, &self->state.signal, JS_DupValue(ctx, state.signal));
    self->state.priority = state.priority;
    self->task = fl_loop_task_count(fl_js_loop(ctx));
}

void fl_js_yield_in_background(JSContext *ctx) {
    set_state(ctx, (scheduling_state){JS_UNDEFINED, FL_JS_BACKGROUND});
}

/* The signal is still watched meanwhile: a task that aborts itself rejects its promise. */
static void run_task(JSContext *ctx, fl_js_job *job) {
    posted_task *task = fl_js_unwrap(job->values[0], &task_interface);
    set_state(ctx, task->state);
    JSValue result = JS_IsUndefined(task->callback)
                         ? JS_UNDEFINED
                         : fl_js_call_in(ctx, task->callback, JS_UNDEFINED, 0, NULL);
    stop_watching(NULL, task);
    fl_js_settle(ctx, task->settlers, result);
}

static void on_abort(JSContext *ctx, fl_js_watcher *watcher, JSValueConst reason) {
    posted_task *task = OWNER(watcher, watcher);
    fl_js_settle(ctx, task->settlers, JS_Throw(ctx, JS_DupValue(ctx, reason)));
    stop_watching(NULL, task);
    fl_js_job_cancel(task->job);
}

static void on_priority_change(JSContext *ctx, fl_js_follower *follower, fl_js_priority priority) {
    const posted_task *task = OWNER(follower, follower);
    fl_move_task(fl_js_loop(ctx), task->job->task, source_for(task, priority));
}

static JSValue schedule(JSContext *ctx, JSValueConst callback, scheduling_state state, fl_time delay) {
    static const fl_js_job_kind kinds[] = {{.name = "scheduler.postTask", .run = run_task},
                                           {.name = "scheduler.yield", .run = run_task}};
    fl_js_signal *signal = fl_js_unwrap(state.signal, &fl_js_signal_interface);
    if (signal && signal->aborted)
        return JS_Throw(ctx, JS_DupValue(ctx, signal->reason));
    posted_task *task = fl_js_new(ctx, &task_interface, JS_UNDEFINED);
    if (!task)
        return JS_EXCEPTION;
    FL_LOCAL(kept, task->object.value);
    task->callback = JS_DupValue(ctx, callback);
    task->state = (scheduling_state){JS_DupValue(ctx, state.signal), state.priority};
    if (!(task->job = fl_js_job_create(ctx, &kinds[JS_IsUndefined(callback)], kept, 0, NULL)))
        return JS_EXCEPTION;
    task->watcher.aborted = on_abort;
    task->follower.changed = on_priority_change;
    fl_js_watch(signal, &task->watcher);

    fl_js_task_signal *leader =
        state.priority < 0 ? fl_js_unwrap(state.signal, &fl_js_task_signal_interface) : NULL;
    fl_js_priority priority = leader               ? leader->priority
                              : state.priority < 0 ? FL_JS_USER_VISIBLE
                                                   : (fl_js_priority)state.priority;
    if (leader)
        fl_js_join_ring(&leader->followers, &task->follower.link);
    fl_loop_charge(fl_js_loop(ctx), FL_COST_TIMER, 1);
    task->job->task =
        fl_post_delayed_task(fl_js_loop(ctx), source_for(task, priority), delay, fl_js_job_fire, task->job);
    return fl_js_promise(ctx, &task->settlers);
}

static JSValue read_and_schedule(JSContext *ctx, JSValueConst callback, JSValueConst options) {
    double delay = 0;
    if (!fl_js_require_function(ctx, callback, "postTask") ||
        !fl_js_option_number(ctx, options, "delay", &delay))
        return JS_EXCEPTION;
    if (!(delay > -1 && delay <= 0x1p53))
        return JS_ThrowTypeError(ctx, "postTask: the delay is out of range");
    FL_LOCAL(given, fl_js_option(ctx, options, "priority"));
    int priority = JS_IsUndefined(given) ? -1 : fl_js_read_priority(ctx, given);
    FL_LOCAL(kept, JS_UNDEFINED);
    fl_js_signal *signal;
    if ((priority < 0 && !JS_IsUndefined(given)) || !fl_js_option_signal(ctx, options, &kept, &signal))
        return JS_EXCEPTION;
    return schedule(ctx, callback, (scheduling_state){kept, priority},
                    fl_js_duration((double)(int64_t)delay));
}

/* A method that returns a promise rejects it instead of throwing. */
static JSValue as_promise(JSContext *ctx, JSValue result) {
    return JS_IsException(result) ? fl_js_settled(ctx, result) : result;
}

static FL_BINDING(post_task) {
    return as_promise(ctx, read_and_schedule(ctx, FL_ARG(0), FL_ARG(1)));
}

static FL_BINDING(yield) {
    const scheduler *self = call->self;
    bool inherits = self->task == fl_loop_task_count(call->script->loop);
    return as_promise(
        ctx, schedule(ctx, JS_UNDEFINED, inherits ? self->state : (scheduling_state){JS_UNDEFINED, -1}, 0));
}

static const fl_js_interface scheduler_interface = {
    .name = "Scheduler",
    .size = sizeof(scheduler),
    .fields = (const fl_js_field[]){FL_PRIVATE(scheduler, state.signal), {0}},
    .members =
        (const fl_js_member[]){FL_METHOD("postTask", 0, post_task, 0), FL_METHOD("yield", 0, yield, 0), {0}},
};

void fl_js_install_scheduler(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {
        &scheduler_interface,
        &fl_js_task_controller_interface,
        &fl_js_task_signal_interface,
        &fl_js_priority_event_interface,
        NULL,
    };
    fl_js_expose(ctx, global, interfaces);
    fl_js_define_lazily(ctx, global, "scheduler", fl_js_singleton_value, &scheduler_interface);
}
