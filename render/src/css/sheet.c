/* Parses style sheets. https://drafts.csswg.org/css-syntax/#parsing */
#include "css/sheet.h"

#include "css/conditions.h"

/* The files that one sheet brings in, which may each bring in the same ones again. */
#define MOST_IMPORTS 256

typedef struct sheet_parser {
    fl_css_source source;
    const char *address;
    struct sheet_parser *importer;
    int depth, imports;
} sheet_parser;

typedef struct {
    fl_span name; /* of an at-rule; else empty */
    fl_span prelude;
    fl_span block; /* without its braces. It starts at NULL if there is none */
} raw_rule;

static void parse_rules(sheet_parser *p, fl_span text, fl_selectors *outer, fl_rule *group);

void fl_rule_free(void *rule) {
    fl_rule *freed = rule;
    if (!freed)
        return;
    g_clear_pointer(&freed->children, g_ptr_array_unref);
    g_clear_pointer(&freed->keyframes, g_array_unref);
    g_clear_pointer(&freed->declarations, g_array_unref);
    fl_selectors_release(freed->selectors);
    fl_block_release(&freed->block);
    g_free(freed->text);
    g_free(freed);
}

GPtrArray *fl_children_of(fl_rule *group) {
    return group->children ? group->children
                           : (group->children = g_ptr_array_new_with_free_func(fl_rule_free));
}

static fl_rule *add_rule(fl_rule *group, fl_rule_kind kind, fl_span text) {
    fl_rule *rule = g_new0(fl_rule, 1);
    rule->kind = kind;
    rule->text = text.length ? g_strndup(text.start, text.length) : NULL;
    g_ptr_array_add(fl_children_of(group), rule);
    return rule;
}

static fl_rule *add_group(fl_rule *group) {
    return add_rule(group, FL_RULE_GROUP, (fl_span){0});
}

static raw_rule take_rule(fl_scanner *scanner, bool is_nested) {
    raw_rule raw = {0};
    if (fl_scanner_accept(scanner, '@') && scanner->token.type == FL_TOKEN_IDENT)
        raw.name = fl_scanner_take(scanner).text;
    raw.prelude = fl_scanner_take_until(scanner, raw.name.length || is_nested ? "{;" : "{");
    if (fl_scanner_accept(scanner, '{'))
        raw.block = fl_scanner_take_until(scanner, "}");
    fl_scanner_take(scanner);
    return raw;
}

static void parse_style_rule(sheet_parser *p, const raw_rule *raw, fl_selectors *outer, fl_rule *group) {
    fl_span unsupported;
    fl_selectors *selectors = raw->block.start ? fl_parse_selectors(raw->prelude, outer, &unsupported) : NULL;
    if (!selectors) {
        fl_warn_of(&p->source, raw->block.start ? "selector" : "rule", raw->prelude,
                   "is invalid or not supported");
        return;
    }
    if (unsupported.length)
        fl_warn_of(&p->source, "selector", unsupported, "is not supported");
    parse_rules(p, raw->block, selectors, add_group(group));
    fl_selectors_release(selectors);
}

static void read_keyframe_declarations(sheet_parser *p, fl_span text, GArray *declarations) {
    for (fl_scanner scanner = fl_scanner_start(text); !fl_scanner_is_done(&scanner);) {
        fl_span name = scanner.token.text;
        fl_entries parsed;
        fl_read_declaration(&p->source, &scanner, &parsed);
        for (fl_entry *entry = parsed.items; entry < parsed.items + parsed.count; entry++) {
            if (entry->name)
                fl_warn_of(&p->source, "property", name,
                           "cannot be animated: custom properties are not supported in keyframes");
            if (fl_entry_is_longhand(entry) && !entry->important)
                g_array_append_vals(
                    declarations,
                    &(fl_declaration){(fl_property)entry->number, fl_value_retain(entry->value)}, 1);
            fl_entry_release(entry);
        }
    }
}

static bool read_offsets(fl_span text, GArray *keyframes) {
    fl_scanner scanner = fl_scanner_start(text);
    do {
        fl_token token = fl_scanner_take(&scanner);
        bool is_word = token.type == FL_TOKEN_IDENT && fl_span_is_among(token.text, "from to");
        if (!is_word && !(token.type == FL_TOKEN_NUMBER && fl_span_is(token.text, "%") && token.number >= 0 &&
                          token.number <= 100))
            return false;
        g_array_append_vals(
            keyframes,
            &(fl_css_keyframe){.offset = is_word ? fl_span_is(token.text, "to") : token.number / 100}, 1);
    } while (fl_scanner_accept(&scanner, ','));
    return fl_scanner_is_done(&scanner);
}

