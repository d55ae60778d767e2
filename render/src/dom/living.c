/* Which document each loop draws. A task posted from another thread has no id to cancel it by, so it can
 * outlive its document, and it may own no memory, since a loop drops its tasks unannounced. It asks here. */
#include "dom/document_state.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static fl_document *first;

/* With the lock held. The link that points at the loop's document, or else the one that ends the list. */
static fl_document **link_for(const fl_loop *loop) {
    fl_document **link = &first;
    while (*link && (*link)->loop != loop)
        link = &(*link)->next_living;
    return link;
}

void fl_living_add(fl_document *document) {
    pthread_mutex_lock(&lock);
    document->next_living = first;
    first = document;
    pthread_mutex_unlock(&lock);
}

void fl_living_remove(const fl_document *document) {
    pthread_mutex_lock(&lock);
    *link_for(document->loop) = document->next_living;
    pthread_mutex_unlock(&lock);
}

fl_document *fl_living_document(const fl_loop *loop) {
    pthread_mutex_lock(&lock);
    fl_document *document = *link_for(loop);
    pthread_mutex_unlock(&lock);
    return document;
}
