/* fl_document_run() with its real threads, for ThreadSanitizer to watch. Nothing here depends on speed. */
#include "frameloop/page.h"
#include "frameloop/window.h"
#include "render/page.h"

#include <SDL.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 12 };

typedef struct {
    page *page;
    fl_window *window;
    fl_node *label;
    pthread_t thread; /* that of the frames */
    int frames, keys;
} scene;

static void press_key_and_turn_wheel(scene *s) {
    if (s->window) {
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -0.25F}});
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN}});
    } else {
        page_send(s->page, (fl_input){.type = FL_INPUT_WHEEL, .delta_y = 30});
        page_send(s->page, (fl_input){.type = FL_INPUT_KEY_DOWN});
    }
}

/* Each size is a new font, which the page makes while the compositor draws with the last. */
static void draw_frame(fl_loop *loop, fl_time timestamp, void *data) {
    (void)loop, (void)timestamp;
    scene *s = data;
    char size[16];
    snprintf(size, sizeof size, "%dpx", 10 + ++s->frames);
    fl_node_set_text(s->label, size);
    fl_node_set_style(s->label, "font-size", size);
    s->thread = pthread_self();
    press_key_and_turn_wheel(s);
}

static void on_key(fl_dom_event *event, void *data) {
    (void)event;
    scene *s = data;
    if (++s->keys < FRAMES)
        fl_request_animation_frame(s->page->loop, draw_frame, s);
    else if (s->window)
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    else
        fl_node_set_style(s->page->body, "background", "red");
}

static scene run_scene(fl_clock clock, fl_window *window) {
    page *p = page_open(&(fl_loop_options){.clock = clock, .refresh_hz = 240}, &(fl_viewport){200, 100, 1});
    scene s = {p, window, .label = page_add(p->body, "padding: 40px 0 900px; transform: rotate(1deg)")};
    fl_target_on(p->window, "keydown", on_key, &s);
    fl_request_animation_frame(p->loop, draw_frame, &s);
    assert_int_equal(fl_document_run(p->document, &(fl_run_options){.window = window}), FL_OK);
    assert_int_equal(s.frames, FRAMES);
    assert_int_equal(s.keys, FRAMES);
    assert_int_equal(pthread_equal(s.thread, pthread_self()) != 0, clock == FL_CLOCK_VIRTUAL);
    return s;
}

static void a_headless_run_on_two_threads_ends_with_its_last_frame_shown(void **state) {
    (void)state;
    page *p = run_scene(FL_CLOCK_REAL, NULL).page;
    assert_int_equal(page_pixel(p, 199, 99), 0xFF0000);
    assert_int_not_equal(p->events[FL_EVENT_PRESENT], 0);
    page_close(p);
}

static void run_in_a_window(fl_clock clock) {
    fl_window *window;
    assert_int_equal(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    assert_int_equal(fl_window_open(&(fl_window_options){.viewport = {200, 100, 0}}, &window), FL_OK);
    assert_float_equal(fl_window_refresh_hz(window), 60, 0);
    page *p = run_scene(clock, window).page;
    assert_true(fl_loop_is_stopped(p->loop));
    page_close(p);
    fl_window_close(window);
}

static void a_window_on_two_threads_passes_input_on_until_it_is_closed(void **state) {
    (void)state;
    run_in_a_window(FL_CLOCK_REAL);
}

static void a_window_on_the_virtual_clock_does_so_on_one_thread(void **state) {
    (void)state;
    run_in_a_window(FL_CLOCK_VIRTUAL);
}

static void *parse_and_show(void *data) {
    page *p = data;
    for (int i = 0; i < 50; i++) {
        fl_node *fragment =
            fl_parse_html_fragment(p->body, "<p style='margin: 0; height: 1px; background: red'>");
        fl_node_insert(p->body, fragment, NULL);
        fl_node_release(fragment);
        fl_loop_run_for(p->loop, FL_MS(50));
    }
    return NULL;
}

static void documents_on_two_threads_do_not_disturb_each_other(void **state) {
    (void)state;
    page *pages[] = {page_open(NULL, NULL), page_open(NULL, NULL)};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, parse_and_show, pages[1]), 0);
    parse_and_show(pages[0]);
    assert_int_equal(pthread_join(other, NULL), 0);
    assert_memory_equal(pages[0]->events, pages[1]->events, sizeof pages[0]->events);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(page_pixel(pages[i], 9, 57), RED);
        assert_int_equal(page_pixel(pages[i], 9, 58), WHITE);
        page_close(pages[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_headless_run_on_two_threads_ends_with_its_last_frame_shown),
        cmocka_unit_test(documents_on_two_threads_do_not_disturb_each_other),
        cmocka_unit_test(a_window_on_two_threads_passes_input_on_until_it_is_closed),
        cmocka_unit_test(a_window_on_the_virtual_clock_does_so_on_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
