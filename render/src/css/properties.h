/* One row for each CSS property. Its number, parser, initial value, invalidation and line in the manual all
 * come from here.
 *
 * Computed values: a length is FL_VALUE_LENGTH in px, %, or both (from calc()); an angle is in degrees and a
 * time in milliseconds; a colour is FL_VALUE_COLOR or the keyword `currentcolor`. The comments below give the
 * other forms. */
#ifndef FL_CSS_PROPERTIES_H
#define FL_CSS_PROPERTIES_H

#include "css/value.h"

/* The first stage that a change must redo, and the other traits. */
enum {
    FL_REDO_COMPOSITE = 1 << 0,
    FL_REDO_PAINT = 1 << 1,
    FL_REDO_LAYOUT = 1 << 2,
    FL_REDO_TEXT = 1 << 3,
    FL_INHERITED = 1 << 4,
    FL_MOVES = 1 << 5,        /* a change counts as an update of an animation */
    FL_INTERPOLATES = 1 << 6, /* it can have a transition; any other flips halfway through a keyframe */
    FL_NOT_ANIMATED = 1 << 7, /* keyframes ignore it */
    FL_NOT_NEGATIVE = 1 << 8, /* so an overshoot is clamped */
};

/* The four sides, or corners, of a property are in a row, in the order of its shorthand. */
/* clang-format off */
#define FL_PROPERTIES(X) /* id, name */ \
    X(FONT_SIZE, "font-size") /* px */ \
    X(FONT_FAMILY, "font-family") /* a list of strings */ \
    X(FONT_WEIGHT, "font-weight") /* a number */ \
    X(FONT_STYLE, "font-style") /* normal italic */ \
    X(LINE_HEIGHT, "line-height") /* normal, a number or px */ \
    X(LETTER_SPACING, "letter-spacing") /* normal or px */ \
    X(WHITE_SPACE, "white-space") /* normal nowrap pre pre-wrap pre-line */ \
    X(OVERFLOW_WRAP, "overflow-wrap") /* normal break-word anywhere */ \
    X(WORD_BREAK, "word-break") /* normal break-all break-word */ \
    X(TEXT_TRANSFORM, "text-transform") /* none uppercase lowercase capitalize */ \
    X(TEXT_ALIGN, "text-align") /* start end left right center */ \
    X(TEXT_INDENT, "text-indent") \
    X(VERTICAL_ALIGN, "vertical-align") /* baseline top bottom middle text-top text-bottom sub super, or a length */ \
    X(COLOR, "color") /* never currentcolor */ \
    X(TEXT_DECORATION_LINE, "text-decoration-line") /* none underline overline line-through */ \
    X(TEXT_DECORATION_COLOR, "text-decoration-color") \
    X(TEXT_SHADOW, "text-shadow") /* as box-shadow */ \
    X(LIST_STYLE_TYPE, "list-style-type") \
    X(LIST_STYLE_POSITION, "list-style-position") /* outside inside */ \
    X(CONTENT, "content") \
    X(VISIBILITY, "visibility") /* visible hidden */ \
    X(POINTER_EVENTS, "pointer-events") /* auto none */ \
    X(DISPLAY, "display") /* none inline block inline-block flex inline-flex list-item flow-root; already blockified */ \
    X(POSITION, "position") /* static relative absolute fixed */ \
    X(FLOAT, "float") /* none left right */ \
    X(CLEAR, "clear") /* none left right both */ \
    X(BOX_SIZING, "box-sizing") /* content-box border-box */ \
    X(OVERFLOW_X, "overflow-x") /* visible hidden clip auto scroll */ \
    X(OVERFLOW_Y, "overflow-y") \
    X(TOP, "top") /* auto or a length */ \
    X(RIGHT, "right") X(BOTTOM, "bottom") X(LEFT, "left") \
    X(WIDTH, "width") /* auto min-content max-content fit-content, or a length */ \
    X(HEIGHT, "height") X(MIN_WIDTH, "min-width") X(MIN_HEIGHT, "min-height") \
    X(MAX_WIDTH, "max-width") /* the same, with none for auto */ \
    X(MAX_HEIGHT, "max-height") \
    X(ASPECT_RATIO, "aspect-ratio") /* auto, or the number width / height */ \
    X(MARGIN_TOP, "margin-top") X(MARGIN_RIGHT, "margin-right") X(MARGIN_BOTTOM, "margin-bottom") X(MARGIN_LEFT, "margin-left") \
    X(PADDING_TOP, "padding-top") X(PADDING_RIGHT, "padding-right") X(PADDING_BOTTOM, "padding-bottom") X(PADDING_LEFT, "padding-left") \
    X(BORDER_TOP_WIDTH, "border-top-width") /* px, snapped to device pixels; 0 if the style is none */ \
    X(BORDER_RIGHT_WIDTH, "border-right-width") X(BORDER_BOTTOM_WIDTH, "border-bottom-width") X(BORDER_LEFT_WIDTH, "border-left-width") \
    X(BORDER_TOP_STYLE, "border-top-style") /* none hidden solid dashed dotted double inset outset groove ridge */ \
    X(BORDER_RIGHT_STYLE, "border-right-style") X(BORDER_BOTTOM_STYLE, "border-bottom-style") X(BORDER_LEFT_STYLE, "border-left-style") \
    X(BORDER_TOP_COLOR, "border-top-color") X(BORDER_RIGHT_COLOR, "border-right-color") \
    X(BORDER_BOTTOM_COLOR, "border-bottom-color") X(BORDER_LEFT_COLOR, "border-left-color") \
    X(RADIUS_TOP_LEFT, "border-top-left-radius") /* a length, or a list of two for an ellipse */ \
    X(RADIUS_TOP_RIGHT, "border-top-right-radius") X(RADIUS_BOTTOM_RIGHT, "border-bottom-right-radius") \
    X(RADIUS_BOTTOM_LEFT, "border-bottom-left-radius") \
    X(OUTLINE_WIDTH, "outline-width") /* as a border's */ \
    X(OUTLINE_STYLE, "outline-style") X(OUTLINE_COLOR, "outline-color") X(OUTLINE_OFFSET, "outline-offset") \
    X(FLEX_DIRECTION, "flex-direction") /* row row-reverse column column-reverse */ \
    X(FLEX_WRAP, "flex-wrap") /* nowrap wrap wrap-reverse */ \
    X(FLEX_GROW, "flex-grow") X(FLEX_SHRINK, "flex-shrink") \
    X(FLEX_BASIS, "flex-basis") /* auto content, or a length */ \
    X(ORDER, "order") \
    X(ROW_GAP, "row-gap") /* normal or a length */ \
    X(COLUMN_GAP, "column-gap") \
    X(JUSTIFY_CONTENT, "justify-content") /* normal start end left right flex-start flex-end center stretch space-between space-around space-evenly */ \
    X(ALIGN_CONTENT, "align-content") \
    X(ALIGN_ITEMS, "align-items") /* normal start end flex-start flex-end center stretch baseline */ \
    X(ALIGN_SELF, "align-self") /* the same, and auto */ \
    X(BACKGROUND_COLOR, "background-color") \
    /* none, or a list of gradients, topmost first. Each is a function, linear-gradient or radial-gradient, whose first \
     * argument is its geometry and whose others are stops: lists of a colour and `auto` or a length. A linear one's \
     * geometry is an angle, or for a corner a list of two keywords (left or right, then top or bottom). A radial one's \
     * is a list: circle or ellipse; closest-side, closest-corner, farthest-side or farthest-corner; x; y. */ \
    X(BACKGROUND_IMAGE, "background-image") \
    X(BOX_SHADOW, "box-shadow") /* none, or a list of lists, each in the order of fl_shadow_part */ \
    X(APPEARANCE, "appearance") /* auto none */ \
    X(Z_INDEX, "z-index") /* auto or a number */ \
    X(OPACITY, "opacity") /* a number from 0 to 1 */ \
    X(TRANSFORM, "transform") /* none, or a list of functions with their arguments as written */ \
    X(TRANSLATE, "translate") /* none, or a list of two lengths */ \
    X(ROTATE, "rotate") /* none or an angle */ \
    X(SCALE, "scale") /* none, or a list of two numbers */ \
    X(TRANSFORM_ORIGIN, "transform-origin") /* a list of two lengths */ \
    X(WILL_CHANGE, "will-change") /* transform if it names that; else opacity if it names that; else auto */ \
    /* The rest are lists. A property's or an animation's name is a string, or the keyword all or none. An easing is a \
     * keyword (linear ease ease-in ease-out ease-in-out step-start step-end) or a function: cubic-bezier with four \
     * numbers; steps with a number and jump-start, jump-end, jump-none or jump-both; linear with an output and an \
     * input from 0 to 1 for each point, all numbers. */ \
    X(TRANSITION_PROPERTY, "transition-property") X(TRANSITION_DURATION, "transition-duration") \
    X(TRANSITION_TIMING_FUNCTION, "transition-timing-function") X(TRANSITION_DELAY, "transition-delay") \
    X(ANIMATION_NAME, "animation-name") X(ANIMATION_DURATION, "animation-duration") \
    X(ANIMATION_TIMING_FUNCTION, "animation-timing-function") X(ANIMATION_DELAY, "animation-delay") \
    X(ANIMATION_ITERATION_COUNT, "animation-iteration-count") /* infinite or a number */ \
    X(ANIMATION_DIRECTION, "animation-direction") /* normal reverse alternate alternate-reverse */ \
    X(ANIMATION_FILL_MODE, "animation-fill-mode") /* none forwards backwards both */ \
    X(ANIMATION_PLAY_STATE, "animation-play-state") /* running paused */
