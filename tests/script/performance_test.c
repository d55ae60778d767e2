/* The performance timeline. The recorded cases have the order of observers' callbacks. */
#include "script/harness.h"

#define L "const L = console.log;"
#define TRY "const T = (f) => { try { f(); L('ok') } catch (e) { L(e.name) } };"

static void now_counts_from_the_time_origin(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "frameloop.work(12); L(Math.floor(performance.now()), Date.now() - "
                    "performance.timeOrigin, performance instanceof EventTarget, "
                    "performance.toJSON().timeOrigin === performance.timeOrigin, 'memory' in performance)",
                  "12 12 true true false");
}

static void a_measure_takes_marks_times_or_a_duration(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "const p = performance; p.mark('a', { startTime: 9 }); p.mark('a', { startTime: 2 "
                    "}); p.mark('b', { startTime: 5 }); for (const rest of [['a', 'b'], ['b', 'a'], "
                    "[undefined, 'b'], [{ start: 'a', duration: 1 }], [{ end: 8, duration: 1 }]]) { "
                    "const m = p.measure('m', ...rest); L(m.startTime, m.duration) }",
                  "2 3|5 -3|0 5|2 1|7 1");
}

static void entries_are_sorted_filtered_and_cleared(void **state) {
    (void)state;
    assert_prints("chromium",
                  L TRY "const p = performance, N = (list) => L(list.map((e) => e.name + "
                        "e.startTime).join()); p.mark('a', { startTime: 3 }); p.mark('b', { startTime: 1 }); "
                        "p.measure('a', { start: 2, end: 4 }); new PerformanceMark('c'); N(p.getEntries()); "
                        "N(p.getEntriesByType('mark')); N(p.getEntriesByName('a')); "
                        "N(p.getEntriesByName('a', 'measure')); p.clearMarks('a'); N(p.getEntries()); T(() "
                        "=> p.measure('m', 'a')); p.clearMeasures(); N(p.getEntries())",
                  "b1,a2,a3|b1,a3|a2,a3|a2|b1,a2|SyntaxError|b1");
}

static void a_detail_is_cloned_and_only_node_puts_it_in_json(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "const detail = [1], m = performance.mark('a', { startTime: 1, detail }); L(m.detail "
                    "!== detail, JSON.stringify(m))",
                  "true {\"name\":\"a\",\"entryType\":\"mark\",\"startTime\":1,\"duration\":0}");
    assert_prints(
        "node",
        L "const detail = [1], m = performance.mark('a', { startTime: 1, detail }); L(m.detail "
          "!== detail, JSON.stringify(m))",
        "true {\"name\":\"a\",\"entryType\":\"mark\",\"startTime\":1,\"duration\":0,\"detail\":[1]}");
}

static void wrong_arguments_are_refused(void **state) {
    (void)state;
    assert_prints("chromium",
                  L TRY "const p = performance; T(() => p.mark('a', { startTime: -1 })); T(() => p.mark('a', "
                        "1)); T(() => p.mark(Symbol())); T(() => p.mark('a', { detail: L })); T(() => "
                        "p.measure('m', 'none')); T(() => p.measure('m', { start: 1, end: 2, duration: 1 "
                        "})); T(() => p.measure('m', { start: 1 }, 'a')); T(() => new PerformanceMeasure()); "
                        "T(() => p.now.call({}))",
                  "TypeError|TypeError|TypeError|DataCloneError|SyntaxError|TypeError|TypeError|"
                  "TypeError|TypeError");
    assert_prints("chromium",
                  L TRY "const o = new PerformanceObserver(L); T(() => new PerformanceObserver(1)); T(() => "
                        "o.observe({})); T(() => o.observe({ type: 'mark', entryTypes: [] })); T(() => "
                        "o.observe({ type: 'unknown' })); T(() => o.observe({ entryTypes: ['mark'] }))",
                  "TypeError|TypeError|TypeError|ok|InvalidModificationError");
}

