/* Inline layout. A run of inline content is flattened into items, which are cut into lines. The parts of each
 * line are then aligned, and left on their nodes as fragments. */
#ifndef FL_LAYOUT_INLINE_H
#define FL_LAYOUT_INLINE_H

#include "layout/flow.h"
#include "layout/fonts.h"

typedef enum {
    FL_ITEM_TEXT,
    FL_ITEM_TAB,
    FL_ITEM_SYMBOL, /* a list item's bullet */
    FL_ITEM_ATOMIC,
    FL_ITEM_OPEN, /* the start of an inline element */
    FL_ITEM_CLOSE,
    FL_ITEM_FLOAT,
    FL_ITEM_ABSOLUTE,
    FL_ITEM_BREAK, /* a <br>, or a line feed that is kept */
    FL_ITEM_BLOCK, /* inside an inline element */
} fl_inline_kind;

typedef struct {
    fl_node *node;
    const fl_piece *piece;
    uint32_t from, to; /* in the piece */
    uint32_t before;   /* the node's characters before the piece, the tab or the line feed */
    /* What it takes of a line. For a text, only its kerning with the next; for a tab, the width of a space.
     */
    float width;
    float baseline; /* of an atomic item, from the top of its margin box */
    uint8_t kind;
    uint8_t entry;  /* the FL_MAY_ flags before it */
    uint8_t allows; /* those that its style allows within it */
    bool collapses; /* its spaces vanish at the end of a line */
    bool hangs;     /* they need no room there */
} fl_inline_item;

typedef struct {
    fl_node *container;
    float base[FL_AXES];
    enum { FL_FOR_LAYOUT, FL_FOR_LEAST_WIDTH, FL_FOR_MOST_WIDTH } purpose;
    FL_ARRAY(fl_inline_item) items;
    const fl_node *resumed; /* a text whose first `passed` characters have their fragments; or NULL */
    uint32_t passed;
    size_t float_count;
    bool is_out_of_memory;
} fl_inline_run;

/* A place in a run: before an item, or with an `at` other than 0 before that character of its piece. */
typedef struct {
    size_t item;
    uint32_t at;
} fl_cursor;

/* In whole units, above and below a baseline. Both are -INFINITY while it holds nothing. */
typedef struct {
    float ascent, descent;
} fl_span_y;

/* What is on a line of one item. An inline element that began on an earlier line has one too, and the first
 * stands for the line itself. */
typedef struct {
    fl_node *node;
    const fl_inline_item *item; /* NULL for those two */
    uint32_t from, to;
    float x, width; /* from the start of the line. An element's are of its margin box */
    bool is_box, has_end;
    bool has_strut;    /* in quirks mode, only text or an edge gives a box the height of its font */
    bool holds_pinned; /* something is aligned to its top or its bottom */
    uint32_t parent;
    uint32_t anchor; /* the box to whose top or bottom it goes, if it does */
    float shift;     /* of its baseline, below its parent's */
    fl_span_y span;  /* with all that it holds */
    fl_font font;    /* of a box */
} fl_part;

typedef struct {
    fl_cursor start, end;
    float indent, room;
    float tab_origin; /* where it starts, from the content edge */
    FL_ARRAY(fl_part) parts;
    float width;   /* with the indent, and without spaces that hang */
    float hanging; /* the width of those */
    float stretch; /* of each space, to justify it */
    bool is_empty; /* it has no height, and margins collapse through it */
    bool is_last;  /* a break, a block or the run ends it */
} fl_line;

/* inline_items.c */

/* Fills in the run, whose container is the parent of `first`, and gives the block that ends it. */
fl_node *fl_collect_items(fl_inline_run *run, fl_node *first);
/* What a box asks of a run whose widths are wanted. */
float fl_inline_contribution(const fl_inline_run *run, fl_node *element);
/* The keyword of the shape that a marker shows; FL_KEY_NONE if it shows text, or is no marker. */
fl_keyword fl_symbol_of(const fl_node *marker);

/* line_breaks.c */

/* Finds `end` from `start`, `indent` and `room`, and lists and measures the parts. */
void fl_break_line(fl_inline_run *run, fl_line *line);

/* line_box.c */

/* Gives each part its baseline, in `shift`, from the top of the line. It gives the line's height. */
float fl_align_vertically(fl_line *line);

/* fragments.c */

/* Leaves fragments and places on the nodes, from the corner of the container for now. */
void fl_emit_line(fl_inline_run *run, fl_line *line, const fl_flow *flow, fl_rect area);
/* Gives a fragment to each inline element around a block that has just been placed. */
void fl_emit_block(fl_inline_run *run, const fl_node *block, fl_rect area);
/* Then makes each place relative to the node's parent. */
void fl_settle_fragments(fl_node *first, const fl_node *end);

static inline bool fl_run_has_room(fl_inline_run *run, bool has_room) {
    run->is_out_of_memory |= !has_room;
    return has_room || fl_document_out_of_memory(run->container->document);
}

/* The margin, border and padding at one side of an inline element. */
static inline float fl_inline_edge(const fl_node *element, fl_side side) {
    const fl_sizes *sizes = &element->box.state.sizes;
    return sizes->margin[side] + fl_inset(sizes, side);
}

/* Whether that is enough to make a line. */
static inline bool fl_has_inline_edge(const fl_node *element, fl_side side) {
    const fl_sizes *sizes = &element->box.state.sizes;
    return (sizes->margin[side] != 0 && !element->document->quirks) || fl_inset(sizes, side) != 0;
}

/* Of a bullet. */
static inline float fl_symbol_size(const fl_font *font) {
    return floorf((floorf(font->ascent * 2 / 3) + 1) / 2);
}

/* Chromium measures each part of a line up to whole units. */
static inline float fl_text_width(double width) {
    double units = fl_bounded(width) * 64 - 1e-3;
    int32_t whole = (int32_t)units;
    return (float)(whole + (whole < units)) / 64;
}

#endif
