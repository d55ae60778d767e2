/* A URL object keeps only its text, so that all its memory counts towards the script's limit. */
#include "web/url.h"

#include "web/bytes.h"
#include "web/globals.h"
#include "web/url_parts.h"

typedef struct {
    fl_js_object object;
    JSValue href, params;
} url_object;

typedef enum {
    HREF,
    ORIGIN,
    PROTOCOL,
    USERNAME,
    PASSWORD,
    HOST,
    HOSTNAME,
    PORT,
    PATHNAME,
    SEARCH,
    HASH
} part;

char *fl_js_url_argument(JSContext *ctx, JSValueConst value) {
    g_autoptr(GString) given = fl_js_to_utf8(ctx, value);
    if (!given)
        return NULL;
    GString *text = g_string_new(given->str);
    for (size_t at = text->len; at < given->len; at += 1 + strlen(given->str + at + 1))
        g_string_append(g_string_append(text, "%00"), given->str + at + 1);
    return g_string_free(text, false);
}

static fl_url *parts_of(JSContext *ctx, const url_object *self) {
    FL_TEXT(href, self->href);
    return href ? fl_url_parse(href, NULL) : NULL;
}

static void store(JSContext *ctx, url_object *self, const fl_url *url) {
    g_autofree char *text = fl_url_text(url);
    fl_js_replace(ctx, &self->href, JS_NewString(ctx, text));
}

static JSValue throw_invalid(JSContext *ctx, const char *text) {
    if (fl_js_script(ctx)->window)
        return fl_js_throw(ctx, FL_JS_TypeError, NULL, "Invalid URL: %s", text);
    return fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_URL", "Invalid URL");
}

static const fl_js_interface url_interface;

static JSValue create(JSContext *ctx, JSValueConst new_target, const fl_url *url) {
    url_object *self = fl_js_new(ctx, &url_interface, new_target);
    if (self)
        store(ctx, self, url);
    return fl_js_value_of(self);
}

JSValue fl_js_url(JSContext *ctx, const char *text) {
    g_autoptr(fl_url) url = fl_url_parse(text, NULL);
    return url ? create(ctx, JS_UNDEFINED, url) : throw_invalid(ctx, text);
}

enum { CONSTRUCT, PARSE, CAN_PARSE };

static FL_BINDING(parse) {
    g_autofree char *text = fl_js_url_argument(ctx, FL_ARG(0));
    g_autofree char *base_text = text ? fl_js_url_argument(ctx, FL_ARG(1)) : NULL;
    if (!base_text)
        return JS_EXCEPTION;
    g_autoptr(fl_url) base = fl_url_parse(base_text, NULL);
    g_autoptr(fl_url) url = base || JS_IsUndefined(FL_ARG(1)) ? fl_url_parse(text, base) : NULL;
    if (call->magic == CAN_PARSE)
        return JS_NewBool(ctx, url != NULL);
    if (call->magic == PARSE)
        return url ? create(ctx, JS_UNDEFINED, url) : JS_NULL;
    return url ? create(ctx, call->this_value, url) : throw_invalid(ctx, text);
}

static char *marked(const char *mark, const char *text) {
    return text && *text ? g_strconcat(mark, text, NULL) : g_strdup("");
}

static char *read_part(JSContext *ctx, const fl_url *url, part which) {
    g_autofree char *port = url->port < 0 ? g_strdup("") : g_strdup_printf("%d", url->port);
    g_autofree char *host = g_strconcat(url->host ? url->host : "", *port ? ":" : "", port, NULL);
    const char *const plain[] = {
        [USERNAME] = url->user, [PASSWORD] = url->password, [HOST] = host,         [HOSTNAME] = url->host,
        [PORT] = port,          [PATHNAME] = url->path,     [SEARCH] = url->query, [HASH] = url->fragment};
    if (which == PROTOCOL)
        return g_strconcat(url->scheme, ":", NULL);
    if (which != ORIGIN)
        return marked(which == SEARCH ? "?" : which == HASH ? "#" : "", plain[which]);
    if (strcmp(url->scheme, "file") == 0)
        return g_strdup(fl_js_script(ctx)->window ? FL_JS_ORIGIN : "null");
    return fl_url_is_web_scheme(url->scheme) ? g_strconcat(url->scheme, "://", host, NULL) : g_strdup("null");
}

static FL_BINDING(get_part) {
    const url_object *self = call->self;
    if (call->magic == HREF)
        return JS_DupValue(ctx, self->href);
    g_autoptr(fl_url) url = parts_of(ctx, self);
    g_autofree char *text = url ? read_part(ctx, url, (part)call->magic) : NULL;
    return JS_NewString(ctx, text ? text : "");
}

static void write_port(fl_url *url, const char *text) {
    guint64 port = g_ascii_isdigit(*text) ? g_ascii_strtoull(text, NULL, 10) : UINT64_MAX;
    url->port = !*text ? -1 : port <= UINT16_MAX ? (int)port : url->port;
}

static char *write_host(fl_url *url, const char *text, part which) {
    size_t length = *text == '[' && strchr(text, ']') ? strcspn(text, "]") + 1 : strcspn(text, ":/?#\\");
    if ((text[length] == ':' && which == HOSTNAME) || memchr(text, '@', length) ||
        (!length && url->host && strcmp(url->scheme, "file") != 0))
        return g_strdup(url->host);
    if (text[length] == ':' && text[length + 1])
        write_port(url, text + length + 1);
    return g_strndup(text, length);
}

