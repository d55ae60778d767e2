/* A script that changes the page at random, from every kind of callback, while a user clicks and types. */
#include "fuzz.h"
#include "input_file.h"

#include <frameloop/playback.h>

void fuzz(const char *text, size_t size) {
    static input_file user;
    if (!user.inputs)
        REQUIRE(input_file_read(&user, HERE "/inputs/input/user.jsonl", 1));
    fuzz_page page =
        fuzz_open(&(fl_loop_options){.profile = fl_profile_find(size % 4 ? "chromium" : "firefox")});
    fl_document_play_input(page.document, &g_array_index(user.inputs, fl_input, 0), user.inputs->len);
    fuzz_play_program(&page, "step", text, size);
    fuzz_close(&page);
}
