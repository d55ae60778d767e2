/* A table on standard output, aligned by the width that its text has on a terminal. */
#ifndef CLI_COLUMNS_H
#define CLI_COLUMNS_H

#include <stdbool.h>
#include <stddef.h>

/* Colour is used only on a terminal, and not under NO_COLOR. A marked cell also gets a "*" before it. */
typedef enum { CELL_PLAIN, CELL_HEADING, CELL_MARKED } cell_style;

typedef struct columns columns;

columns *columns_create(size_t count);
void columns_destroy(columns *c);

/* The next cell, row after row. Control characters and bad bytes are spelled out. */
void columns_add(columns *c, cell_style style, const char *text, size_t length);
void columns_printf(columns *c, cell_style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Between two rows: a line across all columns. */
void columns_note(columns *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Whether it is narrow enough to read as it is. Cells are wrapped to fit the terminal, or $COLUMNS. */
bool columns_fit(const columns *c);
void columns_print(const columns *c);

#endif
