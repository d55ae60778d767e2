/* What each of the `fs` calls does, whichever form it was made in. */
#include "node/fs.h"
#include "node/waiting.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Node keeps the lower ones for itself. */
enum { FIRST_DESCRIPTOR = 17 };
enum { DEFAULT_READ_BYTES = 16 << 10 };

typedef struct {
    fl_js_object object;
    JSValue open_files; /* an array, from the first descriptor on */

} file_state;

typedef struct {
    fl_js_object object;
    JSValue contents; /* a Buffer; undefined for a folder */
    struct stat status;
    size_t position;
} open_file;

static const fl_js_interface open_file_interface = {
    .name = "OpenFile",
    .size = sizeof(open_file),
    .fields = (const fl_js_field[]){FL_PRIVATE(open_file, contents), {0}},
};

static file_state *state_of(JSContext *ctx) {
    static const fl_js_field fields[] = {FL_PRIVATE(file_state, open_files), {0}};
    static const fl_js_interface interface = {
        .name = "FileState", .size = sizeof(file_state), .fields = fields};
    file_state *state = fl_js_singleton(ctx, &interface);
    if (state && JS_IsUndefined(state->open_files))
        state->open_files = JS_NewArray(ctx);
    return state;
}

/* `path` may be NULL. */
static JSValue throw_system_error(JSContext *ctx, int number, const char *system_call, const char *path) {
    g_autofree char *quoted = path ? g_strdup_printf(" '%s'", path) : g_strdup("");
    g_autofree char *message = g_strdup_printf("%s: %s, %s%s", fl_node_errno_code(number),
                                               fl_node_errno_text(number), system_call, quoted);
    JSValue error = fl_node_system_error(ctx, number, system_call, message);
    if (path)
        fl_js_put(ctx, error, "path", JS_NewString(ctx, path));
    return JS_Throw(ctx, error);
}

JSValue fl_node_refuse_write(JSContext *ctx, const char *function) {
    return fl_js_throw(ctx, FL_JS_Error, "EROFS", "%s: frameloop writes no file", function);
}

static char *text_of_path(JSContext *ctx, JSValueConst value) {
    fl_node_bytes bytes = fl_node_bytes_of(ctx, value);
    if (!bytes.start && !JS_IsString(value))
        return fl_node_url_path(ctx, value);
    FL_LOCAL(string, bytes.start ? fl_node_decode(ctx, bytes, FL_NODE_UTF8) : JS_DupValue(ctx, value));
    FL_TEXT(text, string);
    if (text && strlen(text) != text_length)
        fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_ARG_VALUE",
                    "The argument 'path' must be a string, Uint8Array, or URL without null bytes");
    return text && strlen(text) == text_length ? g_strdup(text) : NULL;
}

/* The first argument of a call, as it was written and as fl_files has found it. */
typedef struct {
    char *written;
    fl_file file;
} path;

