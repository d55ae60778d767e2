#include "render/random_page.h"

#include "dom/node.h"
#include "frameloop/scroll.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(r, array) PICK_FROM(&(r)->random, array)

/* In a value, # is a fraction from 0 to 60, ~ one from -30 to 30, and @ a colour. "" removes the property. */
static const struct {
    const char *name, *values[5];
} properties[] = {
    {"background", {"@", "@", "linear-gradient(#deg, @, @)", "currentcolor", ""}},
    {"height", {"#px", "#px", "#%", "0", ""}},
    {"position", {"absolute", "relative", "fixed", "sticky", ""}},
    {"width", {"#px", "#%", "#vw", "inherit", ""}},
    {"overflow", {"hidden", "auto", "scroll", "clip visible", ""}},
    {"display", {"none", "flex", "inline", "inline-block", ""}},
    {"transform", {"translate(~px, ~%)", "rotate(~deg)", "rotate(#rad) scale(1.3, .7)", "", ""}},
    {"border-radius", {"#px", "50%", "#px 0 #% 3px", "1em", ""}},
    {"opacity", {"0.5", "0.9", "0", "1", ""}},
    {"color", {"@", "@", "var(--ink, red)", "inherit", ""}},
    {"left", {"~px", "#px", "#%", "auto", ""}},
    {"top", {"~px", "#px", "#%", "auto", ""}},
    {"z-index", {"-1", "0", "1", "2", ""}},
    {"right", {"~px", "#%", "0", "auto", ""}},
    {"bottom", {"~px", "#%", "0", "auto", ""}},
    {"margin", {"~px", "#px auto", "~px 0 ~px #%", "inherit", ""}},
    {"padding", {"#px", "0 #px", "3% 0 0", "0 0 0.5rem", ""}},
    {"border", {"1px solid", "3px dashed @", "5px inset @", "2px solid @", ""}},
    {"box-shadow", {"2px 3px 4px", "inset 0 0 #px @", "~px ~px 0 2px @", "none", ""}},
    {"outline", {"1px solid", "3px dotted @", "none", "", ""}},
    {"box-sizing", {"border-box", "border-box", "content-box", "inherit", ""}},
    {"float", {"left", "right", "none", "", ""}},
    {"flex-direction", {"column", "row-reverse", "row", "", ""}},
    {"order", {"-1", "1", "0", "", ""}},
    {"visibility", {"hidden", "visible", "visible", "", ""}},
    {"pointer-events", {"none", "auto", "auto", "", ""}},
    {"--ink", {"@", "@", "blue", "", ""}},
    {"font-size", {"9px", "13.5px", "1rem", "0.8em", ""}},
    {"font-family", {"DejaVu Sans", "Liberation Serif", "Liberation Mono", "inherit", ""}},
    {"line-height", {"1.5", "#px", "120%", "normal", ""}},
    {"text-align", {"center", "right", "left", "inherit", ""}},
    {"text-decoration", {"underline", "line-through @", "overline", "none", ""}},
    {"text-shadow", {"1px 1px @", "0 0 3px", "none", "", ""}},
    {"white-space", {"pre", "nowrap", "normal", "inherit", ""}},
};

/* The first rows are set on new elements, so that there is something to see, and change most often. */
enum { SET_ON_NEW_ELEMENTS = 8, CHANGED_OFTEN = 13, MOST_NODES = 160, TEXT_SIZE = 2048 };

static const char *const texts[] = {"", " ", "jiffy", "Åffj AV To.",
                                    "a few words that\nneed  to wrap somewhere"};
static const char *const tags[] = {"div", "div", "div", "div", "span", "span", "li", "button", "input", "br"};
static const char *const classes[] = {"", "a", "b", "a b", "c"};
static const char *const selectors[] = {".a",        ".b",        ".a .b",          ".c > div",
                                        ".a + *",    ".b + span", ":not(.a) > .c",  ".a::before",
                                        ".c::after", "div:empty", ":nth-child(2n)", "span:last-child"};

