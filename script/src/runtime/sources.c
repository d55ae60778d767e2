/* The files of a script, and places in them. QuickJS shows places only in an error's stack, and on functions.
 */
#include "runtime/runtime.h"

#include <stdlib.h>

void fl_js_source_free(void *data) {
    fl_js_source *source = data;
    if (source->spin_loops)
        g_array_unref(source->spin_loops);
    g_free(source->address);
    g_free(source->name);
    g_free(source->text);
    g_free(source);
}

fl_js_source *fl_js_add_source(JSContext *ctx, const fl_file *file) {
    GHashTable *sources = fl_js_script(ctx)->sources;
    fl_js_source *source = g_hash_table_lookup(sources, file->name);
    if (source)
        return source;
    source = g_new(fl_js_source, 1);
    *source = (fl_js_source){
        .address = g_strdup(file->address), .name = g_strdup(file->name), .text = g_strdup(file->bytes)};
    g_hash_table_insert(sources, source->name, source);
    fl_loop *loop = fl_js_loop(ctx);
    fl_loop_emit(loop,
                 &(fl_event){FL_EVENT_SOURCE, fl_loop_now(loop), .source = {source->name, source->text}});
    return source;
}

fl_js_source *fl_js_read_source(JSContext *ctx, const char *address) {
    fl_script *script = fl_js_script(ctx);
    char *name = fl_address_name(address);
    fl_js_source *source = g_hash_table_lookup(script->sources, name);
    free(name);
    if (source)
        return source;
    fl_file file;
    if (fl_files_read(script->options.files, address, &file) && fl_file_decode(&file))
        source = fl_js_add_source(ctx, &file);
    else
        fl_js_throw(ctx, FL_JS_Error, NULL, "%s", file.problem);
    fl_file_release(&file);
    return source;
}

static fl_js_place make_place(JSContext *ctx, const char *name, int line, int column) {
    const fl_js_source *source = g_hash_table_lookup(fl_js_script(ctx)->sources, name);
    return (fl_js_place){source, line,
                         source && line == 1 ? MAX(column - source->first_line_shift, 1) : column};
}

/* Cuts ":12" off the end of `text`. */
static int take_last_number(char *text) {
    char *colon = strrchr(text, ':');
    if (!colon || !g_ascii_isdigit(colon[1]))
        return 0;
    *colon = '\0';
    return (int)strtol(colon + 1, NULL, 10);
}

/* "    at function (file:line:column)", or "    at file:line:column" for a syntax error. Either name may hold
 * parentheses, so each way to split the line is tried against the known files. */
bool fl_js_parse_frame(JSContext *ctx, const char *line, fl_js_place *place, char **function) {
    if (!g_str_has_prefix(line, "    at "))
        return false;
    g_autofree char *frame = g_strndup(line + strlen("    at "), strcspn(line, "\n") - strlen("    at "));
    int column = take_last_number(frame), number = take_last_number(frame);
    *place = make_place(ctx, frame, number, column);
    const char *split = frame;
    while (!place->source && (split = strstr(split + (*split != '\0'), " (")))
        *place = make_place(ctx, split + strlen(" ("), number, column);
    if (place->source && function)
        *function = g_strndup(frame, (size_t)(split - frame));
    return place->source && number;
}

static size_t places_in_stack(JSContext *ctx, JSValueConst error, fl_js_place *places, size_t most) {
    FL_LOCAL(stack, JS_IsObject(error) ? JS_GetPropertyStr(ctx, error, "stack") : JS_UNDEFINED);
    if (!JS_IsString(stack)) {
        fl_js_discard(ctx, JS_DupValue(ctx, stack));
        return 0;
    }
    FL_TEXT(text, stack);
    size_t count = 0;
    for (const char *line = text; line && count < most;
         line = strchr(line, '\n'), line = line ? line + 1 : NULL)
        count += fl_js_parse_frame(ctx, line, &places[count], NULL);
    return count;
}

fl_js_place fl_js_place_of_error(JSContext *ctx, JSValueConst error) {
    fl_js_place place;
    return places_in_stack(ctx, error, &place, 1) ? place : (fl_js_place){0};
}

size_t fl_js_current_places(JSContext *ctx, fl_js_place *places, size_t most) {
    fl_js_heap *heap = &fl_js_script(ctx)->heap;
    fl_js_heap_begin_observing(heap);
    JS_ThrowTypeError(ctx, "%s", ""); /* calling Error() would use up an interrupt tick */
    JSValue error = JS_GetException(ctx);
    size_t count = places_in_stack(ctx, error, places, most);
    JS_FreeValue(ctx, error);
    fl_js_heap_end_observing(heap);
    return count;
}

