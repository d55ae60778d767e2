#include "cli/command.h"

static void a_script_comes_from_a_file_or_from_standard_input(void **state) {
    (void)state;
    write_file("my 脚本.JS", "\xEF\xBB\xBF#!/usr/bin/env node\r\n\r\nconsole.log('你好');\r\nnull.x\r\n");
    outcome run = shell("frameloop run 'my 脚本.JS'");
    assert_string_equal(run.out, "你好\n");
    assert_contains(run.err, "my 脚本.JS:4:5: Uncaught TypeError");
    assert_int_equal(run.code, 1);
    assert_string_equal(shell("echo 'console.log(await 1)' | frameloop run -").out, "1\n");
}

static void input_that_cannot_be_run_gets_its_cause_and_exit_code_2(void **state) {
    (void)state;
    write_file("latin.js", "1;\n// caf\xE9\n");
    write_file("ok.js", "");
    static const char *const cases[][2] = {
        {"run", "needs a file"},
        {"run none.js", "cannot read none.js: No such file"},
        {"run a.ts", "must end in"},
        {"run latin.js", "latin.js:2: this is not UTF-8"},
        {"run ok.js --root none", "root folder"},
        {"run ok.js --list", "run has no option --list"},
        {"run ok.js --profile node --screenshot a.png", "draws no frames"},
        {"run ok.js --seed -1", "--seed needs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("frameloop %s", cases[i][0]);
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(run.code, 2);
    }
}

static void an_endless_run_ends_after_a_minute_and_says_what_was_pending(void **state) {
    (void)state;
    write_file("tick.js", "let n = 0;\nsetInterval(() => ++n > 118 && console.log(n), 500);");
    outcome run = shell("frameloop run tick.js");
    assert_string_equal(run.out, "119\n");
    assert_contains(run.err, "still pending: setInterval (tick.js:2)");
    assert_int_equal(run.code, 0);
    run = shell("frameloop run tick.js --duration 61.1s");
    assert_string_equal(run.out, "119\n120\n121\n122\n");
    assert_string_equal(run.err, "");
}

static void a_timer_set_for_tomorrow_still_fires(void **state) {
    (void)state;
    write_file("day.js", "setTimeout(() => console.log('tomorrow'), 864e5)");
    assert_string_equal(shell("frameloop run day.js").out, "tomorrow\n");
    assert_string_equal(shell("frameloop run day.js --profile node").out, "tomorrow\n");
    assert_string_equal(shell("frameloop run day.js --duration 2h").out, "");
}

static void a_limit_gives_exit_code_3(void **state) {
    (void)state;
    outcome run = shell("echo 'for (;;);' | frameloop run - --task-limit 10ms");
    assert_contains(run.err, "[stdin]:1:");
    assert_int_equal(run.code, 3);
}

static void the_real_clock_runs_scripts_on_a_thread_of_their_own(void **state) {
    (void)state;
    write_file("deep.js", "function f() { f() } requestAnimationFrame(() => { try { f() } catch (e) { "
                          "console.log(e.name) } })");
    assert_string_equal(shell("frameloop run deep.js --clock real").out, "RangeError\n");
}

static void calls_nest_as_deep_as_in_v8(void **state) {
    (void)state;
    write_file("sum.js", "const sum = (n) => n && n + sum(n - 1); console.log(sum(11000))");
    assert_string_equal(shell("frameloop run sum.js").out, "60505500\n");
    assert_string_equal(shell("frameloop run sum.js --clock real").out, "60505500\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_comes_from_a_file_or_from_standard_input),
        cmocka_unit_test(input_that_cannot_be_run_gets_its_cause_and_exit_code_2),
        cmocka_unit_test(an_endless_run_ends_after_a_minute_and_says_what_was_pending),
        cmocka_unit_test(a_timer_set_for_tomorrow_still_fires),
        cmocka_unit_test(a_limit_gives_exit_code_3),
        cmocka_unit_test(the_real_clock_runs_scripts_on_a_thread_of_their_own),
        cmocka_unit_test(calls_nest_as_deep_as_in_v8),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
