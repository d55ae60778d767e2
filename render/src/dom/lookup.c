/* Finding one's way in the tree. */
#include "css/selector.h"
#include "dom/changes.h"

fl_node *fl_document_node(const fl_document *document) {
    return document->node;
}

fl_node *fl_document_root(const fl_document *document) {
    return fl_node_relative_element(document->node, FL_FIRST_CHILD);
}

static fl_node *child_of_root(const fl_document *document, fl_tag tag) {
    const fl_node *root = fl_document_root(document);
    fl_node *child = root && root->tag == FL_TAG_HTML ? root->first_child : NULL;
    while (child && child->tag != tag)
        child = child->next;
    return child;
}

fl_node *fl_document_head(const fl_document *document) {
    return child_of_root(document, FL_TAG_HEAD);
}

fl_node *fl_document_body(const fl_document *document) {
    return child_of_root(document, FL_TAG_BODY);
}

static size_t slot_of(const fl_document *document, fl_span name) {
    return (fl_key_of('.', name) >> 32) % FL_COUNT_OF(document->name_changes);
}

uint64_t fl_document_version(const fl_document *document, const char *name) {
    return document->tree_changes + (name ? document->name_changes[slot_of(document, fl_span_of(name))] : 0);
}

void fl_note_names(fl_document *document, const char *attribute, const char *old, const char *now) {
    if (strcmp(attribute, "name") == 0) {
        document->name_changes[slot_of(document, fl_span_of(old ? old : ""))]++;
        document->name_changes[slot_of(document, fl_span_of(now ? now : ""))]++;
    }
    if (strcmp(attribute, "class") != 0)
        return;
    /* A class that keeps its place in the list has not changed. */
    for (fl_span a, b; a = fl_take_class(&old), b = fl_take_class(&now), a.length || b.length;) {
        if (a.length == b.length && memcmp(a.start, b.start, a.length) == 0)
            continue;
        document->name_changes[slot_of(document, a)]++;
        document->name_changes[slot_of(document, b)]++;
    }
}

fl_child_tally fl_node_child_tally(const fl_node *node) {
    return node->children;
}

fl_node *fl_node_relative(const fl_node *node, fl_relation relation) {
    fl_node *const relatives[] = {
        [FL_PARENT] = node->parent,         [FL_FIRST_CHILD] = node->first_child,
        [FL_LAST_CHILD] = node->last_child, [FL_PREVIOUS_SIBLING] = node->previous,
        [FL_NEXT_SIBLING] = node->next,
    };
    return relatives[relation];
}

fl_node *fl_node_relative_element(const fl_node *node, fl_relation relation) {
    bool forwards = relation == FL_FIRST_CHILD || relation == FL_NEXT_SIBLING;
    fl_node *found = fl_node_relative(node, relation);
    while (found && found->type != FL_ELEMENT_NODE)
        found = relation == FL_PARENT ? NULL : forwards ? found->next : found->previous;
    return found;
}

fl_node *fl_node_following(const fl_node *node, const fl_node *root) {
    if (node->first_child)
        return node->first_child;
    while (node && node != root && !node->next)
        node = node->parent;
    return node && node != root ? node->next : NULL;
}

bool fl_node_contains(const fl_node *node, const fl_node *other) {
    while (other && other != node)
        other = other->parent;
    return other;
}

fl_node *fl_tree_root(const fl_node *node) {
    while (node->parent)
        node = node->parent;
    return (fl_node *)node;
}

fl_node *fl_common_ancestor(fl_node *a, fl_node *b) {
    /* Each walks up its own line and then the other's, so they are level when the lines have joined. */
    fl_node *first = a, *second = b;
    while (a && b && first != second) {
        first = first ? first->parent : b;
        second = second ? second->parent : a;
    }
    return a && b ? first : NULL;
}

fl_node *fl_connected_node(const fl_document *document, uint64_t serial) {
    fl_node *node = serial ? fl_document_find(document, serial) : NULL;
    return node && node->connected ? node : NULL;
}

static int depth_of(const fl_node *node) {
    int depth = 0;
    while ((node = node->parent))
        depth++;
    return depth;
}

/* Generated children stand around the others. */
static int rank_of(const fl_node *node) {
    return node->pseudo == FL_NO_PSEUDO      ? FL_PSEUDO_AFTER
           : node->pseudo == FL_PSEUDO_AFTER ? FL_NO_PSEUDO
                                             : (int)node->pseudo;
}

/* It looks both ways, so neighbours are told apart at once however many siblings they have. */
static int compare_siblings(const fl_node *a, const fl_node *b) {
    if (!a->parent)
        return a->serial < b->serial ? -1 : 1;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    for (const fl_node *after = a->next, *before = a->previous;;
         after = after->next, before = before->previous) {
        if (after == b || !before)
            return -1;
        if (before == b || !after)
            return 1;
    }
}

int fl_node_compare(const fl_node *a, const fl_node *b) {
    int deeper = depth_of(a) - depth_of(b);
    for (int i = 0; i < deeper; i++)
        a = a->parent;
    for (int i = 0; i > deeper; i--)
        b = b->parent;
    if (a == b)
        return deeper;
    while (a->parent != b->parent) {
        a = a->parent;
        b = b->parent;
    }
    return compare_siblings(a, b);
}

typedef struct {
    size_t count;
    fl_node *first; /* NULL until the tree has been searched */
} id_entry;

void fl_note_id(fl_node *element, bool added) {
    GHashTable *ids = element->document->ids;
    id_entry *entry = g_hash_table_lookup(ids, element->id);
    if (!entry)
        g_hash_table_insert(ids, g_strdup(element->id), entry = g_new0(id_entry, 1));
    entry->first = added && !entry->count ? element : NULL;
    entry->count += added ? 1 : (size_t)-1;
    if (!entry->count)
        g_hash_table_remove(ids, element->id);
}

size_t fl_count_id(const fl_document *document, const char *id) {
    const id_entry *entry = g_hash_table_lookup(document->ids, id);
    return entry ? entry->count : 0;
}

fl_node *fl_document_element_by_id(fl_document *document, const char *id) {
    id_entry *entry = *id ? g_hash_table_lookup(document->ids, id) : NULL;
    for (fl_node *node = document->node; entry && !entry->first && node; node = fl_node_following(node, NULL))
        if (node->id && strcmp(node->id, id) == 0)
            entry->first = node;
    return entry ? entry->first : NULL;
}
