/* UIEvent and the interfaces below it. */
#ifndef FL_JS_UI_EVENT_H
#define FL_JS_UI_EVENT_H

#include "dom/node.h"
#include "frameloop/ui_event.h"

/* Only mouse and keyboard events show the modifiers, and only mouse and focus events the related target. */
typedef struct {
    fl_js_event event;
    JSValue view, related;
    double detail, which;
    bool control, shift, alt, meta;
} fl_js_ui_event;

#define FL_MODIFIER_FIELDS                                                                                 \
    FL_FIELD("ctrlKey", BOOL, fl_js_ui_event, control), FL_FIELD("shiftKey", BOOL, fl_js_ui_event, shift), \
        FL_FIELD("altKey", BOOL, fl_js_ui_event, alt), FL_FIELD("metaKey", BOOL, fl_js_ui_event, meta)

/* ui_event.c */
extern const fl_js_interface fl_js_ui_event_interface, fl_js_keyboard_event_interface,
    fl_js_focus_event_interface, fl_js_input_event_interface, fl_js_submit_event_interface;
FL_BINDING(fl_js_get_modifier_state);
/* initUIEvent() and its like: as initEvent(), and the arguments after those go to the fields named. */
JSValue fl_js_init_fields(JSContext *ctx, const fl_js_call *call, const char *names);

/* mouse_event.c */
extern const fl_js_interface fl_js_mouse_event_interface, fl_js_pointer_event_interface,
    fl_js_wheel_event_interface;
void fl_js_fill_mouse_event(JSContext *ctx, fl_js_ui_event *event, const fl_dom_event *native);

#endif
