/* Node, and the nodes that are not elements. https://dom.spec.whatwg.org/#interface-node */
#include "dom/interfaces.h"
#include "frameloop/controls.h"
#include "web/dom_exception.h"

JSValue fl_js_tree_result(JSContext *ctx, fl_status status) {
    if (status == FL_ERROR_ARGUMENT)
        return fl_js_throw_dom(ctx, "HierarchyRequestError", "the node cannot be put there");
    return status == FL_OK ? JS_UNDEFINED : fl_js_halt(ctx);
}

JSValue fl_js_text_or_empty(JSContext *ctx, JSValueConst value) {
    return JS_IsNull(value) ? JS_NewString(ctx, "") : JS_DupValue(ctx, value);
}

static bool has_data(const fl_node *node) {
    return fl_node_type_of(node) == FL_TEXT_NODE || fl_node_type_of(node) == FL_COMMENT_NODE;
}

static FL_BINDING(get_type) {
    return JS_NewInt32(ctx, (int)fl_node_type_of(fl_js_this_node(call)));
}

static FL_BINDING(get_name) {
    static const char *const names[] = {[FL_TEXT_NODE] = "#text",
                                        [FL_COMMENT_NODE] = "#comment",
                                        [FL_DOCUMENT_NODE] = "#document",
                                        [FL_FRAGMENT_NODE] = "#document-fragment"};
    const fl_node *node = fl_js_this_node(call);
    const char *name = names[fl_node_type_of(node)];
    return name ? JS_NewString(ctx, name) : fl_js_take_string(ctx, g_ascii_strup(fl_node_text(node), -1));
}

FL_BINDING(fl_js_get_text_content) {
    const fl_node *node = fl_js_this_node(call);
    return fl_node_type_of(node) == FL_DOCUMENT_NODE ? JS_NULL
                                                     : fl_js_take_string(ctx, fl_node_text_content(node));
}

FL_BINDING(fl_js_set_text_content) {
    FL_TEXT_OR_EMPTY(text, JS_IsUndefined(FL_ARG(0)) && !call->magic ? JS_NULL : FL_ARG(0));
    if (text)
        fl_node_set_text(fl_js_this_node(call), text);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_value) {
    return has_data(fl_js_this_node(call)) ? fl_js_get_text_content(ctx, call) : JS_NULL;
}

static FL_BINDING(set_value) {
    return has_data(fl_js_this_node(call)) ? fl_js_set_text_content(ctx, call) : JS_UNDEFINED;
}

static FL_BINDING(get_relative) {
    return fl_js_wrap(ctx, fl_node_relative(fl_js_this_node(call), (fl_relation)call->magic));
}

FL_BINDING(fl_js_get_relative_element) {
    return fl_js_wrap(ctx, fl_node_relative_element(fl_js_this_node(call), (fl_relation)call->magic));
}

static FL_BINDING(get_owner_document) {
    fl_node *top = fl_document_node(fl_js_document(ctx));
    return fl_js_wrap(ctx, fl_js_this_node(call) == top ? NULL : top);
}

static FL_BINDING(get_root) {
    return fl_js_wrap(ctx, fl_tree_root(fl_js_this_node(call)));
}

static FL_BINDING(is_connected) {
    return JS_NewBool(ctx, fl_node_is_connected(fl_js_this_node(call)));
}

static FL_BINDING(has_children) {
    return JS_NewBool(ctx, fl_node_relative(fl_js_this_node(call), FL_FIRST_CHILD) != NULL);
}

static FL_BINDING(contains) {
    const fl_node *other = fl_js_is_nullish(FL_ARG(0)) ? NULL : fl_js_require_node(ctx, FL_ARG(0));
    if (!other && !fl_js_is_nullish(FL_ARG(0)))
        return JS_EXCEPTION;
    return JS_NewBool(ctx, fl_node_contains(fl_js_this_node(call), other));
}

static FL_BINDING(is_same_node) {
    return JS_NewBool(ctx, fl_js_node_in(FL_ARG(0)) == fl_js_this_node(call));
}

enum {
    DISCONNECTED = 1,
    PRECEDING = 2,
    FOLLOWING = 4,
    CONTAINS = 8,
    CONTAINED_BY = 16,
    IMPLEMENTATION_SPECIFIC = 32
};

static FL_BINDING(compare_position) {
    fl_node *node = fl_js_this_node(call), *other = fl_js_require_node(ctx, FL_ARG(0));
    if (!other || other == node)
        return other ? JS_NewInt32(ctx, 0) : JS_EXCEPTION;
    return JS_NewInt32(
        ctx, (fl_node_compare(other, node) < 0 ? PRECEDING : FOLLOWING) |
                 (fl_node_contains(other, node) ? CONTAINS : 0) |
                 (fl_node_contains(node, other) ? CONTAINED_BY : 0) |
                 (fl_tree_root(node) != fl_tree_root(other) ? DISCONNECTED | IMPLEMENTATION_SPECIFIC : 0));
}

