/* Scripts that never end, or never stop growing. */
#include "script/harness.h"

#include <glib.h>

/* The code is on line 2, and a timer waits behind it. */
static void assert_is_stopped(run_options options, const char *code, const char *cause) {
    g_autofree char *whole = g_strconcat("setTimeout(() => console.log('late'), 1000);\n", code, NULL);
    options.task_limit =
        options.task_limit ? options.task_limit : FL_SECONDS(3600); /* however slow the host */
    run_result run = run_with(options, whole);
    assert_contains(run.notices, "main.js:2:");
    assert_contains(run.notices, cause);
    assert_contains(run.notices, "starved: setTimeout (main.js:1)");
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, FL_ERROR_LIMIT);
}

static void an_endless_task_is_stopped_whatever_it_catches(void **state) {
    (void)state;
    static const char *const tasks[] = {
        "while (true);",
        "for (;;) try { for (;;); } catch { console.log('caught') } finally { console.log('finally') }",
        "(async () => { for (;;); })().catch(() => console.log('caught')); console.log('after')",
        "new Promise(() => { for (;;); }); for (;;);",
        "requestAnimationFrame(() => { while (Date.now()); })",
        "scheduler.postTask(() => { for (;;); }).catch(() => console.log('caught'))",
        "/(a+)+b/.test('a'.repeat(99))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++)
        assert_is_stopped((run_options){.task_limit = FL_MS(1)}, tasks[i], "--task-limit");
}

static void endless_microtasks_are_stopped(void **state) {
    (void)state;
    assert_is_stopped((run_options){0}, "(function f() { queueMicrotask(f) })()", "microtasks keep queueing");
    assert_is_stopped((run_options){0}, "(async () => { for (;;) await 0 })()", "microtasks keep queueing");
    assert_is_stopped((run_options){.profile = "node"}, "(function f() { process.nextTick(f) })()",
                      "ticks or microtasks");
}

static void runaway_memory_is_stopped(void **state) {
    (void)state;
    static const char *const hogs[] = {
        "const a = []; for (;;) a.push({});",
        "const a = []; Math.abs(1); for (;;) a.push({});", /* the interrupt lands on the other of its two
                                                              steps */
        "const a = []; for (;;) try { a.push('x'.repeat(1e5)) } catch { console.log('caught') }",
        "new ArrayBuffer(1e9)",
        "const a = []; (async () => { for (;;) a.push(new Array(1e4).fill(await 0)) })()",
        "(function f() { setTimeout(f); setTimeout(f) })()",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hogs); i++)
        assert_is_stopped((run_options){.memory_limit = 8 << 20}, hogs[i], "may use 8 MiB");
}

static void endless_recursion_is_a_catchable_error(void **state) {
    (void)state;
    const char *code = "const t = new EventTarget; function f() { f() } try { f() } catch (e) { "
                       "console.log(e.name, e instanceof RangeError) }";
    assert_prints("chromium", code, "RangeError true");
    assert_prints("firefox", code, "InternalError false");
    run_result run =
        run_with((run_options){0}, "onmessage = () => dispatchEvent(new Event('message')); postMessage(0)");
    assert_contains(run.err, "stack overflow");
    assert_int_equal(run.status, FL_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_task_is_stopped_whatever_it_catches),
        cmocka_unit_test(endless_microtasks_are_stopped),
        cmocka_unit_test(runaway_memory_is_stopped),
        cmocka_unit_test(endless_recursion_is_a_catchable_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
