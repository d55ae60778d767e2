/* Lets a test give a small program as text, run it on the virtual clock, and compare what it logged.
 *
 *   word                      logs the word; a final # stands for the count of the enclosing block's runs
 *   timeout(10) { ... }       posts the block: also interval, raf, idle(timeout), micro, tick, io(latency),
 *                             and message, immediate and the other sources, which may take a delay
 *   layout() or layout { }    asks for a rendering step, which logs its name and then runs the block, once
 *   a=timeout(10) { ... }     keeps the id under one letter, for cancel(a), ref(a), unref(a) and promote(a)
 *   times(3)                  makes the enclosing block run three times, by posting it again at this point
 *                             or, in an interval, by cancelling it
 *   first { ... }             runs only in the enclosing block's first run
 *   work(5) hide() show() stop()
 *   now() stamp() left()      log the time, the frame's time stamp or the idle time left, in whole ms
 */
#ifndef FL_TEST_PAGE_H
#define FL_TEST_PAGE_H

#include "frameloop/containers.h"
#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "support/test.h"

/* A bit for each of fl_profiles. */
enum {
    CHROMIUM = 1,
    FIREFOX = 2,
    SPEC = 4,
    NODE = 8,
    NODE10 = 16,
    BROWSERS = CHROMIUM | FIREFOX | SPEC,
    NODES = NODE | NODE10,
};

/* Runs `program` to its end under each of `profiles`. */
void expect(unsigned profiles, const char *program, const char *log);

/* For tests that also need the C API. */
typedef struct test_page test_page;

/* Posts `program` as the main script of a new loop. `options` may be NULL. */
test_page *page_open(const fl_loop_options *options, const char *program);
fl_loop *page_loop(const test_page *page);
const char *page_text(const test_page *page);
void page_log(test_page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Compares the log, and frees the page with its loop. */
void page_close(test_page *page, const char *log);

/* A test is a function whose name is a sentence. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
