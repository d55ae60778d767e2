/* The layout stage, in three passes. The first goes up from each change and empties the caches that it
 * spoils. The second lays out the flow. The third goes down to whatever may have moved, lays out absolute
 * boxes, whose containing blocks are final by then, and tells paint. */
#include "common/digest.h"
#include "layout/fonts.h"
#include "layout/head.h"
#include "layout/text.h"

#include <stdlib.h>

void fl_layout_note_change(fl_node *node) {
    fl_document *document = node->document;
    node->dirty |= FL_DIRTY_LAYOUT;
    document->node->dirty |= FL_DIRTY_LAYOUT;
    if (node->box.state.place_in_changes)
        return;
    if (FL_PUSH(document->layout.changes, node)) /* NOLINT(bugprone-sizeof-expression): they are pointers */
        node->box.state.place_in_changes = (uint32_t)document->layout.changes.count;
    else
        fl_document_out_of_memory(document);
}

void fl_layout_drop(fl_node *node) {
    fl_layout_stage *stage = &node->document->layout;
    fl_box *box = &node->box;
    if (box->state.place_in_changes) {
        fl_node *last = stage->changes.items[--stage->changes.count];
        stage->changes.items[box->state.place_in_changes - 1] = last;
        last->box.state.place_in_changes = box->state.place_in_changes;
    }
    if (box->container)
        fl_forget_overflow(box->container);
    fl_forget_head_with(node);
    fl_forget_head(node);
    fl_forget_flex(node);
    fl_shaped_text_free(box->state.shaped);
    free(box->state.floats.items);
    free(box->fragments.items);
    *box = (fl_box){0};
    if (node->type == FL_DOCUMENT_NODE) {
        free(stage->changes.items);
        *stage = (fl_layout_stage){0};
    }
}

/* The first pass. */

static void make_stale(fl_box_state *state) {
    state->is_stale = true;
    state->is_patchable = state->has_layout;
    state->has_layout = state->has_measure = state->has_widths = false;
}

/* What happens inside an absolute box moves nothing outside it. */
static void mark_the_way(fl_node *changed) {
    bool is_in_flow = true;
    for (fl_node *node = changed; node; node = node->parent) {
        fl_box_state *state = &node->box.state;
        if (state->is_on_the_way && (state->is_stale || !is_in_flow))
            break;
        if (is_in_flow)
            make_stale(state);
        if (!state->is_on_the_way && node->parent) {
            const fl_head *head = node->parent->box.state.head;
            if (head && head->text != node)
                fl_forget_head_with(node);
            state->next_changed = node->parent->box.state.first_changed;
            node->parent->box.state.first_changed = node;
        }
        state->is_on_the_way = true;
        is_in_flow = is_in_flow && state->role != FL_ROLE_ABSOLUTE;
    }
    changed->box.state.is_patchable = false;
}

/* The children of a flex container do not float, though their styles stay the same. */
static void note_flex(fl_node *node) {
    bool is_flex = node->style && fl_is_flex_container(node);
    if (is_flex == node->box.state.is_flex)
        return;
    node->box.state.is_flex = is_flex;
    for (fl_node *child = fl_first_laid_out(node); child; child = fl_next_rendered(child))
        if (child->style && fl_keyword_of(child, FL_CSS_FLOAT) != FL_KEY_NONE)
            fl_layout_note_change(child);
}

static void take_change(fl_node *node) {
    fl_box_state *state = &node->box.state;
    if (node->dirty & FL_DIRTY_TEXT && state->shaped && !state->shaped->is_stale) {
        state->shaped->is_stale = true;
        state->shown_look = 0;
    }
    node->dirty &= ~(unsigned)(FL_DIRTY_LAYOUT | FL_DIRTY_TEXT);
    state->place_in_changes = 0;
    state->has_sizes = false;
    if (node->parent && node->pseudo != FL_PSEUDO_VALUE && fl_node_hides_children(node->parent))
        return;
    if (node->style && fl_keyword_of(node, FL_CSS_POSITION) == FL_KEY_STICKY)
        fl_node_invalidate(node, FL_DIRTY_COMPOSITE); /* its insets move it only in paint */
    note_flex(node);
    fl_role role = fl_find_role(node);
    bool was_inline = state->was_inline_level;
    state->was_inline_level = role == FL_ROLE_ABSOLUTE && node->style && node->style->was_inline;
    if (node->parent && (role != state->role || was_inline != state->was_inline_level))
        mark_the_way(node->parent);
    state->role = (uint8_t)role;
    mark_the_way(node);
}

/* The third pass. */

static uint64_t mix(uint64_t hash, float a, float b) {
    float pair[] = {a, b};
    uint64_t bits;
    memcpy(&bits, pair, sizeof bits);
    return fl_mix(hash, bits);
}

/* A digest of everything about a box that paint draws from, but for its place. */
static uint64_t look_of(const fl_box *box) {
    uint64_t hash = mix(1 + box->is_inline + 2U * box->is_fixed, box->rect.width, box->rect.height);
    for (int side = 0; side < FL_SIDES; side++)
        hash = mix(hash, box->border[side], box->padding[side]);
    for (size_t i = 0; i < box->fragments.count; i++) {
        const fl_fragment *part = &box->fragments.items[i];
        hash = mix(hash + part->glyph_count * 4 + part->has_start * 2U + part->has_end, (float)part->origin.x,
                   (float)part->origin.y);
        hash = mix(mix(hash, part->rect.x, part->rect.y), part->rect.width, part->rect.height);
    }
    return hash;
}

