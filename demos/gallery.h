/* The pages of demos/pages, which the build turns into data. Each is whole: it loads no other file. */
#ifndef DEMOS_GALLERY_H
#define DEMOS_GALLERY_H

#include <stddef.h>

typedef struct {
    const char *name, *title, *html;
} gallery_page;

extern const gallery_page gallery_pages[];
extern const size_t gallery_page_count;

#endif
