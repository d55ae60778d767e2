/* Gradients and patterns, each of which is a cairo pattern. */
#include "canvas/picture.h"

fl_shader *fl_shader_linear(double x0, double y0, double x1, double y1) {
    return (fl_shader *)cairo_pattern_create_linear(x0, y0, x1, y1);
}

fl_shader *fl_shader_radial(double x0, double y0, double r0, double x1, double y1, double r1) {
    return (fl_shader *)cairo_pattern_create_radial(x0, y0, r0, x1, y1, r1);
}

void fl_shader_add_stop(fl_shader *gradient, double offset, uint32_t rgba) {
    cairo_pattern_add_color_stop_rgba((cairo_pattern_t *)gradient, offset, (rgba >> 24) / 255.0,
                                      (rgba >> 16 & 0xFF) / 255.0, (rgba >> 8 & 0xFF) / 255.0,
                                      (rgba & 0xFF) / 255.0);
}

fl_shader *fl_shader_pattern(fl_node *element, bool repeats) {
    cairo_surface_t *surface = fl_picture_snapshot(element);
    cairo_pattern_t *pattern = surface ? cairo_pattern_create_for_surface(surface) : NULL;
    if (pattern)
        cairo_pattern_set_extend(pattern, repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_NONE);
    cairo_surface_destroy(surface);
    return (fl_shader *)pattern;
}

bool fl_shader_is_pattern(const fl_shader *shader) {
    return cairo_pattern_get_type((cairo_pattern_t *)shader) == CAIRO_PATTERN_TYPE_SURFACE;
}

fl_shader *fl_shader_retain(fl_shader *shader) {
    return (fl_shader *)cairo_pattern_reference((cairo_pattern_t *)shader);
}

void fl_shader_release(fl_shader *shader) {
    cairo_pattern_destroy((cairo_pattern_t *)shader);
}