static void tell_paint(fl_node *node) {
    fl_box *box = &node->box;
    fl_box_state *state = &box->state;
    uint64_t look = state->was_laid_out || box->is_inline ? look_of(box) : state->shown_look;
    bool has_moved = box->rect.x != state->shown_at.x || box->rect.y != state->shown_at.y;
    if (state->role == FL_ROLE_TEXT && (has_moved || look != state->shown_look)) {
        fl_paint_note_text(node, false);
        fl_node_invalidate(node->parent, FL_DIRTY_PAINT);
    } else if (look != state->shown_look) {
        fl_node_invalidate(node, FL_DIRTY_PAINT);
    } else if (has_moved) {
        fl_node_invalidate(node, FL_DIRTY_COMPOSITE);
    }
    state->shown_look = look;
    state->shown_at = (fl_point){box->rect.x, box->rect.y};
}

typedef struct {
    fl_node *absolute, *fixed;
} containing_blocks;

/* Gives the kind of box that it is, if it is out of the flow. */
static unsigned attach(fl_node *node, containing_blocks blocks) {
    fl_box *box = &node->box;
    unsigned kind = box->state.role != FL_ROLE_ABSOLUTE                    ? 0
                    : fl_keyword_of(node, FL_CSS_POSITION) == FL_KEY_FIXED ? FL_FIXED_BOXES
                                                                           : FL_ABSOLUTE_BOXES;
    fl_node *container = !kind ? node->parent : kind == FL_FIXED_BOXES ? blocks.fixed : blocks.absolute;
    bool is_fixed = kind == FL_FIXED_BOXES && container && !container->parent;
    if (container && (container != box->container || is_fixed != box->is_fixed)) {
        fl_node *before = box->container;
        if (before) {
            fl_forget_overflow(before);
            fl_forget_overflow(container);
            fl_layout_note_movement(node);
        }
        fl_node_invalidate(node, FL_DIRTY_PAINT);
        box->container = container;
        box->is_fixed = is_fixed;
        if (!before)
            fl_add_overflow(node);
    }
    if (kind)
        fl_layout_absolute(node, container);
    return kind;
}

/* `is_disturbed`: some box above it was laid out, so what escapes from it must be placed again. It gives the
 * kinds of box that escape from it, itself included. */
static unsigned settle(fl_node *node, containing_blocks blocks, bool is_disturbed) {
    fl_box_state *state = &node->box.state;
    unsigned kind = attach(node, blocks);
    tell_paint(node);
    /* Most of a long list has at most moved. The body's overflow depends on the root's. */
    if (!state->is_on_the_way && !state->was_laid_out && !state->escaping && !node->box.is_inline &&
        node->tag != FL_TAG_BODY)
        return kind;
    unsigned contained = fl_kinds_contained_by(node);
    blocks.absolute = contained & FL_ABSOLUTE_BOXES ? node : blocks.absolute;
    blocks.fixed = contained & FL_FIXED_BOXES ? node : blocks.fixed;
    const fl_head_children *passed = state->was_laid_out && state->head ? &state->head->passed : NULL;
    if (passed && passed->last)
        fl_amend_overflow(node);
    else if (state->was_laid_out)
        fl_forget_overflow(node);
    else
        fl_layout_note_movement(node);
    unsigned escaping = 0;
    if (state->was_laid_out || (is_disturbed && state->escaping)) {
        state->child_count = passed ? passed->elements : 0;
        state->has_flow_extent = false;
        for (fl_node *child = fl_child_after(node, passed ? passed->last : NULL); child;
             child = fl_next_rendered(child)) {
            if (fl_role_of(child) == FL_ROLE_NONE)
                continue;
            state->child_count += child->type == FL_ELEMENT_NODE;
            escaping |= settle(child, blocks, true);
        }
    } else {
        /* A browser would go through every child of a box on the way to a change. */
        node->document->layout.layouts += state->first_changed != NULL;
        node->document->layout.placements += state->first_changed ? state->child_count : 0;
        escaping = state->escaping;
        for (fl_node *child = state->first_changed; child; child = child->box.state.next_changed) {
            escaping |= settle(child, blocks, is_disturbed || kind);
            fl_patch_flow_extent(child);
        }
    }
    if (state->head)
        state->head->is_in_update = false;
    if (escaping) /* a layout of it places those again */
        fl_forget_flex(node);
    state->escaping = (uint8_t)(escaping & ~contained);
    state->first_changed = NULL;
    state->is_on_the_way = state->is_stale = state->was_laid_out = false;
    return state->escaping | kind;
}

static void charge(fl_document *document) {
    fl_layout_stage *stage = &document->layout;
    fl_loop_charge(document->loop, FL_COST_LAYOUT, stage->layouts);
    fl_loop_charge(document->loop, FL_COST_PLACEMENT, stage->placements);
    fl_loop_charge(document->loop, FL_COST_SHAPED_TEXT, stage->shapings);
    fl_loop_charge(document->loop, FL_COST_LINE, stage->lines);
    stage->layouts = stage->placements = stage->lines = stage->shapings = 0;
}

void fl_update_layout(fl_document *document) {
    fl_node *top = document->node;
    if (!(top->dirty & FL_DIRTY_LAYOUT))
        return;
    for (size_t i = 0; i < document->layout.changes.count; i++)
        take_change(document->layout.changes.items[i]);
    document->layout.changes.count = 0;
    top->dirty &= ~(unsigned)FL_DIRTY_LAYOUT;
    float width = fl_snap(document->viewport.width), height = fl_snap(document->viewport.height);
    fl_layout_box(top, (fl_space){{width, height}, width, height, .is_root = true}, NULL);
    settle(top, (containing_blocks){top, top}, false);
    fl_fonts_trim(document);
    charge(document);
}
