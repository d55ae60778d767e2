/* Outputs are written whole or not at all, however a run ends. */
#include "cli/command.h"

#define SMALL " --viewport 64x48 "
#define ALL_OF_RUN \
    " --report out/r.json --trace out/t.json --timeline out/l.png --record-input out/i.jsonl" PICTURES
#define PICTURES " --screenshot out/s.png --video out/v.mp4 --frames out "
/* Its names, and what they hold. */
#define SURVEY "(ls -A . out; cat out/*) | cksum"
/* Starts a command, and goes on once it has written a line to standard error. */
#define IN_BACKGROUND \
    "rm -f said; mkfifo said; SDL_VIDEODRIVER=dummy frameloop %s 2>said & exec 3<said; read line <&3; "

static int start_afresh(void **state) {
    int failed = enter_scratch_folder(state);
    write_file("moves.js", "requestAnimationFrame(function f(t) { document.body.textContent = t;"
                           "  if (t > 100 && !f.told) console.error(f.told = 'under way');"
                           "  requestAnimationFrame(f) })");
    write_file("nap.js", "setTimeout(() => {}, 40)");
    return failed;
}

static char *survey_old_outputs(void) {
    shell("mkdir out; : >said; frameloop run nap.js --frames out" SMALL ";"
          "for name in r.json t.json l.png i.jsonl s.png v.mp4; do echo old >out/$name; done");
    return g_strdup(shell(SURVEY).out);
}

static void a_failed_run_replaces_nothing_but_takes_free_names(void **state) {
    (void)state;
    write_file("typo.html", "<p>text<script>let = ;</script>");
    write_file("typo.mjs", "import './typo.js'");
    write_file("typo.js", "let x = ;");
    write_file("stuck.js", "for (;;) frameloop.work(0)");
    static const struct {
        const char *command;
        int code;
    } cases[] = {
        {"run typo.html" ALL_OF_RUN, 1},
        {"run typo.mjs --report out/r.json", 1},
        {"run typo.js --profile node --report out/r.json", 1},
        {"explain stuck.js --task-limit 5ms --report out/r.json --trace out/t.json", 3},
        {"run nap.js --schedule v1:chromium:any:n99=1 --report out/r.json", 2},
        {"compare typo.js --hz 30,60" PICTURES, 1},
        {"step typo.js --scale 0.1 --screenshot out/s.png --frames out", 1},
    };
    g_autofree char *before = survey_old_outputs();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("frameloop %s" SMALL, cases[i].command);
        assert_contains(run.err, " is left as it was, since the run failed");
        assert_int_equal(run.code, cases[i].code);
        assert_string_equal(shell(SURVEY).out, before);
    }
    shell(": >empty.json; frameloop run stuck.js --task-limit 5ms --report new.json --trace empty.json;"
          "echo 'null.x' | frameloop run - --report out/r.json");
    assert_int_equal(json_figure("new.json", "version"), 1);
    assert_int_equal(json_figure("empty.json", "traceEvents.0.pid"), 1);
    assert_int_equal(json_figure("out/r.json", "version"), 1); /* that page went on to its end */
}

static void a_full_disk_damages_nothing(void **state) {
    (void)state;
    static const char *const commands[] = {
        "run moves.js --report out/r.json",
        "run moves.js --trace out/t.json",
        "run moves.js --timeline out/l.png",
        "run moves.js --record-input out/i.jsonl",
        "run moves.js --screenshot out/s.png",
        "run moves.js --video out/v.mp4",
        "run moves.js --frames out",
        "run moves.js --frames new/deep",
        "compare moves.js --hz 30,60 --frames out",
        "step moves.js --scale 0.1 --screenshot out/s.png",
    };
    g_autofree char *before = survey_old_outputs();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        outcome run = shell("ulimit -f 0; frameloop %s --duration 50ms" SMALL, commands[i]);
        assert_contains(run.err, "cannot write ");
        assert_int_equal(run.code, 2);
        assert_string_equal(shell(SURVEY).out, before);
    }
    static const char *const to_device[] = {"run nap.js --report /dev/full", "run nap.js --trace /dev/full",
                                            "explain nap.js >/dev/full", "explore nap.js --json >/dev/full"};
    for (size_t i = 0; i < G_N_ELEMENTS(to_device); i++) {
        outcome run = shell("frameloop %s", to_device[i]);
        assert_string_equal(strrchr(run.err, ':'), ": No space left on device\n");
        assert_string_equal(strchr(run.err, '\n'), "\n");
        assert_int_equal(run.code, 2);
    }
}

