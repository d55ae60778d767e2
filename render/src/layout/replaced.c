/* Pictures and form controls, with the default sizes that they have in Chromium. */
#include "canvas/picture.h"
#include "input/input_state.h"
#include "layout/layout.h"
#include "layout/text.h"

#include <stdlib.h>

enum { SCROLLBAR_WIDTH = 15, SPIN_BUTTON_WIDTH = 15, ARROW_WIDTH = 20, MOST_CHARACTERS = 100000 };

static float positive_attribute(const fl_node *element, const char *name, float otherwise) {
    const char *text = fl_node_attribute(element, name);
    if (!text)
        return otherwise;
    char *end;
    double number = g_ascii_strtod(text, &end);
    return number > 0 && *end != '%' ? (float)fl_bounded(number) : otherwise;
}

static float count_attribute(const fl_node *element, const char *name, float otherwise) {
    return fl_clamp(floorf(positive_attribute(element, name, otherwise)), 1, MOST_CHARACTERS);
}

static float view_box_ratio(const fl_node *svg) {
    const char *at = fl_node_attribute(svg, "viewbox");
    double numbers[4] = {0};
    for (size_t i = 0; at && i < FL_COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = g_ascii_strtod(at + strspn(at, ", "), &end);
        at = end;
    }
    float ratio = numbers[3] > 0 ? (float)(numbers[2] / numbers[3]) : 0;
    return isnormal(ratio) && ratio > 0 ? ratio : 0;
}

static fl_natural_size svg_size(const fl_node *svg) {
    float width = positive_attribute(svg, "width", NAN), height = positive_attribute(svg, "height", NAN);
    float ratio = fl_known_or(width / height, view_box_ratio(svg));
    width = fl_known_or(width, ratio != 0 ? height * ratio : NAN);
    return (fl_natural_size){{fl_snap(fl_known_or(width, 300)), fl_snap(fl_known_or(height, 150))}, ratio};
}

/* A number field with both bounds is as wide as the longer, and has buttons beside it. */
static float digits_of_bounds(const fl_node *input) {
    const char *type = fl_node_attribute(input, "type"), *step = fl_node_attribute(input, "step");
    const char *least = fl_node_attribute(input, "min"), *most = fl_node_attribute(input, "max");
    if (!type || g_ascii_strcasecmp(type, "number") != 0 || !least || !most)
        return 0;
    const char *numbers[] = {least, most, step ? step : ""};
    size_t whole = 0, fraction = 0;
    for (size_t i = 0; i < FL_COUNT_OF(numbers); i++) {
        size_t before = strcspn(numbers[i], "."), after = strlen(numbers[i]) - before;
        whole = MAX(whole, before);
        fraction = MAX(fraction, after);
    }
    return (float)(whole + fraction);
}

/* https://html.spec.whatwg.org/multipage/rendering.html#converting-a-character-width-to-pixels */
static fl_natural_size text_field_size(fl_node *element) {
    fl_font font = fl_font_of(element->document, element->style);
    float line = fl_line_height(element->style, &font), widest, average = fl_character_width(&font, &widest);
    if (element->tag == FL_TAG_TEXTAREA)
        return (fl_natural_size){{ceilf(average * count_attribute(element, "cols", 20)) + SCROLLBAR_WIDTH,
                                  line * count_attribute(element, "rows", 2)},
                                 0};
    float digits = digits_of_bounds(element);
    float count = digits != 0 ? digits : count_attribute(element, "size", 20);
    float width = ceilf(average * count + fl_max(widest - average, 0));
    return (fl_natural_size){{width + (digits != 0 ? SPIN_BUTTON_WIDTH : 0), line}, 0};
}

/* As wide as its longest option. */
static fl_natural_size select_size(fl_node *select) {
    fl_font font = fl_font_of(select->document, select->style);
    float widest = 0;
    for (fl_node *node = select; node; node = fl_node_following(node, select)) {
        g_autofree char *label = fl_node_is(node, "option") ? fl_node_text_content(node) : NULL;
        fl_text_line line;
        if (label && fl_shape_line(select->document, select->style, g_strstrip(label), &line)) {
            widest = fl_max(widest, line.width);
            free(line.glyphs.items);
        }
    }
    return (fl_natural_size){{ceilf(widest) + ARROW_WIDTH, font.ascent + font.descent + 2}, 0};
}

