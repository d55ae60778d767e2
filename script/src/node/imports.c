/* Built-in modules and CommonJS files, as an `import` sees them: the exports are the default, and some of
 * their properties have names of their own. The names must be known before the file runs. */
#include "node/node.h"
#include "runtime/module_map.h"

#define NAME "([A-Za-z_$][\\w$]*)"

typedef void name_finder(JSContext *ctx, JSValueConst names, const char *match);

static void for_each_match(JSContext *ctx, JSValueConst names, const char *pattern, const char *text,
                           name_finder *found) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *part = g_match_info_fetch(match, 1);
        found(ctx, names, part);
    }
}

static void add_name(JSContext *ctx, JSValueConst names, const char *name) {
    fl_js_put(ctx, names, name, JS_TRUE);
}

static void add_keys_of_literal(JSContext *ctx, JSValueConst names, const char *literal) {
    for_each_match(ctx, names, "[{,](?:\\s|//.*)*+(?:async\\s+)?['\"]?" NAME "['\"]?\\s*(?=[,:(}])", literal,
                   add_name);
}

/* `exports.a =`, `exports['a'] =`, `defineProperty(exports, 'a'` and `module.exports = { a, b: c }`. */
static JSValue scan_for_exports(JSContext *ctx, const char *text) {
    FL_LOCAL(names, JS_NewObjectProto(ctx, JS_NULL));
    for_each_match(ctx, names, "\\bexports\\s*(?:\\.\\s*|\\[\\s*['\"])" NAME "(?:['\"]\\s*\\])?\\s*=(?!=)",
                   text, add_name);
    for_each_match(ctx, names, "\\bdefineProperty\\(\\s*(?:module\\.)?exports\\s*,\\s*['\"]" NAME, text,
                   add_name);
    for_each_match(ctx, names, "\\bmodule\\.exports\\s*=\\s*(\\{(?:[^{}]++|(?1))*+\\})", text,
                   add_keys_of_literal);
    return fl_node_own_keys(ctx, names, JS_GPN_STRING_MASK);
}

static bool is_builtin(const char *address) {
    return g_str_has_prefix(address, FL_NODE_SCHEME);
}

static JSValue export_names(JSContext *ctx, const char *address) {
    if (!is_builtin(address)) {
        const fl_js_source *source = fl_js_read_source(ctx, address);
        return source ? scan_for_exports(ctx, source->text) : JS_EXCEPTION;
    }
    FL_LOCAL(exports, fl_node_builtin(ctx, address));
    if (!JS_IsObject(exports))
        return JS_IsException(exports) ? exports : JS_NewArray(ctx);
    return fl_node_own_keys(ctx, exports, JS_GPN_STRING_MASK);
}

/* Declares the names, or sets them if the exports are given. */
static bool visit_names(JSContext *ctx, JSModuleDef *module, const char *address, const JSValue *exports) {
    FL_LOCAL(names, export_names(ctx, address));
    for (uint32_t i = 0; i < fl_js_length(ctx, names); i++) {
        FL_LOCAL(key, JS_GetPropertyUint32(ctx, names, i));
        FL_TEXT(name, key);
        if (!name)
            return false;
        if (strcmp(name, "default") == 0)
            continue;
        JSValue value =
            exports && JS_IsObject(*exports) ? JS_GetPropertyStr(ctx, *exports, name) : JS_UNDEFINED;
        if (JS_IsException(value) || (!exports && JS_AddModuleExport(ctx, module, name) != 0))
            return false;
        if (exports) /* it passes over a name that the script has added since */
            JS_SetModuleExport(ctx, module, name, value);
    }
    return !JS_IsException(names);
}

static int fill_module(JSContext *ctx, JSModuleDef *module) {
    g_autofree char *name = fl_js_module_name(ctx, module);
    const fl_js_module *known = fl_js_module_find(ctx, name);
    if (!known)
        return -1;
    const char *address = known->address;
    FL_LOCAL(exports,
             is_builtin(address) ? fl_node_builtin(ctx, address) : fl_node_require_file(ctx, address));
    if (JS_IsException(exports) || !visit_names(ctx, module, address, &exports))
        return -1;
    return JS_SetModuleExport(ctx, module, "default", JS_DupValue(ctx, exports));
}

bool fl_node_load_import(JSContext *ctx, const char *address, const char *name, JSModuleDef **module) {
    *module = NULL;
    if (!is_builtin(address)) {
        fl_js_source *source = fl_js_read_source(ctx, address);
        if (!source)
            return true;
        if (fl_js_has_extension(address, ".json"))
            return false;
        fl_node_format format = fl_node_format_of_source(ctx, source);
        if (format != FL_NODE_COMMONJS)
            return format == FL_NODE_BAD_PACKAGE;
    }
    JSModuleDef *made = JS_NewCModule(ctx, name, fill_module);
    if (made && JS_AddModuleExport(ctx, made, "default") == 0 && visit_names(ctx, made, address, NULL))
        *module = made;
    return true;
}
