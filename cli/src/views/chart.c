#include "views/chart.h"

#include "message.h"
#include "views/surface.h"

#include <math.h>

/* After Okabe and Ito's colours, which stay apart for the colour-blind. Neighbours also differ in lightness.
 */
static const struct {
    const char *name;
    uint32_t color;
} parts[FL_ACTIVITY_COUNT] = {
    [FL_ACTIVITY_TASK] = {"task", 0xE69F00},
    [FL_ACTIVITY_MICROTASKS] = {"microtasks", 0xF7F08A},
    [FL_ACTIVITY_FRAME_CALLBACKS] = {"rAF", 0x56B4E9},
    [FL_ACTIVITY_STYLE] = {"style", 0xCC79A7},
    [FL_ACTIVITY_LAYOUT] = {"layout", 0x1F6FD0},
    [FL_ACTIVITY_PAINT] = {"paint", 0x2FD0A0},
    [FL_ACTIVITY_IDLE_CALLBACKS] = {"idle work", 0x9AA3B5},
    [FL_ACTIVITY_IDLE] = {"idle", 0x343A49},
};

enum { RULE_COLOR = 0x2A2F3C, DROPPED_COLOR = 0x5A2420 };

/* The share of a plot's height that lies below the budget. */
#define KNEE 0.45
#define LEAST_SHRINK 0.7
#define LONGEST_TEXT 400

static void set_color(chart *c, uint32_t color) {
    cairo_set_source_rgb(c->cairo, (color >> 16) / 255.0, (color >> 8 & 0xFF) / 255.0,
                         (color & 0xFF) / 255.0);
}

/* Fonts of its own, since the page's may belong to another thread. */
static PangoLayout *create_layout(void) {
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *grey = cairo_font_options_create();
    cairo_font_options_set_antialias(grey, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, grey);
    cairo_font_options_destroy(grey);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    g_object_unref(fonts);
    pango_layout_set_auto_dir(layout, false);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    return layout;
}

bool chart_reset(chart *c, int width, int height, double scale) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_destroy(c->cairo);
    c->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    c->layout = c->layout ? c->layout : create_layout();
    c->scale = scale;
    set_color(c, CHART_PAPER);
    cairo_paint(c->cairo);
    return cairo_status(c->cairo) == CAIRO_STATUS_SUCCESS;
}

void chart_release(chart *c) {
    cairo_destroy(c->cairo);
    cairo_surface_destroy(c->drop_mark);
    g_clear_object(&c->layout);
}

fl_pixels chart_pixels(const chart *c) {
    cairo_surface_t *surface = cairo_get_target(c->cairo);
    cairo_surface_flush(surface);
    return surface_pixels(surface, (float)c->scale);
}

void chart_fill(chart *c, chart_box box, uint32_t color) {
    double left = round(box.x * c->scale), top = round(box.y * c->scale);
    double width = round((box.x + box.width) * c->scale) - left;
    double height = round((box.y + box.height) * c->scale) - top;
    if (width <= 0 || height <= 0)
        return;
    set_color(c, color);
    cairo_rectangle(c->cairo, left, top, width, height);
    cairo_fill(c->cairo);
}

void chart_drop_mark(chart *c, chart_box box) {
    int width = (int)ceil(box.width * c->scale), height = (int)ceil(box.height * c->scale);
    if (!c->drop_mark || cairo_image_surface_get_width(c->drop_mark) != width ||
        cairo_image_surface_get_height(c->drop_mark) != height) {
        cairo_surface_destroy(c->drop_mark);
        c->drop_mark = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
        cairo_t *mask = cairo_create(c->drop_mark);
        cairo_move_to(mask, 0, 0);
        cairo_line_to(mask, width, 0);
        cairo_line_to(mask, width / 2.0, height);
        cairo_fill(mask);
        cairo_destroy(mask);
    }
    set_color(c, CHART_ALARM);
    cairo_mask_surface(c->cairo, c->drop_mark, round(box.x * c->scale), round(box.y * c->scale));
}

/* Gives the text's width in pixels. */
static double set_font(chart *c, double size, bool is_bold) {
    PangoFontDescription *font =
        pango_font_description_from_string(is_bold ? "sans-serif bold" : "sans-serif");
    pango_font_description_set_absolute_size(font, fmax(round(size * c->scale), 1) * PANGO_SCALE);
    pango_layout_set_font_description(c->layout, font);
    pango_font_description_free(font);
    int width;
    pango_layout_get_pixel_size(c->layout, &width, NULL);
    return width;
}

double chart_text(chart *c, double x, double y, chart_pen pen, const char *text) {
    g_autofree char *safe = printable(text, strnlen(text, LONGEST_TEXT), "");
    pango_layout_set_width(c->layout, -1);
    pango_layout_set_text(c->layout, safe, -1);
    double width = set_font(c, pen.size, pen.is_bold), room = pen.room * c->scale;
    if (room != 0 && width > room) {
        pango_layout_set_width(c->layout, (int)(fmax(room, 1) * PANGO_SCALE));
        pen.size = floor(pen.size * c->scale * fmax(room / width - 0.03, LEAST_SHRINK)) / c->scale;
        width = set_font(c, pen.size, pen.is_bold);
    }
    double baseline = (y + pen.size * 0.36) * c->scale; /* half the height of a capital below the middle */
    set_color(c, pen.color);
    cairo_move_to(c->cairo, round(x * c->scale - width * pen.anchor), round(baseline));
    pango_cairo_show_layout_line(c->cairo, pango_layout_get_line_readonly(c->layout, 0));
    cairo_new_path(c->cairo);
    return width / c->scale;
}

