/* matchMedia(). https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface */
#include "css/css.h"

typedef struct {
    fl_js_target target;
    fl_media_list *list;
    bool is_pinned;
} media_list;

static FL_BINDING(get_media) {
    return JS_NewString(ctx, fl_media_list_state(((media_list *)call->self)->list).media);
}

static FL_BINDING(get_matches) {
    return JS_NewBool(ctx, fl_media_list_state(((media_list *)call->self)->list).matches);
}

/* addListener() and removeListener(), from before it was an EventTarget. */
static FL_BINDING(listen_as_of_old) {
    FL_LOCAL(type, JS_NewString(ctx, "change"));
    return fl_js_invoke(ctx, call->this_value, call->magic ? "addEventListener" : "removeEventListener", 2,
                        (JSValueConst[]){type, FL_ARG(0)});
}

/* A list that someone listens to must outlive the script's last reference to it. */
static void follow_listeners(JSContext *ctx, fl_js_target *target) {
    media_list *self = (media_list *)target;
    if (self->is_pinned == fl_js_has_listener(self, "change"))
        return;
    self->is_pinned = !self->is_pinned;
    fl_js_pin(ctx, fl_js_value_of(self), self->is_pinned);
}

static void release(JSRuntime *runtime, void *data) {
    (void)runtime;
    media_list *self = data;
    fl_js_let_go_of_native(&self->target);
    if (self->list)
        fl_media_list_destroy(self->list);
}

static const fl_js_member members[] = {
    FL_GETTER("media", get_media, 0),
    FL_GETTER("matches", get_matches, 0),
    FL_METHOD("addListener", 1, listen_as_of_old, true),
    FL_METHOD("removeListener", 1, listen_as_of_old, false),
    FL_HANDLER("onchange"),
    {0},
};

const fl_js_interface fl_js_media_list_interface = {
    .name = "MediaQueryList",
    .parent = &fl_js_event_target_interface,
    .size = sizeof(media_list),
    .members = members,
    .finalize = release,
};

FL_BINDING(fl_js_match_media) {
    FL_TEXT(query, FL_ARG(0));
    media_list *self = query ? fl_js_new(ctx, &fl_js_media_list_interface, JS_UNDEFINED) : NULL;
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(value, fl_js_value_of(self));
    if (!(self->list = fl_media_list_create(fl_js_document(ctx), query)))
        return JS_ThrowOutOfMemory(ctx);
    self->target.native = fl_media_list_target(self->list);
    self->target.native->wrapper = self;
    self->target.on_change = follow_listeners;
    return JS_DupValue(ctx, value);
}

typedef struct {
    fl_js_event event;
    JSValue media;
    bool matches;
} media_event;

static const fl_js_field event_fields[] = {
    FL_FIELD("media", STRING, media_event, media), FL_FIELD("matches", BOOL, media_event, matches), {0}};
const fl_js_interface fl_js_media_event_interface =
    FL_EVENT_INTERFACE("MediaQueryListEvent", media_event, event_fields);

fl_js_event *fl_js_media_event_for(JSContext *ctx, const fl_dom_event *native) {
    const fl_media_state *state = native->detail;
    media_event *self = fl_js_event_create(ctx, &fl_js_media_event_interface, native->type);
    if (!self)
        return NULL;
    fl_js_replace(ctx, &self->media, JS_NewString(ctx, state->media));
    self->matches = state->matches;
    return &self->event;
}
