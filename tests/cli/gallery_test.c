/* Each page of the gallery teaches what it says, as the report sees it. */
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

static const char *const pages[] = {"timers",     "long-task", "microtasks", "thrashing",
                                    "compositor", "timestep",  "coalescing", "particles"};

/* Clicks the button of a mode before the first one has done any harm, and plays most of a round. */
static void play_for(const char *page, const char *mode, const char *options) {
    outcome run = shell("echo '{\"at_ms\": 30, \"type\": \"click\", \"target\": \"#%s\"}' | "
                        "frameloop demo %s --headless --input - --report r.json %s",
                        mode, page, options);
    assert_int_equal(run.code, 0);
}

static void play(const char *page, const char *mode) {
    play_for(page, mode, "--duration 3.9s");
}

static double figure(const char *path) {
    return json_figure("r.json", path);
}

/* The last jank has this cause, and its source is a line of `--source` that holds `code`. */
static void assert_blames(const char *page, const char *cause, const char *code) {
    json_auto_t *report = json_load_file("r.json", 0, NULL);
    json_t *janks = json_object_get(report, "janks"),
           *last = json_array_get(janks, json_array_size(janks) - 1);
    const char *found, *source;
    assert_int_equal(json_unpack(last, "{ss ss}", "cause", &found, "source", &source), 0);
    assert_string_equal(found, cause);
    g_autofree char *file = g_strconcat(page, ".html:", NULL);
    assert_true(g_str_has_prefix(source, file));
    assert_contains(shell("frameloop demo %s --source | sed -n %sp", page, source + strlen(file)).out, code);
}

static void timers_waste_or_miss_steps_and_animation_frames_do_not(void **state) {
    (void)state;
    play("timers", "interval");
    assert_between(figure("frames.dropped"), 0, 0);
    assert_between(figure("animations.#ball.unseen"), 9, 10); /* 2.5 a second */
    assert_between(figure("animations.#reference.error_ms.max"), 0, 0);
    play("timers", "timeout");
    assert_between(figure("animations.#ball.repeated"), 38, 42); /* 10 a second */
    play("timers", "raf");
    assert_between(figure("animations.#ball.unseen"), 0, 0);
    assert_between(figure("animations.#ball.error_ms.mean"), 0, 0.1);
}

static void a_long_task_freezes_the_page_and_its_pieces_do_not(void **state) {
    (void)state;
    play("long-task", "blocking");
    assert_between(figure("long_tasks"), 1, 1);
    assert_between(figure("frames.dropped"), 46, 48); /* 800 ms */
    assert_blames("long-task", "long-task", "function allAtOnce");
    play("long-task", "yield");
    assert_between(figure("long_tasks"), 0, 0);
    assert_between(figure("frames.interval_ms.max"), 100, 117);
    for (const char *const *mode = (const char *[]){"chunks", "idle", NULL}; *mode; mode++) {
        play("long-task", *mode);
        assert_between(figure("frames.dropped"), 0, 0);
        assert_between(figure("animations.#bar.updates"), 50, 100); /* the bar is seen to grow */
    }
}

static void microtasks_starve_frames_and_tasks_do_not(void **state) {
    (void)state;
    play("microtasks", "promises");
    assert_between(figure("frames.dropped"), 58, 60); /* 1 s */
    assert_blames("microtasks", "microtasks", "function awaitPromises");
    play("microtasks", "queue");
    assert_between(figure("frames.dropped"), 58, 60);
    assert_blames("microtasks", "microtasks", "function next");
    play("microtasks", "tasks");
    assert_between(figure("frames.dropped"), 0, 0);
    assert_between(figure("animations.#bar.updates"), 110, 130);
}

static void reading_before_writing_ends_the_thrashing(void **state) {
    (void)state;
    play_for("thrashing", "mixed", "--duration 600ms");
    assert_between(figure("forced_layouts"), 479, 2000);
    assert_between(figure("frames.dropped"), 10, 30);
    assert_blames("thrashing", "forced-layout", "function interleaved");
    play_for("thrashing", "batch", "--duration 600ms");
    assert_between(figure("forced_layouts"), 0, 2); /* the page's figures change five times a second */
    assert_between(figure("frames.dropped"), 0, 0);
}

static void left_stops_with_the_page_and_transform_goes_on(void **state) {
    (void)state;
    play("compositor", "left");
    assert_between(figure("animations.#ball.repeated"), 80, 84); /* twice 700 ms */
    assert_between(figure("animations.#reference.repeated"), 0, 0);
    assert_blames("compositor", "long-task", "function block");
    play("compositor", "transform");
    assert_between(figure("long_tasks"), 2, 2);
    assert_between(figure("animations.#ball.repeated"), 0, 1);
}

/* The ball is updated in each frame until it finishes. */
static double seconds_to_finish(const char *mode, int hz) {
    g_autofree char *options = g_strdup_printf("--duration 3.9s --hz %d", hz);
    play_for("timestep", mode, options);
    return figure("animations.#ball.updates") / hz;
}

static void only_a_step_a_frame_depends_on_the_refresh_rate(void **state) {
    (void)state;
    assert_between(seconds_to_finish("frames", 30), 3.6, 3.7);
    assert_between(seconds_to_finish("frames", 144), 0.75, 0.8);
    for (const char *const *mode = (const char *[]){"delta", "accumulator", NULL}; *mode; mode++) {
        assert_between(seconds_to_finish(*mode, 30), 1.8, 1.9);
        assert_between(seconds_to_finish(*mode, 144), 1.8, 1.9);
    }
}

