/* Draws a commit with cairo. Windows and screenshots both come through here. */
#include "compositor/scene.h"

/* How far along its tangents a cubic curve's control points lie, for a quarter of a circle. */
#define ARC 0.5522847498F

typedef struct {
    cairo_t *cairo;
    fl_rect area; /* the damage being drawn, with a margin for ink that spreads into it */
} rasterizer;

static void set_color(cairo_t *cairo, fl_color color) {
    cairo_set_source_rgba(cairo, (color >> 24) / 255.0, (color >> 16 & 0xFF) / 255.0,
                          (color >> 8 & 0xFF) / 255.0, (color & 0xFF) / 255.0);
}

static void trace_corner(cairo_t *cairo, fl_point from, fl_point corner, fl_point to) {
    cairo_line_to(cairo, from.x, from.y);
    if (from.x != to.x && from.y != to.y)
        cairo_curve_to(cairo, from.x + (corner.x - from.x) * ARC, from.y + (corner.y - from.y) * ARC,
                       to.x + (corner.x - to.x) * ARC, to.y + (corner.y - to.y) * ARC, to.x, to.y);
    else
        cairo_line_to(cairo, to.x, to.y);
}

static void trace_box(cairo_t *cairo, const fl_rounded_rect *box) {
    const fl_point *r = box->radii;
    float left = box->rect.x, top = box->rect.y, right = left + box->rect.width,
          bottom = top + box->rect.height;
    trace_corner(cairo, (fl_point){left, top + r[0].y}, (fl_point){left, top},
                 (fl_point){left + r[0].x, top});
    trace_corner(cairo, (fl_point){right - r[1].x, top}, (fl_point){right, top},
                 (fl_point){right, top + r[1].y});
    trace_corner(cairo, (fl_point){right, bottom - r[2].y}, (fl_point){right, bottom},
                 (fl_point){right - r[2].x, bottom});
    trace_corner(cairo, (fl_point){left + r[3].x, bottom}, (fl_point){left, bottom},
                 (fl_point){left, bottom - r[3].y});
    cairo_close_path(cairo);
}

static void draw_item(cairo_t *cairo, const fl_item *item) {
    set_color(cairo, item->color);
    if (item->type == FL_DRAW_BOX) {
        trace_box(cairo, &item->box);
        cairo_fill(cairo);
    } else {
        cairo_set_scaled_font(cairo, item->text.font);
        cairo_show_glyphs(cairo, item->text.glyphs, item->text.count);
    }
}

/* cairo takes a matrix that it cannot invert as an error, and then draws nothing ever again. */
static bool is_drawable(const cairo_matrix_t *matrix) {
    double area = fabs(matrix->xx * matrix->yy - matrix->xy * matrix->yx);
    return area > 1e-8 && area < 1e8 && isfinite(matrix->x0 + matrix->y0);
}

static void draw_layer(const rasterizer *r, const fl_layer *layer, const cairo_matrix_t *parent_to_device) {
    cairo_matrix_t to_device = fl_matrix_then(&layer->transform, parent_to_device);
    fl_rect extent = fl_rect_transform(layer->bounds, &to_device);
    if (layer->opacity == 0 || !is_drawable(&to_device) || !fl_rect_overlaps(extent, r->area))
        return;
    if (layer->opacity < 1) {
        fl_rect group = fl_rect_intersection(fl_rect_inflate(extent, FL_INK_SPREAD), r->area);
        cairo_save(r->cairo);
        cairo_identity_matrix(r->cairo);
        cairo_rectangle(r->cairo, floorf(group.x), floorf(group.y), ceilf(group.width) + 1,
                        ceilf(group.height) + 1);
        cairo_clip(r->cairo);
        cairo_push_group(r->cairo);
    }
    cairo_set_matrix(r->cairo, &to_device);
    const fl_drawing *drawing = layer->drawing;
    for (size_t i = 0; i < drawing->items.count; i++)
        if (fl_rect_overlaps(fl_rect_transform(drawing->items.items[i].bounds, &to_device), r->area))
            draw_item(r->cairo, &drawing->items.items[i]);
    for (size_t i = 0; i < layer->child_count; i++)
        draw_layer(r, layer->children[i], &to_device);
    if (layer->opacity < 1) {
        cairo_pop_group_to_source(r->cairo);
        cairo_paint_with_alpha(r->cairo, layer->opacity);
        cairo_restore(r->cairo);
    }
}

fl_status fl_raster(cairo_surface_t *surface, const fl_scene *scene, const fl_damage *damage) {
    cairo_t *cairo = cairo_create(surface);
    cairo_matrix_t to_device = fl_scene_transform(scene);
    for (size_t i = 0; i < damage->count; i++) {
        fl_pixel_rect rect = damage->rects[i];
        fl_rect area = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
        cairo_save(cairo);
        cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
        cairo_clip(cairo);
        set_color(cairo, scene->background);
        cairo_paint(cairo);
        if (scene->root)
            draw_layer(&(rasterizer){cairo, fl_rect_inflate(area, FL_INK_SPREAD)}, scene->root, &to_device);
        cairo_restore(cairo);
    }
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return FL_OK;
    return status == CAIRO_STATUS_NO_MEMORY ? FL_ERROR_MEMORY : FL_ERROR_DISPLAY;
}
