/* Animation, CSSAnimation and CSSTransition.
 * https://drafts.csswg.org/web-animations-1/#the-animation-interface
 *
 * An object is pinned while a promise or an event may come by itself, and its element holds it for as long as
 * getAnimations() could give it. Otherwise it is the collector's. */
#include "animation/animation.h"

#include "web/dom_exception.h"

/* It is made when a script first asks for it. */
typedef struct {
    JSValue promise, settlers;
} lazy_promise;

typedef struct {
    fl_js_target target;
    JSContext *ctx;
    fl_animation *animation;
    JSValue effect; /* which keeps the target alive */
    JSValue id;
    JSValue holder; /* the object in which its element holds it */
    lazy_promise ready, finished;
    bool is_pinned;
} animation_object;

static fl_animation *this_animation(const fl_js_call *call) {
    return ((animation_object *)call->self)->animation;
}

static JSValue holder_of(JSContext *ctx, fl_node *element) {
    FL_LOCAL(value, fl_js_wrap(ctx, element));
    fl_js_wrapper *wrapper = fl_js_unwrap(value, &fl_js_node_interface);
    if (!wrapper)
        return JS_UNDEFINED;
    JSValue *holder = &wrapper->parts[FL_JS_ANIMATIONS];
    if (JS_IsUndefined(*holder))
        *holder = JS_NewObjectProto(ctx, JS_NULL);
    return JS_DupValue(ctx, *holder);
}

static void update_needs(JSContext *ctx, animation_object *self) {
    if (self->is_pinned != fl_animation_is_due(self->animation))
        fl_js_pin(ctx, fl_js_value_of(self), self->is_pinned = !self->is_pinned);
    FL_LOCAL(holder, holder_of(ctx, fl_animation_holder(self->animation)));
    if (JS_StrictEq(ctx, holder, self->holder))
        return;
    JSAtom key = JS_NewAtomUInt32(ctx, (uint32_t)(fl_animation_serial(self->animation) % INT32_MAX));
    if (JS_IsObject(self->holder))
        JS_DeleteProperty(ctx, self->holder, key, 0);
    if (JS_IsObject(holder))
        JS_DefinePropertyValue(ctx, holder, key, fl_js_retain(ctx, self), JS_PROP_C_W_E);
    JS_FreeAtom(ctx, key);
    fl_js_replace(ctx, &self->holder, JS_DupValue(ctx, holder));
}

static void forget(JSContext *ctx, lazy_promise *lazy) {
    fl_js_replace(ctx, &lazy->promise, JS_UNDEFINED);
    fl_js_replace(ctx, &lazy->settlers, JS_UNDEFINED);
}

/* Whether a look for its `then` may run a getter, or the trap of a proxy. */
static bool may_have_then(JSContext *ctx, JSValueConst object) {
    FL_LOCAL(plain, JS_GetPropertyStr(ctx, fl_js_builtin(ctx, FL_JS_Object), "prototype"));
    FL_LOCAL(at, JS_DupValue(ctx, object));
    JSAtom then = JS_NewAtom(ctx, "then");
    bool may = false;
    while (!may && JS_IsObject(at)) {
        may = JS_GetOwnProperty(ctx, NULL, at, then) != 0;
        fl_js_replace(ctx, &at, JS_GetPrototype(ctx, at));
        may |= JS_IsObject(at) && JS_GetClassID(at) != JS_GetClassID(plain);
    }
    JS_FreeAtom(ctx, then);
    return may;
}

static FL_BINDING(resolve_kept) {
    fl_js_settle(ctx, call->data[0], JS_DupValue(ctx, call->data[1]));
    return JS_UNDEFINED;
}

/* This is also called in the middle of styling, where no script must run. */
static void resolve(JSContext *ctx, const lazy_promise *lazy, const animation_object *self) {
    if (!JS_IsObject(lazy->settlers))
        return;
    JSValue kept[] = {lazy->settlers, fl_js_value_of(self)};
    if (may_have_then(ctx, kept[1]))
        fl_js_queue_microtask(ctx, fl_js_closure(ctx, resolve_kept, 2, kept));
    else
        fl_js_settle(ctx, lazy->settlers, fl_js_retain(ctx, self));
}

