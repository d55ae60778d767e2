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

/* As many of the `most` glyphs as have the first one's font. NULL when memory runs out. */
static fl_glyph_run *make_run(const fl_glyph *glyphs, size_t most) {
    size_t count = 1;
    while (count < most && glyphs[count].font == glyphs->font)
        count++;
    fl_glyph_run *run = malloc(sizeof *run + count * sizeof *run->glyphs);
    if (!run)
        return NULL;
    atomic_init(&run->references, 1);
    run->count = (int)count;
    run->font = cairo_scaled_font_reference(glyphs->font);
    for (size_t i = 0; i < count; i++)
        run->glyphs[i] = (cairo_glyph_t){glyphs[i].index, glyphs[i].x - glyphs->x, glyphs[i].y};
    cairo_text_extents_t ink;
    cairo_scaled_font_glyph_extents(run->font, run->glyphs, run->count, &ink);
    run->ink = (fl_rect){(float)ink.x_bearing, (float)ink.y_bearing, (float)ink.width, (float)ink.height};
    run->digest = fl_mix_bytes((uintptr_t)run->font, run->glyphs, count * sizeof *run->glyphs);
    return run;
}

/* The run that starts at that glyph of the fragment, for the caller to release. */
static fl_glyph_run *take_run(const fl_fragment *part, size_t first) {
    const fl_glyph *glyphs = &part->glyphs[first];
    size_t most = MIN(part->glyph_count - first, LONGEST_RUN);
    fl_glyph_run **kept = fl_piece_run_at((struct fl_piece *)part->piece, glyphs);
    if (!kept)
        return make_run(glyphs, most);
    size_t count = *kept ? (size_t)(*kept)->count : 0;
    if (!count || count > most || (count < most && glyphs[count].font == glyphs->font)) {
        fl_glyph_run_release(*kept);
        *kept = make_run(glyphs, most);
    }
    return *kept ? fl_glyph_run_retain(*kept) : NULL;
}

/* Gives how many glyphs it has dealt with. */
static size_t record_run(fl_recorder *recorder, const fl_fragment *part, size_t first,
                         const text_pass *pass) {
    const fl_glyph *glyph = &part->glyphs[first];
    fl_glyph_run *run = glyph->font ? take_run(part, first) : NULL;
    if (!run) {
        recorder->failed |= glyph->font != NULL;
        return 1;
    }
    size_t count = (size_t)run->count;
    fl_point start = {(float)(part->origin.x + glyph->x) + pass->offset.x,
                      (float)part->origin.y + pass->offset.y};
    fl_rect ink = fl_rect_moved(run->ink, start.x, start.y + glyph->y);
    fl_record(
        recorder,
        (fl_item){
            .figure = {{.rect = {start.x, start.y, 0, 0}}, .type = FL_DRAW_GLYPHS, .thickness = pass->blur},
            .color = pass->color,
            .bounds = fl_rect_is_empty(ink) ? ink : fl_rect_inflate(ink, 1 + 3 * pass->blur),
            .digest = run->digest,
            .text = {run->font, run->glyphs, run->count, run}});
    return count; /* NOLINT(clang-analyzer-unix.Malloc): the recorder has taken the run over */
}

static void record_bar(fl_recorder *recorder, fl_rect rect, fl_color color, const text_pass *pass) {
    fl_figure bar = {{.rect = fl_rect_moved(rect, pass->offset.x, pass->offset.y)},
                     .type = pass->blur > 0 ? FL_DRAW_SHADOW : FL_DRAW_FILL,
                     .thickness = pass->blur};
    fl_record(recorder, (fl_item){.figure = bar, .color = pass->is_shadow ? pass->color : color});
}

static void record_lines(fl_recorder *recorder, const fl_fragment *part, const fl_decorator *decorator,
                         fl_keyword line, const text_pass *pass) {
    if (!decorator)
        return;
    record_lines(recorder, part, decorator->outer, line, pass);
    const fl_style *style = decorator->element->style;
    if (fl_style_is(style, FL_CSS_TEXT_DECORATION_LINE, line))
        record_bar(recorder, fl_decoration_rect(decorator->element, recorder->node, part, line),
                   fl_style_color(style, FL_CSS_TEXT_DECORATION_COLOR), pass);
}

static void record_pass(fl_recorder *recorder, const fl_fragment *part, const fl_decorator *decorators,
                        const text_pass *pass) {
    record_lines(recorder, part, decorators, FL_KEY_UNDERLINE, pass);
    record_lines(recorder, part, decorators, FL_KEY_OVERLINE, pass);
    for (size_t first = 0; first < part->glyph_count;)
        first += record_run(recorder, part, first, pass);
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

void fl_record_text(fl_recorder *recorder, const fl_node *text, const fl_decorator *decorators, size_t first,
                    size_t end) {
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
    for (size_t i = first; i < end; i++) {
        const fl_fragment *part = &text->box.fragments.items[i];
        fl_record_region(recorder, style, (fl_rounded_rect){.rect = part->rect});
        for (size_t k = fl_value_count(shadows); k-- > 0;) {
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
