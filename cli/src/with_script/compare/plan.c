/* Which runs a command line asks for. */
#include "with_script/compare/comparison.h"

#define USUAL_RATES "30,60,120,144"

/* The option that only a browser's profile can serve, if there is one. */
static const char *page_option(const comparison *c) {
    const options *o = c->options;
    return program_is_page(&c->program)      ? "a page"
           : o->display == DISPLAY_WINDOW    ? "--window"
           : o->screenshot                   ? "--screenshot"
           : o->video                        ? "--video"
           : o->frames                       ? "--frames"
           : o->input                        ? "--input"
           : g_strcmp0(c->varied, "hz") == 0 ? "a list of rates"
                                             : NULL;
}

rig_needs comparison_needs(const comparison *c) {
    return (rig_needs){.display = DISPLAY_HEADLESS,
                       .page = page_option(c),
                       .metrics = true,
                       .played = c->played.inputs ? &c->played : NULL};
}

static bool find_list(comparison *c) {
    static const char *const names[] = {"hz", "profile", "cpu-slowdown"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *text = options_text(c->options, names[i]);
        if (!text || !strchr(text, ','))
            continue;
        if (c->varied) {
            say("compare varies one option at a time; give one value for --%s or for --%s", c->varied,
                names[i]);
            return false;
        }
        c->varied = names[i];
        c->values = g_strsplit(text, ",", -1);
    }
    return true;
}

static char **usable_profiles(const comparison *c) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++)
        if (!(*profile)->phases.enabled || !page_option(c))
            g_strv_builder_add(names, (*profile)->name);
    return g_strv_builder_end(names);
}

/* Rates for a page and profiles for a script, unless the command line has settled that one. */
static bool choose_usual_list(comparison *c) {
    const fl_loop_options *given = &c->options->loop;
    bool has_rates = given->refresh_hz == 0 && !(given->profile && given->profile->phases.enabled);
    if (has_rates && (program_is_page(&c->program) || given->profile)) {
        c->varied = "hz";
        c->values = g_strsplit(USUAL_RATES, ",", -1);
    } else if (!given->profile) {
        c->varied = "profile";
        c->values = usable_profiles(c);
    } else {
        say("compare needs a list in --hz, --profile or --cpu-slowdown, such as --cpu-slowdown 1,4");
    }
    return c->varied;
}

static char *label_for(const comparison *c, const fl_loop_options *loop) {
    if (strcmp(c->varied, "hz") == 0)
        return g_strdup_printf("%g Hz", loop->refresh_hz);
    return strcmp(c->varied, "profile") == 0 ? g_strdup(loop->profile->name)
                                             : g_strdup_printf("%gx slowdown", loop->cpu_slowdown);
}

static bool add_trial(comparison *c, const char *value) {
    trial *t = &c->trials[c->count++];
    *t = (trial){value, .options = *c->options};
    options_choose(&t->options, c->varied, value);
    t->label = label_for(c, &t->options.loop);
    /* The window and the pictures belong to all the runs together. */
    t->options.display = DISPLAY_HEADLESS;
    t->options.screenshot = t->options.video = t->options.frames = NULL;
    rig_needs needs = comparison_needs(c);
    return rig_suits_profile(&t->options, &needs);
}

static bool can_show(const options *o) {
    const char *in_step = o->display == DISPLAY_WINDOW ? "--window"
                          : o->video                   ? "--video"
                          : o->frames                  ? "--frames"
                                                       : NULL;
    if (in_step && o->has_clock && o->loop.clock == FL_CLOCK_REAL) {
        say("compare %s keeps its runs in step, which needs --clock virtual", in_step);
        return false;
    }
    if (o->hud && !in_step && !o->screenshot) {
        say("--hud needs --window, --screenshot, --frames or --video");
        return false;
    }
    return rig_check_outputs(o);
}

exit_code comparison_plan(comparison *c) {
    if (!find_list(c) || (!c->varied && !choose_usual_list(c)))
        return EXIT_USAGE;
    if (g_strv_length(c->values) > MOST_RUNS) {
        say("compare takes at most %d values of --%s", MOST_RUNS, c->varied);
        return EXIT_USAGE;
    }
    for (char **value = c->values; *value; value++)
        if (!add_trial(c, g_strstrip(*value)))
            return EXIT_USAGE;
    return can_show(c->options) ? EXIT_FINISHED : EXIT_USAGE;
}
