/* frameloop explain. */
#include "cli/command.h"

#include <stdbool.h>
#include <string.h>

static outcome explain(const char *script, const char *flags) {
    write_file("a.js", script);
    return shell("COLUMNS=120 frameloop explain a.js %s", flags);
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static char *logged_lines(const char *json, const char *stream) {
    json_auto_t *result = json_loads(json, JSON_ALLOW_NUL, NULL);
    const json_t *rows = json_object_get(result, "rows");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (g_strcmp0(json_string_value(json_object_get(json_array_get(rows, i), "stream")), stream) == 0)
            g_string_append_printf(text, "%s\n",
                                   json_string_value(json_object_get(json_array_get(rows, i), "text")));
    return g_string_free(text, false);
}

static void compare_with_run(const char *path, const char *profile) {
    g_autofree char *quoted = g_shell_quote(path);
    outcome explained = shell("frameloop run %s --profile %s > ran &\n"
                              "frameloop explain %s --profile %s --json; code=$?; wait $!; test $? = $code",
                              quoted, profile, quoted, profile);
    g_autofree char *expected = NULL;
    assert_true(g_file_get_contents("ran", &expected, NULL, NULL));
    g_autofree char *logged = logged_lines(explained.out, "stdout");
    if (strcmp(logged, expected) != 0 || explained.code != 0)
        fail_msg("%s under %s has another exit code or other lines:\n%s", path, profile, logged);
}

static void every_case_logs_what_it_logs_under_run(void **state) {
    (void)state;
    g_auto(GStrv) paths = g_strsplit(
        shell("find '%s/order' -name files -prune -o -name '*js' -print -o -name '*.html' -print", CASES).out,
        "\n", -1);
    assert_true(g_strv_length(paths) > 100);
    for (char **path = paths; **path; path++)
        for (const char *const *profile =
                 (const char *[]){"chromium", "firefox", "spec", "node", "node10", NULL};
             *profile; profile++)
            compare_with_run(*path, *profile);
}

/* The allocations, interrupts and collections of this script all move the clock. */
static void recording_moves_no_clock(void **state) {
    (void)state;
    const char *script =
        "(async () => { const kept = [];\n"
        "  for (let i = 0; i < 4000; i++) {\n"
        "    const ring = {i}; ring.self = ring; kept.push([String(i)]);\n"
        "    await (i % 50 ? Promise.resolve(ring).then(x => x) : new Promise(r => setTimeout(r)));\n"
        "    if (i % 10 == 0) console.log(performance.now());\n"
        "  } })();\n";
    assert_int_equal(explain(script, "").code, 0);
    compare_with_run("a.js", "node");
    compare_with_run("a.js", "chromium");
    const char *shapes = "for (let i = 0, kept = []; i < 1200; i++) {\n" /* QuickJS's table of them grows */
                         "  kept.push({ ['k' + i]: i }); console.log(performance.now()); }\n";
    assert_int_equal(explain(shapes, "").code, 0);
    compare_with_run("a.js", "node");
}

static void the_table_shows_each_job_beneath_its_task_with_what_queued_it(void **state) {
    (void)state;
    outcome run =
        shell("echo 'setTimeout(() => console.log(1));\n"
              "Promise.resolve().then(function a() {}).then(() => { throw 2; }).catch(console.error);\n"
              "process.nextTick(() => {});' > a.js\n"
              "COLUMNS=80 frameloop explain a.js --profile node10 | tail -n +3 | cut -c 7-");
    assert_string_equal(run.out,
                        "line  what runs                                       queued by\n"
                        "   1  task 1 (script): the main file\n"
                        "   3    tick 1: process.nextTick                      line 3 in task 1\n"
                        "          note: nextTick runs before promises\n"
                        "   2    microtask 1: then callback: a                 line 2 in task 1\n"
                        "          note: microtasks run once the stack is empty, before any other\n"
                        "                task\n"
                        "   2    microtask 2: then callback                    microtask 1 (line 2)\n"
                        "          note: queued by a microtask: it joins the back of the queue, and\n"
                        "                still runs before any task\n"
                        "        microtask 3: catch callback                   microtask 2 (line 2)\n"
                        "          ! 2\n"
                        "   1  task 2 (timers phase): setTimeout 1 ms          line 1 in task 1\n"
                        "        note: Node's shortest delay is 1 ms, so 0 means 1\n"
                        "   1    > 1\n");
}

static void notes_give_the_rule_at_work(void **state) {
    (void)state;
    static const struct {
        const char *script, *flags, *note;
    } cases[] = {
        {"let n = 0; (function f() { if (n++ < 7) setTimeout(f); })()", "",
         "clamped to 4 ms: seventh nested timer"},
        {"let n = 0; (function f() { if (n++ < 7) setTimeout(f); })()", "--profile firefox",
         "clamped to 4 ms: fifth nested timer"},
        {"setTimeout(() => {}, 2);\nsetTimeout(() => frameloop.work(32), 1)", "",
         "waited 31 ms behind the task from line 2"},
        {"for (let i = 0; i < 5; i++) setTimeout(() => frameloop.work(3))", "",
         "waited 12 ms behind 4 other tasks"},
        {"frameloop.work(70)", "", "a long task: nothing else can run for 70 ms"},
        {"Promise.resolve().then(() => {}); process.nextTick(() => {})", "--profile node",
         "nextTick runs before promises"},
        {"Promise.resolve().then(() => process.nextTick(() => {}))", "--profile node",
         "waits until no microtask is left"},
        {"for (const i of [1, 2]) setImmediate(() => process.nextTick(() => {}))", "--profile node10",
         "Node 10 finishes the check phase"},
        {"require('fs').stat('.', () => setImmediate(() => {}))", "--profile node", "check follows poll"},
        {"setTimeout(() => {}); scheduler.postTask(() => {}, {priority: 'user-blocking'})", "",
         "goes before an older timer task: user-blocking has the higher priority"},
        {"setTimeout(() => {}, 1); frameloop.work(2); postMessage(1)", "", "fell due inside a task"},
        {"requestAnimationFrame(() => requestAnimationFrame(() => {}))", "", "it waited for the next"},
        {"requestIdleCallback(() => {}, {timeout: 1}); frameloop.work(5)", "",
         "its timeout came before any idle time"},
        {"(async () => Promise.resolve())()", "", "costs two more microtasks"},
        {"addEventListener('x', () => {}); dispatchEvent(new Event('x'))", "",
         "the listener runs inside that call"},
        {"setTimeout(() => {}, 100)", "--input hide.jsonl",
         "900 ms late: a hidden page's timers run once a second"},
    };
    shell("echo '{\"at_ms\": 50, \"type\": \"hide\"}' > hide.jsonl");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(explain(cases[i].script, cases[i].flags).out, cases[i].note);
}

static void a_note_is_left_out_where_its_rule_changed_nothing(void **state) {
    (void)state;
    assert_null(
        strstr(explain("let n = 0; (function f() { if (n++ < 9) setTimeout(f, 5); })()", "").out, "clamped"));
    assert_null(strstr(explain("process.nextTick(() => {})", "--profile node").out, "before promises"));
    assert_null(strstr(
        explain("setImmediate(() => process.nextTick(() => {})); setImmediate(() => {})", "--profile node")
            .out,
        "Node 10"));
}

static void long_repeats_are_folded_but_not_what_is_new_among_them(void **state) {
    (void)state;
    const char *script = "let n = 0;\nsetInterval(() => { console.log(++n);\n"
                         "  if (n == 300) console.log('halfway'); }, 100);\n"
                         "(function draw() { requestAnimationFrame(draw); })();";
    outcome run = explain(script, "");
    assert_int_equal(run.code, 0);
    assert_true(count_lines(run.out) < 100);
    assert_contains(run.out, "> halfway");
    assert_contains(run.out, " tasks, 296 logged lines");
    assert_non_null(strstr(run.err, "stopped after 60 s"));
    compare_with_run("a.js", "chromium");

    run = explain("(async () => { for (let i = 0; i < 1000; i++) await i; })()", "--profile node");
    assert_contains(run.out, "... more of the same: 996 microtasks");
    assert_contains(run.out, "microtask 1000: ");
    assert_null(strstr(explain("for (let i = 0; i < 20; i++) console.log(i)", "").out, "..."));
}

static void past_the_bound_only_the_output_is_kept(void **state) {
    (void)state;
    const char *script = "(async () => { for (let i = 0; i < 170000; i++) await i; console.log('end'); })()";
    outcome run = explain(script, "--profile node");
    assert_int_equal(run.code, 0);
    assert_contains(run.out, "the recording ends at 500000 steps");
    assert_true(g_str_has_suffix(run.out, "> end\n"));
}

static void an_uncaught_error_shows_where_it_happened(void **state) {
    (void)state;
    outcome run =
        explain("setTimeout(() => { throw new Error('boom'); });\nsetTimeout(() => console.log('on'));", "");
    assert_int_equal(run.code, 1);
    const char *error = strstr(run.out, "Uncaught Error: boom");
    assert_true(error > strstr(run.out, "task 2 (timer)") && error < strstr(run.out, "task 3 (timer)"));
    assert_int_equal(explain("(", "").code, 1);
}

static void wide_text_is_aligned_and_control_characters_are_spelled_out(void **state) {
    (void)state;
    shell("echo 'setTimeout(function 定时器() { console.log(\"\\\\x1b[2J\" + \"汉\".repeat(90)); });\n"
          "setTimeout(function abcdef() {})' > a.js");
    outcome run = shell("COLUMNS=80 frameloop explain a.js");
    assert_contains(run.out, "> \\x1b[2J汉");
    assert_null(strchr(run.out, '\033'));
    assert_int_equal(strstr(run.out, "line 1 in") - strstr(run.out, "定时器") - (ptrdiff_t)strlen("定时器"),
                     strstr(run.out, "line 2 in") - strstr(run.out, "abcdef") - (ptrdiff_t)strlen("abcdef"));
    g_auto(GStrv) lines = g_strsplit(run.out, "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t width = 0;
        for (const char *at = *line; *at; at = g_utf8_next_char(at))
            width += g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
        assert_true(width <= 80);
    }
}

static void json_has_a_version_and_the_same_rows(void **state) {
    (void)state;
    assert_int_equal(explain("\nsetTimeout(() => console.log('a'), 5)", "--json > a.json").code, 0);
    assert_true(json_figure("a.json", "version") == 1);
    assert_true(json_figure("a.json", "rows.2.number") == 2);
    assert_true(json_figure("a.json", "rows.2.queued.place.line") == 2);
    assert_true(json_figure("a.json", "rows.2.queued.row") == 0);
    assert_true(json_figure("a.json", "rows.3.depth") == 1);
    assert_float_equal(json_figure("a.json", "rows.3.at_ms"), 5, 0.5);
}

static void each_schedule_of_explore_is_explained_in_its_order(void **state) {
    (void)state;
    shell("echo 'setTimeout(() => console.log(1)); setImmediate(() => console.log(2))' > a.js");
    json_auto_t *found = json_loads(shell("frameloop explore a.js --profile node --json").out, 0, NULL);
    const json_t *outcomes = json_object_get(found, "outcomes");
    assert_int_equal(json_array_size(outcomes), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *each = json_array_get(outcomes, i);
        g_autofree char *logged = logged_lines(shell("frameloop explain a.js --json --schedule '%s'",
                                                     json_string_value(json_object_get(each, "schedule")))
                                                   .out,
                                               "stdout");
        assert_true(
            g_str_has_prefix(logged, json_string_value(json_array_get(json_object_get(each, "output"), 0))));
    }
}

static void wrong_usage_is_refused(void **state) {
    (void)state;
    assert_int_equal(shell("frameloop explain").code, 2);
    assert_int_equal(explain("", "--jitter 1ms").code, 2);
    assert_int_equal(explain("", "--profile node,chromium").code, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_logs_what_it_logs_under_run),
        cmocka_unit_test(recording_moves_no_clock),
        cmocka_unit_test(the_table_shows_each_job_beneath_its_task_with_what_queued_it),
        cmocka_unit_test(notes_give_the_rule_at_work),
        cmocka_unit_test(a_note_is_left_out_where_its_rule_changed_nothing),
        cmocka_unit_test(long_repeats_are_folded_but_not_what_is_new_among_them),
        cmocka_unit_test(past_the_bound_only_the_output_is_kept),
        cmocka_unit_test(an_uncaught_error_shows_where_it_happened),
        cmocka_unit_test(wide_text_is_aligned_and_control_characters_are_spelled_out),
        cmocka_unit_test(json_has_a_version_and_the_same_rows),
        cmocka_unit_test(each_schedule_of_explore_is_explained_in_its_order),
        cmocka_unit_test(wrong_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
