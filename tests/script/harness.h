/* Runs JavaScript in this process on the virtual clock, and then takes everything apart, so that a leak
 * fails. */
#ifndef FL_TEST_HARNESS_H
#define FL_TEST_HARNESS_H

#include "support/test.h"

#include <frameloop/loop.h>
#include <frameloop/script.h>

typedef struct {
    const char *profile; /* chromium */
    const char *name;    /* of the main file: main.js */
    fl_time duration;    /* 60 s, in which a sleep counts for 1 s at most */
    fl_time task_limit;
    size_t memory_limit;
    uint64_t seed;
    void (*on_log)(const char *line); /* it gets each logged line, in place of `out` */
} run_options;

/* The strings last until the next run. Lines are joined by "|", with none at the end. */
typedef struct {
    const char *out, *err, *notices, *pending;
    int exit_code;
    fl_status status;
    fl_time time; /* at the end */
} run_result;

run_result run_with(run_options options, const char *code);

/* Asserts that the code prints `expected`, and ends with no error. */
#define assert_prints(profile_name, code, expected) \
    check_prints((run_options){.profile = (profile_name)}, code, expected, __FILE__, __LINE__)
/* The same for a page, under Chromium's profile. */
#define assert_page_prints(html, expected) \
    check_prints((run_options){.name = "main.html"}, html, expected, __FILE__, __LINE__)
void check_prints(run_options options, const char *code, const char *expected, const char *file, int line);

#endif
