/* --timeline: all of a run's frames in one picture, of the size of a slide. */
#include "views/chart.h"
#include "views/conditions.h"
#include "views/png_file.h"
#include "views/view.h"

#include <inttypes.h>
#include <math.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    MARGIN = 60,
    LEFT = 200,
    RIGHT = 1620,
    TOP = 270,
    TEXT = 28,
    ROW = 52,
    MARK = 24
};
enum { MOST_COLUMNS = 640, MOST_GROUPS = 200, MOST_CAUSES = 256, LISTED_CAUSES = 3 };

/* The janks that have one cause at one place. */
typedef struct {
    fl_jank worst;
    uint64_t janks, dropped;
} culprit;

typedef struct {
    column_cutter cutter;
    /* In a long run a column stands for `group` vsyncs, and shows the one with the most work. */
    chart_column columns[MOST_COLUMNS];
    size_t column_count;
    int64_t group;
    culprit culprits[MOST_CAUSES];
    size_t culprit_count;
    uint64_t presented, dropped;
} timeline;

static void append_column(timeline *t, const chart_column *column) {
    chart_column *last = t->column_count ? &t->columns[t->column_count - 1] : NULL;
    if (!last || column->last - last->first >= t->group) {
        t->columns[t->column_count++] = *column;
        return;
    }
    if (chart_column_work(column) > chart_column_work(last))
        memcpy(last->spent, column->spent, sizeof last->spent);
    for (size_t i = 0; i < CHART_PARTS; i++)
        last->within[i] += column->within[i];
    last->last = column->last;
    last->end = column->end;
    last->dropped += column->dropped;
}

static void make_room(timeline *t, size_t most_columns) {
    for (size_t count; (count = t->column_count) > most_columns;) {
        t->group *= 2;
        t->column_count = 0;
        for (size_t i = 0; i < count; i++)
            append_column(t, &t->columns[i]);
    }
}

static void keep_column(const chart_column *column, void *data) {
    make_room(data, MOST_COLUMNS - 1);
    append_column(data, column);
}

static void count_presented(int64_t vsync, void *data) {
    (void)vsync;
    ((timeline *)data)->presented++;
}

static void keep_jank(const fl_jank *jank, void *data) {
    timeline *t = data;
    chart_columns_mark(t->columns, t->column_count, jank->vsync, jank->dropped);
    t->dropped += jank->dropped;
    culprit *c = t->culprits, *end = c + t->culprit_count, *least = c;
    for (; c < end && (c->worst.cause != jank->cause || c->worst.source.line != jank->source.line ||
                       g_strcmp0(c->worst.source.file, jank->source.file) != 0);
         c++)
        least = c->dropped < least->dropped ? c : least;
    if (c == end && t->culprit_count == MOST_CAUSES)
        *(c = least) = (culprit){0};
    t->culprit_count += c == end;
    if (jank->dropped > c->worst.dropped)
        c->worst = *jank;
    c->janks++;
    c->dropped += jank->dropped;
}

static int worst_first(const void *a, const void *b) {
    const culprit *first = a, *second = b;
    if (first->dropped != second->dropped)
        return first->dropped > second->dropped ? -1 : 1;
    return (first->worst.at > second->worst.at) - (first->worst.at < second->worst.at);
}

typedef struct {
    chart chart;
    chart_plot plot;
    fl_time length;
} slide;

static double x_of(const slide *s, fl_time time) {
    return s->plot.box.x + s->plot.box.width * (double)time / (double)s->length;
}

static void draw_time_axis(slide *s) {
    static const struct {
        const char *name;
        fl_time length, used_from;
    } units[] = {{"h", FL_SECONDS(3600), FL_SECONDS(3 * 3600)},
                 {"min", FL_SECONDS(60), FL_SECONDS(180)},
                 {"s", FL_SECONDS(1), FL_SECONDS(2)},
                 {"ms", FL_MS(1), 0}};
    size_t unit = 0;
    while (s->length < units[unit].used_from)
        unit++;
    double length = (double)s->length / (double)units[unit].length, step = pow(10, floor(log10(length)) - 1);
    step *= length / step <= 10.5 ? 1 : length / step <= 20.5 ? 2 : length / step <= 50.5 ? 5 : 10;
    chart_box box = s->plot.box;
    chart_fill(&s->chart, (chart_box){box.x, box.y + box.height, box.width, 2}, CHART_FAINT_INK);
    for (int i = 0; i * step <= length * 1.001; i++) {
        g_autofree char *label = g_strdup_printf("%g %s", i * step, units[unit].name);
        double x = box.x + box.width * i * step / length, y = box.y + box.height;
        chart_fill(&s->chart, (chart_box){x - 1, y, 2, 12}, CHART_FAINT_INK);
        chart_text(&s->chart, x, y + 36, (chart_pen){TEXT, CHART_FAINT_INK, .anchor = 0.5}, label);
    }
}

static void draw_columns(slide *s, const timeline *t) {
    chart_clear(&s->chart, &s->plot);
    /* One mark for each dropped frame, while they can be told apart. */
    double step = x_of(s, s->plot.budget * t->group) - s->plot.box.x;
    double mark = step >= 8 ? fmin(step, MARK) : MARK * 0.6, last_mark = -mark;
    for (const chart_column *column = t->columns; column < t->columns + t->column_count; column++) {
        double left = x_of(s, column->start), right = x_of(s, column->end), middle = (left + right) / 2;
        chart_column_draw(&s->chart, &s->plot, column, left, right);
        if (column->dropped && middle >= last_mark + mark * 0.9) {
            chart_drop_mark(&s->chart, (chart_box){middle - mark / 2, TOP - MARK - 4, mark, MARK});
            last_mark = middle;
        }
    }
}

