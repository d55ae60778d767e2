/* Draws one tile. Plain fills and stamps go straight into its pixels, and cairo does the rest. */
#include "compositor/raster.h"

#include "common/cairo_glue.h"
#include "pen/blend.h"

#include <string.h>

/* In device pixels. cairo's fixed point wraps around for shapes far beyond the first, and FreeType refuses
 * glyphs far beyond the second. */
#define LARGEST_SHAPE 32768.0
#define LARGEST_GLYPH 2000.0

/* One command in one tile. */
typedef struct {
    fl_raster *raster;
    fl_sheet_of_pixels *sheet;
    const fl_command *command;
    int x, y;     /* of the tile */
    fl_rect area; /* of the command within the tile, in device pixels */
} job;

static fl_pen pen_for(const job *j, fl_rect area, uint32_t color) {
    int left = (int)area.x - j->x, top = (int)area.y - j->y;
    return (fl_pen){j->sheet->pixels,       FL_TILE,       left, top, left + (int)area.width,
                    top + (int)area.height, .color = color};
}

static fl_rect seen_from(fl_rect area, cairo_matrix_t to_device) {
    cairo_matrix_invert(&to_device);
    return fl_rect_transform(area, &to_device);
}

static cairo_matrix_t to_tile(const job *j, cairo_matrix_t to_device) {
    to_device.x0 -= j->x;
    to_device.y0 -= j->y;
    return to_device;
}

static void set_matrix(const job *j, cairo_matrix_t to_device) {
    cairo_matrix_t matrix = to_tile(j, to_device);
    cairo_set_matrix(j->sheet->cairo, &matrix);
}

/* Moves the far edges of a huge shape in, to where neither they nor its corners reach what is seen. */
static void trim(fl_rounded_rect *shape, const job *j, const cairo_matrix_t *to_device, float margin) {
    const cairo_matrix_t *m = to_device;
    double size = fl_max(shape->rect.width, shape->rect.height) *
                  (fabs(m->xx) + fabs(m->xy) + fabs(m->yx) + fabs(m->yy));
    if (size < LARGEST_SHAPE)
        return;
    for (int i = 0; i < 4; i++)
        margin = fl_max(margin, fl_max(shape->radii[i].x, shape->radii[i].y));
    shape->rect = fl_rect_intersection(shape->rect, fl_rect_inflate(seen_from(j->area, *m), 2 * margin + 1));
}

/* The first of the clips from `index` outwards that cuts into the job's area. */
static const fl_clip *cutting_clip(const job *j, uint32_t index) {
    while (index) {
        const fl_clip *clip = &j->raster->arrangement.clips.items[index - 1];
        if (!fl_shape_covers(&clip->shape, seen_from(j->area, clip->to_device)))
            return clip;
        index = clip->outer;
    }
    return NULL;
}

static cairo_t *begin(const job *j, const fl_clip *clip) {
    cairo_t *cairo = j->sheet->cairo;
    cairo_surface_mark_dirty(j->sheet->surface);
    cairo_save(cairo);
    cairo_rectangle(cairo, j->area.x - (float)j->x, j->area.y - (float)j->y, j->area.width, j->area.height);
    cairo_clip(cairo);
    for (; clip; clip = cutting_clip(j, clip->outer)) {
        fl_rounded_rect shape = clip->shape;
        trim(&shape, j, &clip->to_device, 0);
        set_matrix(j, clip->to_device);
        fl_trace_shape(cairo, &shape);
        cairo_clip(cairo);
    }
    return cairo;
}

/* An error sticks to a context, so an item that causes one gets lost, and must not take others with it. */
static void end(const job *j) {
    fl_sheet_of_pixels *sheet = j->sheet;
    cairo_restore(sheet->cairo);
    cairo_surface_flush(sheet->surface);
    if (cairo_status(sheet->cairo) == CAIRO_STATUS_SUCCESS)
        return;
    cairo_destroy(sheet->cairo);
    sheet->cairo = cairo_create(sheet->surface);
}

