/* Looking at a script without changing it or its time. QuickJS shows places only in an error's stack, and on
 * functions. Both are read from a second context, whose calls use up none of the script's interrupt ticks. */
#include "runtime/runtime.h"

/* QuickJS gives an error its stack at once only below a native function, which a closure or a metered
 * built-in is not. */
static JSValue throw_error(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    (void)this_value, (void)argc, (void)argv;
    return fl_js_throw_with_stack(ctx);
}

static JSValue take_error(const fl_script *script) {
    JS_Call(script->observer, script->watch.thrower, JS_UNDEFINED, 0, NULL);
    return JS_GetException(script->observer);
}

/* Takes over the example. */
static JSClassID class_of(JSContext *ctx, JSValue example) {
    JSClassID id = JS_GetClassID(example);
    fl_js_discard(ctx, example);
    return id;
}

/* An error passes through three shapes as it is made. If a look added them to QuickJS's table of shapes, that
 * could grow at another moment than in an unwatched run, and growing is charged. */
static JSValue keep_shapes_of_errors(const fl_script *script) {
    JSContext *ctx = script->observer;
    FL_LOCAL(whole, take_error(script));
    FL_LOCAL(prototype, JS_GetPrototype(ctx, whole));
    FL_LOCAL(bare, JS_NewObjectProto(ctx, prototype));
    FL_LOCAL(with_message, JS_NewObjectProto(ctx, prototype));
    fl_js_put_hidden(ctx, with_message, "message", JS_NULL);
    return fl_js_array(script->ctx, 3, (JSValue[]){bare, with_message, whole});
}

static bool prepare(fl_script *script) {
    JSContext *ctx = script->observer = JS_NewContextRaw(script->runtime);
    if (!ctx)
        return false;
    JS_SetContextOpaque(ctx, script);
    script->watch.thrower = JS_NewCFunction(ctx, throw_error, "", 0);
    script->watch.shapes = keep_shapes_of_errors(script);
    /* QuickJS keeps the numbers of its own classes to itself. */
    JSValue both[] = {script->global, script->global}, settlers[] = {JS_UNDEFINED, JS_UNDEFINED};
    script->watch.proxy_class =
        class_of(ctx, JS_CallConstructor(ctx, script->builtins[FL_JS_Proxy], 2, both));
    script->watch.closure_class = class_of(ctx, fl_js_closure(ctx, NULL, 0, NULL));
    fl_js_discard(ctx, JS_NewPromiseCapability(ctx, settlers));
    script->watch.resolver_class = class_of(ctx, settlers[0]);
    JS_FreeValue(ctx, settlers[1]);
    return true;
}

bool fl_js_start_observer(fl_script *script) {
    fl_js_heap_begin_observing(&script->heap);
    bool is_ready = prepare(script);
    fl_js_heap_end_observing(&script->heap);
    return is_ready;
}

void fl_js_release_observer(fl_script *script) {
    JS_FreeValue(script->ctx, script->watch.thrower);
    JS_FreeValue(script->ctx, script->watch.shapes);
    g_clear_pointer(&script->observer, JS_FreeContext);
}

char *fl_js_look_at_stack(fl_script *script) {
    JSContext *ctx = script->observer;
    if (!ctx || JS_HasException(ctx) || script->heap.observing)
        return NULL;
    fl_js_heap_begin_observing(&script->heap);
    JSValue error = take_error(script);
    char *stack = fl_js_text_property(ctx, error, "stack");
    JS_FreeValue(ctx, error);
    fl_js_heap_end_observing(&script->heap);
    return stack;
}

size_t fl_js_current_places(JSContext *ctx, fl_js_place *places, size_t most) {
    g_autofree char *stack = fl_js_look_at_stack(fl_js_script(ctx));
    size_t count = 0;
    for (const char *rest = stack; count < most && fl_js_next_frame(ctx, &rest, &places[count], NULL);)
        count++;
    return count;
}

fl_js_place fl_js_current_frame(JSContext *ctx, bool outermost, char **name) {
    g_autofree char *stack = fl_js_look_at_stack(fl_js_script(ctx));
    fl_js_place place = {0};
    for (const char *rest = stack; fl_js_next_frame(ctx, &rest, &place, name) && outermost;)
        continue;
    return place;
}

static int read_position(JSContext *ctx, JSValueConst function, const char *name) {
    JSValue value = JS_GetPropertyStr(ctx, function, name);
    int position = JS_VALUE_GET_TAG(value) == JS_TAG_INT ? JS_VALUE_GET_INT(value) : 0;
    fl_js_discard(ctx, value);
    return position;
}

static fl_js_place read_function(JSContext *ctx, JSValueConst function, char **name) {
    g_autofree char *file = fl_js_text_property(ctx, function, "fileName");
    fl_js_place place = file ? fl_js_place_in(ctx, file, read_position(ctx, function, "lineNumber"),
                                              read_position(ctx, function, "columnNumber"))
                             : (fl_js_place){0};
    g_autofree char *text =
        place.source && name ? fl_js_take_text(ctx, fl_js_own_value(ctx, function, "name")) : NULL;
    if (text)
        *name = g_utf8_make_valid(text, -1);
    return place;
}

fl_js_place fl_js_describe_function(JSContext *ctx, JSValueConst function, char **name) {
    fl_script *script = fl_js_script(ctx);
    /* A proxy's traps would see the reads. */
    if (!JS_IsFunction(ctx, function) || JS_GetClassID(function) == script->watch.proxy_class)
        return (fl_js_place){0};
    fl_js_heap_begin_observing(&script->heap);
    fl_js_place place = read_function(script->observer, function, name);
    fl_js_heap_end_observing(&script->heap);
    return place;
}

fl_js_place fl_js_place_of_function(JSContext *ctx, JSValueConst function) {
    return fl_js_describe_function(ctx, function, NULL);
}
