/* The types of controls, their values, and what they show.
 * https://html.spec.whatwg.org/multipage/input.html#dom-input-value */
#include "input/control.h"

static const struct fl_input_kind {
    const char *name;
    fl_control_kind kind;
    bool is_unsupported;
    const char *label; /* of a button that has no value */
} types[] = {
    {"text", .kind = FL_CONTROL_TEXT},
    {"search", .kind = FL_CONTROL_TEXT},
    {"tel", .kind = FL_CONTROL_TEXT},
    {"url", .kind = FL_CONTROL_TEXT},
    {"email", .kind = FL_CONTROL_TEXT},
    {"password", .kind = FL_CONTROL_TEXT},
    {"number", .kind = FL_CONTROL_TEXT},
    {"range", .kind = FL_CONTROL_RANGE},
    {"checkbox", .kind = FL_CONTROL_CHECKBOX},
    {"radio", .kind = FL_CONTROL_RADIO},
    {"hidden", .kind = FL_CONTROL_NONE},
    {"button", FL_CONTROL_BUTTON, .label = ""},
    {"submit", FL_CONTROL_BUTTON, .label = "Submit"},
    {"reset", FL_CONTROL_BUTTON, .label = "Reset"},
    {"image", FL_CONTROL_BUTTON, true, "Submit"},
    {"file", FL_CONTROL_BUTTON, true, "Choose File"},
    {"color", FL_CONTROL_TEXT, .is_unsupported = true},
    {"date", FL_CONTROL_TEXT, .is_unsupported = true},
    {"datetime-local", FL_CONTROL_TEXT, .is_unsupported = true},
    {"month", FL_CONTROL_TEXT, .is_unsupported = true},
    {"time", FL_CONTROL_TEXT, .is_unsupported = true},
    {"week", FL_CONTROL_TEXT, .is_unsupported = true},
};

static const struct fl_input_kind *type_of(const fl_node *element) {
    return element->control ? element->control->type : types;
}

struct fl_control *fl_control_of(fl_node *element) {
    if (!element->control) {
        element->control = g_new0(struct fl_control, 1);
        element->control->type = types;
    }
    return element->control;
}

void fl_control_release_node(fl_node *element) {
    struct fl_control *control = element->control;
    if (!control)
        return;
    fl_unlist_radio(element);
    g_free(control->text);
    g_free(control->unedited);
    g_free(control->mask);
    g_clear_pointer(&element->control, g_free);
}

fl_control_kind fl_control_kind_of(const fl_node *element) {
    return element->tag == FL_TAG_INPUT      ? type_of(element)->kind
           : element->tag == FL_TAG_TEXTAREA ? FL_CONTROL_TEXT
           : element->tag == FL_TAG_PROGRESS ? FL_CONTROL_PROGRESS
                                             : FL_CONTROL_NONE;
}

const char *fl_control_type(const fl_node *element) {
    if (element->tag != FL_TAG_BUTTON)
        return element->tag == FL_TAG_INPUT      ? type_of(element)->name
               : element->tag == FL_TAG_TEXTAREA ? "textarea"
                                                 : "";
    const char *type = fl_node_attribute(element, "type");
    return type && g_ascii_strcasecmp(type, "button") == 0  ? "button"
           : type && g_ascii_strcasecmp(type, "reset") == 0 ? "reset"
                                                            : "submit";
}

bool fl_control_is_number(const fl_node *element) {
    return strcmp(fl_control_type(element), "number") == 0;
}

bool fl_control_is_disabled(const fl_node *element) {
    if (element->tag != FL_TAG_BUTTON && element->tag != FL_TAG_INPUT && element->tag != FL_TAG_TEXTAREA &&
        element->tag != FL_TAG_SELECT && element->tag != FL_TAG_FIELDSET)
        return false;
    for (const fl_node *node = element, *child = NULL; node; child = node, node = node->parent)
        if ((!child || (node->tag == FL_TAG_FIELDSET && !fl_node_is(child, "legend"))) &&
            fl_node_attribute(node, "disabled"))
            return true;
    return false;
}

