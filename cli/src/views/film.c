/* Lays pictures out on the film's own grid of time, and hands them to the folder and the video. */
#include "views/film.h"

#include "progress.h"
#include "views/frames.h"
#include "views/surface.h"
#include "views/video.h"

#include <glib.h>
#include <math.h>

#define MOST_PICTURES 250000
#define MOST_GIB 4

struct film {
    film_options options;
    frame_folder *folder;
    video *video;
    cairo_surface_t *held; /* the newest picture; it is written once its time is over */
    fl_time start;
    int64_t slot;           /* of the held picture, on the grid */
    int64_t written, still; /* pictures in all, and since the last change */
    bool has_cut, is_full, has_failed, lacks_memory;
};

bool film_check(const char *folder, const char *video_path) {
    return (!folder || frames_check(folder)) && (!video_path || video_check(video_path));
}

film *film_open(const film_options *chosen) {
    film *f = g_new0(film, 1);
    f->options = *chosen;
    if ((!chosen->video || (f->video = video_open(chosen->video, chosen->hz))) &&
        (!chosen->folder || (f->folder = frames_open(chosen->folder))))
        return f;
    film_close(f);
    return NULL;
}

static bool takes_more(const film *f) {
    return !f->is_full && !f->has_failed && !f->lacks_memory;
}

static void write_held(film *f) {
    uint64_t bytes = MAX(f->folder ? frames_bytes(f->folder) : 0, f->video ? video_bytes(f->video) : 0);
    f->is_full = f->written == MOST_PICTURES || bytes >> 30 >= MOST_GIB;
    if (f->is_full)
        return;
    f->has_failed =
        (f->folder && !frames_add(f->folder, f->held)) || (f->video && !video_add(f->video, f->held));
    f->written++;
    f->still++;
}

static void hold_until(film *f, int64_t slot) {
    double longest = fl_to_ms(f->options.longest_still) / 1000;
    for (; f->slot < slot && takes_more(f); f->slot++) {
        if (longest > 0 && (double)f->still >= longest * f->options.hz) {
            if (!f->has_cut)
                say("the film cuts a picture that stays for over %g s; --duration keeps it whole", longest);
            f->has_cut = true;
            f->slot = slot;
            return;
        }
        write_held(f);
    }
}

static bool is_same(cairo_surface_t *picture, const fl_pixels *pixels) {
    fl_pixels old = picture ? surface_pixels(picture, 1) : (fl_pixels){0};
    if (old.width != pixels->width || old.height != pixels->height)
        return false;
    for (ptrdiff_t y = 0; y < old.height; y++)
        if (memcmp(old.data + y * old.stride, pixels->data + y * pixels->stride, (size_t)old.width * 4) != 0)
            return false;
    return true;
}

static void hold(film *f, const fl_pixels *pixels) {
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels->width, pixels->height);
    uint8_t *rows = cairo_image_surface_get_data(picture);
    f->lacks_memory = !rows;
    if (rows)
        surface_copy_rows(rows, pixels);
    cairo_surface_mark_dirty(picture);
    cairo_surface_destroy(f->held);
    f->held = picture;
    f->still = 0;
}

bool film_add(film *f, const fl_pixels *pixels, fl_time time) {
    if (f->held)
        hold_until(f, llround(fl_to_ms(time - f->start) / 1000 * f->options.hz));
    else
        f->start = time;
    if (pixels && takes_more(f) && !is_same(f->held, pixels))
        hold(f, pixels);
    return takes_more(f);
}

int64_t film_length(const film *f) {
    return f->written + (f->held ? 1 : 0);
}

void film_show_progress(const film *f, fl_time time, fl_time duration) {
    progress_show(duration ? (double)time / (double)duration : -1,
                  "%.1f s filmed, %" G_GINT64_FORMAT " pictures", fl_to_ms(time) / 1000, film_length(f));
}

exit_code film_finish(film *f) {
    if (f->lacks_memory)
        return exit_code_for(FL_ERROR_MEMORY);
    if (!f->held) {
        say("there is no picture to film");
        return EXIT_USAGE;
    }
    hold_until(f, f->slot + 1);
    /* When one of the two has failed, the other was cut short, and must not replace anything either. */
    bool is_whole = (!f->folder || frames_end(f->folder)) && (!f->video || video_end(f->video));
    progress_hide();
    if (!is_whole || (f->video && !video_publish(f->video)) || (f->folder && !frames_publish(f->folder)))
        return EXIT_USAGE;
    if (f->is_full)
        say("the film ends after %.1f s, at its limit of %d pictures or %d GiB",
            (double)f->written / f->options.hz, MOST_PICTURES, MOST_GIB);
    return f->is_full ? EXIT_LIMIT : EXIT_FINISHED;
}

void film_close(film *f) {
    if (!f)
        return;
    progress_hide();
    frames_close(f->folder);
    video_close(f->video);
    cairo_surface_destroy(f->held);
    g_free(f);
}
