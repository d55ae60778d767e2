/* NodeList and HTMLCollection. A live one looks at the tree again only when that has changed. */
#include "dom/interfaces.h"

#include <stdlib.h>

typedef struct {
    /* Its owner is the root, or, for a list that never changes, an array of its nodes' objects. */
    fl_js_element_part part;
    int filter;
    char **words;     /* the tag, the classes or the name */
    uint64_t version; /* of the document or of the root's children, plus 1, when `nodes` was filled */
    size_t steps;     /* taken since then to find children without it */
    FL_ARRAY(fl_node *) nodes;
} collection;

static bool belongs(const collection *self, const fl_node *node) {
    if (self->filter == FL_JS_CHILD_NODES || fl_node_type_of(node) != FL_ELEMENT_NODE)
        return self->filter == FL_JS_CHILD_NODES;
    if (self->filter == FL_JS_BY_TAG)
        return strcmp(*self->words, "*") == 0 || g_ascii_strcasecmp(*self->words, fl_node_text(node)) == 0;
    if (self->filter == FL_JS_BY_NAME)
        return g_strcmp0(fl_node_attribute(node, "name"), *self->words) == 0;
    bool has_all = self->filter == FL_JS_CHILDREN;
    for (char **word = self->words; word && *word; word++)
        if (**word && !(has_all = fl_has_token(fl_node_attribute(node, "class"), *word)))
            return false;
    return has_all;
}

static void add(JSContext *ctx, collection *self, fl_node *node) {
    if (!FL_PUSH(self->nodes, node)) /* NOLINT(bugprone-sizeof-expression): the items are pointers */
        fl_js_reach_limit(fl_js_script(ctx), FL_JS_OVER_MEMORY);
}

static bool is_of_children(const collection *self) {
    return fl_js_owner_of(self) && self->filter < FL_JS_BY_TAG;
}

static uint64_t version_of(JSContext *ctx, const collection *self) {
    if (is_of_children(self))
        return 1 + fl_node_child_tally(fl_js_owner_of(self)).changes;
    uint64_t version = 1 + fl_document_version(fl_js_document(ctx), NULL);
    for (char **word = self->words; self->filter != FL_JS_BY_TAG && word && *word; word++)
        version += fl_document_version(fl_js_document(ctx), *word);
    return version;
}

static collection *refreshed(JSContext *ctx, collection *self) {
    const fl_node *root = fl_js_owner_of(self);
    uint64_t version = version_of(ctx, self);
    if (!root || self->version == version)
        return self;
    self->steps = 0;
    self->version = version;
    self->nodes.count = 0;
    bool is_deep = self->filter >= FL_JS_BY_TAG;
    for (fl_node *node = fl_node_relative(root, FL_FIRST_CHILD); node;
         node = is_deep ? fl_node_following(node, root) : fl_node_relative(node, FL_NEXT_SIBLING))
        if (belongs(self, node))
            add(ctx, self, node);
    return self;
}

static uint32_t count(JSContext *ctx, void *data) {
    collection *self = data;
    if (!is_of_children(self))
        return (uint32_t)refreshed(ctx, self)->nodes.count;
    fl_child_tally tally = fl_node_child_tally(fl_js_owner_of(self));
    return self->filter == FL_JS_CHILDREN ? tally.elements : tally.nodes;
}

/* From the nearer end. */
static fl_node *walk_to(collection *self, uint32_t index, uint32_t length) {
    bool forwards = index < length - index;
    uint32_t left = forwards ? index : length - 1 - index;
    fl_node *node = fl_node_relative(fl_js_owner_of(self), forwards ? FL_FIRST_CHILD : FL_LAST_CHILD);
    for (; !belongs(self, node) || left--; self->steps++)
        node = fl_node_relative(node, forwards ? FL_NEXT_SIBLING : FL_PREVIOUS_SIBLING);
    return node;
}

/* Children that keep changing are listed again only once walking to them has cost as much. */
static JSValue node_at(JSContext *ctx, void *data, uint32_t index) {
    collection *self = data;
    if (is_of_children(self) && self->version != version_of(ctx, self) && self->steps < count(ctx, self))
        return fl_js_wrap(ctx, walk_to(self, index, count(ctx, self)));
    return index < refreshed(ctx, self)->nodes.count ? fl_js_wrap(ctx, self->nodes.items[index])
                                                     : JS_UNDEFINED;
}

