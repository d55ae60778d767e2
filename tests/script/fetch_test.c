/* fetch() and XMLHttpRequest. tests/cases/order/loading has their order against other work. */
#include "script/logs.h"

#include <glib.h>

#define WATCHED_REQUEST                                                                        \
    "const x = new XMLHttpRequest();"                                                          \
    "for (const type of ['readystatechange', 'load', 'error', 'abort', 'timeout', 'loadend'])" \
    "x.addEventListener(type, () => log(type, x.readyState, x.status));"

static int make_files(void **state) {
    int result = enter_scratch_folder(state);
    g_autofree char *large = g_strnfill(8 << 20, 'a');
    write_file("large.txt", large);
    write_file("a.json", "\xEF\xBB\xBF{\"a\":1}");
    write_file("sub/中 文.txt", "你好");
    return result;
}

static void a_response_describes_the_file(void **state) {
    (void)state;
    assert_logs("const r = await fetch('a.json?q#f');"
                "log(r.ok, r.status, r.statusText, r.type, r.url.split('/').pop(), "
                "[...r.headers].join(';'));"
                "attempt(() => r.headers.set('a', 'b'));",
                "true 200 OK basic a.json?q content-length,10;content-type,application/json|TypeError");
}

static void a_body_is_read_once_in_any_form(void **state) {
    (void)state;
    assert_logs("const r = await fetch('/a.json');"
                "log(await r.clone().text(), (await r.clone().json()).a, (await "
                "r.clone().arrayBuffer()).byteLength);"
                "log(r.bodyUsed, (await r.bytes())[0], r.bodyUsed, await r.text().catch((e) => "
                "e.name)); attempt(() => r.clone());"
                "log(await (await fetch(new URL('sub/中 文.txt', import.meta.url))).json().catch((e) =>"
                " e.name));",
                "{\"a\":1} 1 10|false 239 true TypeError|TypeError|SyntaxError");
}

static void the_root_is_served_as_by_a_web_server(void **state) {
    (void)state;
    assert_logs("for (const [url, method] of [['sub/中 文.txt'], ['a.json', 'head'], ['no'], ['sub'], "
                "['a.json/x'], ['a.json', 'PUT'], ['data:,a', 'POST']]) {"
                "const r = await fetch(url, { method }); log(r.status, await r.text()); }",
                "200 你好|200 |404 Not Found|404 Not Found|404 Not Found|405 Method Not Allowed|200 a");
}

static void what_is_out_of_reach_is_an_error_with_one_notice(void **state) {
    (void)state;
    run_result result =
        run_with((run_options){0},
                 LOGGING "for (const url of ['https://a.invalid/', 'https://a.invalid/', '../outside'])"
                         "fetch(url).catch(log);");
    assert_string_equal(result.out,
                        "TypeError: Failed to fetch|TypeError: Failed to fetch|TypeError: Failed to fetch");
    assert_contains(result.notices, "no network");
    assert_ptr_equal(strchr(result.notices, '|'), strrchr(result.notices, '|'));
    assert_contains(strchr(result.notices, '|'), "--root");
    assert_contains(run_with((run_options){0}, "\nfetch('//a.invalid')").err, "main.js:2:");
}

static void loading_takes_longer_for_a_large_file(void **state) {
    (void)state;
    assert_logs("const time = async (f) => { const start = performance.now(); await f(); return "
                "performance.now() - start; };"
                "const read = (url) => time(async () => (await fetch(url)).arrayBuffer());"
                "const x = new XMLHttpRequest(); x.open('GET', 'a.json', false);"
                "log(Math.round(await time(() => x.send())), await read('data:,a') < 1, await "
                "read('a.json') < 3, await read('large.txt') > 20);",
                "2 true true true");
}

