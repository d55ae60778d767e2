/* The `path` module, as on Linux. It works on text alone: GLib's functions differ on empty and relative
 * paths. */
#include "node/node.h"

#include <stdlib.h>

/* GLib would take $PWD, whose links Node does not see. */
char *fl_node_absolute_path(const char *path) {
    g_autofree char *here = *path == '/' ? NULL : realpath(".", NULL);
    return g_canonicalize_filename(path, here);
}

/* NULL if it threw. */
static char *read_path(JSContext *ctx, const fl_js_call *call, int index) {
    if (JS_IsString(FL_ARG(index)))
        return fl_js_describe(ctx, FL_ARG(index));
    fl_node_throw_type(ctx, "path", "of type string", FL_ARG(index));
    return NULL;
}

/* The names in a path, with "." and ".." worked out as far as they can be. */
static GPtrArray *names_in(const char *path) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) written = g_strsplit_set(path, "/", -1);
    for (char **name = written; *name; name++) {
        bool goes_up = strcmp(*name, "..") == 0;
        if (goes_up && names->len && strcmp(names->pdata[names->len - 1], "..") != 0)
            g_ptr_array_remove_index(names, names->len - 1);
        else if (**name && strcmp(*name, ".") != 0 && !(goes_up && *path == '/'))
            g_ptr_array_add(names, g_strdup(*name));
    }
    return names;
}

static void append_name(GString *path, const char *name) {
    if (*name)
        g_string_append_printf(path, "%s%s", path->len ? "/" : "", name);
}

static JSValue normalized(JSContext *ctx, const char *path, bool keeps_last_slash) {
    g_autoptr(GPtrArray) names = names_in(path);
    g_autoptr(GString) text = g_string_new(names->len || *path == '/' ? "" : ".");
    for (guint i = 0; i < names->len; i++)
        append_name(text, names->pdata[i]);
    if (keeps_last_slash && text->len && g_str_has_suffix(path, "/"))
        g_string_append_c(text, '/');
    return JS_NewString(ctx, g_string_prepend(text, *path == '/' ? "/" : "")->str);
}

/* With a magic, it is normalize(), which takes one path. */
static FL_BINDING(join) {
    g_autoptr(GString) whole = g_string_new(NULL);
    for (int i = 0; i < (call->magic ? 1 : call->argc); i++) {
        g_autofree char *part = read_path(ctx, call, i);
        if (!part)
            return JS_EXCEPTION;
        append_name(whole, part);
    }
    return normalized(ctx, whole->str, true);
}

/* Where the arguments from `first` up to `end` lead from the working folder. NULL if it threw. */
static char *follow(JSContext *ctx, const fl_js_call *call, int first, int end) {
    g_autofree char *here = fl_node_absolute_path(".");
    g_autoptr(GString) whole = g_string_new(here);
    for (int i = first; i < end; i++) {
        g_autofree char *part = read_path(ctx, call, i);
        if (!part)
            return NULL;
        append_name(*part == '/' ? g_string_truncate(whole, 0) : whole, part);
    }
    return g_strdup(whole->str);
}

static FL_BINDING(resolve) {
    g_autofree char *whole = follow(ctx, call, 0, call->argc);
    return whole ? normalized(ctx, whole, false) : JS_EXCEPTION;
}

static FL_BINDING(relative) {
    g_autofree char *start = follow(ctx, call, 0, 1), *goal = start ? follow(ctx, call, 1, 2) : NULL;
    if (!goal)
        return JS_EXCEPTION;
    g_autoptr(GPtrArray) from = names_in(start), to = names_in(goal);
    guint shared = 0;
    while (shared < MIN(from->len, to->len) && strcmp(from->pdata[shared], to->pdata[shared]) == 0)
        shared++;
    g_autoptr(GString) way = g_string_new(NULL);
    for (guint i = shared; i < from->len; i++)
        append_name(way, "..");
    for (guint i = shared; i < to->len; i++)
        append_name(way, to->pdata[i]);
    return JS_NewString(ctx, way->str);
}

