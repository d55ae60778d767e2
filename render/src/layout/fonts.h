/* Fonts and shaped text, as the files that make lines see them. Pango finds the fonts, and its HarfBuzz
 * shapes in their own units, so that advances are unhinted and exact at every size. */
#ifndef FL_LAYOUT_FONTS_H
#define FL_LAYOUT_FONTS_H

#include "dom/document_state.h"
#include "layout/text.h"

#include <pango/pangocairo.h>

/* One font file, at no size. It lasts as long as the document. */
typedef struct {
    PangoFont *source;
    hb_font_t *shaper;
    float units; /* to the em */
    fl_font em;  /* its metrics at a size of 1, unrounded */
    bool states_x_height;
    bool has_half_widths; /* of Chinese and Japanese punctuation */
    fl_map kerning;       /* of the pairs that were asked for */
} fl_face;

enum { FL_MOST_FACES = 8 };

/* The installed faces that a style names, in its order. It lasts as long as the document. */
typedef struct {
    fl_face *faces[FL_MOST_FACES];
    uint32_t count;
    uint16_t weight, is_italic;
} fl_face_list;

/* All that shaping depends on besides the text. */
typedef struct {
    const fl_face_list *faces;
    float size, letter_spacing, word_spacing;
    bool breaks_all;
    bool is_by_word; /* nothing is kerned with a space, as on a canvas */
} fl_text_style;

static inline bool fl_same_text_style(const fl_text_style *a, const fl_text_style *b) {
    return a->faces == b->faces && a->size == b->size && a->letter_spacing == b->letter_spacing &&
           a->word_spacing == b->word_spacing && a->breaks_all == b->breaks_all &&
           a->is_by_word == b->is_by_word;
}

/* What may happen before a character. */
enum {
    FL_MAY_WRAP = 1 << 0,
    FL_MAY_SPLIT = 1 << 1, /* a word that is too long may be cut here */
};

typedef struct {
    double x;
    uint32_t glyph;
    unsigned character : 24, breaks : 8;
} fl_stop;

typedef struct {
    const fl_face *face;
    cairo_scaled_font_t *scaled;
} fl_used_font;

/* Shaped text with no tab and no line feed in it. It never changes, and all who show it share it. */
typedef struct fl_piece {
    fl_text_style style;
    const char *text;
    size_t bytes;
    guint hash;
    unsigned users;
    GList idle; /* its link in the cache's queue, while it has no user */

    uint32_t length; /* in code points */
    fl_stop *stops;  /* one before each, and one at the end */
    FL_ARRAY(fl_glyph) glyphs;
    struct fl_glyph_run **runs; /* paint's, by their first glyphs; or NULL */
    FL_ARRAY(fl_used_font) fonts;
    bool has_right_to_left;
} fl_piece;

typedef struct {
    GHashTable *pieces;
    GQueue idle; /* the oldest first */
    size_t idle_bytes;
} fl_piece_cache;

typedef struct fl_fonts {
    PangoFontMap *map; /* our own, since the default one belongs to a thread */
    PangoContext *context;
    GHashTable *faces;     /* by PangoFont */
    GHashTable *families;  /* by name, weight and slant: a face, or NULL if it is not installed */
    GHashTable *fallbacks; /* PangoFontsets, by the same */
    GHashTable *lists;
    struct {
        fl_value families;
        const fl_face_list *list;
    } recent[16];
    size_t next_recent;
    hb_buffer_t *buffer;
    fl_piece_cache of_nodes, of_canvases;
} fl_fonts;

/* faces.c */

/* NULL, with the loop stopped, when memory runs out. */
const fl_face_list *fl_faces_of(fl_document *document, const fl_style *style);
/* The face that shows a character; NULL if the machine has no font at all. */
fl_face *fl_face_for(fl_fonts *fonts, const fl_face_list *list, gunichar character, bool is_emoji);

/* fonts.c */

/* Takes over the font. NULL if it cannot be used. */
fl_face *fl_face_create(PangoFont *source);
void fl_face_free(void *face);
/* The size at which a style's glyphs are measured and drawn. */
float fl_used_font_size(const fl_style *style);
fl_font fl_face_metrics(const fl_face *face, float size);
/* Release it with cairo_scaled_font_destroy(). */
cairo_scaled_font_t *fl_face_scale(const fl_face *face, float size);

/* shaping.c */

/* Fills in the piece from its style and text. False when memory runs out. */
bool fl_shape_piece(fl_fonts *fonts, fl_piece *piece);
/* What the first of two characters gains in width when the second follows it. */
float fl_kerning(fl_fonts *fonts, const fl_text_style *style, gunichar first, gunichar second);

/* breaks.c */

/* Sets `breaks` in each stop but the first. False when memory runs out. */
bool fl_find_breaks(fl_piece *piece);
/* The same where two texts meet: `earlier` and `before` end the first. */
unsigned fl_breaks_between(gunichar earlier, gunichar before, gunichar after, bool breaks_all);

/* white_space.c */

/* How a text's style treats white space. */
typedef struct {
    bool collapses, keeps_lines, wraps;
} fl_white_space;

fl_white_space fl_white_space_in(const fl_node *element);
bool fl_continues_word(gunichar character);
/* Transformed and collapsed. Release it with g_free(). */
char *fl_shown_text(const fl_node *text, bool follows_letter);

/* pieces.c */

/* A piece, which is NULL if it would be empty, and the tab or line feed after it, or 0 at the end. */
typedef struct {
    fl_piece *piece;
    uint32_t length; /* the piece's */
    char ending;
} fl_segment;

typedef struct fl_shaped_text {
    fl_fonts *fonts;
    bool follows_letter; /* which matters to `text-transform: capitalize` */
    bool is_stale;       /* the node has changed, and this is kept for the segments that are the same */
    uint32_t kept;       /* how many of the characters in its parent's head are still as they were */
    fl_piece *ellipsis;
    size_t count;
    fl_segment segments[];
} fl_shaped_text;

/* A text node's data, transformed, collapsed and shaped. The node keeps it until it is marked FL_DIRTY_TEXT.
 * NULL, with the loop stopped, when memory runs out. */
fl_shaped_text *fl_shape_node(fl_node *text, gunichar previous);
/* An ellipsis in the font of `block`, which a shaped text node then keeps. It may be NULL. */
const fl_piece *fl_shape_ellipsis(fl_node *text, const fl_node *block);
void fl_piece_cache_init(fl_piece_cache *cache);

#endif
