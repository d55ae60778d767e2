/* From SDL's events to the page. No window is needed. */
#include "frameloop/ui_event.h"
#include "render/page.h"
#include "window/sdl_input.h"

static const fl_window_size dense = {400, 300, 800, 600, 0, 0};

static fl_input convert(SDL_Event event, const fl_window_size *size) {
    fl_input input;
    assert_true(fl_input_from_sdl(&event, size, &input));
    return input;
}

static SDL_Event button_event(Uint32 type, Uint8 button) {
    return (SDL_Event){.button = {.type = type, .button = button, .x = 100, .y = 75}};
}

static SDL_Event window_event(Uint8 what) {
    return (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = what}};
}

static void log_position(fl_dom_event *event, void *data) {
    page_log(data, "%g,%g", event->input->x, event->input->y);
}

static void a_dense_window_is_clicked_in_css_pixels_and_drawn_at_twice_the_size(void **state) {
    page *p = *state;
    fl_node *dot = page_add(p->body, "margin: 75px 100px; width: 1px; height: 1px; background: red");
    fl_target_on(fl_node_target(dot), "click", log_position, p);
    page_send(p, convert(window_event(SDL_WINDOWEVENT_SIZE_CHANGED), &dense));
    page_send(p, convert(button_event(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT), &dense));
    page_send(p, convert(button_event(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT), &dense));
    page_settle(p);
    fl_viewport viewport = fl_document_viewport(p->document);
    fl_pixels pixels = page_pixels(p);
    page_log(p, "%gx%g@%g %dx%d@%g", viewport.width, viewport.height, viewport.scale, pixels.width,
             pixels.height, pixels.scale);
    assert_log(p, "100,75 400x300@2 800x600@2");
    for (int i = -1; i <= 2; i++)
        assert_int_equal(pixel_at(&pixels, 200 + i, 150 + i), i == 0 || i == 1 ? 0xFF0000 : 0xFFFFFF);
}

static void a_chosen_scale_divides_window_coordinates(void **state) {
    (void)state;
    fl_input input = convert(button_event(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT),
                             &(fl_window_size){800, 600, 800, 600, 2, 0});
    assert_float_equal(input.x, 50, 0);
    assert_float_equal(input.y, 37.5, 0);
    assert_int_equal(input.button, 2);
}

static void a_notch_towards_the_user_scrolls_down(void **state) {
    (void)state;
    fl_input input = convert((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -1}}, &dense);
    assert_int_equal(input.type, FL_INPUT_WHEEL);
    assert_float_equal(input.delta_y, 120, 0);
}

static void minimising_hides_and_restoring_shows(void **state) {
    (void)state;
    assert_int_equal(convert(window_event(SDL_WINDOWEVENT_MINIMIZED), &dense).type, FL_INPUT_HIDE);
    assert_int_equal(convert(window_event(SDL_WINDOWEVENT_RESTORED), &dense).type, FL_INPUT_SHOW);
    SDL_Event moved = window_event(SDL_WINDOWEVENT_MOVED);
    assert_false(fl_input_from_sdl(&moved, &dense, &(fl_input){0}));
}

