#include "layout/text.h"

#include <pango/pangocairo.h>
#include <stdlib.h>

/* As in Chromium. FreeType refuses sizes far beyond it. */
#define LARGEST_FONT 10000.0F

struct fl_fonts {
    PangoFontMap *map; /* our own, since the default one belongs to a thread */
    PangoContext *context;
    GHashTable *used; /* the PangoFonts whose cairo fonts glyphs point at */
};

static fl_fonts *create_fonts(void) {
    fl_fonts *fonts = malloc(sizeof *fonts);
    if (!fonts)
        return NULL;
    fonts->map = pango_cairo_font_map_new();
    fonts->context = pango_font_map_create_context(fonts->map);
    fonts->used = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);
    /* Unhinted, so that text has the same size at every scale and under every transform. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(fonts->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(fonts->context, false);
    return fonts;
}

void fl_fonts_destroy(fl_fonts *fonts) {
    if (!fonts)
        return;
    g_hash_table_destroy(fonts->used);
    g_object_unref(fonts->context);
    g_object_unref(fonts->map);
    free(fonts);
}

static cairo_scaled_font_t *use_font(fl_fonts *fonts, PangoFont *font) {
    if (!font)
        return NULL;
    if (!g_hash_table_contains(fonts->used, font))
        g_hash_table_add(fonts->used, g_object_ref(font));
    return pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font));
}

static void select_font(fl_fonts *fonts, const fl_style *style) {
    GString *families = g_string_new(NULL);
    const fl_value_list *list = style->of[FL_CSS_FONT_FAMILY].list;
    for (size_t i = 0; i < list->count; i++)
        g_string_append_printf(families, i ? ",%s" : "%s", list->items[i].string->text);
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, families->str);
    pango_font_description_set_weight(description,
                                      (PangoWeight)fl_clamp(style->of[FL_CSS_FONT_WEIGHT].number, 100, 1000));
    pango_font_description_set_absolute_size(
        description, fl_min(style->of[FL_CSS_FONT_SIZE].number, LARGEST_FONT) * PANGO_SCALE);
    pango_context_set_font_description(fonts->context, description);
    pango_font_description_free(description);
    g_string_free(families, true);
}

static fl_font_metrics measure_font(fl_fonts *fonts) {
    PangoFont *font =
        pango_context_load_font(fonts->context, pango_context_get_font_description(fonts->context));
    cairo_scaled_font_t *scaled = use_font(fonts, font);
    cairo_font_extents_t extents = {0};
    if (scaled)
        cairo_scaled_font_extents(scaled, &extents);
    if (font)
        g_object_unref(font);
    return (fl_font_metrics){(float)round(extents.ascent), (float)round(extents.descent),
                             (float)round(fmax(extents.height - extents.ascent - extents.descent, 0))};
}

/* https://drafts.csswg.org/css-text-3/#white-space-processing */
static void collapse_white_space(char *text) {
    char *out = text;
    for (const char *in = g_strstrip(text); *in; in++)
        if (!g_ascii_isspace(*in))
            *out++ = *in;
        else if (!g_ascii_isspace(in[1]))
            *out++ = ' ';
    *out = '\0';
}

typedef struct {
    fl_fonts *fonts;
    fl_shaped_text *shaped;
    const char *text;
    GList *item; /* the run of one font and script that shaping has reached */
    PangoGlyphString *buffer;
    bool keeps_spaces;
    float x, word_start; /* where spaces are kept, a word is a whole line */
} shaper;

static bool append_glyphs(shaper *s, PangoFont *font) {
    cairo_scaled_font_t *scaled = use_font(s->fonts, font);
    for (int i = 0; i < s->buffer->num_glyphs; i++) {
        const PangoGlyphInfo *info = &s->buffer->glyphs[i];
        /* A character that no font has becomes the font's own "missing" box. */
        fl_glyph glyph = {scaled, info->glyph & PANGO_GLYPH_UNKNOWN_FLAG ? 0 : info->glyph,
                          s->x + (float)info->geometry.x_offset / PANGO_SCALE,
                          (float)info->geometry.y_offset / PANGO_SCALE};
        if (scaled && info->glyph != PANGO_GLYPH_EMPTY && !FL_PUSH(s->shaped->glyphs, glyph))
            return false;
        s->x += (float)info->geometry.width / PANGO_SCALE;
    }
    return true;
}

