/* Where a line ends, and how wide its parts are. https://drafts.csswg.org/css-text-3/#line-breaking */
#include "layout/inline.h"

enum { TAB_SIZE = 8 };

static uint32_t first_of(const fl_inline_item *item, size_t index, fl_cursor start) {
    return index == start.item && start.at ? start.at : item->from;
}

static float text_width(const fl_inline_item *item, uint32_t from, uint32_t to) {
    const fl_stop *stops = item->piece->stops;
    return from == to ? 0 : fl_text_width(stops[to].x - stops[from].x + (to == item->to ? item->width : 0));
}

/* https://drafts.csswg.org/css-text-3/#tab-size-property */
static float width_of(const fl_inline_item *item, const fl_line *line, float x) {
    if (item->kind != FL_ITEM_TAB)
        return item->width;
    float stop = TAB_SIZE * item->width, at = x + line->tab_origin;
    if (stop <= 0)
        return 0;
    float width = stop * (floorf(at / stop) + 1) - at;
    return fl_text_width(width < item->width / 2 ? width + stop : width);
}

static uint32_t before_spaces(const fl_inline_item *item, uint32_t from, uint32_t to) {
    while (item->hangs && to > from && item->piece->stops[to - 1].character == ' ')
        to--;
    return to;
}

/* The first character that has no room and is not a space that can hang; `item->to` if there is none. */
static uint32_t first_too_far(const fl_inline_item *item, uint32_t from, float room) {
    uint32_t low = from, high = item->to;
    if (text_width(item, from, high) <= room)
        return high;
    /* The end of a line is near its start, however long the paragraph. */
    while (low + 1 < high) {
        uint32_t middle = low + MIN((high - low) / 2, low - from + 64);
        if (text_width(item, from, middle) <= room)
            low = middle;
        else
            high = middle;
    }
    while (item->hangs && low < item->to && item->piece->stops[low].character == ' ')
        low++;
    return low;
}

static bool is_forced(const fl_inline_run *run, size_t index) {
    return index == run->items.count || run->items.items[index].kind >= FL_ITEM_BREAK;
}

/* Moves `at` to the first thing that overflows. False if a forced end comes first, with `at` there. */
static bool find_overflow(const fl_inline_run *run, const fl_line *line, fl_cursor *at) {
    float room = line->room + FL_LAYOUT_UNIT, x = line->indent, spaces = 0;
    bool is_hanging = false;
    for (*at = (fl_cursor){line->start.item, 0}; !is_forced(run, at->item); at->item++) {
        const fl_inline_item *item = &run->items.items[at->item];
        if (item->kind == FL_ITEM_TEXT) {
            uint32_t from = first_of(item, at->item, line->start), far = first_too_far(item, from, room - x);
            if (far < item->to) {
                at->at = far == item->from ? 0 : far;
                return true;
            }
            float width = text_width(item, from, item->to);
            x += width;
            spaces = width - text_width(item, from, before_spaces(item, from, item->to));
            is_hanging = x > room;
            continue;
        }
        x += width_of(item, line, x);
        if (item->kind == FL_ITEM_TAB && item->hangs)
            continue;
        if (item->kind <= FL_ITEM_ATOMIC) {
            spaces = 0;
            is_hanging = false;
        }
        if (x - spaces > room && !is_hanging && (item->width > 0 || item->kind <= FL_ITEM_ATOMIC))
            return true;
    }
    return false;
}

static bool is_after(fl_cursor a, fl_cursor b) {
    return a.item > b.item || (a.item == b.item && a.at > b.at);
}

/* The last break of that kind which is on the line and no later than `*at`. */
static bool search_back(const fl_inline_run *run, const fl_line *line, unsigned kind, fl_cursor *at) {
    for (fl_cursor c = *at;; c.at = UINT32_MAX, c.item--) {
        const fl_inline_item *item = &run->items.items[c.item];
        uint32_t from = first_of(item, c.item, line->start);
        if (item->kind == FL_ITEM_TEXT && item->allows & kind && item->to > from)
            for (c.at = MIN(c.at, item->to - 1); c.at > from; c.at--)
                if (item->piece->stops[c.at].breaks & kind) {
                    *at = c;
                    return true;
                }
        if (c.item == line->start.item)
            return false;
        if (item->entry & kind) {
            *at = (fl_cursor){c.item, 0};
            return true;
        }
    }
}

/* The first break of any kind after `*at`. False if a forced end comes first, with `at` there. */
static bool search_on(const fl_inline_run *run, fl_cursor *at) {
    for (fl_cursor from = *at; !is_forced(run, at->item); *at = (fl_cursor){at->item + 1, 0}) {
        const fl_inline_item *item = &run->items.items[at->item];
        if (item->entry && is_after(*at, from))
            return true;
        if (item->kind == FL_ITEM_TEXT && item->allows)
            for (at->at = MAX(at->at, item->from) + 1; at->at < item->to; at->at++)
                if (item->piece->stops[at->at].breaks & item->allows)
                    return true;
    }
    return false;
}

