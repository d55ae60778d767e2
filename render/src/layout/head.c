#include "layout/head.h"

#include "layout/fonts.h"

#include <stdlib.h>

/* With fewer children and lines, a whole layout is as quick. */
enum { FEWEST = 8 };

void fl_forget_head(fl_node *element) {
    g_clear_pointer(&element->box.state.head, free);
}

void fl_forget_head_with(const fl_node *child) {
    const fl_head *head = child->parent ? child->parent->box.state.head : NULL;
    if (head &&
        (child->box.state.head_mark == head->mark || child == head->text || child->pseudo < FL_PSEUDO_AFTER))
        fl_forget_head(child->parent);
}

/* Leaves the text with the fragments that the head has, counted from the corner of its parent. */
static bool resume_text(const fl_head *head) {
    fl_box *box = &head->text->box;
    const fl_shaped_text *shaped = box->state.shaped;
    if (!shaped || fl_is_blank_text(head->text))
        return false;
    if (shaped->is_stale && (!(shaped = fl_shape_node(head->text, 0)) || shaped->kept < head->characters))
        return false;
    box->fragments.count = head->fragments;
    fl_move_fragments(box, (fl_point){box->rect.x, box->rect.y});
    return true;
}

static bool holds(const fl_head *head, const fl_frame_box *box) {
    return fl_same_length(head->base[FL_X], box->base[FL_X]) &&
           fl_same_length(head->base[FL_Y], box->base[FL_Y]) && (!head->text || resume_text(head));
}

static bool is_long(const fl_node *element) {
    return element->children.nodes >= FEWEST ||
           (element->first_child && element->first_child->box.fragments.count >= FEWEST);
}

fl_node *fl_head_resume(fl_flow *flow) {
    const fl_frame_box *box = flow->box;
    fl_node *element = box->element;
    fl_layout_stage *stage = &element->document->layout;
    fl_head *head = element->box.state.head;
    if (head && holds(head, box)) {
        *flow = head->flow;
        flow->box = box;
        head->passed = head->children;
        stage->lines += flow->line_count;
        stage->placements += head->children.placements;
        fl_node *next = fl_child_after(element, head->children.last);
        return next && (head->text || head->children.is_in_run) ? fl_flow_add_run(flow, next) : next;
    }
    fl_forget_head(element);
    /* Want of memory only makes layouts longer. */
    if (is_long(element) && !element->generated[FL_PSEUDO_MARKER] && element->pseudo != FL_PSEUDO_MARKER &&
        (flow->head = element->box.state.head = malloc(sizeof *head)))
        *flow->head = (fl_head){
            .mark = ++stage->last_head_mark, .flow = *flow, .base = {box->base[FL_X], box->base[FL_Y]}};
    return fl_first_laid_out(element);
}

/* Whether another layout of its parent would only place the node and the inline content in it again. */
static bool count_placements(fl_node *node, size_t *count) {
    const fl_box_state *state = &node->box.state;
    fl_role role = fl_role_of(node);
    *count += role != FL_ROLE_NONE;
    if (role <= FL_ROLE_BREAK)
        return true;
    if (role > FL_ROLE_BLOCK || state->is_on_the_way || state->escaping)
        return false;
    if (role != FL_ROLE_INLINE)
        return state->has_layout && !state->was_laid_out;
    for (fl_node *child = fl_first_laid_out(node); child; child = fl_next_rendered(child))
        if (fl_role_of(child) == FL_ROLE_BLOCK || !count_placements(child, count))
            return false;
    return true;
}

static bool take_child(fl_head_children *all, fl_node *child) {
    fl_role role = fl_role_of(child);
    all->last = child;
    all->elements += role != FL_ROLE_NONE && child->type == FL_ELEMENT_NODE;
    if (role == FL_ROLE_NONE || (!all->is_in_run && fl_is_blank_text(child)))
        return true;
    if (child->pseudo == FL_PSEUDO_AFTER || !count_placements(child, &all->placements))
        return false;
    all->is_in_run = role != FL_ROLE_BLOCK;
    if (role == FL_ROLE_BLOCK) {
        fl_extent own = child->box.state.in_flow = fl_margin_box(child);
        all->blocks = all->has_blocks ? fl_extent_join(all->blocks, own) : own;
        all->has_blocks = true;
    }
    return true;
}

/* Takes in the children before `end`. If one cannot be, the head grows no further in this layout. */
static bool extend(fl_flow *flow, const fl_node *end) {
    fl_head *head = flow->head;
    fl_head_children all = head->children;
    bool fits = !flow->floats->count;
    for (fl_node *child = fl_child_after(flow->box->element, all.last); fits && child != end;
         child = fl_next_rendered(child))
        if ((fits = take_child(&all, child)))
            child->box.state.head_mark = head->mark;
    if (!fits) {
        flow->head = NULL;
        return false;
    }
    head->children = all;
    head->text = NULL;
    head->flow = *flow;
    return true;
}

void fl_head_pass_child(fl_flow *flow, fl_node *child) {
    extend(flow, fl_next_rendered(child));
}

/* These styles make the fragments of a text's first lines depend on the rest of it, or inexact. */
static bool may_split_text(const fl_flow *flow) {
    const fl_node *block = flow->box->element;
    return flow->y < FL_EXACT_LENGTH && flow->right < FL_EXACT_LENGTH &&
           flow->content_right < FL_EXACT_LENGTH &&
           fl_keyword_of(block, FL_CSS_TEXT_TRANSFORM) != FL_KEY_CAPITALIZE &&
           fl_keyword_of(block, FL_CSS_TEXT_ALIGN) != FL_KEY_JUSTIFY &&
           fl_keyword_of(block, FL_CSS_TEXT_OVERFLOW) != FL_KEY_ELLIPSIS;
}

void fl_head_pass_line(fl_flow *flow, fl_node *text, uint32_t characters, bool ends_text) {
    if (!may_split_text(flow)) {
        if (ends_text)
            fl_head_pass_child(flow, text);
    } else if (extend(flow, text)) {
        flow->head->text = text;
        flow->head->characters = characters;
        flow->head->fragments = text->box.fragments.count;
    }
}
