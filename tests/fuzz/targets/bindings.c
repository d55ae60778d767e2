/* A script that calls whole interfaces with arguments of any type. */
#include "fuzz.h"

void fuzz(const char *text, size_t size) {
    fuzz_page page = fuzz_open(NULL);
    fuzz_play_program(&page, "call", text, size);
    fuzz_close(&page);
}
