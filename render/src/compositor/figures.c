/* Draws items of one colour. */
#include "compositor/raster.h"

/* How far along its tangents a cubic curve's control points lie, for a quarter of a circle. */
#define ARC 0.5522847498F

static void trace_corner(cairo_t *cairo, fl_point from, fl_point corner, fl_point to) {
    cairo_line_to(cairo, from.x, from.y);
    if (from.x != to.x && from.y != to.y)
        cairo_curve_to(cairo, from.x + (corner.x - from.x) * ARC, from.y + (corner.y - from.y) * ARC,
                       to.x + (corner.x - to.x) * ARC, to.y + (corner.y - to.y) * ARC, to.x, to.y);
}

void fl_trace_shape(cairo_t *cairo, const fl_rounded_rect *shape) {
    if (fl_rect_is_empty(shape->rect))
        return;
    const fl_point *r = shape->radii;
    float left = shape->rect.x, top = shape->rect.y, right = left + shape->rect.width,
          bottom = top + shape->rect.height;
    cairo_move_to(cairo, left + r[0].x, top);
    trace_corner(cairo, (fl_point){right - r[1].x, top}, (fl_point){right, top},
                 (fl_point){right, top + r[1].y});
    trace_corner(cairo, (fl_point){right, bottom - r[2].y}, (fl_point){right, bottom},
                 (fl_point){right - r[2].x, bottom});
    trace_corner(cairo, (fl_point){left + r[3].x, bottom}, (fl_point){left, bottom},
                 (fl_point){left, bottom - r[3].y});
    trace_corner(cairo, (fl_point){left, top + r[0].y}, (fl_point){left, top},
                 (fl_point){left + r[0].x, top});
    cairo_close_path(cairo);
}

fl_rect fl_clip_area(cairo_t *cairo) {
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    return fl_rect_from_edges((float)left, (float)top, (float)right, (float)bottom);
}

double fl_magnification(cairo_t *cairo) {
    cairo_matrix_t m;
    cairo_get_matrix(cairo, &m);
    return fl_matrix_zoom(&m);
}

/* Outlines, unlike cairo's bitmaps, can start at any fraction of a pixel. Upright ones are hinted, as
 * Chromium's are. Others are taken at the font's own size, so that a transform that changes in every frame
 * does not make a font for each. */
void fl_trace_glyphs(cairo_t *cairo, const fl_placed *placed, const cairo_glyph_t *glyphs, int count,
                     fl_point start) {
    cairo_matrix_t m;
    cairo_get_matrix(cairo, &m);
    cairo_t *scratch = cairo_create(cairo_get_target(cairo));
    cairo_set_scaled_font(scratch, placed->item->text.font);
    if (m.xx == placed->scale && m.yy == placed->scale && m.xy == 0 && m.yx == 0) {
        cairo_scale(scratch, placed->scale, placed->scale);
    } else {
        cairo_font_options_t *options = cairo_font_options_create();
        cairo_get_font_options(scratch, options);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_set_font_options(scratch, options);
        cairo_font_options_destroy(options);
    }
    cairo_glyph_path(scratch, glyphs, count);
    cairo_path_t *path = cairo_copy_path(scratch);
    cairo_save(cairo);
    cairo_translate(cairo, start.x, start.y);
    if (path->status == CAIRO_STATUS_SUCCESS)
        cairo_append_path(cairo, path);
    cairo_restore(cairo);
    cairo_path_destroy(path);
    cairo_destroy(scratch);
}

static void trace_text(cairo_t *cairo, const fl_placed *placed) {
    const fl_item *item = placed->item;
    fl_trace_glyphs(cairo, placed, item->text.glyphs, item->text.count,
                    (fl_point){placed->shape.rect.x, placed->shape.rect.y});
}

static void trace_around(cairo_t *cairo, const fl_rounded_rect *shape) {
    fl_rect all = fl_rect_inflate(fl_rect_union(fl_clip_area(cairo), shape->rect), 1);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_rectangle(cairo, all.x, all.y, all.width, all.height);
    fl_trace_shape(cairo, shape);
}

static void trace_shadow(cairo_t *cairo, const fl_placed *placed) {
    (placed->item->figure.is_inset ? trace_around : fl_trace_shape)(cairo, &placed->shape);
}

static void draw_line(cairo_t *cairo, const fl_placed *placed) {
    const fl_figure *figure = &placed->item->figure;
    if (fl_shape_is_round(&placed->shape))
        fl_trace_shape(cairo, &placed->shape);
    else
        for (int i = 0; i < 3; i++)
            cairo_line_to(cairo, placed->shape.rect.x + figure->points[i].x,
                          placed->shape.rect.y + figure->points[i].y);
    cairo_set_line_width(cairo, figure->thickness);
    cairo_stroke(cairo);
}

void fl_draw_figure(cairo_t *cairo, const fl_placed *placed) {
    const fl_figure *figure = &placed->item->figure;
    switch (figure->type) {
    case FL_DRAW_BORDER:
        fl_draw_border(cairo, placed);
        break;
    case FL_DRAW_SHADOW:
        (figure->is_inset ? fl_trace_shape : trace_around)(cairo, &placed->hole);
        cairo_clip(cairo);
        fl_draw_blurred(cairo, placed, trace_shadow);
        break;
    case FL_DRAW_LINE:
        draw_line(cairo, placed);
        break;
    case FL_DRAW_GLYPHS:
        fl_draw_blurred(cairo, placed, trace_text);
        break;
    default:
        fl_trace_shape(cairo, &placed->shape);
        cairo_fill(cairo);
    }
}

bool fl_draw_oblong(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed, const cairo_matrix_t *m) {
    const fl_figure *figure = &placed->item->figure;
    bool is_ring =
        figure->type == FL_DRAW_BORDER && figure->sides == FL_ALL_SIDES && figure->dashes == FL_SOLID;
    bool is_shadow = figure->type == FL_DRAW_SHADOW && !figure->is_inset, has_hole = is_ring || is_shadow;
    fl_oblong shape, hole;
    fl_blurred_corner blur;
    if (!(has_hole || figure->type == FL_DRAW_FILL) || !fl_oblong_of(&placed->shape, m, &shape) ||
        (has_hole && !fl_oblong_of(&placed->hole, m, &hole)) ||
        (is_shadow && !fl_blur_corner(stamps, placed, &shape, &blur)))
        return false;
    fl_pen_oblong(pen, &shape, has_hole ? &hole : NULL, is_shadow ? &blur : NULL);
    return true;
}