static FL_BINDING(clone_node) {
    if (fl_node_type_of(fl_js_this_node(call)) == FL_DOCUMENT_NODE)
        return fl_js_throw_dom(ctx, "NotSupportedError", "cloneNode: there is only one document");
    return fl_js_wrap_new(ctx, fl_node_clone(fl_js_this_node(call), JS_ToBool(ctx, FL_ARG(0))));
}

/* NULL, having thrown, unless the value is a child of `this`. */
static fl_node *require_child(JSContext *ctx, const fl_js_call *call, JSValueConst value) {
    fl_node *child = fl_js_require_node(ctx, value);
    if (!child || fl_node_relative(child, FL_PARENT) == fl_js_this_node(call))
        return child;
    fl_js_throw_dom(ctx, "NotFoundError", "%s: the node is not a child of this node", call->member->name);
    return NULL;
}

enum { APPEND, INSERT, REPLACE };

static FL_BINDING(insert) {
    bool has_child = call->magic == REPLACE || (call->magic == INSERT && !fl_js_is_nullish(FL_ARG(1)));
    fl_node *node = fl_js_require_node(ctx, FL_ARG(0));
    fl_node *child = node && has_child ? require_child(ctx, call, FL_ARG(1)) : NULL;
    if (!node || (has_child && !child))
        return JS_EXCEPTION;
    fl_status status =
        (call->magic == REPLACE ? fl_node_replace : fl_node_insert)(fl_js_this_node(call), node, child);
    return status == FL_OK ? JS_DupValue(ctx, FL_ARG(call->magic == REPLACE ? 1 : 0))
                           : fl_js_tree_result(ctx, status);
}

static FL_BINDING(remove_child) {
    fl_node *child = require_child(ctx, call, FL_ARG(0));
    fl_node_remove(child);
    return child ? JS_DupValue(ctx, FL_ARG(0)) : JS_EXCEPTION;
}

static void append_text(fl_node *node, const char *more) {
    g_autofree char *whole = g_strconcat(fl_node_text(node), more, NULL);
    fl_node_set_text(node, whole);
}

static FL_BINDING(normalize) {
    const fl_node *root = fl_js_this_node(call);
    for (fl_node *node = fl_node_following(root, root), *next; node; node = next) {
        fl_node *previous = fl_node_relative(node, FL_PREVIOUS_SIBLING);
        bool joins = previous && fl_node_type_of(previous) == FL_TEXT_NODE;
        next = fl_node_following(node, root);
        if (fl_node_type_of(node) != FL_TEXT_NODE || (*fl_node_text(node) && !joins))
            continue;
        if (joins && *fl_node_text(node))
            append_text(previous, fl_node_text(node));
        fl_node_remove(node);
    }
    return JS_UNDEFINED;
}

static const fl_js_member constants[] = {
    FL_CONSTANT("ELEMENT_NODE", FL_ELEMENT_NODE),
    FL_CONSTANT("TEXT_NODE", FL_TEXT_NODE),
    FL_CONSTANT("COMMENT_NODE", FL_COMMENT_NODE),
    FL_CONSTANT("DOCUMENT_NODE", FL_DOCUMENT_NODE),
    FL_CONSTANT("DOCUMENT_FRAGMENT_NODE", FL_FRAGMENT_NODE),
    FL_CONSTANT("DOCUMENT_POSITION_DISCONNECTED", DISCONNECTED),
    FL_CONSTANT("DOCUMENT_POSITION_PRECEDING", PRECEDING),
    FL_CONSTANT("DOCUMENT_POSITION_FOLLOWING", FOLLOWING),
    FL_CONSTANT("DOCUMENT_POSITION_CONTAINS", CONTAINS),
    FL_CONSTANT("DOCUMENT_POSITION_CONTAINED_BY", CONTAINED_BY),
    {0},
};

