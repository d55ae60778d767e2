/* Adding steps, and keeping their spans nested. */
#include "with_script/story/state.h"

static uint32_t lines_told(const story *s) {
    return s->steps->len ? story_step_at(s, s->steps->len - 1)->line_end : 0;
}

bool story_has_new_lines(const story *s) {
    return transcript_count(&s->output) > lines_told(s);
}

static uint32_t innermost_index(const story *s) {
    return s->open->len ? g_array_index(s->open, uint32_t, s->open->len - 1) : STORY_NO_STEP;
}

story_step *story_innermost(story *s) {
    return s->open->len ? story_edit_step(s, innermost_index(s)) : NULL;
}

static bool is_open(story *s, story_span span) {
    story_step *begin = story_innermost(s);
    while (begin && begin->span != span)
        begin = begin->parent == STORY_NO_STEP ? NULL : story_edit_step(s, begin->parent);
    return begin;
}

story_step *story_add_step(story *s, story_step step) {
    const story_step outside = {.phase = -1, .source = -1, .rendering_step = -1, .job_list = -1};
    const story_step *around = s->open->len ? story_innermost(s) : &outside;
    step.time = fl_loop_now(s->loop);
    step.span = step.span ? step.span : around->span;
    step.parent = innermost_index(s);
    step.partner = STORY_NO_STEP;
    step.first_line = lines_told(s);
    step.line_end = (uint32_t)transcript_count(&s->output);
    step.is_hidden = s->is_hidden;
    step.phase = around->phase;
    step.source = around->source;
    step.rendering_step = around->rendering_step;
    step.job_list = around->job_list;
    s->queued = NULL;
    g_array_append_val(s->steps, step);
    return story_edit_step(s, s->steps->len - 1);
}

void story_flush_lines(story *s) {
    if (!story_has_new_lines(s))
        return;
    const story_step *last = s->steps->len ? story_step_at(s, s->steps->len - 1) : NULL;
    story_add_step(s,
                   (story_step){STORY_MESSAGE, .label = "", .place = last ? last->place : (story_place){0}});
}

story_step *story_begin(story *s, story_step step) {
    story_flush_lines(s);
    uint32_t index = s->steps->len;
    story_step *begin = story_add_step(s, step);
    g_array_append_val(s->open, index);
    return begin;
}

static void end_innermost(story *s) {
    story_flush_lines(s);
    uint32_t index = innermost_index(s);
    story_step begin = *story_innermost(s);
    story_step *end = story_add_step(s, begin);
    end->kind = STORY_END;
    end->parent = begin.parent;
    end->partner = index;
    end->stack =
        begin.span == STORY_IN_CALLBACK && begin.place.file && begin.stack ? begin.stack->caller : NULL;
    story_edit_step(s, index)->partner = s->steps->len - 1;
    g_array_set_size(s->open, s->open->len - 1);
}

void story_end(story *s, story_span span) {
    for (bool goes_on = is_open(s, span); goes_on; end_innermost(s))
        goes_on = story_innermost(s)->span != span;
}

void story_end_all(story *s) {
    while (s->open->len)
        end_innermost(s);
}
