#include "views/hud_picture.h"

#include <math.h>

/* The layout, for a page that is 800 CSS pixels wide. */
enum {
    USUAL_WIDTH = 800,
    MARGIN = 10,
    LINE = 28,
    MARKS_TOP = 2 * LINE + 4,
    PLOT_TOP = MARKS_TOP + 12,
    PLOT_BOTTOM = 160,
    LEGEND_HEIGHT = 28,
    KEYS_HEIGHT = 20,
    AXIS_WIDTH = 80,
    COLUMN_WIDTH = 9,
    FIGURES_WIDTH = 330,
    TOP_IN_FRAMES = 16,
};

static double zoom_for(double page_width) {
    return CLAMP(page_width / USUAL_WIDTH, 0.7, 1.6);
}

int hud_picture_height(double page_width, bool has_keys) {
    return 2 *
           (int)ceil((PLOT_BOTTOM + LEGEND_HEIGHT + (has_keys ? KEYS_HEIGHT : 0)) * zoom_for(page_width) / 2);
}

static double width_of(const hud_picture *p) {
    return p->width / p->chart.scale;
}

static chart_plot plot_of(const hud_picture *p) {
    double width = fmax(width_of(p) - AXIS_WIDTH - MARGIN, COLUMN_WIDTH);
    return (chart_plot){
        {AXIS_WIDTH, PLOT_TOP, width, PLOT_BOTTOM - PLOT_TOP}, p->budget, p->budget * TOP_IN_FRAMES, 14};
}

static bool draw_frame(hud_picture *p, const hud_content *content, int width, float scale) {
    *p = (hud_picture){p->chart, .budget = content->budget, .width = width, .scale = scale};
    double page_width = (double)width / scale;
    int height = (int)lroundf((float)hud_picture_height(page_width, content->keys) * scale);
    if (!chart_reset(&p->chart, width, height, zoom_for(page_width) * scale))
        return false;
    chart_plot plot = plot_of(p);
    chart_fill(&p->chart, (chart_box){0, 0, width_of(p), 1.5},
               CHART_FAINT_INK); /* the page may be dark too */
    chart_axis(&p->chart, &plot);
    chart_legend(&p->chart, MARGIN, PLOT_BOTTOM + LEGEND_HEIGHT / 2.0,
                 16 * fmin(width_of(p) / USUAL_WIDTH, 1), 0);
    if (content->keys)
        chart_text(&p->chart, MARGIN, PLOT_BOTTOM + LEGEND_HEIGHT + KEYS_HEIGHT / 2.0 - 1,
                   (chart_pen){14, CHART_FAINT_INK, .room = width_of(p) - 2 * MARGIN}, content->keys);
    return true;
}

static void draw_line(hud_picture *p, hud_line *drawn, const hud_line *line, chart_box box, chart_pen pen) {
    if (drawn->color == line->color && strcmp(drawn->text, line->text) == 0)
        return;
    *drawn = *line;
    pen.color = line->color;
    pen.room = box.width - 2 * MARGIN;
    chart_fill(&p->chart, box, CHART_PAPER);
    chart_text(&p->chart, box.x + MARGIN + pen.room * pen.anchor, box.y + box.height / 2, pen, line->text);
}

static void draw_columns(hud_picture *p, const hud_content *content) {
    chart *c = &p->chart;
    chart_plot plot = plot_of(p);
    chart_box box = plot.box;
    /* Whole pixels, or columns would shimmer as they scroll. */
    double step = ceil(fmax(COLUMN_WIDTH, box.width / HUD_COLUMNS) * c->scale) / c->scale;
    size_t count = MIN(content->column_count, (size_t)(box.width / step));
    chart_fill(c, (chart_box){box.x, MARKS_TOP, box.width + 1, PLOT_BOTTOM - MARKS_TOP}, CHART_PAPER);
    chart_clear(c, &plot);
    for (size_t age = 1; age <= count; age++) {
        const chart_column *column = &content->columns[content->column_count - age];
        double left = box.x + box.width - (double)age * step;
        chart_column_draw(c, &plot, column, left, left + step);
        if (column->dropped)
            chart_drop_mark(c,
                            (chart_box){left, MARKS_TOP + 1, step - 1 / c->scale, PLOT_TOP - MARKS_TOP - 2});
    }
}

fl_pixels hud_picture_draw(hud_picture *p, const hud_content *content, int width, float scale) {
    /* A measured period wavers by a hair, which is not worth a new axis. */
    bool is_same = width == p->width && scale == p->scale && llabs(content->budget - p->budget) < FL_US(20);
    if (!is_same && !draw_frame(p, content, width, scale)) {
        p->width = 0;
        return (fl_pixels){0};
    }
    double whole = width_of(p), split = fmin(FIGURES_WIDTH, whole * 0.45);
    draw_line(p, &p->figures, &content->figures, (chart_box){0, 2, split, LINE},
              (chart_pen){22, .is_bold = true});
    draw_line(p, &p->state, &content->state, (chart_box){split, 2, whole - split, LINE},
              (chart_pen){18, .is_bold = true, .anchor = 1});
    draw_line(p, &p->news, &content->news, (chart_box){0, LINE + 2, whole, LINE - 2},
              (chart_pen){19, .is_bold = true});
    draw_columns(p, content);
    return chart_pixels(&p->chart);
}

void hud_picture_warm_up(hud_picture *p) {
    hud_line line = {"▼ ✖ 0", CHART_INK};
    hud_picture_draw(p, &(hud_content){line, line, line, "0", .budget = FL_MS(1)}, USUAL_WIDTH, 1);
    p->width = 0;
}

void hud_picture_release(hud_picture *p) {
    chart_release(&p->chart);
}
