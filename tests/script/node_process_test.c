/* Node's profiles: the process, its modules and its errors. The recorded cases cover the order of events. */
#include "script/harness.h"

#include <glib.h>

static run_result run_in(const char *profile, const char *name, const char *code) {
    return run_with((run_options){.profile = profile, .name = name}, code);
}

static run_result run(const char *code) {
    return run_in("node", "main.js", code);
}

static void an_uncaught_error_names_its_place_and_ends_the_process(void **state) {
    (void)state;
    run_result result = run("setTimeout(() => console.log('late')); null.x");
    assert_contains(result.err, "main.js:1:44: Uncaught TypeError");
    assert_string_equal(result.out, "");
    assert_int_equal(result.exit_code, 1);
    assert_int_equal(result.status, FL_OK);
}

static void a_syntax_error_names_its_place_in_either_kind_of_module(void **state) {
    (void)state;
    assert_contains(run("let a = ;").err, "main.js:1:9: Uncaught SyntaxError");
    assert_contains(run("import 'fs';\nlet a = ;").err, "main.js:2:9: Uncaught SyntaxError");
    assert_contains(run_in("node", "main.cjs", "await 1").err, "SyntaxError");
    assert_prints("node", "#!/usr/bin/env node\nconsole.log('runs'); return; console.log('not')", "runs");
}

static void a_missing_global_suggests_the_profile_that_has_it(void **state) {
    (void)state;
    assert_contains(run("requestAnimationFrame(() => {})").notices, "try --profile chromium");
    assert_contains(run_in("node10", "main.js", "queueMicrotask(() => {})").notices, "try --profile node");
    assert_string_equal(run("misspelt()").notices, "");
}

static void an_unknown_module_is_named_with_those_that_exist(void **state) {
    (void)state;
    assert_contains(run("require('http')").err,
                    "Cannot find module 'http': frameloop's node profile has only buffer, ");
    assert_contains(run("import 'node:os'").err, "Cannot find module 'node:os'");
    assert_prints("node", "import('left-pad').catch((e) => console.log(e.code))", "ERR_MODULE_NOT_FOUND");
    assert_contains(run_in("node10", "main.js", "require('timers/promises')").err, "try --profile node");
}

static void a_file_that_fails_is_required_afresh(void **state) {
    (void)state;
    write_file("fails.js", "console.log('runs'); throw new Error('no')");
    write_file("broken.json", "{");
    write_file("module.mjs", "export default 1");
    assert_prints("node",
                  "for (const name of ['./fails', './fails', './broken', './module.mjs', 7])"
                  "  try { require(name) } catch (e) { console.log(e.code ?? e.name) }",
                  "runs|Error|runs|Error|SyntaxError|ERR_REQUIRE_ESM|ERR_INVALID_ARG_TYPE");
    assert_contains(run("import './fails.js'").err, "fails.js:1:");
}

static void package_json_tells_the_kind_of_the_main_file(void **state) {
    (void)state;
    const char *code = "process.nextTick(console.log, 'tick'); Promise.resolve('promise').then(console.log)";
    write_file("typed/package.json", "{\"type\": \"module\"}");
    write_file("typed/untyped/package.json", "{}");
    write_file("typed/broken/package.json", "{\n\"type\": module}");
    assert_string_equal(run_in("node", "typed/deep/main.js", code).out, "promise|tick");
    assert_string_equal(run_in("node", "typed/main.cjs", code).out, "tick|promise");
    assert_string_equal(run_in("node", "typed/untyped/main.js", code).out, "tick|promise");
    assert_contains(run_in("node", "typed/broken/main.js", code).err,
                    "package.json:2:9: Uncaught SyntaxError");
}

static void exit_works_from_the_middle_of_anything(void **state) {
    (void)state;
    static const char *const places[] = {
        "(async () => { await 0; try { quit() } finally { console.log('finally') } })()",
        "new Promise(quit).catch(() => console.log('caught'))",
        "setInterval(quit, { valueOf: () => 1 })",
        "setTimeout(() => {}, { valueOf: quit })",
        "process.on('uncaughtException', quit); throw 1",
        "process.on('unhandledRejection', quit); Promise.reject(1); Promise.reject(2)",
        "process.on('beforeExit', quit)",
        "process.on('exit', quit).on('exit', () => console.log('second'))",
        "require('fs').promises.readFile('x', { get encoding() { quit() } })",
        "require('events').once({ get on() { quit() } }, 'x')",
        "require('net').createServer(quit).listen(1, () => require('net').connect(1).end('x'))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *code = g_strconcat("const quit = () => process.exit(261);", places[i], NULL);
        run_result result = run(code);
        assert_string_equal(result.out, "");
        assert_string_equal(result.err, "");
        assert_int_equal(result.exit_code, 5);
    }
}

