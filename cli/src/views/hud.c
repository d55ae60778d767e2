/* What the HUD knows and says. The page's thread writes the record, and the compositor's reads it. */
#include "views/hud_state.h"

#include "views/conditions.h"
#include "views/surface.h"

#include <inttypes.h>
#include <math.h>

/* No jank takes the place of an error before it can have been read. */
#define ERROR_STAYS FL_SECONDS(10)
/* A machine that plays less than this share of the speed is seen to be slow. */
#define KEEPS_UP 0.95

G_GNUC_PRINTF(3, 4) static void set_line(hud_line *line, uint32_t color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    line->color = color;
}

static void keep_column(const chart_column *column, void *data) {
    hud_record *record = &((hud *)data)->record;
    size_t count = record->column_count;
    if (!count || llabs(column->budget - record->columns[count - 1].budget) > column->budget / 50)
        record->rate_since = column->first + 1;
    if (count == G_N_ELEMENTS(record->columns)) {
        memcpy(record->columns, record->columns + HUD_COLUMNS, HUD_COLUMNS * sizeof *column);
        record->column_count = HUD_COLUMNS;
    }
    record->columns[record->column_count++] = *column;
}

static void keep_presented(int64_t vsync, void *data) {
    ((hud *)data)->record.presented[vsync % HUD_RECENT_VSYNCS] = vsync;
}

static void keep_jank(const fl_jank *jank, void *data) {
    hud_record *record = &((hud *)data)->record;
    chart_columns_mark(record->columns, record->column_count, jank->vsync, jank->dropped);
    record->dropped += jank->dropped;
    if (jank->at < record->error_until)
        return;
    g_autofree char *cause = chart_describe_jank(jank);
    bool is_ours = !jank->source.file && jank->at > record->stall_start && jank->at <= record->stall_end;
    set_line(&record->news, CHART_ALARM, "▼ %" PRIu64 " dropped at %.1f s: %s%s", jank->dropped,
             fl_to_ms(jank->at) / 1000, cause, is_ours ? ", the stall key" : "");
}

void hud_show_error(hud *h, const char *text) {
    hud_record *record = &h->record;
    fl_time now = fl_loop_now(h->loop);
    pthread_mutex_lock(&record->cutter.lock);
    if (now >= record->error_until) { /* the first error is often the cause of the rest */
        set_line(&record->news, CHART_NOTE, "✖ %.*s", (int)MIN(strcspn(text, "\n"), sizeof record->news.text),
                 text);
        record->has_unseen_error = !record->error_until;
        record->error_until = now + ERROR_STAYS;
    }
    pthread_mutex_unlock(&record->cutter.lock);
}

void hud_appear_for_error(const fl_shown *shown, void *data) {
    (void)shown;
    hud *h = data;
    pthread_mutex_lock(&h->record.cutter.lock);
    bool appears = h->record.has_unseen_error && !h->is_shown;
    h->record.has_unseen_error = false;
    pthread_mutex_unlock(&h->record.cutter.lock);
    if (appears)
        hud_toggle(h);
}

/* Over the last second. The newest vsync is left out, since the page may not have heard of it yet. */
static double frames_per_second(const hud_record *record, double hz) {
    int64_t end = record->cutter.column.first - 1, count = MIN(llround(hz), end - record->rate_since),
            shown = 0;
    for (int64_t vsync = end - count; vsync < end; vsync++)
        shown += record->presented[vsync % HUD_RECENT_VSYNCS] == vsync;
    return count > 0 ? hz * (double)shown / (double)count : 0;
}

static void read_record(hud *h, hud_content *content) {
    hud_record *record = &h->record;
    fl_vsync_grid grid = fl_loop_vsync(h->loop);
    pthread_mutex_lock(&record->cutter.lock);
    int64_t overdue = column_cutter_catch_up(&record->cutter);
    uint64_t missed = overdue == FL_NEVER ? 0 : (uint64_t)(record->cutter.column.first - overdue);
    size_t count = content->column_count = MIN(record->column_count, HUD_COLUMNS);
    memcpy(content->columns, record->columns + record->column_count - count,
           count * sizeof *content->columns);
    content->budget = (fl_time)grid.period_ns;
    content->news = record->news;
    double per_second = frames_per_second(record, fl_vsync_hz(&grid));
    uint64_t dropped = record->dropped + missed;
    pthread_mutex_unlock(&record->cutter.lock);

    if (missed)
        chart_columns_mark(content->columns, count, overdue, missed);
    /* A short block is over before it can be read, and would only make the line flicker. */
    fl_time blocked = missed && count ? chart_column_work(&content->columns[count - 1]) : 0;
    if (blocked >= FL_MS(100))
        set_line(&content->figures, CHART_ALARM, "%" PRIu64 " dropped   busy %.1f s", dropped,
                 floor(fl_to_ms(blocked) / 100) / 10);
    else
        set_line(&content->figures, CHART_INK, "%" PRIu64 " dropped   %.0f fps", dropped, per_second);
    set_line(&content->state, CHART_FAINT_INK, "%.4g Hz, %s clock", fl_vsync_hz(&grid),
             conditions_clock(h->loop));
}

