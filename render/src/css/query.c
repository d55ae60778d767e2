/* querySelector() and its kin. https://dom.spec.whatwg.org/#selectors */
#include "css/block.h"
#include "css/selector.h"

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

fl_status fl_node_query(fl_node *node, const char *selectors, fl_query_scope scope, fl_query_result *found) {
    fl_span unsupported;
    fl_selectors *parsed = fl_parse_selectors(fl_span_of(selectors), NULL, &unsupported);
    if (!parsed)
        return FL_ERROR_SYNTAX;
    if (unsupported.length)
        fl_warn_of(&(fl_css_source){.document = node->document}, "selector", unsupported, "is not supported");
    fl_sibling_memo memo = {0};
    fl_match_options options = {.scope = node->type == FL_DOCUMENT_NODE ? NULL : node, .memo = &memo};
    fl_status status = FL_OK;
    fl_node *each = scope == FL_QUERY_SELF || scope == FL_QUERY_CLOSEST ? node : node->first_child;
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
