/* --input and --record-input. */
#include "cli/command.h"

static const char page[] =
    "<!doctype html><body style='margin:0;height:5000px'><div id=a style='height:100px'></div><input "
    "id=field>"
    "<div id=none hidden></div><div id=far style='margin-top:2000px;height:50px'></div><script>"
    "const say = (type, more) => addEventListener(type, e => console.log(type, ...more(e)));"
    "say('click', e => [e.target.id, e.clientX, e.clientY, Math.round(e.timeStamp)]);"
    "say('input', e => [e.target.value]);"
    "say('resize', e => [innerWidth, innerHeight]);"
    "say('scroll', e => [scrollY]);"
    "say('visibilitychange', e => [document.visibilityState]);"
    "</script>";

static outcome play(const char *lines, const char *options) {
    write_file("page.html", page);
    write_file("in.jsonl", lines);
    return shell("frameloop run page.html --input in.jsonl %s", options);
}

static const char every_type[] = "\xEF\xBB\xBF{\"at_ms\":100,\"type\":\"click\",\"target\":\"#a\"}\r\n\r\n \n"
                                 "{\"at_ms\":200,\"type\":\"mousemove\",\"x\":5,\"y\":6.5}\n"
                                 "{\"at_ms\":200,\"type\":\"mousedown\"}\n"
                                 "{\"at_ms\":300,\"type\":\"mouseup\",\"shiftKey\":true}\n"
                                 "{\"at_ms\":400,\"type\":\"keydown\",\"key\":\"好\",\"target\":\"#field\"}\n"
                                 "{\"at_ms\":400.5,\"type\":\"keyup\",\"key\":\"好\"}\n"
                                 "{\"at_ms\":500,\"type\":\"wheel\",\"deltaY\":30}\n"
                                 "{\"at_ms\":900,\"type\":\"resize\",\"width\":300,\"height\":200}\n"
                                 "{\"at_ms\":1000,\"type\":\"hide\"}\n"
                                 "{\"at_ms\":864e5,\"type\":\"show\"}";
static const char every_event[] = "click a 400 50 100\nclick a 5 6 300\ninput 好\nscroll 30\nresize 300 200\n"
                                  "visibilitychange hidden\nvisibilitychange visible\n";

static void every_type_is_played_at_its_time_even_tomorrow(void **state) {
    (void)state;
    outcome run = play(every_type, "");
    assert_string_equal(run.out, every_event);
    assert_string_equal(run.err, "frameloop: 4 frames in 86400.0 s at 60 Hz, none dropped.\n");
    assert_int_equal(run.code, 0);
}

static void a_recording_has_a_version_and_replays_the_same(void **state) {
    (void)state;
    play(every_type, "--record-input out.jsonl");
    assert_string_equal(shell("frameloop run page.html --input out.jsonl").out, every_event);
    assert_string_equal(shell("head -n 1 out.jsonl").out,
                        "{\"at_ms\": 0, \"type\": \"resize\", \"width\": 800, "
                        "\"height\": 600, \"scale\": 1, \"version\": 1}\n");
}

static void a_resize_at_0_is_the_size_that_the_page_starts_with(void **state) {
    (void)state;
    const char *lines = "{\"at_ms\":0,\"type\":\"resize\",\"width\":200,\"height\":200,\"version\":1}\n"
                        "{\"at_ms\":50,\"type\":\"click\",\"target\":\"#a\"}";
    assert_string_equal(play(lines, "").out, "click a 100 50 50\n");
    assert_string_equal(play(lines, "--viewport 100x200").out, "click a 50 50 50\n");
}

static void a_target_is_scrolled_into_view_or_else_skipped_with_a_warning(void **state) {
    (void)state;
    outcome run = play("{\"at_ms\":50,\"type\":\"click\",\"target\":\"#absent\"}\n"
                       "{\"at_ms\":60,\"type\":\"click\",\"target\":\"#none\"}\n"
                       "{\"at_ms\":70,\"type\":\"click\",\"target\":\"#far\"}",
                       "");
    assert_true(g_str_has_prefix(run.out, "click far 400 300 70\n"));
    assert_true(g_regex_match_simple("in.jsonl:1:.*'#absent' matches no element\n.*in.jsonl:2:.*not rendered",
                                     run.err, 0, 0));
    assert_int_equal(run.code, 0);
}

static void a_demo_warns_of_a_missed_target_too(void **state) {
    (void)state;
    write_file("in.jsonl", "{\"at_ms\":5,\"type\":\"click\",\"target\":\"#absent\"}");
    assert_contains(shell("frameloop demo --headless --duration 50ms --input in.jsonl").err,
                    "in.jsonl:1: input skipped");
}

