/* frameloop explore, and the replay of its schedules. */
#include "cli/command.h"

#include <stdbool.h>
#include <string.h>

#define TIMER_AND_IMMEDIATE "setTimeout(() => log('timer'), 0);\nsetImmediate(() => log('immediate'));\n"

static void write_program(const char *code) {
    g_autofree char *text = g_strconcat("const log = console.log; ", code, NULL);
    assert_true(g_file_set_contents("a.js", text, -1, NULL));
}

static json_t *explore(const char *file, const char *options) {
    outcome run = shell("exec frameloop explore '%s' --json %s", file, options);
    json_t *result = json_loads(run.out, 0, NULL);
    if (!result)
        fail_msg("%s: %s", file, run.err);
    return result;
}

static char *joined(const json_t *found, const char *end) {
    const json_t *lines = json_object_get(found, "output");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(lines); i++)
        g_string_append_printf(text, "%s%s", json_string_value(json_array_get(lines, i)), end);
    return g_string_free(text, false);
}

static void assert_replays(const char *file, const json_t *found) {
    g_autofree char *expected = joined(found, "\n");
    outcome run = shell("exec frameloop run '%s' --schedule %s", file,
                        json_string_value(json_object_get(found, "schedule")));
    assert_string_equal(run.out, expected);
    assert_int_equal(run.code, json_integer_value(json_object_get(found, "exit_code")));
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* `expected` has all the orders, sorted, with "|" between them and "(stall)" after those that need one. */
static void assert_orders(const char *options, const char *code, const char *expected) {
    write_program(code);
    json_auto_t *result = explore("a.js", options);
    const json_t *outcomes = json_object_get(result, "outcomes");
    g_auto(GStrv) orders = g_new0(char *, json_array_size(outcomes) + 1);
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        const json_t *found = json_array_get(outcomes, i);
        g_autofree char *lines = joined(found, " ");
        orders[i] = g_strchomp(
            g_strconcat(lines, json_is_true(json_object_get(found, "needs_stall")) ? "(stall)" : "", NULL));
        assert_replays("a.js", found);
    }
    qsort(orders, json_array_size(outcomes), sizeof *orders, by_text);
    g_autofree char *all = g_strjoinv(" | ", orders);
    assert_string_equal(all, expected);
    assert_true(json_is_true(json_object_get(result, "complete")));
}

static bool finds(const char *path, const char *profile, const json_t *recorded, const char *effort) {
    g_autofree char *options = g_strdup_printf("--profile %s --effort %s", profile, effort);
    json_auto_t *result = explore(path, options);
    const json_t *outcomes = json_object_get(result, "outcomes");
    for (size_t i = 0; i < json_array_size(recorded); i++) {
        const json_t *wanted = json_object_get(json_array_get(recorded, i), "output");
        size_t at = 0;
        while (at < json_array_size(outcomes) &&
               !json_equal(json_object_get(json_array_get(outcomes, at), "output"), wanted))
            at++;
        if (at == json_array_size(outcomes))
            return false;
        assert_replays(path, json_array_get(outcomes, at));
    }
    return true;
}

/* A short search is the start of the full one, and mostly enough. */
static void assert_finds(const char *path, const char *profile, const json_t *recorded) {
    const char *const efforts[] = {"0.02", "0.08", "0.3", "1"};
    for (size_t i = 0; i < G_N_ELEMENTS(efforts); i++)
        if (finds(path, profile, recorded, efforts[i]))
            return;
    fail_msg("%s under %s: a recorded order was not found", path, profile);
}

/* Where an engine gave one order, cases_test.c has checked that it is the usual one. */
static void every_order_that_a_real_engine_gave_is_found(void **state) {
    (void)state;
    g_autoptr(GDir) entries = g_dir_open(CASES "/order/racy", 0, NULL);
    size_t checks = 0;
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (!g_str_has_suffix(name, "js") && !g_str_has_suffix(name, ".html"))
            continue;
        g_autofree char *path = g_build_filename(CASES "/order/racy", name, NULL);
        g_autofree char *expected =
            g_strdup_printf("%.*s.expected.json", (int)(strrchr(path, '.') - path), path);
        json_auto_t *recorded = json_load_file(expected, 0, NULL);
        const char *engine;
        json_t *entry;
        json_object_foreach(json_object_get(recorded, "engines"), engine, entry) {
            if (json_array_size(json_object_get(entry, "outcomes")) > 1) {
                assert_finds(path, engine, json_object_get(entry, "outcomes"));
                checks++;
            }
        }
    }
    assert_true(checks > 20);
}

