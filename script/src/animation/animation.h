/* What the bindings of animations share. */
#ifndef FL_JS_ANIMATION_H
#define FL_JS_ANIMATION_H

#include "dom/node.h"
#include "frameloop/animation.h"

#include <math.h>

/* An unresolved time is null. */
static inline JSValue fl_js_optional_number(JSContext *ctx, double number) {
    return isnan(number) ? JS_NULL : JS_NewFloat64(ctx, number + 0.0);
}

/* animation.c */
extern const fl_js_interface fl_js_animation_interface, fl_js_css_animation_interface,
    fl_js_css_transition_interface;
/* A new reference to its one object. */
JSValue fl_js_wrap_animation(JSContext *ctx, fl_animation *animation);
/* element.animate() */
FL_BINDING(fl_js_animate);

/* effect.c */
extern const fl_js_interface fl_js_animation_effect_interface, fl_js_keyframe_effect_interface;
/* A new reference to its one object; null for NULL. */
JSValue fl_js_wrap_effect(JSContext *ctx, fl_effect *effect);
/* NULL for null or undefined. False if it threw. */
bool fl_js_read_effect(JSContext *ctx, JSValueConst value, fl_effect **effect);
/* The caller releases it. NULL if it threw. */
fl_effect *fl_js_make_effect(JSContext *ctx, fl_node *target, JSValueConst keyframes, JSValueConst options);

/* keyframes.c */
/* By fl_composite, and ending with NULL. */
extern const char *const fl_js_composite_names[];
/* From either form. False if it threw. */
bool fl_js_set_keyframes(JSContext *ctx, fl_effect *effect, JSValueConst keyframes);
JSValue fl_js_get_keyframes(JSContext *ctx, fl_effect *effect);

/* timeline.c */
extern const fl_js_interface fl_js_document_timeline_interface;

#endif
