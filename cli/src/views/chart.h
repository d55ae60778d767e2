/* Draws frames as columns of work against their budget, for the HUD and for --timeline. */
#ifndef CLI_CHART_H
#define CLI_CHART_H

#include "views/chart_columns.h"

#include <frameloop/compositor.h>

#include <pango/pangocairo.h>

enum {
    CHART_PAPER = 0x14171F,
    CHART_INK = 0xFFFFFF,
    CHART_FAINT_INK = 0xB9C0CE,
    CHART_ALARM = 0xFF7A5C,
    CHART_NOTE = 0xFFD75E,
};

/* Every place and size is in the chart's own units, of which each is `scale` pixels. */
typedef struct {
    cairo_t *cairo;
    PangoLayout *layout;
    cairo_surface_t *drop_mark; /* the last one drawn, as a mask */
    double scale;
} chart;

/* Makes `c`, which is all zero at first, a blank chart of that many pixels. False for lack of memory. */
bool chart_reset(chart *c, int width, int height, double scale);
void chart_release(chart *c);
/* With no damage. */
fl_pixels chart_pixels(const chart *c);

typedef struct {
    double x, y, width, height;
} chart_box;

/* On whole pixels, which is both sharp and fast. */
void chart_fill(chart *c, chart_box box, uint32_t color);
/* The triangle that stands for a dropped frame, filling `box`. */
void chart_drop_mark(chart *c, chart_box box);

typedef struct {
    double size;
    uint32_t color;
    bool is_bold;
    double anchor; /* the share of the text that lies left of `x` */
    double room;   /* 0: any. A longer text shrinks somewhat, and then loses its middle */
} chart_pen;

/* One line of plain text, with its middle at `y`. Gives its width. */
double chart_text(chart *c, double x, double y, chart_pen pen, const char *text);

/* Heights are linear up to the budget and logarithmic above it, so a long block leaves short frames legible.
 */
typedef struct {
    chart_box box;
    fl_time budget, top;
    double text_size;
} chart_plot;

/* The labels left of the plot. */
void chart_axis(chart *c, const chart_plot *plot);
/* Blanks the plot, and rules it. */
void chart_clear(chart *c, const chart_plot *plot);
/* A column from `left` to `right`, with its piece of the budget's line. */
void chart_column_draw(chart *c, const chart_plot *plot, const chart_column *column, double left,
                       double right);
/* In the order of a column's parts, so that it can be read without telling colours apart: upwards from its
 * first item, or to the right if `row_height` is 0. */
void chart_legend(chart *c, double x, double y, double text_size, double row_height);

#endif
