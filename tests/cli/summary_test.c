/* What a run says about its frames: the summary, and --budget. */
#include "cli/command.h"

#include <string.h>

static const char page[] = "<!doctype html><div class='ball big' style='position:absolute'>o</div><script>\n"
                           "const ball = document.querySelector('div');\n"
                           "let x = 0; setInterval(() => { ball.style.left = ++x + 'px';\n"
                           "  ball.offsetLeft; }, 16);\n"
                           "setInterval(function little() { frameloop.work(60); }, 400);\n"
                           "setTimeout(function 大() { frameloop.work(300); }, 1300);\n"
                           "</script>";

static outcome run_page(const char *options) {
    write_file("page.html", page);
    return shell("frameloop run page.html --duration 2s %s", options);
}

static void the_summary_has_one_line_for_each_cause_and_place_worst_first(void **state) {
    (void)state;
    outcome run = run_page("");
    g_auto(GStrv) lines = g_strsplit(run.err, "\n", -1);
    assert_int_equal(g_strv_length(lines), 5);
    assert_contains(lines[0], " at 60 Hz, ");
    assert_contains(lines[1], "one task ran for 300 ms in 大() at page.html:6.");
    assert_contains(lines[2], " janks, the first at 0.4");
    assert_contains(lines[2], "up to 60 ms in little() at page.html:5.");
    assert_contains(lines[3], "a timer moves div.ball");
    assert_string_equal(run.out, "");
    assert_int_equal(run.code, 0);
}

static void a_script_has_a_summary_only_if_it_draws_and_a_report_does_not_change_it(void **state) {
    (void)state;
    write_file("blank.js", "let n = 0; requestAnimationFrame(function f() { frameloop.work(40);"
                           "if (++n < 9) requestAnimationFrame(f); });");
    assert_string_equal(shell("frameloop run blank.js").err, "");
    assert_string_equal(shell("frameloop run blank.js --report report.json").err, "");
    write_file("draws.js", "let n = 0; setTimeout(function f() { document.body.textContent = ++n;\n"
                           "frameloop.work(40); if (n < 9) requestAnimationFrame(f); }, 100);");
    g_autofree char *summary = g_strdup(shell("frameloop run draws.js").err);
    assert_contains(summary, "frame-callbacks dropped");
    assert_contains(summary, "in f() at draws.js:1");
    assert_string_equal(shell("frameloop run draws.js --report report.json").err, summary);
}

static void a_budget_that_holds_is_silent(void **state) {
    (void)state;
    outcome run = run_page("--budget 'frames.dropped<=99' --budget ' host_stalls.count <= 0 '"
                           " --budget 'janks.99.dropped<=0' --budget 'animations.length<=1'");
    assert_null(strstr(run.err, "budget"));
    assert_int_equal(run.code, 0);
}

static void an_exceeded_budget_gives_4_and_its_cause_is_said_once(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"frames.dropped<=0", "page.html:6"},
        {"frames.interval_ms.max<=16.7", "page.html:6"},
        {"janks.*.duration_ms<=299", "page.html:6"},
        {"janks.length<=1", "page.html:5"},
        {"long_tasks<=0", "the longest task ran for 300 ms in 大() at page.html:6"},
        {"forced_layouts<=9", "changed at page.html:3 and then read at page.html:4"},
        {"animations.0.unseen<=0", "a timer moves div.ball"},
        {"animations.div.ball.error_ms.max<=1", "a timer moves div.ball"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *options = g_strdup_printf(
            "--budget 'hz<=60' --budget '%s' --budget '%s' --report r.json", cases[i][0], cases[i][0]);
        outcome run = run_page(options);
        assert_contains(run.err, "over budget");
        assert_contains(run.err, cases[i][1]);
        assert_ptr_equal(strstr(run.err, cases[i][1]), g_strrstr(run.err, cases[i][1]));
        assert_int_equal(run.code, 4);
        assert_true(json_figure("r.json", "frames.dropped") > 0);
    }
    assert_contains(shell("frameloop explain page.html --duration 2s --budget 'frames.dropped<=0'").err,
                    "in 大() at page.html:6"); /* which has no summary */
}

static void a_wrong_budget_is_refused_before_anything_runs(void **state) {
    (void)state;
    static const char *const wrong[] = {"",
                                        "frames.dropped",
                                        "frames.dropped<=",
                                        "frames.dropped<=x",
                                        "frames.dropped<=nan",
                                        "frames.dropped>=1",
                                        "<=1",
                                        "frames<=1",
                                        "clock<=1",
                                        "frames.droped<=1",
                                        "frames.dropped.<=1",
                                        "animations.<=1",
                                        "animations..unseen<=1",
                                        "animations.0.target<=1",
                                        "janks.first.dropped<=1",
                                        "janks<=0"};
    write_file("ok.js", "console.log('ran')");
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        outcome run = shell("frameloop run ok.js --budget '%s'", wrong[i]);
        assert_contains(run.err, "--budget");
        assert_string_equal(strchr(run.err, '\n'), "\n");
        assert_string_equal(run.out, "");
        assert_int_equal(run.code, 2);
    }
}

static void a_missing_animation_or_an_uncaught_error_outranks_the_budget(void **state) {
    (void)state;
    outcome run = run_page("--budget 'animations.#bal.unseen<=0' --budget 'frames.dropped<=0'");
    assert_contains(run.err, "no animation \"#bal\"");
    assert_int_equal(run.code, 2);
    write_file("throws.js", "frameloop.work(60); throw 1");
    assert_int_equal(shell("frameloop run throws.js --budget 'long_tasks<=0'").code, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_has_one_line_for_each_cause_and_place_worst_first),
        cmocka_unit_test(a_script_has_a_summary_only_if_it_draws_and_a_report_does_not_change_it),
        cmocka_unit_test(a_budget_that_holds_is_silent),
        cmocka_unit_test(an_exceeded_budget_gives_4_and_its_cause_is_said_once),
        cmocka_unit_test(a_wrong_budget_is_refused_before_anything_runs),
        cmocka_unit_test(a_missing_animation_or_an_uncaught_error_outranks_the_budget),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
