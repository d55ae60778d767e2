/* Plays the runs. For a window or a film they go in step, vsync by vsync, so no frame has to be stored. */
#include "with_script/compare/comparison.h"

#include "display.h"
#include "interrupt.h"
#include "views/film.h"
#include "views/png_file.h"
#include "with_script/compare/relay.h"
#include "with_script/compare/sheet.h"

#include <frameloop/frame.h>
#include <frameloop/host.h>

#include <inttypes.h>
#include <math.h>

/* The most that the tiles may cover, in CSS pixels: at first in a window, and in a file. */
#define WINDOW_ROOM 1280, 800
#define FILE_ROOM 3840, 2160
/* Vsyncs of two rates that are this close are the same instant, but for rounding. */
#define SAME_INSTANT FL_US(1)
/* A machine that is further behind than this goes on from where it is, and does not hurry. */
#define MOST_LAG FL_MS(50)
#define LONGEST_WAIT FL_MS(50)

typedef struct stage stage;

typedef struct {
    stage *stage;
    size_t index;
    relay relay;
    fl_time waits_for; /* the vsync at which it has paused */
} player;

struct stage {
    comparison *comparison;
    player players[MOST_RUNS];
    sheet *sheet;   /* NULL if no picture is wanted */
    fl_pixels page; /* only its size and scale */
    film *film;
    fl_window *window;
    fl_time host_start, shown_at; /* by the machine's clock: when the runs were at 0, and the last picture */
    bool is_over;
    fl_status status;
};

static bool plays_in_step(const options *o) {
    return o->display == DISPLAY_WINDOW || o->video || o->frames;
}

static void draw_label(stage *s, size_t index) {
    const trial *t = &s->comparison->trials[index];
    uint64_t dropped = fl_metrics_frames(t->rig.metrics).dropped;
    g_autofree char *remark =
        t->code ? g_strdup_printf("exit code %d", t->code) : g_strdup_printf("%" PRIu64 " dropped", dropped);
    sheet_draw_label(s->sheet, index, t->label, remark, t->code || dropped);
}

static fl_status draw_whole_tile(stage *s, size_t index) {
    fl_pixels pixels;
    fl_status status = rig_picture(&s->comparison->trials[index].rig, &pixels);
    if (status == FL_OK)
        sheet_draw_page(s->sheet, index, &pixels, true);
    draw_label(s, index);
    return status;
}

/* Tiles have the size of the first run's page. */
static fl_status create_sheet(stage *s) {
    fl_status status = rig_picture(&s->comparison->trials[0].rig, &s->page);
    fl_point room =
        s->comparison->options->display == DISPLAY_WINDOW ? (fl_point){WINDOW_ROOM} : (fl_point){FILE_ROOM};
    float scale = fminf(s->page.scale, FL_MAX_VIEWPORT_PIXELS / room.x);
    if (status == FL_OK)
        s->sheet =
            sheet_create(s->comparison->count, &s->page, (fl_point){room.x * scale, room.y * scale}, false);
    return status == FL_OK && !s->sheet ? FL_ERROR_MEMORY : status;
}

static exit_code play_in_turn(stage *s) {
    comparison *c = s->comparison;
    exit_code code = EXIT_FINISHED;
    size_t played = 0;
    while (played < c->count && !code && !interrupt_has_come()) {
        trial *t = &c->trials[played];
        code = trial_open(c, t);
        if (!code) {
            trial_play(c, t);
            if (c->options->screenshot && !s->sheet)
                code = exit_code_for(create_sheet(s));
            if (s->sheet)
                code = exit_code_for(draw_whole_tile(s, played));
            played++;
        }
        trial_close(t);
    }
    c->count = played;
    return code;
}

/* In step. */

static void on_vsync(const fl_shown *shown, void *data) {
    player *p = data;
    p->waits_for = shown->time;
    relay_pause(&p->relay);
    sheet_draw_page(p->stage->sheet, p->index, &shown->pixels, false);
    draw_label(p->stage, p->index);
}

static void play(void *data) {
    player *p = data;
    trial *t = &p->stage->comparison->trials[p->index];
    if (p->stage->window) /* for the input that may still come */
        fl_loop_hold(t->rig.loop);
    trial_play(p->stage->comparison, t);
    fl_status status = draw_whole_tile(p->stage, p->index);
    p->stage->status = p->stage->status ? p->stage->status : status;
}

static void resize(stage *s, fl_viewport size) {
    sheet *resized =
        s->film ? NULL
                : sheet_create(s->comparison->count, &s->page, (fl_point){size.width, size.height}, true);
    if (!resized)
        return;
    sheet_destroy(s->sheet);
    s->sheet = resized;
    for (size_t i = 0; i < s->comparison->count; i++)
        if (!s->players[i].relay.is_running) /* the others draw at their next vsync */
            draw_whole_tile(s, i);
}

/* What the user does to one tile is done to all. */
static void pass_on(const fl_input *input, void *data) {
    stage *s = data;
    if (input->type == FL_INPUT_RESIZE)
        resize(s, input->viewport);
    if (input->type == FL_INPUT_RESIZE || input->type == FL_INPUT_HIDE || input->type == FL_INPUT_SHOW)
        return;
    fl_input sent = *input;
    fl_point at = {input->x, input->y};
    if (!sheet_locate(s->sheet, &at))
        at = (fl_point){-1, -1};
    sent.x = at.x;
    sent.y = at.y;
    bool misses = at.x < 0 && (input->type == FL_INPUT_MOUSE_DOWN || input->type == FL_INPUT_WHEEL);
    for (size_t i = 0; i < s->comparison->count && !misses; i++)
        if (s->players[i].relay.is_running)
            fl_document_send_input(s->comparison->trials[i].rig.document, &sent);
}

