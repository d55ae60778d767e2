#include "cli/command.h"

#include <string.h>

static void at_60_hz_raf_is_smooth_and_the_interval_wastes_updates(void **state) {
    (void)state;
    assert_int_equal(shell("frameloop demo jank --headless --hz 60 --duration 10s --report r.json").code, 0);
    assert_between(json_figure("r.json", "frames.presented"), 599, 600);
    assert_between(json_figure("r.json", "frames.dropped"), 0, 0);
    assert_between(json_figure("r.json", "frames.per_second"), 60, 60);
    assert_between(json_figure("r.json", "animations.#raf.updates"), 599, 600);
    assert_between(json_figure("r.json", "animations.#raf.unseen"), 0, 0);
    assert_between(json_figure("r.json", "animations.#raf.repeated"), 0, 0);
    assert_between(json_figure("r.json", "animations.#raf.error_ms.max"), 0, 0);
    assert_between(json_figure("r.json", "animations.#interval.updates"), 624, 625); /* 10 s / 16 ms */
    assert_between(json_figure("r.json", "animations.#interval.unseen"), 24, 25);
    assert_between(json_figure("r.json", "animations.#interval.error_ms.mean"), 1.2, 1.35);
    assert_between(json_figure("r.json", "animations.#zero.updates"), 2400, 2506); /* clamped to 4 ms */
}

static void at_144_hz_the_interval_repeats_frames(void **state) {
    (void)state;
    assert_int_equal(shell("frameloop demo --headless --hz 144 --duration 10s --report r.json").code, 0);
    assert_between(json_figure("r.json", "animations.#raf.repeated"), 0, 0);
    assert_between(json_figure("r.json", "animations.#interval.repeated"), 810, 815); /* 1440 - 625 */
}

static void two_runs_give_the_same_bytes(void **state) {
    (void)state;
    outcome both =
        shell("for n in 1 2; do frameloop demo --headless --hz 59.94 --duration 2s --report $n.json "
              "--screenshot $n.png >$n.txt; done; cmp 1.json 2.json && cmp 1.png 2.png && cmp 1.txt 2.txt");
    assert_int_equal(both.code, 0);
}

static void without_a_display_it_says_so_and_still_prints_the_table(void **state) {
    (void)state;
    outcome run = shell("frameloop demo --duration 1s");
    assert_int_equal(run.code, 0);
    assert_contains(run.err, "running headless");
    assert_contains(run.out, "virtual clock");
    assert_contains(run.out, "#interval    timer        62");
    assert_int_equal(shell("frameloop demo --window").code, 2);
}

static void a_window_runs_on_the_real_clock(void **state) {
    (void)state;
    outcome run = shell("SDL_VIDEODRIVER=dummy frameloop demo --duration 100ms");
    assert_int_equal(run.code, 0);
    assert_contains(run.out, "real clock");
}

static void the_screenshot_has_the_size_of_the_viewport_times_the_scale(void **state) {
    (void)state;
    outcome run = shell("frameloop demo --headless --duration 100ms --viewport 300x200 --scale 1.5 "
                        "--screenshot 'a b.png' >/dev/null && od -An -tu2 --endian=big -j16 -N8 'a b.png'");
    assert_string_equal(run.out, "     0   450     0   300\n");
}

static void wrong_usage_gets_one_line_and_exit_code_2(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "no command"},
        {"dance", "unknown command \"dance\""},
        {"demo nothing", "no demo \"nothing\""},
        {"demo jank extra", "\"extra\""},
        {"demo --frobnicate", "unknown option --frobnicate"},
        {"demo -x", "unknown option -x"},
        {"demo --hz", "--hz needs"},
        {"demo --hz 0", "--hz needs a number from 1 to 1000"},
        {"demo --hz nan", "--hz needs"},
        {"demo --hz 0x10", "--hz needs"},
        {"demo --hz 60,5", "one value for --hz"},
        {"demo --duration 10", "with its unit"},
        {"demo --duration -1s", "--duration needs"},
        {"demo --duration 1e30h", "--duration needs"},
        {"demo --viewport 800", "--viewport needs"},
        {"demo --headless --viewport 16000x100 --scale 2", "at most 16384"},
        {"demo --clock wall", "real or virtual"},
        {"demo --profile safari", "chromium, firefox"},
        {"demo --profile node", "draws no frames"},
        {"demo --headless=1", "takes no value"},
        {"demo --report no/such/r.json", "cannot write no/such/r.json"},
        {"demo --screenshot .", "Is a directory"},
        {"demo --hz \"$(printf '\\033[2J\\n.')\"", "\\x1b[2J\\x0a."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("frameloop %s", cases[i][0]);
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(strchr(run.err, '\n'), "\n");
        assert_string_equal(run.out, "");
        assert_int_equal(run.code, 2);
    }
}

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    assert_contains(shell("frameloop --help").out, "--cpu-slowdown X");
    assert_contains(shell("frameloop --version").out, "frameloop 0.");
    assert_contains(shell("frameloop demo --list").out, "jank");
}

static void outputs_go_through_links_and_into_streams(void **state) {
    (void)state;
    assert_int_equal(shell("echo old >real.json && ln -s real.json link.json && "
                           "frameloop demo --headless --duration 1s --report link.json && test -L link.json")
                         .code,
                     0);
    assert_between(json_figure("real.json", "hz"), 60, 60);
    assert_contains(shell("frameloop demo --headless --duration 1s --report /dev/stdout").out,
                    "\"version\": 1");
    outcome full = shell("frameloop demo --headless --duration 1s --report /dev/full");
    assert_contains(full.err, "No space left");
    assert_int_equal(full.code, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_60_hz_raf_is_smooth_and_the_interval_wastes_updates),
        cmocka_unit_test(at_144_hz_the_interval_repeats_frames),
        cmocka_unit_test(two_runs_give_the_same_bytes),
        cmocka_unit_test(without_a_display_it_says_so_and_still_prints_the_table),
        cmocka_unit_test(a_window_runs_on_the_real_clock),
        cmocka_unit_test(the_screenshot_has_the_size_of_the_viewport_times_the_scale),
        cmocka_unit_test(wrong_usage_gets_one_line_and_exit_code_2),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(outputs_go_through_links_and_into_streams),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
