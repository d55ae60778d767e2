/* compare --json. docs/compare.md describes it. */
#include "with_script/compare/comparison.h"

#include <math.h>

enum { JSON_VERSION = 1 };

static json_t *describe_run(const comparison *c, const trial *t) {
    json_t *value = strcmp(c->varied, "profile") == 0 ? json_string(t->label)
                                                      : json_plain_number(g_ascii_strtod(t->value, NULL));
    return json_pack("{so ss si so so so sO}", "value", value, "label", t->label, "exit_code", t->code,
                     "output", transcript_json(&t->output, FL_STREAM_OUT), "errors",
                     transcript_json(&t->output, FL_STREAM_ERROR), "messages",
                     transcript_json(&t->output, FL_STREAM_NOTICE), "report", t->report);
}

static json_t *describe_animation(const comparison *c, const compared_animation *a) {
    json_t *speeds = json_array();
    for (size_t i = 0; i < c->count; i++)
        speeds = json_append(speeds, a->speeds[i] > 0 ? json_plain_number(round(a->speeds[i] * 10) / 10)
                                                      : json_null());
    return json_pack("{so sb so ss?}", "target", json_words(a->target), "depends_on_refresh_rate",
                     a->depends_on_rate, "speeds", speeds, "unit", a->unit);
}

exit_code comparison_print_json(const comparison *c) {
    json_t *runs = json_array(), *animations = json_array();
    for (size_t i = 0; i < c->count; i++)
        runs = json_append(runs, describe_run(c, &c->trials[i]));
    for (size_t i = 0; i < c->animations->len; i++)
        animations = json_append(animations,
                                 describe_animation(c, &g_array_index(c->animations, compared_animation, i)));
    json_t *all = json_pack("{si ss so sb so}", "version", JSON_VERSION, "option", c->varied, "runs", runs,
                            "same_output", comparison_has_same_output(c), "animations", animations);
    return json_publish("-", all);
}
