#include "web/abort.h"

#include "web/dom_exception.h"

void fl_js_join_ring(fl_js_watcher *head, fl_js_watcher *watcher) {
    watcher->previous = head->previous ? head->previous : head;
    watcher->next = head;
    head->previous = watcher->previous->next = watcher;
}

void fl_js_watch(fl_js_signal *signal, fl_js_watcher *watcher) {
    if (signal)
        fl_js_join_ring(&signal->watchers, watcher);
}

void fl_js_unwatch(fl_js_watcher *watcher) {
    if (!watcher->next)
        return;
    watcher->previous->next = watcher->next;
    watcher->next->previous = watcher->previous;
    watcher->previous = watcher->next = NULL;
}

bool fl_js_option_signal(JSContext *ctx, JSValueConst options, JSValue *kept, fl_js_signal **signal) {
    fl_js_replace(ctx, kept, fl_js_option(ctx, options, "signal"));
    *signal = JS_IsUndefined(*kept) || JS_IsException(*kept)
                  ? NULL
                  : fl_js_require(ctx, *kept, &fl_js_signal_interface);
    return *signal || JS_IsUndefined(*kept);
}

static fl_js_signal *signal_at(JSContext *ctx, JSValueConst array, uint32_t index) {
    FL_LOCAL(item, JS_GetPropertyUint32(ctx, array, index));
    return fl_js_require(ctx, item, &fl_js_signal_interface);
}

static void set_aborted(JSContext *ctx, fl_js_signal *signal, JSValueConst reason) {
    signal->aborted = true;
    signal->reason = JS_IsUndefined(reason)
                         ? fl_js_dom_exception(ctx, "AbortError", "signal is aborted without reason")
                         : JS_DupValue(ctx, reason);
}

static void run_abort_steps(JSContext *ctx, fl_js_signal *signal) {
    for (fl_js_watcher *watcher; (watcher = signal->watchers.next) && watcher != &signal->watchers;) {
        fl_js_unwatch(watcher);
        watcher->aborted(ctx, watcher, signal->reason);
    }
    fl_js_fire(ctx, signal, "abort");
}

/* Every dependent reads as aborted before any listener runs. */
static void signal_abort(JSContext *ctx, fl_js_signal *signal, JSValueConst reason) {
    if (signal->aborted)
        return;
    set_aborted(ctx, signal, reason);
    FL_LOCAL(following, JS_NewArray(ctx));
    fl_js_signal *dependent;
    for (uint32_t i = 0; i < fl_js_length(ctx, signal->dependents); i++) {
        if ((dependent = signal_at(ctx, signal->dependents, i)) && !dependent->aborted) {
            set_aborted(ctx, dependent, signal->reason);
            fl_js_push(ctx, following, fl_js_retain(ctx, dependent));
        }
    }
    fl_js_replace(ctx, &signal->dependents, JS_UNDEFINED);
    run_abort_steps(ctx, signal);
    for (uint32_t i = 0; i < fl_js_length(ctx, following); i++)
        if ((dependent = signal_at(ctx, following, i)))
            run_abort_steps(ctx, dependent);
}

static void depend_on(JSContext *ctx, fl_js_signal *dependent, fl_js_signal *source) {
    if (JS_IsUndefined(source->sources)) {
        fl_js_add_to_list(ctx, &source->dependents, fl_js_value_of(dependent));
        fl_js_push(ctx, dependent->sources, fl_js_retain(ctx, source));
    }
    fl_js_signal *origin;
    for (uint32_t i = 0; i < fl_js_length(ctx, source->sources); i++)
        if ((origin = signal_at(ctx, source->sources, i)))
            depend_on(ctx, dependent, origin);
}

fl_js_signal *fl_js_signal_any(JSContext *ctx, const fl_js_interface *interface, JSValueConst iterable) {
    FL_LOCAL(list, fl_js_list(ctx, iterable));
    const fl_js_signal *first_aborted = NULL;
    for (uint32_t i = fl_js_length(ctx, list); i-- > 0;) {
        const fl_js_signal *source = signal_at(ctx, list, i);
        if (!source)
            return NULL;
        first_aborted = source->aborted ? source : first_aborted;
    }
    fl_js_signal *signal = JS_IsException(list) ? NULL : fl_js_new(ctx, interface, JS_UNDEFINED);
    if (signal && first_aborted) {
        set_aborted(ctx, signal, first_aborted->reason);
    } else if (signal) {
        signal->sources = JS_NewArray(ctx);
        for (uint32_t i = 0; i < fl_js_length(ctx, list); i++)
            depend_on(ctx, signal, signal_at(ctx, list, i));
    }
    return signal;
}

