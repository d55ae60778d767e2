/* Style sheets, as trees of rules. */
#ifndef FL_CSS_SHEET_H
#define FL_CSS_SHEET_H

#include "css/block.h"
#include "css/selector.h"

typedef enum {
    FL_RULE_GROUP, /* it only holds others, or nothing if it is not supported */
    FL_RULE_STYLE, /* one run of declarations. A rule as written is a group of these and of its nested rules
                    */
    FL_RULE_MEDIA,
    FL_RULE_LAYER,
    FL_RULE_KEYFRAMES,
} fl_rule_kind;

typedef struct fl_rule {
    fl_rule_kind kind;
    char *text;          /* media queries, or a name; NULL for a layer that has none */
    GPtrArray *children; /* NULL if there are none */
    fl_selectors *selectors;
    fl_block block;
    GArray *keyframes, *declarations; /* of fl_css_keyframe, and of the fl_declaration that those point at */
} fl_rule;

/* That of a <style> or a <link>. */
struct fl_sheet {
    GList link;   /* among the styler's; its data is the element */
    char *origin; /* the text or the URL that it was made from */
    char *media;
    fl_rule *rules;   /* a group; NULL until its file has come */
    fl_rule *awaited; /* the same, until then */
};

/* sheet.c. A group of all the rules in the text. */
fl_rule *fl_parse_sheet(fl_css_source source, fl_span text);
/* The same for a file. NULL, after a warning, if it cannot be read. */
fl_rule *fl_load_sheet(fl_document *document, fl_origin origin, const char *url);
/* Accepts NULL. */
void fl_rule_free(void *rule);
GPtrArray *fl_children_of(fl_rule *group);

/* default_sheet.c */
fl_rule *fl_parse_default_sheet(fl_document *document);
/* Attributes that stand for declarations, such as `width`. A row is for those tags, and the last has NULL. */
typedef struct {
    const char *attribute, *tags;
    fl_property property;
} fl_hint;

extern const fl_hint fl_hints[];

#endif
