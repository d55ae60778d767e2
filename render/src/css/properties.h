/* One row for each CSS property. Its number, parser, initial value, invalidation and line in the manual all
 * come from here.
 *
 * Computed values: a length is FL_VALUE_LENGTH in px, %, or both (from calc()); an angle is in degrees and a
 * time in milliseconds; a colour is FL_VALUE_COLOR or the keyword `currentcolor`. The comments below give the
 * other forms. */
#ifndef FL_CSS_PROPERTIES_H
#define FL_CSS_PROPERTIES_H

#include "css/value.h"

/* The grammars that need a parser of their own. */
typedef enum {
    FL_PLAIN_GRAMMAR,
    FL_GRAMMAR_FAMILIES,
    FL_GRAMMAR_WEIGHT,
    FL_GRAMMAR_DECORATION,
    FL_GRAMMAR_TEXT_SHADOWS,
    FL_GRAMMAR_BOX_SHADOWS,
    FL_GRAMMAR_CONTENT,
    FL_GRAMMAR_RATIO,
    FL_GRAMMAR_RADIUS,
    FL_GRAMMAR_IMAGES,
    FL_GRAMMAR_TRANSFORMS,
    FL_GRAMMAR_TRANSLATION,
    FL_GRAMMAR_ROTATION,
    FL_GRAMMAR_SCALING,
    FL_GRAMMAR_ORIGIN,
    FL_GRAMMAR_HINTS,
    FL_GRAMMAR_NAME,
    FL_GRAMMAR_EASING,
    FL_GRAMMAR_COUNT
} fl_grammar;

/* What a property takes besides its keywords: some of these flags, or a grammar. */
enum {
    FL_TAKES_LENGTH = 1 << 0,
    FL_TAKES_PERCENT = 1 << 1,
    FL_TAKES_NUMBER = 1 << 2,
    FL_TAKES_INTEGER = 1 << 3,
    FL_TAKES_SHARE = 1 << 4, /* a percentage that stands for a number */
    FL_TAKES_ANGLE = 1 << 5,
    FL_TAKES_TIME = 1 << 6,
    FL_TAKES_NEGATIVE = 1 << 7,
    FL_TAKES_COLOR = 1 << 8,
    FL_TAKES_STRING = 1 << 9,
    FL_TAKES_LIST = 1 << 10, /* one or more, with commas */
    FL_GRAMMAR_SHIFT = 16,
    FL_TAKES_SIZE = FL_TAKES_LENGTH | FL_TAKES_PERCENT,
    FL_TAKES_OFFSET = FL_TAKES_SIZE | FL_TAKES_NEGATIVE,
};
#define FL_GRAMMAR(name) (FL_GRAMMAR_##name << FL_GRAMMAR_SHIFT)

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
    FL_ENTANGLED = 1 << 9,    /* it cannot be computed alone: it depends on others, or they on it */
    FL_GEOMETRIC = FL_REDO_LAYOUT | FL_MOVES | FL_INTERPOLATES,
};

/* Among keywords, a=b reads a as b. So does a~b, with a warning, since it only comes near. */
#define FL_LINE_STYLES "none hidden solid dashed dotted double inset outset groove ridge"
#define FL_DISTRIBUTIONS \
    "normal start end flex-start flex-end center stretch space-between space-around space-evenly"
#define FL_ALIGNMENTS \
    "normal start end flex-start flex-end center stretch baseline self-start=start self-end=end"
#define FL_CONTENT_SIZES \
    "min-content max-content fit-content -webkit-fit-content=fit-content -webkit-max-content=max-content"
#define FL_EASINGS "linear ease ease-in ease-out ease-in-out step-start step-end"

