/* One picture with a labelled tile for each run. */
#ifndef CLI_COMPARE_SHEET_H
#define CLI_COMPARE_SHEET_H

#include <frameloop/compositor.h>

typedef struct sheet sheet;

/* For `count` pages like `page`, of which it reads the size and the scale. They shrink to fit in `room`, in
 * device pixels. If it `fills` the room they grow too, and stand in its middle. NULL when memory runs out. */
sheet *sheet_create(size_t count, const fl_pixels *page, fl_point room, bool fills);
/* Accepts NULL. */
void sheet_destroy(sheet *s);

/* Draws the damage, or all of the page if `is_whole` or if it is the tile's first. */
void sheet_draw_page(sheet *s, size_t index, const fl_pixels *page, bool is_whole);
/* The remark stands at the right, in the colour of a warning if `is_bad`. */
void sheet_draw_label(sheet *s, size_t index, const char *label, const char *remark, bool is_bad);

fl_pixels sheet_pixels(sheet *s);
/* Whether anything was drawn since the last call. */
bool sheet_take_change(sheet *s);
/* From the sheet's pixels to the CSS pixels of the page that is there; false if none is. */
bool sheet_locate(const sheet *s, fl_point *point);

#endif
