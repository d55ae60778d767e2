/* requestAnimationFrame against three kinds of timer, side by side. */
#ifndef JANK_H
#define JANK_H

#include <frameloop/document.h>

typedef struct jank_demo jank_demo;

/* Builds the page in `document` and starts its animations. Destroy the demo after the run, before the
 * document. */
fl_status fl_jank_create(fl_document *document, jank_demo **created);
/* Accepts NULL. */
void fl_jank_destroy(jank_demo *demo);

#endif
