/* Records borders and outlines. https://drafts.csswg.org/css-backgrounds-3/#borders */
#include "paint/paint.h"

typedef struct {
    float widths[FL_SIDES];
    fl_keyword styles[FL_SIDES];
    fl_color colors[FL_SIDES];
} border;

static float channel(fl_color color, int index) {
    return (float)(color >> (24 - 8 * index) & 0xFF) / 255;
}

/* Moves the brightest channel by a third of the range, and the others in proportion. */
static fl_color shaded(fl_color color, float by) {
    float brightest = fl_max(channel(color, 0), fl_max(channel(color, 1), channel(color, 2)));
    float wanted = fl_clamp(brightest + by, 0, 1);
    fl_color result = color & 0xFF;
    for (int i = 0; i < 3; i++)
        result |= (fl_color)((brightest > 0 ? channel(color, i) / brightest : 1) * wanted * 255.99F)
                  << (24 - 8 * i);
    return result;
}

/* The two tones of a border in relief, as Chromium picks them. */
static fl_color in_relief(fl_color color, bool is_dark) {
    const float step = 0.33F;
    float light = 0.2126F * powf(channel(color, 0), 2.2F) + 0.7152F * powf(channel(color, 1), 2.2F) +
                  0.0722F * powf(channel(color, 2), 2.2F);
    if (light <= 0.011F) /* too dark to get darker */
        return is_dark ? shaded(color, step) : shaded(shaded(color, step), step);
    return is_dark ? shaded(color, -step) : light > 0.835F ? color : shaded(color, step);
}

static fl_color color_of(const border *b, int side, bool is_inner_half) {
    fl_keyword style = b->styles[side];
    bool is_halved = style == FL_KEY_GROOVE || style == FL_KEY_RIDGE;
    if (!is_halved && style != FL_KEY_INSET && style != FL_KEY_OUTSET)
        return b->colors[side];
    bool is_sunk = (style == FL_KEY_INSET || style == FL_KEY_GROOVE) != (is_halved && is_inner_half);
    return in_relief(b->colors[side], is_sunk == (side == FL_TOP || side == FL_LEFT));
}

/* The part of the border that lies between two shares of its width. */
static void record_band(fl_recorder *recorder, fl_item item, const border *b, float from, float to) {
    float scale = recorder->node->document->viewport.scale, outer[FL_SIDES], inner[FL_SIDES];
    for (int side = 0; side < FL_SIDES; side++) {
        outer[side] = (float)fl_to_pixel(b->widths[side] * from, scale);
        inner[side] = to == 1 ? b->widths[side] : (float)fl_to_pixel(b->widths[side] * to, scale);
    }
    item.figure.hole = fl_shape_inset(item.figure.shape, inner, 1);
    item.figure.shape = fl_shape_inset(item.figure.shape, outer, 1);
    fl_record(recorder, item);
}

static void record_sides(fl_recorder *recorder, fl_rounded_rect shape, const border *b, int side,
                         unsigned sides) {
    fl_keyword style = b->styles[side];
    fl_item item = {.figure = {shape, .type = FL_DRAW_BORDER, .sides = (uint8_t)sides},
                    .color = color_of(b, side, false)};
    item.figure.dashes = style == FL_KEY_DASHED ? FL_DASHED : style == FL_KEY_DOTTED ? FL_DOTTED : FL_SOLID;
    if (style == FL_KEY_DOUBLE && b->widths[side] >= 3) {
        record_band(recorder, item, b, 0, 1.0F / 3);
        record_band(recorder, item, b, 2.0F / 3, 1);
    } else if (style == FL_KEY_GROOVE || style == FL_KEY_RIDGE) {
        record_band(recorder, item, b, 0, 0.5F);
        item.color = color_of(b, side, true);
        record_band(recorder, item, b, 0.5F, 1);
    } else {
        record_band(recorder, item, b, 0, 1);
    }
}

/* Sides that look alike are one item, so that no seam shows between them. */
static void record(fl_recorder *recorder, fl_rounded_rect shape, const border *b) {
    unsigned absent = 0, done = 0;
    for (int side = 0; side < FL_SIDES; side++)
        absent |= b->widths[side] > 0 ? 0 : 1U << side;
    for (int side = 0; side < FL_SIDES; side++) {
        if ((done | absent) & 1U << side)
            continue;
        unsigned alike = 0;
        for (int other = side; other < FL_SIDES; other++)
            if (b->styles[other] == b->styles[side] && color_of(b, other, false) == color_of(b, side, false))
                alike |= 1U << other;
        record_sides(recorder, shape, b, side, alike | absent);
        done |= alike;
    }
}

void fl_record_border(fl_recorder *recorder, fl_rounded_rect shape, const float widths[FL_SIDES]) {
    const fl_style *style = recorder->node->style;
    border b;
    for (int side = 0; side < FL_SIDES; side++) {
        const fl_value *color = &style->of[FL_CSS_BORDER_TOP_COLOR + side];
        fl_keyword line = (fl_keyword)style->of[FL_CSS_BORDER_TOP_STYLE + side].keyword;
        bool has_relief =
            line == FL_KEY_INSET || line == FL_KEY_OUTSET || line == FL_KEY_GROOVE || line == FL_KEY_RIDGE;
        b.widths[side] = widths[side];
        b.styles[side] = line;
        b.colors[side] =
            has_relief && color->type != FL_VALUE_COLOR ? 0xEEEEEEFF : fl_resolve_color(style, color);
    }
    record(recorder, shape, &b);
}

/* Two pixels of colour on the box's edge, and one of white around them. */
static void record_focus_ring(fl_recorder *recorder, fl_rounded_rect shape, fl_color color) {
    const fl_node *element = recorder->node;
    bool is_inside =
        !fl_style_is(element->style, FL_CSS_APPEARANCE, FL_KEY_NONE) || element->box.border[FL_TOP] >= 1;
    shape = fl_shape_spread(shape, is_inside ? 1 : 2);
    if (!fl_shape_is_round(&shape))
        shape = fl_round_rect(shape.rect, 4);
    fl_record_ring(recorder, fl_shape_spread(shape, is_inside ? 0 : 1), 2, 0xFFFFFFFF);
    fl_record_ring(recorder, fl_shape_spread(shape, is_inside ? -1 : 0), 2, color);
}

void fl_record_outline(fl_recorder *recorder, fl_rounded_rect shape) {
    const fl_style *style = recorder->node->style;
    fl_keyword line = (fl_keyword)style->of[FL_CSS_OUTLINE_STYLE].keyword;
    float width = style->of[FL_CSS_OUTLINE_WIDTH].number,
          offset = truncf(style->of[FL_CSS_OUTLINE_OFFSET].number);
    if (line == FL_KEY_NONE || line == FL_KEY_HIDDEN || !(width > 0))
        return;
    fl_color color = fl_style_color(style, FL_CSS_OUTLINE_COLOR);
    if (line == FL_KEY_AUTO) {
        record_focus_ring(recorder, fl_shape_spread(shape, offset), color);
        return;
    }
    border b = {{width, width, width, width}, {line, line, line, line}, {color, color, color, color}};
    record(recorder, fl_shape_inset(shape, b.widths, -(width + offset) / width), &b);
}
