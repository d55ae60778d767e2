/* Files the rules that apply by the tag, id or class that they need, so that an element meets few of them. */
#include "css/conditions.h"
#include "css/styler.h"

enum { MOST_NAME_PARTS = 8 };

/* https://drafts.csswg.org/css-cascade-5/#layering */
struct fl_cascade_layer {
    uint32_t rank;
    GPtrArray *inner;
    GHashTable *by_name;
};

static void free_layer(void *data) {
    fl_cascade_layer *layer = data;
    g_hash_table_unref(layer->by_name);
    g_ptr_array_unref(layer->inner);
    g_free(layer);
}

static fl_cascade_layer *new_layer(void) {
    fl_cascade_layer *layer = g_new0(fl_cascade_layer, 1);
    layer->inner = g_ptr_array_new_with_free_func(free_layer);
    layer->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return layer;
}

static fl_cascade_layer *add_layer(fl_cascade_layer *outer) {
    fl_cascade_layer *layer = new_layer();
    g_ptr_array_add(outer->inner, layer);
    return layer;
}

static fl_cascade_layer *find_layer(fl_cascade_layer *layer, const char *path) {
    g_auto(GStrv) names = g_strsplit(path, ".", MOST_NAME_PARTS);
    for (char **name = names; *name; name++) {
        if (!g_hash_table_contains(layer->by_name, *name))
            g_hash_table_insert(layer->by_name, g_strdup(*name), add_layer(layer));
        layer = g_hash_table_lookup(layer->by_name, *name);
    }
    return layer;
}

/* A layer's own rules beat those of the layers in it. */
static uint32_t rank_layers(fl_cascade_layer *layer, uint32_t below) {
    for (guint i = 0; i < layer->inner->len; i++)
        below = rank_layers(layer->inner->pdata[i], below);
    return layer->rank = below + 1;
}

static uint64_t ancestor_bits(const fl_selector *selector) {
    uint64_t bits = 0;
    bool is_ancestor = false;
    for (size_t i = selector->parts.count; i--;) {
        const fl_selector_part *part = &selector->parts.items[i];
        uint64_t key = is_ancestor ? fl_key_of_part(part) : 0;
        bits |= key ? fl_key_bit(key) : 0;
        if (part->combinator)
            is_ancestor = part->combinator == ' ' || part->combinator == '>';
    }
    return bits;
}

static void add_selector(fl_document *document, fl_indexed_rule rule) {
    fl_rule_index *index = &document->styler->index;
    uint64_t key = fl_subject_key(rule.selector);
    key = key ? key : FL_NO_KEY;
    rule.ancestors = ancestor_bits(rule.selector);
    rule.next = (uint32_t)fl_map_get(&index->first_rules, key);
    g_array_append_val(index->rules, rule);
    if (!fl_map_put(&index->first_rules, key, index->rules->len))
        fl_document_out_of_memory(document);
    fl_index_effects(document, rule.selector);
}

static bool media_applies(fl_document *document, const char *queries) {
    document->styler->index.has_media = true;
    return fl_media_matches(fl_span_of(queries), document->viewport, NULL, NULL);
}

static void add_rule(fl_document *document, const fl_rule *rule, fl_cascade_layer *layer) {
    if (rule->kind == FL_RULE_MEDIA && !media_applies(document, rule->text))
        return;
    if (rule->kind == FL_RULE_LAYER && layer) /* the default sheet is in none */
        layer = rule->text ? find_layer(layer, rule->text) : add_layer(layer);
    if (rule->kind == FL_RULE_KEYFRAMES)
        g_hash_table_insert(document->styler->index.keyframes, rule->text, (void *)rule);
    for (size_t i = 0; rule->block.count && i < rule->selectors->list.count; i++)
        add_selector(document,
                     (fl_indexed_rule){&rule->selectors->list.items[i], &rule->block, .layer = layer});
    for (guint i = 0; rule->children && i < rule->children->len; i++)
        add_rule(document, rule->children->pdata[i], layer);
}

static gint compare_owners(gconstpointer a, gconstpointer b, gpointer data) {
    (void)data;
    return fl_node_compare(a, b);
}

/* Neighbours are quick to compare, and most often they are in order already. */
static void sort_sheets(GQueue *sheets) {
    const GList *link = sheets->head;
    while (link && link->next && fl_node_compare(link->data, link->next->data) < 0)
        link = link->next;
    if (link && link->next)
        g_queue_sort(sheets, compare_owners, NULL);
}

static void add_sheets(fl_document *document) {
    struct fl_styler *styler = document->styler;
    if (styler->has_quirks != document->quirks)
        fl_rule_free(g_steal_pointer(&styler->default_sheet));
    if (!styler->default_sheet)
        styler->default_sheet = fl_parse_default_sheet(document);
    styler->has_quirks = document->quirks;
    add_rule(document, styler->default_sheet, NULL);
    fl_cascade_layer *top = new_layer();
    sort_sheets(&styler->sheets);
    for (GList *link = styler->sheets.head; link; link = link->next) {
        const struct fl_sheet *sheet = ((fl_node *)link->data)->css.sheet;
        if (sheet->rules && (!sheet->media || media_applies(document, sheet->media)))
            add_rule(document, sheet->rules, top);
    }
    rank_layers(top, 0);
    for (guint i = 0; i < styler->index.rules->len; i++) {
        fl_indexed_rule *rule = &g_array_index(styler->index.rules, fl_indexed_rule, i);
        rule->rank = rule->layer ? g_steal_pointer(&rule->layer)->rank : 0;
    }
    free_layer(top);
}

const fl_rule_index *fl_current_rules(fl_document *document) {
    fl_rule_index *index = &document->styler->index;
    if (index->is_current && document->styler->has_quirks == document->quirks)
        return index;
    fl_rule_index_release(index);
    index->rules = g_array_new(false, false, sizeof(fl_indexed_rule));
    index->keyframes = g_hash_table_new(g_str_hash, g_str_equal);
    index->is_current = true;
    add_sheets(document);
    document->styler->selects_by_style =
        fl_map_get(&index->effects_by_key, fl_key_of('[', fl_span_of("style")));
    return index;
}

void fl_rule_index_release(fl_rule_index *index) {
    g_clear_pointer(&index->rules, g_array_unref);
    g_clear_pointer(&index->effects, g_array_unref);
    g_clear_pointer(&index->keyframes, g_hash_table_unref);
    fl_map_release(&index->first_rules);
    fl_map_release(&index->effects_by_key);
    *index = (fl_rule_index){0};
}

void fl_note_rules(fl_document *document) {
    fl_rule_index_release(&document->styler->index);
    fl_node_invalidate(fl_document_root(document), FL_DIRTY_STYLE_TREE);
}

bool fl_find_keyframes(fl_document *document, const char *name, const fl_css_keyframe **keyframes,
                       size_t *count) {
    const fl_rule *rule = g_hash_table_lookup(fl_current_rules(document)->keyframes, name);
    *keyframes = rule ? (const fl_css_keyframe *)(void *)rule->keyframes->data : NULL;
    *count = rule ? rule->keyframes->len : 0;
    return rule;
}
