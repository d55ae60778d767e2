/* Node's profiles: Buffer, files and the loopback. */
#include "script/harness.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#define FS "const fs = require('fs');"
#define NET "const net = require('net');"
#define TRY "const attempt = (f) => { try { f() } catch (e) { console.log(e.code) } };"

static run_result run(const char *code) {
    return run_with((run_options){.profile = "node"}, code);
}

static void a_buffer_converts_between_encodings(void **state) {
    (void)state;
    assert_prints(
        "node",
        "const b = Buffer.from('h\\xe9?>\\ud800');"
        "for (const e of ['hex', 'base64', 'base64url', 'latin1'])"
        "  console.log(b.slice(0, 5).toString(e), Buffer.from(b.toString(e), e).equals(b));"
        "console.log(JSON.stringify(b.slice(5)), Buffer.byteLength('\\xe9'), `${Buffer.alloc(3, 'ab')}`);"
        "console.log(Buffer.concat([b, b], 2), Buffer.from(''))",
        "68c3a93f3e true|aMOpPz4= true|aMOpPz4 true|h\xC3\x83\xC2\xA9?> true|"
        "{\"type\":\"Buffer\",\"data\":[239,191,189]} 2 aba|<Buffer 68 c3> <Buffer >");
    assert_prints("node", TRY "attempt(() => Buffer.from('a', 'morse')); attempt(() => Buffer.concat([1]))",
                  "ERR_UNKNOWN_ENCODING|ERR_INVALID_ARG_TYPE");
}

static void failures_have_nodes_codes_and_messages(void **state) {
    (void)state;
    assert_prints("node", FS "fs.readFile('none', (e) => console.log(e.message, e.errno, e.path))",
                  "ENOENT: no such file or directory, open 'none' -2 none");
    assert_prints(
        "node",
        FS TRY "attempt(() => fs.readFileSync('.')); attempt(() => fs.closeSync(17));"
               "attempt(() => fs.statSync('a\\0b')); attempt(() => fs.stat('.'));"
               "attempt(() => fs.readFileSync(new URL('data:,a')));"
               "attempt(() => fs.readSync(fs.openSync('.'), Buffer.alloc(2), 1, 2))",
        "EISDIR|EBADF|ERR_INVALID_ARG_VALUE|ERR_INVALID_ARG_TYPE|ERR_INVALID_URL_SCHEME|ERR_OUT_OF_RANGE");
}

static void a_file_outside_the_root_does_not_exist_and_gets_one_notice(void **state) {
    (void)state;
    write_file("root/inside", "");
    write_file("outside.js", "");
    assert_int_equal(chdir("root"), 0);
    assert_int_equal(symlink("..", "way-out"), 0);
    run_result result = run(FS TRY "attempt(() => fs.readdirSync('..')); attempt(() => fs.statSync('..'));"
                                   "console.log(fs.existsSync('..'))");
    assert_string_equal(result.out, "ENOENT|ENOENT|false");
    assert_contains(result.notices, "outside the root folder");
    assert_null(strchr(result.notices, '|'));
    assert_contains(run(FS "fs.readdirSync('way-out')").notices, "outside the root folder");
    assert_contains(run("require('../outside.js')").err, "outside the root folder");
    assert_int_equal(chdir(".."), 0);
}

static void nothing_is_written(void **state) {
    (void)state;
    assert_contains(run(FS "fs.writeFile('new', 'a', () => {})").err, "writeFile: frameloop writes no file");
    assert_prints("node",
                  FS TRY "attempt(() => fs.openSync('new', 'w')); attempt(() => fs.mkdirSync('new'));"
                         "attempt(() => fs.writeSync(3, 'a')); fs.writeSync(1, 'logged\\n');"
                         "fs.promises.appendFile('new', 'a').catch((e) => console.log(e.code))",
                  "EROFS|EROFS|EROFS|logged|EROFS");
    assert_false(g_file_test("new", G_FILE_TEST_EXISTS));
}

static void a_folder_is_listed_in_order(void **state) {
    (void)state;
    write_file("list/b", "");
    write_file("list/C/inner", "");
    write_file("list/a", "");
    assert_prints("node",
                  FS "console.log(fs.readdirSync('list').join(),"
                     "  fs.readdirSync('list', { withFileTypes: true }).map((e) => e.isFile()).join())",
                  "C,a,b false,true,true");
}

