/* What the rest of the pipeline asks about text and lines. Fonts come through Pango, started on first use.
 *
 * Layout leaves fragments on each text node, <br> and inline element (fl_fragment, in box.h):
 * - Text is drawn in its parent's style. Its glyphs last only until the next change to the document, so a
 *   display list copies them and takes a reference to their font, which any thread may then draw with.
 * - An inline element has a fragment for each line that it is on, and one around each block in it. They are
 *   its client rectangles. The first gives offsetLeft and offsetTop, and its `rect` the rest. */
#ifndef FL_LAYOUT_TEXT_H
#define FL_LAYOUT_TEXT_H

#include "css/style.h"
#include "layout/box.h"

/* fonts.c */

/* The first available font of a style. All zero if there is none, or if its size is 0. */
typedef struct {
    float ascent, descent, line_gap; /* in whole pixels, as browsers round them */
    float size, x_height;
    float zero_width; /* the `ch` unit */
    float space_width, average_width, widest;
} fl_font;

fl_font fl_font_of(fl_document *document, const fl_style *style);
float fl_line_height(const fl_style *style, const fl_font *font);
/* From the top of a line of that height to its baseline. */
float fl_strut_ascent(const fl_font *font, float line_height);
/* What a text field allows for each character, and for the widest one. */
float fl_character_width(const fl_font *font, float *widest);

/* pieces.c */

/* Accepts NULL. */
void fl_shaped_text_free(struct fl_shaped_text *shaped);
/* After a layout: forgets the oldest of the shaped text that no node uses any more. */
void fl_fonts_trim(fl_document *document);

/* text_geometry.c. These need a clean layout. */

/* Where an underline, an overline or a line-through that `decorator` asks for crosses a fragment of `text`,
 * in that fragment's coordinates. */
fl_rect fl_decoration_rect(const fl_node *decorator, const fl_node *text, const fl_fragment *fragment,
                           fl_keyword line);
/* The text of a list marker may be a shape and have no glyphs. This gives FL_KEY_DISC, FL_KEY_CIRCLE or
 * FL_KEY_SQUARE, and its place from the corner of that text node. For any other text it gives FL_KEY_NONE. */
fl_keyword fl_marker_symbol(const fl_node *text, fl_rect *rect);
/* `value` is a field's FL_PSEUDO_VALUE. Places are from its corner, and its text is counted in code points.
 */
fl_rect fl_caret_rect(const fl_node *value, size_t character);
size_t fl_character_at(const fl_node *value, fl_point point);

/* Where paint keeps the run that starts at that glyph, for as long as the piece lasts. NULL if the glyph is
 * not one of the piece's, or when memory runs out. */
struct fl_glyph_run **fl_piece_run_at(struct fl_piece *piece, const fl_glyph *glyph);

#endif