static void keys_have_the_names_that_browsers_give_them(void **state) {
    (void)state;
    static const struct {
        SDL_Scancode scancode;
        SDL_Keycode symbol;
        Uint16 modifiers;
        const char *code, *key;
    } keys[] = {
        {SDL_SCANCODE_A, SDLK_a, 0, "KeyA", "a"},
        {SDL_SCANCODE_A, SDLK_q, KMOD_LSHIFT, "KeyA", "Q"},
        {SDL_SCANCODE_A, SDLK_a, KMOD_LSHIFT | KMOD_CAPS, "KeyA", "a"},
        {SDL_SCANCODE_SEMICOLON, 0xF6, 0, "Semicolon", "ö"},
        {SDL_SCANCODE_1, SDLK_1, 0, "Digit1", "1"},
        {SDL_SCANCODE_KP_0, SDLK_KP_0, KMOD_NUM, "Numpad0", "0"},
        {SDL_SCANCODE_KP_8, SDLK_KP_8, 0, "Numpad8", "ArrowUp"},
        {SDL_SCANCODE_KP_1, SDLK_KP_1, KMOD_NUM | KMOD_LSHIFT, "Numpad1", "End"},
        {SDL_SCANCODE_KP_PERIOD, SDLK_KP_PERIOD, 0, "NumpadDecimal", "Delete"},
        {SDL_SCANCODE_KP_EQUALS, SDLK_KP_EQUALS, 0, "NumpadEqual", "="},
        {SDL_SCANCODE_NONUSBACKSLASH, SDLK_LESS, 0, "IntlBackslash", "<"},
        {SDL_SCANCODE_KP_PLUS, SDLK_KP_PLUS, 0, "NumpadAdd", "+"},
        {SDL_SCANCODE_SPACE, SDLK_SPACE, 0, "Space", " "},
        {SDL_SCANCODE_RETURN, SDLK_RETURN, 0, "Enter", "Enter"},
        {SDL_SCANCODE_ESCAPE, SDLK_ESCAPE, 0, "Escape", "Escape"},
        {SDL_SCANCODE_LEFT, SDLK_LEFT, 0, "ArrowLeft", "ArrowLeft"},
    };
    for (size_t i = 0; i < FL_COUNT_OF(keys); i++) {
        SDL_Keysym symbol = {.scancode = keys[i].scancode, .sym = keys[i].symbol, .mod = keys[i].modifiers};
        fl_input input = convert((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}}, &dense);
        assert_string_equal(input.code, keys[i].code);
        assert_string_equal(input.key, keys[i].key);
    }
}

static void log_key(fl_dom_event *event, void *data) {
    page_log(data, "%s:%s", event->type, event->input->key);
}

static void send_to_page(const fl_input *input, void *p) {
    page_send(p, *input);
}

static void a_key_is_named_by_the_text_that_follows_it(void **state) {
    page *p = *state;
    fl_target_on(p->window, "keydown", log_key, p);
    fl_target_on(p->window, "keyup", log_key, p);
    SDL_Keysym one = {SDL_SCANCODE_1, SDLK_1, .mod = KMOD_LSHIFT},
               accent = {SDL_SCANCODE_GRAVE, .sym = SDLK_BACKQUOTE};
    const SDL_Event events[] = {
        {.key = {.type = SDL_KEYDOWN, .keysym = one}},    {.text = {.type = SDL_TEXTINPUT, .text = "!"}},
        {.key = {.type = SDL_KEYUP, .keysym = one}},      {.text = {.type = SDL_TEXTINPUT, .text = "你好"}},
        {.key = {.type = SDL_KEYDOWN, .keysym = accent}},
    };
    fl_sdl_keyboard keyboard = {.send = send_to_page, .data = p};
    for (size_t i = 0; i < FL_COUNT_OF(events); i++)
        fl_send_sdl_event(&keyboard, &events[i], &dense);
    fl_flush_sdl_keyboard(&keyboard);
    page_settle(p);
    assert_log(p, "keydown:! keyup:! keydown:你 keyup:你 keydown:好 keyup:好 keydown:Dead");
}

static void log_key_code(fl_dom_event *event, void *data) {
    page_log(data, "%u", ((const fl_ui_event *)event->detail)->key_code);
}

static void a_key_of_the_keypad_has_the_number_of_what_it_does(void **state) {
    page *p = *state;
    fl_target_on(p->window, "keydown", log_key_code, p);
    static const SDL_Keysym symbols[] = {{SDL_SCANCODE_KP_8, SDLK_KP_8, .mod = KMOD_NUM},
                                         {SDL_SCANCODE_KP_8, .sym = SDLK_KP_8},
                                         {SDL_SCANCODE_KP_5, .sym = SDLK_KP_5},
                                         {SDL_SCANCODE_KP_PERIOD, .sym = SDLK_KP_PERIOD}};
    for (size_t i = 0; i < FL_COUNT_OF(symbols); i++)
        page_send(p, convert((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbols[i]}}, &dense));
    page_settle(p);
    assert_log(p, "104 38 12 46");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BARE_PAGE_TEST(a_dense_window_is_clicked_in_css_pixels_and_drawn_at_twice_the_size),
        cmocka_unit_test(a_chosen_scale_divides_window_coordinates),
        cmocka_unit_test(a_notch_towards_the_user_scrolls_down),
        cmocka_unit_test(minimising_hides_and_restoring_shows),
        cmocka_unit_test(keys_have_the_names_that_browsers_give_them),
        BARE_PAGE_TEST(a_key_of_the_keypad_has_the_number_of_what_it_does),
        BARE_PAGE_TEST(a_key_is_named_by_the_text_that_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
