/* Loads the file of an <img>. Only PNG is read. */
#include "canvas/canvas_state.h"

#include <errno.h>

typedef struct {
    const char *at, *end;
} byte_reader;

static cairo_status_t read_bytes(void *data, unsigned char *bytes, unsigned size) {
    byte_reader *reader = data;
    if ((size_t)(reader->end - reader->at) < size)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(bytes, reader->at, size);
    reader->at += size;
    return CAIRO_STATUS_SUCCESS;
}

static double big_endian(const char *bytes) {
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_BE(number);
}

static cairo_surface_t *cannot_show(const fl_node *element, const fl_file *file, const char *cause) {
    fl_document_warn(element->document, fl_node_origin(element), "cannot show %.100s: %s", file->name, cause);
    return NULL;
}

static cairo_surface_t *decode(const fl_node *element, const fl_file *file) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
    if (file->size < HEADER_SIZE || memcmp(file->bytes, "\x89PNG", strlen("\x89PNG")) != 0)
        return cannot_show(element, file, "only PNG images are supported");
    /* Before decoding: a small file can claim gigabytes. */
    if (!fl_picture_admits(element, big_endian(file->bytes + WIDTH_AT), big_endian(file->bytes + HEIGHT_AT)))
        return NULL;
    errno = 0; /* cairo calls any damage a lack of memory */
    cairo_surface_t *surface = cairo_image_surface_create_from_png_stream(
        read_bytes, &(byte_reader){file->bytes, file->bytes + file->size});
    if (cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS)
        return surface;
    if (errno == ENOMEM)
        fl_document_out_of_memory(element->document);
    cairo_surface_destroy(surface);
    return cannot_show(element, file, "the PNG file is damaged");
}

static cairo_surface_t *load(fl_node *element, const char *url) {
    fl_file file;
    bool is_read = fl_document_read(element->document, fl_node_origin(element), NULL, url, &file);
    cairo_surface_t *surface = is_read ? decode(element, &file) : NULL;
    fl_file_release(&file);
    return surface;
}

static void finish_loading(fl_node *element) {
    struct fl_picture *picture = element->picture;
    if (--picture->loads) /* a later `src` has taken this one's place */
        return;
    const char *url = fl_node_attribute(element, "src");
    cairo_surface_destroy(picture->surface);
    picture->surface = url && *url ? load(element, url) : NULL;
    picture->width = picture->surface ? cairo_image_surface_get_width(picture->surface) : 0;
    picture->height = picture->surface ? cairo_image_surface_get_height(picture->surface) : 0;
    fl_node_invalidate(element, FL_DIRTY_LAYOUT);
    fl_node_invalidate(element, FL_DIRTY_PAINT);
    if (url)
        fl_document_fire(element->document, element,
                         (fl_dom_event){.type = picture->surface ? "load" : "error"});
}

void fl_image_start_loading(fl_node *element) {
    fl_picture_of(element)->loads++;
    fl_document_await(element, NULL, finish_loading);
}