/* The others keep their value in the attribute. */
static bool has_own_value(const fl_node *element) {
    return fl_control_kind_of(element) == FL_CONTROL_TEXT || fl_control_kind_of(element) == FL_CONTROL_RANGE;
}

/* https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm */
static char *sanitize(const fl_node *element, const char *value) {
    if (fl_control_kind_of(element) == FL_CONTROL_RANGE)
        return fl_fit_range(element, fl_parse_control_number(value));
    if (!value || (fl_control_is_number(element) && isnan(fl_parse_control_number(value))))
        return g_strdup("");
    char *text = fl_copy_text(value), *end = text;
    for (const char *at = text; *at; at++) {
        if (*at != '\r' && *at != '\n')
            *end++ = *at;
        else if (element->tag == FL_TAG_TEXTAREA && !g_str_has_prefix(at, "\r\n"))
            *end++ = '\n';
    }
    *end = '\0';
    return fl_has_token("email url", fl_control_type(element)) ? g_strstrip(text) : text;
}

/* The default is worked out late, so that it does not matter in which order a range gets its attributes. */
const char *fl_control_raw_text(fl_node *element) {
    struct fl_control *control = fl_control_of(element);
    if (!control->text) {
        g_autofree char *content = element->tag == FL_TAG_TEXTAREA ? fl_node_text_content(element) : NULL;
        control->text = sanitize(element, content ? content : fl_node_attribute(element, "value"));
    }
    return control->text;
}

static void redraw(fl_node *element) {
    fl_control_kind kind = fl_control_kind_of(element);
    if (kind != FL_CONTROL_RANGE && kind != FL_CONTROL_PROGRESS)
        fl_node_invalidate(element, FL_DIRTY_STYLE);
    fl_node_invalidate(element, FL_DIRTY_PAINT);
}

/* Takes over the text. NULL is the default value. */
static void store(fl_node *element, char *text) {
    struct fl_control *control = fl_control_of(element);
    g_autofree char *old = control->text;
    control->text = text;
    if (g_strcmp0(old, text) == 0)
        return;
    control->anchor = control->caret = text ? strlen(text) : 0;
    redraw(element);
}

const char *fl_control_value(fl_node *element) {
    if (!has_own_value(element)) {
        const char *value = fl_node_attribute(element, "value");
        return value ? value : fl_is_checkable(element) ? "on" : "";
    }
    const char *text = fl_control_raw_text(element);
    return fl_control_is_number(element) && isnan(fl_parse_control_number(text)) ? "" : text;
}

void fl_control_set_value(fl_node *element, const char *value) {
    if (!has_own_value(element)) {
        fl_node_set_attribute(element, "value", value);
        return;
    }
    fl_loop_charge(element->document->loop, FL_COST_DOM_CHANGE, 1);
    store(element, sanitize(element, value));
    element->control->value_is_dirty = true;
}

void fl_control_edit(fl_node *element, char *text) {
    struct fl_control *control = fl_control_of(element);
    if (!control->unedited)
        control->unedited = g_strdup(fl_control_raw_text(element));
    store(element, text);
    control->value_is_dirty = true;
}

void fl_control_fire(fl_node *element, const char *type) {
    fl_document_fire(element->document, element, (fl_dom_event){.type = type, .bubbles = true});
}

void fl_fire_input(fl_node *element) {
    fl_fire_ui(element, "input", FL_BUBBLES, NULL, (fl_ui_event){.kind = FL_UI_VALUE});
}

void fl_control_commit(fl_node *element) {
    g_autofree char *unedited =
        element && element->control ? g_steal_pointer(&element->control->unedited) : NULL;
    if (unedited && strcmp(unedited, fl_control_raw_text(element)) != 0)
        fl_control_fire(element, "change");
}

