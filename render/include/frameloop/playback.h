/* Playing a list of inputs to a document, and recording those that it gets. */
#ifndef FRAMELOOP_PLAYBACK_H
#define FRAMELOOP_PLAYBACK_H

#include "frameloop/document.h"

FL_BEGIN_API

/* Sends each input when the loop's clock reaches its `time`, even inside a task, and keeps the loop alive
 * until the last. They must be in time order and outlive the document, which plays one list in its life. A
 * resize with a scale of 0 keeps the scale. */
fl_status fl_document_play_input(fl_document *document, const fl_input *inputs, size_t count);
/* How many have not been sent yet. */
size_t fl_document_input_to_come(const fl_document *document);

/* `record` gets each input as it is sent, with its time: one at a time, on the thread that sent it. It must
 * not use the document. Set it before input can come; NULL removes it. */
void fl_document_record_input(fl_document *document, void (*record)(const fl_input *input, void *data),
                              void *data);

FL_END_API

#endif
