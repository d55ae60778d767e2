/* How values are shown. Unless a test says otherwise, the expected text is Node 24's. */
#include "script/harness.h"

#define L "const L = console.log;"
#define TRY "const T = (f) => { try { f(); L('ok') } catch (e) { L(e.name) } };"
#define assert_shows(value, expected) assert_prints("chromium", "console.log(" value ")", expected)

static void primitives_and_keys_are_quoted_as_needed(void **state) {
    (void)state;
    assert_shows("[\"it's\", `a'\"`, '\\'\"`', '\\n\\0\\x7f\\\\', '\\ud800']",
                 "[ \"it's\", `a'\"`, '\\'\"`', '\\n\\x00\\x7F\\\\', '\\ud800' ]");
    assert_shows("[-0, 1e21, -5n, Symbol('a'), null, undefined]",
                 "[ -0, 1e+21, -5n, Symbol(a), null, undefined ]");
    assert_shows("{ 'a-b': 1, 2: 2, _c: 3, ['__proto__']: 4, [Symbol('s')]: 5 }",
                 "{ '2': 2, 'a-b': 1, _c: 3, ['__proto__']: 4, Symbol(s): 5 }");
    assert_shows("{ a: 'a line that is rather long, you see\\n'.repeat(3) }",
                 "{|  a: 'a line that is rather long, you see\\n' +|    'a line that is rather long, "
                 "you see\\n' +|    'a line that is rather long, you see\\n'|}");
}

static void arrays_show_holes_names_and_columns(void **state) {
    (void)state;
    assert_shows("[1, , , 4]", "[ 1, <2 empty items>, 4 ]");
    assert_shows("new Array(1e9)", "[ <1000000000 empty items> ]");
    assert_shows("Object.assign([], { 5: 1, x: 2 })", "[ <5 empty items>, 1, x: 2 ]");
    assert_shows("Array.from({ length: 20 }, (_, i) => i ** 3)",
                 "[|     0,    1,    8,   27,   64,|   125,  216,  343,  512,  729,|  1000, 1331, "
                 "1728, 2197, 2744,|  3375, 4096, 4913, 5832, 6859|]");
    assert_shows("'one two three four five six seven 中文'.split(' ')",
                 "[|  'one',   'two',|  'three', 'four',|  'five',  'six',|  'seven', '中文'|]");
    assert_shows("Array(7).fill({ a: 1 })",
                 "[|  { a: 1 }, { a: 1 },|  { a: 1 }, { a: 1 },|  { a: 1 }, { a: 1 },|  { a: 1 }|]");
    assert_prints("chromium", L "console.dir(Array(1e6).fill(0), { maxArrayLength: 2 })",
                  "[ 0, 0, ... 999998 more items ]");
}

static void objects_are_named_by_their_class(void **state) {
    (void)state;
    assert_shows("new (class A { x = 1 })(), new (class Map {})(), new (class B extends Set {})([1])",
                 "A { x: 1 } Map {} B(1) [Set] { 1 }");
    assert_shows("Object.create(null), Object.create(Object.create(null)), "
                 "Object.create(Map.prototype)",
                 "[Object: null prototype] {} Object <[Object: null prototype] {}> {} Map {}");
    assert_shows("Math, (function* () {})(), (function () { return arguments })(1)",
                 "Object [Math] {} Object [Generator] {} [Arguments] { '0': 1 }");
    assert_shows("function f() {}, async () => {}, function* g() {}, class A extends Map {}, class {}",
                 "[Function: f] [AsyncFunction (anonymous)] [GeneratorFunction: g] [class A extends "
                 "Map] [class (anonymous)]");
    assert_shows("Object.assign(() => {}, { a: 1 })", "[Function (anonymous)] { a: 1 }");
}

static void built_in_objects_show_their_contents(void **state) {
    (void)state;
    assert_shows("new Map([[{ a: 1 }, new Set([1])]]), new WeakMap()",
                 "Map(1) { { a: 1 } => Set(1) { 1 } } WeakMap { <items unknown> }");
    assert_shows("Promise.resolve(1), new Promise(() => {}), ((p) => (p.catch(() => {}), "
                 "p))(Promise.reject(2))",
                 "Promise { 1 } Promise { <pending> } Promise { <rejected> 2 }");
    assert_shows("new Date(0), new Date(NaN), /a/g, Object(1), Object('ab'), Object(1n)",
                 "1970-01-01T00:00:00.000Z Invalid Date /a/g [Number: 1] [String: 'ab'] [BigInt: 1n]");
    assert_shows("new Float64Array([-0]), new ArrayBuffer(2)",
                 "Float64Array(1) [ -0 ] ArrayBuffer { [Uint8Contents]: <00 00>, [byteLength]: 2 }");
    assert_shows("new DataView(new ArrayBuffer(2), 1)",
                 "DataView {|  [byteLength]: 1,|  [byteOffset]: 1,|  [buffer]: ArrayBuffer { "
                 "[Uint8Contents]: <00 00>, [byteLength]: 2 }|}");
    assert_shows("(class Buffer extends Uint8Array {}).from([104, 105])",
                 "Buffer(2) [Uint8Array] [ 104, 105 ]");
}

