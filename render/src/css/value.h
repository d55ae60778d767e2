/* One small type for every CSS value, as written and as computed. */
#ifndef FL_CSS_VALUE_H
#define FL_CSS_VALUE_H

#include "css/scanner.h"

/* Keywords and function names. */
#define FL_KEYWORDS(X)               \
    X(ABSOLUTE, "absolute")          \
    X(AUTO, "auto")                  \
    X(BLOCK, "block")                \
    X(BOLD, "bold")                  \
    X(BORDER_BOX, "border-box")      \
    X(CENTER, "center")              \
    X(CONTENT_BOX, "content-box")    \
    X(CURRENT_COLOR, "currentcolor") \
    X(INHERIT, "inherit")            \
    X(INITIAL, "initial")            \
    X(LEFT, "left")                  \
    X(NONE, "none")                  \
    X(NORMAL, "normal")              \
    X(NOWRAP, "nowrap")              \
    X(PRE, "pre")                    \
    X(RELATIVE, "relative")          \
    X(RIGHT, "right")                \
    X(ROTATE, "rotate")              \
    X(SCALE, "scale")                \
    X(SCALE_X, "scalex")             \
    X(SCALE_Y, "scaley")             \
    X(STATIC, "static")              \
    X(TRANSLATE, "translate")        \
    X(TRANSLATE_X, "translatex")     \
    X(TRANSLATE_Y, "translatey")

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