static void the_real_clock_waits_for_input_too(void **state) {
    (void)state;
    assert_int_equal(play("{\"at_ms\":100,\"type\":\"hide\"}", "--clock real --record-input out.jsonl").code,
                     0);
    assert_contains(shell("cat out.jsonl").out, "hide");
    assert_int_equal(play("{\"at_ms\":864e5,\"type\":\"hide\"}", "--clock real --duration 50ms").code, 0);
}

static void a_run_that_is_cut_short_says_that_input_was_pending(void **state) {
    (void)state;
    write_file("tick.js", "setInterval(() => {}, 500)");
    write_file("in.jsonl", "{\"at_ms\":90000,\"type\":\"hide\"}");
    assert_contains(shell("frameloop run tick.js --input in.jsonl").err,
                    "still pending: scripted input, setInterval");
}

static void a_wrong_line_is_named_before_anything_runs(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'at_ms':9,", "not JSON at column"},
        {"[]", "one JSON object"},
        {"{'type':'hide'}", "\"at_ms\" must be a number"},
        {"{'at_ms':1e300,'type':'hide'}", "\"at_ms\" must be a number"},
        {"{'at_ms':4,'type':'hide'}", "goes back from 5 to 4"},
        {"{'at_ms':9}", "\"type\" must be one of"},
        {"{'at_ms':9,'type':'tap'}", "unknown type \"tap\""},
        {"{'at_ms':9,'type':'tap','version':2}", "version 2 of the format"},
        {"{'at_ms':9,'type':'click'}", "click needs \"target\""},
        {"{'at_ms':9,'type':'click','x':1}", "both \"x\" and \"y\""},
        {"{'at_ms':9,'type':'click','x':'1','y':1}", "\"x\" must be a number"},
        {"{'at_ms':9,'type':'click','target':'a['}", "not a valid or supported selector"},
        {"{'at_ms':9,'type':'click','target':7}", "must be a string"},
        {"{'at_ms':9,'type':'click','taget':'a'}", "click has no key \"taget\""},
        {"{'at_ms':9,'type':'mouseup','button':0.5}", "whole number from 0 to 4"},
        {"{'at_ms':9,'type':'wheel'}", "needs \"deltaY\""},
        {"{'at_ms':9,'type':'keydown'}", "needs \"key\""},
        {"{'at_ms':9,'type':'keydown','key':''}", "\"key\" must be a string"},
        {"{'at_ms':9,'type':'keyup','key':'a','altKey':1}", "true or false"},
        {"{'at_ms':9,'type':'resize','width':5}", "\"width\" and \"height\""},
        {"{'at_ms':9,'type':'resize','width':9000,'height':5,'scale':2}", "at most 16384"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *lines = g_strconcat("{'at_ms':5,'type':'hide'}\n\n", cases[i][0], NULL);
        outcome run = play(g_strdelimit(lines, "'", '"'), "--record-input never.jsonl");
        assert_contains(run.err, "in.jsonl:3: ");
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(run.out, "");
        assert_int_equal(run.code, 2);
    }
    assert_false(g_file_test("never.jsonl", G_FILE_TEST_EXISTS));
}

static void files_that_cannot_be_used_get_exit_code_2(void **state) {
    (void)state;
    write_file("ok.js", "console.log('ran')");
    static const char *const cases[][2] = {
        {"ok.js --input none.jsonl", "cannot read none.jsonl"},
        {"ok.js --record-input none/out.jsonl", "cannot write none/out.jsonl"},
        {"ok.js --input ok.js --profile node", "--input needs --profile"},
        {"- --input - < ok.js", "both"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("frameloop run %s", cases[i][0]);
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(run.out, "");
        assert_int_equal(run.code, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_is_played_at_its_time_even_tomorrow),
        cmocka_unit_test(a_recording_has_a_version_and_replays_the_same),
        cmocka_unit_test(a_resize_at_0_is_the_size_that_the_page_starts_with),
        cmocka_unit_test(a_target_is_scrolled_into_view_or_else_skipped_with_a_warning),
        cmocka_unit_test(a_demo_warns_of_a_missed_target_too),
        cmocka_unit_test(the_real_clock_waits_for_input_too),
        cmocka_unit_test(a_run_that_is_cut_short_says_that_input_was_pending),
        cmocka_unit_test(a_wrong_line_is_named_before_anything_runs),
        cmocka_unit_test(files_that_cannot_be_used_get_exit_code_2),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
