/* The loop as a ring of stages. The present one is lit, and the one that it runs within is dashed. */
#include "with_script/step/parts.h"

#include <frameloop/containers.h>

typedef enum { STAGE_OFF, STAGE_AROUND, STAGE_NOW } stage_state;

static fl_node *add_stage(fl_node *parent, const char *hue, const char *name, stage_state state) {
    static const char *const states[] = {[STAGE_OFF] = "", [STAGE_AROUND] = "around", [STAGE_NOW] = "now"};
    g_autofree char *classes = g_strjoin(" ", "stage", hue, states[state], NULL);
    return add_text(parent, classes, name);
}

static void add_arrow(fl_node *parent) {
    add_text(parent, "arrow", "▶");
}

static void add_way_back(fl_node *parent, const char *note) {
    fl_node *back = add_box(parent, "back");
    add_text(back, "arrow", "▲");
    add_text(back, "note", note);
}

static stage_state state_of(const story_step *step, bool is_here) {
    return !is_here ? STAGE_OFF : step->job_list >= 0 ? STAGE_AROUND : STAGE_NOW;
}

static void add_rendering(fl_node *parent, const story_step *step) {
    static const struct {
        const char *name;
        fl_step first, last;
    } parts[] = {
        {"events", FL_STEP_INPUT, FL_STEP_ANIMATIONS},
        {"rAF", FL_STEP_FRAME_CALLBACKS, FL_STEP_FRAME_CALLBACKS},
        {"style", FL_STEP_STYLE, FL_STEP_STYLE},
        {"layout", FL_STEP_LAYOUT, FL_STEP_INTERSECTION_OBSERVERS},
        {"paint", FL_STEP_PAINT, FL_STEP_COMMIT},
    };
    stage_state state =
        step->rendering_step >= 0 ? STAGE_AROUND : state_of(step, step->source == FL_SOURCE_RENDERING);
    fl_node *row = add_box(add_stage(parent, "steps frame", "Render, at most once a vsync", state), "stages");
    for (size_t i = 0; i < FL_COUNT_OF(parts); i++)
        add_stage(row, "", parts[i].name,
                  state_of(step, step->rendering_step >= (int)parts[i].first &&
                                     step->rendering_step <= (int)parts[i].last));
}

static void draw_browser(fl_node *diagram, const moment *m) {
    const story_step *step = &m->step;
    bool is_idle = step->source == FL_SOURCE_IDLE || step->span == STORY_IN_IDLE_PERIOD;
    bool is_waiting = step->kind == STORY_WAIT || (step->kind == STORY_ARRIVAL && step->source < 0);
    fl_node *row = add_box(diagram, "stages");
    add_stage(row, "task", "One task",
              state_of(step, step->source >= 0 && step->source != FL_SOURCE_RENDERING && !is_idle));
    add_arrow(row);
    add_stage(row, "micro", "All microtasks", step->job_list >= 0 ? STAGE_NOW : STAGE_OFF);
    add_arrow(row);
    add_rendering(row, step);
    add_arrow(row);
    add_stage(row, "idle", "Idle", state_of(step, is_idle));
    add_arrow(row);
    add_stage(row, "", "Wait", state_of(step, is_waiting && !is_idle));
    add_way_back(diagram, "the event loop goes round, and skips what has nothing to do");
}

static void draw_node(fl_node *diagram, const moment *m) {
    const story_step *step = &m->step;
    fl_node *outer = add_box(diagram, "outer");
    add_stage(outer, "task", "Script",
              state_of(step, step->phase < 0 && (step->source >= 0 || step->job_list >= 0)));
    add_arrow(outer);
    fl_node *loop = add_box(outer, "loop"), *row = add_box(loop, "stages");
    for (fl_phase phase = FL_PHASE_TIMERS; phase <= FL_PHASE_CLOSE; phase++) {
        if (phase != FL_PHASE_TIMERS)
            add_arrow(row);
        add_stage(row, "task", fl_phase_name(phase), state_of(step, step->phase == (int)phase));
    }
    add_way_back(loop, "the phases go round while anything is pending");
    fl_node *jobs = add_box(diagram, "stages jobs");
    add_text(jobs, "note",
             story_profile(m->take->story)->phases.drains_per_batch ? "After each batch of callbacks:"
                                                                    : "After each callback:");
    add_stage(jobs, "tick", "All nextTicks", step->job_list == STORY_TICKS ? STAGE_NOW : STAGE_OFF);
    add_arrow(jobs);
    add_stage(jobs, "micro", "All microtasks", step->job_list == STORY_MICROTASKS ? STAGE_NOW : STAGE_OFF);
}

void draw_diagram(fl_node *parent, const moment *m) {
    (take_is_node(m->take) ? draw_node : draw_browser)(add_box(parent, "diagram"), m);
}
