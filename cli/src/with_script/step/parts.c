#include "with_script/step/parts.h"

#include <frameloop/dom.h>

/* More than any box has room for. */
enum { MOST_TEXT_BYTES = 1000 };

fl_node *add_box(fl_node *parent, const char *classes) {
    fl_node *box = fl_node_add_element(parent, "div", NULL);
    if (box)
        fl_node_set_attribute(box, "class", classes);
    return box;
}

fl_node *add_text(fl_node *parent, const char *classes, const char *text) {
    g_autofree char *safe = printable(text, strnlen(text, MOST_TEXT_BYTES), "\t");
    g_autoptr(GString) shown = g_string_new(safe);
    g_string_replace(shown, "\t", "    ", 0);
    fl_node *box = add_box(parent, classes);
    fl_node_set_text(box, shown->str);
    return box;
}

fl_node *add_format(fl_node *parent, const char *classes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return add_text(parent, classes, text);
}

void set_pixels(fl_node *element, const char *property, double pixels) {
    g_autofree char *value = g_strdup_printf("%.3fpx", pixels);
    fl_node_set_style(element, property, value);
}

void set_action(fl_node *element, action a) {
    g_autofree char *number = g_strdup_printf("%d", (int)a);
    if (element)
        fl_node_set_attribute(element, "data-action", number);
}

long panel_scroll(const panel *in, long least, long most) {
    return *in->scroll = CLAMP(*in->scroll, least, MAX(least, most));
}
