/* --budget KEY<=N: holds figures of the report to limits, and says why one was exceeded. */
#include "views/report.h"
#include "views/summary.h"
#include "views/view.h"

#include <glib.h>
#include <math.h>

/* "animations.div.ball.error_ms.max" is a list, an item and a path. "frames.dropped" is only a path. */
typedef struct {
    char *key, *list, *item;
    const char *path; /* in `key`; NULL for the length of the list */
    double limit;
} budget;

static void budget_release(budget *b) {
    g_free(b->key);
    g_free(b->list);
    g_free(b->item);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(budget, budget_release)

static const json_t *follow(const json_t *json, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++)
        json = json_object_get(json, *step);
    return json;
}

/* A target may hold dots itself, so the item ends where the rest is a figure. */
static bool split_key(budget *b, const json_t *shape) {
    const char *dot = strchr(b->key, '.');
    g_autofree char *first = g_strndup(b->key, strcspn(b->key, "."));
    const json_t *example = json_array_get(json_object_get(shape, first), 0);
    if (!example || !dot)
        return json_is_number(follow(shape, b->path = b->key));
    b->list = g_steal_pointer(&first);
    const char *item = dot + 1;
    if (strcmp(item, "length") == 0)
        return true;
    while ((dot = strchr(dot + 1, '.')) && !json_is_number(follow(example, dot + 1)))
        continue;
    if (!dot)
        return false;
    b->item = g_strndup(item, (size_t)(dot - item));
    b->path = dot + 1;
    return *b->item && (json_object_get(example, "target") || strcmp(b->item, "*") == 0 ||
                        g_ascii_string_to_unsigned(b->item, 10, 0, G_MAXUINT64, NULL, NULL));
}

static void append_keys(GString *text, const char *prefix, json_t *json) {
    const char *name;
    json_t *value;
    json_object_foreach(json, name, value) {
        g_autofree char *key = g_strconcat(prefix, name, json_is_array(value) ? ".*" : "", NULL);
        g_autofree char *deeper = g_strconcat(key, ".", NULL);
        if (json_is_number(value))
            g_string_append_printf(text, " %s", key);
        else
            append_keys(text, deeper, json_is_array(value) ? json_array_get(value, 0) : value);
    }
}

/* Offers the keys that start as the wrong one does, or else the usual ones. */
static void say_wrong_key(const char *key, json_t *shape) {
    g_autofree char *first = g_strndup(key, strcspn(key, ".["));
    json_t *part = json_object_get(shape, first);
    json_auto_t *near = json_is_object(part) || json_is_array(part) ? json_pack("{sO}", first, part) : NULL;
    g_autoptr(GString) keys =
        g_string_new(near ? NULL : " frames.dropped long_tasks forced_layouts animations.*.error_ms.max");
    append_keys(keys, "", near);
    say("--budget: the report has no figure \"%s\"; try one of%s", key, keys->str);
}

static bool parse(const char *text, budget *b) {
    const char *sign = g_strrstr(text, "<=");
    g_autofree char *number = g_strstrip(g_strdup(sign ? sign + strlen("<=") : ""));
    if (!options_read_number(number, 0, G_MAXDOUBLE, &b->limit)) {
        say("--budget needs KEY<=N with a number of 0 or more, in quotes, such as 'frames.dropped<=0', not "
            "\"%s\"",
            text);
        return false;
    }
    b->key = g_strstrip(g_strndup(text, (size_t)(sign - text)));
    json_auto_t *shape = report_shape();
    if (split_key(b, shape))
        return true;
    say_wrong_key(b->key, shape);
    return false;
}

static bool check_budgets(const options *o) {
    for (size_t i = 0; i < o->budget_count; i++) {
        g_auto(budget) b = {0};
        if (!parse(o->budgets[i], &b))
            return false;
    }
    return true;
}

static bool is_named(const json_t *item, size_t index, const char *name) {
    guint64 number;
    if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT64, &number, NULL))
        return number == index;
    return strcmp(name, "*") == 0 || g_strcmp0(json_string_value(json_object_get(item, "target")), name) == 0;
}

/* Of several items, the largest, whose index goes to `worst`. NAN if there is none. */
static double figure_of(const budget *b, const json_t *report, size_t *worst) {
    if (!b->list)
        return json_number_value(follow(report, b->path));
    const json_t *list = json_object_get(report, b->list);
    if (!b->path)
        return (double)json_array_size(list);
    double most = NAN;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        double figure = is_named(item, i, b->item) ? json_number_value(follow(item, b->path)) : NAN;
        if (!isnan(figure) && !(figure <= most)) {
            most = figure;
            *worst = i;
        }
    }
    return most;
}

static void say_cause(rig *r, const budget *b, size_t index) {
    bool is_of_animation = b->item && strcmp(b->list, "animations") == 0;
    if (is_of_animation) {
        fl_animation_figures animation = fl_metrics_animation(r->metrics, index);
        if (strcmp(b->item, animation.target) != 0)
            say("that is the figure of %s.", animation.target);
        summary_say_timer(r, &animation);
    }
    if (!is_of_animation && strstr(b->key, "forced_layout"))
        summary_say_forced_layouts(r);
    else if (g_str_has_prefix(b->key, "long") || (!is_of_animation && !fl_metrics_jank_count(r->metrics)))
        summary_say_longest_task(r);
    else
        summary_say_janks(r);
}

static exit_code judge(rig *r, const char *text, const json_t *report) {
    g_auto(budget) b = {0};
    if (!parse(text, &b))
        return EXIT_USAGE;
    size_t index = 0;
    double figure = figure_of(&b, report, &index);
    /* A jank that never came is within any budget, but a mistyped target must not pass for ever. */
    if (isnan(figure) && strcmp(b.list, "animations") == 0 && strcmp(b.item, "*") != 0) {
        say("--budget: the run has no animation \"%s\"; --report lists those that it has", b.item);
        return EXIT_USAGE;
    }
    if (!(figure > b.limit))
        return EXIT_FINISHED;
    say("over budget: %s is %.15g, and may be at most %.15g.", b.key, figure, b.limit);
    say_cause(r, &b, index);
    return EXIT_BUDGET;
}

static exit_code judge_budgets(rig *r, void *self) {
    (void)self;
    json_auto_t *report = report_describe(r->loop, r->metrics);
    if (!report)
        return exit_code_for(FL_ERROR_MEMORY);
    exit_code worst = EXIT_FINISHED;
    for (size_t i = 0; i < r->options->budget_count; i++) {
        exit_code code = judge(r, r->options->budgets[i], report);
        worst = code && worst != EXIT_USAGE ? code : worst;
    }
    return worst;
}

static bool has_budgets(const options *o) {
    return o->budget_count;
}

const view budget_view = {.is_wanted = has_budgets, .check = check_budgets, .finish = judge_budgets};
