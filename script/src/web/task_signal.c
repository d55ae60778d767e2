#include "web/task_signal.h"

#include "web/dom_exception.h"

static const char *const priority_names[] = {"user-blocking", "user-visible", "background", NULL};

int fl_js_read_priority(JSContext *ctx, JSValueConst value) {
    return JS_IsException(value) ? -1 : fl_js_choice(ctx, value, priority_names, "priority");
}

typedef struct {
    fl_js_event event;
    JSValue previous;
} priority_event;

static const fl_js_field priority_fields[] = {FL_FIELD("previousPriority", STRING, priority_event, previous),
                                              {0}};
const fl_js_interface fl_js_priority_event_interface =
    FL_EVENT_INTERFACE("TaskPriorityChangeEvent", priority_event, priority_fields);

static void change_priority(JSContext *ctx, fl_js_task_signal *signal, fl_js_priority priority) {
    if (signal->priority == priority)
        return;
    priority_event *event = fl_js_event_create(ctx, &fl_js_priority_event_interface, "prioritychange");
    if (event)
        fl_js_replace(ctx, &event->previous, JS_NewString(ctx, priority_names[signal->priority]));
    signal->changing = true;
    signal->priority = priority;
    for (fl_js_watcher *link = signal->followers.next; link && link != &signal->followers; link = link->next)
        ((fl_js_follower *)link)->changed(ctx, (fl_js_follower *)link, priority);
    fl_js_fire_event(ctx, signal, event);
    for (uint32_t i = 0; i < fl_js_length(ctx, signal->dependents); i++) {
        FL_LOCAL(value, JS_GetPropertyUint32(ctx, signal->dependents, i));
        fl_js_task_signal *dependent = fl_js_unwrap(value, &fl_js_task_signal_interface);
        if (dependent)
            change_priority(ctx, dependent, priority);
    }
    signal->changing = false;
}

static FL_BINDING(get_priority) {
    return JS_NewString(ctx, priority_names[((fl_js_task_signal *)call->self)->priority]);
}

/* A dependent signal always follows a controller's own, never another dependent. */
static void follow(JSContext *ctx, fl_js_task_signal *signal, fl_js_task_signal *leader) {
    if (leader && !JS_IsUndefined(leader->leader))
        leader = fl_js_unwrap(leader->leader, &fl_js_task_signal_interface);
    signal->leader = fl_js_retain(ctx, leader);
    if (leader)
        fl_js_add_to_list(ctx, &leader->dependents, fl_js_value_of(signal));
}

static int initial_priority(JSContext *ctx, JSValueConst given) {
    return JS_IsUndefined(given) ? FL_JS_USER_VISIBLE : fl_js_read_priority(ctx, given);
}

static FL_BINDING(any) {
    FL_LOCAL(given, fl_js_option(ctx, FL_ARG(1), "priority"));
    fl_js_task_signal *leader = fl_js_unwrap(given, &fl_js_task_signal_interface);
    int priority = leader ? (int)leader->priority : initial_priority(ctx, given);
    fl_js_task_signal *signal =
        priority < 0 ? NULL : (void *)fl_js_signal_any(ctx, &fl_js_task_signal_interface, FL_ARG(0));
    if (!signal)
        return JS_EXCEPTION;
    signal->priority = (fl_js_priority)priority;
    follow(ctx, signal, leader);
    return fl_js_value_of(signal);
}

static void finalize_signal(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_js_unwatch(&((fl_js_task_signal *)self)->followers);
}

const fl_js_interface fl_js_task_signal_interface = {
    .name = "TaskSignal",
    .parent = &fl_js_signal_interface,
    .size = sizeof(fl_js_task_signal),
    .fields = (const fl_js_field[]){FL_PRIVATE(fl_js_task_signal, leader),
                                    FL_PRIVATE(fl_js_task_signal, dependents),
                                    {0}},
    .members =
        (const fl_js_member[]){FL_GETTER("priority", get_priority, 0), FL_HANDLER("onprioritychange"), {0}},
    .statics = (const fl_js_member[]){FL_METHOD("any", 1, any, 0), {0}},
    .finalize = finalize_signal,
};

static fl_js_task_signal *signal_of(const fl_js_controller *controller) {
    return fl_js_unwrap(controller->signal, &fl_js_task_signal_interface);
}

static FL_BINDING(construct_controller) {
    FL_LOCAL(given, fl_js_option(ctx, FL_ARG(0), "priority"));
    int priority = initial_priority(ctx, given);
    fl_js_controller *controller =
        priority < 0 ? NULL : fl_js_controller_create(ctx, call, &fl_js_task_signal_interface);
    if (!controller)
        return JS_EXCEPTION;
    signal_of(controller)->priority = (fl_js_priority)priority;
    return controller->object.value;
}

static FL_BINDING(set_priority) {
    int priority = fl_js_read_priority(ctx, FL_ARG(0));
    if (priority < 0)
        return JS_EXCEPTION;
    if (signal_of(call->self)->changing)
        return fl_js_throw_dom(ctx, "NotAllowedError", "setPriority: the priority is already being changed");
    change_priority(ctx, signal_of(call->self), (fl_js_priority)priority);
    return JS_UNDEFINED;
}

const fl_js_interface fl_js_task_controller_interface = {
    .name = "TaskController",
    .parent = &fl_js_controller_interface,
    .construct = construct_controller,
    .members = (const fl_js_member[]){FL_METHOD("setPriority", 1, set_priority, 0), {0}},
};
