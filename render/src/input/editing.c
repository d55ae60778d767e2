/* The caret and the selection of a text field, and typing into it. https://w3c.github.io/input-events/ */
#include "input/control.h"
#include "layout/text.h"

static size_t units_in(const char *text, size_t bytes) {
    size_t units = 0;
    for (const char *at = text; at < text + bytes; at = g_utf8_next_char(at))
        units += g_utf8_get_char(at) > 0xFFFF ? 2 : 1;
    return units;
}

static size_t bytes_of(const char *text, size_t units) {
    const char *at = text;
    for (size_t passed = 0; *at && passed < units; at = g_utf8_next_char(at))
        passed += g_utf8_get_char(at) > 0xFFFF ? 2 : 1;
    return (size_t)(at - text);
}

static void queue_select(fl_node *field) {
    fl_document *document = field->document;
    if (field->control->awaits_select || !field->connected)
        return;
    field->control->awaits_select = true;
    if (!FL_PUSH(document->input->selected, field->serial))
        fl_document_out_of_memory(document);
    fl_request_step(document->loop, FL_STEP_INPUT);
}

void fl_fire_selects(fl_document *document) {
    struct fl_input_state *state = document->input;
    size_t count = state->selected.count; /* those that a listener adds wait for the next frame */
    g_autofree uint64_t *serials = state->selected.items;
    memset(&state->selected, 0, sizeof state->selected);
    for (size_t i = 0; i < count; i++) {
        fl_node *field = fl_document_find(document, serials[i]);
        if (!field)
            continue;
        field->control->awaits_select = false;
        fl_control_fire(field, "select");
    }
}

/* False if it was like that already. */
static bool set_selection(fl_node *field, size_t anchor, size_t caret) {
    struct fl_control *control = fl_control_of(field);
    if (anchor == control->anchor && caret == control->caret)
        return false;
    control->anchor = anchor;
    control->caret = caret;
    fl_node_invalidate(field, FL_DIRTY_PAINT);
    if (anchor != caret)
        queue_select(field);
    return true;
}

size_t fl_control_caret(const fl_node *element) {
    const struct fl_control *control = element->control;
    return control && control->text ? (size_t)g_utf8_strlen(control->text, (gssize)control->caret) : 0;
}

bool fl_control_selection(fl_node *element, fl_selection *selection) {
    if (fl_control_kind_of(element) != FL_CONTROL_TEXT)
        return false;
    const char *text = fl_control_raw_text(element);
    size_t anchor = units_in(text, element->control->anchor), caret = units_in(text, element->control->caret);
    *selection = (fl_selection){MIN(anchor, caret), MAX(anchor, caret), caret < anchor};
    return true;
}

void fl_control_select(fl_node *element, fl_selection selection) {
    if (fl_control_kind_of(element) != FL_CONTROL_TEXT)
        return;
    const char *text = fl_control_raw_text(element);
    size_t start = bytes_of(text, MIN(selection.start, selection.end)), end = bytes_of(text, selection.end);
    if (set_selection(element, selection.is_backward ? end : start, selection.is_backward ? start : end))
        queue_select(element);
}

bool fl_may_edit(fl_node *field, const fl_input *input, fl_ui_event edit) {
    return !fl_node_attribute(field, "readonly") &&
           fl_fire_ui(field, "beforeinput", FL_ORDINARY, input, edit) &&
           field == field->document->input->focused && fl_control_kind_of(field) == FL_CONTROL_TEXT;
}

static size_t line_start(const char *text, size_t at) {
    while (at && text[at - 1] != '\n')
        at--;
    return at;
}

static size_t line_end(const char *text, size_t at) {
    return at + strcspn(text + at, "\n");
}

static size_t beside(const char *text, size_t at, bool forwards) {
    if (forwards ? !text[at] : !at)
        return at;
    return (size_t)((forwards ? g_utf8_next_char(text + at) : g_utf8_prev_char(text + at)) - text);
}

static bool is_word_beside(const char *text, size_t at, bool forwards) {
    size_t next = beside(text, at, forwards);
    gunichar character = next == at ? 0 : g_utf8_get_char(text + MIN(at, next));
    return g_unichar_isalnum(character) || character == '_';
}

/* Goes on for as long as it is in a word, or as it is not. */
static size_t past_run(const char *text, size_t at, bool forwards, bool of_word) {
    while (beside(text, at, forwards) != at && is_word_beside(text, at, forwards) == of_word)
        at = beside(text, at, forwards);
    return at;
}

/* By a character, or with Control by a word. */
static size_t one_step(const char *text, size_t at, bool forwards, const fl_input *input) {
    return input->control ? past_run(text, past_run(text, at, forwards, false), forwards, true)
                          : beside(text, at, forwards);
}

