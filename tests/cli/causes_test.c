/* Each cause of jank, planted in model-written pages and found with its lines. */
#include "cli/command.h"

#include <stdbool.h>
#include <string.h>

/* In `code`, a comment marks the line that each key of the jank must name. */
typedef struct {
    const char *cause, *code;
} plant;

#define SPIN "function spin(ms) { const end = performance.now() + ms; while (performance.now() < end); }\n"
#define ROWS(count) "list.innerHTML = '<p>some text that wraps</p>'.repeat(" #count "); list.offsetTop;\n"

static const plant plain[] = {
    {"long-task", "function block() { //source\n frameloop.work(120);\n}\nsetTimeout(block, 500);"},
    {"microtasks", "let n = 0;\nfunction flood() { //source\n frameloop.work(0.1);\n"
                   " if (++n < 1200) queueMicrotask(flood);\n}\n"
                   "setTimeout(() => queueMicrotask(flood), 500);"},
    {"frame-callbacks", "function heavy() { //source\n frameloop.work(80);\n}\n"
                        "setTimeout(() => requestAnimationFrame(heavy), 500);"},
    {"forced-layout", ROWS(300) "function thrash() { //source\n for (const p of list.children) {\n"
                                "  p.style.color = 'red';\n"
                                "  p.style.width = '200px'; //wrote\n"
                                "  p.offsetHeight; //read\n"
                                "  frameloop.work(0.02);\n }\n}\nsetTimeout(thrash, 500);"},
    {"style-layout", ROWS(500) "function narrow() { //source\n box.style.top = '1px';\n"
                               " list.style.fontSize = '20px'; //wrote\n}\nsetTimeout(narrow, 500);"},
    {"task-backlog", "function small() { //source\n frameloop.work(2);\n}\n"
                     "setTimeout(() => { for (let i = 0; i < 100; i++) setTimeout(small); }, 500);"},
    {"idle-overrun", "function lazy() { //source\n frameloop.work(120);\n}\n"
                     "setTimeout(() => requestIdleCallback(lazy), 500);"},
};

static const plant shapes[] = {
    {"long-task", "setTimeout(function () { //source\n spin(120);\n}, 500);"},
    {"long-task", "setTimeout(() => { //source\n spin(35);\n}, 500);"},
    {"long-task",
     "let sum = 0;\nsetTimeout(() => { //source\n for (let i = 0; i < 3e6; i++) sum += i;\n}, 500);"},
    {"long-task", "class Game {\n load() { //source\n  if (this) {\n   spin(120);\n  }\n }\n}\n"
                  "const game = new Game;\nsetTimeout(game.load.bind(game), 500);"},
    {"long-task",
     "const { port1, port2 } = new MessageChannel;\nport1.onmessage = () => { //source\n spin(120);\n};\n"
     "setTimeout(() => port2.postMessage(0), 500);"},
    {"long-task", "box.onclick = () => { //source\n spin(120);\n list.textContent = 'done';\n};"},
    {"long-task", "box.addEventListener('click', {\n handleEvent() { //source\n  spin(120);\n }\n});"},
    {"long-task", "function work() { //source\n spin(120);\n}\nscheduler.postTask(work, { delay: 500 });"},
    {"long-task",
     "function late() { //source\n spin(120);\n}\n"
     "setTimeout(() => {\n spin(3);\n setTimeout(late);\n Promise.resolve().then(() => spin(2));\n}, 500);"},
    {"microtasks", "setTimeout(() => Promise.resolve()\n .then(() => spin(1))\n .then(value => { //source\n"
                   "  for (const i of [1, 2]) {\n   spin(60);\n  }\n })\n .then(() => spin(1)), 500);"},
    {"microtasks", "setTimeout(() => Promise.resolve()\n .then(() => 1)\n .then(() => spin(120)) //source\n"
                   " .then(() => 2), 500);"},
    {"microtasks",
     "const sleep = ms => new Promise(done => setTimeout(done, ms));\n"
     "async function main() { //source\n await sleep(500);\n try {\n  spin(120);\n } finally {}\n}\nmain();"},
    {"microtasks", "const sleep = ms => new Promise(done => setTimeout(done, ms));\nlet sum = 0;\n"
                   "async function main() { //source\n await sleep(500);\n for (let i = 0; i < 3e6; i++) sum "
                   "+= i;\n}\nmain();"},
    {"microtasks", "async function drain() { //source\n for (let i = 0; i < 600; i++) {\n  await null;\n"
                   "  frameloop.work(0.2);\n }\n}\nsetTimeout(() => drain(), 500);"},
    {"microtasks",
     "let n = 0;\nfunction again() { //source\n if (++n < 1e5) Promise.resolve().then(again);\n}\n"
     "setTimeout(again, 500);"},
    {"microtasks",
     "new MutationObserver(() => { //source\n spin(120);\n}).observe(list, { childList: true });\n"
     "setTimeout(() => list.append('x'), 500);"},
    {"microtasks", "const all = Array(3e5).fill(1);\nsetTimeout(() => fetch('page.html')\n .then(response => "
                   "response.text())\n"
                   " .then(function order() { //source\n  all.sort();\n }), 500);"},
    {"microtasks",
     "setTimeout(() => load(), 500);\nasync function load() { //source\n await fetch('page.html');\n"
     " for (let i = 0; i < 3e6; i++);\n}"},
    {"long-task",
     "function twice() { //source\n spin(40);\n}\nsetTimeout(twice, 500), setTimeout(twice, 500);"},
    {"frame-callbacks",
     "new ResizeObserver(() => { //source\n if (list.style.width) spin(80);\n}).observe(list);\n"
     "setTimeout(() => list.style.width = '9px', 500);"},
    {"forced-layout", ROWS(1000) "function measure() { //source\n list.style.fontSize = '20px'; //wrote\n"
                                 " list.getBoundingClientRect(); //read\n}\nbox.onclick = measure;"},
    {"forced-layout",
     ROWS(300) "const set = p => p.style.width = '99px'; //wrote\n"
               "const get = p => p.offsetWidth; //read\n"
               "function frame() { //source\n for (const p of list.children) set(p), get(p);\n}\n"
               "setTimeout(() => requestAnimationFrame(frame), 500);"},
    {"style-layout", ROWS(1000) "setTimeout(async () => { //source\n await null;\n"
                                " list.className = 'large'; //wrote\n}, 500);"},
    {"task-backlog",
     "const { port1, port2 } = new MessageChannel;\nport1.onmessage = () => { //source\n spin(0.1);\n};\n"
     "setTimeout(() => { for (let i = 0; i < 1000; i++) port2.postMessage(i); }, 500);"},
    {"task-backlog",
     "function chunk() { //source\n spin(12);\n}\n"
     "for (let i = 0; i < 9; i++) scheduler.postTask(chunk, { priority: 'user-blocking', delay: 500 });"},
};

