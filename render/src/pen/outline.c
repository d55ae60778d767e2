/* Turns the edges of an outline into cells. A cell holds how much more of its pixel is covered than of the
 * one before, so a row's running sum is its coverage. The numbers are whole, and a closed outline sums to
 * nothing.
 */
#include "pen/pen.h"

#include <stdlib.h>

/* 16 MiB. */
enum { MOST_CELLS = 4 << 20 };

/* What it held was all zero. */
static void *grown(void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity)
        return items;
    free(items);
    count = MAX(count, 2 * *capacity);
    items = calloc(count, size);
    *capacity = items ? count : 0;
    return items;
}

bool fl_outline_begin(fl_outline *o, fl_pixel_rect area) {
    int blocks = area.width / FL_CELL_BLOCK + 1; /* an edge also reaches the cell after its own */
    o->area = area;
    o->stride = blocks * FL_CELL_BLOCK;
    o->words = (blocks + 63) / 64;
    size_t cells = (size_t)o->stride * (size_t)area.height;
    if (!cells || cells > MOST_CELLS)
        return !cells;
    o->cells = grown(o->cells, &o->cell_capacity, cells, sizeof *o->cells);
    o->touched =
        grown(o->touched, &o->word_capacity, (size_t)o->words * (size_t)area.height, sizeof *o->touched);
    return o->cells && o->touched;
}

void fl_outline_release(fl_outline *outline) {
    free(outline->cells);
    free(outline->touched);
}

static inline void add_to_cell(uint32_t *cells, uint64_t *touched, int column, int cover) {
    unsigned block = (unsigned)column / FL_CELL_BLOCK;
    cells[column] += (uint32_t)cover;
    touched[block / 64] |= (uint64_t)1 << block % 64;
}

/* The integral of x, held between 0 and 1. */
static inline double ramp_area(double x) {
    return x <= 0 ? 0 : x < 1 ? x * x / 2 : x - 0.5;
}

/* The part of an edge that is in one row. `cover` is its height, with the sign of its direction. */
static inline void cross_row(const fl_outline *o, ptrdiff_t row, double left, double right, int cover) {
    uint32_t *cells = o->cells + row * o->stride;
    uint64_t *touched = o->touched + row * o->words;
    if (left >= o->area.width)
        return;
    int column = left > 0 ? (int)left : 0, given = 0;
    if (left >= 0 && right <= column + 1) {
        given = (int)(cover * (column + 1 - (left + right) / 2));
        add_to_cell(cells, touched, column++, given);
    } else if (right > 0) {
        double density = cover / MAX(right - left, 1e-9), end = MIN(right, o->area.width);
        for (; column < end; column++) {
            int covered = (int)(density * (ramp_area(column + 1 - left) - ramp_area(column + 1 - right)));
            add_to_cell(cells, touched, column, covered - given);
            given = covered;
        }
    }
    add_to_cell(cells, touched, column, cover - given);
}

/* In parts of a cell, from the top of the area. */
static inline int level_of(const fl_outline *o, double y) {
    return (int)(CLAMP(y - o->area.y, 0, o->area.height) * FL_WHOLE_CELL + 0.5);
}

void fl_outline_add(fl_outline *outline, fl_spot from, fl_spot to) {
    const fl_outline o = *outline; /* which no write to a cell can change */
    int sign = from.y < to.y ? 1 : -1;
    fl_spot top = sign > 0 ? from : to, bottom = sign > 0 ? to : from;
    int level = level_of(&o, top.y), end = level_of(&o, bottom.y);
    if (level == end)
        return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y), last_y = o.area.y + o.area.height;
    double x = top.x + MAX(o.area.y - top.y, 0) * slope - o.area.x;
    double last_x = bottom.x - MAX(bottom.y - last_y, 0) * slope - o.area.x;
    double step = (last_x - x) / (end - level);
    for (int row = level / FL_WHOLE_CELL; level < end; row++) {
        int height = MIN((row + 1) * FL_WHOLE_CELL, end) - level;
        double next = x + step * height;
        cross_row(&o, row, MIN(x, next), MAX(x, next), sign * height);
        x = next;
        level += height;
    }
}