/* Replaces the selection; an empty one first grows by one step if `direction` is not 0. */
static void replace_selection(fl_node *field, const fl_input *input, fl_ui_event edit, const char *added,
                              int direction) {
    const char *text = fl_control_raw_text(field);
    size_t anchor = field->control->anchor, caret = field->control->caret;
    if (anchor == caret && direction)
        caret = one_step(text, caret, direction > 0, input);
    size_t start = MIN(anchor, caret), end = MAX(anchor, caret);
    g_autofree char *head = g_strndup(text, start);
    g_autofree char *result = g_strconcat(head, added, text + end, NULL);
    int most = -1;
    fl_integer_attribute(field, "maxlength", &most);
    if (*added ? most >= 0 && units_in(result, strlen(result)) > (size_t)most : start == end)
        return;
    fl_control_edit(field, g_steal_pointer(&result));
    set_selection(field, start + strlen(added), start + strlen(added));
    fl_fire_ui(field, "input", FL_BUBBLES, input, edit);
}

bool fl_type_into(fl_node *field, const fl_input *input) {
    bool is_enter = fl_is_key(input, "Enter");
    fl_ui_event edit = {FL_UI_EDIT, .input_type = is_enter ? "insertLineBreak" : "insertText",
                        .data = is_enter ? NULL : input->key};
    if (fl_node_attribute(field, "readonly"))
        return fl_fire_ui(field, "beforeinput", FL_ORDINARY, input, edit);
    if (!fl_may_edit(field, input, edit))
        return false;
    if (is_enter ? field->tag == FL_TAG_TEXTAREA
                 : !fl_control_is_number(field) || strchr("+-.0123456789eE", *input->key))
        replace_selection(field, input, edit, is_enter ? "\n" : input->key, 0);
    return true;
}

/* DEVIATION: lines are those of the text, not those that wrapping makes, and a column is a character. */
static size_t on_next_line(const char *text, size_t at, bool down) {
    size_t start = line_start(text, at), end = line_end(text, at);
    if (down ? !text[end] : !start)
        return down ? end : 0;
    size_t place = down ? end + 1 : line_start(text, start - 1), last = line_end(text, place);
    for (glong column = g_utf8_strlen(text + start, (gssize)(at - start)); column > 0 && place < last;
         column--)
        place = beside(text, place, true);
    return place;
}

static size_t destination(const struct fl_control *control, const fl_input *input) {
    const char *text = control->text;
    size_t caret = control->caret;
    if (fl_is_key(input, "Home"))
        return input->control ? 0 : line_start(text, caret);
    if (fl_is_key(input, "End"))
        return input->control ? strlen(text) : line_end(text, caret);
    if (fl_has_token("ArrowUp ArrowDown", input->key))
        return on_next_line(text, caret, fl_is_key(input, "ArrowDown"));
    bool forwards = fl_is_key(input, "ArrowRight");
    if (control->anchor == caret || input->shift || input->control)
        return one_step(text, caret, forwards, input);
    return forwards ? MAX(control->anchor, caret) : MIN(control->anchor, caret);
}

bool fl_edit_by_key(fl_node *field, const fl_input *input) {
    const char *text = fl_control_raw_text(field);
    if (fl_has_token("Home End ArrowLeft ArrowRight ArrowUp ArrowDown", input->key)) {
        size_t caret = destination(field->control, input);
        set_selection(field, input->shift ? field->control->anchor : caret, caret);
    } else if (fl_has_token("Backspace Delete", input->key)) {
        bool forwards = fl_is_key(input, "Delete");
        static const char *const names[2][2] = {{"deleteContentBackward", "deleteContentForward"},
                                                {"deleteWordBackward", "deleteWordForward"}};
        fl_ui_event edit = {FL_UI_EDIT, .input_type = names[input->control][forwards]};
        if (fl_may_edit(field, input, edit))
            replace_selection(field, input, edit, "", forwards ? 1 : -1);
    } else if (input->control && fl_is_key(input, "a")) {
        set_selection(field, 0, strlen(text));
    } else if (input->control && fl_has_token("c v x y z", input->key)) {
        fl_document_warn(field->document, fl_node_origin(field), "the clipboard and undo are not supported");
    } else {
        return false;
    }
    return true;
}

void fl_place_caret(fl_node *field, fl_point point, int clicks) {
    fl_document_flush(field->document);
    const fl_node *shown = field->generated[FL_PSEUDO_VALUE];
    if (!shown || !fl_node_has_box(shown))
        return;
    const char *text = fl_control_raw_text(field);
    size_t caret = 0;
    for (size_t left = fl_character_at(shown, fl_point_in_box(shown, point)); left && text[caret]; left--)
        caret = beside(text, caret, true);
    if (clicks == 1)
        set_selection(field, caret, caret);
    else if (clicks == 2)
        set_selection(field, past_run(text, caret, false, true), past_run(text, caret, true, true));
    else
        set_selection(field, line_start(text, caret), line_end(text, caret));
}
