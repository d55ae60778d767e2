/* From a key's name to its code and its legacy number. https://w3c.github.io/uievents-code/
 * https://w3c.github.io/uievents/#legacy-key-models */
#include "input/devices.h"

enum { STANDARD, LEFT, RIGHT, NUMPAD };

/* A US keyboard, but for the letters and the F keys. `keys` are the names that the key can give. */
static const struct {
    const char *code, *keys;
    unsigned number;
} layout[] = {
    {"Backspace", "Backspace", 8},
    {"Tab", "Tab", 9},
    {"Numpad5", "Clear", 12},
    {"Enter", "Enter", 13},
    {"ShiftLeft", "Shift", 16},
    {"ControlLeft", "Control", 17},
    {"AltLeft", "Alt", 18},
    {"Pause", "Pause", 19},
    {"CapsLock", "CapsLock", 20},
    {"Escape", "Escape", 27},
    {"Space", "", 32},
    {"PageUp", "PageUp", 33},
    {"PageDown", "PageDown", 34},
    {"End", "End", 35},
    {"Home", "Home", 36},
    {"ArrowLeft", "ArrowLeft", 37},
    {"ArrowUp", "ArrowUp", 38},
    {"ArrowRight", "ArrowRight", 39},
    {"ArrowDown", "ArrowDown", 40},
    {"Insert", "Insert", 45},
    {"Delete", "Delete", 46},
    {"Digit0", "0 )", 48},
    {"Digit1", "1 !", 49},
    {"Digit2", "2 @", 50},
    {"Digit3", "3 #", 51},
    {"Digit4", "4 $", 52},
    {"Digit5", "5 %", 53},
    {"Digit6", "6 ^", 54},
    {"Digit7", "7 &", 55},
    {"Digit8", "8 *", 56},
    {"Digit9", "9 (", 57},
    {"MetaLeft", "Meta", 91},
    {"ContextMenu", "ContextMenu", 93},
    {"NumpadMultiply", "", 106},
    {"NumpadAdd", "", 107},
    {"NumpadSubtract", "", 109},
    {"NumpadDecimal", "", 110},
    {"NumpadDivide", "", 111},
    {"NumLock", "NumLock", 144},
    {"ScrollLock", "ScrollLock", 145},
    {"Semicolon", "; :", 186},
    {"Equal", "= +", 187},
    {"Comma", ", <", 188},
    {"Minus", "- _", 189},
    {"Period", ". >", 190},
    {"Slash", "/ ?", 191},
    {"Backquote", "` ~", 192},
    {"BracketLeft", "[ {", 219},
    {"Backslash", "\\ |", 220},
    {"BracketRight", "] }", 221},
    {"Quote", "' \"", 222},
    {"IntlBackslash", "", 226},
};

static bool is_letter(const char *key) {
    return g_ascii_isalpha(*key) && !key[1];
}

/* 0 unless it is F1 to F24. */
static unsigned function_number(const char *key) {
    guint64 number;
    return *key == 'F' && g_ascii_string_to_unsigned(key + 1, 10, 1, 24, &number, NULL) ? (unsigned)number
                                                                                        : 0;
}

static void guess_code(fl_input *input) {
    if (is_letter(input->key))
        g_snprintf(input->code, sizeof input->code, "Key%c", g_ascii_toupper(*input->key));
    else if (fl_is_key(input, " ") || function_number(input->key))
        g_strlcpy(input->code, fl_is_key(input, " ") ? "Space" : input->key, sizeof input->code);
    for (size_t i = 0; i < FL_COUNT_OF(layout) && !*input->code; i++)
        if (fl_has_token(layout[i].keys, input->key))
            g_strlcpy(input->code, layout[i].code, sizeof input->code);
}

/* A Latin letter has its own number on any layout. Other keys have that of their place. */
static unsigned number_of(const fl_input *input) {
    const char *code = input->code;
    if (is_letter(input->key))
        return (unsigned)g_ascii_toupper(*input->key);
    if (g_str_has_prefix(code, "Key"))
        return (unsigned char)code[strlen("Key")];
    if (g_str_has_prefix(code, "Numpad") && g_ascii_isdigit(code[strlen("Numpad")]) && !input->key[1])
        return 96 + (unsigned)g_ascii_digit_value(code[strlen("Numpad")]);
    if (function_number(code))
        return 111 + function_number(code);
    for (size_t i = 0; i < FL_COUNT_OF(layout); i++)
        if (strcmp(layout[i].code, code) == 0 ||
            (*input->key && input->key[1] && fl_is_key(input, layout[i].keys)))
            return layout[i].number;
    return 0;
}

static unsigned location_of(const fl_input *input) {
    if (fl_has_token("Shift Control Alt Meta", input->key))
        return g_str_has_suffix(input->code, "Right") ? RIGHT : LEFT;
    return g_str_has_prefix(input->code, "Numpad") ? NUMPAD : STANDARD;
}

fl_ui_event fl_identify_key(fl_input *input) {
    input->key[sizeof input->key - 1] = input->code[sizeof input->code - 1] = '\0';
    if (!*input->key || !g_utf8_validate(input->key, -1, NULL))
        g_strlcpy(input->key, "Unidentified", sizeof input->key);
    if (!*input->code)
        guess_code(input);
    return (fl_ui_event){FL_UI_KEY, .key_code = number_of(input), .location = location_of(input)};
}
