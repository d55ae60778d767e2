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
    const fl_shaped_text *shaped = fl_is_blank_text(head->text) ? NULL : fl_shape_node(head->text, 0);
    if (!shaped || shaped->kept < head->characters)
        return false;
    box->fragments.count = head->fragments;
    fl_move_fragments(box, (fl_point){box->rect.x, box->rect.y});
    return true;
}

static bool holds(const fl_head *head, const fl_flow *flow) {
    const fl_box_in_layout *box = flow->box;
    return head->base[FL_X] == box->base[FL_X] && head->left == flow->left && head->top == flow->y &&
           (!head->is_relative || fl_same_length(head->base[FL_Y], box->base[FL_Y])) &&
           head->margin == box->sizes->margin[FL_TOP] && head->is_root == box->space->is_root &&
           head->starts_document == box->space->starts_document && (!head->text || resume_text(head));
}

static bool is_long(const fl_node *element) {
    return element->children.nodes >= FEWEST ||
           (element->first_child && element->first_child->box.fragments.count >= FEWEST);
}

/* Want of memory only makes layouts longer. */
static void start_head(fl_flow *flow) {
    const fl_box_in_layout *box = flow->box;
    fl_node *element = box->element;
    fl_box_state *state = &element->box.state;
    if (box->space->is_measuring || state->layout.space.width != box->space->width || !is_long(element) ||
        element->generated[FL_PSEUDO_MARKER] || element->pseudo == FL_PSEUDO_MARKER ||
        !(state->head = malloc(sizeof *state->head)))
        return;
    flow->extends_head = true;
    *state->head = (fl_head){.mark = ++element->document->layout.last_head_mark,
                             .is_in_update = true,
                             .flow = *flow,
                             .base = {box->base[FL_X], box->base[FL_Y]},
                             .left = flow->left,
                             .top = flow->y,
                             .margin = box->sizes->margin[FL_TOP],
                             .is_root = box->space->is_root,
                             .starts_document = box->space->starts_document};
}

fl_node *fl_head_resume(fl_flow *flow) {
    const fl_box_in_layout *box = flow->box;
    fl_node *element = box->element;
    fl_head *head = element->box.state.head;
    if (!head || !holds(head, flow)) {
        fl_forget_head(element);
        start_head(flow);
        return fl_first_laid_out(element);
    }
    *flow = head->flow;
    flow->box = box;
    flow->extends_head = !box->space->is_measuring;
    head->base[FL_Y] = box->base[FL_Y];
    if (!head->is_in_update)
        head->passed = head->children;
    head->is_in_update = true;
    fl_layout_stage *stage = &element->document->layout;
    stage->lines += flow->line_count;
    stage->placements +=
        head->children.placements - (box->space->is_measuring ? head->children.plain_blocks : 0);
    fl_node *next = fl_child_after(element, head->children.last);
    if (head->text)
        return fl_flow_add_run(flow, next, head->characters);
    return next && head->children.is_in_run ? fl_flow_add_run(flow, next, 0) : next;
}

fl_node *fl_head_resume_widths(fl_node *element, fl_widths *widths) {
    const fl_head *head = element->box.state.head;
    if (head && !head->is_relative) {
        *widths = head->widths;
        return fl_child_after(element, head->widths_last);
    }
    fl_forget_head(element);
    return fl_first_laid_out(element);
}

void fl_head_pass_widths(fl_node *block, fl_widths widths) {
    fl_head *head = block->parent->box.state.head;
    if (!head || block->box.state.head_mark != head->mark)
        return;
    head->widths_last = block;
    head->widths = widths;
}

/* Whether another layout of its parent would only place the node and the inline content in it again. */
static bool count_placements(fl_head *head, fl_node *node, size_t *count) {
    const fl_box_state *state = &node->box.state;
    fl_role role = fl_role_of(node);
    *count += role != FL_ROLE_NONE;
    if (role <= FL_ROLE_BREAK)
        return true;
    if (role > FL_ROLE_BLOCK || state->is_on_the_way || state->escaping)
        return false;
    head->is_relative |= state->sizes.uses_base[FL_X] || state->sizes.uses_base[FL_Y] ||
                         node->document->quirks || fl_keyword_of(node, FL_CSS_POSITION) == FL_KEY_RELATIVE;
    if (role != FL_ROLE_INLINE)
        return state->has_layout && !state->was_laid_out;
    for (fl_node *child = fl_first_laid_out(node); child; child = fl_next_rendered(child))
        if (fl_role_of(child) == FL_ROLE_BLOCK || !count_placements(head, child, count))
            return false;
    return true;
}

static bool take_child(fl_head *head, fl_head_children *all, fl_node *child) {
    fl_role role = fl_role_of(child);
    all->last = child;
    all->elements += role != FL_ROLE_NONE && child->type == FL_ELEMENT_NODE;
    if (role == FL_ROLE_NONE || (!all->is_in_run && fl_is_blank_text(child)))
        return true;
    if (child->pseudo == FL_PSEUDO_AFTER || !count_placements(head, child, &all->placements))
        return false;
    all->is_in_run = role != FL_ROLE_BLOCK;
    if (role == FL_ROLE_BLOCK) {
        fl_extent own = child->box.state.in_flow = fl_margin_box(child);
        all->blocks = all->has_blocks ? fl_extent_join(all->blocks, own) : own;
        all->has_blocks = true;
        all->plain_blocks += !child->box.state.layout.space.is_root;
    }
    return true;
}

/* Takes in the children before `end`. If one cannot be, the head grows no further in this layout. */
static bool extend(fl_flow *flow, const fl_node *end) {
    fl_head *head = flow->box->element->box.state.head;
    if (!head || flow->floats->count)
        return flow->extends_head = false;
    fl_head_children all = head->children;
    for (fl_node *child = fl_child_after(flow->box->element, all.last); child != end;
         child = fl_next_rendered(child)) {
        if (!take_child(head, &all, child))
            return flow->extends_head = false;
        child->box.state.head_mark = head->mark;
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
        fl_head *head = text->parent->box.state.head;
        head->text = text;
        head->characters = text->box.state.shaped->kept = characters;
        head->fragments = text->box.fragments.count;
    }
}
