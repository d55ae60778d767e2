/* The file of --input, which is then played to a page. */
#include "fuzz.h"
#include "input_file.h"

#include <frameloop/playback.h>

#include <unistd.h>

void fuzz(const char *text, size_t size) {
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp(NULL, &path, NULL);
    REQUIRE(descriptor >= 0 && write(descriptor, text, size) == (ssize_t)size && close(descriptor) == 0);
    input_file file;
    bool is_read = input_file_read(&file, path, 1);
    unlink(path);
    if (is_read && file.inputs->len) {
        fuzz_page page = fuzz_open_filled();
        fl_document_play_input(page.document, &g_array_index(file.inputs, fl_input, 0), file.inputs->len);
        fl_loop_run(page.loop);
        fuzz_close(&page);
    }
    input_file_release(&file);
}
