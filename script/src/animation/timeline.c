/* The ways into animations from the window, the document and elements; and the events of animations. */
#include "animation/animation.h"

static FL_BINDING(get_current_time) {
    return JS_NewFloat64(ctx, fl_document_timeline_time(fl_js_document(ctx)));
}

static const fl_js_interface timeline_interface = {
    .name = "AnimationTimeline",

    .members = (const fl_js_member[]){FL_GETTER("currentTime", get_current_time, 0), {0}},
};

const fl_js_interface fl_js_document_timeline_interface = {.name = "DocumentTimeline",
                                                           .parent = &timeline_interface};

static FL_BINDING(get_timeline) {
    return fl_js_singleton_value(ctx, &fl_js_document_timeline_interface);
}

typedef struct {
    JSContext *ctx;
    JSValue list;
} collector;

static void collect(fl_animation *animation, void *data) {
    const collector *c = data;
    fl_js_push(c->ctx, c->list, fl_js_wrap_animation(c->ctx, animation));
}

enum { OF_ELEMENT, OF_DOCUMENT };

static FL_BINDING(get_animations) {
    bool subtree = call->magic == OF_DOCUMENT;
    if (!subtree && !fl_js_option_bool(ctx, FL_ARG(0), "subtree", &subtree))
        return JS_EXCEPTION;
    collector c = {ctx, JS_NewArray(ctx)};
    fl_node_visit_animations(fl_js_this_node(call), subtree, collect, &c);
    return c.list;
}

const fl_js_member fl_js_element_animation_members[] = {
    FL_METHOD("animate", 1, fl_js_animate, 0),
    FL_METHOD("getAnimations", 0, get_animations, OF_ELEMENT),
    {0},
};

const fl_js_member fl_js_document_animation_members[] = {
    FL_GETTER("timeline", get_timeline, 0),
    FL_METHOD("getAnimations", 0, get_animations, OF_DOCUMENT),
    {0},
};

typedef struct {
    fl_js_event event;
    JSValue name, pseudo;
    double elapsed_seconds;
} css_event;

#define CSS_EVENT_INTERFACE(title, name_field)                                          \
    {                                                                                   \
        .name = (title), .parent = &fl_js_event_interface, .size = sizeof(css_event),   \
        .construct = construct_css_event, .least = 1, .fields = (const fl_js_field[]) { \
            FL_FIELD(name_field, STRING, css_event, name),                              \
                FL_FIELD("elapsedTime", NUMBER, css_event, elapsed_seconds),            \
                FL_FIELD("pseudoElement", STRING, css_event, pseudo), {                 \
                0                                                                       \
            }                                                                           \
        }                                                                               \
    }

typedef struct {
    fl_js_event event;
    JSValue current_time, timeline_time;
} playback_event;

static const fl_js_field playback_fields[] = {FL_FIELD("currentTime", VALUE, playback_event, current_time),
                                              FL_FIELD("timelineTime", VALUE, playback_event, timeline_time),
                                              {0}};

static FL_BINDING(construct_css_event) {
    FL_LOCAL(value, fl_js_construct_event(ctx, call));
    const css_event *event = fl_js_unwrap(value, call->interface);
    if (event && !isfinite(event->elapsed_seconds))
        return JS_ThrowTypeError(ctx, "elapsedTime is not finite");
    return JS_DupValue(ctx, value);
}

static const fl_js_interface event_interfaces[] = {
    [FL_CSS_TRANSITION] = CSS_EVENT_INTERFACE("TransitionEvent", "propertyName"),
    [FL_CSS_ANIMATION] = CSS_EVENT_INTERFACE("AnimationEvent", "animationName"),
    [FL_SCRIPT_ANIMATION] = FL_EVENT_INTERFACE("AnimationPlaybackEvent", playback_event, playback_fields),
};

fl_js_event *fl_js_animation_event_for(JSContext *ctx, const fl_dom_event *native) {
    const fl_animation_event *detail = native->detail;
    fl_js_event *made = fl_js_event_create(ctx, &event_interfaces[detail->kind], native->type);
    if (made && detail->kind == FL_SCRIPT_ANIMATION) {
        playback_event *event = (playback_event *)made;
        event->current_time = fl_js_optional_number(ctx, detail->current_time);
        event->timeline_time = JS_NewFloat64(ctx, detail->timeline_time);
    } else if (made) {
        css_event *event = (css_event *)made;
        fl_js_replace(ctx, &event->name, JS_NewString(ctx, detail->name));
        fl_js_replace(ctx, &event->pseudo, JS_NewString(ctx, detail->pseudo));
        event->elapsed_seconds = detail->elapsed_time / 1000 + 0.0;
    }
    return made;
}

void fl_js_install_animations(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&fl_js_animation_interface,
                                                        &fl_js_css_animation_interface,
                                                        &fl_js_css_transition_interface,
                                                        &fl_js_animation_effect_interface,
                                                        &fl_js_keyframe_effect_interface,
                                                        &timeline_interface,
                                                        &fl_js_document_timeline_interface,
                                                        &event_interfaces[FL_CSS_TRANSITION],
                                                        &event_interfaces[FL_CSS_ANIMATION],
                                                        &event_interfaces[FL_SCRIPT_ANIMATION],
                                                        NULL};
    fl_js_expose(ctx, global, interfaces);
}
