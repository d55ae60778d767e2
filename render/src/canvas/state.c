/* A canvas's drawing state, and its stack. They are ours and not cairo's, since the surface changes with
 * every frame. */
#include "canvas/canvas_state.h"

#include <stdlib.h>

#define USUAL_FONT "10px sans-serif"

const char *const fl_canvas_line_caps[] = {"butt", "round", "square", NULL};  /* in cairo's order */
const char *const fl_canvas_line_joins[] = {"miter", "round", "bevel", NULL}; /* likewise */

static const fl_canvas_state initial_state = {
    .settings = {.alpha = 1, .line_width = 1, .miter_limit = 10, .smooths_images = true},
    .transform = {.xx = 1, .yy = 1},
    .colors = {0xFF, 0xFF},
};

static void clear_font(gpointer data) {
    fl_canvas_font *font = data;
    g_free(font->text);
    g_free(font->description);
    fl_style_free(font->style);
}

static void release_font(fl_canvas_font *font) {
    if (font)
        g_rc_box_release_full(font, clear_font);
}

/* A page that clips in every frame and never restores makes a long chain, so this is a loop. */
static void release_clip(fl_canvas_clip_path *clip) {
    while (clip && --clip->references == 0) {
        fl_canvas_clip_path *outer = clip->outer;
        g_free(clip->path.data);
        g_free(clip);
        clip = outer;
    }
}

static fl_canvas_clip_path *retain_clip(fl_canvas_clip_path *clip) {
    if (clip)
        clip->references++;
    return clip;
}

static fl_canvas_state copy_state(fl_canvas_state state) {
    cairo_pattern_reference(state.shaders[FL_FILL]);
    cairo_pattern_reference(state.shaders[FL_STROKE]);
    retain_clip(state.clip);
    if (state.dashes)
        g_bytes_ref(state.dashes);
    if (state.font)
        state.font = g_rc_box_acquire(state.font);
    return state;
}

static void replace_state(fl_canvas_state *state, fl_canvas_state by) {
    cairo_pattern_destroy(state->shaders[FL_FILL]);
    cairo_pattern_destroy(state->shaders[FL_STROKE]);
    g_bytes_unref(state->dashes);
    release_font(state->font);
    release_clip(state->clip);
    *state = by;
}

fl_canvas *fl_canvas_of(fl_node *element) {
    struct fl_picture *picture = fl_picture_of(element);
    if (!picture->canvas && (picture->canvas = malloc(sizeof *picture->canvas)))
        *picture->canvas = (fl_canvas){.element = element, .state = initial_state};
    if (!picture->canvas)
        fl_document_out_of_memory(element->document);
    return picture->canvas;
}

void fl_canvas_save(fl_canvas *canvas) {
    fl_canvas_charge(canvas, 1);
    if (canvas->saved.count == FL_MAX_CANVAS_STATES)
        canvas->unsaved++;
    else if (!FL_PUSH(canvas->saved, copy_state(canvas->state)))
        fl_document_out_of_memory(canvas->element->document);
}

void fl_canvas_restore(fl_canvas *canvas) {
    if (canvas->unsaved)
        canvas->unsaved--;
    else if (canvas->saved.count)
        replace_state(&canvas->state, canvas->saved.items[--canvas->saved.count]);
}

static void drop_states(fl_canvas *canvas) {
    canvas->unsaved = 0;
    while (canvas->saved.count)
        fl_canvas_restore(canvas);
    replace_state(&canvas->state, initial_state);
}

void fl_canvas_reset(fl_canvas *canvas) {
    drop_states(canvas);
    fl_canvas_begin_path(canvas);
    if (canvas->element->picture->surface)
        fl_picture_begin_drawing(canvas->element, FL_WIPED, (fl_rect){0});
}

void fl_canvas_drop_context(fl_canvas *canvas) {
    g_clear_pointer(&canvas->cairo, cairo_destroy);
    release_clip(g_steal_pointer(&canvas->applied_clip));
}

void fl_canvas_destroy(fl_canvas *canvas) {
    if (!canvas)
        return;
    drop_states(canvas);
    fl_canvas_drop_context(canvas);
    release_font(canvas->last_font);
    free(canvas->saved.items);
    free(canvas->path.data.items);
    fl_outline_release(&canvas->outline);
    free(canvas);
}

static void apply_clip(fl_canvas *canvas) {
    cairo_reset_clip(canvas->cairo);
    for (const fl_canvas_clip_path *clip = canvas->state.clip; clip; clip = clip->outer) {
        fl_set_fill_rule(canvas->cairo, clip->even_odd);
        cairo_append_path(canvas->cairo, &clip->path);
        cairo_clip(canvas->cairo);
    }
    release_clip(canvas->applied_clip);
    canvas->applied_clip = retain_clip(canvas->state.clip);
}

cairo_t *fl_canvas_begin(fl_canvas *canvas, fl_rect reach) {
    /* After an error, such as a font that is too large, a context would never draw again. */
    if (canvas->cairo && cairo_status(canvas->cairo) != CAIRO_STATUS_SUCCESS)
        fl_canvas_drop_context(canvas);
    cairo_surface_t *surface = fl_picture_begin_drawing(canvas->element, FL_KEPT, reach);
    if (!surface)
        return NULL;
    if (!canvas->cairo)
        canvas->cairo = cairo_create(surface);
    cairo_identity_matrix(canvas->cairo);
    cairo_new_path(canvas->cairo);
    if (canvas->applied_clip != canvas->state.clip)
        apply_clip(canvas);
    cairo_set_fill_rule(canvas->cairo, CAIRO_FILL_RULE_WINDING);
    return canvas->cairo;
}

