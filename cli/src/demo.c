/* frameloop demo */
#include "commands.h"
#include "rig.h"
#include "views/conditions.h"

#include <gallery.h>
#include <jank/jank.h>

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define JANK "jank"

static void print_row(fl_animation_figures a) {
    printf("%-12s %-6s %8" PRIu64 " %12" PRIu64 " %16" PRIu64 " %11.2f ms %10.2f ms\n", a.target,
           fl_driver_name(a.driver), a.updates, a.unseen, a.repeated, fl_to_ms(a.error_mean),
           fl_to_ms(a.error_max));
}

static void print_table(fl_loop *loop, const fl_metrics *metrics) {
    fl_frame_figures frames = fl_metrics_frames(metrics);
    printf("%s, %.5g Hz, %s clock, %.1f s: %" PRIu64 " frames presented, %" PRIu64 " dropped\n\n",
           fl_loop_profile(loop)->name, conditions_hz(loop), conditions_clock(loop),
           fl_to_ms(fl_loop_now(loop)) / 1000, frames.presented, frames.dropped);
    printf("%-12s %-6s %8s %12s %16s %14s %13s\n", "animation", "driver", "updates", "never shown",
           "frames repeated", "mean error", "worst error");
    for (fl_driver driver = 0; driver < FL_DRIVER_COUNT; driver++)
        for (size_t i = 0; i < fl_metrics_animation_count(metrics); i++)
            if (fl_metrics_animation(metrics, i).driver == driver)
                print_row(fl_metrics_animation(metrics, i));
}

static exit_code play_jank(rig *r) {
    jank_demo *demo;
    exit_code code = exit_code_for(fl_jank_create(r->document, &demo));
    if (code == EXIT_FINISHED) {
        code = exit_code_for(rig_run(r));
        if (r->was_cut_short)
            rig_say_cut_short(r, "the animations");
        print_table(r->loop, r->metrics);
        exit_code written = rig_write_outputs(r);
        code = code ? code : written;
    }
    fl_jank_destroy(demo);
    return code;
}

static int run_jank(const options *o) {
    rig r;
    exit_code code = rig_open(
        &r, o,
        &(rig_needs){"frameloop: jank", DISPLAY_WINDOW, .page = "a demo", .metrics = true, .summary = true});
    if (code == EXIT_FINISHED)
        code = play_jank(&r);
    rig_close(&r);
    return (int)code;
}

/* A page is played by `run`, with its text in place of a file. */
static int run_page(const gallery_page *page, const options *o) {
    g_autofree char *command = g_strconcat("the demo ", page->name, NULL);
    g_autofree char *file = g_strconcat(page->name, ".html", NULL);
    options chosen = *o;
    chosen.command = command;
    chosen.operand = file;
    chosen.bundled = page->html;
    return run_command(&chosen);
}

static void print_list(void) {
    printf("%-11s %s\n", JANK, "One ball for each of rAF and three timers, in C (the default)");
    for (size_t i = 0; i < gallery_page_count; i++)
        printf("%-11s %s\n", gallery_pages[i].name, gallery_pages[i].title);
}

static const gallery_page *find_page(const char *name) {
    for (size_t i = 0; i < gallery_page_count; i++)
        if (strcmp(gallery_pages[i].name, name) == 0)
            return &gallery_pages[i];
    return NULL;
}

static char *page_names(void) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < gallery_page_count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", gallery_pages[i].name);
    return g_string_free(names, false);
}

int demo_command(const options *o) {
    if (o->list) {
        print_list();
        return EXIT_FINISHED;
    }
    const char *name = o->operand ? o->operand : JANK;
    const gallery_page *page = find_page(name);
    if (page && o->source) {
        fputs(page->html, stdout);
        return EXIT_FINISHED;
    }
    if (page)
        return run_page(page, o);
    bool is_jank = strcmp(name, JANK) == 0;
    if (is_jank && !o->source)
        return run_jank(o);
    g_autofree char *names = page_names();
    if (is_jank)
        say(JANK " is written in C; --source needs one of the pages: %s", names);
    else
        say("there is no demo \"%s\"; the demos are " JANK ", %s", name, names);
    return EXIT_USAGE;
}
