/* The sheets of <style> and <link> elements.
 * https://html.spec.whatwg.org/multipage/semantics.html#the-style-element */
#include "css/conditions.h"
#include "css/styler.h"

static bool has_link_type(const fl_node *link, const char *type) {
    return fl_has_class(fl_node_attribute(link, "rel"), fl_span_of(type), true);
}

/* The type of a <link> may have parameters, as in "text/css; charset=utf-8". */
static bool is_css(const fl_node *element) {
    const char *stated = fl_node_attribute(element, "type");
    if (!stated)
        return true;
    g_autofree char *type = g_strndup(stated, strcspn(stated, element->tag == FL_TAG_LINK ? ";" : ""));
    return !*type ||
           g_ascii_strcasecmp(element->tag == FL_TAG_LINK ? g_strstrip(type) : type, "text/css") == 0;
}

/* The text or the URL of the sheet that it should have; NULL for none. */
static char *wanted_origin(const fl_node *element) {
    const char *url = fl_node_attribute(element, "href");
    if (!element->connected || !is_css(element))
        return NULL;
    if (element->tag == FL_TAG_STYLE)
        return fl_node_text_content(element);
    bool applies = has_link_type(element, "stylesheet") && !has_link_type(element, "alternate") &&
                   !fl_node_attribute(element, "disabled");
    return applies && url && *url ? g_strdup(url) : NULL;
}

static void drop_sheet(fl_node *owner) {
    struct fl_sheet *sheet = g_steal_pointer(&owner->css.sheet);
    if (!sheet)
        return;
    g_queue_unlink(&owner->document->styler->sheets, &sheet->link);
    fl_note_rules(owner->document);
    fl_rule_free(sheet->rules);
    fl_rule_free(sheet->awaited);
    g_free(sheet->origin);
    g_free(sheet->media);
    g_free(sheet);
}

static void arrive(fl_node *link) {
    struct fl_sheet *sheet = link->css.sheet;
    if (!sheet || !sheet->awaited)
        return;
    sheet->rules = g_steal_pointer(&sheet->awaited);
    fl_note_rules(link->document);
}

/* A sheet that the page's text names holds up scripts and frames, so nothing can see the page without it. */
static void load(fl_node *link, struct fl_sheet *sheet) {
    sheet->awaited = fl_load_sheet(link->document, fl_node_origin(link), sheet->origin);
    fl_document_await(link, sheet->awaited ? "load" : "error", arrive);
    if (link->line)
        arrive(link);
}

static void parse(fl_node *style, struct fl_sheet *sheet) {
    fl_css_source source = {style->document, fl_node_origin(style),
                            .counted = style->line ? sheet->origin : NULL};
    sheet->rules = fl_parse_sheet(source, fl_span_of(sheet->origin));
    if (*sheet->origin && fl_target_has_listener(&style->target, "load"))
        fl_document_await(style, "load", NULL);
}

static void note_media(fl_node *owner, struct fl_sheet *sheet) {
    const char *media = fl_node_attribute(owner, "media");
    if (g_strcmp0(media, sheet->media) == 0)
        return;
    g_free(sheet->media);
    sheet->media = g_strdup(media);
    if (media)
        fl_media_matches(fl_span_of(media), owner->document->viewport,
                         &(fl_css_source){owner->document, .origin = fl_node_origin(owner)}, NULL);
    fl_note_rules(owner->document);
}

void fl_style_note_sheet_owner(fl_node *element) {
    g_autofree char *origin = wanted_origin(element);
    if (element->css.sheet && g_strcmp0(element->css.sheet->origin, origin) != 0)
        drop_sheet(element);
    if (!origin)
        return;
    struct fl_sheet *sheet = element->css.sheet;
    if (!sheet) {
        element->css.sheet = sheet = g_new0(struct fl_sheet, 1);
        sheet->link.data = element;
        sheet->origin = g_steal_pointer(&origin);
        g_queue_push_tail_link(&element->document->styler->sheets, &sheet->link);
        (element->tag == FL_TAG_LINK ? load : parse)(element, sheet);
        fl_note_rules(element->document);
    }
    note_media(element, sheet);
}

bool fl_node_has_sheet(const fl_node *owner) {
    return owner->css.sheet && owner->css.sheet->rules;
}

size_t fl_sheet_rule_count(fl_node *owner) {
    return fl_node_has_sheet(owner) ? fl_children_of(owner->css.sheet->rules)->len : 0;
}

fl_status fl_sheet_insert_rule(fl_node *owner, const char *rule, size_t index) {
    if (!fl_node_has_sheet(owner) || index > fl_sheet_rule_count(owner))
        return FL_ERROR_ARGUMENT;
    fl_rule *parsed = fl_parse_sheet((fl_css_source){.document = owner->document}, fl_span_of(rule));
    if (fl_children_of(parsed)->len != 1) {
        fl_rule_free(parsed);
        return FL_ERROR_SYNTAX;
    }
    g_ptr_array_insert(fl_children_of(owner->css.sheet->rules), (gint)index, parsed);
    fl_note_rules(owner->document);
    return FL_OK;
}

fl_status fl_sheet_delete_rule(fl_node *owner, size_t index) {
    if (index >= fl_sheet_rule_count(owner))
        return FL_ERROR_ARGUMENT;
    g_ptr_array_remove_index(fl_children_of(owner->css.sheet->rules), (guint)index);
    fl_note_rules(owner->document);
    return FL_OK;
}
