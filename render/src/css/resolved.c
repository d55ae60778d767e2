/* getComputedStyle(). https://drafts.csswg.org/cssom/#resolved-values */
#include "css/compute.h"
#include "css/styler.h"
#include "css/transform.h"

typedef struct {
    fl_node *element;
    fl_pseudo pseudo;
    const fl_node *box; /* the element or its pseudo-element, if that is rendered */
    const fl_style *style;
} subject;

/* What is not rendered keeps no style, so it gets one for the occasion. */
static void style_of(fl_node *element, fl_pseudo pseudo, fl_style *style) {
    if (pseudo == FL_NO_PSEUDO && element->style) {
        fl_style_copy(element->style, style);
        return;
    }
    style_of(pseudo == FL_NO_PSEUDO ? element->parent : element, FL_NO_PSEUDO, style);
    fl_style *parent = g_memdup2(style, sizeof *style);
    fl_loop_charge(element->document->loop, FL_COST_STYLE, 1);
    fl_compute_style(element, pseudo, parent, NAN, style);
    fl_style_free(parent);
}

static bool needs_layout(const fl_node *box, fl_property property) {
    const fl_value *value = &box->style->of[property];
    if (property >= FL_CSS_MARGIN_TOP && property <= FL_CSS_PADDING_LEFT)
        return value->type != FL_VALUE_LENGTH || value->unit != FL_UNIT_PX;
    return (property >= FL_CSS_TOP && property <= FL_CSS_HEIGHT) || property == FL_CSS_TRANSFORM ||
           property == FL_CSS_TRANSFORM_ORIGIN;
}

static fl_value spell_out(const fl_value *value, const void *style) {
    if (fl_value_has_list(value))
        return fl_value_map(value, spell_out, style);
    if (fl_value_is(value, FL_KEY_STEP_START) || fl_value_is(value, FL_KEY_STEP_END)) {
        fl_value steps;
        fl_scanner scanner =
            fl_scanner_start(fl_span_of(value->keyword == FL_KEY_STEP_END ? "steps(1)" : "steps(1, start)"));
        return fl_parse_easing_function(&scanner, &steps) ? steps : *value;
    }
    return fl_value_is(value, FL_KEY_CURRENT_COLOR) ? ((const fl_style *)style)->of[FL_CSS_COLOR]
                                                    : fl_value_retain(*value);
}

static fl_value as_matrix(const fl_value_list *transforms, fl_rect box) {
    fl_matrix_3d matrix = fl_transform_matrix_3d(transforms, box.width, box.height);
    fl_value all[16], flat[6];
    bool is_flat = true;
    for (int i = 0, kept = 0; i < 16; i++) {
        int column = i / 4, row = i % 4;
        all[i] = fl_value_number((float)fl_bounded(matrix.at[column][row]));
        if (column != 2 && row < 2)
            flat[kept++] = all[i];
        else
            is_flat &= matrix.at[column][row] == (column == row);
    }
    return is_flat ? fl_value_function_of(FL_KEY_MATRIX, flat, 6)
                   : fl_value_function_of(FL_KEY_MATRIX_3D, all, 16);
}

static bool has_automatic_minimum(const subject *s) {
    const fl_style *parent = s->box ? s->box->parent->style : NULL;
    return parent && (!fl_style_is(s->style, FL_CSS_ASPECT_RATIO, FL_KEY_AUTO) || fl_style_is_flex(parent));
}

static fl_value resolve_content(const subject *s, const fl_value *content) {
    if (content->type != FL_VALUE_LIST)
        return s->pseudo == FL_PSEUDO_BEFORE || s->pseudo == FL_PSEUDO_AFTER ? fl_value_keyword(FL_KEY_NONE)
                                                                             : *content;
    g_autofree char *text = fl_content_text(s->element, content->list);
    return fl_value_string_of(fl_span_of(text));
}

/* A style keeps only the hint that counts. */
static fl_value resolve_hints(const subject *s) {
    fl_cascade cascade;
    fl_run_cascade(s->element, s->pseudo, &cascade);
    const fl_value *written = cascade.of[FL_CSS_WILL_CHANGE];
    return written && written->type == FL_VALUE_LIST ? fl_value_retain(*written)
                                                     : s->style->of[FL_CSS_WILL_CHANGE];
}

