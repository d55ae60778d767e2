/* libpng is called directly because cairo's settings for it take several times as long. */
#include "views/png_file.h"

#include "output.h"

#include <png.h>

#define KEYWORD "Software"
#define MAKER "frameloop"

enum { FAST_COMPRESSION = 3, FIRST_CHUNK_TYPE_AT = 37 /* after the signature, the header and a length */ };

static void append(png_structp png, png_bytep bytes, size_t size) {
    g_byte_array_append(png_get_io_ptr(png), bytes, (guint)size);
}

static void flush(png_structp png) {
    (void)png;
}

static bool encode(png_structp png, png_infop info, const fl_pixels *pixels) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)pixels->width, (png_uint_32)pixels->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    char keyword[] = KEYWORD, maker[] = MAKER;
    png_set_text(png, info,
                 &(png_text){.compression = PNG_TEXT_COMPRESSION_NONE, .key = keyword, .text = maker}, 1);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_level(png, FAST_COMPRESSION);
    png_write_info(png, info);
    png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_bgr(png);
    for (ptrdiff_t y = 0; y < pixels->height; y++)
        png_write_row(png, pixels->data + y * pixels->stride);
    png_write_end(png, NULL);
    return true;
}

GByteArray *png_file_encode(const fl_pixels *pixels) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    png_set_write_fn(png, bytes, append, flush);
    bool encoded = info && encode(png, info, pixels);
    png_destroy_write_struct(&png, &info);
    return encoded ? g_steal_pointer(&bytes) : NULL;
}

exit_code png_file_write(const char *path, const fl_pixels *pixels) {
    g_autoptr(GByteArray) png = png_file_encode(pixels);
    if (!png)
        return exit_code_for(FL_ERROR_MEMORY);
    return output_write(path, png->data, png->len) ? EXIT_FINISHED : EXIT_USAGE;
}

bool png_file_is_ours(const char *path) {
    static const char mark[] = "tEXt" KEYWORD "\0" MAKER;
    char start[FIRST_CHUNK_TYPE_AT + sizeof mark - 1];
    bool is_plain = g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    FILE *file = is_plain ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool was_read = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return was_read && memcmp(start + FIRST_CHUNK_TYPE_AT, mark, sizeof mark - 1) == 0;
}
