/* What layout leaves on a node, and what the rest of the pipeline asks of the layout stage. */
#ifndef FL_LAYOUT_BOX_H
#define FL_LAYOUT_BOX_H

#include "layout/box_state.h"

typedef struct {
    cairo_scaled_font_t *font; /* kept alive by the shaped text */
    uint32_t index;
    float y;
    double x; /* along the whole paragraph, which is too long for a float */
} fl_glyph;

/* The part of an inline element or a text node that is on one line, from the corner of that node's `rect`.
 * A text may have several on a line. */
typedef struct {
    fl_rect rect; /* an element's border box; a text's content area, from its ascent to its descent */
    bool has_start, has_end; /* an element's: it holds the left and the right edge */
    bool is_around_block;    /* an element's: it stands for a block inside it, and is not drawn */
    const fl_glyph *glyphs;  /* a text's. Each is at `origin` plus its own position */
    size_t glyph_count;
    struct {
        double x, y;
    } origin; /* on the baseline */
    /* A text's characters: a range of a piece, and how many of the node's come before that piece. */
    const struct fl_piece *piece;
    uint32_t from, to, before;
} fl_fragment;

/* All zero at first. */
typedef struct {
    /* The border box, from the corner of its container's, with no scrolling and no transform. For an inline
     * element or a text node it is the box around its fragments. */
    fl_rect rect;
    /* Its parent; for an absolute or fixed box, its containing block, which may be the document's node. What
     * clips and scrolls a box is found along this chain. */
    fl_node *container;
    bool is_fixed;  /* it is placed against the viewport, and does not scroll with the document */
    bool is_inline; /* it is made of fragments: neither a block nor an atomic inline */
    float margin[FL_SIDES], border[FL_SIDES], padding[FL_SIDES];
    FL_ARRAY(fl_fragment) fragments;
    fl_box_state state;
} fl_box;

/* From its own corner, as the next two are. */
static inline fl_rect fl_border_box(const fl_box *box) {
    return (fl_rect){0, 0, box->rect.width, box->rect.height};
}
fl_rect fl_padding_box(const fl_node *node);
fl_rect fl_content_box(const fl_node *node);

/* Marks the node FL_DIRTY_LAYOUT, and lists it for the next update. */
void fl_layout_note_change(fl_node *node);
/* head.c. The element's next layout must start from its first child. */
void fl_forget_head(fl_node *element);
/* The same for the child's parent, if it would have passed over that child. */
void fl_forget_head_with(const fl_node *child);
/* flex_patch.c. Its next layout must visit all its items. */
void fl_forget_flex(fl_node *element);
/* Its transform may have changed, and with it how far its containers scroll. */
void fl_layout_note_movement(fl_node *node);

/* It marks FL_DIRTY_COMPOSITE on an element that has only moved, and FL_DIRTY_PAINT on one whose size, edges
 * or fragments have changed; for a text node, on its parent. */
void fl_update_layout(fl_document *document);
/* The node is no longer rendered. */
void fl_layout_drop(fl_node *node);
void fl_fonts_destroy(fl_document *document);

/* These need a clean layout. */

/* Whether it clips what overflows it along that axis. The root's overflow, or else the body's, is the
 * viewport's: for them this is false, and for the document's node true. */
bool fl_box_clips(const fl_node *node, bool horizontally);
/* How far it can be scrolled by a script, and 0 where it cannot. */
fl_point fl_box_scroll_range(fl_node *node);
/* Whether a wheel scrolls it along that axis, given the room. */
bool fl_box_scrolls_by_hand(const fl_node *node, bool horizontally);
/* From the node's border box to the viewport, through every transform and scroll offset. */
cairo_matrix_t fl_box_to_viewport(const fl_node *node);
/* A rectangle from the corner of its border box, in the viewport; and a point the other way. */
fl_rect fl_rect_in_viewport(const fl_node *node, fl_rect rect);
fl_point fl_point_in_box(const fl_node *node, fl_point point);
/* Clips a rectangle of the viewport by what clips the element, up to but not including `root`. False if they
 * do not even touch. */
bool fl_clip_within(const fl_node *element, const fl_node *root, fl_rect *rect);
/* The same by one rectangle, along some axes. */
bool fl_clip_rect(fl_rect *rect, fl_rect by, bool horizontally, bool vertically);
/* For getComputedStyle(): the used pixels of width, height, an inset, a margin or a padding. False where the
 * computed value stands instead. */
bool fl_box_used_value(const fl_node *element, int property, float *px);

/* pieces.c, for a canvas: one line in the font of a computed style, of which it reads only the font's
 * properties. */
typedef struct {
    FL_ARRAY(fl_glyph) glyphs; /* the caller frees them. Their fonts last until the next call */
    float width, ascent, descent;
} fl_text_line;

struct fl_style;
bool fl_shape_line(fl_document *document, const struct fl_style *style, const char *text, fl_text_line *line);

#endif
