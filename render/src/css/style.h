/* Computed styles, and what the rest of the pipeline asks of the style stage. */
#ifndef FL_CSS_STYLE_H
#define FL_CSS_STYLE_H

#include "css/properties.h"
#include "frameloop/document.h"

typedef struct fl_style {
    fl_value of[FL_PROPERTY_COUNT];
    bool was_inline;        /* `display` was of an inline level before it was blockified */
    bool has_quirky_margin; /* its `margin-top` is a default one, which quirks mode drops at the top of the
                               body */

    /* The rest is the style stage's own. */
    bool has_absolute_size;   /* else the font's size follows from `medium`, which is smaller in monospace */
    bool is_restyled_control; /* its `appearance` is none only because the page gave it a background or a
                                 border */
    uint16_t size_keyword;
    struct fl_variables *variables; /* shared and counted; NULL if there are none */
    bool important[FL_PROPERTY_COUNT];
} fl_style;

/* Which elements must be matched again after a change, besides the one that changed. Each mask is tested
 * against an element's `keys`. */
typedef struct {
    uint64_t descendants, siblings, siblings_descendants;
    uint32_t sibling_count; /* how many of the later siblings */
} fl_style_reach;

/* What the style stage keeps on each node. All zero at first. */
typedef struct {
    struct fl_inline_style *inline_style;
    fl_style *base;           /* its style without its own animations; NULL while it has none */
    struct fl_sheet *sheet;   /* of a <style> or a <link> */
    uint16_t uses;            /* FL_USES_ flags */
    uint8_t pseudos;          /* a bit for each pseudo-element that some rule matches */
    bool has_stale_positions; /* its children have changed while no selector asked about their order */
    bool has_new_children, is_list_item, shows_placeholder;
    int ordinal; /* of a list item */
    fl_style_reach reach;
    uint64_t keys; /* a bit for each of its tag, id and classes; 0 until it is needed */
    /* Digests of its siblings, as they were when its parent's children were last visited. */
    uint32_t previous, before, after;
    /* Its place from the start and from the end, among all siblings and among those with its tag. */
    struct {
        uint32_t version, from[2];
    } ranks[2];
} fl_style_state;

static inline bool fl_style_is(const fl_style *style, fl_property property, fl_keyword keyword) {
    return fl_value_is(&style->of[property], keyword);
}

/* Any computed colour, those inside shadows and gradients too, may be the keyword `currentcolor`. */
static inline fl_color fl_resolve_color(const fl_style *style, const fl_value *color) {
    return (color->type == FL_VALUE_COLOR ? color : &style->of[FL_CSS_COLOR])->color;
}

static inline fl_color fl_style_color(const fl_style *style, fl_property property) {
    return fl_resolve_color(style, &style->of[property]);
}

static inline bool fl_style_is_flex(const fl_style *style) {
    return fl_style_is(style, FL_CSS_DISPLAY, FL_KEY_FLEX) ||
           fl_style_is(style, FL_CSS_DISPLAY, FL_KEY_INLINE_FLEX);
}

static inline bool fl_style_is_positioned(const fl_style *style) {
    return !fl_style_is(style, FL_CSS_POSITION, FL_KEY_STATIC);
}

static inline bool fl_style_is_out_of_flow(const fl_style *style) {
    return fl_style_is(style, FL_CSS_POSITION, FL_KEY_ABSOLUTE) ||
           fl_style_is(style, FL_CSS_POSITION, FL_KEY_FIXED);
}

/* It is then a stacking context, and the containing block of absolute and fixed descendants. */
static inline bool fl_style_is_transformed(const fl_style *style) {
    return !fl_style_is(style, FL_CSS_TRANSFORM, FL_KEY_NONE) ||
           !fl_style_is(style, FL_CSS_TRANSLATE, FL_KEY_NONE) ||
           !fl_style_is(style, FL_CSS_ROTATE, FL_KEY_NONE) ||
           !fl_style_is(style, FL_CSS_SCALE, FL_KEY_NONE) ||
           fl_style_is(style, FL_CSS_WILL_CHANGE, FL_KEY_TRANSFORM);
}

/* The stage. */
bool fl_styler_create(fl_document *document); /* also gives the document's node its style */
void fl_styler_destroy(fl_document *document);
void fl_update_style(fl_document *document);
/* The rendering step that fires `change` at media query lists. */
void fl_report_media_changes(fl_document *document);

/* The tree tells it of each change, just after making it. */
void fl_style_note_attribute(fl_node *element, const char *name, const char *old_value);
void fl_style_note_state(fl_node *element, unsigned changed_bits);
/* `child` was put into or taken out of `parent`, or is a text node of it whose data changed. */
void fl_style_note_children(fl_node *parent, fl_node *child);
/* A selector is about to ask about the order of children that have stale positions. */
void fl_style_refresh_positions(fl_node *parent);
/* A <style> or a <link> was connected or disconnected, or its text or attributes changed. */
void fl_style_note_sheet_owner(fl_node *element);
void fl_style_note_viewport(fl_document *document);
/* It is no longer rendered: frees `element->style`. */
void fl_style_drop(fl_node *element);
/* It is being freed. */
void fl_style_release_node(fl_node *node);
/* If the inline style has changed since the `style` attribute was last set or asked for, its text, to be
 * released with free(); else NULL. */
char *fl_style_take_attribute_text(fl_node *element);

/* For a canvas: the font's properties from a `font` shorthand, with the rest initial. Give it to
 * fl_style_free(). NULL if the text is no font. */
fl_style *fl_style_from_font(fl_document *document, const char *text);
void fl_style_free(fl_style *style);

/* For animations. */

typedef struct {
    double offset;                      /* from 0 to 1. A selector list gives one keyframe for each offset */
    const fl_declaration *declarations; /* as written, longhands only, animation-timing-function among them */
    size_t count;
} fl_css_keyframe;

/* The keyframes of the @keyframes rule that has this name, in the order written; good until the sheets
 * change, which restyles every element. False if there is no such rule. */
bool fl_find_keyframes(fl_document *document, const char *name, const fl_css_keyframe **keyframes,
                       size_t *count);
/* The element's computed style without its own animations; NULL if it is not rendered. */
const fl_style *fl_base_style(const fl_node *element);
/* The computed value that a declaration would have on the element: var(), relative units, `inherit` and all.
 * The caller releases it. False if the declaration has no value. */
bool fl_compute_declaration(const fl_node *element, const fl_style *base, const fl_declaration *declaration,
                            fl_value *computed);

#endif
