/* Arithmetic on premultiplied ARGB pixels, as many at a time as the compiler's target allows. It rounds as
 * cairo does. */
#ifndef FL_PEN_BLEND_H
#define FL_PEN_BLEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#define FL_LANES 8
#define FL_LANE_NUMBERS ((fl_integers){0, 1, 2, 3, 4, 5, 6, 7})
#define FL_X86(operation) _mm256_##operation
typedef __m256i fl_register;
#else
#define FL_LANES 4
#define FL_LANE_NUMBERS ((fl_integers){0, 1, 2, 3})
#ifdef __SSE2__
#include <emmintrin.h>
#define FL_X86(operation) _mm_##operation
typedef __m128i fl_register;
#endif
#endif

/* So that each caller gets its own copy, without the tests for what it leaves out. */
#define FL_IN_LINE static inline __attribute__((always_inline))

typedef uint32_t fl_lanes __attribute__((vector_size(4 * FL_LANES)));
typedef int32_t fl_integers __attribute__((vector_size(4 * FL_LANES)));
typedef uint16_t fl_halves __attribute__((vector_size(4 * FL_LANES)));

static inline fl_lanes fl_lanes_of(uint32_t value) {
    return (fl_lanes){0} + value;
}

static inline fl_halves fl_by_255(fl_halves product) {
    product += 0x80;
#ifdef FL_X86
    return (fl_halves)FL_X86(mulhi_epu16)((fl_register)product, FL_X86(set1_epi16)(0x101));
#else
    return (product + (product >> 8)) >> 8;
#endif
}

/* All channels times share / 255. */
static inline fl_lanes fl_scale(fl_lanes pixels, fl_lanes shares) {
    fl_halves factor = (fl_halves)(shares | shares << 16);
    return (fl_lanes)(fl_by_255(((fl_halves)pixels & 0xFF) * factor) |
                      fl_by_255(((fl_halves)pixels >> 8) * factor) << 8);
}

static inline uint32_t fl_scale_pixel(uint32_t pixel, uint32_t share) {
    return fl_scale((fl_lanes){pixel}, (fl_lanes){share})[0];
}

static inline fl_lanes fl_spread_bytes(const uint8_t bytes[FL_LANES]) {
#ifdef __AVX2__
    return (fl_lanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
#else
    return (fl_lanes){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

/* The words that start `at` bytes on. */
static inline fl_lanes fl_gather(const void *base, fl_integers at) {
#ifdef __AVX2__
    return (fl_lanes)_mm256_i32gather_epi32(base, (fl_register)at, 1);
#else
    uint32_t words[FL_LANES];
    for (int i = 0; i < FL_LANES; i++)
        memcpy(&words[i], (const char *)base + at[i], sizeof *words);
    return (fl_lanes){words[0], words[1], words[2], words[3]};
#endif
}

static inline bool fl_is_blank(fl_lanes pixels) {
#ifdef __AVX2__
    return _mm256_testz_si256((fl_register)pixels, (fl_register)pixels);
#else
    uint64_t halves[2];
    memcpy(halves, &pixels, sizeof halves);
    return !(halves[0] | halves[1]);
#endif
}

static inline bool fl_is_opaque(fl_lanes pixels) {
    return fl_is_blank(~pixels >> 24);
}

/* The others become clear. */
static inline fl_lanes fl_first_lanes(fl_lanes pixels, int count) {
    return pixels & (fl_lanes)(FL_LANE_NUMBERS < count);
}

/* These two touch no more than `room` pixels. */
FL_IN_LINE fl_lanes fl_load(const uint32_t *from, int room) {
    fl_lanes pixels = {0};
    if (room >= FL_LANES) {
        memcpy(&pixels, from, sizeof pixels);
        return pixels;
    }
#ifdef __AVX2__
    return (fl_lanes)_mm256_maskload_epi32((const int *)from, (fl_register)(FL_LANE_NUMBERS < room));
#else
    return (fl_lanes){from[0], room > 1 ? from[1] : 0, room > 2 ? from[2] : 0};
#endif
}

FL_IN_LINE void fl_store(uint32_t *to, fl_lanes pixels, int room) {
    if (room >= FL_LANES) {
        memcpy(to, &pixels, sizeof pixels);
        return;
    }
#ifdef __AVX2__
    _mm256_maskstore_epi32((int *)to, (fl_register)(FL_LANE_NUMBERS < room), (fl_register)pixels);
#else
    for (int i = 0; i < room; i++)
        to[i] = pixels[i];
#endif
}

/* Puts pixels over those at `to`. A clear one changes nothing, so a row's last few are drawn as a full set
 * where there is room, which is faster. */
FL_IN_LINE void fl_blend(uint32_t *to, fl_lanes top, int room) {
    fl_store(to, top + fl_scale(fl_load(to, room), ~top >> 24), room);
}

/* A channel stops at its greatest value. */
FL_IN_LINE void fl_add(uint32_t *to, fl_lanes top, int room) {
    typedef uint8_t bytes __attribute__((vector_size(sizeof top)));
    bytes sum = (bytes)fl_load(to, room) + (bytes)top;
    fl_store(to, (fl_lanes)(sum | (bytes)(sum < (bytes)top)), room);
}

FL_IN_LINE void fl_fill_row(uint32_t *row, int start, int end, int stride, uint32_t color) {
    fl_lanes colors = fl_lanes_of(color);
    if (color >= 0xFF000000 && start + FL_LANES <= end) {
        for (; start + FL_LANES < end; start += FL_LANES)
            fl_store(row + start, colors, FL_LANES);
        fl_store(row + end - FL_LANES, colors, FL_LANES);
        return;
    }
    for (; start + FL_LANES <= end; start += FL_LANES)
        fl_blend(row + start, colors, FL_LANES);
    if (start < end)
        fl_blend(row + start, fl_first_lanes(colors, end - start), stride - start);
}

/* Asks for the `count` pixels after the next `count`. A tile's rows are too short for the processor to
 * foresee. */
static inline void fl_prefetch_beyond(const void *row, uintptr_t count) {
    for (uintptr_t at = count * 4; at < count * 8; at += 64)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the end, where no pointer may go */
        __builtin_prefetch((const void *)((uintptr_t)row + at));
}

#endif
