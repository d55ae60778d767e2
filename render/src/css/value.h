/* One small type for every CSS value, as written and as computed. */
#ifndef FL_CSS_VALUE_H
#define FL_CSS_VALUE_H

#include "css/scanner.h"

/* Keywords and function names, in the order of strcmp(). */
#define FL_KEYWORDS(X)                              \
    X(ABSOLUTE, "absolute")                         \
    X(ALL, "all")                                   \
    X(ALTERNATE, "alternate")                       \
    X(ALTERNATE_REVERSE, "alternate-reverse")       \
    X(ANYWHERE, "anywhere")                         \
    X(ATTR, "attr")                                 \
    X(AUTO, "auto")                                 \
    X(BACKWARDS, "backwards")                       \
    X(BASELINE, "baseline")                         \
    X(BLOCK, "block")                               \
    X(BOLD, "bold")                                 \
    X(BOLDER, "bolder")                             \
    X(BORDER_BOX, "border-box")                     \
    X(BOTH, "both")                                 \
    X(BOTTOM, "bottom")                             \
    X(BREAK_ALL, "break-all")                       \
    X(BREAK_WORD, "break-word")                     \
    X(CALC, "calc")                                 \
    X(CAPITALIZE, "capitalize")                     \
    X(CENTER, "center")                             \
    X(CIRCLE, "circle")                             \
    X(CLAMP, "clamp")                               \
    X(CLIP, "clip")                                 \
    X(CLOSEST_CORNER, "closest-corner")             \
    X(CLOSEST_SIDE, "closest-side")                 \
    X(COLUMN, "column")                             \
    X(COLUMN_REVERSE, "column-reverse")             \
    X(CONTENT, "content")                           \
    X(CONTENT_BOX, "content-box")                   \
    X(CUBIC_BEZIER, "cubic-bezier")                 \
    X(CURRENT_COLOR, "currentcolor")                \
    X(DASHED, "dashed")                             \
    X(DECIMAL, "decimal")                           \
    X(DECIMAL_LEADING_ZERO, "decimal-leading-zero") \
    X(DISC, "disc")                                 \
    X(DOTTED, "dotted")                             \
    X(DOUBLE, "double")                             \
    X(EASE, "ease")                                 \
    X(EASE_IN, "ease-in")                           \
    X(EASE_IN_OUT, "ease-in-out")                   \
    X(EASE_OUT, "ease-out")                         \
    X(ELLIPSE, "ellipse")                           \
    X(ELLIPSIS, "ellipsis")                         \
    X(END, "end")                                   \
    X(FARTHEST_CORNER, "farthest-corner")           \
    X(FARTHEST_SIDE, "farthest-side")               \
    X(FIT_CONTENT, "fit-content")                   \
    X(FIXED, "fixed")                               \
    X(FLEX, "flex")                                 \
    X(FLEX_END, "flex-end")                         \
    X(FLEX_START, "flex-start")                     \
    X(FLOW_ROOT, "flow-root")                       \
    X(FORWARDS, "forwards")                         \
    X(GROOVE, "groove")                             \
    X(HIDDEN, "hidden")                             \
    X(INFINITE, "infinite")                         \
    X(INHERIT, "inherit")                           \
    X(INITIAL, "initial")                           \
    X(INLINE, "inline")                             \
    X(INLINE_BLOCK, "inline-block")                 \
    X(INLINE_FLEX, "inline-flex")                   \
    X(INSET, "inset")                               \
    X(INSIDE, "inside")                             \
    X(ITALIC, "italic")                             \
    X(JUMP_BOTH, "jump-both")                       \
    X(JUMP_END, "jump-end")                         \
    X(JUMP_NONE, "jump-none")                       \
    X(JUMP_START, "jump-start")                     \
    X(JUSTIFY, "justify")                           \
    X(LARGE, "large")                               \
    X(LARGER, "larger")                             \
    X(LEFT, "left")                                 \
    X(LIGHTER, "lighter")                           \
    X(LINE_THROUGH, "line-through")                 \
    X(LINEAR, "linear")                             \
    X(LINEAR_GRADIENT, "linear-gradient")           \
    X(LIST_ITEM, "list-item")                       \
    X(LOWER_ALPHA, "lower-alpha")                   \
    X(LOWER_ROMAN, "lower-roman")                   \
    X(LOWERCASE, "lowercase")                       \
    X(MATRIX, "matrix")                             \
    X(MATRIX_3D, "matrix3d")                        \
    X(MAX, "max")                                   \
    X(MAX_CONTENT, "max-content")                   \
    X(MEDIUM, "medium")                             \
    X(MIDDLE, "middle")                             \
    X(MIN, "min")                                   \
    X(MIN_CONTENT, "min-content")                   \
    X(NONE, "none")                                 \
    X(NORMAL, "normal")                             \
    X(NOWRAP, "nowrap")                             \
    X(OPACITY, "opacity")                           \
    X(OUTSET, "outset")                             \
    X(OUTSIDE, "outside")                           \
    X(OVERLINE, "overline")                         \
    X(PAUSED, "paused")                             \
    X(PERSPECTIVE, "perspective")                   \
    X(PRE, "pre")                                   \
    X(PRE_LINE, "pre-line")                         \
    X(PRE_WRAP, "pre-wrap")                         \
    X(RADIAL_GRADIENT, "radial-gradient")           \
    X(RELATIVE, "relative")                         \
    X(REVERSE, "reverse")                           \
    X(REVERT, "revert")                             \
    X(RIDGE, "ridge")                               \
    X(RIGHT, "right")                               \
    X(ROTATE, "rotate")                             \
    X(ROTATE_3D, "rotate3d")                        \
    X(ROTATE_X, "rotatex")                          \
    X(ROTATE_Y, "rotatey")                          \
    X(ROTATE_Z, "rotatez")                          \
    X(ROW, "row")                                   \
    X(ROW_REVERSE, "row-reverse")                   \
    X(RUNNING, "running")                           \
    X(SCALE, "scale")                               \
    X(SCALE_3D, "scale3d")                          \
    X(SCALE_X, "scalex")                            \
    X(SCALE_Y, "scaley")                            \
    X(SCALE_Z, "scalez")                            \
    X(SCROLL, "scroll")                             \
    X(SKEW, "skew")                                 \
    X(SKEW_X, "skewx")                              \
    X(SKEW_Y, "skewy")                              \
    X(SMALL, "small")                               \
    X(SMALLER, "smaller")                           \
    X(SMOOTH, "smooth")                             \
    X(SOLID, "solid")                               \
    X(SPACE_AROUND, "space-around")                 \
    X(SPACE_BETWEEN, "space-between")               \
    X(SPACE_EVENLY, "space-evenly")                 \
    X(SQUARE, "square")                             \
    X(START, "start")                               \
    X(STATIC, "static")                             \
    X(STEP_END, "step-end")                         \
    X(STEP_START, "step-start")                     \
    X(STEPS, "steps")                               \
    X(STICKY, "sticky")                             \
    X(STRETCH, "stretch")                           \
    X(SUB, "sub")                                   \
    X(SUPER, "super")                               \
    X(TEXT_BOTTOM, "text-bottom")                   \
    X(TEXT_TOP, "text-top")                         \
    X(THICK, "thick")                               \
    X(THIN, "thin")                                 \
    X(TOP, "top")                                   \
    X(TRANSFORM, "transform")                       \
    X(TRANSLATE, "translate")                       \
    X(TRANSLATE_3D, "translate3d")                  \
    X(TRANSLATE_X, "translatex")                    \
    X(TRANSLATE_Y, "translatey")                    \
    X(TRANSLATE_Z, "translatez")                    \
    X(UNDERLINE, "underline")                       \
    X(UNSET, "unset")                               \
    X(UPPER_ALPHA, "upper-alpha")                   \
    X(UPPER_ROMAN, "upper-roman")                   \
    X(UPPERCASE, "uppercase")                       \
    X(VAR, "var")                                   \
    X(VISIBLE, "visible")                           \
    X(WRAP, "wrap")                                 \
    X(WRAP_REVERSE, "wrap-reverse")                 \
    X(X_LARGE, "x-large")                           \
    X(X_SMALL, "x-small")                           \
    X(XX_LARGE, "xx-large")                         \
    X(XX_SMALL, "xx-small")                         \
    X(XXX_LARGE, "xxx-large")

