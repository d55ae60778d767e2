/* The stepper: what its board says at each step, its controls, its window, and its exports. */
#include "cli/command.h"
#include "with_script/step/board.h"
#include "with_script/step/words.h"

#include <frameloop/css.h>

#define AWAITING                                    \
    "setTimeout(() => console.log('定时器'));\n" \
    "async function main() {\n"                     \
    "  await null; // 等待\n"                     \
    "  console.log('<b>resumed</b>');\n"            \
    "}\n"                                           \
    "main();\n"                                     \
    "console.log('sync');\n"

static struct {
    take take;
    player player;
    board *board;
    fl_pixels pixels;
    char *text;
} s;

static int close_take(void **state) {
    (void)state;
    board_destroy(s.board);
    take_close(&s.take);
    g_free(s.text);
    memset(&s, 0, sizeof s);
    return 0;
}

static void draw(void) {
    assert_int_equal(board_draw(s.board, &s.player, &s.pixels), FL_OK);
}

static void open_take(const char *file, const char *source, const char *profile) {
    write_file(file, source);
    options o = {.command = "step", .operand = file, .loop.profile = fl_profile_find(profile)};
    assert_int_equal(take_open(&s.take, &o, NULL), EXIT_FINISHED);
    take_record(&s.take);
    s.player = (player){&s.take, file, .speed = USUAL_SPEED, .has_controls = true};
    assert_int_equal(board_create((fl_viewport){BOARD_WIDTH, BOARD_HEIGHT, 1}, &s.board), FL_OK);
    draw();
}

static fl_node *find(const char *selector) {
    return fl_node_query_first(fl_document_body(board_document(s.board)), selector);
}

static const char *text_of(const char *selector) {
    g_free(s.text);
    return s.text = find(selector) ? fl_node_text_content(find(selector)) : g_strdup("(none)");
}

static void go_on_to(const char *words) {
    for (bool is_found = false; !is_found;) {
        assert_true(s.player.stop + 1 < take_stop_count(&s.take));
        player_act(&s.player, ACTION_FORWARD);
        moment m = take_moment(&s.take, s.player.stop);
        g_autofree char *sentence = words_for_moment(&m);
        is_found = strstr(sentence, words);
    }
    draw();
}

static void press(const char *key, bool shift) {
    fl_input input = {.type = FL_INPUT_KEY_DOWN, .shift = shift};
    g_strlcpy(input.key, key, sizeof input.key);
    player_act(&s.player, action_of_key(&input));
    draw();
}

static int count_pixels(uint32_t color) {
    int count = 0;
    for (int y = 0; y < s.pixels.height; y++)
        for (int x = 0; x < s.pixels.width; x++) {
            uint32_t word;
            memcpy(&word, s.pixels.data + (ptrdiff_t)y * s.pixels.stride + (ptrdiff_t)x * 4, sizeof word);
            count += (word & 0xFFFFFF) == color;
        }
    return count;
}

static void every_part_follows_the_step(void **state) {
    (void)state;
    open_take("a.js", AWAITING, "chromium");
    go_on_to("prints “sync”");
    assert_contains(text_of(".source .now"), "7console.log('sync');");
    assert_contains(text_of(".stack"), "line 7");
    assert_contains(text_of(".panel.micro"), "await");
    assert_contains(text_of(".right"), "will print “定时器”");
    assert_string_equal(text_of(".stage.now"), "One task");
    go_on_to("prints “<b>resumed</b>”");
    assert_string_equal(text_of(".console .body"), "sync▶<b>resumed</b>");
    assert_null(find("b"));
    assert_contains(text_of(".stack"), "main");
    assert_string_equal(text_of(".panel.micro .body"), "empty");
    assert_string_equal(text_of(".stage.now"), "All microtasks");
    assert_contains(text_of(".source"), "// 等待");
    assert_null(find(".page"));
    press("End", false);
    assert_contains(text_of(".console"), "定时器");
    assert_null(find(".item"));
}

static void node_has_phases_and_ticks(void **state) {
    (void)state;
    open_take("n.js", "setImmediate(() => process.nextTick(() => console.log('tick')))", "node");
    press("f", false);
    assert_string_equal(text_of(".stage.now"), "check");
    go_on_to("in the nextTick queue");
    assert_non_null(find(".panel.tick .item.now"));
    go_on_to("prints “tick”");
    assert_string_equal(text_of(".stage.now"), "All nextTicks");
    assert_string_equal(text_of(".stage.around"), "check");
}

