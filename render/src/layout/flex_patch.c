/* A change to a few items of a long flex container. If they claim as much of the main axis as before, and
 * their lines stay as thick, no other item moves. Each step does only what a whole layout would do too, so
 * one that follows finds that work in the caches and is charged no more. */
#include "layout/flex.h"

#include <stdlib.h>

/* With fewer, a whole layout is as quick. */
enum { FEWEST_ITEMS = 16 };

void fl_forget_flex(fl_node *element) {
    fl_flex *flex = element->box.state.flex;
    if (!flex)
        return;
    fl_flex_release(flex);
    g_clear_pointer(&element->box.state.flex, free);
}

/* It depends on the others only through its size and its line's, and while it does not change, a layout of
 * its container finds all that it asks in the item's caches. */
static bool is_plain(const fl_flex *flex, const fl_flex_item *item) {
    const fl_sizes *sizes = item->sizes;
    return !item->is_text && item->align != FL_KEY_BASELINE && sizes->ratio == 0 && !sizes->has_keywords &&
           !sizes->is_auto_margin[fl_start_of(flex->main)] && !sizes->is_auto_margin[fl_end_of(flex->main)];
}

static bool number_items(fl_flex *flex) {
    for (uint32_t i = 0; i < flex->lines.count; i++) {
        const fl_flex_line *line = &flex->lines.items[i];
        for (fl_flex_item *item = line->items; item < line->items + line->count; item++) {
            if (!is_plain(flex, item) || !item->node->box.state.has_layout)
                return false;
            item->line = i;
            item->node->box.state.item_index = (uint32_t)(item - flex->items.items);
        }
    }
    return true;
}

void fl_flex_keep(fl_flex *flex) {
    fl_flex *kept = flex->items.count >= FEWEST_ITEMS && number_items(flex) ? malloc(sizeof *kept) : NULL;
    if (kept)
        *kept = *flex;
    else
        fl_flex_release(flex);
    flex->element->box.state.flex = kept;
}

static bool same_claim(const fl_flex_claim *a, const fl_flex_claim *b) {
    return a->order == b->order && a->grow == b->grow && a->shrink == b->shrink && a->basis == b->basis &&
           a->least == b->least && a->most == b->most && a->edges == b->edges &&
           a->margins[0] == b->margins[0] && a->margins[1] == b->margins[1] &&
           a->awaits_minimum == b->awaits_minimum;
}

/* The steps. Each gives false if the whole container must be laid out. */

static bool renew(const fl_box_in_layout *box, const fl_flex *flex, fl_flex_item *item) {
    (void)box;
    fl_flex_item fresh = fl_flex_item_of(flex, item->node);
    if (item->gives_baseline || !is_plain(flex, &fresh))
        return false;
    fl_flex_find_basis(flex, &fresh);
    item->stretches = fresh.stretches;
    item->align = fresh.align;
    item->has_definite_basis = fresh.has_definite_basis;
    item->size[flex->cross] = fresh.size[flex->cross];
    return same_claim(&item->claim, &fresh.claim);
}

static bool check_minimum(const fl_box_in_layout *box, const fl_flex *flex, fl_flex_item *item) {
    (void)box;
    if (item->awaits_minimum == item->claim.awaits_minimum)
        return true;
    float before = item->least;
    item->least = item->claim.least;
    fl_flex_find_minimum(flex, item);
    return item->least == before;
}

static bool has_given_thickness(const fl_box_in_layout *box, const fl_flex *flex) {
    return !flex->wraps && (flex->cross == FL_X ||
                            (!isnan(box->height) && !box->sizes->has_keywords && box->sizes->ratio == 0));
}

static bool check_thickness(const fl_box_in_layout *box, const fl_flex *flex, fl_flex_item *item) {
    const fl_flex_line *line = &flex->lines.items[item->line];
    float before = item->outer_across;
    fl_flex_measure_across(flex, item, false);
    float now = item->outer_across = fl_flex_outer(item, flex->cross, item->size[flex->cross]);
    if (has_given_thickness(box, flex))
        return fl_max(now, fl_max(line->thickest, line->thickness)) < FL_EXACT_LENGTH;
    return now == before || (before < line->thickest && now <= line->thickest);
}

static bool finish(const fl_box_in_layout *box, const fl_flex *flex, fl_flex_item *item) {
    float margin[FL_SIDES];
    memcpy(margin, item->sizes->margin, sizeof margin);
    fl_flex_finish_item(flex, &flex->lines.items[item->line], item, margin);
    box->element->document->layout.placements--; /* the stage charges for placing every child */
    return true;
}

bool fl_patch_flex(const fl_box_in_layout *box) {
    static bool (*const steps[])(const fl_box_in_layout *, const fl_flex *,
                                 fl_flex_item *) = {renew, check_minimum, check_thickness, finish};
    const fl_box_state *state = &box->element->box.state;
    const fl_flex *flex = state->flex;
    for (size_t i = 0; flex && i < FL_COUNT_OF(steps); i++) {
        for (fl_node *child = state->first_changed; child; child = child->box.state.next_changed) {
            uint32_t index = child->box.state.item_index;
            if (index >= flex->items.count || flex->items.items[index].node != child ||
                (child->box.state.is_stale && !steps[i](box, flex, &flex->items.items[index])))
                return false;
        }
    }
    return flex;
}
