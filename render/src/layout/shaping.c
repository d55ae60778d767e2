/* From characters to glyphs and advances. */
#include "layout/fonts.h"

#include <stdlib.h>

enum { NO_BREAK_SPACE = 0xA0, JOINER = 0x200D, EMOJI_SELECTOR = 0xFE0F, MOST_PAIRS = 1 << 14 };

/* Characters that are shaped together. */
typedef struct {
    uint32_t from, to;
    fl_face *face;
    hb_script_t script;
} text_run;

static bool is_unseen(gunichar c) {
    return c == '\r' || c == '\f' || (c >= 0xAD && (g_unichar_type(c) == G_UNICODE_FORMAT || c == 0x2028));
}

/* It takes the font of the character before it. */
static bool clings(gunichar before, gunichar c) {
    bool is_skin_tone = c >= 0x1F3FB && c <= 0x1F3FF;
    return is_unseen(c) || (c >= 0x300 && (g_unichar_ismark(c) || is_skin_tone || before == JOINER));
}

static fl_face *face_at(fl_fonts *fonts, const fl_piece *piece, uint32_t at) {
    gunichar c = piece->stops[at].character;
    bool is_emoji = (c >= 0x1F000 && c < 0x20000) || piece->stops[at + 1].character == EMOJI_SELECTOR ||
                    (c >= 0x231A && c <= 0x2B55 && g_unichar_iswide(c));
    return fl_face_for(fonts, piece->style.faces, is_unseen(c) ? ' ' : c, is_emoji);
}

static hb_script_t script_of(gunichar c) {
    if (c < 0x80)
        return g_ascii_isalpha(c) ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), c);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

static bool is_right_to_left(hb_script_t script) {
    return script != HB_SCRIPT_LATIN && hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

static text_run next_run(fl_fonts *fonts, const fl_piece *piece, const text_run *previous) {
    const fl_stop *stops = piece->stops;
    uint32_t from = previous->to;
    text_run run = {from, from + 1, face_at(fonts, piece, from), script_of(stops[from].character)};
    if (run.script == HB_SCRIPT_COMMON && from && !is_right_to_left(previous->script))
        run.script = previous->script;
    for (; run.to < piece->length; run.to++) {
        gunichar before = stops[run.to - 1].character, c = stops[run.to].character;
        if (clings(before, c))
            continue;
        hb_script_t script = script_of(c);
        if ((c == ' ' || before == ' ') && (piece->style.is_by_word || is_right_to_left(run.script)))
            break;
        if (script != run.script && script != HB_SCRIPT_COMMON &&
            (run.script != HB_SCRIPT_COMMON || is_right_to_left(script)))
            break;
        if (face_at(fonts, piece, run.to) != run.face)
            break;
        if (script != HB_SCRIPT_COMMON)
            run.script = script;
    }
    return run;
}

static bool shape(hb_buffer_t *buffer, const fl_face *face, hb_script_t script, bool has_ligatures) {
    static const hb_feature_t no_ligatures[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, UINT_MAX},
                                                {HB_TAG('c', 'l', 'i', 'g'), 0, 0, UINT_MAX},
                                                {HB_TAG('c', 'a', 'l', 't'), 0, 0, UINT_MAX}};
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_script(buffer, script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : script);
    hb_buffer_set_direction(buffer, is_right_to_left(script) ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(face->shaper, buffer, no_ligatures, has_ligatures ? 0 : FL_COUNT_OF(no_ligatures));
    return hb_buffer_allocation_successful(buffer);
}

static cairo_scaled_font_t *use_font(fl_piece *piece, const fl_face *face) {
    for (size_t i = 0; i < piece->fonts.count; i++)
        if (piece->fonts.items[i].face == face)
            return piece->fonts.items[i].scaled;
    if (!FL_RESERVE(piece->fonts, piece->fonts.count + 1))
        return NULL;
    cairo_scaled_font_t *scaled = fl_face_scale(face, piece->style.size);
    piece->fonts.items[piece->fonts.count++] = (fl_used_font){face, scaled};
    return scaled;
}

/* The characters of a cluster share its advance, and no line breaks among them. */
static void end_cluster(fl_piece *piece, uint32_t from, uint32_t to, double x) {
    fl_stop *stops = piece->stops;
    gunichar c = stops[from].character;
    if (!is_unseen(c))
        x += piece->style.letter_spacing;
    if (c == ' ' || c == NO_BREAK_SPACE)
        x += piece->style.word_spacing;
    for (uint32_t i = from + 1; i <= to; i++) {
        stops[i].x = i == to ? x : stops[from].x + (x - stops[from].x) * (i - from) / (to - from);
        stops[i].glyph = (uint32_t)piece->glyphs.count;
        if (i < to)
            stops[i].breaks = 0;
    }
}

/* Which half of a full-width punctuation mark is blank. */
typedef enum { OTHER, OPENING, CLOSING, MIDDLE, NARROW_OPENING, NARROW_CLOSING } punctuation;

static punctuation punctuation_of(gunichar c) {
    if (c == 0x3001 || c == 0x3002 || c == 0xFF0C || c == 0xFF0E)
        return CLOSING;
    if (c == 0x3000 || c == 0x30FB || c == 0xFF1A || c == 0xFF1B || c == 0xB7)
        return MIDDLE;
    GUnicodeType type = g_unichar_type(c);
    if (type == G_UNICODE_OPEN_PUNCTUATION || c == 0x2018 || c == 0x201C)
        return g_unichar_iswide(c) ? OPENING : NARROW_OPENING;
    if (type == G_UNICODE_CLOSE_PUNCTUATION || c == 0x2019 || c == 0x201D)
        return g_unichar_iswide(c) ? CLOSING : NARROW_CLOSING;
    return OTHER;
}

/* OPENING or CLOSING if the character gives up its blank half to a neighbour.
 * https://drafts.csswg.org/css-text-4/#fullwidth-collapsing */
static punctuation trimmed_side(const fl_piece *piece, uint32_t at) {
    punctuation own =
        piece->stops[at].character < 0x3000 ? OTHER : punctuation_of(piece->stops[at].character);
    if (own == OPENING && at) {
        punctuation before = punctuation_of(piece->stops[at - 1].character);
        return before == OTHER || before == NARROW_CLOSING ? OTHER : OPENING;
    }
    punctuation after = own == CLOSING ? punctuation_of(piece->stops[at + 1].character) : OTHER;
    return after == CLOSING || after == MIDDLE || after == NARROW_CLOSING ? CLOSING : OTHER;
}

/* DEVIATION: a word that runs from right to left is one cluster, and such words are not reordered. */
static bool add_run(hb_buffer_t *buffer, fl_piece *piece, const text_run *run) {
    hb_buffer_clear_contents(buffer);
    for (uint32_t i = run->from; i < run->to; i++) {
        gunichar c = piece->stops[i].character;
        hb_buffer_add(buffer, c == '\r' || c == '\f' ? 0x200B : c, i);
    }
    cairo_scaled_font_t *font = use_font(piece, run->face);
    if (!font || !shape(buffer, run->face, run->script, piece->style.letter_spacing == 0))
        return false;
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!FL_RESERVE(piece->glyphs, piece->glyphs.count + count))
        return false;
    bool is_one_cluster = is_right_to_left(run->script);
    piece->has_right_to_left |= is_one_cluster;
    double scale = (double)piece->style.size / run->face->units, x = piece->stops[run->from].x;
    uint32_t cluster = run->from;
    for (unsigned i = 0; i < count; i++) {
        if (glyphs[i].cluster > cluster && !is_one_cluster) {
            end_cluster(piece, cluster, glyphs[i].cluster, x);
            cluster = glyphs[i].cluster;
            x = piece->stops[cluster].x;
        }
        punctuation trimmed = run->face->has_half_widths ? trimmed_side(piece, glyphs[i].cluster) : OTHER;
        double half = places[i].x_advance * scale / 2;
        x -= trimmed == OPENING ? half : 0;
        piece->glyphs.items[piece->glyphs.count++] = (fl_glyph){
            font, glyphs[i].codepoint, (float)(-places[i].y_offset * scale), x + places[i].x_offset * scale};
        x += trimmed == CLOSING ? half : 2 * half;
    }
    end_cluster(piece, cluster, run->to, x);
    return true;
}

