/* Where a canvas's surface has been drawn on, by squares. The rest is blank, and so needs no clearing,
 * copying or compositing. */
#include "canvas/canvas_state.h"

enum { SQUARE = 16 };

typedef struct {
    int columns, rows;
    bool is_inked[];
} squares;

static const cairo_user_data_key_t key;

typedef struct {
    int left, top, right, bottom;
} square_range;

/* Those that an area touches. An edge that is not a number reaches all the way. */
static square_range range_of(const squares *s, fl_rect area) {
    float columns = (float)s->columns, rows = (float)s->rows;
    return (square_range){(int)fl_min(fl_max(area.x / SQUARE, 0), columns),
                          (int)fl_min(fl_max(area.y / SQUARE, 0), rows),
                          (int)fl_max(fl_min((area.x + area.width) / SQUARE + 1, columns), 0),
                          (int)fl_max(fl_min((area.y + area.height) / SQUARE + 1, rows), 0)};
}

cairo_surface_t *fl_inked_create(int width, int height) {
    int columns = (width + SQUARE - 1) / SQUARE, rows = (height + SQUARE - 1) / SQUARE;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    squares *s = g_malloc0(sizeof *s + (size_t)columns * (size_t)rows);
    s->columns = columns;
    s->rows = rows;
    if (cairo_surface_set_user_data(surface, &key, s, g_free) == CAIRO_STATUS_SUCCESS)
        return surface;
    g_free(s);
    cairo_surface_destroy(surface);
    return NULL;
}

bool fl_inked_is_known(cairo_surface_t *surface) {
    return cairo_surface_get_user_data(surface, &key);
}

void fl_inked_add(cairo_surface_t *surface, fl_rect area) {
    squares *s = cairo_surface_get_user_data(surface, &key);
    if (!s || area.width == 0)
        return;
    square_range r = range_of(s, area);
    for (ptrdiff_t row = r.top; row < r.bottom && r.left < r.right; row++)
        memset(&s->is_inked[row * s->columns + r.left], true, (size_t)(r.right - r.left));
}

bool fl_picture_is_blank_in(cairo_surface_t *surface, fl_rect area) {
    const squares *s = cairo_surface_get_user_data(surface, &key);
    if (!s)
        return false;
    square_range r = range_of(s, area);
    for (ptrdiff_t row = r.top; row < r.bottom && r.left < r.right; row++)
        if (memchr(&s->is_inked[row * s->columns + r.left], true, (size_t)(r.right - r.left)))
            return false;
    return true;
}

static void copy_squares(cairo_surface_t *to, cairo_surface_t *from, int row, int first, int end) {
    ptrdiff_t stride = cairo_image_surface_get_stride(to), start = (ptrdiff_t)first * SQUARE * 4;
    ptrdiff_t length = MIN((ptrdiff_t)end * SQUARE * 4, stride) - start;
    ptrdiff_t lines = MIN(SQUARE, cairo_image_surface_get_height(to) - row * SQUARE);
    if (length == stride) {
        length *= lines;
        lines = 1;
    }
    uint8_t *bytes = cairo_image_surface_get_data(to),
            *source = from ? cairo_image_surface_get_data(from) : NULL;
    for (ptrdiff_t at = start + stride * row * SQUARE; lines; lines--, at += stride) {
        if (source)
            memcpy(bytes + at, source + at, (size_t)length);
        else
            memset(bytes + at, 0, (size_t)length);
    }
}

void fl_inked_copy(cairo_surface_t *to, cairo_surface_t *from) {
    enum { LONGEST_GAP = 8 }; /* a shorter one takes longer to leave out */
    squares *own = cairo_surface_get_user_data(to, &key);
    const squares *other = from ? cairo_surface_get_user_data(from, &key) : NULL;
    cairo_surface_flush(to);
    for (int row = 0, at = 0; row < own->rows; row++) {
        int first = 0, end = 0;
        for (int column = 0; column < own->columns; column++, at++) {
            bool was_inked = own->is_inked[at];
            own->is_inked[at] = from && (!other || other->is_inked[at]);
            if (!was_inked && !own->is_inked[at])
                continue;
            if (column - end > LONGEST_GAP) {
                if (end)
                    copy_squares(to, from, row, first, end);
                first = column;
            }
            end = column + 1;
        }
        if (end)
            copy_squares(to, from, row, first, own->columns - end > LONGEST_GAP ? end : own->columns);
    }
    cairo_surface_mark_dirty(to);
}
