/* A window's event loop. https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
 */
#include "loop_state.h"

bool fl_browser_turn(fl_loop *loop) {
    fl_queue_arrivals(loop, true);        /* "in parallel": timers, I/O, and the rendering task at a vsync */
    uint32_t task = fl_choose_task(loop); /* 2.1 to 2.3: the profile picks a queue, and its oldest task */
    if (!task)                            /* 5: with no runnable task, an idle period may start */
        return !loop->runnable && fl_idle_start_period(loop);
    fl_task_run(loop, task, true); /* 2.5 to 2.8: run it, then the microtask checkpoint */
    return true;
}

fl_time fl_browser_next_wake(fl_loop *loop) {
    if (!loop->runnable)
        return fl_earlier(fl_next_arrival(loop), fl_idle_next(loop));
    return fl_tasks_wait_for_frame(loop) ? fl_earlier(fl_next_arrival(loop), loop->frame.input_until) : 0;
}