static void a_killed_run_leaves_nothing_behind(void **state) {
    (void)state;
    g_autofree char *before = survey_old_outputs();
    shell(IN_BACKGROUND "kill -KILL $!; wait", "run moves.js --duration 1h" SMALL ALL_OF_RUN);
    assert_string_equal(shell(SURVEY).out, before);
    shell(IN_BACKGROUND "kill -HUP $!; wait", "run moves.js --duration 1h --frames new/deep" SMALL);
    assert_string_equal(shell(SURVEY).out, before);
}

static void no_output_replaces_an_input(void **state) {
    (void)state;
    write_file("page.html", "<link rel=stylesheet href=a.css><img src=out/frame-000000.png>"
                            "<script src=nap.js></script><script>fetch('a.json')</script>");
    write_file("a.css", "p {}");
    write_file("a.json", "[]");
    write_file("in.jsonl", "{\"at_ms\": 1, \"type\": \"show\"}");
    write_file("reads.js", "require('fs').readFileSync('a.json')");
    static const char *const commands[] = {
        "run page.html --report page.html",
        "run page.html --trace link",
        "run - --report nap.js <nap.js",
        "run page.html --screenshot ./out/../nap.js",
        "run page.html --timeline a.css",
        "explain page.html --report a.json",
        "run reads.js --profile node --report a.json",
        "run page.html --frames out",
        "run page.html --input in.jsonl --record-input in.jsonl",
        "compare page.html --screenshot a.css",
        "compare page.html --input in.jsonl --screenshot in.jsonl",
        "step page.html --scale 0.1 --screenshot page.html",
    };
    const char *survey = "ls -A . out; cat *.* out/* | cksum";
    g_autofree char *before =
        g_strdup(shell("ln -s page.html link; frameloop run nap.js --frames out" SMALL "; %s", survey).out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        outcome run = shell("frameloop %s" SMALL, commands[i]);
        assert_contains(run.err, "the run reads this file");
        assert_int_equal(run.code, 2);
        assert_string_equal(shell("%s", survey).out, before);
    }
}

static void two_outputs_cannot_share_a_name_by_any_path(void **state) {
    (void)state;
    assert_contains(shell("ln -s . here; frameloop run nap.js --report a --trace here/a").err, "two outputs");
    assert_contains(shell("frameloop run nap.js --report a --frames a/").err, "two outputs");
    assert_contains(shell("frameloop step nap.js --screenshot a --frames a").err, "two outputs");
}

static void a_replaced_file_keeps_its_mode_and_a_dash_is_standard_output(void **state) {
    (void)state;
    outcome run = shell("echo old >r.json; chmod 600 r.json; frameloop run nap.js --report r.json;"
                        "frameloop run nap.js --report - | cmp - r.json && stat -c %%a r.json");
    assert_string_equal(run.out, "600\n");
}

static void what_is_printed_to_a_closed_stream_lands_in_no_output(void **state) {
    (void)state;
    shell("frameloop run moves.js --duration 200ms --trace t.json >&- 2>&-");
    assert_int_equal(json_figure("t.json", "traceEvents.0.pid"), 1);
}

