/* Draws a commit with cairo. Windows and screenshots both come through here.
 *
 * What cairo draws depends on the clip: it cuts edges to it, and picks by its size among ways of blending
 * that round differently. So the clip is always one tile of a fixed grid, and damage only says which to draw.
 */
#include "compositor/scene.h"

#include <stdlib.h>

/* How far along its tangents a cubic curve's control points lie, for a quarter of a circle. */
#define ARC 0.5522847498F
/* In device pixels. cairo's fixed point wraps around for boxes far beyond the first, and FreeType refuses
 * glyphs far beyond the second, which is an error that cairo never recovers from. */
#define LARGEST_BOX 32768.0F
#define LARGEST_GLYPH 30000.0

/* An item, or the start of a group that fades as one. Every tile reads the same flat list of these. */
typedef struct {
    fl_rect extent; /* in device pixels */
    const fl_item *item;
    cairo_matrix_t to_device;
    float opacity;
    size_t members; /* how many of the commands that follow belong to the group */
} command;

typedef struct {
    FL_ARRAY(command) commands;
    fl_rect surface;
    bool failed;
} command_list;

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

/* Moves the far edges of a box in, to where neither they nor its corners reach the clip. */
static fl_rounded_rect trimmed(cairo_t *cairo, fl_rounded_rect box) {
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    float reach = 0;
    for (int i = 0; i < 4; i++)
        reach = fl_max(reach, fl_max(box.radii[i].x, box.radii[i].y));
    fl_rect clip = fl_rect_from_edges((float)left, (float)top, (float)right, (float)bottom);
    box.rect = fl_rect_intersection(box.rect, fl_rect_inflate(clip, 2 * reach + 1));
    return box;
}

static void draw_box(cairo_t *cairo, const command *c) {
    bool is_huge = fl_max(c->extent.width, c->extent.height) > LARGEST_BOX;
    fl_rounded_rect box = is_huge ? trimmed(cairo, c->item->box) : c->item->box;
    if (fl_rect_is_empty(box.rect))
        return;
    trace_box(cairo, &box);
    cairo_fill(cairo);
}

static void draw_glyphs(cairo_t *cairo, const command *c) {
    const fl_glyph_run *run = &c->item->text;
    cairo_matrix_t size;
    cairo_scaled_font_get_font_matrix(run->font, &size);
    size = fl_matrix_then(&size, &c->to_device);
    if (fmax(hypot(size.xx, size.yx), hypot(size.xy, size.yy)) > LARGEST_GLYPH)
        return;
    cairo_set_scaled_font(cairo, run->font);
    cairo_show_glyphs(cairo, run->glyphs, run->count);
}

static void draw_commands(cairo_t *cairo, const command *commands, size_t count, fl_rect tile) {
    for (size_t i = 0; i < count; i += 1 + commands[i].members) {
        const command *c = &commands[i];
        if (!fl_rect_overlaps(c->extent, tile))
            continue;
        if (c->item) {
            cairo_set_matrix(cairo, &c->to_device);
            set_color(cairo, c->item->color);
            (c->item->type == FL_DRAW_BOX ? draw_box : draw_glyphs)(cairo, c);
        } else {
            cairo_identity_matrix(cairo);
            cairo_push_group(cairo);
            draw_commands(cairo, c + 1, c->members, tile);
            cairo_pop_group_to_source(cairo);
            cairo_paint_with_alpha(cairo, c->opacity);
        }
    }
}

static void draw_tile(cairo_t *cairo, const command_list *list, fl_color background, int x, int y) {
    cairo_save(cairo);
    cairo_rectangle(cairo, x, y, FL_TILE, FL_TILE);
    cairo_clip(cairo);
    set_color(cairo, background);
    cairo_paint(cairo);
    draw_commands(cairo, list->commands.items, list->commands.count,
                  (fl_rect){(float)x, (float)y, FL_TILE, FL_TILE});
    cairo_restore(cairo);
}

/* cairo takes a matrix that it cannot invert as an error, and then draws nothing ever again. */
static bool is_drawable(const cairo_matrix_t *matrix) {
    double area = fabs(matrix->xx * matrix->yy - matrix->xy * matrix->yx);
    return area > 1e-8 && area < 1e8 && isfinite(matrix->x0 + matrix->y0);
}

static void list_layer(command_list *list, const fl_layer *layer, const cairo_matrix_t *parent_to_device) {
    cairo_matrix_t to_device = fl_matrix_then(&layer->transform, parent_to_device);
    command group = {fl_ink_extent(layer->bounds, &to_device), .opacity = layer->opacity};
    if (layer->opacity == 0 || !is_drawable(&to_device) || !fl_rect_overlaps(group.extent, list->surface))
        return;
    size_t first = list->commands.count;
    if (layer->opacity < 1)
        list->failed |= !FL_PUSH(list->commands, group);
    for (size_t i = 0; i < layer->drawing->items.count; i++) {
        const fl_item *item = &layer->drawing->items.items[i];
        command c = {fl_ink_extent(item->bounds, &to_device), item, .to_device = to_device};
        if (fl_rect_overlaps(c.extent, list->surface))
            list->failed |= !FL_PUSH(list->commands, c);
    }
    for (size_t i = 0; i < layer->child_count; i++)
        list_layer(list, layer->children[i], &to_device);
    if (layer->opacity < 1 && !list->failed)
        list->commands.items[first].members = list->commands.count - first - 1;
}

static void draw_area(cairo_t *cairo, const command_list *list, fl_color background, fl_pixel_rect area) {
    for (int y = area.y; y < area.y + area.height; y += FL_TILE)
        for (int x = area.x; x < area.x + area.width; x += FL_TILE)
            draw_tile(cairo, list, background, x, y);
}

fl_status fl_raster(cairo_surface_t *surface, const fl_scene *scene, const fl_damage *damage) {
    command_list list = {.surface = {0, 0, (float)damage->width, (float)damage->height}};
    cairo_matrix_t to_device = fl_scene_transform(scene);
    if (scene->root && damage->rects.count)
        list_layer(&list, scene->root, &to_device);
    cairo_t *cairo = cairo_create(surface);
    for (size_t i = 0; i < damage->rects.count && !list.failed; i++)
        draw_area(cairo, &list, scene->background, damage->rects.items[i]);
    cairo_status_t status = list.failed ? CAIRO_STATUS_NO_MEMORY : cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    free(list.commands.items);
    if (status == CAIRO_STATUS_SUCCESS)
        return FL_OK;
    return status == CAIRO_STATUS_NO_MEMORY ? FL_ERROR_MEMORY : FL_ERROR_DISPLAY;
}
