/* Files as people and their programs save them give what the clean file gives, or a message with the cause.
 */
#include "cli/command.h"

#include <stdbool.h>

/* Each file has a mistake on a known line, or decides a line of the output. */
static const char *const site[][2] = {
    {"page.html",
     "<!doctype html>\n<link rel=stylesheet href=a.css>\n<style>\n#café { colr: red }\n</style>\n"
     "<div id=café class=中文>你\n好</div>\n<script src=a.js></script>\n"
     "<script type=module>\n// é\nimport data from './a.json' with { type: 'json' };\nimport './a.mjs';\n"
     "const { width, height } = getComputedStyle(café), fetched = await fetch('a.json');\n"
     "console.log(width, height, JSON.stringify(café.textContent), data, await fetched.json());\n"
     "onclick = (e) => console.log(e.target.id);\nnull.x\n</script>\n"},
    {"a.css", "@import 'b.css';\n/* é */\n.中文 { width: 10px;\nwidht: 1px }\n"},
    {"b.css", "#café {\nheight: 20px; hieght: 1px }\n"},
    {"a.js", "#!/usr/bin/env node\n// é\nconsole.log(JSON.stringify(`a\nb`));\nthrow 1\n"},
    {"a.mjs", "#!/usr/bin/env node\n// é\nconsole.log('module')\n"},
    {"a.json", "{\n\"é\": 1.5\n}\n"},
    {"a.jsonl", "{\"at_ms\": 100.5, \"type\": \"click\", \"target\": \"#café\"}\n"
                "{\"at_ms\": 200, \"type\": \"click\", \"target\": \"#中\"}\n"},
    {"package.json", "{\n\"author\": \"é\", \"type\": \"module\"\n}\n"},
    {"main.js", "#!/usr/bin/env node\n// é\nimport a from './a.cjs';\nconsole.log(a, (await "
                "import('./b.js')).default);\nnull.x\n"},
    {"b.js", "console.log(typeof require)\n"},
    {"a.cjs", "#!/usr/bin/env node\n// é\nmodule.exports = require('./a.json')\n"},
};

#define RUN_BOTH "frameloop run page.html --input a.jsonl 2>&1; frameloop run main.js --profile node 2>&1"

typedef struct {
    const char *folder, *start, *line_end, *end;
} saving;

static void save_site(saving how) {
    for (size_t i = 0; i < G_N_ELEMENTS(site); i++) {
        g_autoptr(GString) text = g_string_new_len(site[i][1], (gssize)strlen(site[i][1]) - 1);
        g_string_replace(text, "\n", how.line_end, 0);
        g_autofree char *path = g_build_filename(how.folder, site[i][0], NULL);
        write_file(path, g_string_append(g_string_prepend(text, how.start), how.end)->str);
    }
}

