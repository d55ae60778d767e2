/* The surface of a <canvas> or an <img>. A commit shares it, so drawing moves on to another: copy on write.
 */
#include "canvas/canvas_state.h"

#include <stdlib.h>

enum { USUAL_WIDTH = 300, USUAL_HEIGHT = 150 };

bool fl_picture_fits(double width, double height) {
    return width <= FL_MAX_PICTURE_SIDE && height <= FL_MAX_PICTURE_SIDE &&
           width * height <= FL_MAX_PICTURE_MEGAPIXELS * 1048576.0;
}

struct fl_picture *fl_picture_of(fl_node *element) {
    if (!element->picture) {
        element->picture = g_new0(struct fl_picture, 1);
        element->picture->width = element->tag == FL_TAG_CANVAS ? USUAL_WIDTH : 0;
        element->picture->height = element->tag == FL_TAG_CANVAS ? USUAL_HEIGHT : 0;
    }
    return element->picture;
}

fl_point fl_picture_size(const fl_node *element) {
    const struct fl_picture *picture = fl_picture_of((fl_node *)element);
    return (fl_point){(float)picture->width, (float)picture->height};
}

bool fl_picture_is_complete(const fl_node *element) {
    return !element->picture || !element->picture->loads;
}

cairo_surface_t *fl_picture_snapshot(fl_node *element) {
    struct fl_picture *picture = fl_picture_of(element);
    if (picture->canvas)
        fl_canvas_drop_context(picture->canvas);
    return picture->surface ? cairo_surface_reference(picture->surface) : NULL;
}

static bool is_ours_alone(cairo_surface_t *surface) {
    return surface && cairo_surface_get_reference_count(surface) == 1 && fl_inked_is_known(surface);
}

/* Puts the present surface among the spares, and takes one that is free, or else a new one. Gives the old
 * one. */
static cairo_surface_t *swap_surface(struct fl_picture *picture) {
    size_t chosen = 0;
    while (chosen + 1 < FL_SPARE_SURFACES && picture->spares[chosen] &&
           !is_ours_alone(picture->spares[chosen]))
        chosen++;
    cairo_surface_t *fresh = picture->spares[chosen];
    if (!is_ours_alone(fresh)) {
        cairo_surface_destroy(fresh);
        fresh = fl_inked_create(picture->width, picture->height);
    }
    picture->spares[chosen] = picture->surface;
    picture->surface = fresh;
    return picture->spares[chosen];
}

static void note_drawing(fl_node *element) {
    fl_node_invalidate(element, FL_DIRTY_PAINT);
    if (fl_node_has_box(element))
        fl_node_emit_update(element, FL_UPDATE_BY_PROGRAM);
}

bool fl_picture_admits(const fl_node *element, double width, double height) {
    if (fl_picture_fits(width, height))
        return true;
    bool is_canvas = element->tag == FL_TAG_CANVAS;
    g_autofree char *cause =
        g_strdup_printf("the %s is larger than %d megapixels, or than %d pixels on a side, the limit",
                        is_canvas ? "canvas" : "image", FL_MAX_PICTURE_MEGAPIXELS, FL_MAX_PICTURE_SIDE);
    fl_document_refuse(element->document, is_canvas ? (fl_origin){0} : fl_node_origin(element), cause);
    return false;
}

static bool has_room(const fl_node *element) {
    int width = element->picture->width, height = element->picture->height;
    return fl_picture_admits(element, width, height) && width && height &&
           !fl_loop_is_stopped(element->document->loop);
}

cairo_surface_t *fl_picture_begin_drawing(fl_node *element, fl_old_pixels old_pixels, fl_rect reach) {
    struct fl_picture *picture = fl_picture_of(element);
    cairo_surface_t *old = picture->surface;
    /* While the canvas has a context, no snapshot has been taken. */
    if (!(picture->canvas && picture->canvas->cairo) && !is_ours_alone(old)) {
        if (!has_room(element))
            return NULL;
        swap_surface(picture);
    }
    if (!picture->surface) {
        fl_document_out_of_memory(element->document);
        return NULL;
    }
    if (old_pixels == FL_WIPED || (old_pixels == FL_KEPT && old != picture->surface))
        fl_inked_copy(picture->surface, old_pixels == FL_KEPT ? old : NULL);
    fl_inked_add(picture->surface, reach);
    note_drawing(element);
    return picture->surface;
}

static void drop_surfaces(struct fl_picture *picture) {
    if (picture->canvas)
        fl_canvas_drop_context(picture->canvas);
    g_clear_pointer(&picture->surface, cairo_surface_destroy);
    for (size_t i = 0; i < FL_SPARE_SURFACES; i++)
        g_clear_pointer(&picture->spares[i], cairo_surface_destroy);
}

/* https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-non-negative-integers */
static int read_side(const fl_node *element, const char *name, int usual) {
    int side;
    return fl_integer_attribute(element, name, &side) && side >= 0 ? side : usual;
}

static void resize_canvas(fl_node *element) {
    struct fl_picture *picture = fl_picture_of(element);
    int width = read_side(element, "width", USUAL_WIDTH), height = read_side(element, "height", USUAL_HEIGHT);
    if (width != picture->width || height != picture->height) {
        drop_surfaces(picture);
        picture->width = width;
        picture->height = height;
        fl_node_invalidate(element, FL_DIRTY_LAYOUT);
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    }
    if (picture->canvas)
        fl_canvas_reset(picture->canvas);
}

void fl_picture_note_attribute(fl_node *element, const char *name) {
    if (element->tag == FL_TAG_CANVAS && (strcmp(name, "width") == 0 || strcmp(name, "height") == 0))
        resize_canvas(element);
    else if (element->tag == FL_TAG_IMG && strcmp(name, "src") == 0)
        fl_image_start_loading(element);
}

void fl_picture_release_node(fl_node *element) {
    if (!element->picture)
        return;
    drop_surfaces(element->picture);
    fl_canvas_destroy(element->picture->canvas);
    g_free(element->picture);
}

fl_status fl_picture_write_png(fl_node *element, fl_writer write, void *data) {
    cairo_surface_t *surface = fl_picture_of(element)->surface;
    if (!surface && !(surface = fl_picture_begin_drawing(element, FL_WIPED, (fl_rect){0})))
        return FL_ERROR_ARGUMENT;
    return fl_write_png(surface, write, data);
}