static double y_of(const chart_plot *plot, fl_time time) {
    double frames = (double)fl_earlier(time, plot->top) / (double)plot->budget;
    double share = frames <= 1
                       ? frames * KNEE
                       : KNEE + (1 - KNEE) * log(frames) / log((double)plot->top / (double)plot->budget);
    return plot->box.y + plot->box.height * (1 - share);
}

/* The next of 1, 2, 5, 10... ms after `tick` whose label has room; 0 after the last. */
static fl_time next_tick(const chart_plot *plot, fl_time tick) {
    static const int steps[] = {1, 2, 5};
    double apart = plot->text_size * 1.4;
    for (fl_time decade = FL_MS(1); decade <= plot->top && decade < FL_NEVER / 10; decade *= 10) {
        for (size_t i = 0; i < G_N_ELEMENTS(steps) && decade * steps[i] <= plot->top; i++) {
            double y = y_of(plot, decade * steps[i]);
            if (y_of(plot, tick) - y >= apart && fabs(y - y_of(plot, plot->budget)) >= apart)
                return decade * steps[i];
        }
    }
    return 0;
}

void chart_axis(chart *c, const chart_plot *plot) {
    char label[32];
    double x = plot->box.x - plot->text_size / 2;
    for (fl_time tick = 0; (tick = next_tick(plot, tick));) {
        bool is_long = tick >= FL_SECONDS(1);
        g_snprintf(label, sizeof label, "%g %s", fl_to_ms(tick) / (is_long ? 1000 : 1), is_long ? "s" : "ms");
        chart_text(c, x, y_of(plot, tick), (chart_pen){plot->text_size, CHART_FAINT_INK, .anchor = 1}, label);
    }
    g_snprintf(label, sizeof label, "%.*f ms", plot->budget < FL_MS(100), fl_to_ms(plot->budget));
    chart_text(c, x, y_of(plot, plot->budget), (chart_pen){plot->text_size, CHART_INK, true, .anchor = 1},
               label);
}

void chart_clear(chart *c, const chart_plot *plot) {
    chart_box box = plot->box;
    chart_fill(c, box, CHART_PAPER);
    for (fl_time tick = 0; (tick = next_tick(plot, tick));)
        chart_fill(c, (chart_box){box.x, y_of(plot, tick), box.width, plot->text_size / 14}, RULE_COLOR);
}

/* Halfway to the paper, in each channel. */
static uint32_t dimmed(uint32_t color) {
    return ((color & 0xFEFEFE) + (CHART_PAPER & 0xFEFEFE)) / 2;
}

/* The parts share the bar's height by their times, which a logarithmic scale would distort. */
static void draw_bar(chart *c, const chart_plot *plot, const chart_column *column, chart_box bar,
                     bool is_dim) {
    fl_time work = chart_column_work(column);
    double height = fmax(bar.y - y_of(plot, work), 2 / c->scale);
    for (size_t i = 0; i < CHART_PARTS && work; i++) {
        bar.height = height * (double)column->spent[i] / (double)work;
        bar.y -= bar.height;
        chart_fill(c, bar, is_dim ? dimmed(parts[i].color) : parts[i].color);
    }
}

void chart_column_draw(chart *c, const chart_plot *plot, const chart_column *column, double left,
                       double right) {
    double pixel = 1 / c->scale, bottom = plot->box.y + plot->box.height, budget = y_of(plot, column->budget);
    double width = right - left - (right - left >= 5 ? fmax(1, pixel) : 0);
    if (column->dropped)
        chart_fill(c, (chart_box){left, plot->box.y, width, plot->box.height}, DROPPED_COLOR);
    else
        chart_fill(c, (chart_box){left, budget, width, bottom - budget}, parts[FL_ACTIVITY_IDLE].color);

    int64_t vsyncs = column->last - column->first + 1;
    chart_box foot = {left, bottom, width, 0};
    draw_bar(c, plot, column, foot, vsyncs > 1);
    if (vsyncs > 1) {
        chart_column mean = {0};
        for (size_t i = 0; i < CHART_PARTS; i++)
            mean.spent[i] = column->within[i] / vsyncs;
        draw_bar(c, plot, &mean, foot, false);
    }
    double line = plot->text_size / 7;
    chart_fill(c, (chart_box){left, fmax(budget - line, plot->box.y), right - left, line}, CHART_INK);
}

void chart_legend(chart *c, double x, double y, double text_size, double row_height) {
    for (int item = 0; item <= FL_ACTIVITY_COUNT; item++) {
        bool is_mark = item == FL_ACTIVITY_COUNT;
        chart_box swatch = {x, y - text_size / 2, text_size, text_size};
        if (is_mark)
            chart_drop_mark(c, swatch);
        else
            chart_fill(c, swatch, parts[item].color);
        double width =
            chart_text(c, x + text_size * 1.3, y, (chart_pen){.size = text_size, .color = CHART_INK},
                       is_mark ? "dropped" : parts[item].name);
        x += row_height != 0 ? 0 : width + text_size * 2.1;
        y -= row_height;
    }
}