static void marks_line_ends_and_folder_names_change_nothing(void **state) {
    (void)state;
    static const char *const lines[] = {
        "b.css:2: the CSS property \"hieght\"",
        "a.css:4: the CSS property \"widht\"",
        "page.html:4: the CSS property \"colr\"",
        "\"a\\nb\"\na.js:5:1: Uncaught 1\n",
        "module\n10px 20px \"你\\n好\" { 'é': 1.5 } { 'é': 1.5 }\n",
        "page.html:16:5: Uncaught",
        "\ncafé\n",
        "a.jsonl:2: input skipped",
        "undefined\n{ 'é': 1.5 } undefined\nmain.js:5:5: Uncaught",
    };
    static const saving savings[] = {
        {"mark", "\xEF\xBB\xBF", "\n", "\n"},
        {"crlf", "\xEF\xBB\xBF", "\r\n", "\r\n"},
        {"cr", "", "\r", "\r"},
        {"unended", "", "\n", ""},
        {"blank", "", "\n", "\n \t\n\n"},
        {"-a (1) 50%41 #1?: 新建文件夹 e\xCC\x81 \\", "", "\n", "\n"},
    };
    save_site((saving){"clean", "", "\n", "\n"});
    g_autofree char *clean = g_strdup(shell("cd clean && " RUN_BOTH).out);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_contains(clean, lines[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(savings); i++) {
        save_site(savings[i]);
        assert_string_equal(shell("cd './%s' && " RUN_BOTH, savings[i].folder).out, clean);
    }
    assert_string_equal(shell("cd clean && export LC_ALL=C && " RUN_BOTH).out, clean);
    assert_string_equal(shell("cd clean && export LC_ALL=de_DE.UTF-8 && " RUN_BOTH).out, clean);
}

static void another_encoding_is_named_with_its_file_and_line(void **state) {
    (void)state;
    static const char *const read_as_text[] = {"page.html", "a.css",   "b.css",        "a.js",    "a.mjs",
                                               "a.json",    "a.jsonl", "package.json", "main.js", "a.cjs"};
    /* For printf. Latin-1, GBK and Shift JIS, declared or not; UTF-16 with a mark and with none; padding. */
    static const char *const cases[][2] = {
        {"\\r\\n<meta charset=latin1>caf\\351", "2: this is not UTF-8 text; save"},
        {"@charset \"GBK\";\\r\\r\\304\\343\\272\\303", "3: this is not UTF-8 text; save"},
        {"\\n\\202\\240", "2: this is not UTF-8 text; save"},
        {"\\377\\376{\\0}\\0", "1: this is not UTF-8 text; save"},
        {"\\376\\377\\0{\\0}", "1: this is not UTF-8 text; save"},
        {"{\\0}\\0", "1: this is not UTF-8 text; remove its NUL byte, or save"},
        {"{}\\n\\0", "2: this is not UTF-8 text; remove its NUL byte, or save"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(read_as_text); i++) {
        const char *const *saved = cases[i % G_N_ELEMENTS(cases)];
        g_autofree char *message = g_strconcat(read_as_text[i], ":", saved[1], NULL);
        save_site((saving){"other", "", "\n", "\n"});
        assert_contains(shell("cd other && printf '%s' > %s && " RUN_BOTH, saved[0], read_as_text[i]).out,
                        message);
    }
}

static void a_fetched_text_in_another_encoding_is_named_once(void **state) {
    (void)state;
    write_file("latin.csv", "a\ncaf\xE9");
    write_file("latin.bin", "a\ncaf\xE9");
    outcome run =
        shell("echo 'for (const e of [`csv`, `csv`, `bin`]) fetch(`latin.${e}`)' | frameloop run -");
    assert_string_equal(
        run.err, "frameloop: latin.csv:2: this is not UTF-8 text; save the file with the encoding UTF-8\n");
}

static void urls_find_files_with_odd_names(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        /* the file, its URL, and the output */
        {"my page_files/a.js.download", "./my page_files/a.js.download", "ran\n"},
        {"my page_files/b.JS", "my%20page_files\\b.JS?v=2#top", "ran\n"},
        {"100% #1?.js", "100%25%20%231%3F.js", "ran\n"},
        {"50%.js", " 50%.js\n", "ran\n"},
        {"脚本 é.js", "脚本 %C3%A9.js", "ran\n"},
        {"cafe\xCC\x81.js", "café.js", "; there is cafe\xCC\x81.js, which differs"},
        {"Scripts/a.js", "scripts/a.js",
         "names.html:1: cannot read scripts/a.js: No such file or directory; there is Scripts,"},
        {"a.js", "C:\\site\\a.js", "it is on a Windows drive"},
        {"a.js", "file:///C:/site/a.js", "it is on a Windows drive"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *page = g_strdup_printf("<script src='%s'></script>", cases[i][1]);
        write_file(cases[i][0], "console.log('ran')");
        write_file("names.html", page);
        assert_contains(shell("frameloop run names.html 2>&1").out, cases[i][2]);
    }
}

/* The output of a page that goes on to log an expression. */
static outcome run_page(const char *html, const char *expression) {
    g_autofree char *page = g_strdup_printf(
        "<!doctype html>%s<script>onload = async () => console.log(%s)</script>", html, expression);
    write_file("Page.HTM", page);
    return shell("frameloop run Page.HTM");
}

/* Chromium prints the same. */
static void older_and_rarer_spellings_are_understood(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"<STYLE TYPE=TEXT/CSS>@MEDIA SCREEN { DIV#a:NOT(:HOVER) { WIDTH: CALC(1PX + 1EM) !IMPORTANT; "
         "POSITION: FIXED } }</STYLE><DIV ID=a DATA-X=Y></DIV>",
         "a.offsetWidth, a.localName, a.dataset.x", "17 div Y"},
        {"<LINK REL=StyleSheet TYPE='text/css; charset=utf-8' HREF='sub/a.CSS?v=2'><p id=a>", "a.offsetWidth",
         "4"},
        {"<style>.e\xCC\x81 { width: 1px } .\\e9  { width: 2px }</style><p id=中 class=é>", "中.offsetWidth",
         "2"},
        {"<script language=JavaScript1.2><!--\nvar\xC2\xA0x = 1\n//--></script>", "x", "1"},
        {"<script type=text/JScript>x = 2</script><script type=x-shader/x-vertex>x = 3</script>", "x", "2"},
        {"<body><noscript><link rel=stylesheet href=sub/a.CSS><script>x = 1</script></noscript><p id=a>",
         "a.offsetWidth, self.x", "784 undefined"},
        {"<base target=_top><base href=sub/><base href=other/><link rel=stylesheet href=a.CSS><p id=a>",
         "a.offsetWidth, document.baseURI.endsWith('/sub/')", "4 true"},
        {"<script type=ImportMap>{\"imports\": {\"a\": \"data:text/javascript,export let b = 5\"}}</script>",
         "(await import('a')).b", "5"},
        {"<p id=a popover>a</p>", "a.offsetWidth", "0"},
        {"<base href=sub/page.html><a id=a href=b></a>",
         "(await fetch('a.CSS')).ok, a.href.endsWith('/sub/b')", "true true"},
        {"<script id=a>;</script><script id=d></script><script>b = document.createElement('script'); c = "
         "b.cloneNode(); c.async = "
         "false</script>",
         "a.async, b.async, b.hasAttribute('async'), c.async, d.async", "false true false false true"},
        {"<script>onerror = (text, file, line) => (seen = text + ' ' + line, true);\nthrow 'up'</script>",
         "seen", "Uncaught up 2"},
    };
    write_file("sub/a.CSS", "#a { width: 4px }");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *expected = g_strconcat(cases[i][2], "\n", NULL);
        outcome run = run_page(cases[i][0], cases[i][1]);
        assert_string_equal(run.out, expected);
        assert_null(strstr(run.err, "Page.HTM:"));
    }
}