static void nesting_and_cycles_end(void **state) {
    (void)state;
    assert_shows("{ a: { b: { c: { d: 1 }, e: [], f: [1] } } }",
                 "{ a: { b: { c: [Object], e: [], f: [Array] } } }");
    assert_shows("((a) => (a.b = { a }, a.b.b = a.b, a))({})",
                 "<ref *1> { b: <ref *2> { a: [Circular *1], b: [Circular *2] } }");
    assert_shows("((a) => [a, a])({})", "[ {}, {} ]");
}

static void no_getter_and_no_trap_is_run(void **state) {
    (void)state;
    assert_shows("{ get a() { throw 1 }, set b(v) {}, get c() {}, set c(v) {} }",
                 "{ a: [Getter], b: [Setter], c: [Getter/Setter] }");
    assert_shows("new Proxy({ a: 1 }, { get() { throw 1 }, ownKeys() { throw 1 } }), new Proxy([1], "
                 "{})",
                 "{ a: 1 } [ 1 ]");
    assert_shows("((r) => (r.revoke(), r.proxy))(Proxy.revocable({}, {}))", "<Revoked Proxy>");
}

static void an_object_can_show_itself(void **state) {
    (void)state;
    assert_shows("{ a: { [Symbol.for('nodejs.util.inspect.custom')]: (depth, options, inspect) => "
                 "depth + '\\n' + inspect('s') } }",
                 "{|  a: 1|  's'|}");
    assert_shows("{ [Symbol.for('nodejs.util.inspect.custom')]: () => ({ b: 1 }) }", "{ b: 1 }");
}

static void errors_show_their_stack_properties_and_cause(void **state) {
    (void)state;
    /* The frames are ours. */
    run_result run =
        run_with((run_options){0},
                 L "class Mine extends Error {}; L(Object.assign(new Mine('x', { cause: 1 }), { code: 2 "
                   "}))");
    assert_contains(run.out, "Mine [Error]: x|    at ");
    assert_contains(run.out, " {|  code: 2,|  [cause]: 1|}");
    assert_shows("[Object.assign(new TypeError('x'), { stack: '' })]", "[ [TypeError: x] ]");
    assert_shows("Object.assign(new DOMException('x', 'AbortError'), { stack: '' })",
                 "[DOMException [AbortError]: x]");
}

static void our_own_objects_show_their_fields(void **state) {
    (void)state;
    assert_shows("performance.mark('a', { startTime: 1 })",
                 "PerformanceMark {|  name: 'a',|  entryType: 'mark',|  startTime: 1,|  duration: "
                 "0,|  detail: null|}");
    assert_shows("new AbortController()", "AbortController { signal: AbortSignal { aborted: false } }");
    assert_shows("new EventTarget()", "EventTarget {}");
}

static void hostile_values_do_not_crash(void **state) {
    (void)state;
    /* The limits are ours. */
    assert_prints("chromium",
                  L "let a = []; for (let i = 0; i < 1e5; i++) a = [a]; console.dir(a, { depth: 1 })",
                  "[ [ [Array] ] ]");
    run_result run =
        run_with((run_options){0},
                 L "let a = []; for (let i = 0; i < 1e5; i++) a = [a]; console.dir(a, { depth: null })");
    assert_contains(run.out, "[Array]");
    assert_prints("chromium",
                  L TRY "T(() => L(Array(100).fill(Array(100).fill(Array(100).fill('x'.repeat(1e4))))))",
                  "RangeError");
    assert_prints("chromium",
                  L TRY "const make = () => ({ [Symbol.for('nodejs.util.inspect.custom')]: make }); T(() => "
                        "L(make()))",
                  "RangeError");
    assert_prints("chromium",
                  L TRY "const a = [{ [Symbol.for('nodejs.util.inspect.custom')]: () => (a.length = 0, 'x') "
                        "}, 2, 3]; T(() => L(a))",
                  "[ x ]|ok");
    assert_prints("chromium",
                  L "Map = Set = Date = null; L([1], { constructor: 5 }, Object.setPrototypeOf([1], "
                    "null))",
                  "[ 1 ] { constructor: 5 } [Array(1): null prototype] [ 1 ]");
    assert_prints("chromium",
                  L "const v = new Uint8Array(2); structuredClone(0, { transfer: [v.buffer] }); L(v, "
                    "v.buffer)",
                  "Uint8Array(0) [] ArrayBuffer { (detached), [byteLength]: 0 }");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_and_keys_are_quoted_as_needed),
        cmocka_unit_test(arrays_show_holes_names_and_columns),
        cmocka_unit_test(objects_are_named_by_their_class),
        cmocka_unit_test(built_in_objects_show_their_contents),
        cmocka_unit_test(nesting_and_cycles_end),
        cmocka_unit_test(no_getter_and_no_trap_is_run),
        cmocka_unit_test(an_object_can_show_itself),
        cmocka_unit_test(errors_show_their_stack_properties_and_cause),
        cmocka_unit_test(our_own_objects_show_their_fields),
        cmocka_unit_test(hostile_values_do_not_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
