#include "window/sdl_input.h"

#include "frameloop/containers.h"

#include <math.h>

/* CSS pixels for one notch of a wheel, as in Chromium on Linux. */
#define NOTCH 120.0F

fl_viewport fl_window_size_viewport(const fl_window_size *size) {
    float scale =
        size->chosen_scale != 0 ? size->chosen_scale : (float)size->drawable_width / (float)size->width;
    float height = fmaxf((float)size->drawable_height - roundf((float)size->panel_height * scale), 1);
    return (fl_viewport){(float)size->drawable_width / scale, height / scale, scale};
}

static void set_position(fl_input *input, const fl_window_size *size, int x, int y) {
    float ratio = fl_window_size_viewport(size).width / (float)size->width;
    input->x = (float)x * ratio;
    input->y = (float)y * ratio;
}

static void set_modifiers(fl_input *input, unsigned modifiers) {
    input->shift = modifiers & KMOD_SHIFT;
    input->control = modifiers & KMOD_CTRL;
    input->alt = modifiers & KMOD_ALT;
    input->meta = modifiers & KMOD_GUI;
}

/* Keys whose names in https://www.w3.org/TR/uievents-code/ are not SDL's own. A NULL key is its character. */
static const struct {
    SDL_Scancode scancode;
    const char *code, *key;
} named_keys[] = {
    {SDL_SCANCODE_RETURN, "Enter", "Enter"},
    {SDL_SCANCODE_KP_ENTER, "NumpadEnter", "Enter"},
    {SDL_SCANCODE_UP, "ArrowUp", "ArrowUp"},
    {SDL_SCANCODE_DOWN, "ArrowDown", "ArrowDown"},
    {SDL_SCANCODE_LEFT, "ArrowLeft", "ArrowLeft"},
    {SDL_SCANCODE_RIGHT, "ArrowRight", "ArrowRight"},
    {SDL_SCANCODE_LSHIFT, "ShiftLeft", "Shift"},
    {SDL_SCANCODE_RSHIFT, "ShiftRight", "Shift"},
    {SDL_SCANCODE_LCTRL, "ControlLeft", "Control"},
    {SDL_SCANCODE_RCTRL, "ControlRight", "Control"},
    {SDL_SCANCODE_LALT, "AltLeft", "Alt"},
    {SDL_SCANCODE_RALT, "AltRight", "Alt"},
    {SDL_SCANCODE_LGUI, "MetaLeft", "Meta"},
    {SDL_SCANCODE_RGUI, "MetaRight", "Meta"},
    {SDL_SCANCODE_MINUS, "Minus", NULL},
    {SDL_SCANCODE_EQUALS, "Equal", NULL},
    {SDL_SCANCODE_LEFTBRACKET, "BracketLeft", NULL},
    {SDL_SCANCODE_RIGHTBRACKET, "BracketRight", NULL},
    {SDL_SCANCODE_BACKSLASH, "Backslash", NULL},
    {SDL_SCANCODE_SEMICOLON, "Semicolon", NULL},
    {SDL_SCANCODE_APOSTROPHE, "Quote", NULL},
    {SDL_SCANCODE_GRAVE, "Backquote", NULL},
    {SDL_SCANCODE_COMMA, "Comma", NULL},
    {SDL_SCANCODE_PERIOD, "Period", NULL},
    {SDL_SCANCODE_SLASH, "Slash", NULL},
    {SDL_SCANCODE_NONUSBACKSLASH, "IntlBackslash", NULL},
    {SDL_SCANCODE_KP_EQUALS, "NumpadEqual", "="},
    {SDL_SCANCODE_KP_COMMA, "NumpadComma", ","},
    {SDL_SCANCODE_KP_PLUS, "NumpadAdd", "+"},
    {SDL_SCANCODE_KP_MINUS, "NumpadSubtract", "-"},
    {SDL_SCANCODE_KP_MULTIPLY, "NumpadMultiply", "*"},
    {SDL_SCANCODE_KP_DIVIDE, "NumpadDivide", "/"},
    {SDL_SCANCODE_KP_PERIOD, "NumpadDecimal", "."},
    {SDL_SCANCODE_NUMLOCKCLEAR, "NumLock", "NumLock"},
    {SDL_SCANCODE_APPLICATION, "ContextMenu", "ContextMenu"},
    {SDL_SCANCODE_UNKNOWN, "Unidentified", "Unidentified"},
};

/* What the keypad gives without Num Lock, from SDL_SCANCODE_KP_1 to SDL_SCANCODE_KP_PERIOD. */
static const char *const keypad_moves[] = {"End",    "ArrowDown",  "PageDown", "ArrowLeft",
                                           "Clear",  "ArrowRight", "Home",     "ArrowUp",
                                           "PageUp", "Insert",     "Delete"};

static void set_character(fl_input *input, gunichar character) {
    input->key[g_unichar_to_utf8(character, input->key)] = '\0';
}

static void set_key(fl_input *input, const SDL_Keysym *symbol) {
    const char *name = SDL_GetScancodeName(symbol->scancode);
    const char *prefix = strlen(name) != 1 ? "" : g_ascii_isdigit(*name) ? "Digit" : "Key";
    if (symbol->scancode >= SDL_SCANCODE_KP_1 && symbol->scancode <= SDL_SCANCODE_KP_0) {
        prefix = "Numpad";
        name += strlen("Keypad ");
    }
    g_snprintf(input->code, sizeof input->code, "%s%s", prefix, name);
    g_strlcpy(input->key, name, sizeof input->key);
    /* The key code of a key that prints is its character, without Shift. */
    if (symbol->sym >= ' ' && symbol->sym != SDLK_DELETE && !(symbol->sym & SDLK_SCANCODE_MASK)) {
        bool upper = input->shift != ((symbol->mod & KMOD_CAPS) != 0);
        set_character(input, upper ? g_unichar_toupper((gunichar)symbol->sym) : (gunichar)symbol->sym);
    }
    for (size_t i = 0; i < FL_COUNT_OF(named_keys); i++) {
        if (named_keys[i].scancode != symbol->scancode)
            continue;
        g_strlcpy(input->code, named_keys[i].code, sizeof input->code);
        if (named_keys[i].key)
            g_strlcpy(input->key, named_keys[i].key, sizeof input->key);
    }
    size_t on_keypad = (size_t)symbol->scancode - SDL_SCANCODE_KP_1;
    if (on_keypad < FL_COUNT_OF(keypad_moves) && (!(symbol->mod & KMOD_NUM) || input->shift))
        g_strlcpy(input->key, keypad_moves[on_keypad], sizeof input->key);
}

