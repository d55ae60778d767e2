/* What a reader that follows every step sees of a script: host calls, stacks, and what each task and job is.
 */
#include "runtime/runtime.h"
#include "web/event.h"

void fl_js_start_stepping(fl_script *script) {
    if (!fl_js_find_internals(script))
        fl_js_notice(script->ctx,
                     "this QuickJS's job queue cannot be read: microtasks show only as they run");
    script->watch.names = g_ptr_array_new_with_free_func(g_free);
    script->watch.is_stepping = true;
}

/* The reader's time is not the task's, and does not count towards its limit. */
static void emit_unhurried(fl_script *script, const fl_event *event) {
    fl_loop_set_held(script->loop, true);
    fl_loop_emit(script->loop, event);
    fl_loop_set_held(script->loop, false);
    script->watch.is_stepping = fl_loop_has_reader(script->loop, FL_EVENT_JOB_QUEUED);
}

static void announce(fl_script *script, const fl_js_queued_job *job, bool has_stack) {
    script->watch.job_has_stack = has_stack;
    emit_unhurried(script, &(fl_event){FL_EVENT_JOB_QUEUED, fl_loop_now(script->loop), .job = {.data = job}});
}

void fl_js_announce_jobs(fl_script *script, bool has_stack) {
    for (const fl_js_queued_job *job; (job = fl_js_next_unseen_job(&script->internals));)
        announce(script, job, has_stack);
}

/* QuickJS has no hook on promises. But right after it queues a reaction it frees the promise's record of it,
 * and there the stack is still that of the then() or resolve() which did it. */
void fl_js_notice_reaction(fl_script *script) {
    const fl_js_queued_job *reaction =
        script->heap.observing ? NULL : fl_js_unseen_reaction(&script->internals);
    for (const fl_js_queued_job *job; reaction && (job = fl_js_next_unseen_job(&script->internals));)
        announce(script, job, job == reaction);
}

void fl_js_emit_host_call(const fl_js_call *call, fl_js_function *run) {
    const fl_js_member *member = call->member;
    fl_host_call_event made = {member ? member->name : NULL, FL_HOST_METHOD};
    if (call->interface)
        made = (fl_host_call_event){call->interface->name, FL_HOST_CONSTRUCTOR};
    else if (member && member->kind == FL_JS_ACCESSOR)
        made.kind = run == member->set && call->argc ? FL_HOST_SETTER : FL_HOST_GETTER;
    emit_unhurried(call->script,
                   &(fl_event){FL_EVENT_HOST_CALL, fl_loop_now(call->script->loop), .host_call = made});
}

/* The name is kept until the reader's next question. */
static fl_place publish(fl_script *script, fl_js_place place, char *name) {
    g_ptr_array_add(script->watch.names, name);
    bool is_named = name && *name && strcmp(name, "<anonymous>") != 0;
    return place.source ? (fl_place){place.source->name, is_named ? name : NULL, place.line, place.column}
                        : (fl_place){0};
}

size_t fl_js_read_stack(void *host, const fl_event *event, fl_place *frames, size_t most) {
    fl_script *script = host;
    bool is_microtask = event->kind == FL_EVENT_JOB_QUEUED && !event->job.is_tick;
    if (!script->watch.is_stepping || !(is_microtask ? script->watch.job_has_stack : script->depth > 0))
        return 0;
    g_ptr_array_set_size(script->watch.names, 0);
    g_autofree char *stack = fl_js_look_at_part(script, NULL);
    size_t count = 0;
    fl_js_place place;
    char *name = NULL;
    for (const char *rest = stack; count < most && fl_js_next_frame(script->ctx, &rest, &place, &name);)
        frames[count++] = publish(script, place, g_steal_pointer(&name));
    return count;
}

static fl_place place_of_function(fl_script *script, JSValueConst function) {
    char *name = NULL;
    fl_js_place place = JS_HasException(script->ctx) ? (fl_js_place){0}
                                                     : fl_js_describe_function(script->ctx, function, &name);
    return publish(script, place, name);
}

static fl_place place_of_await(fl_script *script, fl_js_frame *waiting) {
    g_autofree char *stack = fl_js_look_at_part(script, waiting);
    fl_js_place place;
    char *name = NULL;
    bool is_known = fl_js_next_frame(script->ctx, &(const char *){stack}, &place, &name);
    return publish(script, is_known ? fl_js_place_of_await(script, waiting, place) : (fl_js_place){0}, name);
}

