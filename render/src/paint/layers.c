/* The paint stage: makes a new layer for each box that has changed, and for those above it. The rest, and
 * the drawing of a box that has only moved, are shared with the last commit. */
#include "animation/timeline.h"
#include "compositor/compositor_state.h"
#include "layout/layout.h"
#include "paint/paint.h"
#include "paint/scroller.h"

#include <stdlib.h>

#define PAINT_FLAGS ((unsigned)(FL_DIRTY_PAINT | FL_DIRTY_COMPOSITE | FL_DIRTY_PAINT_BELOW))

typedef struct {
    fl_recorder recorder;
    FL_ARRAY(fl_layer *) stack;            /* the children found so far, of every layer that is being made */
    FL_ARRAY(fl_replacement) replacements; /* the same, of layers that keep their other children */
    size_t painted, moved;
} painter;

/* What a box's layer depends on besides the box. */
typedef struct {
    const fl_decorator *decorators;
    uint64_t digest; /* of the decorations */
    bool is_flex_item;
} heritage;

static bool is_stacking_context(const fl_node *element, const fl_layer *layer, bool is_flex_item) {
    const fl_style *style = element->style;
    bool has_index = style->of[FL_CSS_Z_INDEX].type == FL_VALUE_NUMBER;
    return layer->opacity < 1 || layer->is_transformed || layer->motion || !element->parent->parent ||
           !fl_style_is(style, FL_CSS_WILL_CHANGE, FL_KEY_AUTO) ||
           fl_style_is(style, FL_CSS_POSITION, FL_KEY_FIXED) ||
           fl_style_is(style, FL_CSS_POSITION, FL_KEY_STICKY) ||
           (has_index && (is_flex_item || fl_style_is_positioned(style)));
}

static int32_t integer_of(const fl_node *element, fl_property property) {
    const fl_value *value = &element->style->of[property];
    return value->type == FL_VALUE_NUMBER ? (int32_t)fmax(fmin(value->number, INT32_MAX), INT32_MIN) : 0;
}

static void set_stacking(fl_layer *layer, const fl_node *element, bool is_flex_item) {
    fl_role role = (fl_role)element->box.state.role;
    bool is_positioned = fl_style_is_positioned(element->style);
    layer->stacking = is_stacking_context(element, layer, is_flex_item) ? FL_STACKED
                      : is_positioned                                   ? FL_POSITIONED
                      : element->box.is_inline                          ? FL_IN_LINES
                      : is_flex_item                                    ? FL_ATOMIC
                      : role == FL_ROLE_FLOAT                           ? FL_FLOATING
                      : role == FL_ROLE_BLOCK                           ? FL_IN_BLOCKS
                                                                        : FL_ATOMIC;
    layer->z_index = is_positioned || is_flex_item ? integer_of(element, FL_CSS_Z_INDEX) : 0;
    layer->order = is_flex_item && role != FL_ROLE_ABSOLUTE ? integer_of(element, FL_CSS_ORDER) : 0;
}

static void describe(fl_layer *layer, fl_node *element, bool is_flex_item) {
    layer->opacity = element->style->of[FL_CSS_OPACITY].number;
    layer->is_transformed = fl_own_transform(element, &layer->transform);
    layer->is_fixed = element->box.is_fixed;
    layer->motion = element->animations ? fl_element_motion(element) : NULL;
    if (layer->motion && !(element->paint.layer && element->paint.layer->motion))
        fl_node_emit_update(element, FL_UPDATE_HANDED_OVER);
    for (const fl_node *above = element->parent; above->parent && above != element->box.container;
         above = above->parent)
        layer->skipped++;
    layer->follows_block = layer->extras && layer->extras->is_sticky;
    for (size_t i = 0; element->box.is_inline && i < layer->child_count; i++)
        layer->follows_block |= layer->children[i]->follows_block;
    set_stacking(layer, element, is_flex_item);
}

