/* From nodes to a flat list of items, with the spaces between nodes collapsed and the breaks between them
 * found. */
#include "layout/inline.h"

#define NOWHERE SIZE_MAX
enum { OBJECT = 0xFFFC };

typedef struct {
    fl_inline_run *run;
    size_t last;                 /* the last text, tab or atomic item on this side of a forced break */
    gunichar earlier, character; /* the last two */
    bool drops_space;            /* a space that collapses would vanish here */
    bool wraps;                  /* some style since that item lets the line wrap */
    bool may_wrap;               /* a <wbr> has come since */
    bool may_kern;               /* nothing has come between */
    size_t unclosed;             /* the first element since then that has opened and not closed */
} collector;

static fl_inline_item *add(collector *c, fl_inline_item item) {
    fl_inline_run *run = c->run;
    return fl_run_has_room(run, FL_PUSH(run->items, item)) ? &run->items.items[run->items.count - 1] : NULL;
}

static void start_afresh(collector *c) {
    *c = (collector){c->run, .last = NOWHERE, .drops_space = true, .unclosed = NOWHERE};
}

/* A space before a forced break is gone before any line is made, and so is its kerning. */
static void end_paragraph(collector *c) {
    fl_inline_item *last = c->last != NOWHERE ? &c->run->items.items[c->last] : NULL;
    if (last && last->piece && c->drops_space) {
        last->to--;
        last->width = -fl_kerning(last->node->document->fonts, &last->piece->style, c->earlier, ' ');
    }
    start_afresh(c);
}

static unsigned breaks_before(const collector *c, gunichar first) {
    const fl_inline_item *last = &c->run->items.items[c->last];
    if (first == ' ' || first == '\t')
        return 0;
    if (c->may_wrap)
        return FL_MAY_WRAP;
    unsigned breaks = first == OBJECT || c->character == OBJECT
                          ? FL_MAY_WRAP
                          : fl_breaks_between(c->earlier, c->character, first,
                                              last->piece && last->piece->style.breaks_all);
    return breaks & ((c->wraps ? FL_MAY_WRAP : 0U) | (last->allows & FL_MAY_SPLIT));
}

/* An element that starts just before a break goes to the next line with it. */
static void add_content(collector *c, fl_inline_item item, gunichar first, gunichar last) {
    fl_inline_item *items = c->run->items.items;
    if (c->last != NOWHERE) {
        (c->unclosed != NOWHERE ? &items[c->unclosed] : &item)->entry = (uint8_t)breaks_before(c, first);
        const fl_piece *earlier = items[c->last].piece;
        if (c->may_kern && earlier && item.piece && fl_same_text_style(&earlier->style, &item.piece->style))
            items[c->last].width =
                fl_kerning(item.node->document->fonts, &earlier->style, c->character, first);
    }
    if (add(c, item))
        *c = (collector){c->run,
                         .last = c->run->items.count - 1,
                         .earlier = item.to > item.from + 1 ? item.piece->stops[item.to - 2].character
                                                            : c->character,
                         .character = last,
                         .drops_space = last == ' ' && item.collapses,
                         .wraps = item.allows & FL_MAY_WRAP,
                         .may_kern = true,
                         .unclosed = NOWHERE};
}

static void add_piece(collector *c, fl_inline_item item) {
    const fl_stop *stops = item.piece->stops;
    item.to = item.piece->length;
    if (item.collapses && c->drops_space && stops[0].character == ' ') {
        item.from = 1;
        c->wraps |= item.allows & FL_MAY_WRAP;
    }
    /* Whether a hyphen before a digit is a sign depends on the text before this one. */
    if (!item.from && item.to > 1 && stops[0].character == '-' && c->last != NOWHERE && c->character != ' ') {
        fl_inline_item hyphen = item;
        hyphen.to = item.from = 1;
        add_content(c, hyphen, '-', '-');
        c->may_kern = false;
    }
    if (item.from < item.to)
        add_content(c, item, stops[item.from].character, stops[item.to - 1].character);
}

