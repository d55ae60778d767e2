/* What any element has for a user's sake: click(), the focus and pointer capture. */
#include "frameloop/frame.h"
#include "input/ui_event.h"
#include "web/dom_exception.h"

static FL_BINDING(click) {
    fl_node_click(fl_js_this_node(call));
    return JS_UNDEFINED;
}

static FL_BINDING(focus) {
    bool prevents_scroll = false;
    if (!fl_js_option_bool(ctx, FL_ARG(0), "preventScroll", &prevents_scroll))
        return JS_EXCEPTION;
    fl_node_focus(fl_js_this_node(call), !prevents_scroll);
    return JS_UNDEFINED;
}

static FL_BINDING(blur) {
    fl_node_blur(fl_js_this_node(call));
    return JS_UNDEFINED;
}

static FL_BINDING(get_tab_index) {
    return JS_NewInt32(ctx, fl_node_tab_index(fl_js_this_node(call)));
}

enum { SET_CAPTURE, RELEASE_CAPTURE, HAS_CAPTURE };

static FL_BINDING(capture_pointer) {
    fl_node *element = fl_js_this_node(call);
    int32_t id;
    if (JS_ToInt32(ctx, &id, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (call->magic == HAS_CAPTURE)
        return JS_NewBool(ctx, id == FL_MOUSE_POINTER_ID && fl_node_has_pointer_capture(element));
    if (id != FL_MOUSE_POINTER_ID)
        return fl_js_throw_dom(ctx, "NotFoundError", "%s: there is no pointer with the id %d",
                               call->member->name, id);
    if (call->magic == SET_CAPTURE && !fl_node_is_connected(element))
        return fl_js_throw_dom(ctx, "InvalidStateError",
                               "setPointerCapture: the element is not in the document");
    fl_node_set_pointer_capture(element, call->magic == SET_CAPTURE);
    return JS_UNDEFINED;
}

const fl_js_member fl_js_element_input_members[] = {
    FL_METHOD("click", 0, click, 0),
    FL_METHOD("focus", 0, focus, 0),
    FL_METHOD("blur", 0, blur, 0),
    FL_ACCESSOR("tabIndex", get_tab_index, fl_js_set_reflected, FL_JS_REFLECTS_TEXT),
    FL_REFLECT("autofocus", FLAG),
    FL_METHOD("setPointerCapture", 1, capture_pointer, SET_CAPTURE),
    FL_METHOD("releasePointerCapture", 1, capture_pointer, RELEASE_CAPTURE),
    FL_METHOD("hasPointerCapture", 1, capture_pointer, HAS_CAPTURE),
    {0},
};

static FL_BINDING(get_active_element) {
    const fl_document *document = fl_js_document(ctx);
    fl_node *focused = fl_document_focused(document);
    return fl_js_wrap(ctx, focused ? focused : fl_document_body(document));
}

/* DEVIATION: a page that is shown has the focus, whichever window does. */
static FL_BINDING(has_focus) {
    return JS_NewBool(ctx, !fl_loop_is_hidden(call->script->loop));
}

const fl_js_member fl_js_document_input_members[] = {
    FL_GETTER("activeElement", get_active_element, 0),
    FL_METHOD("hasFocus", 0, has_focus, 0),
    {0},
};

typedef struct {
    JSContext *ctx;
    void *target;
    fl_js_event *event;
} dispatch;

static bool run_dispatch(void *data) {
    const dispatch *own = data;
    return fl_js_dispatch(own->ctx, own->target, own->event);
}

bool fl_js_dispatch_with_activation(JSContext *ctx, fl_node *node, fl_js_event *event) {
    dispatch own = {ctx, fl_node_target(node)->wrapper, event};
    if (!fl_js_unwrap(event->object.value, &fl_js_mouse_event_interface))
        return run_dispatch(&own);
    FL_TEXT(type, event->type);
    return g_strcmp0(type, "click") == 0 ? fl_node_activate(node, event->own.bubbles, run_dispatch, &own)
                                         : run_dispatch(&own);
}

void fl_js_install_input(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {
        &fl_js_ui_event_interface,       &fl_js_mouse_event_interface,  &fl_js_pointer_event_interface,
        &fl_js_wheel_event_interface,    &fl_js_focus_event_interface,  &fl_js_input_event_interface,
        &fl_js_keyboard_event_interface, &fl_js_submit_event_interface, NULL,
    };
    /* The window is not ours to raise or lower. */
    static const fl_js_member members[] = {
        FL_METHOD("focus", 0, fl_js_do_nothing, 0), FL_METHOD("blur", 0, fl_js_do_nothing, 0), {0}};
    fl_js_expose(ctx, global, interfaces);
    fl_js_define(ctx, global, members);
}
