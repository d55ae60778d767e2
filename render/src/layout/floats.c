/* Floats, and the room that they leave. https://drafts.csswg.org/css2/#floats */
#include "layout/flow.h"

static float lowest_of(const fl_float *f) {
    return fl_max(f->lowest[0], f->lowest[1]);
}

/* The last of the first `count` floats that reaches below `y`, counting from 1; or 0. */
static size_t last_below(const fl_float_list *floats, size_t count, float y) {
    while (count && floats->items[count - 1].bottom <= y)
        count = floats->items[count - 1].deeper;
    return count;
}

static void note_lowest(fl_float_list *floats, size_t index) {
    fl_float *f = &floats->items[index];
    for (int side = 0; side < 2; side++)
        f->lowest[side] = index ? f[-1].lowest[side] : -INFINITY;
    f->lowest[f->is_right] = fl_max(f->lowest[f->is_right], f->bottom);
    f->deeper = (uint32_t)last_below(floats, index, f->bottom);
}

static void add(fl_flow *flow, fl_float f) {
    if (FL_PUSH(*flow->floats, f))
        note_lowest(flow->floats, flow->floats->count - 1);
    else
        fl_document_out_of_memory(flow->box->element->document);
}

/* The first float that can reach below `y`. Rows of floats never look at the rows above. */
static size_t first_below(const fl_float_list *floats, float y) {
    size_t first = floats->count;
    while (first && lowest_of(&floats->items[first - 1]) > y)
        first--;
    return first;
}

fl_band fl_band_at(const fl_flow *flow, float y, float height) {
    fl_band band = {flow->left, flow->right, INFINITY};
    for (size_t left = flow->floats->count; (left = last_below(flow->floats, left, y));) {
        const fl_float *f = &flow->floats->items[--left];
        if (f->bottom <= f->top || (f->top > y && f->top >= y + height))
            continue;
        if (f->right <= f->left || (f->is_right ? f->left >= flow->right : f->right <= flow->left))
            continue;
        if (f->is_right)
            band.right = fl_min(band.right, f->left);
        else
            band.left = fl_max(band.left, f->right);
        band.next_y = fl_min(band.next_y, f->bottom);
    }
    return band;
}

static bool clears(const fl_node *element, bool is_right) {
    fl_keyword clear = fl_keyword_of(element, FL_CSS_CLEAR);
    return clear == FL_KEY_BOTH || clear == (is_right ? FL_KEY_RIGHT : FL_KEY_LEFT);
}

float fl_clearance(const fl_float_list *floats, const fl_node *element) {
    float y = -INFINITY;
    for (int side = 0; side < 2 && floats->count; side++)
        if (clears(element, side))
            y = fl_max(y, floats->items[floats->count - 1].lowest[side]);
    return y;
}

bool fl_clears_adjoining_float(const fl_float_list *floats, const fl_node *element) {
    for (size_t i = floats->count; i-- && floats->items[i].is_adjoining;)
        if (clears(element, floats->items[i].is_right))
            return true;
    return false;
}

float fl_floats_bottom(const fl_float_list *floats) {
    return floats->count ? lowest_of(&floats->items[floats->count - 1]) : -INFINITY;
}

static fl_float moved(fl_float f, fl_point by) {
    f.left += by.x;
    f.right += by.x;
    f.top += by.y;
    f.bottom += by.y;
    return f;
}

void fl_copy_floats(fl_flow *flow, const fl_float_list *from, size_t first, fl_point by, float above) {
    size_t needed = first_below(from, above);
    for (size_t i = MAX(first, needed); i < from->count; i++) {
        fl_float f = moved(from->items[i], by);
        f.is_adjoining = f.is_adjoining && flow->is_open;
        if (from->items[i].bottom > above)
            add(flow, f);
    }
}

void fl_raise_floats(fl_float_list *floats, float by) {
    for (size_t i = 0; i < floats->count; i++) {
        if (!floats->items[i].is_adjoining)
            floats->items[i] = moved(floats->items[i], (fl_point){0, -by});
        note_lowest(floats, i);
    }
}

float fl_prepare_float(const fl_flow *flow, fl_node *element) {
    fl_space space = fl_fitting_space(element, flow->box->base[FL_X], flow->box->base[FL_Y]);
    fl_layout_box(element, space, NULL);
    return fl_max(space.width + fl_both_sides(element->box.state.sizes.margin, FL_X), 0);
}

void fl_place_float(fl_flow *flow, fl_node *element, float y) {
    const fl_sizes *sizes = &element->box.state.sizes;
    const fl_float_list *floats = flow->floats;
    float width = element->box.rect.width + fl_both_sides(sizes->margin, FL_X);
    float height = fl_max(element->box.rect.height + fl_both_sides(sizes->margin, FL_Y), 0);
    y = fl_max(y, fl_clearance(floats, element));
    if (floats->count)
        y = fl_max(y, floats->items[floats->count - 1].top);
    fl_band band = fl_band_at(flow, y, height);
    while (width > fl_max(band.right - band.left, 0) && isfinite(band.next_y)) {
        y = band.next_y;
        band = fl_band_at(flow, y, height);
    }
    bool is_right = fl_keyword_of(element, FL_CSS_FLOAT) == FL_KEY_RIGHT;
    float x = is_right ? band.right - width : band.left;
    fl_place_box(element, sizes, x + sizes->margin[FL_LEFT], y + sizes->margin[FL_TOP]);
    add(flow, (fl_float){x, y, x + fl_max(width, 0), y + height, {0}, is_right, flow->is_open, 0});
}