static uint8_t breaks_allowed(const fl_inline_run *run, const fl_node *element, fl_white_space mode) {
    fl_keyword wrap = fl_keyword_of(element, FL_CSS_OVERFLOW_WRAP);
    bool splits = wrap == FL_KEY_ANYWHERE || fl_keyword_of(element, FL_CSS_WORD_BREAK) == FL_KEY_BREAK_WORD ||
                  (wrap == FL_KEY_BREAK_WORD && run->purpose == FL_FOR_LAYOUT);
    return !mode.wraps ? 0 : splits ? FL_MAY_WRAP | FL_MAY_SPLIT : FL_MAY_WRAP;
}

static void add_tab(collector *c, fl_inline_item item) {
    const fl_node *block = c->run->container;
    item.kind = FL_ITEM_TAB;
    item.width = fl_font_of(block->document, block->style).space_width +
                 fl_known_or(fl_length_of(block, FL_CSS_LETTER_SPACING, 0), 0) +
                 fl_known_or(fl_length_of(block, FL_CSS_WORD_SPACING, 0), 0);
    add_content(c, item, '\t', '\t');
}

static void add_text(collector *c, fl_node *text) {
    const fl_shaped_text *shaped = fl_shape_node(text, c->character);
    if (!shaped)
        return;
    fl_white_space mode = fl_white_space_in(text->parent);
    fl_inline_item item = {text, .allows = breaks_allowed(c->run, text->parent, mode),
                           .collapses = mode.collapses, .hangs = mode.collapses || mode.wraps};
    const fl_segment *segment = shaped->segments;
    for (; text == c->run->resumed && item.before < c->run->passed; segment++)
        item.before += segment->length + 1;
    for (; segment < shaped->segments + shaped->count; segment++) {
        if (segment->piece) {
            fl_inline_item own = item;
            own.piece = segment->piece;
            add_piece(c, own);
            item.before += segment->piece->length;
        }
        if (segment->ending == '\t')
            add_tab(c, item);
        if (segment->ending == '\n') {
            add(c, (fl_inline_item){text, .kind = FL_ITEM_BREAK, .before = item.before});
            end_paragraph(c);
        }
        item.before++;
    }
}

fl_keyword fl_symbol_of(const fl_node *marker) {
    if (marker->pseudo != FL_PSEUDO_MARKER || fl_value_has_list(&marker->style->of[FL_CSS_CONTENT]))
        return FL_KEY_NONE;
    fl_keyword type = fl_keyword_of(marker->parent, FL_CSS_LIST_STYLE_TYPE);
    return type == FL_KEY_DISC || type == FL_KEY_CIRCLE || type == FL_KEY_SQUARE ? type : FL_KEY_NONE;
}

/* With the gap that Chromium leaves after it. */
static void add_symbol(collector *c, fl_node *text) {
    fl_node *marker = text->parent;
    fl_font font = fl_font_of(text->document, marker->style);
    float width = fl_role_of(marker) == FL_ROLE_MARKER ? floorf(font.ascent * 2 / 3) + 8
                                                       : fl_symbol_size(&font) + 1 + fl_snap(font.size);
    add_content(c, (fl_inline_item){text, .kind = FL_ITEM_SYMBOL, .width = width, .allows = FL_MAY_WRAP},
                OBJECT, OBJECT);
    c->drops_space = true;
}

/* https://drafts.csswg.org/css2/#propdef-vertical-align, on the baseline of an inline-block. */
static float baseline_of(const fl_node *element, const fl_outcome *outcome) {
    const fl_sizes *sizes = &element->box.state.sizes;
    float baseline = fl_is_flex_container(element) ? outcome->first_baseline : outcome->last_baseline;
    if (element->tag == FL_TAG_BUTTON)
        baseline = fl_known_or(baseline, outcome->height - fl_inset(sizes, FL_BOTTOM));
    else if (!fl_node_hides_children(element) && !fl_is_flex_container(element) &&
             fl_is_scroll_container(element))
        baseline = NAN;
    return sizes->margin[FL_TOP] + fl_known_or(baseline, outcome->height + sizes->margin[FL_BOTTOM]);
}

float fl_inline_contribution(const fl_inline_run *run, fl_node *element) {
    fl_widths widths = fl_contribution(element, run->base[FL_Y]);
    return run->purpose == FL_FOR_LEAST_WIDTH ? widths.least : widths.most;
}

