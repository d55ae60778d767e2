/* Selectors. https://drafts.csswg.org/selectors-4/ */
#ifndef FL_CSS_SELECTOR_H
#define FL_CSS_SELECTOR_H

#include "css/scanner.h"
#include "dom/document_state.h"

typedef enum {
    FL_MATCH_ANY,
    FL_MATCH_NOTHING,
    FL_MATCH_TAG,
    FL_MATCH_ID,
    FL_MATCH_CLASS,
    FL_MATCH_ATTRIBUTE,
    FL_MATCH_STATE,
    FL_MATCH_TEST,
    FL_MATCH_SCOPE,
    FL_MATCH_EMPTY,
    FL_MATCH_EDGE, /* first, last or only */
    FL_MATCH_NTH,
    FL_MATCH_IS,
    FL_MATCH_WHERE,
    FL_MATCH_NOT,
    FL_MATCH_HAS,
    FL_MATCH_ANCHOR, /* the element that :has() is asked of */
    FL_MATCH_LANGUAGE,
} fl_match_kind;

enum { FL_FROM_START = 1, FL_FROM_END = 2, FL_OF_TYPE = 4 };

typedef struct {
    const char *name; /* it ends with "(" if it takes arguments */
    fl_match_kind kind;
    unsigned bits; /* of a state, or of a position */
    bool (*test)(fl_node *element);
    const char *attribute; /* which the test reads, besides `type` */
} fl_pseudo_class;

/* pseudo_classes.c. It ends with a NULL name. */
extern const fl_pseudo_class fl_pseudo_classes[];
bool fl_shows_placeholder(fl_node *element);

typedef struct fl_selectors fl_selectors;

typedef struct {
    fl_match_kind kind;
    char combinator; /* one of " >+~" on the first part of each compound but the first; else 0 */
    char comparison; /* of an attribute: what stands before the "=", "=" itself, or 0 */
    bool ignores_case;
    int step, offset; /* An+B */
    char *name, *value;
    const fl_pseudo_class *pseudo_class;
    fl_selectors *arguments;
} fl_selector_part;

typedef struct {
    FL_ARRAY(fl_selector_part) parts; /* from left to right, and at least one */
    uint32_t specificity;
    fl_pseudo pseudo;
} fl_selector;

struct fl_selectors {
    FL_ARRAY(fl_selector) list;
    size_t references;
    size_t size; /* its parts, with those of all its arguments */
};

/* selector_parse.c. NULL unless the whole text is a list of selectors. `outer` is that of the rule around it,
 * or NULL. `unsupported` gets a part that is valid but never matches, if there is one. */
fl_selectors *fl_parse_selectors(fl_span text, fl_selectors *outer, fl_span *unsupported);
fl_selectors *fl_selectors_retain(fl_selectors *selectors);
/* Accepts NULL. */
void fl_selectors_release(fl_selectors *selectors);

/* What matching and computing have found an element's style to depend on. They are never cleared. */
enum {
    FL_USES_FIRST = 1 << 0, /* whether it is the first child */
    FL_USES_LAST = 1 << 1,
    FL_USES_PREVIOUS = 1 << 2, /* which sibling comes just before it */
    FL_USES_BEFORE = 1 << 3,   /* all the siblings before it */
    FL_USES_AFTER = 1 << 4,
    FL_USES_CHILD_ORDER = 1 << 5, /* a child has one of those */
    FL_USES_EMPTINESS = 1 << 6,
    FL_USES_HAS = 1 << 7,
    FL_USES_LATER_SIBLINGS = 1 << 8, /* not its own style: a child's depends on what follows that child */
    FL_USES_INHERIT = 1 << 9,
    FL_USES_ATTRIBUTES = 1 << 10,
    FL_USES_MOVING_VARIABLES = 1 << 11,
    FL_USES_NUMBERS = 1 << 12, /* a child is a numbered item */
};

/* What `~` last found before an element, so that the search from the next sibling can stop there. All zero at
 * first, and good while neither the tree nor the selectors change. */
typedef struct {
    struct fl_sibling_search {
        const fl_selector_part *part;
        const fl_node *element;
        int outcome;
    } of[32];
} fl_sibling_memo;

typedef struct {
    const fl_node *scope;  /* NULL: the root */
    bool records;          /* it sets FL_USES_ flags */
    fl_sibling_memo *memo; /* may be NULL */
} fl_match_options;

/* selector_match.c. It leaves the selector's pseudo-element to the caller. */
bool fl_selector_matches(const fl_selector *selector, fl_node *element, fl_match_options options);

/* Takes the next name off a list such as `class`. Empty at the end. */
fl_span fl_take_class(const char **list);
bool fl_has_class(const char *list, fl_span name, bool ignores_case);

/* A hash of a tag ('<'), an id ('#'), a class ('.'), an attribute ('[') or a pseudo-class (':'), in any case.
 * What is filed under it is always checked, so a collision only costs time. */
uint64_t fl_key_of(char kind, fl_span name);
/* That of a tag, an id or a class; 0 for another part. */
uint64_t fl_key_of_part(const fl_selector_part *part);
/* The most telling of those in a selector's last compound; 0 if it has none. */
uint64_t fl_subject_key(const fl_selector *selector);

static inline uint64_t fl_key_bit(uint64_t key) {
    return (uint64_t)1 << (key >> 58);
}

/* The bits of its tag, id and classes. */
uint64_t fl_keys_of(fl_node *element);

#endif
