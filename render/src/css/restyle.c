/* The style stage: goes down the tree to the elements whose style may have changed. */
#include "animation/timeline.h"
#include "css/compute.h"
#include "css/styler.h"
#include "input/input_state.h"

/* What an element hands down to its children. */
typedef struct {
    bool everything;  /* all below it must be matched again */
    uint64_t keys;    /* or those that have one of these */
    unsigned changes; /* of its own style */
} descent;

/* What the children of one element hand on to each other. */
typedef struct {
    fl_style_reach reach;
    int ordinal, step; /* of the next list item. The step is 0 until there is one */
    uint32_t previous, before, after;
    bool skips; /* only marked children are visited, and list items keep their numbers */
} row;

static void visit_children(fl_node *parent, descent down);

static bool inherits_from(const fl_node *element, unsigned changes) {
    return changes & FL_INHERITED ||
           (changes & ~(unsigned)FL_BY_ANIMATION && element->css.uses & FL_USES_INHERIT);
}

static void charge(const fl_node *element) {
    fl_loop_charge(element->document->loop, FL_COST_STYLE, 1);
}

static unsigned recompute(fl_node *element, bool is_event) {
    fl_style fresh;
    fl_loop_charge(element->document->loop, FL_COST_CASCADE, 1);
    fl_compute_style(element, FL_NO_PSEUDO, element->parent->style, NAN, &fresh);
    for (size_t i = 0; element->css.inline_style && i < element->css.inline_style->block.count; i++)
        element->css.inline_style->block.items[i].has_changed = false;
    if (fl_style_is(&fresh, FL_CSS_DISPLAY, FL_KEY_NONE)) {
        fl_style_release(&fresh);
        fl_node_unrender(element);
        return 0;
    }
    if (!element->style && fl_node_is(element, "table"))
        fl_document_warn(element->document, fl_node_origin(element),
                         "table layout is not supported: cells are plain blocks");
    element->css.is_list_item = fl_style_is(&fresh, FL_CSS_DISPLAY, FL_KEY_LIST_ITEM);
    return fl_adopt_style(element, &fresh, is_event);
}

static void regenerate(fl_node *element, fl_pseudo pseudo, bool is_event) {
    bool is_possible =
        pseudo == FL_PSEUDO_MARKER  ? element->css.is_list_item && !fl_node_hides_children(element)
        : pseudo == FL_PSEUDO_VALUE ? fl_control_text(element, NULL) != NULL
                                    : element->css.pseudos & 1U << pseudo && !fl_node_hides_children(element);
    if (!is_possible) {
        fl_node_set_generated(element, pseudo, NULL);
        return;
    }
    fl_style fresh;
    fl_compute_style(element, pseudo, element->style, NAN, &fresh);
    g_autofree char *text = fl_generated_text(element, pseudo, &fresh);
    fl_node *generated = fl_node_set_generated(element, pseudo, text);
    if (!generated) {
        fl_style_release(&fresh);
        return;
    }
    charge(element);
    fl_adopt_style(generated, &fresh, is_event);
}

static void visit_generated(fl_node *element, bool is_stale, bool is_event) {
    for (fl_pseudo pseudo = 0; pseudo < FL_NO_PSEUDO; pseudo++) {
        fl_node *generated = element->generated[pseudo];
        if (is_stale) {
            regenerate(element, pseudo, is_event);
        } else if (generated && generated->dirty & FL_DIRTY_ANY_STYLE && generated->style) {
            charge(element);
            fl_reapply_animations(generated);
        }
        if (element->generated[pseudo])
            element->generated[pseudo]->dirty &= ~(unsigned)FL_DIRTY_ANY_STYLE;
    }
}

static uint32_t digest_of(const fl_node *node) {
    return (uint32_t)(node->serial * 0x9E3779B97F4A7C15U >> 32) | 1;
}

static row start_positions(const fl_node *parent) {
    row r = {0};
    for (const fl_node *child = parent->first_child; child; child = child->next)
        r.after += child->type == FL_ELEMENT_NODE ? digest_of(child) : 0;
    return r;
}

/* Gives the FL_USES_ flags of what has changed about its siblings. */
static unsigned take_position(fl_node *element, row *r) {
    fl_style_state *css = &element->css;
    r->after -= digest_of(element);
    unsigned changed =
        (!css->previous != !r->previous ? FL_USES_FIRST : 0) | (!css->after != !r->after ? FL_USES_LAST : 0) |
        (css->previous != r->previous ? FL_USES_PREVIOUS : 0) |
        (css->before != r->before ? FL_USES_BEFORE : 0) | (css->after != r->after ? FL_USES_AFTER : 0);
    css->previous = r->previous;
    css->before = r->before;
    css->after = r->after;
    r->previous = digest_of(element);
    r->before = (r->before ^ r->before >> 15) * 0x2C1B3C6DU + r->previous;
    return changed;
}

