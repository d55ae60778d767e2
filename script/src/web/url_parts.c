#include "web/url_parts.h"

#include <arpa/inet.h>

/* 0 for a scheme that is not special. */
static int default_port(const char *scheme) {
    static const struct {
        const char *scheme;
        int port;
    } known[] = {{"http", 80}, {"https", 443}, {"ws", 80}, {"wss", 443}, {"ftp", 21}, {"file", -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_ascii_strcasecmp(known[i].scheme, scheme) == 0)
            return known[i].port;
    return 0;
}

bool fl_url_is_web_scheme(const char *scheme) {
    return default_port(scheme) != 0;
}

bool fl_url_has_opaque_path(const fl_url *url) {
    return !url->host && *url->path != '/';
}

void fl_url_free(fl_url *url) {
    char *parts[] = {url->scheme, url->user, url->password, url->path, url->host, url->query, url->fragment};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_free(parts[i]);
    g_free(url);
}

char *fl_url_escape(const char *text, const char *also) {
    char allowed[128] = "";
    size_t count = 0;
    for (int c = ' '; c <= '~'; c++)
        if (!strchr(also, c))
            allowed[count++] = (char)c;
    return text ? g_uri_escape_string(text, allowed, false) : NULL;
}

static void replace(char **part, char *text) {
    g_free(*part);
    *part = text;
}

/* GUri rewrites the escapes that it sees, and the web keeps them. So each is escaped once more here, as are
 * spaces and semicolons, for GUri to undo. */
static GString *tidy(const char *text) {
    const char *end = text + strlen(text);
    while (text < end && (guchar)*text <= ' ')
        text++;
    while (text < end && (guchar)end[-1] <= ' ')
        end--;
    GString *result = g_string_new(NULL);
    for (; text < end; text++) {
        if (strchr("% ;", *text))
            g_string_append_printf(result, "%%%02X", *text);
        else if (!strchr("\t\n\r", *text))
            g_string_append_c(result, *text);
    }
    return result;
}

/* After a special scheme, a backslash is a slash, and a host may follow any number of them. */
static void mend_slashes(GString *text, const char *scheme, bool is_relative) {
    for (char *at = text->str; *at && *at != '?' && *at != '#'; at++)
        *at = *at == '\\' ? '/' : *at;
    size_t slashes = strspn(text->str, "/");
    if (is_relative && slashes < 2)
        return;
    if (strcmp(scheme, "file") != 0)
        g_string_prepend(g_string_erase(text, 0, (gssize)slashes), "//");
    else if (slashes < 2)
        g_string_prepend(text, &"///"[slashes]);
}

static bool split(const char *text, const fl_url *base, fl_url *url, bool *is_relative) {
    g_autoptr(GString) rest = tidy(text);
    g_autofree char *own = g_uri_parse_scheme(rest->str);
    if (!own && (!base || (fl_url_has_opaque_path(base) && *rest->str != '#')))
        return false;
    url->scheme = g_ascii_strdown(own ? own : base->scheme, -1);
    g_string_erase(rest, 0, own ? (gssize)strlen(own) + 1 : 0);
    bool is_web = fl_url_is_web_scheme(url->scheme);
    *is_relative = !own || (is_web && base && strcmp(url->scheme, base->scheme) == 0);
    if (is_web)
        mend_slashes(rest, url->scheme, *is_relative);
    g_string_prepend(rest, "x:"); /* so that a colon in the path is not taken for a scheme's */
    return g_uri_split_with_user(rest->str,
                                 G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_NON_DNS,
                                 NULL, &url->user, &url->password, NULL, &url->host, &url->port, &url->path,
                                 &url->query, &url->fragment, NULL);
}

static void inherit(fl_url *url, const fl_url *base) {
    url->user = g_strdup(base->user);
    url->password = g_strdup(base->password);
    url->host = g_strdup(base->host);
    url->port = base->port;
    if (!*url->path) {
        replace(&url->path, g_strdup(base->path));
        url->query = url->query ? url->query : g_strdup(base->query);
    } else if (*url->path != '/') {
        const char *slash = strrchr(base->path, '/');
        replace(&url->path,
                g_strdup_printf("%.*s/%s", slash ? (int)(slash - base->path) : 0, base->path, url->path));
    }
}

/* It has no more than one spelling of an address. NULL if it is no host. */
static char *canonical_host(const char *host, bool is_web) {
    struct in6_addr address;
    char text[INET6_ADDRSTRLEN];
    if (inet_pton(AF_INET6, host, &address) == 1)
        return g_strconcat("[", inet_ntop(AF_INET6, &address, text, sizeof text), "]", NULL);
    g_autofree char *decoded = is_web ? g_uri_unescape_string(host, NULL) : g_strdup(host);
    if (!decoded || !g_utf8_validate(decoded, -1, NULL) || strpbrk(decoded, " \t\n\r#/:<>?@[\\]^|"))
        return NULL;
    if (!is_web || !*decoded)
        return fl_url_escape(decoded, "");
    g_autofree char *name = strchr(decoded, '%') ? NULL : g_hostname_to_ascii(decoded);
    const char *last = name && strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    if (!last || !*last || last[strspn(last, "0123456789")])
        return g_steal_pointer(&name);
    in_addr_t number = inet_addr(name);
    bool is_address = number != (in_addr_t)-1 || strcmp(name, "255.255.255.255") == 0;
    return is_address ? g_strdup(inet_ntop(AF_INET, &number, text, sizeof text)) : NULL;
}

static bool mend_host(fl_url *url) {
    bool is_web = fl_url_is_web_scheme(url->scheme), has_more = url->user || url->port >= 0;
    replace(&url->host, canonical_host(url->host, is_web));
    if (!url->host || strcmp(url->scheme, "file") != 0)
        return url->host && (*url->host || (!is_web && !has_more));
    if (strcmp(url->host, "localhost") == 0)
        *url->host = '\0';
    return !has_more;
}

/* GUri's own way of doing this misses "%2e". */
static char *without_dots(const char *path) {
    g_auto(GStrv) segments = g_strsplit(path + 1, "/", -1);
    GString *result = g_string_new(*segments ? "" : "/");
    for (char **segment = segments; *segment; segment++) {
        g_autofree char *plain = g_uri_unescape_string(*segment, NULL);
        bool goes_up = g_strcmp0(plain, "..") == 0, is_dots = goes_up || g_strcmp0(plain, ".") == 0;
        if (goes_up && result->len)
            g_string_truncate(result, (size_t)(strrchr(result->str, '/') - result->str));
        if (!is_dots || !segment[1])
            g_string_append(g_string_append_c(result, '/'), is_dots ? "" : *segment);
    }
    return g_string_free(result, false);
}

static void normalize(fl_url *url) {
    bool is_web = fl_url_is_web_scheme(url->scheme);
    if (*url->path == '/' || is_web)
        replace(&url->path, without_dots(*url->path ? url->path : "/"));
    if (is_web && url->port == default_port(url->scheme))
        url->port = -1;
    replace(&url->user, fl_url_escape(url->user ? url->user : "", FL_URL_USER_ESCAPES));
    replace(&url->password, fl_url_escape(url->password ? url->password : "", FL_URL_USER_ESCAPES));
    replace(&url->path, fl_url_escape(url->path, fl_url_has_opaque_path(url) ? "" : " \"<>^`{}"));
    replace(&url->query, fl_url_escape(url->query, is_web ? " \"<>'" : " \"<>"));
    replace(&url->fragment, fl_url_escape(url->fragment, " \"<>`"));
}

fl_url *fl_url_parse(const char *text, const fl_url *base) {
    fl_url *url = g_new0(fl_url, 1);
    bool is_relative;
    if (!split(text, base, url, &is_relative) || (url->host && !mend_host(url))) {
        fl_url_free(url);
        return NULL;
    }
    if (base && is_relative && !url->host)
        inherit(url, base);
    normalize(url);
    return url;
}

static void append_part(GString *text, const char *mark, const char *part) {
    if (part)
        g_string_append(g_string_append(text, mark), part);
}

char *fl_url_text(const fl_url *url) {
    GString *text = g_string_append_c(g_string_new(url->scheme), ':');
    if (url->host) {
        append_part(text, "//", url->user);
        append_part(text, ":", *url->password ? url->password : NULL);
        append_part(text, *url->user || *url->password ? "@" : "", url->host);
    }
    if (url->port >= 0)
        g_string_append_printf(text, ":%d", url->port);
    append_part(text, !url->host && g_str_has_prefix(url->path, "//") ? "/." : "", url->path);
    append_part(text, "?", url->query);
    append_part(text, "#", url->fragment);
    return g_string_free(text, false);
}
