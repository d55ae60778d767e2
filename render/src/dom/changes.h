/* What the parts of the tree tell each other when it changes. */
#ifndef FL_DOM_CHANGES_H
#define FL_DOM_CHANGES_H

#include "dom/document_state.h"
#include "frameloop/mutation.h"

/* mutations.c */
bool fl_is_observed(const fl_document *document);
void fl_queue_mutation(const fl_mutation *mutation);
/* Observers of a subtree go on seeing a part that was taken out of it, until their next delivery. */
void fl_mutations_note_removal(fl_node *parent, fl_node *child);
void fl_mutations_release_node(fl_node *node);
void fl_mutations_destroy(fl_document *document);

/* lookup.c. For a connected element, just after it has got its id or just before it loses it. */
void fl_note_id(fl_node *element, bool added);
/* How many connected elements have it. */
size_t fl_count_id(const fl_document *document, const char *id);
/* An attribute has changed. Either value may be NULL. */
void fl_note_names(fl_document *document, const char *attribute, const char *old, const char *now);

/* tree.c. Takes a child out with no word to anyone, and releases it. */
void fl_node_unlink(fl_node *child);

/* html/scripts.c. A <script> has been connected, or has got a `src` or children. */
void fl_prepare_script(fl_node *element);
/* html/notes.c. An element has been connected. */
void fl_note_connection(fl_node *element);
/* html/loader.c */
void fl_loader_destroy(fl_document *document);

#endif
