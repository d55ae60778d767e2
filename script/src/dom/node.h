/* Nodes as JavaScript objects, and the tables from which the document's interfaces are put together. */
#ifndef FL_JS_NODE_H
#define FL_JS_NODE_H

#include "frameloop/canvas.h"
#include "frameloop/page.h"
#include "web/event.h"

/* What a node's getter gives every time: its `style`, its `classList` and so on. */
typedef enum {
    FL_JS_STYLE,
    FL_JS_CLASS_LIST,
    FL_JS_DATASET,
    FL_JS_CHILD_NODES,
    FL_JS_CHILDREN,
    FL_JS_CONTEXT,    /* of a canvas; the content of a template; the sheet of a <style>; the document's last
                         search */
    FL_JS_ANIMATIONS, /* whatever keeps the objects of its animations alive */
    FL_JS_OBSERVERS,  /* an array, which keeps its observers alive */
    FL_JS_PART_COUNT
} fl_js_part;

/* The object keeps its node alive, and lives for as long as anything in the node's tree can be reached. */
typedef struct fl_js_wrapper {
    fl_js_target target;
    fl_node *node;
    JSValue parts[FL_JS_PART_COUNT]; /* undefined at first; the collector knows them */
    struct fl_js_wrapper *parent, *first_child, *previous, *next; /* wrappers.c's */
} fl_js_wrapper;

extern const fl_js_interface fl_js_node_interface, fl_js_element_interface, fl_js_document_interface;

/* wrappers.c */
/* A new reference to the node's one object; null for NULL. */
JSValue fl_js_wrap(JSContext *ctx, fl_node *node);
/* The same for a node that was just made, which it releases. NULL, for a loop that has stopped, unwinds the
 * script. */
JSValue fl_js_wrap_new(JSContext *ctx, fl_node *node);
/* NULL unless the value is a node, or for the last an element. The last two then throw a TypeError. */
fl_node *fl_js_node_in(JSValueConst value);
fl_node *fl_js_require_node(JSContext *ctx, JSValueConst value);
fl_node *fl_js_require_element(JSContext *ctx, JSValueConst value);
/* Keeps `observer` alive for as long as the element is, or no longer. Calls nest. */
void fl_js_keep_observer(JSContext *ctx, fl_node *element, JSValueConst observer, bool kept);

/* In a member of a node's interface. */
static inline fl_node *fl_js_this_node(const fl_js_call *call) {
    return ((fl_js_wrapper *)call->self)->node;
}

static inline fl_document *fl_js_document(JSContext *ctx) {
    return fl_js_script(ctx)->options.document;
}

/* The start of the struct of an object that belongs to an element, as its `style` does. */
typedef struct {
    fl_js_object object;
    JSValue owner;
} fl_js_element_part;

extern const fl_js_field fl_js_element_part_fields[];
/* The object of that part of `this`, made on first use. */
JSValue fl_js_get_part(JSContext *ctx, const fl_js_call *call, fl_js_part part,
                       const fl_js_interface *interface);

static inline fl_node *fl_js_owner_of(const void *part) {
    return fl_js_node_in(((const fl_js_element_part *)part)->owner);
}

/* node.c. Null gives "". Release the text with JS_FreeValue(). */
JSValue fl_js_text_or_empty(JSContext *ctx, JSValueConst value);
#define FL_TEXT_OR_EMPTY(name, value)                        \
    FL_LOCAL(name##_value, fl_js_text_or_empty(ctx, value)); \
    FL_TEXT(name, name##_value)

/* collections.c: a NodeList that never changes. */
JSValue fl_js_node_list(JSContext *ctx, fl_node *const *nodes, size_t count);
/* Gives a prototype Array's forEach(), keys(), values(), entries() and iterator. */
void fl_js_make_iterable(JSContext *ctx, JSValueConst prototype, JSValueConst constructor);

/* attributes.c: frameTime is frame-time, after the prefix; and back. Release them with g_free(). */
char *fl_js_dashed(const char *prefix, const char *key);
char *fl_js_camel_cased(const char *name);

/* attributes.c: a property that mirrors the attribute of the same name in lower case. */
FL_BINDING(fl_js_get_reflected);
FL_BINDING(fl_js_set_reflected);
enum { FL_JS_REFLECTS_TEXT, FL_JS_REFLECTS_FLAG, FL_JS_REFLECTS_URL };
#define FL_REFLECT(name, kind) \
    FL_ACCESSOR(name, fl_js_get_reflected, fl_js_set_reflected, FL_JS_REFLECTS_##kind)

/* Each group below adds members to Element and Document, and puts its own names on the window. */

/* css/: style, getComputedStyle(), matchMedia(); querySelector() and its like, on any node that can have
 * children */
extern const fl_js_member fl_js_element_style_members[], fl_js_query_members[], fl_js_match_members[];
FL_BINDING(fl_js_get_sheet);
FL_BINDING(fl_js_list_sheets);
/* A DOMMatrix. */
JSValue fl_js_matrix(JSContext *ctx, fl_affine m);
void fl_js_install_css(JSContext *ctx, JSValueConst global);
fl_js_event *fl_js_media_event_for(JSContext *ctx, const fl_dom_event *native);

/* view/geometry.c: offsetTop, getBoundingClientRect(), innerWidth, DOMRect */
extern const fl_js_member fl_js_element_geometry_members[];
void fl_js_install_geometry(JSContext *ctx, JSValueConst global);
/* A DOMRect, or a DOMRectReadOnly. */
JSValue fl_js_rect(JSContext *ctx, fl_rect rect, bool read_only);
JSValue fl_js_rect_list(JSContext *ctx, const fl_rect *rects, size_t count);
void fl_js_install_rects(JSContext *ctx, JSValueConst global);

/* view/scrolling.c: scrollTop, scrollTo(), scrollY, elementFromPoint() */
extern const fl_js_member fl_js_element_scroll_members[], fl_js_document_scroll_members[];
void fl_js_install_scrolling(JSContext *ctx, JSValueConst global);

/* observers/: ResizeObserver, IntersectionObserver */
void fl_js_install_view_observers(JSContext *ctx, JSValueConst global);

/* animation/: animate(), getAnimations(), document.timeline */
extern const fl_js_member fl_js_element_animation_members[], fl_js_document_animation_members[];
void fl_js_install_animations(JSContext *ctx, JSValueConst global);
fl_js_event *fl_js_animation_event_for(JSContext *ctx, const fl_dom_event *native);

/* input/: click(), focus(), activeElement, MouseEvent and its like, and form controls */
extern const fl_js_member fl_js_element_input_members[], fl_js_document_input_members[];
extern const fl_js_interface fl_js_input_interface, fl_js_textarea_interface, fl_js_button_interface,
    fl_js_progress_interface, fl_js_label_interface, fl_js_form_interface;
void fl_js_install_input(JSContext *ctx, JSValueConst global);
fl_js_event *fl_js_ui_event_for(JSContext *ctx, const fl_dom_event *native);
/* dispatchEvent() at a node. A mouse event named "click" also does what a click does. */
bool fl_js_dispatch_with_activation(JSContext *ctx, fl_node *node, fl_js_event *event);

/* canvas/: the two elements, Image, the 2D context */
extern const fl_js_interface fl_js_canvas_interface, fl_js_image_interface;
void fl_js_install_canvas(JSContext *ctx, JSValueConst global);

/* The parent of the interfaces of particular elements. */
extern const fl_js_interface fl_js_html_element_interface;

#endif
