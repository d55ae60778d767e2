/* From `font-family` to installed fonts, as Chromium on Linux finds them. */
#include "layout/fonts.h"

#include <hb-ot.h>
#include <stdlib.h>

/* Faces are scaled from this size, at which no rule for small text applies. */
enum { MODEL_SIZE = 64, MOST_FAMILY_NAMES = 1024 };

#define STANDARD_FAMILY "serif"

/* Fontconfig has an answer for every name. It counts only if it is the family that was asked for, or one
 * with the same metrics. Each row has the name to ask for, and then the others of its kind. */
static const char *const kindred[][6] = {
    {"arial", "sans-serif", "helvetica", "liberation sans", "arimo"},
    {"times new roman", "serif", "times", "liberation serif", "tinos"},
    {"courier new", "courier", "liberation mono", "cousine"},
    {"calibri", "carlito"},
    {"cambria", "caladea"},
    {"comic sans ms", "cursive"},
    {"impact", "fantasy"},
};

static int kind_of(const char *family) {
    for (int kind = 0; kind < (int)FL_COUNT_OF(kindred); kind++)
        for (const char *const *name = kindred[kind]; *name; name++)
            if (g_ascii_strcasecmp(*name, family) == 0)
                return kind;
    return -1;
}

static guint hash_list(gconstpointer key) {
    const fl_face_list *list = key;
    return g_direct_hash(list->faces[0]) + g_direct_hash(list->faces[1]) * 31 + list->weight;
}

static gboolean same_list(gconstpointer first, gconstpointer second) {
    const fl_face_list *a = first, *b = second;
    return memcmp(a->faces, b->faces, sizeof a->faces) == 0 && a->weight == b->weight &&
           a->is_italic == b->is_italic;
}

static fl_fonts *create_fonts(void) {
    fl_fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts)
        return NULL;
    fonts->map = pango_cairo_font_map_new();
    fonts->context = pango_font_map_create_context(fonts->map);
    /* The host's locale must not choose among fonts. */
    pango_context_set_language(fonts->context, pango_language_from_string("en-us"));
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT); /* it moves no advance */
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(fonts->context, options);
    cairo_font_options_destroy(options);
    fonts->faces = g_hash_table_new_full(NULL, NULL, NULL, fl_face_free);
    fonts->families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    fonts->fallbacks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    fonts->lists = g_hash_table_new_full(hash_list, same_list, g_free, NULL);
    fonts->buffer = hb_buffer_create();
    fl_piece_cache_init(&fonts->of_nodes);
    fl_piece_cache_init(&fonts->of_canvases);
    return fonts;
}

void fl_fonts_destroy(fl_document *document) {
    fl_fonts *fonts = document->fonts;
    if (!fonts)
        return;
    for (size_t i = 0; i < FL_COUNT_OF(fonts->recent); i++)
        fl_value_release(fonts->recent[i].families);
    g_hash_table_destroy(fonts->of_nodes.pieces);
    g_hash_table_destroy(fonts->of_canvases.pieces);
    g_hash_table_destroy(fonts->lists);
    g_hash_table_destroy(fonts->fallbacks);
    g_hash_table_destroy(fonts->families);
    g_hash_table_destroy(fonts->faces);
    hb_buffer_destroy(fonts->buffer);
    g_object_unref(fonts->context);
    g_object_unref(fonts->map);
    free(fonts);
    document->fonts = NULL;
}

/* Takes over the font, which may be NULL. */
static fl_face *face_of(fl_fonts *fonts, PangoFont *font) {
    fl_face *face = g_hash_table_lookup(fonts->faces, font);
    if (face)
        g_object_unref(font);
    else if (font && (face = fl_face_create(font)))
        g_hash_table_insert(fonts->faces, font, face);
    return face;
}

static PangoFontDescription *describe(const char *family, const fl_face_list *list) {
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, family);
    pango_font_description_set_weight(description, (PangoWeight)list->weight);
    pango_font_description_set_style(description, list->is_italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(description, MODEL_SIZE * PANGO_SCALE);
    return description;
}

static char *key_of(const char *family, const fl_face_list *list) {
    return g_strdup_printf("%d %d %s", list->weight, list->is_italic, family);
}

static bool is_of_family(PangoFont *font, const char *family) {
    PangoFontDescription *description = pango_font_describe(font);
    const char *found = pango_font_description_get_family(description);
    bool matches = found && (g_ascii_strcasecmp(found, family) == 0 ||
                             (kind_of(found) >= 0 && kind_of(found) == kind_of(family)));
    pango_font_description_free(description);
    /* A condensed or a light family also goes by a name of its own. */
    char own[128] = "";
    unsigned size = sizeof own;
    hb_font_t *shaper = matches ? NULL : pango_font_get_hb_font(font);
    if (shaper)
        hb_ot_name_get_utf8(hb_font_get_face(shaper), HB_OT_NAME_ID_FONT_FAMILY, NULL, &size, own);
    return matches || (*own && g_ascii_strcasecmp(own, family) == 0);
}

