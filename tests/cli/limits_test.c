/* The limits of docs/limits.md, each tried as a user would meet it, under a cap on memory and time. */
#include "cli/command.h"

#include <stdbool.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) /* they reserve terabytes of addresses */
#define CAN_CAP false
#else
#define CAN_CAP true
#endif

enum { USUAL_CAP = 512, MANY = 50000 };

/* The cap on time is on the processor's, so a busy machine does not trip it. */
static outcome capped(int mib, const char *command) {
    return CAN_CAP ? shell("ulimit -t 60; ulimit -v %d; %s", mib << 10, command) : shell("%s", command);
}

static void assert_refused(outcome run, const char *place, const char *cause) {
    assert_contains(run.err, cause);
    assert_int_equal(run.code, 3);
    g_autofree char *last = g_strchomp(g_strdup(run.err));
    const char *line = strrchr(last, '\n') ? strrchr(last, '\n') + 1 : last;
    assert_true(g_str_has_prefix(line, "frameloop: "));
    assert_contains(line, place);
    assert_contains(line, cause);
}

/* In `part`, "#" stands for a number that goes up. */
static char *repeated(const char *start, const char *part, int count, const char *end) {
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++)
        for (const char *at = part; *at; at++)
            *at == '#' ? g_string_append_printf(text, "%d", i) : (void)g_string_append_c(text, *at);
    return g_string_free(g_string_append(text, end), false);
}

static outcome run_file(const char *name, const char *text, const char *options) {
    write_file(name, text);
    g_autofree char *command = g_strdup_printf("frameloop run %s %s", name, options);
    return capped(USUAL_CAP, command);
}

static void markup_is_refused_while_it_is_parsed(void **state) {
    (void)state;
    static const char *const pages[][4] = {
        {"", "<div>", "", "512 deep"},
        {"", "<b>", "", "512 deep"},
        {"", "<b><div></b>", "", "512 deep"},
        {"", "<a><div>", "", "512 deep"},
        {"", "<table><tr><td>", "", "512 deep"},
        {"<table>", "<i id=#>", "", "512 deep"},
        {"", "<template>", "", "512 deep"},
        {"<svg>", "<g>", "", "512 deep"},
        {"<p><div", " a#", ">", "1024 attributes"},
        {"<p></div", " a#", ">", "1024 attributes"},
        {"", "<body a#><br>", "", "1024 attributes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autofree char *markup = repeated(pages[i][0], pages[i][1], MANY, pages[i][2]);
        g_autofree char *page = g_strconcat("\n", markup, NULL);
        assert_refused(run_file("a.html", page, ""), "a.html:2: ", pages[i][3]);
        g_autofree char *script = g_strdup_printf("\n\ndocument.documentElement.innerHTML = '%s'", markup);
        assert_refused(run_file("a.js", script, ""), "a.js:3: ", pages[i][3]);
    }
}

static void markup_that_aborts_the_parser_gets_only_our_message(void **state) {
    (void)state;
    outcome run = run_file("a.html", "<table><svg><select><title><select><td>", "");
    assert_true(run.code == 0 || g_str_has_prefix(run.err, "frameloop: a.html: the HTML parser cannot read"));
    assert_ptr_equal(strchr(run.err, '\n'), strrchr(run.err, '\n'));
}

static void the_deepest_tree_is_drawn_copied_and_freed(void **state) {
    (void)state;
    static const char *const styles[] = {
        "",
        "display: inline; border: 1px solid",
        "display: inline-block; position: sticky; top: 0; overflow: auto; border-radius: 2px",
        "display: flex; flex-flow: column wrap; align-items: center",
        "float: left; animation: fade 20ms",
        "position: absolute; opacity: .99; rotate: 1deg",
    };
    g_autofree char *tree = repeated("<body>", "<div>", 511, "");
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        g_autofree char *page = g_strdup_printf(
            "<!doctype html><style>@keyframes fade { to { opacity: .5 } } div { %s }</style>"
            "<script>onload = () => { const all = document.querySelectorAll('div'), last = all[all.length - "
            "1];"
            "last.textContent = 'x'; last.getBoundingClientRect(); last.click(); "
            "document.elementFromPoint(9, 9);"
            "console.log(all.length, document.body.cloneNode(true).innerHTML.length) }</script>%s",
            styles[i], tree);
        for (int is_real = 0; is_real < 2; is_real++) { /* the real clock has a thread for the page */
            outcome run = run_file("a.html", page, is_real ? "--clock real" : "--screenshot a.png");
            assert_string_equal(run.out, "511 5622\n");
            assert_int_equal(run.code, 0);
        }
    }
}

