/* The hashes under which rules, and the effects of changes, are filed. */
#include "css/selector.h"

uint64_t fl_key_of(char kind, fl_span name) {
    const uint64_t spread = 0x9E3779B97F4A7C15U;
    uint64_t hash = (uint64_t)kind * spread;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ hash >> 32 ^ (unsigned char)fl_ascii_lower(name.start[i])) * spread;
    return hash | 1;
}

uint64_t fl_key_of_part(const fl_selector_part *part) {
    char kind = (char)(part->kind == FL_MATCH_TAG     ? '<'
                       : part->kind == FL_MATCH_ID    ? '#'
                       : part->kind == FL_MATCH_CLASS ? '.'
                                                      : 0);
    return kind ? fl_key_of(kind, fl_span_of(part->name)) : 0;
}

uint64_t fl_subject_key(const fl_selector *selector) {
    uint64_t key = 0;
    for (size_t i = selector->parts.count; i--;) {
        const fl_selector_part *part = &selector->parts.items[i];
        if (part->kind == FL_MATCH_ID || !key)
            key = fl_key_of_part(part);
        if (!key && (part->kind == FL_MATCH_IS || part->kind == FL_MATCH_WHERE) &&
            part->arguments->list.count == 1)
            key = fl_subject_key(part->arguments->list.items);
        if (part->combinator)
            break;
    }
    return key;
}

uint64_t fl_keys_of(fl_node *element) {
    if (element->css.keys)
        return element->css.keys;
    uint64_t keys = fl_key_bit(fl_key_of('<', fl_span_of(element->text)));
    keys |= element->id ? fl_key_bit(fl_key_of('#', fl_span_of(element->id))) : 0;
    const char *list = element->classes;
    for (fl_span name; (name = fl_take_class(&list)).length;)
        keys |= fl_key_bit(fl_key_of('.', name));
    return element->css.keys = keys;
}