static fl_face *load_family(fl_fonts *fonts, const char *family, const fl_face_list *list) {
    if (strcmp(family, "system-ui") == 0)
        family = "sans";
    else if (strcmp(family, "serif") == 0 || strcmp(family, "sans-serif") == 0 ||
             strcmp(family, "cursive") == 0 || strcmp(family, "fantasy") == 0)
        family = kindred[kind_of(family)][0];
    PangoFontDescription *description = describe(family, list);
    PangoFont *font = pango_font_map_load_font(fonts->map, fonts->context, description);
    pango_font_description_free(description);
    bool takes_any = strcmp(family, "sans") == 0 || strcmp(family, "monospace") == 0;
    if (font && !takes_any && !is_of_family(font, family))
        g_clear_object(&font);
    return face_of(fonts, font);
}

static void add_family(fl_fonts *fonts, fl_face_list *list, const char *name) {
    if (list->count == FL_MOST_FACES || !g_utf8_validate(name, -1, NULL))
        return;
    g_autofree char *family = g_ascii_strdown(name, -1), *key = key_of(family, list);
    void *face;
    if (!g_hash_table_lookup_extended(fonts->families, key, NULL, &face)) {
        if (g_hash_table_size(fonts->families) >= MOST_FAMILY_NAMES)
            g_hash_table_remove_all(fonts->families);
        face = load_family(fonts, family, list);
        g_hash_table_insert(fonts->families, g_steal_pointer(&key), face);
    }
    for (size_t i = 0; i < list->count; i++)
        if (list->faces[i] == face)
            return;
    if (face)
        list->faces[list->count++] = face;
}

static const fl_face_list *resolve(fl_fonts *fonts, const fl_value_list *families, fl_face_list list) {
    enum { MOST_NAMES = 64 };
    for (size_t i = 0; i < families->count && i < MOST_NAMES; i++)
        add_family(fonts, &list, families->items[i].string->text);
    if (!list.count)
        add_family(fonts, &list, STANDARD_FAMILY);
    if (!list.count)
        add_family(fonts, &list, "sans");
    fl_face_list *kept = g_hash_table_lookup(fonts->lists, &list);
    if (!kept)
        g_hash_table_add(fonts->lists, kept = g_memdup2(&list, sizeof list));
    return kept;
}

const fl_face_list *fl_faces_of(fl_document *document, const fl_style *style) {
    if (!document->fonts && !(document->fonts = create_fonts())) {
        fl_document_out_of_memory(document);
        return NULL;
    }
    fl_fonts *fonts = document->fonts;
    const fl_value *families = &style->of[FL_CSS_FONT_FAMILY];
    uint16_t weight = (uint16_t)((int)fl_clamp(style->of[FL_CSS_FONT_WEIGHT].number, 100, 900) / 100 * 100);
    bool is_italic = !fl_style_is(style, FL_CSS_FONT_STYLE, FL_KEY_NORMAL);
    for (size_t i = 0; i < FL_COUNT_OF(fonts->recent); i++) {
        const fl_face_list *list = fonts->recent[i].list;
        if (fonts->recent[i].families.list == families->list && list->weight == weight &&
            list->is_italic == is_italic)
            return list;
    }
    size_t slot = fonts->next_recent++ % FL_COUNT_OF(fonts->recent);
    fl_value_replace(&fonts->recent[slot].families, fl_value_retain(*families));
    return fonts->recent[slot].list =
               resolve(fonts, families->list, (fl_face_list){.weight = weight, .is_italic = is_italic});
}

static bool has_character(const fl_face *face, gunichar character) {
    hb_codepoint_t glyph;
    return face && hb_font_get_nominal_glyph(face->shaper, character, &glyph);
}

static fl_face *fall_back(fl_fonts *fonts, const char *family, const fl_face_list *list, gunichar character) {
    g_autofree char *key = key_of(family, list);
    PangoFontset *set = g_hash_table_lookup(fonts->fallbacks, key);
    if (!set) {
        PangoFontDescription *description = describe(family, list);
        set = pango_font_map_load_fontset(fonts->map, fonts->context, description,
                                          pango_context_get_language(fonts->context));
        pango_font_description_free(description);
        if (!set)
            return NULL;
        g_hash_table_insert(fonts->fallbacks, g_steal_pointer(&key), set);
    }
    return face_of(fonts, pango_fontset_get_font(set, character));
}

fl_face *fl_face_for(fl_fonts *fonts, const fl_face_list *list, gunichar character, bool is_emoji) {
    for (size_t i = 0; i < list->count; i++)
        if (has_character(list->faces[i], character))
            return list->faces[i];
    fl_face *face = list->count ? fall_back(fonts, is_emoji ? "emoji" : "sans", list, character) : NULL;
    /* What no font has becomes the first one's "missing" box. */
    return has_character(face, character) ? face : list->faces[0];
}
