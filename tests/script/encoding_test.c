/* Text and base64. The expected values are what Node 24 prints, unless the test names frameloop. */
#include "script/logs.h"

#include <string.h>

static void text_becomes_utf8(void **state) {
    (void)state;
    assert_logs("const e = new TextEncoder();"
                "log(e.encoding, e.encode('a\\0é中😀\\ud800'), e.encode().length, e.encode('') instanceof"
                " Uint8Array);"
                "const room = new Uint8Array(8), done = e.encodeInto('a😀中', room.subarray(1)); "
                "log(done.read, done.written, room);",
                "utf-8 97,0,195,169,228,184,173,240,159,152,128,239,191,189 0 true|3 5 "
                "0,97,240,159,152,128,0,0");
}

static void any_view_can_be_decoded(void **state) {
    (void)state;
    assert_logs("const d = new TextDecoder(' UTF8 '), bytes = new TextEncoder().encode('abc中');"
                "log(d.encoding, d.decode(bytes), d.decode(bytes.buffer), "
                "d.decode(bytes.subarray(2)));"
                "log(d.decode(new DataView(bytes.buffer, 1, 2)), d.decode().length, d.decode(new "
                "ArrayBuffer(0)).length);",
                "utf-8 abc中 abc中 c中|bc 0 0");
}

static void each_error_is_one_replacement(void **state) {
    (void)state;
    assert_logs("for (const bytes of [[0xe4, 0xb8, 65], [0xf0, 0x9f, 0x98], [0xc0, 0x80], [0xed, "
                "0xa0, 0x80], [0xf4, 0x90], [0, 0xff, 0]])"
                "log(escape(new TextDecoder().decode(new Uint8Array(bytes))));"
                "attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(new "
                "Uint8Array([0xff])));",
                "%uFFFDA|%uFFFD|%uFFFD%uFFFD|%uFFFD%uFFFD%uFFFD|%uFFFD%uFFFD|%00%uFFFD%00|TypeError");
}

static void a_stream_may_split_characters(void **state) {
    (void)state;
    assert_logs("const bytes = new TextEncoder().encode('\\ufeff😀\\ufeffé');"
                "for (const ignoreBOM of [false, true]) { const d = new TextDecoder('utf-8', { "
                "ignoreBOM });"
                "log([...bytes].map((byte) => escape(d.decode(new Uint8Array([byte]), { stream: true "
                "}))), d.decode().length);"
                "d.decode(bytes.subarray(0, 2), { stream: true }); log(escape(d.decode()), "
                "escape(d.decode(bytes))); }",
                ",,,,,,%uD83D%uDE00,,,%uFEFF,,%E9 0|%uFFFD "
                "%uD83D%uDE00%uFEFF%E9|,,%uFEFF,,,,%uD83D%uDE00,,,%uFEFF,,%E9 0|%uFFFD "
                "%uFEFF%uD83D%uDE00%uFEFF%E9");
}

static void frameloop_names_an_encoding_that_it_lacks(void **state) {
    (void)state;
    assert_contains(run_with((run_options){0}, "new TextDecoder('gbk')").err,
                    "RangeError: TextDecoder: the encoding \"gbk\"");
}

static void base64_holds_bytes(void **state) {
    (void)state;
    assert_logs("log(btoa('a'), btoa('ab'), btoa('\\0ÿ\\x80'), btoa(null), btoa('').length); attempt(()"
                " => btoa('中'));"
                "for (const text of ['YQ==', 'YQ', ' Y\\nWI= ', 'AP+A', '', 'Y', 'YQ=', 'YQ==YQ==', "
                "'YWJj=', '====', 'a-b_', 'YQ\\0'])"
                "attempt(() => escape(atob(text)));",
                "YQ== YWI= AP+A bnVsbA== 0|InvalidCharacterError|a|a|ab|%00%FF%80||InvalidCharacterEr"
                "ror|InvalidCharacterError|InvalidCharacterError|InvalidCharacterError|InvalidCharact"
                "erError|InvalidCharacterError|InvalidCharacterError");
}

static void misuse_throws(void **state) {
    (void)state;
    assert_logs("const e = new TextEncoder(), d = new TextDecoder();"
                "for (const f of [() => d.decode('a'), () => d.decode({}), () => "
                "d.decode(Object.create(DataView.prototype)),"
                "() => e.encodeInto('a', []), () => e.encodeInto('a', new Uint16Array(1)), () => "
                "e.encode(Symbol()),"
                "() => d.decode.call(e), () => atob(), () => btoa(Symbol())]) attempt(f);",
                "TypeError|TypeError|TypeError|TypeError|TypeError|TypeError|TypeError|TypeError|Type"
                "Error");
    /* frameloop reads a DataView's properties, and must not trust them. */
    assert_logs("const view = Object.defineProperty(new DataView(new ArrayBuffer(1)), 'byteLength', {"
                " value: 1e6 });"
                "attempt(() => new TextDecoder().decode(view));",
                "TypeError");
}

static void an_array_has_the_size_that_its_buffer_has_now(void **state) {
    (void)state;
    if (strcmp(run_with((run_options){0}, "console.log('resize' in ArrayBuffer.prototype)").out, "true") != 0)
        skip(); /* an older QuickJS */
#define RESIZABLE "const buffer = new ArrayBuffer(16, {maxByteLength: 32}), all = new Uint8Array(buffer);"
    assert_logs(RESIZABLE "const part = new Uint8Array(buffer, 1, 2), wide = new Uint16Array(buffer, 2);"
                          "for (const size of [5, 32]) { buffer.resize(size);"
                          "  log(...[all, part, wide].map(each => new TextDecoder().decode(each).length),"
                          "      new TextEncoder().encodeInto('x'.repeat(40), all).written); }",
                "5 2 2 5|32 2 30 32");
    assert_logs(RESIZABLE
                "const image = new ImageData(new Uint8ClampedArray(buffer), 2); buffer.resize(4);"
                "attempt(() => document.createElement('canvas').getContext('2d').putImageData(image, 0, 0))",
                "IndexSizeError");
    assert_prints("node", RESIZABLE "buffer.resize(2); console.log(Buffer.concat([all]).length)", "2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_becomes_utf8),
        cmocka_unit_test(any_view_can_be_decoded),
        cmocka_unit_test(each_error_is_one_replacement),
        cmocka_unit_test(a_stream_may_split_characters),
        cmocka_unit_test(frameloop_names_an_encoding_that_it_lacks),
        cmocka_unit_test(base64_holds_bytes),
        cmocka_unit_test(misuse_throws),
        cmocka_unit_test(an_array_has_the_size_that_its_buffer_has_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