static void warnings_and_rejections_go_to_the_error_stream(void **state) {
    (void)state;
    assert_string_equal(run("process.emitWarning('low', { type: 'Fuel', code: 'F1', detail: 'refill' })").err,
                        "(node:4242) [F1] Fuel: low|refill");
    assert_contains(run("Promise.reject('why')").err, "rejected with the reason \"why\"");
    assert_contains(run_in("node10", "main.js", "Promise.reject('why')").err,
                    "UnhandledPromiseRejectionWarning: why");
    assert_contains(run("await new Promise(() => {})").err, "unsettled top-level await");
}

static void the_process_tells_nothing_of_the_machine(void **state) {
    (void)state;
    assert_prints("node", "console.log(JSON.stringify([process.env, process.pid, process.argv.length]))",
                  "[{},4242,2]");
    assert_prints("node10", "console.log(process.version)", "v10.22.0");
}

static void every_clock_of_the_process_is_the_virtual_one(void **state) {
    (void)state;
    assert_prints("node",
                  "frameloop.work(700);"
                  "const pair = process.hrtime(), big = process.hrtime.bigint(), up = process.uptime();"
                  "frameloop.work(1500.5);"
                  "const [s, ns] = process.hrtime(pair);"
                  "console.log(s, ns / 1e6 | 0, `${(process.hrtime.bigint() - big) / 1000000n}`,"
                  "            (process.uptime() - up).toFixed(1))",
                  "1 500 1500 1.5");
}

static void endless_ticks_reach_the_limit_and_name_what_starves(void **state) {
    (void)state;
    run_result result = run("setImmediate(() => {});\n(function again() { process.nextTick(again) })()");
    assert_int_equal(result.status, FL_ERROR_LIMIT);
    assert_contains(result.notices, "main.js:2");
    assert_contains(result.notices, "setImmediate (main.js:1)");
}

static void an_emitter_survives_whatever_is_put_in_its_internals(void **state) {
    (void)state;
    assert_prints("node",
                  "const EventEmitter = require('events'), f = () => {};"
                  "const huge = []; huge.length = 2 ** 32 - 1;"
                  "const tables = [null, 1, 'x', f, { a: 1 }, { a: [1, f] }, { a: huge }, Object.freeze({}),"
                  "                { get a() { throw 1 } }, new Proxy({}, { ownKeys() { throw 1 } })];"
                  "for (const table of tables)"
                  "  for (const name of Object.keys(EventEmitter.prototype))"
                  "    try { Object.assign(new EventEmitter(), { _events: table })[name]('a', f) } catch {}"
                  "process._events = null; console.log('alive')",
                  "alive");
    assert_int_equal(run("process.emit = null").exit_code, 7);
}

static void no_function_crashes_on_a_wrong_this_or_argument(void **state) {
    (void)state;
    run_result result = run(
        "process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});"
        "const net = require('net'), fs = require('fs'), events = require('events');"
        "const timers = require('timers/promises'), f = () => {};"
        "const makers = [() => setTimeout(f), () => setImmediate(f), () => Buffer.from('abc'),"
        "  () => new net.Socket(), () => net.connect(1), () => net.createServer().unref(),"
        "  () => fs.createReadStream('.'), () => fs.statSync('.'), () => new events(), () => process.stderr,"
        "  () => events.on(new events(), 'a'), () => timers.setInterval(1), () => Buffer, () => events,"
        "  () => fs, () => fs.promises, () => net, () => timers, () => require('url'), () => "
        "require('timers'),"
        "  () => ({ nextTick: process.nextTick, warn: process.emitWarning, hrtime: process.hrtime, require "
        "})];"
        "const odd = [undefined, null, -1, NaN, 17, '', '.', Symbol(), 1n, f, [], {}, Buffer.alloc(2),"
        "  new Proxy({}, { get() { throw 1 } })];"
        "for (const make of makers)"
        "  for (const name in make())"
        "    odd.forEach((a, i) => {"
        "      const own = make(), b = odd[(i * 5 + 3) % odd.length];"
        "      for (const [self, ...rest] of [[own], [own, a], [own, a, f], [own, a, b, b, f], [own, '.', a, "
        "a],"
        "                                     [a, b, f]])"
        "        try { Reflect.apply(own[name], self, rest) } catch {}"
        "    });"
        "setTimeout(() => { console.log('alive'); process.exit(0) }, 20)");
    assert_contains(result.out, "alive");
    assert_int_equal(result.status, FL_OK);
}

