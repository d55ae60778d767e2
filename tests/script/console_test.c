/* The console's methods. What goes to standard output is what Node 24 prints. */
#include "script/harness.h"

#define L "const L = console.log;"
#define TRY "const T = (f) => { try { f(); L('ok') } catch (e) { L(e.name) } };"

static void specifiers_take_arguments_and_the_rest_follow(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "L('%s|%d|%i|%f|%j|%O|%c%%', 'a', '1.5', '2.9px', '3.5x', { a: 1 }, 's', 'color: "
                    "red', 'rest', [1])",
                  "a|1.5|2|3.5|{\"a\":1}|'s'|% rest [ 1 ]");
    assert_prints("chromium", L "L('%s %s %s %s', -0, { a: { b: 1 } }, { toString: () => 't' }, Symbol('s'))",
                  "-0 { a: [Object] } t Symbol(s)");
    assert_prints("chromium",
                  L "L('%d %i %d', 1n, Symbol(), {}); L('%o', [1]); const a = {}; a.a = a; L('%j', a)",
                  "1n NaN NaN|[ 1, [length]: 1 ]|[Circular]");
    assert_prints("chromium", L "L('%%'); L('%s %s %x %', 1); L(1, '%s', 2); L(); L('', '')",
                  "%%|1 %s %x %|1 %s 2|| ");
}

static void methods_work_detached_under_every_profile(void **state) {
    (void)state;
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++)
        assert_prints((*profile)->name, "Promise.resolve([1]).then(console.log); (0, console.count)()",
                      "default: 1|[ 1 ]");
}

static void each_method_has_its_stream(void **state) {
    (void)state;
    run_result run =
        run_with((run_options){0},
                 L "for (const m of 'log info debug dir dirxml warn error clear timeStamp profile "
                   "profileEnd'.split(' ')) console[m](m); console.assert(1, 'no'); console.assert(0); "
                   "console.assert(0, '%d', 1); console.trace('t')");
    assert_string_equal(run.out, "log|info|debug|'dir'|dirxml");
    assert_contains(run.err, "warn|error|Assertion failed|Assertion failed: 1|Trace: t|    at main.js:1:");
}

static void groups_indent_every_line(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "console.group('g'); L('a\\nb'); console.groupCollapsed(); L('c'); for (const _ of "
                    "'abc') console.groupEnd(); L('d')",
                  "g|  a|  b|    c|d");
}

static void counters_count_by_label(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "console.count(); console.count('__proto__'); console.count(); console.countReset(); "
                    "console.count()",
                  "default: 1|__proto__: 1|default: 2|default: 1");
}

static void timers_read_the_loops_clock(void **state) {
    (void)state;
    assert_prints("firefox",
                  L "for (const ms of [0, 1.5, 20, 1500, 61000, 3661000]) { console.time('t'); "
                    "frameloop.work(ms); console.timeEnd('t') } console.time(); "
                    "console.timeLog(undefined, '%s', [1])",
                  "t: 0ms|t: 1.5ms|t: 20ms|t: 1.500s|t: 1:01.000 (m:ss.mmm)|t: 1:01:01.000 "
                  "(h:mm:ss.mmm)|default: 0ms %s [ 1 ]");
}

static void a_wrong_label_is_a_warning(void **state) {
    (void)state;
    run_result run =
        run_with((run_options){0},
                 L "console.timeEnd('a'); console.countReset('b'); console.time('c'); console.time('c')");
    assert_string_equal(run.err,
                        "Warning: No such label 'a' for console.timeEnd()|Warning: Count for 'b' does not "
                        "exist|Warning: Label 'c' already exists for console.time()");
    assert_int_equal(run.exit_code, 0);
}

static void tables_have_a_column_for_each_key(void **state) {
    (void)state;
    assert_prints("chromium", L "console.table([{ a: '中' }, { b: [1] }, 3])",
                  "┌─────────┬──────┬───────┬────────┐|│ (index) │ a    │ b     │ Values │|"
                  "├─────────┼──────┼───────┼────────┤|│ 0       │ '中' │       │        │|│ 1       "
                  "│      │ [ 1 ] │        │|│ 2       │      │       │ 3      │|"
                  "└─────────┴──────┴───────┴────────┘");
    assert_prints("chromium", L "console.table({ r: { a: 1, b: 2 } }, ['b']); console.table('s')",
                  "┌─────────┬───┐|│ (index) │ b │|├─────────┼───┤|│ r       │ 2 │|└─────────┴───┘|s");
    assert_prints("chromium", L "console.table(new Map([['k', 1]]))",
                  "┌───────────────────┬─────┬────────┐|│ (iteration index) │ Key │ Values │|"
                  "├───────────────────┼─────┼────────┤|│ 0                 │ 'k' │ 1      │|"
                  "└───────────────────┴─────┴────────┘");
}

static void a_line_costs_time(void **state) {
    (void)state;
    run_result run =
        run_with((run_options){0},
                 L "const start = performance.now(); for (let i = 0; i < 1000; i++) console.error(); "
                   "L(Math.round(performance.now() - start))");
    assert_string_equal(run.out, "5");
}

static void output_is_valid_utf8(void **state) {
    (void)state;
    assert_prints("chromium", L "L('a\\ud800b')", "a�b");
}

static void what_an_argument_throws_reaches_the_caller(void **state) {
    (void)state;
    assert_prints("chromium",
                  L TRY "const bad = { toString() { throw new URIError() } }; T(() => L('%s', bad)); T(() => "
                        "console.count(bad)); T(() => console.time(Symbol())); T(() => L('%j', 1n)); T(() => "
                        "console.table([{ get a() { bad + '' } }]))",
                  "URIError|URIError|TypeError|TypeError|URIError");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specifiers_take_arguments_and_the_rest_follow),
        cmocka_unit_test(methods_work_detached_under_every_profile),
        cmocka_unit_test(each_method_has_its_stream),
        cmocka_unit_test(groups_indent_every_line),
        cmocka_unit_test(counters_count_by_label),
        cmocka_unit_test(timers_read_the_loops_clock),
        cmocka_unit_test(a_wrong_label_is_a_warning),
        cmocka_unit_test(tables_have_a_column_for_each_key),
        cmocka_unit_test(a_line_costs_time),
        cmocka_unit_test(output_is_valid_utf8),
        cmocka_unit_test(what_an_argument_throws_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
