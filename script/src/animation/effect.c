/* AnimationEffect and KeyframeEffect. https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface
 */
#include "animation/animation.h"
#include "web/dom_exception.h"

typedef struct {
    fl_js_object object;
    fl_effect *effect;
    JSValue target; /* the effect itself does not keep it alive */
} effect_object;

static const char *const fill_names[] = {"auto", "none", "forwards", "backwards", "both", NULL};
static const char *const direction_names[] = {"normal", "reverse", "alternate", "alternate-reverse", NULL};

static fl_effect *this_effect(const fl_js_call *call) {
    return ((effect_object *)call->self)->effect;
}

static JSValue adopt(JSContext *ctx, fl_effect *effect, JSValueConst new_target) {
    effect_object *self = fl_js_new(ctx, &fl_js_keyframe_effect_interface, new_target);
    if (!self)
        return JS_EXCEPTION;
    self->effect = fl_effect_retain(effect);
    *fl_effect_wrapper(effect) = self;
    self->target = fl_js_wrap(ctx, fl_effect_target(effect));
    return fl_js_value_of(self);
}

JSValue fl_js_wrap_effect(JSContext *ctx, fl_effect *effect) {
    const effect_object *self = effect ? *fl_effect_wrapper(effect) : NULL;
    return self || !effect ? fl_js_retain(ctx, self) : adopt(ctx, effect, JS_UNDEFINED);
}

bool fl_js_read_effect(JSContext *ctx, JSValueConst value, fl_effect **effect) {
    const effect_object *self =
        fl_js_is_nullish(value) ? NULL : fl_js_require(ctx, value, &fl_js_animation_effect_interface);
    *effect = self ? self->effect : NULL;
    return self || fl_js_is_nullish(value);
}

static void finalize(JSRuntime *runtime, void *data) {
    (void)runtime;
    const effect_object *self = data;
    *fl_effect_wrapper(self->effect) = NULL;
    fl_effect_release(self->effect);
}

/* Each reader below gives false if it threw, and leaves its result alone if the member is missing. */

static bool read_duration(JSContext *ctx, JSValueConst value, double *duration) {
    if (JS_IsUndefined(value) || JS_IsException(value))
        return JS_IsUndefined(value);
    if (!JS_IsNumber(value)) {
        *duration = NAN;
        return fl_js_choice(ctx, value, (const char *const[]){"auto", NULL}, "duration") == 0;
    }
    JS_ToFloat64(ctx, duration, value);
    *duration = isnan(*duration) ? -1 : *duration; /* to be refused, not taken for `auto` */
    return true;
}

static bool read_timing(JSContext *ctx, JSValueConst options, fl_timing *timing) {
    int fill = (int)timing->fill, direction = (int)timing->direction;
    FL_LOCAL(duration, fl_js_option(ctx, options, "duration"));
    bool read = read_duration(ctx, duration, &timing->duration) &&
                fl_js_option_number(ctx, options, "delay", &timing->delay) &&
                fl_js_option_number(ctx, options, "endDelay", &timing->end_delay) &&
                fl_js_option_number(ctx, options, "iterationStart", &timing->iteration_start) &&
                fl_js_option_number(ctx, options, "iterations", &timing->iterations) &&
                (fill = fl_js_option_choice(ctx, options, "fill", fill_names, fill)) >= 0 &&
                (direction = fl_js_option_choice(ctx, options, "direction", direction_names, direction)) >= 0;
    timing->fill = (fl_fill)fill;
    timing->direction = (fl_direction)direction;
    return read;
}

