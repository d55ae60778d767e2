/* Text on a canvas. */
#include "canvas/canvas_state.h"

#include <stdlib.h>

enum { START, END, LEFT, RIGHT, CENTER };
enum { ALPHABETIC, TOP, HANGING, MIDDLE, IDEOGRAPHIC, BOTTOM };

const char *const fl_canvas_text_aligns[] = {"start", "end", "left", "right", "center", NULL};
const char *const fl_canvas_text_baselines[] = {"alphabetic",  "top",    "hanging", "middle",
                                                "ideographic", "bottom", NULL};

/* In calls. */
enum { TEXT_COST = 10 };
/* In pixels. Larger glyphs are filled as paths, and not kept as pictures. */
#define LARGEST_CACHED 256

typedef struct {
    fl_text_line line;
    double x, y; /* from the point that is given, to the start of the baseline */
} placed_text;

/* `top`, `middle` and `bottom` are those of the em square, which lies within the font's ascent and descent.
 */
static double baseline_shift(int baseline, const fl_text_line *line, double size) {
    double height = line->ascent + line->descent, above = height > 0 ? size * line->ascent / height : size;
    const double shifts[] = {
        [TOP] = above,
        [HANGING] = line->ascent * 0.8,
        [MIDDLE] = above - size / 2,
        [IDEOGRAPHIC] = -line->descent,
        [BOTTOM] = above - size,
    };
    return shifts[baseline];
}

static bool place(fl_canvas *canvas, const char *text, placed_text *placed) {
    *placed = (placed_text){0};
    fl_canvas_charge(canvas, TEXT_COST);
    if (!canvas->state.font)
        fl_canvas_set_font(canvas, fl_canvas_get_font(canvas));
    g_autofree char *line = g_strdelimit(fl_copy_text(text), "\t\n\f\r", ' ');
    if (!canvas->state.font ||
        !fl_shape_line(canvas->element->document, canvas->state.font->style, line, &placed->line))
        return false;
    int align = canvas->state.settings.text_align;
    placed->x = align == CENTER                  ? -placed->line.width / 2
                : align == END || align == RIGHT ? -placed->line.width
                                                 : 0;
    placed->y = baseline_shift(canvas->state.settings.text_baseline, &placed->line,
                               canvas->state.font->style->of[FL_CSS_FONT_SIZE].number);
    return true;
}

static cairo_glyph_t glyph_at(const placed_text *placed, size_t index) {
    const fl_glyph *glyph = &placed->line.glyphs.items[index];
    return (cairo_glyph_t){glyph->index, placed->x + glyph->x, placed->y + glyph->y};
}

static bool can_show_glyphs(const fl_canvas *canvas, fl_canvas_ink ink) {
    const fl_canvas_state *state = &canvas->state;
    const cairo_matrix_t *m = &state->transform;
    /* Each new rotation would be a new font to cairo. */
    return ink == FL_FILL && !state->shaders[FL_FILL] && !state->settings.operation && m->xy == 0 &&
           m->yx == 0 &&
           state->font->style->of[FL_CSS_FONT_SIZE].number * fmax(fabs(m->xx), fabs(m->yy)) <= LARGEST_CACHED;
}

static void show(fl_canvas *canvas, cairo_t *cairo, const placed_text *placed,
                 void (*draw)(cairo_t *, const cairo_glyph_t *, int)) {
    fl_set_color(cairo, canvas->state.colors[FL_FILL], canvas->state.settings.alpha);
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
    const fl_glyph *glyphs = placed->line.glyphs.items;
    for (size_t i = 0; i < placed->line.glyphs.count;) {
        cairo_glyph_t run[64];
        size_t first = i;
        for (; i < placed->line.glyphs.count && i - first < FL_COUNT_OF(run) &&
               glyphs[i].font == glyphs[first].font;
             i++)
            run[i - first] = glyph_at(placed, i);
        cairo_set_scaled_font(cairo, glyphs[first].font);
        draw(cairo, run, (int)(i - first));
    }
}

static fl_rect ink_of(const placed_text *placed) {
    fl_rect ink = {0};
    for (size_t i = 0; i < placed->line.glyphs.count; i++) {
        cairo_glyph_t glyph = glyph_at(placed, i);
        cairo_text_extents_t own;
        cairo_scaled_font_glyph_extents(placed->line.glyphs.items[i].font, &glyph, 1, &own);
        ink = fl_rect_union(ink, (fl_rect){(float)(glyph.x + own.x_bearing), (float)(glyph.y + own.y_bearing),
                                           (float)own.width, (float)own.height});
    }
    return ink;
}

/* Hinting differs from one scale to another. */
static fl_rect reach_of(const placed_text *placed, const cairo_matrix_t *transform) {
    if (placed->line.ascent > LARGEST_CACHED) /* it may be too large to measure, though it is shrunk */
        return FL_EVERYWHERE;
    return fl_rect_inflate(fl_rect_transform(fl_rect_inflate(ink_of(placed), 2), transform), 2);
}

/* The outlines are taken at the font's own size, and transformed as any path is. */
static void trace(fl_canvas *canvas, cairo_t *cairo, const placed_text *placed,
                  const cairo_matrix_t *transform) {
    show(canvas, cairo, placed, cairo_glyph_path);
    cairo_path_t *outlines = cairo_copy_path(cairo);
    cairo_new_path(cairo);
    cairo_set_matrix(cairo, transform);
    cairo_append_path(cairo, outlines);
    cairo_path_destroy(outlines);
}

void fl_canvas_draw_text(fl_canvas *canvas, fl_canvas_ink ink, const char *text, double x, double y,
                         double max_width) {
    placed_text placed;
    bool is_placed = place(canvas, text, &placed);
    cairo_matrix_t transform = canvas->state.transform;
    cairo_matrix_translate(&transform, x, y);
    cairo_matrix_scale(&transform, placed.line.width > max_width ? max_width / placed.line.width : 1, 1);
    bool is_near = fabs(transform.x0) + fabs(transform.y0) < 1e6;
    cairo_t *cairo =
        is_placed && max_width > 0 && is_near && fl_is_invertible(&transform)
            ? fl_canvas_begin(canvas,
                              can_show_glyphs(canvas, ink) ? reach_of(&placed, &transform) : FL_EVERYWHERE)
            : NULL;
    if (cairo)
        fl_canvas_tell_box(canvas, &transform, (fl_canvas_box){0});
    if (cairo && can_show_glyphs(canvas, ink)) {
        cairo_set_matrix(cairo, &transform);
        show(canvas, cairo, &placed, cairo_show_glyphs);
    } else if (cairo) {
        trace(canvas, cairo, &placed, &transform);
        fl_canvas_paint_path(canvas, cairo, ink);
    }
    free(placed.line.glyphs.items);
}

fl_text_metrics fl_canvas_measure_text(fl_canvas *canvas, const char *text) {
    placed_text placed;
    place(canvas, text, &placed);
    fl_rect ink = ink_of(&placed);
    free(placed.line.glyphs.items);
    return (fl_text_metrics){placed.line.width,
                             0 - ink.x,
                             ink.x + ink.width,
                             0 - ink.y,
                             ink.y + ink.height,
                             placed.line.ascent - placed.y,
                             placed.line.descent + placed.y};
}
