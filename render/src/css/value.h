/* One small type for every CSS value, as written and as computed. */
#ifndef FL_CSS_VALUE_H
#define FL_CSS_VALUE_H

#include "css/scanner.h"

/* Keywords and function names. */
#define FL_KEYWORDS(X)                        \
    X(ABSOLUTE, "absolute")                   \
    X(ALL, "all")                             \
    X(ALTERNATE, "alternate")                 \
    X(ALTERNATE_REVERSE, "alternate-reverse") \
    X(ANYWHERE, "anywhere")                   \
    X(AUTO, "auto")                           \
    X(BACKWARDS, "backwards")                 \
    X(BASELINE, "baseline")                   \
    X(BLOCK, "block")                         \
    X(BOLD, "bold")                           \
    X(BORDER_BOX, "border-box")               \
    X(BOTH, "both")                           \
    X(BOTTOM, "bottom")                       \
    X(BREAK_ALL, "break-all")                 \
    X(BREAK_WORD, "break-word")               \
    X(CAPITALIZE, "capitalize")               \
    X(CENTER, "center")                       \
    X(CIRCLE, "circle")                       \
    X(CLIP, "clip")                           \
    X(CLOSEST_CORNER, "closest-corner")       \
    X(CLOSEST_SIDE, "closest-side")           \
    X(COLUMN, "column")                       \
    X(COLUMN_REVERSE, "column-reverse")       \
    X(CONTENT, "content")                     \
    X(CONTENT_BOX, "content-box")             \
    X(CUBIC_BEZIER, "cubic-bezier")           \
    X(CURRENT_COLOR, "currentcolor")          \
    X(DASHED, "dashed")                       \
    X(DOTTED, "dotted")                       \
    X(DOUBLE, "double")                       \
    X(EASE, "ease")                           \
    X(EASE_IN, "ease-in")                     \
    X(EASE_IN_OUT, "ease-in-out")             \
    X(EASE_OUT, "ease-out")                   \
    X(ELLIPSE, "ellipse")                     \
    X(END, "end")                             \
    X(FARTHEST_CORNER, "farthest-corner")     \
    X(FARTHEST_SIDE, "farthest-side")         \
    X(FIT_CONTENT, "fit-content")             \
    X(FIXED, "fixed")                         \
    X(FLEX, "flex")                           \
    X(FLEX_END, "flex-end")                   \
    X(FLEX_START, "flex-start")               \
    X(FLOW_ROOT, "flow-root")                 \
    X(FORWARDS, "forwards")                   \
    X(GROOVE, "groove")                       \
    X(HIDDEN, "hidden")                       \
    X(INFINITE, "infinite")                   \
    X(INHERIT, "inherit")                     \
    X(INITIAL, "initial")                     \
    X(INLINE, "inline")                       \
    X(INLINE_BLOCK, "inline-block")           \
    X(INLINE_FLEX, "inline-flex")             \
    X(INSET, "inset")                         \
    X(INSIDE, "inside")                       \
    X(ITALIC, "italic")                       \
    X(JUMP_BOTH, "jump-both")                 \
    X(JUMP_END, "jump-end")                   \
    X(JUMP_NONE, "jump-none")                 \
    X(JUMP_START, "jump-start")               \
    X(LEFT, "left")                           \
    X(LINE_THROUGH, "line-through")           \
    X(LINEAR, "linear")                       \
    X(LINEAR_GRADIENT, "linear-gradient")     \
    X(LIST_ITEM, "list-item")                 \
    X(LOWERCASE, "lowercase")                 \
    X(MATRIX, "matrix")                       \
    X(MATRIX_3D, "matrix3d")                  \
    X(MAX_CONTENT, "max-content")             \
    X(MIDDLE, "middle")                       \
    X(MIN_CONTENT, "min-content")             \
    X(NONE, "none")                           \
    X(NORMAL, "normal")                       \
    X(NOWRAP, "nowrap")                       \
    X(OPACITY, "opacity")                     \
    X(OUTSET, "outset")                       \
    X(OUTSIDE, "outside")                     \
    X(OVERLINE, "overline")                   \
    X(PAUSED, "paused")                       \
    X(PERSPECTIVE, "perspective")             \
    X(PRE, "pre")                             \
    X(PRE_LINE, "pre-line")                   \
    X(PRE_WRAP, "pre-wrap")                   \
    X(RADIAL_GRADIENT, "radial-gradient")     \
    X(RELATIVE, "relative")                   \
    X(REVERSE, "reverse")                     \
    X(RIDGE, "ridge")                         \
    X(RIGHT, "right")                         \
    X(ROTATE, "rotate")                       \
    X(ROTATE_3D, "rotate3d")                  \
    X(ROTATE_X, "rotatex")                    \
    X(ROTATE_Y, "rotatey")                    \
    X(ROTATE_Z, "rotatez")                    \
    X(ROW, "row")                             \
    X(ROW_REVERSE, "row-reverse")             \
    X(RUNNING, "running")                     \
    X(SCALE, "scale")                         \
    X(SCALE_3D, "scale3d")                    \
    X(SCALE_X, "scalex")                      \
    X(SCALE_Y, "scaley")                      \
    X(SCALE_Z, "scalez")                      \
    X(SCROLL, "scroll")                       \
    X(SKEW, "skew")                           \
    X(SKEW_X, "skewx")                        \
    X(SKEW_Y, "skewy")                        \
    X(SOLID, "solid")                         \
    X(SPACE_AROUND, "space-around")           \
    X(SPACE_BETWEEN, "space-between")         \
    X(SPACE_EVENLY, "space-evenly")           \
    X(START, "start")                         \
    X(STATIC, "static")                       \
    X(STEP_END, "step-end")                   \
    X(STEP_START, "step-start")               \
    X(STEPS, "steps")                         \
    X(STRETCH, "stretch")                     \
    X(SUB, "sub")                             \
    X(SUPER, "super")                         \
    X(TEXT_BOTTOM, "text-bottom")             \
    X(TEXT_TOP, "text-top")                   \
    X(TOP, "top")                             \
    X(TRANSFORM, "transform")                 \
    X(TRANSLATE, "translate")                 \
    X(TRANSLATE_3D, "translate3d")            \
    X(TRANSLATE_X, "translatex")              \
    X(TRANSLATE_Y, "translatey")              \
    X(TRANSLATE_Z, "translatez")              \
    X(UNDERLINE, "underline")                 \
    X(UPPERCASE, "uppercase")                 \
    X(VISIBLE, "visible")                     \
    X(WRAP, "wrap")                           \
    X(WRAP_REVERSE, "wrap-reverse")

