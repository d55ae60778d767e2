/* Scrolling that a program asks for. https://drafts.csswg.org/cssom-view/#perform-a-scroll */
#include "animation/timing.h"
#include "common/times.h"
#include "frameloop/scroll.h"
#include "layout/layout.h"
#include "layout/sticky.h"
#include "paint/scroller.h"

fl_node *fl_document_scrolling_element(const fl_document *document) {
    return document->quirks ? fl_document_body(document) : fl_document_root(document);
}

fl_point fl_document_scroll(const fl_document *document) {
    return document->node->scroll;
}

/* The node that holds the offset, laid out. */
static fl_node *box_for(fl_node *node) {
    fl_document *document = node->document;
    fl_document_force_layout(document);
    fl_clamp_scrolls(document);
    /* Without a doctype, a body that scrolls by itself keeps its own offset. */
    bool is_viewport = node == fl_document_scrolling_element(document) && !fl_is_scroll_container(node);
    return is_viewport ? document->node : node;
}

fl_point fl_node_scroll(fl_node *node) {
    return node ? box_for(node)->scroll : (fl_point){0};
}

static fl_glide *glide_of(const fl_node *node) {
    struct fl_scroller *scroller = node->document->scroller;
    for (size_t i = 0; i < scroller->glides.count; i++)
        if (scroller->glides.items[i].node == node->serial)
            return &scroller->glides.items[i];
    return NULL;
}

void fl_stop_glide(const fl_node *node) {
    fl_glide *glide = glide_of(node);
    if (glide)
        glide->node = 0; /* the next step clears it away */
}

static double eased(double elapsed) {
    fl_value points[] = {fl_value_number(0.4F), fl_value_number(0), fl_value_number(0), fl_value_number(1)};
    fl_value curve = fl_value_function_of(FL_KEY_CUBIC_BEZIER, points, FL_COUNT_OF(points));
    double share = fl_ease(&curve, elapsed, false);
    fl_value_release(curve);
    return share;
}

/* Chromium's timing: a sixtieth of a second for the square root of the distance, up to 1.5 s. False at its
 * end. */
static bool advance(fl_node *node, const fl_glide *glide, fl_time now) {
    fl_point way = {glide->to.x - glide->from.x, glide->to.y - glide->from.y};
    double seconds = fmin(sqrt((double)fl_max(fabsf(way.x), fabsf(way.y))) / 60, 1.5);
    double elapsed = (double)(now - glide->start) / (double)FL_SECONDS(1) / seconds;
    float share = elapsed < 1 ? (float)eased(fmax(elapsed, 0)) : 1;
    fl_set_scroll(node, fl_scroll_within_range(
                            node, (fl_point){glide->from.x + way.x * share, glide->from.y + way.y * share}));
    if (elapsed >= 1)
        fl_queue_scroll_event(node, true);
    return elapsed < 1;
}

/* DEVIATION: Chromium's compositor glides, so there a blocked page does not hold it up. */
void fl_advance_glides(fl_document *document) {
    struct fl_scroller *scroller = document->scroller;
    if (!scroller->glides.count)
        return;
    fl_time now = fl_vsync_from_now(document->loop, 0);
    fl_document_flush(document);
    size_t kept = 0;
    for (size_t i = 0; i < scroller->glides.count; i++) {
        fl_glide glide = scroller->glides.items[i];
        fl_node *node = glide.node ? fl_document_find(document, glide.node) : NULL;
        if (node && node->style && advance(node, &glide, now))
            scroller->glides.items[kept++] = glide;
    }
    scroller->glides.count = kept;
    if (kept)
        fl_request_step(document->loop, FL_STEP_SCROLL);
}

static bool is_smooth(const fl_node *box, fl_scroll_behavior behavior) {
    const fl_node *styled = box->parent ? box : fl_document_root(box->document);
    if (behavior != FL_SCROLL_AUTO || !styled || !styled->style)
        return behavior == FL_SCROLL_SMOOTH;
    return fl_style_is(styled->style, FL_CSS_SCROLL_BEHAVIOR, FL_KEY_SMOOTH);
}

