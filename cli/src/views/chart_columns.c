#include "views/chart_columns.h"

#include <frameloop/loop.h>

/* Of a longer span, only about this many vsyncs at its end get a column each: a page may sleep for days. */
#define FINE_COLUMNS 1024

fl_time chart_column_work(const chart_column *column) {
    fl_time work = 0;
    for (size_t i = 0; i < CHART_PARTS; i++)
        work += column->spent[i];
    return work;
}

void chart_columns_mark(chart_column *columns, size_t count, int64_t first, uint64_t dropped) {
    int64_t last = first + (int64_t)dropped - 1;
    for (; count && columns[count - 1].last >= first; count--) {
        chart_column *column = &columns[count - 1];
        column->dropped += (uint64_t)MAX(MIN(last, column->last) - MAX(first, column->first) + 1, 0);
    }
}

/* Names the file unless it is that of `known`. */
static void append_place(GString *text, const char *before, fl_place place, fl_place known) {
    g_autofree char *name = g_path_get_basename(place.file);
    bool is_known = g_strcmp0(place.file, known.file) == 0;
    g_string_append_printf(text, "%s%s%s%d", before, is_known ? "line" : name, is_known ? " " : ":",
                           place.line);
}

char *chart_describe_jank(const fl_jank *jank) {
    GString *text = g_string_new(fl_cause_name(jank->cause));
    g_string_append_printf(text, ", %.0f ms", fl_to_ms(jank->duration));
    if (jank->wrote.file &&
        jank->read.file) { /* these say more than the callback's line, and room is short */
        append_place(text, ", write at ", jank->wrote, (fl_place){0});
        append_place(text, ", read at ", jank->read, jank->wrote);
    } else if (jank->source.file) {
        append_place(text, ", ", jank->source, (fl_place){0});
    }
    return g_string_free(text, false);
}

static void add_open_work(column_cutter *c) {
    for (size_t i = 0; i < CHART_PARTS; i++)
        c->column.spent[i] += c->open[i];
}

static void settle_open_work(column_cutter *c) {
    add_open_work(c);
    memset(c->open, 0, sizeof c->open);
}

static void spend_until(column_cutter *c, fl_time time) {
    if (time <= c->since)
        return;
    if (c->kind == FL_ACTIVITY_IDLE) {
        settle_open_work(c);
    } else {
        c->open[c->kind] += time - c->since;
        c->column.within[c->kind] += time - c->since;
    }
    c->since = time;
}

static void aim_column(column_cutter *c, fl_time horizon) {
    fl_vsync_grid grid = fl_loop_vsync(c->loop);
    chart_column *column = &c->column;
    column->last = column->first + MAX(fl_vsync_latest(&grid, horizon) - column->first, 0) / FINE_COLUMNS;
    column->end = fl_later(fl_vsync_time(&grid, column->last), column->start);
    column->budget = (fl_time)grid.period_ns;
}

static void end_column(column_cutter *c) {
    if (!c->has_frame)
        add_open_work(c);
    if (c->kind == FL_ACTIVITY_IDLE && c->wanted < c->column.last) /* the page took its request back */
        c->wanted = FL_NEVER;
    c->reader.column(&c->column, c->reader.data);
    c->column = (chart_column){.first = c->column.last + 1, .start = c->column.end};
    c->has_frame = false;
}

static void advance(column_cutter *c, fl_time time) {
    while (time >= c->column.end) {
        spend_until(c, c->column.end);
        end_column(c);
        aim_column(c, time);
    }
    spend_until(c, time);
}

static void note_beginning(fl_activity_kind kind, fl_time start, void *data) {
    column_cutter *c = data;
    pthread_mutex_lock(&c->lock);
    advance(c, start);
    c->kind = kind;
    pthread_mutex_unlock(&c->lock);
}

