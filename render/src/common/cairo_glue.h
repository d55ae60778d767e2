/* The few things that both a page's raster and a canvas ask of cairo. */
#ifndef FL_CAIRO_GLUE_H
#define FL_CAIRO_GLUE_H

#include "frameloop/compositor.h"

#include <cairo.h>

/* 0xRRGGBBAA, faded further by `alpha`. */
static inline void fl_set_color(cairo_t *cairo, uint32_t color, double alpha) {
    cairo_set_source_rgba(cairo, (color >> 24) / 255.0, (color >> 16 & 0xFF) / 255.0,
                          (color >> 8 & 0xFF) / 255.0, (color & 0xFF) / 255.0 * alpha);
}

static inline void fl_set_fill_rule(cairo_t *cairo, bool even_odd) {
    cairo_set_fill_rule(cairo, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

fl_status fl_write_png(cairo_surface_t *surface, fl_writer write, void *data);

#endif
