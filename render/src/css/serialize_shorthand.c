/* A shorthand's text from the values of its longhands, as Chromium gives it. */
#include "css/names.h"

typedef struct {
    GString *text;
    size_t start; /* of the part of the text in which words are being joined */
    const fl_shorthand *shorthand;
    const fl_declaration *items;
    bool computed;
} writer;

static void add_word(writer *w, size_t index, const fl_value *value) {
    if (w->text->len > w->start)
        g_string_append_c(w->text, ' ');
    fl_append_value(w->text, w->items[index].property, value);
}

static void add(writer *w, size_t index) {
    add_word(w, index, &w->items[index].value);
}

/* `value` may be an item of the longhand's list. */
static bool is_initial(fl_property property, const fl_value *value) {
    fl_value initial = fl_initial_value(property);
    const fl_value *plain = fl_properties[property].takes & FL_TAKES_LIST ? initial.list->items : &initial;
    fl_value given = *value;
    given.unit = given.type == FL_VALUE_TIME ? plain->unit : given.unit;
    bool same = fl_value_is(value, FL_KEY_INITIAL) || fl_value_equals(plain, &given);
    fl_value_release(initial);
    return same;
}

static void add_sides(writer *w, const fl_value *sides, size_t count) {
    while (count > 1 && fl_value_equals(&sides[count - 1], &sides[count < 3 ? 0 : count - 3]))
        count--;
    for (size_t i = 0; i < count; i++)
        add_word(w, i, &sides[i]);
}

static bool write_sides(writer *w) {
    fl_value across[4], down[4];
    bool is_elliptic = false;
    for (size_t i = 0; i < w->shorthand->count; i++) {
        const fl_value *value = &w->items[i].value;
        bool is_pair = value->type == FL_VALUE_LIST;
        across[i] = is_pair ? value->list->items[0] : *value;
        down[i] = is_pair ? value->list->items[1] : *value;
        is_elliptic |= !fl_value_equals(&across[i], &down[i]);
    }
    add_sides(w, across, w->shorthand->count);
    if (is_elliptic) {
        g_string_append(w->text, " /");
        add_sides(w, down, w->shorthand->count);
    }
    return true;
}

static bool write_parts(writer *w) {
    size_t sides = w->shorthand->sides;
    for (size_t i = 0; i < w->shorthand->count; i++)
        if (!fl_value_equals(&w->items[i].value, &w->items[i - i % sides].value))
            return false;
    for (size_t i = 0; i < w->shorthand->count; i += sides) {
        if (!fl_value_is(&w->items[i].value, FL_KEY_INITIAL))
            add(w, i);
        if (w->computed && w->items[i].property == FL_CSS_LIST_STYLE_POSITION)
            g_string_append(w->text, " none"); /* its image */
    }
    return true;
}

static bool write_background(writer *w) {
    enum { IMAGE, COLOR };
    if (!w->computed)
        return write_parts(w);
    add(w, COLOR);
    add(w, IMAGE);
    g_string_append(w->text, " repeat scroll 0% 0% / auto padding-box border-box");
    return true;
}

static bool write_font(writer *w) {
    enum { STYLE, WEIGHT, SIZE, LINE, FAMILY };
    for (size_t i = STYLE; i <= FAMILY; i++) {
        const fl_value *value = &w->items[i].value;
        if (fl_value_is(value, FL_KEY_NORMAL) || (i == WEIGHT && w->computed && value->number == 400))
            continue;
        g_string_append(w->text, i == LINE ? " /" : "");
        add(w, i);
    }
    return true;
}

/* A transition starts with its name, and leaves out what is usual. An animation as written has every part. */
static bool write_layers(writer *w) {
    size_t name = w->shorthand->count - 1U, layers = w->items[name].value.list->count;
    bool is_transition = w->items[name].property == FL_CSS_TRANSITION_PROPERTY;
    for (size_t i = 0; i < name; i++)
        if (w->items[i].value.list->count != layers && !w->computed)
            return false;
    for (size_t layer = 0; layer < layers; layer++) {
        w->start = g_string_append(w->text, layer ? ", " : "")->len;
        const fl_value_list *delays = w->items[2].value.list;
        for (size_t turn = 0; turn <= name; turn++) {
            size_t i = is_transition ? (turn + name) % (name + 1) : turn;
            const fl_value *value = &w->items[i].value.list->items[layer % w->items[i].value.list->count];
            bool precedes_delay = i == 0 && delays->items[layer % delays->count].number != 0;
            if ((!is_transition && !w->computed) || precedes_delay ||
                !is_initial(w->items[i].property, value))
                add_word(w, i, value);
        }
        if (w->text->len == w->start)
            g_string_append(w->text, is_transition ? "all" : "none");
    }
    return true;
}

static bool write_shorthand(writer *w) {
    fl_shorthand_form form = w->shorthand->form;
    /* `initial` is how these two forms leave out a part. */
    bool omits = form == FL_FORM_PARTS || form == FL_FORM_BACKGROUND;
    for (size_t i = 0; i < w->shorthand->count; i++) {
        const fl_value *value = &w->items[i].value;
        if (fl_value_is_pending(value) ||
            (fl_value_is_css_wide(value) && !(omits && fl_value_is(value, FL_KEY_INITIAL))))
            return false;
    }
    switch (form) {
    case FL_FORM_SIDES:
    case FL_FORM_RADII:
        return write_sides(w);
    case FL_FORM_BACKGROUND:
        return write_background(w);
    case FL_FORM_FONT:
        return write_font(w);
    case FL_FORM_LAYERS:
        return write_layers(w);
    default:
        return form != FL_FORM_ALL && write_parts(w);
    }
}

bool fl_append_named(GString *text, int name, const fl_expansion *longhands, bool computed) {
    const fl_value *first = &longhands->items[0].value;
    bool all_alike = true;
    for (size_t i = 1; i < longhands->count; i++)
        all_alike &= fl_value_equals(first, &longhands->items[i].value);
    if (all_alike && fl_value_is_pending(first) && first->number == (float)name) {
        g_string_append(text, first->string->text);
        return true;
    }
    if (name < FL_PROPERTY_COUNT || (all_alike && fl_value_is_css_wide(first))) {
        fl_append_value(text, longhands->items[0].property, first);
        return true;
    }
    return write_shorthand(
        &(writer){text, text->len, &fl_shorthands[name - FL_PROPERTY_COUNT], longhands->items, computed});
}
