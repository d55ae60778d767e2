/* The files of a script, and places in them. */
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

fl_js_place fl_js_place_in(JSContext *ctx, const char *name, int line, int column) {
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
static bool parse_frame(JSContext *ctx, const char *line, fl_js_place *place, char **function) {
    if (!g_str_has_prefix(line, "    at "))
        return false;
    g_autofree char *frame = g_strndup(line + strlen("    at "), strcspn(line, "\n") - strlen("    at "));
    int column = take_last_number(frame), number = take_last_number(frame);
    fl_js_place found = fl_js_place_in(ctx, frame, number, column);
    const char *split = frame;
    while (!found.source && (split = strstr(split + (*split != '\0'), " (")))
        found = fl_js_place_in(ctx, split + strlen(" ("), number, column);
    if (!found.source || !number)
        return false;
    *place = found;
    if (function) {
        g_free(*function);
        *function = g_strndup(frame, (size_t)(split - frame));
    }
    return true;
}

bool fl_js_next_frame(JSContext *ctx, const char **stack, fl_js_place *place, char **function) {
    while (*stack) {
        const char *line = *stack, *end = strchr(line, '\n');
        *stack = end ? end + 1 : NULL;
        if (parse_frame(ctx, line, place, function))
            return true;
    }
    return false;
}

fl_js_place fl_js_place_of_error(JSContext *ctx, JSValueConst error) {
    g_autofree char *stack = fl_js_text_property(ctx, error, "stack");
    fl_js_place place = {0};
    fl_js_next_frame(ctx, &(const char *){stack}, &place, NULL);
    return place;
}

void fl_js_append_place(GString *text, fl_js_place place) {
    g_string_append_printf(text, "%s:%d:%d", place.source->name, place.line, place.column);
}

const char *fl_js_text_at(const char *text, fl_js_place place) {
    for (int line = 1; text && line < place.line; line++)
        text = (text = strchr(text, '\n')) ? text + 1 : NULL;
    for (int column = 1; text && *text && *text != '\n' && column < place.column; column++)
        text = g_utf8_next_char(text);
    return text;
}

fl_js_place fl_js_place_after(fl_js_place place, const char *from, const char *until) {
    for (; from < until; from = g_utf8_next_char(from)) {
        place.column = *from == '\n' ? 1 : place.column + 1;
        place.line += *from == '\n';
    }
    return place;
}

fl_js_place fl_js_place_at(const fl_js_source *source, const char *character) {
    return fl_js_place_after((fl_js_place){source, 1, 1}, source->text, character);
}

int fl_js_count_in_line(fl_js_place place, const char *word) {
    place.column = 1;
    const char *at = fl_js_text_at(place.source->text, place), *end = at ? at + strcspn(at, "\n") : NULL;
    int count = 0;
    for (; at && (at = g_strstr_len(at, end - at, word)); at += strlen(word))
        count++;
    return count;
}
