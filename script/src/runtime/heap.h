/* QuickJS's allocator: quick for small blocks, bounded, and charged on the virtual clock. */
#ifndef FL_JS_HEAP_H
#define FL_JS_HEAP_H

#include "frameloop/script.h"

#include <quickjs.h>

enum { FL_JS_SIZE_CLASSES = 32 };

typedef struct {
    void *free_blocks[FL_JS_SIZE_CLASSES];
    char *next, *end; /* what is left of the newest chunk */
    void *chunks;
    size_t footprint, limit;
    size_t growth; /* not yet charged */
    bool is_full;  /* the limit has been passed */
    bool observing;
    size_t size_before_observing, growth_before_observing;
    JSMallocState *state;
} fl_js_heap;

/* Their opaque pointer is the script. */
extern const JSMallocFunctions fl_js_heap_functions;

/* In between, the heap charges nothing and collects nothing, so that watching a run does not change it. */
void fl_js_heap_begin_observing(fl_js_heap *heap);
void fl_js_heap_end_observing(fl_js_heap *heap);
/* After the runtime has been freed. */
void fl_js_heap_release(fl_js_heap *heap);

#endif
