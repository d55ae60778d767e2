/* Keyframes as scripts write them: a list of keyframes, or an object with a list of values for each property.
 * https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument */
#include "animation/animation.h"
#include "frameloop/css.h"

const char *const fl_js_composite_names[] = {"auto", "replace", "add", "accumulate", NULL};

/* One property's value in one keyframe. */
typedef struct {
    double place; /* the keyframe's index; in the second form, the value's share of its list */
    fl_keyframe_value value;
} entry;

typedef struct {
    JSContext *ctx;
    GStringChunk *texts;
    GArray *entries, *keyframes;
} reader;

/* Kept until the reading is over. NULL if it threw. */
static const char *read_text(const reader *r, JSValueConst value) {
    JSContext *ctx = r->ctx;
    if (JS_IsException(value))
        return NULL;
    FL_TEXT(text, value);
    return text ? g_string_chunk_insert(r->texts, text) : NULL;
}

/* NULL for a key that is not a property. */
static const char *property_name(const reader *r, const char *key) {
    if (g_strv_contains((const char *const[]){"offset", "easing", "composite", "computedOffset", NULL}, key))
        return NULL;
    if (g_str_has_prefix(key, "--"))
        return key;
    if (strchr(key, '-')) {
        fl_document_warn_unsupported(fl_js_document(r->ctx),
                                     "a keyframe's property that is not in camel case");
        return NULL;
    }
    g_autofree char *name =
        fl_js_dashed(g_str_has_prefix(key, "webkit") ? "-" : "", strcmp(key, "cssFloat") ? key : "float");
    return g_string_chunk_insert(r->texts, name);
}

/* Undefined if it is not iterable. */
static JSValue try_list(JSContext *ctx, JSValueConst value) {
    FL_LOCAL(method, JS_IsObject(value) ? fl_js_get(ctx, value, "@@iterator") : JS_UNDEFINED);
    if (JS_IsException(method) || JS_IsException(value))
        return JS_EXCEPTION;
    return fl_js_is_nullish(method) ? JS_UNDEFINED : fl_js_list(ctx, value);
}

/* A single value counts as a list of one. */
static JSValue as_list(JSContext *ctx, JSValueConst value) {
    JSValue list = try_list(ctx, value);
    return JS_IsUndefined(list) ? fl_js_array(ctx, 1, &value) : list;
}

/* Each function below that gives a bool gives false if it threw. */

static bool add_entry(const reader *r, double place, const char *name, JSValueConst value) {
    entry made = {place, {name, read_text(r, value)}};
    if (made.value.value)
        g_array_append_val(r->entries, made);
    return made.value.value != NULL;
}

/* With a NAN place, each property has a list of values. */
static bool read_property(const reader *r, JSValueConst object, JSAtom atom, double place) {
    JSContext *ctx = r->ctx;
    FL_LOCAL(key, JS_AtomToString(ctx, atom));
    const char *text = read_text(r, key), *name = text ? property_name(r, text) : NULL;
    if (!name)
        return text != NULL;
    FL_LOCAL(value, JS_GetProperty(ctx, object, atom));
    if (!isnan(place))
        return add_entry(r, place, name, value);
    FL_LOCAL(list, as_list(ctx, value));
    bool read = !JS_IsException(list);
    for (uint32_t count = read ? fl_js_length(ctx, list) : 0, i = 0; read && i < count; i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        read = add_entry(r, count == 1 ? 1 : (double)i / (count - 1), name, item);
    }
    return read;
}

static bool read_properties(const reader *r, JSValueConst object, double place) {
    g_auto(fl_js_keys) keys = {0};
    bool read = fl_js_own_keys(r->ctx, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY, &keys);
    for (uint32_t i = 0; read && i < keys.count; i++)
        read = read_property(r, object, keys.items[i].atom, place);
    return read;
}

typedef enum { COMPOSITE, EASING, OFFSET, SETTING_COUNT } setting;
static const char *const setting_names[] = {"composite", "easing", "offset"};

static bool read_setting(const reader *r, setting which, JSValueConst value, fl_keyframe *keyframe) {
    if (JS_IsException(value) || JS_IsUndefined(value))
        return JS_IsUndefined(value);
    if (which == EASING)
        return (keyframe->easing = read_text(r, value)) != NULL;
    if (which == OFFSET)
        return !(keyframe->has_offset = !JS_IsNull(value)) ||
               JS_ToFloat64(r->ctx, &keyframe->offset, value) == 0;
    int chosen = fl_js_choice(r->ctx, value, fl_js_composite_names, "composite");
    keyframe->composite = (fl_composite)MAX(chosen, 0);
    return chosen >= 0;
}

static bool read_sequence(const reader *r, JSValueConst list) {
    JSContext *ctx = r->ctx;
    for (uint32_t count = fl_js_length(ctx, list), i = 0; i < count; i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        fl_keyframe keyframe = {0};
        for (setting which = 0; which < SETTING_COUNT; which++) {
            FL_LOCAL(value, fl_js_option(ctx, item, setting_names[which]));
            if (!read_setting(r, which, value, &keyframe))
                return false;
        }
        size_t before = r->entries->len;
        if (JS_IsObject(item) && !read_properties(r, item, i))
            return false;
        keyframe.count = r->entries->len - before;
        g_array_append_val(r->keyframes, keyframe);
    }
    return true;
}

