/* Making, reading, cloning and freeing nodes. */
#include "animation/timeline.h"
#include "canvas/picture.h"
#include "dom/changes.h"
#include "input/input_state.h"

#include <stdlib.h>

char *fl_copy_text(const char *text) {
    /* GLib checks a byte at a time, which is slow for a long log. */
    size_t size = strlen(text), plain = 0;
    for (uint64_t word; plain + sizeof word <= size; plain += sizeof word) {
        memcpy(&word, text + plain, sizeof word);
        if (word & 0x8080808080808080U)
            break;
    }
    return g_utf8_validate_len(text + plain, size - plain, NULL) ? g_memdup2(text, size + 1)
                                                                 : g_utf8_make_valid(text, -1);
}

static fl_tag find_tag(const char *name) {
#define X(id, text) text,
    static const char *const names[] = {FL_TAGS(X)};
#undef X
    for (size_t i = 0; i < FL_COUNT_OF(names); i++)
        if (*name == *names[i] && strcmp(name, names[i]) == 0)
            return (fl_tag)(i + 1);
    return FL_TAG_OTHER;
}

static void name_element(fl_node *element) {
    for (char *letter = element->text; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    element->tag = find_tag(element->text);
    if (element->tag == FL_TAG_TEMPLATE &&
        (element->content = fl_node_create(element->document, FL_FRAGMENT_NODE, "")))
        element->content->content = element;
}

fl_node *fl_node_create(fl_document *document, fl_node_type type, const char *text) {
    if (document->nodes.count >= FL_MAX_NODES) {
        fl_document_refuse(document, (fl_origin){0}, FL_TOO_MANY_NODES);
        return NULL;
    }
    fl_node *node = calloc(1, sizeof *node);
    if (!node || !fl_map_put(&document->nodes, ++document->last_serial, (uintptr_t)node)) {
        fl_document_out_of_memory(document);
        free(node);
        return NULL;
    }
    node->target.is_node = true;
    node->document = document;
    node->type = type;
    node->pseudo = FL_NO_PSEUDO;
    node->references = 1;
    node->serial = document->last_serial;
    node->text = fl_copy_text(text);
    if (type == FL_ELEMENT_NODE)
        name_element(node);
    return node;
}

fl_node *fl_document_create_node(fl_document *document, fl_node_type type, const char *text) {
    fl_loop_charge(document->loop, FL_COST_DOM_CHANGE, 1);
    return type == FL_DOCUMENT_NODE ? NULL : fl_node_create(document, type, text);
}

fl_node *fl_node_retain(fl_node *node) {
    if (node)
        node->references++;
    return node;
}

static void release_relatives(fl_node *node) {
    while (node->first_child)
        fl_node_unlink(node->first_child);
    for (int pseudo = 0; pseudo < FL_NO_PSEUDO; pseudo++) {
        if (node->generated[pseudo])
            node->generated[pseudo]->parent = NULL;
        fl_node_release(node->generated[pseudo]);
    }
    if (node->tag == FL_TAG_TEMPLATE && node->content) {
        node->content->content = NULL;
        fl_node_release(node->content);
    }
}

void fl_node_release(fl_node *node) {
    if (!node || --node->references)
        return;
    release_relatives(node);
    fl_animations_release_node(node);
    fl_style_release_node(node);
    fl_control_release_node(node);
    fl_picture_release_node(node);
    fl_mutations_release_node(node);
    fl_map_remove(&node->document->nodes, node->serial);
    fl_target_release(&node->target);
    for (size_t i = 0; i < node->attributes.count; i++) {
        g_free(node->attributes.items[i].name);
        g_free(node->attributes.items[i].value);
    }
    free(node->attributes.items);
    g_free(node->text);
    free(node);
}

void fl_node_pin(fl_node *element, bool pinned) {
    const fl_page_host *host = &element->document->host;
    if (pinned)
        fl_node_retain(element);
    if (host->pin)
        host->pin(host->data, element, pinned);
    if (!pinned)
        fl_node_release(element);
}

static void clone_children(const fl_node *from, fl_node *to) {
    for (fl_node *child = from && to ? from->first_child : NULL; child; child = child->next) {
        fl_node *copy = fl_node_clone(child, true);
        if (copy)
            fl_node_insert(to, copy, NULL);
        fl_node_release(copy);
    }
}

fl_node *fl_node_clone(fl_node *node, bool deep) {
    fl_node *copy = fl_document_create_node(node->document, node->type, node->text);
    if (!copy)
        return NULL;
    copy->script_started = node->script_started;
    copy->line = node->line;
    const char *name;
    for (size_t i = 0; (name = fl_node_attribute_name(node, i)); i++)
        fl_node_set_attribute(copy, name, node->attributes.items[i].value);
    if (deep) {
        clone_children(node, copy);
        clone_children(fl_node_template_content(node), copy->content);
    }
    if (node->control)
        fl_control_copy(node, copy);
    return copy;
}

fl_document *fl_node_document(const fl_node *node) {
    return node->document;
}

fl_node_type fl_node_type_of(const fl_node *node) {
    return node->type;
}

const char *fl_node_text(const fl_node *node) {
    return node->text;
}

bool fl_node_is(const fl_node *node, const char *tag) {
    return node->type == FL_ELEMENT_NODE && strcmp(node->text, tag) == 0;
}

bool fl_node_is_connected(const fl_node *node) {
    return node->connected;
}

fl_node *fl_node_template_content(const fl_node *node) {
    return node->tag == FL_TAG_TEMPLATE ? node->content : NULL;
}

char *fl_node_text_content(const fl_node *node) {
    GString *text = g_string_new(node->type == FL_COMMENT_NODE ? node->text : NULL);
    for (const fl_node *each = node; each; each = fl_node_following(each, node))
        if (each->type == FL_TEXT_NODE)
            g_string_append(text, each->text);
    return g_string_free(text, false);
}

fl_target *fl_node_target(fl_node *node) {
    return node ? &node->target : NULL;
}

fl_node *fl_target_node(fl_target *target) {
    return target && target->is_node ? (fl_node *)target : NULL;
}

void fl_node_set_state(fl_node *element, unsigned bits, bool on) {
    unsigned changed = (on ? ~element->state : element->state) & bits;
    element->state ^= changed;
    if (!changed)
        return;
    fl_style_note_state(element, changed);
    fl_paint_note_state(element);
}
