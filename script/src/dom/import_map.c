/* The `imports` of a page's <script type="importmap">. */
#include "dom/interfaces.h"
#include "dom/page.h"

static JSValue read_import_map(JSContext *ctx) {
    for (const fl_node *node = fl_document_node(fl_js_document(ctx)); node;
         node = fl_node_following(node, NULL)) {
        const char *type = fl_node_is(node, "script") ? fl_node_attribute(node, "type") : NULL;
        if (!type || g_ascii_strcasecmp(type, "importmap") != 0)
            continue;
        g_autofree char *text = fl_node_text_content(node);
        FL_LOCAL(map, JS_ParseJSON(ctx, text, strlen(text), "importmap"));
        FL_LOCAL(scopes, JS_IsObject(map) ? JS_GetPropertyStr(ctx, map, "scopes") : JS_UNDEFINED);
        if (JS_IsObject(scopes))
            fl_document_warn_unsupported(fl_js_document(ctx), "an import map's \"scopes\"");
        if (JS_IsObject(map))
            return JS_GetPropertyStr(ctx, map, "imports");
        fl_js_discard(ctx, JS_DupValue(ctx, map));
        fl_document_warn_unsupported(fl_js_document(ctx), "an import map that is not a JSON object");
    }
    return JS_UNDEFINED;
}

/* The whole specifier, or else its longest start that ends with a slash. */
char *fl_js_map_import(JSContext *ctx, const char *specifier) {
    FL_LOCAL(imports, read_import_map(ctx));
    for (size_t length = strlen(specifier); JS_IsObject(imports) && length > 0; length--) {
        g_autofree char *key = g_strndup(specifier, length);
        FL_LOCAL(value, !specifier[length] || key[length - 1] == '/' ? JS_GetPropertyStr(ctx, imports, key)
                                                                     : JS_UNDEFINED);
        g_autofree char *target = fl_js_copy_text(ctx, value);
        if (target)
            return g_strconcat(target, specifier + length, NULL);
    }
    return NULL;
}