static fl_placed place(const fl_command *c, double scale) {
    const fl_figure *figure = &c->item->figure;
    fl_placed placed = {c->item, .scale = scale};
    if (figure->type == FL_DRAW_GLYPHS) { /* only the baseline falls on a whole pixel */
        placed.shape.rect.x = figure->shape.rect.x + c->shift.x;
        placed.shape.rect.y = (float)fl_to_pixel(figure->shape.rect.y + c->shift.y, scale);
        return placed;
    }
    placed.shape = fl_shape_snapped(&figure->shape, c->shift, scale);
    if (figure->type != FL_DRAW_FILL)
        placed.hole = fl_shape_snapped(&figure->hole, c->shift, scale);
    return placed;
}

static bool is_whole(double number) {
    return fabs(number - floor(number + 0.5)) < 1e-3;
}

static bool only_magnifies(const cairo_matrix_t *m) {
    return m->xx > 0 && m->yy == m->xx && m->xy == 0 && m->yx == 0;
}

static bool is_aligned(const cairo_matrix_t *m, const fl_placed *placed) {
    return only_magnifies(m) && m->xx == placed->scale && !fl_shape_is_round(&placed->shape) &&
           is_whole(m->x0) && is_whole(m->y0);
}

/* A picture whose pixels are the device's. */
static bool blend_picture(const job *j, const fl_pen *pen, const fl_placed *placed) {
    cairo_surface_t *picture;
    fl_rect at = fl_rect_transform(placed->hole.rect, &j->command->to_device);
    if (!fl_rect_equals(placed->hole.rect, placed->shape.rect) ||
        cairo_pattern_get_surface(placed->item->image, &picture) != CAIRO_STATUS_SUCCESS ||
        cairo_image_surface_get_format(picture) != CAIRO_FORMAT_ARGB32 ||
        at.width != (float)cairo_image_surface_get_width(picture) ||
        at.height != (float)cairo_image_surface_get_height(picture))
        return false;
    fl_pen_blend(pen, picture, (int)roundf(at.x) - j->x, (int)roundf(at.y) - j->y);
    return true;
}

/* For a rectangle whose edges fall between device pixels. False if it needs cairo after all. */
static bool draw_aligned(const job *j, const fl_placed *placed, uint32_t color) {
    fl_rect r = fl_rect_intersection(fl_rect_transform(placed->shape.rect, &j->command->to_device), j->area);
    fl_pen pen = pen_for(j, fl_rect_rounded(r), color);
    if (placed->item->figure.type == FL_DRAW_IMAGE)
        return blend_picture(j, &pen, placed);
    fl_pen_fill(&pen);
    return true;
}

/* False if it needs cairo. */
static bool draw_directly(const job *j, const fl_placed *placed) {
    const cairo_matrix_t *m = &j->command->to_device;
    const fl_figure *figure = &placed->item->figure;
    fl_color color = figure->type == FL_DRAW_IMAGE ? UINT32_MAX : placed->item->color;
    fl_pen pen = pen_for(j, j->area, fl_premultiplied(color, j->command->alpha));
    bool is_upright = only_magnifies(m);
    if (is_aligned(m, placed) && (figure->type == FL_DRAW_IMAGE || figure->type == FL_DRAW_FILL) &&
        draw_aligned(j, placed, pen.color))
        return true;
    cairo_matrix_t to_pen = to_tile(j, *m);
    if (figure->type == FL_DRAW_IMAGE)
        return fl_draw_textured(&j->raster->stamps, pen, placed, &to_pen, seen_from(j->area, *m));
    if (is_upright && fl_draw_stamped(&j->raster->stamps, &pen, placed, &to_pen))
        return true;
    if (figure->type == FL_DRAW_GLYPHS) /* small upright text must be hinted alike in every tile */
        return (!is_upright || placed->item->bounds.height * m->xx > FL_LARGEST_STAMP) &&
               fl_draw_lettering(j->raster, &pen, placed, &to_pen);
    fl_rect seen = seen_from(j->area, *m);
    if (figure->type == FL_DRAW_FILL && fl_shape_covers(&placed->shape, seen)) {
        fl_pen_fill(&pen);
        return true;
    }
    if (figure->is_inset)
        return fl_shape_covers(&placed->shape, fl_rect_inflate(seen, 3 * figure->thickness));
    return fl_shape_covers(&placed->hole, seen) || fl_draw_oblong(&j->raster->stamps, &pen, placed, &to_pen);
}

