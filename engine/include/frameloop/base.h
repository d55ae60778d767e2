/* Time and status values, shared by every layer. */
#ifndef FRAMELOOP_BASE_H
#define FRAMELOOP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The libraries export what stands between these two, and nothing else. */
/* clang-format off */
#ifdef __cplusplus
#define FL_BEGIN_API extern "C" { _Pragma("GCC visibility push(default)")
#define FL_END_API _Pragma("GCC visibility pop") }
#else
#define FL_BEGIN_API _Pragma("GCC visibility push(default)")
#define FL_END_API _Pragma("GCC visibility pop")
#endif
/* clang-format on */

FL_BEGIN_API

/* Nanoseconds: a duration, or a point counted from the creation of the loop. */
typedef int64_t fl_time;

#define FL_US(n) ((fl_time)((n) * (fl_time)1000))
#define FL_MS(n) ((fl_time)((n) * (fl_time)1000000))
#define FL_SECONDS(n) ((fl_time)((n) * (fl_time)1000000000))
#define FL_NEVER INT64_MAX

static inline double fl_to_ms(fl_time time) {
    return (double)time / 1e6;
}

static inline fl_time fl_earlier(fl_time a, fl_time b) {
    return a < b ? a : b;
}

static inline fl_time fl_later(fl_time a, fl_time b) {
    return a > b ? a : b;
}

/* `time` plus a duration that is not negative, stopping at FL_NEVER. */
static inline fl_time fl_after(fl_time time, fl_time duration) {
    return time > FL_NEVER - duration ? FL_NEVER : time + duration;
}

typedef enum {
    FL_OK,
    FL_ERROR_MEMORY,
    FL_ERROR_ARGUMENT,
    FL_ERROR_LIMIT,
    FL_ERROR_UNSUPPORTED,
    FL_ERROR_SYNTAX,
    FL_ERROR_IO,
    FL_ERROR_DISPLAY,
    FL_ERROR_THREAD,
} fl_status;

const char *fl_status_text(fl_status status);

typedef struct fl_loop fl_loop;

/* The loop never owns or frees `data`. */
typedef void (*fl_callback)(fl_loop *loop, void *data);

/* Names one task, timer, frame callback or idle callback. It goes stale safely. All zero means none. */
typedef struct {
    uint32_t slot, generation;
} fl_task_id;

/* Tasks of one source run in the order posted. Between sources, the profile decides. */
typedef enum {
    FL_SOURCE_SCRIPT, /* the main script and the parser */
    FL_SOURCE_INPUT,
    FL_SOURCE_TIMER,
    FL_SOURCE_MESSAGE,
    FL_SOURCE_IO, /* Node: the poll phase, with every source that has no phase of its own */
    FL_SOURCE_DOM,
    FL_SOURCE_RENDERING,
    FL_SOURCE_IDLE, /* Node: the idle phase */

    /* scheduler.postTask() priorities, each with its scheduler.yield() continuation */
    FL_SOURCE_USER_BLOCKING_YIELD,
    FL_SOURCE_USER_BLOCKING,
    FL_SOURCE_USER_VISIBLE_YIELD,
    FL_SOURCE_USER_VISIBLE,
    FL_SOURCE_BACKGROUND_YIELD,
    FL_SOURCE_BACKGROUND,

    /* Node's other phases */
    FL_SOURCE_PENDING,
    FL_SOURCE_PREPARE,
    FL_SOURCE_IMMEDIATE,
    FL_SOURCE_CLOSE,

    FL_SOURCE_COUNT
} fl_source;

const char *fl_source_name(fl_source source);

FL_END_API

#endif
