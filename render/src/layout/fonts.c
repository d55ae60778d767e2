/* The measures of a font, rounded as Chromium rounds them. */
#include "layout/fonts.h"
#include "layout/layout.h"

#include <hb-ot.h>
#include <stdlib.h>

/* As in Chromium. FreeType refuses sizes far beyond it. */
#define LARGEST_FONT 10000.0F

/* A signed 16-bit field of a font's table; 0 if there is none. */
static float table_field(hb_font_t *font, const char *tag, unsigned offset) {
    hb_blob_t *table = hb_face_reference_table(hb_font_get_face(font), hb_tag_from_string(tag, -1));
    unsigned length;
    const uint8_t *data = (const uint8_t *)hb_blob_get_data(table, &length);
    int value = offset + 2 <= length ? (int16_t)(data[offset] << 8 | data[offset + 1]) : 0;
    hb_blob_destroy(table);
    return (float)value;
}

static float advance_of(hb_font_t *font, hb_codepoint_t character) {
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font, character, &glyph);
    return (float)hb_font_get_glyph_h_advance(font, glyph);
}

static bool has_feature(hb_font_t *font, hb_tag_t wanted) {
    hb_tag_t tag;
    for (unsigned index = 0, count = 1;; index++) {
        hb_ot_layout_table_get_feature_tags(hb_font_get_face(font), HB_OT_TAG_GPOS, index, &count, &tag);
        if (!count || tag == wanted)
            return count > 0;
    }
}

static void measure(fl_face *face) {
    enum { AVERAGE_WIDTH = 2, X_HEIGHT = 86, X_MIN = 36, X_MAX = 40 };
    hb_font_t *font = face->shaper;
    hb_font_extents_t extents = {0};
    hb_font_get_h_extents(font, &extents);
    hb_codepoint_t x = 0;
    hb_glyph_extents_t ink = {0};
    if (hb_font_get_nominal_glyph(font, 'x', &x))
        hb_font_get_glyph_extents(font, x, &ink);
    float x_height = table_field(font, "OS/2", X_HEIGHT), units = face->units;
    face->states_x_height = x_height > 0;
    face->has_half_widths = has_feature(font, HB_TAG('h', 'a', 'l', 't'));
    face->em = (fl_font){
        .ascent = (float)extents.ascender / units,
        .descent = (float)-extents.descender / units,
        .line_gap = fl_max((float)extents.line_gap, 0) / units,
        .x_height = (x_height > 0 ? x_height : (float)ink.y_bearing) / units,
        .zero_width = advance_of(font, '0') / units,
        .space_width = advance_of(font, ' ') / units,
        .average_width = table_field(font, "OS/2", AVERAGE_WIDTH) / units,
        .widest = (table_field(font, "head", X_MAX) - table_field(font, "head", X_MIN)) / units,
    };
}

fl_face *fl_face_create(PangoFont *source) {
    hb_font_t *sized = pango_font_get_hb_font(source);
    bool is_usable = sized && pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(source));
    fl_face *face = is_usable ? calloc(1, sizeof *face) : NULL;
    if (!face) {
        g_object_unref(source);
        return NULL;
    }
    face->source = source;
    face->shaper = hb_font_create(hb_font_get_face(sized));
    face->units = (float)hb_face_get_upem(hb_font_get_face(sized));
    unsigned axes;
    const int *coordinates = hb_font_get_var_coords_normalized(sized, &axes);
    if (axes)
        hb_font_set_var_coords_normalized(face->shaper, coordinates, axes);
    measure(face);
    return face;
}

void fl_face_free(void *face) {
    fl_face *own = face;
    fl_map_release(&own->kerning);
    hb_font_destroy(own->shaper);
    g_object_unref(own->source);
    free(own);
}

/* Chromium cuts a size down to hundredths, and then FreeType to 64ths. */
float fl_used_font_size(const fl_style *style) {
    float size = fl_clamp(style->of[FL_CSS_FONT_SIZE].number, 0, LARGEST_FONT);
    return fl_snap((float)(int32_t)(size * 100) / 100);
}

static float nearest(float length) {
    return (float)(int32_t)(length + 0.5F);
}

fl_font fl_face_metrics(const fl_face *face, float size) {
    const fl_font *em = &face->em;
    return (fl_font){
        .ascent = nearest(em->ascent * size),
        .descent = nearest(em->descent * size),
        .line_gap = nearest(em->line_gap * size),
        .size = size,
        .x_height = face->states_x_height ? em->x_height * size : ceilf(em->x_height * size),
        .zero_width = em->zero_width * size,
        .space_width = em->space_width * size,
        .average_width = em->average_width * size,
        .widest = nearest(em->widest * size),
    };
}

/* The matrix of Pango's own font holds the slant of an italic that is made up. */
cairo_scaled_font_t *fl_face_scale(const fl_face *face, float size) {
    cairo_scaled_font_t *model = pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(face->source));
    cairo_matrix_t matrix, identity = fl_matrix_translation(0, 0);
    cairo_scaled_font_get_font_matrix(model, &matrix);
    cairo_matrix_scale(&matrix, size / matrix.yy, size / matrix.yy);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_scaled_font_get_font_options(model, options);
    cairo_scaled_font_t *scaled =
        cairo_scaled_font_create(cairo_scaled_font_get_font_face(model), &matrix, &identity, options);
    cairo_font_options_destroy(options);
    return scaled;
}

fl_font fl_font_of(fl_document *document, const fl_style *style) {
    const fl_face_list *list = fl_faces_of(document, style);
    return list && list->count ? fl_face_metrics(list->faces[0], fl_used_font_size(style)) : (fl_font){0};
}

float fl_line_height(const fl_style *style, const fl_font *font) {
    const fl_value *height = &style->of[FL_CSS_LINE_HEIGHT];
    if (height->type == FL_VALUE_KEYWORD)
        return font->ascent + font->descent + font->line_gap;
    if (height->type == FL_VALUE_NUMBER)
        return fl_snap(height->number * fl_snap(style->of[FL_CSS_FONT_SIZE].number + FL_LAYOUT_UNIT / 2));
    return fl_snap(height->number + FL_LAYOUT_UNIT / 2);
}

float fl_strut_ascent(const fl_font *font, float line_height) {
    return font->ascent + floorf(fl_snap((line_height - font->ascent - font->descent) / 2));
}

float fl_character_width(const fl_font *font, float *widest) {
    bool is_stated = font->average_width > 0;
    *widest = is_stated ? font->widest : 0;
    return is_stated ? fl_max(font->average_width, nearest(font->average_width)) : font->zero_width;
}
