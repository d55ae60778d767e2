/* Inserting, replacing and removing nodes. https://dom.spec.whatwg.org/#mutation-algorithms */
#include "dom/changes.h"
#include "input/input_state.h"

#include <stdlib.h>

/* Nodes that are held while they are between two places. */
typedef FL_ARRAY(fl_node *) node_list;

static void hold(node_list *list, fl_node *node) {
    if (FL_PUSH(*list, node)) /* NOLINT(bugprone-sizeof-expression): the items are pointers */
        fl_node_retain(node);
    else
        fl_document_out_of_memory(node->document);
}

static void let_go(node_list *list) {
    for (size_t i = 0; i < list->count; i++)
        fl_node_release(list->items[i]);
    free(list->items);
}

/* `step` is 1 or -1. */
static void count_child(fl_node *parent, const fl_node *child, int step) {
    parent->children.nodes += (uint32_t)step;
    parent->children.elements += child->type == FL_ELEMENT_NODE ? (uint32_t)step : 0;
    parent->children.changes++;
}

void fl_node_unlink(fl_node *child) {
    fl_node *parent = child->parent;
    count_child(parent, child, -1);
    fl_rolls_void(parent);
    *(child->previous ? &child->previous->next : &parent->first_child) = child->next;
    *(child->next ? &child->next->previous : &parent->last_child) = child->previous;
    child->parent = child->previous = child->next = NULL;
    fl_node_release(child);
}

static void link_before(fl_node *parent, fl_node *child, fl_node *before) {
    count_child(parent, child, 1);
    child->parent = parent;
    child->next = before;
    child->previous = before ? before->previous : parent->last_child;
    *(child->previous ? &child->previous->next : &parent->first_child) = child;
    *(before ? &before->previous : &parent->last_child) = fl_node_retain(child);
    if (!before) {
        fl_rolls_append(child);
        return;
    }
    fl_rolls_void(parent);
    fl_forget_head_with(before);
}

/* Scripts are only listed: they must not run until the whole change is made. */
static void set_connected(fl_node *root, bool connected, node_list *scripts) {
    for (fl_node *node = root; node; node = fl_node_following(node, root)) {
        node->connected = connected;
        if (node->id)
            fl_note_id(node, connected);
        if (node->tag == FL_TAG_STYLE || node->tag == FL_TAG_LINK)
            fl_style_note_sheet_owner(node);
        if (connected && node->tag != FL_TAG_OTHER)
            fl_note_connection(node);
        if (connected && node->attributes.count)
            fl_input_note_insertion(node);
        if (node->tag == FL_TAG_SCRIPT && scripts && !node->script_started)
            hold(scripts, node);
    }
}

/* `parent`'s children, or the data of `child`, have changed. */
static void note_children(fl_node *parent, fl_node *child) {
    fl_style_note_children(parent, child);
    if (parent->tag == FL_TAG_STYLE && parent->connected)
        fl_style_note_sheet_owner(parent);
    if (parent->tag == FL_TAG_TEXTAREA)
        fl_control_note_change(parent, NULL);
}

static void note_move(fl_node *parent, fl_node *child) {
    fl_document *document = parent->document;
    fl_loop_charge(document->loop, FL_COST_DOM_CHANGE, 1);
    document->tree_changes += child->type == FL_ELEMENT_NODE;
    note_children(parent, child);
}

static void tell_host(fl_node *node) {
    const fl_page_host *host = &node->document->host;
    if (node->target.wrapper && host->moved)
        host->moved(host->data, node);
}

/* The caller holds the child and its parent, and queues the record. */
static void take_out(fl_node *child) {
    fl_node *parent = child->parent;
    if (child->connected)
        fl_input_note_removal(child);
    fl_node_unrender(child);
    fl_mutations_note_removal(parent, child);
    fl_node_unlink(child);
    if (child->connected)
        set_connected(child, false, NULL);
    note_move(parent, child);
}

