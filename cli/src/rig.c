#include "rig.h"

#include "display.h"
#include "interrupt.h"
#include "output.h"
#include "views/view.h"

#include <frameloop/page.h>
#include <frameloop/playback.h>

#include <glib.h>

/* An endless headless run ends after this long. A sleep counts for little, so a timer set for tomorrow fires.
 */
#define BOUND_SECONDS 60
#define LONGEST_SLEEP FL_SECONDS(1)

static const view *const views[] = {&report_view,   &input_recording_view, &screenshot_view,
                                    &timeline_view, &trace_view,           &film_view,
                                    &summary_view,  &budget_view};
enum { VIEWS = FL_COUNT_OF(views) }; /* NOLINT(bugprone-sizeof-expression): the items are pointers */
_Static_assert((int)VIEWS <= MOST_VIEWS, "a rig has room for every view");

static const char *file_of(const view *v, const options *o) {
    return v->file ? G_STRUCT_MEMBER(const char *, o, (glong)v->file) : NULL;
}

static bool is_wanted(const view *v, const options *o) {
    return file_of(v, o) || (v->is_wanted && v->is_wanted(o));
}

static exit_code open_window(rig *r, const char *title, fl_viewport viewport) {
    const options *o = r->options;
    fl_window_options chosen = {title, viewport, .keeps_rate = o->loop.refresh_hz != 0,
                                .panel_height = hud_first_height(o, viewport)};
    bool insists = o->display == DISPLAY_WINDOW;
    return display_open(chosen, insists ? "" : "; running headless", !insists, &r->window);
}

static fl_status create_loop(rig *r) {
    fl_loop_options chosen = r->options->loop;
    if (!r->options->has_clock)
        chosen.clock = r->window ? FL_CLOCK_REAL : FL_CLOCK_VIRTUAL;
    if (r->window && chosen.refresh_hz == 0)
        chosen.refresh_hz = fl_window_refresh_hz(r->window);
    if (r->hud && hud_chosen_hz(r->hud) != 0)
        chosen.refresh_hz = hud_chosen_hz(r->hud);
    r->replay = (schedule_replay){.schedule = r->options->schedule};
    if (r->replay.schedule.profile)
        chosen.decider = schedule_decider(&r->replay);
    return fl_loop_create(&chosen, &r->loop);
}

bool rig_suits_profile(const options *o, const rig_needs *needs) {
    const char *page = o->input ? "--input" : o->display == DISPLAY_WINDOW ? "--window" : needs->page;
    page = o->hud ? "--hud" : page;
    for (size_t i = 0; i < VIEWS; i++)
        if (views[i]->needs_page && is_wanted(views[i], o))
            page = views[i]->needs_page;
    bool suits = !page || !o->loop.profile || !o->loop.profile->phases.enabled;
    if (!suits)
        say("%s draws no frames; %s needs --profile chromium, firefox or spec", o->loop.profile->name, page);
    return suits;
}

static bool read_input(rig *r, const input_file *already_read) {
    const options *o = r->options;
    if (already_read) {
        r->played = input_file_share(already_read);
        return true;
    }
    if (g_strcmp0(o->input, "-") == 0 && g_strcmp0(o->operand, "-") == 0) {
        say("standard input cannot hold both the program and --input");
        return false;
    }
    return !o->input || input_file_read(&r->played, o->input, o->viewport.scale != 0 ? o->viewport.scale : 1);
}

/* A recording starts the page at the size that it had, unless the options say otherwise. */
static fl_viewport first_viewport(const rig *r) {
    const fl_viewport *recorded = input_file_start(&r->played);
    fl_viewport given = r->options->viewport, viewport = recorded && given.width == 0 ? *recorded : given;
    viewport.scale = given.scale != 0 || !recorded ? given.scale : recorded->scale;
    return viewport;
}

static void say_warning(void *data, const char *file, int line, const char *message) {
    (void)data;
    if (file)
        say("%s:%d: %s", file, line, message);
    else
        say("%s", message);
}

static fl_status play_input(rig *r) {
    /* A demo in C has no script host to say that a target was missed. */
    fl_document_set_host(r->document, &(fl_page_host){.warn = say_warning});
    const GArray *inputs = r->played.inputs;
    size_t first = input_file_start(&r->played) ? 1 : 0;
    return inputs && inputs->len > first
               ? fl_document_play_input(r->document, &g_array_index(inputs, fl_input, first),
                                        inputs->len - first)
               : FL_OK;
}

bool rig_check_outputs(const options *o) {
    output_spare(o->input);
    const char *files[MOST_OUTPUT_FILES];
    for (size_t i = 0, count = options_output_files(o, files); i < count; i++) {
        if (files[i] != o->frames && !output_check(files[i]))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (!output_check_apart(files[i], files[earlier]))
                return false;
    }
    for (size_t i = 0; i < VIEWS; i++)
        if (views[i]->check && is_wanted(views[i], o) && !views[i]->check(o))
            return false;
    return true;
}

static exit_code open_views(rig *r) {
    exit_code code = EXIT_FINISHED;
    for (size_t i = 0; i < VIEWS && !code; i++)
        if (views[i]->open && is_wanted(views[i], r->options))
            code = views[i]->open(r, &r->views[i]);
    return code;
}

