/* A canvas's pixels, path and drawing states. */
#ifndef FL_CANVAS_CANVAS_STATE_H
#define FL_CANVAS_CANVAS_STATE_H

#include "canvas/picture.h"
#include "common/cairo_glue.h"
#include "dom/document_state.h"
#include "pen/pen.h"

/* In the canvas's pixels: the transform is applied as each point is added. */
typedef struct {
    FL_ARRAY(cairo_path_data_t) data;
    double start_x, start_y, last_x, last_y;
    fl_spot least, most; /* of all its points */
    /* If all that it encloses is one circle, that circle; else a radius of 0. */
    double disc_x, disc_y, disc_radius;
} fl_path;

/* One more path that drawing must stay inside. It is shared, and never changed. */
typedef struct fl_canvas_clip_path {
    size_t references;
    struct fl_canvas_clip_path *outer;
    cairo_path_t path;
    bool even_odd;
    fl_rect area; /* that it and those outside it leave, if all are rectangles of whole pixels */
    bool has_area;
} fl_canvas_clip_path;

/* Counted with g_rc_box, and never changed. */
typedef struct {
    char *text, *description; /* as it was set, and as it reads back */
    fl_style *style;
} fl_canvas_font;

typedef struct {
    fl_canvas_settings settings;
    cairo_matrix_t transform;
    fl_color colors[2]; /* by fl_canvas_ink */
    cairo_pattern_t *shaders[2];
    /* These three may be NULL. */
    GBytes *dashes;
    fl_canvas_font *font;
    fl_canvas_clip_path *clip;
} fl_canvas_state;

struct fl_canvas {
    fl_node *element;
    fl_canvas_state state;
    FL_ARRAY(fl_canvas_state) saved;
    size_t unsaved; /* saves past the limit */
    fl_path path;
    fl_outline outline;
    fl_canvas_font *last_font; /* a page sets the same font in every frame */
    cairo_t *cairo;            /* on the present surface; NULL until it is needed */
    fl_canvas_clip_path *applied_clip;
};

enum { FL_SPARE_SURFACES = 3 };

struct fl_picture {
    int width, height;
    cairo_surface_t *surface;                   /* NULL while it is blank */
    cairo_surface_t *spares[FL_SPARE_SURFACES]; /* older ones, which commits may still hold */
    fl_canvas *canvas;
    unsigned loads; /* of an image, on their way */
};

/* picture.c */
struct fl_picture *fl_picture_of(fl_node *element);
/* False, having refused it, for a size past the limits. */
bool fl_picture_admits(const fl_node *element, double width, double height);
/* What becomes of the pixels that are there. */
typedef enum { FL_KEPT, FL_WIPED, FL_OVERWRITTEN /* by the caller, all of them */ } fl_old_pixels;
/* The surface, made ready to be drawn on: no commit holds it, and the element is marked. Nothing may be drawn
 * beyond `reach`. NULL if there are no pixels. */
cairo_surface_t *fl_picture_begin_drawing(fl_node *element, fl_old_pixels old, fl_rect reach);

/* inked.c */
/* A blank surface; NULL when memory runs out. */
cairo_surface_t *fl_inked_create(int width, int height);
/* False for any other surface, such as an image's. */
bool fl_inked_is_known(cairo_surface_t *surface);
void fl_inked_add(cairo_surface_t *surface, fl_rect area);
/* From any surface of the same size. From NULL, it wipes. */
void fl_inked_copy(cairo_surface_t *to, cairo_surface_t *from);

/* state.c */
void fl_canvas_destroy(fl_canvas *canvas);
/* The context with the clip applied, no path, and no transform; NULL if there are no pixels. */
cairo_t *fl_canvas_begin(fl_canvas *canvas, fl_rect reach);
void fl_canvas_drop_context(fl_canvas *canvas);

/* draw.c. Fills or strokes the context's path with the ink, under the transform. */
void fl_canvas_paint_path(fl_canvas *canvas, cairo_t *cairo, fl_canvas_ink ink);
cairo_operator_t fl_canvas_operator(const fl_canvas *canvas);
/* Whether a drawing of this box reaches every pixel, whole. */
bool fl_canvas_is_covered_by(const fl_canvas *canvas, fl_canvas_box box);
/* Tells the document's drawing watcher, if it has one, of two opposite corners under the transform. */
void fl_canvas_tell_box(const fl_canvas *canvas, const cairo_matrix_t *transform, fl_canvas_box box);

/* path.c */
cairo_path_t fl_path_for_cairo(const fl_path *path);
/* False unless it is one rectangle of whole pixels. */
bool fl_path_as_pixels(const fl_path *path, fl_rect *area);
/* A box under the transform, as the context's path. */
void fl_trace_canvas_box(cairo_t *cairo, const cairo_matrix_t *transform, fl_canvas_box box);

/* trace.c. `half` is half the stroke's width in pixels, or 0 for a fill. The first is false if it needs
 * cairo. */
bool fl_canvas_begin_outline(fl_canvas *canvas, double half);
void fl_canvas_trace_outline(fl_canvas *canvas, double half);

/* direct.c. Under no clip, or one that has an area. */
fl_pixel_rect fl_canvas_drawable_area(const fl_canvas *canvas);
/* Each of these gives false, having done nothing, if the drawing needs cairo. */
bool fl_canvas_fill_directly(fl_canvas *canvas, bool even_odd);
bool fl_canvas_stroke_directly(fl_canvas *canvas);
bool fl_canvas_draw_rect_directly(fl_canvas *canvas, fl_canvas_ink ink, fl_canvas_box box);
/* `transform` takes the corner of `part` to the canvas. */
bool fl_canvas_copy_directly(fl_canvas *canvas, cairo_surface_t *picture, fl_canvas_box part,
                             const cairo_matrix_t *transform);

/* image.c */
void fl_image_start_loading(fl_node *element);

static inline bool fl_is_invertible(const cairo_matrix_t *matrix) {
    return fl_matrix_is_within(matrix, 1e14);
}

static inline void fl_canvas_charge(const fl_canvas *canvas, size_t calls) {
    fl_loop_charge(canvas->element->document->loop, FL_COST_CANVAS_CALL, calls);
}

#endif
