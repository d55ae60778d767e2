/* The 2D context of a <canvas>, and the pixels of an <img>. Drawing happens at once; a frame shows the
 * result. https://html.spec.whatwg.org/multipage/canvas.html All numbers must be finite, and angles are in
 * radians. */
#ifndef FRAMELOOP_CANVAS_H
#define FRAMELOOP_CANVAS_H

#include "frameloop/compositor.h"

FL_BEGIN_API

/* Of a canvas, an image or an ImageData. A larger canvas stops the loop with FL_ERROR_LIMIT. */
#define FL_MAX_PICTURE_SIDE 32767
#define FL_MAX_PICTURE_MEGAPIXELS 64
/* The most states that fl_canvas_save() keeps. Further calls are only counted. */
#define FL_MAX_CANVAS_STATES 16384

bool fl_picture_fits(double width, double height);
/* Of a <canvas>, or of an <img> that has loaded; else 0 by 0. */
fl_point fl_picture_size(const fl_node *element);
/* False while an <img> waits for its file. */
bool fl_picture_is_complete(const fl_node *element);
fl_status fl_picture_write_png(fl_node *element, fl_writer write, void *data);

typedef struct fl_canvas fl_canvas;

/* It belongs to the element. NULL, with the loop stopped, when memory runs out. */
fl_canvas *fl_canvas_of(fl_node *element);

typedef struct {
    double a, b, c, d, e, f;
} fl_affine;

/* False unless the text is a value of `transform` whose lengths are all pixels. */
bool fl_affine_parse(const char *text, fl_affine *matrix);

/* A gradient or a pattern. Each function that makes one gives a reference. */
typedef struct fl_shader fl_shader;

fl_shader *fl_shader_linear(double x0, double y0, double x1, double y1);
fl_shader *fl_shader_radial(double x0, double y0, double r0, double x1, double y1, double r1);
void fl_shader_add_stop(fl_shader *gradient, double offset, uint32_t rgba);
/* NULL if the element has no pixels yet. */
fl_shader *fl_shader_pattern(fl_node *element, bool repeats);
bool fl_shader_is_pattern(const fl_shader *shader);
fl_shader *fl_shader_retain(fl_shader *shader);
void fl_shader_release(fl_shader *shader);

typedef enum { FL_FILL, FL_STROKE } fl_canvas_ink;

/* What a caller may set directly. The choices are indexes into the lists of names below, which end with NULL.
 */
typedef struct {
    double alpha, line_width, miter_limit, dash_offset;
    int operation, line_cap, line_join, text_align, text_baseline;
    bool smooths_images;
} fl_canvas_settings;

extern const char *const fl_canvas_operations[],
    *const fl_canvas_line_caps[], *const fl_canvas_line_joins[], *const fl_canvas_text_aligns[],
                                                                     *const fl_canvas_text_baselines[];

/* Good until the next save, restore or reset. */
fl_canvas_settings *fl_canvas_get_settings(fl_canvas *canvas);
/* With a NULL shader, the colour 0xRRGGBBAA. */
void fl_canvas_set_ink(fl_canvas *canvas, fl_canvas_ink ink, uint32_t rgba, fl_shader *shader);
uint32_t fl_canvas_get_ink(const fl_canvas *canvas, fl_canvas_ink ink, fl_shader **shader);
/* Ignores a text that is no font. */
void fl_canvas_set_font(fl_canvas *canvas, const char *font);
const char *fl_canvas_get_font(const fl_canvas *canvas);
/* The lengths are not negative. */
void fl_canvas_set_dashes(fl_canvas *canvas, const double *lengths, size_t count);
const double *fl_canvas_get_dashes(const fl_canvas *canvas, size_t *count);

void fl_canvas_save(fl_canvas *canvas);
void fl_canvas_restore(fl_canvas *canvas);
/* Clears the pixels, the path and every state. */
void fl_canvas_reset(fl_canvas *canvas);

fl_affine fl_canvas_get_transform(const fl_canvas *canvas);
void fl_canvas_set_transform(fl_canvas *canvas, fl_affine transform);
void fl_canvas_transform(fl_canvas *canvas, fl_affine transform);

void fl_canvas_begin_path(fl_canvas *canvas);
void fl_canvas_close_path(fl_canvas *canvas);
void fl_canvas_move_to(fl_canvas *canvas, double x, double y);
void fl_canvas_line_to(fl_canvas *canvas, double x, double y);
void fl_canvas_quadratic_to(fl_canvas *canvas, double cx, double cy, double x, double y);
void fl_canvas_bezier_to(fl_canvas *canvas, const double points[6]);
void fl_canvas_arc_to(fl_canvas *canvas, const double points[4], double radius);

typedef struct {
    double x, y, radius_x, radius_y, rotation, start, end;
    bool counterclockwise;
} fl_canvas_arc;

typedef struct {
    double x, y, width, height;
} fl_canvas_box;

void fl_canvas_ellipse(fl_canvas *canvas, const fl_canvas_arc *arc);
/* `radii` is NULL, or has four, clockwise from the first corner. */
void fl_canvas_rect(fl_canvas *canvas, fl_canvas_box box, const double *radii);

void fl_canvas_fill(fl_canvas *canvas, bool even_odd);
void fl_canvas_stroke(fl_canvas *canvas);
void fl_canvas_clip(fl_canvas *canvas, bool even_odd);
bool fl_canvas_path_contains(fl_canvas *canvas, double x, double y, bool even_odd);

void fl_canvas_draw_rect(fl_canvas *canvas, fl_canvas_ink ink, fl_canvas_box box);
void fl_canvas_clear_rect(fl_canvas *canvas, fl_canvas_box box);
/* The source is a <canvas>, this one included, or an <img>. */
void fl_canvas_draw_image(fl_canvas *canvas, fl_node *source, fl_canvas_box from, fl_canvas_box to);

/* Distances from the point that the text is drawn at. */
typedef struct {
    double width, left, right, ascent, descent, font_ascent, font_descent;
} fl_text_metrics;

/* `max_width` may be INFINITY. */
void fl_canvas_draw_text(fl_canvas *canvas, fl_canvas_ink ink, const char *text, double x, double y,
                         double max_width);
fl_text_metrics fl_canvas_measure_text(fl_canvas *canvas, const char *text);

/* RGBA bytes, not premultiplied, in rows of `stride` bytes. What lies outside the canvas is left alone. */
void fl_canvas_read_pixels(fl_canvas *canvas, fl_pixel_rect area, uint8_t *bytes, size_t stride);
void fl_canvas_write_pixels(fl_canvas *canvas, fl_pixel_rect area, const uint8_t *bytes, size_t stride);

FL_END_API

#endif
