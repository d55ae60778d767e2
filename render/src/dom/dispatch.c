/* https://dom.spec.whatwg.org/#dispatching-events */
#include "frameloop/dom_event.h"
#include "frameloop/loop.h"
#include "input/input_state.h"

#include <stdlib.h>
#include <string.h>

static const void *identity_of(const fl_listener *listener) {
    return listener->identity ? listener->identity : listener->data;
}

fl_listener *fl_target_find_listener(const fl_target *target, const fl_listener *like) {
    for (size_t i = 0; i < target->listeners.count; i++) {
        fl_listener *each = &target->listeners.items[i];
        if (each->handle == like->handle && identity_of(each) == identity_of(like) &&
            each->capture == like->capture && strcmp(each->type, like->type) == 0)
            return each;
    }
    return NULL;
}

fl_status fl_target_add_listener(fl_target *target, const fl_listener *listener) {
    if (!target)
        return FL_ERROR_ARGUMENT;
    if (fl_target_find_listener(target, listener))
        return FL_OK;
    fl_listener added = *listener;
    char *type = strdup(listener->type);
    added.type = type;
    added.serial = ++target->last_serial;
    if (type && FL_PUSH(target->listeners, added)) {
        fl_input_note_listener(target, &added, true);
        return FL_OK;
    }
    free(type);
    return FL_ERROR_MEMORY;
}

fl_status fl_target_on(fl_target *target, const char *type, fl_event_handler handle, void *data) {
    return fl_target_add_listener(target, &(fl_listener){.type = type, .handle = handle, .data = data});
}

static fl_listener take_out(fl_target *target, fl_listener *listener) {
    fl_listener taken = *listener;
    fl_input_note_listener(target, listener, false);
    size_t after = --target->listeners.count - (size_t)(listener - target->listeners.items);
    memmove(listener, listener + 1, after * sizeof *listener);
    return taken;
}

static void release(fl_listener listener) {
    if (listener.release)
        listener.release(listener.data);
    free((char *)listener.type);
}

void fl_target_remove_listener(fl_target *target, const fl_listener *listener) {
    fl_listener *found = target ? fl_target_find_listener(target, listener) : NULL;
    if (found)
        release(take_out(target, found));
}

void fl_target_remove_listeners(fl_target *target, fl_event_handler handle) {
    for (size_t i = target->listeners.count; i-- > 0;)
        if (target->listeners.items[i].handle == handle)
            release(take_out(target, &target->listeners.items[i]));
}

bool fl_target_has_listener(const fl_target *target, const char *type) {
    for (size_t i = 0; i < target->listeners.count; i++)
        if (strcmp(target->listeners.items[i].type, type) == 0)
            return true;
    return false;
}

void fl_target_release(fl_target *target) {
    while (target->listeners.count)
        release(take_out(target, &target->listeners.items[target->listeners.count - 1]));
    free(target->listeners.items);
    *target = (fl_target){0};
}

void fl_dom_event_prevent_default(fl_dom_event *event) {
    event->default_prevented |= event->cancelable && !event->in_passive_listener;
}

/* The index of the first listener added after the one with this serial. */
static size_t first_after(const fl_target *target, size_t hint, uint64_t serial) {
    size_t index = hint < target->listeners.count ? hint + 1 : target->listeners.count;
    while (index > 0 && target->listeners.items[index - 1].serial > serial)
        index--;
    return index;
}

/* Serials stand in for the standard's copy of the list: a listener added meanwhile has a later one, and one
 * that was removed is simply gone. */
static void invoke(fl_loop *loop, fl_target *target, fl_dom_event *event, bool capturing) {
    uint64_t last = target->last_serial;
    event->current_target = target;
    for (size_t i = 0; i < target->listeners.count && target->listeners.items[i].serial <= last;) {
        fl_listener listener = target->listeners.items[i];
        if (listener.capture == capturing && strcmp(listener.type, event->type) == 0) {
            if (listener.once)
                take_out(target, &target->listeners.items[i]);
            event->in_passive_listener = listener.passive;
            listener.handle(event, listener.data);
            if (listener.once)
                release(listener);
            if (event->from_loop)
                fl_microtask_checkpoint(loop);
            event->in_passive_listener = false;
            if (event->stop_immediately || fl_loop_is_stopped(loop))
                return;
        }
        i = first_after(target, i, listener.serial);
    }
}

/* NULL unless it is an event of the browser's own that had another name once. */
static const char *older_name(const fl_dom_event *event) {
    static const char *const names[][2] = {{"wheel", "mousewheel"},
                                           {"transitionend", "webkitTransitionEnd"},
                                           {"animationstart", "webkitAnimationStart"},
                                           {"animationiteration", "webkitAnimationIteration"},
                                           {"animationend", "webkitAnimationEnd"}};
    for (size_t i = 0; (event->input || event->family == FL_ANIMATION_EVENT) && i < FL_COUNT_OF(names); i++)
        if (strcmp(event->type, names[i][0]) == 0)
            return names[i][1];
    return NULL;
}

/* A target with no listener for an event gets it under its older name. */
static void invoke_by_either_name(fl_loop *loop, fl_target *target, fl_dom_event *event, bool capturing) {
    const char *type = event->type, *older = target->listeners.count ? older_name(event) : NULL;
    if (older && !fl_target_has_listener(target, type))
        event->type = older;
    invoke(loop, target, event, capturing);
    event->type = type;
}

static bool is_stopped(const fl_loop *loop, const fl_dom_event *event) {
    return event->stop_propagation || event->stop_immediately || fl_loop_is_stopped(loop);
}

bool fl_dispatch(fl_loop *loop, fl_target *const *path, size_t length, fl_dom_event *event) {
    event->target = path[0];
    event->path = path;
    event->path_length = length;
    for (size_t i = length; i-- > 0 && !is_stopped(loop, event);) {
        event->phase = i ? FL_CAPTURING : FL_AT_TARGET;
        invoke_by_either_name(loop, path[i], event, true);
    }
    for (size_t i = 0; i < (event->bubbles ? length : 1) && !is_stopped(loop, event); i++) {
        event->phase = i ? FL_BUBBLING : FL_AT_TARGET;
        invoke_by_either_name(loop, path[i], event, false);
    }
    event->phase = FL_NOT_DISPATCHED;
    event->current_target = NULL;
    event->stop_propagation = event->stop_immediately = false;
    event->path_length = 0;
    if (event->finished)
        event->finished(event);
    return !event->default_prevented;
}
