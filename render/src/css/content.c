/* The text of pseudo-elements: `content`, list markers and the values of form controls. */
#include "css/styler.h"
#include "input/input_state.h"

int fl_first_ordinal(const fl_node *list, int *step) {
    *step = list->tag == FL_TAG_OL && fl_node_attribute(list, "reversed") ? -1 : 1;
    int first = *step > 0;
    for (const fl_node *child = *step < 0 ? list->first_child : NULL; child; child = child->next)
        first += child->tag == FL_TAG_LI;
    if (list->tag == FL_TAG_OL)
        fl_integer_attribute(list, "start", &first);
    return first;
}

static const char *bullet_of(const fl_value *type) {
    return fl_value_is(type, FL_KEY_DISC)     ? "• "
           : fl_value_is(type, FL_KEY_CIRCLE) ? "◦ "
           : fl_value_is(type, FL_KEY_SQUARE) ? "▪ "
                                              : NULL;
}

bool fl_marker_is_numbered(const fl_style *style) {
    const fl_value *type = &style->of[FL_CSS_LIST_STYLE_TYPE];
    return type->type == FL_VALUE_KEYWORD && type->keyword != FL_KEY_NONE && !bullet_of(type);
}

static void append_roman(GString *text, int number) {
    static const char *const letters[] = {"m",  "cm", "d",  "cd", "c",  "xc", "l",
                                          "xl", "x",  "ix", "v",  "iv", "i"};
    static const int values[] = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    for (size_t i = 0; i < FL_COUNT_OF(values); i++)
        for (; number >= values[i]; number -= values[i])
            g_string_append(text, letters[i]);
}

/* https://drafts.csswg.org/css-counter-styles-3/#predefined-counters */
static char *number_text(fl_keyword type, int number) {
    GString *text = g_string_new(NULL);
    if ((type == FL_KEY_LOWER_ROMAN || type == FL_KEY_UPPER_ROMAN) && number > 0 && number < 4000)
        append_roman(text, number);
    else if ((type == FL_KEY_LOWER_ALPHA || type == FL_KEY_UPPER_ALPHA) && number > 0)
        for (; number--; number /= 26)
            g_string_prepend_c(text, (char)('a' + number % 26));
    else
        g_string_printf(text, type == FL_KEY_DECIMAL_LEADING_ZERO ? "%02d" : "%d", number);
    if (type == FL_KEY_UPPER_ROMAN || type == FL_KEY_UPPER_ALPHA)
        g_string_ascii_up(text);
    return g_string_free(g_string_append(text, ". "), false);
}

static char *marker_text(const fl_node *item) {
    const fl_value *type = &item->style->of[FL_CSS_LIST_STYLE_TYPE];
    if (fl_marker_is_numbered(item->style))
        return number_text(type->keyword, item->css.ordinal);
    return g_strdup(type->type == FL_VALUE_STRING ? type->string->text : bullet_of(type));
}

char *fl_content_text(fl_node *element, const fl_value_list *content) {
    GString *text = g_string_new(NULL);
    for (const fl_value *item = content->items; item < content->items + content->count; item++) {
        bool is_attribute = item->type == FL_VALUE_FUNCTION;
        g_autofree char *name = is_attribute ? g_ascii_strdown(item->list->items[0].string->text, -1) : NULL;
        const char *part = is_attribute ? fl_node_attribute(element, name) : item->string->text;
        element->css.uses |= is_attribute ? FL_USES_ATTRIBUTES : 0;
        g_string_append(text, part ? part : "");
    }
    return g_string_free(text, false);
}

char *fl_generated_text(fl_node *element, fl_pseudo pseudo, const fl_style *style) {
    const fl_value *content = &style->of[FL_CSS_CONTENT];
    if (fl_style_is(style, FL_CSS_DISPLAY, FL_KEY_NONE))
        return NULL;
    if (pseudo == FL_PSEUDO_VALUE)
        return g_strdup(fl_control_text(element, NULL));
    if (content->type == FL_VALUE_LIST)
        return fl_content_text(element, content->list);
    return pseudo == FL_PSEUDO_MARKER && fl_value_is(content, FL_KEY_NORMAL) ? marker_text(element) : NULL;
}
