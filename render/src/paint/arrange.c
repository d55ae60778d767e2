/* One walk over the layers sorts their items into a list for each step of
 * https://www.w3.org/TR/CSS22/zindex.html, and joins the lists. A box is ordered among its ancestors, but
 * placed, clipped and scrolled by its containers. */
#include "paint/arrange.h"

#include "animation/timeline.h"

#include <stdlib.h>

typedef struct {
    uint32_t first, last;
} chain;

/* A positioned box, waiting for the end of its stacking context. */
struct fl_stacked {
    int32_t z_index;
    uint32_t turn;
    chain commands;
};

typedef struct {
    chain blocks, floats, foreground, outlines;
} phases;

/* The coordinates of a box, or of the boxes that it contains. */
typedef struct {
    cairo_matrix_t to_device; /* of the nearest transform or scroll container */
    double x, y;              /* from there */
    fl_rect visible;          /* in device pixels */
    fl_rect scrollport;
    uint32_t clip, scroll_box;
} frame;

typedef struct ancestor {
    frame inside;
    const struct ancestor *parent;
} ancestor;

typedef struct {
    const fl_view *view;
    fl_arrangement *out;
    frame viewport;
    bool failed;
} arranger;

static void join(arranger *a, chain *to, chain more) {
    if (!more.first)
        return;
    if (to->last)
        a->out->commands.items[to->last - 1].next = more.first;
    *to = (chain){to->first ? to->first : more.first, more.last};
}

static void add(arranger *a, chain *to, const fl_command *command) {
    if (FL_PUSH(a->out->commands, *command))
        join(a, to, (chain){(uint32_t)a->out->commands.count, (uint32_t)a->out->commands.count});
    else
        a->failed = true;
}

/* Moves the whole pixels of the frame's offset into its matrix. */
static void settle(frame *f, double scale) {
    double x = fl_to_pixel(f->x, scale), y = fl_to_pixel(f->y, scale);
    cairo_matrix_t *m = &f->to_device;
    m->x0 += m->xx * x + m->xy * y;
    m->y0 += m->yx * x + m->yy * y;
    f->x -= x;
    f->y -= y;
}

/* Snapping moves an edge by up to a pixel before the transform, and antialiasing reaches one beyond it. */
static fl_rect extent_of(const arranger *a, const frame *f, fl_rect bounds) {
    float pixel = (float)(1 / a->view->scale);
    fl_rect r = fl_rect_transform(fl_rect_inflate(fl_rect_moved(bounds, (float)f->x, (float)f->y), pixel),
                                  &f->to_device);
    r = fl_rect_from_edges(floorf(r.x - 0.5F), floorf(r.y - 0.5F), ceilf(r.x + r.width + 0.5F),
                           ceilf(r.y + r.height + 0.5F));
    return fl_rect_intersection(r, f->visible);
}

/* From its container's frame to its own. False if nothing of it can be seen. */
static bool enter(const arranger *a, const fl_layer *layer, frame *f, float *opacity) {
    fl_point place = layer->place;
    if (layer->extras && layer->extras->is_sticky) {
        fl_point shift = fl_sticky_shift(&layer->extras->sticky, f->scrollport);
        place = (fl_point){place.x + shift.x, place.y + shift.y};
    }
    f->x += place.x;
    f->y += place.y;
    f->scrollport = fl_rect_moved(f->scrollport, -place.x, -place.y);
    settle(f, a->view->scale);
    cairo_matrix_t transform = layer->transform;
    bool moves = layer->motion && a->view->time != FL_NEVER;
    *opacity = layer->opacity;
    if (moves)
        fl_motion_sample(layer->motion, a->view->time, &transform, opacity);
    if (moves || layer->is_transformed) {
        if (!fl_is_translation(&transform)) /* as in Chromium, the fraction is not magnified */
            f->x = f->y = 0;
        f->to_device = fl_matrix_then(&transform, &f->to_device);
        if (!fl_matrix_is_within(&f->to_device, 1e8))
            return false;
    }
    if (*opacity <= 0 && !a->view->wants_regions)
        return false;
    return layer->escape_height ||
           (!fl_rect_is_empty(layer->bounds) && !fl_rect_is_empty(extent_of(a, f, layer->bounds)));
}

