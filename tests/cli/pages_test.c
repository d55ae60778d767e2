/* Compares pages with what Chromium printed and drew. tests/cases/README.md describes them. */
#include "cli/command.h"
#include "cli/picture.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The words at even places, and the numbers between them at odd ones. */
static char **split_at_numbers(const char *line) {
    return g_regex_split_simple("(-?\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?)", line, 0, 0);
}

static bool is_near(const char *expected, const char *actual, const char *unit) {
    double wanted = g_ascii_strtod(expected, NULL);
    double tolerance = unit && g_str_has_prefix(unit, "px") ? 0.51 : fmax(fabs(wanted) / 100, 0.001);
    return fabs(wanted - g_ascii_strtod(actual, NULL)) <= tolerance + 1e-9;
}

static bool is_same_line(const char *expected, const char *actual) {
    g_auto(GStrv) wanted = split_at_numbers(expected), got = split_at_numbers(actual);
    bool is_same = g_strv_length(wanted) == g_strv_length(got);
    for (size_t i = 0; is_same && wanted[i]; i++)
        is_same = i % 2 ? is_near(wanted[i], got[i], wanted[i + 1]) : strcmp(wanted[i], got[i]) == 0;
    return is_same;
}

static void assert_same_text(const char *stem, const char *actual) {
    g_autofree char *path = g_strconcat(stem, ".expected.txt", NULL), *expected = NULL;
    assert_true(g_file_get_contents(path, &expected, NULL, NULL));
    g_auto(GStrv) wanted = g_strsplit(expected, "\n", -1), got = g_strsplit(actual, "\n", -1);
    for (size_t i = 0; wanted[i] && got[i]; i++)
        if (!is_same_line(wanted[i], got[i]))
            fail_msg("line %zu\nexpected %s\ngot      %s", i + 1, wanted[i], got[i]);
    assert_int_equal(g_strv_length(got), g_strv_length(wanted));
}

/* Two rasterisers shade an edge differently, so a channel may have any value between those around it. */
static bool fits_among_neighbours(uint32_t pixel, const picture *other, int x, int y) {
    for (int shift = 0; shift < 24; shift += 8) {
        int low = 255, high = 0, own = (int)(pixel >> shift & 255);
        for (int i = 0; i < 9; i++) {
            int column = CLAMP(x + i % 3 - 1, 0, other->width - 1),
                row = CLAMP(y + i / 3 - 1, 0, other->height - 1);
            int value = (int)(other->pixels[row * other->width + column] >> shift & 255);
            low = MIN(low, value);
            high = MAX(high, value);
        }
        if (own < low - 16 || own > high + 16)
            return false;
    }
    return true;
}

static double share_that_differs(const picture *a, const picture *b) {
    assert_true(a->width == b->width && a->height == b->height);
    int different = 0;
    for (int i = 0; i < a->width * a->height; i++)
        different += a->pixels[i] != b->pixels[i] &&
                     !(fits_among_neighbours(a->pixels[i], b, i % a->width, i / a->width) &&
                       fits_among_neighbours(b->pixels[i], a, i % a->width, i / a->width));
    return (double)different / (a->width * a->height);
}

static void assert_same_picture(const char *stem) {
    g_autofree char *path = g_strconcat(stem, ".png", NULL);
    g_autofree picture *expected = picture_read(path), *actual = picture_read("shot.png");
    double share = share_that_differs(expected, actual);
    if (share > 0.01)
        fail_msg("%.2f%% of the pixels differ", share * 100);
}

static void page_is_as_in_chromium(void **state) {
    const char *name = *state;
    g_autofree char *stem = g_build_filename(CASES, "pages", name, NULL), *quoted = g_shell_quote(stem);
    bool has_picture = g_str_has_prefix(name, "static-");
    g_autofree char *input = g_strconcat(stem, ".jsonl", NULL);
    g_autofree char *play =
        g_file_test(input, G_FILE_TEST_EXISTS) ? g_strdup_printf("--input %s.jsonl", quoted) : g_strdup("");
    outcome run =
        shell("exec frameloop run %s.html %s %s", quoted, play, has_picture ? "--screenshot shot.png" : "");
    if (run.code != 0)
        fail_msg("it exits with %d: %s", run.code, run.err);
    assert_same_text(stem, run.out);
    if (has_picture)
        assert_same_picture(stem);
}

int main(void) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) tests = g_array_new(false, true, sizeof(struct CMUnitTest));
    g_autoptr(GDir) entries = g_dir_open(CASES "/pages", 0, NULL);
    for (const char *file; entries && (file = g_dir_read_name(entries));) {
        if (!g_str_has_suffix(file, ".html"))
            continue;
        char *name = g_strndup(file, strlen(file) - strlen(".html"));
        struct CMUnitTest test = {name, page_is_as_in_chromium, .initial_state = name};
        g_ptr_array_add(names, name);
        g_array_append_val(tests, test);
    }
    return !tests->len || _cmocka_run_group_tests("pages", (void *)tests->data, tests->len,
                                                  enter_scratch_folder, leave_scratch_folder);
}
