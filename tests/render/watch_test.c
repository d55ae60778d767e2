/* The pixels of every vsync, and a window that runs no document. */
#include "frameloop/window.h"
#include "render/page.h"

#include <SDL.h>
#include <stdlib.h>

typedef struct {
    page *page;
    int64_t last, calls, missed;
    char colors[64]; /* a letter for each of the first vsyncs; a capital if it came with damage */
} onlooker;

static void look(const fl_shown *shown, void *data) {
    onlooker *o = data;
    assert_true(shown->vsync > o->last);
    o->last = shown->vsync;
    o->missed += shown->missed;
    uint32_t color = pixel_at(&shown->pixels, 1, 1);
    const char *letters = color == 0xFF0000 ? "rR" : color == 0x0000FF ? "bB" : "wW";
    if (o->calls < (int64_t)sizeof o->colors - 1)
        o->colors[o->calls] = letters[shown->pixels.damage_count > 0];
    o->calls++;
}

static void block_and_turn_blue(fl_loop *loop, void *data) {
    fl_work(loop, FL_MS(40));
    fl_node_set_style(((page *)data)->body, "background", "blue");
}

static onlooker run(fl_clock clock, fl_time delay, fl_vsync_listener listener) {
    page *p = page_open(&(fl_loop_options){.clock = clock, .refresh_hz = 100}, &(fl_viewport){20, 20, 1});
    onlooker o = {.page = p};
    fl_node_set_style(p->body, "background", "red");
    fl_set_timeout(p->loop, delay, block_and_turn_blue, p);
    fl_run_options options = {.longest_sleep = FL_SECONDS(1), .on_vsync = listener, .data = &o};
    assert_int_equal(fl_document_run(p->document, &options), FL_OK);
    return o;
}

static void a_listener_sees_each_vsync_in_sleeps_and_blocks_and_changes_nothing(void **state) {
    (void)state;
    onlooker watched = run(FL_CLOCK_VIRTUAL, FL_MS(45), look), alone = run(FL_CLOCK_VIRTUAL, FL_MS(45), NULL);
    assert_contains(watched.colors, "Rrrrrr");
    assert_string_equal(strchr(watched.colors, 'B'), "B");
    assert_int_equal(watched.calls, watched.last);
    assert_int_equal(fl_loop_now(watched.page->loop), fl_loop_now(alone.page->loop));
    assert_memory_equal(watched.page->events, alone.page->events, sizeof alone.page->events);
    page_close(watched.page);
    page_close(alone.page);
}

static void a_long_sleep_is_watched_only_for_as_long_as_it_counts(void **state) {
    (void)state;
    onlooker o = run(FL_CLOCK_VIRTUAL, FL_SECONDS(86400), look);
    assert_in_range(o.calls, 100, 115);
    assert_true(o.last > 8640000);
    assert_int_equal(o.missed, 0);
    page_close(o.page);
}

static void on_the_real_clock_a_listener_ends_with_the_last_picture(void **state) {
    (void)state;
    onlooker o = run(FL_CLOCK_REAL, FL_MS(1), look);
    assert_int_not_equal(o.calls, 0);
    assert_int_equal(page_pixels(o.page).damage_count, 0);
    assert_int_equal(page_pixel(o.page, 1, 1), 0x0000FF);
    page_close(o.page);
}

static void note_key(const fl_input *input, void *key) {
    if (input->type == FL_INPUT_KEY_DOWN)
        *(fl_input *)key = *input;
}

static void a_bare_window_shows_pixels_and_gives_keys_until_it_is_closed(void **state) {
    (void)state;
    fl_window *window;
    assert_int_equal(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    assert_int_equal(fl_window_open(&(fl_window_options){.viewport = {20, 20, 0}}, &window), FL_OK);
    const uint32_t words[4] = {0};
    assert_int_equal(fl_window_show(window, &(fl_pixels){(const uint8_t *)words, 2, 2, 8, .scale = 1}),
                     FL_OK);
    fl_input key = {0};
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_LEFT, .sym = SDLK_LEFT}}});
    assert_true(fl_window_wait(window, 0, note_key, &key));
    assert_string_equal(key.key, "ArrowLeft");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    assert_false(fl_window_wait(window, 0, NULL, NULL));
    assert_false(fl_window_wait(window, FL_NEVER, NULL, NULL));
    fl_window_close(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listener_sees_each_vsync_in_sleeps_and_blocks_and_changes_nothing),
        cmocka_unit_test(a_long_sleep_is_watched_only_for_as_long_as_it_counts),
        cmocka_unit_test(on_the_real_clock_a_listener_ends_with_the_last_picture),
        cmocka_unit_test(a_bare_window_shows_pixels_and_gives_keys_until_it_is_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
