#include "cli/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *last_out, *last_err;

outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(last_out);
    g_free(last_err);
    g_autofree char *folder = g_path_get_dirname(FRAMELOOP),
                    *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_unsetenv(g_environ_unsetenv(environment, "DISPLAY"), "WAYLAND_DISPLAY");
    char *argv[] = {"/bin/sh", "-c", line, NULL};
    int status;
    assert_true(g_spawn_sync(NULL, argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &last_out, &last_err,
                             &status, NULL));
    if (strstr(last_err, "Sanitizer") || strstr(last_err, "runtime error:"))
        fail_msg("%s\n%s", line, last_err);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, last_out, last_err};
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
