/* What one run printed, and when two runs count as printing the same. */
#ifndef CLI_EXPLORE_PRINTOUT_H
#define CLI_EXPLORE_PRINTOUT_H

#include "with_script/hash.h"
#include "with_script/transcript.h"

#include <frameloop/event.h>

typedef struct {
    guint index;    /* in the transcript */
    uint64_t shape; /* a hash of where it was printed, and of its text without the numbers */
} printed_line;

/* All zero is an empty one. */
typedef struct {
    transcript lines; /* with frameloop's own messages */
    GArray *own;      /* of printed_line: the program's, on both streams */
    size_t sorted;    /* how many of `lines` have been looked at for that */
    int code;
    bool is_unfinished;   /* the program had more to do */
    uint64_t hash, shape; /* of all the above but the messages; with and without the numbers */
    uint64_t bag;         /* of the lines, in any order */
} printout;

void printout_write(printout *p, fl_stream stream, const char *text, size_t length, fl_place place);
void printout_end(printout *p, int code, bool is_unfinished);
void printout_release(printout *p);

static inline size_t printout_count(const printout *p) {
    return p->own->len;
}

static inline const transcript_line *printout_at(const printout *p, size_t index) {
    return transcript_at(&p->lines, g_array_index(p->own, printed_line, index).index);
}

/* `readings` is a set of the numbers that come from a clock, by line shape and position. This adds those that
 * differ between two printouts of one shape, from runs in which the same code ran in the same order. */
void printout_find_readings(const printout *a, const printout *b, GHashTable *readings);
/* A hash for each line, which leaves the readings out. Release it with g_array_unref(). */
GArray *printout_keys(const printout *p, GHashTable *readings);

#endif
