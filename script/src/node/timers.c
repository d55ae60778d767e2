/* setTimeout(), setInterval() and setImmediate(), and the objects that they return. */
#include "node/node.h"

#include <math.h>

/* Its job follows it in the same block, with the callback (undefined once it is cleared) and the arguments.
 * The job holds the object from when it is set until it retires. */
typedef struct {
    fl_js_object object;
    double delay;
    uint32_t id;
    uint8_t type;
    bool waiting, referenced, has_shown_id;
} timer;

static fl_js_job *job_of(timer *self) {
    return (fl_js_job *)(self + 1);
}

static timer *timer_of(fl_js_job *job) {
    return (timer *)job - 1;
}

static bool is_cleared(timer *self) {
    return JS_IsUndefined(job_of(self)->values[0]);
}

typedef struct {
    fl_js_object object;
    JSValue by_id; /* only the waiting timers whose id a script has seen */
    bool warned_of_negative, warned_of_nan;
} timer_state;

static const fl_js_interface state_interface = {
    .name = "TimerState",
    .size = sizeof(timer_state),
    .fields = (const fl_js_field[]){FL_PRIVATE(timer_state, by_id), {0}},
};

static const fl_js_interface timeout_interface, immediate_interface;

static timer *timer_in(JSValueConst value) {
    timer *self = fl_js_unwrap(value, &timeout_interface);
    return self ? self : fl_js_unwrap(value, &immediate_interface);
}

static JSValueConst timers_by_id(JSContext *ctx) {
    timer_state *state = fl_js_singleton(ctx, &state_interface);
    if (state && JS_IsUndefined(state->by_id))
        state->by_id = JS_NewObjectProto(ctx, JS_NULL);
    return state ? state->by_id : JS_EXCEPTION;
}

static void update_by_id(JSContext *ctx, const timer *self) {
    if (!self->has_shown_id)
        return;
    JSAtom key = JS_NewAtomUInt32(ctx, self->id);
    if (self->waiting)
        JS_SetProperty(ctx, timers_by_id(ctx), key, fl_js_retain(ctx, self));
    else
        JS_DeleteProperty(ctx, timers_by_id(ctx), key, 0);
    JS_FreeAtom(ctx, key);
}

static void run_timer(JSContext *ctx, fl_js_job *job) {
    timer *self = timer_of(job);
    FL_LOCAL(callback, JS_DupValue(ctx, job->values[0])); /* it may clear itself */
    if (self->type == FL_NODE_IMMEDIATE)
        self->waiting = false;
    JSValue result = fl_js_call_in(ctx, callback, self->object.value, job->count - 1, job->values + 1);
    if (self->waiting && !job->goes_on) {
        self->waiting = false;
        update_by_id(ctx, self);
    }
    fl_js_finish(ctx, result);
}

static void let_go(JSContext *ctx, fl_js_job *job) {
    timer_of(job)->waiting = false;
    JS_FreeValue(ctx, timer_of(job)->object.value);
}

static const fl_js_job_kind kinds[] = {
    [FL_NODE_TIMEOUT] = {.name = "setTimeout", .run = run_timer, .retire = let_go},
    [FL_NODE_INTERVAL] = {.name = "setInterval", .run = run_timer, .repeats = true, .retire = let_go},
    [FL_NODE_IMMEDIATE] = {.name = "setImmediate", .run = run_timer, .retire = let_go},
};

static void set_referenced(timer *self, bool referenced) {
    self->referenced = referenced;
    if (self->waiting)
        fl_set_referenced(job_of(self)->script->loop, job_of(self)->task, referenced);
}

static void stop(timer *self) {
    if (!self->waiting)
        return;
    self->waiting = false;
    fl_js_job_cancel(job_of(self));
}

static void start(JSContext *ctx, timer *self) {
    fl_js_job *job = job_of(self);
    fl_loop *loop = job->script->loop;
    self->waiting = job->goes_on = true;
    if (!job->running) {
        JS_DupValue(ctx, self->object.value);
        fl_js_job_enlist(job);
    }
    if (self->type == FL_NODE_IMMEDIATE)
        job->task = fl_post_task(loop, FL_SOURCE_IMMEDIATE, fl_js_job_fire, job);
    else
        job->task = (job->kind->repeats ? fl_set_interval : fl_set_timeout)(loop, FL_MS((int64_t)self->delay),
                                                                            fl_js_job_fire, job);
    if (!self->referenced)
        set_referenced(self, false);
}