static uint32_t below(random_page *r, size_t bound) {
    return test_random(&r->random, (uint32_t)bound);
}

static void expand(random_page *r, const char *pattern, char *out, const char *end) {
    for (*out = '\0'; *pattern; pattern++) {
        size_t room = (size_t)(end - out);
        if (*pattern == '#' || *pattern == '~')
            out += snprintf(out, room, "%.2f", below(r, 6000) / 100.0 - (*pattern == '~' ? 30 : 0));
        else if (*pattern == '@')
            out += snprintf(out, room, "#%08x", below(r, 0xFFFFFFFF) | (below(r, 2) ? 0xFF : 0));
        else
            out += snprintf(out, room, "%c", *pattern);
    }
}

static void set_property(random_page *r, fl_node *element, size_t row) {
    char value[TEXT_SIZE];
    expand(r, PICK(r, properties[row].values), value, value + sizeof value);
    assert_int_equal(fl_node_set_style(element, properties[row].name, value), FL_OK);
}

static void write_sheet(random_page *r, fl_node *owner) {
    char pattern[TEXT_SIZE] = "", text[TEXT_SIZE];
    for (uint32_t rules = below(r, 6); rules; rules--) {
        size_t used = strlen(pattern), row = below(r, FL_COUNT_OF(properties));
        const char *selector = PICK(r, selectors);
        snprintf(pattern + used, sizeof pattern - used, "%s { content: 'x'; %s: %s }", selector,
                 properties[row].name, properties[row].values[below(r, 3)]);
    }
    expand(r, pattern, text, text + sizeof text);
    fl_node_set_text(owner, text);
}

/* A node of that type within the body, or now and then the body. */
static fl_node *pick(random_page *r, fl_node_type type) {
    fl_node *body = r->page->body, *picked = body;
    size_t count = 0;
    for (fl_node *node = body; node; node = fl_node_following(node, body))
        if (fl_node_type_of(node) == type && below(r, ++count) == 0)
            picked = node;
    return picked;
}

static void add_element(random_page *r, fl_node *parent) {
    fl_node *element = fl_node_add_element(parent, PICK(r, tags), NULL);
    for (size_t row = 0; row < SET_ON_NEW_ELEMENTS; row++)
        if (row < 1 || below(r, 3) == 0)
            set_property(r, element, row);
    fl_node_set_attribute(element, "class", PICK(r, classes));
    fl_node_set_text(element, PICK(r, texts));
}

static void change_view(random_page *r, fl_node *element) {
    static const float scales[] = {1, 1.5F, 2};
    fl_point point = {(float)below(r, 120), 0};
    point.y = (float)below(r, 80);
    switch (below(r, 5)) {
    case 0:
        page_send(r->page, (fl_input){.type = FL_INPUT_RESIZE,
                                      .viewport = {120 + point.x / 3, 80 + point.y / 3, PICK(r, scales)}});
        break;
    case 1:
        fl_node_scroll_to(fl_document_node(r->page->document), point, FL_SCROLL_INSTANT);
        break;
    case 2:
        page_send(r->page, (fl_input){.type = FL_INPUT_WHEEL,
                                      .x = point.x,
                                      .y = point.y,
                                      .delta_y = (float)below(r, 400) / 4 - 40});
        page_send(r->page, (fl_input){.type = FL_INPUT_MOUSE_MOVE, .x = -1}); /* a twin has no mouse on it */
        break;
    default:
        fl_node_scroll_into_view(element, (fl_scroll_options){FL_ALIGN_END, .across = FL_ALIGN_END});
    }
}

static void change_tree(random_page *r, fl_node *element) {
    uint32_t dice = below(r, 8);
    fl_node *other = pick(r, dice < 2 ? FL_TEXT_NODE : FL_ELEMENT_NODE);
    if (dice > 4 || other == r->page->body)
        add_element(r, dice == 5 ? r->page->body : element);
    else if (dice < 2)
        fl_node_set_text(other, PICK(r, texts));
    else if (dice == 2)
        fl_node_remove(other);
    else if (!fl_node_contains(other, element))
        fl_node_insert(element, other, dice == 3 ? NULL : fl_node_relative(element, FL_FIRST_CHILD));
}