/* Gives where it will end. */
static fl_point scroll_box(fl_node *box, fl_point to, fl_scroll_behavior behavior) {
    fl_document *document = box->document;
    to = fl_scroll_within_range(
        box, (fl_point){fl_known_or(to.x, box->scroll.x), fl_known_or(to.y, box->scroll.y)});
    const fl_glide *glide = glide_of(box);
    bool glides = is_smooth(box, behavior);
    if (glides && glide && glide->to.x == to.x && glide->to.y == to.y)
        return to;
    fl_stop_glide(box);
    if (to.x == box->scroll.x && to.y == box->scroll.y)
        return to;
    if (!glides) {
        fl_set_scroll(box, to);
        fl_queue_scroll_event(box, true);
    } else if (FL_PUSH(document->scroller->glides,
                       (fl_glide){box->serial, box->scroll, to, fl_vsync_from_now(document->loop, 0)})) {
        fl_request_step(document->loop, FL_STEP_SCROLL);
    } else {
        fl_document_out_of_memory(document);
    }
    return to;
}

void fl_node_scroll_to(fl_node *node, fl_point offset, fl_scroll_behavior behavior) {
    if (node)
        scroll_box(box_for(node), offset, behavior);
}

void fl_node_scroll_by(fl_node *node, fl_point delta, fl_scroll_behavior behavior) {
    fl_point from = fl_node_scroll(node);
    fl_node_scroll_to(node, (fl_point){from.x + delta.x, from.y + delta.y}, behavior);
}

/* How far to scroll along one axis. The target starts at `start`, from the start of the scrollport.
 * https://drafts.csswg.org/cssom-view/#determine-the-scroll-into-view-position */
static float distance_to(float start, float size, float room, fl_scroll_alignment alignment,
                         bool only_if_needed) {
    float beyond = start + size - room;
    bool is_partly_seen = (start < room && start + size > 0) || (start >= 0 && beyond <= 0);
    if (only_if_needed && is_partly_seen)
        alignment = FL_ALIGN_NEAREST;
    if (alignment != FL_ALIGN_NEAREST)
        return alignment == FL_ALIGN_START ? start
               : alignment == FL_ALIGN_END ? beyond
                                           : (start + beyond) / 2;
    if ((start < 0) == (beyond > 0))
        return 0;
    return fabsf(start) < fabsf(beyond) ? start : beyond;
}

/* `target` is from the box's corner, and is moved to where scrolling will leave it. */
static void reveal(fl_node *box, fl_rect *target, fl_scroll_options options) {
    fl_rect port = fl_padding_box(box);
    fl_point from = box->scroll;
    fl_point to = {from.x + distance_to(target->x - port.x, target->width, port.width, options.across,
                                        options.only_if_needed),
                   from.y + distance_to(target->y - port.y, target->height, port.height, options.down,
                                        options.only_if_needed)};
    to = scroll_box(box, to, options.behavior);
    *target = fl_rect_moved(*target, from.x - to.x, from.y - to.y);
    if (fl_rect_overlaps(*target, port))
        *target = fl_rect_intersection(*target, port);
}

void fl_node_scroll_into_view(fl_node *element, fl_scroll_options options) {
    if (!element)
        return;
    box_for(element);
    fl_rect target = fl_border_box(&element->box);
    for (fl_node *node = element; node->style && node->box.container && !node->box.is_fixed;
         node = node->box.container) {
        fl_node *box = node->box.container;
        cairo_matrix_t transform;
        if (fl_own_transform(node, &transform))
            target = fl_rect_transform(target, &transform);
        fl_point shift = fl_sticky_offset(node);
        target = fl_rect_moved(target, node->box.rect.x + shift.x - box->scroll.x,
                               node->box.rect.y + shift.y - box->scroll.y);
        if (fl_is_scroll_container(box))
            reveal(box, &target, options);
    }
}
