/* Keyframes, from a program's text and back to it. */
#include "animation/model.h"
#include "css/names.h"

int fl_compare_property_names(const void *a, const void *b) {
    return strcmp(fl_properties[*(const fl_property *)a].name, fl_properties[*(const fl_property *)b].name);
}

static void clear_keyframe(void *data) {
    fl_parsed_keyframe *keyframe = data;
    fl_value_release(keyframe->easing);
    g_array_unref(keyframe->longhands);
    g_clear_pointer(&keyframe->given, g_ptr_array_unref);
}

GArray *fl_keyframes_create(void) {
    GArray *keyframes = g_array_new(false, false, sizeof(fl_parsed_keyframe));
    g_array_set_clear_func(keyframes, clear_keyframe);
    return keyframes;
}

static fl_parsed_keyframe *keyframe_at(const GArray *keyframes, size_t index) {
    return &g_array_index(keyframes, fl_parsed_keyframe, index);
}

static fl_declaration *longhand_at(const fl_parsed_keyframe *keyframe, size_t index) {
    return &g_array_index(keyframe->longhands, fl_declaration, index);
}

fl_parsed_keyframe *fl_keyframes_add(GArray *keyframes, double offset, fl_value easing) {
    fl_parsed_keyframe keyframe = {
        .offset = offset, .has_offset = true, .easing = easing, .longhands = fl_declarations_create()};
    g_array_append_val(keyframes, keyframe);
    return keyframe_at(keyframes, keyframes->len - 1);
}

void fl_keyframe_put(fl_parsed_keyframe *keyframe, const fl_declaration *declaration) {
    if (fl_properties[declaration->property].traits & FL_NOT_ANIMATED)
        return;
    fl_declaration copy = {declaration->property, fl_value_retain(declaration->value)};
    for (size_t i = 0; i < keyframe->longhands->len; i++)
        if (longhand_at(keyframe, i)->property == copy.property) {
            fl_value_replace(&longhand_at(keyframe, i)->value, copy.value);
            return;
        }
    g_array_append_val(keyframe->longhands, copy);
}

GArray *fl_keyframes_copy(const GArray *keyframes) {
    GArray *copies = fl_keyframes_create();
    for (size_t i = 0; i < keyframes->len; i++) {
        const fl_parsed_keyframe *keyframe = keyframe_at(keyframes, i);
        fl_parsed_keyframe *copy =
            fl_keyframes_add(copies, keyframe->offset, fl_value_retain(keyframe->easing));
        copy->has_offset = keyframe->has_offset;
        copy->composite = keyframe->composite;
        copy->given = keyframe->given ? g_ptr_array_ref(keyframe->given) : NULL;
        for (size_t j = 0; j < keyframe->longhands->len; j++)
            fl_keyframe_put(copy, longhand_at(keyframe, j));
    }
    return copies;
}

static bool keyframe_equals(const fl_parsed_keyframe *a, const fl_parsed_keyframe *b) {
    bool equal = a->offset == b->offset && a->longhands->len == b->longhands->len &&
                 fl_value_equals(&a->easing, &b->easing);
    for (size_t i = 0; equal && i < a->longhands->len; i++)
        equal = longhand_at(a, i)->property == longhand_at(b, i)->property &&
                fl_value_equals(&longhand_at(a, i)->value, &longhand_at(b, i)->value);
    return equal;
}

bool fl_keyframes_equal(const GArray *a, const GArray *b) {
    bool equal = a->len == b->len;
    for (size_t i = 0; equal && i < a->len; i++)
        equal = keyframe_equals(keyframe_at(a, i), keyframe_at(b, i));
    return equal;
}

void fl_effect_take_keyframes(fl_effect *effect, GArray *keyframes) {
    fl_animation_invalidate(effect->animation);
    g_array_unref(effect->keyframes);
    effect->keyframes = keyframes;
    effect->properties = (fl_property_set){0};
    effect->traits = 0;
    for (size_t i = 0; i < keyframes->len; i++)
        for (size_t j = 0; j < keyframe_at(keyframes, i)->longhands->len; j++) {
            fl_property property = longhand_at(keyframe_at(keyframes, i), j)->property;
            fl_property_set_add(&effect->properties, property);
            effect->traits |= fl_properties[property].traits;
        }
    effect->tracks_are_stale = true;
    fl_animation_changed(effect->animation);
}

