/* ES modules in a browser. tests/cases/order/modules has their order against other work. */
#include "script/logs.h"

#include <glib.h>
#include <unistd.h>

static int make_files(void **state) {
    static const char *const files[][2] = {
        {"outside.mjs", "console.log('outside');"},
        {"root/leaf.mjs", "console.log('leaf'); export default 1;"},
        {"root/branch.mjs", "import './leaf.mjs';"},
        {"root/sub/中 文.mjs", "export { default } from '../leaf.mjs'; export const url = import.meta.url;"},
        {"root/sub/lazy.js", "export const load = () => import('./中 文.mjs');"},
        {"root/windows.mjs", "\xEF\xBB\xBFlet a;\r\n\r\n  missing();\r\n"},
        {"root/broken.mjs", "\nlet a = ;"},
        {"root/throws.mjs", "\nthrow new Error('boom');"},
        {"root/waits.mjs", "await new Promise((resolve) => setTimeout(resolve, 5));"},
        {"root/throws-late.mjs", "import './waits.mjs';\nthrow new Error('boom');"},
        {"root/rejects.mjs", "await null;\nthrow new Error('boom');"},
        {"root/cycle-a.mjs", "import './cycle-b.mjs'; import './missing.mjs';"},
        {"root/cycle-b.mjs", "import './cycle-a.mjs'; console.log('b');"},
        {"root/wrong-name.mjs", "import { nothing } from './leaf.mjs';"},
        {"root/a.json", "\xEF\xBB\xBF{\"a\": [1]}"},
        {"root/bad.json", "{\n\"a\": }"},
        {"root/a.txt", "1"},
        {"root/latin.mjs", "\n'\xE9'"},
    };
    int result = enter_scratch_folder(state);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        write_file(files[i][0], files[i][1]);
    return result || chdir("root") || symlink("../outside.mjs", "link.mjs") ? -1 : 0;
}

/* Nothing runs after it, and it is told of once, under both browsers' rules. */
static void assert_fails(const char *code, const char *place, const char *message) {
    static const char *const profiles[] = {"chromium", "firefox"};
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        run_result result = run_with((run_options){.profile = profiles[i]}, code);
        assert_contains(result.err, place);
        assert_contains(result.err, message);
        assert_ptr_equal(strstr(result.err, "Uncaught"), g_strrstr(result.err, "Uncaught"));
        assert_string_equal(result.out, "");
        assert_int_equal(result.exit_code, 1);
    }
}

static void every_spelling_of_a_path_is_one_module(void **state) {
    (void)state;
    assert_logs("import a from './leaf.mjs'; import b from '/leaf.mjs'; import c from './sub/中 "
                "文.mjs';"
                "import d from './sub/%E4%B8%AD%20%E6%96%87.mjs'; log(a, b, c, d);",
                "leaf|1 1 1 1");
}

static void a_module_knows_its_url(void **state) {
    (void)state;
    assert_logs("import { url } from './sub/中 文.mjs?v=1#f';"
                "log(url.startsWith('file:///'), url.split('/root/')[1], "
                "import.meta.url.endsWith('/root/main.js'));",
                "leaf|true sub/%E4%B8%AD%20%E6%96%87.mjs?v=1#f true");
}

static void an_import_is_relative_to_its_own_file(void **state) {
    (void)state;
    assert_logs("import('./sub/lazy.js').then((m) => m.load()).then((m) => log(m.default));", "leaf|1");
    assert_logs("new Function(`return import('./leaf.mjs')`)().then(() => "
                "eval(`import('./leaf.mjs')`)).then((m) => log(m.default));",
                "leaf|1");
}

static void json_and_data_urls_are_modules(void **state) {
    (void)state;
    assert_logs("import a from './a.json'; import b from 'data:application/json,[2]';"
                "import c from 'data:text/javascript,export default 3'; import d from "
                "'data:text/javascript;base64,ZXhwb3J0IGRlZmF1bHQgNA';"
                "log(a.a, b, c, d, a === (await import('./a.json')).default);",
                "1 2 3 4 true");
}

static void each_level_of_imports_takes_a_round_trip(void **state) {
    (void)state;
    assert_logs("for (const name of ['./branch.mjs', './branch.mjs', './leaf.mjs?2']) {"
                "const start = performance.now(); await import(name); "
                "log(Math.round(performance.now() - start)); }",
                "leaf|4|0|leaf|2");
}

