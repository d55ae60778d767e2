/* cmocka with the headers that it needs, and helpers for every layer's tests. */
#ifndef FL_TEST_H
#define FL_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* From 0 up to, but not including, `bound`. Any `state` is a good seed. */
uint32_t test_random(uint64_t *state, uint32_t bound);

/* What the process has allocated and not yet freed. */
size_t test_bytes_in_use(void);

/* Group fixtures for cmocka: the tests work in an empty folder. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
/* Makes the folders that it needs. */
void write_file(const char *path, const char *text);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_between(value, least, most) check_between(value, least, most, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);
void check_between(double value, double least, double most, const char *file, int line);

#endif