static char *write_path(const fl_url *url, const char *text) {
    g_autofree char *path = fl_url_escape(text, " ?#");
    bool has_slash = *path == '/' || (*path == '\\' && fl_url_is_web_scheme(url->scheme));
    return g_strconcat(has_slash ? "" : "/", path, NULL);
}

/* The new text of one part, escaped so that it cannot spill into the next. */
static char *write_part(fl_url *url, part which, const char *text) {
    if (which == SEARCH || which == HASH)
        return *text
                   ? fl_url_escape(text + (*text == (which == HASH ? '#' : '?')), which == HASH ? " " : " #")
                   : NULL;
    if (which == USERNAME || which == PASSWORD)
        return fl_url_escape(text, FL_URL_USER_ESCAPES);
    if (which != PROTOCOL)
        return which == PATHNAME ? write_path(url, text) : write_host(url, text, which);
    g_autofree char *with_colon = g_strconcat(text, ":", NULL), *scheme = g_uri_parse_scheme(with_colon);
    bool is_web = fl_url_is_web_scheme(url->scheme);
    bool fits = scheme && fl_url_is_web_scheme(scheme) == is_web && (!is_web || *url->host);
    return g_strdup(fits ? scheme : url->scheme);
}

/* The whole URL with one part changed; NULL if that is no URL, or this one cannot have the part. */
static fl_url *with_part(JSContext *ctx, const url_object *self, part which, const char *text) {
    g_autoptr(fl_url) url = parts_of(ctx, self);
    if (!url || (fl_url_has_opaque_path(url) && which > PROTOCOL && which < SEARCH) ||
        (which == PORT && !url->host))
        return NULL;
    char **const places[] = {[PROTOCOL] = &url->scheme, [USERNAME] = &url->user, [PASSWORD] = &url->password,
                             [HOST] = &url->host,       [HOSTNAME] = &url->host, [PATHNAME] = &url->path,
                             [SEARCH] = &url->query,    [HASH] = &url->fragment};
    char **place = places[which];
    if (place) {
        char *written = write_part(url, which, text);
        g_free(*place);
        *place = written;
    } else {
        write_port(url, text);
    }
    g_autofree char *changed = fl_url_text(url);
    return fl_url_parse(changed, NULL);
}

void fl_js_url_set_query(JSContext *ctx, JSValueConst url, const char *query) {
    url_object *self = fl_js_unwrap(url, &url_interface);
    g_autoptr(fl_url) changed = with_part(ctx, self, SEARCH, query);
    if (changed)
        store(ctx, self, changed);
}

static void refresh_params(JSContext *ctx, const url_object *self) {
    fl_js_search_params *params = fl_js_unwrap(self->params, &fl_js_search_params_interface);
    g_autoptr(fl_url) url = params ? parts_of(ctx, self) : NULL;
    if (url)
        fl_js_search_params_read(ctx, params, url->query ? url->query : "");
}

/* Only `href` complains of a bad value. */
static FL_BINDING(set_part) {
    g_autofree char *text = fl_js_url_argument(ctx, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    g_autoptr(fl_url) url =
        call->magic == HREF ? fl_url_parse(text, NULL) : with_part(ctx, call->self, (part)call->magic, text);
    if (!url)
        return call->magic == HREF ? throw_invalid(ctx, text) : JS_UNDEFINED;
    store(ctx, call->self, url);
    refresh_params(ctx, call->self);
    return JS_UNDEFINED;
}

static FL_BINDING(get_search_params) {
    url_object *self = call->self;
    if (JS_IsUndefined(self->params)) {
        fl_js_search_params *params = fl_js_new(ctx, &fl_js_search_params_interface, JS_UNDEFINED);
        if (!params)
            return JS_EXCEPTION;
        params->url = fl_js_retain(ctx, self);
        self->params = fl_js_value_of(params);
        refresh_params(ctx, self);
    }
    return JS_DupValue(ctx, self->params);
}

static const fl_js_member members[] = {
    FL_ACCESSOR("href", get_part, set_part, HREF),
    FL_GETTER("origin", get_part, ORIGIN),
    FL_ACCESSOR("protocol", get_part, set_part, PROTOCOL),
    FL_ACCESSOR("username", get_part, set_part, USERNAME),
    FL_ACCESSOR("password", get_part, set_part, PASSWORD),
    FL_ACCESSOR("host", get_part, set_part, HOST),
    FL_ACCESSOR("hostname", get_part, set_part, HOSTNAME),
    FL_ACCESSOR("port", get_part, set_part, PORT),
    FL_ACCESSOR("pathname", get_part, set_part, PATHNAME),
    FL_ACCESSOR("search", get_part, set_part, SEARCH),
    FL_GETTER("searchParams", get_search_params, 0),
    FL_ACCESSOR("hash", get_part, set_part, HASH),
    FL_METHOD("toString", 0, get_part, HREF),
    FL_METHOD("toJSON", 0, get_part, HREF),
    {0},
};

static const fl_js_interface url_interface = {
    .name = "URL",
    .size = sizeof(url_object),
    .construct = parse,
    .least = 1,
    /* `href` has its name so that the console shows it. The accessor takes its place. */
    .fields =
        (const fl_js_field[]){FL_FIELD("href", VALUE, url_object, href), FL_PRIVATE(url_object, params), {0}},
    .members = members,
    .statics = (const fl_js_member[]){FL_METHOD("parse", 1, parse, PARSE),
                                      FL_METHOD("canParse", 1, parse, CAN_PARSE),
                                      {0}},
};

void fl_js_install_url(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&url_interface, &fl_js_search_params_interface, NULL};
    fl_js_expose(ctx, global, interfaces);
}