static void show_colored_glyphs(cairo_t *cairo, const fl_placed *placed) {
    cairo_matrix_t size;
    cairo_scaled_font_get_font_matrix(placed->item->text.font, &size);
    if (size.yy * fl_magnification(cairo) > LARGEST_GLYPH)
        return;
    cairo_translate(cairo, placed->shape.rect.x, placed->shape.rect.y);
    cairo_set_scaled_font(cairo, placed->item->text.font);
    cairo_show_glyphs(cairo, placed->item->text.glyphs, placed->item->text.count);
}

/* It is followed by one more. NULL when memory runs out. */
static fl_sheet_of_pixels *sheet_at(fl_raster *raster, size_t depth) {
    if (!FL_RESERVE(raster->sheets, depth + 2))
        return NULL;
    while (raster->sheets.count < depth + 2) {
        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, FL_TILE, FL_TILE);
        raster->sheets.items[raster->sheets.count++] = (fl_sheet_of_pixels){
            surface, cairo_create(surface), (void *)cairo_image_surface_get_data(surface)};
    }
    fl_sheet_of_pixels *sheet = &raster->sheets.items[depth];
    return sheet[0].pixels && sheet[1].pixels ? sheet : NULL;
}

static void begin_group(const job *j) {
    fl_pen pen = pen_for(j, j->area, 0);
    memset(pen.pixels + (ptrdiff_t)pen.top * FL_TILE, 0,
           sizeof(uint32_t) * FL_TILE * (size_t)MAX(pen.bottom - pen.top, 0));
}

/* For a clip that is an oblong: draws the item on the next sheet, and fills the clip with that. */
static bool draw_through(const job *j, const fl_placed *placed, const fl_clip *clip) {
    cairo_matrix_t to_pen = to_tile(j, clip->to_device);
    fl_oblong shape;
    if (cutting_clip(j, clip->outer) || !fl_oblong_of(&clip->shape, &to_pen, &shape))
        return false;
    job aside = *j;
    aside.sheet++;
    begin_group(&aside);
    if (!draw_directly(&aside, placed))
        return false;
    fl_pen pen = pen_for(j, j->area, UINT32_MAX);
    pen.texture =
        &(fl_texture){FL_NEAREST, aside.sheet->pixels, FL_TILE, FL_TILE, FL_TILE, {.xx = 1, .yy = 1}};
    fl_pen_oblong(&pen, &shape, NULL, NULL);
    return true;
}

static void draw_item(const job *j) {
    const fl_command *c = j->command;
    const fl_figure *figure = &c->item->figure;
    fl_placed placed = place(c, j->raster->scale);
    const fl_clip *clip = cutting_clip(j, c->clip);
    bool is_colored = fl_has_colored_glyphs(&j->raster->stamps, &placed);
    if (!is_colored && (clip ? draw_through(j, &placed, clip) : draw_directly(j, &placed)))
        return;
    cairo_t *cairo = begin(j, clip);
    set_matrix(j, c->to_device);
    trim(&placed.shape, j, &c->to_device, 2 * figure->thickness);
    if (figure->type == FL_DRAW_IMAGE) {
        fl_draw_image(cairo, &placed, c->alpha);
    } else {
        trim(&placed.hole, j, &c->to_device, 0);
        fl_set_color(cairo, c->item->color, c->alpha);
        (is_colored ? show_colored_glyphs : fl_draw_figure)(cairo, &placed);
    }
    end(j);
}