typedef enum {
    FL_KEY_UNKNOWN,
#define X(id, name) FL_KEY_##id,
    FL_KEYWORDS(X)
#undef X
} fl_keyword;

fl_keyword fl_keyword_find(fl_span name);
const char *fl_keyword_name(fl_keyword keyword);

/* 0xRRGGBBAA, not premultiplied. */
typedef uint32_t fl_color;

typedef enum {
    FL_VALUE_KEYWORD,
    FL_VALUE_NUMBER,
    FL_VALUE_LENGTH,
    FL_VALUE_ANGLE, /* in degrees */
    FL_VALUE_TIME,  /* in milliseconds */
    FL_VALUE_COLOR,
    FL_VALUE_STRING,
    FL_VALUE_LIST,
    FL_VALUE_FUNCTION, /* a keyword, and a list of arguments */
} fl_value_type;

/* A computed length is in the first two. The units after FL_LENGTH_UNITS only tell how an angle or a time was
 * written: its number is in degrees or milliseconds all the same. */
typedef enum {
    FL_UNIT_PX,
    FL_UNIT_PERCENT,
    FL_UNIT_EM,
    FL_UNIT_REM,
    FL_UNIT_VW,
    FL_UNIT_VH,
    FL_UNIT_VMIN,
    FL_UNIT_VMAX,
    FL_UNIT_CH,
    FL_UNIT_EX,
    FL_UNIT_PT,
    FL_UNIT_PC,
    FL_UNIT_IN,
    FL_UNIT_CM,
    FL_UNIT_MM,
    FL_UNIT_Q,
    FL_LENGTH_UNITS,
    FL_UNIT_RAD,
    FL_UNIT_GRAD,
    FL_UNIT_TURN,
    FL_UNIT_MS,
} fl_unit;

