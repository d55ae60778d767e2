#include "runtime/runtime.h"

#include <stdlib.h>

/* Each block starts with its whole size. */
typedef uint64_t header;

enum { GRAIN = 16, CHUNK_BYTES = 128 << 10, CHARGE_BATCH = 16 << 10 };
/* Past the limit, a script runs on to the next place that has a line. This is the room for that, and for
 * unwinding. */
#define RESERVE_BYTES ((size_t)16 << 20)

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
    size_t total = heap->footprint + (size - old_size);
    bool fits = size <= old_size || heap->observing ||
                total <= heap->limit + (script->limits.reached ? 2 : 1) * RESERVE_BYTES;
    void *block = fits ? realloc(old, size) : NULL;
    if (block)
        heap->footprint = total;
    heap->is_full |= total > heap->limit;
    if (!block || total > heap->limit)
        fl_js_reach_limit(script, FL_JS_OVER_MEMORY);
    return block;
}

/* A large heap takes its chunks as huge pages, each of which saves 511 page faults. */
static void **take_chunk(fl_script *script, size_t *size) {
    fl_js_heap *heap = &script->heap;
    bool is_large = heap->footprint >= 4 * FL_HUGE_PAGE && heap->footprint + FL_HUGE_PAGE <= heap->limit;
    void **chunk = is_large ? fl_allocate_aligned(FL_HUGE_PAGE) : NULL;
    *size = chunk ? FL_HUGE_PAGE : CHUNK_BYTES;
    if (!chunk)
        return take_from_system(script, NULL, 0, CHUNK_BYTES);
    heap->footprint += FL_HUGE_PAGE;
    return chunk;
}

static header *cut_from_chunk(fl_script *script, size_t size) {
    fl_js_heap *heap = &script->heap;
    if (!heap->next || (size_t)(heap->end - heap->next) < size) {
        size_t chunk_size;
        void **chunk = take_chunk(script, &chunk_size);
        if (!chunk)
            return NULL;
        *chunk = heap->chunks;
        heap->chunks = chunk;
        heap->next = (char *)chunk + sizeof(header);
        heap->end = (char *)chunk + chunk_size;
    }
    heap->next += size;
    return (header *)(heap->next - size);
}

/* V8 frees short-lived objects at no cost, and pays for each that it has to keep. So small blocks are charged
 * by how far the heap has grown from its last low. */
static void charge(fl_script *script, size_t size) {
    fl_js_heap *heap = &script->heap;
    if (heap->observing)
        return;
    if (!IS_SMALL(size)) {
        fl_loop_charge(script->loop, FL_COST_ALLOCATED_BYTE, size);
    } else if ((heap->growth += size) >= CHARGE_BATCH) {
        fl_loop_charge(script->loop, FL_COST_KEPT_BYTE, heap->growth);
        heap->growth = 0;
    }
}

static header *reuse_block(fl_js_heap *heap, size_t size) {
    header *block = heap->free_blocks[size / GRAIN];
    heap->free_blocks[size / GRAIN] = *(void **)block;
    return block;
}

static void *hand_out(JSMallocState *state, header *block, size_t size) {
    *block = size;
    state->malloc_size += size;
    return block + 1;
}

G_GNUC_NO_INLINE static void *allocate_any(JSMallocState *state, size_t size) {
    fl_script *script = state->opaque;
    header *block = !IS_POOLED(size)                         ? take_from_system(script, NULL, 0, size)
                    : script->heap.free_blocks[size / GRAIN] ? reuse_block(&script->heap, size)
                                                             : cut_from_chunk(script, size);
    if (!block)
        return NULL;
    script->heap.state = state;
    charge(script, size);
    return hand_out(state, block, size);
}

/* The usual case calls nothing, and so saves no registers. */
static void *allocate(JSMallocState *state, size_t wanted) {
    fl_js_heap *heap = &((fl_script *)state->opaque)->heap;
    size_t size = block_size(wanted);
    if (!IS_POOLED(size) || !heap->free_blocks[size / GRAIN] || heap->growth + size >= CHARGE_BATCH)
        return allocate_any(state, size);
    heap->growth += size;
    return hand_out(state, reuse_block(heap, size), size);
}

static inline void take_back(JSMallocState *state, header *block) {
    fl_js_heap *heap = &((fl_script *)state->opaque)->heap;
    size_t size = (size_t)*block;
    state->malloc_size -= size;
    heap->growth -= MIN(size, heap->growth);
    if (IS_POOLED(size)) {
        *(void **)block = heap->free_blocks[size / GRAIN];
        heap->free_blocks[size / GRAIN] = block;
    } else {
        heap->footprint -= size;
        free(block);
    }
}

G_GNUC_NO_INLINE static void take_back_in_view(JSMallocState *state, header *block) {
    fl_js_notice_reaction(state->opaque);
    take_back(state, block);
}

static void release(JSMallocState *state, void *pointer) {
    if (pointer && ((fl_script *)state->opaque)->watch.is_stepping)
        take_back_in_view(state, header_of(pointer));
    else if (pointer)
        take_back(state, header_of(pointer));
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
    heap->growth_before_observing = heap->growth;
    heap->state->malloc_size /= 2;
}

void fl_js_heap_end_observing(fl_js_heap *heap) {
    heap->observing = false;
    heap->state->malloc_size = heap->size_before_observing;
    heap->growth = heap->growth_before_observing;
}

void fl_js_heap_release(fl_js_heap *heap) {
    while (heap->chunks) {
        void *chunk = heap->chunks;
        heap->chunks = *(void **)chunk;
        free(chunk);
    }
}