/* Twice, as timeout(1) sends it. */
static void ctrl_c_yields_the_report_so_far_whatever_the_program_does(void **state) {
    (void)state;
    write_file("loop.js", "console.error('under way'); for (;;);");
    write_file("flood.js", "console.error('under way'); (function f() { for (let i = 0; i < 1e4; i++); "
                           "Promise.resolve().then(f) })()");
    write_file("sleep.js", "console.error('under way'); setTimeout(() => {}, 1e6)");
    static const char *const commands[] = {"run loop.js",
                                           "run loop.js --profile node",
                                           "run loop.js --window",
                                           "run flood.js",
                                           "run flood.js --clock real",
                                           "run moves.js --window --clock virtual",
                                           "run sleep.js --clock real"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *command = g_strconcat(commands[i], " --report r.json" SMALL, NULL);
        outcome run = shell("echo old >r.json;" IN_BACKGROUND "kill -%s $! $!; cat <&3 >&2; wait $!", command,
                            i % 2 ? "TERM" : "INT");
        assert_int_equal(run.code, i % 2 ? 143 : 130);
        assert_int_equal(json_figure("r.json", "version"), 1);
    }
}

/* These keep what a program prints to themselves, so the sign that it runs is that SIGINT is being caught. */
static void ctrl_c_yields_the_result_so_far_of_every_command(void **state) {
    (void)state;
    write_file("loop.js", "for (;;);");
    static const char *const cases[][2] = {
        {"explain loop.js --json", "\"complete\": false"},
        {"explore loop.js", "the search was interrupted"},
        {"compare loop.js --hz 30,60", "frames dropped"},
        {"compare loop.js --hz 30,60 --window", "frames dropped"},
        {"step loop.js --headless", "with work still pending"},
        {"step loop.js", ""},
        {"demo", "frames presented"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run =
            shell("SDL_VIDEODRIVER=dummy frameloop %s" SMALL "&"
                  "until grep -q frameloop /proc/$!/comm && grep -q '^SigCgt.*[2367abef]$' /proc/$!/status;"
                  "do sleep 0.01; done; kill -INT $!; wait $!",
                  cases[i][0]);
        assert_contains(run.out, cases[i][1]);
        assert_int_equal(run.code, 130);
    }
}

/* Some parents ignore SIGPIPE, and their children inherit that. */
static void a_closed_pipe_ends_every_command_quietly(void **state) {
    (void)state;
    write_file("loud.js", "for (;;) console.log(1)");
    write_file("once.js", "console.log(1); for (;;);");
    write_file("long.js", "for (let i = 0; i < 5000; i++) setTimeout(() => console.log('-'.repeat(99), i))");
    static const char *const commands[] = {
        "run loud.js",
        "run loud.js --clock real --frames out",
        "run once.js",
        "run once.js --clock real",
        "explain long.js --json",
        "compare long.js --json",
        "step long.js --headless",
        "explore long.js --json --effort 0.01",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        outcome run = shell("trap '' PIPE; { frameloop %s; echo $? >&2; } | head -1", commands[i]);
        assert_non_null(strchr(run.out, '\n'));
        assert_string_equal(run.err, "141\n");
    }
    assert_false(g_file_test("out", G_FILE_TEST_EXISTS));
}

static void a_reader_that_has_had_all_there_is_cuts_no_output_short(void **state) {
    (void)state;
    write_file("once.js", "console.log(1); setTimeout(() => {}, 300)");
    assert_string_equal(shell("frameloop run once.js --clock real --report r.json | head -1").out, "1\n");
    assert_true(json_figure("r.json", "duration_ms") >= 300);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_afresh, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_failed_run_replaces_nothing_but_takes_free_names),
        TEST(a_full_disk_damages_nothing),
        TEST(a_killed_run_leaves_nothing_behind),
        TEST(no_output_replaces_an_input),
        TEST(two_outputs_cannot_share_a_name_by_any_path),
        TEST(a_replaced_file_keeps_its_mode_and_a_dash_is_standard_output),
        TEST(what_is_printed_to_a_closed_stream_lands_in_no_output),
        TEST(ctrl_c_yields_the_report_so_far_whatever_the_program_does),
        TEST(ctrl_c_yields_the_result_so_far_of_every_command),
        TEST(a_closed_pipe_ends_every_command_quietly),
        TEST(a_reader_that_has_had_all_there_is_cuts_no_output_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