static void read_keyframes(sheet_parser *p, fl_span text, fl_rule *rule) {
    /* Where each keyframe's declarations start, for while their array can still move. */
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(guint));
    for (fl_scanner scanner = fl_scanner_start(text); !fl_scanner_is_done(&scanner);) {
        raw_rule raw = take_rule(&scanner, false);
        if (!raw.block.start || !read_offsets(raw.prelude, rule->keyframes)) {
            fl_warn_of(&p->source, "keyframe", raw.prelude, "is invalid or not supported");
            g_array_set_size(rule->keyframes, starts->len);
            continue;
        }
        guint start = rule->declarations->len;
        read_keyframe_declarations(p, raw.block, rule->declarations);
        for (; starts->len < rule->keyframes->len; g_array_append_val(starts, start))
            g_array_index(rule->keyframes, fl_css_keyframe, starts->len).count =
                rule->declarations->len - start;
    }
    for (guint i = 0; i < starts->len; i++)
        g_array_index(rule->keyframes, fl_css_keyframe, i).declarations =
            &g_array_index(rule->declarations, fl_declaration, g_array_index(starts, guint, i));
}

static bool parse_keyframes(sheet_parser *p, const raw_rule *raw, fl_rule *group) {
    fl_scanner scanner = fl_scanner_start(raw->prelude);
    fl_token name = fl_scanner_take(&scanner);
    if ((name.type != FL_TOKEN_IDENT && name.type != FL_TOKEN_STRING) || !fl_scanner_is_done(&scanner))
        return false;
    fl_rule *rule = add_rule(group, FL_RULE_KEYFRAMES, (fl_span){0});
    rule->text = fl_span_unescape(name.text);
    rule->keyframes = g_array_new(false, false, sizeof(fl_css_keyframe));
    rule->declarations = fl_declarations_create();
    read_keyframes(p, raw->block, rule);
    return true;
}

static fl_rule *add_media(sheet_parser *p, fl_rule *group, fl_span queries) {
    fl_media_matches(queries, p->source.document->viewport, &p->source, NULL);
    return add_rule(group, queries.length ? FL_RULE_MEDIA : FL_RULE_GROUP, queries);
}

static bool may_import(sheet_parser *p, fl_origin origin, const fl_file *file) {
    fl_document *document = p->source.document;
    for (; g_strcmp0(p->address, file->address) != 0; p = p->importer) {
        if (p->importer)
            continue;
        if (++p->imports > MOST_IMPORTS)
            fl_document_refuse(
                document, origin,
                "a style sheet imports more than " G_STRINGIFY(MOST_IMPORTS) " files, the limit");
        return p->imports <= MOST_IMPORTS;
    }
    fl_document_warn(document, origin, "%s is ignored: it imports itself", file->name);
    return false;
}

static bool read_file(sheet_parser *p, fl_origin origin, const char *url, fl_rule *group) {
    fl_document *document = p->source.document;
    fl_file file;
    bool is_read = fl_document_read(document, origin, p->address, url, &file);
    if (is_read && may_import(p, origin, &file)) {
        if (!fl_file_decode(&file)) /* often in a comment only, so the rules are still read */
            fl_document_warn(document, origin, "%s", file.problem);
        g_autofree char *text = g_utf8_make_valid(file.bytes, (gssize)file.size);
        sheet_parser inner = {
            {document, {file.name, 1}, .counted = text}, file.address, p, .depth = p->depth};
        if (fl_css_admits(&inner.source, fl_span_of(text)))
            parse_rules(&inner, fl_span_of(text), NULL, group);
    }
    fl_file_release(&file);
    return is_read;
}

/* Takes the function if it is next, and gives what is in it. */
static bool accept_function(fl_scanner *scanner, const char *name, fl_span *inside) {
    if (!fl_scanner_is_at_function(scanner, name))
        return false;
    *inside = fl_scanner_take_inside(scanner);
    return true;
}

static bool parse_import(sheet_parser *p, const raw_rule *raw, fl_rule *group) {
    fl_scanner scanner = fl_scanner_start(raw->prelude);
    fl_span inside = {0};
    fl_token url = accept_function(&scanner, "url", &inside) ? fl_scanner_start(inside).token
                                                             : fl_scanner_take(&scanner);
    if (url.type != FL_TOKEN_STRING && url.type != FL_TOKEN_URL)
        return false;
    fl_origin origin = fl_origin_of(&p->source, raw->prelude.start);
    fl_span layer = {0};
    bool has_layer = fl_scanner_accept_word(&scanner, "layer") || accept_function(&scanner, "layer", &layer);
    bool applies = !accept_function(&scanner, "supports", &inside) || fl_supports_condition(inside);
    group = add_media(p, group, fl_scanner_take_until(&scanner, ""));
    g_autofree char *address = fl_span_unescape(url.text);
    if (applies)
        read_file(p, origin, address, has_layer ? add_rule(group, FL_RULE_LAYER, layer) : group);
    return true;
}

