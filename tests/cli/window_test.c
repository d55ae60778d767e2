/* The command's HUD, timeline and reloading. The windows are SDL's that show nothing. */
#include "cli/command.h"
#include "cli/picture.h"

#define IN_A_WINDOW "SDL_VIDEODRIVER=dummy frameloop run --window "

enum { TASK_COLOR = 0xE69F00, MARK_COLOR = 0xFF7A5C };

static int set_up(void **state) {
    int failed = enter_scratch_folder(state);
    write_file("janky.html", "<div id=box style='width: 9px; height: 9px; background: teal'></div><script>\n"
                             "requestAnimationFrame(function move(time) {\n"
                             "  box.style.marginLeft = time % 500 + 'px'; requestAnimationFrame(move) });\n"
                             "setTimeout(() => frameloop.work(120), 100)</script>");
    write_file("still.js", "setTimeout(() => {}, 20 * 86400e3)");
    return failed;
}

typedef struct {
    int width, height, count;
} census;

/* Counts the pixels of one colour. */
static census survey(const char *file, uint32_t color) {
    g_autofree picture *p = picture_read(file);
    census c = {p->width, p->height, 0};
    for (int i = 0; i < c.width * c.height; i++)
        c.count += p->pixels[i] == color;
    return c;
}

static void the_report_is_the_same_headless_in_a_window_and_with_pictures(void **state) {
    (void)state;
    outcome o =
        shell("frameloop run janky.html --duration 300ms --report plain.json && "
              "frameloop run janky.html --duration 300ms --report hud.json --hud --screenshot h.png "
              "--timeline t.png && " IN_A_WINDOW
              "janky.html --clock virtual --duration 300ms --report window.json --screenshot w.png && "
              "cmp plain.json hud.json && cmp plain.json window.json");
    assert_int_equal(o.code, 0);
    assert_int_not_equal(json_figure("plain.json", "frames.dropped"), 0);
    assert_int_equal(survey("w.png", 0).height, 600);
}

static void the_hud_stands_below_the_page_at_any_size(void **state) {
    (void)state;
    assert_int_equal(
        shell("frameloop run janky.html --duration 90ms --hud --screenshot before.png && "
              "frameloop run janky.html --duration 300ms --hud --screenshot after.png && "
              "frameloop run janky.html --duration 300ms --hud --screenshot dot.png --viewport 1x1 && "
              "frameloop run janky.html --duration 300ms --hud --screenshot dense.png --scale 2")
            .code,
        0);
    census before = survey("before.png", TASK_COLOR), after = survey("after.png", TASK_COLOR);
    assert_int_equal(after.width, 800);
    assert_in_range(after.height, 700, 800);
    assert_true(after.count > before.count + 2000);
    assert_int_equal(survey("after.png", 0x008080).count, 81);
    assert_int_equal(survey("dense.png", 0).height, 2 * after.height);
    assert_int_equal(survey("dot.png", 0).width, 1);
}

static void a_timeline_marks_drops_and_is_the_same_every_time(void **state) {
    (void)state;
    assert_int_equal(
        shell("for n in 1 2; do frameloop run janky.html --duration 1s --timeline $n.png; done && "
              "frameloop run janky.html --duration 30s --timeline long.png && "
              "frameloop run still.js --timeline still.png && cmp 1.png 2.png")
            .code,
        0);
    census only_the_legend = survey("still.png", MARK_COLOR);
    assert_int_equal(only_the_legend.width, 1920);
    assert_int_equal(only_the_legend.height, 1080);
    assert_true(survey("1.png", MARK_COLOR).count > 3 * only_the_legend.count);
    assert_true(survey("long.png", MARK_COLOR).count > only_the_legend.count);
}

static void wrong_usage_is_refused_before_the_run(void **state) {
    (void)state;
    outcome o = shell("frameloop run still.js --profile node --timeline t.png");
    assert_int_equal(o.code, 2);
    assert_contains(o.err, "--timeline needs --profile");
    o = shell("frameloop run still.js --timeline nowhere/t.png");
    assert_int_equal(o.code, 2);
    assert_contains(o.err, "nowhere");
}

static void saving_a_page_or_its_script_reloads_it_and_only_the_last_run_has_outputs(void **state) {
    (void)state;
    write_file("live.html", "<body style='background: red'><script src=live.js></script>");
    write_file("live.js", "console.log('first')");
    outcome o = shell("seen() { for i in $(seq 600); do grep -q \"$1\" log && return; sleep 0.05; done; }\n"
                      ": > log; " IN_A_WINDOW "live.html --duration 60s --screenshot last.png >> log 2>&1 &\n"
                      "seen first; echo 'console.log(\"second\"); for (;;);' > new; mv new live.js\n"
                      "seen second; printf '\\377' > live.html\n"
                      "seen UTF-8; ls last.png; printf '<script>\\nlet = ;</script>' > live.html\n"
                      "seen SyntaxError; kill $!; wait; cat log");
    assert_contains(o.out, "first\nframeloop: reloading live.html\nsecond\n");
    assert_contains(o.out, "live.html:1: this is not UTF-8");
    assert_contains(o.out, "live.html:2:7: Uncaught SyntaxError");
    assert_null(strstr(o.out, "last.png"));
    assert_null(strstr(o.out, "Sanitizer"));
    assert_int_equal(survey("last.png", 0xFF0000).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_is_the_same_headless_in_a_window_and_with_pictures),
        cmocka_unit_test(the_hud_stands_below_the_page_at_any_size),
        cmocka_unit_test(a_timeline_marks_drops_and_is_the_same_every_time),
        cmocka_unit_test(wrong_usage_is_refused_before_the_run),
        cmocka_unit_test(saving_a_page_or_its_script_reloads_it_and_only_the_last_run_has_outputs),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
