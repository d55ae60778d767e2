/* fs.Stats and fs.Dirent. */
#include "node/fs.h"

#include <math.h>
#include <sys/stat.h>

typedef struct {
    fl_js_object object;
    mode_t mode;
} entry;

static FL_BINDING(has_type) {
    return JS_NewBool(ctx, (((const entry *)call->self)->mode & S_IFMT) == (mode_t)call->magic);
}

static const fl_js_member members[] = {
    FL_METHOD("isFile", 0, has_type, S_IFREG),
    FL_METHOD("isDirectory", 0, has_type, S_IFDIR),
    FL_METHOD("isSymbolicLink", 0, has_type, S_IFLNK),
    FL_METHOD("isFIFO", 0, has_type, S_IFIFO),
    FL_METHOD("isSocket", 0, has_type, S_IFSOCK),
    FL_METHOD("isBlockDevice", 0, has_type, S_IFBLK),
    FL_METHOD("isCharacterDevice", 0, has_type, S_IFCHR),
    {0},
};

static JSValue new_entry(JSContext *ctx, const fl_js_interface *interface, const struct stat *status) {
    entry *self = fl_js_new(ctx, interface, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    self->mode = status->st_mode;
    return self->object.value;
}

/* Every time is that of the last change of the contents: reading a file must not alter the next run. */
JSValue fl_node_new_stats(JSContext *ctx, const struct stat *status) {
    static const fl_js_interface interface = {.name = "Stats", .size = sizeof(entry), .members = members};
    static const char *const times[] = {"atime", "mtime", "ctime", "birthtime"};
    JSValue stats = new_entry(ctx, &interface, status);
    double ms = (double)status->st_mtim.tv_sec * 1000 + fl_to_ms(status->st_mtim.tv_nsec);
    fl_js_put(ctx, stats, "mode", JS_NewInt64(ctx, status->st_mode));
    fl_js_put(ctx, stats, "size", JS_NewInt64(ctx, status->st_size));
    for (size_t i = 0; i < FL_COUNT_OF(times); i++) {
        g_autofree char *in_ms = g_strconcat(times[i], "Ms", NULL);
        fl_js_put(ctx, stats, in_ms, JS_NewFloat64(ctx, ms));
        fl_js_put(ctx, stats, times[i], JS_NewDate(ctx, round(ms)));
    }
    return stats;
}

JSValue fl_node_new_dirent(JSContext *ctx, const char *name, const char *folder, const struct stat *status) {
    static const fl_js_interface interface = {.name = "Dirent", .size = sizeof(entry), .members = members};
    JSValue dirent = new_entry(ctx, &interface, status);
    fl_js_put(ctx, dirent, "name", JS_NewString(ctx, name));
    fl_js_put(ctx, dirent, "parentPath", JS_NewString(ctx, folder));
    return dirent;
}
