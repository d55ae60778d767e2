#include "runtime/runtime.h"

#include <stdlib.h>

/* Each block starts with its whole size. */
typedef uint64_t header;

enum { GRAIN = 16, CHUNK_BYTES = 128 << 10, CHARGE_BATCH = 256 };
/* Enough to unwind, and to say where memory ran out. */
#define RESERVE_BYTES ((size_t)32 << 20)

#ifdef __SANITIZE_ADDRESS__ /* it can watch only blocks from malloc() */
#define IS_POOLED(size) false
#else
#define IS_POOLED(size) IS_SMALL(size)
#endif
#define IS_SMALL(size) ((size) < (size_t)GRAIN * FL_JS_SIZE_CLASSES)

static size_t block_size(size_t wanted) {
    return wanted > SIZE_MAX / 2 ? SIZE_MAX / 2
                                 : (wanted + sizeof(header) + GRAIN - 1) & ~(size_t)(GRAIN - 1);
}

static header *header_of(const void *pointer) {
    return (header *)pointer - 1;
}

/* realloc(), within the limit. */
static void *take_from_system(fl_script *script, void *old, size_t old_size, size_t size) {
    fl_js_heap *heap = &script->heap;
    size_t limit = heap->limit + (script->limits.reached || heap->observing ? RESERVE_BYTES : 0);
    void *block =
        size <= old_size || heap->footprint + (size - old_size) <= limit ? realloc(old, size) : NULL;
    if (block)
        heap->footprint += size - old_size;
    else
        fl_js_reach_limit(script, FL_JS_OVER_MEMORY);
    return block;
}

static header *cut_from_chunk(fl_script *script, size_t size) {
    fl_js_heap *heap = &script->heap;
    if (!heap->next || (size_t)(heap->end - heap->next) < size) {
        void **chunk = take_from_system(script, NULL, 0, CHUNK_BYTES);
        if (!chunk)
            return NULL;
        *chunk = heap->chunks;
        heap->chunks = chunk;
        heap->next = (char *)chunk + sizeof(header);
        heap->end = (char *)chunk + CHUNK_BYTES;
    }
    heap->next += size;
    return (header *)(heap->next - size);
}

static void charge(fl_script *script, size_t growth) {
    fl_js_heap *heap = &script->heap;
    if (heap->observing)
        return;
    if (!IS_SMALL(growth))
        fl_loop_charge(script->loop, FL_COST_ALLOCATED_BYTE, growth);
    if (++heap->uncharged == CHARGE_BATCH) {
        heap->uncharged = 0;
        fl_loop_charge(script->loop, FL_COST_ALLOCATION, CHARGE_BATCH);
    }
}

static void *allocate(JSMallocState *state, size_t wanted) {
    fl_script *script = state->opaque;
    size_t size = block_size(wanted);
    header *block;
    if (!IS_POOLED(size)) {
        block = take_from_system(script, NULL, 0, size);
    } else if ((block = script->heap.free_blocks[size / GRAIN])) {
        script->heap.free_blocks[size / GRAIN] = *(void **)block;
    } else {
        block = cut_from_chunk(script, size);
    }
    if (!block)
        return NULL;
    *block = size;
    script->heap.state = state;
    state->malloc_size += size;
    charge(script, size);
    return block + 1;
}

static void release(JSMallocState *state, void *pointer) {
    if (!pointer)
        return;
    fl_js_heap *heap = &((fl_script *)state->opaque)->heap;
    header *block = header_of(pointer);
    size_t size = (size_t)*block;
    state->malloc_size -= size;
    if (IS_POOLED(size)) {
        *(void **)block = heap->free_blocks[size / GRAIN];
        heap->free_blocks[size / GRAIN] = block;
    } else {
        heap->footprint -= size;
        free(block);
    }
}

static size_t usable_size(const void *pointer) {
    return pointer ? (size_t)*header_of(pointer) - sizeof(header) : 0;
}

static void *reallocate(JSMallocState *state, void *pointer, size_t wanted) {
    if (!wanted) {
        release(state, pointer);
        return NULL;
    }
    size_t old_size = pointer ? (size_t)*header_of(pointer) : 0, size = block_size(wanted);
    if (size == old_size)
        return pointer;
    if (IS_SMALL(old_size) || IS_SMALL(size)) {
        void *moved = allocate(state, wanted);
        if (moved && pointer) {
            memcpy(moved, pointer, MIN(wanted, usable_size(pointer)));
            release(state, pointer);
        }
        return moved;
    }
    header *block = take_from_system(state->opaque, header_of(pointer), old_size, size);
    if (!block)
        return NULL;
    *block = size;
    state->malloc_size += size - old_size;
    charge(state->opaque, size > old_size ? size - old_size : 0);
    return block + 1;
}

const JSMallocFunctions fl_js_heap_functions = {allocate, release, reallocate, usable_size};

/* QuickJS collects when malloc_size passes a threshold. */
void fl_js_heap_begin_observing(fl_js_heap *heap) {
    heap->observing = true;
    heap->size_before_observing = heap->state->malloc_size;
    heap->state->malloc_size /= 2;
}

void fl_js_heap_end_observing(fl_js_heap *heap) {
    heap->observing = false;
    heap->state->malloc_size = heap->size_before_observing;
}

void fl_js_heap_release(fl_js_heap *heap) {
    while (heap->chunks) {
        void *chunk = heap->chunks;
        heap->chunks = *(void **)chunk;
        free(chunk);
    }
}
