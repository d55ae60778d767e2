/* What the files of the tree's own bindings share. */
#ifndef FL_JS_DOM_INTERFACES_H
#define FL_JS_DOM_INTERFACES_H

#include "dom/node.h"

#define FL_JS_HTML_NAMESPACE "http://www.w3.org/1999/xhtml"

/* wrappers.c */
/* Makes the object of a node that has none. */
JSValue fl_js_adopt_node(JSContext *ctx, fl_node *node, const fl_js_interface *interface,
                         JSValueConst new_target);
void fl_js_note_move(void *data, fl_node *node);
void fl_js_pin_node(void *data, fl_node *element, bool pinned);
void fl_js_mark_node(JSRuntime *runtime, void *data, JS_MarkFunc *mark);
void fl_js_finalize_node(JSRuntime *runtime, void *data);

/* node.c */
extern const fl_js_interface fl_js_character_data_interface, fl_js_text_interface, fl_js_comment_interface,
    fl_js_fragment_interface;
/* Undefined for FL_OK; else it throws. */
JSValue fl_js_tree_result(JSContext *ctx, fl_status status);
FL_BINDING(fl_js_get_text_content);
FL_BINDING(fl_js_set_text_content);
/* The magic is an fl_relation. */
FL_BINDING(fl_js_get_relative_element);

/* children.c */
extern const fl_js_member fl_js_parent_members[], fl_js_child_members[], fl_js_markup_members[];

/* collections.c */
extern const fl_js_interface fl_js_node_list_interface, fl_js_collection_interface;
/* The magic is FL_JS_CHILD_NODES or FL_JS_CHILDREN. */
FL_BINDING(fl_js_get_children);
/* The magic is one of these. */
enum { FL_JS_BY_TAG = FL_JS_PART_COUNT, FL_JS_BY_CLASS, FL_JS_BY_NAME };
FL_BINDING(fl_js_get_elements_by);

/* attributes.c */
extern const fl_js_member fl_js_attribute_members[];
extern const fl_js_interface fl_js_dataset_interface;
FL_BINDING(fl_js_get_dataset);
bool fl_js_is_valid_name(const char *name);

/* token_list.c */
extern const fl_js_interface fl_js_token_list_interface;
FL_BINDING(fl_js_get_class_list);

/* elements.c */
const fl_js_interface *fl_js_interface_for(const fl_node *node);
void fl_js_install_elements(JSContext *ctx, JSValueConst global);

/* handlers.c */
extern const fl_js_member fl_js_handler_members[], fl_js_window_handler_members[],
    fl_js_body_handler_members[];
void fl_js_compile_handler(void *data, fl_node *element, const char *name, const char *code, int line);

/* scripts.c. Compiles code that stands at that place in the page; a line of 0 is none. */
JSValue fl_js_compile_inline(JSContext *ctx, const char *code, int line, int column, int type);

/* document.c: what a document has for making and finding nodes. */
extern const fl_js_member fl_js_factory_members[];

/* inert_document.c */
FL_BINDING(fl_js_get_implementation);

/* select.c */
extern const fl_js_interface fl_js_select_interface, fl_js_option_interface;

/* tree_walker.c */
extern const fl_js_interface fl_js_node_filter_interface;
FL_BINDING(fl_js_create_tree_walker);

/* mutation_observer.c */
void fl_js_install_mutation_observer(JSContext *ctx, JSValueConst global);

#endif
