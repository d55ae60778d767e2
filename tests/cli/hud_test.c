/* The HUD from inside: its columns, what it says, and its keys in a window of SDL's that shows nothing. */
#include "support/test.h"
#include "views/hud_state.h"

#include <frameloop/frame.h>

#include <SDL.h>

typedef struct {
    fl_window *window;
    hud *hud;
    fl_loop *loop;
    fl_document *document;
    int frames, page_keys, reloads;
    /* For a run in a window: each draw presses the next of these keys. A dot waits a draw, and a comma waits
     * for the pause to have come. */
    const char *script;
    fl_time last_drawn, pauses[4];
    size_t pause_count;
} scene;

static void animate(fl_loop *loop, fl_time timestamp, void *data) {
    (void)timestamp;
    scene *s = data;
    fl_node_set_style(fl_document_body(s->document), "background", ++s->frames % 2 ? "red" : "blue");
    fl_work(loop, FL_MS(2));
    fl_request_animation_frame(loop, animate, s);
}

static void count_reload(void *data) {
    ((scene *)data)->reloads++;
}

static void count_key(fl_dom_event *event, void *data) {
    (void)event;
    ((scene *)data)->page_keys++;
}

static void open_scene(scene *s, fl_clock clock, bool windowed) {
    const options o = {0};
    fl_viewport viewport = {800, 50, 1};
    fl_window_options chosen = {.viewport = viewport, .panel_height = hud_first_height(&o, viewport)};
    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    if (windowed)
        assert_int_equal(fl_window_open(&chosen, &s->window), FL_OK);
    s->hud = hud_create(&o, s->window, count_reload, s);
    assert_int_equal(fl_loop_create(&(fl_loop_options){.clock = clock, .refresh_hz = 100}, &s->loop), FL_OK);
    assert_int_equal(fl_document_create(s->loop, &viewport, &s->document), FL_OK);
    assert_int_equal(hud_attach(s->hud, s->loop), FL_OK);
    fl_target_on(fl_document_window(s->document), "keydown", count_key, s);
    fl_request_animation_frame(s->loop, animate, s);
}

static void close_scene(scene *s) {
    hud_detach(s->hud);
    fl_document_destroy(s->document);
    fl_loop_destroy(s->loop);
    hud_destroy(s->hud);
    fl_window_close(s->window);
}

static const hud_picture *draw(scene *s) {
    fl_pixels pixels;
    assert_int_equal(fl_compositor_raster(fl_document_compositor(s->document), &pixels), FL_OK);
    assert_int_equal(hud_add_below(s->hud, &pixels), FL_OK);
    return &s->hud->in_picture;
}

static double newest_ms(const scene *s, fl_activity_kind kind) {
    return fl_to_ms(s->hud->record.columns[s->hud->record.column_count - 1].spent[kind]);
}

static void block(fl_loop *loop, void *data) {
    scene *s = data;
    fl_work(loop, FL_MS(150));
    const char *figures = draw(s)->figures.text;
    assert_contains(figures, "busy 0.1 s");
    assert_in_range(strtol(figures, NULL, 10), 13, 14);
    assert_between(newest_ms(s, FL_ACTIVITY_TASK), 140, 150);
    fl_work(loop, FL_MS(50));
    draw(s);
    assert_between(newest_ms(s, FL_ACTIVITY_TASK), 190, 200);
}

static void a_block_grows_while_it_lasts_and_is_then_named(void **state) {
    (void)state;
    scene s = {0};
    fl_metrics *metrics;
    open_scene(&s, FL_CLOCK_VIRTUAL, false);
    assert_int_equal(fl_metrics_create(s.loop, &metrics), FL_OK);
    fl_loop_run_for(s.loop, FL_MS(1505));
    assert_string_equal(draw(&s)->figures.text, "0 dropped   100 fps");
    assert_between(newest_ms(&s, FL_ACTIVITY_FRAME_CALLBACKS), 2, 2.1);

    fl_post_task(s.loop, FL_SOURCE_MESSAGE, block, &s);
    fl_loop_run_for(s.loop, FL_MS(300));
    assert_contains(draw(&s)->news.text, "long-task, 200 ms");
    uint64_t marked = 0;
    for (size_t i = 0; i < s.hud->record.column_count; i++)
        marked += s.hud->record.columns[i].dropped;
    assert_int_equal(marked, fl_metrics_frames(metrics).dropped);
    assert_int_equal(strtol(draw(&s)->figures.text, NULL, 10), marked);
    fl_metrics_destroy(metrics);
    close_scene(&s);
}

