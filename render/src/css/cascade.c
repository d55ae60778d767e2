/* Finds the rules that match an element, and which declarations win.
 * https://drafts.csswg.org/css-cascade-5/#cascade-sort */
#include "css/compute.h"
#include "css/styler.h"

typedef struct {
    fl_node *element;
    fl_pseudo pseudo;
    const fl_rule_index *index;
    uint64_t ancestors;
    GPtrArray *matched;
} search;

static void try_rules(const search *s, uint64_t key) {
    for (uint64_t place = fl_map_get(&s->index->first_rules, key); place;) {
        fl_indexed_rule *rule = &g_array_index(s->index->rules, fl_indexed_rule, place - 1);
        fl_pseudo pseudo = rule->selector->pseudo;
        place = rule->next;
        /* An element's own search also finds out which of its pseudo-elements are worth one. */
        if (rule->ancestors & ~s->ancestors || (pseudo != s->pseudo && s->pseudo != FL_NO_PSEUDO) ||
            !fl_selector_matches(
                rule->selector, s->element,
                (fl_match_options){.records = true, .memo = s->element->document->styler->memo}))
            continue;
        if (pseudo == s->pseudo)
            g_ptr_array_add(s->matched, rule);
        else
            s->element->css.pseudos |= (uint8_t)(1U << pseudo);
    }
}

static gint compare_rules(gconstpointer left, gconstpointer right) {
    const fl_indexed_rule *a = *(const fl_indexed_rule *const *)left,
                          *b = *(const fl_indexed_rule *const *)right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->selector->specificity != b->selector->specificity)
        return a->selector->specificity < b->selector->specificity ? -1 : 1;
    return (a > b) - (a < b); /* they are items of one array */
}

static void match_rules(fl_node *element, fl_pseudo pseudo, GPtrArray *matched) {
    search s = {element, pseudo, fl_current_rules(element->document), 0, matched};
    for (fl_node *ancestor = element->parent; ancestor; ancestor = ancestor->parent)
        s.ancestors |= fl_keys_of(ancestor);
    fl_keys_of(element); /* so that a later change can tell what it had */
    if (pseudo == FL_NO_PSEUDO)
        element->css.pseudos = 0;
    try_rules(&s, FL_NO_KEY);
    try_rules(&s, fl_key_of('<', fl_span_of(element->text)));
    if (element->id)
        try_rules(&s, fl_key_of('#', fl_span_of(element->id)));
    const char *list = element->classes;
    for (fl_span name; (name = fl_take_class(&list)).length;)
        try_rules(&s, fl_key_of('.', name));
    g_ptr_array_sort(matched, compare_rules);
}

static void apply_block(fl_cascade *cascade, const fl_block *block, bool important) {
    for (size_t i = 0; i < block->count; i++) {
        fl_entry *entry = &block->items[i];
        if (entry->important != important)
            continue;
        if (!fl_entry_is_longhand(entry)) {
            g_ptr_array_add(entry->name ? cascade->custom : cascade->inert, entry);
        } else {
            cascade->of[entry->number] =
                fl_value_is(&entry->value, FL_KEY_REVERT) ? cascade->defaults[entry->number] : &entry->value;
            cascade->important[entry->number] = important;
        }
    }
}

/* https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints */
static void apply_hints(fl_cascade *cascade, const fl_node *element) {
    fl_value *value = cascade->hints;
    for (const fl_hint *hint = fl_hints; hint->attribute && value < cascade->hints + FL_MOST_HINTS; hint++) {
        const char *text = fl_node_attribute(element, hint->attribute);
        if (!text || !fl_has_token(hint->tags, element->text))
            continue;
        fl_scanner scanner = fl_scanner_start(fl_span_of(text));
        scanner.quirks = true;
        if (!fl_accept_property(&scanner, hint->property, value))
            continue;
        if (fl_value_has_list(value)) /* an attribute has no calc() */
            fl_value_release(*value);
        else
            cascade->of[hint->property] = value++;
    }
}

/* Among important declarations the order of the layers is reversed. */
static void apply_important(fl_cascade *cascade, fl_indexed_rule *const *rules, guint count) {
    for (guint end = count, start = count; end; end = start) {
        while (start && rules[start - 1]->rank == rules[end - 1]->rank)
            start--;
        for (guint i = start; i < end; i++)
            apply_block(cascade, rules[i]->block, true);
    }
}

void fl_run_cascade(fl_node *element, fl_pseudo pseudo, fl_cascade *cascade) {
    struct fl_styler *styler = element->document->styler;
    GPtrArray *matched = styler->matched;
    matched->len = styler->custom->len = styler->inert->len = 0;
    *cascade = (fl_cascade){.custom = styler->custom, .inert = styler->inert};
    /* A field's text is a pseudo-element too, but rules reach it only while it is the placeholder. */
    if (pseudo != FL_PSEUDO_VALUE || fl_shows_placeholder(element))
        match_rules(element, pseudo, matched);
    fl_indexed_rule *const *rules = (fl_indexed_rule *const *)matched->pdata;
    const fl_block *own = pseudo == FL_NO_PSEUDO && element->css.inline_style
                              ? &element->css.inline_style->block
                              : &(fl_block){0};

    guint defaults = 0;
    for (; defaults < matched->len && !rules[defaults]->rank; defaults++)
        apply_block(cascade, rules[defaults]->block, false);
    memcpy(cascade->defaults, cascade->of, sizeof cascade->of);
    if (pseudo == FL_NO_PSEUDO && element->attributes.count)
        apply_hints(cascade, element);
    for (guint i = defaults; i < matched->len; i++)
        apply_block(cascade, rules[i]->block, false);
    apply_block(cascade, own, false);
    if (defaults < matched->len)
        apply_important(cascade, rules + defaults, matched->len - defaults);
    apply_block(cascade, own, true);
    apply_important(cascade, rules, defaults);
}
