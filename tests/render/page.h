/* A loop and a document on the virtual clock, with short ways to build, drive and look at them. */
#ifndef FL_TEST_PAGE_H
#define FL_TEST_PAGE_H

#include "frameloop/compositor.h"
#include "frameloop/dom.h"
#include "frameloop/event.h"
#include "frameloop/loop.h"
#include "support/test.h"

enum { WHITE = 0xFFFFFF, RED = 0xFF0000, BLUE = 0x0000FF };

#define PICK_FROM(random, array) ((array)[test_random(random, FL_COUNT_OF(array))])

typedef struct {
    fl_loop *loop;
    fl_document *document;
    fl_node *body;
    fl_target *window;
    unsigned events[FL_EVENT_KIND_COUNT]; /* how many of each the loop has emitted */
    char log[1024];
} page;

/* Either pointer may be NULL. */
page *page_open(const fl_loop_options *options, const fl_viewport *viewport);
void page_close(page *p);

/* A test whose state is an 800 by 600 page that has shown its first frame. */
#define PAGE_TEST(test) cmocka_unit_test_setup_teardown(test, page_setup, page_teardown)
int page_setup(void **state);
/* The same, with no margin around the body. */
#define BARE_PAGE_TEST(test) cmocka_unit_test_setup_teardown(test, page_setup_bare, page_teardown)
int page_setup_bare(void **state);
int page_teardown(void **state);

fl_node *page_add(fl_node *parent, const char *declarations);
/* Gives the <style>. */
fl_node *page_add_sheet(page *p, const char *text);
/* A deep copy for another document, which the caller releases. */
fl_node *page_copy(fl_document *document, const fl_node *node);
/* Runs until nothing is pending. */
void page_settle(page *p);
void page_send(page *p, fl_input input);
void page_click(page *p, float x, float y);

fl_pixels page_pixels(page *p);
/* 0xRRGGBB, at a device pixel. */
uint32_t pixel_at(const fl_pixels *pixels, int x, int y);
uint32_t page_pixel(page *p, int x, int y);

/* Adds to the log, after a space. */
void page_log(page *p, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* From now on, each rendering step logs its name. */
void page_log_steps(page *p);
/* Compares the log, and empties it. */
#define assert_log(p, expected) (assert_string_equal((p)->log, expected), (p)->log[0] = '\0')

#endif