/* https://drafts.csswg.org/css-text-3/#tab-size-property */
static void advance_to_tab_stop(shaper *s, const PangoItem *item) {
    pango_shape_with_flags(" ", 1, NULL, 0, &item->analysis, s->buffer, PANGO_SHAPE_NONE);
    float space = (float)pango_glyph_string_get_width(s->buffer) / PANGO_SCALE, stop = 8 * space;
    if (stop > 0)
        s->x = s->word_start + stop * (floorf((s->x - s->word_start + space / 2) / stop) + 1);
}

/* Shapes the bytes from `start` to `end`. Calls go forwards through the text. */
static bool shape_range(shaper *s, int start, int end) {
    while (start < end && s->item) {
        const PangoItem *item = s->item->data;
        int stop = MIN(end, item->offset + item->length);
        if (stop <= start) {
            s->item = s->item->next;
            continue;
        }
        if (s->text[start] == '\t') { /* Pango ends an item before each tab */
            advance_to_tab_stop(s, item);
            start++;
            continue;
        }
        pango_shape_with_flags(s->text + start, stop - start, NULL, 0, &item->analysis, s->buffer,
                               PANGO_SHAPE_NONE);
        if (!append_glyphs(s, item->analysis.font))
            return false;
        start = stop;
    }
    return true;
}

static bool add_word(shaper *s, int start, int end) {
    fl_word word = {
        .first_glyph = s->shaped->glyphs.count, .start = s->x, .ends_line = s->text[end - 1] == '\n'};
    s->word_start = s->x;
    int visible_end = end;
    const char *unseen = s->keeps_spaces ? "\r\n" : " ";
    while (visible_end > start && strchr(unseen, s->text[visible_end - 1]))
        visible_end--;
    bool shaped = shape_range(s, start, visible_end);
    word.end_glyph = s->shaped->glyphs.count;
    word.end = s->x;
    return shaped && (word.ends_line || shape_range(s, visible_end, end)) && FL_PUSH(s->shaped->words, word);
}

static bool add_words(shaper *s, bool wraps) {
    int length = (int)strlen(s->text), characters = (int)g_utf8_strlen(s->text, length);
    PangoLogAttr *breaks = calloc((size_t)characters + 1, sizeof *breaks);
    if (!breaks)
        return false;
    pango_get_log_attrs(s->text, length, -1, pango_context_get_language(s->fonts->context), breaks,
                        characters + 1);
    bool added = true;
    const char *at = s->text;
    for (int i = 1, start = 0; added && i <= characters; i++) {
        at = g_utf8_next_char(at);
        if (i == characters || at[-1] == '\n' || (wraps && breaks[i].is_line_break)) {
            added = add_word(s, start, (int)(at - s->text));
            start = (int)(at - s->text);
        }
    }
    free(breaks);
    return added;
}

static void free_item(gpointer item) {
    pango_item_free(item);
}

static bool shape(fl_fonts *fonts, const fl_style *style, const char *text, fl_shaped_text *shaped) {
    GList *items = NULL;
    /* Text of no size has no font and no glyphs, but still makes lines. */
    if (style->of[FL_CSS_FONT_SIZE].number * PANGO_SCALE >= 1) {
        select_font(fonts, style);
        shaped->metrics = measure_font(fonts);
        items = pango_itemize(fonts->context, text, 0, (int)strlen(text), NULL, NULL);
    }
    shaper s = {fonts,
                shaped,
                text,
                items,
                pango_glyph_string_new(),
                fl_style_is(style, FL_CSS_WHITE_SPACE, FL_KEY_PRE),
                .x = 0};
    bool done = add_words(&s, fl_style_is(style, FL_CSS_WHITE_SPACE, FL_KEY_NORMAL));
    pango_glyph_string_free(s.buffer);
    g_list_free_full(items, free_item);
    return done;
}

fl_shaped_text *fl_shape_text(fl_fonts **fonts, const fl_style *style, const char *text) {
    fl_shaped_text *shaped = calloc(1, sizeof *shaped);
    char *processed = strdup(text);
    bool done = shaped && processed;
    if (done && !fl_style_is(style, FL_CSS_WHITE_SPACE, FL_KEY_PRE))
        collapse_white_space(processed);
    if (done && *processed)
        done = (*fonts || (*fonts = create_fonts())) && shape(*fonts, style, processed, shaped);
    free(processed);
    if (done)
        return shaped;
    fl_shaped_text_free(shaped);
    return NULL;
}

void fl_shaped_text_free(fl_shaped_text *shaped) {
    if (!shaped)
        return;
    free(shaped->glyphs.items);
    free(shaped->words.items);
    free(shaped);
}
