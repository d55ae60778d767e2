#include "with_script/program.h"

#include "output.h"

#include <frameloop/dom.h>

#include <errno.h>
#include <glib.h>

#define PAGES ".html .htm"

static bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    return fl_has_token(extensions, extension);
}

bool program_is_page(const program *p) {
    return has_extension(p->main.address, PAGES);
}

const char *program_page(const program *p) {
    return program_is_page(p) ? "a page" : NULL;
}

static void note_reading(const char *path, void *watch) {
    output_spare(path);
    if (watch)
        file_watch_add(path, watch);
}

exit_code program_open(program *p, const options *o, file_watch *watch) {
    *p = (program){0};
    if (!o->operand) {
        say("%s needs a file, or - for standard input", o->command);
        return EXIT_USAGE;
    }
    if (strcmp(o->operand, "-") != 0 && !has_extension(o->operand, ".js .mjs .cjs " PAGES)) {
        say("cannot run %s: the name must end in .js, .mjs, .cjs, .html or .htm", o->operand);
        return EXIT_USAGE;
    }
    if (!o->bundled)
        note_reading(o->operand, watch);
    if (o->bundled) {
        p->main = (fl_file){g_strdup(o->operand), g_strdup(o->operand), g_strdup(o->bundled),
                            .size = strlen(o->bundled)};
    } else if (!fl_file_read_named(o->operand, &p->main) || !fl_file_decode(&p->main)) {
        say("%s", p->main.problem);
        return p->main.error_number == EFBIG || p->main.error_number == ENOMEM ? EXIT_LIMIT : EXIT_USAGE;
    }
    /* A demo has no folder and reads nothing, and the working folder may be gone. */
    g_autofree char *own_folder = g_path_get_dirname(o->bundled ? "/" : p->main.address);
    const char *root = o->root ? o->root : own_folder;
    if (fl_files_create(root, &p->files) == FL_OK) {
        fl_files_watch(p->files, note_reading, watch);
        return EXIT_FINISHED;
    }
    say("cannot use %s as the root folder: %s", root, g_strerror(errno));
    return EXIT_USAGE;
}

void program_close(program *p) {
    fl_file_release(&p->main);
    fl_files_destroy(p->files);
}

int program_fingerprint(const program *p, const options *o) {
    return schedule_fingerprint(p->main.bytes, p->main.size, &o->loop, o->seed);
}
