/* frameloop compare. The pages and scripts are model-written. */
#include "cli/command.h"
#include "cli/picture.h"

#include <stdbool.h>
#include <string.h>

/* `step` runs in each frame, with the time `t`, the time since the last frame `dt`, and `x` and `v` to keep.
 */
static void write_page(const char *step) {
    g_autofree char *page = g_strdup_printf(
        "<!doctype html><style>div{position:absolute;left:0;top:0;width:20px;height:20px;background:red}"
        "@keyframes slide{to{left:300px}}</style><div id=box></div><canvas id=art width=50 "
        "height=50></canvas>\n"
        "<script>const s = box.style, c = art.getContext('2d'); let x = 0, v = 1, last, dots = [];\n"
        "onclick = function stall() { console.log('click'); frameloop.work(120) };\n"
        "requestAnimationFrame(function frame(t) { const dt = t - (last ?? t); last = t;\n"
        "%s; requestAnimationFrame(frame) });</script>",
        step);
    write_file("page.html", page);
}

static json_t *compare_json(const char *arguments) {
    outcome run = shell("frameloop compare --json %s", arguments);
    json_t *result = json_loads(run.out, JSON_ALLOW_NUL, NULL);
    if (!result)
        fail_msg("no JSON from %s: %s", arguments, run.err);
    return result;
}

static json_t *of_run(json_t *result, size_t index, const char *key) {
    return json_object_get(json_array_get(json_object_get(result, "runs"), index), key);
}

static void assert_verdicts(const char *const *steps, size_t count, bool expected) {
    for (size_t i = 0; i < count; i++) {
        write_page(steps[i]);
        json_auto_t *result = compare_json("page.html --hz 30,60,144 --duration 1500ms");
        json_t *animations = json_object_get(result, "animations");
        assert_int_not_equal(json_array_size(animations), 0);
        bool depends = false;
        for (size_t a = 0; a < json_array_size(animations); a++)
            depends |=
                json_is_true(json_object_get(json_array_get(animations, a), "depends_on_refresh_rate"));
        if (depends != expected)
            fail_msg("wrong verdict on: %s", steps[i]);
    }
}

#define DOTS(spawn, k)                                              \
    "c.clearRect(0, 0, 50, 50); for (x += " spawn                   \
    "; x >= 1; x--) dots.push({ y: 0, v: Math.random(), age: 0 });" \
    "dots = dots.filter(d => (d.age += " k                          \
    ") < 12); for (const d of dots) c.fillRect(5, d.y += 4 * d.v * " k ", 2, 2)"

static void a_fixed_step_is_pointed_out(void **state) {
    (void)state;
    static const char *const steps[] = {
        "s.left = (x += 2) + 'px'",
        "s.transform = `translateY(${x = (x + 9) % 100}px)`",
        "x += 7 * v; if (x > 100 || x < 0) v = -v; s.top = x + 'px'",
        "if (x < 100) s.left = (x += 10) + 'px'",
        "s.left = (x += (500 - x) / 10) + 'px'",
        "s.left = Math.round(x += 0.3) + 'px'",
        "s.transform = `rotate(${x += 20}deg)`",
        "s.opacity = 1 - (x += 0.02)",
        "s.width = ++x + 'px'",
        "s.left = (x += Math.min(dt, 17) / 10) + 'px'",
        ("c.clearRect(0, 0, 50, 50); c.fillRect(t / 9, 0, 5, 5); c.beginPath(); c.arc(x++, 9, 4, 0, 7); "
         "c.fill()"),
        DOTS("2", "1"),
    };
    assert_verdicts(steps, G_N_ELEMENTS(steps), true);
}

static void motion_by_the_clock_is_not(void **state) {
    (void)state;
    static const char *const steps[] = {
        "s.left = (x += dt / 8) + 'px'",
        "s.transform = `translateX(${t * 0.6 % 200}px) rotate(${t}deg)`",
        "x += v * dt; if (x > 150) v = -1; if (x < 0) v = 1; s.top = x + 'px'",
        "s.left = Math.round(t / 25) + 'px'",
        "if (t > 500) s.left = 500 * (1 - Math.max(0, 1 - (t - 500) / 200) ** 3) + 'px'",
        "s.left = (x += (500 - x) * (1 - Math.exp(-dt / 50))) + 'px'",
        "for (v += dt; v > 16; v -= 16) x += 2; s.left = x + 'px'",
        "s.left = Math.random() * 20 + 'px'",
        "if (v) setInterval(() => s.left = (x += 2) + 'px', 16); v = 0",
        "s.animation = 'slide 1s infinite'",
        "c.clearRect(0, 0, 50, 50); c.fillRect(t / 9 % 50, 0, 5, 5)",
        DOTS("dt / 50", "dt / 16"),
    };
    assert_verdicts(steps, G_N_ELEMENTS(steps), false);
}