static void release(JSRuntime *runtime, void *self) {
    (void)runtime;
    g_strfreev(((collection *)self)->words);
    free(((collection *)self)->nodes.items);
}

void fl_js_make_iterable(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    static const char *const names[] = {"forEach", "keys", "values", "entries", "@@iterator"};
    FL_LOCAL(arrays, JS_GetPropertyStr(ctx, fl_js_builtin(ctx, FL_JS_Array), "prototype"));
    for (size_t i = 0; i < FL_COUNT_OF(names); i++) {
        JSAtom atom = fl_js_atom(ctx, names[i]);
        JS_DefinePropertyValue(ctx, prototype, atom, JS_GetProperty(ctx, arrays, atom),
                               JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE);
        JS_FreeAtom(ctx, atom);
    }
}

/* An HTMLCollection has no forEach(), and pages that call it fail in a browser too. */
static void give_iterator(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    fl_js_make_iterable(ctx, prototype, constructor);
    fl_js_delete(ctx, prototype, "forEach");
}

static const fl_js_exotic indexed = {.count = count, .item = node_at};

#define COLLECTION(title, make_iterable)                                                                   \
    {                                                                                                      \
        .name = (title), .size = sizeof(collection), .fields = fl_js_element_part_fields,                  \
        .members = fl_js_list_members, .exotic = &indexed, .finalize = release, .prepare = (make_iterable) \
    }

const fl_js_interface fl_js_node_list_interface = COLLECTION("NodeList", fl_js_make_iterable);
const fl_js_interface fl_js_collection_interface = COLLECTION("HTMLCollection", give_iterator);

JSValue fl_js_node_list(JSContext *ctx, fl_node *const *nodes, size_t count) {
    collection *self = fl_js_new(ctx, &fl_js_node_list_interface, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    self->part.owner = JS_NewArray(ctx);
    for (size_t i = 0; i < count; i++) {
        JS_DefinePropertyValueUint32(ctx, self->part.owner, (uint32_t)i, fl_js_wrap(ctx, nodes[i]),
                                     JS_PROP_C_W_E);
        add(ctx, self, nodes[i]);
    }
    return fl_js_value_of(self);
}

FL_BINDING(fl_js_get_children) {
    const fl_js_interface *interface =
        call->magic == FL_JS_CHILDREN ? &fl_js_collection_interface : &fl_js_node_list_interface;
    JSValue value = fl_js_get_part(ctx, call, (fl_js_part)call->magic, interface);
    collection *self = fl_js_unwrap(value, interface);
    if (self)
        self->filter = call->magic;
    return value;
}

/* A loop that asks the document again in each turn gets the same collection, as in a browser, and so no new
 * search. */
FL_BINDING(fl_js_get_elements_by) {
    FL_TEXT(text, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    const fl_js_interface *interface =
        call->magic == FL_JS_BY_NAME ? &fl_js_node_list_interface : &fl_js_collection_interface;
    g_auto(GStrv) words = call->magic == FL_JS_BY_CLASS ? g_strsplit_set(text, FL_WHITE_SPACE, -1)
                                                        : g_strdupv((char *[]){(char *)text, NULL});
    fl_js_wrapper *root = call->self;
    JSValue *last = fl_node_type_of(root->node) == FL_DOCUMENT_NODE ? &root->parts[FL_JS_CONTEXT] : NULL;
    collection *self = last ? fl_js_unwrap(*last, interface) : NULL;
    if (self && self->filter == call->magic && g_strv_equal((const char **)self->words, (const char **)words))
        return JS_DupValue(ctx, *last);
    if (!(self = fl_js_new(ctx, interface, JS_UNDEFINED)))
        return JS_EXCEPTION;
    self->part.owner = fl_js_retain(ctx, call->self);
    self->filter = call->magic;
    self->words = g_steal_pointer(&words);
    if (last)
        fl_js_replace(ctx, last, fl_js_retain(ctx, self));
    return fl_js_value_of(self);
}