static void change_one_thing(random_page *r) {
    fl_document *document = r->page->document;
    fl_node *element = below(r, 30) ? pick(r, FL_ELEMENT_NODE) : fl_document_root(document);
    uint32_t dice = below(r, 32);
    if (dice < 6)
        change_tree(r, pick(r, FL_ELEMENT_NODE));
    else if (dice < 9)
        change_view(r, element);
    else if (dice < 12)
        fl_node_set_attribute(element, "class", PICK(r, classes));
    else if (dice == 12)
        write_sheet(
            r, fl_node_relative(fl_document_head(document), below(r, 2) ? FL_FIRST_CHILD : FL_LAST_CHILD));
    else if (dice == 13)
        fl_node_bounds(element);
    else if (dice == 14)
        fl_document_element_at(document, 50, 50);
    else if (dice == 15)
        fl_loop_run_for(r->page->loop, FL_MS(below(r, 20)));
    else
        set_property(r, element, below(r, dice < 22 ? CHANGED_OFTEN : FL_COUNT_OF(properties)));
}

random_page random_page_open(uint64_t seed) {
    random_page r = {page_open(NULL, &(fl_viewport){160, 110, 1 + (float)(seed % 3) / 2}), .random = seed};
    for (int i = 0; i < 2; i++)
        write_sheet(&r, fl_node_add_element(fl_document_head(r.page->document), "style", NULL));
    for (int i = 0; i < 14; i++)
        add_element(&r, i % 3 ? pick(&r, FL_ELEMENT_NODE) : r.page->body);
    return r;
}

void random_page_change(random_page *r) {
    for (uint32_t changes = 1 + below(r, 5); changes; changes--)
        change_one_thing(r);
    page_settle(r->page);
}

static const char *const lines[] = {
    "one\n", "jiffy ", "\n", " ", "a\tb\nAV To. \n", "a line that is long enough to wrap in there\n"};

static const char *const list_styles[] = {
    "white-space: pre",
    "white-space: pre-wrap; overflow: auto; height: 70px",
    "white-space: pre-line; text-align: center",
    "overflow: auto; height: 90px; padding: 3px",
    "white-space: pre-wrap; text-align: justify; text-indent: 9px",
    "display: flex; align-items: center; height: 60px",
    "display: flex; flex-direction: column; overflow: auto; max-height: 80px",
    "display: flex; flex-wrap: wrap",
    "white-space: pre; text-transform: capitalize; position: relative",
    "display: flex"};

static void append_entry(random_page *r, fl_node *list, uint32_t kind) {
    static const char *const plain_tags[] = {"br", "span", "div", "li"};
    if (kind < FL_COUNT_OF(plain_tags)) {
        fl_node *entry = fl_node_add_element(list, plain_tags[kind], NULL);
        fl_node_set_text(entry, kind ? PICK(r, lines) : "");
        return;
    }
    fl_node *text =
        fl_document_create_node(list->document, below(r, 9) ? FL_TEXT_NODE : FL_COMMENT_NODE, PICK(r, lines));
    fl_node_insert(list, text, NULL);
    fl_node_release(text);
}

static void lengthen(random_page *r, fl_node *node) {
    g_autofree char *old = fl_node_text_content(node);
    g_autofree char *text = g_strconcat(old + (*old && below(r, 12) == 0), PICK(r, lines), NULL);
    if (below(r, 12) == 0)
        text[below(r, strlen(text))] = '\0';
    fl_node_set_text(node, text);
}