static FL_BINDING(any) {
    return fl_js_value_of(fl_js_signal_any(ctx, &fl_js_signal_interface, FL_ARG(0)));
}

static FL_BINDING(already_aborted) {
    fl_js_signal *signal = fl_js_new(ctx, &fl_js_signal_interface, JS_UNDEFINED);
    if (signal)
        set_aborted(ctx, signal, FL_ARG(0));
    return fl_js_value_of(signal);
}

static void time_out(JSContext *ctx, fl_js_job *job) {
    FL_LOCAL(reason, fl_js_dom_exception(ctx, "TimeoutError", "signal timed out"));
    signal_abort(ctx, fl_js_unwrap(job->values[0], &fl_js_signal_interface), reason);
}

static FL_BINDING(timeout) {
    static const fl_js_job_kind kind = {.name = "AbortSignal.timeout", .run = time_out};
    double ms;
    if (JS_ToFloat64(ctx, &ms, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (!(ms > -1 && ms <= 0x1p53))
        return JS_ThrowTypeError(ctx, "AbortSignal.timeout: the time is out of range");
    fl_js_signal *signal = fl_js_new(ctx, &fl_js_signal_interface, JS_UNDEFINED);
    fl_js_job *job = signal ? fl_js_job_create(ctx, &kind, fl_js_value_of(signal), 0, NULL) : NULL;
    fl_loop *loop = call->script->loop;
    fl_time delay = fl_js_duration((double)(int64_t)ms);
    if (job && call->script->window) {
        job->task = fl_post_delayed_task(loop, FL_SOURCE_TIMER, delay, fl_js_job_fire, job);
    } else if (job) {
        job->task = fl_set_timeout(loop, delay, fl_js_job_fire, job);
        fl_set_referenced(loop, job->task, false);
    }
    return fl_js_value_of(signal);
}

static FL_BINDING(get_reason) {
    return JS_DupValue(ctx, ((fl_js_signal *)call->self)->reason);
}

static FL_BINDING(throw_if_aborted) {
    return ((fl_js_signal *)call->self)->aborted ? JS_Throw(ctx, get_reason(ctx, call)) : JS_UNDEFINED;
}

static void finalize_signal(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_js_unwatch(&((fl_js_signal *)self)->watchers);
}

static const fl_js_field signal_fields[] = {
    FL_FIELD("aborted", BOOL, fl_js_signal, aborted),
    FL_PRIVATE(fl_js_signal, reason),
    FL_PRIVATE(fl_js_signal, sources),
    FL_PRIVATE(fl_js_signal, dependents),
    {0},
};

static const fl_js_member signal_members[] = {
    FL_GETTER("reason", get_reason, 0),
    FL_METHOD("throwIfAborted", 0, throw_if_aborted, 0),
    FL_HANDLER("onabort"),
    {0},
};

static const fl_js_member signal_statics[] = {
    FL_METHOD("abort", 0, already_aborted, 0),
    FL_METHOD("timeout", 1, timeout, 0),
    FL_METHOD("any", 1, any, 0),
    {0},
};

const fl_js_interface fl_js_signal_interface = {
    .name = "AbortSignal",
    .parent = &fl_js_event_target_interface,
    .size = sizeof(fl_js_signal),
    .fields = signal_fields,
    .members = signal_members,
    .statics = signal_statics,
    .finalize = finalize_signal,
};

fl_js_controller *fl_js_controller_create(JSContext *ctx, const fl_js_call *call,
                                          const fl_js_interface *signal_interface) {
    fl_js_signal *signal = fl_js_new(ctx, signal_interface, JS_UNDEFINED);
    if (!signal)
        return NULL;
    FL_LOCAL(kept, fl_js_value_of(signal));
    fl_js_controller *controller = fl_js_new(ctx, call->interface, call->this_value);
    if (controller)
        controller->signal = JS_DupValue(ctx, kept);
    return controller;
}

static FL_BINDING(construct_controller) {
    return fl_js_value_of(fl_js_controller_create(ctx, call, &fl_js_signal_interface));
}

static FL_BINDING(abort_controller) {
    signal_abort(ctx, fl_js_unwrap(((fl_js_controller *)call->self)->signal, &fl_js_signal_interface),
                 FL_ARG(0));
    return JS_UNDEFINED;
}

const fl_js_interface fl_js_controller_interface = {
    .name = "AbortController",
    .size = sizeof(fl_js_controller),
    .construct = construct_controller,
    .fields = (const fl_js_field[]){FL_FIELD("signal", VALUE, fl_js_controller, signal), {0}},
    .members = (const fl_js_member[]){FL_METHOD("abort", 0, abort_controller, 0), {0}},
};