static exit_code begin_run(rig *r) {
    const options *o = r->options;
    fl_viewport viewport = r->window ? fl_window_viewport(r->window) : first_viewport(r);
    fl_status status = create_loop(r);
    if (status == FL_OK && !fl_loop_profile(r->loop)->phases.enabled)
        status = fl_document_create(r->loop, &viewport, &r->document);
    if (status == FL_OK && (r->needs.metrics || o->budget_count || o->report))
        status = fl_metrics_create(r->loop, &r->metrics);
    if (status == FL_OK && r->hud)
        status = hud_attach(r->hud, r->loop);
    if (status != FL_OK)
        return display_judge_viewport(status);
    exit_code code = open_views(r); /* first, since on the real clock input starts to come at once */
    return code == EXIT_FINISHED && o->input ? exit_code_for(play_input(r)) : code;
}

exit_code rig_open(rig *r, const options *o, const rig_needs *needs) {
    *r = (rig){.options = o, .needs = *needs};
    if (!rig_suits_profile(o, needs) || !rig_check_outputs(o) || !read_input(r, needs->played))
        return r->played.is_too_large ? EXIT_LIMIT : EXIT_USAGE;
    bool windowed = (o->display ? o->display : needs->display) == DISPLAY_WINDOW;
    exit_code code = windowed ? open_window(r, needs->title, first_viewport(r)) : EXIT_FINISHED;
    if (code != EXIT_FINISHED)
        return code;
    if (r->window || o->hud)
        r->hud = hud_create(o, r->window, needs->reloads ? rig_abandon : NULL, r);
    return begin_run(r);
}

void rig_listen(rig *r, fl_vsync_listener listen, void *data) {
    g_assert(r->listener_count < FL_COUNT_OF(r->listeners));
    r->listeners[r->listener_count++] = (struct rig_listener){listen, data};
}

static void tell_listeners(const fl_shown *shown, void *data) {
    const rig *r = data;
    fl_shown picture = *shown;
    fl_status status = r->options->hud ? hud_add_below(r->hud, &picture.pixels) : FL_OK;
    if (status != FL_OK)
        fl_loop_stop(r->loop, status);
    for (size_t i = 0; i < r->listener_count && status == FL_OK; i++)
        r->listeners[i].listen(&picture, r->listeners[i].data);
}

fl_status rig_picture(rig *r, fl_pixels *pixels) {
    fl_status status = fl_compositor_raster(fl_document_compositor(r->document), pixels);
    return status == FL_OK && r->options->hud ? hud_add_below(r->hud, pixels) : status;
}

fl_status rig_run(rig *r) {
    fl_run_options run = {r->window,
                          FL_NEVER,
                          FL_NEVER,
                          r->listener_count ? tell_listeners : NULL,
                          .data = r,
                          .panel = r->window ? hud_panel(r->hud) : NULL,
                          .has_seen_enough = &r->has_seen_enough};
    bool bounded = !r->window && !r->options->duration;
    if (bounded) {
        run.limit = FL_SECONDS(BOUND_SECONDS);
        run.longest_sleep = LONGEST_SLEEP;
    } else if (r->options->duration) /* counted from the start of the clock, which setting up has moved on */
        run.limit = fl_later(r->options->duration - fl_loop_now(r->loop), 1);
    interrupt_watch(r->loop);
    fl_status status = r->document ? fl_document_run(r->document, &run)
                                   : fl_loop_run_within(r->loop, run.limit, run.longest_sleep);
    interrupt_unwatch(r->loop);
    r->ended_at = fl_loop_now(r->loop);
    r->is_abandoned = atomic_load(&r->is_to_reload);
    if (status != FL_OK && !r->is_abandoned)
        output_note_failure();
    if (r->metrics)
        fl_metrics_finish(r->metrics);
    r->is_unfinished = fl_loop_is_alive(r->loop);
    r->was_cut_short = bounded && r->is_unfinished;
    return status;
}

void rig_say_cut_short(const rig *r, const char *pending) {
    bool has_input = r->document && fl_document_input_to_come(r->document);
    say("stopped after %d s (--duration sets another end); still pending: %s%s%s", BOUND_SECONDS,
        has_input ? "scripted input" : "", has_input && *pending ? ", " : "",
        has_input || *pending ? pending : "frames");
}

exit_code rig_write_outputs(rig *r) {
    exit_code first = EXIT_FINISHED;
    for (size_t i = 0; i < VIEWS && !r->is_abandoned; i++) {
        bool has_work = views[i]->finish && is_wanted(views[i], r->options);
        exit_code code = has_work ? views[i]->finish(r, r->views[i]) : EXIT_FINISHED;
        first = first ? first : code;
    }
    return first;
}

void rig_abandon(void *data) {
    rig *r = data;
    atomic_store(&r->is_to_reload, true);
    fl_loop_stop(r->loop, FL_OK);
}

static void end_run(rig *r) {
    for (size_t i = 0; i < VIEWS; i++)
        if (r->views[i])
            views[i]->close(r, r->views[i]);
    g_clear_pointer(&r->said, g_hash_table_unref);
    hud_detach(r->hud);
    fl_metrics_destroy(r->metrics);
    fl_document_destroy(r->document);
    fl_loop_destroy(r->loop);
}

exit_code rig_restart(rig *r) {
    end_run(r);
    *r = (rig){r->options, r->needs, r->window, r->hud, .played = r->played};
    rig_listen(r, hud_appear_for_error, r->hud); /* which also replaces the old run's picture at once */
    return begin_run(r);
}

void rig_close(rig *r) {
    end_run(r);
    hud_destroy(r->hud);
    fl_window_close(r->window);
    input_file_release(&r->played);
}
