/* Runs the recorded cases. tests/cases/README.md describes them. */
#include "cli/command.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef bool judge(const json_t *outcomes, outcome run);

static char *joined_output(const json_t *recorded) {
    const json_t *lines = json_object_get(recorded, "output");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(lines); i++)
        g_string_append_printf(text, "%s\n", json_string_value(json_array_get(lines, i)));
    return g_string_free(text, false);
}

static bool is_a_recorded_outcome(const json_t *outcomes, outcome run) {
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        g_autofree char *expected = joined_output(json_array_get(outcomes, i));
        const json_t *code = json_object_get(json_array_get(outcomes, i), "exitCode");
        if (strcmp(expected, run.out) == 0 &&
            (code ? json_integer_value(code) == run.code : run.code == 0 || run.code == 1))
            return true;
    }
    return false;
}

/* The value on the line of `output` that starts with `name`. */
static double figure_in(const char *output, const char *name) {
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, name) && (*line)[strlen(name)] == ' ')
            return g_ascii_strtod(*line + strlen(name), NULL);
    return NAN;
}

static bool is_near_the_recorded_range(const json_t *outcomes, outcome run) {
    const json_t *lines = json_object_get(json_array_get(outcomes, 0), "output");
    for (size_t line = 0; line < json_array_size(lines); line++) {
        const char *text = json_string_value(json_array_get(lines, line));
        g_autofree char *name = g_strndup(text, strcspn(text, " "));
        double low = INFINITY, high = -INFINITY, ours = figure_in(run.out, name);
        for (size_t i = 0; i < json_array_size(outcomes); i++) {
            g_autofree char *output = joined_output(json_array_get(outcomes, i));
            low = fmin(low, figure_in(output, name));
            high = fmax(high, figure_in(output, name));
        }
        if (!(ours >= low - fmax(1, low * 0.03) && ours <= high + fmax(1, high * 0.03)))
            return false;
    }
    return json_array_size(lines) > 0 && run.code == 0;
}

typedef struct {
    judge *accepts;
    const char *profile,
        *recording; /* run under this profile alone, against that engine's recording; or NULL */
    size_t checks, failures;
} tally;

static void check_case(const char *path, tally *t) {
    g_autofree char *stem = g_strndup(path, (size_t)(strrchr(path, '.') - path));
    g_autofree char *expected = g_strconcat(stem, ".expected.json", NULL), *quoted = g_shell_quote(path);
    json_auto_t *recorded = json_load_file(expected, JSON_ALLOW_NUL, NULL);
    if (!recorded)
        fail_msg("%s was never recorded", path);
    const char *engine;
    json_t *entry;
    json_object_foreach(json_object_get(recorded, "engines"), engine, entry) {
        if (t->recording && strcmp(engine, t->recording) != 0)
            continue;
        const char *profile = t->profile ? t->profile : engine;
        outcome run = shell("exec frameloop run %s --profile %s", quoted, profile);
        t->checks++;
        if (!t->accepts(json_object_get(entry, "outcomes"), run)) {
            print_error("%s under %s exits with %d and prints:\n%s%s", path, profile, run.code, run.out,
                        run.err);
            t->failures++;
        }
    }
}

/* A folder named `files` holds what the cases beside it load. */
static void check_folder(const char *folder, tally *t) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, "js") || g_str_has_suffix(name, ".html"))
            check_case(path, t);
        else if (strcmp(name, "files") != 0)
            check_folder(path, t);
    }
}

static void assert_all_pass(const char *folder, tally t) {
    check_folder(folder, &t);
    print_message("%zu of %zu checks pass\n", t.checks - t.failures, t.checks);
    assert_true(t.checks > 0);
    assert_int_equal(t.failures, 0);
}

static void programs_print_what_real_engines_print(void **state) {
    (void)state;
    assert_all_pass(CASES "/order", (tally){.accepts = is_a_recorded_outcome});
}

static void the_standard_gives_the_classics_as_chromium_does(void **state) {
    (void)state;
    assert_all_pass(CASES "/order/classics", (tally){is_a_recorded_outcome, "spec", .recording = "chromium"});
}

static void only_node10_runs_two_timers_before_their_microtasks(void **state) {
    (void)state;
    outcome run = shell("for p in chromium firefox spec node node10; do frameloop run --profile $p '" CASES
                        "/order/classics/microtasks-between-timers.js' | xargs | "
                        "grep -qx 'promise3 timer1 timer2 promise1 promise2' && echo $p; done");
    assert_string_equal(run.out, "node10\n");
}

static void the_virtual_clock_predicts_real_browsers(void **state) {
    (void)state;
    assert_all_pass(CASES "/timing", (tally){.accepts = is_near_the_recorded_range});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_print_what_real_engines_print),
        cmocka_unit_test(the_standard_gives_the_classics_as_chromium_does),
        cmocka_unit_test(only_node10_runs_two_timers_before_their_microtasks),
        cmocka_unit_test(the_virtual_clock_predicts_real_browsers),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