typedef enum {
    FL_KEY_UNKNOWN,
#define X(id, name) FL_KEY_##id,
    FL_KEYWORDS(X)
#undef X
} fl_keyword;

fl_keyword fl_keyword_find(fl_span name);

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

/* A computed length is in the first two. */
typedef enum { FL_UNIT_PX, FL_UNIT_PERCENT, FL_UNIT_EM, FL_UNIT_REM, FL_UNIT_VW, FL_UNIT_VH } fl_unit;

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
        float percent; /* a length is `number` of its unit, plus this share of whatever it refers to */
        fl_color color;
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

/* A computed length in pixels. With a percentage of an unknown (NAN) base, it is NAN too. */
static inline float fl_length_px(const fl_value *length, float base) {
    return length->unit == FL_UNIT_PX ? length->number : length->number + length->percent * base / 100;
}

/* These two give false when memory runs out. The list takes over its items, even then. */
bool fl_value_make_string(fl_span text, fl_value *made);
bool fl_value_make_list(fl_value *items, size_t count, fl_value *made);

static inline fl_value fl_value_retain(fl_value value) {
    if (value.type == FL_VALUE_STRING)
        value.string->references++;
    else if (fl_value_has_list(&value))
        value.list->references++;
    return value;
}

void fl_value_release(fl_value value);
bool fl_value_equals(const fl_value *a, const fl_value *b);

#endif
