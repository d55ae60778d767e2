/* The table of frames and animations, with a column for each run. */
#include "with_script/compare/comparison.h"

#include "columns.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_ANIMATIONS = 8 };

static void add_count(columns *table, const char *name, const comparison *c, size_t offset) {
    columns_printf(table, CELL_PLAIN, "%s", name);
    for (size_t i = 0; i < c->count; i++)
        columns_printf(table, CELL_PLAIN, "%" PRIu64,
                       G_STRUCT_MEMBER(uint64_t, &c->trials[i].frames, (glong)offset));
}

static void add_interval(columns *table, const char *name, const comparison *c, size_t offset) {
    columns_printf(table, CELL_PLAIN, "%s", name);
    for (size_t i = 0; i < c->count; i++) {
        fl_time time = G_STRUCT_MEMBER(fl_time, &c->trials[i].frames, (glong)offset);
        columns_printf(table, CELL_PLAIN, time ? "%.2f ms" : "-", fl_to_ms(time));
    }
}

static json_int_t dropped_by(const json_t *jank) {
    return json_integer_value(json_object_get(jank, "dropped"));
}

static const json_t *worst_jank(const trial *t) {
    const json_t *janks = json_object_get(t->report, "janks"), *worst = NULL;
    for (size_t i = 0; i < json_array_size(janks); i++)
        if (dropped_by(json_array_get(janks, i)) > dropped_by(worst))
            worst = json_array_get(janks, i);
    return worst;
}

static void add_worst_janks(columns *table, const comparison *c) {
    static const char *const keys[] = {"cause", "source"};
    const json_t *worst[MOST_RUNS];
    bool has_any = false;
    for (size_t i = 0; i < c->count; i++)
        has_any |= (worst[i] = worst_jank(&c->trials[i])) != NULL;
    if (!has_any)
        return;
    columns_printf(table, CELL_PLAIN, "worst jank");
    for (size_t i = 0; i < c->count; i++)
        columns_printf(table, CELL_PLAIN, worst[i] ? "%" JSON_INTEGER_FORMAT " dropped" : "-",
                       dropped_by(worst[i]));
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        columns_printf(table, CELL_PLAIN, "  %s", keys[k]);
        for (size_t i = 0; i < c->count; i++) {
            const char *text = json_string_value(json_object_get(worst[i], keys[k]));
            columns_printf(table, CELL_PLAIN, "%s", text ? text : "-");
        }
    }
}

static void add_frames(columns *table, const comparison *c) {
    bool has_failed = false;
    columns_printf(table, CELL_HEADING, "%s", "");
    for (size_t i = 0; i < c->count; i++) {
        columns_printf(table, CELL_HEADING, "%s", c->trials[i].label);
        has_failed |= c->trials[i].code != 0;
    }
    if (has_failed)
        columns_printf(table, CELL_PLAIN, "exit code");
    for (size_t i = 0; has_failed && i < c->count; i++)
        columns_printf(table, c->trials[i].code ? CELL_MARKED : CELL_PLAIN, "%d", c->trials[i].code);
    columns_printf(table, CELL_PLAIN, "duration");
    for (size_t i = 0; i < c->count; i++)
        columns_printf(table, CELL_PLAIN, "%.2f s",
                       json_number_value(json_object_get(c->trials[i].report, "duration_ms")) / 1000);
    add_count(table, "frames presented", c, offsetof(fl_frame_figures, presented));
    add_count(table, "frames dropped", c, offsetof(fl_frame_figures, dropped));
    add_interval(table, "interval p50", c, offsetof(fl_frame_figures, interval_p50));
    add_interval(table, "interval p95", c, offsetof(fl_frame_figures, interval_p95));
    add_interval(table, "interval max", c, offsetof(fl_frame_figures, interval_max));
    add_count(table, "long tasks", c, offsetof(fl_frame_figures, long_tasks));
    add_count(table, "forced layouts", c, offsetof(fl_frame_figures, forced_layouts));
    add_worst_janks(table, c);
}

typedef enum { DRIVER, UPDATES, UNSEEN, REPEATED, MEAN_ERROR, WORST_ERROR, ANIMATION_ROWS } animation_row;

