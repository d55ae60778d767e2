/* What stands between an object's braces: first its contents, and then its properties. */
#include "web/inspector.h"

/* Listing an array's named properties lists all its indices too, so a longer one goes without them. */
enum { LONGEST_SEARCHED = 100000 };

static GString *add_entry(fl_js_shown *shown, const char *start) {
    GString *entry = g_string_new(start);
    g_ptr_array_add(shown->entries, entry);
    return entry;
}

/* Takes over the value. */
static bool add_value(fl_js_inspector *self, fl_js_shown *shown, const char *start, JSValue value) {
    bool ok = fl_js_show(self, add_entry(shown, start), value);
    JS_FreeValue(self->ctx, value);
    return ok;
}

static uint32_t most_items(const fl_js_inspector *self) {
    return (uint32_t)CLAMP(self->options.most_items, 0, UINT32_MAX);
}

/* UINT32_MAX if the key is no index. */
static uint32_t index_of(JSContext *ctx, JSAtom key) {
    FL_LOCAL(value, JS_AtomToValue(ctx, key));
    FL_TEXT(name, JS_IsString(value) ? value : JS_NULL);
    guint64 index;
    bool is_index = name && (*name != '0' || name_length == 1) &&
                    g_ascii_string_to_unsigned(name, 10, 0, UINT32_MAX, &index, NULL);
    return is_index ? (uint32_t)index : UINT32_MAX;
}

static bool has_index(JSContext *ctx, JSValueConst array, uint32_t index) {
    JSAtom key = JS_NewAtomUInt32(ctx, index);
    bool found = JS_GetOwnProperty(ctx, NULL, array, key) > 0;
    JS_FreeAtom(ctx, key);
    return found;
}

static bool starts_dense(const fl_js_inspector *self, const fl_js_shown *shown) {
    for (uint32_t i = 0; i < MIN(shown->size, most_items(self)); i++)
        if (!has_index(self->ctx, shown->value, i))
            return false;
    return true;
}

static bool measure(JSContext *ctx, fl_js_shown *shown) {
    bool is_collection = shown->kind == FL_JS_KIND_MAP || shown->kind == FL_JS_KIND_SET;
    FL_LOCAL(size, is_collection                           ? fl_js_class_get(ctx, shown->value, "size")
                   : shown->kind == FL_JS_KIND_TYPED_ARRAY ? fl_js_class_get(ctx, shown->value, "length")
                   : shown->kind == FL_JS_KIND_ARRAY || shown->kind == FL_JS_KIND_BOXED
                       ? fl_js_own_value(ctx, shown->value, "length")
                       : JS_UNDEFINED);
    return !JS_IsException(size) && (!JS_IsNumber(size) || JS_ToUint32(ctx, &shown->size, size) == 0);
}

bool fl_js_survey(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    if (!measure(ctx, shown))
        return false;
    bool is_indexed = fl_js_is_list(shown) || shown->kind == FL_JS_KIND_BOXED;
    if (is_indexed && shown->size > LONGEST_SEARCHED && starts_dense(self, shown))
        return true;
    int flags = JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK | (self->options.shows_hidden ? 0 : JS_GPN_ENUM_ONLY);
    if (!fl_js_own_keys(ctx, shown->value, flags, &shown->keys))
        return false;
    shown->indices = is_indexed ? MIN(shown->keys.count, shown->size) : 0;
    while (shown->indices && index_of(ctx, shown->keys.items[shown->indices - 1].atom) == UINT32_MAX)
        shown->indices--;
    return true;
}

/* Getters are named, never called. */
static bool show_slot(fl_js_inspector *self, GString *entry, const JSPropertyDescriptor *slot) {
    bool gets = !JS_IsUndefined(slot->getter), sets = !JS_IsUndefined(slot->setter);
    if (!gets && !sets)
        return fl_js_show(self, entry, slot->value);
    g_string_append(entry, !sets ? "[Getter]" : gets ? "[Getter/Setter]" : "[Setter]");
    return true;
}

static bool show_name(JSContext *ctx, GString *entry, JSAtom key, bool is_hidden) {
    g_string_append(entry, is_hidden ? "[" : "");
    bool ok = fl_js_show_key(ctx, entry, key);
    g_string_append(entry, is_hidden ? "]: " : ": ");
    return ok;
}