/* The four sides, or corners, of a property are in a row, in the order of its shorthand. */
/* clang-format off */
#define FL_PROPERTIES(X) /* id, name, takes, keywords, initial, traits */ \
    /* px */ \
    X(FONT_SIZE, "font-size", FL_TAKES_SIZE, "xx-small x-small small medium large x-large xx-large xxx-large larger smaller", "medium", FL_REDO_TEXT | FL_INHERITED | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    /* a list of strings */ \
    X(FONT_FAMILY, "font-family", FL_GRAMMAR(FAMILIES), "", "Times New Roman", FL_REDO_TEXT | FL_INHERITED | FL_ENTANGLED) \
    /* a number */ \
    X(FONT_WEIGHT, "font-weight", FL_GRAMMAR(WEIGHT), "normal bold bolder lighter", "400", FL_REDO_TEXT | FL_INHERITED | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    X(FONT_STYLE, "font-style", 0, "normal italic oblique=italic", "normal", FL_REDO_TEXT | FL_INHERITED | FL_ENTANGLED) \
    /* normal, a number or px */ \
    X(LINE_HEIGHT, "line-height", FL_TAKES_SIZE | FL_TAKES_NUMBER, "normal", "normal", FL_REDO_LAYOUT | FL_INHERITED | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(LETTER_SPACING, "letter-spacing", FL_TAKES_LENGTH | FL_TAKES_NEGATIVE, "normal", "normal", FL_REDO_TEXT | FL_INHERITED | FL_INTERPOLATES) \
    X(WORD_SPACING, "word-spacing", FL_TAKES_LENGTH | FL_TAKES_NEGATIVE, "normal", "0", FL_REDO_TEXT | FL_INHERITED | FL_INTERPOLATES) \
    X(WHITE_SPACE, "white-space", 0, "normal nowrap pre pre-wrap pre-line break-spaces~pre-wrap", "normal", FL_REDO_TEXT | FL_INHERITED) \
    X(OVERFLOW_WRAP, "overflow-wrap", 0, "normal break-word anywhere", "normal", FL_REDO_TEXT | FL_INHERITED) \
    X(WORD_BREAK, "word-break", 0, "normal break-all break-word keep-all~normal", "normal", FL_REDO_TEXT | FL_INHERITED) \
    X(TEXT_TRANSFORM, "text-transform", 0, "none uppercase lowercase capitalize", "none", FL_REDO_TEXT | FL_INHERITED) \
    X(TEXT_ALIGN, "text-align", 0, "start end left right center justify", "start", FL_REDO_LAYOUT | FL_INHERITED) \
    X(TEXT_INDENT, "text-indent", FL_TAKES_OFFSET, "", "0", FL_REDO_LAYOUT | FL_INHERITED | FL_INTERPOLATES) \
    X(TEXT_OVERFLOW, "text-overflow", 0, "clip ellipsis", "clip", FL_REDO_LAYOUT) \
    X(VERTICAL_ALIGN, "vertical-align", FL_TAKES_OFFSET, "baseline top bottom middle text-top text-bottom sub super", "baseline", FL_REDO_LAYOUT | FL_INTERPOLATES) \
    /* never currentcolor */ \
    X(COLOR, "color", FL_TAKES_COLOR, "", "black", FL_REDO_PAINT | FL_INHERITED | FL_INTERPOLATES) \
    /* none underline overline line-through */ \
    X(TEXT_DECORATION_LINE, "text-decoration-line", FL_GRAMMAR(DECORATION), "none", "none", FL_REDO_PAINT) \
    X(TEXT_DECORATION_COLOR, "text-decoration-color", FL_TAKES_COLOR, "", "currentcolor", FL_REDO_PAINT | FL_INTERPOLATES) \
    /* as box-shadow */ \
    X(TEXT_SHADOW, "text-shadow", FL_GRAMMAR(TEXT_SHADOWS), "none", "none", FL_REDO_PAINT | FL_INHERITED | FL_INTERPOLATES) \
    X(LIST_STYLE_TYPE, "list-style-type", FL_TAKES_STRING, "none disc circle square decimal decimal-leading-zero lower-alpha upper-alpha lower-roman upper-roman lower-latin=lower-alpha upper-latin=upper-alpha", "disc", FL_REDO_LAYOUT | FL_INHERITED | FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(LIST_STYLE_POSITION, "list-style-position", 0, "outside inside", "outside", FL_REDO_LAYOUT | FL_INHERITED) \
    X(CONTENT, "content", FL_GRAMMAR(CONTENT), "normal none", "normal", FL_ENTANGLED) \
    X(VISIBILITY, "visibility", 0, "visible hidden collapse=hidden", "visible", FL_REDO_PAINT | FL_INHERITED | FL_INTERPOLATES) \
    X(POINTER_EVENTS, "pointer-events", 0, "auto none all=auto", "auto", FL_REDO_PAINT | FL_INHERITED) \
    /* already blockified */ \
    X(DISPLAY, "display", 0, "none inline block inline-block flex inline-flex list-item flow-root -webkit-flex=flex contents~block grid~block inline-grid~inline-block table~block inline-table~inline-block table-row~block table-cell~block table-row-group~block table-header-group~block table-footer-group~block table-caption~block", "inline", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(POSITION, "position", 0, "static relative absolute fixed sticky", "static", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(FLOAT, "float", 0, "none left right inline-start=left inline-end=right", "none", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(CLEAR, "clear", 0, "none left right both", "none", FL_REDO_LAYOUT) \
    X(BOX_SIZING, "box-sizing", 0, "content-box border-box", "content-box", FL_REDO_LAYOUT) \
    X(OVERFLOW_X, "overflow-x", 0, "visible hidden clip auto scroll overlay=auto", "visible", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_ENTANGLED) \
    X(OVERFLOW_Y, "overflow-y", 0, "visible hidden clip auto scroll overlay=auto", "visible", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_ENTANGLED) \
    X(SCROLL_BEHAVIOR, "scroll-behavior", 0, "auto smooth", "auto", FL_NOT_ANIMATED) \
    X(TOP, "top", FL_TAKES_OFFSET, "auto", "auto", FL_GEOMETRIC) \
    X(RIGHT, "right", FL_TAKES_OFFSET, "auto", "auto", FL_GEOMETRIC) \
    X(BOTTOM, "bottom", FL_TAKES_OFFSET, "auto", "auto", FL_GEOMETRIC) \
    X(LEFT, "left", FL_TAKES_OFFSET, "auto", "auto", FL_GEOMETRIC) \
    X(WIDTH, "width", FL_TAKES_SIZE, "auto " FL_CONTENT_SIZES " stretch~auto -webkit-fill-available~auto", "auto", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(HEIGHT, "height", FL_TAKES_SIZE, "auto " FL_CONTENT_SIZES " stretch~auto -webkit-fill-available~auto", "auto", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(MIN_WIDTH, "min-width", FL_TAKES_SIZE, "auto " FL_CONTENT_SIZES " stretch~auto -webkit-fill-available~auto", "auto", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(MIN_HEIGHT, "min-height", FL_TAKES_SIZE, "auto " FL_CONTENT_SIZES " stretch~auto -webkit-fill-available~auto", "auto", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(MAX_WIDTH, "max-width", FL_TAKES_SIZE, "none " FL_CONTENT_SIZES, "none", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(MAX_HEIGHT, "max-height", FL_TAKES_SIZE, "none " FL_CONTENT_SIZES, "none", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    /* auto, or the number width / height */ \
    X(ASPECT_RATIO, "aspect-ratio", FL_GRAMMAR(RATIO), "auto", "auto", FL_REDO_LAYOUT | FL_INTERPOLATES) \
    X(MARGIN_TOP, "margin-top", FL_TAKES_OFFSET, "auto", "0", FL_GEOMETRIC) \
    X(MARGIN_RIGHT, "margin-right", FL_TAKES_OFFSET, "auto", "0", FL_GEOMETRIC) \
    X(MARGIN_BOTTOM, "margin-bottom", FL_TAKES_OFFSET, "auto", "0", FL_GEOMETRIC) \
    X(MARGIN_LEFT, "margin-left", FL_TAKES_OFFSET, "auto", "0", FL_GEOMETRIC) \
    X(PADDING_TOP, "padding-top", FL_TAKES_SIZE, "", "0", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(PADDING_RIGHT, "padding-right", FL_TAKES_SIZE, "", "0", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(PADDING_BOTTOM, "padding-bottom", FL_TAKES_SIZE, "", "0", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(PADDING_LEFT, "padding-left", FL_TAKES_SIZE, "", "0", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    /* px, snapped to device pixels; 0 if the style is none */ \
    X(BORDER_TOP_WIDTH, "border-top-width", FL_TAKES_LENGTH, "thin medium thick", "medium", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    X(BORDER_RIGHT_WIDTH, "border-right-width", FL_TAKES_LENGTH, "thin medium thick", "medium", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    X(BORDER_BOTTOM_WIDTH, "border-bottom-width", FL_TAKES_LENGTH, "thin medium thick", "medium", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    X(BORDER_LEFT_WIDTH, "border-left-width", FL_TAKES_LENGTH, "thin medium thick", "medium", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    X(BORDER_TOP_STYLE, "border-top-style", 0, FL_LINE_STYLES, "none", FL_REDO_PAINT | FL_ENTANGLED) \
    X(BORDER_RIGHT_STYLE, "border-right-style", 0, FL_LINE_STYLES, "none", FL_REDO_PAINT | FL_ENTANGLED) \
    X(BORDER_BOTTOM_STYLE, "border-bottom-style", 0, FL_LINE_STYLES, "none", FL_REDO_PAINT | FL_ENTANGLED) \
    X(BORDER_LEFT_STYLE, "border-left-style", 0, FL_LINE_STYLES, "none", FL_REDO_PAINT | FL_ENTANGLED) \
    X(BORDER_TOP_COLOR, "border-top-color", FL_TAKES_COLOR, "", "currentcolor", FL_REDO_PAINT | FL_INTERPOLATES) \
    X(BORDER_RIGHT_COLOR, "border-right-color", FL_TAKES_COLOR, "", "currentcolor", FL_REDO_PAINT | FL_INTERPOLATES) \
    X(BORDER_BOTTOM_COLOR, "border-bottom-color", FL_TAKES_COLOR, "", "currentcolor", FL_REDO_PAINT | FL_INTERPOLATES) \
    X(BORDER_LEFT_COLOR, "border-left-color", FL_TAKES_COLOR, "", "currentcolor", FL_REDO_PAINT | FL_INTERPOLATES) \
    /* a length, or a list of two for an ellipse */ \
    X(RADIUS_TOP_LEFT, "border-top-left-radius", FL_GRAMMAR(RADIUS), "", "0", FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(RADIUS_TOP_RIGHT, "border-top-right-radius", FL_GRAMMAR(RADIUS), "", "0", FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(RADIUS_BOTTOM_RIGHT, "border-bottom-right-radius", FL_GRAMMAR(RADIUS), "", "0", FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(RADIUS_BOTTOM_LEFT, "border-bottom-left-radius", FL_GRAMMAR(RADIUS), "", "0", FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    /* px, snapped to device pixels; even if the style is none */ \
    X(OUTLINE_WIDTH, "outline-width", FL_TAKES_LENGTH, "thin medium thick", "medium", FL_REDO_PAINT | FL_INTERPOLATES | FL_NOT_NEGATIVE | FL_ENTANGLED) \
    X(OUTLINE_STYLE, "outline-style", 0, FL_LINE_STYLES " auto", "none", FL_REDO_PAINT | FL_ENTANGLED) \
    X(OUTLINE_COLOR, "outline-color", FL_TAKES_COLOR, "", "currentcolor", FL_REDO_PAINT | FL_INTERPOLATES) \
    X(OUTLINE_OFFSET, "outline-offset", FL_TAKES_LENGTH | FL_TAKES_NEGATIVE, "", "0", FL_REDO_PAINT | FL_INTERPOLATES) \
    X(FLEX_DIRECTION, "flex-direction", 0, "row row-reverse column column-reverse", "row", FL_REDO_LAYOUT) \
    X(FLEX_WRAP, "flex-wrap", 0, "nowrap wrap wrap-reverse", "nowrap", FL_REDO_LAYOUT) \
    X(FLEX_GROW, "flex-grow", FL_TAKES_NUMBER, "", "0", FL_REDO_LAYOUT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(FLEX_SHRINK, "flex-shrink", FL_TAKES_NUMBER, "", "1", FL_REDO_LAYOUT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(FLEX_BASIS, "flex-basis", FL_TAKES_SIZE, "auto content max-content=content fit-content~content min-content~content", "auto", FL_GEOMETRIC | FL_NOT_NEGATIVE) \
    X(ORDER, "order", FL_TAKES_INTEGER | FL_TAKES_NEGATIVE, "", "0", FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INTERPOLATES) \
    X(ROW_GAP, "row-gap", FL_TAKES_SIZE, "normal", "normal", FL_REDO_LAYOUT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(COLUMN_GAP, "column-gap", FL_TAKES_SIZE, "normal", "normal", FL_REDO_LAYOUT | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    X(JUSTIFY_CONTENT, "justify-content", 0, FL_DISTRIBUTIONS " left right", "normal", FL_REDO_LAYOUT) \
    X(ALIGN_CONTENT, "align-content", 0, FL_DISTRIBUTIONS, "normal", FL_REDO_LAYOUT) \
    X(ALIGN_ITEMS, "align-items", 0, FL_ALIGNMENTS, "normal", FL_REDO_LAYOUT) \
    X(ALIGN_SELF, "align-self", 0, FL_ALIGNMENTS " auto", "auto", FL_REDO_LAYOUT) \
    X(BACKGROUND_COLOR, "background-color", FL_TAKES_COLOR, "", "transparent", FL_REDO_PAINT | FL_INTERPOLATES) \
    /* none, or a list of gradients, topmost first. Each is a function, linear-gradient or radial-gradient, whose first \
     * argument is its geometry and whose others are stops: lists of a colour and `auto` or a length. A linear one's \
     * geometry is an angle, or for a corner a list of two keywords (left or right, then top or bottom). A radial one's \
     * is a list: circle or ellipse; closest-side, closest-corner, farthest-side or farthest-corner; x; y. */ \
    X(BACKGROUND_IMAGE, "background-image", FL_GRAMMAR(IMAGES), "", "none", FL_REDO_PAINT) \
    /* none, or a list of lists, each in the order of fl_shadow_part */ \
    X(BOX_SHADOW, "box-shadow", FL_GRAMMAR(BOX_SHADOWS), "none", "none", FL_REDO_PAINT | FL_INTERPOLATES) \
    X(APPEARANCE, "appearance", 0, "auto none button=auto textfield=auto", "none", FL_REDO_PAINT | FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(Z_INDEX, "z-index", FL_TAKES_INTEGER | FL_TAKES_NEGATIVE, "auto", "auto", FL_REDO_PAINT | FL_INTERPOLATES) \
    /* a number from 0 to 1 */ \
    X(OPACITY, "opacity", FL_TAKES_NUMBER | FL_TAKES_SHARE | FL_TAKES_NEGATIVE, "", "1", FL_REDO_COMPOSITE | FL_MOVES | FL_INTERPOLATES | FL_NOT_NEGATIVE) \
    /* none, or a list of functions with their arguments as written */ \
    X(TRANSFORM, "transform", FL_GRAMMAR(TRANSFORMS), "none", "none", FL_REDO_COMPOSITE | FL_MOVES | FL_INTERPOLATES) \
    /* none, or a list of two lengths */ \
    X(TRANSLATE, "translate", FL_GRAMMAR(TRANSLATION), "none", "none", FL_REDO_COMPOSITE | FL_MOVES | FL_INTERPOLATES) \
    /* none or an angle */ \
    X(ROTATE, "rotate", FL_GRAMMAR(ROTATION), "none", "none", FL_REDO_COMPOSITE | FL_MOVES | FL_INTERPOLATES) \
    /* none, or a list of two numbers */ \
    X(SCALE, "scale", FL_GRAMMAR(SCALING), "none", "none", FL_REDO_COMPOSITE | FL_MOVES | FL_INTERPOLATES) \
    /* a list of two lengths */ \
    X(TRANSFORM_ORIGIN, "transform-origin", FL_GRAMMAR(ORIGIN), "", "50% 50%", FL_REDO_COMPOSITE | FL_INTERPOLATES) \
    /* transform if it names that; else opacity if it names that; else auto */ \
    X(WILL_CHANGE, "will-change", FL_GRAMMAR(HINTS), "auto", "auto", FL_REDO_COMPOSITE | FL_NOT_ANIMATED) \
    /* The rest are lists. A property's or an animation's name is a string, or the keyword all or none. An easing is a \
     * keyword (linear ease ease-in ease-out ease-in-out step-start step-end) or a function: cubic-bezier with four \
     * numbers; steps with a number and jump-start, jump-end, jump-none or jump-both; linear with an output and an \
     * input from 0 to 1 for each point, all numbers. */ \
    X(TRANSITION_PROPERTY, "transition-property", FL_TAKES_LIST | FL_GRAMMAR(NAME), "all none", "all", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(TRANSITION_DURATION, "transition-duration", FL_TAKES_LIST | FL_TAKES_TIME, "", "0s", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(TRANSITION_TIMING_FUNCTION, "transition-timing-function", FL_TAKES_LIST | FL_GRAMMAR(EASING), FL_EASINGS, "ease", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(TRANSITION_DELAY, "transition-delay", FL_TAKES_LIST | FL_TAKES_TIME | FL_TAKES_NEGATIVE, "", "0s", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_NAME, "animation-name", FL_TAKES_LIST | FL_GRAMMAR(NAME), "none", "none", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_DURATION, "animation-duration", FL_TAKES_LIST | FL_TAKES_TIME, "", "0s", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_TIMING_FUNCTION, "animation-timing-function", FL_TAKES_LIST | FL_GRAMMAR(EASING), FL_EASINGS, "ease", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_DELAY, "animation-delay", FL_TAKES_LIST | FL_TAKES_TIME | FL_TAKES_NEGATIVE, "", "0s", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_ITERATION_COUNT, "animation-iteration-count", FL_TAKES_LIST | FL_TAKES_NUMBER, "infinite", "1", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_DIRECTION, "animation-direction", FL_TAKES_LIST, "normal reverse alternate alternate-reverse", "normal", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_FILL_MODE, "animation-fill-mode", FL_TAKES_LIST, "none forwards backwards both", "none", FL_NOT_ANIMATED | FL_ENTANGLED) \
    X(ANIMATION_PLAY_STATE, "animation-play-state", FL_TAKES_LIST, "running paused", "running", FL_NOT_ANIMATED | FL_ENTANGLED)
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
    const char *keywords; /* separated by spaces */
    const char *initial;
    unsigned takes, traits;
} fl_property_row;

extern const fl_property_row fl_properties[FL_PROPERTY_COUNT];

typedef struct {
    fl_property property;
    fl_value value;
} fl_declaration;

/* An array of them, which releases their values. Its data is never NULL. */
GArray *fl_declarations_create(void);

/* What one name stands for: a property, or the properties of a shorthand. */
typedef struct {
    fl_declaration items[FL_PROPERTY_COUNT];
    size_t count;
} fl_expansion;

/* On FL_OK the caller owns the values, which are as written. An empty text gives the properties with
 * FL_KEY_UNKNOWN. FL_ERROR_UNSUPPORTED is an unknown property, and FL_ERROR_SYNTAX a value that it cannot
 * take. */
fl_status fl_parse_declaration(fl_span name, fl_span text, fl_expansion *parsed);

/* Any value, as written or computed, as CSS text. Release it with g_free(). */
char *fl_serialize_value(fl_property property, const fl_value *value);

#endif