static const char *const drivers[] = {
    "requestAnimationFrame(function move(t) { box.style.left = t / 9 + 'px'; requestAnimationFrame(move); "
    "});",
    "let x = 0; setInterval(() => box.style.left = ++x + 'px', 16);",
    "let x = 0; (function step() { box.style.transform = `translateX(${++x}px)`; setTimeout(step, 16); })();",
    "box.style.animation = 'slide 9s linear';",
};

static char *write_page(const char *driver, const char *code) {
    char *page = g_strdup_printf(
        "<!doctype html>\n<style>#box { position: absolute; padding: 9px } .large { font-size: 20px }\n"
        "@keyframes slide { from { left: 0 } to { left: 90px } }</style>\n"
        "<div id=box></div><div id=list></div>\n<script>\n" SPIN "%s\n%s\n</script>\n",
        driver, code);
    write_file("page.html", page);
    write_file("click.jsonl", "{\"at_ms\": 500, \"type\": \"click\", \"target\": \"#box\"}");
    return page;
}

static json_t *report_of(const char *options) {
    outcome run =
        shell("frameloop run page.html --duration 1s --input click.jsonl --report report.json %s", options);
    if (run.code)
        fail_msg("%s", run.err);
    return json_load_file("report.json", 0, NULL);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_int_t dropped_by(const json_t *object) {
    return json_integer_value(json_object_get(object, "dropped"));
}

static bool names_marked_line(const json_t *jank, const char *page, const char *key) {
    g_autofree char *mark = g_strconcat("//", key, NULL);
    const char *found = strstr(page, mark);
    int line = 1;
    for (const char *at = page; found && at < found; at++)
        line += *at == '\n';
    g_autofree char *expected = g_strdup_printf("page.html:%d", line);
    return !found || g_strcmp0(text_at(jank, key), expected) == 0;
}

/* Gives 1 for a miss, so that a test can show them all. */
static int misses(const plant *planted, const char *driver, const char *options) {
    g_autofree char *page = write_page(driver, planted->code);
    json_auto_t *report = report_of(options);
    json_t *janks = json_object_get(report, "janks"), *jank;
    json_int_t sum = 0;
    size_t i, right = 0, planted_ones = 0;
    json_array_foreach(janks, i, jank) {
        sum += dropped_by(jank);
        if (json_number_value(json_object_get(jank, "at_ms")) < 500) /* the rows take long to load */
            continue;
        planted_ones++;
        right += g_strcmp0(text_at(jank, "cause"), planted->cause) == 0 &&
                 names_marked_line(jank, page, "source") && names_marked_line(jank, page, "wrote") &&
                 names_marked_line(jank, page, "read");
    }
    assert_int_equal(sum, dropped_by(json_object_get(report, "frames")));
    if (right && right == planted_ones)
        return 0;
    g_autofree char *found = json_dumps(janks, JSON_REAL_PRECISION(5));
    print_error("%s, %s\n%s\n%s\n", planted->cause, options, driver, strstr(page, planted->code));
    print_error("%.700s\n\n", found);
    return 1;
}

/* A slow machine makes a few rows as costly as many, and keeps the tests quick. */
static const char *slowdown_for(const plant *planted) {
    bool is_sized =
        strstr(planted->code, "repeat(") || strstr(planted->code, "3e6") || strstr(planted->code, "1e5");
    return is_sized ? "--cpu-slowdown 20" : "";
}

static void each_cause_is_found_under_every_driver_and_profile(void **state) {
    (void)state;
    static const char *const profiles[] = {"chromium", "firefox", "spec"};
    int missed = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        for (size_t run = 0; run < G_N_ELEMENTS(drivers) * G_N_ELEMENTS(profiles); run++) {
            g_autofree char *options = g_strdup_printf(
                "--profile %s %s", profiles[run % G_N_ELEMENTS(profiles)], slowdown_for(&plain[i]));
            missed += misses(&plain[i], drivers[run / G_N_ELEMENTS(profiles)], options);
        }
    }
    assert_int_equal(missed, 0);
}

