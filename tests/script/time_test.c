/* What scripts see of the virtual clock, and what their work costs on it. */
#include "script/harness.h"

#include <glib.h>
#include <stdlib.h>

/* In milliseconds. */
static double cost_of(const char *profile, const char *set_up, const char *work) {
    g_autofree char *code =
        g_strdup_printf("%s; const t0_ = Date.now(); %s; console.log(Date.now() - t0_)", set_up, work);
    run_result run = run_with((run_options){.profile = profile}, code);
    assert_string_equal(run.err, "");
    return strtod(run.out, NULL);
}

static void spinning_on_a_clock_costs_what_it_says(void **state) {
    (void)state;
    static const char *const spins[] = {
        "const end = performance.now() + 30; while (performance.now() < end);",
        "const end = Date.now() + 30; while (Date.now() < end) {}",
        "const s = new Date; while (new Date() - s < 30) { /* wait */ }",
        "const s = Date.now(); let n; do { n = Date.now() } while (n - s < 30);",
        "const s = new Date().getTime(); for (;;) if (new Date().getTime() - s >= 30) break;",
        "const now = () => performance.now(), s = now(); let i = 0; while (now() - s < 30) i++;",
        "frameloop.work(30)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spins); i++) {
        assert_between(cost_of("chromium", "", spins[i]), 30, 30);
        assert_between(cost_of("firefox", "", spins[i]), 30, 30);
        assert_between(cost_of("node", "", spins[i]), 30, 30);
    }
}

/* At a read's own price these would take 10^10 reads, and the test would time out. */
static void a_long_wait_takes_few_reads(void **state) {
    (void)state;
    assert_between(cost_of("chromium", "const end = Date.now() + 3e5", "while (Date.now() < end);"), 3e5,
                   3e5);
    assert_between(
        cost_of("chromium", "const end = Date.now() + 3e5; let n = 0", "while (Date.now() < end) n++"), 3e5,
        3e5);
}

static void a_loop_with_a_body_goes_round_as_often_as_its_reads_allow(void **state) {
    (void)state;
    static const char *const loops[] = {
        "while (performance.now() < end) n++;",
        "do { n++ } while (performance.now() < end);",
        "do n++; while (performance.now() < end);",
        "while (n++, performance.now() < end);",
        "while (step() && performance.now() < end);",
        "while (performance.now() < end) n = n + 1;",
        "while (performance.now() < end - 3); while (performance.now() < end) n += 5 / 3;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        g_autofree char *code = g_strdup_printf(
            "let n = 0; const step = () => ++n, end = performance.now() + 5; %s console.log(n)", loops[i]);
        assert_between(strtod(run_with((run_options){0}, code).out, NULL), 25000, 50000);
    }
}

static void computation_and_bulk_built_ins_are_charged(void **state) {
    (void)state;
    assert_between(cost_of("chromium", "", "for (let i = 0; i < 1e7; i++);"), 5, 20);
    assert_between(cost_of("chromium", "const text = '[' + '123456,'.repeat(5e5) + '0]'", "JSON.parse(text)"),
                   8, 40);
    assert_between(
        cost_of("chromium", "const a = Float64Array.from({ length: 2e5 }, Math.random)", "a.sort()"), 8, 40);
    assert_between(cost_of("chromium", "const a = []", "for (let i = 0; i < 2e5; i++) a.push({ i })"), 5, 40);
    assert_between(cost_of("chromium", "", "for (let i = 0; i < 2e5; i++) ({ i })"), 0, 1);
}

static void metered_built_ins_keep_their_meaning(void **state) {
    (void)state;
    assert_prints("chromium",
                  "console.log([3, 1].sort().join(), [].fill.length, JSON.parse.name, [0, 0].fill(1, 1) + "
                  "'', Math.hypot(3, 4), [].unshift(),"
                  "Object.keys(Math).length, new Set('ab').size, 'a-b'.split('-').map(c => c + c).join(''))",
                  "1,3 1 parse 0,1 5 0 0 2 aabb");
}

static void date_reads_the_loops_clock(void **state) {
    (void)state;
    assert_prints("chromium",
                  "class D extends Date {} setTimeout(() => console.log(new D().toISOString(), new D "
                  "instanceof D, +new Date(5),"
                  "Date.UTC(1970), typeof Date(), new Date().constructor === Date), 864e5)",
                  "2025-01-02T00:00:00.000Z true 5 0 string true");
}

static void random_numbers_follow_the_seed(void **state) {
    (void)state;
    const char *code = "console.log(Math.random())";
    g_autofree char *first = g_strdup(run_with((run_options){0}, code).out);
    assert_string_equal(run_with((run_options){0}, code).out, first);
    assert_string_not_equal(run_with((run_options){.seed = 1}, code).out, first);
    assert_prints(
        "chromium",
        "let s = 0; for (let i = 0; i < 1e5; i++) s += Math.random(); console.log(Math.round(s / 1e3))",
        "50");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spinning_on_a_clock_costs_what_it_says),
        cmocka_unit_test(a_long_wait_takes_few_reads),
        cmocka_unit_test(a_loop_with_a_body_goes_round_as_often_as_its_reads_allow),
        cmocka_unit_test(computation_and_bulk_built_ins_are_charged),
        cmocka_unit_test(metered_built_ins_keep_their_meaning),
        cmocka_unit_test(date_reads_the_loops_clock),
        cmocka_unit_test(random_numbers_follow_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