/* False, having warned, if it cannot be used. */
static bool parse_value(fl_document *document, const fl_keyframe_value *given, fl_expansion *parsed) {
    fl_status status = fl_parse_declaration(fl_span_of(given->name), fl_span_of(given->value), parsed);
    bool is_animated = false;
    for (size_t i = 0; status == FL_OK && i < parsed->count; i++)
        is_animated |= !(fl_properties[parsed->items[i].property].traits & FL_NOT_ANIMATED) &&
                       !fl_value_is(&parsed->items[i].value, FL_KEY_UNKNOWN);
    if (is_animated)
        return true;
    if (status == FL_OK)
        fl_expansion_release(parsed);
    if (status == FL_ERROR_SYNTAX || !*given->value)
        fl_document_warn(document, (fl_origin){0}, "a keyframe's value for %s is invalid or unsupported",
                         given->name);
    else
        fl_document_warn(document, (fl_origin){0}, "animating %s is not supported", given->name);
    return false;
}

/* Whatever their order, the name that stands for fewer properties wins. */
static void parse_values(fl_document *document, const fl_keyframe *given, fl_parsed_keyframe *keyframe) {
    uint8_t breadths[FL_PROPERTY_COUNT] = {0};
    keyframe->given = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < given->count; i++) {
        fl_expansion parsed;
        if (!parse_value(document, &given->values[i], &parsed))
            continue;
        for (size_t j = 0; j < parsed.count; j++) {
            uint8_t *breadth = &breadths[parsed.items[j].property];
            if (*breadth && *breadth < parsed.count)
                continue;
            *breadth = (uint8_t)MIN(parsed.count, UINT8_MAX);
            fl_keyframe_put(keyframe, &parsed.items[j]);
        }
        fl_expansion_release(&parsed);
        g_ptr_array_add(keyframe->given, g_strdup(given->values[i].name));
        g_ptr_array_add(keyframe->given, g_strdup(given->values[i].value));
    }
}

/* https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets */
static void space_evenly(GArray *keyframes) {
    for (size_t known = 0, i = 0; i < keyframes->len; i++) {
        fl_parsed_keyframe *keyframe = keyframe_at(keyframes, i);
        bool is_last = i + 1 == keyframes->len;
        if (!keyframe->has_offset && i && !is_last)
            continue;
        keyframe->offset = keyframe->has_offset ? keyframe->offset : is_last;
        double from = keyframe_at(keyframes, known)->offset;
        for (size_t between = known + 1; between < i; between++)
            keyframe_at(keyframes, between)->offset =
                from + (keyframe->offset - from) * (double)(between - known) / (double)(i - known);
        known = i;
    }
}

fl_status fl_effect_set_keyframes(fl_effect *effect, const fl_keyframe *keyframes, size_t count) {
    g_autoptr(GArray) parsed = fl_keyframes_create();
    double least = 0;
    for (const fl_keyframe *given = keyframes; count--; given++) {
        if (given->has_offset && !(given->offset >= least && given->offset <= 1))
            return FL_ERROR_ARGUMENT;
        least = given->has_offset ? given->offset : least;
        fl_value easing;
        if (!fl_parse_easing(given->easing, &easing))
            return FL_ERROR_SYNTAX;
        fl_parsed_keyframe *keyframe = fl_keyframes_add(parsed, given->offset, easing);
        keyframe->has_offset = given->has_offset;
        keyframe->composite = given->composite;
        parse_values(effect->document, given, keyframe);
    }
    space_evenly(parsed);
    effect->is_computed = effect->is_from_sheet = false;
    fl_value_replace(&effect->implicit_easing, fl_value_keyword(FL_KEY_LINEAR));
    fl_effect_take_keyframes(effect, g_steal_pointer(&parsed));
    return FL_OK;
}