static bool is_same_clip(const fl_canvas_clip_path *clip, cairo_path_t path, bool even_odd) {
    return clip && clip->even_odd == even_odd && clip->path.num_data == path.num_data &&
           (!path.num_data || memcmp((char *)clip->path.data, (char *)path.data,
                                     (size_t)path.num_data * sizeof *path.data) == 0);
}

void fl_canvas_clip(fl_canvas *canvas, bool even_odd) {
    fl_canvas_charge(canvas, 2);
    cairo_path_t path = fl_path_for_cairo(&canvas->path);
    if (is_same_clip(canvas->state.clip, path, even_odd))
        return;
    path.data = g_memdup2(path.data, (size_t)path.num_data * sizeof *path.data);
    fl_canvas_clip_path *clip = g_new(fl_canvas_clip_path, 1);
    *clip = (fl_canvas_clip_path){1, canvas->state.clip, path, even_odd, .has_area = false};
    clip->has_area = (!clip->outer || clip->outer->has_area) && fl_path_as_pixels(&canvas->path, &clip->area);
    if (clip->has_area && clip->outer)
        clip->area = fl_rect_intersection(clip->area, clip->outer->area);
    canvas->state.clip = clip;
}

fl_canvas_settings *fl_canvas_get_settings(fl_canvas *canvas) {
    return &canvas->state.settings;
}

void fl_canvas_set_ink(fl_canvas *canvas, fl_canvas_ink ink, uint32_t rgba, fl_shader *shader) {
    fl_canvas_charge(canvas, 1);
    cairo_pattern_t *old = canvas->state.shaders[ink];
    canvas->state.shaders[ink] = cairo_pattern_reference((cairo_pattern_t *)shader);
    canvas->state.colors[ink] = rgba;
    cairo_pattern_destroy(old);
}

uint32_t fl_canvas_get_ink(const fl_canvas *canvas, fl_canvas_ink ink, fl_shader **shader) {
    *shader = (fl_shader *)canvas->state.shaders[ink];
    return canvas->state.colors[ink];
}

static char *describe_font(const fl_style *style) {
    g_autofree char *weight = fl_serialize_value(FL_CSS_FONT_WEIGHT, &style->of[FL_CSS_FONT_WEIGHT]),
                    *size = fl_serialize_value(FL_CSS_FONT_SIZE, &style->of[FL_CSS_FONT_SIZE]),
                    *family = fl_serialize_value(FL_CSS_FONT_FAMILY, &style->of[FL_CSS_FONT_FAMILY]);
    const char *boldness = strcmp(weight, "700") == 0 ? "bold" : strcmp(weight, "400") == 0 ? "" : weight;
    return g_strconcat(fl_style_is(style, FL_CSS_FONT_STYLE, FL_KEY_ITALIC) ? "italic " : "", boldness,
                       *boldness ? " " : "", size, " ", family, NULL);
}

void fl_canvas_set_font(fl_canvas *canvas, const char *font) {
    if (!canvas->last_font || strcmp(canvas->last_font->text, font) != 0) {
        fl_style *style = fl_style_from_font(canvas->element->document, font);
        if (!style)
            return;
        release_font(canvas->last_font);
        canvas->last_font = g_rc_box_new(fl_canvas_font);
        *canvas->last_font = (fl_canvas_font){g_strdup(font), describe_font(style), style};
    }
    release_font(canvas->state.font);
    canvas->state.font = g_rc_box_acquire(canvas->last_font);
}

const char *fl_canvas_get_font(const fl_canvas *canvas) {
    return canvas->state.font ? canvas->state.font->description : USUAL_FONT;
}

/* An odd number of lengths is given twice. */
void fl_canvas_set_dashes(fl_canvas *canvas, const double *lengths, size_t count) {
    GByteArray *bytes = g_byte_array_new();
    for (size_t copies = 1 + count % 2; copies > 0 && count; copies--)
        g_byte_array_append(bytes, (const guint8 *)lengths, (guint)(count * sizeof *lengths));
    g_bytes_unref(canvas->state.dashes);
    canvas->state.dashes = g_byte_array_free_to_bytes(bytes);
}

const double *fl_canvas_get_dashes(const fl_canvas *canvas, size_t *count) {
    gsize size = 0;
    const double *lengths = canvas->state.dashes ? g_bytes_get_data(canvas->state.dashes, &size) : NULL;
    *count = size / sizeof *lengths;
    return lengths;
}

fl_affine fl_canvas_get_transform(const fl_canvas *canvas) {
    const cairo_matrix_t *m = &canvas->state.transform;
    return (fl_affine){m->xx, m->yx, m->xy, m->yy, m->x0, m->y0};
}

void fl_canvas_set_transform(fl_canvas *canvas, fl_affine transform) {
    canvas->state.transform = initial_state.transform;
    fl_canvas_transform(canvas, transform);
}

void fl_canvas_transform(fl_canvas *canvas, fl_affine transform) {
    fl_canvas_charge(canvas, 1);
    cairo_matrix_t first = {transform.a, transform.b, transform.c, transform.d, transform.e, transform.f};
    canvas->state.transform = fl_matrix_then(&first, &canvas->state.transform);
}