/* Adds nothing if the object lacks it. */
static bool add_property(fl_js_inspector *self, fl_js_shown *shown, JSValueConst object, JSAtom key,
                         bool is_named) {
    JSContext *ctx = self->ctx;
    JSPropertyDescriptor slot;
    int found = JS_GetOwnProperty(ctx, &slot, object, key);
    if (found <= 0)
        return found == 0;
    shown->has_words |= !is_named && !JS_IsNumber(slot.value) && !JS_IsBigInt(ctx, slot.value);
    GString *entry = add_entry(shown, NULL);
    bool ok = !is_named || show_name(ctx, entry, key, !(slot.flags & JS_PROP_ENUMERABLE));
    self->bytes += entry->len;
    ok = ok && show_slot(self, entry, &slot);
    fl_js_descriptor_release(ctx, &slot);
    return ok;
}

static void add_rest(fl_js_shown *shown, uint32_t listed) {
    if (listed < shown->size)
        fl_js_append_rest(add_entry(shown, NULL), shown->size - listed, "item");
}

static bool add_elements(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    uint32_t index = 0, place = 0; /* among the keys, which tell where a hole ends */
    bool ok = true;
    while (ok && index < shown->size && shown->entries->len < most_items(self)) {
        uint32_t next = has_index(ctx, shown->value, index) ? index
                        : place < shown->indices            ? index_of(ctx, shown->keys.items[place].atom)
                                                            : shown->size;
        if (next > index) {
            g_string_printf(add_entry(shown, NULL), "<%u empty item%s>", next - index,
                            next - index > 1 ? "s" : "");
            shown->has_words = true;
            index = next;
            continue;
        }
        JSAtom key = JS_NewAtomUInt32(ctx, index++);
        ok = add_property(self, shown, shown->value, key, false);
        JS_FreeAtom(ctx, key);
        place++;
    }
    add_rest(shown, index);
    return ok;
}

static bool add_item(fl_js_inspector *self, fl_js_shown *shown, JSValueConst item) {
    JSContext *ctx = self->ctx;
    GString *entry = add_entry(shown, NULL);
    if (shown->kind == FL_JS_KIND_SET)
        return fl_js_show(self, entry, item);
    FL_LOCAL(key, JS_GetPropertyUint32(ctx, item, 0));
    FL_LOCAL(value, JS_GetPropertyUint32(ctx, item, 1));
    return fl_js_show(self, entry, key) && fl_js_show(self, g_string_append(entry, " => "), value);
}

static bool add_items(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(items, fl_js_collection_items(ctx, shown->value, most_items(self)));
    uint32_t count = fl_js_length(ctx, items);
    bool ok = !JS_IsException(items);
    for (uint32_t i = 0; ok && i < count; i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, items, i));
        ok = add_item(self, shown, item);
    }
    add_rest(shown, count);
    return ok;
}

static bool add_outcome(fl_js_inspector *self, fl_js_shown *shown) {
    JSPromiseStateEnum state = JS_PromiseState(self->ctx, shown->value);
    if (state == JS_PROMISE_PENDING)
        return add_entry(shown, "<pending>");
    return add_value(self, shown, state == JS_PROMISE_REJECTED ? "<rejected> " : "",
                     JS_PromiseResult(self->ctx, shown->value));
}

void fl_js_append_bytes(GString *text, const uint8_t *bytes, size_t size, size_t most) {
    for (size_t i = 0; i < MIN(size, most); i++)
        g_string_append_printf(text, "%s%02x", i ? " " : "", bytes[i]);
    if (size > most)
        fl_js_append_rest(g_string_append_c(text, ' '), size - most, "byte");
}

static bool add_buffer(fl_js_inspector *self, fl_js_shown *shown) {
    size_t size;
    const uint8_t *bytes = JS_GetArrayBuffer(self->ctx, &size, shown->value);
    GString *entry = add_entry(shown, bytes ? "[Uint8Contents]: <" : "(detached)");
    if (bytes) {
        fl_js_append_bytes(entry, bytes, size, most_items(self));
        g_string_append_c(entry, '>');
    } else {
        fl_js_discard(self->ctx, JS_EXCEPTION);
    }
    g_string_printf(add_entry(shown, NULL), "[byteLength]: %zu", size);
    return true;
}

static bool add_view(fl_js_inspector *self, fl_js_shown *shown) {
    static const char *const names[] = {"byteLength", "byteOffset", "buffer"};
    JSContext *ctx = self->ctx;
    bool ok = true;
    for (size_t i = 0; ok && i < FL_COUNT_OF(names); i++) {
        g_autofree char *start = g_strdup_printf("[%s]: ", names[i]);
        JSValue value = fl_js_class_get(ctx, shown->value, names[i]);
        if (JS_IsException(value)) /* its buffer is detached */
            fl_js_discard(ctx, value);
        ok = add_value(self, shown, start, JS_IsException(value) ? JS_NewInt32(ctx, 0) : value);
    }
    return ok;
}

