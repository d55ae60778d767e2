/* --trace. check_trace.mjs shows the same files to DevTools' own parser. */
#include "cli/command.h"

#include <stdbool.h>

static json_t *trace;

static const char page[] =
    "<!doctype html><div id=box style='position:absolute;width:9px;height:9px'></div><script>\n"
    "function step(t) { box.style.left = t / 9 + 'px'; requestAnimationFrame(step) }\n"
    "requestAnimationFrame(step);\n"
    "setTimeout(function block() {\n"
    "  performance.mark('开始\\n\"\\ud800'); frameloop.work(100);\n"
    "  box.style.width = '20px';\n"
    "  box.offsetWidth;\n"
    "  performance.measure('slow', {start: 205, duration: 50});\n"
    "}, 205);\n"
    "setInterval(async function later() { await 0; frameloop.work(3) }, 400);\n"
    "requestIdleCallback(function rest() {}, {timeout: 300});\n"
    "clearTimeout(setTimeout(() => {}, 50));\n"
    "box.onclick = function clicked() { scheduler.postTask(() => {}); postMessage(1) };\n"
    "</script>";

static const char *text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_int_t number(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static bool is(const json_t *event, const char *key, const char *value) {
    return g_strcmp0(text(event, key), value) == 0;
}

static const json_t *event_at(size_t index) {
    return json_array_get(json_object_get(trace, "traceEvents"), index);
}

static const json_t *data_of(const json_t *event) {
    const json_t *arguments = json_object_get(event, "args"), *data = json_object_get(arguments, "data");
    return data ? data : json_object_get(arguments, "beginData");
}

static json_int_t line_of(const json_t *event) {
    return number(json_array_get(json_object_get(data_of(event), "stackTrace"), 0), "lineNumber");
}

static json_int_t end_of(const json_t *slice) {
    return number(slice, "ts") + number(slice, "dur");
}

static size_t count(const char *name) {
    size_t found = 0;
    for (size_t i = 0; event_at(i); i++)
        found += is(event_at(i), "name", name);
    return found;
}

/* The first of a name whose data has `key`, with this value unless that is NULL. */
static const json_t *find(const char *name, const char *key, const char *value) {
    const json_t *event;
    for (size_t i = 0; (event = event_at(i)); i++)
        if (is(event, "name", name) &&
            (!key || (value ? is(data_of(event), key, value) : json_object_get(data_of(event), key) != NULL)))
            return event;
    fail_msg("there is no such %s", name);
    return NULL;
}

/* The names of the slices around an event, outermost first, as a reader would nest them. */
static const char *around(const json_t *inner) {
    static char names[256];
    *names = 0;
    for (size_t i = 0; event_at(i) != inner; i++) {
        const json_t *slice = event_at(i);
        if (is(slice, "ph", "X") && number(slice, "tid") == number(inner, "tid") &&
            end_of(slice) > number(inner, "ts")) {
            g_strlcat(names, text(slice, "name"), sizeof names);
            g_strlcat(names, " ", sizeof names);
        }
    }
    return names;
}

static void check_nesting(json_int_t thread) {
    json_int_t ends[64], last = 0;
    size_t depth = 0;
    const json_t *event;
    for (size_t i = 0; (event = event_at(i)); i++) {
        assert_true(number(event, "ts") > 0 && text(event, "cat") && !is(event, "ph", "i"));
        if (!is(event, "ph", "X") || number(event, "tid") != thread)
            continue;
        assert_true(number(event, "ts") >= last && number(event, "dur") >= 0);
        last = number(event, "ts");
        while (depth && ends[depth - 1] <= last)
            depth--;
        assert_true(depth < G_N_ELEMENTS(ends) && (!depth || end_of(event) <= ends[depth - 1]));
        ends[depth++] = end_of(event);
    }
}

/* Every trace that a test loads is checked for whole microseconds and strict nesting. */
static outcome record(const char *name, const char *program, const char *options) {
    write_file(name, program);
    outcome run = shell("frameloop run '%s' --trace t.json --report r.json %s", name, options);
    json_decref(trace);
    trace = json_load_file("t.json", JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(trace);
    for (json_int_t thread = 1; thread <= 4; thread++)
        check_nesting(thread);
    return run;
}

static void devtools_is_told_of_the_page_its_frames_and_the_dropped_ones(void **state) {
    (void)state;
    record("a 页.html", page, "--duration 1s");
    const json_t *frame =
        json_array_get(json_object_get(data_of(find("TracingStartedInBrowser", NULL, NULL)), "frames"), 0);
    assert_true(g_pattern_match_simple("file:///*/a%20%E9%A1%B5.html", text(frame, "url")));
    assert_string_equal(text(json_object_get(find("thread_name", NULL, NULL), "args"), "name"),
                        "CrRendererMain");
    assert_int_equal(number(data_of(find("SetLayerTreeId", NULL, NULL)), "layerTreeId"), 1);
    assert_between((double)count("DroppedFrame"), 5, 6);
    assert_int_equal(count("DroppedFrame"), json_figure("r.json", "frames.dropped"));
    assert_int_equal(count("DrawFrame"), json_figure("r.json", "frames.presented"));
    assert_int_equal(count("BeginFrame"), count("DrawFrame") + count("DroppedFrame"));
    assert_contains(text(data_of(find("TimeStamp", "track", "Dropped frames")), "name"), "long-task");
}

static void callbacks_have_their_lines_and_their_places_in_the_tree(void **state) {
    (void)state;
    write_file("in.jsonl", "{\"at_ms\":600,\"type\":\"click\",\"target\":\"#box\"}");
    record("page.html", page, "--duration 1s --input in.jsonl");
    static const struct {
        const char *function, *around;
        int line;
    } calls[] = {
        {"step", "RunTask FireAnimationFrame ", 2},
        {"block", "RunTask TimerFire ", 4},
        {"rest", "RunTask FireIdleCallback ", 11},
        {"clicked", "RunTask EventDispatch ", 13},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        const json_t *call = find("FunctionCall", "functionName", calls[i].function);
        assert_string_equal(around(call), calls[i].around);
        assert_int_equal(number(data_of(call), "lineNumber"), calls[i].line);
    }
    assert_between((double)number(find("FunctionCall", "functionName", "block"), "dur"), 100e3, 101e3);
    assert_string_equal(around(find("RunMicrotasks", NULL, NULL)), "RunTask TimerFire ");
    assert_string_equal(around(find("Commit", NULL, NULL)), "RunTask ");
    const json_t *forced = find("Layout", "forced", NULL);
    assert_string_equal(around(forced), "RunTask TimerFire FunctionCall ");
    assert_int_equal(line_of(forced), 7);
    assert_int_equal(count("RunPostTaskCallback") + count("HandlePostMessage"), 2);
    assert_int_equal(count("Paint"), count("FireAnimationFrame"));
}

static void timers_are_installed_once_and_arrows_have_two_ends(void **state) {
    (void)state;
    record("page.html", page, "--duration 1s");
    assert_int_equal(count("TimerInstall"), 3);
    assert_int_equal(count("TimerRemove"), 1);
    assert_int_equal(count("TimerFire"), 3);
    const json_t *install = find("TimerInstall", NULL, NULL);
    assert_int_equal(number(data_of(install), "timeout"), 205);
    assert_int_equal(line_of(install), 4);
    assert_int_equal(number(data_of(find("TimerFire", NULL, NULL)), "timerId"),
                     number(data_of(install), "timerId"));
    size_t heads = 0;
    json_int_t newest_tail = 0;
    for (size_t i = 0; event_at(i); i++) {
        if (is(event_at(i), "ph", "s")) {
            newest_tail = number(event_at(i), "id");
            assert_true(g_str_has_suffix(around(event_at(i)), "FunctionCall ") ||
                        g_str_has_suffix(around(event_at(i)), "EvaluateScript ") ||
                        strcmp(around(event_at(i)), "RunTask ") == 0);
        } else if (is(event_at(i), "ph", "f")) {
            assert_true(number(event_at(i), "id") <= newest_tail);
            heads++;
        }
    }
    assert_true(heads >= count("FireAnimationFrame") + 3);
}

static void marks_and_measures_keep_their_text_and_times(void **state) {
    (void)state;
    record("page.html", page, "--duration 400ms");
    const json_t *measure = find("slow", NULL, NULL);
    assert_int_equal(number(measure, "ts") - number(event_at(0), "ts"), 205000);
    assert_int_equal(count("slow"), 2);
    assert_contains(shell("grep user_timing t.json").out, "\"开始\\n\\\"");
    record("odd.js",
           "performance.mark('far', {startTime: 1e300}); performance.measure('back', {start: 9, end: 1})",
           "");
    assert_int_equal(count("far") + count("back"), 3);
}

static void a_long_promise_job_and_a_bound_function_are_named(void **state) {
    (void)state;
    record("job.js",
           "\nPromise.resolve().then(function job() { frameloop.work(9) });\n"
           "setTimeout(function bound() { frameloop.work(9) }.bind(null), 50)",
           "");
    const json_t *call = find("FunctionCall", "functionName", "job");
    assert_true(g_str_has_suffix(around(call), "RunMicrotasks "));
    assert_int_equal(number(data_of(call), "lineNumber"), 2);
    assert_between((double)number(call, "dur"), 8.99e3, 9.1e3);
    assert_int_equal(number(data_of(find("FunctionCall", "functionName", "bound")), "lineNumber"), 3);
}

static void nodes_phases_have_a_track_of_their_own(void **state) {
    (void)state;
    record("node.js", "setTimeout(() => setImmediate(() => process.nextTick(() => {})), 20)",
           "--profile node");
    const json_t *timers = find("timers", NULL, NULL), *fire = find("TimerFire", NULL, NULL);
    assert_true(number(timers, "ts") <= number(fire, "ts") && end_of(fire) <= end_of(timers) + 4);
    assert_between((double)number(find("poll", NULL, NULL), "dur"), 18e3, 21e3);
    assert_string_equal(text(data_of(find("TimeStamp", "name", "check")), "track"), "Loop phases");
    assert_int_equal(count("close") + count("BeginFrame"), 0);
}

static void a_run_that_fails_or_floods_leaves_a_sound_trace(void **state) {
    (void)state;
    assert_int_equal(record("throw.js", "setTimeout(() => { throw 1 })", "").code, 1);
    assert_int_equal(record("exit.js", "setTimeout(() => process.exit(7))", "--profile node").code, 7);
    /* The one task's slice has left the buffer long before it ends. */
    record("flood.js", "for (let i = 0; i < 3000; i++) setImmediate(() => {}); frameloop.work(70)",
           "--profile node");
    assert_between((double)number(find("RunTask", NULL, NULL), "dur"), 70e3, 90e3);
    size_t last = json_array_size(json_object_get(trace, "traceEvents")) - 1;
    assert_true((double)(number(event_at(last), "ts") - number(event_at(0), "ts")) <=
                json_figure("r.json", "duration_ms") * 1000 + 5);
}

static void standard_output_gets_the_logs_and_then_the_trace(void **state) {
    (void)state;
    write_file("say.js", "console.log('said')");
    outcome run = shell("frameloop run say.js --trace /dev/stdout >out; cat out");
    assert_true(g_str_has_prefix(run.out, "said\n{\"traceEvents\":[") && g_str_has_suffix(run.out, "]}\n"));
}

static int clean_up(void **state) {
    json_decref(trace);
    return leave_scratch_folder(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devtools_is_told_of_the_page_its_frames_and_the_dropped_ones),
        cmocka_unit_test(callbacks_have_their_lines_and_their_places_in_the_tree),
        cmocka_unit_test(timers_are_installed_once_and_arrows_have_two_ends),
        cmocka_unit_test(marks_and_measures_keep_their_text_and_times),
        cmocka_unit_test(a_long_promise_job_and_a_bound_function_are_named),
        cmocka_unit_test(nodes_phases_have_a_track_of_their_own),
        cmocka_unit_test(a_run_that_fails_or_floods_leaves_a_sound_trace),
        cmocka_unit_test(standard_output_gets_the_logs_and_then_the_trace),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, clean_up);
}
