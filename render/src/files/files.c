/* Reading files, and keeping a page to those below its root. */
#include "files/address.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_BYTES ((size_t)FL_MAX_FILE_MIB << 20)
/* As in Linux. */
enum { MOST_LINKS = 40 };
/* Of the folder in which a missing file's namesake is looked for. */
enum { MOST_ENTRIES = 500 };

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

char *fl_files_locate(const fl_files *files, const char *base, const char *url) {
    return fl_address_resolve(files->root, base, url);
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
    while (!fl_path_below(path, common)) {
        g_autofree char *child = common;
        common = g_path_get_dirname(child);
    }
    g_autofree char *name = fl_address_name(common), *quoted = g_shell_quote(name);
    g_autofree char *cause =
        g_strdup_printf("it is outside the root folder; --root %s would allow it", quoted);
    return fail(file, ENOENT, cause);
}

typedef struct {
    const char *root;
    int links;
    char *stray_link; /* the last one outside the root */
} walk;

/* Takes over `place`, and gives where `path` leads from there. Unlike realpath(), it follows a link to
 * nothing, and goes on through what is missing: the answer must not depend on what exists outside the root.
 */
static char *follow_links(walk *w, char *place, const char *path) {
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    if (*path == '/')
        g_strlcpy(place, "/", sizeof "/");
    for (char **name = names; *name && w->links <= MOST_LINKS && strlen(place) < PATH_MAX; name++) {
        char *next = g_canonicalize_filename(*name, place);
        g_autofree char *target = g_file_read_link(next, NULL);
        if (!target) {
            g_free(place);
            place = next;
            continue;
        }
        if (fl_path_below(next, w->root)) {
            g_free(next);
        } else {
            g_free(w->stray_link);
            w->stray_link = next;
        }
        w->links++;
        place = follow_links(w, place, target);
    }
    return place;
}

/* "C:\a" or "file:///C:/a", as a page that was written on Windows may have them. */
static bool has_drive(const char *address) {
    const char *start = address + (*address == '/');
    return g_ascii_isalpha(start[0]) && start[1] == ':' && (start[2] == '/' || start[2] == '\\');
}

bool fl_files_admit(const fl_files *files, const char *address, fl_file *file) {
    begin(file, g_strdup(address));
    const char *inside = *address == '/' ? fl_path_below(address, files->root) : NULL;
    if (!inside && has_drive(address))
        return fail(file, ENOENT, "it is on a Windows drive; give its path from the page's folder");
    if (*address != '/')
        return fail(file, ENOENT, "a page reaches no network; save the file in the page's folder");
    if (strlen(address) >= PATH_MAX)
        return fail(file, ENAMETOOLONG, NULL);
    walk w = {.root = files->root};
    file->path = follow_links(&w, g_strdup(files->root), inside ? inside : address);
    g_autofree char *stray_link = w.stray_link;
    if (w.links > MOST_LINKS)
        return stray_link ? refuse_outside(files, stray_link, file) : fail(file, ELOOP, NULL);
    if (!fl_path_below(file->path, files->root))
        return refuse_outside(files, file->path, file);
    if (files->watcher)
        files->watcher(address, files->watcher_data);
    return access(file->path, F_OK) == 0 || fail(file, errno, NULL);
}

/* Names that Windows or macOS take for the same have one key. NULL if it is not UTF-8. */
static char *loose_key(const char *name) {
    g_autofree char *folded = g_utf8_validate(name, -1, NULL) ? g_utf8_casefold(name, -1) : NULL;
    return folded ? g_utf8_normalize(folded, -1, G_NORMALIZE_NFC) : NULL;
}

/* A page that works on those systems can miss a file here, with no difference to be seen in the names. */
static void mention_namesake(const fl_files *files, const char *missing, fl_file *file) {
    g_autofree char *folder = g_path_get_dirname(missing), *name = g_path_get_basename(missing);
    if (!fl_path_below(folder, files->root) || strcmp(folder, missing) == 0)
        return;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing) {
        mention_namesake(files, folder, file);
        return;
    }
    g_autofree char *wanted = loose_key(name), *problem = NULL;
    const char *entry;
    for (int i = 0; wanted && !problem && i < MOST_ENTRIES && (entry = g_dir_read_name(listing)); i++) {
        g_autofree char *key = strcmp(entry, name) != 0 ? loose_key(entry) : NULL;
        if (g_strcmp0(key, wanted) != 0)
            continue;
        problem = file->problem;
        file->problem = g_strdup_printf(
            "%s; there is %s, which differs in letter case or in how accents are encoded", problem, entry);
    }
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

/* A pipe or a device in a page's folder could block for ever, and even opening one has effects. */
static bool read_path(const char *path, bool may_be_pipe, fl_file *file) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(file, errno, NULL);
    if (!may_be_pipe && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return fail(file, EINVAL, "it is not a plain file");
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (may_be_pipe ? 0 : O_NONBLOCK));
    if (descriptor < 0)
        return fail(file, errno, NULL);
    bool done = read_to_end(descriptor, (size_t)status.st_size, file);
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
    g_free(fl_data_url_type(url, &is_base64));
    file->bytes = g_strndup(comma + 1, strcspn(comma + 1, "#"));
    file->size = fl_percent_decode(file->bytes);
    return !is_base64 || fl_base64_decode(file->bytes, &file->size) ||
           fail(file, EINVAL, "it is not valid base64");
}

bool fl_files_read(const fl_files *files, const char *address, fl_file *file) {
    if (fl_is_data_url(address))
        return read_data_url(address, file);
    if (fl_files_admit(files, address, file))
        return read_path(file->path, false, file);
    if (file->error_number == ENOENT && !file->refused)
        mention_namesake(files, file->path, file);
    return false;
}

bool fl_file_read_named(const char *path, fl_file *file) {
    bool is_input = strcmp(path, "-") == 0;
    g_autofree char *folder = g_path_get_dirname(path), *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *real_folder = realpath(folder, NULL), *name = g_path_get_basename(path);
    begin(file, g_canonicalize_filename(is_input ? "[stdin]" : name, real_folder ? real_folder : absolute));
    return is_input ? read_to_end(STDIN_FILENO, 0, file) : read_path(path, true, file);
}

/* HTML, CSS and JavaScript all read CR and CRLF as LF, but QuickJS counts no line at a lone CR. */
static void unify_line_ends(fl_file *file) {
    char *to = memchr(file->bytes, '\r', file->size);
    if (!to)
        return;
    for (const char *from = to; from < file->bytes + file->size; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
    file->size = (size_t)(to - file->bytes);
}

bool fl_file_decode(fl_file *file) {
    const char mark[] = "\xEF\xBB\xBF", *end;
    if (g_str_has_prefix(file->bytes, mark)) {
        file->size -= strlen(mark);
        memmove(file->bytes, file->bytes + strlen(mark), file->size + 1);
    }
    unify_line_ends(file);
    if (g_utf8_validate_len(file->bytes, file->size, &end))
        return true;
    size_t line = 1;
    for (const char *at = file->bytes; at < end; at++)
        line += *at == '\n';
    file->error_number = EILSEQ;
    file->refused = true;
    file->problem =
        g_strdup_printf("%.200s:%zu: this is not UTF-8 text; %ssave the file with the encoding UTF-8",
                        file->name, line, *end ? "" : "remove its NUL byte, or ");
    return false;
}

void fl_file_release(fl_file *file) {
    free(file->address);
    free(file->name);
    free(file->bytes);
    free(file->problem);
    free(file->path);
    *file = (fl_file){0};
}
