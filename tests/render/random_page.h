/* A page that changes at random, and its twin built from nothing. */
#ifndef FL_TEST_RANDOM_PAGE_H
#define FL_TEST_RANDOM_PAGE_H

#include "render/page.h"

typedef struct {
    page *page;
    uint64_t random;
    fl_node *list; /* these three are a list's */
    uint32_t flavour;
    bool is_flex;
} random_page;

random_page random_page_open(uint64_t seed);
/* Makes a few changes to the tree, classes, sheets, inline styles, text, scroll offsets and viewport, with
 * reads and frames among them, and runs until they are shown. */
void random_page_change(random_page *r);
/* A page with one long list or log, which mostly grows at its end. */
random_page random_list_open(uint64_t seed);
/* Makes one change, and runs no frame. */
void random_list_change(random_page *r);
/* A settled page with the same nodes, viewport and scroll offsets. */
page *random_page_twin(const random_page *r);

#endif
