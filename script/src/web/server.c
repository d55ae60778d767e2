#include "web/server.h"

#include "frameloop/page.h"
#include "runtime/latency.h"
#include "web/url_parts.h"

#include <errno.h>
#include <stdlib.h>

fl_js_method fl_js_method_named(const char *name, size_t length) {
    if (!fl_js_is_http_token(name, length))
        return FL_JS_BAD_METHOD;
    return g_ascii_strcasecmp(name, "GET") == 0    ? FL_JS_GET
           : g_ascii_strcasecmp(name, "HEAD") == 0 ? FL_JS_HEAD
                                                   : FL_JS_OTHER_METHOD;
}

static fl_js_response *network_error(JSContext *ctx, const fl_file *file) {
    fl_js_notice_once(ctx, file->problem);
    return fl_js_response_create(ctx, 0, "");
}

/* A response has the file's very bytes, which text() would turn into replacement characters in silence. */
static void check_encoding(JSContext *ctx, fl_file *file) {
    g_autofree char *type = fl_address_type(file->address);
    bool is_text =
        g_str_has_prefix(type, "text/") || g_str_has_suffix(type, "json") || g_str_has_suffix(type, "xml");
    if (is_text && file->path && !fl_file_decode(file))
        fl_js_notice_once(ctx, file->problem);
}

static fl_js_response *answer(JSContext *ctx, fl_js_method method, int status, const fl_file *file) {
    const char *text = status == 200 ? "OK" : status == 404 ? "Not Found" : "Method Not Allowed";
    fl_js_response *response = fl_js_response_create(ctx, status, text);
    if (!response)
        return NULL;
    size_t size = response->ok ? file->size : strlen(text);
    char *type = fl_address_type(file->address);
    g_autofree char *length = g_strdup_printf("%zu", size);
    fl_js_headers_supply(ctx, fl_js_response_headers(response), "content-length", length);
    fl_js_headers_supply(ctx, fl_js_response_headers(response), "content-type",
                         response->ok ? type : "text/plain");
    free(type);
    if (fl_js_response_set_body(ctx, response, response->ok ? file->bytes : text,
                                method == FL_JS_HEAD ? 0 : size))
        return response;
    JS_FreeValue(ctx, response->object.value);
    return NULL;
}

static fl_js_response *respond(JSContext *ctx, fl_js_method method, const char *address) {
    fl_file file;
    bool found = fl_files_read(fl_js_script(ctx)->options.files, address, &file);
    int cause = file.error_number;
    bool is_missing = !found && !file.refused &&
                      (cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG);
    int status = method == FL_JS_OTHER_METHOD && *address == '/' ? 405 : found ? 200 : 404;
    fl_js_response *response =
        found || is_missing ? answer(ctx, method, status, &file) : network_error(ctx, &file);
    if (found)
        check_encoding(ctx, &file);
    fl_file_release(&file);
    return response;
}

/* The address as a URL, with the query of the request and without its fragment. */
static JSValue final_url(JSContext *ctx, const char *address, const char *requested) {
    char *start = fl_address_url(address);
    g_autofree char *text =
        g_strconcat(start, *address == '/' ? requested + strcspn(requested, "?#") : "", NULL);
    free(start);
    text[strcspn(text, "#")] = '\0';
    g_autoptr(fl_url) url = fl_url_parse(text, NULL);
    g_autofree char *escaped = url ? fl_url_text(url) : NULL;
    return JS_NewString(ctx, escaped ? escaped : text);
}

fl_js_response *fl_js_serve(JSContext *ctx, fl_js_method method, const char *url) {
    char *address = fl_document_locate(fl_js_script(ctx)->options.document, url);
    fl_js_response *response = respond(ctx, method, address);
    if (response) {
        fl_js_replace(ctx, &response->url, final_url(ctx, address, url));
        response->latency = fl_js_load_latency(ctx, address);
        response->transfer = fl_js_transfer_time(response->size);
    }
    free(address);
    return response;
}
