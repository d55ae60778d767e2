#include "web/pairs.h"

bool fl_js_pairs_append(JSContext *ctx, fl_js_pairs *self, JSValue name, JSValue value) {
    FL_LOCAL(kept_name, name);
    FL_LOCAL(kept_value, value);
    if (JS_IsException(name) || JS_IsException(value))
        return false;
    if (self->count == self->capacity) {
        size_t capacity = self->capacity * 2 + 4;
        fl_js_pair *grown = js_realloc(ctx, self->items, capacity * sizeof *grown);
        if (!grown)
            return false;
        self->items = grown;
        self->capacity = capacity;
    }
    self->items[self->count++] = (fl_js_pair){JS_DupValue(ctx, name), JS_DupValue(ctx, value)};
    return true;
}

static bool matches(JSContext *ctx, const fl_js_pair *pair, JSValueConst name, JSValueConst value) {
    return (JS_IsUndefined(name) || JS_StrictEq(ctx, pair->name, name)) &&
           (JS_IsUndefined(value) || JS_StrictEq(ctx, pair->value, value));
}

fl_js_pair *fl_js_pairs_find(JSContext *ctx, const fl_js_pairs *self, JSValueConst name, JSValueConst value) {
    for (size_t i = 0; i < self->count; i++)
        if (matches(ctx, &self->items[i], name, value))
            return &self->items[i];
    return NULL;
}

static void release_pair(JSRuntime *runtime, const fl_js_pair *pair) {
    JS_FreeValueRT(runtime, pair->name);
    JS_FreeValueRT(runtime, pair->value);
}

void fl_js_pairs_remove(JSContext *ctx, fl_js_pairs *self, size_t first, JSValueConst name,
                        JSValueConst value) {
    size_t kept = first;
    for (size_t i = first; i < self->count; i++) {
        if (matches(ctx, &self->items[i], name, value))
            release_pair(JS_GetRuntime(ctx), &self->items[i]);
        else
            self->items[kept++] = self->items[i];
    }
    self->count = kept;
}

bool fl_js_pairs_set(JSContext *ctx, fl_js_pairs *self, JSValueConst name, JSValueConst value) {
    fl_js_pair *pair = fl_js_pairs_find(ctx, self, name, JS_UNDEFINED);
    if (!pair)
        return fl_js_pairs_append(ctx, self, JS_DupValue(ctx, name), JS_DupValue(ctx, value));
    fl_js_replace(ctx, &pair->value, JS_DupValue(ctx, value));
    fl_js_pairs_remove(ctx, self, (size_t)(pair - self->items) + 1, name, JS_UNDEFINED);
    return true;
}

static int compare_names(const void *a, const void *b, void *data) {
    JSContext *ctx = data;
    FL_TEXT(first, ((const fl_js_pair *)a)->name);
    FL_TEXT(second, ((const fl_js_pair *)b)->name);
    return g_strcmp0(first, second);
}

/* GLib's sort of an array is stable. */
void fl_js_pairs_sort(JSContext *ctx, fl_js_pairs *self) {
    if (self->count < 2)
        return;
    g_autoptr(GArray) copy = g_array_new(false, false, sizeof(fl_js_pair));
    g_array_sort_with_data(g_array_append_vals(copy, self->items, (guint)self->count), compare_names, ctx);
    memcpy(self->items, copy->data, self->count * sizeof(fl_js_pair));
}

static JSValue entries_of(JSContext *ctx, JSValueConst init) {
    JSAtom atom = fl_js_atom(ctx, "@@iterator");
    int is_iterable = JS_HasProperty(ctx, init, atom);
    JS_FreeAtom(ctx, atom);
    if (is_iterable)
        return is_iterable < 0 ? JS_EXCEPTION : fl_js_list(ctx, init);
    return fl_js_invoke(ctx, fl_js_builtin(ctx, FL_JS_Object), "entries", 1, &init);
}

