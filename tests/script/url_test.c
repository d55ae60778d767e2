/* URL and URLSearchParams. The expected values are what Node 24 prints. */
#include "script/logs.h"

static void a_url_has_its_parts(void **state) {
    (void)state;
    assert_logs("const u = new URL('HTTPS://me:pw@Example.COM:8443/a/b c?x=1 2#top');"
                "log(u.href, u.origin, u.protocol, u.username, u.password, u.host, u.hostname, "
                "u.port);"
                "log(u.pathname, u.search, u.hash, `${u}` === u.href, JSON.stringify([u]) === "
                "`[\"${u}\"]`);",
                "https://me:pw@example.com:8443/a/b%20c?x=1%202#top https://example.com:8443 https: "
                "me pw example.com:8443 example.com 8443|/a/b%20c ?x=1%202 #top true true");
}

static void urls_are_normalised(void **state) {
    (void)state;
    assert_logs("for (const text of [' http://h:80 ', 'http:h', 'http:\\\\\\\\h\\\\a', "
                "'http://h/a/./b/%2e%2E/c//',"
                "'http://h/%7e%zz;a', 'http://例え.jp/中?文#é', 'http://[0:0::1]:81', 'http://127.1',"
                "'file://localhost/a/../b', 'file:a', 'data:text/html,a/../b c', "
                "'http://h/a\\0\\ud800\\n']) log(new URL(text));",
                "http://h/|http://h/|http://h/a|http://h/a/c//|http://h/%7e%zz;a|http://xn--r8jz45g.j"
                "p/%E4%B8%AD?%E6%96%87#%C3%A9|http://[::1]:81/|http://127.0.0.1/|file:///b|file:///a|"
                "data:text/html,a/../b c|http://h/a%00%EF%BF%BD");
}

static void a_relative_url_takes_from_its_base(void **state) {
    (void)state;
    assert_logs("for (const text of ['', 'x', '/x', '//o/x', '?q', '#f', '..', '../../../x', './a:b',"
                " 'http:x'])"
                "log(new URL(text, 'http://h/a/b?c#d'));"
                "log(new URL('../x.json', new URL('file:///a/b/c.js')), new URL('#f', 'data:,a'));",
                "http://h/a/b?c|http://h/a/x|http://h/x|http://o/x|http://h/a/b?q|http://h/a/b?c#f|ht"
                "tp://h/|http://h/x|http://h/a/a:b|http://h/a/x|file:///a/x.json data:,a#f");
}

static void what_is_no_url_is_refused(void **state) {
    (void)state;
    assert_logs("for (const text of ['', 'a', 'http://', 'http://a b', 'http://h:65536', "
                "'http://[x]', 'http://1.2.3.999'])"
                "log(URL.canParse(text), URL.parse(text));"
                "attempt(() => new URL('a')); attempt(() => new URL('a', 'data:,')); attempt(() => "
                "new URL('http://h', 'a'));",
                "false null|false null|false null|false null|false null|false null|false "
                "null|TypeError|TypeError|TypeError");
}

static void setters_change_one_part(void **state) {
    (void)state;
    assert_logs("const u = new URL('https://h:8/a?b#c');"
                "for (const [part, value] of [['protocol', 'http'], ['protocol', 'data'], ['host', "
                "'x:9'], ['hostname', 'a b'],"
                "['port', 80], ['port', 99999], ['username', 'a@b'], ['password', ':'], ['pathname', "
                "'p?#/../q r'], ['search', 'a#b'],"
                "['hash', ''], ['href', 'data:,x'], ['pathname', 'y'], ['host', 'h']]) { u[part] = "
                "value; log(u); }"
                "attempt(() => { u.href = 'a'; });",
                "http://h:8/a?b#c|http://h:8/a?b#c|http://x:9/a?b#c|http://x:9/a?b#c|http://x/a?b#c|h"
                "ttp://x/a?b#c|http://a%40b@x/a?b#c|http://a%40b:%3A@x/a?b#c|http://a%40b:%3A@x/q%20r"
                "?b#c|http://a%40b:%3A@x/q%20r?a%23b#c|http://a%40b:%3A@x/q%20r?a%23b|data:,x|data:,x"
                "|data:,x|TypeError");
}