/* Appends names and values by turns, as a script would read them from a style. */
static void describe_given(const fl_parsed_keyframe *keyframe, GPtrArray *texts) {
    for (size_t i = 0; i < keyframe->given->len; i += 2) {
        const char *name = keyframe->given->pdata[i], *value = keyframe->given->pdata[i + 1];
        fl_expansion parsed;
        if (fl_parse_declaration(fl_span_of(name), fl_span_of(value), &parsed) != FL_OK)
            continue;
        GString *text = g_string_new(NULL);
        if (!fl_append_named(text, fl_css_find_name(name, strlen(name)).number, &parsed, false))
            g_string_append(text, value);
        fl_expansion_release(&parsed);
        g_ptr_array_add(texts, g_strdup(name));
        g_ptr_array_add(texts, g_string_free(text, false));
    }
}

/* The same for a keyframe of CSS, whose values are shown as computed where they can be. */
static void describe_longhands(const fl_effect *effect, const fl_parsed_keyframe *keyframe,
                               GPtrArray *texts) {
    const fl_node *target = effect->is_computed ? NULL : fl_effect_rendered_target(effect);
    for (size_t i = 0; i < keyframe->longhands->len; i++) {
        const fl_declaration *longhand = longhand_at(keyframe, i);
        fl_value value;
        if (!target || !fl_compute_declaration(target, fl_base_style(target), longhand, &value))
            value = fl_value_retain(longhand->value);
        g_ptr_array_add(texts, g_strdup(fl_properties[longhand->property].name));
        g_ptr_array_add(texts, fl_serialize_value(longhand->property, &value));
        fl_value_release(value);
    }
}

static void show(const fl_effect *effect, const fl_parsed_keyframe *keyframe,
                 void (*visit)(const fl_keyframe *, void *), void *data) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    if (keyframe->given)
        describe_given(keyframe, texts);
    else
        describe_longhands(effect, keyframe, texts);
    size_t count = texts->len / 2;
    g_autofree fl_keyframe_value *values = g_new(fl_keyframe_value, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (fl_keyframe_value){texts->pdata[2 * i], texts->pdata[2 * i + 1]};
    g_autofree char *easing = fl_easing_text(&keyframe->easing);
    visit(&(fl_keyframe){values, count, keyframe->has_offset, keyframe->offset, easing, keyframe->composite},
          data);
}

/* The properties that @keyframes leaves out at one end are shown there, with the target's own values. */
static void show_implicit(const fl_effect *effect, double offset, void (*visit)(const fl_keyframe *, void *),
                          void *data) {
    const fl_node *target = effect->is_from_sheet ? fl_effect_rendered_target(effect) : NULL;
    if (!target)
        return;
    fl_property_set present = {0};
    for (size_t i = 0; i < effect->keyframes->len; i++) {
        const fl_parsed_keyframe *keyframe = keyframe_at(effect->keyframes, i);
        for (size_t j = 0; keyframe->offset == offset && j < keyframe->longhands->len; j++)
            fl_property_set_add(&present, longhand_at(keyframe, j)->property);
    }
    g_autoptr(GArray) keyframes = fl_keyframes_create();
    fl_parsed_keyframe *implicit =
        fl_keyframes_add(keyframes, offset, fl_value_retain(effect->implicit_easing));
    implicit->composite = FL_COMPOSITE_REPLACE;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        if (fl_property_set_has(&effect->properties, property) && !fl_property_set_has(&present, property))
            fl_keyframe_put(implicit, &(fl_declaration){property, fl_base_style(target)->of[property]});
    if (implicit->longhands->len)
        show(effect, implicit, visit, data);
}

void fl_effect_visit_keyframes(fl_effect *effect, void (*visit)(const fl_keyframe *keyframe, void *data),
                               void *data) {
    fl_animation_flush(effect->animation);
    show_implicit(effect, 0, visit, data);
    for (size_t i = 0; i < effect->keyframes->len; i++)
        show(effect, keyframe_at(effect->keyframes, i), visit, data);
    show_implicit(effect, 1, visit, data);
}
