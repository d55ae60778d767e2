/* Arithmetic on premultiplied ARGB pixels, one or four at a time. It rounds as cairo does. */
#ifndef FL_BLEND_H
#define FL_BLEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A second copy of the function for processors with AVX2, chosen as the program loads. It gives the same
 * pixels. ThreadSanitizer is not ready that early. */
#if defined __x86_64__ && defined __GLIBC__ && !defined __clang__ && !defined __SANITIZE_THREAD__
#define FL_ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default"), flatten))
#else
#define FL_ALSO_FOR_AVX2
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

/* The others become clear. */
static inline fl_four fl_first_of_four(fl_four pixels, int count) {
    typedef int32_t lanes __attribute__((vector_size(16)));
    return pixels & (fl_four)((lanes){0, 1, 2, 3} < count);
}

/* Puts the first `count` of four pixels over those at `to`. Up to `room` of those may be written back as they
 * were, which is faster than one at a time. */
static inline void fl_blend_four(uint32_t *to, fl_four top, int count, int room) {
    if (room < 4) {
        for (int i = 0; i < count; i++)
            to[i] = top[i] + fl_scale_pixel(to[i], ~top[i] >> 24);
        return;
    }
    top = fl_first_of_four(top, count);
    fl_four below;
    memcpy(&below, to, sizeof below);
    below = top + fl_scale_four(below, ~top >> 24);
    memcpy(to, &below, sizeof below);
}

static inline void fl_blend_row(uint32_t *to, const uint32_t *from, int length, uint32_t alpha) {
    int i = 0;
    for (fl_four four[2]; i + 8 <= length; i += 8) {
        memcpy(&four[0], from + i, sizeof *four);
        memcpy(&four[1], from + i + 4, sizeof *four);
        if (fl_is_blank(four[0] | four[1])) /* much of a canvas is clear */
            continue;
        if (alpha == 255 && fl_is_blank(~(four[0] & four[1]) >> 24)) {
            memcpy(to + i, from + i, sizeof four);
            continue;
        }
        for (int k = 0; k < 2; k++)
            fl_blend_four(to + i + (ptrdiff_t)4 * k,
                          alpha == 255 ? four[k] : fl_scale_four(four[k], fl_four_of(alpha)), 4, 4);
    }
    for (fl_four four; i + 4 <= length; i += 4) {
        memcpy(&four, from + i, sizeof four);
        fl_blend_four(to + i, fl_scale_four(four, fl_four_of(alpha)), 4, 4);
    }
    for (; i < length; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the row was written as bytes */
        fl_blend_four(to + i, (fl_four){fl_scale_pixel(from[i], alpha)}, 1, 1);
}

/* Adds the first `count` of four pixels to those at `to`. A channel stops at its greatest value. */
static inline void fl_add_four(uint32_t *to, fl_four top, int count, int room) {
    typedef uint8_t bytes __attribute__((vector_size(16)));
    bytes below = {0}, more = (bytes)fl_first_of_four(top, count);
    if (room < 4)
        memcpy(&below, to, sizeof *to * (size_t)room);
    else
        memcpy(&below, to, sizeof below);
    below += more;
    below |= (bytes)(below < more);
    if (room < 4)
        memcpy(to, &below, sizeof *to * (size_t)room);
    else
        memcpy(to, &below, sizeof below);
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