static const fl_js_member members[] = {
    FL_GETTER("nodeType", get_type, 0),
    FL_GETTER("nodeName", get_name, 0),
    FL_ACCESSOR("nodeValue", get_value, set_value, 0),
    FL_ACCESSOR("textContent", fl_js_get_text_content, fl_js_set_text_content, 0),
    FL_GETTER("parentNode", get_relative, FL_PARENT),
    FL_GETTER("parentElement", fl_js_get_relative_element, FL_PARENT),
    FL_GETTER("firstChild", get_relative, FL_FIRST_CHILD),
    FL_GETTER("lastChild", get_relative, FL_LAST_CHILD),
    FL_GETTER("previousSibling", get_relative, FL_PREVIOUS_SIBLING),
    FL_GETTER("nextSibling", get_relative, FL_NEXT_SIBLING),
    FL_GETTER("childNodes", fl_js_get_children, FL_JS_CHILD_NODES),
    FL_GETTER("ownerDocument", get_owner_document, 0),
    FL_GETTER("isConnected", is_connected, 0),
    FL_METHOD("getRootNode", 0, get_root, 0),
    FL_METHOD("hasChildNodes", 0, has_children, 0),
    FL_METHOD("contains", 1, contains, 0),
    FL_METHOD("isSameNode", 1, is_same_node, 0),
    FL_METHOD("compareDocumentPosition", 1, compare_position, 0),
    FL_METHOD("cloneNode", 0, clone_node, 0),
    FL_METHOD("normalize", 0, normalize, 0),
    FL_METHOD("appendChild", 1, insert, APPEND),
    FL_METHOD("insertBefore", 2, insert, INSERT),
    FL_METHOD("replaceChild", 2, insert, REPLACE),
    FL_METHOD("removeChild", 1, remove_child, 0),
    {0},
};

const fl_js_interface fl_js_node_interface = {
    .name = "Node",
    .parent = &fl_js_event_target_interface,
    .size = sizeof(fl_js_wrapper),
    .members = members,
    .mixins = FL_MIXINS(constants),
    .statics = constants,
    .mark = fl_js_mark_node,
    .finalize = fl_js_finalize_node,
};

static FL_BINDING(get_length) {
    FL_LOCAL(text, fl_js_get_text_content(ctx, call));
    return JS_GetPropertyStr(ctx, text, "length");
}

static FL_BINDING(append_data) {
    FL_TEXT(more, FL_ARG(0));
    if (more)
        append_text(fl_js_this_node(call), more);
    return more ? JS_UNDEFINED : JS_EXCEPTION;
}

/* The offset counts UTF-16 units, so the script's own strings do the cutting. */
static FL_BINDING(split_text) {
    fl_node *node = fl_js_this_node(call);
    FL_LOCAL(whole, fl_js_get_text_content(ctx, call));
    FL_LOCAL(first, fl_js_invoke(ctx, whole, "substring", 2, (JSValue[]){JS_NewInt32(ctx, 0), FL_ARG(0)}));
    FL_TEXT(head, first);
    FL_LOCAL(rest, head ? fl_js_invoke(ctx, whole, "substring", 1, call->argv) : JS_EXCEPTION);
    FL_TEXT(tail, rest);
    JSValue made = tail
                       ? fl_js_wrap_new(ctx, fl_document_create_node(fl_js_document(ctx), FL_TEXT_NODE, tail))
                       : JS_EXCEPTION;
    if (JS_IsException(made))
        return made;
    fl_node_insert(fl_node_relative(node, FL_PARENT), fl_js_node_in(made),
                   fl_node_relative(node, FL_NEXT_SIBLING));
    fl_node_set_text(node, head);
    return made;
}

static const fl_js_member character_data_members[] = {
    FL_ACCESSOR("data", fl_js_get_text_content, fl_js_set_text_content, true),
    FL_GETTER("length", get_length, 0),
    FL_METHOD("appendData", 1, append_data, 0),
    {0},
};

const fl_js_interface fl_js_character_data_interface = {
    .name = "CharacterData",
    .parent = &fl_js_node_interface,
    .members = character_data_members,
    .mixins = FL_MIXINS(fl_js_child_members),
};

static FL_BINDING(construct) {
    fl_node_type type = call->interface == &fl_js_text_interface      ? FL_TEXT_NODE
                        : call->interface == &fl_js_comment_interface ? FL_COMMENT_NODE
                                                                      : FL_FRAGMENT_NODE;
    FL_TEXT_OR_EMPTY(text, call->argc && type != FL_FRAGMENT_NODE ? FL_ARG(0) : JS_NULL);
    fl_node *node = text ? fl_document_create_node(fl_js_document(ctx), type, text) : NULL;
    JSValue made = node   ? fl_js_adopt_node(ctx, node, call->interface, call->this_value)
                   : text ? fl_js_halt(ctx)
                          : JS_EXCEPTION;
    fl_node_release(node);
    return made;
}

const fl_js_interface fl_js_text_interface = {
    .name = "Text",
    .parent = &fl_js_character_data_interface,
    .construct = construct,
    .members = (const fl_js_member[]){FL_METHOD("splitText", 1, split_text, 0), {0}}};
const fl_js_interface fl_js_comment_interface = {
    .name = "Comment", .parent = &fl_js_character_data_interface, .construct = construct};

const fl_js_interface fl_js_fragment_interface = {
    .name = "DocumentFragment",
    .parent = &fl_js_node_interface,
    .construct = construct,
    .mixins = FL_MIXINS(fl_js_parent_members, fl_js_query_members),
};
