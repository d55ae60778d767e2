/* From HTML text to nodes. Gumbo parses the whole text; the nodes are then made a few at a time, so that a
 * script sees only what stands above it. */
#ifndef FL_HTML_PARSER_H
#define FL_HTML_PARSER_H

#include "dom/document_state.h"

#include <gumbo.h>

/* gumbo.c */

typedef struct {
    GumboOutput *output;
    struct fl_html_memory *memory;
} fl_html_tree;

/* With a `context`, the text is a fragment inside that element. False, having said why and stopped the loop,
 * if it cannot be parsed. The text must outlive the tree, which is released either way. */
bool fl_html_parse(fl_document *document, const char *file, const char *text, const fl_node *context,
                   fl_html_tree *tree);
void fl_html_release(fl_html_tree *tree);

/* builder.c */

typedef struct {
    const GumboVector *children;
    unsigned next;
    fl_node *parent; /* retained, since a script may remove it */
} fl_open_element;

typedef struct {
    FL_ARRAY(fl_open_element) open;
    bool has_lines;                 /* the text is the page's file */
    GumboSourcePosition code_start; /* of the script that was given last */
} fl_builder;

fl_builder fl_builder_start(const fl_html_tree *tree, fl_node *parent, bool has_lines);
/* Makes nodes up to the end of the next <script>, and gives that, marked as started; NULL at the end. */
fl_node *fl_builder_run(fl_builder *builder);
void fl_builder_release(fl_builder *builder);

#endif