static void wait_until(stage *s, fl_time time) {
    s->host_start = fl_later(s->host_start, fl_host_time() - time - MOST_LAG);
    do
        s->is_over |= !fl_window_wait(
            s->window, fl_earlier(s->host_start + time - fl_host_time(), LONGEST_WAIT), pass_on, s);
    while (!s->is_over && !interrupt_has_come() && fl_host_time() < s->host_start + time);
}

static void show(stage *s, fl_time time) {
    /* Pictures that the display has no time for would only slow the runs down. */
    bool is_due =
        !s->window || s->film || (double)(time - s->shown_at) >= 0.75e9 / fl_window_refresh_hz(s->window);
    bool is_new = is_due && sheet_take_change(s->sheet);
    fl_pixels pixels = sheet_pixels(s->sheet);
    if (s->window && is_new) {
        s->shown_at = time;
        s->status = s->status ? s->status : fl_window_show(s->window, &pixels);
    }
    if (!s->film)
        return;
    s->is_over |= !film_add(s->film, is_new || !film_length(s->film) ? &pixels : NULL, time);
    film_show_progress(s->film, time, s->comparison->options->duration);
}

/* FL_NEVER once every run has ended. */
static fl_time next_vsync(const stage *s) {
    fl_time next = FL_NEVER;
    for (size_t i = 0; i < s->comparison->count; i++)
        if (s->players[i].relay.is_running)
            next = fl_earlier(next, s->players[i].waits_for);
    return next;
}

static fl_vsync_grid fastest_grid(const comparison *c) {
    fl_vsync_grid fastest = fl_loop_vsync(c->trials[0].rig.loop);
    for (size_t i = 1; i < c->count; i++)
        if (fl_loop_vsync(c->trials[i].rig.loop).period_ns < fastest.period_ns)
            fastest = fl_loop_vsync(c->trials[i].rig.loop);
    return fastest;
}

static void advance(stage *s, fl_time time) {
    for (size_t i = 0; i < s->comparison->count; i++) {
        player *p = &s->players[i];
        if (p->relay.is_running && time == FL_NEVER)
            fl_loop_stop(s->comparison->trials[i].rig.loop, FL_OK);
        while (p->relay.is_running && p->waits_for - SAME_INSTANT <= time)
            relay_resume(&p->relay);
    }
}

static void keep_step(stage *s) {
    fl_vsync_grid grid = fastest_grid(s->comparison);
    s->host_start = fl_host_time();
    for (fl_time next;
         (next = next_vsync(s)) != FL_NEVER && !s->is_over && !s->status && !interrupt_has_come();) {
        fl_time time = fl_vsync_time(&grid, fl_vsync_latest(&grid, next - SAME_INSTANT) + 1);
        if (s->window)
            wait_until(s, time);
        advance(s, time);
        show(s, time);
    }
    advance(s, FL_NEVER);
    fl_pixels last = sheet_pixels(s->sheet);
    if (s->film && !film_length(s->film)) /* runs that ended before their first vsync still have a picture */
        film_add(s->film, &last, 0);
}

static exit_code open_window(stage *s) {
    fl_pixels pixels = sheet_pixels(s->sheet);
    fl_window_options chosen = {s->comparison->program.main.name,
                                .viewport = {(float)pixels.width, (float)pixels.height, 1}};
    return display_open(chosen, "", false, &s->window);
}

static exit_code set_stage(stage *s) {
    comparison *c = s->comparison;
    const options *o = c->options;
    exit_code code = EXIT_FINISHED;
    for (size_t i = 0; i < c->count && !code; i++) {
        if (o->display == DISPLAY_WINDOW && !o->duration) /* until the window is closed */
            c->trials[i].options.duration = FL_NEVER / 4;
        code = trial_open(c, &c->trials[i]);
    }
    code = code ? code : exit_code_for(create_sheet(s));
    if (!code && o->display == DISPLAY_WINDOW)
        code = open_window(s);
    if (code || !(o->frames || o->video))
        return code;
    fl_vsync_grid grid = fastest_grid(c);
    s->film = film_open(&(film_options){o->frames, o->video, fl_vsync_hz(&grid),
                                        c->trials[0].options.duration ? 0 : LONGEST_STILL});
    return s->film ? EXIT_FINISHED : EXIT_USAGE;
}

static exit_code play_in_step(stage *s) {
    comparison *c = s->comparison;
    exit_code code = set_stage(s);
    size_t planned = c->count, started = 0;
    while (!code && started < planned) {
        player *p = &s->players[started];
        *p = (player){s, .index = started};
        s->status = s->status ? s->status : draw_whole_tile(s, started);
        rig_listen(&c->trials[started].rig, on_vsync, p);
        code = exit_code_for(relay_start(&p->relay, play, p) ? FL_OK : FL_ERROR_THREAD);
        started += !code;
    }
    c->count = started;
    s->is_over = code != EXIT_FINISHED;
    if (started)
        keep_step(s);
    for (size_t i = 0; i < planned; i++)
        trial_close(&c->trials[i]);
    code = code ? code : exit_code_for(s->status);
    return code || !s->film ? code : film_finish(s->film);
}

exit_code comparison_play(comparison *c) {
    stage s = {.comparison = c};
    exit_code code = plays_in_step(c->options) ? play_in_step(&s) : play_in_turn(&s);
    if (!code && s.sheet && c->options->screenshot) {
        fl_pixels pixels = sheet_pixels(s.sheet);
        code = png_file_write(c->options->screenshot, &pixels);
    }
    film_close(s.film);
    fl_window_close(s.window);
    sheet_destroy(s.sheet);
    return code;
}
