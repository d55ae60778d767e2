/* compare --json. docs/compare.md describes it. */
#include "json_text.h"
#include "with_script/compare/comparison.h"

#include <math.h>
#include <stdio.h>

enum { JSON_VERSION = 1 };

/* Gives NULL, with both released, when memory runs out. */
static json_t *with_item(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *lines_of(const transcript *output, fl_stream stream) {
    json_t *list = json_array();
    for (size_t i = 0; i < transcript_count(output); i++) {
        const transcript_line *line = transcript_at(output, i);
        if (line->stream == stream)
            list = with_item(list, json_text(line->text, line->length));
    }
    return list;
}

static json_t *number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *describe_run(const comparison *c, const trial *t) {
    json_t *value =
        strcmp(c->varied, "profile") == 0 ? json_string(t->label) : number(g_ascii_strtod(t->value, NULL));
    return json_pack("{so ss si so so so sO}", "value", value, "label", t->label, "exit_code", t->code,
                     "output", lines_of(&t->output, FL_STREAM_OUT), "errors",
                     lines_of(&t->output, FL_STREAM_ERROR), "messages",
                     lines_of(&t->output, FL_STREAM_NOTICE), "report", t->report);
}

static json_t *describe_animation(const comparison *c, const compared_animation *a) {
    json_t *speeds = json_array();
    for (size_t i = 0; i < c->count; i++)
        speeds = with_item(speeds, a->speeds[i] > 0 ? number(round(a->speeds[i] * 10) / 10) : json_null());
    return json_pack("{ss sb so ss?}", "target", a->target, "depends_on_refresh_rate", a->depends_on_rate,
                     "speeds", speeds, "unit", a->unit);
}

exit_code comparison_print_json(const comparison *c) {
    json_t *runs = json_array(), *animations = json_array();
    for (size_t i = 0; i < c->count; i++)
        runs = with_item(runs, describe_run(c, &c->trials[i]));
    for (size_t i = 0; i < c->animations->len; i++)
        animations = with_item(animations,
                               describe_animation(c, &g_array_index(c->animations, compared_animation, i)));
    json_auto_t *all =
        json_pack("{si ss so sb so}", "version", JSON_VERSION, "option", c->varied, "runs", runs,
                  "same_output", comparison_has_same_output(c), "animations", animations);
    if (!all)
        return exit_code_for(FL_ERROR_MEMORY);
    json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)); /* main() checks the stream */
    putchar('\n');
    return EXIT_FINISHED;
}
