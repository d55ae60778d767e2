/* A PNG file that the command has written. */
#ifndef FL_TEST_PICTURE_H
#define FL_TEST_PICTURE_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    int width, height;
    uint32_t pixels[]; /* 0xRRGGBB, row after row */
} picture;

/* Fails the test if it cannot be read. Release it with g_free(). */
picture *picture_read(const char *path);

#endif
