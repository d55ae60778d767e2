/* Stands in for libFuzzer: gives the target each of the files that are named. */
#include "fuzz.h"

#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        g_autofree char *bytes = NULL;
        gsize size;
        fprintf(stderr, "%s\n", argv[i]);
        REQUIRE(g_file_get_contents(argv[i], &bytes, &size, NULL));
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    }
    return argc < 2;
}