static void add_clip(arranger *a, frame *f, const fl_rounded_rect *shape) {
    fl_clip clip = {fl_shape_snapped(shape, (fl_point){(float)f->x, (float)f->y}, a->view->scale),
                    f->to_device, f->clip, 0};
    fl_rect r = fl_rect_transform(clip.shape.rect, &f->to_device);
    bool is_upright = f->to_device.xy == 0 && f->to_device.yx == 0;
    if (!is_upright)
        r = fl_rect_inflate(r, 1);
    r = fl_rect_rounded(r);
    f->visible = fl_rect_intersection(f->visible, fl_rect_is_empty(shape->rect) ? (fl_rect){0} : r);
    if (is_upright && !fl_shape_is_round(shape))
        return;
    clip.digest =
        fl_mix_bytes(f->clip ? a->out->clips.items[f->clip - 1].digest : 1, &clip.shape, sizeof clip.shape);
    clip.digest = fl_mix_bytes(clip.digest, &clip.to_device, sizeof clip.to_device);
    a->failed |= !FL_PUSH(a->out->clips, clip);
    f->clip = (uint32_t)a->out->clips.count;
}

static fl_point scroll_of(const fl_view *view, const fl_layer *layer) {
    fl_point at = layer->extras->scroll, range = layer->extras->scroll_range;
    for (const fl_wheel_turn *turn = view->turns; turn && turn < view->turns + view->turn_count; turn++) {
        if (turn->node != layer->node || turn->number <= view->last_turn)
            continue;
        at = (fl_point){fl_clamp(at.x + turn->delta.x, 0, range.x),
                        fl_clamp(at.y + turn->delta.y, 0, range.y)};
    }
    return at;
}

/* From a box's own frame to that of the boxes it contains. */
static void go_inside(arranger *a, const fl_layer *layer, frame *f) {
    const fl_layer_extras *extras = layer->extras;
    if (!extras || !extras->clips)
        return;
    add_clip(a, f, &extras->clip);
    fl_point scroll = scroll_of(a->view, layer);
    f->x -= fl_to_pixel(scroll.x, a->view->scale);
    f->y -= fl_to_pixel(scroll.y, a->view->scale);
    settle(f, a->view->scale);
    if (fl_rect_is_empty(extras->scrollport))
        return;
    f->scrollport = fl_rect_moved(extras->scrollport, scroll.x, scroll.y);
    a->failed |= !FL_PUSH(a->out->scroll_boxes, (fl_scroll_box){layer, scroll, f->scroll_box});
    f->scroll_box = (uint32_t)a->out->scroll_boxes.count;
}

/* `lists` has a list for each phase. */
static void add_items(arranger *a, const fl_layer *layer, const frame *f, uint32_t scroll_box,
                      chain *const *lists, bool are_outlines) {
    const fl_drawing *drawing = layer->drawing;
    for (const fl_item *item = drawing->items; item < drawing->items + drawing->count; item++) {
        if ((item->figure.type == FL_DRAW_REGION) != a->view->wants_regions ||
            (item->phase == FL_OUTLINE) != are_outlines)
            continue;
        fl_command command = {
            item, f->to_device,    {(float)f->x, (float)f->y}, extent_of(a, f, item->bounds),
            1,    .clip = f->clip, .scroll_box = scroll_box,   .node = layer->node};
        if (!fl_rect_is_empty(command.extent))
            add(a, lists[item->phase], &command);
    }
}

static int compare_stacked(const void *first, const void *second) {
    const struct fl_stacked *a = first, *b = second;
    if (a->z_index != b->z_index)
        return a->z_index < b->z_index ? -1 : 1;
    return (a->turn > b->turn) - (a->turn < b->turn);
}

/* Puts its phases after its own background, and around them the positioned boxes from `first` on. */
static void join_phases(arranger *a, chain *all, const phases *own, size_t first) {
    size_t end = a->out->stacked.count, at = first;
    struct fl_stacked *stacked = a->out->stacked.items;
    for (size_t i = first + 1; i < end; i++) {
        if (stacked[i].z_index < stacked[i - 1].z_index) {
            qsort(stacked + first, end - first, sizeof *stacked, compare_stacked);
            break;
        }
    }
    for (; at < end && stacked[at].z_index < 0; at++)
        join(a, all, stacked[at].commands);
    join(a, all, own->blocks);
    join(a, all, own->floats);
    join(a, all, own->foreground);
    join(a, all, own->outlines);
    for (; at < end; at++)
        join(a, all, stacked[at].commands);
    a->out->stacked.count = first;
}

/* A lone item needs no group. `made` commands were there before the first of these. */
static chain fade(arranger *a, chain members, size_t made, float opacity) {
    if (opacity >= 1 || !members.first || a->view->wants_regions)
        return members;
    if (members.first == members.last) {
        a->out->commands.items[members.first - 1].alpha *= opacity;
        return members;
    }
    fl_command edge = {.alpha = opacity};
    for (size_t i = made; i < a->out->commands.count; i++)
        edge.extent = fl_rect_union(edge.extent, a->out->commands.items[i].extent);
    chain group = {0};
    add(a, &group, &edge);
    join(a, &group, members);
    edge.ends_group = true;
    add(a, &group, &edge);
    return group;
}

