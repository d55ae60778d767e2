/* One object for each node. A node with an object has ancestors with objects, and each such parent and child
 * keep each other alive. So QuickJS's collector frees a tree, listeners and all, exactly when nothing refers
 * to any part of it. */
#include "dom/interfaces.h"

static fl_js_wrapper *wrapper_of(fl_node *node) {
    return node ? fl_node_target(node)->wrapper : NULL;
}

static void link_to_parent(JSContext *ctx, fl_js_wrapper *self) {
    fl_node *parent = fl_node_relative(self->node, FL_PARENT);
    if (!JS_IsObject(fl_js_wrap(ctx, parent))) /* the child keeps this reference */
        return;
    self->parent = wrapper_of(parent);
    self->previous = NULL;
    self->next = self->parent->first_child;
    if (self->next)
        self->next->previous = self;
    self->parent->first_child = self;
    fl_js_retain(ctx, self);
}

/* It may free both. */
static void unlink_from_parent(JSRuntime *runtime, fl_js_wrapper *self) {
    fl_js_wrapper *parent = self->parent;
    if (!parent)
        return;
    *(self->previous ? &self->previous->next : &parent->first_child) = self->next;
    if (self->next)
        self->next->previous = self->previous;
    self->parent = NULL;
    JS_FreeValueRT(runtime, fl_js_value_of(parent));
    JS_FreeValueRT(runtime, fl_js_value_of(self));
}

void fl_js_note_move(void *data, fl_node *node) {
    const fl_script *script = data;
    JSContext *ctx = script->ctx;
    fl_js_wrapper *self = wrapper_of(node);
    FL_LOCAL(kept, fl_js_retain(ctx, self));
    unlink_from_parent(script->runtime, self);
    link_to_parent(ctx, self);
}

JSValue fl_js_adopt_node(JSContext *ctx, fl_node *node, const fl_js_interface *interface,
                         JSValueConst new_target) {
    fl_js_wrapper *self = fl_js_new(ctx, interface, new_target);
    if (!self)
        return JS_EXCEPTION;
    for (int part = 0; part < FL_JS_PART_COUNT; part++)
        self->parts[part] = JS_UNDEFINED;
    self->node = fl_node_retain(node);
    self->target.native = fl_node_target(node);
    self->target.native->wrapper = self;
    link_to_parent(ctx, self);
    return fl_js_value_of(self);
}

JSValue fl_js_wrap(JSContext *ctx, fl_node *node) {
    if (!node || wrapper_of(node))
        return fl_js_retain(ctx, wrapper_of(node));
    JSValue made = fl_js_adopt_node(ctx, node, fl_js_interface_for(node), JS_UNDEFINED);
    if (fl_node_type_of(node) == FL_DOCUMENT_NODE)
        fl_js_pin(ctx, made, true);
    return made;
}

JSValue fl_js_wrap_new(JSContext *ctx, fl_node *node) {
    JSValue value = node ? fl_js_wrap(ctx, node) : fl_js_halt(ctx);
    fl_node_release(node);
    return value;
}

fl_node *fl_js_node_in(JSValueConst value) {
    const fl_js_wrapper *self = fl_js_unwrap(value, &fl_js_node_interface);
    return self ? self->node : NULL;
}

fl_node *fl_js_require_node(JSContext *ctx, JSValueConst value) {
    const fl_js_wrapper *self = fl_js_require(ctx, value, &fl_js_node_interface);
    return self ? self->node : NULL;
}

fl_node *fl_js_require_element(JSContext *ctx, JSValueConst value) {
    const fl_js_wrapper *self = fl_js_require(ctx, value, &fl_js_element_interface);
    return self ? self->node : NULL;
}

const fl_js_field fl_js_element_part_fields[] = {FL_PRIVATE(fl_js_element_part, owner), {0}};

JSValue fl_js_get_part(JSContext *ctx, const fl_js_call *call, fl_js_part part,
                       const fl_js_interface *interface) {
    fl_js_wrapper *self = call->self;
    if (JS_IsUndefined(self->parts[part])) {
        fl_js_element_part *made = fl_js_new(ctx, interface, JS_UNDEFINED);
        if (!made)
            return JS_EXCEPTION;
        made->owner = fl_js_retain(ctx, self);
        self->parts[part] = made->object.value;
    }
    return JS_DupValue(ctx, self->parts[part]);
}

void fl_js_keep_observer(JSContext *ctx, fl_node *element, JSValueConst observer, bool kept) {
    FL_LOCAL(value, fl_js_wrap(ctx, element));
    fl_js_wrapper *self = fl_js_unwrap(value, &fl_js_node_interface);
    if (!self)
        return;
    JSValue *list = &self->parts[FL_JS_OBSERVERS];
    if (JS_IsUndefined(*list))
        *list = JS_NewArray(ctx);
    if (kept)
        fl_js_push(ctx, *list, JS_DupValue(ctx, observer));
    for (uint32_t length = fl_js_length(ctx, *list), i = length; !kept && i-- > 0;) {
        FL_LOCAL(each, JS_GetPropertyUint32(ctx, *list, i));
        if (JS_StrictEq(ctx, each, observer)) {
            JS_SetPropertyUint32(ctx, *list, i, JS_GetPropertyUint32(ctx, *list, length - 1));
            JS_SetPropertyStr(ctx, *list, "length", JS_NewUint32(ctx, length - 1));
            return;
        }
    }
}

void fl_js_pin_node(void *data, fl_node *element, bool pinned) {
    JSContext *ctx = ((fl_script *)data)->ctx;
    FL_LOCAL(value, fl_js_wrap(ctx, element));
    fl_js_pin(ctx, value, pinned);
}

void fl_js_mark_node(JSRuntime *runtime, void *data, JS_MarkFunc *mark) {
    const fl_js_wrapper *self = data;
    for (int part = 0; part < FL_JS_PART_COUNT; part++)
        JS_MarkValue(runtime, self->parts[part], mark);
    if (self->parent)
        JS_MarkValue(runtime, fl_js_value_of(self->parent), mark);
    for (const fl_js_wrapper *child = self->first_child; child; child = child->next)
        JS_MarkValue(runtime, fl_js_value_of(child), mark);
}

/* An object that is still linked is finalized only by the cycle collector, which then frees nothing as counts
 * drop. */
void fl_js_finalize_node(JSRuntime *runtime, void *data) {
    fl_js_wrapper *self = data;
    fl_js_let_go_of_native(&self->target);
    while (self->first_child)
        unlink_from_parent(runtime, self->first_child);
    unlink_from_parent(runtime, self);
    for (int part = 0; part < FL_JS_PART_COUNT; part++)
        JS_FreeValueRT(runtime, self->parts[part]);
    fl_node_release(self->node);
}
