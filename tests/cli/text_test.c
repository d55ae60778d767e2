/* One page full of control characters, bad bytes and markup, through every output of the command. */
#include "cli/command.h"

#include <stdbool.h>

/* ESC, BEL, CR, the C1 control CSI, a right-to-left override, a byte that is not UTF-8, a line end, and
 * markup. */
#define NAME "-\033[2J\a\r\xC2\x9B\xE2\x80\xAE\xFF\n<b>&%s\""
#define SPELLED_NAME "-\\x1b[2J\\x07\\x0d\\x9b\\u202e\\xff\\x0a<b>&%s\""
#define MENDED_NAME "-\033[2J\a\r\xC2\x9B\xE2\x80\xAE\\xff\\x0a<b>&%s\""
/* How the page's own text starts. */
#define TEXT "<i>\033]0;x\a\r\xC2\x9B\xE2\x80\xAE"
#define SPELLED_TEXT "<i>\\x1b]0;x\\x07\\x0d\\x9b\\u202e"

static const char page[] =
    "<title>\033[2J\xE2\x80\xAE</title><body><script>\n"
    "const text = '<i>\\x1b]0;x\\x07\\r\\x9b\\u202e\\u2066\\u2028\\x7f\\ud800&%n\\0</span>';\n"
    "const named = (f) => Object.defineProperty(f, 'name', {value: 'f' + text});\n"
    "const boxes = ['id', 'className'].map((key) => Object.assign(document.createElement('p'), {[key]: "
    "text}));\n"
    "document.body.append(...boxes); document.title = text; let x = 0;\n"
    "setInterval(named(() => { x++; for (const box of boxes) box.style.marginLeft = x + 'px' }), 7);\n"
    "setTimeout(named(() => { boxes[0].style.width = '9px'; boxes[0].offsetTop; frameloop.work(60) }), 50);\n"
    "setTimeout(() => console.log(text), 20); requestAnimationFrame(() => console.error(text));\n"
    "performance.mark(text); performance.measure(text); fetch(text).catch(() => {});\n"
    "addEventListener(text, named(() => console.log('\033\xE2\x80\xAE'))); dispatchEvent(new Event(text));\n"
    "boxes[0].style.setProperty('color', text);\n"
    "setTimeout(named(() => { throw new Error(text) }), 190);\n"
    "</script>";

static int set_up(void **state) {
    int failed = enter_scratch_folder(state);
    write_file(NAME ".html", page);
    write_file("in.jsonl", "{\"at_ms\": 9, \"type\": \"keydown\", \"key\": \"\\u001b\\u009b\\u202e\"}\n"
                           "{\"at_ms\": 9, \"type\": \"click\", \"target\": \"[a='\\u001b\\u202e']\"}");
    g_setenv("NAME", NAME, true);
    return failed;
}

static void assert_is_inert(const char *text) {
    assert_true(g_utf8_validate(text, -1, NULL));
    assert_null(strstr(text, "WARNING")); /* GLib's and Pango's */
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool ends_line = c == '\n' || (c == '\r' && at[1] == '\n');
        if (!ends_line && (g_unichar_iscntrl(c) || c == 0x202E || c == 0x2066 || c == 0x2028))
            fail_msg("U+%04X before: %.60s", c, g_utf8_next_char(at));
    }
}

/* What a terminal is sent. With no colours, it should get no control character at all. */
static const char *screen_of(const char *command, const char *options) {
    outcome run =
        shell("SDL_VIDEODRIVER=dummy TERM=dumb COLUMNS=999 script -qec 'frameloop %s \"./$NAME.html\" "
              "--duration 200ms --input in.jsonl --viewport 400x90 %s' /dev/null | tr '\\0' '\\1'",
              command, options);
    assert_is_inert(run.out);
    return run.out;
}

static bool has_string(json_t *json, const char *part) {
    const char *key;
    size_t index;
    json_t *value;
    bool has = json_is_string(json) && strstr(json_string_value(json), part);
    json_object_foreach(json, key, value) has |= has_string(value, part);
    json_array_foreach(json, index, value) has |= has_string(value, part);
    return has;
}

static void assert_json_holds(const char *text, const char *part) {
    assert_is_inert(text);
    json_auto_t *json = json_loads(text, JSON_ALLOW_NUL, NULL);
    assert_true(has_string(json, part));
}

static void tables_and_messages_spell_it_out(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"run", "--budget \"forced_layouts<=0\"", "a timer moves #" SPELLED_TEXT},
        {"run", "--window --clock virtual", "ms in f" SPELLED_TEXT},
        {"run", "--report \"none/$NAME\"", "cannot write none/" SPELLED_NAME},
        {"run", "\"--$NAME\"", "unknown option --" SPELLED_NAME},
        {"compare", "--hz 30,60", "\n#" SPELLED_TEXT},
        {"explain", "", "> " SPELLED_TEXT},
        {"explore", "--effort 0.01", SPELLED_NAME ".html:12:"},
        {"step", "--headless", "prints “" SPELLED_TEXT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *screen = screen_of(cases[i][0], cases[i][1]);
        assert_contains(screen, cases[i][2]);
        assert_contains(screen, SPELLED_NAME);
    }
}

static void a_pipe_gets_what_the_program_wrote_as_utf8(void **state) {
    (void)state;
    outcome run = shell("frameloop run \"./$NAME.html\" --duration 200ms 2>&1 | tr -d '\\0'");
    assert_contains(run.out, "Uncaught Error: " TEXT);
    assert_true(g_utf8_validate(run.out, -1, NULL));
}

static void json_keeps_it_as_strings(void **state) {
    (void)state;
    screen_of("run", "--report r.json --trace t.json --record-input i.jsonl");
    static const char *const commands[] = {
        "cat r.json",
        "cat t.json",
        "frameloop compare \"./$NAME.html\" --duration 200ms --hz 30,60 --json",
        "frameloop explain \"./$NAME.html\" --duration 200ms --json",
        "frameloop explore \"./$NAME.html\" --duration 200ms --effort 0.01 --json",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *text = shell("%s", commands[i]).out;
        assert_json_holds(text, TEXT);
        assert_json_holds(text, i == 1 ? "%1B%5B2J" : MENDED_NAME); /* a trace has URLs */
    }
    assert_json_holds(shell("grep keydown i.jsonl").out, "\033\xC2\x9B\xE2\x80\xAE");
}

static void pictures_and_films_take_it_too(void **state) {
    (void)state;
    screen_of("run",
              "--hud --screenshot \"$NAME.png\" --timeline t.png --video \"$NAME.mp4\" --frames \"$NAME\"");
    screen_of("step", "--scale 0.25 --screenshot step.png");
    screen_of("step", "--window");
    screen_of("compare", "--hz 30,60 --hud --window --screenshot tiles.png");
    outcome files = shell("for file in \"$NAME.png\" \"$NAME.mp4\" \"$NAME/frame-000000.png\" t.png step.png "
                          "tiles.png; do test -s \"$file\" || echo \"$file\"; done");
    assert_string_equal(files.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_and_messages_spell_it_out),
        cmocka_unit_test(a_pipe_gets_what_the_program_wrote_as_utf8),
        cmocka_unit_test(json_keeps_it_as_strings),
        cmocka_unit_test(pictures_and_films_take_it_too),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