static void put_in(fl_node *parent, fl_node *child, fl_node *before, node_list *scripts) {
    link_before(parent, child, before);
    if (parent->connected)
        set_connected(child, true, scripts);
    if (child->type == FL_ELEMENT_NODE)
        fl_node_invalidate(child, FL_DIRTY_STYLE_TREE);
    else if (child->type == FL_TEXT_NODE)
        fl_node_invalidate(child, FL_DIRTY_TEXT);
    note_move(parent, child);
}

/* Every change of children: those from `first` up to `end` go, and `added` come in their place. The host
 * hears nothing of nodes that are `moving` until they arrive, or it could drop their listeners on the way. */
static void splice(fl_node *parent, fl_node *first, fl_node *end, fl_node *const *added, size_t count,
                   bool moving) {
    node_list removed = {0}, scripts = {0};
    fl_node_retain(parent);
    for (fl_node *child = first; child != end; child = child->next)
        hold(&removed, child);
    fl_node *previous = first ? first->previous : parent->last_child;
    if (fl_is_observed(parent->document) && removed.count + count > 0)
        fl_queue_mutation(&(fl_mutation){FL_MUTATED_CHILDREN, parent, added, removed.items, count,
                                         removed.count, previous, .next = end});
    for (size_t i = 0; i < removed.count; i++)
        take_out(removed.items[i]);
    for (size_t i = 0; i < count; i++)
        put_in(parent, added[i], end, &scripts);
    for (size_t i = 0; i < count; i++)
        tell_host(added[i]);
    for (size_t i = 0; i < removed.count && !moving; i++)
        tell_host(removed.items[i]);
    if (parent->tag == FL_TAG_SCRIPT && count)
        fl_prepare_script(parent);
    for (size_t i = 0; i < scripts.count; i++)
        fl_prepare_script(scripts.items[i]);
    let_go(&scripts);
    let_go(&removed);
    fl_node_release(parent);
}

void fl_node_remove(fl_node *node) {
    if (node && node->parent && node->pseudo == FL_NO_PSEUDO)
        splice(node->parent, node, node->next, NULL, 0, false);
}

/* A template's content counts as being inside it. */
static const fl_node *outer(const fl_node *node) {
    return node->type == FL_FRAGMENT_NODE ? node->content : node->parent;
}

/* The most elements on a way down from the node. */
static size_t height_of(const fl_node *node) {
    size_t below = fl_node_template_content(node) ? height_of(node->content) : 0;
    for (const fl_node *child = node->first_child; child; child = child->next) {
        size_t height = height_of(child);
        below = MAX(below, height);
    }
    return below + (node->type == FL_ELEMENT_NODE);
}

static fl_status check_insertion(const fl_node *parent, const fl_node *node) {
    if (parent->type == FL_TEXT_NODE || parent->type == FL_COMMENT_NODE || node->type == FL_DOCUMENT_NODE ||
        node->document != parent->document)
        return FL_ERROR_ARGUMENT;
    size_t depth = 0;
    for (const fl_node *ancestor = parent; ancestor; ancestor = outer(ancestor)) {
        if (ancestor == node)
            return FL_ERROR_ARGUMENT;
        depth += ancestor->type == FL_ELEMENT_NODE;
    }
    if (depth + height_of(node) <= FL_MAX_DEPTH + 1)
        return FL_OK;
    fl_document_refuse(parent->document, fl_node_origin(node), FL_TOO_DEEP);
    return FL_ERROR_LIMIT;
}

/* A document takes one element, and no text. */
static bool fits_document(const fl_node *document, const fl_node *node, const fl_node *first,
                          const fl_node *end) {
    size_t elements = 0;
    bool is_leaving = false;
    for (const fl_node *child = document->first_child; child; child = child->next) {
        is_leaving = child != end && (is_leaving || child == first);
        elements += child->type == FL_ELEMENT_NODE && !is_leaving;
    }
    bool is_fragment = node->type == FL_FRAGMENT_NODE;
    for (const fl_node *each = is_fragment ? node->first_child : node; each;
         each = is_fragment ? each->next : NULL)
        elements += each->type == FL_TEXT_NODE ? 2 : each->type == FL_ELEMENT_NODE;
    return elements <= 1;
}

