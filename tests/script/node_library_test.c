/* The `path` and `util` modules. The expected values are what Node prints. */
#include "script/harness.h"

#include <glib.h>

static void paths_are_joined_and_taken_apart(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"join('a', '', '../..', 'b c/', './é/')", "\"../b c/é/\""},
        {"join()", "\".\""},
        {"join('/a', '../../b')", "\"/b\""},
        {"normalize('a//b/.././')", "\"a/\""},
        {"resolve('a', '/b/c', '../d/')", "\"/b/d\""},
        {"resolve('x') === process.cwd() + '/x'", "true"},
        {"relative('/a/b/c', '/a/bb')", "\"../../bb\""},
        {"relative('.', '')", "\"\""},
        {"basename('/a/b.js/', '.js')", "\"b\""},
        {"basename('/a/.js', '.js')", "\".js\""},
        {"dirname('a')", "\".\""},
        {"dirname('/a/')", "\"/\""},
        {"extname('a.b/c.tar.gz')", "\".gz\""},
        {"extname('.profile')", "\"\""},
        {"extname('..')", "\"\""},
        {"posix.isAbsolute('/')", "true"},
        {"parse('/a/b.c')", "{\"root\":\"/\",\"dir\":\"/a\",\"base\":\"b.c\",\"ext\":\".c\",\"name\":\"b\"}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *code =
            g_strdup_printf("console.log(JSON.stringify(require('path').%s))", cases[i][0]);
        assert_prints("node", code, cases[i][1]);
    }
    assert_prints("node",
                  "import { join } from 'node:path'; try { join('a', 1) } catch (e) { console.log(e.code) }",
                  "ERR_INVALID_ARG_TYPE");
}

static void a_promisified_function_settles_when_its_callback_is_called(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"const o = { v: 2, f: promisify(function (a, done) { done(null, this.v + a) }) };"
         "o.f(1).then(log); Promise.resolve('next').then(log); process.nextTick(log, 'tick')",
         "tick|3|next"},
        {"promisify(() => { throw 1 })().catch(log); promisify((done) => done(2))().catch(log)", "1|2"},
        {"promisify(setTimeout)(50, 'late').then(log); promisify(setImmediate)('soon').then(log)",
         "soon|late"},
        {"promisify(fs.readFile)('absent').catch((e) => log(e.code))", "ENOENT"},
        {"promisify(fs.exists)(__filename).then(log)", "true"},
        {"promisify(fs.read)(fs.openSync(__filename), Buffer.alloc(3), 0, 3, 0).then((r) => "
         "log(r.bytesRead))",
         "3"},
        {"promisify(function exists(done) { done(null, 4) })().then(log)", "4"},
        {"log(promisify(Object.assign(() => {}, { [promisify.custom]: () => 7 }))())", "7"},
    };
    write_file("main.js", "text");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *code =
            g_strconcat("const { promisify } = require('util'), fs = require('fs'), { log } = console;",
                        cases[i][0], NULL);
        assert_prints("node", code, cases[i][1]);
        assert_prints("node10", code, cases[i][1]);
    }
}

static void util_formats_inspects_and_inherits(void **state) {
    (void)state;
    assert_prints("node",
                  "const { format, inspect, inherits } = require('util'), Emitter = require('events');"
                  "const deep = { a: { b: 1 } };"
                  "console.log(format('%s:%d', 'a', 2.5, deep), inspect('s'), inspect({ [inspect.custom]: () "
                  "=> 'X' }));"
                  "console.log(inspect(deep, { depth: 0 }), inspect(deep, false, 0));"
                  "function Own() { Emitter.call(this) } inherits(Own, Emitter);"
                  "new Own().on('x', console.log).emit('x', Own.super_ === Emitter)",
                  "a:2.5 { a: { b: 1 } } 's' X|{ a: [Object] } { a: [Object] }|true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_joined_and_taken_apart),
        cmocka_unit_test(a_promisified_function_settles_when_its_callback_is_called),
        cmocka_unit_test(util_formats_inspects_and_inherits),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