/* `options` is a dictionary or a duration. */
static bool update_timing(JSContext *ctx, fl_effect *effect, JSValueConst options) {
    fl_timing timing = fl_effect_timing(effect);
    bool is_dictionary = JS_IsObject(options) || fl_js_is_nullish(options);
    if (is_dictionary ? !read_timing(ctx, options, &timing)
                      : JS_ToFloat64(ctx, &timing.duration, options) < 0)
        return false;
    timing.duration = !is_dictionary && isnan(timing.duration) ? -1 : timing.duration;
    FL_LOCAL(given, is_dictionary ? fl_js_option(ctx, options, "easing") : JS_UNDEFINED);
    if (JS_IsException(given))
        return false;
    FL_TEXT(easing, given);
    if (!easing)
        return false;
    timing.easing = JS_IsUndefined(given) ? fl_effect_timing(effect).easing : easing;
    fl_status status = fl_effect_set_timing(effect, &timing);
    if (status == FL_ERROR_SYNTAX)
        JS_ThrowTypeError(ctx, "'%s' is not a valid easing", easing);
    else if (status != FL_OK)
        JS_ThrowTypeError(ctx, "a duration or a number of iterations is negative, or a time is not finite");
    return status == FL_OK;
}

static bool set_pseudo(JSContext *ctx, fl_effect *effect, JSValueConst value) {
    if (JS_IsException(value))
        return false;
    FL_TEXT(pseudo, value);
    if (!pseudo)
        return false;
    if (fl_effect_set_target(effect, fl_effect_target(effect), fl_js_is_nullish(value) ? NULL : pseudo) ==
        FL_OK)
        return true;
    fl_js_throw_dom(ctx, "SyntaxError", "'%s' is not a pseudo-element that can be animated", pseudo);
    return false;
}

static bool read_options(JSContext *ctx, fl_effect *effect, JSValueConst options) {
    int composite =
        fl_js_option_choice(ctx, options, "composite", &fl_js_composite_names[FL_COMPOSITE_REPLACE], 0);
    if (composite < 0)
        return false;
    fl_effect_set_composite(effect, (fl_composite)(FL_COMPOSITE_REPLACE + composite));
    FL_LOCAL(pseudo, fl_js_option(ctx, options, "pseudoElement"));
    return set_pseudo(ctx, effect, pseudo);
}

fl_effect *fl_js_make_effect(JSContext *ctx, fl_node *target, JSValueConst keyframes, JSValueConst options) {
    fl_effect *effect = fl_effect_create(fl_js_document(ctx));
    fl_effect_set_target(effect, target, NULL);
    if (update_timing(ctx, effect, options) &&
        (!JS_IsObject(options) || read_options(ctx, effect, options)) &&
        fl_js_set_keyframes(ctx, effect, keyframes))
        return effect;
    fl_effect_release(effect);
    return NULL;
}

static bool read_target(JSContext *ctx, JSValueConst value, fl_node **target) {
    *target = fl_js_is_nullish(value) ? NULL : fl_js_require_element(ctx, value);
    return *target || fl_js_is_nullish(value);
}

static FL_BINDING(construct) {
    fl_effect *effect = NULL;
    fl_node *target;
    if (call->argc == 1) {
        const effect_object *source = fl_js_require(ctx, FL_ARG(0), &fl_js_keyframe_effect_interface);
        effect = source ? fl_effect_copy(source->effect) : NULL;
    } else if (read_target(ctx, FL_ARG(0), &target)) {
        effect = fl_js_make_effect(ctx, target, FL_ARG(1), FL_ARG(2));
    }
    JSValue value = effect ? adopt(ctx, effect, call->this_value) : JS_EXCEPTION;
    fl_effect_release(effect);
    return value;
}

enum { AS_GIVEN, COMPUTED };

static FL_BINDING(get_timing) {
    fl_computed_timing at = fl_effect_computed_timing(this_effect(call));
    fl_timing timing = fl_effect_timing(this_effect(call));
    bool is_computed = call->magic == COMPUTED;
    JSValue result = JS_NewObject(ctx);
    fl_js_put(ctx, result, "delay", JS_NewFloat64(ctx, timing.delay));
    fl_js_put(ctx, result, "direction", JS_NewString(ctx, direction_names[timing.direction]));
    fl_js_put(ctx, result, "duration",
              is_computed || !isnan(timing.duration) ? JS_NewFloat64(ctx, at.duration)
                                                     : JS_NewString(ctx, "auto"));
    fl_js_put(ctx, result, "easing", JS_NewString(ctx, timing.easing));
    fl_js_put(ctx, result, "endDelay", JS_NewFloat64(ctx, timing.end_delay));
    fl_js_put(ctx, result, "fill",
              JS_NewString(ctx, fill_names[is_computed ? MAX(timing.fill, FL_FILL_NONE) : timing.fill]));
    fl_js_put(ctx, result, "iterationStart", JS_NewFloat64(ctx, timing.iteration_start));
    fl_js_put(ctx, result, "iterations", JS_NewFloat64(ctx, timing.iterations));
    if (!is_computed)
        return result;
    fl_js_put(ctx, result, "activeDuration", JS_NewFloat64(ctx, at.active_duration));
    fl_js_put(ctx, result, "currentIteration", fl_js_optional_number(ctx, at.iteration));
    fl_js_put(ctx, result, "endTime", JS_NewFloat64(ctx, at.end_time));
    fl_js_put(ctx, result, "localTime", fl_js_optional_number(ctx, at.local_time));
    fl_js_put(ctx, result, "progress", fl_js_optional_number(ctx, at.progress));
    return result;
}

