/* Values as text, in the forms that Chromium gives. https://drafts.csswg.org/cssom/#serializing-css-values */
#include "css/names.h"

void fl_append_number(GString *text, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.6g", number == 0 ? 0 : number));
}

static void append_identifier(GString *text, fl_span name) {
    for (size_t i = 0; i < name.length; i++) {
        unsigned char c = (unsigned char)name.start[i];
        bool leads = i == 0 || (i == 1 && *name.start == '-');
        if (!c)
            g_string_append_unichar(text, 0xFFFD);
        else if (g_ascii_iscntrl(c) || (leads && g_ascii_isdigit(c)))
            g_string_append_printf(text, "\\%x ", c);
        else if (c >= 0x80 || g_ascii_isalnum(c) || c == '_' || (c == '-' && name.length > 1))
            g_string_append_c(text, (char)c);
        else
            g_string_append_printf(text, "\\%c", c);
    }
}

char *fl_css_escape(const char *text, size_t length) {
    GString *escaped = g_string_new(NULL);
    append_identifier(escaped, (fl_span){text, length});
    return g_string_free(escaped, false);
}

static void append_quoted(GString *text, const char *string) {
    g_string_append_c(text, '"');
    for (; *string; string++)
        g_string_append_printf(text,
                               g_ascii_iscntrl(*string)  ? "\\%x "
                               : strchr("\"\\", *string) ? "\\%c"
                                                         : "%c",
                               *string);
    g_string_append_c(text, '"');
}

static void append_string(GString *text, fl_property property, const char *string) {
    size_t start = text->len;
    append_identifier(text, fl_span_of(string));
    if (property == FL_CSS_CONTENT || property == FL_CSS_LIST_STYLE_TYPE ||
        (property == FL_CSS_FONT_FAMILY && (!*string || strcmp(text->str + start, string) != 0)))
        append_quoted(g_string_truncate(text, start), string);
}

static void append_dimension(GString *text, double number, const char *unit) {
    fl_append_number(text, number);
    g_string_append(text, unit);
}

/* A computed one, which may be a sum, and may have bounds. */
static void append_percentage(GString *text, const fl_value *value) {
    bool is_sum = value->number != 0 && value->keyword != FL_KEY_CLAMP;
    if (value->keyword || is_sum)
        g_string_append_printf(text, "%s(", value->keyword ? fl_keyword_name(value->keyword) : "calc");
    if (value->keyword == FL_KEY_CLAMP)
        append_dimension(text, value->number, "px, ");
    append_dimension(text, value->percent, "%");
    if (is_sum)
        append_dimension(g_string_append(text, value->number < 0 ? " - " : " + "), ABS(value->number), "px");
    if (value->keyword)
        append_dimension(g_string_append(text, ", "), value->bound, "px");
    if (value->keyword || is_sum)
        g_string_append_c(text, ')');
}

static void append_item(GString *text, fl_property property, const fl_value *value);

static void append_items(GString *text, fl_property property, const fl_value *items, size_t count,
                         const char *separator) {
    size_t start = text->len;
    for (size_t i = 0; i < count; i++)
        if (!fl_value_is(&items[i], FL_KEY_UNKNOWN))
            append_item(g_string_append(text, text->len > start ? separator : ""), property, &items[i]);
}

static void append_terms(GString *text, const fl_value *value) {
    if (value->type != FL_VALUE_FUNCTION || value->keyword != FL_KEY_CALC) {
        append_item(text, FL_CSS_WIDTH, value);
        return;
    }
    for (size_t i = 0; i < value->list->count; i++) {
        fl_value term = value->list->items[i];
        float *size = term.unit == FL_UNIT_PERCENT ? &term.percent : &term.number;
        if (i) {
            g_string_append(text, *size < 0 ? " - " : " + ");
            *size = ABS(*size);
        }
        if (term.type == FL_VALUE_FUNCTION && term.number != 1)
            append_dimension(text, term.number, " * ");
        append_item(text, FL_CSS_WIDTH, &term);
    }
}

/* With its comma; nothing for the usual one. */
static void append_geometry(GString *text, const fl_value *gradient) {
    const fl_value *geometry = &gradient->list->items[0];
    size_t start = text->len;
    if (gradient->keyword == FL_KEY_RADIAL_GRADIENT) {
        const fl_value *parts = geometry->list->items, middle = fl_value_percent(50);
        fl_value shape[2] = {parts[0].keyword == FL_KEY_CIRCLE ? parts[0] : (fl_value){0},
                             parts[1].keyword != FL_KEY_FARTHEST_CORNER ? parts[1] : (fl_value){0}};
        append_items(text, FL_CSS_WIDTH, shape, 2, " ");
        if (!fl_value_equals(&parts[2], &middle) || !fl_value_equals(&parts[3], &middle))
            append_items(g_string_append(text, text->len > start ? " at " : "at "), FL_CSS_WIDTH, &parts[2],
                         2, " ");
    } else if (geometry->type == FL_VALUE_LIST) {
        append_item(g_string_append(text, "to "), FL_CSS_WIDTH, geometry);
    } else if (!geometry->keyword) {
        append_item(text, FL_CSS_WIDTH, geometry);
    } else if (geometry->keyword != FL_KEY_BOTTOM) {
        g_string_append_printf(text, "to %s", fl_keyword_name(geometry->keyword));
    }
    g_string_append(text, text->len > start ? ", " : "");
}