/* A cancelled animation is no unhandled rejection. */
static void abort_promise(JSContext *ctx, lazy_promise *lazy) {
    if (JS_IsObject(lazy->settlers)) {
        fl_js_discard(
            ctx, fl_js_then(ctx, lazy->promise, JS_UNDEFINED, fl_js_closure(ctx, fl_js_do_nothing, 0, NULL)));
        fl_js_settle(ctx, lazy->settlers, fl_js_throw_dom(ctx, "AbortError", "The user aborted a request."));
    }
    forget(ctx, lazy);
}

static void watch(fl_animation_signal signal, void *data) {
    animation_object *self = data;
    JSContext *ctx = self->ctx;
    FL_LOCAL(kept, fl_js_retain(ctx, self));
    lazy_promise *lazy = signal < FL_SIGNAL_FINISHED ? &self->ready : &self->finished;
    if (signal == FL_SIGNAL_NEED)
        update_needs(ctx, self);
    else if (signal == FL_SIGNAL_READY || signal == FL_SIGNAL_FINISHED)
        resolve(ctx, lazy, self);
    else if (signal == FL_SIGNAL_READY_ABORTED || signal == FL_SIGNAL_FINISHED_ABORTED)
        abort_promise(ctx, lazy);
    else
        forget(ctx, lazy);
}

static JSValue adopt(JSContext *ctx, fl_animation *animation, JSValueConst new_target) {
    static const fl_js_interface *const interfaces[] = {[FL_CSS_TRANSITION] = &fl_js_css_transition_interface,
                                                        [FL_CSS_ANIMATION] = &fl_js_css_animation_interface,
                                                        [FL_SCRIPT_ANIMATION] = &fl_js_animation_interface};
    animation_object *self = fl_js_new(ctx, interfaces[fl_animation_kind_of(animation)], new_target);
    if (!self)
        return JS_EXCEPTION;
    self->ctx = ctx;
    self->animation = fl_animation_retain(animation);
    self->target.native = fl_animation_target(animation);
    self->target.native->wrapper = self;
    self->effect = fl_js_wrap_effect(ctx, fl_animation_effect(animation));
    fl_animation_watch(animation, watch, self);
    update_needs(ctx, self);
    return fl_js_value_of(self);
}

JSValue fl_js_wrap_animation(JSContext *ctx, fl_animation *animation) {
    const animation_object *self = fl_animation_target(animation)->wrapper;
    return self ? fl_js_retain(ctx, self) : adopt(ctx, animation, JS_UNDEFINED);
}

static void finalize(JSRuntime *runtime, void *data) {
    (void)runtime;
    animation_object *self = data;
    fl_js_let_go_of_native(&self->target);
    fl_animation_watch(self->animation, NULL, NULL);
    fl_animation_release(self->animation);
}

static void check_timeline(JSContext *ctx, JSValueConst timeline) {
    if (!JS_IsUndefined(timeline) && !fl_js_unwrap(timeline, &fl_js_document_timeline_interface))
        fl_document_warn_unsupported(fl_js_document(ctx), "a timeline other than the document's");
}

static FL_BINDING(construct) {
    fl_effect *effect;
    if (!fl_js_read_effect(ctx, FL_ARG(0), &effect))
        return JS_EXCEPTION;
    check_timeline(ctx, FL_ARG(1));
    fl_animation *animation = fl_animation_create(fl_js_document(ctx), effect);
    JSValue value = adopt(ctx, animation, call->this_value);
    fl_animation_release(animation);
    return value;
}

/* False if it threw. */
static bool read_options(JSContext *ctx, animation_object *self, JSValueConst options) {
    FL_LOCAL(timeline, fl_js_option(ctx, options, "timeline"));
    if (JS_IsException(timeline))
        return false;
    check_timeline(ctx, timeline);
    return fl_js_read_fields(ctx, self, options);
}

