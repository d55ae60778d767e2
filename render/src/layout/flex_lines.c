/* Flex lines, and how their items share the main axis.
 * https://drafts.csswg.org/css-flexbox-1/#resolve-flexible-lengths */
#include "layout/flex.h"

float fl_flex_break_lines(fl_flex *flex, float room) {
    float longest = 0;
    fl_flex_line *line = NULL;
    for (size_t i = 0; i < flex->items.count; i++) {
        fl_flex_item *item = &flex->items.items[i];
        float outer = fl_flex_outer(item, flex->main, item->hypothetical),
              step = flex->gap[flex->main] + outer;
        if (line && (!flex->wraps || line->length + step <= room)) {
            line->length += step;
            line->count++;
            continue;
        }
        if (!FL_PUSH(flex->lines,
                     (fl_flex_line){item, 1, outer, .ascent = -INFINITY, .descent = -INFINITY})) {
            fl_document_out_of_memory(flex->element->document);
            break;
        }
        line = &flex->lines.items[flex->lines.count - 1];
    }
    for (size_t i = 0; i < flex->lines.count; i++)
        longest = fl_max(longest, flex->lines.items[i].length);
    return longest;
}

typedef struct {
    const fl_flex *flex;
    fl_flex_line *line;
    bool grows;
    float room; /* without the margins and gaps */
    float first_free;
} sharing;

static float factor_of(const sharing *s, const fl_flex_item *item) {
    return s->grows ? item->grow : item->shrink;
}

static double weight_of(const sharing *s, const fl_flex_item *item) {
    return s->grows ? item->grow : (double)item->shrink * (item->basis - item->sizes->edges[s->flex->main]);
}

static float free_space(const sharing *s) {
    double space = s->room;
    for (fl_flex_item *item = s->line->items; item < s->line->items + s->line->count; item++)
        space -= item->is_frozen ? item->size[s->flex->main] : item->basis;
    return (float)fl_bounded(space);
}

/* Gives each item that is not frozen its size before its limits. The last is served first, and each takes a
 * share of what is left, so that rounding loses nothing and falls as it does in Chromium. */
static void distribute(const sharing *s) {
    double factors = 0, weights = 0;
    fl_flex_item *items = s->line->items;
    for (size_t i = 0; i < s->line->count; i++) {
        if (items[i].is_frozen)
            continue;
        double weight = weight_of(s, &items[i]);
        factors += factor_of(s, &items[i]);
        weights += weight;
        items[i].share = weights > 0 ? weight / weights : 0;
    }
    float space = free_space(s);
    if (factors < 1 && fabs(s->first_free * factors) < fabsf(space))
        space = fl_snap((float)(s->first_free * factors));
    space = s->grows ? fl_max(space, 0) : fl_min(space, 0);
    for (size_t i = s->line->count; i--;) {
        if (items[i].is_frozen)
            continue;
        float extra = (float)(round(space * items[i].share * 64) / 64);
        items[i].size[s->flex->main] = items[i].basis + extra;
        space -= extra;
    }
}

static float violation_of(const fl_flex_item *item, fl_axis main) {
    return fl_clamp(item->size[main], item->least, item->most) - item->size[main];
}

/* Freezes the items that are past their limits on the side that prevails. False if that ends the sharing. */
static bool freeze_violations(const sharing *s) {
    fl_axis main = s->flex->main;
    fl_flex_item *items = s->line->items;
    double total = 0;
    for (size_t i = 0; i < s->line->count; i++)
        total += items[i].is_frozen ? 0 : violation_of(&items[i], main);
    for (size_t i = 0; i < s->line->count; i++) {
        items[i].is_frozen |= violation_of(&items[i], main) * total > 0;
        items[i].size[main] = fl_clamp(items[i].size[main], items[i].least, items[i].most);
    }
    return total < 0 || total > 0;
}

void fl_flex_resolve(const fl_flex *flex, fl_flex_line *line, float room) {
    fl_axis main = flex->main;
    float fixed = flex->gap[main] * (float)(line->count - 1);
    sharing s = {flex, line, line->length < room, 0, 0};
    bool is_flexible = false;
    for (fl_flex_item *item = line->items; item < line->items + line->count; item++) {
        fixed += fl_both_sides(item->sizes->margin, main);
        item->is_frozen = line->length == room || factor_of(&s, item) == 0 ||
                          (s.grows ? item->basis > item->hypothetical : item->basis < item->hypothetical);
        is_flexible |= !item->is_frozen;
        if (!item->is_frozen && !s.grows && item->awaits_minimum)
            fl_flex_find_minimum(flex, item);
    }
    if (!is_flexible)
        return;
    s.room = room - fixed;
    s.first_free = free_space(&s);
    do
        distribute(&s);
    while (freeze_violations(&s));
    line->length = fixed;
    for (size_t i = 0; i < line->count; i++)
        line->length += line->items[i].size[main];
}
