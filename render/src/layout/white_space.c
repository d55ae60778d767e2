/* From a text node's data to the characters that are shown: `white-space` and `text-transform`. */
#include "layout/flow.h"
#include "layout/fonts.h"

fl_white_space fl_white_space_in(const fl_node *element) {
    fl_keyword mode =
        fl_keyword_of(element->pseudo == FL_PSEUDO_MARKER ? element->parent : element, FL_CSS_WHITE_SPACE);
    if (element->box.state.role == FL_ROLE_MARKER ||
        (element->pseudo == FL_PSEUDO_VALUE && element->parent->tag != FL_TAG_TEXTAREA))
        mode = FL_KEY_PRE;
    return (fl_white_space){.collapses = mode != FL_KEY_PRE && mode != FL_KEY_PRE_WRAP,
                            .keeps_lines = mode != FL_KEY_NORMAL && mode != FL_KEY_NOWRAP,
                            .wraps = mode != FL_KEY_PRE && mode != FL_KEY_NOWRAP};
}

bool fl_is_blank_text(const fl_node *text) {
    if (text->type != FL_TEXT_NODE)
        return false;
    fl_white_space mode = fl_white_space_in(text->parent);
    return !text->text[strspn(text->text, !mode.collapses ? "" : mode.keeps_lines ? " \t\r" : " \t\n\r")];
}

bool fl_continues_word(gunichar c) {
    return g_unichar_isalnum(c) || g_unichar_ismark(c) || c == '\'' || c == 0x2019 || c == '_';
}

static char *capitalize(const char *text, bool follows_letter) {
    GString *result = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        g_string_append_unichar(result, follows_letter ? c : g_unichar_totitle(c));
        follows_letter = follows_letter ? fl_continues_word(c) : g_unichar_isalnum(c);
    }
    return g_string_free(result, false);
}

static char *transform(const fl_node *text, bool follows_letter) {
    const fl_node *parent = text->parent;
    switch (parent->pseudo == FL_PSEUDO_MARKER ? FL_KEY_NONE : fl_keyword_of(parent, FL_CSS_TEXT_TRANSFORM)) {
    case FL_KEY_UPPERCASE:
        return g_utf8_strup(text->text, -1);
    case FL_KEY_LOWERCASE:
        return g_utf8_strdown(text->text, -1);
    case FL_KEY_CAPITALIZE:
        return capitalize(text->text, follows_letter);
    default:
        return g_strdup(text->text);
    }
}

/* Spaces at the ends of lines, and those next to another node's, go when lines are made.
 * https://drafts.csswg.org/css-text-3/#white-space-phase-1 */
static void collapse(char *text, bool keeps_lines) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool is_space = *in == ' ' || *in == '\t' || *in == '\r' || (*in == '\n' && !keeps_lines);
        if (!is_space)
            *out++ = *in;
        else if (out == text || out[-1] != ' ')
            *out++ = ' ';
    }
    *out = '\0';
}

char *fl_shown_text(const fl_node *text, bool follows_letter) {
    char *shown = transform(text, follows_letter);
    fl_white_space mode = fl_white_space_in(text->parent);
    if (mode.collapses)
        collapse(shown, mode.keeps_lines);
    return shown;
}