static void work_that_is_still_pending_is_named_and_released(void **state) {
    (void)state;
    const char *code = "const timers = require('timers/promises'), events = require('events');"
                       "const { signal } = new AbortController(), emitter = new events();"
                       "+setInterval(() => {}, 10, {}); timers.setTimeout(1e6, {}, { signal });"
                       "timers.setInterval(1e6, {}, { signal }).next();"
                       "events.once(emitter, 'a', { signal }); events.on(emitter, 'a').next();";
    run_result result = run_with((run_options){.profile = "node", .duration = FL_MS(50)}, code);
    assert_contains(result.pending, "setInterval (main.js:1), setTimeout");
    g_autofree char *leaving = g_strconcat(code, "process.nextTick(() => {}); setImmediate(() => {});",
                                           "require('fs').stat('.', () => {}); process.exit()", NULL);
    assert_string_equal(run(leaving).err, "");
}

/* Each callback holds its own timer, so only the collector can free them, whether they wait or not. */
static void a_timer_keeps_its_arguments_through_a_refresh_and_is_freed_with_them(void **state) {
    (void)state;
    assert_prints("node",
                  "let runs = 0; const t = setTimeout(function (a, b) { console.log(a, b.n++, this === t);"
                  "  if (++runs == 1) t.refresh(); else if (runs == 2) setImmediate(() => t.refresh());"
                  "  else { t.refresh(); t.close(); } }, 1, 'x', {n: 0});"
                  "for (let i = 0; i < 20000; i++) { const held = [];"
                  "  held.push(setTimeout(() => held, i % 2 ? 1 : 1e9, held).unref()); }",
                  "x 0 true|x 1 true|x 2 true");
}

static void running_out_of_memory_is_a_limit(void **state) {
    (void)state;
    static const char *const hogs[] = {
        "for (;;) setTimeout(() => {}, 5, 1)",
        "for (;;) require('timers/promises').setImmediate(1, new AbortController())",
        "for (process.setMaxListeners(0);;) process.once('a', () => {})",
        "for (const all = [];;) all.push(Buffer.from('abc'))",
        "for (;;) require('fs').createReadStream('.').resume()",
        "for (;;) require('net').connect(1).write('a')",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hogs); i++) {
        run_result result = run_with((run_options){.profile = "node", .memory_limit = 4 << 20}, hogs[i]);
        assert_int_equal(result.status, FL_ERROR_LIMIT);
        assert_contains(result.notices, "out of memory");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_uncaught_error_names_its_place_and_ends_the_process),
        cmocka_unit_test(a_syntax_error_names_its_place_in_either_kind_of_module),
        cmocka_unit_test(a_missing_global_suggests_the_profile_that_has_it),
        cmocka_unit_test(an_unknown_module_is_named_with_those_that_exist),
        cmocka_unit_test(a_file_that_fails_is_required_afresh),
        cmocka_unit_test(package_json_tells_the_kind_of_the_main_file),
        cmocka_unit_test(exit_works_from_the_middle_of_anything),
        cmocka_unit_test(warnings_and_rejections_go_to_the_error_stream),
        cmocka_unit_test(the_process_tells_nothing_of_the_machine),
        cmocka_unit_test(every_clock_of_the_process_is_the_virtual_one),
        cmocka_unit_test(endless_ticks_reach_the_limit_and_name_what_starves),
        cmocka_unit_test(an_emitter_survives_whatever_is_put_in_its_internals),
        cmocka_unit_test(no_function_crashes_on_a_wrong_this_or_argument),
        cmocka_unit_test(work_that_is_still_pending_is_named_and_released),
        cmocka_unit_test(a_timer_keeps_its_arguments_through_a_refresh_and_is_freed_with_them),
        cmocka_unit_test(running_out_of_memory_is_a_limit),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
