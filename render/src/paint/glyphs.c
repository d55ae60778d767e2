/* Records a text node: its shadows, decorations and glyphs.
 * https://drafts.csswg.org/css-text-decor-3/#painting-order */
#include "layout/text.h"
#include "paint/paint.h"

#include <stdlib.h>

/* A long line is cut into runs, so that a raster can pass over most of it. */
enum { LONGEST_RUN = 32 };

/* The text itself, or one of its shadows. */
typedef struct {
    fl_color color;
    fl_point offset;
    float blur;
    bool is_shadow;
} text_pass;

/* `glyphs` all have one font. */
static void record_run(fl_recorder *recorder, const fl_fragment *part, const fl_glyph *glyphs, size_t count,
                       const text_pass *pass) {
    cairo_glyph_t *copy = malloc(count * sizeof *copy);
    if (!copy) {
        recorder->failed = true;
        return;
    }
    fl_point start = {(float)(part->origin.x + glyphs->x) + pass->offset.x,
                      (float)part->origin.y + pass->offset.y};
    fl_item item = {
        .figure = {{.rect = {start.x, start.y, 0, 0}}, .type = FL_DRAW_GLYPHS, .thickness = pass->blur},
        .color = pass->color,
        .text = {cairo_scaled_font_reference(glyphs->font), copy, (int)count}};
    for (size_t i = 0; i < count; i++)
        copy[i] = (cairo_glyph_t){glyphs[i].index, glyphs[i].x - glyphs->x, glyphs[i].y};
    cairo_text_extents_t ink;
    cairo_scaled_font_glyph_extents(glyphs->font, copy, (int)count, &ink);
    item.bounds = (fl_rect){start.x + (float)ink.x_bearing, start.y + glyphs->y + (float)ink.y_bearing,
                            (float)ink.width, (float)ink.height};
    if (!fl_rect_is_empty(item.bounds))
        item.bounds = fl_rect_inflate(item.bounds, 1 + 3 * pass->blur);
    item.digest = fl_mix_bytes((uintptr_t)glyphs->font, copy, count * sizeof *copy);
    fl_record(recorder, item); /* NOLINT(clang-analyzer-unix.Malloc): it takes the glyphs over */
}

static void record_bar(fl_recorder *recorder, fl_rect rect, fl_color color, const text_pass *pass) {
    fl_figure bar = {{.rect = fl_rect_moved(rect, pass->offset.x, pass->offset.y)},
                     .type = pass->blur > 0 ? FL_DRAW_SHADOW : FL_DRAW_FILL,
                     .thickness = pass->blur};
    fl_record(recorder, (fl_item){.figure = bar, .color = pass->is_shadow ? pass->color : color});
}

static bool has_line(const fl_value *lines, fl_keyword line) {
    for (size_t i = 0; lines->type == FL_VALUE_LIST && i < lines->list->count; i++)
        if (fl_value_is(&lines->list->items[i], line))
            return true;
    return fl_value_is(lines, line);
}

static void record_lines(fl_recorder *recorder, const fl_fragment *part, const fl_decorator *decorator,
                         fl_keyword line, const text_pass *pass) {
    if (!decorator)
        return;
    record_lines(recorder, part, decorator->outer, line, pass);
    const fl_style *style = decorator->element->style;
    if (has_line(&style->of[FL_CSS_TEXT_DECORATION_LINE], line))
        record_bar(recorder, fl_decoration_rect(decorator->element, recorder->node, part, line),
                   fl_style_color(style, FL_CSS_TEXT_DECORATION_COLOR), pass);
}

static void record_pass(fl_recorder *recorder, const fl_fragment *part, const fl_decorator *decorators,
                        const text_pass *pass) {
    record_lines(recorder, part, decorators, FL_KEY_UNDERLINE, pass);
    record_lines(recorder, part, decorators, FL_KEY_OVERLINE, pass);
    const fl_glyph *glyphs = part->glyphs;
    for (size_t first = 0, end = 0; first < part->glyph_count; first = end) {
        while (end < part->glyph_count && end - first < LONGEST_RUN && glyphs[end].font == glyphs[first].font)
            end++;
        if (glyphs[first].font)
            record_run(recorder, part, &glyphs[first], end - first, pass);
    }
    record_lines(recorder, part, decorators, FL_KEY_LINE_THROUGH, pass);
}

static void record_symbol(fl_recorder *recorder, fl_keyword symbol, fl_rect rect, fl_color color) {
    if (symbol == FL_KEY_CIRCLE) { /* a line one pixel wide, centred on the edge of a disc */
        fl_figure ring = {fl_round_rect(rect, rect.width), .type = FL_DRAW_LINE, .thickness = 1};
        fl_record(recorder, (fl_item){.figure = ring, .color = color});
    } else {
        fl_record_fill(recorder, fl_round_rect(rect, symbol == FL_KEY_DISC ? rect.width : 0), color);
    }
}

void fl_record_text(fl_recorder *recorder, const fl_node *text, const fl_decorator *decorators) {
    const fl_style *style = text->parent->style;
    if (!fl_style_is(style, FL_CSS_VISIBILITY, FL_KEY_VISIBLE))
        return;
    recorder->node = text;
    recorder->phase = FL_FOREGROUND;
    const fl_value *shadows = &style->of[FL_CSS_TEXT_SHADOW];
    text_pass plain = {.color = fl_style_color(style, FL_CSS_COLOR)};
    fl_rect place;
    fl_keyword symbol = fl_marker_symbol(text, &place);
    if (symbol != FL_KEY_NONE)
        record_symbol(recorder, symbol, place, plain.color);
    for (size_t i = 0; i < text->box.fragments.count; i++) {
        const fl_fragment *part = &text->box.fragments.items[i];
        fl_record_region(recorder, style, (fl_rounded_rect){.rect = part->rect});
        for (size_t k = shadows->type == FL_VALUE_LIST ? shadows->list->count : 0; k-- > 0;) {
            const fl_value *shadow = shadows->list->items[k].list->items;
            text_pass pass = {fl_resolve_color(style, &shadow[FL_SHADOW_COLOR]),
                              {shadow[FL_SHADOW_X].number, shadow[FL_SHADOW_Y].number},
                              fl_max(shadow[FL_SHADOW_BLUR].number, 0) / 2,
                              true};
            record_pass(recorder, part, decorators, &pass);
        }
        record_pass(recorder, part, decorators, &plain);
    }
}
