/* A node's text as shaped pieces, and the cache through which they are shared. A log that is rewritten with
 * one more line finds all its other lines there. */
#include "layout/flow.h"
#include "layout/fonts.h"
#include "paint/display_list.h"

#include <stdlib.h>

enum { MOST_IDLE_BYTES = 1 << 20, BYTES_PER_SHAPING = 64 };

static guint hash_of(gconstpointer piece) {
    return ((const fl_piece *)piece)->hash;
}

static gboolean same_piece(gconstpointer first, gconstpointer second) {
    const fl_piece *a = first, *b = second;
    return a->bytes == b->bytes && fl_same_text_style(&a->style, &b->style) &&
           memcmp(a->text, b->text, a->bytes) == 0;
}

static void free_piece(void *unwanted) {
    fl_piece *piece = unwanted;
    for (size_t i = 0; i < piece->fonts.count; i++)
        cairo_scaled_font_destroy(piece->fonts.items[i].scaled);
    for (size_t i = 0; piece->runs && i < piece->glyphs.count; i++)
        fl_glyph_run_release(piece->runs[i]);
    free(piece->runs);
    free(piece->fonts.items);
    free(piece->glyphs.items);
    free(piece->stops);
    free(piece);
}

fl_glyph_run **fl_piece_run_at(fl_piece *piece, const fl_glyph *glyph) {
    size_t index = piece ? ((uintptr_t)glyph - (uintptr_t)piece->glyphs.items) / sizeof *glyph : 0;
    if (!piece || index >= piece->glyphs.count)
        return NULL;
    if (!piece->runs)
        piece->runs = calloc(piece->glyphs.count, sizeof(fl_glyph_run *));
    return piece->runs ? &piece->runs[index] : NULL;
}

void fl_piece_cache_init(fl_piece_cache *cache) {
    *cache = (fl_piece_cache){.pieces = g_hash_table_new_full(hash_of, same_piece, free_piece, NULL)};
}

/* With a share of its fonts, of which an animated size makes many. */
static size_t weight_of(const fl_piece *piece) {
    return sizeof *piece + piece->bytes + piece->length * sizeof *piece->stops +
           piece->glyphs.capacity * sizeof(fl_glyph) +
           piece->glyphs.count * (sizeof(fl_glyph_run *) + sizeof(cairo_glyph_t)) + piece->fonts.count * 2048;
}

static void release(fl_piece_cache *cache, fl_piece *piece) {
    if (!piece || --piece->users)
        return;
    g_queue_push_tail_link(&cache->idle, &piece->idle);
    cache->idle_bytes += weight_of(piece);
}

static void trim(fl_piece_cache *cache) {
    while (cache->idle_bytes > MOST_IDLE_BYTES) {
        fl_piece *oldest = g_queue_pop_head_link(&cache->idle)->data;
        cache->idle_bytes -= weight_of(oldest);
        g_hash_table_remove(cache->pieces, oldest);
    }
}

void fl_fonts_trim(fl_document *document) {
    if (document->fonts)
        trim(&document->fonts->of_nodes);
}

/* NULL, with the loop stopped, when memory runs out. */
static fl_piece *take_piece(fl_document *document, fl_piece_cache *cache, const fl_text_style *style,
                            const char *text, size_t bytes) {
    float all_lengths = fl_min(style->size + fabsf(style->letter_spacing), FL_LARGEST_NUMBER);
    uint64_t hash = fl_mix_bytes(bytes + ((uint64_t)(all_lengths * 64) << 32), text, bytes);
    fl_piece wanted = {.style = *style, .text = text, .bytes = bytes, .hash = (guint)(hash >> 32)};
    fl_piece *piece = g_hash_table_lookup(cache->pieces, &wanted);
    if (piece) {
        if (!piece->users++) {
            g_queue_unlink(&cache->idle, &piece->idle);
            cache->idle_bytes -= weight_of(piece);
        }
        return piece;
    }
    if ((piece = calloc(1, sizeof *piece + bytes + 1))) {
        *piece = wanted;
        piece->text = memcpy(piece + 1, text, bytes);
        piece->users = 1;
        piece->idle.data = piece;
        if (fl_shape_piece(document->fonts, piece)) {
            g_hash_table_add(cache->pieces, piece);
            return piece;
        }
        free_piece(piece);
    }
    fl_document_out_of_memory(document);
    return NULL;
}

static float spacing(const fl_style *style, fl_property property) {
    return style->of[property].type == FL_VALUE_LENGTH ? (float)fl_bounded(style->of[property].number) : 0;
}

static fl_text_style text_style_of(fl_document *document, const fl_style *style) {
    return (fl_text_style){.faces = fl_faces_of(document, style),
                           .size = fl_used_font_size(style),
                           .letter_spacing = spacing(style, FL_CSS_LETTER_SPACING),
                           .word_spacing = spacing(style, FL_CSS_WORD_SPACING),
                           .breaks_all = fl_style_is(style, FL_CSS_WORD_BREAK, FL_KEY_BREAK_ALL)};
}

