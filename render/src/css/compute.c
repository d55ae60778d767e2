/* From the declarations that win to an element's computed style. */
#include "css/compute.h"

#include "css/styler.h"
#include "input/input_state.h"

#define LARGEST_FONT_SIZE 10000.0F
#define MONOSPACE_SIZE 13.0F

typedef struct {
    fl_document *document;
    fl_node *element; /* NULL for a canvas's font */
    const fl_style *parent;
    const fl_style *style; /* of which it reads the font and the variables */
    bool is_root;
} computer;

static void record(const computer *c, unsigned uses) {
    if (c->element)
        c->element->css.uses |= (uint16_t)uses;
}

static fl_lengths lengths_of(const computer *c, const fl_style *font) {
    float em = font->of[FL_CSS_FONT_SIZE].number;
    return (fl_lengths){
        em, c->is_root ? em : c->document->styler->root_size, em, c->document->viewport, c->document, font};
}

/* A value that is invalid once its variables are known is `unset`. */
static fl_value parse_substituted(const computer *c, fl_property property, const fl_value *pending) {
    record(c, fl_properties[property].traits & FL_MOVES ? FL_USES_MOVING_VARIABLES : 0);
    fl_value value = fl_value_keyword(FL_KEY_UNSET);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!fl_substitute(c->element ? c->element : c->document->node, c->style->variables,
                       fl_span_of(pending->string->text), text) ||
        !text->str[strspn(text->str, " \t\n")])
        return value;
    fl_css_source source = {.document = c->document,
                            .origin = c->element ? fl_node_origin(c->element) : (fl_origin){0}};
    fl_entries parsed;
    fl_parse_entries(&source, fl_css_name_at((int)pending->number), (fl_span){text->str, text->len}, false,
                     &parsed);
    for (size_t i = 0; i < parsed.count; i++) {
        if (parsed.items[i].number == (int)property && !fl_value_is_pending(&parsed.items[i].value))
            value = fl_value_retain(parsed.items[i].value);
        fl_entry_release(&parsed.items[i]);
    }
    return value;
}

/* A new reference, in which the only keywords for all properties are `inherit` and `initial`. */
static fl_value specify(const computer *c, fl_property property, const fl_value *declared) {
    fl_value value = !declared                       ? fl_value_keyword(FL_KEY_UNSET)
                     : fl_value_is_pending(declared) ? parse_substituted(c, property, declared)
                                                     : fl_value_retain(*declared);
    if (fl_value_is(&value, FL_KEY_UNSET) || fl_value_is(&value, FL_KEY_REVERT))
        return fl_value_keyword(fl_properties[property].traits & FL_INHERITED ? FL_KEY_INHERIT
                                                                              : FL_KEY_INITIAL);
    record(c, fl_value_is(&value, FL_KEY_INHERIT) ? FL_USES_INHERIT : 0);
    return value;
}

static fl_value compute(const computer *c, fl_property property, const fl_value *declared) {
    fl_value value = specify(c, property, declared);
    if (fl_value_is_css_wide(&value))
        return fl_value_retain(
            (value.keyword == FL_KEY_INHERIT ? c->parent : &c->document->styler->initial)->of[property]);
    fl_value_replace(&value, fl_compute_value(property, &value, lengths_of(c, c->style), c->parent));
    return value;
}

/* The font's size. Browsers make `medium` smaller in monospace, and with it every size that follows from it.
 */

static bool is_monospace(const fl_style *style) {
    const fl_value_list *families = style->of[FL_CSS_FONT_FAMILY].list;
    return families->count == 1 && g_ascii_strcasecmp(families->items[0].string->text, "monospace") == 0;
}

static float keyword_size(fl_keyword keyword, bool in_monospace, bool quirks) {
    static const struct {
        fl_keyword keyword;
        float usual, monospace, quirky_monospace;
    } sizes[] = {
        {FL_KEY_XX_SMALL, 9, 9, 9},    {FL_KEY_X_SMALL, 10, 10, 9},    {FL_KEY_SMALL, 13, 12, 10},
        {FL_KEY_MEDIUM, 16, 13, 13},   {FL_KEY_LARGE, 18, 16, 16},     {FL_KEY_X_LARGE, 24, 20, 20},
        {FL_KEY_XX_LARGE, 32, 26, 26}, {FL_KEY_XXX_LARGE, 48, 39, 40},
    };
    size_t i = 0;
    while (i + 1 < FL_COUNT_OF(sizes) && sizes[i].keyword != keyword)
        i++;
    return !in_monospace ? sizes[i].usual : quirks ? sizes[i].quirky_monospace : sizes[i].monospace;
}