static void add_atomic(collector *c, fl_node *element) {
    const fl_inline_run *run = c->run;
    fl_inline_item item = {element, .kind = FL_ITEM_ATOMIC,
                           .allows = fl_white_space_in(element->parent).wraps ? FL_MAY_WRAP : 0};
    if (run->purpose == FL_FOR_LAYOUT) {
        fl_space space = fl_fitting_space(element, run->base[FL_X], run->base[FL_Y]);
        fl_outcome outcome = fl_layout_box(element, space, NULL);
        item.width = space.width + fl_both_sides(element->box.state.sizes.margin, FL_X);
        item.baseline = baseline_of(element, &outcome);
    } else {
        item.width = fl_inline_contribution(run, element);
    }
    add_content(c, item, OBJECT, OBJECT);
}

static void add_node(collector *c, fl_node *node);

static void add_edge(collector *c, fl_node *element, fl_inline_kind kind, fl_side side) {
    float width = fl_inline_edge(element, side);
    add(c, (fl_inline_item){element, .kind = (uint8_t)kind, .width = width});
    if (width != 0 || fl_keyword_of(element, FL_CSS_VERTICAL_ALIGN) != FL_KEY_BASELINE)
        c->may_kern = false;
}

static void add_element(collector *c, fl_node *element) {
    fl_inline_run *run = c->run;
    fl_sizes_of(element, run->base[FL_X], run->base[FL_Y]);
    size_t own = run->items.count;
    add_edge(c, element, FL_ITEM_OPEN, FL_LEFT);
    if (run->is_out_of_memory)
        return;
    if (c->unclosed == NOWHERE)
        c->unclosed = own;
    for (fl_node *child = fl_first_laid_out(element); child; child = fl_next_rendered(child))
        add_node(c, child);
    add_edge(c, element, FL_ITEM_CLOSE, FL_RIGHT);
    c->may_wrap |= !element->first_child && fl_node_is(element, "wbr");
    if (c->unclosed == own)
        c->unclosed = NOWHERE;
    else if (element->pseudo != FL_PSEUDO_MARKER && c->character != ' ')
        c->wraps |= fl_white_space_in(element->parent).wraps;
}

static void add_node(collector *c, fl_node *node) {
    fl_inline_run *run = c->run;
    fl_role role = fl_role_of(node);
    if (run->purpose == FL_FOR_LAYOUT && role >= FL_ROLE_TEXT && role <= FL_ROLE_INLINE &&
        node != run->resumed)
        node->box.fragments.count = 0;
    if (role == FL_ROLE_TEXT && fl_symbol_of(node->parent) != FL_KEY_NONE) {
        add_symbol(c, node);
    } else if (role == FL_ROLE_TEXT) {
        add_text(c, node);
    } else if (role == FL_ROLE_INLINE) {
        add_element(c, node);
    } else if (role == FL_ROLE_ATOMIC) {
        add_atomic(c, node);
    } else if (role == FL_ROLE_FLOAT || role == FL_ROLE_ABSOLUTE) {
        run->float_count += role == FL_ROLE_FLOAT;
        add(c, (fl_inline_item){node, .kind = role == FL_ROLE_FLOAT ? FL_ITEM_FLOAT : FL_ITEM_ABSOLUTE});
    } else if (role == FL_ROLE_BREAK || role == FL_ROLE_BLOCK) {
        add(c, (fl_inline_item){node, .kind = role == FL_ROLE_BREAK ? FL_ITEM_BREAK : FL_ITEM_BLOCK});
        end_paragraph(c);
    }
}

fl_node *fl_collect_items(fl_inline_run *run, fl_node *first) {
    collector c = {.run = run};
    start_afresh(&c);
    run->container = first->parent;
    bool is_in_flex = fl_is_flex_container(run->container);
    fl_node *node = first;
    for (; node; node = fl_next_rendered(node)) {
        fl_role role = fl_role_of(node);
        if (role == FL_ROLE_BLOCK || (is_in_flex && role != FL_ROLE_NONE && !fl_joins_flex_text(node)))
            break;
        add_node(&c, node);
    }
    end_paragraph(&c);
    return node;
}