static bool from_window_event(const SDL_WindowEvent *event, const fl_window_size *size, fl_input *input) {
    switch (event->event) {
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        input->type = FL_INPUT_RESIZE;
        input->viewport = fl_window_size_viewport(size);
        return true;
    case SDL_WINDOWEVENT_LEAVE:
        input->type = FL_INPUT_MOUSE_MOVE;
        input->x = input->y = -1;
        return !SDL_GetMouseState(NULL, NULL); /* a drag goes on outside the window */
    case SDL_WINDOWEVENT_MINIMIZED:
    case SDL_WINDOWEVENT_HIDDEN:
        input->type = FL_INPUT_HIDE;
        return true;
    case SDL_WINDOWEVENT_RESTORED:
    case SDL_WINDOWEVENT_MAXIMIZED:
    case SDL_WINDOWEVENT_SHOWN:
        input->type = FL_INPUT_SHOW;
        return true;
    default:
        return false;
    }
}

bool fl_input_from_sdl(const SDL_Event *event, const fl_window_size *size, fl_input *input) {
    *input = (fl_input){0};
    set_modifiers(input, SDL_GetModState());
    switch (event->type) {
    case SDL_MOUSEMOTION:
        input->type = FL_INPUT_MOUSE_MOVE;
        set_position(input, size, event->motion.x, event->motion.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->type = event->type == SDL_MOUSEBUTTONDOWN ? FL_INPUT_MOUSE_DOWN : FL_INPUT_MOUSE_UP;
        input->button = event->button.button - SDL_BUTTON_LEFT;
        set_position(input, size, event->button.x, event->button.y);
        return true;
    case SDL_MOUSEWHEEL: {
        int x, y;
        SDL_GetMouseState(&x, &y);
        set_position(input, size, x, y);
        input->type = FL_INPUT_WHEEL;
        input->delta_x = event->wheel.preciseX * NOTCH;
        input->delta_y = -event->wheel.preciseY * NOTCH;
        return true;
    }
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input->type = event->type == SDL_KEYDOWN ? FL_INPUT_KEY_DOWN : FL_INPUT_KEY_UP;
        input->repeat = event->key.repeat;
        set_modifiers(input, event->key.keysym.mod);
        set_key(input, &event->key.keysym);
        return true;
    case SDL_WINDOWEVENT:
        return from_window_event(&event->window, size, input);
    default:
        return false;
    }
}

void fl_flush_sdl_keyboard(fl_sdl_keyboard *keyboard) {
    if (!keyboard->is_waiting)
        return;
    fl_input *input = &keyboard->waiting;
    bool is_plain = !input->control && !input->alt && !input->meta;
    /* A key with a character that typed none is an accent, or is taken by an input method. */
    if (is_plain && !keyboard->typed[keyboard->scancode] && g_utf8_strlen(input->key, -1) == 1)
        g_strlcpy(input->key, "Dead", sizeof input->key);
    keyboard->is_waiting = false;
    keyboard->send(input, keyboard->data);
}

/* Characters that come with no key, as from an input method, are each a key of their own. */
static void send_text(fl_sdl_keyboard *keyboard, const char *text) {
    if (keyboard->is_waiting && g_utf8_strlen(text, -1) == 1) {
        set_character(&keyboard->waiting, keyboard->typed[keyboard->scancode] = g_utf8_get_char(text));
        keyboard->waiting.alt &= !(SDL_GetModState() & KMOD_RALT); /* then it was AltGr */
        text = "";
    }
    fl_flush_sdl_keyboard(keyboard);
    for (; *text; text = g_utf8_next_char(text)) {
        fl_input input = {.type = FL_INPUT_KEY_DOWN};
        set_character(&input, g_utf8_get_char(text));
        keyboard->send(&input, keyboard->data);
        input.type = FL_INPUT_KEY_UP;
        keyboard->send(&input, keyboard->data);
    }
}

void fl_send_sdl_event(fl_sdl_keyboard *keyboard, const SDL_Event *event, const fl_window_size *size) {
    fl_input input;
    if (event->type == SDL_TEXTINPUT && g_utf8_validate(event->text.text, -1, NULL))
        send_text(keyboard, event->text.text);
    if (!fl_input_from_sdl(event, size, &input))
        return;
    fl_flush_sdl_keyboard(keyboard);
    if (input.type == FL_INPUT_KEY_DOWN || input.type == FL_INPUT_KEY_UP) {
        keyboard->scancode = event->key.keysym.scancode;
        if (input.type == FL_INPUT_KEY_UP && keyboard->typed[keyboard->scancode])
            set_character(&input, keyboard->typed[keyboard->scancode]);
        keyboard->typed[keyboard->scancode] = 0;
    }
    keyboard->waiting = input;
    keyboard->is_waiting = input.type == FL_INPUT_KEY_DOWN;
    if (!keyboard->is_waiting)
        keyboard->send(&input, keyboard->data);
}
