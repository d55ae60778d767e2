/* A hash that is the same in every run, built up a number at a time. */
#ifndef CLI_HASH_H
#define CLI_HASH_H

#include <stdint.h>

static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    hash = (hash ^ number ^ hash >> 31) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 29;
}

#endif
