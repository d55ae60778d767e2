/* What a run wrote, kept as lines in the order in which they ended. */
#ifndef CLI_TRANSCRIPT_H
#define CLI_TRANSCRIPT_H

#include "json_values.h"

#include <frameloop/script.h>

/* What comes after this many MiB is left out. */
#define TRANSCRIPT_LIMIT_MIB 64

/* The text has no line end. It is terminated, but may hold any bytes. */
typedef struct {
    fl_stream stream;
    const char *text;
    size_t length;
} transcript_line;

/* All zero is an empty one. */
typedef struct {
    GArray *lines; /* of transcript_line */
    GStringChunk *texts;
    GString *unended[2]; /* by fl_stream */
    size_t size;
    bool is_cut; /* at the limit */
} transcript;

/* Has the shape of a program_sink's `write`. Call the second after the run, for a last line with no end. */
void transcript_write(fl_stream stream, const char *text, size_t length, void *self);
void transcript_end(transcript *t);

size_t transcript_count(const transcript *t);
const transcript_line *transcript_at(const transcript *t, size_t index);
/* The lines of one stream, as a list. */
json_t *transcript_json(const transcript *t, fl_stream stream);
/* What the command would have said during the run, and that the rest is missing if it is. */
void transcript_say_messages(const transcript *t);
void transcript_release(transcript *t);

#endif
