/* Records backgrounds and pictures. https://drafts.csswg.org/css-backgrounds-3/#backgrounds */
#include "canvas/picture.h"
#include "paint/paint.h"

static bool has_background(const fl_style *style) {
    return !fl_is_clear(fl_style_color(style, FL_CSS_BACKGROUND_COLOR)) ||
           !fl_style_is(style, FL_CSS_BACKGROUND_IMAGE, FL_KEY_NONE);
}

/* The element whose background covers the whole page instead of its own box. It may be NULL.
 * https://drafts.csswg.org/css-backgrounds-3/#special-backgrounds */
static const fl_node *giver_of_page_background(const fl_document *document) {
    const fl_node *root = fl_document_root(document), *body = fl_document_body(document);
    if (!root || !root->style)
        return NULL;
    return body && body->style && !has_background(root->style) ? body : root;
}

fl_color fl_page_color(const fl_document *document) {
    const fl_node *element = giver_of_page_background(document);
    fl_color color = element ? fl_style_color(element->style, FL_CSS_BACKGROUND_COLOR) : 0;
    fl_color alpha = color & 0xFF, over_white = 0xFF;
    for (int shift = 8; shift < 32; shift += 8)
        over_white |= ((color >> shift & 0xFF) * alpha + 255 * (255 - alpha) + 127) / 255 << shift;
    return over_white;
}

/* `area` is the padding box that they are placed by. */
static void record_images(fl_recorder *recorder, const fl_style *style, fl_rounded_rect shape, fl_rect area) {
    const fl_value *images = &style->of[FL_CSS_BACKGROUND_IMAGE];
    if (images->type != FL_VALUE_LIST || fl_rect_is_empty(area))
        return;
    for (size_t i = images->list->count; i-- > 0;) {
        const fl_value *image = &images->list->items[i];
        fl_item item = {.figure = {shape, {.rect = area}, .type = FL_DRAW_IMAGE}};
        item.image = fl_gradient_pattern(style, image, (fl_point){area.width, area.height}, &item.digest);
        fl_record(recorder, item);
    }
}

static fl_rect without_border(const fl_node *element, fl_rect box) {
    return fl_shape_inset((fl_rounded_rect){.rect = box}, element->box.border, 1).rect;
}

void fl_record_page_images(fl_recorder *recorder, const fl_document *document) {
    const fl_node *element = giver_of_page_background(document), *root = fl_document_root(document);
    fl_point range = fl_box_scroll_range(document->node);
    fl_rect page = {0, 0, document->viewport.width + range.x + 1, document->viewport.height + range.y + 1};
    recorder->phase = FL_BACKGROUND;
    if (element)
        record_images(recorder, element->style, (fl_rounded_rect){.rect = page},
                      without_border(root, root->box.rect));
}

void fl_record_background(fl_recorder *recorder, fl_rounded_rect shape, fl_rect box) {
    const fl_node *element = recorder->node;
    bool may_give = element->tag == FL_TAG_BODY || !element->parent->parent;
    if (may_give && element == giver_of_page_background(element->document))
        return;
    fl_record_fill(recorder, shape, fl_style_color(element->style, FL_CSS_BACKGROUND_COLOR));
    record_images(recorder, element->style, shape, without_border(element, box));
}

/* Takes over the surface. */
static cairo_pattern_t *picture_pattern(cairo_surface_t *surface) {
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
    return pattern;
}

void fl_record_picture(fl_recorder *recorder, fl_node *element, fl_rounded_rect content) {
    cairo_surface_t *surface = fl_picture_snapshot(element);
    if (!surface)
        return;
    /* Surfaces are used again, so it is this recording that stands for the pixels. */
    fl_record(recorder, (fl_item){.figure = {content, {.rect = content.rect}, .type = FL_DRAW_IMAGE},
                                  .digest = fl_mix(fl_mix(1, element->serial), element->paint.recordings),
                                  .image = picture_pattern(surface)});
}
