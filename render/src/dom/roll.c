#include "dom/node.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_CHILDREN = 8, CHILDREN_PER_MARK = 4 };

void fl_roll_enter(fl_node *child, fl_roll_kind kind) {
    fl_roll *roll = child->parent && child->parent->rolls ? &child->parent->rolls[kind] : NULL;
    if (!roll || !roll->most || (kind == FL_STYLE_ROLL && child->pseudo != FL_NO_PSEUDO))
        return;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (roll->marked.count >= roll->most || !FL_PUSH(roll->marked, child))
        roll->most = 0;
}

void fl_node_mark(fl_node *node, fl_roll_kind kind, unsigned flag) {
    if (!(node->dirty & flag))
        fl_roll_enter(node, kind);
    node->dirty |= flag;
}

void fl_roll_start(fl_node *parent, fl_roll_kind kind, size_t count) {
    if (!parent->rolls && count >= FEWEST_CHILDREN)
        parent->rolls = calloc(FL_ROLLS, sizeof *parent->rolls);
    if (!parent->rolls) /* want of memory only makes the walks longer */
        return;
    parent->rolls[kind].marked.count = 0;
    parent->rolls[kind].appended = NULL;
    parent->rolls[kind].most = count / CHILDREN_PER_MARK;
}

static int compare_places(const void *first, const void *second, void *kind) {
    uint32_t a = (*(fl_node *const *)first)->places[*(fl_roll_kind *)kind];
    uint32_t b = (*(fl_node *const *)second)->places[*(fl_roll_kind *)kind];
    return (a > b) - (a < b);
}

fl_roll *fl_roll_call(fl_node *parent, fl_roll_kind kind) {
    fl_roll *roll = parent->rolls ? &parent->rolls[kind] : NULL;
    if (!roll || !roll->most)
        return NULL;
    fl_node **items = roll->marked.items;
    if (roll->marked.count < 2)
        return roll;
    g_qsort_with_data(items, (int)roll->marked.count, sizeof(fl_node *), compare_places, &kind);
    size_t kept = 1;
    for (size_t i = 1; i < roll->marked.count; i++)
        if (items[i] != items[kept - 1])
            items[kept++] = items[i];
    roll->marked.count = kept;
    return roll;
}

void fl_roll_dismiss(fl_roll *roll, size_t count) {
    roll->marked.count -= count;
    if (roll->marked.count)
        memmove(roll->marked.items, roll->marked.items + count, roll->marked.count * sizeof(fl_node *));
}

void fl_rolls_append(fl_node *child) {
    fl_node *parent = child->parent;
    if (!parent->rolls)
        return;
    child->places[FL_STYLE_ROLL] = child->previous ? child->previous->places[FL_STYLE_ROLL] + 1 : 1;
    child->places[FL_PAINT_ROLL] = FL_NO_PLACE;
    fl_roll *roll = &parent->rolls[FL_PAINT_ROLL];
    if (parent->generated[FL_PSEUDO_AFTER])
        roll->most = 0;
    else if (!roll->appended)
        roll->appended = child;
}

void fl_rolls_void(fl_node *parent) {
    for (int kind = 0; parent && parent->rolls && kind < FL_ROLLS; kind++)
        parent->rolls[kind].most = 0;
}

void fl_rolls_drop(fl_node *parent) {
    for (int kind = 0; parent->rolls && kind < FL_ROLLS; kind++)
        free(parent->rolls[kind].marked.items);
    g_clear_pointer(&parent->rolls, free);
}
