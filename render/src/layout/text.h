/* Fonts and shaping, through Pango, which is started on first use. */
#ifndef FL_LAYOUT_TEXT_H
#define FL_LAYOUT_TEXT_H

#include "css/style.h"
#include "layout/box.h"

typedef struct fl_fonts fl_fonts;

/* In whole pixels, as browsers round them. */
typedef struct {
    float ascent, descent, line_gap;
} fl_font_metrics;

typedef struct {
    cairo_scaled_font_t *font; /* kept alive by the fonts */
    uint32_t index;
    float x, y; /* from the start of the text, as if on one line */
} fl_glyph;

/* The text from one place where a line may break to the next. */
typedef struct {
    size_t first_glyph, end_glyph;
    float start, end; /* on that one line, without the spaces that follow it */
    bool ends_line;
} fl_word;

struct fl_shaped_text {
    fl_font_metrics metrics;
    FL_ARRAY(fl_glyph) glyphs;
    FL_ARRAY(fl_word) words;
};

/* Handles white space as the style says. NULL when memory runs out. */
fl_shaped_text *fl_shape_text(fl_fonts **fonts, const fl_style *style, const char *text);
void fl_shaped_text_free(fl_shaped_text *shaped);
void fl_fonts_destroy(fl_fonts *fonts);

#endif