static fl_work_info describe_reaction(fl_script *script, const fl_js_queued_job *job) {
    JSValueConst handler = job->argv[FL_JS_REACTION_HANDLER];
    fl_work_info work = {FL_WORK_REACTION,
                         .is_rejection = JS_VALUE_GET_BOOL(job->argv[FL_JS_REACTION_IS_REJECTION])};
    fl_js_frame *waiting = fl_js_awaiting_frame(script, handler);
    if (waiting) {
        work.kind = FL_WORK_AWAIT;
        work.was_settled = fl_js_is_queued_by_await(handler);
        work.code = place_of_await(script, waiting);
    } else if (!JS_IsObject(handler) || JS_GetClassID(handler) - script->watch.resolver_class <= 1) {
        work.kind = FL_WORK_RELAY;
    } else if (JS_GetClassID(handler) == script->watch.closure_class) {
        work.kind = FL_WORK_BUILT_IN;
    } else {
        work.code = place_of_function(script, handler);
    }
    return work;
}

/* The loop holds the data of others too, so only a job that is known to be one is read. */
static fl_work_info describe_own_job(fl_script *script, const void *data) {
    const fl_js_job *job = data;
    if (!job || (job != script->watch.newest && job != script->watch.running))
        return (fl_work_info){0};
    JSValueConst function = JS_HasException(script->ctx) ? JS_UNDEFINED : fl_js_function_of_job(job);
    return (fl_work_info){.name = job->kind->name, .code = place_of_function(script, function)};
}

/* The kinds of job differ in their arguments. */
static fl_work_info describe_microtask(fl_script *script, const fl_js_queued_job *job) {
    if (fl_js_is_reaction(job))
        return describe_reaction(script, job);
    JSValueConst first = job->argc ? job->argv[0] : JS_UNDEFINED;
    if (JS_VALUE_GET_TAG(first) == JS_TAG_MODULE)
        return (fl_work_info){.kind = FL_WORK_SCRIPT};
    if (job->argc == 1 && JS_GetClassID(first) != script->watch.closure_class)
        return (fl_work_info){.name = "queueMicrotask", .code = place_of_function(script, first)};
    if (job->argc == 2 && !JS_IsObject(first))
        return describe_own_job(script, JS_VALUE_GET_PTR(job->argv[1]));
    if (job->argc == 3)
        return (fl_work_info){FL_WORK_ADOPTION, .code = place_of_function(script, job->argv[2])};
    return (fl_work_info){.name = job->argc > 3 ? "import()" : NULL};
}

static const char *type_of_event(fl_script *script, const fl_js_event *event) {
    fl_js_heap_begin_observing(&script->heap);
    char *type = fl_js_copy_text(script->ctx, event->type);
    fl_js_heap_end_observing(&script->heap);
    g_ptr_array_add(script->watch.names, type);
    return type;
}

static fl_work_info describe_call(fl_script *script, const fl_js_code *code) {
    if (code->start.source)
        return (fl_work_info){FL_WORK_SCRIPT, .code = publish(script, code->start, NULL)};
    fl_work_info work = {.code = place_of_function(script, code->function)};
    const fl_js_event *event = fl_js_unwrap(code->argument, &fl_js_event_interface);
    const fl_js_interface *owner = fl_js_interface_of(code->this_value);
    if (event)
        return (fl_work_info){FL_WORK_LISTENER, type_of_event(script, event), .code = work.code};
    if (owner && g_str_has_suffix(owner->name, "Observer"))
        return (fl_work_info){FL_WORK_OBSERVER, owner->name, .code = work.code};
    /* Only the wrapper of a CommonJS module can start a file and have no name. */
    if (!script->window && work.code.line == 1 && work.code.column == 1 && !work.code.function)
        work.kind = FL_WORK_SCRIPT;
    return work;
}

fl_work_info fl_js_describe_work(void *host, const fl_event *event) {
    fl_script *script = host;
    if (!script->watch.is_stepping)
        return (fl_work_info){0};
    g_ptr_array_set_size(script->watch.names, 0);
    if (event->kind == FL_EVENT_CALL_BEGIN)
        return describe_call(script, event->call.code);
    if (event->kind == FL_EVENT_TASK_POSTED)
        return describe_own_job(script, event->task.data);
    if (event->kind != FL_EVENT_JOB_QUEUED)
        return (fl_work_info){0};
    return event->job.is_tick ? describe_own_job(script, event->job.data)
                              : describe_microtask(script, event->job.data);
}
