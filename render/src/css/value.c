#include "css/value.h"

#include "frameloop/containers.h"

#include <stdlib.h>

fl_keyword fl_keyword_find(fl_span name) {
#define X(id, text) text,
    static const char *const names[] = {FL_KEYWORDS(X)};
#undef X
    for (size_t i = 0; i < FL_COUNT_OF(names); i++)
        if (fl_span_is(name, names[i]))
            return (fl_keyword)(i + 1);
    return FL_KEY_UNKNOWN;
}

bool fl_value_make_string(fl_span text, fl_value *made) {
    fl_value_string *string = malloc(sizeof *string + text.length + 1);
    if (!string)
        return false;
    string->references = 1;
    memcpy(string->text, text.start, text.length);
    string->text[text.length] = '\0';
    *made = (fl_value){.type = FL_VALUE_STRING, .string = string};
    return true;
}

bool fl_value_make_list(fl_value *items, size_t count, fl_value *made) {
    fl_value_list *list = malloc(sizeof *list + count * sizeof *items);
    if (!list) {
        for (size_t i = 0; i < count; i++)
            fl_value_release(items[i]);
        return false;
    }
    list->references = 1;
    list->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        list->items[i] = items[i];
    *made = (fl_value){.type = FL_VALUE_LIST, .list = list};
    return true;
}

void fl_value_release(fl_value value) {
    if (value.type == FL_VALUE_STRING && --value.string->references == 0)
        free(value.string);
    if (fl_value_has_list(&value) && --value.list->references == 0) {
        for (size_t i = 0; i < value.list->count; i++)
            fl_value_release(value.list->items[i]);
        free(value.list);
    }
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
        return a->percent == b->percent;
    case FL_VALUE_COLOR:
        return a->color == b->color;
    case FL_VALUE_STRING:
        return a->string == b->string || strcmp(a->string->text, b->string->text) == 0;
    case FL_VALUE_LIST:
    case FL_VALUE_FUNCTION:
        return lists_equal(a->list, b->list);
    default:
        return true;
    }
}
