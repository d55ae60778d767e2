/* document.implementation.createHTMLDocument(), in which libraries parse markup. What it gives is a fragment
 * that answers to a document's names; its nodes belong to the page's document all along. */
#include "dom/interfaces.h"

static FL_BINDING(get_landmark) {
    fl_node *root = fl_node_relative_element(fl_js_this_node(call), FL_FIRST_CHILD);
    return fl_js_wrap(ctx,
                      root && call->magic ? fl_node_relative_element(root, (fl_relation)call->magic) : root);
}

static const fl_js_interface inert_interface = {
    .name = "HTMLDocument",
    .parent = &fl_js_fragment_interface,
    .members = (const fl_js_member[]){FL_GETTER("documentElement", get_landmark, 0),
                                      FL_GETTER("head", get_landmark, FL_FIRST_CHILD),
                                      FL_GETTER("body", get_landmark, FL_LAST_CHILD),
                                      {0}},
    .mixins = FL_MIXINS(fl_js_factory_members),
};

static FL_BINDING(create_document) {
    fl_node *top = fl_document_create_node(fl_js_document(ctx), FL_FRAGMENT_NODE, "");
    fl_node *root = fl_node_add_element(top, "html", NULL);
    JSValue made = fl_node_add_element(root, "head", NULL) && fl_node_add_element(root, "body", NULL)
                       ? fl_js_adopt_node(ctx, top, &inert_interface, JS_UNDEFINED)
                       : fl_js_halt(ctx);
    fl_node_release(top);
    return made;
}

static const fl_js_interface implementation_interface = {
    .name = "DOMImplementation",
    .members = (const fl_js_member[]){FL_METHOD("createHTMLDocument", 0, create_document, 0), {0}},
};

FL_BINDING(fl_js_get_implementation) {
    return fl_js_singleton_value(ctx, &implementation_interface);
}