/* It reads the style's family, and sets how its size came about. */
static float compute_font_size(const computer *c, const fl_value *declared, fl_style *style) {
    fl_value value = specify(c, FL_CSS_FONT_SIZE, declared);
    float size = c->parent->of[FL_CSS_FONT_SIZE].number;
    style->size_keyword = fl_value_is(&value, FL_KEY_INHERIT) ? c->parent->size_keyword : FL_KEY_UNKNOWN;
    style->has_absolute_size = c->parent->has_absolute_size;
    if (fl_value_is(&value, FL_KEY_LARGER) || fl_value_is(&value, FL_KEY_SMALLER)) {
        size = value.keyword == FL_KEY_LARGER ? size * 1.2F : size / 1.2F;
    } else if (value.type != FL_VALUE_KEYWORD) {
        fl_lengths lengths = lengths_of(c, c->parent);
        size = fl_make_absolute(&value, &lengths).number;
        style->has_absolute_size |= value.unit != FL_UNIT_EM && value.unit != FL_UNIT_PERCENT;
        fl_value_release(value);
    } else if (value.keyword != FL_KEY_INHERIT) {
        style->size_keyword = value.keyword == FL_KEY_INITIAL ? FL_KEY_MEDIUM : value.keyword;
        style->has_absolute_size = false;
    }
    if (style->size_keyword)
        return keyword_size(style->size_keyword, is_monospace(style), c->document->quirks);
    if (!style->has_absolute_size && is_monospace(style) != is_monospace(c->parent))
        size *=
            is_monospace(style) ? MONOSPACE_SIZE / FL_MEDIUM_FONT_SIZE : FL_MEDIUM_FONT_SIZE / MONOSPACE_SIZE;
    return fl_clamp(size, 0, LARGEST_FONT_SIZE);
}

static void compute_all(const computer *c, const fl_value *const *declared, float font_size,
                        fl_style *style) {
    const fl_style *initial = &c->document->styler->initial;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        style->of[property] = fl_value_retain(
            (fl_properties[property].traits & FL_INHERITED ? c->parent : initial)->of[property]);
    fl_value_replace(&style->of[FL_CSS_FONT_FAMILY],
                     compute(c, FL_CSS_FONT_FAMILY, declared[FL_CSS_FONT_FAMILY]));
    float size = compute_font_size(c, declared[FL_CSS_FONT_SIZE], style);
    style->of[FL_CSS_FONT_SIZE] = fl_value_px(isnan(font_size) ? size : font_size);
    for (fl_property property = FL_CSS_FONT_FAMILY + 1; property < FL_PROPERTY_COUNT; property++)
        if (declared[property])
            fl_value_replace(&style->of[property], compute(c, property, declared[property]));
}

/* What properties do to each other. */

void fl_settle_lines(fl_style *style) {
    for (unsigned side = 0; side < FL_SIDES; side++)
        if (fl_style_is(style, FL_CSS_BORDER_TOP_STYLE + side, FL_KEY_NONE) ||
            fl_style_is(style, FL_CSS_BORDER_TOP_STYLE + side, FL_KEY_HIDDEN))
            style->of[FL_CSS_BORDER_TOP_WIDTH + side] = fl_value_px(0);
}

/* https://drafts.csswg.org/css-display-3/#transformations */
static void blockify(const computer *c, fl_style *style) {
    fl_keyword display = style->of[FL_CSS_DISPLAY].keyword;
    style->was_inline =
        display == FL_KEY_INLINE || display == FL_KEY_INLINE_BLOCK || display == FL_KEY_INLINE_FLEX;
    if (fl_style_is_out_of_flow(style))
        style->of[FL_CSS_FLOAT] = fl_value_keyword(FL_KEY_NONE);
    if (style->was_inline && (c->is_root || fl_style_is_flex(c->parent) || fl_style_is_out_of_flow(style) ||
                              !fl_style_is(style, FL_CSS_FLOAT, FL_KEY_NONE)))
        style->of[FL_CSS_DISPLAY] =
            fl_value_keyword(display == FL_KEY_INLINE_FLEX ? FL_KEY_FLEX : FL_KEY_BLOCK);
}

/* A box cannot scroll along one axis alone. */
static void settle_overflow(fl_style *style) {
    uint16_t *axes[] = {&style->of[FL_CSS_OVERFLOW_X].keyword, &style->of[FL_CSS_OVERFLOW_Y].keyword};
    for (int i = 0; i < 2; i++)
        if (*axes[!i] != FL_KEY_VISIBLE && *axes[!i] != FL_KEY_CLIP)
            *axes[i] = *axes[i] == FL_KEY_VISIBLE ? FL_KEY_AUTO
                       : *axes[i] == FL_KEY_CLIP  ? FL_KEY_HIDDEN
                                                  : *axes[i];
}