FL_BINDING(fl_js_animate) {
    fl_effect *effect = fl_js_make_effect(ctx, fl_js_this_node(call), FL_ARG(0), FL_ARG(1));
    if (!effect)
        return JS_EXCEPTION;
    fl_animation *animation = fl_animation_create(fl_js_document(ctx), effect);
    FL_LOCAL(value, adopt(ctx, animation, JS_UNDEFINED));
    fl_effect_release(effect);
    fl_animation_release(animation);
    animation_object *self = fl_js_unwrap(value, &fl_js_animation_interface);
    if (!self || (JS_IsObject(FL_ARG(1)) && !read_options(ctx, self, FL_ARG(1))))
        return JS_EXCEPTION;
    fl_animation_play(self->animation);
    return JS_DupValue(ctx, value);
}

enum { START_TIME, CURRENT_TIME, RATE, PENDING_RATE, PLAY_STATE, REPLACE_STATE, PENDING, READY, FINISHED };

static FL_BINDING(get_state) {
    static const char *const play_states[] = {"idle", "running", "paused", "finished"};
    static const char *const replace_states[] = {"active", "removed", "persisted"};
    fl_animation_state state = fl_animation_state_of(this_animation(call));
    switch (call->magic) {
    case START_TIME:
        return fl_js_optional_number(ctx, state.start_time);
    case CURRENT_TIME:
        return fl_js_optional_number(ctx, state.current_time);
    case RATE:
        return JS_NewFloat64(ctx, state.rate);
    case PLAY_STATE:
        return JS_NewString(ctx, play_states[state.play_state]);
    case REPLACE_STATE:
        return JS_NewString(ctx, replace_states[state.replace_state]);
    default:
        return JS_NewBool(ctx, state.pending);
    }
}

static FL_BINDING(set_number) {
    static void (*const setters[])(fl_animation *, double) = {[START_TIME] = fl_animation_set_start_time,
                                                              [CURRENT_TIME] = fl_animation_set_current_time,
                                                              [RATE] = fl_animation_set_rate,
                                                              [PENDING_RATE] = fl_animation_update_rate};
    fl_animation *animation = this_animation(call);
    bool is_null = call->magic <= CURRENT_TIME && fl_js_is_nullish(FL_ARG(0));
    double number = NAN;
    if (!is_null && JS_ToFloat64(ctx, &number, FL_ARG(0)) < 0)
        return JS_EXCEPTION;
    if (!is_null && !isfinite(number))
        return JS_ThrowTypeError(ctx, "%s: the number is not finite", call->member->name);
    if (is_null && call->magic == CURRENT_TIME && !isnan(fl_animation_state_of(animation).current_time))
        return JS_ThrowTypeError(ctx, "currentTime cannot be changed from a number to null");
    setters[call->magic](animation, number);
    return JS_UNDEFINED;
}

static FL_BINDING(get_promise) {
    animation_object *self = call->self;
    fl_animation_state state = fl_animation_state_of(self->animation);
    lazy_promise *lazy = call->magic == READY ? &self->ready : &self->finished;
    if (JS_IsUndefined(lazy->promise)) {
        lazy->promise = fl_js_promise(ctx, &lazy->settlers);
        if (call->magic == READY ? state.is_ready : state.has_finished)
            resolve(ctx, lazy, self);
    }
    return JS_DupValue(ctx, lazy->promise);
}

enum { PLAY, PAUSE, REVERSE, FINISH, COMMIT_STYLES };

static FL_BINDING(control) {
    static fl_status (*const actions[])(fl_animation *) = {[PLAY] = fl_animation_play,
                                                           [PAUSE] = fl_animation_pause,
                                                           [REVERSE] = fl_animation_reverse,
                                                           [FINISH] = fl_animation_finish,
                                                           [COMMIT_STYLES] = fl_animation_commit_styles};
    fl_status status = actions[call->magic](this_animation(call));
    if (status == FL_ERROR_UNSUPPORTED)
        return fl_js_throw_dom(ctx, "NoModificationAllowedError", "a pseudo-element has no inline style");
    if (status != FL_OK)
        return fl_js_throw_dom(ctx, "InvalidStateError", "%s: %s", call->member->name,
                               call->magic == COMMIT_STYLES ? "the target is not rendered"
                                                            : "the animation never reaches its end");
    return JS_UNDEFINED;
}

static FL_BINDING(cancel) {
    fl_animation_cancel(this_animation(call));
    return JS_UNDEFINED;
}

