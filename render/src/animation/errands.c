/* What animations leave to a microtask or a task. */
#include "animation/model.h"

typedef struct {
    fl_animation *animation;
    void (*run)(fl_animation *animation);
} errand;

/* A microtask cannot be cancelled, so it finds the document through the loop, in case that is gone. */
static void run_microtask(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "finish animations");
    fl_document *document = fl_loop_renderer(loop).data;
    g_autofree errand *next = document == data ? g_queue_pop_head(&document->timeline->microtasks) : NULL;
    if (!next)
        return;
    next->run(next->animation);
    fl_animation_end_duty(next->animation);
}

void fl_animation_in_microtask(fl_animation *animation, void (*run)(fl_animation *animation)) {
    errand *made = g_new(errand, 1);
    *made = (errand){animation, run};
    fl_animation_add_duty(animation);
    g_queue_push_tail(&animation->document->timeline->microtasks, made);
    fl_queue_microtask(animation->document->loop, run_microtask, animation->document);
}

static void resolve_readied(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "animations are ready");
    struct fl_timeline *timeline = data;
    timeline->ready_task = (fl_task_id){0};
    for (fl_animation *animation; (animation = g_queue_pop_head(&timeline->readied));) {
        if (animation->owes_ready)
            fl_animation_resolve_ready(animation);
        fl_animation_end_duty(animation);
        fl_microtask_checkpoint(loop);
    }
}

void fl_animation_ready_in_task(fl_animation *animation) {
    struct fl_timeline *timeline = animation->document->timeline;
    if (!animation->watcher) { /* nobody can tell, and a page of CSS alone is spared the task */
        fl_animation_resolve_ready(animation);
        return;
    }
    if (!timeline->readied.length)
        timeline->ready_task =
            fl_post_task(animation->document->loop, FL_SOURCE_DOM, resolve_readied, timeline);
    animation->owes_ready = true;
    fl_animation_add_duty(animation);
    g_queue_push_tail(&timeline->readied, animation);
}

void fl_drop_errands(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    fl_cancel(document->loop, timeline->ready_task);
    for (fl_animation *animation; (animation = g_queue_pop_head(&timeline->readied));)
        fl_animation_end_duty(animation);
    for (errand *next; (next = g_queue_pop_head(&timeline->microtasks)); g_free(next))
        fl_animation_end_duty(next->animation);
}
