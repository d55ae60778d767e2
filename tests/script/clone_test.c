/* structuredClone(). Results are those of V8, in Chromium and Node 24. */
#include "script/harness.h"

#define L "const L = console.log;"
#define TRY "const T = (f) => { try { f(); L('ok') } catch (e) { L(e.name) } };"

static void values_keep_their_kind_and_lose_their_class(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "L(structuredClone([-0, 1n, new Date(5), /a/gy, Object('s'), new (class A { x = 1 "
                    "})()]))",
                  "[ -0, 1n, 1970-01-01T00:00:00.005Z, /a/gy, [String: 's'], { x: 1 } ]");
    assert_prints("chromium",
                  L "L(structuredClone(new Map([[{}, new Set([1])]])), structuredClone(Object.assign([1, "
                    ", 3, ,], { a: 1 })))",
                  "Map(1) { {} => Set(1) { 1 } } [ 1, <1 empty item>, 3, <1 empty item>, a: 1 ]");
    assert_prints("chromium",
                  L "L(structuredClone(Object.defineProperty({ [Symbol()]: 1, ['__proto__']: 2 }, "
                    "'hidden', { value: 3 })))",
                  "{ ['__proto__']: 2 }");
    assert_prints("chromium",
                  L "const M = Map; { class Map { a = 1 } L(structuredClone([new Map(), new M()])) }",
                  "[ { a: 1 }, Map(0) {} ]");
}

static void cycles_and_shared_references_survive(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "const a = { m: new Map() }; a.m.set(a, a.m); a.twice = [a.m, a.m]; const b = "
                    "structuredClone(a); L(b !== a, b.m.get(b) === b.m, b.twice[0] === b.twice[1])",
                  "true true true");
}

static void getters_run_once_and_depth_first(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "L(structuredClone({ get a() { L('a'); delete this.c; this.d = 1; return { get b() { "
                    "L('b') } } }, c: 1, get e() { L('e') } }))",
                  "a|b|e|{ a: { b: undefined }, e: undefined }");
}

static void errors_keep_their_type_message_stack_and_cause(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "const e = Object.assign(new RangeError('m', { cause: [1] }), { x: 1 }), c = "
                    "structuredClone(e); L(c instanceof RangeError, c.message, c.stack === e.stack, "
                    "c.cause, c.x)",
                  "true m true [ 1 ] undefined");
    assert_prints("chromium", L "L(structuredClone(Object.assign(new Error(), { name: 'Mine' })).name)",
                  "Error");
    assert_prints("chromium",
                  L "const c = structuredClone(new DOMException('m', 'AbortError')); L(c instanceof "
                    "DOMException, c.name, c.message, c.code)",
                  "true AbortError m 20");
}

static void views_share_one_copy_of_their_buffer(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "const b = new Uint8Array([1, 2, 3, 4]).buffer; const [x, y] = structuredClone([new "
                    "Uint16Array(b, 2), new DataView(b, 1, 2)]); L(x, x.buffer === y.buffer, x.buffer "
                    "!== b, y.byteOffset, y.byteLength)",
                  "Uint16Array(1) [ 1027 ] true true 1 2");
}

static void a_transfer_detaches_only_after_a_good_clone(void **state) {
    (void)state;
    assert_prints("chromium",
                  L TRY "const v = new Uint8Array(1), transfer = [v.buffer]; T(() => structuredClone([v, L], "
                        "{ transfer })); L(v.length); L(structuredClone({ v, get x() { v[0] = 7 } }, { "
                        "transfer }), v.length); T(() => structuredClone(transfer[0])); T(() => "
                        "structuredClone(0, { transfer }))",
                  "DataCloneError|1|{ v: Uint8Array(1) [ 7 ], x: undefined } 0|DataCloneError|"
                  "DataCloneError");
    assert_prints("chromium",
                  L TRY "const b = new ArrayBuffer(1); for (const transfer of [[b, b], [{}], [1], 1]) T(() "
                        "=> structuredClone(0, { transfer }))",
                  "DataCloneError|DataCloneError|TypeError|TypeError");
    assert_prints("chromium",
                  L TRY "const b = new ArrayBuffer(1), transfer = [b]; T(() => structuredClone({ get x() { "
                        "structuredClone(0, { transfer }) } }, { transfer }))",
                  "DataCloneError");
}

static void some_values_cannot_be_cloned(void **state) {
    (void)state;
    assert_prints("chromium",
                  L "for (const v of [L, Symbol(), Object(Symbol()), new Proxy({}, {}), "
                    "Promise.resolve(), new WeakMap(), [].values(), new Event('e'), new "
                    "MessageChannel().port1, window]) try { L(structuredClone([v])) } catch (e) { if "
                    "(e.name !== 'DataCloneError') L(e) }",
                  "");
    assert_prints("chromium",
                  L TRY "try { structuredClone({ f: () => 1 }) } catch (e) { L(e.message, e.code) } T(() => "
                        "structuredClone())",
                  "() => 1 could not be cloned. 25|TypeError");
}

static void deep_nesting_is_a_catchable_error(void **state) {
    (void)state;
    assert_prints("chromium",
                  L TRY "for (const n of [1000, 1e5]) { let a = {}; for (let i = 0; i < n; i++) a = { a }; "
                        "T(() => structuredClone(a)) }",
                  "ok|RangeError");
    assert_prints("chromium",
                  L TRY "const a = { get b() { return structuredClone(a) } }; T(() => structuredClone(a))",
                  "RangeError");
}

static void a_big_clone_takes_time_and_a_transfer_does_not(void **state) {
    (void)state;
    /* V8 takes about 40 ms for the first, and 4 to 8 ms for the second. */
    assert_prints("chromium",
                  L "const ms = (...all) => { const start = performance.now(); structuredClone(...all); "
                    "return performance.now() - start }; const list = Array.from({ length: 1e5 }, (_, a) "
                    "=> ({ a, b: 'x', c: 1.5 })), b = new ArrayBuffer(1e7); const times = [ms(list), "
                    "ms(b), ms(b, { transfer: [b] })]; L(times[0] > 25 && times[0] < 70, times[1] > 3 && "
                    "times[1] < 9, times[2] < 0.2)",
                  "true true true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_kind_and_lose_their_class),
        cmocka_unit_test(cycles_and_shared_references_survive),
        cmocka_unit_test(getters_run_once_and_depth_first),
        cmocka_unit_test(errors_keep_their_type_message_stack_and_cause),
        cmocka_unit_test(views_share_one_copy_of_their_buffer),
        cmocka_unit_test(a_transfer_detaches_only_after_a_good_clone),
        cmocka_unit_test(some_values_cannot_be_cloned),
        cmocka_unit_test(deep_nesting_is_a_catchable_error),
        cmocka_unit_test(a_big_clone_takes_time_and_a_transfer_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
