/* Loading pages as people save them, what they get wrong, and their limits. tests/cases has the comparisons
 * with browsers. */
#include "script/harness.h"

#include <glib.h>
#include <unistd.h>

static int make_files(void **state) {
    int result = enter_scratch_folder(state);
    write_file("outside.js", "console.log('outside')");
    write_file("outside.css", "body { width: 1px }");
    write_file("root/my files/脚本.js", "\xEF\xBB\xBF"
                                        "console.log('中文');\r\n");
    write_file("root/my files/Style.CSS", "\xEF\xBB\xBF"
                                          "BODY {\r\n  WIDTH: 10PX;\r\n}\r\n");
    write_file("root/broken.png", "not a picture");
    return result || chdir("root") ? -1 : 0;
}

static run_result run_page(const char *html) {
    return run_with((run_options){.name = "main.html"}, html);
}

static void case_line_ends_and_names_make_no_difference(void **state) {
    (void)state;
    assert_page_prints(
        "<!DOCTYPE HTML>\r\n<LINK REL=StyleSheet HREF='my files/Style.CSS?v=2'>\r\n\r\n"
        "<DIV ID=a CLASS=b>一\r\n二</DIV><SCRIPT SRC='my%20files/脚本.js'></SCRIPT>\r\n"
        "<SCRIPT TYPE='Text/JavaScript'>console.log(a.offsetWidth, escape(a.textContent))</SCRIPT>",
        "中文|10 %u4E00%0A%u4E8C");
}

static void a_script_sees_only_what_is_above_it(void **state) {
    (void)state;
    assert_page_prints(
        "<script>console.log(document.body, document.readyState)</script><p id=a>"
        "<script>console.log(a.tagName, window.b); document.write('<i>w</i>')</script><p id=b>"
        "<script>console.log(a.lastChild.outerHTML, document.currentScript.parentNode === b)</script>",
        "null loading|P undefined|<i>w</i> true");
}

static void errors_name_their_line_in_the_page(void **state) {
    (void)state;
    run_result result =
        run_page("<!doctype html>\r\n<script>\r\n  missing();\r\n</script>\n<script>let = ;</script>\n"
                 "<button id=b onclick='absent()'></button>\n<script>b.click(); console.log('on')</script>");
    assert_contains(result.err, "main.html:3:");
    assert_contains(result.err, "main.html:5:");
    assert_contains(result.err, "main.html:6:");
    assert_string_equal(result.out, "on");
    assert_int_equal(result.exit_code, 1);
}