static void an_import_that_cannot_load_names_its_line(void **state) {
    (void)state;
    assert_fails("import './leaf.mjs';\nimport './no.mjs';",
                 "main.js:2:8: ", "TypeError: cannot read no.mjs");
    assert_fails("import 'lodash';", "main.js:1:8: ", "must start with");
    assert_fails("import fs from 'node:fs';", "main.js:1:16: ", "--profile node");
    assert_fails("import '../outside.mjs';", "main.js:1:8: ", "--root");
    assert_fails("import './link.mjs';", "main.js:1:8: ", "--root");
    assert_fails("import 'https://a.invalid/a.js';", "main.js:1:8: ", "no network");
    assert_fails("import './a.txt';", "main.js:1:8: ", "text/plain");
    assert_fails("import './latin.mjs';", "main.js:1:8: ", "latin.mjs:2: this is not UTF-8");
    assert_fails("\nimport('./no.mjs');", "main.js:2:8: ", "(in promise) TypeError");
    assert_fails("\nimport('lodash');", "main.js:2:8: ", "(in promise) TypeError");
}

static void an_error_in_a_module_is_reported_once(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"broken.mjs", "broken.mjs:2:9: ", "SyntaxError"},      {"bad.json", "bad.json:2:6: ", "SyntaxError"},
        {"windows.mjs", "windows.mjs:3:3: ", "ReferenceError"}, {"throws.mjs", "throws.mjs:2:", "boom"},
        {"throws-late.mjs", "throws-late.mjs:2:", "boom"},      {"rejects.mjs", "rejects.mjs:2:", "boom"},
        {"cycle-a.mjs", "cycle-a.mjs:1:32: ", "missing.mjs"},   {"wrong-name.mjs", "leaf.mjs", "nothing"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *fixed = g_strdup_printf("import './%s'; console.log('main');", cases[i][0]);
        g_autofree char *dynamic = g_strdup_printf("import('./%s').then(console.log);", cases[i][0]);
        assert_fails(fixed, cases[i][1], cases[i][2]);
        assert_fails(dynamic, cases[i][1], cases[i][2]);
    }
    assert_fails("import './waits.mjs';\nthrow new Error('boom');", "main.js:2:", "boom");
}

static void a_failure_that_is_caught_is_not_reported(void **state) {
    (void)state;
    assert_logs("onunhandledrejection = onrejectionhandled = () => log('reported');"
                "for (const name of ['broken', 'throws', 'throws-late', 'rejects', 'cycle-a', "
                "'cycle-b', 'wrong-name']) {"
                "const load = () => import(`./${name}.mjs`).catch((e) => e.name); log(await load(), "
                "await load()); }",
                "SyntaxError SyntaxError|Error Error|Error Error|Error Error|TypeError "
                "TypeError|TypeError TypeError|SyntaxError SyntaxError");
}

static void odd_names_reject(void **state) {
    (void)state;
    assert_logs("for (const name of ['', './', '/', './sub', '.', './%00', 'data:', "
                "'import:leaf.mjs', './' + 'a'.repeat(5000), Symbol()])"
                "await import(name).catch((e) => e instanceof TypeError || log(name, e));",
                "");
}

static void a_run_may_end_with_imports_pending(void **state) {
    (void)state;
    for (int ms = 1; ms < 8; ms += 2) {
        run_result result = run_with((run_options){.duration = FL_MS(ms)},
                                     "import('./throws-late.mjs'); import('./cycle-a.mjs').catch(() => {});");
        assert_string_not_equal(result.pending, "");
    }
}

static void a_hexadecimal_number_may_take_a_dot_on_the_first_line_of_commonjs(void **state) {
    (void)state;
    run_options options = {.profile = "node", .name = "main.cjs"};
    assert_string_equal(run_with(options, "console.log(0xff.toFixed(1), 0xf.toString())").out, "255.0 15");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_path_is_one_module),
        cmocka_unit_test(a_module_knows_its_url),
        cmocka_unit_test(an_import_is_relative_to_its_own_file),
        cmocka_unit_test(json_and_data_urls_are_modules),
        cmocka_unit_test(each_level_of_imports_takes_a_round_trip),
        cmocka_unit_test(an_import_that_cannot_load_names_its_line),
        cmocka_unit_test(an_error_in_a_module_is_reported_once),
        cmocka_unit_test(a_failure_that_is_caught_is_not_reported),
        cmocka_unit_test(odd_names_reject),
        cmocka_unit_test(a_run_may_end_with_imports_pending),
        cmocka_unit_test(a_hexadecimal_number_may_take_a_dot_on_the_first_line_of_commonjs),
    };
    return cmocka_run_group_tests(tests, make_files, leave_scratch_folder);
}