static fl_rounded_rect clip_of(const fl_node *node, bool across, bool down) {
    const fl_box *box = &node->box;
    fl_rounded_rect clip = {.rect = fl_padding_box(node)};
    const float far = 0x1p20F;
    if (!node->parent) /* the window's edge clips */
        clip.rect = FL_EVERYWHERE;
    else if (node->tag == FL_TAG_INPUT)
        clip.rect =
            fl_shape_inset(clip, (float[]){0, box->padding[FL_RIGHT], 0, box->padding[FL_LEFT]}, 1).rect;
    else if (across && down)
        clip = fl_shape_inset(fl_border_shape(node, fl_border_box(box)), box->border, 1);
    else
        clip.rect = across ? (fl_rect){clip.rect.x, -far, clip.rect.width, 2 * far}
                           : (fl_rect){-far, clip.rect.y, 2 * far, clip.rect.height};
    return clip;
}

/* False if it needs none. */
static bool find_extras(fl_node *node, fl_layer_extras *extras) {
    bool is_field = node->generated[FL_PSEUDO_VALUE];
    bool across = is_field || fl_box_clips(node, true), down = is_field || fl_box_clips(node, false);
    if (!across && !down && !fl_style_is(node->style, FL_CSS_POSITION, FL_KEY_STICKY))
        return false;
    *extras = (fl_layer_extras){.clips = across || down};
    extras->is_sticky = fl_sticky_of(node, &extras->sticky);
    if (!extras->clips)
        return true;
    extras->clip = clip_of(node, across, down);
    extras->scrollport = fl_sticky_scrollport(node);
    extras->scroll = is_field ? fl_field_scroll(node) : (fl_point){0};
    if (extras->scroll.x == 0 && extras->scroll.y == 0)
        extras->scroll = node->scroll;
    extras->scrolls_by_hand[FL_X] = fl_box_scrolls_by_hand(node, true);
    extras->scrolls_by_hand[FL_Y] = fl_box_scrolls_by_hand(node, false);
    if (extras->scrolls_by_hand[FL_X] || extras->scrolls_by_hand[FL_Y])
        extras->scroll_range = fl_box_scroll_range(node);
    return true;
}

static void replace_layer(painter *p, fl_node *node, fl_layer *layer) {
    fl_layer_release(node->paint.layer);
    node->paint.layer = layer;
    p->recorder.failed |= !layer;
}

static void update_text(painter *p, fl_node *text, const heritage *given) {
    if (!text->box.fragments.count) {
        fl_paint_drop(text);
        return;
    }
    /* A log that gains a line keeps the layers of the others. Decorations and bullets depend on more. */
    bool is_plain = !given->decorators && text->parent->pseudo == FL_NO_PSEUDO;
    if (is_plain && text->paint.is_current && text->paint.layer)
        return;
    text->paint.is_current = is_plain;
    replace_layer(p, text, fl_text_layer(&p->recorder, text, given->decorators));
}

/* Decorations do not reach into a box that stands by itself.
 * https://drafts.csswg.org/css-text-decor-3/#line-decoration */
static heritage bequeath(const fl_node *element, const heritage *given, fl_decorator *own) {
    fl_role role = (fl_role)element->box.state.role;
    heritage passed = role == FL_ROLE_BLOCK || role == FL_ROLE_INLINE ? *given : (heritage){0};
    passed.is_flex_item = fl_is_flex_container(element);
    const fl_value *lines = &element->style->of[FL_CSS_TEXT_DECORATION_LINE];
    if (fl_value_is(lines, FL_KEY_NONE))
        return passed;
    *own = (fl_decorator){element, passed.decorators};
    passed.decorators = own;
    /* Whatever has it painted again may have changed or moved its lines. */
    passed.digest = fl_mix(passed.digest + element->serial, element->paint.recordings);
    return passed;
}

static void update_element(painter *p, fl_node *element, const heritage *given);

/* Those whose layers depend on the size or the style of the box above them. */
static bool follows_parent(const fl_node *child) {
    const fl_layer *layer = child->paint.layer;
    return child->tag == FL_TAG_BODY || (layer && layer->follows_block);
}

/* What has to be done for the children of one box. */
typedef struct {
    heritage passed;
    bool is_repainted, has_changed; /* the box, and what it passes on */
} household;