static void a_failed_import_stops_only_its_own_inline_module(void **state) {
    (void)state;
    outcome run = run_page("<script type=module>import './absent.js'; self.a = 1</script><script "
                           "type=module>self.b = 2</script>",
                           "self.a, self.b");
    assert_string_equal(run.out, "undefined 2\n");
}

static void inserted_scripts_keep_their_order_unless_they_are_async(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"false", "one order"}, {"true", "2 orders"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(shell("echo 'for (const n of [1, 2]) "
                              "document.head.append(Object.assign(document.createElement(`script`),"
                              "{ async: %s, src: `data:,console.log(${n})` }))' | frameloop explore -",
                              cases[i][0])
                            .out,
                        cases[i][1]);
}

static void what_cannot_be_done_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\n<script type=text/babel>a = <b/></script>",
         "Page.HTM:2: a script of the type \"text/babel\" does not run"},
        {"\n<script language=VBScript>Dim a</script>", "Page.HTM:2: a script of the type \"text/vbscript\""},
        {"\n<meta http-equiv=Refresh content=1>", "Page.HTM:2: <meta> asks for a refresh"},
        {"\n<marquee>a</marquee>", "Page.HTM:2: <marquee> is not supported"},
        {"\n<img srcset='a.png 2x'>", "Page.HTM:2: <img> has a srcset"},
        {"<style>p {\n\xC2\xA0width: 1px }</style>", "Page.HTM:2: the CSS property \"\xC2\xA0width\""},
        {"<script>\n\x1A</script>", "Page.HTM:2:1: Uncaught SyntaxError"},
        {"<script>\ndocument.head.attachShadow({})</script>",
         "Page.HTM:2:27: Uncaught TypeError: document.head.attachShadow is not a function"},
        {"<script>if (!self) throw 2;\n  throw 1</script>", "Page.HTM:2:3: Uncaught 1\n"},
        {"<script>if (!self) throw 'no';\nPromise.reject('no!')</script>",
         "Page.HTM:2:9: Uncaught (in promise) no!\n"},
        {"<script>if (!self) throw Error();\nthrow { a: 1 }</script>",
         "Uncaught { a: 1 }\n    perhaps at Page.HTM:2:1\n"},
        {"<script>\nif (!self) throw 1;\nthrow 1</script>",
         "Uncaught 1\n    perhaps at Page.HTM:2:12\n    perhaps at Page.HTM:3:1\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(run_page(cases[i][0], "").err, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_and_folder_names_change_nothing),
        cmocka_unit_test(another_encoding_is_named_with_its_file_and_line),
        cmocka_unit_test(a_fetched_text_in_another_encoding_is_named_once),
        cmocka_unit_test(urls_find_files_with_odd_names),
        cmocka_unit_test(older_and_rarer_spellings_are_understood),
        cmocka_unit_test(a_failed_import_stops_only_its_own_inline_module),
        cmocka_unit_test(inserted_scripts_keep_their_order_unless_they_are_async),
        cmocka_unit_test(what_cannot_be_done_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
