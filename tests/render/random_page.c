#include "render/random_page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(r, array) ((array)[test_random(&(r)->random, FL_COUNT_OF(array))])

enum { ROOT, BODY };

/* In a value, # is a fraction from 0 to 60, ~ one from -30 to 30, and @ a colour. "" removes the property. */
static const struct {
    const char *name, *values[5];
} properties[] = {
    {"background", {"@", "@", "@", "currentcolor", ""}},
    {"height", {"#px", "#px", "#%", "0", ""}},
    {"position", {"absolute", "absolute", "relative", "static", ""}},
    {"width", {"#px", "#%", "#vw", "inherit", ""}},
    {"transform",
     {"translate(~px, ~%)", "rotate(~deg)", "rotate(#rad) scale(1.3, .7)", "translateX(~px)", ""}},
    {"border-radius", {"#px", "50%", "#px 0 #% 3px", "1em", ""}},
    {"opacity", {"0.5", "0.9", "0", "1", ""}},
    {"display", {"none", "block", "block", "", ""}},
    {"color", {"@", "@", "@", "inherit", ""}},
    {"left", {"~px", "#px", "#%", "auto", ""}},
    {"top", {"~px", "#px", "#%", "auto", ""}},
    {"right", {"~px", "#%", "0", "auto", ""}},
    {"bottom", {"~px", "#%", "0", "auto", ""}},
    {"margin", {"~px", "#px auto", "~px 0 ~px #%", "inherit", ""}},
    {"padding", {"#px", "0 #px", "3% 0 0", "0 0 0.5rem", ""}},
    {"box-sizing", {"border-box", "border-box", "content-box", "inherit", ""}},
    {"font-size", {"9px", "13.5px", "1rem", "20px", ""}},
    {"font-family", {"DejaVu Sans", "Liberation Serif", "Liberation Mono", "inherit", ""}},
    {"line-height", {"1.5", "#px", "120%", "normal", ""}},
    {"text-align", {"center", "right", "left", "inherit", ""}},
    {"white-space", {"pre", "nowrap", "normal", "inherit", ""}},
};

enum { SET_ON_NEW_ELEMENTS = 6 }; /* the first rows, so that there is something to see */

static const char *const texts[] = {"", " ", "jiffy", "Åffj AV To.",
                                    "a few words that\nneed  to wrap somewhere"};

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

static void set_property(random_page *r, remembered_element *element, size_t row) {
    char *value = element->values[row];
    expand(r, PICK(r, properties[row].values), value, value + sizeof element->values[row]);
    assert_int_equal(fl_node_set_style(element->node, properties[row].name, value), FL_OK);
}

/* The root and the body are picked seldom, since a change to them hides what smaller ones get wrong. */
static size_t pick_element(random_page *r) {
    for (;;) {
        size_t index = below(r, r->count);
        if (r->elements[index].node && (index > BODY || below(r, 4) == 0))
            return index;
    }
}

static void add_element(random_page *r, size_t parent) {
    if (r->count == MOST_ELEMENTS)
        return;
    remembered_element *element = &r->elements[r->count++];
    element->node = page_add(r->elements[parent].node, "");
    element->parent = parent;
    for (size_t row = 0; row < SET_ON_NEW_ELEMENTS; row++)
        if (row < 2 || below(r, 2))
            set_property(r, element, row);
    fl_node_set_text(element->node, element->text = PICK(r, texts));
}

static void forget_descendants(random_page *r, size_t ancestor) {
    for (size_t i = ancestor + 1; i < r->count; i++)
        if (r->elements[i].parent == ancestor || !r->elements[r->elements[i].parent].node)
            r->elements[i].node = NULL;
}

static void change_viewport(random_page *r) {
    static const float scales[] = {1, 1.5F, 2};
    float width = 120 + (float)below(r, 3) * 20.5F;
    float height = 80 + (float)below(r, 3) * 15;
    switch (below(r, 3)) {
    case 0:
        page_send(r->page, (fl_input){.type = FL_INPUT_RESIZE, .viewport = {width, height, PICK(r, scales)}});
        break;
    case 1:
        page_send(r->page, (fl_input){.type = FL_INPUT_WHEEL, .delta_y = (float)below(r, 400) / 4 - 40});
        break;
    default:
        fl_document_scroll_to(r->page->document, (float)below(r, 400) / 4);
    }
}

static void change_one_thing(random_page *r) {
    size_t index = pick_element(r);
    remembered_element *element = &r->elements[index];
    uint32_t dice = below(r, 24);
    if (dice < 3) {
        add_element(r, dice ? index : BODY);
    } else if (dice == 3 && index > BODY) {
        fl_node_remove(element->node);
        element->node = NULL;
        forget_descendants(r, index);
    } else if (dice == 4 && index > BODY) {
        fl_node_set_text(element->node, element->text = PICK(r, texts));
        forget_descendants(r, index);
    } else if (dice == 5) {
        change_viewport(r);
    } else if (dice == 6) {
        fl_node_bounds(element->node);
    } else if (dice == 7) {
        fl_document_element_at(r->page->document, 50, 50);
    } else if (dice == 8) {
        fl_loop_run_for(r->page->loop, FL_MS(below(r, 20)));
    } else {
        set_property(r, element, below(r, dice < 16 ? 11 : FL_COUNT_OF(properties)));
    }
}

random_page *random_page_open(uint64_t seed) {
    random_page *r = calloc(1, sizeof *r);
    if (!r)
        abort();
    r->page = page_open(NULL, &(fl_viewport){160, 110, 1 + (float)(seed % 3) / 2});
    r->random = seed;
    r->elements[ROOT].node = page_root(r->page);
    r->elements[BODY].node = r->page->body;
    r->count = BODY + 1;
    for (int i = 0; i < 12; i++)
        add_element(r, i % 2 ? pick_element(r) : BODY);
    return r;
}

void random_page_close(random_page *r) {
    page_close(r->page);
    free(r);
}

void random_page_change(random_page *r) {
    for (uint32_t changes = 1 + below(r, 6); changes; changes--)
        change_one_thing(r);
    page_settle(r->page);
}

page *random_page_twin(const random_page *r, fl_node *nodes[MOST_ELEMENTS]) {
    fl_viewport viewport = fl_document_viewport(r->page->document);
    page *twin = page_open(NULL, &viewport);
    nodes[ROOT] = page_root(twin);
    nodes[BODY] = twin->body;
    for (size_t i = 0; i < r->count; i++) {
        const remembered_element *element = &r->elements[i];
        if (i > BODY) {
            nodes[i] = element->node ? page_add(nodes[element->parent], "") : NULL;
            fl_node_set_text(nodes[i], element->text);
        }
        for (size_t row = 0; row < FL_COUNT_OF(properties); row++)
            fl_node_set_style(nodes[i], properties[row].name, element->values[row]);
    }
    fl_document_scroll_to(twin->document, fl_document_scroll_y(r->page->document));
    page_settle(twin);
    return twin;
}