static void update_child(painter *p, fl_node *child, const household *h) {
    if (child->type == FL_TEXT_NODE) {
        if (h->is_repainted || h->has_changed)
            update_text(p, child, &h->passed);
    } else if (child->style) {
        if (!child->paint.layer || (h->is_repainted && child->tag == FL_TAG_BODY))
            child->dirty |= FL_DIRTY_PAINT;
        if (h->has_changed || child->dirty & PAINT_FLAGS || follows_parent(child))
            update_element(p, child, &h->passed);
    }
    if (child->style ? follows_parent(child) : child->paint.layer && !child->paint.is_current)
        fl_roll_enter(child, FL_PAINT_ROLL);
}

/* For a child that has had no place so far. Gives its layer, if it has one. */
static fl_layer *admit_child(painter *p, fl_node *child, const household *h, size_t place) {
    update_child(p, child, h);
    child->places[FL_PAINT_ROLL] = (uint32_t)place;
    child->parent->paint.text_count += child->type == FL_TEXT_NODE && child->paint.layer;
    return child->paint.layer;
}

static int compare_order(gconstpointer a, gconstpointer b, gpointer data) {
    (void)data;
    int32_t first = (*(fl_layer *const *)a)->order, second = (*(fl_layer *const *)b)->order;
    return (first > second) - (first < second);
}

static void push_children(painter *p, fl_node *element, const household *h) {
    bool is_reordered = false;
    size_t first = p->stack.count;
    fl_roll_start(element, FL_PAINT_ROLL, element->children.nodes);
    element->paint.text_count = 0;
    for (fl_node *child = fl_first_laid_out(element); child; child = fl_next_rendered(child)) {
        fl_layer *layer = admit_child(p, child, h, p->stack.count - first);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        p->recorder.failed |= layer && !FL_PUSH(p->stack, layer);
        is_reordered |= h->passed.is_flex_item && layer && layer->order;
        if (child->pseudo == FL_PSEUDO_VALUE)
            break;
    }
    if (!is_reordered)
        return;
    fl_roll_start(element, FL_PAINT_ROLL, 0); /* the places no longer hold */
    /* It is stable. */
    g_qsort_with_data(&p->stack.items[first], (int)(p->stack.count - first), sizeof(fl_layer *),
                      compare_order, NULL);
}

static bool is_out_of_order(const fl_node *child, const household *h) {
    return h->passed.is_flex_item && child->style && integer_of(child, FL_CSS_ORDER);
}

/* Whether each marked child keeps its place among the layers, and those appended come after them. */
static bool places_hold(const fl_roll *roll, const household *h) {
    for (size_t i = 0; i < roll->marked.count; i++) {
        const fl_node *child = roll->marked.items[i];
        bool keeps_layer = child->paint.layer && (child->style || child->box.fragments.count);
        if (child->places[FL_PAINT_ROLL] != FL_NO_PLACE && (!keeps_layer || is_out_of_order(child, h)))
            return false;
    }
    for (const fl_node *child = roll->appended; child; child = child->next)
        if (is_out_of_order(child, h))
            return false;
    return true;
}

static void add_replacement(painter *p, const fl_node *child) {
    p->recorder.failed |=
        !FL_PUSH(p->replacements, (fl_replacement){child->places[FL_PAINT_ROLL], child->paint.layer});
}

/* False, with nothing done, if all the children have to be visited. */
static bool replace_marked(painter *p, fl_node *element, const household *h) {
    fl_roll *roll = fl_node_hides_children(element) ? NULL : fl_roll_call(element, FL_PAINT_ROLL);
    if (!roll || !element->paint.layer || !places_hold(roll, h))
        return false;
    size_t count = roll->marked.count, place = fl_layer_box_count(element->paint.layer);
    for (size_t i = 0; i < count && roll->marked.items[i]->places[FL_PAINT_ROLL] != FL_NO_PLACE; i++) {
        update_child(p, roll->marked.items[i], h);
        add_replacement(p, roll->marked.items[i]);
    }
    for (fl_node *child = g_steal_pointer(&roll->appended); child; child = child->next) {
        if (!admit_child(p, child, h, place))
            continue;
        add_replacement(p, child);
        place++;
    }
    fl_roll_dismiss(roll, count);
    return true;
}

