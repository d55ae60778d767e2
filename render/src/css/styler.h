/* The style stage's state, shared by the files of this folder. */
#ifndef FL_CSS_STYLER_H
#define FL_CSS_STYLER_H

#include "css/sheet.h"

typedef struct fl_cascade_layer fl_cascade_layer;

/* One selector of a rule that applies. */
typedef struct {
    const fl_selector *selector;
    const fl_block *block;
    const fl_cascade_layer *layer; /* NULL for the default sheet */
    uint64_t ancestors;            /* key bits that the element's ancestors must have between them */
    uint32_t rank;                 /* of its layer. The default sheet's is 0 */
    uint32_t next;                 /* filed under the same key: one more than its index, or 0 */
} fl_indexed_rule;

/* The key of the rules that have none. */
enum { FL_NO_KEY = 2 };

/* The rules that apply, arranged for finding. It points into the sheets, and is made again after they change.
 */
typedef struct {
    bool is_current, has_media;
    GArray *rules;      /* in the order written */
    fl_map first_rules; /* by key, as `next` */
    GHashTable *keyframes;
    GArray *effects; /* invalidation.c's */
    fl_map effects_by_key;
} fl_rule_index;

struct fl_styler {
    fl_style initial;
    fl_rule *default_sheet; /* made on first use, when it is known whether the document has quirks */
    bool has_quirks;
    GQueue sheets, media_lists;
    fl_rule_index index;
    bool selects_by_style; /* some selector reads the `style` attribute */
    bool uses_viewport, uses_root_size;
    float root_size, scale;
    fl_map refused;                      /* the properties for which a script's value has been warned of */
    GPtrArray *matched, *custom, *inert; /* the cascade's scratch space */
    fl_sibling_memo *memo;               /* during a pass; else NULL */
};

/* rule_index.c */
/* The sheets, or which of their rules apply, have changed. */
void fl_note_rules(fl_document *document);
const fl_rule_index *fl_current_rules(fl_document *document);
void fl_rule_index_release(fl_rule_index *index);

/* invalidation.c */
/* Files which changes can alter what the selector matches, and how far from them. */
void fl_index_effects(fl_document *document, const fl_selector *selector);
/* Something about the element has changed, which has this key. */
void fl_invalidate_by_key(fl_node *element, uint64_t key);
/* The same from inside the style stage, while it is at that element. It only adds to the element's reach. */
void fl_extend_reach(fl_node *element, uint64_t key);
void fl_add_reach(fl_style_reach *reach, const fl_style_reach *more);
#define FL_POSITION_KEY fl_key_of(':', fl_span_of("position"))

/* inline_style.c. The attribute has been set or removed. */
void fl_read_style_attribute(fl_node *element);

/* content.c. Release the text with g_free(). NULL if there is to be no such pseudo-element. */
char *fl_generated_text(fl_node *element, fl_pseudo pseudo, const fl_style *style);
/* The same for a `content` that is a list. */
char *fl_content_text(fl_node *element, const fl_value_list *content);
bool fl_marker_is_numbered(const fl_style *style);
/* What a list numbers its first item, and what it adds for each. */
int fl_first_ordinal(const fl_node *list, int *step);

/* adopt.c */

/* Besides the traits of properties. */
enum {
    FL_FIRST_RENDERED = 1 << 16,
    FL_BY_ANIMATION = 1 << 17, /* what its children inherit has changed only because it is animated */
};

/* These give the traits of what has changed in the element's style, having marked the later stages for it. */

/* Takes over `fresh` as its style before animations. `is_event` is whether that can start transitions. */
unsigned fl_adopt_style(fl_node *element, fl_style *fresh, bool is_event);
/* For when only its animated values have changed. */
unsigned fl_reapply_animations(fl_node *element);
/* For when only values of its inline style have. False, having done nothing, if the whole style must be
 * computed. */
bool fl_patch_style(fl_node *element, unsigned *changes);

#endif