static void draw_badge(chart *c, double x, double y, size_t index) {
    chart_fill(c, (chart_box){x - 20, y - 20, 40, 40}, CHART_INK);
    chart_text(c, x, y, (chart_pen){TEXT, CHART_PAPER, true, .anchor = 0.5},
               (char[]){(char)('1' + index), 0});
}

static void draw_culprits(slide *s, const timeline *t, size_t count) {
    double taken[LISTED_CAUSES];
    for (size_t i = 0; i < count; i++) {
        const culprit *c = &t->culprits[i];
        double x =
            x_of(s, c->worst.at + (fl_time)(c->worst.dropped / 2) * s->plot.budget - s->plot.budget / 2);
        for (size_t pass = 0; pass < i * i; pass++) /* badges that would overlap stand side by side */
            x = fabs(x - taken[pass % i]) < 44 ? taken[pass % i] + 44 : x;
        draw_badge(&s->chart, taken[i] = x, TOP - 60, i);

        double y = s->plot.box.y + s->plot.box.height + 120 + (double)i * ROW;
        g_autofree char *cause = chart_describe_jank(&c->worst);
        g_autofree char *often = g_strdup_printf(" in %" PRIu64 " janks, the worst", c->janks);
        g_autofree char *text =
            g_strdup_printf("%" PRIu64 " dropped%s at %.2f s: %s", c->dropped, c->janks > 1 ? often : "",
                            fl_to_ms(c->worst.at) / 1000, cause);
        draw_badge(&s->chart, MARGIN + 20, y, i);
        chart_text(&s->chart, MARGIN + 60, y, (chart_pen){34, CHART_INK, .room = WIDTH - 2 * MARGIN - 60},
                   text);
    }
}

static void draw_heading(slide *s, const timeline *t, const rig *r) {
    const char *operand = r->options->operand;
    g_autofree char *name = g_path_get_basename(operand && strcmp(operand, "-") != 0 ? operand : "frameloop");
    g_autofree char *title = g_strdup_printf("%s: %" PRIu64 " frame%s shown, %" PRIu64 " dropped", name,
                                             t->presented, t->presented == 1 ? "" : "s", t->dropped);
    g_autofree char *grouped =
        g_strdup_printf("%" PRId64 " frames: bright for their mean, dim for the longest", t->group);
    g_autofree char *conditions =
        g_strdup_printf("%.4g Hz, %s, %s clock. The white line is the budget. A column is %s.",
                        1e9 / (double)s->plot.budget, fl_loop_profile(r->loop)->name,
                        conditions_clock(r->loop), t->group > 1 ? grouped : "the work for one frame");
    chart_text(&s->chart, MARGIN, 76, (chart_pen){54, CHART_INK, true, .room = WIDTH - 2 * MARGIN}, title);
    chart_text(&s->chart, RIGHT + 40, TOP + 12, (chart_pen){.size = 24, .color = CHART_FAINT_INK},
               "logarithmic above");
    chart_text(&s->chart, RIGHT + 40, TOP + 42, (chart_pen){.size = 24, .color = CHART_FAINT_INK},
               "the budget");
    chart_text(&s->chart, MARGIN, 144, (chart_pen){TEXT, CHART_FAINT_INK, .room = WIDTH - 2 * MARGIN},
               conditions);
}

static exit_code finish(rig *r, void *self) {
    timeline *t = self;
    column_cutter_finish(&t->cutter);
    if (t->group > 1) /* with the single frames gone anyway, wide columns read better */
        make_room(t, MOST_GROUPS);
    qsort(t->culprits, t->culprit_count, sizeof *t->culprits, worst_first);
    size_t listed = MIN(t->culprit_count, LISTED_CAUSES);
    fl_time budget = (fl_time)fl_loop_vsync(r->loop).period_ns, top = 2 * budget;
    for (size_t i = 0; i < t->column_count; i++)
        top = fl_later(top, chart_column_work(&t->columns[i]));
    double height = HEIGHT - TOP - 120 - (double)listed * ROW;
    slide s = {.plot = {{LEFT, TOP, RIGHT - LEFT, height}, budget, top + top / 20, TEXT},
               .length = fl_later(t->cutter.since, budget)};
    exit_code code = exit_code_for(chart_reset(&s.chart, WIDTH, HEIGHT, 1) ? FL_OK : FL_ERROR_MEMORY);
    if (code == EXIT_FINISHED) {
        draw_heading(&s, t, r);
        chart_axis(&s.chart, &s.plot);
        draw_columns(&s, t);
        draw_time_axis(&s);
        chart_legend(&s.chart, RIGHT + 40, TOP + height - TEXT / 2.0, TEXT, ROW);
        draw_culprits(&s, t, listed);
        fl_pixels pixels = chart_pixels(&s.chart);
        code = png_file_write(r->options->timeline, &pixels);
    }
    chart_release(&s.chart);
    return code;
}

static exit_code start(rig *r, void **self) {
    timeline *t = *self = g_new0(timeline, 1);
    t->group = 1;
    return exit_code_for(
        column_cutter_open(&t->cutter, r->loop, (column_reader){keep_column, count_presented, keep_jank, t}));
}

static void release(rig *r, void *self) {
    (void)r;
    column_cutter_close(&((timeline *)self)->cutter);
    g_free(self);
}

const view timeline_view = {VIEW_FILE(timeline), .needs_page = "--timeline", .open = start, .finish = finish,
                            .close = release};