static void a_signal_ends_any_stage(void **state) {
    (void)state;
    assert_logs("await fetch('a.json', { signal: AbortSignal.abort('before') }).catch(log);"
                "const r = await fetch('large.txt', { signal: AbortSignal.timeout(10) }), copy = "
                "r.clone();"
                "log(await r.text().catch((e) => e.name), await copy.text().catch((e) => e.name));"
                "const c = new AbortController(); await (await fetch('a.json', { signal: c.signal "
                "})).text(); c.abort();"
                "log((await fetch('a.json', { signal: null })).ok);",
                "before|TimeoutError TimeoutError|true");
}

static void responses_and_headers_can_be_made(void **state) {
    (void)state;
    assert_logs("const h = new Headers({ B: ' 1 ', a: 2 }); h.append('b', 3); h.set('C', 4); "
                "h.delete('A');"
                "log([...h].join(';'), h.get('B'), h.has('a'), h.get('a'));"
                "const r = new Response('é', { status: 404, statusText: 'No', headers: h }); "
                "h.set('c', 5);"
                "log(r.ok, r.status, r.statusText, r.type, [...r.headers].join(';'));"
                "(async () => log(await r.bytes(), await new Response(new Uint8Array([97])).text(),"
                "await Response.json({ a: 1 }).text(), (await new Response().text()).length))();",
                "b,1, 3;c,4 1, 3 false null|false 404 No default b,1, "
                "3;c,4;content-type,text/plain;charset=UTF-8|195,169 a {\"a\":1} 0");
}

static void misuse_of_fetch_throws_or_rejects(void **state) {
    (void)state;
    assert_logs("for (const f of [() => new Response('', { status: 99 }), () => new Response('a', { "
                "status: 204 }), () => new Response(Symbol()),"
                "() => new Response('', { headers: 1 }), () => new Response('', { statusText: "
                "Symbol() }), () => new Headers([['a b', 1]]),"
                "() => new Headers().set('a', 'b\\nc'), () => new Headers().get(''), () => "
                "Response.json()]) attempt(f);"
                "Promise.allSettled([fetch(), fetch(Symbol()), ...[1, { method: 'a b' }, { body: 'a' "
                "}, { signal: {} }, { headers: [1] }]"
                ".map((options) => fetch('data:,', options))]).then((all) => log(all.map((each) => "
                "each.reason.name)));",
                "RangeError|TypeError|TypeError|TypeError|TypeError|TypeError|TypeError|TypeError|Typ"
                "eError|TypeError,TypeError,TypeError,TypeError,TypeError,TypeError,TypeError");
}

static void a_request_gives_its_response_type(void **state) {
    (void)state;
    assert_logs("for (const [type, url] of [['', 'a.json'], ['json', 'a.json'], ['json', 'no'], "
                "['arraybuffer', 'a.json'], ['bad', 'no']]) {"
                "const x = new XMLHttpRequest(); x.open('GET', url); x.responseType = type; x.send();"
                "await new Promise((resolve) => { x.onload = resolve; }); log(x.response, x.response "
                "=== x.response); }",
                "{\"a\":1} true|[object Object] true|null true|[object ArrayBuffer] true|Not Found true");
    assert_logs("const x = new XMLHttpRequest();x.open('HEAD', 'a.json', false); "
                "log(x.getResponseHeader('Content-Length')); x.send();"
                "log(x.getResponseHeader('Content-Length'), x.statusText, "
                "JSON.stringify(x.getAllResponseHeaders()));",
                "null|10 OK \"content-length: 10\\r\\ncontent-type: application/json\\r\\n\"");
}

static void a_request_fails_with_events(void **state) {
    (void)state;
    assert_logs(WATCHED_REQUEST "x.open('GET', 'data:'); x.send();",
                "readystatechange 1 0|readystatechange 4 0|error 4 0|loadend 4 0");
    assert_logs(WATCHED_REQUEST "x.open('GET', 'data:', false); attempt(() => x.send()); log(x.readyState);",
                "readystatechange 1 0|NetworkError|4");
    assert_logs(WATCHED_REQUEST "x.open('GET', 'large.txt'); x.send(); x.timeout = 10;",
                "readystatechange 1 0|readystatechange 2 200|readystatechange 4 0|timeout 4 0|loadend 4 0");
}