static fl_status replace_range(fl_node *parent, fl_node *node, fl_node *first, fl_node *end) {
    fl_status status = node ? check_insertion(parent, node) : FL_OK;
    if (status != FL_OK ||
        (node && parent->type == FL_DOCUMENT_NODE && !fits_document(parent, node, first, end)))
        return status != FL_OK ? status : FL_ERROR_ARGUMENT;
    if (!node) {
        splice(parent, first, end, NULL, 0, false);
    } else if (node->type == FL_FRAGMENT_NODE) {
        node_list children = {0};
        for (fl_node *child = node->first_child; child; child = child->next)
            hold(&children, child);
        splice(node, node->first_child, NULL, NULL, 0, true);
        splice(parent, first, end, children.items, children.count, false);
        let_go(&children);
    } else {
        first = first == node ? node->next : first;
        end = end == node ? node->next : end;
        if (fl_node_retain(node)->parent)
            splice(node->parent, node, node->next, NULL, 0, true);
        splice(parent, first, end, &node, 1, false);
        fl_node_release(node);
    }
    return FL_OK;
}

fl_status fl_node_insert(fl_node *parent, fl_node *node, fl_node *before) {
    if (!parent || !node || (before && before->parent != parent))
        return FL_ERROR_ARGUMENT;
    return replace_range(parent, node, before, before);
}

fl_status fl_node_replace(fl_node *parent, fl_node *node, fl_node *old) {
    if (!parent || !node || !old || old->parent != parent)
        return FL_ERROR_ARGUMENT;
    return replace_range(parent, node, old, old->next);
}

fl_status fl_node_replace_children(fl_node *parent, fl_node *node) {
    return parent ? replace_range(parent, node, parent->first_child, NULL) : FL_ERROR_ARGUMENT;
}

fl_node *fl_node_add_element(fl_node *parent, const char *tag, const char *declarations) {
    fl_node *element = parent ? fl_document_create_node(parent->document, FL_ELEMENT_NODE, tag) : NULL;
    if (!element)
        return NULL;
    fl_status inserted = fl_node_insert(parent, element, NULL);
    fl_status status =
        inserted == FL_OK && declarations ? fl_node_set_styles(element, declarations) : inserted;
    if (status != FL_OK)
        fl_loop_stop(parent->document->loop, status);
    fl_node_release(element);
    return inserted == FL_OK ? element : NULL;
}

static void set_data(fl_node *node, const char *text) {
    fl_loop_charge(node->document->loop, FL_COST_DOM_CHANGE, 1);
    if (fl_is_observed(node->document))
        fl_queue_mutation(&(fl_mutation){FL_MUTATED_DATA, node, .old_value = node->text});
    if (strcmp(node->text, text) == 0)
        return;
    char *old = node->text;
    node->text = fl_copy_text(text);
    g_free(old);
    if (node->type == FL_TEXT_NODE && node->parent) {
        fl_node_invalidate(node, FL_DIRTY_TEXT);
        note_children(node->parent, node);
    }
}

void fl_node_set_text(fl_node *node, const char *text) {
    if (!node || node->type == FL_DOCUMENT_NODE)
        return;
    /* A lone text node that nothing else knows of can stand in for the new one. */
    fl_node *only = node->first_child == node->last_child ? node->first_child : NULL;
    if (only && only->type == FL_TEXT_NODE && only->references == 1 && *text &&
        !fl_is_observed(node->document))
        node = only;
    if (node->type == FL_TEXT_NODE || node->type == FL_COMMENT_NODE) {
        set_data(node, text);
        return;
    }
    fl_node *child = *text ? fl_document_create_node(node->document, FL_TEXT_NODE, text) : NULL;
    fl_node_replace_children(node, child);
    fl_node_release(child);
}
