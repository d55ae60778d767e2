/* Text that is turned, slanted or large: its glyphs' edges are kept, and filled under the transform. */
#include "compositor/raster.h"

/* The edges are fine enough up to this magnification. */
#define MOST_ZOOM 4

bool fl_draw_lettering(fl_raster *raster, const fl_pen *pen, const fl_placed *placed,
                       const cairo_matrix_t *to_pen) {
    const fl_item *item = placed->item;
    fl_pixel_rect area = {pen->left, pen->top, pen->right - pen->left, pen->bottom - pen->top};
    fl_rect seen = {(float)area.x, (float)area.y, (float)area.width, (float)area.height};
    cairo_matrix_t m = *to_pen;
    if (item->figure.thickness > 0 || fl_rect_is_empty(seen) || item->bounds.height > 1000 ||
        MAX(m.xx * m.xx + m.yx * m.yx, m.xy * m.xy + m.yy * m.yy) > MOST_ZOOM * MOST_ZOOM ||
        !fl_outline_begin(&raster->outline, area))
        return false;
    for (int i = 0; i < item->text.count; i++) {
        const fl_glyph_edges *glyph = fl_edges_of_glyph(&raster->stamps, placed, i);
        double x = placed->shape.rect.x + item->text.glyphs[i].x,
               y = placed->shape.rect.y + item->text.glyphs[i].y;
        m.x0 = to_pen->x0 + m.xx * x + m.xy * y;
        m.y0 = to_pen->y0 + m.yx * x + m.yy * y;
        if (!fl_rect_overlaps(fl_rect_transform(glyph->bounds, &m), seen))
            continue;
        fl_spot last = {0};
        for (int k = 0; k < glyph->count; k++) {
            fl_point at = glyph->corners[k].at;
            fl_spot next = {m.xx * at.x + m.xy * at.y + m.x0, m.yx * at.x + m.yy * at.y + m.y0};
            if (glyph->corners[k].is_joined)
                fl_outline_add(&raster->outline, last, next);
            last = next;
        }
    }
    fl_pen_outline(pen, &raster->outline, false);
    return true;
}

cairo_path_t *fl_flatten_glyph(const fl_placed *placed, int index) {
    cairo_surface_t *nothing = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cairo = cairo_create(nothing);
    cairo_rotate(cairo, G_PI); /* so that it is not hinted */
    cairo_set_tolerance(cairo, 0.2 / MOST_ZOOM);
    fl_trace_glyphs(cairo, placed, &(cairo_glyph_t){.index = placed->item->text.glyphs[index].index}, 1,
                    (fl_point){0});
    cairo_close_path(cairo);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(nothing);
    return path;
}

void fl_read_glyph_edges(const cairo_path_t *path, fl_glyph_edges *glyph) {
    fl_point start = {0};
    for (const cairo_path_data_t *data = path->data; data && data < path->data + path->num_data;
         data += data->header.length) {
        cairo_path_data_type_t type = data->header.type;
        fl_point at = type == CAIRO_PATH_CLOSE_PATH
                          ? start
                          : (fl_point){(float)data[1].point.x, (float)data[1].point.y};
        start = type == CAIRO_PATH_MOVE_TO ? at : start;
        glyph->corners[glyph->count++] = (fl_glyph_corner){at, type != CAIRO_PATH_MOVE_TO};
        glyph->bounds = fl_rect_union(glyph->bounds, fl_rect_inflate((fl_rect){at.x, at.y, 0, 0}, 0.01F));
    }
}
