/* An element's text as it is shown.
 * https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute */
#include "dom/document_state.h"

/* Spaces and line ends are owed, and written only when more text follows. */
typedef struct {
    GString *text;
    int owed_lines;
    bool owes_space;
} writer;

static void write_character(writer *w, char character) {
    bool is_at_start = !w->text->len || w->text->str[w->text->len - 1] == '\n';
    for (; w->owed_lines && w->text->len; w->owed_lines--, is_at_start = true)
        g_string_append_c(w->text, '\n');
    if (w->owes_space && !is_at_start && character != '\n')
        g_string_append_c(w->text, ' ');
    g_string_append_c(w->text, character);
    *w = (writer){.text = w->text};
}

static void write_text(writer *w, const char *text, const fl_style *style) {
    bool keeps_spaces = fl_style_is(style, FL_CSS_WHITE_SPACE, FL_KEY_PRE) ||
                        fl_style_is(style, FL_CSS_WHITE_SPACE, FL_KEY_PRE_WRAP);
    bool keeps_lines = keeps_spaces || fl_style_is(style, FL_CSS_WHITE_SPACE, FL_KEY_PRE_LINE);
    for (; *text; text++) {
        if (g_ascii_isspace(*text) && !(*text == '\n' ? keeps_lines : keeps_spaces))
            w->owes_space = true;
        else
            write_character(w, *text);
    }
}

static int lines_around(const fl_node *element) {
    fl_keyword display = element->style->of[FL_CSS_DISPLAY].keyword;
    if (fl_node_is(element, "p"))
        return 2;
    return display != FL_KEY_INLINE && display != FL_KEY_INLINE_BLOCK && display != FL_KEY_INLINE_FLEX;
}

static void write_children(writer *w, const fl_node *parent) {
    bool is_visible = fl_style_is(parent->style, FL_CSS_VISIBILITY, FL_KEY_VISIBLE);
    for (const fl_node *child = parent->first_child; child; child = child->next) {
        if (child->type == FL_TEXT_NODE && is_visible)
            write_text(w, child->text, parent->style);
        if (!fl_node_has_box(child))
            continue;
        if (child->tag == FL_TAG_BR)
            write_character(w, '\n');
        int lines = lines_around(child);
        w->owed_lines = MAX(w->owed_lines, lines);
        if (!fl_node_hides_children(child))
            write_children(w, child);
        w->owed_lines = MAX(w->owed_lines, lines);
    }
}

char *fl_node_inner_text(fl_node *element) {
    fl_document_force_layout(element->document);
    if (!fl_node_has_box(element))
        return fl_node_text_content(element);
    writer w = {.text = g_string_new(NULL)};
    write_children(&w, element);
    return g_string_free(w.text, false);
}
