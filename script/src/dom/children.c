/* The methods that put nodes, strings or markup in or beside a node. */
#include "dom/interfaces.h"
#include "web/dom_exception.h"

/* The first four are in the order of insertAdjacentHTML()'s names. */
typedef enum { BEFORE, FIRST, LAST, AFTER, INSTEAD, AS_CONTENT } position;

static bool is_beside(position where) {
    return where == BEFORE || where == AFTER || where == INSTEAD;
}

/* Takes over `node`, which is NULL if the loop has stopped. */
static JSValue place(JSContext *ctx, fl_node *self, position where, fl_node *node) {
    fl_node *parent = is_beside(where) ? fl_node_relative(self, FL_PARENT) : self;
    fl_status status = node ? FL_OK : FL_ERROR_MEMORY;
    if (node && parent && where == AS_CONTENT)
        status = fl_node_replace_children(parent, node);
    else if (node && parent && where == INSTEAD)
        status = fl_node_replace(parent, node, self);
    else if (node && parent)
        status = fl_node_insert(
            parent, node,
            where == BEFORE ? self
            : where == LAST ? NULL
                            : fl_node_relative(self, where == FIRST ? FL_FIRST_CHILD : FL_NEXT_SIBLING));
    fl_node_release(node);
    return fl_js_tree_result(ctx, status);
}

static JSValue as_node(JSContext *ctx, JSValueConst value) {
    if (fl_js_node_in(value))
        return JS_DupValue(ctx, value);
    FL_TEXT(text, value);
    return text ? fl_js_wrap_new(ctx, fl_document_create_node(fl_js_document(ctx), FL_TEXT_NODE, text))
                : JS_EXCEPTION;
}

/* https://dom.spec.whatwg.org/#converting-nodes-into-a-node */
static JSValue gather(JSContext *ctx, const fl_js_call *call) {
    if (call->argc == 1)
        return as_node(ctx, FL_ARG(0));
    FL_LOCAL(fragment,
             fl_js_wrap_new(ctx, fl_document_create_node(fl_js_document(ctx), FL_FRAGMENT_NODE, "")));
    for (int i = 0; i < call->argc && !JS_IsException(fragment); i++) {
        FL_LOCAL(item, as_node(ctx, FL_ARG(i)));
        if (JS_IsException(item) ||
            JS_IsException(
                fl_js_tree_result(ctx, fl_node_insert(fl_js_node_in(fragment), fl_js_node_in(item), NULL))))
            return JS_EXCEPTION;
    }
    return JS_DupValue(ctx, fragment);
}

static bool is_argument(const fl_js_call *call, const fl_node *node) {
    for (int i = 0; i < call->argc; i++)
        if (fl_js_node_in(FL_ARG(i)) == node)
            return true;
    return false;
}

static FL_BINDING(put_nodes) {
    fl_node *self = fl_js_this_node(call), *parent = fl_node_relative(self, FL_PARENT);
    position where = (position)call->magic;
    if (is_beside(where) && !parent)
        return JS_UNDEFINED;
    /* A node that is among those to be put beside it leaves its place to the next one that stays. */
    if (is_beside(where) && is_argument(call, self)) {
        while (self && is_argument(call, self))
            self = fl_node_relative(self, FL_NEXT_SIBLING);
        where = self ? BEFORE : LAST;
        self = self ? self : parent;
    }
    FL_LOCAL(kept, fl_js_wrap(ctx, self));
    FL_LOCAL(gathered, gather(ctx, call));
    return JS_IsException(gathered) ? gathered
                                    : place(ctx, self, where, fl_node_retain(fl_js_node_in(gathered)));
}

static FL_BINDING(remove_node) {
    fl_node_remove(fl_js_this_node(call));
    return JS_UNDEFINED;
}

static FL_BINDING(count_children) {
    return JS_NewUint32(ctx, fl_node_child_tally(fl_js_this_node(call)).elements);
}