static void add_figure(columns *table, const fl_animation_figures *a, animation_row row) {
    if (!a || row == DRIVER)
        columns_printf(table, CELL_PLAIN, "%s", a ? fl_driver_name(a->driver) : "-");
    else if (row >= MEAN_ERROR)
        columns_printf(table, CELL_PLAIN, "%.2f ms",
                       fl_to_ms(row == MEAN_ERROR ? a->error_mean : a->error_max));
    else
        columns_printf(table, CELL_PLAIN, "%" PRIu64,
                       row == UPDATES  ? a->updates
                       : row == UNSEEN ? a->unseen
                                       : a->repeated);
}

static int decimals_for(double speed) {
    return speed < 10 ? 1 : 0;
}

static void add_animation(columns *table, const comparison *c, const compared_animation *a) {
    static const char *const names[ANIMATION_ROWS] = {"driver",          "updates",    "never shown",
                                                      "frames repeated", "mean error", "worst error"};
    columns_note(table, "%s", "");
    columns_note(table, "%s", a->target);
    for (animation_row row = 0; row < ANIMATION_ROWS; row++) {
        columns_printf(table, CELL_PLAIN, "  %s", names[row]);
        for (size_t i = 0; i < c->count; i++)
            add_figure(table, a->figures[i], row);
    }
    if (a->unit)
        columns_printf(table, CELL_PLAIN, "  speed");
    for (size_t i = 0; a->unit && i < c->count; i++)
        columns_printf(table, a->depends_on_rate && a->speeds[i] > 0 ? CELL_MARKED : CELL_PLAIN,
                       a->speeds[i] > 0 ? "%.*f %s" : "-", decimals_for(a->speeds[i]), a->speeds[i], a->unit);
}

static void add_verdict(columns *table, const comparison *c, const compared_animation *a) {
    size_t slowest = 0, fastest = 0;
    for (size_t i = 0; i < c->count; i++) {
        if (a->speeds[i] > 0 && (a->speeds[slowest] == 0 || a->speeds[i] < a->speeds[slowest]))
            slowest = i;
        if (a->speeds[i] > a->speeds[fastest])
            fastest = i;
    }
    columns_note(table, "* The speed of %s depends on the refresh rate: %.1f times as fast at %s as at %s.",
                 a->target, a->speeds[fastest] / a->speeds[slowest], c->trials[fastest].label,
                 c->trials[slowest].label);
}

/* What moved only once, in every run, was put in its place and not animated. */
static bool is_animated(const comparison *c, const compared_animation *a) {
    for (size_t i = 0; i < c->count; i++)
        if (a->figures[i] && a->figures[i]->updates > 1)
            return true;
    return false;
}

/* Those at fault come first, and one of each name stands for the others. */
static size_t choose_animations(const comparison *c, const compared_animation **chosen) {
    size_t count = 0;
    for (int at_fault = 1; at_fault >= 0; at_fault--) {
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < c->animations->len && count < MOST_ANIMATIONS; i++) {
            const compared_animation *a = &g_array_index(c->animations, compared_animation, i);
            if (a->depends_on_rate == at_fault && is_animated(c, a) &&
                g_hash_table_add(names, (char *)a->target))
                chosen[count++] = a;
        }
    }
    return count;
}

static void add_animations(columns *table, const comparison *c) {
    const compared_animation *chosen[MOST_ANIMATIONS];
    size_t shown = choose_animations(c, chosen), animated = 0, at_fault = 0, named = 0;
    for (size_t i = 0; i < c->animations->len; i++) {
        const compared_animation *a = &g_array_index(c->animations, compared_animation, i);
        animated += is_animated(c, a);
        at_fault += a->depends_on_rate;
    }
    for (size_t i = 0; i < shown; i++)
        add_animation(table, c, chosen[i]);
    if (at_fault || animated > shown)
        columns_note(table, "%s", "");
    if (animated > shown)
        columns_note(table, "This is %zu of %zu animations; --json has them all.", shown, animated);
    for (; named < shown && chosen[named]->depends_on_rate; named++)
        add_verdict(table, c, chosen[named]);
    if (at_fault > named)
        columns_note(table, "  The same goes for %zu more.", at_fault - named);
    if (at_fault)
        columns_note(table, "  Scale each step by the time since the last frame.");
}

void comparison_print_figures(const comparison *c) {
    columns *table = columns_create(c->count + 1);
    add_frames(table, c);
    add_animations(table, c);
    columns_print(table);
    columns_destroy(table);
}