bool fl_shape_line(fl_document *document, const fl_style *style, const char *text, fl_text_line *line) {
    fl_font font = fl_font_of(document, style);
    *line = (fl_text_line){.ascent = font.ascent, .descent = font.descent};
    fl_text_style own = {.faces = fl_faces_of(document, style), .size = font.size, .is_by_word = true};
    if (!own.faces)
        return false;
    fl_piece_cache *cache = &document->fonts->of_canvases;
    trim(cache);
    fl_piece *piece = take_piece(document, cache, &own, text, strlen(text));
    if (!piece)
        return false;
    release(cache, piece);
    if (!FL_RESERVE(line->glyphs, piece->glyphs.count))
        return fl_document_out_of_memory(document);
    for (; line->glyphs.count < piece->glyphs.count; line->glyphs.count++)
        line->glyphs.items[line->glyphs.count] = piece->glyphs.items[line->glyphs.count];
    line->width = (float)piece->stops[piece->length].x;
    return true;
}

void fl_shaped_text_free(fl_shaped_text *shaped) {
    if (!shaped)
        return;
    for (size_t i = 0; i < shaped->count; i++)
        release(&shaped->fonts->of_nodes, shaped->segments[i].piece);
    release(&shaped->fonts->of_nodes, shaped->ellipsis);
    free(shaped);
}

/* Moves `*text` past the segments of `old` that it begins with, and gives their number. */
static size_t pass_same_segments(const fl_shaped_text *old, const fl_text_style *style, const char **text) {
    const char *end = *text + strlen(*text);
    size_t count = 0;
    for (; count + 1 < old->count; count++) {
        const fl_piece *piece = old->segments[count].piece;
        size_t bytes = piece ? piece->bytes : 0;
        if (bytes >= (size_t)(end - *text) || (*text)[bytes] != old->segments[count].ending ||
            (piece && (!fl_same_text_style(&piece->style, style) || memcmp(piece->text, *text, bytes) != 0)))
            break;
        *text += bytes + 1;
    }
    return count;
}

/* It takes the pieces that it can out of `old`, which may be NULL. */
static fl_shaped_text *shape_segments(const fl_node *node, const char *text, fl_shaped_text *old) {
    fl_document *document = node->document;
    fl_text_style style = text_style_of(document, node->parent->style);
    size_t same = old ? pass_same_segments(old, &style, &text) : 0, count = same + 1;
    for (const char *at = text; (at = strpbrk(at, "\t\n")); at++)
        count++;
    fl_shaped_text *shaped = style.faces ? calloc(1, sizeof *shaped + count * sizeof(fl_segment)) : NULL;
    if (!shaped) {
        fl_document_out_of_memory(document);
        return NULL;
    }
    shaped->fonts = document->fonts;
    for (; shaped->count < same; shaped->count++) {
        shaped->segments[shaped->count] = old->segments[shaped->count];
        shaped->kept += old->segments[shaped->count].length + 1;
        old->segments[shaped->count].piece = NULL;
    }
    shaped->kept = old ? MIN(shaped->kept, old->kept) : 0;
    for (; shaped->count < count; shaped->count++) {
        size_t bytes = strcspn(text, "\t\n");
        fl_piece *piece = bytes ? take_piece(document, &shaped->fonts->of_nodes, &style, text, bytes) : NULL;
        if (piece && piece->has_right_to_left)
            fl_document_warn(document, fl_node_origin(node->parent),
                             "right-to-left text is not supported: its words are set from left to right");
        shaped->segments[shaped->count] = (fl_segment){piece, piece ? piece->length : 0, text[bytes]};
        text += bytes + 1;
    }
    return shaped;
}

fl_shaped_text *fl_shape_node(fl_node *text, gunichar previous) {
    fl_shaped_text **shaped = &text->box.state.shaped;
    bool follows_letter = fl_keyword_of(text->parent, FL_CSS_TEXT_TRANSFORM) == FL_KEY_CAPITALIZE &&
                          fl_continues_word(previous);
    fl_shaped_text *old = *shaped;
    if (old && !old->is_stale && old->follows_letter == follows_letter)
        return old;
    text->box.fragments.count = 0;
    text->box.state.shown_look = 0;
    g_autofree char *data = fl_shown_text(text, follows_letter);
    /* A browser shapes it all again, whatever our cache holds. */
    text->document->layout.shapings += 1 + strlen(data) / BYTES_PER_SHAPING;
    if ((*shaped = shape_segments(text, data, old)))
        (*shaped)->follows_letter = follows_letter;
    fl_shaped_text_free(old);
    return *shaped;
}

const fl_piece *fl_shape_ellipsis(fl_node *text, const fl_node *block) {
    fl_shaped_text *shaped = text->box.state.shaped;
    fl_text_style style = text_style_of(text->document, block->style);
    style.letter_spacing = 0;
    fl_piece *before = shaped->ellipsis;
    fl_paint_note_text(text, true); /* the ellipsis has the block's font */
    shaped->ellipsis = take_piece(text->document, &shaped->fonts->of_nodes, &style, "…", strlen("…"));
    release(&shaped->fonts->of_nodes, before);
    return shaped->ellipsis;
}