void fl_style_refresh_positions(fl_node *parent) {
    parent->css.has_stale_positions = false;
    row r = start_positions(parent);
    for (fl_node *child = parent->first_child; child; child = child->next)
        if (child->type == FL_ELEMENT_NODE)
            take_position(child, &r);
}

/* Whether its siblings have changed in a way that some selector has asked about. */
static bool has_new_position(fl_node *element, row *r) {
    if (!(take_position(element, r) & element->css.uses))
        return false;
    fl_extend_reach(element, FL_POSITION_KEY);
    return true;
}

static int next_ordinal(int ordinal, int step) {
    return CLAMP(ordinal, INT_MIN + 1, INT_MAX - 1) + step;
}

/* Whether its marker needs another text. */
static bool has_new_ordinal(fl_node *item, row *r) {
    if (r->skips)
        r->ordinal = item->css.ordinal;
    else if (!r->step)
        r->ordinal = fl_first_ordinal(item->parent, &r->step);
    if (item->tag == FL_TAG_LI)
        fl_integer_attribute(item, "value", &r->ordinal);
    bool differs = item->css.ordinal != r->ordinal;
    item->css.ordinal = r->ordinal;
    r->ordinal = next_ordinal(r->ordinal, r->step);
    if (!fl_marker_is_numbered(item->style))
        return false;
    item->parent->css.uses |= FL_USES_NUMBERS;
    return differs;
}

/* The element has become a list item or is one no longer, so those after it need new numbers. */
static void stop_skipping(const fl_node *element, row *r) {
    r->skips = false;
    r->ordinal = fl_first_ordinal(element->parent, &r->step);
    const fl_node *earlier = element->previous;
    while (earlier && !earlier->css.is_list_item)
        earlier = earlier->previous;
    if (earlier)
        r->ordinal = next_ordinal(earlier->css.ordinal, r->step);
}

/* A control tells of a new value only by asking for its own style. */
static void note_placeholder(fl_node *element) {
    if (element->css.shows_placeholder == fl_shows_placeholder(element))
        return;
    element->css.shows_placeholder = !element->css.shows_placeholder;
    fl_invalidate_by_key(element, fl_key_of('[', fl_span_of("placeholder")));
}

/* Gives whether the cascade was run. */
static bool restyle(fl_node *element, bool is_stale, unsigned parent_changes, unsigned *changes) {
    unsigned dirty = element->dirty & FL_DIRTY_ANY_STYLE;
    bool inherits = inherits_from(element, parent_changes);
    if (!is_stale && !inherits && (!dirty || (dirty == FL_DIRTY_ANIMATION && !element->style)))
        return false;
    charge(element);
    bool is_local = !is_stale && !inherits && element->style && !(dirty & FL_DIRTY_STYLE);
    if (is_local && dirty == FL_DIRTY_ANIMATION) {
        *changes = fl_reapply_animations(element);
        return false;
    }
    if (is_local && fl_patch_style(element, changes))
        return false;
    *changes = recompute(element, is_stale || dirty & ~(unsigned)FL_DIRTY_ANIMATION || !element->style ||
                                      !(parent_changes & FL_BY_ANIMATION));
    if (element->control)
        note_placeholder(element);
    return true;
}

/* What `rem` refers to can be needed at any depth. */
static bool has_new_root_size(const fl_node *element) {
    struct fl_styler *styler = element->document->styler;
    if (element->parent->parent || styler->root_size == element->style->of[FL_CSS_FONT_SIZE].number)
        return false;
    styler->root_size = element->style->of[FL_CSS_FONT_SIZE].number;
    return styler->uses_root_size;
}

static void visit(fl_node *element, descent down, bool is_stale, row *r) {
    bool has_work_below = element->dirty & FL_DIRTY_STYLE_BELOW;
    element->dirty &= ~(unsigned)FL_DIRTY_STYLE_BELOW;
    down.everything |= (element->dirty & FL_DIRTY_STYLE_TREE) != 0;
    unsigned changes = 0;
    bool was_item = element->css.is_list_item;
    bool was_matched = restyle(element, is_stale || down.everything, down.changes, &changes);
    if (r->skips && was_item != element->css.is_list_item)
        stop_skipping(element, r);
    element->dirty &= ~(unsigned)FL_DIRTY_ANY_STYLE;
    fl_add_reach(&r->reach, &element->css.reach);
    down.keys |= element->css.reach.descendants;
    element->css.reach = (fl_style_reach){0};
    if (!element->style)
        return;
    down.everything |= has_new_root_size(element) || changes & FL_FIRST_RENDERED;
    down.changes = changes;
    bool is_renumbered = element->css.is_list_item && has_new_ordinal(element, r);
    visit_generated(element,
                    was_matched || is_renumbered ||
                        (element->css.pseudos && changes & ~(unsigned)FL_BY_ANIMATION) ||
                        changes & FL_INHERITED,
                    !(changes & FL_BY_ANIMATION));
    if (element->first_child && !fl_node_hides_children(element) &&
        (has_work_below || down.everything || down.keys || changes & ~(unsigned)FL_BY_ANIMATION))
        visit_children(element, down);
}

