/* Four balls follow one formula, position = speed * time. They differ only in what calls the update. */
#include "jank/jank.h"

#include "jank/lane.h"

#include <frameloop/loop.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RAF, INTERVAL, TIMEOUT, ZERO, LANES };

#define WORK_STEP FL_MS(4)
#define MOST_WORK FL_MS(100)
/* Counts that changed in every frame could not be read. */
#define COUNTS_PERIOD FL_MS(200)

typedef struct {
    fl_time times[LANES];
} snapshot;

typedef struct {
    fl_event present;
    snapshot shown;
} sighting;

struct jank_demo {
    fl_loop *loop;
    fl_metrics *metrics; /* since the last change of conditions */
    lane lanes[LANES];
    fl_task_id drivers[LANES];
    fl_node *conditions;
    fl_time work, counts_due;
    bool paused;
    fl_time paused_at, time_paused;

    snapshot commits[64];         /* by number; far more than can wait to be presented */
    FL_ARRAY(sighting) sightings; /* not yet in the trails */
};

static void move(jank_demo *demo, int which, fl_time time) {
    fl_lane_move(&demo->lanes[which], fl_later(time - demo->time_paused, 0));
}

static void on_interval(fl_loop *loop, void *demo) {
    move(demo, INTERVAL, fl_loop_now(loop));
}

static void on_timeout(fl_loop *loop, void *data) {
    jank_demo *demo = data;
    move(demo, TIMEOUT, fl_loop_now(loop));
    demo->drivers[TIMEOUT] = fl_set_timeout(loop, FL_MS(16), on_timeout, demo);
}

static void on_zero_timeout(fl_loop *loop, void *data) {
    jank_demo *demo = data;
    move(demo, ZERO, fl_loop_now(loop));
    demo->drivers[ZERO] = fl_set_timeout(loop, 0, on_zero_timeout, demo);
}

static double refresh_hz(jank_demo *demo) {
    fl_vsync_grid grid = fl_loop_vsync(demo->loop);
    return fl_vsync_hz(&grid);
}

static void show_figures(jank_demo *demo) {
    char text[128];
    snprintf(text, sizeof text, "%s%.5g Hz · %.0f ms of work a frame", demo->paused ? "paused · " : "",
             refresh_hz(demo), fl_to_ms(demo->work));
    fl_node_set_text(demo->conditions, text);
    for (int i = 0; i < LANES; i++)
        fl_lane_show_counts(&demo->lanes[i], demo->metrics);
}

static void extend_trails(jank_demo *demo) {
    fl_time period = (fl_time)(1e9 / refresh_hz(demo));
    for (size_t i = 0; i < demo->sightings.count; i++) {
        const sighting *seen = &demo->sightings.items[i];
        for (int which = 0; which < LANES; which++)
            if (!fl_lane_note_present(&demo->lanes[which], seen->shown.times[which], &seen->present, period))
                fl_loop_stop(demo->loop, FL_ERROR_MEMORY);
    }
    demo->sightings.count = 0;
}

static void on_frame(fl_loop *loop, fl_time timestamp, void *data) {
    jank_demo *demo = data;
    move(demo, RAF, timestamp);
    demo->drivers[RAF] = fl_request_animation_frame(loop, on_frame, demo);
    extend_trails(demo);
    if (timestamp >= demo->counts_due) {
        demo->counts_due = timestamp + COUNTS_PERIOD;
        show_figures(demo);
    }
    fl_work(loop, demo->work);
}

/* The trails show what reached the screen, which only the event stream knows. A reader must not change the
 * page, so it takes notes for the next frame. */
static void read_pictures(const fl_event *event, void *data) {
    jank_demo *demo = data;
    snapshot *commit = &demo->commits[event->picture.number % FL_COUNT_OF(demo->commits)];
    if (event->kind == FL_EVENT_COMMIT)
        for (int i = 0; i < LANES; i++)
            commit->times[i] = demo->lanes[i].time;
    else if (!demo->paused && !FL_PUSH(demo->sightings, (sighting){*event, *commit}))
        fl_loop_stop(demo->loop, FL_ERROR_MEMORY);
}

static void start_drivers(jank_demo *demo) {
    demo->drivers[RAF] = fl_request_animation_frame(demo->loop, on_frame, demo);
    demo->drivers[INTERVAL] = fl_set_interval(demo->loop, FL_MS(16), on_interval, demo);
    demo->drivers[TIMEOUT] = fl_set_timeout(demo->loop, FL_MS(16), on_timeout, demo);
    demo->drivers[ZERO] = fl_set_timeout(demo->loop, 0, on_zero_timeout, demo);
}

static void stop_drivers(jank_demo *demo) {
    for (int i = 0; i < LANES; i++)
        fl_cancel(demo->loop, demo->drivers[i]);
}

static void restart_counts(jank_demo *demo) {
    fl_metrics *fresh;
    if (fl_metrics_create(demo->loop, &fresh) != FL_OK) {
        fl_loop_stop(demo->loop, FL_ERROR_MEMORY);
        return;
    }
    fl_metrics_destroy(demo->metrics);
    demo->metrics = fresh;
}

