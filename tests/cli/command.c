#include "cli/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *scratch, *last_out, *last_err;

int enter_scratch_folder(void **state) {
    (void)state;
    g_autofree char *folder = g_path_get_dirname(FRAMELOOP);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("SDL_VIDEODRIVER");
    scratch = g_dir_make_tmp("frameloop-XXXXXX", NULL);
    return scratch ? chdir(scratch) : -1;
}

int leave_scratch_folder(void **state) {
    (void)state;
    g_autofree char *quoted = g_shell_quote(scratch);
    int code = shell("rm -r %s", quoted).code;
    g_free(scratch);
    return code;
}

outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(last_out);
    g_free(last_err);
    char *argv[] = {"/bin/sh", "-c", line, NULL};
    int status;
    assert_true(
        g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &last_out, &last_err, &status, NULL));
    if (strstr(last_err, "Sanitizer") || strstr(last_err, "runtime error:"))
        fail_msg("%s\n%s", line, last_err);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, last_out, last_err};
}

void write_file(const char *path, const char *text) {
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

static json_t *step_into(json_t *json, const char *step) {
    if (!json_is_array(json))
        return json_object_get(json, step);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (g_strcmp0(json_string_value(json_object_get(json_array_get(json, i), "target")), step) == 0)
            return json_array_get(json, i);
    return g_ascii_isdigit(*step) ? json_array_get(json, strtoul(step, NULL, 10)) : NULL;
}

double json_figure(const char *file, const char *path) {
    json_auto_t *root = json_load_file(file, 0, NULL);
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    json_t *json = root;
    for (char **step = steps; *step; step++)
        json = step_into(json, *step);
    if (!json_is_number(json))
        fail_msg("%s has no number at %s", file, path);
    return json_number_value(json);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text);
}

void assert_between(double value, double least, double most) {
    if (!(value >= least && value <= most))
        fail_msg("%g is not between %g and %g", value, least, most);
}
