/* A script that draws on canvases, with extreme numbers. */
#include "fuzz.h"

void fuzz(const char *text, size_t size) {
    fuzz_page page = fuzz_open(NULL);
    fuzz_play_program(&page, "drawing", text, size);
    fuzz_close(&page);
}