static void consider(fl_node *child, descent down, bool has_new_siblings, row *r) {
    if (child->type != FL_ELEMENT_NODE)
        return;
    uint64_t keys = down.keys;
    if (r->reach.sibling_count) {
        keys |= r->reach.siblings;
        down.keys |= r->reach.siblings_descendants;
        r->reach.sibling_count--;
    }
    bool is_stale = (has_new_siblings && has_new_position(child, r)) || (keys && keys & fl_keys_of(child));
    if (is_stale || child->dirty & (FL_DIRTY_ANY_STYLE | FL_DIRTY_STYLE_BELOW) || down.everything ||
        down.keys || inherits_from(child, down.changes) || child->css.is_list_item)
        visit(child, down, is_stale, r);
}

/* Each of them, and as many siblings after it as its change reaches. */
static void visit_marked(fl_roll *roll, descent down) {
    row r = {.skips = true};
    size_t count = roll->marked.count;
    uint32_t reached = 0;
    for (size_t i = 0; i < count; i++) {
        fl_node *child = roll->marked.items[i];
        if (child->places[FL_STYLE_ROLL] <= reached)
            continue;
        do {
            consider(child, down, false, &r);
            reached = child->places[FL_STYLE_ROLL];
        } while ((r.reach.sibling_count || !r.skips) && (child = child->next));
    }
    fl_roll_dismiss(roll, count);
}

static void visit_children(fl_node *parent, descent down) {
    bool has_new_children = parent->css.has_new_children || down.everything;
    bool concerns_all = has_new_children || down.keys || down.changes & ~(unsigned)FL_BY_ANIMATION;
    fl_roll *roll = concerns_all ? NULL : fl_roll_call(parent, FL_STYLE_ROLL);
    if (roll) {
        visit_marked(roll, down);
        return;
    }
    parent->css.has_new_children = false;
    fl_roll_start(parent, FL_STYLE_ROLL, parent->children.nodes);
    row r = has_new_children ? start_positions(parent) : (row){0};
    uint32_t place = 0;
    for (fl_node *child = parent->first_child; child; child = child->next) {
        child->places[FL_STYLE_ROLL] = ++place;
        consider(child, down, has_new_children, &r);
    }
    parent->css.has_stale_positions &= !has_new_children;
}

void fl_update_style(fl_document *document) {
    document->is_updating = true;
    fl_timeline_sync(document);
    /* A second round is for what the first has marked: the rules that ask about a placeholder. */
    for (int round = 0; round < 2 && document->node->dirty & FL_DIRTY_STYLE_BELOW; round++) {
        document->node->dirty &= ~(unsigned)FL_DIRTY_STYLE_BELOW;
        fl_loop_charge(document->loop, FL_COST_STYLE_PASS, 1);
        fl_current_rules(document);
        fl_sibling_memo memo = {0};
        document->styler->memo = &memo;
        visit_children(document->node, (descent){0});
        document->styler->memo = NULL;
    }
    document->is_updating = false;
}

bool fl_styler_create(fl_document *document) {
    struct fl_styler *styler = document->styler = g_new0(struct fl_styler, 1);
    styler->root_size = FL_MEDIUM_FONT_SIZE;
    styler->scale = document->viewport.scale;
    styler->matched = g_ptr_array_new();
    styler->custom = g_ptr_array_new();
    styler->inert = g_ptr_array_new();
    fl_compute_initial_style(document, &styler->initial);
    fl_style_copy(&styler->initial, document->node->style = g_new(fl_style, 1));
    fl_settle_lines(document->node->style);
    document->node->style->of[FL_CSS_DISPLAY] = fl_value_keyword(FL_KEY_BLOCK);
    return true;
}

void fl_styler_destroy(fl_document *document) {
    struct fl_styler *styler = g_steal_pointer(&document->styler);
    if (!styler)
        return;
    fl_rule_index_release(&styler->index);
    fl_rule_free(styler->default_sheet);
    fl_style_release(&styler->initial);
    g_ptr_array_unref(styler->matched);
    g_ptr_array_unref(styler->custom);
    g_ptr_array_unref(styler->inert);
    fl_map_release(&styler->refused);
    g_free(styler);
}

void fl_style_release_node(fl_node *node) {
    fl_style_drop(node);
    if (node->css.inline_style) {
        fl_block_release(&node->css.inline_style->block);
        fl_value_release(node->css.inline_style->last_transform);
    }
    g_free(node->css.inline_style);
}