static void release_path(path *self) {
    g_free(self->written);
    fl_file_release(&self->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(path, release_path)

typedef bool file_access(const fl_files *files, const char *address, fl_file *file);

/* The first system call of a request. A folder is let through, as it is by open(). False if it threw. */
static bool reach(JSContext *ctx, fl_node_file_request *call, file_access *how, const char *system_call,
                  path *found) {
    found->written = text_of_path(ctx, FL_ARG(0));
    if (!found->written)
        return false;
    call->trips++;
    g_autofree char *address = fl_node_absolute_path(found->written);
    fl_file *file = &found->file;
    if (*found->written &&
        (how(fl_js_script(ctx)->options.files, address, file) || file->error_number == EISDIR))
        return true;
    if (file->refused)
        fl_js_notice_once(ctx, file->problem);
    throw_system_error(ctx, *found->written ? file->error_number : ENOENT, system_call, found->written);
    return false;
}

/* The caller owns its `value`. NULL if it threw. */
static open_file *open_path(JSContext *ctx, fl_node_file_request *call) {
    g_auto(path) found = {0};
    open_file *self = reach(ctx, call, fl_files_read, "open", &found)
                          ? fl_js_new(ctx, &open_file_interface, JS_UNDEFINED)
                          : NULL;
    if (self && stat(found.file.path, &self->status) == 0 && !found.file.error_number)
        self->contents =
            fl_node_new_buffer(ctx, (fl_node_bytes){(uint8_t *)found.file.bytes, found.file.size});
    return self;
}

/* Its place among the open files, where it stays alive. NULL if it threw. */
static open_file *find_open(JSContext *ctx, fl_node_file_request *call, const char *system_call,
                            uint32_t *place) {
    const file_state *state = state_of(ctx);
    if (!JS_IsNumber(FL_ARG(0)) || !state || JS_ToUint32(ctx, place, FL_ARG(0)) != 0) {
        fl_node_throw_type(ctx, "fd", "of type number", FL_ARG(0));
        return NULL;
    }
    call->trips++;
    *place -= FIRST_DESCRIPTOR;
    bool exists = *place < fl_js_length(ctx, state->open_files);
    FL_LOCAL(value, exists ? JS_GetPropertyUint32(ctx, state->open_files, *place) : JS_NULL);
    open_file *self = fl_js_unwrap(value, &open_file_interface);
    if (!self)
        throw_system_error(ctx, EBADF, system_call, NULL);
    return self;
}

bool fl_node_encoding_option(JSContext *ctx, JSValueConst options, fl_node_encoding *encoding) {
    FL_LOCAL(name,
             JS_IsObject(options) ? JS_GetPropertyStr(ctx, options, "encoding") : JS_DupValue(ctx, options));
    return !JS_IsException(name) && fl_node_read_encoding(ctx, name, encoding);
}

/* The bytes from the file's position on, `most` at most. */
static fl_node_bytes take_bytes(JSContext *ctx, const open_file *file, size_t *position, size_t most) {
    fl_node_bytes all = fl_node_bytes_of(ctx, file->contents);
    size_t first = MIN(*position, all.size), size = MIN(all.size - first, most);
    *position += size;
    return (fl_node_bytes){all.start + first, size};
}

/* After open: fstat, the reads, and close. */
static JSValue read_rest(JSContext *ctx, fl_node_file_request *call, open_file *file,
                         fl_node_encoding encoding) {
    call->trips += 2;
    if (!JS_IsObject(file->contents)) {
        call->trips++;
        return throw_system_error(ctx, EISDIR, "read", NULL);
    }
    fl_node_bytes bytes = take_bytes(ctx, file, &file->position, SIZE_MAX);
    size_t chunk = MAX(fl_js_script(ctx)->profile->script.read_chunk, 1);
    bool reads_to_nothing = !bytes.size || (call->is_for_promise && fl_node_is_early(ctx));
    call->trips += (bytes.size + chunk - 1) / chunk + reads_to_nothing;
    call->bytes = bytes.size;
    return fl_node_contents(ctx, bytes, encoding);
}

static JSValue read_file(JSContext *ctx, fl_node_file_request *call) {
    fl_node_encoding encoding = FL_NODE_NO_ENCODING;
    if (!fl_node_encoding_option(ctx, FL_ARG(1), &encoding))
        return JS_EXCEPTION;
    call->signal = fl_node_signal_option(ctx, JS_IsObject(FL_ARG(1)) ? FL_ARG(1) : JS_UNDEFINED);
    if (JS_IsException(call->signal)) {
        call->trips++;
        return JS_EXCEPTION;
    }
    uint32_t place;
    bool is_open = JS_IsNumber(FL_ARG(0));
    open_file *file = is_open ? find_open(ctx, call, "fstat", &place) : open_path(ctx, call);
    if (!file)
        return JS_EXCEPTION;
    FL_LOCAL(kept, is_open ? fl_js_retain(ctx, file) : fl_js_value_of(file));
    JSValue contents = read_rest(ctx, call, file, encoding);
    call->trips -= is_open ? 2 : 0; /* no open, and no close */
    return contents;
}

/* For lstat(), a link lies where its folder does, wherever it leads. */
static bool admit_link(const fl_files *files, const char *address, fl_file *file) {
    g_autofree char *folder = g_path_get_dirname(address), *name = g_path_get_basename(address);
    if (!fl_files_admit(files, folder, file)) {
        fl_file_release(file);
        return fl_files_admit(files, address, file);
    }
    g_autofree char *real_folder = file->path;
    file->path = g_build_filename(real_folder, name, NULL);
    return true;
}

static JSValue describe(JSContext *ctx, fl_node_file_request *call, file_access *how,
                        const char *system_call) {
    g_auto(path) found = {0};
    struct stat status;
    if (!reach(ctx, call, how, system_call, &found))
        return JS_EXCEPTION;
    return lstat(found.file.path, &status) == 0 ? fl_node_new_stats(ctx, &status)
                                                : throw_system_error(ctx, errno, system_call, found.written);
}

static JSValue stat_path(JSContext *ctx, fl_node_file_request *call) {
    return describe(ctx, call, fl_files_admit, "stat");
}

static JSValue stat_link(JSContext *ctx, fl_node_file_request *call) {
    return describe(ctx, call, admit_link, "lstat");
}

static int is_own_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static JSValue describe_entry(JSContext *ctx, const path *folder, const char *name) {
    g_autofree char *address = g_build_filename(folder->file.path, name, NULL);
    struct stat status;
    return fl_node_new_dirent(ctx, name, folder->written,
                              lstat(address, &status) == 0 ? &status : &(struct stat){0});
}

static JSValue read_folder(JSContext *ctx, fl_node_file_request *call) {
    g_auto(path) found = {0};
    bool with_types = false;
    if ((JS_IsObject(FL_ARG(1)) && !fl_js_option_bool(ctx, FL_ARG(1), "withFileTypes", &with_types)) ||
        !reach(ctx, call, fl_files_admit, "scandir", &found))
        return JS_EXCEPTION;
    struct dirent **entries;
    int count = scandir(found.file.path, &entries, is_own_entry, by_bytes);
    if (count < 0)
        return throw_system_error(ctx, errno, "scandir", found.written);
    JSValue list = JS_NewArray(ctx);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        fl_js_push(ctx, list, with_types ? describe_entry(ctx, &found, name) : JS_NewString(ctx, name));
        free(entries[i]);
    }
    free(entries);
    return list;
}

static JSValue check_access(JSContext *ctx, fl_node_file_request *call) {
    g_auto(path) found = {0};
    int32_t mode;
    if (JS_ToInt32(ctx, &mode, FL_ARG(1)) != 0 || !reach(ctx, call, fl_files_admit, "access", &found))
        return JS_EXCEPTION;
    if (!(mode & W_OK) && access(found.file.path, mode) == 0)
        return JS_UNDEFINED;
    return throw_system_error(ctx, mode & W_OK ? EROFS : errno, "access", found.written);
}

static bool only_reads(JSContext *ctx, JSValueConst flags) {
    g_autofree char *text = fl_js_is_nullish(flags) ? g_strdup("r") : fl_js_describe(ctx, flags);
    return g_strv_contains((const char *const[]){"r", "rs", "sr", "0", NULL}, text);
}

static JSValue open_descriptor(JSContext *ctx, fl_node_file_request *call) {
    if (!only_reads(ctx, FL_ARG(1)))
        return fl_node_refuse_write(ctx, "open");
    const file_state *state = state_of(ctx);
    open_file *file = state ? open_path(ctx, call) : NULL;
    if (!file)
        return JS_EXCEPTION;
    uint32_t place = 0;
    for (uint32_t count = fl_js_length(ctx, state->open_files); place < count; place++) {
        FL_LOCAL(taken, JS_GetPropertyUint32(ctx, state->open_files, place));
        if (!JS_IsObject(taken))
            break;
    }
    JS_DefinePropertyValueUint32(ctx, state->open_files, place, fl_js_value_of(file), JS_PROP_C_W_E);
    return JS_NewUint32(ctx, FIRST_DESCRIPTOR + place);
}

static JSValue close_descriptor(JSContext *ctx, fl_node_file_request *call) {
    uint32_t place;
    const file_state *state = state_of(ctx);
    if (!state || !find_open(ctx, call, "close", &place))
        return JS_EXCEPTION;
    JS_DefinePropertyValueUint32(ctx, state->open_files, place, JS_NULL, JS_PROP_C_W_E);
    return JS_UNDEFINED;
}

static JSValue stat_descriptor(JSContext *ctx, fl_node_file_request *call) {
    uint32_t place;
    const open_file *file = find_open(ctx, call, "fstat", &place);
    return file ? fl_node_new_stats(ctx, &file->status) : JS_EXCEPTION;
}

enum { OFFSET, LENGTH, POSITION, RANGE_PARTS };

/* (fd, buffer, offset, length, position), (fd, buffer, options) or (fd, options). False if it threw. */
static bool read_range(JSContext *ctx, fl_node_file_request *call, int64_t range[RANGE_PARTS]) {
    static const char *const names[RANGE_PARTS] = {"offset", "length", "position"};
    bool has_buffer = fl_node_bytes_of(ctx, FL_ARG(1)).start;
    JSValueConst options = has_buffer ? FL_ARG(2) : FL_ARG(1);
    call->buffer = has_buffer ? JS_DupValue(ctx, FL_ARG(1)) : fl_js_option(ctx, options, "buffer");
    if (JS_IsUndefined(call->buffer))
        call->buffer = fl_node_new_buffer(ctx, (fl_node_bytes){.size = DEFAULT_READ_BYTES});
    for (int i = 0; i < RANGE_PARTS && !JS_IsException(call->buffer); i++) {
        FL_LOCAL(part, JS_IsObject(options) ? JS_GetPropertyStr(ctx, options, names[i])
                                            : JS_DupValue(ctx, FL_ARG(2 + i)));
        if (!fl_js_is_nullish(part) && JS_ToInt64Ext(ctx, &range[i], part) != 0)
            return false;
    }
    return !JS_IsException(call->buffer);
}

static JSValue read_descriptor(JSContext *ctx, fl_node_file_request *call) {
    int64_t range[RANGE_PARTS] = {0, INT64_MIN, -1};
    if (!read_range(ctx, call, range))
        return JS_EXCEPTION;
    fl_node_bytes room = fl_node_bytes_of(ctx, call->buffer);
    if (!room.start)
        return fl_node_throw_type(ctx, "buffer", "an instance of Buffer, TypedArray, or DataView",
                                  call->buffer);
    uint64_t offset = (uint64_t)range[OFFSET];
    uint64_t length = range[LENGTH] == INT64_MIN ? room.size - offset : (uint64_t)range[LENGTH];
    if (offset > room.size || length > room.size - offset)
        return fl_js_throw(ctx, FL_JS_RangeError, "ERR_OUT_OF_RANGE", "The value of \"%s\" is out of range.",
                           offset > room.size ? "offset" : "length");
    uint32_t place;
    open_file *file = find_open(ctx, call, "read", &place);
    if (!file || !JS_IsObject(file->contents))
        return file ? throw_system_error(ctx, EISDIR, "read", NULL) : JS_EXCEPTION;
    size_t given = (size_t)range[POSITION];
    fl_node_bytes bytes =
        take_bytes(ctx, file, range[POSITION] < 0 ? &file->position : &given, (size_t)length);
    memcpy(room.start + offset, bytes.start, bytes.size);
    call->bytes = bytes.size;
    return JS_NewInt64(ctx, (int64_t)bytes.size);
}

JSValue fl_node_perform(JSContext *ctx, fl_node_file_call which, fl_node_file_request *request) {
    static JSValue (*const calls[FL_NODE_FILE_CALLS])(JSContext *, fl_node_file_request *) = {
        [FL_NODE_READ_FILE] = read_file,    [FL_NODE_STAT] = stat_path,
        [FL_NODE_LSTAT] = stat_link,        [FL_NODE_READDIR] = read_folder,
        [FL_NODE_ACCESS] = check_access,    [FL_NODE_OPEN] = open_descriptor,
        [FL_NODE_READ] = read_descriptor,   [FL_NODE_FSTAT] = stat_descriptor,
        [FL_NODE_CLOSE] = close_descriptor,
    };
    request->buffer = request->signal = JS_UNDEFINED;
    return calls[which](ctx, request);
}