static void a_busy_page_does_not_time_a_request_out(void **state) {
    (void)state;
    assert_logs("const x = new XMLHttpRequest();x.open('GET', 'a.json'); x.timeout = 30; x.onload = "
                "x.ontimeout = (e) => log(e.type, e.loaded, e.total); x.send();"
                "for (const end = Date.now() + 60; Date.now() < end;);",
                "load 10 10");
}

static void any_listener_may_abort_or_start_again(void **state) {
    (void)state;
    assert_logs("let ended = 0;"
                "for (const url of ['a.json', 'data:', 'large.txt']) for (const action of ['abort', "
                "'open', 'async', 'sync']) for (let nth = 0; nth < 11; nth++) {"
                "const x = new XMLHttpRequest(); let seen = 0;"
                "const act = () => { if (seen++ !== nth) return; if (action === 'abort') return "
                "x.abort();"
                "x.open('GET', 'a.json', action !== 'sync'); if (action !== 'open') x.send(); };"
                "for (const type of ['readystatechange', 'loadstart', 'progress', 'load', 'error', "
                "'loadend'])"
                "for (const target of [x, x.upload]) target.addEventListener(type, act);"
                "x.open(url === 'large.txt' ? 'GET' : 'POST', url); try { x.send('body'); } catch {}"
                "await new Promise((resolve) => setTimeout(resolve, 40)); ended += x.readyState !== 2"
                " && x.readyState !== 3; }"
                "log(ended);",
                "132");
}

static void misuse_of_a_request_throws(void **state) {
    (void)state;
    assert_logs("const x = new XMLHttpRequest();for (const f of [() => x.send(), () => "
                "x.setRequestHeader('a', 'b'), () => x.open('a b', ''),"
                "() => { x.timeout = 1; x.open('GET', '', false); }, () => { x.open('GET', 'a.json');"
                " x.send(); x.send(); },"
                "() => { x.responseType = 'json'; return x.responseText; }, () => { x.responseType = "
                "'blob'; }, () => x.abort.call({}),"
                "() => new XMLHttpRequestUpload()]) attempt(f);",
                "InvalidStateError|InvalidStateError|SyntaxError|InvalidAccessError|InvalidStateError"
                "|InvalidStateError|NotSupportedError|TypeError|TypeError");
}

static void a_run_may_end_with_loads_pending(void **state) {
    (void)state;
    run_result result = run_with((run_options){.duration = FL_MS(15)},
                                 "const { signal } = new AbortController(), x = new XMLHttpRequest();"
                                 "fetch('large.txt', { signal }).then((r) => r.text());"
                                 "x.open('GET', 'large.txt'); x.onload = () => x; x.send();");
    assert_contains(result.pending, "fetch");
    assert_contains(result.pending, "XMLHttpRequest");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_response_describes_the_file),
        cmocka_unit_test(a_body_is_read_once_in_any_form),
        cmocka_unit_test(the_root_is_served_as_by_a_web_server),
        cmocka_unit_test(what_is_out_of_reach_is_an_error_with_one_notice),
        cmocka_unit_test(loading_takes_longer_for_a_large_file),
        cmocka_unit_test(a_signal_ends_any_stage),
        cmocka_unit_test(responses_and_headers_can_be_made),
        cmocka_unit_test(misuse_of_fetch_throws_or_rejects),
        cmocka_unit_test(a_request_gives_its_response_type),
        cmocka_unit_test(a_request_fails_with_events),
        cmocka_unit_test(a_busy_page_does_not_time_a_request_out),
        cmocka_unit_test(any_listener_may_abort_or_start_again),
        cmocka_unit_test(misuse_of_a_request_throws),
        cmocka_unit_test(a_run_may_end_with_loads_pending),
    };
    return cmocka_run_group_tests(tests, make_files, leave_scratch_folder);
}