bool fl_shape_piece(fl_fonts *fonts, fl_piece *piece) {
    piece->length = (uint32_t)g_utf8_strlen(piece->text, (gssize)piece->bytes);
    if (!(piece->stops = calloc((size_t)piece->length + 1, sizeof *piece->stops)))
        return false;
    const char *at = piece->text;
    for (uint32_t i = 0; i < piece->length; i++, at = g_utf8_next_char(at))
        piece->stops[i].character = g_utf8_get_char(at) & 0xFFFFFF;
    if (!piece->style.is_by_word && !fl_find_breaks(piece))
        return false;
    /* Text of no size has no glyphs, but still makes lines. */
    if (piece->style.size == 0 || !piece->style.faces->count)
        return true;
    for (text_run run = {0}; run.to < piece->length;) {
        run = next_run(fonts, piece, &run);
        if (!add_run(fonts->buffer, piece, &run))
            return false;
    }
    return true;
}

/* In the face's units. A pair that makes a ligature counts for nothing. */
static int measure_pair(hb_buffer_t *buffer, const fl_face *face, gunichar first, gunichar second) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_add(buffer, first, 0);
    hb_buffer_add(buffer, second, 1);
    if (!shape(buffer, face, HB_SCRIPT_LATIN, false) || hb_buffer_get_length(buffer) != 2)
        return 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    int gain = 0;
    for (int i = 0; i < 2; i++)
        gain += places[i].x_advance - hb_font_get_glyph_h_advance(face->shaper, glyphs[i].codepoint);
    return gain;
}

float fl_kerning(fl_fonts *fonts, const fl_text_style *style, gunichar first, gunichar second) {
    fl_face *face = style->faces->faces[0];
    if (!face || !first || !second || first > 0x17F || second > 0x17F || is_unseen(first) ||
        is_unseen(second))
        return 0;
    /* The map cannot hold 0. */
    const int64_t bias = INT64_C(1) << 32;
    uint64_t pair = (uint64_t)first << 32 | second, kept = fl_map_get(&face->kerning, pair);
    if (!kept) {
        kept = (uint64_t)(bias + measure_pair(fonts->buffer, face, first, second));
        if (face->kerning.count < MOST_PAIRS)
            fl_map_put(&face->kerning, pair, kept);
    }
    return (float)((int64_t)kept - bias) * style->size / face->units;
}