/* https://drafts.csswg.org/css-ui-4/#appearance-disabling-properties */
static void settle_appearance(const fl_node *element, const fl_cascade *cascade, fl_style *style) {
    fl_control_kind kind = fl_control_kind_of(element);
    if (kind == FL_CONTROL_CHECKBOX || kind == FL_CONTROL_RADIO || kind == FL_CONTROL_RANGE ||
        element->tag == FL_TAG_SELECT)
        return;
    for (fl_property property = FL_CSS_BORDER_TOP_WIDTH; property <= FL_CSS_BACKGROUND_IMAGE; property++)
        if ((property <= FL_CSS_RADIUS_BOTTOM_LEFT || property >= FL_CSS_BACKGROUND_COLOR) &&
            cascade->of[property] != cascade->defaults[property])
            style->is_restyled_control = true;
    if (style->is_restyled_control)
        style->of[FL_CSS_APPEARANCE] = fl_value_keyword(FL_KEY_NONE);
}

void fl_compute_style(fl_node *element, fl_pseudo pseudo, const fl_style *parent, float font_size,
                      fl_style *style) {
    fl_document *document = element->document;
    const fl_node *styled = fl_rendered_part(element, pseudo);
    fl_cascade cascade;
    fl_run_cascade(element, pseudo, &cascade);
    *style = (fl_style){.variables = fl_compute_variables(element, parent->variables, cascade.custom,
                                                          styled ? styled->style->variables : NULL)};
    memcpy(style->important, cascade.important, sizeof style->important);
    computer c = {document, element, parent, style,
                  pseudo == FL_NO_PSEUDO && element->parent == document->node};
    compute_all(&c, cascade.of, font_size, style);
    const fl_value *margin = cascade.of[FL_CSS_MARGIN_TOP];
    style->has_quirky_margin =
        document->quirks && margin && margin == cascade.defaults[FL_CSS_MARGIN_TOP] &&
        fl_has_token("p ul ol dl menu pre blockquote h1 h2 h3 h4 h5 h6", element->text);
    if (pseudo == FL_PSEUDO_MARKER || (pseudo == FL_PSEUDO_VALUE && element->tag != FL_TAG_TEXTAREA))
        style->of[FL_CSS_WHITE_SPACE] = fl_value_keyword(FL_KEY_PRE);
    blockify(&c, style);
    settle_overflow(style);
    fl_settle_lines(style);
    if (!fl_style_is(style, FL_CSS_APPEARANCE, FL_KEY_NONE))
        settle_appearance(element, &cascade, style);
}

bool fl_compute_declaration(const fl_node *element, const fl_style *base, const fl_declaration *declaration,
                            fl_value *computed) {
    fl_document *document = element->document;
    const fl_style *parent =
        element->parent && element->parent->style ? element->parent->style : &document->styler->initial;
    computer c = {document, (fl_node *)element, parent, base, element->parent == document->node};
    if (fl_value_is(&declaration->value, FL_KEY_UNKNOWN))
        return false;
    if (declaration->property != FL_CSS_FONT_SIZE) {
        *computed = compute(&c, declaration->property, &declaration->value);
        return true;
    }
    fl_style scratch = {.of[FL_CSS_FONT_FAMILY] = base->of[FL_CSS_FONT_FAMILY]};
    *computed = fl_value_px(compute_font_size(&c, &declaration->value, &scratch));
    return true;
}

void fl_compute_initial_style(fl_document *document, fl_style *style) {
    *style =
        (fl_style){.size_keyword = FL_KEY_MEDIUM, .of[FL_CSS_FONT_SIZE] = fl_value_px(FL_MEDIUM_FONT_SIZE)};
    for (fl_property property = FL_CSS_FONT_SIZE + 1; property < FL_PROPERTY_COUNT; property++) {
        fl_value written = fl_initial_value(property);
        style->of[property] =
            fl_compute_value(property, &written, (fl_lengths){.viewport = document->viewport}, style);
        fl_value_release(written);
    }
}

fl_style *fl_style_from_font(fl_document *document, const char *text) {
    fl_expansion parsed;
    if (fl_parse_declaration(fl_span_of("font"), fl_span_of(text), &parsed) != FL_OK)
        return NULL;
    const fl_value *declared[FL_PROPERTY_COUNT] = {0}, *first = &parsed.items[0].value;
    for (size_t i = 0; i < parsed.count; i++)
        declared[parsed.items[i].property] = &parsed.items[i].value;
    fl_style *style = NULL;
    if (!fl_value_is(first, FL_KEY_UNKNOWN) && !fl_value_is_css_wide(first) && !fl_value_is_pending(first)) {
        style = g_new0(fl_style, 1);
        compute_all(&(computer){document, NULL, &document->styler->initial, style, false}, declared, NAN,
                    style);
    }
    fl_expansion_release(&parsed);
    return style;
}

void fl_style_copy(const fl_style *from, fl_style *to) {
    *to = *from;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        fl_value_retain(to->of[property]);
    fl_variables_retain(to->variables);
}

void fl_style_release(fl_style *style) {
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        fl_value_release(style->of[property]);
    fl_variables_release(style->variables);
}

void fl_style_free(fl_style *style) {
    if (style)
        fl_style_release(style);
    g_free(style);
}
