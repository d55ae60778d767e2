/* TreeWalker, forwards only, as template libraries use it. https://dom.spec.whatwg.org/#interface-treewalker
 */
#include "dom/interfaces.h"

enum { ACCEPT = 1, REJECT, SKIP };

typedef struct {
    fl_js_object object;
    JSValue root, current, filter;
    double shown;
} tree_walker;

/* -1 if the filter threw. */
static int32_t judge(JSContext *ctx, const tree_walker *self, JSValue node) {
    if (!((uint32_t)self->shown >> (fl_node_type_of(fl_js_node_in(node)) - 1) & 1))
        return SKIP;
    if (fl_js_is_nullish(self->filter))
        return ACCEPT;
    FL_LOCAL(answer, JS_IsFunction(ctx, self->filter)
                         ? fl_js_call_in(ctx, self->filter, JS_UNDEFINED, 1, &node)
                         : fl_js_invoke(ctx, self->filter, "acceptNode", 1, &node));
    int32_t verdict;
    return JS_IsException(answer) || JS_ToInt32(ctx, &verdict, answer) != 0 ? -1 : MAX(verdict, 0);
}

static fl_node *last_descendant(fl_node *node) {
    while (fl_node_relative(node, FL_LAST_CHILD))
        node = fl_node_relative(node, FL_LAST_CHILD);
    return node;
}

static FL_BINDING(next_node) {
    tree_walker *self = call->self;
    FL_LOCAL(at, JS_DupValue(ctx, self->current));
    for (int32_t verdict = SKIP; verdict != ACCEPT;) {
        fl_node *node = fl_js_require_node(ctx, at);
        if (!node)
            return JS_EXCEPTION;
        node = fl_node_following(verdict == REJECT ? last_descendant(node) : node, fl_js_node_in(self->root));
        fl_js_replace(ctx, &at, fl_js_wrap(ctx, node));
        if (!JS_IsObject(at))
            return at;
        if ((verdict = judge(ctx, self, at)) < 0)
            return JS_EXCEPTION;
    }
    fl_js_replace(ctx, &self->current, JS_DupValue(ctx, at));
    return JS_DupValue(ctx, at);
}

static const fl_js_interface walker_interface = {
    .name = "TreeWalker",
    .size = sizeof(tree_walker),
    .fields = (const fl_js_field[]){FL_FIELD("root", VALUE, tree_walker, root),
                                    FL_WRITABLE("currentNode", VALUE, tree_walker, current),
                                    FL_FIELD("filter", VALUE, tree_walker, filter),
                                    FL_FIELD("whatToShow", NUMBER, tree_walker, shown),
                                    {0}},
    .members = (const fl_js_member[]){FL_METHOD("nextNode", 0, next_node, 0), {0}},
};

FL_BINDING(fl_js_create_tree_walker) {
    uint32_t shown = UINT32_MAX;
    if (!fl_js_require_node(ctx, FL_ARG(0)) ||
        (!JS_IsUndefined(FL_ARG(1)) && JS_ToUint32(ctx, &shown, FL_ARG(1)) != 0))
        return JS_EXCEPTION;
    tree_walker *self = fl_js_new(ctx, &walker_interface, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    self->root = JS_DupValue(ctx, FL_ARG(0));
    self->current = JS_DupValue(ctx, FL_ARG(0));
    self->filter = JS_IsObject(FL_ARG(2)) ? JS_DupValue(ctx, FL_ARG(2)) : JS_NULL;
    self->shown = shown;
    return fl_js_value_of(self);
}

static const fl_js_member constants[] = {
    FL_CONSTANT("FILTER_ACCEPT", ACCEPT),
    FL_CONSTANT("FILTER_REJECT", REJECT),
    FL_CONSTANT("FILTER_SKIP", SKIP),
    FL_CONSTANT("SHOW_ALL", -1),
    FL_CONSTANT("SHOW_ELEMENT", 1 << (FL_ELEMENT_NODE - 1)),
    FL_CONSTANT("SHOW_TEXT", 1 << (FL_TEXT_NODE - 1)),
    FL_CONSTANT("SHOW_COMMENT", 1 << (FL_COMMENT_NODE - 1)),
    {0},
};

const fl_js_interface fl_js_node_filter_interface = {.name = "NodeFilter", .statics = constants};