void fl_control_reset(fl_node *element) {
    struct fl_control *control = element->control;
    if (!control)
        return;
    control->value_is_dirty = control->checked_is_dirty = false;
    g_clear_pointer(&control->unedited, g_free);
    store(element, NULL);
    fl_set_checkedness(element, fl_node_attribute(element, "checked"));
}

void fl_control_copy(const fl_node *from, fl_node *to) {
    if (from->control->value_is_dirty)
        fl_control_set_value(to, from->control->text);
    if (from->control->checked_is_dirty)
        fl_control_set_checked(to, fl_control_is_checked(from));
}

static const struct fl_input_kind *find_type(const char *name) {
    for (size_t i = 0; name && i < FL_COUNT_OF(types); i++)
        if (g_ascii_strcasecmp(name, types[i].name) == 0)
            return &types[i];
    return types;
}

/* https://html.spec.whatwg.org/multipage/input.html#input-type-change */
static void change_type(fl_node *element) {
    struct fl_control *control = fl_control_of(element);
    const struct fl_input_kind *type = find_type(fl_node_attribute(element, "type"));
    if (type == control->type)
        return;
    if (type->is_unsupported)
        fl_document_warn(element->document, fl_node_origin(element), "<input type=%s> is not supported",
                         type->name);
    g_autofree char *value = control->value_is_dirty ? g_strdup(control->text) : NULL;
    control->type = type;
    control->value_is_dirty = false;
    g_clear_pointer(&control->unedited, g_free);
    store(element, NULL);
    if (value && (*value || has_own_value(element)))
        fl_control_set_value(element, value);
    fl_node_invalidate(element, FL_DIRTY_STYLE);
    fl_node_invalidate(element, FL_DIRTY_LAYOUT);
    fl_node_invalidate(element, FL_DIRTY_PAINT);
}

void fl_control_note_change(fl_node *element, const char *attribute) {
    struct fl_control *control = fl_control_of(element);
    bool is_input = element->tag == FL_TAG_INPUT;
    if (!attribute || strcmp(attribute, "value") == 0) {
        if (!control->value_is_dirty && (is_input || !attribute))
            store(element, NULL);
        redraw(element);
    } else if (fl_has_token("min max step placeholder", attribute)) {
        if (control->text && fl_control_kind_of(element) == FL_CONTROL_RANGE)
            store(element, sanitize(element, control->text));
        redraw(element);
    } else if (strcmp(attribute, "disabled") == 0) {
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    } else if (is_input && fl_has_token("type name form checked", attribute)) {
        change_type(element);
        bool follows = strcmp(attribute, "checked") == 0 && !control->checked_is_dirty;
        fl_set_checkedness(element, follows ? fl_node_attribute(element, "checked") != NULL
                                            : fl_control_is_checked(element));
    }
}

static const char *masked(fl_node *element, const char *text) {
    GString *dots = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        g_string_append(dots, "•");
    g_free(element->control->mask);
    return element->control->mask = g_string_free(dots, false);
}

const char *fl_control_text(fl_node *element, bool *is_placeholder) {
    fl_control_kind kind = fl_control_kind_of(element);
    const char *text = kind == FL_CONTROL_TEXT     ? fl_control_raw_text(element)
                       : kind == FL_CONTROL_BUTTON ? fl_node_attribute(element, "value")
                                                   : NULL;
    const char *placeholder =
        kind == FL_CONTROL_TEXT && !*text ? fl_node_attribute(element, "placeholder") : NULL;
    if (is_placeholder)
        *is_placeholder = placeholder && *placeholder;
    if (placeholder || !text)
        return placeholder ? placeholder : kind == FL_CONTROL_BUTTON ? type_of(element)->label : NULL;
    return strcmp(fl_control_type(element), "password") == 0 ? masked(element, text) : text;
}