/* Its flavour says what it mostly grows by: one text, lines, blocks or anything. */
static void grow(random_page *r) {
    fl_node *list = r->list;
    if (r->flavour == 0 && list->last_child && below(r, 30))
        lengthen(r, list->last_child);
    else if (r->flavour == 3)
        append_entry(r, list, below(r, 6));
    else
        append_entry(r, list,
                     r->flavour == 2             ? 2 + below(r, 2)
                     : r->flavour && below(r, 2) ? below(r, 2)
                                                 : 4);
}

static void change_entry(random_page *r, fl_node *entry) {
    static const char *const sizes[] = {"height: 9px",   "height: 31px",
                                        "width: 12px",   "width: 40px",
                                        "flex: 1",       "align-self: end",
                                        "margin: 3px 0", "transform: translate(9px, 70px)",
                                        "height: 30%",   "position: relative; top: 10%"};
    uint32_t dice = below(r, 12);
    if (dice == 0)
        fl_node_remove(entry);
    else if (dice == 1)
        fl_node_insert(r->list, r->list->last_child, entry);
    else if (dice < 4 || entry->type != FL_ELEMENT_NODE)
        lengthen(r, entry);
    else if (dice < 6)
        set_property(r, entry, below(r, FL_COUNT_OF(properties)));
    else
        fl_node_set_styles(entry, PICK(r, sizes));
}

void random_list_change(random_page *r) {
    fl_node *list = r->list, *entry = list->last_child;
    uint32_t dice = below(r, 40);
    for (uint32_t back = below(r, 2) ? below(r, 20) : 0; back && entry && entry->previous; back--)
        entry = entry->previous;
    if (dice < (r->is_flex ? 4U : 22U) || !entry)
        grow(r);
    else if (dice < 30)
        change_entry(r, entry);
    else if (dice == 30)
        add_element(r, list);
    else if (dice == 31)
        set_property(r, list, below(r, FL_COUNT_OF(properties)));
    else if (dice == 32)
        write_sheet(r, fl_document_head(list->document)->first_child);
    else if (dice == 33)
        fl_node_set_attribute(entry->type == FL_ELEMENT_NODE && below(r, 2) ? entry : list, "class",
                              PICK(r, classes));
    else
        fl_node_scroll_to(dice % 2 ? list : fl_document_node(list->document), (fl_point){0, 1e4F},
                          FL_SCROLL_INSTANT);
}

random_page random_list_open(uint64_t seed) {
    random_page r = {page_open(NULL, &(fl_viewport){160, 110, 1 + (float)(seed % 3) / 2}), .random = seed};
    const char *style = list_styles[seed % FL_COUNT_OF(list_styles)];
    fl_node_add_element(fl_document_head(r.page->document), "style", NULL);
    /* Some of these have the list measured, or ask for its widths. */
    static const char *const surroundings[] = {"", "", "display: flex",
                                               "display: flex; flex-direction: column", "float: left"};
    fl_node_set_styles(r.page->body, PICK(&r, surroundings));
    r.list = fl_node_add_element(r.page->body, below(&r, 3) ? "div" : "ol", style);
    r.is_flex = g_str_has_prefix(style, "display: flex");
    r.flavour = r.is_flex ? 2 : below(&r, 4);
    for (int i = 0; i < 20; i++)
        grow(&r);
    return r;
}

page *random_page_twin(const random_page *r) {
    fl_document *original = r->page->document;
    fl_viewport viewport = fl_document_viewport(original);
    page *twin = page_open(NULL, &viewport);
    fl_node *top = fl_document_node(twin->document),
            *root = page_copy(twin->document, fl_document_root(original));
    assert_int_equal(fl_node_replace(top, root, fl_document_root(twin->document)), FL_OK);
    fl_node_release(root);
    twin->body = fl_document_body(twin->document);
    for (fl_node *a = fl_document_node(original), *b = top; a;
         a = fl_node_following(a, NULL), b = fl_node_following(b, NULL))
        if (fl_node_type_of(a) != FL_TEXT_NODE)
            fl_node_scroll_to(b, fl_node_scroll(a), FL_SCROLL_INSTANT);
    page_settle(twin);
    return twin;
}
