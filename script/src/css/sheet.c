/* The sheet of a <style> or a <link>, as far as libraries that generate rules need it. */
#include "css/css.h"
#include "web/dom_exception.h"

static uint32_t count_rules(JSContext *ctx, void *self) {
    (void)ctx;
    return (uint32_t)fl_sheet_rule_count(fl_js_owner_of(self));
}

static JSValue rule_at(JSContext *ctx, void *self, uint32_t index) {
    (void)self;
    (void)index;
    fl_document_warn_unsupported(fl_js_document(ctx), "reading the rules of a style sheet");
    return JS_NewObject(ctx);
}

static const fl_js_interface rule_list_interface = {
    .name = "CSSRuleList",
    .size = sizeof(fl_js_element_part),
    .fields = fl_js_element_part_fields,
    .members = fl_js_list_members,
    .exotic = &(const fl_js_exotic){.count = count_rules, .item = rule_at},
    .prepare = fl_js_make_iterable,
};

static FL_BINDING(get_owner) {
    return JS_DupValue(ctx, ((fl_js_element_part *)call->self)->owner);
}

static FL_BINDING(get_rules) {
    fl_js_element_part *rules = fl_js_new(ctx, &rule_list_interface, JS_UNDEFINED);
    if (!rules)
        return JS_EXCEPTION;
    rules->owner = get_owner(ctx, call);
    return fl_js_value_of(rules);
}

static JSValue result_of(JSContext *ctx, const fl_js_call *call, fl_status status, JSValue result) {
    if (status == FL_ERROR_ARGUMENT)
        return fl_js_throw_dom(ctx, "IndexSizeError", "%s: the index is past the last rule",
                               call->member->name);
    if (status == FL_ERROR_SYNTAX)
        return fl_js_throw_dom(ctx, "SyntaxError", "%s: the text is not one rule", call->member->name);
    return status == FL_OK ? result : fl_js_halt(ctx);
}

static FL_BINDING(insert_rule) {
    uint32_t index;
    FL_TEXT(rule, FL_ARG(0));
    if (!rule || JS_ToUint32(ctx, &index, FL_ARG(1)) != 0)
        return JS_EXCEPTION;
    return result_of(ctx, call, fl_sheet_insert_rule(fl_js_owner_of(call->self), rule, index),
                     JS_NewUint32(ctx, index));
}

static FL_BINDING(delete_rule) {
    uint32_t index;
    if (JS_ToUint32(ctx, &index, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    return result_of(ctx, call, fl_sheet_delete_rule(fl_js_owner_of(call->self), index), JS_UNDEFINED);
}

static const fl_js_member members[] = {
    FL_GETTER("ownerNode", get_owner, 0),       FL_GETTER("cssRules", get_rules, 0),
    FL_GETTER("rules", get_rules, 0),           FL_METHOD("insertRule", 1, insert_rule, 0),
    FL_METHOD("deleteRule", 1, delete_rule, 0), {0},
};

const fl_js_interface fl_js_sheet_interface = {
    .name = "CSSStyleSheet",
    .size = sizeof(fl_js_element_part),
    .fields = fl_js_element_part_fields,
    .members = members,
};

FL_BINDING(fl_js_get_sheet) {
    return fl_node_has_sheet(fl_js_this_node(call))
               ? fl_js_get_part(ctx, call, FL_JS_CONTEXT, &fl_js_sheet_interface)
               : JS_NULL;
}

/* DEVIATION: an array of the sheets as they are now, not a live list. */
FL_BINDING(fl_js_list_sheets) {
    JSValue sheets = JS_NewArray(ctx);
    for (fl_node *node = fl_js_this_node(call); node; node = fl_node_following(node, NULL)) {
        FL_LOCAL(owner, fl_js_wrap(ctx, fl_node_has_sheet(node) ? node : NULL));
        void *self = fl_js_unwrap(owner, &fl_js_node_interface);
        if (self)
            fl_js_push(ctx, sheets, fl_js_get_sheet(ctx, &(fl_js_call){call->script, .self = self}));
    }
    return sheets;
}