static void each_classic_has_one_order_in_chromium(void **state) {
    (void)state;
    outcome run = shell("for f in '" CASES
                        "'/order/classics/*.js; do frameloop explore \"$f\" | sed -n 1p; done | uniq");
    assert_string_equal(run.out, "one order under chromium\n");
}

static void a_timer_races_an_immediate_only_from_the_main_script(void **state) {
    (void)state;
    assert_orders("--profile node", TIMER_AND_IMMEDIATE, "immediate timer | timer immediate");
    assert_orders("--profile node", "require('fs').readFile(__filename, () => {" TIMER_AND_IMMEDIATE "})",
                  "immediate timer");
}

static void the_standard_lets_a_frame_fall_anywhere_among_timers(void **state) {
    (void)state;
    assert_orders("--profile spec",
                  "setTimeout(log, 0, 'a'); setTimeout(log, 0, 'b'); requestAnimationFrame(() => log('F'))",
                  "F a b | a F b | a b F");
}

static void no_schedule_breaks_a_guarantee(void **state) {
    (void)state;
    const char *const profiles[] = {"--profile chromium", "--profile firefox", "--profile spec",
                                    "--profile node"};
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        assert_orders(
            profiles[i],
            "for (const n of [1, 2, 3]) setTimeout(() => { log(n); queueMicrotask(() => log('m')) }, 5)",
            "1 m 2 m 3 m");
        assert_orders(
            profiles[i],
            "const { port1, port2 } = new MessageChannel(); for (const n of [1, 2, 3]) port2.postMessage(n);"
            "port1.onmessage = ({ data }) => { log(data); if (data == 3) port1.close() }",
            "1 2 3");
    }
}

static void jitter_is_the_noise_of_a_whole_task(void **state) {
    (void)state;
    const char *code = "setTimeout(log, 15, 'a'); setTimeout(() => {}, 99); setTimeout(log, 10, 'b')";
    assert_orders("", code, "b a");
    assert_orders("--jitter 6ms", code, "a b | b a");
    assert_orders("--jitter 0", "setTimeout(log, 2, 'a'); setTimeout(log, 1, 'b')", "b a");
}

static void there_is_one_stall_of_at_most_50_ms(void **state) {
    (void)state;
    const char *chain = "setTimeout(() => setTimeout(log, 5, 'chain'), 5); setTimeout(log, %d, 'timer')";
    g_autofree char *near = g_strdup_printf(chain, 45), *far = g_strdup_printf(chain, 90);
    assert_orders("", near, "chain timer | timer chain (stall)");
    assert_orders("", far, "chain timer");
}

static void the_parser_may_pause_after_a_script(void **state) {
    (void)state;
    outcome run = shell("echo '<script>setTimeout(console.log, 0, "
                        "\"timer\")</script>\n<script>console.log(\"next\")</script>' "
                        "> a.html && frameloop explore a.html");
    assert_contains(run.out, "  > timer\n    next\n  When:   the parser pauses after the script at line 1\n");
}

static void readings_of_the_clock_make_no_new_order_but_counts_do(void **state) {
    (void)state;
    write_program("setTimeout(() => log('at', performance.now()), 10)");
    outcome run = shell("frameloop explore a.js");
    assert_contains(run.out, "one order under chromium\n");
    assert_contains(run.out, "follow the clock");
    assert_orders("--profile node", "let n = 0; setImmediate(() => n++); setTimeout(() => log(n))", "0 | 1");
}

static void the_text_names_the_decision_and_its_lines(void **state) {
    (void)state;
    write_program(TIMER_AND_IMMEDIATE);
    outcome run = shell("frameloop explore a.js --profile node --seed 3 > 1.txt; frameloop explore a.js "
                        "--profile node --seed 3 "
                        "| cmp - 1.txt && cat 1.txt && sed -n 's/.*Replay: //p' 1.txt | tail -1 | sh");
    assert_contains(run.out, "2 orders under node\n");
    assert_contains(run.out, "the timer from line 1 runs before the immediate from line 2");
    assert_true(g_str_has_suffix(run.out, "between tasks\ntimer\nimmediate\n"));
}