static JSValue append_entry(JSContext *ctx, fl_js_pairs *self, JSValueConst entry, fl_js_function *append) {
    FL_LOCAL(pair, JS_IsException(entry) ? entry : fl_js_list(ctx, entry));
    if (fl_js_length(ctx, pair) != 2)
        return JS_IsException(pair) ? pair : JS_ThrowTypeError(ctx, "each pair must be a name and a value");
    FL_LOCAL(name, JS_GetPropertyUint32(ctx, pair, 0));
    FL_LOCAL(value, JS_GetPropertyUint32(ctx, pair, 1));
    return append(ctx, &(fl_js_call){fl_js_script(ctx), self, .argc = 2, .argv = (JSValue[]){name, value}});
}

bool fl_js_pairs_fill(JSContext *ctx, fl_js_pairs *self, JSValueConst init, fl_js_function *append) {
    FL_LOCAL(entries, JS_IsObject(init) ? entries_of(ctx, init)
                                        : JS_ThrowTypeError(ctx, "the pairs must be an object"));
    for (uint32_t i = 0; i < fl_js_length(ctx, entries); i++) {
        FL_LOCAL(entry, JS_GetPropertyUint32(ctx, entries, i));
        if (JS_IsException(append_entry(ctx, self, entry, append)))
            return false;
    }
    return !JS_IsException(entries);
}

void fl_js_pairs_release(JSRuntime *runtime, void *self) {
    fl_js_pairs *pairs = self;
    for (size_t i = 0; i < pairs->count; i++)
        release_pair(runtime, &pairs->items[i]);
    js_free_rt(runtime, pairs->items);
}

/* It sees the changes that are made while it runs. */
typedef struct {
    fl_js_object object;
    JSValue owner;
    const fl_js_pairs *pairs;
    size_t index;
    int kind;
} iterator;

static FL_BINDING(next) {
    iterator *self = call->self;
    bool done = self->index >= self->pairs->count;
    fl_js_pair pair = done ? (fl_js_pair){JS_UNDEFINED, JS_UNDEFINED} : self->pairs->items[self->index++];
    const JSValue both[] = {[FL_JS_KEYS] = pair.name, [FL_JS_VALUES] = pair.value};
    bool is_pair = !done && self->kind == FL_JS_ENTRIES;
    JSValue value = is_pair ? fl_js_array(ctx, 2, both)
                    : done  ? JS_UNDEFINED
                            : JS_DupValue(ctx, both[self->kind]);
    return fl_js_iterator_result(ctx, value, done);
}

/* The prototype of all iterators has no name in older releases of QuickJS. */
static void inherit_from_iterator(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    FL_LOCAL(array, JS_NewArray(ctx));
    JSValue sample = fl_js_invoke(ctx, array, "keys", 0, NULL);
    for (int i = 0; i < 2 && JS_IsObject(sample); i++)
        fl_js_replace(ctx, &sample, JS_GetPrototype(ctx, sample));
    if (JS_IsObject(sample))
        JS_SetPrototype(ctx, prototype, sample);
    fl_js_discard(ctx, sample);
}

static const fl_js_interface iterator_interface = {
    .name = "Iterator",
    .size = sizeof(iterator),
    .fields = (const fl_js_field[]){FL_PRIVATE(iterator, owner), {0}},
    .members = (const fl_js_member[]){FL_METHOD("next", 0, next, 0), {0}},
    .prepare = inherit_from_iterator,
};

FL_BINDING(fl_js_pairs_iterate) {
    iterator *made = fl_js_new(ctx, &iterator_interface, JS_UNDEFINED);
    if (!made)
        return JS_EXCEPTION;
    *made = (iterator){made->object, fl_js_retain(ctx, call->self), call->self, .kind = call->magic};
    return made->object.value;
}

FL_BINDING(fl_js_pairs_for_each) {
    const fl_js_pairs *self = call->self;
    if (!fl_js_require_function(ctx, FL_ARG(0), "forEach"))
        return JS_EXCEPTION;
    for (size_t i = 0; i < self->count; i++) {
        FL_LOCAL(name, JS_DupValue(ctx, self->items[i].name));
        FL_LOCAL(value, JS_DupValue(ctx, self->items[i].value));
        FL_LOCAL(result,
                 fl_js_call_in(ctx, FL_ARG(0), FL_ARG(1), 3, (JSValue[]){value, name, call->this_value}));
        if (JS_IsException(result))
            return result;
    }
    return JS_UNDEFINED;
}