static bool parse_statement(sheet_parser *p, const raw_rule *raw, fl_rule *group) {
    if (fl_span_is(raw->name, "import"))
        return parse_import(p, raw, group);
    if (!fl_span_is(raw->name, "layer"))
        return fl_span_is(raw->name, "charset");
    fl_scanner scanner = fl_scanner_start(raw->prelude);
    group = add_group(group);
    do
        add_rule(group, FL_RULE_LAYER, fl_scanner_take_until(&scanner, ","));
    while (fl_scanner_accept(&scanner, ','));
    return true;
}

static bool parse_at_rule(sheet_parser *p, const raw_rule *raw, fl_selectors *outer, fl_rule *group) {
    if (!raw->block.start)
        return parse_statement(p, raw, group);
    if (fl_span_is_among(raw->name, "keyframes -webkit-keyframes"))
        return parse_keyframes(p, raw, group);
    if (fl_span_is(raw->name, "media"))
        parse_rules(p, raw->block, outer, add_media(p, group, raw->prelude));
    else if (fl_span_is(raw->name, "layer"))
        parse_rules(p, raw->block, outer, add_rule(group, FL_RULE_LAYER, raw->prelude));
    else if (fl_span_is(raw->name, "supports"))
        parse_rules(p, fl_supports_condition(raw->prelude) ? raw->block : fl_span_of(""), outer,
                    add_group(group));
    else
        return false;
    return true;
}

static void parse_rule(sheet_parser *p, fl_scanner *scanner, fl_selectors *outer, fl_rule *group) {
    raw_rule raw = take_rule(scanner, outer);
    if (!raw.name.length) {
        parse_style_rule(p, &raw, outer, group);
    } else if (!parse_at_rule(p, &raw, outer, group)) {
        fl_warn_of(&p->source, "rule", (fl_span){raw.name.start - 1, raw.name.length + 1},
                   "is invalid or not supported");
        /* Browsers count these among a sheet's rules. */
        if (fl_span_is_among(
                raw.name, "font-face property container page scope starting-style counter-style namespace"))
            add_group(group);
    }
}

/* "a:hover {" starts as a declaration does. */
static bool is_at_declaration(fl_scanner scanner) {
    if (fl_scanner_is_at(&scanner, '@') || fl_span_starts_with(scanner.token.text, "--"))
        return !fl_scanner_is_at(&scanner, '@');
    fl_scanner_take_until(&scanner, ";{");
    return !fl_scanner_is_at(&scanner, '{');
}

static void parse_declarations(sheet_parser *p, fl_scanner *scanner, fl_selectors *selectors,
                               fl_rule *group) {
    fl_rule *rule = add_rule(group, FL_RULE_STYLE, (fl_span){0});
    rule->selectors = fl_selectors_retain(selectors);
    do {
        fl_entries parsed;
        fl_read_declaration(&p->source, scanner, &parsed);
        for (size_t i = 0; i < parsed.count; i++)
            fl_block_append(p->source.document, &rule->block, parsed.items[i]);
    } while (!fl_scanner_is_done(scanner) && is_at_declaration(*scanner));
}

/* Old pages hide their sheets in an HTML comment. */
static bool skip_html_comment(fl_scanner *scanner) {
    fl_span rest = fl_scanner_rest(scanner);
    size_t length = fl_span_starts_with(rest, "<!--") ? 4 : fl_span_starts_with(rest, "-->") ? 3 : 0;
    if (length)
        *scanner = fl_scanner_start((fl_span){rest.start + length, rest.length - length});
    return length;
}

static void parse_rules(sheet_parser *p, fl_span text, fl_selectors *outer, fl_rule *group) {
    if (p->depth > FL_MAX_CSS_DEPTH) {
        fl_document_refuse(
            p->source.document, fl_origin_of(&p->source, text.start),
            "CSS rules and imports are nested more than " G_STRINGIFY(FL_MAX_CSS_DEPTH) " deep, the limit");
        return;
    }
    p->depth++;
    for (fl_scanner scanner = fl_scanner_start(text); !fl_scanner_is_done(&scanner);) {
        if (outer && is_at_declaration(scanner))
            parse_declarations(p, &scanner, outer, group);
        else if (!skip_html_comment(&scanner))
            parse_rule(p, &scanner, outer, group);
    }
    p->depth--;
}

fl_rule *fl_parse_sheet(fl_css_source source, fl_span text) {
    fl_rule *group = g_new0(fl_rule, 1);
    if (fl_css_admits(&source, text))
        parse_rules(&(sheet_parser){.source = source}, text, NULL, group);
    return group;
}

fl_rule *fl_load_sheet(fl_document *document, fl_origin origin, const char *url) {
    fl_rule *group = g_new0(fl_rule, 1);
    if (!read_file(&(sheet_parser){.source = {.document = document}}, origin, url, group))
        fl_rule_free(g_steal_pointer(&group));
    return group;
}
