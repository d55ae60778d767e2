/* Quick hashes, for telling whether something has changed. */
#ifndef FL_DIGEST_H
#define FL_DIGEST_H

#include <stdint.h>
#include <string.h>

static inline uint64_t fl_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static inline uint64_t fl_mix_bytes(uint64_t hash, const void *bytes, size_t size) {
    const char *at = bytes;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = fl_mix(hash, word);
    }
    word = 0;
    memcpy(&word, at, size);
    return fl_mix(hash, word);
}

#endif
