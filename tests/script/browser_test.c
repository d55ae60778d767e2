/* What a browser's profiles give a script, beyond what the recorded cases show. */
#include "script/harness.h"

#define L "const L = console.log;"

static void a_timer_comes_after_a_whole_chain_of_promises(void **state) {
    (void)state;
    assert_prints(
        "chromium",
        L "setTimeout(() => L('T'), 0); Promise.resolve().then(() => L('a')).then(() => L('b')); L('sync')",
        "sync|a|b|T");
}

static void only_node10_runs_two_timers_without_their_microtasks(void **state) {
    (void)state;
    const char *code =
        L "for (const n of 'AB') setTimeout(() => { L(n); Promise.resolve().then(() => L('m' + n)) }, 5)";
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++)
        assert_prints((*profile)->name, code, *profile == &fl_profile_node10 ? "A|B|mA|mB" : "A|mA|B|mB");
}

static void a_checkpoint_follows_each_listener_only_if_the_stack_is_empty(void **state) {
    (void)state;
    assert_prints(
        "chromium",
        L
        "for (const n of 'AB') addEventListener('message', () => { L(n); queueMicrotask(() => L('m' + n)) });"
        "dispatchEvent(new Event('message')); postMessage(0)",
        "A|B|mA|mB|A|mA|B|mB");
}

static void an_idle_deadline_ends_at_the_next_timer(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "setTimeout(() => { setTimeout(() => {}, 10);"
                    "requestIdleCallback(d => L(Math.ceil(d.timeRemaining()), d.didTimeout)) }, 100)",
                  "10 false");
}

static void an_interval_keeps_its_grid_in_chromium(void **state) {
    (void)state;
    const char *code = L "let n = 0; const id = setInterval(() => { L(Math.floor(performance.now()));"
                         "frameloop.work(15); if (++n == 3) clearInterval(id) }, 40)";
    assert_prints("chromium", code, "40|80|120");
    assert_prints("spec", code, "40|95|150");
}

static void each_kind_of_handle_counts_from_one(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "const f = () => {}; L(setTimeout(f), requestAnimationFrame(f), requestIdleCallback(f), "
                    "setTimeout(f));"
                    "cancelAnimationFrame(2); L(setTimeout(''))",
                  "1 1 1 2|0");
    assert_prints("firefox", L "L(setTimeout(''))", "1");
}

static void a_rejection_that_is_caught_within_the_checkpoint_is_not_reported(void **state) {
    (void)state;
    const char *code = L
        "const p = Promise.reject(1); Promise.resolve().then().then().then(() => p.catch(() => L('caught')))";
    assert_prints("chromium", code, "caught");
    assert_prints("node", code, "caught");
}

static void an_uncaught_error_shows_its_place_and_stack_and_the_run_goes_on(void **state) {
    (void)state;
    run_result run = run_with((run_options){0},
                              "function f() {\n  null.x;\n}\nsetTimeout(() => console.log('on'));\nf();");
    assert_string_equal(run.err, "main.js:2:7: Uncaught TypeError: cannot read property 'x' of null|"
                                 "    at f (main.js:2:7)|    at main.js:5:2");
    assert_string_equal(run.out, "on");
    assert_int_equal(run.exit_code, 1);
}

static void a_syntax_error_shows_its_place(void **state) {
    (void)state;
    run_result run = run_with((run_options){.name = "a (1).js"}, "console.log(1);\nlet = ;");
    assert_contains(run.err, "a (1).js:2:7: Uncaught SyntaxError");
    assert_string_equal(run.out, "");
    assert_int_equal(run.exit_code, 1);
}

static void an_error_that_a_listener_cancels_is_not_uncaught(void **state) {
    (void)state;
    run_result run = run_with(
        (run_options){0},
        L "onerror = (message, file, line) => (L(message, line), true); onunhandledrejection = () => false;\n"
          "reportError(new Error('x')); Promise.reject(2)");
    assert_string_equal(run.out, "Uncaught Error: x 2");
    assert_string_equal(run.err, "");
    assert_int_equal(run.exit_code, 0);
    assert_int_equal(run_with((run_options){0}, "Promise.reject(2)").exit_code, 1);
}