static void the_table_has_speeds_and_the_worst_cause(void **state) {
    (void)state;
    write_page("s.left = (x += 2) + 'px'");
    write_file("click.jsonl", "{\"at_ms\": 300, \"type\": \"click\", \"x\": 5, \"y\": 5}\n");
    outcome run = shell("frameloop compare page.html --duration 1s --input click.jsonl | tr -s ' '");
    assert_contains(run.out, " 30 Hz 60 Hz 120 Hz 144 Hz\n");
    assert_contains(run.out, "long tasks 1 1 1 1\n");
    assert_contains(run.out, "cause long-task long-task long-task long-task\n");
    assert_contains(run.out, "source page.html:3 page.html:3");
    assert_contains(run.out, " px/s * 120 px/s * 240 px/s * 288 px/s\n");
    assert_contains(run.out, "#box depends on the refresh rate: 4.");
}

static void each_run_is_what_run_gives(void **state) {
    (void)state;
    static const char *const lists[][3] = {
        {"hz", "59.94", "120"}, {"profile", "firefox", "spec"}, {"cpu-slowdown", "1", "3"}};
    write_page("s.left = (x += Math.random()) + 'px'");
    write_file("click.jsonl", "{\"at_ms\": 100, \"type\": \"click\", \"target\": \"#box\"}\n");
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *line = g_strdup_printf(
                            "page.html --%s %s,%s --duration 600ms --viewport 90x60 --input - <click.jsonl",
                            lists[i][0], lists[i][1], lists[i][2]),
                        *filmed_line = g_strconcat(line, " --frames pictures", NULL);
        json_auto_t *result = compare_json(line), *filmed = compare_json(filmed_line);
        assert_true(json_equal(result, filmed));
        for (size_t run = 0; run < 2; run++) {
            shell("frameloop run page.html --%s %s --duration 600ms --viewport 90x60 --input click.jsonl "
                  "--report r.json",
                  lists[i][0], lists[i][run + 1]);
            json_auto_t *report = json_load_file("r.json", 0, NULL);
            assert_true(json_equal(report, of_run(result, run, "report")));
            assert_string_equal(json_string_value(json_array_get(of_run(result, run, "output"), 0)), "click");
        }
    }
}

static void a_budget_applies_to_every_run(void **state) {
    (void)state;
    write_page("frameloop.work(10); s.left = t + 'px'");
    outcome run = shell(
        "frameloop compare page.html --hz 60,120 --duration 1s --budget 'frames.dropped<=0' --json >r.json");
    assert_int_equal(run.code, 4);
    assert_contains(run.err, "120 Hz: ");
    assert_null(strstr(run.err, "60 Hz: "));
    assert_true(json_figure("r.json", "runs.0.exit_code") == 0 &&
                json_figure("r.json", "runs.1.exit_code") == 4);
}

static void outputs_stand_in_columns(void **state) {
    (void)state;
    write_file("order.js",
               "console.log('开始\\x1b');\n"
               "setTimeout(() => { console.log('a'); Promise.resolve().then(() => console.log('p')) });\n"
               "setTimeout(() => console.log('b'));");
    outcome run = shell("frameloop compare order.js --profile node,node10");
    assert_int_equal(run.code, 0);
    assert_string_equal(run.out, "    node       node10\n"
                                 "1   开始\\x1b   开始\\x1b\n"
                                 "2   a          a\n"
                                 "3   p        * b\n"
                                 "4   b        * p\n"
                                 "\nThe outputs differ in 2 of 4 lines; * marks a difference from node.\n");
    assert_contains(shell("COLUMNS=50 frameloop compare order.js").out,
                    "chromium, firefox, spec, node   node10\n");
    assert_contains(shell("echo 'console.log(1)' | frameloop compare -").out,
                    "All 5 runs print the same output.");
}

static void a_failed_run_is_shown(void **state) {
    (void)state;
    write_file("node.js", "setImmediate(() => console.log('now\\0'))");
    outcome run = shell("frameloop compare node.js --profile chromium,node");
    assert_int_equal(run.code, 1);
    assert_contains(run.out, "stderr: node.js:1:1: Uncaught ReferenceError");
    assert_contains(run.out, "failed: exit code 1");
    json_auto_t *result = compare_json("node.js --profile chromium,node");
    assert_int_equal(json_integer_value(of_run(result, 0, "exit_code")), 1);
    assert_int_equal(json_integer_value(of_run(result, 1, "exit_code")), 0);
    assert_int_equal(json_string_length(json_array_get(of_run(result, 1, "output"), 0)), 4);
    assert_true(json_is_false(json_object_get(result, "same_output")));
}