/* Brings the children's layers up to date, and gives a new one that holds them. */
static fl_layer *gather_children(painter *p, fl_node *element, const heritage *given, bool is_repainted) {
    fl_decorator own;
    household h = {bequeath(element, given, &own), .is_repainted = is_repainted};
    uint64_t digest = h.passed.digest ^ h.passed.is_flex_item;
    h.has_changed = digest != element->paint.passed_on;
    element->paint.passed_on = digest;
    size_t first = p->stack.count, first_replaced = p->replacements.count;
    bool is_patched = !h.has_changed && replace_marked(p, element, &h);
    if (!is_patched)
        push_children(p, element, &h);
    /* A browser paints them again, whatever we have kept. */
    p->painted += is_repainted || h.has_changed ? element->paint.text_count : 0;
    size_t count = p->stack.count - first, replaced = p->replacements.count - first_replaced;
    p->stack.count = first;
    p->replacements.count = first_replaced;
    fl_layer_extras found;
    const fl_layer_extras *extras = find_extras(element, &found) ? &found : NULL;
    if (is_patched)
        return fl_layer_create_from(
            element->paint.layer, replaced ? &p->replacements.items[first_replaced] : NULL, replaced, extras);
    return fl_layer_create(count ? &p->stack.items[first] : NULL, count, extras);
}

static void update_element(painter *p, fl_node *element, const heritage *given) {
    const fl_layer *old = element->paint.layer;
    /* A field's caret moves with its text. */
    bool is_repainted = !old || element->dirty & FL_DIRTY_PAINT ||
                        (element->generated[FL_PSEUDO_VALUE] && element->dirty & FL_DIRTY_PAINT_BELOW);
    p->painted += is_repainted;
    p->moved += !is_repainted;
    element->paint.recordings += is_repainted;
    element->dirty &= ~PAINT_FLAGS;
    fl_layer *layer = gather_children(p, element, given, is_repainted);
    if (!element->parent)
        fl_record_page_images(&p->recorder, element->document);
    else if (is_repainted)
        fl_record_element(&p->recorder, element);
    fl_drawing *drawing =
        is_repainted || !element->parent ? fl_recorder_take(&p->recorder) : fl_drawing_retain(old->drawing);
    layer = fl_fill_layer(layer, element, drawing);
    if (layer) {
        layer->stacking = FL_STACKED;
        if (element->parent)
            describe(layer, element, given->is_flex_item);
        fl_layer_finish(layer);
    }
    replace_layer(p, element, layer);
}

void fl_update_paint(fl_document *document) {
    fl_node *top = document->node;
    if (top->paint.layer && !(top->dirty & PAINT_FLAGS))
        return;
    fl_clamp_scrolls(document); /* a transform may have drawn an edge in */
    painter p = {0};
    update_element(&p, top, &(heritage){0});
    free(p.stack.items);
    free(p.replacements.items);
    free(p.recorder.items.items);
    if (p.recorder.failed)
        fl_document_out_of_memory(document);
    fl_loop_charge(document->loop, FL_COST_PAINT, p.painted);
    fl_loop_charge(document->loop, FL_COST_COMPOSITE, p.moved);
}

void fl_commit(fl_document *document) {
    fl_scene scene = {fl_layer_retain(document->node->paint.layer), fl_page_color(document),
                      document->viewport, document->scroller->last_turn,
                      .is_measured = fl_loop_has_reader(document->loop, FL_EVENT_COMPOSITED)};
    fl_compositor_commit(document->compositor, &scene);
}

void fl_paint_note_text(fl_node *text, bool is_restyled) {
    text->paint.is_current = false;
    fl_roll_enter(text, FL_PAINT_ROLL);
    if (is_restyled)
        fl_drop_slices(text);
}

void fl_paint_drop(fl_node *node) {
    fl_drop_slices(node);
    fl_layer_release(node->paint.layer);
    node->paint.layer = NULL;
}