static void end_group(const job *j, const fl_sheet_of_pixels *group) {
    fl_pen pen = pen_for(j, j->area, fl_premultiplied(UINT32_MAX, j->command->alpha));
    fl_pen_blend(&pen, group->surface, 0, 0);
}

static void copy_out(const job *j) {
    const fl_raster *raster = j->raster;
    ptrdiff_t stride = cairo_image_surface_get_stride(raster->surface);
    uint8_t *to = cairo_image_surface_get_data(raster->surface) + j->y * stride + (ptrdiff_t)j->x * 4;
    const uint32_t *from = j->sheet->pixels;
    int width = MIN(FL_TILE, raster->width - j->x);
    for (int rows = MIN(FL_TILE, raster->height - j->y); rows; rows--, to += stride, from += FL_TILE) {
        fl_prefetch_beyond(to, FL_TILE);
        if (width == FL_TILE) /* a copy of a known size is made in line, and much faster */
            memcpy(to, from, sizeof *from * FL_TILE);
        else
            memcpy(to, from, sizeof *from * (size_t)width);
    }
}

/* A tile that shows only a part of a picture, as most of a large canvas's do, needs no sheet. */
static bool copy_picture_out(job j, uint32_t index, uint32_t ground) {
    const fl_command *c = j.command = fl_command_at(&j.raster->arrangement, index);
    if (!c || !c->item || c->item->figure.type != FL_DRAW_IMAGE || c->clip || c->alpha != 1 ||
        ground < 0xFF000000)
        return false;
    fl_rect tile = {(float)j.x, (float)j.y, (float)MIN(FL_TILE, j.raster->width - j.x),
                    (float)MIN(FL_TILE, j.raster->height - j.y)};
    fl_placed placed = place(c, j.raster->scale);
    fl_rounded_rect shown = {
        .rect = fl_rect_intersection(fl_rect_transform(placed.shape.rect, &c->to_device), c->extent)};
    fl_pen pen = pen_for(&j, tile, UINT32_MAX);
    pen.stride = cairo_image_surface_get_stride(j.raster->surface) / 4;
    pen.pixels = (uint32_t *)(void *)cairo_image_surface_get_data(j.raster->surface) +
                 (ptrdiff_t)j.y * pen.stride + j.x;
    pen.ground = ground;
    return is_aligned(&c->to_device, &placed) && fl_shape_covers(&shown, tile) &&
           blend_picture(&j, &pen, &placed);
}

/* A tile's commands, and their items, lie far apart in memory. In line, since GCC drops a call that only
 * prefetches. */
FL_IN_LINE void prefetch(const fl_raster *raster, const uint32_t *commands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *item = (const char *)fl_command_at(&raster->arrangement, commands[i])->item;
        for (size_t at = 0; item && at < sizeof(fl_item); at += 64)
            __builtin_prefetch(item + at);
    }
}

bool fl_raster_tile(fl_raster *raster, int x, int y, fl_color background, const uint32_t *commands,
                    size_t count) {
    size_t depth = 0;
    fl_rect tile = {(float)x, (float)y, FL_TILE, FL_TILE};
    job j = {raster, sheet_at(raster, 0), .x = x, .y = y};
    if (!j.sheet)
        return false;
    prefetch(raster, commands, count);
    fl_pen ground = pen_for(&j, tile, fl_premultiplied(background, 1));
    if (count == 1 && copy_picture_out(j, *commands, ground.color))
        return true;
    fl_pen_fill(&ground);
    for (size_t i = 0; i < count; i++) {
        j.command = fl_command_at(&raster->arrangement, commands[i]);
        j.area = fl_rect_intersection(j.command->extent, tile);
        if (j.command->item) {
            draw_item(&j);
            fl_stamps_trim(&raster->stamps);
        } else if (j.command->ends_group) {
            j.sheet = &raster->sheets.items[--depth];
            end_group(&j, j.sheet + 1);
        } else {
            j.sheet = sheet_at(raster, ++depth);
            if (!j.sheet)
                return false;
            begin_group(&j);
        }
    }
    copy_out(&j);
    return true;
}
