/* frameloop step. Without a window, the steps become pictures, or else lines of text. */
#include "commands.h"
#include "interrupt.h"
#include "progress.h"
#include "views/film.h"
#include "views/png_file.h"
#include "with_script/step/board.h"
#include "with_script/step/window.h"
#include "with_script/step/words.h"

#include <stdio.h>

static exit_code export_film(board *b, player *p, const options *o) {
    film *f = film_open(&(film_options){o->frames, o->video, p->speed, 0});
    if (!f)
        return EXIT_USAGE;
    size_t first = p->stop, count = take_stop_count(p->take) - first;
    fl_status status = FL_OK;
    for (size_t i = 0; i < count && !(i && interrupt_has_come()); i++) {
        fl_pixels pixels;
        player_go(p, first + i);
        status = board_draw(b, p, &pixels);
        if (status != FL_OK || !film_add(f, &pixels, (fl_time)((double)i * 1e9 / p->speed)))
            break;
        progress_show((double)i / (double)count, "step %zu of %zu", first + i + 1, first + count);
    }
    exit_code code = status ? exit_code_for(status) : film_finish(f);
    film_close(f);
    return code;
}

static exit_code export_picture(board *b, player *p, const options *o) {
    fl_pixels pixels;
    player_go(p, o->step ? o->step - 1 : SIZE_MAX);
    fl_status status = board_draw(b, p, &pixels);
    return status ? exit_code_for(status) : png_file_write(o->screenshot, &pixels);
}

static float export_scale(const options *o) {
    return o->viewport.scale != 0 ? o->viewport.scale : 1;
}

static exit_code export_pictures(const take *t, const options *o, size_t first) {
    player p = {t, o->operand, .stop = first, .speed = o->speed != 0 ? o->speed : USUAL_SPEED};
    board *b;
    exit_code code =
        exit_code_for(board_create((fl_viewport){BOARD_WIDTH, BOARD_HEIGHT, export_scale(o)}, &b));
    if (!code && (o->frames || o->video))
        code = export_film(b, &p, o);
    if (!code && o->screenshot)
        code = export_picture(b, &p, o);
    board_destroy(b);
    return code;
}

static void print_sentences(const take *t, size_t first) {
    for (size_t stop = first; stop < take_stop_count(t) && !ferror(stdout); stop++) {
        moment m = take_moment(t, stop);
        g_autofree char *sentence = words_for_moment(&m), *safe = printable(sentence, strlen(sentence), "");
        printf("%zu. %s\n", stop + 1, safe);
    }
}

static bool wants_pictures(const options *o) {
    return o->frames || o->video || o->screenshot;
}

static int record_and_export(take *t, const options *o) {
    take_record(t);
    take_say_messages(t);
    if (o->step > take_stop_count(t)) {
        say("there is no --step %zu: this run has %zu steps", o->step, take_stop_count(t));
        return EXIT_USAGE;
    }
    size_t first = o->step ? o->step - 1 : 0;
    exit_code code = EXIT_FINISHED;
    if (wants_pictures(o))
        code = export_pictures(t, o, first);
    else
        print_sentences(t, first);
    return code ? (int)code : t->code;
}

static const char *misuse(const options *o) {
    if (o->has_clock && o->loop.clock == FL_CLOCK_REAL)
        return "step records on the virtual clock, and cannot take --clock real";
    if (o->display == DISPLAY_WINDOW && wants_pictures(o))
        return "step writes --frames, --video and --screenshot without a window; leave out --window";
    if (o->speed != 0 && !o->video && (wants_pictures(o) || o->display == DISPLAY_HEADLESS))
        return "--speed needs a window or --video";
    if (wants_pictures(o) && export_scale(o) * BOARD_WIDTH > FL_MAX_VIEWPORT_PIXELS)
        return "at this --scale the pictures would be over " G_STRINGIFY(
            FL_MAX_VIEWPORT_PIXELS) " pixels wide";
    return NULL;
}

int step_command(const options *o) {
    if (misuse(o)) {
        say("%s", misuse(o));
        return EXIT_USAGE;
    }
    if (o->display != DISPLAY_HEADLESS && !wants_pictures(o))
        return step_in_window(o);
    take t;
    int code = (int)take_open(&t, o, NULL);
    if (!code)
        code = record_and_export(&t, o);
    take_close(&t);
    return code;
}
