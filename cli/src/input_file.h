/* The files of --input and --record-input: JSON Lines, as docs/input.md describes them. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include <frameloop/input.h>

#include <glib.h>

/* Raise it when a line of a new recording would mean something else to an older release. */
#define INPUT_FILE_VERSION 1

/* All zero is an empty one. */
typedef struct {
    GArray *inputs;    /* of fl_input */
    GPtrArray *owned;  /* what they point at */
    bool is_too_large; /* why it could not be read */
} input_file;

/* Says what is wrong, with the file and the line, and gives false. Release the file either way. `scale` is
 * that of the run, against which sizes are checked. */
bool input_file_read(input_file *file, const char *path, float scale);
/* The size that a resize at 0 ms gives the page from its start; NULL if the file does not begin with one. */
const fl_viewport *input_file_start(const input_file *file);
/* Another reference to it. Release each. */
input_file input_file_share(const input_file *file);
void input_file_release(input_file *file);

/* A recording begins with the page's size. The second has the shape that fl_document_record_input() takes. */
void input_file_begin(input_file *file, fl_viewport viewport);
void input_file_add(const fl_input *input, void *file);
/* Whole or not at all. Says what is wrong and gives false. */
bool input_file_write(const input_file *file, const char *path);

#endif