static void an_order_that_fails_gives_its_exit_code(void **state) {
    (void)state;
    assert_orders(
        "--profile node",
        "let late; setTimeout(() => late = true); setImmediate(() => { if (late) throw 1; log('ok') })",
        " | ok");
    assert_int_equal(shell("frameloop explore a.js --profile node").code, 1);
}

static void a_search_that_was_cut_short_says_why(void **state) {
    (void)state;
    write_program("setInterval(log, 1000, 'tick')");
    assert_contains(shell("frameloop explore a.js --effort 0.01").out,
                    "Incomplete: the program does not end");
    assert_contains(shell("frameloop explore a.js --duration 3010ms").out, "one order under chromium\n");
    write_program("for (const ms of [5, 4, 3, 2, 1]) setTimeout(log, ms, ms)");
    json_auto_t *result = explore("a.js", "--effort 0.01");
    assert_true(json_is_false(json_object_get(result, "complete")));
}

static void a_schedule_that_cannot_be_used_gets_a_message(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"run a.js --schedule ''", "should look like"},
        {"run a.js --schedule v1:node:any:n0=1", "should look like"},
        {"run a.js --schedule v1:node:any:n1=1:n1=2", "should look like"},
        {"run a.js --schedule v1:node:any:s1=99999999999999999999", "should look like"},
        {"run a.js --schedule v2:node:any", "only those that start with v1"},
        {"run a.js --schedule v1:deno:any", "no profile"},
        {"run a.js --schedule v1:node:any --profile spec", "for --profile node, not spec"},
        {"run a.js --schedule v1:node:any --clock real", "needs the virtual clock"},
        {"run a.js --schedule v1:node:0000", "another program"},
        {"run a.js --schedule v1:node:any:i1=5", "never came"},
        {"run a.js --schedule v1:node:any:c1=1000", "not a possible answer"},
        {"run a.js --jitter 1ms", "no option --jitter"},
        {"explore a.js --jitter -1ms", "--jitter needs"},
        {"explore a.js --schedule v1:node:any", "no option --schedule"},
        {"explore a.js --window", "no option --window"},
    };
    write_program(TIMER_AND_IMMEDIATE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("frameloop %s", cases[i][0]);
        assert_int_equal(run.code, 2);
        assert_contains(run.err, cases[i][1]);
    }
}

/* Users store schedules, so the numbering of decisions must not move within a version. */
static void a_stored_schedule_keeps_its_meaning(void **state) {
    (void)state;
    write_program("setTimeout(log, 2, 'a'); setTimeout(log, 1, 'b')");
    outcome run =
        shell("for n in 2 3 4; do frameloop run a.js --schedule v1:chromium:any:n$n=1500; done | xargs");
    assert_string_equal(run.out, "b a a b b a\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_order_that_a_real_engine_gave_is_found),
        cmocka_unit_test(each_classic_has_one_order_in_chromium),
        cmocka_unit_test(a_timer_races_an_immediate_only_from_the_main_script),
        cmocka_unit_test(the_standard_lets_a_frame_fall_anywhere_among_timers),
        cmocka_unit_test(no_schedule_breaks_a_guarantee),
        cmocka_unit_test(jitter_is_the_noise_of_a_whole_task),
        cmocka_unit_test(there_is_one_stall_of_at_most_50_ms),
        cmocka_unit_test(the_parser_may_pause_after_a_script),
        cmocka_unit_test(readings_of_the_clock_make_no_new_order_but_counts_do),
        cmocka_unit_test(the_text_names_the_decision_and_its_lines),
        cmocka_unit_test(an_order_that_fails_gives_its_exit_code),
        cmocka_unit_test(a_search_that_was_cut_short_says_why),
        cmocka_unit_test(a_schedule_that_cannot_be_used_gets_a_message),
        cmocka_unit_test(a_stored_schedule_keeps_its_meaning),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