static void only_a_window_has_navigation_timing(void **state) {
    (void)state;
    assert_prints("chromium",
                  L TRY "T(() => performance.mark('fetchStart')); T(() => performance.measure('m', "
                        "'fetchStart')); T(() => performance.measure('m', 'loadEventEnd'))",
                  "SyntaxError|ok|InvalidAccessError");
    assert_prints("node",
                  L TRY "T(() => performance.mark('fetchStart')); T(() => performance.measure('m', "
                        "'fetchStart')); T(() => performance.measure('m', 'loadEventEnd'))",
                  "ok|ok|SyntaxError");
    assert_prints("chromium",
                  L "onload = () => { frameloop.work(5); setTimeout(() => L(performance.measure('m', "
                    "'loadEventStart', 'loadEventEnd').duration, performance.timing.navigationStart === "
                    "performance.timeOrigin)) }",
                  "5 true");
}

static void long_tasks_are_reported_where_the_profile_has_them(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "L(PerformanceObserver.supportedEntryTypes.join()); new PerformanceObserver((list) "
                    "=> { for (const e of list.getEntries()) L(e.name, e.duration, "
                    "e.toJSON().attribution[0].containerType, performance.getEntries().length) "
                    "}).observe({ type: 'longtask' }); setTimeout(frameloop.work, 0, 40); "
                    "setTimeout(frameloop.work, 0, 60.5)",
                  "longtask,mark,measure|self 60 window 0");
    assert_prints("firefox",
                  L "L(PerformanceObserver.supportedEntryTypes.join()); new PerformanceObserver((list) "
                    "=> { for (const e of list.getEntries()) L(e.name, e.duration, "
                    "e.toJSON().attribution[0].containerType, performance.getEntries().length) "
                    "}).observe({ type: 'longtask' }); setTimeout(frameloop.work, 0, 40); "
                    "setTimeout(frameloop.work, 0, 60.5)",
                  "mark,measure");
}

static void the_buffer_of_long_tasks_is_bounded(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "for (let i = 0; i < 203; i++) setTimeout(frameloop.work, 0, 51); setTimeout(() => "
                    "new PerformanceObserver((list, _, options) => L(list.getEntries().length, "
                    "options)).observe({ type: 'longtask', buffered: true }), 20000)",
                  "200 { droppedEntriesCount: 3 }");
}

static void an_observer_that_throws_does_not_stop_the_next(void **state) {
    (void)state;
    run_result run =
        run_with((run_options){0},
                 L "new PerformanceObserver(() => { throw new Error('boom') }).observe({ type: 'mark' "
                   "}); new PerformanceObserver(() => L('next')).observe({ type: 'mark' }); "
                   "performance.mark('a')");
    assert_string_equal(run.out, "next");
    assert_contains(run.err, "Uncaught Error: boom");
}

static void a_changed_array_prototype_misleads_nothing(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "Array.prototype[0] = Array.prototype[1] = performance.mark('a'); "
                    "L(performance.getEntries().length)",
                  "1");
}

static void an_observer_that_never_rests_is_named_and_freed(void **state) {
    (void)state;
    run_result run =
        run_with((run_options){.duration = FL_MS(5)},
                 L "new PerformanceObserver(() => performance.mark('again', { detail: {} })).observe({ "
                   "type: 'mark' }); performance.mark('a')");
    assert_contains(run.pending, "PerformanceObserver (main.js:1)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(now_counts_from_the_time_origin),
        cmocka_unit_test(a_measure_takes_marks_times_or_a_duration),
        cmocka_unit_test(entries_are_sorted_filtered_and_cleared),
        cmocka_unit_test(a_detail_is_cloned_and_only_node_puts_it_in_json),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(only_a_window_has_navigation_timing),
        cmocka_unit_test(long_tasks_are_reported_where_the_profile_has_them),
        cmocka_unit_test(the_buffer_of_long_tasks_is_bounded),
        cmocka_unit_test(an_observer_that_throws_does_not_stop_the_next),
        cmocka_unit_test(a_changed_array_prototype_misleads_nothing),
        cmocka_unit_test(an_observer_that_never_rests_is_named_and_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