bool fl_is_themed_toggle(const fl_node *element) {
    if (element->tag != FL_TAG_INPUT || fl_keyword_of(element, FL_CSS_APPEARANCE) == FL_KEY_NONE)
        return false;
    fl_control_kind kind = fl_control_kind_of(element);
    return kind == FL_CONTROL_CHECKBOX || kind == FL_CONTROL_RADIO;
}

static bool control_size(fl_node *element, fl_natural_size *natural) {
    float toggle = fl_is_themed_toggle(element) ? FL_TOGGLE_SIZE : 0;
    switch (fl_control_kind_of(element)) {
    case FL_CONTROL_BUTTON:
        return false;
    case FL_CONTROL_TEXT:
        *natural = text_field_size(element);
        return true;
    case FL_CONTROL_RANGE:
        *natural = (fl_natural_size){{129, 16}, 0};
        return true;
    default:
        *natural =
            element->tag == FL_TAG_SELECT ? select_size(element) : (fl_natural_size){{toggle, toggle}, 0};
        return true;
    }
}

bool fl_natural_size_of(fl_node *element, fl_natural_size *natural) {
    if (!fl_is_picture(element))
        return fl_node_hides_children(element) && control_size(element, natural);
    if (fl_tag_is_blank(element->tag)) {
        *natural = svg_size(element);
        return true;
    }
    fl_point size = fl_picture_size(element);
    *natural = (fl_natural_size){{fl_snap(size.x), fl_snap(size.y)}, size.y > 0 ? size.x / size.y : 0};
    return true;
}

/* The text of a field or a button, which on one line is centred. Gives the box's outcome. */
static fl_outcome lay_out_text(const fl_box_in_layout *box, float natural_height) {
    fl_node *element = box->element, *value = element->generated[FL_PSEUDO_VALUE];
    fl_font font = fl_font_of(element->document, element->style);
    float line = fl_line_height(element->style, &font), baseline = fl_strut_ascent(&font, line);
    float text_height = line;
    if (value && fl_role_of(value) != FL_ROLE_NONE) {
        fl_space space = {{box->base[FL_X], NAN}, box->base[FL_X], NAN, .is_root = true};
        fl_outcome text = fl_layout_box(value, space, NULL);
        text_height = isnan(text.first_baseline) ? line : text.height;
        baseline = fl_known_or(text.first_baseline, baseline);
    }
    float height = fl_final_height(box, fl_known_or(natural_height, text_height));
    float y = fl_inset(box->sizes, FL_TOP), spare = height - box->sizes->edges[FL_Y] - text_height;
    if (element->tag == FL_TAG_TEXTAREA)
        baseline = NAN;
    else if (spare > 0 || !isnan(natural_height))
        y += fl_snap(spare / 2);
    if (value && fl_role_of(value) != FL_ROLE_NONE)
        fl_place_box(value, &value->box.state.sizes, fl_inset(box->sizes, FL_LEFT), y);
    return (fl_outcome){.height = height, .first_baseline = y + baseline, .last_baseline = y + baseline};
}

fl_outcome fl_layout_replaced(const fl_box_in_layout *box) {
    fl_node *element = box->element;
    fl_natural_size natural;
    float natural_height = fl_natural_size_of(element, &natural) ? natural.size[FL_Y] : NAN;
    fl_control_kind kind = fl_control_kind_of(element);
    if (kind == FL_CONTROL_TEXT || kind == FL_CONTROL_BUTTON || element->tag == FL_TAG_SELECT)
        return lay_out_text(box, natural_height);
    float height = fl_final_height(box, natural_height);
    /* These stand on the line with their margins below it. */
    float baseline = fl_is_picture(element) || kind == FL_CONTROL_PROGRESS ? NAN : height;
    return (fl_outcome){.height = height, .first_baseline = baseline, .last_baseline = baseline};
}
