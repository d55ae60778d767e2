/* What the layout modes share. A parent resolves a child's sizes, decides its width, has it laid out, and
 * places it. */
#ifndef FL_LAYOUT_LAYOUT_H
#define FL_LAYOUT_LAYOUT_H

#include "dom/document_state.h"

#define FL_LAYOUT_UNIT (1.0F / 64)
/* Up to here, lengths can be added and taken off again with no rounding. */
#define FL_EXACT_LENGTH 0x1p17F

/* Cuts a length down to whole units, and keeps it in range. NAN stays. */
static inline float fl_snap(float px) {
    return isnan(px) ? px : (float)(int32_t)(fl_bounded(px) * 64) / 64;
}

static inline float fl_known_or(float length, float otherwise) {
    return isnan(length) ? otherwise : length;
}

static inline bool fl_same_length(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

static inline fl_side fl_start_of(fl_axis axis) {
    return axis == FL_X ? FL_LEFT : FL_TOP;
}

static inline fl_side fl_end_of(fl_axis axis) {
    return axis == FL_X ? FL_RIGHT : FL_BOTTOM;
}

static inline float fl_both_sides(const float sides[FL_SIDES], fl_axis axis) {
    return sides[fl_start_of(axis)] + sides[fl_end_of(axis)];
}

static inline fl_keyword fl_keyword_of(const fl_node *element, fl_property property) {
    const fl_value *value = &element->style->of[property];
    return value->type == FL_VALUE_KEYWORD ? (fl_keyword)value->keyword : FL_KEY_UNKNOWN;
}

static inline bool fl_is_flex_container(const fl_node *element) {
    return fl_style_is_flex(element->style) && !fl_node_hides_children(element);
}

static inline bool fl_is_content_keyword(const fl_node *element, fl_property property) {
    fl_keyword keyword = fl_keyword_of(element, property);
    return keyword == FL_KEY_MIN_CONTENT || keyword == FL_KEY_MAX_CONTENT || keyword == FL_KEY_FIT_CONTENT;
}

/* In a flex container, these make up the runs of text. Any other child that is rendered ends a run. */
static inline bool fl_joins_flex_text(const fl_node *child) {
    return child->type == FL_TEXT_NODE || child->tag == FL_TAG_BR;
}

static inline float fl_along(fl_point point, fl_axis axis) {
    return axis == FL_X ? point.x : point.y;
}

/* sizes.c */

/* NAN for a keyword, or for a percentage of an unknown base. */
float fl_length_of(const fl_node *element, fl_property property, float base);
/* The same for a property that `box-sizing` governs, as a size of the border box. */
float fl_border_size_of(const fl_node *element, fl_property property, const fl_sizes *sizes, fl_axis axis,
                        float base);
/* Good until the next call for that element. */
const fl_sizes *fl_sizes_of(fl_node *element, float base_width, float base_height);

static inline float fl_constrain(const fl_sizes *sizes, fl_axis axis, float size) {
    return fl_max(sizes->min[axis], fl_min(size, sizes->max[axis]));
}

/* The height that its style gives, if any. */
static inline float fl_specified_height(const fl_sizes *sizes) {
    return isnan(sizes->size[FL_Y]) ? NAN : fl_constrain(sizes, FL_Y, sizes->size[FL_Y]);
}

/* Where the content starts. */
static inline float fl_inset(const fl_sizes *sizes, fl_side side) {
    return sizes->border[side] + sizes->padding[side];
}

/* The size along `axis` that the aspect ratio gives for a size along the other. */
float fl_transfer(const fl_sizes *sizes, fl_axis axis, float other);

/* widths.c */

/* Those of its border box if it had no `width`, for a height that may be unknown. */
fl_widths fl_content_widths(fl_node *element, const fl_sizes *sizes, float height);
/* The first of them, whatever its aspect ratio says. */
float fl_least_inner_width(fl_node *element, const fl_sizes *sizes, float height);
/* What `width`, `min-width` or `max-width` comes to if it is a keyword such as max-content; else NAN. */
float fl_keyword_width(fl_node *element, const fl_sizes *sizes, fl_property property, float room,
                       float height);
/* Keeps a width within `min-width` and `max-width`, which may be such keywords. */
float fl_constrain_width(fl_node *element, const fl_sizes *sizes, float width, float room, float height);
/* Its width, given `room` for its margin box. An automatic one either fills the room or shrinks to fit. */
float fl_width_in(fl_node *element, const fl_sizes *sizes, float room, bool fills, float height);
/* A picture or a control that is sized by a percentage can shrink to nothing. */
bool fl_is_compressible(const fl_node *element);
/* What its margin box asks of a parent whose width depends on it. */
fl_widths fl_contribution(fl_node *element, float base_height);
/* The same when the parent decides its height. */
fl_widths fl_contribution_at(fl_node *element, const fl_sizes *sizes, float height);

/* layout.c */

/* The element's role as its style now has it. */
fl_role fl_find_role(const fl_node *node);

static inline fl_role fl_role_of(fl_node *node) {
    fl_box_state *state = &node->box.state;
    return (fl_role)(state->role ? state->role : (state->role = (uint8_t)fl_find_role(node)));
}

/* The first of the children that take part in its layout. fl_next_rendered() gives the others. */
static inline fl_node *fl_first_laid_out(const fl_node *element) {
    return fl_node_hides_children(element) ? element->generated[FL_PSEUDO_VALUE] : fl_first_rendered(element);
}

/* The floats that a block flows around, and where it will stand among them. */
typedef struct fl_surroundings fl_surroundings;

/* Sizes the box and places what is in its flow, unless that is done already. `around` may be NULL. */
fl_outcome fl_layout_box(fl_node *element, fl_space space, const fl_surroundings *around);
/* Its children have been measured outside a layout of its own, so it needs one even if it has not changed. */
void fl_forget_layout(fl_node *element);
/* The space of a box that shrinks to fit: a float, an inline-block, a marker. */
fl_space fl_fitting_space(fl_node *element, float base_width, float base_height);
/* Puts its border box there, and then applies `position: relative`. */
void fl_place_box(fl_node *element, const fl_sizes *sizes, float x, float y);

/* A box that is being laid out, as its layout mode sees it. */
typedef struct {
    fl_node *element;
    const fl_space *space;
    const fl_sizes *sizes;
    float height;        /* of its border box, if that is known before its content */
    float base[FL_AXES]; /* for its children. The first is the width of its content */
    bool is_as_before;   /* its last layout had the same space, and neither has floats around it */
} fl_box_in_layout;

/* The height of its border box, given that of its content. */
float fl_final_height(const fl_box_in_layout *box, float content_height);

/* The modes. Widths are those of the content alone. */

fl_outcome fl_layout_block(const fl_box_in_layout *box, const fl_surroundings *around);
/* Lays out the children that have changed, and gives true if nothing else has to move for them. */
bool fl_patch_block(const fl_box_in_layout *box);

fl_outcome fl_layout_flex(const fl_box_in_layout *box);
/* As fl_patch_block(). */
bool fl_patch_flex(const fl_box_in_layout *box);
fl_widths fl_flex_widths(fl_node *element, const fl_sizes *sizes, float height);
/* Where the only item would be in the room that is left: 0 at the start, 1 at the end. */
float fl_flex_static_share(fl_node *container, const fl_node *child, fl_axis axis);

/* absolute.c */

enum { FL_ABSOLUTE_BOXES = 1, FL_FIXED_BOXES = 2 };

/* Those for which it is a containing block. */
unsigned fl_kinds_contained_by(const fl_node *node);
/* The rectangle that they are placed in. */
fl_rect fl_containing_block(const fl_node *container);
/* Once its containing block and its static position are final. */
void fl_layout_absolute(fl_node *element, const fl_node *container);

/* replaced.c: pictures and form controls, which have a natural size in place of content. */

typedef struct {
    float size[FL_AXES];
    float ratio; /* or 0 */
} fl_natural_size;

#define FL_TOGGLE_SIZE 13

/* A checkbox or a radio button in its native look, which has a size of its own and no border or padding. */
bool fl_is_themed_toggle(const fl_node *element);
/* False for an element that its content sizes, such as a button. */
bool fl_natural_size_of(fl_node *element, fl_natural_size *natural);
fl_outcome fl_layout_replaced(const fl_box_in_layout *box);

static inline bool fl_is_picture(const fl_node *element) {
    return element->tag == FL_TAG_CANVAS || element->tag == FL_TAG_IMG || fl_tag_is_blank(element->tag);
}

/* overflow.c */

static inline bool fl_extent_is_empty(fl_extent extent) {
    return !(extent.right > extent.left && extent.bottom > extent.top);
}

static inline fl_extent fl_extent_join(fl_extent a, fl_extent b) {
    return (fl_extent){fl_min(a.left, b.left), fl_min(a.top, b.top), fl_max(a.right, b.right),
                       fl_max(a.bottom, b.bottom)};
}

bool fl_is_scroll_container(const fl_node *element);
/* What can be seen of it or scrolled to, from the corner of its border box. */
fl_extent fl_scrollable_overflow(fl_node *node);
/* The boxes that it contains, or its own size, may all have changed. */
void fl_forget_overflow(fl_node *node);
/* It has been laid out, and each box in it that may have moved says so itself. */
void fl_amend_overflow(fl_node *node);
/* The node has just got its first container. */
void fl_add_overflow(fl_node *node);
fl_extent fl_margin_box(const fl_node *node);
/* The child has changed, and its parent has not been laid out. */
void fl_patch_flow_extent(fl_node *child);

/* coordinates.c */

/* False if it has none. */
bool fl_own_transform(const fl_node *node, cairo_matrix_t *matrix);
/* The corner of its border box in the document, with no scrolling and no transform. */
fl_point fl_layout_position(const fl_node *node);

#endif
