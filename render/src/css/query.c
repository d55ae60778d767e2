/* querySelector() and its kin. https://dom.spec.whatwg.org/#selectors */
#include "css/block.h"
#include "css/selector.h"
#include "dom/changes.h"

#include <stdlib.h>

static fl_node *next_candidate(const fl_node *node, const fl_node *start, fl_query_scope scope) {
    return scope == FL_QUERY_SELF      ? NULL
           : scope == FL_QUERY_CLOSEST ? node->parent
                                       : fl_node_following(node, start);
}

static bool is_selected(const fl_selectors *selectors, fl_node *node, fl_match_options options) {
    for (size_t i = 0; node->type == FL_ELEMENT_NODE && i < selectors->list.count; i++)
        if (selectors->list.items[i].pseudo == FL_NO_PSEUDO &&
            fl_selector_matches(&selectors->list.items[i], node, options))
            return true;
    return false;
}

/* The id that whatever the selectors match must have, if at most one element of the document has it. In
 * quirks mode, ids match in any case. */
static const char *unique_id_of(const fl_selectors *selectors, const fl_node *start) {
    const fl_selector *only = selectors->list.items;
    if (selectors->list.count != 1 || !start->connected || start->document->quirks)
        return NULL;
    for (size_t i = only->parts.count; i--;) {
        const fl_selector_part *part = &only->parts.items[i];
        if (part->kind == FL_MATCH_ID && fl_count_id(start->document, part->name) <= 1)
            return part->name;
        if (part->combinator)
            break;
    }
    return NULL;
}

fl_status fl_node_query(fl_node *node, const char *selectors, fl_query_scope scope, fl_query_result *found) {
    if (!fl_css_admits(&(fl_css_source){.document = node->document}, fl_span_of(selectors)))
        return FL_ERROR_LIMIT;
    fl_span unsupported;
    fl_selectors *parsed = fl_parse_selectors(fl_span_of(selectors), NULL, &unsupported);
    if (!parsed)
        return FL_ERROR_SYNTAX;
    if (unsupported.length)
        fl_warn_of(&(fl_css_source){.document = node->document}, "selector", unsupported, "is not supported");
    fl_sibling_memo memo = {0};
    fl_match_options options = {.scope = node->type == FL_DOCUMENT_NODE ? NULL : node, .memo = &memo};
    fl_status status = FL_OK;
    bool goes_down = scope == FL_QUERY_FIRST || scope == FL_QUERY_ALL;
    fl_node *each = goes_down ? node->first_child : node;
    const char *id = goes_down ? unique_id_of(parsed, node) : NULL;
    if (id) {
        each = fl_document_element_by_id(node->document, id);
        each = each && fl_node_contains(node, each->parent) ? each : NULL;
        scope = FL_QUERY_SELF;
    }
    for (; each && status == FL_OK; each = next_candidate(each, node, scope)) {
        if (!is_selected(parsed, each, options))
            continue;
        if (!FL_PUSH(*found, each)) /* NOLINT(bugprone-sizeof-expression): the items are pointers */
            status = FL_ERROR_MEMORY;
        if (scope != FL_QUERY_ALL)
            break;
    }
    fl_selectors_release(parsed);
    return status;
}

fl_node *fl_node_query_first(fl_node *node, const char *selectors) {
    fl_query_result found = {0};
    fl_node_query(node, selectors, FL_QUERY_FIRST, &found);
    fl_node *first = found.count ? found.items[0] : NULL;
    free(found.items);
    return first;
}
