/* A script that edits and restyles a page, and checks that each layout gives what one from scratch does. */
#include "fuzz.h"

void fuzz(const char *text, size_t size) {
    fuzz_page page = fuzz_open(NULL);
    fuzz_play_program(&page, "reflow", text, size);
    fuzz_close(&page);
}