const fl_js_member fl_js_parent_members[] = {
    FL_GETTER("children", fl_js_get_children, FL_JS_CHILDREN),
    FL_GETTER("childElementCount", count_children, 0),
    FL_GETTER("firstElementChild", fl_js_get_relative_element, FL_FIRST_CHILD),
    FL_GETTER("lastElementChild", fl_js_get_relative_element, FL_LAST_CHILD),
    FL_METHOD("prepend", 0, put_nodes, FIRST),
    FL_METHOD("append", 0, put_nodes, LAST),
    FL_METHOD("replaceChildren", 0, put_nodes, AS_CONTENT),
    {0},
};

const fl_js_member fl_js_child_members[] = {
    FL_GETTER("previousElementSibling", fl_js_get_relative_element, FL_PREVIOUS_SIBLING),
    FL_GETTER("nextElementSibling", fl_js_get_relative_element, FL_NEXT_SIBLING),
    FL_METHOD("before", 0, put_nodes, BEFORE),
    FL_METHOD("after", 0, put_nodes, AFTER),
    FL_METHOD("replaceWith", 0, put_nodes, INSTEAD),
    FL_METHOD("remove", 0, remove_node, 0),
    {0},
};

static JSValue place_markup(JSContext *ctx, fl_node *self, position where, JSValueConst markup) {
    FL_TEXT(html, markup);
    if (!html)
        return JS_EXCEPTION;
    fl_node *context = is_beside(where) ? fl_node_relative(self, FL_PARENT) : self;
    fl_node *content = where == AS_CONTENT ? fl_node_template_content(self) : NULL;
    return context ? place(ctx, content ? content : self, where, fl_parse_html_fragment(context, html))
                   : JS_UNDEFINED;
}

static FL_BINDING(get_html) {
    return fl_js_take_string(ctx, fl_node_html(fl_js_this_node(call), call->magic == INSTEAD));
}

static FL_BINDING(set_html) {
    FL_LOCAL(markup, fl_js_text_or_empty(ctx, FL_ARG(0)));
    return place_markup(ctx, fl_js_this_node(call), (position)call->magic, markup);
}

enum { MARKUP, ELEMENT, TEXT };

static FL_BINDING(insert_adjacent) {
    static const char *const names[] = {"beforebegin", "afterbegin", "beforeend", "afterend"};
    FL_TEXT(name, FL_ARG(0));
    position where = BEFORE;
    while (name && where <= AFTER && g_ascii_strcasecmp(names[where], name) != 0)
        where++;
    if (!name || (call->magic == ELEMENT && !fl_js_require_element(ctx, FL_ARG(1))))
        return JS_EXCEPTION;
    if (where > AFTER)
        return fl_js_throw_dom(ctx, "SyntaxError", "%s: '%s' is not a position", call->member->name, name);
    if (call->magic == MARKUP)
        return place_markup(ctx, fl_js_this_node(call), where, FL_ARG(1));
    FL_LOCAL(node, as_node(ctx, FL_ARG(1)));
    if (JS_IsException(node) ||
        JS_IsException(place(ctx, fl_js_this_node(call), where, fl_node_retain(fl_js_node_in(node)))))
        return JS_EXCEPTION;
    return call->magic == ELEMENT ? JS_DupValue(ctx, node) : JS_UNDEFINED;
}

const fl_js_member fl_js_markup_members[] = {
    FL_ACCESSOR("innerHTML", get_html, set_html, AS_CONTENT),
    FL_ACCESSOR("outerHTML", get_html, set_html, INSTEAD),
    FL_METHOD("insertAdjacentHTML", 2, insert_adjacent, MARKUP),
    FL_METHOD("insertAdjacentElement", 2, insert_adjacent, ELEMENT),
    FL_METHOD("insertAdjacentText", 2, insert_adjacent, TEXT),
    {0},
};
