/* Reads an inline style back. https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block */
#include "css/block.h"

static const fl_block *block_of(const fl_node *element) {
    static const fl_block empty;
    return element->css.inline_style ? &element->css.inline_style->block : &empty;
}

/* Borrows the values of a name's longhands. It gives the first one's entry, or NULL unless all are set, and
 * with the same importance. */
static const fl_entry *gather(const fl_block *block, fl_css_name name, fl_expansion *longhands) {
    fl_expand_name(name.number, longhands);
    const fl_entry *first = longhands->count ? NULL : fl_block_find(block, name);
    for (size_t i = 0; i < longhands->count; i++) {
        const fl_entry *entry =
            fl_block_find(block, (fl_css_name){.number = (int)longhands->items[i].property});
        if (!entry || (first && entry->important != first->important))
            return NULL;
        longhands->items[i].value = entry->value;
        first = first ? first : entry;
    }
    return first;
}

static bool append_value(GString *text, const fl_block *block, fl_css_name name) {
    fl_expansion longhands;
    const fl_entry *entry = gather(block, name, &longhands);
    if (!entry || longhands.count)
        return entry && fl_append_named(text, name.number, &longhands, false);
    g_string_append(text, entry->value.type == FL_VALUE_STRING ? entry->value.string->text
                                                               : fl_keyword_name(entry->value.keyword));
    return true;
}

char *fl_inline_style_get(const fl_node *element, fl_css_name name) {
    GString *text = g_string_new(NULL);
    append_value(text, block_of(element), name);
    return g_string_free(text, false);
}

bool fl_inline_style_is_important(const fl_node *element, fl_css_name name) {
    fl_expansion longhands;
    const fl_entry *entry = gather(block_of(element), name, &longhands);
    return entry && entry->important;
}

size_t fl_inline_style_count(const fl_node *element) {
    return block_of(element)->count;
}

const char *fl_inline_style_item(const fl_node *element, size_t index) {
    return fl_entry_name(&block_of(element)->items[index]).text;
}

static bool append_declaration(GString *text, const fl_block *block, fl_css_name name, bool important) {
    size_t start = text->len;
    g_string_append_printf(text, "%s%s: ", start ? " " : "", name.text);
    bool is_written = append_value(text, block, name);
    g_string_append(text, important ? " !important;" : ";");
    g_string_truncate(text, is_written ? text->len : start);
    return is_written;
}

static bool may_stand_for(const fl_block *block, int shorthand, const fl_entry *entry, const bool *written) {
    const fl_shorthand *row = &fl_shorthands[shorthand - FL_PROPERTY_COUNT];
    bool has_entry = row->form == FL_FORM_ALL, is_source = entry->source == shorthand;
    for (size_t i = 0; i < row->count; i++) {
        const fl_entry *part = fl_block_find(block, (fl_css_name){.number = (int)row->longhands[i]});
        if (!part || written[part->number])
            return false;
        has_entry |= part == entry;
        is_source |= part->source == shorthand;
    }
    return has_entry && (is_source || row->grouping == FL_GROUPS);
}

static bool append_as_shorthand(GString *text, const fl_block *block, const fl_entry *entry, bool *written) {
    for (int name = FL_PROPERTY_COUNT; fl_name_has_longhands(name); name++) {
        if (!may_stand_for(block, name, entry, written) ||
            !append_declaration(text, block, fl_css_name_at(name), entry->important))
            continue;
        fl_expansion longhands;
        fl_expand_name(name, &longhands);
        for (size_t i = 0; i < longhands.count; i++)
            written[longhands.items[i].property] = true;
        return true;
    }
    return false;
}

char *fl_inline_style_text(const fl_node *element) {
    const fl_block *block = block_of(element);
    GString *text = g_string_new(NULL);
    bool written[FL_PROPERTY_COUNT] = {0};
    for (size_t i = 0; i < block->count; i++) {
        const fl_entry *entry = &block->items[i];
        bool is_longhand = fl_entry_is_longhand(entry);
        if (is_longhand && (written[entry->number] || append_as_shorthand(text, block, entry, written)))
            continue;
        append_declaration(text, &(fl_block){&block->items[i], 1, 1}, fl_entry_name(entry), entry->important);
        if (is_longhand)
            written[entry->number] = true;
    }
    return g_string_free(text, false);
}
