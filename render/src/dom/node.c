/* The tree: making, inserting, removing and freeing nodes. */
#include "dom/document_state.h"

#include <glib.h>
#include <stdlib.h>

static char *copy_text(fl_document *document, const char *prefix, const char *text) {
    /* Pango and JSON both need valid UTF-8. */
    char *valid = g_utf8_make_valid(text, -1);
    size_t size = strlen(prefix) + strlen(valid) + 1;
    char *copy = malloc(size);
    if (copy)
        g_snprintf(copy, size, "%s%s", prefix, valid);
    else
        fl_loop_stop(document->loop, FL_ERROR_MEMORY);
    g_free(valid);
    return copy;
}

fl_node *fl_node_create(fl_document *document, fl_node_type type, const char *text) {
    fl_node *node = calloc(1, sizeof *node);
    uint64_t serial = ++document->last_serial;
    if (!node || !(node->text = copy_text(document, "", text)) ||
        !fl_map_put(&document->nodes, serial, (uintptr_t)node)) {
        fl_loop_stop(document->loop, FL_ERROR_MEMORY);
        free(node ? node->text : NULL);
        free(node);
        return NULL;
    }
    node->document = document;
    node->type = type;
    node->references = 1;
    node->serial = serial;
    return node;
}

fl_node *fl_node_retain(fl_node *node) {
    if (node)
        node->references++;
    return node;
}

static void remove_children(fl_node *node) {
    for (fl_node *child = node->first_child, *next; child; child = next) {
        next = child->next;
        fl_node_remove(child);
    }
}

void fl_node_release(fl_node *node) {
    if (!node || --node->references)
        return;
    fl_node_unrender(node);
    remove_children(node);
    for (size_t i = 0; i < node->declarations.count; i++)
        fl_value_release(node->declarations.items[i].value);
    fl_map_remove(&node->document->nodes, node->serial);
    fl_target_release(&node->target);
    free(node->declarations.items);
    free(node->name);
    free(node->text);
    free(node);
}

/* Takes over the reference to `child`. */
static fl_node *append(fl_node *parent, fl_node *child) {
    if (!child)
        return NULL;
    child->parent = parent;
    child->previous = parent->last_child;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
    if (child->type == FL_ELEMENT_NODE)
        fl_node_invalidate(child, FL_DIRTY_STYLE_TREE);
    else
        fl_node_invalidate(parent, FL_DIRTY_LAYOUT);
    return child;
}

void fl_node_remove(fl_node *node) {
    fl_node *parent = node ? node->parent : NULL;
    if (!parent)
        return;
    fl_node_unrender(node);
    *(node->previous ? &node->previous->next : &parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &parent->last_child) = node->previous;
    node->parent = node->previous = node->next = NULL;
    fl_node_release(node);
}

fl_node *fl_node_add_element(fl_node *parent, const char *tag, const char *declarations) {
    if (!parent)
        return NULL;
    fl_status status = FL_ERROR_LIMIT;
    size_t depth = 0;
    for (const fl_node *ancestor = parent; ancestor; ancestor = ancestor->parent)
        depth++;
    fl_node *element = NULL;
    if (depth <= FL_MAX_DEPTH) {
        element = append(parent, fl_node_create(parent->document, FL_ELEMENT_NODE, tag));
        status = declarations ? fl_node_set_styles(element, declarations) : FL_OK;
    }
    if (status != FL_OK)
        fl_loop_stop(parent->document->loop, status);
    return element;
}

void fl_node_set_text(fl_node *element, const char *text) {
    if (!element)
        return;
    const fl_node *only = element->first_child == element->last_child ? element->first_child : NULL;
    if (only && only->type == FL_TEXT_NODE && strcmp(only->text, text) == 0)
        return;
    remove_children(element);
    if (*text)
        append(element, fl_node_create(element->document, FL_TEXT_NODE, text));
}

void fl_node_set_id(fl_node *element, const char *id) {
    if (!element)
        return;
    free(element->name);
    element->name = copy_text(element->document, "#", id);
}

fl_target *fl_node_target(fl_node *node) {
    return node ? &node->target : NULL;
}
