/* Blocks of declarations, in rules and in inline styles. */
#ifndef FL_CSS_BLOCK_H
#define FL_CSS_BLOCK_H

#include "css/names.h"
#include "dom/document_state.h"

/* A longhand, a custom property, or one that is kept as text and has no effect. */
typedef struct {
    int number;     /* as in fl_css_name */
    int16_t source; /* the name that it was written with */
    bool important;
    bool has_changed; /* in an inline style, since the element was last styled */
    char *name;       /* of a custom property */
    fl_value value;
} fl_entry;

typedef FL_ARRAY(fl_entry) fl_block;

struct fl_inline_style {
    fl_block block;
    size_t unchanged;        /* so many of the first entries have not changed, and need no visit */
    fl_value last_transform; /* the one before the present, whose memory serves for the next */
    bool attribute_is_stale;
};

/* Where a text comes from, for the warnings about it. */
typedef struct {
    fl_document *document;
    fl_origin origin;
    const char *counted; /* the place in the text that has the origin's line; NULL if all of it has */
    bool is_ours;        /* it is the default sheet, which gives no warnings */
} fl_css_source;

/* Says that `what`, such as "selector", is ignored or approximated. Calls go through the text in order. */
void fl_warn_of(fl_css_source *source, const char *what, fl_span text, const char *outcome);
/* False, having refused it, for a text that is nested too deeply. */
bool fl_css_admits(const fl_css_source *source, fl_span text);
fl_origin fl_origin_of(fl_css_source *source, const char *place);

static inline bool fl_entry_is_longhand(const fl_entry *entry) {
    return entry->number >= 0 && entry->number < FL_PROPERTY_COUNT;
}

/* What one declaration sets. */
typedef struct {
    fl_entry items[FL_PROPERTY_COUNT];
    size_t count;
} fl_entries;

/* It warns of what it cannot take. The caller owns the entries, of which a property that has no effect gives
 * one along with FL_ERROR_UNSUPPORTED. */
fl_status fl_parse_entries(fl_css_source *source, fl_css_name name, fl_span value, bool important,
                           fl_entries *parsed);
/* The same for "name: value !important", which it takes along with its semicolon. */
fl_status fl_read_declaration(fl_css_source *source, fl_scanner *scanner, fl_entries *parsed);
/* "!important" is cut off. */
bool fl_take_importance(fl_span *value);

fl_entry *fl_block_find(const fl_block *block, fl_css_name name);
/* Takes over the entry. */
void fl_block_append(fl_document *document, fl_block *block, fl_entry entry);
void fl_entry_release(fl_entry *entry);
void fl_block_release(fl_block *block);
fl_css_name fl_entry_name(const fl_entry *entry);

#endif
