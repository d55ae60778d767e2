/* The names that a declaration can have, and how each is read and written. Longhands are numbered as
 * fl_property, and shorthands follow them. */
#ifndef FL_CSS_NAMES_H
#define FL_CSS_NAMES_H

#include "css/parse_value.h"
#include "frameloop/css.h"

typedef enum {
    FL_FORM_SIDES, /* a value for each longhand; one that is left out copies the opposite side's */
    FL_FORM_PARTS, /* in any order. Each part sets `sides` longhands */
    FL_FORM_FIRST, /* of two values, only the first has a longhand here */
    FL_FORM_RADII,
    FL_FORM_FLEX,
    FL_FORM_FONT,
    FL_FORM_BACKGROUND,
    FL_FORM_LAYERS, /* parts in any order, in a list */
    FL_FORM_ALL,
    FL_FORM_COUNT
} fl_shorthand_form;

enum { FL_MOST_LONGHANDS = 12 };

typedef struct {
    const char *name;
    fl_shorthand_form form;
    enum {
        FL_GROUPS,         /* cssText uses it wherever its longhands are set */
        FL_GROUPS_ITS_OWN, /* only where it set them, since it has others that we lack */
        FL_NEVER_GROUPS,
    } grouping;
    uint8_t count, sides;
    fl_property longhands[FL_MOST_LONGHANDS];
} fl_shorthand;

/* shorthands.c. Of two that share longhands, cssText prefers the earlier. */
extern const fl_shorthand fl_shorthands[];
extern const size_t fl_shorthand_count;
/* `values` start as the keyword `initial`, and the caller releases them either way. */
bool fl_parse_shorthand(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values);

/* inert.c. Properties that have no effect. An inline style keeps them as text, and their numbers follow those
 * of the shorthands. */
typedef struct {
    const char *name, *initial;
} fl_inert_property;

extern const fl_inert_property fl_inert_properties[];
extern const size_t fl_inert_count;

static inline bool fl_name_has_longhands(int name) {
    return name >= 0 && (size_t)name < FL_PROPERTY_COUNT + fl_shorthand_count;
}

/* properties.c */

#define FL_CSS_WIDE_KEYWORDS "inherit initial unset revert revert-layer~revert"

/* The longhands of a name, with FL_KEY_UNKNOWN for values. */
void fl_expand_name(int name, fl_expansion *expansion);
/* As fl_parse_declaration(). A value with var() in it is kept as text: see fl_value_is_pending(). */
fl_status fl_parse_named(int name, fl_scanner *scanner, fl_expansion *parsed);
void fl_expansion_release(fl_expansion *expansion);
fl_value fl_initial_value(fl_property property);
bool fl_value_is_css_wide(const fl_value *value);
/* Whether the text could be a custom property's value, and whether it has a var(). */
bool fl_check_tokens(fl_span text, bool *has_var);

/* A string with the whole declaration's value. Its `number` is that of the declaration's name. */
static inline bool fl_value_is_pending(const fl_value *value) {
    return value->type == FL_VALUE_STRING && value->keyword == FL_KEY_VAR;
}

/* serialize.c */
void fl_append_number(GString *text, double number);
void fl_append_value(GString *text, fl_property property, const fl_value *value);

/* serialize_shorthand.c. The value of any name, from those of its longhands. False, having appended nothing,
 * if it cannot express them. */
bool fl_append_named(GString *text, int name, const fl_expansion *longhands, bool computed);

#endif
