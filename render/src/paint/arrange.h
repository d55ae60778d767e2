/* Puts the items of a tree of layers in painting order, each with its place, clip and fading. The raster, hit
 * testing and wheel scrolling all read this one list, so they always agree. Any thread may make it. */
#ifndef FL_PAINT_ARRANGE_H
#define FL_PAINT_ARRANGE_H

#include "frameloop/containers.h"
#include "paint/display_list.h"

/* Scrolling that the compositor has done, and that the page has yet to commit. */
typedef struct {
    uint64_t node;
    fl_point delta;
    uint64_t number; /* from 1, in the order of the turns */
} fl_wheel_turn;

typedef struct {
    const fl_layer *root; /* may be NULL */
    double scale;
    fl_rect area;       /* in device pixels. What lies outside it is left out */
    bool wants_regions; /* and not ink */
    fl_time time;       /* at which motions are sampled; FL_NEVER: they stand as the page last had them */
    const fl_wheel_turn *turns;
    size_t turn_count;
    uint64_t last_turn; /* those up to this number are in the layers already */
} fl_view;

/* Indices count from 1, and 0 is none. */

/* A clip that is no upright rectangle. */
typedef struct {
    fl_rounded_rect shape; /* snapped */
    cairo_matrix_t to_device;
    uint32_t outer;
    uint64_t digest; /* of it and those around it */
} fl_clip;

typedef struct {
    const fl_layer *layer;
    fl_point offset; /* with the wheel's turns */
    uint32_t outer;  /* the one that scrolls it */
} fl_scroll_box;

/* An item; or the start or the end of a group that fades as one. */
typedef struct {
    const fl_item *item;
    cairo_matrix_t to_device;
    fl_point shift; /* the part of a pixel that the item is moved by before it is snapped */
    fl_rect extent; /* the whole device pixels that it may touch, within upright clips */
    float alpha;
    bool ends_group;
    uint32_t clip, next;
    uint32_t scroll_box; /* for a region: the innermost that a wheel over it would move */
    uint64_t node;
} fl_command;

/* All zero at first. It can be filled again and again. */
typedef struct {
    FL_ARRAY(fl_command) commands; /* linked in painting order */
    uint32_t first;
    FL_ARRAY(fl_clip) clips;
    FL_ARRAY(fl_scroll_box) scroll_boxes; /* the first is the viewport */
    FL_ARRAY(struct fl_stacked) stacked;
} fl_arrangement;

/* False when memory runs out. The result points into the layers. */
bool fl_arrange(const fl_view *view, fl_arrangement *arrangement);
void fl_arrangement_release(fl_arrangement *arrangement);

static inline const fl_command *fl_command_at(const fl_arrangement *arrangement, uint32_t index) {
    return index ? &arrangement->commands.items[index - 1] : NULL;
}

/* hit_test.c. The topmost region at a point of the viewport, in CSS pixels; NULL if there is none. Those
 * below it follow it. */
const fl_command *fl_find_region(fl_view view, fl_point point, fl_arrangement *arrangement);

#endif
