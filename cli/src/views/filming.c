/* --frames and --video */
#include "views/conditions.h"
#include "views/film.h"
#include "views/view.h"

#include <glib.h>

typedef struct {
    rig *rig;
    film *film;
} filming;

static bool is_wanted(const options *o) {
    return o->frames || o->video;
}

static bool check(const options *o) {
    return film_check(o->frames, o->video);
}

static void on_vsync(const fl_shown *shown, void *data) {
    filming *self = data;
    bool is_new = shown->pixels.damage_count || film_length(self->film) == 0;
    if (film_add(self->film, is_new ? &shown->pixels : NULL, shown->time))
        film_show_progress(self->film, shown->time, self->rig->options->duration);
    else
        self->rig->has_seen_enough = self->rig->listener_count == 1;
}

static exit_code start(rig *r, void **state) {
    const options *o = r->options;
    filming *self = *state = g_new(filming, 1);
    *self = (filming){r, film_open(&(film_options){o->frames, o->video, conditions_hz(r->loop),
                                                   o->duration || r->window ? 0 : LONGEST_STILL})};
    rig_listen(r, on_vsync, self);
    return self->film ? EXIT_FINISHED : EXIT_USAGE;
}

static exit_code finish(rig *r, void *state) {
    filming *self = state;
    fl_vsync_grid grid = fl_loop_vsync(r->loop);
    fl_shown last = {.time = fl_vsync_time(&grid, fl_vsync_latest(&grid, r->ended_at))};
    /* A run that ended before its first vsync still has a picture. */
    fl_status status = film_length(self->film) ? FL_OK : rig_picture(r, &last.pixels);
    if (status != FL_OK)
        return exit_code_for(status);
    on_vsync(&last, self);
    return film_finish(self->film);
}

static void release(rig *r, void *state) {
    (void)r;
    film_close(((filming *)state)->film);
    g_free(state);
}

const view film_view = {
    VIEW_FILE(video), .is_wanted = is_wanted, .needs_page = "a film", .check = check,
    .open = start,    .finish = finish,       .close = release,
};
