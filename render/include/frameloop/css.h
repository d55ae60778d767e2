/* CSS from outside: colours, inline and computed styles, selectors, media queries and style sheets.
 * docs/css.md lists what is supported. Strings that are returned as `char *` are released with free(). */
#ifndef FRAMELOOP_CSS_H
#define FRAMELOOP_CSS_H

#include "frameloop/dom.h"

FL_BEGIN_API

/* The most brackets, of any kind, inside each other. A sheet, a value or a selector with more stops the loop
 * with FL_ERROR_LIMIT. To a function that has no document, such a text is invalid. */
#define FL_MAX_CSS_DEPTH 64

/* Colours are 0xRRGGBBAA, not premultiplied. */

/* False unless the whole text is a colour. `currentcolor` is not one. */
bool fl_css_parse_color(const char *text, uint32_t *color);

#define FL_CSS_COLOR_TEXT_SIZE 32
/* "rgb(1, 2, 3)" or "rgba(1, 2, 3, 0.5)". With `as_hex`, as a canvas wants it, an opaque colour is "#010203".
 */
void fl_css_color_text(uint32_t color, bool as_hex, char text[FL_CSS_COLOR_TEXT_SIZE]);

/* Properties. Each supported name has a number from 0 up, which saves looking it up at every use. */

enum { FL_CSS_UNKNOWN_NAME = -1, FL_CSS_CUSTOM_NAME = -2 };

typedef struct {
    int number;
    const char *text;
    size_t length;
} fl_css_name;

/* It points into `text`. */
fl_css_name fl_css_find_name(const char *text, size_t length);
/* The longhands come first. Past the last name, the text is NULL. */
fl_css_name fl_css_name_at(int number);
size_t fl_css_longhand_count(void);

/* CSS.supports(), for a condition or a bare declaration. What is only approximated is not supported. */
bool fl_css_supports(const char *condition);
bool fl_css_supports_value(fl_css_name name, const char *value);
char *fl_css_escape(const char *text, size_t length);

/* An element's inline style. https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface */

/* As fl_node_set_style(), which also describes the status. It warns of what it cannot take. */
fl_status fl_inline_style_set(fl_node *element, fl_css_name name, const char *value, bool important);
/* "" if it is not set. */
char *fl_inline_style_get(const fl_node *element, fl_css_name name);
bool fl_inline_style_is_important(const fl_node *element, fl_css_name name);
size_t fl_inline_style_count(const fl_node *element);
/* The name of a longhand or a custom property, for an index below the count. */
const char *fl_inline_style_item(const fl_node *element, size_t index);
char *fl_inline_style_text(const fl_node *element);
void fl_inline_style_set_text(fl_node *element, const char *declarations);

/* As getComputedStyle(): brings styles up to date, and layout too if the value depends on it. `pseudo` is
 * NULL, or such as "::before". "" for an element that is not connected, and for what is unknown. */
char *fl_computed_style_get(fl_node *element, const char *pseudo, fl_css_name name);

/* Selectors. Each gives FL_ERROR_SYNTAX for a selector that is wrong or unsupported. */

typedef enum {
    FL_QUERY_ALL,     /* the node's descendants, in tree order */
    FL_QUERY_FIRST,   /* the first of those */
    FL_QUERY_SELF,    /* the node itself */
    FL_QUERY_CLOSEST, /* the nearest of it and its ancestors */
} fl_query_scope;

typedef FL_ARRAY(fl_node *) fl_query_result;

/* Appends the elements that match to `found`, whose items the caller frees. */
fl_status fl_node_query(fl_node *node, const char *selectors, fl_query_scope scope, fl_query_result *found);
/* The first descendant that matches; NULL if none does, or for a bad selector. */
fl_node *fl_node_query_first(fl_node *node, const char *selectors);

/* Media queries. https://drafts.csswg.org/cssom-view/#mediaquerylist */

typedef struct fl_media_list fl_media_list;

/* The detail of an FL_MEDIA_EVENT. */
typedef struct {
    const char *media;
    bool matches;
} fl_media_state;

/* Destroy it before its document. Its own listeners may. */
fl_media_list *fl_media_list_create(fl_document *document, const char *query);
void fl_media_list_destroy(fl_media_list *list);
fl_media_state fl_media_list_state(const fl_media_list *list);
/* Gets `change`, in the frame after its result has flipped. */
fl_target *fl_media_list_target(fl_media_list *list);

/* The style sheet of a <style> or a <link>, which has one only while it is connected. */

bool fl_node_has_sheet(const fl_node *owner);
size_t fl_sheet_rule_count(fl_node *owner);
/* FL_ERROR_ARGUMENT is an index out of range, and FL_ERROR_SYNTAX a text that is not one rule. */
fl_status fl_sheet_insert_rule(fl_node *owner, const char *rule, size_t index);
fl_status fl_sheet_delete_rule(fl_node *owner, size_t index);

FL_END_API

#endif