static void find_end(const fl_inline_run *run, fl_line *line) {
    fl_cursor *end = &line->end;
    line->is_last =
        !find_overflow(run, line, end) || !(search_back(run, line, FL_MAY_WRAP, end) ||
                                            search_back(run, line, FL_MAY_SPLIT, end) || search_on(run, end));
    if (!line->is_last || end->item == run->items.count || run->items.items[end->item].kind != FL_ITEM_BREAK)
        return;
    /* An element that ends with a break ends on that line. */
    do
        end->item++;
    while (end->item < run->items.count && run->items.items[end->item].kind == FL_ITEM_CLOSE);
}

static bool add_part(fl_inline_run *run, fl_line *line, fl_part part) {
    return fl_run_has_room(run, FL_PUSH(line->parts, part));
}

/* The line itself, and then each element that goes on from the line before. */
static void reopen(fl_inline_run *run, fl_line *line, fl_node *node) {
    if (node != run->container)
        reopen(run, line, node->parent);
    uint32_t count = (uint32_t)line->parts.count;
    add_part(run, line, (fl_part){node, .is_box = true, .parent = count ? count - 1 : 0});
}

static void list_parts(fl_inline_run *run, fl_line *line) {
    const fl_inline_item *items = run->items.items, *first = &items[line->start.item];
    line->parts.count = 0;
    reopen(run, line, first->kind == FL_ITEM_CLOSE ? first->node : first->node->parent);
    uint32_t open = (uint32_t)line->parts.count - 1;
    for (size_t i = line->start.item; i < line->end.item + (line->end.at > 0) && !run->is_out_of_memory;
         i++) {
        const fl_inline_item *item = &items[i];
        add_part(run, line,
                 (fl_part){item->node, item, first_of(item, i, line->start),
                           i == line->end.item ? line->end.at : item->to,
                           .is_box = item->kind == FL_ITEM_OPEN, .parent = open});
        if (item->kind == FL_ITEM_OPEN)
            open = (uint32_t)line->parts.count - 1;
        else if (item->kind == FL_ITEM_CLOSE)
            open = line->parts.items[open].parent;
    }
}

/* Takes off a space that collapses, and gives the first part after which all is white space that hangs. */
static size_t trim_end(fl_line *line) {
    bool is_at_end = true;
    for (size_t i = line->parts.count; i-- && line->parts.items[i].item;) {
        fl_part *part = &line->parts.items[i];
        const fl_inline_item *item = part->item;
        if (item->kind == FL_ITEM_TEXT) {
            uint32_t end = before_spaces(item, part->from, part->to);
            if (item->collapses && is_at_end)
                part->to = end;
            if (end > part->from)
                return i;
        } else if (item->kind <= FL_ITEM_ATOMIC && !item->hangs) {
            return i;
        }
        is_at_end &= item->kind > FL_ITEM_TAB || item->collapses;
    }
    return 0;
}

/* The last letter of a line that wraps is not kerned with what follows it, unless it ends its node. */
static float part_width(const fl_line *line, const fl_part *part, bool is_final) {
    const fl_inline_item *item = part->item;
    if (item->kind != FL_ITEM_TEXT)
        return width_of(item, line, part->x);
    if (!is_final || line->is_last || part->from == part->to ||
        part->to == before_spaces(item, part->from, item->to))
        return text_width(item, part->from, part->to);
    const fl_stop *end = &item->piece->stops[part->to];
    float kerning =
        fl_kerning(part->node->document->fonts, &item->piece->style, end[-1].character, end->character);
    return fl_text_width(end->x - item->piece->stops[part->from].x - kerning);
}

static bool fills_line(const fl_part *part) {
    const fl_inline_item *item = part->item;
    if (item->kind == FL_ITEM_OPEN || item->kind == FL_ITEM_CLOSE)
        return fl_has_inline_edge(item->node, item->kind == FL_ITEM_OPEN ? FL_LEFT : FL_RIGHT);
    return item->kind <= FL_ITEM_ATOMIC || item->kind == FL_ITEM_BREAK;
}

static void measure(fl_line *line) {
    size_t final = trim_end(line);
    float x = line->indent;
    line->hanging = 0;
    line->is_empty = true;
    for (size_t i = 0; i < line->parts.count; i++) {
        fl_part *part = &line->parts.items[i];
        part->x = x;
        if (!part->item)
            continue;
        const fl_inline_item *item = part->item;
        part->width = part_width(line, part, i == final);
        x = (float)fl_bounded(x + part->width);
        line->is_empty &= !fills_line(part);
        if (i > final && item->kind <= FL_ITEM_TAB)
            line->hanging += part->width;
        else if (i == final && item->kind == FL_ITEM_TEXT && !item->collapses && item->hangs)
            line->hanging +=
                part->width - text_width(item, part->from, before_spaces(item, part->from, part->to));
    }
    /* Before a forced break, spaces hang only as far as they overflow. */
    if (line->is_last)
        line->hanging = fl_clamp(x - line->room, 0, line->hanging);
    line->width = x - line->hanging;
}

void fl_break_line(fl_inline_run *run, fl_line *line) {
    find_end(run, line);
    list_parts(run, line);
    measure(line);
}