static bool is_first_time(bool *done) {
    bool first = !*done;
    *done = true;
    return first;
}

G_GNUC_NO_INLINE static void warn_of_delay(JSContext *ctx, double ms) {
    timer_state *state = fl_js_singleton(ctx, &state_interface);
    g_autofree char *text = fl_js_describe(ctx, JS_NewFloat64(ctx, ms));
    const char *outcome = "Timeout duration was set to 1.";
    if (ms > INT32_MAX)
        fl_node_warn(ctx, "TimeoutOverflowWarning", "%s does not fit into a 32-bit signed integer.\n%s", text,
                     outcome);
    else if (!state || fl_node_is_early(ctx))
        return;
    else if (ms < 0 && is_first_time(&state->warned_of_negative))
        fl_node_warn(ctx, "TimeoutNegativeWarning", "%s is a negative number.\n%s", text, outcome);
    else if (isnan(ms) && is_first_time(&state->warned_of_nan))
        fl_node_warn(ctx, "TimeoutNaNWarning", "%s is not a number.\n%s", text, outcome);
}

JSValue fl_node_set_timer(JSContext *ctx, fl_node_timer_type type, JSValueConst callback, JSValueConst delay,
                          int argc, JSValueConst *argv) {
    double ms = 1;
    if (!JS_IsUndefined(delay) && JS_ToFloat64(ctx, &ms, delay) != 0)
        return JS_EXCEPTION;
    if (!(ms >= 0 && ms <= INT32_MAX))
        warn_of_delay(ctx, ms);
    timer *self = fl_js_new_blank(ctx, type == FL_NODE_IMMEDIATE ? &immediate_interface : &timeout_interface,
                                  JS_UNDEFINED, sizeof *self + fl_js_job_size(argc));
    if (!self)
        return JS_EXCEPTION;
    fl_script *script = fl_js_script(ctx);
    fl_js_job_fill(job_of(self), script, &kinds[type], callback, argc, argv);
    self->delay = ms >= 1 && ms <= INT32_MAX ? ms : 1;
    self->id = ++script->last_handles[FL_JS_TIMER_HANDLES];
    self->type = (uint8_t)type;
    self->referenced = true;
    self->has_shown_id = false;
    if (self->id == 1)
        fl_loop_charge(script->loop, FL_COST_FIRST_TIMER, 1);
    start(ctx, self);
    return self->object.value;
}

static void clear(JSContext *ctx, timer *self) {
    if (!self)
        return;
    stop(self);
    update_by_id(ctx, self);
    fl_js_replace(ctx, &job_of(self)->values[0], JS_UNDEFINED);
}

void fl_node_clear_timer(JSContext *ctx, JSValueConst value) {
    clear(ctx, timer_in(value));
}

void fl_node_unref_timer(JSValueConst value) {
    timer *self = timer_in(value);
    if (self)
        set_referenced(self, false);
}

void fl_node_refresh_timer(JSContext *ctx, JSValueConst value) {
    timer *self = fl_js_unwrap(value, &timeout_interface);
    /* After its callback an interval is set from that callback's start, whatever happened in it. */
    if (!self || is_cleared(self) || (job_of(self)->running && self->type == FL_NODE_INTERVAL))
        return;
    stop(self);
    start(ctx, self);
    update_by_id(ctx, self);
}

static FL_BINDING(set_timer) {
    if (!fl_node_require_callback(ctx, FL_ARG(0)))
        return JS_EXCEPTION;
    bool has_delay = call->magic != FL_NODE_IMMEDIATE;
    int taken = MIN(call->argc, 1 + has_delay);
    return fl_node_set_timer(ctx, (fl_node_timer_type)call->magic, FL_ARG(0),
                             has_delay ? FL_ARG(1) : JS_UNDEFINED, call->argc - taken, call->argv + taken);
}

static JSValue find_by_id(JSContext *ctx, JSValueConst id) {
    JSAtom key = JS_ValueToAtom(ctx, id);
    JSValue found = JS_GetProperty(ctx, timers_by_id(ctx), key);
    JS_FreeAtom(ctx, key);
    return found;
}

static FL_BINDING(clear_timeout) {
    bool is_id = JS_IsNumber(FL_ARG(0)) || JS_IsString(FL_ARG(0));
    FL_LOCAL(value, is_id ? find_by_id(ctx, FL_ARG(0)) : JS_DupValue(ctx, FL_ARG(0)));
    clear(ctx, fl_js_unwrap(value, &timeout_interface));
    return JS_UNDEFINED;
}

