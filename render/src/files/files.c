#include "frameloop/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_BYTES ((size_t)FL_MAX_FILE_MIB << 20)

struct fl_files {
    char *root; /* with no links in it */
    void (*watcher)(const char *path, void *data);
    void *watcher_data;
};

fl_status fl_files_create(const char *root, fl_files **created) {
    *created = NULL;
    g_autofree char *folder = g_build_filename(root, ".", NULL); /* which fails for a plain file */
    char *resolved = realpath(folder, NULL);
    if (!resolved)
        return FL_ERROR_IO;
    *created = g_new0(fl_files, 1);
    (*created)->root = resolved;
    return FL_OK;
}

void fl_files_destroy(fl_files *files) {
    if (files)
        free(files->root);
    g_free(files);
}

void fl_files_watch(fl_files *files, void (*watcher)(const char *path, void *data), void *data) {
    files->watcher = watcher;
    files->watcher_data = data;
}

/* What follows `folder` in `path`; NULL if the path is not in it. */
static const char *below(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

char *fl_address_name(const char *address) {
    g_autofree char *here = realpath(".", NULL);
    const char *rest = here && *address == '/' ? below(address, here) : NULL;
    return g_strdup(!rest ? address : *rest ? rest : ".");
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

static bool is_data_url(const char *address) {
    return g_ascii_strncasecmp(address, "data:", strlen("data:")) == 0;
}

/* What stands before a data: URL's comma, less the ";base64" that may end it. */
static char *stated_type(const char *url, bool *is_base64) {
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
    if (is_data_url(address)) {
        bool is_base64;
        g_autofree char *type = stated_type(address, &is_base64);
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
static char *locate_path(const fl_files *files, const char *base, char *path, bool has_scheme) {
    if (!strstr(path, "%00")) /* which would cut the name short */
        fl_percent_decode(path);
    if (has_scheme && g_str_has_prefix(path, "//localhost/"))
        path += strlen("//localhost");
    if (!has_scheme && *path != '/') {
        g_autofree char *folder = *base == '/' ? g_path_get_dirname(base) : g_strdup(files->root);
        return *path ? g_canonicalize_filename(path, folder) : g_strdup(base);
    }
    g_autofree char *from_top = g_canonicalize_filename(path + strspn(path, "/"), "/");
    return g_canonicalize_filename(from_top + 1, has_scheme ? "/" : files->root);
}

char *fl_files_locate(const fl_files *files, const char *base, const char *url) {
    g_autofree char *text = g_strstrip(g_strdup(url));
    remove_characters(text, "\t\n\r");
    g_autofree char *scheme = g_uri_parse_scheme(text);
    if (scheme && g_ascii_strcasecmp(scheme, "file") != 0)
        return g_steal_pointer(&text);
    if (!scheme && strspn(text, "/\\") > 1) /* the address of a host must not pass for a path */
        return g_strconcat("http:", text, NULL);
    text[strcspn(text, "?#")] = '\0';
    return locate_path(files, base, g_strdelimit(text, "\\", '/') + (scheme ? strlen("file:") : 0),
                       scheme != NULL);
}

static bool fail(fl_file *file, int error_number, const char *cause) {
    file->error_number = error_number;
    file->refused = cause != NULL;
    file->problem =
        g_strdup_printf("cannot read %.200s: %s", file->name, cause ? cause : g_strerror(error_number));
    return false;
}

static void begin(fl_file *file, char *address) {
    *file = (fl_file){.address = address, .name = fl_address_name(address)};
}

/* To the program, a file outside the root does not exist, whether or not it does. */
static bool refuse_outside(const fl_files *files, const char *path, fl_file *file) {
    g_autofree char *common = g_strdup(files->root);
    while (!below(path, common)) {
        g_autofree char *child = common;
        common = g_path_get_dirname(child);
    }
    g_autofree char *name = fl_address_name(common), *quoted = g_shell_quote(name);
    g_autofree char *cause =
        g_strdup_printf("it is outside the root folder; --root %s would allow it", quoted);
    return fail(file, ENOENT, cause);
}

/* The path with every link followed, as far as it exists. */
static char *follow_links(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved || strcmp(path, "/") == 0)
        return resolved ? resolved : g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = follow_links(folder);
    return g_build_filename(real_folder, name, NULL);
}

bool fl_files_admit(const fl_files *files, const char *address, fl_file *file) {
    begin(file, g_strdup(address));
    if (*address != '/')
        return fail(file, ENOENT, "a page reaches no network; save the file in the page's folder");
    if (strlen(address) >= PATH_MAX)
        return fail(file, ENAMETOOLONG, NULL);
    g_autofree char *real = follow_links(address);
    if (!below(real, files->root))
        return refuse_outside(files, real, file);
    if (files->watcher)
        files->watcher(address, files->watcher_data);
    return access(address, F_OK) == 0 || fail(file, errno, NULL);
}

static bool refuse_size(fl_file *file) {
    return fail(file, EFBIG, "it is larger than " G_STRINGIFY(FL_MAX_FILE_MIB) " MiB, the limit");
}

/* `expected` is only a guess: a pipe has no size. */
static bool read_to_end(int descriptor, size_t expected, fl_file *file) {
    if (expected > MAX_BYTES)
        return refuse_size(file);
    for (size_t capacity = 0;;) {
        if (file->size + 1 >= capacity) {
            capacity = MIN(MAX(capacity * 2, expected + 4096), MAX_BYTES + 2);
            char *grown = realloc(file->bytes, capacity);
            if (!grown)
                return fail(file, ENOMEM, NULL);
            file->bytes = grown;
        }
        ssize_t count = read(descriptor, file->bytes + file->size, capacity - file->size - 1);
        if (count < 0 && errno != EINTR)
            return fail(file, errno, NULL);
        file->size += (size_t)MAX(count, 0);
        file->bytes[file->size] = '\0';
        if (count == 0 || file->size > MAX_BYTES)
            return count == 0 || refuse_size(file);
    }
}

/* A pipe or a device in a page's folder could block for ever. */
static bool read_path(const char *path, bool may_be_pipe, fl_file *file) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | (may_be_pipe ? 0 : O_NONBLOCK));
    struct stat status;
    if (descriptor < 0)
        return fail(file, errno, NULL);
    bool done;
    if (fstat(descriptor, &status) != 0)
        done = fail(file, errno, NULL);
    else if (!may_be_pipe && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        done = fail(file, EINVAL, "it is not a plain file");
    else
        done = read_to_end(descriptor, (size_t)status.st_size, file);
    close(descriptor);
    return done;
}

/* https://fetch.spec.whatwg.org/#data-url-processor */
static bool read_data_url(const char *url, fl_file *file) {
    begin(file, g_strdup(url));
    const char *comma = strchr(url, ',');
    if (!comma)
        return fail(file, EINVAL, "a data: URL needs a comma");
    bool is_base64;
    g_free(stated_type(url, &is_base64));
    file->bytes = g_strndup(comma + 1, strcspn(comma + 1, "#"));
    file->size = fl_percent_decode(file->bytes);
    return !is_base64 || fl_base64_decode(file->bytes, &file->size) ||
           fail(file, EINVAL, "it is not valid base64");
}

bool fl_files_read(const fl_files *files, const char *address, fl_file *file) {
    if (is_data_url(address))
        return read_data_url(address, file);
    return fl_files_admit(files, address, file) && read_path(address, false, file);
}

bool fl_file_read_named(const char *path, fl_file *file) {
    bool is_input = strcmp(path, "-") == 0;
    g_autofree char *folder = g_path_get_dirname(path), *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *real_folder = realpath(folder, NULL), *name = g_path_get_basename(path);
    begin(file, g_canonicalize_filename(is_input ? "[stdin]" : name, real_folder ? real_folder : absolute));
    return is_input ? read_to_end(STDIN_FILENO, 0, file) : read_path(path, true, file);
}

bool fl_file_decode(fl_file *file) {
    const char mark[] = "\xEF\xBB\xBF", *end;
    if (g_str_has_prefix(file->bytes, mark)) {
        file->size -= strlen(mark);
        memmove(file->bytes, file->bytes + strlen(mark), file->size + 1);
    }
    if (g_utf8_validate_len(file->bytes, file->size, &end))
        return true;
    size_t line = 1;
    for (const char *at = file->bytes; at < end; at++)
        line += *at == '\n';
    file->error_number = EILSEQ;
    file->refused = true;
    file->problem = g_strdup_printf(
        "%.200s:%zu: this is not UTF-8 text; save the file with the encoding UTF-8", file->name, line);
    return false;
}

void fl_file_release(fl_file *file) {
    free(file->address);
    free(file->name);
    free(file->bytes);
    free(file->problem);
    *file = (fl_file){0};
}