/* clang-format on */

typedef enum {
#define X(id, ...) FL_CSS_##id,
    FL_PROPERTIES(X)
#undef X
        FL_PROPERTY_COUNT
} fl_property;

/* A colour, four lengths in px, and the keyword inset or none. */
typedef enum {
    FL_SHADOW_COLOR,
    FL_SHADOW_X,
    FL_SHADOW_Y,
    FL_SHADOW_BLUR,
    FL_SHADOW_SPREAD,
    FL_SHADOW_INSET
} fl_shadow_part;

typedef struct {
    const char *name;
    unsigned traits;
} fl_property_row;

extern const fl_property_row fl_properties[FL_PROPERTY_COUNT];

typedef struct {
    fl_property property;
    fl_value value;
} fl_declaration;

/* What one name stands for: a property, or the properties of a shorthand. */
typedef struct {
    fl_declaration items[FL_PROPERTY_COUNT];
    size_t count;
} fl_expansion;

/* On FL_OK the caller owns the values, which are as written. An empty text gives the properties with
 * FL_KEY_UNKNOWN. FL_ERROR_UNSUPPORTED is an unknown property, and FL_ERROR_SYNTAX a value that it cannot
 * take. */
fl_status fl_parse_declaration(fl_span name, fl_span text, fl_expansion *parsed);

/* Any value, as written or computed, as CSS text. Release it with free(). NULL when memory runs out. */
char *fl_serialize_value(fl_property property, const fl_value *value);

#endif
