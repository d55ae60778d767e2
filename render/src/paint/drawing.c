/* Paints boxes and text, in the order of https://www.w3.org/TR/CSS22/zindex.html: backgrounds first. */
#include "layout/text.h"
#include "paint/paint.h"

#include <stdlib.h>

typedef bool (*paint_phase)(fl_drawing *drawing, const fl_node *element, fl_point corner);

/* The element whose background covers the whole page instead of its own box.
 * https://drafts.csswg.org/css-backgrounds-3/#special-backgrounds */
static const fl_node *canvas_element(const fl_document *document) {
    const fl_node *root = document->root;
    if (fl_node_has_box(root) && fl_style_color(root->style, FL_CSS_BACKGROUND_COLOR) & 0xFF)
        return root;
    return fl_node_has_box(document->body) ? document->body : NULL;
}

fl_color fl_canvas_color(const fl_document *document) {
    const fl_node *element = canvas_element(document);
    fl_color color = element ? fl_style_color(element->style, FL_CSS_BACKGROUND_COLOR) : 0;
    fl_color alpha = color & 0xFF, over_white = 0xFF;
    for (int shift = 8; shift < 32; shift += 8)
        over_white |= ((color >> shift & 0xFF) * alpha + 255 * (255 - alpha) + 127) / 255 << shift;
    return over_white;
}

/* Radii that would overlap all shrink alike. https://drafts.csswg.org/css-backgrounds-3/#corner-overlap */
static fl_rounded_rect border_shape(const fl_node *element, fl_point corner) {
    const fl_document *document = element->document;
    const fl_rect *box = &element->box.rect;
    fl_rounded_rect shape = {.rect =
                                 fl_rect_from_edges(fl_snap(document, corner.x), fl_snap(document, corner.y),
                                                    fl_snap(document, corner.x + box->width),
                                                    fl_snap(document, corner.y + box->height))};
    fl_point *radii = shape.radii;
    for (int i = 0; i < 4; i++) {
        const fl_value *radius = &element->style->of[FL_CSS_RADIUS_TOP_LEFT + i];
        radii[i] =
            (fl_point){fl_length_px(radius, shape.rect.width), fl_length_px(radius, shape.rect.height)};
    }
    float across = fl_max(radii[0].x + radii[1].x, radii[2].x + radii[3].x);
    float down = fl_max(radii[0].y + radii[3].y, radii[1].y + radii[2].y);
    float factor = fl_min(across > shape.rect.width ? shape.rect.width / across : 1,
                          down > shape.rect.height ? shape.rect.height / down : 1);
    for (int i = 0; i < 4; i++)
        radii[i] = (fl_point){radii[i].x * factor, radii[i].y * factor};
    return shape;
}

static bool paint_background(fl_drawing *drawing, const fl_node *element, fl_point corner) {
    fl_loop_charge(element->document->loop, FL_COST_PAINT, 1);
    fl_rounded_rect shape = border_shape(element, corner);
    if (fl_rect_is_empty(shape.rect))
        return true;
    fl_color color = fl_style_color(element->style, FL_CSS_BACKGROUND_COLOR);
    fl_item item = {FL_DRAW_BOX, color, element->serial, shape.rect, .box = shape};
    bool is_visible = color & 0xFF && element != canvas_element(element->document);
    return FL_PUSH(drawing->regions, (fl_region){element->serial, shape}) &&
           (!is_visible || fl_drawing_add(drawing, &item));
}

/* `glyphs` all have one font. */
static bool paint_glyphs(fl_drawing *drawing, const fl_node *element, const fl_glyph *glyphs, size_t count,
                         fl_point origin) {
    fl_glyph_run run = {.glyphs = malloc(count * sizeof *run.glyphs), .count = (int)count};
    if (!run.glyphs)
        return false;
    run.font = cairo_scaled_font_reference(glyphs->font);
    for (size_t i = 0; i < count; i++)
        run.glyphs[i] = (cairo_glyph_t){glyphs[i].index, origin.x + glyphs[i].x, origin.y + glyphs[i].y};
    cairo_text_extents_t ink;
    cairo_scaled_font_glyph_extents(run.font, run.glyphs, run.count, &ink);
    fl_rect bounds = {(float)(run.glyphs->x + ink.x_bearing), (float)(run.glyphs->y + ink.y_bearing),
                      (float)ink.width, (float)ink.height};
    fl_color color = fl_style_color(element->style, FL_CSS_COLOR);
    fl_item item = {FL_DRAW_GLYPHS, color, element->serial, fl_rect_inflate(bounds, 1), .text = run};
    return fl_drawing_add(drawing, &item); /* NOLINT(clang-analyzer-unix.Malloc): it takes the glyphs over */
}

static bool paint_text(fl_drawing *drawing, const fl_node *element, fl_point corner) {
    for (size_t i = 0; i < element->box.fragments.count; i++) {
        const fl_fragment *line = &element->box.fragments.items[i];
        const fl_glyph *glyphs = line->text->shaped->glyphs.items;
        fl_point origin = {corner.x + line->origin.x, fl_snap(element->document, corner.y + line->origin.y)};
        for (size_t first = line->first_glyph, end = first; first < line->end_glyph; first = end) {
            while (end < line->end_glyph && glyphs[end].font == glyphs[first].font)
                end++;
            if (!paint_glyphs(drawing, element, &glyphs[first], end - first, origin))
                return false;
        }
    }
    return true;
}

static bool paint_tree(paint_phase phase, fl_drawing *drawing, const fl_node *element, fl_point corner) {
    if (!phase(drawing, element, corner))
        return false;
    for (const fl_node *child = element->first_child; child; child = child->next) {
        fl_point child_corner = {corner.x + child->box.rect.x, corner.y + child->box.rect.y};
        if (fl_paints_with_parent(child) && !paint_tree(phase, drawing, child, child_corner))
            return false;
    }
    return true;
}

fl_drawing *fl_paint_drawing(const fl_node *element, fl_point corner) {
    fl_drawing *drawing = fl_drawing_create();
    if (!drawing)
        return NULL;
    drawing->corner = corner;
    if (paint_tree(paint_background, drawing, element, corner) &&
        paint_tree(paint_text, drawing, element, corner))
        return drawing;
    fl_drawing_release(drawing);
    return NULL;
}
