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
};

fl_status fl_files_create(const char *root, fl_files **created) {
    *created = NULL;
    g_autofree char *folder = g_build_filename(root, ".", NULL); /* which fails for a plain file */
    char *resolved = realpath(folder, NULL);
    if (!resolved)
        return FL_ERROR_IO;
    *created = g_new(fl_files, 1);
    (*created)->root = resolved;
    return FL_OK;
}

void fl_files_destroy(fl_files *files) {
    if (files)
        free(files->root);
    g_free(files);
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

char *fl_files_locate(const fl_files *files, const char *base, const char *url) {
    g_autofree char *text = g_strstrip(g_strdup(url));
    const char *scheme = g_uri_peek_scheme(text);
    if (scheme ? strcmp(scheme, "file") != 0 : g_str_has_prefix(text, "//"))
        return g_strdup(text);
    text[strcspn(text, "?#")] = '\0';
    if (!*text)
        return g_strdup(base);
    g_autofree char *decoded = g_uri_unescape_string(g_strdelimit(text, "\\", '/'), NULL);
    const char *path = decoded ? decoded : text; /* a stray % stands for itself */
    if (scheme)
        return g_canonicalize_filename(path + strlen("file:") + strspn(path + strlen("file:"), "/"), "/");
    g_autofree char *folder = *path == '/' || *base != '/' ? g_strdup(files->root) : g_path_get_dirname(base);
    return g_canonicalize_filename(path + (*path == '/'), folder);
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
    GString *body = g_string_new(NULL);
    for (const char *at = comma + 1; *at && *at != '#'; at++) {
        bool escaped = *at == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        g_string_append_c(
            body, escaped ? (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])) : *at);
        at += escaped ? 2 : 0;
    }
    const ptrdiff_t mark = (ptrdiff_t)strlen(";base64");
    if (comma - url >= mark && g_ascii_strncasecmp(comma - mark, ";base64", (size_t)mark) == 0 &&
        body->len > 1) {
        gsize size;
        g_base64_decode_inplace(g_string_append(body, &"==="[(body->len + 3) % 4])->str, &size);
        g_string_truncate(body, size);
    }
    file->size = body->len;
    file->bytes = g_string_free(body, false);
    return true;
}

bool fl_files_read(const fl_files *files, const char *address, fl_file *file) {
    if (g_strcmp0(g_uri_peek_scheme(address), "data") == 0)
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