static void an_error_is_shown_as_text_and_the_first_one_stays(void **state) {
    (void)state;
    scene s = {0};
    open_scene(&s, FL_CLOCK_VIRTUAL, false);
    hud_show_error(s.hud, "页.html:3:7: <b>\x1b\xff\n    at somewhere");
    hud_show_error(s.hud, "another");
    assert_string_equal(draw(&s)->news.text, "✖ 页.html:3:7: <b>\x1b\xff");
    close_scene(&s);
}

static void press(char name) {
    SDL_Scancode code = name == '<' ? SDL_SCANCODE_LEFT : (SDL_Scancode)(SDL_SCANCODE_F1 + name - '1');
    SDL_Keysym key = {code, .sym = (SDL_Keycode)(code | SDLK_SCANCODE_MASK)};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = key}});
}

static fl_pixels follow_script(int width, float scale, void *data) {
    (void)width, (void)scale;
    scene *s = data;
    const fl_panel *panel = hud_panel(s->hud);
    fl_time now = fl_loop_now(s->loop);
    bool stands = panel->is_paused && !panel->steps && now == s->last_drawn &&
                  (!s->pause_count || now > s->pauses[s->pause_count - 1]);
    s->last_drawn = now;
    if (!*s->script)
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    else if (*s->script == ',' && stands)
        s->pauses[s->pause_count++] = now;
    else if (*s->script != ',' && *s->script != '.')
        press(*s->script);
    s->script += *s->script && (*s->script != ',' || stands);
    return (fl_pixels){0};
}

static bool pass_key_to_hud(const fl_input *key, void *data) {
    return hud_takes_key(key, ((scene *)data)->hud);
}

static void play(scene *s, fl_clock clock, const char *script) {
    open_scene(s, clock, true);
    s->script = script;
    fl_panel *panel = hud_panel(s->hud);
    *panel = (fl_panel){follow_script, pass_key_to_hud, s, .speed = 1};
    assert_int_equal(fl_document_run(s->document, &(fl_run_options){.window = s->window, .panel = panel}),
                     FL_OK);
}

static void a_step_is_one_vsync_on_both_clocks(void **state) {
    (void)state;
    for (fl_clock clock = FL_CLOCK_VIRTUAL; clock <= FL_CLOCK_REAL; clock++) {
        scene s = {0};
        play(&s, clock, "2,3,3,3,");
        assert_int_equal(s.pauses[3] - s.pauses[2], FL_MS(10));
        assert_int_equal(s.pauses[2] - s.pauses[1], FL_MS(10));
        close_scene(&s);
    }
}

static void the_keys_change_the_conditions_and_the_page_gets_only_the_others(void **state) {
    (void)state;
    scene s = {0};
    play(&s, FL_CLOCK_VIRTUAL, "6.<.7..............................544.");
    fl_vsync_grid grid = fl_loop_vsync(s.loop);
    assert_float_equal(fl_vsync_hz(&grid), 120, 0.001);
    assert_in_range(s.hud->record.dropped, 23, 24);
    assert_contains(s.hud->record.news.text, "the stall key");
    assert_int_equal(s.reloads, 1);
    assert_float_equal(hud_panel(s.hud)->speed, 0.25, 0);
    assert_int_equal(s.page_keys, 1);

    assert_true(hud_takes_key(&(fl_input){.type = FL_INPUT_KEY_DOWN, .key = "F1"}, s.hud));
    assert_false(s.hud->is_shown);
    assert_float_equal(fl_window_viewport(s.window).height, 50, 0);
    assert_false(hud_takes_key(&(fl_input){.type = FL_INPUT_KEY_DOWN, .key = "F1", .shift = true}, s.hud));
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_grows_while_it_lasts_and_is_then_named),
        cmocka_unit_test(an_error_is_shown_as_text_and_the_first_one_stays),
        cmocka_unit_test(a_step_is_one_vsync_on_both_clocks),
        cmocka_unit_test(the_keys_change_the_conditions_and_the_page_gets_only_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
