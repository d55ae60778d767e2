/* The words for the engine's enumerations. */
#include "frameloop/activity.h"

const char *fl_status_text(fl_status status) {
    static const char *const texts[] = {
        [FL_OK] = "no error",
        [FL_ERROR_MEMORY] = "out of memory: the system gives no more",
        [FL_ERROR_ARGUMENT] = "invalid argument",
        [FL_ERROR_LIMIT] = "a limit was reached",
        [FL_ERROR_UNSUPPORTED] = "not supported",
        [FL_ERROR_SYNTAX] = "invalid syntax",
        [FL_ERROR_IO] = "input or output failed",
        [FL_ERROR_DISPLAY] = "the display failed",
        [FL_ERROR_THREAD] = "cannot start a thread",
    };
    return texts[status];
}

const char *fl_source_name(fl_source source) {
    static const char *const names[FL_SOURCE_COUNT] = {
        [FL_SOURCE_SCRIPT] = "script",
        [FL_SOURCE_INPUT] = "input",
        [FL_SOURCE_TIMER] = "timer",
        [FL_SOURCE_MESSAGE] = "message",
        [FL_SOURCE_IO] = "I/O",
        [FL_SOURCE_DOM] = "DOM",
        [FL_SOURCE_RENDERING] = "rendering",
        [FL_SOURCE_IDLE] = "idle",
        [FL_SOURCE_USER_BLOCKING_YIELD] = "user-blocking yield",
        [FL_SOURCE_USER_BLOCKING] = "user-blocking",
        [FL_SOURCE_USER_VISIBLE_YIELD] = "user-visible yield",
        [FL_SOURCE_USER_VISIBLE] = "user-visible",
        [FL_SOURCE_BACKGROUND_YIELD] = "background yield",
        [FL_SOURCE_BACKGROUND] = "background",
        [FL_SOURCE_PENDING] = "pending",
        [FL_SOURCE_PREPARE] = "prepare",
        [FL_SOURCE_IMMEDIATE] = "immediate",
        [FL_SOURCE_CLOSE] = "close",
    };
    return names[source];
}

const char *fl_step_name(fl_step step) {
    static const char *const names[FL_STEP_COUNT] = {
        [FL_STEP_INPUT] = "input",
        [FL_STEP_RESIZE] = "resize",
        [FL_STEP_SCROLL] = "scroll",
        [FL_STEP_MEDIA_QUERIES] = "media-queries",
        [FL_STEP_ANIMATIONS] = "animations",
        [FL_STEP_FRAME_CALLBACKS] = "frame-callbacks",
        [FL_STEP_STYLE] = "style",
        [FL_STEP_LAYOUT] = "layout",
        [FL_STEP_RESIZE_OBSERVERS] = "resize-observers",
        [FL_STEP_INTERSECTION_OBSERVERS] = "intersection-observers",
        [FL_STEP_PAINT] = "paint",
        [FL_STEP_COMMIT] = "commit",
    };
    return names[step];
}

const char *fl_phase_name(fl_phase phase) {
    static const char *const names[] = {
        [FL_PHASE_TIMERS] = "timers",   [FL_PHASE_PENDING] = "pending", [FL_PHASE_IDLE] = "idle",
        [FL_PHASE_PREPARE] = "prepare", [FL_PHASE_POLL] = "poll",       [FL_PHASE_CHECK] = "check",
        [FL_PHASE_CLOSE] = "close",
    };
    return names[phase];
}

const char *fl_driver_name(fl_driver driver) {
    static const char *const names[FL_DRIVER_COUNT] = {
        [FL_DRIVER_RAF] = "raf",     [FL_DRIVER_TIMER] = "timer",
        [FL_DRIVER_CSS] = "css",     [FL_DRIVER_COMPOSITOR] = "compositor",
        [FL_DRIVER_OTHER] = "other",
    };
    return names[driver];
}

const char *fl_cause_name(fl_cause cause) {
    static const char *const names[FL_CAUSE_COUNT] = {
        [FL_CAUSE_LONG_TASK] = "long-task",
        [FL_CAUSE_MICROTASKS] = "microtasks",
        [FL_CAUSE_FRAME_CALLBACKS] = "frame-callbacks",
        [FL_CAUSE_FORCED_LAYOUT] = "forced-layout",
        [FL_CAUSE_STYLE_LAYOUT] = "style-layout",
        [FL_CAUSE_TASK_BACKLOG] = "task-backlog",
        [FL_CAUSE_IDLE_OVERRUN] = "idle-overrun",
        [FL_CAUSE_HOST_STALL] = "host-stall",
    };
    return names[cause];
}