/* QuickJS keeps the numbers of its own classes to itself, so two are learnt here from examples. */
JSContext *fl_js_observing_context(fl_script *script) {
    if (script->observer || !(script->observer = JS_NewContextRaw(script->runtime)))
        return script->observer;
    JSContext *ctx = script->observer;
    JS_SetContextOpaque(ctx, script);
    JSValue arguments[] = {script->global, script->global};
    JSValue proxy = JS_CallConstructor(ctx, script->builtins[FL_JS_Proxy], 2, arguments);
    script->watch.proxy_class = JS_GetClassID(proxy);
    fl_js_discard(ctx, proxy);
    JSValue settlers[] = {JS_UNDEFINED, JS_UNDEFINED};
    fl_js_discard(ctx, JS_NewPromiseCapability(ctx, settlers));
    script->watch.resolver_class = JS_GetClassID(settlers[0]);
    JS_FreeValue(ctx, settlers[0]);
    JS_FreeValue(ctx, settlers[1]);
    return ctx;
}

bool fl_js_is_resolver(fl_script *script, JSValueConst value) {
    if (!script->observer) {
        fl_js_heap_begin_observing(&script->heap);
        fl_js_observing_context(script);
        fl_js_heap_end_observing(&script->heap);
    }
    return JS_IsObject(value) && JS_GetClassID(value) == script->watch.resolver_class;
}

static fl_js_place frame_in_stack(JSContext *ctx, JSValueConst error, bool outermost, char **name) {
    FL_LOCAL(stack, JS_GetPropertyStr(ctx, error, "stack"));
    FL_TEXT(text, JS_IsString(stack) ? stack : JS_NULL);
    const char *found = NULL;
    fl_js_place place;
    for (const char *line = text; line && (outermost || !found);
         line = strchr(line, '\n'), line = line ? line + 1 : NULL)
        found = fl_js_parse_frame(ctx, line, &place, NULL) ? line : found;
    return found && fl_js_parse_frame(ctx, found, &place, name) ? place : (fl_js_place){0};
}

static JSValue throw_from_native(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    (void)this_value, (void)argc, (void)argv;
    return JS_ThrowTypeError(ctx, "%s", "");
}

/* An error gets a stack only below a native frame, which a metered built-in or a closure does not have. */
static fl_js_place read_frame(JSContext *ctx, bool outermost, char **name) {
    FL_LOCAL(thrower, JS_NewCFunction(ctx, throw_from_native, "", 0));
    if (!JS_IsException(thrower))
        JS_Call(ctx, thrower, JS_UNDEFINED, 0, NULL);
    FL_LOCAL(error, JS_GetException(ctx));
    return JS_IsObject(error) ? frame_in_stack(ctx, error, outermost, name) : (fl_js_place){0};
}

fl_js_place fl_js_current_frame(JSContext *ctx, bool outermost, char **name) {
    fl_script *script = fl_js_script(ctx);
    fl_js_heap_begin_observing(&script->heap);
    fl_js_place place =
        fl_js_observing_context(script) ? read_frame(script->observer, outermost, name) : (fl_js_place){0};
    fl_js_heap_end_observing(&script->heap);
    return place;
}

static int read_position(JSContext *ctx, JSValueConst function, const char *name) {
    JSValue value = JS_GetPropertyStr(ctx, function, name);
    int position = JS_VALUE_GET_TAG(value) == JS_TAG_INT ? JS_VALUE_GET_INT(value) : 0;
    fl_js_discard(ctx, value);
    return position;
}

static fl_js_place read_function_place(JSContext *ctx, JSValueConst function) {
    JSValue file = JS_GetPropertyStr(ctx, function, "fileName");
    FL_TEXT(name, JS_IsString(file) ? file : JS_NULL);
    fl_js_discard(ctx, file);
    if (!name)
        return (fl_js_place){0};
    return make_place(ctx, name, read_position(ctx, function, "lineNumber"),
                      read_position(ctx, function, "columnNumber"));
}

/* It calls no getter. */
static char *read_function_name(JSContext *ctx, JSValueConst function) {
    JSAtom atom = JS_NewAtom(ctx, "name");
    JSPropertyDescriptor property;
    bool found = JS_GetOwnProperty(ctx, &property, function, atom) > 0;
    JS_FreeAtom(ctx, atom);
    if (!found)
        return NULL;
    JS_FreeValue(ctx, property.getter);
    JS_FreeValue(ctx, property.setter);
    FL_LOCAL(value, property.value);
    FL_TEXT(name, JS_IsString(value) ? value : JS_NULL);
    return JS_IsString(value) && name ? g_utf8_make_valid(name, -1) : NULL;
}

fl_js_place fl_js_describe_function(JSContext *ctx, JSValueConst function, char **name) {
    fl_script *script = fl_js_script(ctx);
    fl_js_place place = {0};
    if (!JS_IsFunction(ctx, function))
        return place;
    fl_js_heap_begin_observing(&script->heap);
    /* A proxy's traps would see the reads. */
    if (fl_js_observing_context(script) && JS_GetClassID(function) != script->watch.proxy_class)
        place = read_function_place(script->observer, function);
    if (place.source && name)
        *name = read_function_name(script->observer, function);
    fl_js_heap_end_observing(&script->heap);
    return place;
}

fl_js_place fl_js_place_of_function(JSContext *ctx, JSValueConst function) {
    return fl_js_describe_function(ctx, function, NULL);
}

void fl_js_append_place(GString *text, fl_js_place place) {
    g_string_append_printf(text, "%s:%d:%d", place.source->name, place.line, place.column);
}
