#include "runtime/runtime.h"

/* A key is a handle with its pool in the top two bits. */
enum { HANDLE_BITS = 30, LAST_HANDLE = (1 << HANDLE_BITS) - 1 };

/* QuickJS allows no call with more. */
static int kept_of(int count) {
    return CLAMP(count, 0, UINT16_MAX - 1);
}

size_t fl_js_job_size(int count) {
    return sizeof(fl_js_job) + (size_t)(kept_of(count) + 1) * sizeof(JSValue);
}

void fl_js_job_fill(fl_js_job *job, fl_script *script, const fl_js_job_kind *kind, JSValueConst first,
                    int count, const JSValue *more) {
    *job = (fl_js_job){.script = script, .kind = kind, .count = (uint16_t)(kept_of(count) + 1)};
    job->values[0] = JS_DupValue(script->ctx, first);
    for (int i = 0; i < kept_of(count); i++)
        job->values[i + 1] = JS_DupValue(script->ctx, more[i]);
}

void fl_js_job_enlist(fl_js_job *job) {
    fl_script *script = job->script;
    job->link = (fl_js_job_link){script->jobs.previous, &script->jobs};
    script->jobs.previous = script->jobs.previous->next = &job->link;
    script->watch.newest = job;
    if (fl_loop_has_reader(script->loop, FL_EVENT_CALL_END) && script->depth &&
        fl_js_is_resolver(script, job->values[0]))
        fl_js_note_origin(job);
}

fl_js_job *fl_js_job_create(JSContext *ctx, const fl_js_job_kind *kind, JSValueConst first, int count,
                            const JSValue *more) {
    fl_js_job *job = js_malloc(ctx, fl_js_job_size(count));
    if (!job)
        return NULL;
    fl_js_job_fill(job, fl_js_script(ctx), kind, first, count, more);
    fl_js_job_enlist(job);
    return job;
}

static void end_job(fl_js_job *job) {
    fl_script *script = job->script;
    job->link.previous->next = job->link.next;
    job->link.next->previous = job->link.previous;
    fl_js_forget_origin(job);
    if (job->key)
        fl_map_remove(&script->jobs_by_handle, job->key);
    if (job->kind->retire) {
        job->kind->retire(script->ctx, job);
        return;
    }
    for (int i = 0; i < job->count; i++)
        JS_FreeValue(script->ctx, job->values[i]);
    js_free(script->ctx, job);
}

void fl_js_job_begin(fl_js_job *job) {
    job->running = true;
    job->goes_on = job->kind->repeats;
    job->script->watch.running = job;
}

void fl_js_job_end(fl_js_job *job) {
    job->running = false;
    job->script->watch.running = NULL;
    if (!job->goes_on)
        end_job(job);
}

void fl_js_job_fire(fl_loop *loop, void *data) {
    (void)loop;
    fl_js_job *job = data;
    fl_js_job_begin(job);
    job->kind->run(job->script->ctx, job);
    fl_js_job_end(job);
}

void fl_js_job_cancel(fl_js_job *job) {
    if (!job)
        return;
    fl_cancel(job->script->loop, job->task);
    job->goes_on = false;
    if (!job->running)
        end_job(job);
}

fl_js_job *fl_js_post(JSContext *ctx, fl_source source, fl_time latency, const fl_js_job_kind *kind,
                      JSValueConst first, int count, const JSValue *more) {
    fl_js_job *job = fl_js_job_create(ctx, kind, first, count, more);
    if (job && latency)
        job->task = fl_post_completion(job->script->loop, source, latency, fl_js_job_fire, job);
    else if (job)
        job->task = fl_post_task(job->script->loop, source, fl_js_job_fire, job);
    return job;
}

fl_js_job *fl_js_hold(JSContext *ctx, const fl_js_job_kind *kind, JSValueConst owner) {
    fl_js_job *job = fl_js_job_create(ctx, kind, owner, 0, NULL);
    if (job)
        job->task = fl_post_delayed_task(job->script->loop, FL_SOURCE_IO, FL_NEVER, fl_js_job_fire, job);
    return job;
}

void fl_js_job_call(JSContext *ctx, fl_js_job *job) {
    fl_js_call_back(ctx, job->values[0], JS_UNDEFINED, job->count - 1, job->values + 1);
}

JSValue fl_js_job_give_handle(fl_js_job *job, fl_js_handle_pool pool) {
    fl_script *script = job->script;
    uint32_t *last = &script->last_handles[pool];
    do { /* after a wrap, those in use are skipped */
        *last = *last % LAST_HANDLE + 1;
        job->key = (uint32_t)pool << HANDLE_BITS | *last;
    } while (fl_map_get(&script->jobs_by_handle, job->key));
    if (!fl_map_put(&script->jobs_by_handle, job->key, (uintptr_t)job))
        fl_js_reach_limit(script, FL_JS_OVER_MEMORY);
    return JS_NewUint32(script->ctx, *last);
}

static fl_js_job *find_job(JSContext *ctx, fl_js_handle_pool pool, int32_t handle) {
    if (handle < 1 || handle > LAST_HANDLE)
        return NULL;
    uint64_t found =
        fl_map_get(&fl_js_script(ctx)->jobs_by_handle, (uint32_t)pool << HANDLE_BITS | (uint32_t)handle);
    return (fl_js_job *)(uintptr_t)found; /* NOLINT(performance-no-int-to-ptr): the map holds numbers */
}

void fl_js_jobs_release(fl_script *script) {
    while (script->jobs.next != &script->jobs)
        fl_js_job_cancel((fl_js_job *)script->jobs.next); /* NOLINT(clang-analyzer-unix.Malloc): it unlinks */
    fl_map_release(&script->jobs_by_handle);
}

FL_BINDING(fl_js_cancel_by_handle) {
    int32_t handle;
    if (JS_ToInt32(ctx, &handle, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    fl_js_job_cancel(find_job(ctx, (fl_js_handle_pool)call->magic, handle));
    return JS_UNDEFINED;
}
