/* An element's attributes, and who has to hear of a change. */
#include "canvas/picture.h"
#include "css/selector.h"
#include "dom/changes.h"
#include "input/input_state.h"

#include <stdlib.h>

static fl_attribute *find(const fl_node *element, const char *name) {
    for (size_t i = 0; i < element->attributes.count; i++)
        if (strcmp(element->attributes.items[i].name, name) == 0)
            return &element->attributes.items[i];
    return NULL;
}

/* Takes over the value, and hands over the old one. */
static char *store(fl_node *element, const char *name, char *value) {
    fl_attribute *attribute = find(element, name);
    char *old = attribute ? attribute->value : NULL;
    if (attribute && value) {
        attribute->value = value;
    } else if (attribute) {
        g_free(attribute->name);
        size_t after = --element->attributes.count - (size_t)(attribute - element->attributes.items);
        memmove(attribute, attribute + 1, after * sizeof *attribute);
    } else if (value && element->attributes.count == FL_MAX_ATTRIBUTES) {
        fl_document_refuse(element->document, fl_node_origin(element), FL_TOO_MANY_ATTRIBUTES);
        g_free(value);
    } else if (value && !FL_PUSH(element->attributes, (fl_attribute){fl_copy_text(name), value})) {
        fl_document_out_of_memory(element->document);
        g_free(value);
    }
    return old;
}

/* Writing to an inline style is a hot path, so its attribute is made only when someone looks. */
static void refresh_style(const fl_node *element) {
    char *text = element->type == FL_ELEMENT_NODE ? fl_style_take_attribute_text((fl_node *)element) : NULL;
    if (text)
        g_free(store((fl_node *)element, "style", text));
}

const char *fl_node_attribute(const fl_node *element, const char *name) {
    if (strcmp(name, "style") == 0)
        refresh_style(element);
    const fl_attribute *attribute = find(element, name);
    return attribute ? attribute->value : NULL;
}

const char *fl_node_attribute_name(const fl_node *element, size_t index) {
    refresh_style(element);
    return index < element->attributes.count ? element->attributes.items[index].name : NULL;
}

static void queue_record(fl_node *element, const char *name) {
    if (fl_is_observed(element->document))
        fl_queue_mutation(&(fl_mutation){FL_MUTATED_ATTRIBUTE, element, .attribute = name,
                                         .old_value = fl_node_attribute(element, name)});
}

void fl_node_will_change_style(fl_node *element) {
    queue_record(element, "style");
}

static void tell_element(fl_node *element, const char *name, const char *value) {
    const fl_page_host *host = &element->document->host;
    if (g_str_has_prefix(name, "on") && host->set_handler)
        host->set_handler(host->data, element, name, value, element->line);
    switch (element->tag) {
    case FL_TAG_CANVAS:
    case FL_TAG_IMG:
        fl_picture_note_attribute(element, name);
        break;
    case FL_TAG_INPUT:
    case FL_TAG_TEXTAREA:
    case FL_TAG_PROGRESS:
        fl_control_note_change(element, name);
        break;
    case FL_TAG_STYLE:
    case FL_TAG_LINK:
        if (element->connected)
            fl_style_note_sheet_owner(element);
        break;
    case FL_TAG_SCRIPT:
        if (strcmp(name, "src") == 0)
            fl_prepare_script(element);
        break;
    default:
        break;
    }
}

void fl_node_set_attribute(fl_node *element, const char *name, const char *value) {
    if (!element || element->type != FL_ELEMENT_NODE || (!fl_node_attribute(element, name) && !value))
        return;
    fl_loop_charge(element->document->loop, FL_COST_DOM_CHANGE, 1);
    queue_record(element, name);
    bool is_id = strcmp(name, "id") == 0;
    if (is_id && element->id && element->connected)
        fl_note_id(element, false);
    g_autofree char *old = store(element, name, value ? fl_copy_text(value) : NULL);
    const fl_attribute *stored = find(element, name);
    value = stored ? stored->value : NULL;
    if (is_id)
        element->id = value;
    else if (strcmp(name, "class") == 0)
        element->classes = value;
    if (is_id && value && element->connected)
        fl_note_id(element, true);
    fl_note_names(element->document, name, old, value);
    if (g_strcmp0(old, value) != 0)
        fl_style_note_attribute(element, name, old);
    tell_element(element, name, value);
}

void fl_node_set_id(fl_node *element, const char *id) {
    fl_node_set_attribute(element, "id", id);
}

bool fl_has_token(const char *list, const char *token) {
    return fl_has_class(list, fl_span_of(token), false);
}

bool fl_integer_attribute(const fl_node *element, const char *name, int *result) {
    const char *text = fl_node_attribute(element, name);
    char *end = NULL;
    gint64 number = text ? g_ascii_strtoll(text, &end, 10) : 0;
    bool is_valid = text && end != text && number >= INT_MIN && number <= INT_MAX;
    if (is_valid)
        *result = (int)number;
    return is_valid;
}