static FL_BINDING(persist) {
    fl_animation_persist(this_animation(call));
    return JS_UNDEFINED;
}

static FL_BINDING(get_effect) {
    return fl_js_wrap_effect(ctx, fl_animation_effect(this_animation(call)));
}

static FL_BINDING(set_effect) {
    animation_object *self = call->self;
    fl_effect *effect;
    if (!fl_js_read_effect(ctx, FL_ARG(0), &effect))
        return JS_EXCEPTION;
    fl_animation_set_effect(self->animation, effect);
    fl_js_replace(ctx, &self->effect, JS_DupValue(ctx, FL_ARG(0)));
    return JS_UNDEFINED;
}

static FL_BINDING(get_timeline) {
    return fl_js_singleton_value(ctx, &fl_js_document_timeline_interface);
}

static FL_BINDING(set_timeline) {
    check_timeline(ctx, FL_ARG(0));
    return JS_UNDEFINED;
}

static FL_BINDING(get_overall_progress) {
    fl_effect *effect = fl_animation_effect(this_animation(call));
    fl_computed_timing at =
        effect ? fl_effect_computed_timing(effect) : (fl_computed_timing){.local_time = NAN};
    if (isnan(at.local_time))
        return JS_NULL;
    return JS_NewFloat64(ctx, at.end_time == 0 ? at.local_time >= 0
                                               : fmax(fmin(at.local_time / at.end_time, 1), 0));
}

static FL_BINDING(get_name) {
    return JS_NewString(ctx, fl_animation_name(this_animation(call)));
}

static const fl_js_member members[] = {
    FL_ACCESSOR("effect", get_effect, set_effect, 0),
    FL_ACCESSOR("timeline", get_timeline, set_timeline, 0),
    FL_ACCESSOR("startTime", get_state, set_number, START_TIME),
    FL_ACCESSOR("currentTime", get_state, set_number, CURRENT_TIME),
    FL_ACCESSOR("playbackRate", get_state, set_number, RATE),
    FL_GETTER("overallProgress", get_overall_progress, 0),
    FL_GETTER("playState", get_state, PLAY_STATE),
    FL_GETTER("replaceState", get_state, REPLACE_STATE),
    FL_GETTER("pending", get_state, PENDING),
    FL_GETTER("ready", get_promise, READY),
    FL_GETTER("finished", get_promise, FINISHED),
    FL_METHOD("play", 0, control, PLAY),
    FL_METHOD("pause", 0, control, PAUSE),
    FL_METHOD("reverse", 0, control, REVERSE),
    FL_METHOD("finish", 0, control, FINISH),
    FL_METHOD("commitStyles", 0, control, COMMIT_STYLES),
    FL_METHOD("cancel", 0, cancel, 0),
    FL_METHOD("persist", 0, persist, 0),
    FL_METHOD("updatePlaybackRate", 1, set_number, PENDING_RATE),
    FL_HANDLER("onfinish"),
    FL_HANDLER("oncancel"),
    FL_HANDLER("onremove"),
    {0},
};

static const fl_js_field fields[] = {
    FL_WRITABLE("id", STRING, animation_object, id),
    FL_PRIVATE(animation_object, effect),
    FL_PRIVATE(animation_object, holder),
    FL_PRIVATE(animation_object, ready.promise),
    FL_PRIVATE(animation_object, ready.settlers),
    FL_PRIVATE(animation_object, finished.promise),
    FL_PRIVATE(animation_object, finished.settlers),
    {0},
};

const fl_js_interface fl_js_animation_interface = {
    .name = "Animation",
    .parent = &fl_js_event_target_interface,
    .size = sizeof(animation_object),
    .construct = construct,
    .fields = fields,
    .members = members,
    .finalize = finalize,
};

const fl_js_interface fl_js_css_animation_interface = {
    .name = "CSSAnimation",
    .parent = &fl_js_animation_interface,
    .members = (const fl_js_member[]){FL_GETTER("animationName", get_name, 0), {0}},
};

const fl_js_interface fl_js_css_transition_interface = {
    .name = "CSSTransition",
    .parent = &fl_js_animation_interface,
    .members = (const fl_js_member[]){FL_GETTER("transitionProperty", get_name, 0), {0}},
};
