/* querySelector() and its like. The magic is an fl_query_scope. */
#include "css/css.h"
#include "web/dom_exception.h"

#include <stdlib.h>

static JSValue result_for(JSContext *ctx, fl_query_scope scope, const fl_query_result *found) {
    if (scope == FL_QUERY_ALL)
        return fl_js_node_list(ctx, found->items, found->count);
    if (scope == FL_QUERY_SELF)
        return JS_NewBool(ctx, found->count > 0);
    return fl_js_wrap(ctx, found->count ? found->items[0] : NULL);
}

static FL_BINDING(query) {
    FL_TEXT(selectors, FL_ARG(0));
    if (!selectors)
        return JS_EXCEPTION;
    fl_query_scope scope = (fl_query_scope)call->magic;
    fl_query_result found = {0};
    fl_status status = fl_node_query(fl_js_this_node(call), selectors, scope, &found);
    JSValue result =
        status == FL_OK ? result_for(ctx, scope, &found)
        : status == FL_ERROR_SYNTAX
            ? fl_js_throw_dom(ctx, "SyntaxError", "%s: '%s' is not a valid selector, or is unsupported",
                              call->member->name, selectors)
            : fl_js_halt(ctx);
    free(found.items);
    return result;
}

const fl_js_member fl_js_query_members[] = {
    FL_METHOD("querySelector", 1, query, FL_QUERY_FIRST),
    FL_METHOD("querySelectorAll", 1, query, FL_QUERY_ALL),
    {0},
};

const fl_js_member fl_js_match_members[] = {
    FL_METHOD("matches", 1, query, FL_QUERY_SELF),
    FL_METHOD("webkitMatchesSelector", 1, query, FL_QUERY_SELF),
    FL_METHOD("closest", 1, query, FL_QUERY_CLOSEST),
    {0},
};