/* A forced layout is known only afterwards, when some of it may have been put down to its caller. */
static void note_span(fl_activity_kind kind, fl_time start, fl_time end, void *data) {
    column_cutter *c = data;
    pthread_mutex_lock(&c->lock);
    fl_activity_kind caller = c->kind;
    advance(c, start);
    if (kind != caller && kind != FL_ACTIVITY_IDLE && caller != FL_ACTIVITY_IDLE) {
        fl_time misplaced = fl_earlier(fl_earlier(c->since, end) - start, c->open[caller]);
        c->open[caller] -= misplaced;
        c->open[kind] += misplaced;
    }
    c->kind = kind;
    advance(c, end);
    c->kind = caller;
    pthread_mutex_unlock(&c->lock);
}

static void note_frame(const fl_event *event, void *data) {
    column_cutter *c = data;
    pthread_mutex_lock(&c->lock);
    if (event->kind == FL_EVENT_FRAME_WANTED) {
        c->wanted = event->frame.vsync;
    } else if (event->kind == FL_EVENT_FRAME_BEGIN) {
        c->begun = c->wanted;
        c->wanted = FL_NEVER;
    } else {
        advance(c, event->time);
        settle_open_work(c);
        c->has_frame = true;
        c->begun = FL_NEVER;
        c->ready = c->column.first;
    }
    pthread_mutex_unlock(&c->lock);
}

static void note_presented(int64_t vsync, fl_time time, void *data) {
    (void)time;
    column_cutter *c = data;
    pthread_mutex_lock(&c->lock);
    if (c->reader.presented)
        c->reader.presented(vsync, c->reader.data);
    pthread_mutex_unlock(&c->lock);
}

static void note_dropped(const fl_jank *jank, void *data) {
    column_cutter *c = data;
    pthread_mutex_lock(&c->lock);
    advance(c, fl_loop_now(c->loop));
    c->reader.dropped(jank, c->reader.data);
    pthread_mutex_unlock(&c->lock);
}

fl_status column_cutter_open(column_cutter *c, fl_loop *loop, column_reader reader) {
    fl_vsync_grid grid = fl_loop_vsync(loop);
    fl_time now = fl_loop_now(loop);
    *c = (column_cutter){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .loop = loop,
                         .reader = reader,
                         .column = {.first = fl_vsync_latest(&grid, now) + 1, .start = now},
                         .kind = FL_ACTIVITY_IDLE,
                         .since = now,
                         .wanted = FL_NEVER,
                         .begun = FL_NEVER};
    aim_column(c, now);
    const uint64_t kinds = FL_EVENT_BIT(FL_EVENT_FRAME_WANTED) | FL_EVENT_BIT(FL_EVENT_FRAME_BEGIN) |
                           FL_EVENT_BIT(FL_EVENT_FRAME_END);
    fl_status status = fl_activity_create(
        loop, &(fl_activity_reader){note_span, note_beginning, note_presented, note_dropped, c},
        &c->activity);
    return status == FL_OK ? fl_loop_add_reader(loop, kinds, note_frame, c) : status;
}

int64_t column_cutter_catch_up(column_cutter *c) {
    aim_column(c, c->since); /* the rate may have changed */
    advance(c, fl_loop_now(c->loop));
    int64_t owed = MIN(c->wanted, c->begun), first = owed == FL_NEVER ? FL_NEVER : MAX(owed, c->ready) + 1;
    return first < c->column.first && c->kind != FL_ACTIVITY_IDLE ? first : FL_NEVER;
}

void column_cutter_finish(column_cutter *c) {
    fl_activity_finish(c->activity);
    advance(c, fl_loop_now(c->loop));
    c->column.end = c->since;
    if (c->column.end > c->column.start)
        end_column(c);
}

void column_cutter_close(column_cutter *c) {
    fl_loop_remove_reader(c->loop, note_frame, c);
    fl_activity_destroy(c->activity);
    pthread_mutex_destroy(&c->lock);
}