static void what_is_missing_or_unsupported_is_named_once(void **state) {
    (void)state;
    run_result result =
        run_page("<!doctype html>\n<script src=gone.js onerror='console.log(event.type)'></script>\n"
                 "<img src=broken.png>\n<svg></svg><svg></svg>\n<video>old</video>\n<p id=a><script>\n"
                 "for (const i of [1, 2]) a.style.shapeOutside = 'none';\n"
                 "console.log(document.createElement('canvas').getContext('webgl'))</script>");
    static const char *const parts[] = {
        "main.html:2: ",        "gone.js",       "main.html:3: ", "main.html:4: <svg>",
        "main.html:5: <video>", "main.html:7: ", "shape-outside", "webgl"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(result.notices, parts[i]);
    g_auto(GStrv) notices = g_strsplit(result.notices, "|", -1);
    assert_int_equal(g_strv_length(notices), 6);
    assert_string_equal(result.out, "error|null");
    assert_int_equal(result.exit_code, 0);
}

static void many_warnings_of_one_kind_hide_no_other(void **state) {
    (void)state;
    run_result result =
        run_page("<p id=a><script>for (let i = 0; i < 999; i++) a.style.setProperty('x' + i, 1)</script>"
                 "<script src=gone.js></script>");
    assert_contains(result.notices, "further warnings of this kind");
    assert_null(strstr(result.notices, "x60"));
    assert_contains(result.notices, "gone.js");
}

static void a_page_reads_nothing_outside_its_folder(void **state) {
    (void)state;
    run_result result =
        run_page("<link rel=stylesheet href=../outside.css><style>@import '../outside.css';</style>"
                 "<body><script src=../outside.js></script>"
                 "<script>console.log(document.body.offsetWidth)</script>");
    assert_string_equal(result.out, "784");
    assert_contains(result.notices, "--root");
}

static void markup_that_stops_the_parser_gets_a_message(void **state) {
    (void)state;
    run_result result = run_page("<table><svg><select><title><select><td>");
    assert_true(result.status == FL_OK || strstr(result.notices, "cannot read this markup"));

    g_autoptr(GString) deep = g_string_new("\n");
    for (int i = 0; i < 100000; i++)
        g_string_append(deep, "<div>");
    result = run_page(deep->str);
    assert_int_equal(result.status, FL_ERROR_LIMIT);
    assert_contains(result.notices, "main.html:2: elements are nested more than 512 deep");
}

static void listeners_and_own_properties_last_as_long_as_their_tree(void **state) {
    (void)state;
    assert_page_prints(
        "<p><b></b></p><script>"
        "{ const b = document.querySelector('b'); b.mark = 7; b.onclick = e => console.log(e.target.mark); }"
        "const p = document.querySelector('p'); p.remove();"
        "for (let i = 0; i < 1e5; i++) { const cycle = {}; cycle.self = cycle; }"
        "p.firstChild.click()</script>",
        "7");
}

static size_t peaks[10];

static void note_memory(const char *line) {
    size_t *peak = &peaks[g_ascii_strtoull(line, NULL, 10) % G_N_ELEMENTS(peaks)], now = test_bytes_in_use();
    *peak = MAX(*peak, now);
}

static void ten_minutes_of_churn_hold_memory_flat(void **state) {
    (void)state;
    const char *html =
        "<!doctype html><style>p { transition: opacity .1s } p::before { content: '-' } .dim { opacity: .5 }"
        "@keyframes k { to { left: 9px } } b { position: relative; animation: k .1s }</style><div "
        "id=list></div><script>"
        "let made = 0; const sizes = new ResizeObserver(() => {});"
        "setInterval(() => {"
        "  const p = document.createElement('p');"
        "  p.id = 'p' + made++; p.innerHTML = `<b onclick='f()'>${made}</b><input value=${made}>`;"
        "  p.style.setProperty('--v' + made, made); p.addEventListener('transitionend', () => p.remove());"
        "  new MutationObserver(() => p).observe(p, {attributes: true}); matchMedia(`(min-width: "
        "${made}px)`);"
        "  list.append(p); sizes.observe(p); p.offsetTop; p.classList.add('dim');"
        "  p.animate({transform: ['none', 'scale(2)']}, 50).onfinish = () => p.querySelector('#' + p.id);"
        "  if (made % 4 == 0) console.log(Math.floor(performance.now() / 60000));"
        "}, 100)</script>";
    run_result result = run_with(
        (run_options){.name = "main.html", .duration = FL_SECONDS(600), .on_log = note_memory}, html);
    assert_string_equal(result.err, "");
    /* The collector makes a sawtooth, so peaks are compared. 3,000 rounds lie between them. */
    size_t early = MAX(peaks[3], peaks[4]), late = MAX(peaks[8], peaks[9]);
    assert_true(early > 0);
    assert_between((double)late, 1, (double)early + 3000 * 32);
}

static void searches_that_are_cached_follow_each_change(void **state) {
    (void)state;
    assert_page_prints(
        "<!doctype html><div id=box><p id=a class='x y'></p><p id=b name=n></p></div><p id=c></p><script>"
        "const ys = document.getElementsByClassName('y x'), named = document.getElementsByName('n');"
        "const show = () => console.log([...ys].map(p => p.id) + '/' + [...named].map(p => p.id)); show();"
        "b.className = 'z x y'; show(); a.classList.remove('x'); c.setAttribute('name', 'n'); show();"
        "b.setAttribute('name', 'm'); b.classList.remove('z'); show(); b.remove(); show();"
        "console.log(document.getElementsByName('n') == named, document.getElementsByTagName('n').length);"
        "const count = (root, text) => root.querySelectorAll(text).length;"
        "console.log(count(box, '#a'), count(box, '#c'), count(box, '#box'), count(box, '#box p'), "
        "count(box, 'b#a'));"
        "c.id = 'a'; console.log(count(document, '#a'), count(box.cloneNode(true), '#a'))</script>",
        "a/b|a,b/b|b/b,c|b/c|/c|true 0|1 0 0 1 0|2 1");
}

static void node_filter_shows_all_with_32_bits(void **state) {
    (void)state;
    assert_page_prints(
        "<script>console.log(NodeFilter.SHOW_ALL, document.createTreeWalker(document).whatToShow)</script>",
        "4294967295 4294967295");
}

static void an_argument_that_throws_keeps_the_next_from_being_read(void **state) {
    (void)state;
    assert_page_prints(
        "<body><script>const bad = (n) => ({ toString() { throw n; } }), style = document.body.style;"
        "for (const call of [() => CSS.supports(bad(1), bad(2)), () => new DOMException(bad(1), bad(2)),"
        "    () => style.setProperty(bad(1), '', bad(2)), () => performance.measure('m', Symbol(), bad(2))])"
        "  try { call(); } catch (e) { console.log(e.name ?? e); }</script>",
        "1|1|1|TypeError");
}

static void a_write_to_no_object_throws_at_once(void **state) {
    (void)state;
    assert_page_prints("<script>const setter = Object.getOwnPropertyDescriptor(window, 'innerWidth').set;"
                       "for (const write of [history.pushState, setter]) try { write.call(1, 2, ''); } catch "
                       "(e) { console.log(e.name); }</script>",
                       "TypeError|TypeError");
}

static void a_page_from_memory_may_have_any_name(void **state) {
    (void)state;
    run_result result =
        run_with((run_options){.name = "./nowhere/../any.html"}, "<script>console.log(1)</script>");
    assert_string_equal(result.out, "1");
}

static void nodes_that_take_turns_to_hold_each_other_stay_observed_once(void **state) {
    (void)state;
    assert_page_prints(
        "<p id=outer></p><script>let a = outer, b = document.createElement('p');"
        "new MutationObserver(all => console.log(all.length)).observe(a, {subtree: true, childList: true});"
        "for (let i = 0; i < 100; i++) { a.append(b); b.remove(); [a, b] = [b, a]; }</script>",
        "200");
}

static void a_stroke_of_over_a_million_dashes_is_solid(void **state) {
    (void)state;
    assert_page_prints(
        "<script>const pen = document.createElement('canvas').getContext('2d');"
        "pen.setLineDash([2, 2]); pen.lineWidth = 2;"
        "for (const reach of [4e3, 3e6]) { pen.beginPath(); pen.moveTo(-reach, 1); pen.lineTo(reach, 1);"
        "  pen.stroke(); console.log([0, 2].map(x => pen.getImageData(x, 0, 1, 1).data[3]).join()); }"
        "</script>",
        "255,0|255,255");
}

static void normalizing_changes_no_text_for_an_empty_node(void **state) {
    (void)state;
    assert_page_prints("<p id=p></p><script>p.append('a', '', 'b'); const o = new MutationObserver(() => {});"
                       "o.observe(p, {characterData: true, subtree: true}); p.normalize();"
                       "console.log(o.takeRecords().length, p.childNodes.length, p.textContent)</script>",
                       "1 1 ab");
}

static void a_restored_pattern_is_still_a_pattern(void **state) {
    (void)state;
    assert_page_prints("<canvas id=c></canvas><script>const x = c.getContext('2d'); x.fillRect(0, 0, 1, 1);"
                       "x.fillStyle = x.createPattern(c, 'repeat'); x.save(); x.fillStyle = "
                       "x.createLinearGradient(0, 0, 1, 1);"
                       "x.restore(); console.log(x.fillStyle.constructor.name)</script>",
                       "CanvasPattern");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_line_ends_and_names_make_no_difference),
        cmocka_unit_test(a_script_sees_only_what_is_above_it),
        cmocka_unit_test(errors_name_their_line_in_the_page),
        cmocka_unit_test(what_is_missing_or_unsupported_is_named_once),
        cmocka_unit_test(many_warnings_of_one_kind_hide_no_other),
        cmocka_unit_test(a_page_reads_nothing_outside_its_folder),
        cmocka_unit_test(markup_that_stops_the_parser_gets_a_message),
        cmocka_unit_test(listeners_and_own_properties_last_as_long_as_their_tree),
        cmocka_unit_test(searches_that_are_cached_follow_each_change),
        cmocka_unit_test(ten_minutes_of_churn_hold_memory_flat),
        cmocka_unit_test(node_filter_shows_all_with_32_bits),
        cmocka_unit_test(an_argument_that_throws_keeps_the_next_from_being_read),
        cmocka_unit_test(a_write_to_no_object_throws_at_once),
        cmocka_unit_test(a_page_from_memory_may_have_any_name),
        cmocka_unit_test(nodes_that_take_turns_to_hold_each_other_stay_observed_once),
        cmocka_unit_test(a_stroke_of_over_a_million_dashes_is_solid),
        cmocka_unit_test(normalizing_changes_no_text_for_an_empty_node),
        cmocka_unit_test(a_restored_pattern_is_still_a_pattern),
    };
    return cmocka_run_group_tests(tests, make_files, leave_scratch_folder);
}
