/* setTimeout(), setInterval() and setImmediate(), and the objects that they return. */
#include "node/node.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    JSValue callback;  /* undefined once it is cleared */
    JSValue arguments; /* an array, or undefined */
    fl_js_job *job;    /* NULL unless it is waiting */
    double delay;
    uint32_t id;
    uint8_t type;
    bool referenced, has_shown_id;
} timer;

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
    if (self->job)
        JS_SetProperty(ctx, timers_by_id(ctx), key, fl_js_retain(ctx, self));
    else
        JS_DeleteProperty(ctx, timers_by_id(ctx), key, 0);
    JS_FreeAtom(ctx, key);
}

static JSValue call_with_arguments(JSContext *ctx, const timer *self, JSValueConst callback) {
    uint32_t count = fl_js_length(ctx, self->arguments);
    JSValue *argv = count ? js_malloc(ctx, count * sizeof *argv) : NULL;
    if (count && !argv)
        return JS_EXCEPTION;
    for (uint32_t i = 0; i < count; i++) {
        argv[i] = JS_GetPropertyUint32(ctx, self->arguments, i);
        JS_FreeValue(ctx, argv[i]); /* the array keeps it */
    }
    JSValue result = fl_js_call_in(ctx, callback, self->object.value, (int)count, argv);
    js_free(ctx, argv);
    return result;
}

static void run_timer(JSContext *ctx, fl_js_job *job) {
    timer *self = timer_in(job->values[0]);
    FL_LOCAL(callback, JS_DupValue(ctx, self->callback)); /* it may clear itself */
    if (self->type == FL_NODE_IMMEDIATE)
        self->job = NULL;
    JSValue result = call_with_arguments(ctx, self, callback);
    if (self->job == job && !job->kind->repeats) {
        self->job = NULL;
        update_by_id(ctx, self);
    }
    fl_js_finish(ctx, result);
}

static const fl_js_job_kind kinds[] = {
    [FL_NODE_TIMEOUT] = {.name = "setTimeout", .run = run_timer},
    [FL_NODE_INTERVAL] = {.name = "setInterval", .run = run_timer, .repeats = true},
    [FL_NODE_IMMEDIATE] = {.name = "setImmediate", .run = run_timer},
};

static void set_referenced(timer *self, bool referenced) {
    self->referenced = referenced;
    if (self->job)
        fl_set_referenced(self->job->script->loop, self->job->task, referenced);
}

static void start(JSContext *ctx, timer *self) {
    fl_loop *loop = fl_js_loop(ctx);
    fl_js_job *job = self->job = fl_js_job_create(ctx, &kinds[self->type], self->object.value, 0, NULL);
    if (!job)
        return;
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

static void warn_of_delay(JSContext *ctx, double ms) {
    timer_state *state = fl_js_singleton(ctx, &state_interface);
    g_autofree char *text = fl_js_describe_error(ctx, JS_NewFloat64(ctx, ms));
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
    timer *self =
        fl_js_new(ctx, type == FL_NODE_IMMEDIATE ? &immediate_interface : &timeout_interface, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    self->callback = JS_DupValue(ctx, callback);
    self->arguments = argc > 0 ? fl_js_array(ctx, argc, argv) : JS_UNDEFINED;
    self->delay = ms >= 1 && ms <= INT32_MAX ? ms : 1;
    self->id = ++fl_js_script(ctx)->last_handles[FL_JS_TIMER_HANDLES];
    fl_loop_charge(fl_js_loop(ctx), FL_COST_FIRST_TIMER, self->id == 1);
    self->type = (uint8_t)type;
    self->referenced = true;
    start(ctx, self);
    return self->object.value;
}

void fl_node_clear_timer(JSContext *ctx, JSValueConst value) {
    timer *self = timer_in(value);
    if (!self)
        return;
    fl_js_job_cancel(g_steal_pointer(&self->job));
    update_by_id(ctx, self);
    fl_js_replace(ctx, &self->callback, JS_UNDEFINED);
}

void fl_node_unref_timer(JSValueConst value) {
    timer *self = timer_in(value);
    if (self)
        set_referenced(self, false);
}

void fl_node_refresh_timer(JSContext *ctx, JSValueConst value) {
    timer *self = fl_js_unwrap(value, &timeout_interface);
    /* After its callback an interval is set from that callback's start, whatever happened in it. */
    if (!self || JS_IsUndefined(self->callback) ||
        (self->job && self->job->running && self->job->kind->repeats))
        return;
    fl_js_job_cancel(self->job);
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
    if (fl_js_unwrap(value, &timeout_interface))
        fl_node_clear_timer(ctx, value);
    return JS_UNDEFINED;
}

static FL_BINDING(clear_immediate) {
    if (fl_js_unwrap(FL_ARG(0), &immediate_interface))
        fl_node_clear_timer(ctx, FL_ARG(0));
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
    return JS_NewBool(ctx, self->referenced && (self->job || self->type != FL_NODE_IMMEDIATE));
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
    return JS_NewBool(ctx, !((timer *)call->self)->job);
}

static FL_BINDING(get_delay) {
    const timer *self = call->self;
    return JS_NewFloat64(ctx, JS_IsUndefined(self->callback) ? -1 : self->delay);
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

static const fl_js_field fields[] = {FL_PRIVATE(timer, callback), FL_PRIVATE(timer, arguments), {0}};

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
    .size = sizeof(timer),
    .fields = fields,
    .members = timeout_members,
    .prepare = prepare_timeout,
};

static const fl_js_interface immediate_interface = {
    .name = "Immediate",
    .size = sizeof(timer),
    .fields = fields,
    .members = (const fl_js_member[]){SHARED_MEMBERS, {0}},
    .prepare = prepare_immediate,
};
