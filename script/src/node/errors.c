/* Node's errors, with the codes and the messages that programs look at. */
#include "node/node.h"

#include <errno.h>

static char *name_of(JSContext *ctx, JSValueConst function) {
    char *name = fl_js_text_property(ctx, function, "name");
    return name ? name : g_strdup("Object");
}

char *fl_node_class_name(JSContext *ctx, JSValueConst object) {
    FL_LOCAL(constructor, JS_GetPropertyStr(ctx, object, "constructor"));
    return name_of(ctx, constructor);
}

static char *describe_received(JSContext *ctx, JSValueConst value) {
    if (JS_IsObject(value)) {
        bool is_function = JS_IsFunction(ctx, value);
        g_autofree char *name = is_function ? name_of(ctx, value) : fl_node_class_name(ctx, value);
        return g_strconcat(is_function ? "function " : "an instance of ", name, NULL);
    }
    if (JS_IsSymbol(value))
        return g_strdup("type symbol");
    g_autofree char *text = fl_js_describe(ctx, value);
    if (fl_js_is_nullish(value))
        return g_steal_pointer(&text);
    if (JS_IsString(value))
        return g_strdup_printf("type string ('%s')", text);
    const char *type = JS_IsBool(value) ? "boolean" : JS_IsNumber(value) ? "number" : "bigint";
    return g_strdup_printf("type %s (%s)", type, text);
}

JSValue fl_node_throw_type(JSContext *ctx, const char *name, const char *expected, JSValueConst value) {
    g_autofree char *received = describe_received(ctx, value);
    return fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_ARG_TYPE", "The \"%s\" %s must be %s. Received %s",
                       name, strchr(name, '.') ? "property" : "argument", expected, received);
}

bool fl_node_require_function(JSContext *ctx, JSValueConst value, const char *name) {
    if (JS_IsFunction(ctx, value))
        return true;
    fl_node_throw_type(ctx, name, "of type function", value);
    return false;
}

bool fl_node_require_callback(JSContext *ctx, JSValueConst value) {
    if (!fl_node_is_early(ctx) || JS_IsFunction(ctx, value))
        return fl_node_require_function(ctx, value, "callback");
    fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_CALLBACK", "Callback must be a function");
    return false;
}

typedef struct {
    int number;
    const char *code, *text;
} system_error;

static const system_error *find_error(int number) {
#define ROW(name, text) \
    { name, #name, text }
    static const system_error known[] = {
        ROW(EACCES, "permission denied"),
        ROW(EADDRINUSE, "address already in use"),
        ROW(EADDRNOTAVAIL, "address not available"),
        ROW(EBADF, "bad file descriptor"),
        ROW(ECONNREFUSED, "connection refused"),
        ROW(ECONNRESET, "connection reset by peer"),
        ROW(EFBIG, "file too large"),
        ROW(EINVAL, "invalid argument"),
        ROW(EISDIR, "illegal operation on a directory"),
        ROW(ELOOP, "too many symbolic links encountered"),
        ROW(ENAMETOOLONG, "name too long"),
        ROW(ENETUNREACH, "network is unreachable"),
        ROW(ENOENT, "no such file or directory"),
        ROW(ENOMEM, "not enough memory"),
        ROW(ENOTDIR, "not a directory"),
        ROW(EPIPE, "broken pipe"),
        ROW(EROFS, "read-only file system"),
        ROW(EIO, "i/o error"), /* and any other */
    };
#undef ROW
    size_t i = 0;
    while (i + 1 < FL_COUNT_OF(known) && known[i].number != number)
        i++;
    return &known[i];
}

const char *fl_node_errno_code(int number) {
    return find_error(number)->code;
}

const char *fl_node_errno_text(int number) {
    return find_error(number)->text;
}

JSValue fl_node_system_error(JSContext *ctx, int number, const char *system_call, const char *message) {
    JSValue error = FL_NODE_ERROR(ctx, FL_JS_Error, NULL, "%s", message);
    fl_js_put(ctx, error, "errno", JS_NewInt32(ctx, -find_error(number)->number));
    fl_js_put(ctx, error, "code", JS_NewString(ctx, fl_node_errno_code(number)));
    fl_js_put(ctx, error, "syscall", JS_NewString(ctx, system_call));
    return error;
}
