/* Parses declarations, and warns of those that are not supported. */
#include "css/block.h"

#include "css/styler.h"

#include <stdlib.h>

enum { LONGEST_QUOTE = 80 };

fl_origin fl_origin_of(fl_css_source *source, const char *place) {
    for (; source->counted && source->counted < place; source->counted++)
        source->origin.line += *source->counted == '\n';
    return source->origin;
}

bool fl_css_admits(const fl_css_source *source, fl_span text) {
    const char *place = fl_find_deep_nesting(text);
    if (!place)
        return true;
    fl_css_source counting = *source;
    fl_document_refuse(
        source->document, fl_origin_of(&counting, place),
        "brackets in CSS are nested more than " G_STRINGIFY(FL_MAX_CSS_DEPTH) " deep, the limit");
    return false;
}

static char *quote(fl_span text) {
    char *line = g_utf8_make_valid(text.start, (gssize)MIN(text.length, LONGEST_QUOTE));
    return g_strdelimit(line, "\n\r\t\f", ' ');
}

void fl_warn_of(fl_css_source *source, const char *what, fl_span text, const char *outcome) {
    g_autofree char *line = quote(text);
    fl_document_warn(source->document, fl_origin_of(source, text.start), "the CSS %s \"%s\" %s", what, line,
                     outcome);
}

static void warn_of_value(fl_css_source *source, fl_css_name name, fl_span text, bool is_invalid) {
    /* A script that gets a value wrong does so with another number in every frame. */
    uint64_t key = 2 * (uint64_t)name.number + is_invalid;
    fl_map *refused = &source->document->styler->refused;
    if (source->is_ours || (!source->origin.file && name.number >= 0 &&
                            (fl_map_get(refused, key) || !fl_map_put(refused, key, 1))))
        return;
    g_autofree char *property = quote((fl_span){name.text, name.length});
    g_autofree char *ending = g_strdup_printf(
        "for %s %s", property, is_invalid ? "is invalid or not supported" : "is not supported");
    fl_warn_of(source, "value", text, ending);
}

static fl_status parse_as_text(fl_css_name name, fl_span text, fl_entry *entry) {
    bool has_var;
    if (!fl_check_tokens(text, &has_var))
        return FL_ERROR_SYNTAX;
    fl_scanner scanner = fl_scanner_start(text), whole = scanner;
    if (!fl_accept_value(&scanner, 0, FL_CSS_WIDE_KEYWORDS, &entry->value) || !fl_scanner_is_done(&scanner)) {
        entry->value = fl_value_string_of(fl_scanner_take_until(&whole, ""));
        entry->value.keyword = has_var ? FL_KEY_VAR : FL_KEY_UNKNOWN;
    }
    if (name.number != FL_CSS_CUSTOM_NAME)
        return FL_ERROR_UNSUPPORTED;
    entry->name = g_strndup(name.text, name.length);
    return FL_OK;
}

static fl_status parse_longhands(fl_css_source *source, fl_css_name name, fl_span text, fl_entry model,
                                 fl_entries *parsed) {
    fl_scanner scanner = fl_scanner_start(text);
    scanner.quirks = source->document->quirks;
    fl_expansion longhands;
    fl_status status =
        fl_scanner_is_done(&scanner) ? FL_ERROR_SYNTAX : fl_parse_named(name.number, &scanner, &longhands);
    if (status != FL_OK)
        return status;
    for (size_t i = 0; i < longhands.count; i++) {
        model.number = (int)longhands.items[i].property;
        model.value = longhands.items[i].value;
        parsed->items[parsed->count++] = model;
    }
    if (scanner.unsupported.length)
        warn_of_value(source, name, scanner.unsupported, false);
    return FL_OK;
}

fl_status fl_parse_entries(fl_css_source *source, fl_css_name name, fl_span value, bool important,
                           fl_entries *parsed) {
    fl_entry model = {.number = name.number, .source = (int16_t)name.number, .important = important};
    fl_status status = FL_ERROR_UNSUPPORTED;
    parsed->count = 0;
    if (!fl_css_admits(source, value))
        return FL_ERROR_LIMIT;
    if (fl_name_has_longhands(name.number)) {
        status = parse_longhands(source, name, value, model, parsed);
    } else if (name.number != FL_CSS_UNKNOWN_NAME) {
        status = parse_as_text(name, value, &model);
        parsed->items[0] = model;
        parsed->count = status != FL_ERROR_SYNTAX;
    }
    if (status == FL_ERROR_UNSUPPORTED)
        fl_warn_of(source, "property", (fl_span){name.text, name.length}, "is not supported");
    else if (status == FL_ERROR_SYNTAX)
        warn_of_value(source, name, value, true);
    return status;
}

bool fl_take_importance(fl_span *value) {
    if (!memchr(value->start, '!', value->length))
        return false;
    fl_scanner scanner = fl_scanner_start(*value);
    fl_span before = fl_scanner_take_until(&scanner, "!");
    if (!fl_scanner_accept(&scanner, '!') || !fl_scanner_accept_word(&scanner, "important") ||
        !fl_scanner_is_done(&scanner))
        return false;
    *value = before;
    return true;
}

fl_status fl_read_declaration(fl_css_source *source, fl_scanner *scanner, fl_entries *parsed) {
    fl_span whole = fl_scanner_take_until(scanner, ";");
    fl_scanner_accept(scanner, ';');
    parsed->count = 0;
    if (!whole.length)
        return FL_OK;
    fl_scanner parts = fl_scanner_start(whole);
    fl_token name = fl_scanner_take(&parts);
    if (name.type != FL_TOKEN_IDENT || !fl_scanner_accept(&parts, ':')) {
        fl_warn_of(source, "declaration", whole, "is invalid");
        return FL_ERROR_SYNTAX;
    }
    fl_span value = fl_scanner_rest(&parts);
    bool important = fl_take_importance(&value);
    return fl_parse_entries(source, fl_css_find_name(name.text.start, name.text.length), value, important,
                            parsed);
}

fl_entry *fl_block_find(const fl_block *block, fl_css_name name) {
    for (size_t i = block->count; i-- > 0;) { /* what is animated is mostly set last */
        fl_entry *entry = &block->items[i];
        if (entry->number == name.number &&
            (!entry->name ||
             (strncmp(entry->name, name.text, name.length) == 0 && !entry->name[name.length])))
            return entry;
    }
    return NULL;
}

void fl_block_append(fl_document *document, fl_block *block, fl_entry entry) {
    if (FL_PUSH(*block, entry))
        return;
    fl_entry_release(&entry);
    fl_document_out_of_memory(document);
}

void fl_entry_release(fl_entry *entry) {
    g_free(entry->name);
    fl_value_release(entry->value);
}

void fl_block_release(fl_block *block) {
    for (size_t i = 0; i < block->count; i++)
        fl_entry_release(&block->items[i]);
    free(block->items);
    *block = (fl_block){0};
}

fl_css_name fl_entry_name(const fl_entry *entry) {
    return entry->name ? (fl_css_name){FL_CSS_CUSTOM_NAME, entry->name, strlen(entry->name)}
                       : fl_css_name_at(entry->number);
}
