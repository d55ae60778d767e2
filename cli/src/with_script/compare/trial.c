/* One of the runs: the same rig and program as `run` has, with the output kept. */
#include "with_script/compare/comparison.h"

#include "views/report.h"

exit_code trial_open(comparison *c, trial *t) {
    rig_needs needs = comparison_needs(c);
    exit_code code = rig_open(&t->rig, &t->options, &needs);
    if (code != EXIT_FINISHED)
        return code;
    if (!needs.played)
        c->played = input_file_share(&t->rig.played);
    return t->rig.document ? exit_code_for(speedometer_start(t->rig.document, &t->speedometer))
                           : EXIT_FINISHED;
}

static void clear_figures(void *figures) {
    g_free((char *)((fl_animation_figures *)figures)->target);
}

void trial_play(const comparison *c, trial *t) {
    t->code = program_run_into(&c->program, &t->rig, (program_sink){transcript_write, &t->output});
    transcript_end(&t->output);
    t->report = report_describe(t->rig.loop, t->rig.metrics);
    t->frames = fl_metrics_frames(t->rig.metrics);
    t->animations = g_array_new(false, false, sizeof(fl_animation_figures));
    g_array_set_clear_func(t->animations, clear_figures);
    for (size_t i = 0; i < fl_metrics_animation_count(t->rig.metrics); i++) {
        fl_animation_figures figures = fl_metrics_animation(t->rig.metrics, i);
        figures.target = g_strdup(figures.target);
        g_array_append_val(t->animations, figures);
    }
}

void trial_close(trial *t) {
    if (!t->rig.options)
        return;
    speedometer_stop(t->speedometer);
    rig_close(&t->rig);
    t->rig = (rig){0};
}

void trial_release(trial *t) {
    g_free(t->label);
    transcript_release(&t->output);
    json_decref(t->report);
    g_clear_pointer(&t->animations, g_array_unref);
    speedometer_destroy(t->speedometer);
}