static void a_step_looks_the_same_from_both_sides(void **state) {
    (void)state;
    open_take("a.js", AWAITING, "chromium");
    g_autoptr(GPtrArray) sums = g_ptr_array_new_with_free_func(g_free);
    size_t count = take_stop_count(&s.take);
    for (size_t i = 0; i < 2 * count; i++) {
        size_t size = (size_t)s.pixels.height * (size_t)s.pixels.stride;
        g_ptr_array_add(sums, g_compute_checksum_for_data(G_CHECKSUM_MD5, s.pixels.data, size));
        press(i < count ? "ArrowRight" : "ArrowLeft", false);
    }
    for (size_t i = 0; i < count; i++)
        assert_string_equal(sums->pdata[i], sums->pdata[2 * count - 1 - i]);
    assert_string_not_equal(sums->pdata[0], sums->pdata[1]);
}

static void the_page_changes_only_after_its_frame(void **state) {
    (void)state;
    open_take("p.html",
              "<div id=box style='height: 50px; width: 50px; background: #f00'></div><script>\n"
              "setTimeout(() => { box.style.background = '#00f'; console.log('set') }, 100)</script>",
              "chromium");
    go_on_to("prints “set”");
    assert_int_equal(count_pixels(0xFF0000), 2500);
    size_t before = s.player.stop;
    press("f", false);
    assert_contains(text_of(".sentence"), "A frame begins");
    assert_int_equal(count_pixels(0x0000FF), 0);
    press("ArrowUp", false);
    assert_contains(text_of(".sentence"), "100 ms");
    press("F", true);
    assert_true(s.player.stop < before);
    press("End", false);
    assert_int_equal(count_pixels(0x0000FF), 2500);
    press("p", false);
    assert_null(find(".stack"));
    assert_non_null(find(".page canvas"));
}

static void buttons_and_the_bar_are_found_at_any_size(void **state) {
    (void)state;
    open_take("a.js", AWAITING, "chromium");
    board_resize(s.board, (fl_viewport){640, 400, 1});
    draw();
    assert_int_equal(s.pixels.width, 640);
    fl_rect button = fl_node_bounds(find(".button.main")), bar = fl_node_bounds(find(".scrub"));
    assert_int_equal(board_find(s.board, (fl_point){button.x / 2 + 9, button.y / 2 + 9}).action,
                     ACTION_FORWARD);
    board_spot middle = board_find(s.board, (fl_point){320, bar.y / 2 + 5});
    assert_int_equal(middle.action, ACTION_SCRUB);
    assert_between(middle.along, 0.49, 0.51);
    assert_int_equal(board_find(s.board, (fl_point){100, 120}).pane, PANE_SOURCE);
}

static void long_things_show_only_what_fits(void **state) {
    (void)state;
    g_autofree char *lines = g_strnfill(5000, '\n'), *padding = g_strnfill(100000, ';');
    g_autofree char *source = g_strconcat(lines, "for (let i = 0; i < 3000; i++) queueMicrotask(() => {});\n",
                                          padding, "console.log('far'.repeat(1e5))", NULL);
    open_take("long.js", source, "chromium");
    player_go(&s.player, 3000);
    go_on_to("prints “far");
    assert_contains(text_of(".source .body"), "console.");
    assert_contains(text_of(".panel.micro .title"), "3000");
    assert_contains(text_of(".panel.micro .more"), "and 29");
    assert_in_range(strlen(text_of(".halves")), 100, 5000);
    s.player.scrolls[PANE_MICROTASKS] = 1000000;
    s.player.scrolls[PANE_SOURCE] = -1000000;
    draw();
    assert_null(find(".panel.micro .more"));
    assert_string_equal(text_of(".source .number"), "1");
}

static void an_error_shows_with_its_line_at_every_step(void **state) {
    (void)state;
    open_take("bad.js", "console.error('only a log');\nsetTimeout(() => missing())", "chromium");
    assert_contains(text_of(".error"), "bad.js:2");
    press("e", false);
    assert_contains(text_of(".console"), "ReferenceError");
    assert_contains(text_of(".source .now"), "2setTimeout");
}

static void so_does_a_syntax_error_under_node(void **state) {
    (void)state;
    open_take("bad.js", "console.log(1);\nlet = ;", "node");
    press("e", false);
    assert_contains(text_of(".sentence"), "bad.js:2:7: Uncaught SyntaxError");
    assert_contains(text_of(".source .now"), "2let = ;");
}

static void a_reel_stays_within_its_budget_and_owns_up_to_gaps(void **state) {
    (void)state;
    enum { SIDE = 64, BUDGET = 400000 };
    static uint32_t words[SIDE * SIDE];
    fl_pixels pixels = {(void *)words, SIDE, SIDE, SIDE * 4, 1, &(fl_pixel_rect){0, 0, SIDE, SIDE}, 1};
    reel *r = reel_create(BUDGET);
    for (uint32_t frame = 0; frame < 2000; frame++) {
        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            words[i] = frame << 12 | i;
        (frame < 1999 ? reel_add : reel_end)(r, &pixels, frame);
    }
    assert_in_range(reel_bytes(r), BUDGET / 2, BUDGET + 3 * sizeof words);
    for (uint32_t frame = 0; frame < 2000; frame++) {
        reel_still still = reel_find(r, frame);
        assert_int_equal(still.is_outdated, still.since != frame);
        assert_true(!still.is_outdated || (frame > 10 && frame < 1999));
        cairo_surface_t *picture = reel_develop(r, still.index);
        const uint32_t *developed = (const void *)cairo_image_surface_get_data(picture);
        assert_int_equal(developed[SIDE * SIDE - 1] & 0xFFFFFF, still.since << 12 | (SIDE * SIDE - 1));
        cairo_surface_destroy(picture);
    }
    reel_destroy(r);
}