static JSValue fields_of(JSContext *ctx, JSValueConst host) {
    return fl_js_fields_object(ctx, fl_js_unwrap(host, fl_js_interface_of(host)));
}

static bool add_fields(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(fields, fields_of(ctx, shown->value));
    g_auto(fl_js_keys) keys = {0};
    bool ok = fl_js_own_keys(ctx, fields, JS_GPN_STRING_MASK, &keys);
    for (uint32_t i = 0; ok && i < keys.count; i++)
        ok = add_property(self, shown, fields, keys.items[i].atom, true);
    return ok;
}

static bool has_fields(const fl_js_interface *interface) {
    for (const fl_js_field *field = interface->fields; field && field->offset; field++)
        if (field->name)
            return true;
    return interface->parent && has_fields(interface->parent);
}

static bool add_contents(fl_js_inspector *self, fl_js_shown *shown) {
    switch (shown->kind) {
    case FL_JS_KIND_ARRAY:
    case FL_JS_KIND_TYPED_ARRAY:
        return add_elements(self, shown);
    case FL_JS_KIND_MAP:
    case FL_JS_KIND_SET:
        return add_items(self, shown);
    case FL_JS_KIND_WEAK_COLLECTION:
        return add_entry(shown, "<items unknown>");
    case FL_JS_KIND_PROMISE:
        return add_outcome(self, shown);
    case FL_JS_KIND_BUFFER:
        return add_buffer(self, shown);
    case FL_JS_KIND_DATA_VIEW:
        return add_view(self, shown);
    case FL_JS_KIND_HOST:
        return add_fields(self, shown);
    default:
        return true;
    }
}

static bool is_named(JSContext *ctx, JSAtom key, const char *name) {
    JSAtom atom = JS_NewAtom(ctx, name);
    JS_FreeAtom(ctx, atom);
    return atom == key;
}

/* An error's label has these already. */
static bool is_in_label(JSContext *ctx, const fl_js_shown *shown, JSAtom key) {
    return shown->kind == FL_JS_KIND_ERROR &&
           (is_named(ctx, key, "name") || is_named(ctx, key, "message") || is_named(ctx, key, "stack"));
}

/* An error shows these even though they are not enumerable. */
static const char *const causes[] = {"cause", "errors"};

static bool hides(JSContext *ctx, const fl_js_shown *shown, const char *name) {
    JSAtom key = JS_NewAtom(ctx, name);
    bool is_hidden = JS_GetOwnProperty(ctx, NULL, shown->value, key) > 0;
    for (uint32_t i = 0; i < shown->keys.count; i++)
        is_hidden &= shown->keys.items[i].atom != key;
    JS_FreeAtom(ctx, key);
    return is_hidden;
}

static bool add_causes(fl_js_inspector *self, fl_js_shown *shown) {
    bool ok = true;
    for (size_t i = 0; ok && i < FL_COUNT_OF(causes); i++) {
        JSAtom key = JS_NewAtom(self->ctx, causes[i]);
        ok = !hides(self->ctx, shown, causes[i]) || add_property(self, shown, shown->value, key, true);
        JS_FreeAtom(self->ctx, key);
    }
    return ok;
}

bool fl_js_has_entries(JSContext *ctx, const fl_js_shown *shown) {
    for (uint32_t i = shown->indices; i < shown->keys.count; i++)
        if (!is_in_label(ctx, shown, shown->keys.items[i].atom))
            return true;
    switch (shown->kind) {
    case FL_JS_KIND_ERROR:
        return hides(ctx, shown, causes[0]) || hides(ctx, shown, causes[1]);
    case FL_JS_KIND_HOST:
        return has_fields(fl_js_interface_of(shown->value));
    case FL_JS_KIND_WEAK_COLLECTION:
    case FL_JS_KIND_PROMISE:
    case FL_JS_KIND_BUFFER:
    case FL_JS_KIND_DATA_VIEW:
        return true;
    default:
        return shown->size && shown->kind != FL_JS_KIND_BOXED;
    }
}

bool fl_js_list_entries(fl_js_inspector *self, fl_js_shown *shown) {
    bool ok = add_contents(self, shown);
    for (uint32_t i = shown->indices; ok && i < shown->keys.count; i++) {
        JSAtom key = shown->keys.items[i].atom;
        ok = is_in_label(self->ctx, shown, key) || add_property(self, shown, shown->value, key, true);
    }
    shown->has_words |= shown->entries->len > shown->size;
    return ok && (shown->kind != FL_JS_KIND_ERROR || add_causes(self, shown));
}
