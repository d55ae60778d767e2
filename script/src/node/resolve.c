/* Which file a module's name stands for, and what kind of module is in it. */
#include "node/node.h"

#include <stdlib.h>

static bool is_path(const char *specifier) {
    return *specifier == '/' || g_str_has_prefix(specifier, "./") || g_str_has_prefix(specifier, "../") ||
           strcmp(specifier, ".") == 0 || strcmp(specifier, "..") == 0;
}

/* Whether a plain file may be read there. `refusal`, if given, keeps the first reason that is our own. */
static bool is_file(JSContext *ctx, const char *address, char **refusal) {
    fl_file file;
    bool is_plain = fl_files_admit(fl_js_script(ctx)->options.files, address, &file) &&
                    g_file_test(file.path, G_FILE_TEST_IS_REGULAR);
    if (file.refused && refusal && !*refusal)
        *refusal = g_strdup(file.problem);
    fl_file_release(&file);
    return is_plain;
}

static fl_node_format format_in_package(JSContext *ctx, const char *address) {
    const fl_js_source *source = fl_js_read_source(ctx, address);
    JSValue package =
        source ? JS_ParseJSON(ctx, source->text, strlen(source->text), source->name) : JS_EXCEPTION;
    if (JS_IsException(package))
        return FL_NODE_BAD_PACKAGE;
    g_autofree char *type = fl_js_text_property(ctx, package, "type");
    fl_js_discard(ctx, package);
    return g_strcmp0(type, "module") == 0     ? FL_NODE_ES_MODULE
           : g_strcmp0(type, "commonjs") == 0 ? FL_NODE_COMMONJS
                                              : FL_NODE_EITHER;
}

static fl_node_format format_around(JSContext *ctx, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *refusal = NULL;
    g_autofree char *package = g_build_filename(folder, "package.json", NULL);
    if (is_file(ctx, package, &refusal))
        return format_in_package(ctx, package);
    return refusal || strcmp(folder, path) == 0 ? FL_NODE_EITHER : format_around(ctx, folder);
}

fl_node_format fl_node_format_of(JSContext *ctx, const char *address) {
    if (fl_js_has_extension(address, ".mjs") || *address != '/')
        return FL_NODE_ES_MODULE;
    if (fl_js_has_extension(address, ".cjs"))
        return FL_NODE_COMMONJS;
    bool asks_package = fl_js_has_extension(address, ".js") && !fl_node_is_early(ctx);
    return asks_package ? format_around(ctx, address) : FL_NODE_EITHER;
}

/* The first file that `path` names with one of the endings, which end with NULL. */
static char *find_file(JSContext *ctx, const char *path, const char *const *endings, const char *specifier,
                       const char *code) {
    g_autofree char *refusal = NULL;
    for (; *endings; endings++) {
        g_autofree char *address = g_strconcat(path, *endings, NULL);
        if (is_file(ctx, address, &refusal))
            return g_steal_pointer(&address);
    }
    fl_js_throw(ctx, FL_JS_Error, code, "Cannot find module '%s'%s%s", specifier, refusal ? ": " : "",
                refusal ? refusal : "");
    return NULL;
}

char *fl_node_resolve_require(JSContext *ctx, const char *base, const char *specifier) {
    static const char *const endings[] = {"", ".js", ".json", ".cjs", "/index.js", "/index.json", NULL};
    enum { FIRST_IN_FOLDER = 4 };
    const char *code = "MODULE_NOT_FOUND";
    if (!is_path(specifier))
        return fl_node_resolve_builtin(ctx, specifier, code);
    g_autofree char *folder = g_path_get_dirname(base), *path = g_canonicalize_filename(specifier, folder);
    bool names_folder = g_str_has_suffix(specifier, "/") || g_str_has_suffix(specifier, ".");
    return find_file(ctx, path, endings + (names_folder ? FIRST_IN_FOLDER : 0), specifier, code);
}

char *fl_node_resolve_import(JSContext *ctx, const char *base, const char *specifier) {
    static const char *const as_written[] = {"", NULL};
    fl_script *script = fl_js_script(ctx);
    const char *scheme = g_uri_peek_scheme(specifier), *code = "ERR_MODULE_NOT_FOUND";
    if (g_strcmp0(scheme, "data") == 0)
        return g_strdup(specifier);
    if (!is_path(specifier) && g_strcmp0(scheme, "file") != 0)
        return fl_node_resolve_builtin(ctx, specifier, code);
    /* In Node a leading slash is the machine's root, and not the page's. */
    g_autofree char *url = g_strconcat(*specifier == '/' ? "file://" : "", specifier, NULL);
    char *path = fl_files_locate(script->options.files, base, url);
    char *address = find_file(ctx, path, as_written, specifier, code);
    free(path);
    return address;
}