static void reading_takes_time_by_size(void **state) {
    (void)state;
    g_autofree char *text = g_strnfill(8 << 20, 'a');
    write_file("large", text);
    write_file("small", "a");
    assert_prints("node",
                  FS "for (const name of ['large', 'small']) fs.readFile(name, () => console.log(name))",
                  "small|large");
    assert_true(run(FS "fs.readFileSync('large')").time > run(FS "fs.readFileSync('small')").time + FL_MS(3));
    assert_prints("node",
                  FS "const controller = new AbortController();"
                     "fs.readFile('large', controller, (e) => console.log(e.name)); controller.abort()",
                  "AbortError");
}

static void a_stream_keeps_characters_whole_and_can_be_destroyed_at_any_point(void **state) {
    (void)state;
    write_file("euros", "\xE2\x82\xAC\xE2\x82\xAC");
    assert_prints(
        "node",
        FS "fs.createReadStream('euros', { encoding: 'utf8', highWaterMark: 2 }).on('data', console.log)",
        "\xE2\x82\xAC|\xE2\x82\xAC");
    assert_prints(
        "node",
        FS "let closed = 0; const open = () => fs.createReadStream('euros').on('close', () => closed++);"
           "for (const name of ['open', 'ready', 'data', 'end'])"
           "  open().resume().on(name, function () { this.destroy() });"
           "open().destroy().destroy();"
           "process.on('exit', () => console.log(closed, fs.openSync('euros')))",
        "5 17");
}

static void a_port_must_be_a_number_in_range(void **state) {
    (void)state;
    assert_prints("node", NET TRY "attempt(() => net.connect(65536)); attempt(() => net.connect('a.sock'))",
                  "ERR_SOCKET_BAD_PORT|ERR_SOCKET_BAD_PORT");
}

static void much_data_arrives_whole_and_waits_while_paused(void **state) {
    (void)state;
    assert_prints("node",
                  NET "const server = net.createServer((peer) => {"
                      "  let size = 0;"
                      "  peer.pause().on('data', (d) => size += d.length).on('end', () => console.log(size));"
                      "  setTimeout(() => { console.log(size); peer.resume(); server.close() }, 50);"
                      "}).listen(1, () => net.connect(1).end(Buffer.alloc(5e6)))",
                  "0|5000000");
}

static void a_broken_connection_is_an_error(void **state) {
    (void)state;
    assert_prints(
        "node",
        NET "const server = net.createServer((peer) => setImmediate(() => peer.destroy())).listen(1);"
            "net.connect(1).on('error', (e) => { console.log(e.code); server.close() }).write('unread')",
        "ECONNRESET");
    assert_prints("node", NET "net.connect(1).on('error', (e) => console.log(e.code)).end().write('late')",
                  "ERR_STREAM_WRITE_AFTER_END");
    assert_prints("node",
                  NET "const server = net.createServer(() => console.log('accepted')).listen(1);"
                      "net.connect(1, '127.0.0.1').on('error', (e) => console.log(e.code));"
                      "process.nextTick(() => server.close())",
                  "ECONNRESET");
}

static void open_handles_hold_the_loop_and_are_released(void **state) {
    (void)state;
    run_result result = run_with((run_options){.profile = "node", .duration = FL_SECONDS(1)},
                                 NET "net.createServer((peer) => peer.write('unread')).listen(1);"
                                     "net.connect(1).setTimeout(100, () => console.log('idle'))");
    assert_string_equal(result.out, "idle");
    assert_string_equal(result.pending, "a listening net.Server, 2 x an open net.Socket");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_converts_between_encodings),
        cmocka_unit_test(failures_have_nodes_codes_and_messages),
        cmocka_unit_test(a_file_outside_the_root_does_not_exist_and_gets_one_notice),
        cmocka_unit_test(nothing_is_written),
        cmocka_unit_test(a_folder_is_listed_in_order),
        cmocka_unit_test(reading_takes_time_by_size),
        cmocka_unit_test(a_stream_keeps_characters_whole_and_can_be_destroyed_at_any_point),
        cmocka_unit_test(a_port_must_be_a_number_in_range),
        cmocka_unit_test(much_data_arrives_whole_and_waits_while_paused),
        cmocka_unit_test(a_broken_connection_is_an_error),
        cmocka_unit_test(open_handles_hold_the_loop_and_are_released),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