static void long_outputs_are_folded_around_an_extra_line(void **state) {
    (void)state;
    write_file("long.js",
               "for (let i = 0; i < 1000; i++) { if (i == 500 && globalThis.process) console.log('extra');"
               "console.log('line ' + i) }");
    outcome run = shell("frameloop compare long.js --profile chromium,node");
    assert_contains(run.out, "… 494 lines are the same\n");
    assert_contains(run.out, "* extra\n");
    assert_contains(run.out, "differ in 1 of 1001 lines");
    assert_in_range(strlen(run.out), 0, 1000);
}

/* How far the red box is from the left of each of two tiles, each 200 wide. */
static void find_boxes(const char *file, int lefts[2]) {
    g_autofree picture *p = picture_read(file);
    assert_int_equal(p->width, 418);
    for (int tile = 0; tile < 2; tile++)
        for (lefts[tile] = 0;
             lefts[tile] < 199 && p->pixels[45 * p->width + 6 + 206 * tile + lefts[tile]] != 0xFF0000;)
            lefts[tile]++;
}

static void a_film_is_tiled_in_step_at_the_highest_rate(void **state) {
    (void)state;
    write_page("s.left = (x += 2) + 'px'");
    const char *command = "frameloop compare page.html --hz 30,120 --duration 500ms --viewport 200x200";
    assert_int_equal(shell("%s --frames film && %s --screenshot last.png", command, command).code, 0);
    assert_string_equal(shell("ls film | wc -l").out, "60\n");
    shell("cp film/$(ls film | sed -n 32p) middle.png");
    int lefts[2];
    find_boxes("middle.png", lefts); /* 8 and 32 vsyncs in; the first has no picture yet */
    assert_int_equal(lefts[0], 2 * 7);
    assert_int_equal(lefts[1], 2 * 31);
    find_boxes("last.png", lefts);
    assert_int_equal(lefts[0], 2 * 14);
    assert_int_equal(lefts[1], 2 * 59);
}

static void a_window_plays_the_runs_for_their_duration(void **state) {
    (void)state;
    write_page("s.left = (x += 2) + 'px'");
    outcome run = shell("SDL_VIDEODRIVER=dummy frameloop compare page.html --window --hz 30,60 --duration "
                        "200ms --json >r.json");
    assert_int_equal(run.code, 0);
    assert_true(json_figure("r.json", "runs.0.report.frames.presented") == 5);
    assert_true(json_figure("r.json", "runs.1.report.frames.presented") == 11);
}

static void what_cannot_apply_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"run page.html --hz 30,60", "frameloop compare takes a list"},
        {"demo --profile chromium,spec", "frameloop compare takes a list"},
        {"compare", "needs a file"},
        {"compare page.html --hz 30,60 --cpu-slowdown 1,4", "one option at a time"},
        {"compare page.html --hz 30,,60", "--hz needs a number"},
        {"compare page.html --hz $(seq -s, 17)", "at most 16"},
        {"compare page.html --hz 60 --profile spec", "needs a list"},
        {"compare page.html --profile chromium,node", "node draws no frames"},
        {"compare log.js --profile node --hz 30,60", "node draws no frames"},
        {"compare log.js --profile spec,node --screenshot s.png", "node draws no frames"},
        {"compare page.html --report r.json", "no option --report"},
        {"compare page.html --trace t.json", "option --trace"},
        {"compare page.html --timeline t.png", "no option --timeline"},
        {"compare page.html --record-input i.jsonl", "no option --record-input"},
        {"compare page.html --hud", "--hud needs"},
        {"compare page.html --frames film --clock real", "needs --clock virtual"},
        {"compare page.html --screenshot nowhere/s.png", "cannot write"},
        {"compare page.html --input nothing.jsonl", "nothing.jsonl"},
        {"compare page.html --window", "cannot open a window"},
    };
    write_page("");
    write_file("log.js", "console.log(1)");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("frameloop %s", cases[i][0]);
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(run.code, 2);
        assert_string_equal(run.out, "");
        assert_ptr_equal(strchr(run.err, '\n'), run.err + strlen(run.err) - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_step_is_pointed_out),
        cmocka_unit_test(motion_by_the_clock_is_not),
        cmocka_unit_test(the_table_has_speeds_and_the_worst_cause),
        cmocka_unit_test(each_run_is_what_run_gives),
        cmocka_unit_test(a_budget_applies_to_every_run),
        cmocka_unit_test(outputs_stand_in_columns),
        cmocka_unit_test(a_failed_run_is_shown),
        cmocka_unit_test(long_outputs_are_folded_around_an_extra_line),
        cmocka_unit_test(a_film_is_tiled_in_step_at_the_highest_rate),
        cmocka_unit_test(a_window_plays_the_runs_for_their_duration),
        cmocka_unit_test(what_cannot_apply_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