/* Strings and lists are shared, counted and never changed. They stay on the page's thread. */
typedef struct {
    size_t references;
    char text[];
} fl_value_string;

typedef struct fl_value_list fl_value_list;

typedef struct {
    uint8_t type, unit;
    uint16_t keyword;
    float number;
    union {
        struct {
            float percent; /* a length is `number` of its unit, plus this share of whatever it refers to */
            /* A computed percentage whose keyword is `min` or `max` is that of this and the sum. With `clamp`
             * the share alone lies between `number` and this. */
            float bound;
        };
        struct {
            fl_color color;
            uint32_t
                spelling; /* a GQuark: a colour's name, or the word that a keyword was read for. Else 0 */
        };
        fl_value_string *string;
        fl_value_list *list;
    };
} fl_value;

struct fl_value_list {
    uint32_t references, count;
    fl_value items[];
};

static inline fl_value fl_value_keyword(fl_keyword keyword) {
    return (fl_value){.type = FL_VALUE_KEYWORD, .keyword = (uint16_t)keyword};
}

static inline fl_value fl_value_px(float px) {
    return (fl_value){.type = FL_VALUE_LENGTH, .number = px};
}

static inline bool fl_value_is(const fl_value *value, fl_keyword keyword) {
    return value->type == FL_VALUE_KEYWORD && value->keyword == keyword;
}

static inline bool fl_value_has_list(const fl_value *value) {
    return value->type >= FL_VALUE_LIST;
}

/* How many items or arguments it has; 0 for any other value. */
static inline size_t fl_value_count(const fl_value *value) {
    return fl_value_has_list(value) ? value->list->count : 0;
}

static inline fl_value fl_value_number(float number) {
    return (fl_value){.type = FL_VALUE_NUMBER, .number = number};
}

static inline fl_value fl_value_percent(float percent) {
    return (fl_value){.type = FL_VALUE_LENGTH, .unit = FL_UNIT_PERCENT, .percent = percent};
}

float fl_bounded_length_px(const fl_value *length, float base);

/* A computed length in pixels. With a percentage of an unknown (NAN) base, it is NAN too. */
static inline float fl_length_px(const fl_value *length, float base) {
    if (length->unit == FL_UNIT_PX)
        return length->number;
    return length->keyword ? fl_bounded_length_px(length, base)
                           : length->number + length->percent * base / 100;
}

fl_value fl_value_string_of(fl_span text);
/* These two take over the items. */
fl_value fl_value_list_of(fl_value *items, size_t count);
fl_value fl_value_function_of(fl_keyword name, fl_value *arguments, size_t count);

static inline fl_value fl_value_retain(fl_value value) {
    if (value.type == FL_VALUE_STRING)
        value.string->references++;
    else if (fl_value_has_list(&value))
        value.list->references++;
    return value;
}

void fl_value_free(fl_value value);

static inline void fl_value_release(fl_value value) {
    if (value.type == FL_VALUE_STRING ? --value.string->references == 0
                                      : fl_value_has_list(&value) && --value.list->references == 0)
        fl_value_free(value);
}

/* Takes over `value`. */
static inline void fl_value_replace(fl_value *place, fl_value value) {
    fl_value_release(*place);
    *place = value;
}

/* A list or a function like this one, with a new reference from `change` in the place of each item. */
fl_value fl_value_map(const fl_value *value, fl_value (*change)(const fl_value *item, const void *data),
                      const void *data);

bool fl_value_equals(const fl_value *a, const fl_value *b);

#endif
