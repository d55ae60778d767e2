/* URLs and paths as text. Nothing here opens a file. */
#include "files/address.h"

#include <glib.h>
#include <stdlib.h>

const char *fl_path_below(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

/* A name has to come back unchanged from a line of a script's stack, which is UTF-8. */
static char *as_one_line_of_text(const char *name) {
    GString *text = g_string_new(NULL);
    for (const char *at = name, *end; *at; at = end + (*end != '\0')) {
        g_utf8_validate(at, (gssize)strcspn(at, "\n"), &end);
        g_string_append_len(text, at, end - at);
        if (*end)
            g_string_append_printf(text, "\\x%02x", (guchar)*end);
    }
    return g_string_free(text, false);
}

char *fl_address_name(const char *address) {
    g_autofree char *here = realpath(".", NULL);
    const char *rest = here && *address == '/' ? fl_path_below(address, here) : NULL;
    return as_one_line_of_text(!rest ? address : *rest ? rest : ".");
}

char *fl_address_url(const char *address) {
    char *url = *address == '/' ? g_filename_to_uri(address, NULL, NULL) : NULL;
    return url ? url : g_strdup(address);
}

size_t fl_percent_decode(char *text) {
    size_t size = 0;
    for (const char *at = text; *at; at++) {
        bool escaped = *at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        text[size++] = escaped ? (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])) : *at;
        at += escaped ? 2 : 0;
    }
    text[size] = '\0';
    return size;
}

static void remove_characters(char *text, const char *unwanted) {
    for (const char *at = text; (*text = *at); at++)
        text += !strchr(unwanted, *at);
}

/* https://infra.spec.whatwg.org/#forgiving-base64-decode. GLib skips what is wrong, and needs the padding. */
bool fl_base64_decode(char *text, size_t *size) {
    if (strlen(text) != *size)
        return false;
    remove_characters(text, " \t\n\f\r");
    size_t digits = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/");
    const char *padding = &"==="[(digits + 3) % 4];
    if (digits % 4 == 1 || (text[digits] && strcmp(text + digits, padding) != 0))
        return false;
    g_autofree char *padded = g_strconcat(text, text[digits] ? "" : padding, NULL);
    g_autofree guchar *bytes = g_base64_decode(padded, size);
    memcpy(text, bytes, *size);
    text[*size] = '\0';
    return true;
}

bool fl_is_data_url(const char *address) {
    return g_ascii_strncasecmp(address, "data:", strlen("data:")) == 0;
}

char *fl_data_url_type(const char *url, bool *is_base64) {
    const char *start = url + strlen("data:");
    char *type = g_strstrip(g_strndup(start, strcspn(start, ","))), *last = strrchr(type, ';');
    *is_base64 = last && g_ascii_strcasecmp(last + 1 + strspn(last + 1, " "), "base64") == 0;
    if (*is_base64)
        *last = '\0';
    for (char *at = type; *at && *at != ';'; at++)
        *at = g_ascii_tolower(*at);
    return type;
}

char *fl_address_type(const char *address) {
    static const char *const types[][2] = {
        {".js", "text/javascript"},    {".mjs", "text/javascript"}, {".cjs", "text/javascript"},
        {".json", "application/json"}, {".html", "text/html"},      {".htm", "text/html"},
        {".css", "text/css"},          {".txt", "text/plain"},      {".csv", "text/csv"},
        {".xml", "application/xml"},   {".svg", "image/svg+xml"},   {".png", "image/png"},
        {".jpg", "image/jpeg"},
    };
    if (fl_is_data_url(address)) {
        bool is_base64;
        g_autofree char *type = fl_data_url_type(address, &is_base64);
        if (*type == ';')
            return g_strconcat("text/plain", type, NULL);
        return g_strdup(strchr(type, '/') ? type : "text/plain;charset=US-ASCII");
    }
    const char *dot = strrchr(address, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(dot, types[i][0]) == 0)
            return g_strdup(types[i][1]);
    return g_strdup("application/octet-stream");
}

/* `path` is what follows "file:", or a whole URL that has no scheme. */
static char *locate_path(const char *root, const char *base, char *path, bool has_scheme) {
    if (!strstr(path, "%00")) /* which would cut the name short */
        fl_percent_decode(path);
    if (has_scheme && g_str_has_prefix(path, "//localhost/"))
        path += strlen("//localhost");
    if (!has_scheme && *path != '/') {
        g_autofree char *folder = *base == '/' ? g_path_get_dirname(base) : g_strdup(root);
        return *path ? g_canonicalize_filename(path, folder) : g_strdup(base);
    }
    g_autofree char *from_top = g_canonicalize_filename(path + strspn(path, "/"), "/");
    return g_canonicalize_filename(from_top + 1, has_scheme ? "/" : root);
}

char *fl_address_resolve(const char *root, const char *base, const char *url) {
    g_autofree char *text = g_strstrip(g_strdup(url));
    remove_characters(text, "\t\n\r");
    g_autofree char *scheme = g_uri_parse_scheme(text);
    if (scheme && g_ascii_strcasecmp(scheme, "file") != 0)
        return g_steal_pointer(&text);
    if (!scheme && strspn(text, "/\\") > 1) /* the address of a host must not pass for a path */
        return g_strconcat("http:", text, NULL);
    if (!scheme && g_uri_peek_scheme(base) && !fl_is_data_url(base)) {
        char *remote =
            g_uri_resolve_relative(base, text, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
        return remote ? remote : g_strdup(base);
    }
    text[strcspn(text, "?#")] = '\0';
    return locate_path(root, base, g_strdelimit(text, "\\", '/') + (scheme ? strlen("file:") : 0),
                       scheme != NULL);
}