static fl_value resolve(const subject *s, fl_property property) {
    const fl_value *value = &s->style->of[property];
    fl_rect box = s->box && !s->box->box.is_inline ? s->box->box.rect : (fl_rect){0};
    float px;
    if (s->box && needs_layout(s->box, property) && property <= FL_CSS_PADDING_LEFT &&
        fl_box_used_value(s->box, (int)property, &px))
        return fl_value_px(px);
    if (property == FL_CSS_TRANSFORM && value->type == FL_VALUE_LIST)
        return s->box ? as_matrix(value->list, box) : fl_value_keyword(FL_KEY_NONE);
    if (property == FL_CSS_TRANSFORM_ORIGIN && s->box)
        return fl_value_list_of((fl_value[]){fl_value_px(fl_length_px(&value->list->items[0], box.width)),
                                             fl_value_px(fl_length_px(&value->list->items[1], box.height))},
                                2);
    if (property == FL_CSS_LINE_HEIGHT && value->type == FL_VALUE_NUMBER)
        return fl_value_px(value->number * s->style->of[FL_CSS_FONT_SIZE].number);
    if (property == FL_CSS_LETTER_SPACING && value->number == 0)
        return fl_value_keyword(FL_KEY_NORMAL);
    if ((property == FL_CSS_MIN_WIDTH || property == FL_CSS_MIN_HEIGHT) && fl_value_is(value, FL_KEY_AUTO) &&
        !has_automatic_minimum(s))
        return fl_value_px(0);
    if (property == FL_CSS_WORD_SPACING)
        return fl_value_px(value->number);
    if (property == FL_CSS_WILL_CHANGE)
        return resolve_hints(s);
    if (property == FL_CSS_APPEARANCE && s->style->is_restyled_control)
        return fl_value_keyword(FL_KEY_AUTO);
    return property == FL_CSS_CONTENT ? resolve_content(s, value) : spell_out(value, s->style);
}

static char *text_of_longhands(const subject *s, int name) {
    fl_expansion longhands;
    fl_expand_name(name, &longhands);
    for (size_t i = 0; i < longhands.count; i++) {
        if (s->box && needs_layout(s->box, longhands.items[i].property))
            fl_document_force_layout(s->element->document);
        longhands.items[i].value = resolve(s, longhands.items[i].property);
    }
    /* `text-decoration` leaves out a colour that was not given. */
    if (longhands.count == 2 && longhands.items[1].property == FL_CSS_TEXT_DECORATION_COLOR &&
        fl_style_is(s->style, FL_CSS_TEXT_DECORATION_COLOR, FL_KEY_CURRENT_COLOR))
        longhands.items[1].value = fl_value_keyword(FL_KEY_INITIAL);
    GString *text = g_string_new(NULL);
    fl_append_named(text, name, &longhands, true);
    fl_expansion_release(&longhands);
    return g_string_free(text, false);
}

/* No style keeps these, so it asks the cascade. They are read back as written, and are not inherited. */
static char *text_of_inert(const subject *s, int name) {
    fl_cascade cascade;
    fl_run_cascade(s->element, s->pseudo, &cascade);
    const fl_entry *winner = NULL;
    for (guint i = 0; i < cascade.inert->len; i++)
        if (((const fl_entry *)cascade.inert->pdata[i])->number == name)
            winner = cascade.inert->pdata[i];
    GString *text = g_string_new(NULL);
    if (!winner || winner->value.type != FL_VALUE_STRING ||
        !fl_substitute(s->element, s->style->variables, fl_span_of(winner->value.string->text), text))
        g_string_assign(text,
                        fl_inert_properties[(size_t)name - FL_PROPERTY_COUNT - fl_shorthand_count].initial);
    return g_string_free(text, false);
}

static char *text_of(const subject *s, fl_css_name name) {
    if (fl_name_has_longhands(name.number))
        return text_of_longhands(s, name.number);
    if (name.number == FL_CSS_CUSTOM_NAME) {
        g_autofree char *key = g_strndup(name.text, name.length);
        const char *value = fl_find_variable(s->style->variables, key);
        return g_strdup(value ? value : "");
    }
    return text_of_inert(s, name.number);
}

/* What does not start with a colon names the element itself. */
static bool find_pseudo(const char *text, fl_pseudo *pseudo) {
    *pseudo = FL_NO_PSEUDO;
    if (!text || *text != ':')
        return true;
    fl_selectors *selectors = fl_parse_selectors(fl_span_of(text), NULL, &(fl_span){0});
    if (selectors && selectors->size == 1)
        *pseudo = selectors->list.items[0].pseudo;
    fl_selectors_release(selectors);
    return *pseudo != FL_NO_PSEUDO;
}

char *fl_computed_style_get(fl_node *element, const char *pseudo, fl_css_name name) {
    subject s = {.element = element};
    if (!element->connected || name.number == FL_CSS_UNKNOWN_NAME || !find_pseudo(pseudo, &s.pseudo))
        return g_strdup("");
    fl_update_style(element->document);
    s.box = fl_rendered_part(element, s.pseudo);
    if (s.box && (s.style = s.box->style))
        return text_of(&s, name);
    fl_style style;
    style_of(element, s.pseudo, &style);
    char *text = text_of(&(subject){element, s.pseudo, NULL, &style}, name);
    fl_style_release(&style);
    return text;
}