static void append_arguments(GString *text, const fl_value *function) {
    const fl_value *items = function->list->items;
    size_t count = function->list->count;
    switch (function->keyword) {
    case FL_KEY_CALC:
        append_terms(text, function);
        break;
    case FL_KEY_LINEAR_GRADIENT:
    case FL_KEY_RADIAL_GRADIENT:
        append_geometry(text, function);
        for (size_t i = 1; i < count; i++) {
            const fl_value *stop = items[i].list->items;
            append_items(g_string_append(text, i > 1 ? ", " : ""), FL_CSS_WIDTH, stop,
                         fl_value_is(&stop[1], FL_KEY_AUTO) ? 1 : 2, " ");
        }
        break;
    case FL_KEY_LINEAR:
        for (size_t i = 0; i + 1 < count; i += 2) {
            append_dimension(g_string_append(text, i ? ", " : ""), items[i].number, " ");
            append_dimension(text, items[i + 1].number * 100.0, "%");
        }
        break;
    case FL_KEY_STEPS:
        fl_append_number(text, items[0].number);
        if (items[1].keyword != FL_KEY_JUMP_END)
            g_string_append_printf(text, ", %s",
                                   items[1].number != 0 ? "start" : fl_keyword_name(items[1].keyword));
        break;
    default:
        for (size_t i = 0; i < count; i++) {
            g_string_append(text, i ? ", " : "");
            if (fl_value_is_math(function))
                append_terms(text, &items[i]);
            else
                append_item(text, FL_CSS_TRANSFORM, &items[i]);
        }
    }
}

static void append_color(GString *text, const fl_value *value) {
    char color[FL_CSS_COLOR_TEXT_SIZE];
    fl_css_color_text(value->color, false, color);
    g_string_append(text, value->spelling ? g_quark_to_string(value->spelling) : color);
}

static void append_item(GString *text, fl_property property, const fl_value *value) {
    if (value->type == FL_VALUE_KEYWORD) {
        g_string_append(text, value->spelling ? g_quark_to_string(value->spelling)
                                              : fl_keyword_name(value->keyword));
    } else if (value->type == FL_VALUE_COLOR) {
        append_color(text, value);
    } else if (value->type == FL_VALUE_STRING) {
        append_string(text, property, value->string->text);
    } else if (value->type == FL_VALUE_FUNCTION) {
        const char *name = fl_transform_name(value->keyword);
        g_string_append_printf(text, "%s(", name ? name : fl_keyword_name(value->keyword));
        append_arguments(text, value);
        g_string_append_c(text, ')');
    } else if (value->type == FL_VALUE_LIST) {
        size_t count = value->list->count;
        if (property == FL_CSS_TEXT_SHADOW)
            count = FL_SHADOW_SPREAD;
        else if (property == FL_CSS_BOX_SHADOW &&
                 !fl_value_is(&value->list->items[FL_SHADOW_INSET], FL_KEY_INSET))
            count = FL_SHADOW_INSET;
        append_items(text, property, value->list->items, count, " ");
    } else if (value->type == FL_VALUE_LENGTH && value->unit == FL_UNIT_PERCENT) {
        append_percentage(text, value);
    } else {
        const fl_unit_row *unit = fl_unit_of(value);
        append_dimension(text, value->number / (value->type == FL_VALUE_LENGTH ? 1 : unit->factor),
                         unit->name);
    }
}

static bool has_commas(fl_property property) {
    return fl_properties[property].takes & FL_TAKES_LIST || property == FL_CSS_FONT_FAMILY ||
           property == FL_CSS_TEXT_SHADOW || property == FL_CSS_BOX_SHADOW ||
           property == FL_CSS_BACKGROUND_IMAGE || property == FL_CSS_WILL_CHANGE;
}

/* How many items of a list must be written. The second of a pair may go without saying. */
static size_t needed_items(fl_property property, const fl_value_list *list) {
    fl_value zero = fl_value_px(0);
    const fl_value *implied = property == FL_CSS_TRANSLATE ? &zero : &list->items[0];
    bool is_pair = property == FL_CSS_TRANSLATE || property == FL_CSS_SCALE ||
                   fl_properties[property].takes == FL_GRAMMAR(RADIUS);
    return is_pair && list->count == 2 && fl_value_equals(&list->items[1], implied) ? 1 : list->count;
}

void fl_append_value(GString *text, fl_property property, const fl_value *value) {
    if (fl_value_is_pending(value)) {
        /* A longhand has no text of its own while its shorthand waits for a variable. */
        g_string_append(text, value->number == (float)property ? value->string->text : "");
    } else if (value->type == FL_VALUE_LIST) {
        append_items(text, property, value->list->items, needed_items(property, value->list),
                     has_commas(property) ? ", " : " ");
    } else if (property == FL_CSS_ASPECT_RATIO && value->type == FL_VALUE_NUMBER) {
        append_dimension(text, value->percent, " / ");
        fl_append_number(text, value->bound);
    } else {
        append_item(text, property, value);
    }
}

char *fl_serialize_value(fl_property property, const fl_value *value) {
    GString *text = g_string_new(NULL);
    fl_append_value(text, property, value);
    return g_string_free(text, false);
}