static void say_how_it_plays(const hud *h, hud_line *state) {
    const fl_panel *panel = &h->panel;
    hud_line usual = *state;
    if (panel->is_paused)
        set_line(state, CHART_NOTE, "PAUSED at %.3f s · %s", fl_to_ms(fl_loop_now(h->loop)) / 1000,
                 usual.text);
    else if (panel->kept_up < KEEPS_UP)
        set_line(state, CHART_NOTE, "this machine cannot keep up: %.0f%% speed",
                 100 * panel->speed * panel->kept_up);
    else if (panel->speed < 1)
        set_line(state, CHART_NOTE, "1/%g SPEED · %s", 1 / panel->speed, usual.text);
}

static fl_pixels draw_in_window(int width, float scale, void *data) {
    hud *h = data;
    if (width != h->in_window.width)
        fl_window_set_panel_height(h->window, hud_picture_height((double)width / scale, true), false);
    hud_content content = {.keys = h->keys};
    read_record(h, &content);
    say_how_it_plays(h, &content.state);
    return hud_picture_draw(&h->in_window, &content, width, scale);
}

fl_status hud_add_below(hud *h, fl_pixels *pixels) {
    hud_content content = {0};
    read_record(h, &content);
    fl_pixels strip = hud_picture_draw(&h->in_picture, &content, pixels->width, pixels->scale);
    int width = pixels->width, height = pixels->height + strip.height;
    size_t size = (size_t)width * (size_t)height * 4;
    if (size != h->joined_size) {
        g_free(h->joined);
        h->joined = g_try_malloc(size);
        h->joined_size = h->joined ? size : 0;
    }
    if (!strip.data || !h->joined)
        return FL_ERROR_MEMORY;
    surface_copy_rows(surface_copy_rows(h->joined, pixels), &strip);
    h->all_of_joined = (fl_pixel_rect){0, 0, width, height};
    *pixels = (fl_pixels){h->joined, width, height, width * 4, pixels->scale, &h->all_of_joined, 1};
    return FL_OK;
}

int hud_first_height(const options *o, fl_viewport viewport) {
    return o->no_hud ? 0 : hud_picture_height(viewport.width != 0 ? viewport.width : 800, true);
}

hud *hud_create(const options *o, fl_window *window, void (*reload)(void *data), void *data) {
    hud *h = g_new0(hud, 1);
    h->window = window;
    h->reload = reload;
    h->reload_data = data;
    h->panel = (fl_panel){draw_in_window, hud_takes_key, h, .speed = 1};
    h->is_shown = window && !o->no_hud;
    h->keys = hud_list_keys(h);
    /* Loading fonts takes several frames, so it is done before any clock runs. */
    if (h->is_shown)
        hud_picture_warm_up(&h->in_window);
    if (o->hud)
        hud_picture_warm_up(&h->in_picture);
    return h;
}

void hud_destroy(hud *h) {
    if (!h)
        return;
    hud_picture_release(&h->in_window);
    hud_picture_release(&h->in_picture);
    g_free(h->joined);
    g_free(h->keys);
    g_free(h);
}

fl_status hud_attach(hud *h, fl_loop *loop) {
    h->loop = loop;
    h->panel.is_paused = false;
    h->panel.steps = 0;
    h->record = (hud_record){.news = {"a jank's cause will show here", CHART_FAINT_INK}};
    return column_cutter_open(&h->record.cutter, loop,
                              (column_reader){keep_column, keep_presented, keep_jank, h});
}

void hud_detach(hud *h) {
    if (!h || !h->loop)
        return;
    column_cutter_close(&h->record.cutter);
    h->loop = NULL;
}

fl_panel *hud_panel(hud *h) {
    return &h->panel;
}

double hud_chosen_hz(const hud *h) {
    return h->chosen_hz;
}
