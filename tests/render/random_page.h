/* A page that changes at random, and its twin built from nothing. */
#ifndef FL_TEST_RANDOM_PAGE_H
#define FL_TEST_RANDOM_PAGE_H

#include "render/page.h"

typedef struct {
    page *page;
    uint64_t random;
} random_page;

random_page random_page_open(uint64_t seed);
/* Makes a few changes to the tree, classes, sheets, inline styles, text, scroll offsets and viewport, with
 * reads and frames among them, and runs until they are shown. */
void random_page_change(random_page *r);
/* A settled page with the same nodes, viewport and scroll offsets. */
page *random_page_twin(const random_page *r);

#endif
