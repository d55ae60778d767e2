/* Kernel: fills an outline, by summing its cells along each row. Between two touched blocks the sum stands
 * still. */
#ifndef FL_PEN_SWEEP_H
#define FL_PEN_SWEEP_H

#include "pen/texture.h"

/* Each lane, plus all those before it. */
static inline fl_lanes running_sums(fl_lanes cells) {
#ifdef __AVX2__
    cells += (fl_lanes)_mm256_slli_si256((fl_register)cells, 4);
    cells += (fl_lanes)_mm256_slli_si256((fl_register)cells, 8);
    fl_register lasts = _mm256_shuffle_epi32((fl_register)cells, 0xFF);
    return cells + (fl_lanes)_mm256_permute2x128_si256(lasts, lasts, 0x08);
#else
    cells += (fl_lanes){0, cells[0], cells[1], cells[2]};
    return cells + (fl_lanes){0, 0, cells[0], cells[1]};
#endif
}

static inline fl_lanes shares_of(fl_lanes sums, bool even_odd) {
    if (even_odd)
        sums = ((sums + FL_WHOLE_CELL) & (2 * FL_WHOLE_CELL - 1)) - FL_WHOLE_CELL;
    fl_floats size = fl_absolute(fl_to_floats((fl_integers)sums));
    return fl_to_shares(fl_least(size * (1.0F / FL_WHOLE_CELL), fl_all(1)));
}

FL_IN_LINE void sweep_row(const fl_pen *pen, bool is_plain, const fl_outline *o, int y, bool even_odd) {
    inked_row row = row_at(pen, is_plain, o->area.x, o->area.y + y);
    uint32_t *cells = o->cells + (ptrdiff_t)y * o->stride, sum = 0;
    uint64_t *touched = o->touched + (ptrdiff_t)y * o->words;
    int x = 0, left = o->area.x, width = o->area.width;
    for (int word = 0; word < o->words; word++) {
        for (; touched[word]; touched[word] &= touched[word] - 1) {
            int block = (word * 64 + __builtin_ctzll(touched[word])) * FL_CELL_BLOCK;
            if (sum && x < block)
                put_run(&row, left + x, left + block, shares_of(fl_lanes_of(sum), even_odd)[0]);
            for (x = block; x < block + FL_CELL_BLOCK; x += FL_LANES) {
                fl_lanes sums = sum + running_sums(fl_load(cells + x, FL_LANES));
                fl_store(cells + x, fl_lanes_of(0), FL_LANES);
                sum = sums[FL_LANES - 1];
                if (x < width)
                    put(&row, left + x, fl_first_lanes(shares_of(sums, even_odd), width - x));
            }
        }
    }
    if (sum)
        put_run(&row, left + x, left + width, shares_of(fl_lanes_of(sum), even_odd)[0]);
}

static void fill_outline(const fl_pen *pen, fl_outline *outline, bool even_odd) {
    fl_pen own = *pen;
    fl_outline o = *outline;
    for (int y = 0; y < o.area.height; y++) {
        if (own.texture || own.adds)
            sweep_row(&own, false, &o, y, even_odd);
        else
            sweep_row(&own, true, &o, y, even_odd);
    }
}

#endif