static int compare_places(const void *a, const void *b) {
    double first = ((const entry *)a)->place, second = ((const entry *)b)->place;
    return (first > second) - (first < second);
}

/* Values at the same share of their lists make one keyframe. Lists of easings and composites are repeated. */
static bool read_indexed(const reader *r, JSValueConst object) {
    JSContext *ctx = r->ctx;
    if (!read_properties(r, object, NAN))
        return false;
    g_array_sort(r->entries, compare_places);
    const entry *entries = (const entry *)r->entries->data;
    for (size_t i = 0; i < r->entries->len; i++) {
        if (!i || entries[i].place != entries[i - 1].place)
            g_array_set_size(r->keyframes, r->keyframes->len + 1);
        g_array_index(r->keyframes, fl_keyframe, r->keyframes->len - 1).count++;
    }
    for (setting which = 0; which < SETTING_COUNT; which++) {
        FL_LOCAL(value, JS_GetPropertyStr(ctx, object, setting_names[which]));
        FL_LOCAL(list, as_list(ctx, value));
        if (JS_IsException(list))
            return false;
        for (uint32_t count = fl_js_length(ctx, list), i = 0; count && i < r->keyframes->len; i++) {
            FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, which == OFFSET ? i : i % count));
            if (!read_setting(r, which, item, &g_array_index(r->keyframes, fl_keyframe, i)))
                return false;
        }
    }
    return true;
}

static bool hand_over(const reader *r, fl_effect *effect) {
    fl_keyframe_value *values = g_new(fl_keyframe_value, r->entries->len + 1);
    for (size_t i = 0; i < r->entries->len; i++)
        values[i] = g_array_index(r->entries, entry, i).value;
    fl_keyframe *keyframes = (fl_keyframe *)r->keyframes->data;
    for (size_t i = 0, used = 0; i < r->keyframes->len; used += keyframes[i++].count)
        keyframes[i].values = &values[used];
    fl_status status = fl_effect_set_keyframes(effect, keyframes, r->keyframes->len);
    g_free(values);
    if (status != FL_OK)
        JS_ThrowTypeError(r->ctx, "%s",
                          status == FL_ERROR_SYNTAX ? "a keyframe's easing is not valid"
                                                    : "offsets must lie between 0 and 1, and never fall");
    return status == FL_OK;
}

bool fl_js_set_keyframes(JSContext *ctx, fl_effect *effect, JSValueConst keyframes) {
    if (!JS_IsObject(keyframes) && !fl_js_is_nullish(keyframes)) {
        JS_ThrowTypeError(ctx, "the keyframes must be an object");
        return false;
    }
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(entry));
    g_autoptr(GArray) read = g_array_new(false, true, sizeof(fl_keyframe));
    reader r = {ctx, texts, entries, read};
    FL_LOCAL(list, try_list(ctx, keyframes));
    if (JS_IsException(list))
        return false;
    return (JS_IsObject(list) ? read_sequence(&r, list)
                              : !JS_IsObject(keyframes) || read_indexed(&r, keyframes)) &&
           hand_over(&r, effect);
}

typedef struct {
    JSContext *ctx;
    JSValue list;
} writer;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const fl_keyframe_value *)a)->name, ((const fl_keyframe_value *)b)->name);
}

static void write_keyframe(const fl_keyframe *keyframe, void *data) {
    const writer *w = data;
    JSContext *ctx = w->ctx;
    JSValue object = JS_NewObject(ctx);
    fl_js_put(ctx, object, "offset",
              fl_js_optional_number(ctx, keyframe->has_offset ? keyframe->offset : NAN));
    fl_js_put(ctx, object, "easing", JS_NewString(ctx, keyframe->easing));
    fl_js_put(ctx, object, "composite", JS_NewString(ctx, fl_js_composite_names[keyframe->composite]));
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(fl_keyframe_value));
    g_array_append_vals(values, keyframe->values, (guint)keyframe->count);
    g_array_sort(values, compare_names);
    for (size_t i = 0; i < values->len; i++) {
        const fl_keyframe_value *value = &g_array_index(values, fl_keyframe_value, i);
        g_autofree char *key = fl_js_camel_cased(value->name);
        fl_js_put(ctx, object, key, JS_NewString(ctx, value->value));
    }
    fl_js_put(ctx, object, "computedOffset", JS_NewFloat64(ctx, keyframe->offset));
    fl_js_push(ctx, w->list, object);
}

JSValue fl_js_get_keyframes(JSContext *ctx, fl_effect *effect) {
    writer w = {ctx, JS_NewArray(ctx)};
    fl_effect_visit_keyframes(effect, write_keyframe, &w);
    return w.list;
}
