/* One row for each CSS property. Its number, parser, initial value and invalidation all come from here. */
#ifndef FL_CSS_PROPERTIES_H
#define FL_CSS_PROPERTIES_H

#include "css/value.h"

/* What a property accepts, besides its keywords. */
enum {
    FL_TAKES_LENGTH = 1 << 0, /* or a percentage */
    FL_TAKES_NUMBER = 1 << 1,
    FL_TAKES_NEGATIVE = 1 << 2,
    FL_TAKES_ANGLE = 1 << 3,
    FL_TAKES_COLOR = 1 << 4,
    FL_TAKES_FAMILIES = 1 << 5,
    FL_TAKES_TRANSFORMS = 1 << 6,
    FL_TAKES_WEIGHT = 1 << 7 | FL_TAKES_NUMBER, /* from 1 to 1000 */
    FL_TAKES_OFFSET = FL_TAKES_LENGTH | FL_TAKES_NEGATIVE,
};

/* The first stage that a change must redo, and two more traits. */
enum {
    FL_REDO_COMPOSITE = 1 << 0,
    FL_REDO_PAINT = 1 << 1,
    FL_REDO_LAYOUT = 1 << 2,
    FL_REDO_TEXT = 1 << 3,
    FL_INHERITED = 1 << 4,
    FL_MOVES = 1 << 5, /* a change counts as an update of an animation */
    FL_REDO_GEOMETRY = FL_REDO_LAYOUT | FL_MOVES,
    FL_REDO_FONT = FL_REDO_TEXT | FL_INHERITED,
};

/* The four sides, or corners, of a property are in a row, in the order of its shorthand. */
/* clang-format off */
#define FL_PROPERTIES(X) /* id, name, takes, keywords, initial, traits */ \
    X(FONT_SIZE,        "font-size",        FL_TAKES_LENGTH,   "",                         "16px",        FL_REDO_FONT) \
    X(FONT_FAMILY,      "font-family",      FL_TAKES_FAMILIES, "",                         "serif",       FL_REDO_FONT) \
    X(FONT_WEIGHT,      "font-weight",      FL_TAKES_WEIGHT,   "normal bold",              "400",         FL_REDO_FONT) \
    X(WHITE_SPACE,      "white-space",      0,                 "normal nowrap pre",        "normal",      FL_REDO_FONT) \
    X(LINE_HEIGHT,      "line-height",      FL_TAKES_LENGTH | FL_TAKES_NUMBER, "normal",   "normal",      FL_REDO_LAYOUT | FL_INHERITED) \
    X(TEXT_ALIGN,       "text-align",       0,                 "left center right",        "left",        FL_REDO_LAYOUT | FL_INHERITED) \
    X(COLOR,            "color",            FL_TAKES_COLOR,    "",                         "black",       FL_REDO_PAINT | FL_INHERITED) \
    X(DISPLAY,          "display",          0,                 "block none",               "block",       FL_REDO_LAYOUT) \
    X(POSITION,         "position",         0,                 "static relative absolute", "static",      FL_REDO_LAYOUT) \
    X(BOX_SIZING,       "box-sizing",       0,                 "content-box border-box",   "content-box", FL_REDO_LAYOUT) \
    X(TOP,              "top",              FL_TAKES_OFFSET,   "auto",                     "auto",        FL_REDO_GEOMETRY) \
    X(RIGHT,            "right",            FL_TAKES_OFFSET,   "auto",                     "auto",        FL_REDO_GEOMETRY) \
    X(BOTTOM,           "bottom",           FL_TAKES_OFFSET,   "auto",                     "auto",        FL_REDO_GEOMETRY) \
    X(LEFT,             "left",             FL_TAKES_OFFSET,   "auto",                     "auto",        FL_REDO_GEOMETRY) \
    X(WIDTH,            "width",            FL_TAKES_LENGTH,   "auto",                     "auto",        FL_REDO_GEOMETRY) \
    X(HEIGHT,           "height",           FL_TAKES_LENGTH,   "auto",                     "auto",        FL_REDO_GEOMETRY) \
    X(MARGIN_TOP,       "margin-top",       FL_TAKES_OFFSET,   "auto",                     "0",           FL_REDO_GEOMETRY) \
    X(MARGIN_RIGHT,     "margin-right",     FL_TAKES_OFFSET,   "auto",                     "0",           FL_REDO_GEOMETRY) \
    X(MARGIN_BOTTOM,    "margin-bottom",    FL_TAKES_OFFSET,   "auto",                     "0",           FL_REDO_GEOMETRY) \
    X(MARGIN_LEFT,      "margin-left",      FL_TAKES_OFFSET,   "auto",                     "0",           FL_REDO_GEOMETRY) \
    X(PADDING_TOP,      "padding-top",      FL_TAKES_LENGTH,   "",                         "0",           FL_REDO_GEOMETRY) \
    X(PADDING_RIGHT,    "padding-right",    FL_TAKES_LENGTH,   "",                         "0",           FL_REDO_GEOMETRY) \
    X(PADDING_BOTTOM,   "padding-bottom",   FL_TAKES_LENGTH,   "",                         "0",           FL_REDO_GEOMETRY) \
    X(PADDING_LEFT,     "padding-left",     FL_TAKES_LENGTH,   "",                         "0",           FL_REDO_GEOMETRY) \
    X(BACKGROUND_COLOR, "background-color", FL_TAKES_COLOR,    "",                         "transparent", FL_REDO_PAINT) \
    X(RADIUS_TOP_LEFT,     "border-top-left-radius",     FL_TAKES_LENGTH, "",              "0",           FL_REDO_PAINT) \
    X(RADIUS_TOP_RIGHT,    "border-top-right-radius",    FL_TAKES_LENGTH, "",              "0",           FL_REDO_PAINT) \
    X(RADIUS_BOTTOM_RIGHT, "border-bottom-right-radius", FL_TAKES_LENGTH, "",              "0",           FL_REDO_PAINT) \
    X(RADIUS_BOTTOM_LEFT,  "border-bottom-left-radius",  FL_TAKES_LENGTH, "",              "0",           FL_REDO_PAINT) \
    X(TRANSFORM,        "transform",        FL_TAKES_TRANSFORMS, "none",                   "none",        FL_REDO_COMPOSITE | FL_MOVES) \
    X(OPACITY,          "opacity",          FL_TAKES_NUMBER | FL_TAKES_NEGATIVE, "",       "1",           FL_REDO_COMPOSITE | FL_MOVES)
/* clang-format on */

typedef enum {
#define X(id, ...) FL_CSS_##id,
    FL_PROPERTIES(X)
#undef X
        FL_PROPERTY_COUNT
} fl_property;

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

/* What one name stands for: a property, or the properties of a shorthand. */
typedef struct {
    fl_declaration items[FL_PROPERTY_COUNT];
    size_t count;
} fl_expansion;

/* On FL_OK the caller owns the values. An empty value gives the properties with FL_KEY_UNKNOWN. */
fl_status fl_parse_declaration(fl_span name, fl_span text, fl_expansion *parsed);

#endif