static void search_params_follow_their_url(void **state) {
    (void)state;
    assert_logs("const u = new URL('http://h/?a=1'), p = u.searchParams;"
                "p.append('b', 'x y&~é'); log(u); u.search = 'c=3'; log(p, p === u.searchParams); "
                "p.delete('c'); log(u);",
                "http://h/?a=1&b=x+y%26%7E%C3%A9|c=3 true|http://h/");
}

static void search_params_are_a_list(void **state) {
    (void)state;
    assert_logs("const p = new URLSearchParams('?b=1&&a=%zz+%E4%B8%AD%FF&b=2=3&c&=d');"
                "log(p.size, p.get('a'), p.get('x'), p.getAll('b'), p.has('b', '1'), p.has('b', "
                "'9'));"
                "p.sort(); log(p); p.delete('b', '1'); log(p); p.append('c', 0); p.set('c', "
                "undefined); log(p);"
                "log(new URLSearchParams({ a: 1, b: [2, 3] }), new URLSearchParams(new Map([[1, "
                "'\\0']])), new URLSearchParams(p));",
                "5 %zz 中� null 1,2=3 true false|=d&a=%25zz+%E4%B8%AD%EF%BF%BD&b=1&b=2%3D3&c=|=d&a=%25"
                "zz+%E4%B8%AD%EF%BF%BD&b=2%3D3&c=|=d&a=%25zz+%E4%B8%AD%EF%BF%BD&b=2%3D3&c=undefined|a"
                "=1&b=2%2C3 1=%00 =d&a=%25zz+%E4%B8%AD%EF%BF%BD&b=2%3D3&c=undefined");
}

static void iterators_see_changes(void **state) {
    (void)state;
    assert_logs("const p = new URLSearchParams('a=1&b=2&c=3');"
                "log([...p].join(';'), [...p.keys()], [...p.values()], Object.fromEntries(p).c);"
                "p.forEach((value, name, own) => { log(name, value, own === p); p.delete(name); });"
                "const it = new URLSearchParams('x=1').entries(); log(it.next().value, "
                "it.next().done);",
                "a,1;b,2;c,3 a,b,c 1,2,3 3|a 1 true|c 3 true|x,1 true");
}

static void misuse_throws(void **state) {
    (void)state;
    assert_logs("const bad = { toString() { throw new RangeError(); } }, p = new URLSearchParams();"
                "for (const f of [() => URL('a:'), () => new URL(), () => new URL(bad), () => new "
                "URL('a:', bad), () => URL.prototype.href,"
                "() => { new URL('a:').hash = bad; }, () => new URLSearchParams([[1]]), () => new "
                "URLSearchParams([1]),"
                "() => new URLSearchParams({ a: bad }), () => p.append('a'), () => p.set('a', bad), "
                "() => p.get(Symbol()),"
                "() => p.forEach(1), () => p.keys.call({}), () => p.keys().next.call(p)]) attempt(f);"
                "globalThis.kept = new URL('a:?b').searchParams.keys();",
                "TypeError|TypeError|RangeError|RangeError|TypeError|RangeError|TypeError|TypeError|R"
                "angeError|TypeError|RangeError|TypeError|TypeError|TypeError|TypeError");
}

static void only_nodes_errors_have_a_code(void **state) {
    (void)state;
    const char *code = "try { new URL('nowhere'); } catch (e) { console.log(e.name, e.code); }";
    assert_prints("node", code, "TypeError ERR_INVALID_URL");
    assert_prints("chromium", code, "TypeError undefined");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_has_its_parts),
        cmocka_unit_test(urls_are_normalised),
        cmocka_unit_test(a_relative_url_takes_from_its_base),
        cmocka_unit_test(what_is_no_url_is_refused),
        cmocka_unit_test(setters_change_one_part),
        cmocka_unit_test(search_params_follow_their_url),
        cmocka_unit_test(search_params_are_a_list),
        cmocka_unit_test(iterators_see_changes),
        cmocka_unit_test(misuse_throws),
        cmocka_unit_test(only_nodes_errors_have_a_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