static void saving_reloads_even_from_an_endless_loop(void **state) {
    (void)state;
    write_file("live.js", "throw 'first'");
    outcome o = shell("seen() { for i in $(seq 600); do grep -q \"$1\" log && return; sleep 0.05; done; }\n"
                      ": > log; SDL_VIDEODRIVER=dummy frameloop step live.js >> log 2>&1 &\n"
                      "seen first; echo 'for (;;);' > new; mv new live.js\n"
                      "seen reloading; printf '\\377' > live.js\n"
                      "seen UTF-8; printf '\\nlet = ;' > live.js\n"
                      "seen SyntaxError; kill $!; wait; cat log");
    assert_contains(o.out, "live.js:1: this is not UTF-8");
    assert_contains(o.out, "live.js:2:7: Uncaught SyntaxError");
    assert_null(strstr(o.out, "Sanitizer"));
}

static void exports_have_a_picture_for_each_step(void **state) {
    (void)state;
    write_file("e.js", "setImmediate(() => console.log('a'))");
    outcome o =
        shell("step() { frameloop step e.js --profile node --headless \"$@\"; }\n"
              "step --frames f --video v.mp4 --screenshot last.png && step --step 2 --screenshot 2.png && "
              "test $(step | wc -l) = $(ls f | wc -l) && test -s v.mp4 && "
              "cmp last.png f/$(ls f | tail -1) && cmp 2.png f/$(ls f | sed -n 2p)");
    assert_string_equal(o.err, "");
    assert_int_equal(o.code, 0);
    write_file("click.html", "<button id=b onclick='console.log(`hit`)'>b</button>");
    write_file("input.jsonl", "{\"at_ms\": 50, \"type\": \"click\", \"target\": \"#b\"}\n");
    assert_contains(shell("frameloop step click.html --headless --input input.jsonl").out, "prints “hit”");
}

static void a_schedule_replays_the_other_order(void **state) {
    (void)state;
    write_file("race.js", "setTimeout(() => console.log('T')); setImmediate(() => console.log('I'))");
    outcome o = shell("for s in $(frameloop explore race.js --profile node | grep -o 'v1:[^ ]*'); do\n"
                      "  frameloop step race.js --headless --schedule $s | grep prints | tr -dc TI; echo\n"
                      "done | sort");
    assert_string_equal(o.out, "IT\nTI\n");
}

static void a_duration_closes_the_window(void **state) {
    (void)state;
    write_file("endless.js", "setInterval(() => {}, 5)");
    assert_int_equal(shell("SDL_VIDEODRIVER=dummy timeout 60 frameloop step endless.js --duration 20ms").code,
                     0);
}

static void wrong_usage_gets_one_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "use --headless"},
        {"--clock real", "virtual clock"},
        {"--window --frames f", "leave out --window"},
        {"--hud", "no option --hud"},
        {"--headless --speed 2", "--speed needs"},
        {"--headless --step 999", "this run has"},
        {"--screenshot nowhere/a.png", "nowhere"},
    };
    write_file("ok.js", "console.log(1)");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome o = shell("frameloop step ok.js %s", cases[i][0]);
        assert_int_equal(o.code, 2);
        assert_contains(o.err, cases[i][1]);
        assert_string_equal(strchr(o.err, '\n'), "\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_part_follows_the_step, close_take),
        cmocka_unit_test_teardown(node_has_phases_and_ticks, close_take),
        cmocka_unit_test_teardown(a_step_looks_the_same_from_both_sides, close_take),
        cmocka_unit_test_teardown(the_page_changes_only_after_its_frame, close_take),
        cmocka_unit_test_teardown(buttons_and_the_bar_are_found_at_any_size, close_take),
        cmocka_unit_test_teardown(long_things_show_only_what_fits, close_take),
        cmocka_unit_test_teardown(an_error_shows_with_its_line_at_every_step, close_take),
        cmocka_unit_test_teardown(so_does_a_syntax_error_under_node, close_take),
        cmocka_unit_test(a_reel_stays_within_its_budget_and_owns_up_to_gaps),
        cmocka_unit_test(saving_reloads_even_from_an_endless_loop),
        cmocka_unit_test(exports_have_a_picture_for_each_step),
        cmocka_unit_test(a_schedule_replays_the_other_order),
        cmocka_unit_test(a_duration_closes_the_window),
        cmocka_unit_test(wrong_usage_gets_one_line),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
