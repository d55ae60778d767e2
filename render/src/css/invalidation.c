/* Works out, from the selectors, which elements a change can affect, and marks only those. */
#include "css/styler.h"

#define HAS_KEY fl_key_of(':', fl_span_of("has"))
#define EMPTY_KEY fl_key_of(':', fl_span_of("empty"))

/* What must be matched again when something about an element changes. */
typedef struct {
    uint64_t self; /* a mask, as those of the reach are */
    fl_style_reach reach;
    bool anchors;    /* whatever depends on a :has() around it */
    bool parent;     /* all that is in its parent */
    bool everything; /* the selector is too involved to follow */
} effect;

void fl_add_reach(fl_style_reach *reach, const fl_style_reach *more) {
    reach->descendants |= more->descendants;
    reach->siblings |= more->siblings;
    reach->siblings_descendants |= more->siblings_descendants;
    reach->sibling_count = MAX(reach->sibling_count, more->sibling_count);
}

static effect *find_effect(const fl_document *document, uint64_t key) {
    const fl_rule_index *index = &document->styler->index;
    uint64_t place = fl_map_get(&index->effects_by_key, key);
    return place ? &g_array_index(index->effects, effect, place - 1) : NULL;
}

/* Reading the selectors. */

static void file(fl_document *document, uint64_t key, const effect *more) {
    fl_rule_index *index = &document->styler->index;
    effect *known = find_effect(document, key);
    if (known) {
        known->self |= more->self;
        fl_add_reach(&known->reach, &more->reach);
        known->anchors |= more->anchors;
        known->parent |= more->parent;
        known->everything |= more->everything;
        return;
    }
    if (!index->effects)
        index->effects = g_array_new(false, false, sizeof *more);
    if (!fl_map_put(&index->effects_by_key, key, g_array_append_vals(index->effects, more, 1)->len))
        fl_document_out_of_memory(document);
}

/* The effect of the compound to the left of a combinator, from that of the one to its right. */
static effect step_left(effect right, char combinator) {
    const fl_style_reach *reach = &right.reach;
    uint64_t level = right.self | reach->siblings, below = reach->descendants | reach->siblings_descendants;
    right.self = 0;
    if (combinator == ' ' || combinator == '>')
        right.reach = (fl_style_reach){.descendants = level | below};
    else
        right.reach =
            (fl_style_reach){0, level, below, combinator == '+' ? reach->sibling_count + 1 : FL_MAX_NODES};
    return right;
}

static void file_selector(fl_document *document, const fl_selector *selector, effect current);

static void file_arguments(fl_document *document, const fl_selector_part *part, effect current) {
    if (part->kind == FL_MATCH_HAS)
        current =
            (effect){.anchors = true, .everything = current.anchors || current.parent || current.everything};
    current.parent |= part->kind == FL_MATCH_NTH;
    for (size_t i = 0; i < part->arguments->list.count; i++)
        file_selector(document, &part->arguments->list.items[i], current);
}

static void file_part(fl_document *document, const fl_selector_part *part, const effect *current) {
    const fl_pseudo_class *row = part->pseudo_class;
    if (part->kind == FL_MATCH_ID || part->kind == FL_MATCH_CLASS) {
        file(document, fl_key_of_part(part), current);
    } else if (part->kind == FL_MATCH_ATTRIBUTE || part->kind == FL_MATCH_LANGUAGE) {
        file(document, fl_key_of('[', fl_span_of(part->name ? part->name : "lang")), current);
    } else if (part->kind == FL_MATCH_STATE) {
        file(document, fl_key_of(':', fl_span_of(row->name)), current);
    } else if (part->kind == FL_MATCH_TEST && row->attribute) {
        const char *attributes[] = {row->attribute, "type", "disabled"};
        for (size_t i = 0; i < FL_COUNT_OF(attributes); i++)
            file(document, fl_key_of('[', fl_span_of(attributes[i])), current);
    } else if (part->kind == FL_MATCH_EDGE || part->kind == FL_MATCH_NTH) {
        file(document, FL_POSITION_KEY, current);
    } else if (part->kind == FL_MATCH_EMPTY || part->kind == FL_MATCH_HAS) {
        file(document, part->kind == FL_MATCH_HAS ? HAS_KEY : EMPTY_KEY, current);
    }
    if (part->arguments)
        file_arguments(document, part, *current);
}

static void file_selector(fl_document *document, const fl_selector *selector, effect current) {
    bool is_relative = selector->parts.items[0].kind == FL_MATCH_ANCHOR;
    for (size_t i = selector->parts.count; i--;) {
        const fl_selector_part *part = &selector->parts.items[i];
        file_part(document, part, &current);
        if (!part->combinator)
            continue;
        if (part->combinator == '+' || part->combinator == '~')
            file(document, FL_POSITION_KEY, &current);
        current.everything |= current.parent || (current.anchors && !is_relative);
        current = step_left(current, part->combinator);
    }
}

void fl_index_effects(fl_document *document, const fl_selector *selector) {
    uint64_t key = fl_subject_key(selector);
    file_selector(document, selector, (effect){.self = key ? fl_key_bit(key) : UINT64_MAX});
}

/* Marking. */

static void ask_for_visit(fl_node *node) {
    fl_request_step(node->document->loop, FL_STEP_STYLE);
    for (; node && !(node->dirty & FL_DIRTY_STYLE_BELOW); node = node->parent)
        fl_node_mark(node, FL_STYLE_ROLL, FL_DIRTY_STYLE_BELOW);
}

static void restyle_contents(fl_node *node) {
    fl_node_invalidate(node->parent ? node : fl_document_root(node->document), FL_DIRTY_STYLE_TREE);
}