static void style_sheets_are_refused_by_name(void **state) {
    (void)state;
    static const char *const pages[][4] = {
        {"\n<style>", "a {", "", "64 deep"},
        {"\n<style>", ":is(", "", "64 deep"},
        {"\n<style>@media ", "(", "", "64 deep"},
        {"\n<p style='top: ", "calc(", "'>", "64 deep"},
        {"\n<script>document.querySelector('", ":not(", "')</script>", "64 deep"},
        {"\n<script>matchMedia('", "(", "')</script>", "64 deep"},
        {"\n<style>", "@import 'empty.css';", "", "256 files"},
    };
    write_file("empty.css", "");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autofree char *page = repeated(pages[i][0], pages[i][1], 1000, pages[i][2]);
        assert_refused(run_file("a.html", page, ""), "a.html:2: ", pages[i][3]);
    }
    static const char *const variables[][2] = {{"var(--v${i + 1})", "chain of var()"},
                                               {"${i < 60 ? `var(--v${i + 1}) `.repeat(2) : 1}", "1 MiB"}};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_autofree char *script =
            g_strdup_printf("for (let i = 0; i < 300; i++) document.body.style.setProperty('--v' + i, `%s`)",
                            variables[i][0]);
        assert_refused(run_file("a.js", script, ""), "a.js", variables[i][1]);
    }
}

static void style_at_the_greatest_depth_applies(void **state) {
    (void)state;
    const char *script =
        "const nest = (open, core, close, n = 64) => open.repeat(n) + core + close.repeat(n);"
        "const b = document.body, rules = nest('@media all {', 'body { z-index: 2 }', '}', 63);"
        "b.style.order = nest('calc(', 1, ')'); b.style.color = nest('light-dark(', 'red', ', blue)');"
        "document.head.innerHTML = `<style>${rules}</style>`;"
        "const { order, color, zIndex } = getComputedStyle(b);"
        "console.log(order, color, zIndex, b.matches(nest(':is(', 'body', ')')),"
        "  matchMedia(nest('(', 'min-width: 1px', ')')).matches)";
    outcome run = run_file("a.js", script, "");
    assert_string_equal(run.err, "");
    assert_string_equal(run.out, "1 rgb(255, 0, 0) 2 true true\n");
}

