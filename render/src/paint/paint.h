/* What the files of the paint stage share: recording a box's drawing. */
#ifndef FL_PAINT_PAINT_H
#define FL_PAINT_PAINT_H

#include "dom/document_state.h"
#include "paint/display_list.h"

typedef struct {
    FL_ARRAY(fl_item) items;
    const fl_node *node;
    fl_paint_phase phase; /* of the items that are added from now on */
    bool failed;          /* memory has run out */
} fl_recorder;

/* The elements whose text decorations reach a box, innermost first. */
typedef struct fl_decorator {
    const fl_node *element;
    const struct fl_decorator *outer;
} fl_decorator;

static inline bool fl_is_clear(fl_color color) {
    return !(color & 0xFF);
}

/* recorder.c */

/* Takes over the item, whose digest is so far that of what it points at. Only glyphs come with bounds. */
void fl_record(fl_recorder *recorder, fl_item item);
void fl_record_fill(fl_recorder *recorder, fl_rounded_rect shape, fl_color color);
/* A solid line along the inside of the shape. */
void fl_record_ring(fl_recorder *recorder, fl_rounded_rect shape, float width, fl_color color);
/* Unless `pointer-events` lets the mouse through. */
void fl_record_region(fl_recorder *recorder, const fl_style *style, fl_rounded_rect shape);
/* All that was recorded, which empties the recorder. NULL when memory runs out. */
fl_drawing *fl_recorder_take(fl_recorder *recorder);
/* Makes it the node's. It takes over the layer and the drawing, and gives NULL if either is. */
fl_layer *fl_fill_layer(fl_layer *layer, const fl_node *node, fl_drawing *drawing);

/* boxes.c */

/* A border box of the element, with its radii. */
fl_rounded_rect fl_border_shape(const fl_node *element, fl_rect rect);
void fl_record_element(fl_recorder *recorder, fl_node *element);

/* backgrounds.c */

/* The opaque colour behind the whole page. */
fl_color fl_page_color(const fl_document *document);
/* The images that cover the whole page. */
void fl_record_page_images(fl_recorder *recorder, const fl_document *document);
/* `box` is the border box that images are placed by, which for an inline element spans all its lines. */
void fl_record_background(fl_recorder *recorder, fl_rounded_rect shape, fl_rect box);
/* Of a <canvas> or an <img>. */
void fl_record_picture(fl_recorder *recorder, fl_node *element, fl_rounded_rect content);

/* gradients.c. A pattern for an image of that size; it adds to the digest. */
cairo_pattern_t *fl_gradient_pattern(const fl_style *style, const fl_value *gradient, fl_point size,
                                     uint64_t *digest);

/* borders.c */

void fl_record_border(fl_recorder *recorder, fl_rounded_rect shape, const float widths[FL_SIDES]);
void fl_record_outline(fl_recorder *recorder, fl_rounded_rect shape);

/* glyphs.c */

/* Its fragments from `first` up to `end`. `decorators` may be NULL. */
void fl_record_text(fl_recorder *recorder, const fl_node *text, const fl_decorator *decorators, size_t first,
                    size_t end);

/* text_layers.c */

/* NULL when memory runs out. */
fl_layer *fl_text_layer(fl_recorder *recorder, fl_node *text, const fl_decorator *decorators);
void fl_drop_slices(fl_node *text);

/* widgets.c */

/* Draws a form control in place of its background and border. False if it is to look like any other box. */
bool fl_record_widget(fl_recorder *recorder, fl_rect rect);
void fl_record_caret(fl_recorder *recorder);
/* How far a text field has moved its text, to keep the caret in view. */
fl_point fl_field_scroll(const fl_node *element);

#endif
