/* The choices that a real engine leaves to chance, which a decision function may make. */
#include "loop_state.h"

int64_t fl_decide(fl_loop *loop, const fl_decision *decision) {
    if (!loop->decider.decide)
        return decision->usual;
    int64_t answer = loop->decider.decide(decision, loop->decider.data);
    return fl_later(decision->least, fl_earlier(answer, decision->most));
}

void fl_decide_delay(fl_loop *loop, fl_decision_kind kind) {
    if (loop->clock.kind != FL_CLOCK_VIRTUAL || fl_stopped(loop))
        return;
    fl_time lost = fl_decide(loop, &(fl_decision){.kind = kind, .most = FL_NEVER});
    fl_loop_pass_time(loop, lost);
    if (lost)
        FL_EMIT(loop, FL_EVENT_DELAY, .duration = lost);
}
