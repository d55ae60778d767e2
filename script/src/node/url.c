/* Between paths and `file:` URLs. */
#include "node/node.h"

#include <stdlib.h>

char *fl_node_url_path(JSContext *ctx, JSValueConst url) {
    FL_LOCAL(href, JS_IsObject(url) ? JS_GetPropertyStr(ctx, url, "href") : JS_DupValue(ctx, url));
    if (!JS_IsString(href)) {
        if (!JS_IsException(href))
            fl_node_throw_type(ctx, "path", "of type string or an instance of Buffer or URL", url);
        return NULL;
    }
    g_autofree char *text = fl_js_describe(ctx, href);
    if (g_strcmp0(g_uri_peek_scheme(text), "file") == 0)
        return fl_files_locate(fl_js_script(ctx)->options.files, "/", text);
    fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
    return NULL;
}

static FL_BINDING(url_to_path) {
    g_autofree char *path = fl_node_url_path(ctx, FL_ARG(0));
    if (!path)
        return JS_EXCEPTION;
    /* An address has lost the slash that ends the URL of a folder. */
    g_autofree char *url = fl_js_describe(ctx, FL_ARG(0));
    g_autofree char *whole = g_build_filename(path, g_str_has_suffix(url, "/") ? "/" : "", NULL);
    return JS_NewString(ctx, whole);
}

static FL_BINDING(path_to_url) {
    if (!JS_IsString(FL_ARG(0)))
        return fl_node_throw_type(ctx, "path", "of type string", FL_ARG(0));
    g_autofree char *path = fl_js_describe(ctx, FL_ARG(0));
    g_autofree char *address = fl_node_absolute_path(path);
    g_autofree char *whole = g_build_filename(address, g_str_has_suffix(path, "/") ? "/" : "", NULL);
    char *url = fl_address_url(whole);
    FL_LOCAL(text, JS_NewString(ctx, url));
    free(url);
    FL_LOCAL(constructor, JS_GetPropertyStr(ctx, call->script->global, "URL"));
    return JS_IsException(constructor) ? constructor : JS_CallConstructor(ctx, constructor, 1, &text);
}

const fl_js_member fl_node_url_functions[] = {
    FL_METHOD("fileURLToPath", 0, url_to_path, 0),
    FL_METHOD("pathToFileURL", 0, path_to_url, 0),
    {0},
};