/* Offsets in a path: its last name, without the slashes after it, and that name's extension. */
typedef struct {
    size_t start, dot, end;
} last_name;

static last_name find_last_name(const char *path) {
    size_t end = strlen(path);
    while (end && path[end - 1] == '/')
        end--;
    size_t start = end, dot = end;
    for (; start && path[start - 1] != '/'; start--)
        dot = dot == end && path[start - 1] == '.' ? start - 1 : dot;
    bool has_none = dot == start || (end - start == 2 && path[start] == '.');
    return (last_name){start, has_none ? end : dot, end};
}

static JSValue slice(JSContext *ctx, const char *path, size_t start, size_t end) {
    return JS_NewStringLen(ctx, path + start, end - start);
}

static JSValue base_name(JSContext *ctx, const char *path, last_name name, JSValueConst suffix) {
    g_autofree char *base = g_strndup(path + name.start, name.end - name.start);
    g_autofree char *ending = JS_IsString(suffix) ? fl_js_describe(ctx, suffix) : g_strdup("");
    bool is_cut = g_str_has_suffix(base, ending) && (strcmp(base, ending) != 0 || strcmp(path, ending) == 0);
    return slice(ctx, base, 0, strlen(base) - (is_cut ? strlen(ending) : 0));
}

/* What stands before the slash before the last name, but at least the root. */
static size_t folder_length(const char *path, last_name name) {
    return name.start > 1 ? name.start - 1 : *path == '/';
}

static JSValue all_parts(JSContext *ctx, const char *path, last_name name) {
    JSValue parts = JS_NewObject(ctx);
    fl_js_put(ctx, parts, "root", slice(ctx, path, 0, *path == '/'));
    fl_js_put(ctx, parts, "dir", slice(ctx, path, 0, folder_length(path, name)));
    fl_js_put(ctx, parts, "base", slice(ctx, path, name.start, name.end));
    fl_js_put(ctx, parts, "ext", slice(ctx, path, name.dot, name.end));
    fl_js_put(ctx, parts, "name", slice(ctx, path, name.start, name.dot));
    return parts;
}

enum { BASENAME, DIRNAME, EXTNAME, IS_ABSOLUTE, PARSE };

static FL_BINDING(take_apart) {
    g_autofree char *path = read_path(ctx, call, 0);
    if (!path)
        return JS_EXCEPTION;
    last_name name = find_last_name(path);
    size_t folder = folder_length(path, name);
    switch (call->magic) {
    case BASENAME:
        return base_name(ctx, path, name, FL_ARG(1));
    case DIRNAME:
        return folder ? slice(ctx, path, 0, folder) : JS_NewString(ctx, ".");
    case EXTNAME:
        return slice(ctx, path, name.dot, name.end);
    case IS_ABSOLUTE:
        return JS_NewBool(ctx, *path == '/');
    default:
        return all_parts(ctx, path, name);
    }
}

JSValue fl_node_path_module(JSContext *ctx) {
    static const fl_js_member functions[] = {
        FL_METHOD("join", 0, join, false),
        FL_METHOD("normalize", 0, join, true),
        FL_METHOD("resolve", 0, resolve, 0),
        FL_METHOD("relative", 0, relative, 0),
        FL_METHOD("basename", 0, take_apart, BASENAME),
        FL_METHOD("dirname", 0, take_apart, DIRNAME),
        FL_METHOD("extname", 0, take_apart, EXTNAME),
        FL_METHOD("isAbsolute", 0, take_apart, IS_ABSOLUTE),
        FL_METHOD("parse", 0, take_apart, PARSE),
        {0},
    };
    JSValue exports = fl_js_object_with(ctx, functions);
    fl_js_put(ctx, exports, "sep", JS_NewString(ctx, "/"));
    fl_js_put(ctx, exports, "delimiter", JS_NewString(ctx, ":"));
    fl_js_put(ctx, exports, "posix", JS_DupValue(ctx, exports));
    return exports;
}