/* `old_keys` are those that it had before the change, if they differ. */
static void apply(fl_node *element, const effect *e, uint64_t old_keys) {
    if (e->everything || e->parent)
        restyle_contents(e->everything ? element->document->node : element->parent);
    if (!fl_node_has_box(element->parent))
        return;
    if (e->self & (old_keys | fl_keys_of(element)))
        fl_node_invalidate(element, FL_DIRTY_STYLE);
    if ((e->reach.descendants && element->first_child) || (e->reach.sibling_count && element->next)) {
        fl_add_reach(&element->css.reach, &e->reach);
        ask_for_visit(element);
    }
}

static void tell_anchors(fl_node *node) {
    const effect *e = find_effect(node->document, HAS_KEY);
    for (; e && node->parent; node = node->parent) {
        if (node->css.uses & FL_USES_HAS)
            apply(node, e, 0);
        if (node->css.uses & FL_USES_LATER_SIBLINGS)
            restyle_contents(node);
    }
}

/* While there is no index, the whole tree is marked already. */
static void invalidate(fl_node *element, uint64_t key, uint64_t old_keys) {
    const effect *e = element->connected ? find_effect(element->document, key) : NULL;
    if (e)
        apply(element, e, old_keys);
    if (e && e->anchors)
        tell_anchors(element->parent);
}

void fl_invalidate_by_key(fl_node *element, uint64_t key) {
    invalidate(element, key, 0);
}

void fl_extend_reach(fl_node *element, uint64_t key) {
    const effect *e = find_effect(element->document, key);
    if (e)
        fl_add_reach(&element->css.reach, &e->reach);
}

static void note_classes(fl_node *element, const char *list, const char *other, uint64_t old_keys) {
    for (fl_span name; (name = fl_take_class(&list)).length;) {
        uint64_t key = fl_key_of('.', name);
        if (find_effect(element->document, key) && !fl_has_class(other, name, false))
            invalidate(element, key, old_keys);
    }
}

static void note_names(fl_node *element, bool is_id, const char *old_value) {
    uint64_t old_keys = element->css.keys;
    element->css.keys = 0;
    if (old_keys) /* the next change needs them too */
        fl_keys_of(element);
    if (!element->connected)
        return;
    if (!is_id) {
        note_classes(element, old_value, element->classes, old_keys);
        note_classes(element, element->classes, old_value, old_keys);
    }
    if (is_id && old_value)
        invalidate(element, fl_key_of('#', fl_span_of(old_value)), old_keys);
    if (is_id && element->id)
        invalidate(element, fl_key_of('#', fl_span_of(element->id)), old_keys);
}

static bool is_hint(const fl_node *element, const char *name) {
    for (const fl_hint *hint = fl_hints; hint->attribute; hint++)
        if (strcmp(name, hint->attribute) == 0 && fl_has_token(hint->tags, element->text))
            return true;
    return false;
}

void fl_style_note_attribute(fl_node *element, const char *name, const char *old_value) {
    if (strcmp(name, "id") == 0 || strcmp(name, "class") == 0)
        note_names(element, *name == 'i', old_value);
    else if (strcmp(name, "style") == 0)
        fl_read_style_attribute(element);
    if (!element->connected)
        return;
    fl_invalidate_by_key(element, fl_key_of('[', fl_span_of(name)));
    if (element->css.uses & FL_USES_ATTRIBUTES || is_hint(element, name))
        fl_node_invalidate(element, FL_DIRTY_STYLE);
    if (strcmp(name, "lang") == 0 || (element->tag == FL_TAG_FIELDSET && strcmp(name, "disabled") == 0)) {
        restyle_contents(element);
        tell_anchors(element);
    }
    if ((element->tag == FL_TAG_OL || element->tag == FL_TAG_LI) && fl_node_has_box(element) &&
        fl_has_token("start reversed value", name)) {
        fl_rolls_void(element->tag == FL_TAG_OL ? element : element->parent);
        ask_for_visit(element);
    }
}

void fl_style_note_state(fl_node *element, unsigned changed_bits) {
    for (const fl_pseudo_class *row = fl_pseudo_classes; row->name; row++)
        if (row->kind == FL_MATCH_STATE && row->bits & changed_bits)
            fl_invalidate_by_key(element, fl_key_of(':', fl_span_of(row->name)));
}

void fl_style_note_children(fl_node *parent, fl_node *child) {
    if (parent->css.uses & FL_USES_EMPTINESS)
        fl_invalidate_by_key(parent, EMPTY_KEY);
    if (child->type != FL_ELEMENT_NODE || !parent->connected)
        return;
    if (parent->css.uses & FL_USES_CHILD_ORDER)
        parent->css.has_new_children = true;
    else
        parent->css.has_stale_positions = true;
    if (parent->tag == FL_TAG_OL && fl_node_attribute(parent, "reversed")) /* it counts from its end */
        fl_rolls_void(parent);
    tell_anchors(parent);
    if (!(parent->css.uses & (FL_USES_CHILD_ORDER | FL_USES_NUMBERS)))
        return;
    const effect *e = find_effect(parent->document, FL_POSITION_KEY);
    if (e && (e->everything || e->parent))
        restyle_contents(e->everything ? parent->document->node : parent);
    if (fl_node_has_box(parent))
        ask_for_visit(parent);
}

void fl_style_note_viewport(fl_document *document) {
    struct fl_styler *styler = document->styler;
    if (styler->index.has_media)
        fl_note_rules(document);
    else if (styler->uses_viewport || styler->scale != document->viewport.scale)
        restyle_contents(document->node);
    styler->scale = document->viewport.scale;
    if (styler->media_lists.length)
        fl_request_step(document->loop, FL_STEP_MEDIA_QUERIES);
}
