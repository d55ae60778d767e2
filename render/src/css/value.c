#include "css/value.h"

#include "frameloop/containers.h"

#include <stdlib.h>

#define X(id, text) text,
static const char *const keyword_names[] = {"", FL_KEYWORDS(X)};
#undef X

static int compare_name(const void *wanted, const void *candidate) {
    return strcmp(wanted, *(const char *const *)candidate);
}

fl_keyword fl_keyword_find(fl_span name) {
    char lower[32]; /* longer than any */
    if (name.length >= sizeof lower)
        return FL_KEY_UNKNOWN;
    for (size_t i = 0; i < name.length; i++)
        lower[i] = fl_ascii_lower(name.start[i]);
    lower[name.length] = '\0';
    const char *const *found =
        bsearch(lower, keyword_names, FL_COUNT_OF(keyword_names), sizeof *keyword_names, compare_name);
    return found ? (fl_keyword)(found - keyword_names) : FL_KEY_UNKNOWN;
}

const char *fl_keyword_name(fl_keyword keyword) {
    return keyword_names[keyword];
}

/* Each comparison is false for NAN, which so comes through. */
float fl_bounded_length_px(const fl_value *length, float base) {
    float px = length->percent * base / 100;
    if (length->keyword == FL_KEY_CLAMP)
        px = px < length->number ? length->number : px;
    else
        px += length->number;
    return (length->keyword == FL_KEY_MAX ? px < length->bound : px > length->bound) ? length->bound : px;
}

fl_value fl_value_string_of(fl_span text) {
    fl_value_string *string = g_malloc(sizeof *string + text.length + 1);
    string->references = 1;
    memcpy(string->text, text.start, text.length);
    string->text[text.length] = '\0';
    return (fl_value){.type = FL_VALUE_STRING, .string = string};
}

fl_value fl_value_list_of(fl_value *items, size_t count) {
    fl_value_list *list = g_malloc(sizeof *list + count * sizeof *items);
    list->references = 1;
    list->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        list->items[i] = items[i];
    return (fl_value){.type = FL_VALUE_LIST, .list = list};
}

fl_value fl_value_function_of(fl_keyword name, fl_value *arguments, size_t count) {
    fl_value made = fl_value_list_of(arguments, count);
    made.type = FL_VALUE_FUNCTION;
    made.keyword = (uint16_t)name;
    return made;
}

fl_value fl_value_map(const fl_value *value, fl_value (*change)(const fl_value *item, const void *data),
                      const void *data) {
    fl_value mapped = *value;
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it loses the pointer in the union */
    mapped.list = fl_value_list_of(value->list->items, value->list->count).list;
    for (size_t i = 0; i < mapped.list->count; i++)
        mapped.list->items[i] = change(&value->list->items[i], data);
    return mapped;
}

void fl_value_free(fl_value value) {
    for (size_t i = 0; i < fl_value_count(&value); i++)
        fl_value_release(value.list->items[i]);
    g_free(fl_value_has_list(&value) ? (void *)value.list : value.string);
}

static bool lists_equal(const fl_value_list *a, const fl_value_list *b) {
    if (a == b || a->count != b->count)
        return a == b;
    for (size_t i = 0; i < a->count; i++)
        if (!fl_value_equals(&a->items[i], &b->items[i]))
            return false;
    return true;
}

bool fl_value_equals(const fl_value *a, const fl_value *b) {
    if (a->type != b->type || a->unit != b->unit || a->keyword != b->keyword || a->number != b->number)
        return false;
    switch ((fl_value_type)a->type) {
    case FL_VALUE_LENGTH:
        return a->percent == b->percent && (!a->keyword || a->bound == b->bound);
    case FL_VALUE_KEYWORD:
        return a->spelling == b->spelling;
    case FL_VALUE_COLOR:
        return a->color == b->color && a->spelling == b->spelling;
    case FL_VALUE_STRING:
        return a->string == b->string || strcmp(a->string->text, b->string->text) == 0;
    case FL_VALUE_LIST:
    case FL_VALUE_FUNCTION:
        return lists_equal(a->list, b->list);
    default:
        return true;
    }
}
