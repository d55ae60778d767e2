/* Arithmetic on premultiplied ARGB pixels, one or four at a time. It rounds as cairo does. */
#ifndef FL_BLEND_H
#define FL_BLEND_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

static inline fl_four fl_four_of(uint32_t value) {
    return (fl_four){value, value, value, value};
}

static inline fl_four fl_spread_bytes(const uint8_t bytes[4]) {
#ifdef __SSE2__
    int32_t word;
    memcpy(&word, bytes, sizeof word);
    __m128i zero = _mm_setzero_si128();
    return (fl_four)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero), zero);
#else
    return (fl_four){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

static inline bool fl_is_blank(fl_four pixels) {
    uint64_t halves[2];
    memcpy(halves, &pixels, sizeof halves);
    return !(halves[0] | halves[1]);
}

/* Puts the first `count` of four pixels over those at `to`. Up to `room` of those may be written back as they
 * were, which is faster than one at a time. */
static inline void fl_blend_four(uint32_t *to, fl_four top, int count, int room) {
    if (room < 4) {
        for (int i = 0; i < count; i++)
            to[i] = top[i] + fl_scale_pixel(to[i], ~top[i] >> 24);
        return;
    }
    typedef int32_t lanes __attribute__((vector_size(16)));
    top &= (fl_four)((lanes){0, 1, 2, 3} < count);
    fl_four below;
    memcpy(&below, to, sizeof below);
    below = top + fl_scale_four(below, ~top >> 24);
    memcpy(to, &below, sizeof below);
}

/* Adds the first `count` of four pixels to those at `to`. A channel stops at its greatest value. */
static inline void fl_add_four(uint32_t *to, fl_four top, int count) {
    typedef uint8_t bytes __attribute__((vector_size(16)));
    fl_four below = {to[0], count > 1 ? to[1] : 0, count > 2 ? to[2] : 0, count > 3 ? to[3] : 0};
    bytes sum = (bytes)below + (bytes)top;
    below = (fl_four)(sum | (bytes)(sum < (bytes)top));
    if (count >= 4)
        memcpy(to, &below, sizeof below);
    else
        for (int i = 0; i < count; i++)
            to[i] = below[i];
}

static inline void fl_fill_row(uint32_t *row, int start, int end, int stride, uint32_t color) {
    fl_four four = fl_four_of(color);
    for (; color >= 0xFF000000 && start + 4 <= end; start += 4)
        memcpy(row + start, &four, sizeof four);
    for (; start + 4 <= end; start += 4)
        fl_blend_four(row + start, four, 4, 4);
    if (start < end)
        fl_blend_four(row + start, four, end - start, stride - start);
}

/* Asks for the `count` pixels after the next `count`. A tile's rows are too short for the processor to
 * foresee. */
static inline void fl_prefetch_beyond(const void *row, uintptr_t count) {
    for (uintptr_t at = count * 4; at < count * 8; at += 64)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the end, where no pointer may go */
        __builtin_prefetch((const void *)((uintptr_t)row + at));
}

#endif
