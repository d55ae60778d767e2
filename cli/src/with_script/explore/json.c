/* explore --json. docs/explore.md describes it. */
#include "with_script/explore/exploration.h"

enum { JSON_VERSION = 1 };

static json_t *parting_of(const exploration *e, const order *o) {
    if (o == order_at(e, 0))
        return json_null();
    json_int_t lines = 0;
    for (size_t i = 0; i < o->parting; i++)
        lines += printout_at(&o->printed, i)->stream == FL_STREAM_OUT;
    return json_pack("{sI sI so}", "outcome", (json_int_t)o->nearest, "line", lines, "effect",
                     json_words(o->effect));
}

static json_t *describe_order(const exploration *e, const order *o) {
    json_t *decisions = json_array();
    for (char **decision = o->decisions; *decision; decision++)
        decisions = json_append(decisions, json_words(*decision));
    return json_pack("{so ss sb si so so so}", "output", transcript_json(&o->printed.lines, FL_STREAM_OUT),
                     "schedule", o->schedule, "needs_stall", o->needs_stall, "exit_code", o->printed.code,
                     "errors", transcript_json(&o->printed.lines, FL_STREAM_ERROR), "parts_from",
                     parting_of(e, o), "decisions", decisions);
}

exit_code exploration_print_json(const exploration *e) {
    json_t *outcomes = json_array(), *gaps = json_array();
    for (size_t i = 0; i < e->orders->len; i++)
        outcomes = json_append(outcomes, describe_order(e, order_at(e, i)));
    for (unsigned g = 1; g <= e->gaps; g <<= 1)
        if (e->gaps & g)
            gaps = json_append(gaps, json_string(words_for_gap(g)));
    return json_publish("-", json_pack("{si ss sb so sI s{sf sf sf sf} sb so}", "version", JSON_VERSION,
                                       "profile", e->subject.options->loop.profile->name, "complete",
                                       !e->gaps, "incomplete_because", gaps, "runs", (json_int_t)e->runs,
                                       "bounds", "jitter_ms", fl_to_ms(e->subject.jitter), "stall_ms",
                                       fl_to_ms(LONGEST_STALL), "io_early_ms", fl_to_ms(MOST_IO_HASTE),
                                       "io_late_ms", fl_to_ms(MOST_IO_DELAY), "prints_clock_readings",
                                       e->prints_readings, "outcomes", outcomes));
}
