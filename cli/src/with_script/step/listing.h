/* A source file, made ready to be shown a few lines at a time. */
#ifndef CLI_STEP_LISTING_H
#define CLI_STEP_LISTING_H

#include <glib.h>
#include <stdbool.h>

typedef enum { INK_PLAIN, INK_COMMENT, INK_STRING, INK_KEYWORD } listing_ink;

typedef struct {
    char *name, *text;
    guint8 *inks;   /* a listing_ink for each byte */
    GArray *starts; /* of size_t: where each line starts, and then where the text ends */
} listing;

listing *listing_create(const char *name, const char *text, size_t size);
void listing_destroy(void *self);
int listing_line_count(const listing *l);

typedef struct {
    size_t start, end;
} listing_span;

/* Lines and columns count from 1, and a column of 0 is unknown. A line that is not there is empty. */

/* The dotted name that a column is in, or just after. It may be empty. */
listing_span listing_word(const listing *l, int line, int column);
/* Some of a line's code, from that name on. Free it. */
char *listing_excerpt(const listing *l, int line, int column);

enum { MOST_ROWS = 6, TAB_CELLS = 4 };

typedef struct {
    listing_span rows[MOST_ROWS];
    int count, indent; /* the cells by which all but the first row are indented */
    bool lacks_start, lacks_end;
} listing_rows;

/* Breaks a line into rows of `cells` characters. Of one that needs more rows, it gives those at `column`. */
listing_rows listing_wrap(const listing *l, int line, int column, int cells);

#endif