static void what_a_script_builds_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const scripts[][2] = {
        {"\nfor (let e = document.body;;) e = e.appendChild(document.createElement('p'))", "512 deep"},
        {"\nfor (let i = 0;; i++) document.body.setAttribute('a' + i, '')", "1024 attributes"},
        {"const c = document.createElement('canvas'); c.width = c.height = 2e4;\n"
         "c.getContext('2d').fillRect(0, 0, 1, 1)",
         "64 megapixels"},
        {"const c = document.createElement('canvas').getContext('2d');\nfor (;;) c.rect(0, 0, 1, 1)",
         "2 million points"},
        {"\nfor (;;) frameloop.work(2e9)", "146 years"},
        {"\nnew ArrayBuffer(2e9)", "a script may use 1024 MiB"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        assert_refused(run_file("a.js", scripts[i][0], ""), "a.js:2:", scripts[i][1]);
    write_file("a.js",
               "const p = document.createElement('p');\nfor (;;) p.append('', '', '', '', '', '', '', '')");
    assert_refused(capped(2048, "frameloop run a.js"), "a.js:2:", "1000000 nodes");
    if (!CAN_CAP)
        return;
    /* Styling these as well would take 3 GB. */
    write_file("a.js", "\nfor (;;) document.body.append(document.createElement('p'))");
    assert_refused(capped(2048, "frameloop run a.js"), "a.js:2:", "1000000 nodes");
}

static void deep_data_is_an_error_that_a_script_can_catch(void **state) {
    (void)state;
    outcome run = run_file("a.js",
                           "let deep = []; for (let i = 0; i < 3e5; i++) deep = [deep];"
                           "for (const f of [() => JSON.parse('['.repeat(1e6)), () => eval('('.repeat(1e6)),"
                           "  () => structuredClone(deep), () => deep.flat(1 / 0), () => String(deep)])"
                           "  try { f() } catch { console.log('caught') }",
                           "");
    assert_string_equal(run.out, "caught\ncaught\ncaught\ncaught\ncaught\n");
    assert_int_equal(run.code, 0);
}

static void large_and_endless_files_are_refused(void **state) {
    (void)state;
    shell("truncate -s 257M huge.css; ln -s /dev/zero zero.js;"
          "printf '\\211PNG\\r\\n\\32\\n\\0\\0\\0\\15IHDR\\0\\0\\165\\60\\0\\0\\165\\60' > huge.png");
    assert_refused(run_file("a.html", "\n<link rel=stylesheet href=huge.css>", ""), "a.html:2: ", "256 MiB");
    assert_refused(run_file("a.html", "\n<img src=huge.png>", ""), "a.html:2: ", "64 megapixels");
    assert_refused(capped(1024, "frameloop run zero.js"), "zero.js", "256 MiB");
    assert_refused(capped(1024, "mkfifo pipe.js; yes > pipe.js & frameloop run pipe.js"), "pipe.js",
                   "256 MiB");
    assert_refused(capped(1024, "yes | frameloop run a.html --input -"), "", "256 MiB");
}

static void a_million_timers_can_be_pending(void **state) {
    (void)state;
    write_file("a.js", "let n = 0; const f = () => ++n == 1e6 && console.log(n);"
                       "for (let i = 0; i < 1e6; i++) setTimeout(f, i % 1000)");
    assert_string_equal(capped(1024, "frameloop run a.js").out, "1000000\n");
    assert_string_equal(capped(1024, "frameloop run a.js --profile node").out, "1000000\n");
}

/* Each keeps its memory outside the script's heap. */
static const char *const hogs[] = {
    "const t = 'x'.repeat(1e6); for (;;) document.body.append(t)",
    "const t = 'x'.repeat(1e5); for (let i = 0;; i++) document.body.style.setProperty('--a' + i, t)",
    "for (const all = [];;) { const c = document.createElement('canvas'); all.push(c); c.width = c.height = "
    "1e3;"
    "  c.getContext('2d').fillRect(0, 0, 1e3, 1e3) }",
    "new MutationObserver(() => {}).observe(document.body, { attributeOldValue: true });"
    "const t = 'x'.repeat(1e6); for (;;) document.body.title = t",
    "for (;;) { document.body.insertAdjacentHTML('beforeend', '<p>text'.repeat(2000)); "
    "document.body.offsetTop }",
    "for (const all = [];;) all.push(document.body.cloneNode(true), document.createElement('p'))",
    "for (;;) document.body.animate({ opacity: [0, 1] }, 1e6)",
};

static void the_system_running_out_of_memory_gives_one_line(void **state) {
    (void)state;
    if (!CAN_CAP)
        skip();
    for (size_t i = 0; i < G_N_ELEMENTS(hogs); i++) {
        write_file("a.js", hogs[i]);
        outcome run =
            capped(i % 2 ? 144 : 96, i % 2 ? "frameloop run a.js --clock real" : "frameloop run a.js");
        assert_refused(run, "", "out of memory");
        assert_string_equal(strchr(run.err, '\n'), "\n");
    }
    write_file("a.js", "document.body.style.background = 'red'");
    assert_refused(capped(USUAL_CAP, "frameloop run a.js --viewport 16384x16384 --screenshot a.png"), "",
                   "out of memory");
}

/* `ulimit -m` lowers the limit, which is slow to reach. */
static void the_whole_process_is_held_to_a_limit_on_memory(void **state) {
    (void)state;
    if (!CAN_CAP)
        skip();
    for (size_t i = 0; i < G_N_ELEMENTS(hogs); i++) {
        write_file("a.js", hogs[i]);
        assert_refused(capped(4096, "ulimit -m 65536; frameloop run a.js"), "", "the process may use 48 MiB");
    }
}

static void the_task_limit_reaches_into_built_ins(void **state) {
    (void)state;
    write_file(
        "a.js",
        "console.log('before'); process.on('exit', () => [].indexOf.call({ length: 2 ** 53 - 1 }, 1))");
    outcome run = capped(USUAL_CAP, "frameloop run a.js --task-limit 10ms --profile node");
    assert_refused(run, "", "--task-limit");
    assert_string_equal(run.out, "before\n");
    assert_refused(
        run_file("a.js", "const a = new Float64Array(4e6);\nfor (;;) a.fill(1)", "--task-limit 10ms"), "",
        "--task-limit");
    assert_refused(run_file("a.js", "\nframeloop.work(2e9)", "--task-limit 10ms --clock real"),
                   "a.js:2:", "--task-limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_is_refused_while_it_is_parsed),
        cmocka_unit_test(markup_that_aborts_the_parser_gets_only_our_message),
        cmocka_unit_test(the_deepest_tree_is_drawn_copied_and_freed),
        cmocka_unit_test(style_sheets_are_refused_by_name),
        cmocka_unit_test(style_at_the_greatest_depth_applies),
        cmocka_unit_test(what_a_script_builds_is_refused_at_its_line),
        cmocka_unit_test(deep_data_is_an_error_that_a_script_can_catch),
        cmocka_unit_test(large_and_endless_files_are_refused),
        cmocka_unit_test(a_million_timers_can_be_pending),
        cmocka_unit_test(the_system_running_out_of_memory_gives_one_line),
        cmocka_unit_test(the_whole_process_is_held_to_a_limit_on_memory),
        cmocka_unit_test(the_task_limit_reaches_into_built_ins),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