static FL_BINDING(set_timing) {
    if (!JS_IsObject(FL_ARG(0)) && !fl_js_is_nullish(FL_ARG(0)))
        return JS_ThrowTypeError(ctx, "the timing must be an object");
    return update_timing(ctx, this_effect(call), FL_ARG(0)) ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_target) {
    return fl_js_wrap(ctx, fl_effect_target(this_effect(call)));
}

static FL_BINDING(set_target) {
    effect_object *self = call->self;
    fl_node *target;
    if (!read_target(ctx, FL_ARG(0), &target))
        return JS_EXCEPTION;
    fl_effect_set_target(self->effect, target, fl_effect_pseudo(self->effect));
    fl_js_replace(ctx, &self->target, JS_DupValue(ctx, FL_ARG(0)));
    return JS_UNDEFINED;
}

static FL_BINDING(get_pseudo_element) {
    const char *pseudo = fl_effect_pseudo(this_effect(call));
    return pseudo ? JS_NewString(ctx, pseudo) : JS_NULL;
}

static FL_BINDING(set_pseudo_element) {
    return set_pseudo(ctx, this_effect(call), FL_ARG(0)) ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_composite) {
    return JS_NewString(ctx, fl_js_composite_names[fl_effect_composite(this_effect(call))]);
}

/* An attribute ignores a string that is none of its values. */
static FL_BINDING(set_composite) {
    FL_TEXT(name, FL_ARG(0));
    for (fl_composite composite = FL_COMPOSITE_REPLACE; name && fl_js_composite_names[composite]; composite++)
        if (strcmp(name, fl_js_composite_names[composite]) == 0)
            fl_effect_set_composite(this_effect(call), composite);
    return name ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_keyframes) {
    return fl_js_get_keyframes(ctx, this_effect(call));
}

static FL_BINDING(set_keyframes) {
    return fl_js_set_keyframes(ctx, this_effect(call), FL_ARG(0)) ? JS_UNDEFINED : JS_EXCEPTION;
}

const fl_js_interface fl_js_animation_effect_interface = {
    .name = "AnimationEffect",
    .size = sizeof(effect_object),
    .fields = (const fl_js_field[]){FL_PRIVATE(effect_object, target), {0}},
    .members = (const fl_js_member[]){FL_METHOD("getTiming", 0, get_timing, AS_GIVEN),
                                      FL_METHOD("getComputedTiming", 0, get_timing, COMPUTED),
                                      FL_METHOD("updateTiming", 0, set_timing, 0),
                                      {0}},
    .finalize = finalize,
};

const fl_js_interface fl_js_keyframe_effect_interface = {
    .name = "KeyframeEffect",
    .parent = &fl_js_animation_effect_interface,
    .construct = construct,
    .least = 1,
    .members = (const fl_js_member[]){FL_ACCESSOR("target", get_target, set_target, 0),
                                      FL_ACCESSOR("pseudoElement", get_pseudo_element, set_pseudo_element, 0),
                                      FL_ACCESSOR("composite", get_composite, set_composite, 0),
                                      FL_METHOD("getKeyframes", 0, get_keyframes, 0),
                                      FL_METHOD("setKeyframes", 1, set_keyframes, 0),
                                      {0}},
};
