#include "web/uncaught.h"

#include "runtime/clues.h"

#include <stdlib.h>

typedef struct {
    fl_js_event event;
    JSValue message, filename, error;
    double line, column;
} error_event;

static const fl_js_field error_fields[] = {
    FL_FIELD("message", STRING, error_event, message), FL_FIELD("filename", STRING, error_event, filename),
    FL_FIELD("lineno", NUMBER, error_event, line),     FL_FIELD("colno", NUMBER, error_event, column),
    FL_FIELD("error", VALUE, error_event, error),      {0},
};

static const fl_js_interface error_event_interface =
    FL_EVENT_INTERFACE("ErrorEvent", error_event, error_fields);

typedef struct {
    fl_js_event event;
    JSValue promise, reason;
} rejection_event;

static const fl_js_field rejection_fields[] = {
    FL_FIELD("promise", VALUE, rejection_event, promise),
    FL_FIELD("reason", VALUE, rejection_event, reason),
    {0},
};

static const fl_js_interface rejection_event_interface =
    FL_EVENT_INTERFACE("PromiseRejectionEvent", rejection_event, rejection_fields);

typedef struct {
    fl_js_object object;
    bool reporting; /* an error in an `error` listener goes straight to the console */
} report_state;

static const fl_js_interface report_state_interface = {.name = "ReportState", .size = sizeof(report_state)};

bool fl_js_onerror_arguments(JSContext *ctx, JSValueConst this_value, fl_js_event *event,
                             JSValue *arguments) {
    const error_event *error = fl_js_unwrap(event->object.value, &error_event_interface);
    if (!error || !JS_StrictEq(ctx, this_value, fl_js_script(ctx)->global) ||
        strcmp(fl_js_event_state(event)->type, "error") != 0)
        return false;
    const JSValue values[FL_JS_ONERROR_ARGUMENTS] = {error->message, error->filename,
                                                     JS_NewFloat64(ctx, error->line),
                                                     JS_NewFloat64(ctx, error->column), error->error};
    memcpy(arguments, values, sizeof values);
    return true;
}

static error_event *describe(JSContext *ctx, JSValueConst error) {
    error_event *event = fl_js_event_create(ctx, &error_event_interface, "error");
    if (!event)
        return NULL;
    const fl_script_rules *rules = &fl_js_script(ctx)->profile->script;
    fl_js_throws throws = fl_js_find_throws(ctx, error);
    fl_js_place place = throws.is_certain ? throws.places[0] : (fl_js_place){0};
    g_autofree char *description = fl_js_describe(ctx, error);
    g_autofree char *message =
        g_strconcat(place.source && JS_IsObject(error) ? rules->error_prefix : rules->thrown_value_prefix,
                    description, NULL);
    char *url = fl_address_url(place.source ? place.source->address : fl_js_script(ctx)->main_address);
    fl_js_replace(ctx, &event->message, JS_NewString(ctx, message));
    fl_js_replace(ctx, &event->filename, JS_NewString(ctx, url));
    free(url);
    event->line = place.line;
    event->column = place.column;
    event->error = JS_DupValue(ctx, error);
    event->event.own.cancelable = true;
    return event;
}

static void print(JSContext *ctx, const char *label, JSValueConst error) {
    fl_js_script(ctx)->exit_code = 1;
    fl_js_print_uncaught(ctx, label, error);
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception */
void fl_js_report_to_window(JSContext *ctx, JSValueConst error) {
    fl_script *script = fl_js_script(ctx);
    report_state *state = fl_js_singleton(ctx, &report_state_interface);
    bool unhandled = true;
    if (state && !state->reporting && fl_js_has_listener(script->window, "error")) {
        state->reporting = true;
        script->depth++; /* browsers report before the checkpoint that follows the failed callback */
        unhandled = fl_js_fire_event(ctx, script->window, describe(ctx, error));
        script->depth--;
        state->reporting = false;
    }
    if (unhandled)
        print(ctx, "Uncaught", error);
}

void fl_js_report_message(JSContext *ctx, const char *message) {
    error_event *event = fl_js_event_create(ctx, &error_event_interface, "error");
    if (event) {
        fl_js_replace(ctx, &event->message, JS_NewString(ctx, message));
        event->event.own.cancelable = true;
    }
    fl_js_fire_event(ctx, fl_js_script(ctx)->window, event);
}

static FL_BINDING(throw_kept) {
    return JS_Throw(ctx, JS_DupValue(ctx, call->data[0]));
}

void fl_js_report_later(JSContext *ctx, JSValue error) {
    fl_js_queue_microtask(ctx, fl_js_closure(ctx, throw_kept, 1, &error));
    JS_FreeValue(ctx, error);
}

static bool fire_rejection(JSContext *ctx, const char *type, bool cancelable, JSValueConst promise,
                           JSValueConst reason) {
    rejection_event *event = fl_js_event_create(ctx, &rejection_event_interface, type);
    if (event) {
        event->promise = JS_DupValue(ctx, promise);
        event->reason = JS_DupValue(ctx, reason);
        event->event.own.cancelable = cancelable;
    }
    return fl_js_fire_event(ctx, fl_js_script(ctx)->window, event);
}

static void notify_unhandled(JSContext *ctx, JSValueConst promise, JSValueConst reason) {
    if (fire_rejection(ctx, "unhandledrejection", true, promise, reason))
        print(ctx, "Uncaught (in promise)", reason);
}

static void run_unhandled(JSContext *ctx, fl_js_job *job) {
    uint64_t mark;
    if (JS_ToIndex(ctx, &mark, job->values[0]) == 0)
        fl_js_notify_unhandled(ctx, (size_t)mark, notify_unhandled);
}

static void run_handled(JSContext *ctx, fl_js_job *job) {
    fire_rejection(ctx, "rejectionhandled", false, job->values[0], job->values[1]);
}

static void queue_handled(JSContext *ctx, JSValueConst promise, JSValueConst reason) {
    static const fl_js_job_kind kind = {.name = "rejectionhandled", .run = run_handled};
    fl_js_post(ctx, FL_SOURCE_DOM, 0, &kind, promise, 1, &reason);
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises */
void fl_js_queue_rejection_events(JSContext *ctx) {
    static const fl_js_job_kind kind = {.name = "unhandledrejection", .run = run_unhandled};
    fl_js_notify_handled_late(ctx, queue_handled);
    size_t mark = fl_js_rejections_mark(ctx);
    if (fl_js_has_unhandled(ctx))
        fl_js_post(ctx, FL_SOURCE_DOM, 0, &kind, JS_NewInt64(ctx, (int64_t)mark), 0, NULL);
    else
        fl_js_notify_unhandled(ctx, mark, notify_unhandled); /* only drops those that were handled in time */
}

static FL_BINDING(report_error) {
    fl_js_report_to_window(ctx, FL_ARG(0));
    return JS_UNDEFINED;
}

void fl_js_install_uncaught(JSContext *ctx, JSValueConst global) {
    static const fl_js_member functions[] = {FL_METHOD("reportError", 1, report_error, 0), {0}};
    static const fl_js_interface *const interfaces[] = {&error_event_interface, &rejection_event_interface,
                                                        NULL};
    fl_js_define(ctx, global, functions);
    fl_js_expose(ctx, global, interfaces);
}