static void toggle_pause(jank_demo *demo) {
    demo->paused = !demo->paused;
    if (demo->paused) {
        demo->paused_at = fl_loop_now(demo->loop);
        stop_drivers(demo);
        extend_trails(demo);
        return;
    }
    demo->time_paused += fl_loop_now(demo->loop) - demo->paused_at;
    for (int i = 0; i < LANES; i++)
        demo->lanes[i].was_shown = false; /* a pause is no jank */
    restart_counts(demo);
    start_drivers(demo);
}

static void take_next_rate(jank_demo *demo) {
    static const double rates[] = {30, 60, 120, 144};
    size_t next = 0;
    while (next < FL_COUNT_OF(rates) && rates[next] < refresh_hz(demo) + 1)
        next++;
    fl_loop_set_refresh_rate(demo->loop, rates[next % FL_COUNT_OF(rates)]);
    restart_counts(demo);
}

static void add_work(jank_demo *demo, fl_time work) {
    demo->work = fl_later(0, fl_earlier(demo->work + work, MOST_WORK));
    restart_counts(demo);
}

static bool is_letter(const char *key, char lower) {
    return (key[0] | 0x20) == lower && !key[1];
}

static void on_key(fl_dom_event *event, void *data) {
    jank_demo *demo = data;
    const char *key = event->input->key;
    if (strcmp(key, "ArrowUp") == 0)
        add_work(demo, WORK_STEP);
    else if (strcmp(key, "ArrowDown") == 0)
        add_work(demo, -WORK_STEP);
    else if (event->input->repeat) /* a held key would queue blocks faster than they end */
        return;
    else if (is_letter(key, 'b'))
        fl_work(demo->loop, FL_MS(200));
    else if (is_letter(key, 'r'))
        take_next_rate(demo);
    else if (strcmp(key, " ") == 0)
        toggle_pause(demo);
    show_figures(demo);
}

static fl_node *add_text(fl_node *parent, const char *declarations, const char *text) {
    fl_node *element = fl_node_add_element(parent, "div", declarations);
    fl_node_set_style(element, "position", "absolute");
    fl_node_set_text(element, text);
    return element;
}

static void build_page(jank_demo *demo, fl_node *body) {
    fl_node_set_styles(
        body, "margin: 0; background: #0e1117; color: white; font-family: Liberation Sans, sans-serif;"
              "font-size: 1.9vw; white-space: pre");
    add_text(body, "left: 2vw; top: 1.8vh; font-size: 3.3vw; font-weight: bold", "Same speed, four drivers");
    demo->conditions = add_text(body, "right: 2vw; top: 3vh; font-size: 2.2vw", "");
    add_text(body, "left: 2vw; top: 10vh; color: " TICK_COLOR, "|  a position that reached the screen");
    add_text(body, "left: 43vw; top: 10vh; color: " JUMP_COLOR, "■  the ball jumped");
    add_text(body, "left: 68vw; top: 10vh; color: " HELD_COLOR, "●  it stood still for a frame or more");
    fl_lane_build(&demo->lanes[RAF], body, 16, "raf", "requestAnimationFrame(step)");
    fl_lane_build(&demo->lanes[INTERVAL], body, 35, "interval", "setInterval(step, 16)");
    fl_lane_build(&demo->lanes[TIMEOUT], body, 54, "timeout", "setTimeout(step, 16), chained");
    fl_lane_build(&demo->lanes[ZERO], body, 73, "zero", "setTimeout(step, 0), chained");
    add_text(body, "left: 0; right: 0; top: 93vh; text-align: center; color: " TICK_COLOR,
             "[↑] [↓] work in each frame      [B] block for 200 ms      [R] refresh rate      [Space] pause");
}

fl_status fl_jank_create(fl_document *document, jank_demo **created) {
    jank_demo *demo = *created = calloc(1, sizeof *demo);
    if (!demo)
        return FL_ERROR_MEMORY;
    demo->loop = fl_document_loop(document);
    uint64_t pictures = FL_EVENT_BIT(FL_EVENT_COMMIT) | FL_EVENT_BIT(FL_EVENT_PRESENT);
    if (fl_metrics_create(demo->loop, &demo->metrics) != FL_OK ||
        fl_loop_add_reader(demo->loop, pictures, read_pictures, demo) != FL_OK ||
        fl_target_on(fl_document_window(document), "keydown", on_key, demo) != FL_OK) {
        fl_jank_destroy(demo);
        *created = NULL;
        return FL_ERROR_MEMORY;
    }
    build_page(demo, fl_document_body(document));
    show_figures(demo);
    fl_node_bounds(fl_document_body(document)); /* loads the fonts now, which would hold up the first frame */
    start_drivers(demo);
    return fl_loop_status(demo->loop);
}

void fl_jank_destroy(jank_demo *demo) {
    if (!demo)
        return;
    stop_drivers(demo);
    fl_loop_remove_reader(demo->loop, read_pictures, demo);
    fl_metrics_destroy(demo->metrics);
    for (int i = 0; i < LANES; i++)
        fl_lane_release(&demo->lanes[i]);
    free(demo->sightings.items);
    free(demo);
}