static void throttling_scroll_to_frames_is_no_cure_and_waiting_is(void **state) {
    (void)state;
    play("coalescing", "every");
    assert_between(figure("frames.dropped"), 90, 110); /* 40 ms a frame, for 2.8 s */
    play("coalescing", "throttle");
    assert_between(figure("frames.dropped"), 28, 45); /* 20 ms a frame */
    assert_blames("coalescing", "frame-callbacks", "function throttled");
    play("coalescing", "debounce");
    assert_between(figure("frames.dropped"), 0, 1);
}

static void particles_drop_frames_only_past_the_budget(void **state) {
    (void)state;
    play("particles", "unlimited");
    assert_between(figure("janks.0.at_ms"), 1600, 2000); /* 417 particles fill a frame */
    assert_blames("particles", "frame-callbacks", "function animate");
    play_for("particles", "unlimited", "--duration 1s --hz 144");
    assert_between(figure("janks.0.at_ms"), 650, 900);
    play("particles", "budgeted");
    assert_between(figure("frames.dropped"), 0, 0);
}

static void a_page_tours_its_modes_until_a_key_picks_one(void **state) {
    (void)state;
    shell("frameloop demo long-task --headless --duration 17.9s --report r.json");
    assert_between(figure("long_tasks"), 2, 2);
    for (const char *const *mode = (const char *[]){"blocking", "chunks", "yield", "idle", NULL}; *mode;
         mode++) {
        g_autofree char *path = g_strdup_printf("animations.#%s-strip.updates", *mode);
        assert_between(figure(path), 150, 480);
    }
    shell("printf '{\"at_ms\": %%d, \"type\": \"keydown\", \"key\": \"%%s\"}\\n' 30 1 100 9 200 x 9000 0 | "
          "frameloop demo long-task --headless --input - --duration 15s --report r.json");
    assert_between(figure("long_tasks"), 4, 4); /* three rounds of the first mode, and a new tour */
}

static void no_page_warns_in_any_mode(void **state) {
    (void)state;
    shell(
        "printf '{\"at_ms\": %%d, \"type\": \"keydown\", \"key\": \"%%d\"}\\n' 300 2 600 3 900 4 >in.jsonl");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        outcome run = shell("frameloop demo %s --headless --input in.jsonl --duration 1s --profile %s",
                            pages[i], i % 2 ? "firefox" : "spec");
        assert_int_equal(run.code, 0);
        assert_null(strstr(run.err, "not supported"));
        assert_string_equal(run.out, "");
    }
}

static void the_list_and_a_wrong_name_give_every_demo(void **state) {
    (void)state;
    g_auto(GStrv) lines = g_strsplit(shell("frameloop demo --list").out, "\n", -1);
    assert_int_equal(g_strv_length(lines), G_N_ELEMENTS(pages) + 2);
    assert_true(g_str_has_prefix(lines[0], "jank "));
    outcome wrong = shell("frameloop demo thrash");
    assert_int_equal(wrong.code, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        assert_true(g_str_has_prefix(lines[i + 1], pages[i]));
        assert_true(strlen(lines[i + 1]) > 30);
        assert_contains(wrong.err, pages[i]);
    }
    assert_contains(shell("frameloop demo --source").err, "written in C");
}

static void the_source_is_one_file_that_runs_as_the_demo_does(void **state) {
    (void)state;
    outcome both =
        shell("o='--headless --duration 2s --hz 75 --seed 3 --viewport 640x360 --cpu-slowdown 2' && "
              "frameloop demo particles $o --report 1.json --screenshot 1.png && "
              "frameloop demo particles --source >particles.html && "
              "frameloop run particles.html $o --report 2.json --screenshot 2.png && "
              "cmp 1.json 2.json && cmp 1.png 2.png");
    assert_int_equal(both.code, 0);
}

static void a_page_needs_no_folder_and_opens_a_window(void **state) {
    (void)state;
    outcome run = shell("mkdir gone && cd gone && rmdir ../gone && "
                        "SDL_VIDEODRIVER=dummy frameloop demo timers --duration 100ms --report /dev/stdout");
    assert_int_equal(run.code, 0);
    assert_contains(run.out, "\"clock\": \"real\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_waste_or_miss_steps_and_animation_frames_do_not),
        cmocka_unit_test(a_long_task_freezes_the_page_and_its_pieces_do_not),
        cmocka_unit_test(microtasks_starve_frames_and_tasks_do_not),
        cmocka_unit_test(reading_before_writing_ends_the_thrashing),
        cmocka_unit_test(left_stops_with_the_page_and_transform_goes_on),
        cmocka_unit_test(only_a_step_a_frame_depends_on_the_refresh_rate),
        cmocka_unit_test(throttling_scroll_to_frames_is_no_cure_and_waiting_is),
        cmocka_unit_test(particles_drop_frames_only_past_the_budget),
        cmocka_unit_test(a_page_tours_its_modes_until_a_key_picks_one),
        cmocka_unit_test(no_page_warns_in_any_mode),
        cmocka_unit_test(the_list_and_a_wrong_name_give_every_demo),
        cmocka_unit_test(the_source_is_one_file_that_runs_as_the_demo_does),
        cmocka_unit_test(a_page_needs_no_folder_and_opens_a_window),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
