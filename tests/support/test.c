#include "support/test.h"

#include <ftw.h>
#include <glib.h>
#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

uint32_t test_random(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

static char *scratch;

int enter_scratch_folder(void **state) {
    (void)state;
    scratch = g_dir_make_tmp("frameloop-XXXXXX", NULL);
    return scratch ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    int result = nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(scratch);
    return result;
}

void write_file(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}

void check_between(double value, double least, double most, const char *file, int line) {
    if (value >= least && value <= most)
        return;
    print_error("%g is not between %g and %g\n", value, least, most);
    _fail(file, line);
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
size_t __sanitizer_get_current_allocated_bytes(void);

size_t test_bytes_in_use(void) {
    return __sanitizer_get_current_allocated_bytes();
}
#else
size_t test_bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#endif