static void causes_are_found_in_the_shapes_that_people_write(void **state) {
    (void)state;
    int missed = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        for (size_t driver = 0; driver < 2; driver++)
            missed += misses(&shapes[i], drivers[driver], slowdown_for(&shapes[i]));
    assert_int_equal(missed, 0);
}

static void smooth_and_still_pages_report_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i <= G_N_ELEMENTS(drivers); i++) {
        bool is_still = i == G_N_ELEMENTS(drivers);
        g_free(write_page(is_still ? "" : drivers[i],
                          is_still ? "spin(99); setTimeout(() => spin(200), 300);" : ""));
        json_auto_t *report = report_of("");
        assert_int_equal(json_array_size(json_object_get(report, "janks")), 0);
        assert_int_equal(dropped_by(json_object_get(report, "frames")), 0);
    }
}

static void a_jank_has_its_time_its_frames_and_its_duration(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        g_free(write_page(drivers[i], plain[0].code));
        json_decref(report_of(""));
        assert_between(json_figure("report.json", "janks.0.at_ms"), 500, 550);
        assert_between(json_figure("report.json", "janks.0.dropped"), 6, 7);
        assert_between(json_figure("report.json", "janks.0.duration_ms"), 120, 120.5);
        assert_between(json_figure("report.json", "long_animation_frames.count"), 1, 1);
        assert_between(json_figure("report.json", "long_animation_frames.blocking_ms"), 70, 71);
    }
}

static void a_run_that_ends_in_a_block_counts_its_frames(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        plant last = {"long-task", "setTimeout(() => spin(500), 900); //source"};
        assert_int_equal(misses(&last, drivers[i], ""), 0);
        assert_between(json_figure("report.json", "frames.dropped"), 28, 30);
    }
}

static void latency_runs_from_an_input_to_the_frame_that_shows_it(void **state) {
    (void)state;
    g_free(write_page("", "box.onclick = () => { frameloop.work(100); list.textContent = 'done'; };"));
    json_decref(report_of(""));
    assert_between(json_figure("report.json", "input.latency_ms.max"), 100, 117);
    g_free(write_page("", ""));
    json_decref(report_of(""));
    assert_between(json_figure("report.json", "input.latency_ms.max"), 0, 17);
}

static void looking_for_lines_does_not_change_the_run(void **state) {
    (void)state;
    write_file("watched.js",
               "let reads = 0, n = 0, kept = [];\n"
               "const tick = new Proxy(async () => {\n"
               "  for (let i = 0; i < 40; i++) { await null; kept.push({ i }, 'x'.repeat(n)); "
               "frameloop.work(0.3); }\n"
               "  if (++n < 50) setTimeout(tick.bind(null), 1), setTimeout(new Proxy(() => {}, trap));\n"
               "  else console.log(performance.now(), reads);\n"
               "}, {}), trap = { get: () => reads++ };\nsetTimeout(tick);");
    g_autofree char *unwatched = g_strdup(shell("frameloop run watched.js").out);
    assert_contains(unwatched, " 0\n");
    assert_string_equal(shell("frameloop run watched.js --report report.json").out, unwatched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_is_found_under_every_driver_and_profile),
        cmocka_unit_test(causes_are_found_in_the_shapes_that_people_write),
        cmocka_unit_test(smooth_and_still_pages_report_nothing),
        cmocka_unit_test(a_jank_has_its_time_its_frames_and_its_duration),
        cmocka_unit_test(a_run_that_ends_in_a_block_counts_its_frames),
        cmocka_unit_test(latency_runs_from_an_input_to_the_frame_that_shows_it),
        cmocka_unit_test(looking_for_lines_does_not_change_the_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
