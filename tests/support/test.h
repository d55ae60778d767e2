/* cmocka with the headers that it needs, and seeded random numbers for property tests. */
#ifndef FL_TEST_H
#define FL_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* From 0 up to, but not including, `bound`. Any `state` is a good seed. */
uint32_t test_random(uint64_t *state, uint32_t bound);

#endif