static void visit(arranger *a, const fl_layer *layer, const ancestor *parent, phases *outer);

static const frame *frame_above(const ancestor *parent, unsigned height) {
    for (; height && parent->parent; height--)
        parent = parent->parent;
    return &parent->inside;
}

/* A box that the compositor moves, or that is fixed, reaches everywhere, whatever the frame. */
static bool may_show(const arranger *a, const frame *f, fl_rect reach) {
    return !fl_rect_is_empty(reach) &&
           (reach.width >= FL_EVERYWHERE.width / 2 || !fl_rect_is_empty(extent_of(a, f, reach)));
}

static void visit_children(arranger *a, const fl_layer *layer, const ancestor *owner, phases *lists) {
    for (size_t i = 0; i < layer->child_count; i++) {
        const fl_layer *child = layer->children[i];
        if (i + 2 < layer->child_count) { /* another thread wrote them */
            for (size_t at = 0; at < sizeof *child; at += 64)
                __builtin_prefetch((const char *)layer->children[i + 2] + at);
            const fl_drawing *next = layer->children[i + 1]->drawing;
            __builtin_prefetch(next);
            __builtin_prefetch(next ? (const char *)next->items + offsetof(fl_item, phase) : NULL);
        }
        if (layer->span == 1)
            visit(a, child, owner, lists);
        else if (may_show(a, &owner->inside, child->reach) ||
                 may_show(a, frame_above(owner, child->escape_height), child->escaped))
            visit_children(a, child, owner, lists);
    }
}

static void add_content(arranger *a, const fl_layer *layer, const frame *own, const ancestor *parent,
                        chain *background, phases *lists) {
    ancestor self = {*own, parent};
    go_inside(a, layer, &self.inside);
    chain *const by_phase[] = {background, &lists->foreground, &lists->outlines};
    /* The viewport's own drawing is the page's background, which scrolls. */
    add_items(a, layer, parent ? own : &self.inside, self.inside.scroll_box, by_phase, false);
    visit_children(a, layer, &self, lists);
    add_items(a, layer, own, 0, by_phase, true);
}

static const frame *container_of(const arranger *a, const fl_layer *layer, const ancestor *parent) {
    return layer->is_fixed || !parent ? &a->viewport : frame_above(parent, layer->skipped);
}

static void visit(arranger *a, const fl_layer *layer, const ancestor *parent, phases *outer) {
    frame own = *container_of(a, layer, parent);
    float opacity;
    if (!enter(a, layer, &own, &opacity))
        return;
    if (layer->stacking <= FL_IN_LINES) {
        add_content(a, layer, &own, parent,
                    layer->stacking == FL_IN_BLOCKS ? &outer->blocks : &outer->foreground, outer);
        return;
    }
    /* It takes its turn before any of its descendants do. */
    size_t turn = a->out->stacked.count, made = a->out->commands.count;
    if (layer->stacking >= FL_POSITIONED &&
        !FL_PUSH(a->out->stacked, (struct fl_stacked){layer->z_index, (uint32_t)turn, {0}})) {
        a->failed = true;
        return;
    }
    chain all = {0};
    phases lists = {0};
    add_content(a, layer, &own, parent, &all, &lists);
    join_phases(a, &all, &lists, layer->stacking == FL_STACKED ? turn + 1 : a->out->stacked.count);
    all = fade(a, all, made, opacity);
    if (layer->stacking >= FL_POSITIONED)
        a->out->stacked.items[turn].commands = all;
    else
        join(a, layer->stacking == FL_FLOATING ? &outer->floats : &outer->foreground, all);
}

bool fl_arrange(const fl_view *view, fl_arrangement *arrangement) {
    arrangement->commands.count = arrangement->clips.count = 0;
    arrangement->scroll_boxes.count = arrangement->stacked.count = arrangement->first = 0;
    if (!view->root)
        return true;
    arranger a = {view, arrangement,
                  .viewport = {.to_device = {.xx = view->scale, .yy = view->scale},
                               .visible = view->area,
                               .scrollport = view->root->extras->scrollport}};
    visit(&a, view->root, NULL, &(phases){0});
    if (!a.failed && arrangement->stacked.count)
        arrangement->first = arrangement->stacked.items->commands.first;
    return !a.failed;
}

void fl_arrangement_release(fl_arrangement *arrangement) {
    free(arrangement->commands.items);
    free(arrangement->clips.items);
    free(arrangement->scroll_boxes.items);
    free(arrangement->stacked.items);
}
