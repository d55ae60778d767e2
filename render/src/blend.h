/* Arithmetic on premultiplied ARGB pixels, one or four at a time. It rounds as cairo does. */
#ifndef FL_BLEND_H
#define FL_BLEND_H

#include <stdint.h>
#include <string.h>

typedef uint32_t fl_four __attribute__((vector_size(16)));

/* All channels times share / 255. */
static inline fl_four fl_scale_four(fl_four pixels, fl_four shares) {
    typedef uint16_t halves __attribute__((vector_size(16)));
    halves factor = (halves)(shares | shares << 16);
    halves even = ((halves)pixels & 0xFF) * factor + 0x80, odd = ((halves)pixels >> 8) * factor + 0x80;
    return (fl_four)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xFF00));
}

static inline uint32_t fl_scale_pixel(uint32_t pixel, uint32_t share) {
    return fl_scale_four((fl_four){pixel}, (fl_four){share})[0];
}

/* Puts the first `count` of four pixels over those at `to`. */
static inline void fl_blend_four(uint32_t *to, fl_four top, int count) {
    fl_four below;
    if (count >= 4) {
        memcpy(&below, to, sizeof below);
        below = top + fl_scale_four(below, ~top >> 24);
        memcpy(to, &below, sizeof below);
        return;
    }
    for (int i = 0; i < count; i++)
        to[i] = top[i] + fl_scale_pixel(to[i], ~top[i] >> 24);
}

#endif
