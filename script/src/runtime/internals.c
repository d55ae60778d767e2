#include "runtime/runtime.h"

/* The start of a JSStackFrame. */
struct fl_js_frame {
    fl_js_frame *caller;
    JSValue function;
    void *arguments, *variables;
    uintptr_t words[3]; /* only ever compared */
};

/* The start of a JSAsyncFunctionState. */
typedef struct {
    int references, flags;
    fl_js_ring collected;
    JSValue this_value;
    int argc, throws, is_completed;
    JSValue settlers[2];
    fl_js_frame frame;
} async_state;

/* Counted from the class of a promise's resolve function. */
enum { RESUMER_CLASS = 3, THROWER_CLASS };
/* A native function's frame lies this near to that of the C function which it calls. */
enum { FRAME_REACH = 1024 };
enum { MOST_FRAMES = 64 };

/* The runtime is a block of our own heap, whatever QuickJS does with its other blocks. */
static size_t words_in(const JSRuntime *runtime) {
    return fl_js_heap_functions.js_malloc_usable_size(runtime) / sizeof(void *);
}

static JSValue do_nothing(JSContext *ctx, int argc, JSValueConst *argv) {
    (void)ctx, (void)argc, (void)argv;
    return JS_UNDEFINED;
}

/* The queue is the one empty list of the runtime that a new job fills. */
static fl_js_ring *find_jobs(JSRuntime *runtime, JSContext *ctx) {
    void **words = (void **)runtime;
    size_t count = words_in(runtime);
    g_autofree void **before = g_memdup2(words, count * sizeof *words);
    JSValue mark = JS_NewInt32(ctx, INT32_MAX);
    if (JS_IsJobPending(runtime) || JS_EnqueueJob(ctx, do_nothing, 1, &mark) != 0)
        return NULL;
    fl_js_ring *found = NULL;
    for (size_t i = 0; i + 1 < count && !found; i++) {
        const fl_js_queued_job *job = words[i];
        if (before[i] == &words[i] && before[i + 1] == &words[i] && words[i] != before[i] &&
            job->run == do_nothing && job->argc == 1 && JS_StrictEq(ctx, job->argv[0], mark))
            found = (fl_js_ring *)&words[i];
    }
    JS_ExecutePendingJob(runtime, &ctx);
    return found;
}

/* The one word of the runtime that points at the frame of the running native function. Another candidate may
 * point between two of the sanitizer's variables. */
__attribute__((no_sanitize("address"))) static fl_js_frame **find_top_frame(const fl_script *script) {
    fl_js_frame **words = (fl_js_frame **)script->runtime;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    for (size_t i = 0, count = words_in(script->runtime); i < count; i++)
        if ((uintptr_t)words[i] - here < FRAME_REACH &&
            JS_VALUE_GET_PTR(words[i]->function) == JS_VALUE_GET_PTR(script->watch.thrower))
            return &words[i];
    return NULL;
}

static fl_js_frame *frame_at_depth(fl_js_frame *frame, int depth) {
    for (; depth && frame->caller; depth--)
        frame = frame->caller;
    return frame;
}

JSValue fl_js_throw_with_stack(JSContext *ctx) {
    fl_script *script = fl_js_script(ctx);
    fl_js_internals *internals = &script->internals;
    if (internals->is_cutting && !internals->top_frame)
        internals->top_frame = find_top_frame(script);
    if (!internals->is_cutting || !internals->top_frame)
        return JS_ThrowTypeError(ctx, "%s", "");
    fl_js_frame *own = *internals->top_frame, *caller = own->caller, *last = internals->borrowed;
    if (last)
        own->caller = last;
    else /* the whole of a deep stack would take time that grows with its depth */
        last = frame_at_depth(own, MOST_FRAMES);
    fl_js_frame *beyond = g_steal_pointer(&last->caller);
    JS_ThrowTypeError(ctx, "%s", "");
    last->caller = beyond;
    own->caller = caller;
    return JS_EXCEPTION;
}

char *fl_js_look_at_part(fl_script *script, fl_js_frame *waiting) {
    script->internals.is_cutting = true;
    script->internals.borrowed = waiting;
    char *stack = fl_js_look_at_stack(script);
    script->internals.is_cutting = false;
    return stack;
}

bool fl_js_find_internals(fl_script *script) {
    fl_js_heap_begin_observing(&script->heap);
    script->internals.seen = script->internals.jobs = find_jobs(script->runtime, script->observer);
    fl_js_heap_end_observing(&script->heap);
    g_free(fl_js_look_at_part(script, NULL)); /* the first look finds the top frame */
    return script->internals.jobs;
}

const fl_js_queued_job *fl_js_next_unseen_job(fl_js_internals *internals) {
    if (!internals->jobs || internals->seen->next == internals->jobs)
        return NULL;
    internals->seen = internals->seen->next;
    return (const fl_js_queued_job *)internals->seen;
}

bool fl_js_is_reaction(const fl_js_queued_job *job) {
    return job->argc == FL_JS_REACTION_ARGUMENTS && JS_IsBool(job->argv[FL_JS_REACTION_IS_REJECTION]) &&
           !JS_IsString(job->argv[FL_JS_REACTION_HANDLER]);
}

const fl_js_queued_job *fl_js_unseen_reaction(const fl_js_internals *internals) {
    if (!internals->jobs || internals->jobs->previous == internals->seen)
        return NULL;
    const fl_js_queued_job *newest = (const fl_js_queued_job *)internals->jobs->previous;
    return fl_js_is_reaction(newest) ? newest : NULL;
}

void fl_js_forget_first_job(fl_js_internals *internals) {
    if (internals->jobs && internals->seen == internals->jobs->next)
        internals->seen = internals->jobs;
}

fl_js_frame *fl_js_awaiting_frame(const fl_script *script, JSValueConst handler) {
    JSClassID id = JS_GetClassID(handler), first = script->watch.resolver_class;
    async_state *state =
        id == first + RESUMER_CLASS || id == first + THROWER_CLASS ? JS_GetOpaque(handler, id) : NULL;
    bool fits = state && script->internals.top_frame &&
                js_malloc_usable_size_rt(script->runtime, state) >= sizeof *state && !state->is_completed &&
                JS_IsObject(state->settlers[0]) && JS_IsObject(state->settlers[1]) &&
                JS_IsObject(state->frame.function);
    return fits ? &state->frame : NULL;
}

/* The program counter follows the captured variables. Since 2025-09-13 those are one pointer, into the
 * state's own block; before, they were a ring. */
uintptr_t fl_js_position_in_code(const fl_script *script, const fl_js_frame *waiting) {
    const char *state = (const char *)waiting - offsetof(async_state, frame);
    uintptr_t offset = waiting->words[0] - (uintptr_t)state;
    bool is_pointer =
        offset >= sizeof(async_state) && offset <= js_malloc_usable_size_rt(script->runtime, state);
    return waiting->words[is_pointer ? 1 : 2];
}

/* A promise hands its reference over to the job, while an `await` still holds its own. */
bool fl_js_is_queued_by_await(JSValueConst handler) {
    return ((const JSRefCountHeader *)JS_VALUE_GET_PTR(handler))->ref_count > 1;
}