static void a_name_of_the_other_kind_of_profile_suggests_that_profile(void **state) {
    (void)state;
    assert_prints("chromium", L "L(typeof setImmediate, typeof process)", "undefined undefined");
    assert_contains(run_with((run_options){0}, "setImmediate(() => {})").notices, "try --profile node");
    assert_contains(run_with((run_options){.profile = "node"}, "requestAnimationFrame(() => {})").notices,
                    "try --profile chromium");
    assert_string_equal(run_with((run_options){0}, "typo()").notices, "");
}

static void bindings_refuse_the_wrong_this_and_the_wrong_arguments(void **state) {
    (void)state;
    assert_prints(
        "chromium",
        L
        "for (const f of [() => Event.prototype.type, () => MessagePort.prototype.close.call(new Event('a')),"
        "() => new AbortSignal, () => Event('a'), () => new Event, () => requestAnimationFrame(1),"
        "() => dispatchEvent({}), () => AbortSignal.any([1]), () => new TaskController({ priority: 'x' }),"
        "() => frameloop.work(-1)]) try { f() } catch (e) { L(e.name[0]) }",
        "T|T|T|T|T|T|T|T|T|R");
}

static void classes_can_extend_ours(void **state) {
    (void)state;
    assert_prints(
        "chromium",
        L "class T extends EventTarget {} class E extends CustomEvent { n = 1 } const t = new T;"
          "t.addEventListener('a', e => L(e.n, e.detail, e.target === t, e instanceof Event, event === e));"
          "t.dispatchEvent(new E('a', { detail: 2 }))",
        "1 2 true true true");
}

static void whatever_is_pending_at_the_end_is_named_and_freed(void **state) {
    (void)state;
    run_result run = run_with(
        (run_options){.duration = FL_MS(100)},
        "const c = new TaskController, { port1, port2 } = new MessageChannel, f = () => [c, port1];\n"
        "setInterval(f, 10, c);\n"
        "for (const delay of [1e4, 2e4]) scheduler.postTask(f, { signal: c.signal, delay });\n"
        "addEventListener('x', f, { signal: AbortSignal.any([c.signal, AbortSignal.timeout(1e4)]) });"
        "port2.postMessage([1]); (function g() { requestAnimationFrame(g) })()");
    assert_string_equal(run.pending,
                        "setInterval (main.js:1), 2 x scheduler.postTask (main.js:1), AbortSignal.timeout, "
                        "requestAnimationFrame (main.js:4)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timer_comes_after_a_whole_chain_of_promises),
        cmocka_unit_test(only_node10_runs_two_timers_without_their_microtasks),
        cmocka_unit_test(a_checkpoint_follows_each_listener_only_if_the_stack_is_empty),
        cmocka_unit_test(an_idle_deadline_ends_at_the_next_timer),
        cmocka_unit_test(an_interval_keeps_its_grid_in_chromium),
        cmocka_unit_test(each_kind_of_handle_counts_from_one),
        cmocka_unit_test(a_rejection_that_is_caught_within_the_checkpoint_is_not_reported),
        cmocka_unit_test(an_uncaught_error_shows_its_place_and_stack_and_the_run_goes_on),
        cmocka_unit_test(a_syntax_error_shows_its_place),
        cmocka_unit_test(an_error_that_a_listener_cancels_is_not_uncaught),
        cmocka_unit_test(a_name_of_the_other_kind_of_profile_suggests_that_profile),
        cmocka_unit_test(bindings_refuse_the_wrong_this_and_the_wrong_arguments),
        cmocka_unit_test(classes_can_extend_ours),
        cmocka_unit_test(whatever_is_pending_at_the_end_is_named_and_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