static FL_BINDING(clear_immediate) {
    clear(ctx, fl_js_unwrap(FL_ARG(0), &immediate_interface));
    return JS_UNDEFINED;
}

const fl_js_member fl_node_timer_functions[] = {
    FL_METHOD("setTimeout", 0, set_timer, FL_NODE_TIMEOUT),
    FL_METHOD("setInterval", 0, set_timer, FL_NODE_INTERVAL),
    FL_METHOD("setImmediate", 0, set_timer, FL_NODE_IMMEDIATE),
    FL_METHOD("clearTimeout", 0, clear_timeout, 0),
    FL_METHOD("clearInterval", 0, clear_timeout, 0),
    FL_METHOD("clearImmediate", 0, clear_immediate, 0),
    {0},
};

static FL_BINDING(set_ref) {
    set_referenced(call->self, call->magic);
    return fl_js_retain(ctx, call->self);
}

static FL_BINDING(has_ref) {
    const timer *self = call->self;
    return JS_NewBool(ctx, self->referenced && (self->waiting || self->type != FL_NODE_IMMEDIATE));
}

static FL_BINDING(refresh) {
    fl_node_refresh_timer(ctx, call->this_value);
    return fl_js_retain(ctx, call->self);
}

static FL_BINDING(close_timer) {
    fl_node_clear_timer(ctx, call->this_value);
    return fl_js_retain(ctx, call->self);
}

static FL_BINDING(show_id) {
    timer *self = call->self;
    self->has_shown_id = true;
    update_by_id(ctx, self);
    return JS_NewUint32(ctx, self->id);
}

static FL_BINDING(is_destroyed) {
    return JS_NewBool(ctx, !((timer *)call->self)->waiting);
}

static FL_BINDING(get_delay) {
    timer *self = call->self;
    return JS_NewFloat64(ctx, is_cleared(self) ? -1 : self->delay);
}

static void add_recent_members(JSContext *ctx, JSValueConst prototype, const fl_js_interface *interface) {
    static const fl_js_member id_members[] = {FL_METHOD("@@toPrimitive", 0, show_id, 0), {0}};
    static const fl_js_member members[] = {FL_METHOD("hasRef", 0, has_ref, 0), {0}};
    if (fl_node_is_early(ctx))
        return;
    fl_js_define_for(ctx, prototype, interface, members);
    if (interface == &timeout_interface)
        fl_js_define_for(ctx, prototype, interface, id_members);
}

static void prepare_timeout(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    add_recent_members(ctx, prototype, &timeout_interface);
}

static void prepare_immediate(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    add_recent_members(ctx, prototype, &immediate_interface);
}

/* One that waits is no garbage, so the collector need not be led through it. */
static void mark_timer(JSRuntime *runtime, void *self, JS_MarkFunc *mark) {
    const fl_js_job *job = job_of(self);
    for (int i = 0; i < job->count && !((timer *)self)->waiting; i++)
        JS_MarkValue(runtime, job->values[i], mark);
}

static void finalize_timer(JSRuntime *runtime, void *self) {
    const fl_js_job *job = job_of(self);
    for (int i = 0; i < job->count; i++)
        JS_FreeValueRT(runtime, job->values[i]);
}

#define SHARED_MEMBERS                                                         \
    FL_METHOD("ref", 0, set_ref, true), FL_METHOD("unref", 0, set_ref, false), \
        FL_GETTER("_destroyed", is_destroyed, 0)

static const fl_js_member timeout_members[] = {
    SHARED_MEMBERS,
    FL_METHOD("refresh", 0, refresh, 0),
    FL_METHOD("close", 0, close_timer, 0),
    FL_GETTER("_idleTimeout", get_delay, 0),
    {0},
};

static const fl_js_interface timeout_interface = {
    .name = "Timeout",
    .mark = mark_timer,
    .finalize = finalize_timer,
    .members = timeout_members,
    .prepare = prepare_timeout,
};

static const fl_js_interface immediate_interface = {
    .name = "Immediate",
    .mark = mark_timer,
    .finalize = finalize_timer,
    .members = (const fl_js_member[]){SHARED_MEMBERS, {0}},
    .prepare = prepare_immediate,
};
