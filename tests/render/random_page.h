/* A page that changes at random, and remembers enough to build its twin from nothing. */
#ifndef FL_TEST_RANDOM_PAGE_H
#define FL_TEST_RANDOM_PAGE_H

#include "render/page.h"

enum { MOST_ELEMENTS = 96, MOST_PROPERTIES = 32 };

typedef struct {
    fl_node *node; /* NULL once it has been removed */
    size_t parent;
    const char *text; /* comes before its child elements */
    char values[MOST_PROPERTIES][96];
} remembered_element;

typedef struct {
    page *page;
    uint64_t random;
    remembered_element elements[MOST_ELEMENTS]; /* the root, the body, and the rest as they were added */
    size_t count;
} random_page;

random_page *random_page_open(uint64_t seed);
void random_page_close(random_page *r);
/* Makes a few changes, with reads of geometry among them, and runs until they are shown. */
void random_page_change(random_page *r);
/* A settled page with the same content, viewport and scroll position. `nodes` gets each element's twin. */
page *random_page_twin(const random_page *r, fl_node *nodes[MOST_ELEMENTS]);

#endif
