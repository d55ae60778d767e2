/* Performance entries, their buffers and their observers. https://w3c.github.io/performance-timeline/ */
#ifndef FL_JS_TIMELINE_H
#define FL_JS_TIMELINE_H

#include "runtime/runtime.h"

/* In the order of their names. */
typedef enum { FL_JS_LONG_TASKS, FL_JS_MARKS, FL_JS_MEASURES, FL_JS_ENTRY_TYPES } fl_js_entry_type;

typedef struct {
    fl_js_object object;
    JSValue name, type;
    double start, duration;
} fl_js_timed;

/* Its values are undefined until they are needed. */
typedef struct {
    fl_js_object object;
    JSValue buffers[FL_JS_ENTRY_TYPES]; /* arrays of entries */
    JSValue last_marks;                 /* by name */
    JSValue navigation;                 /* performance.timing */
    JSValue observers;                  /* an array, in the order that they registered */
    JSValue due;                        /* those with something to be told, while their task waits */
    JSValue supported_types;
    uint32_t dropped_long_tasks;
} fl_js_timeline;

/* timeline.c */
extern const char *const fl_js_entry_type_names[FL_JS_ENTRY_TYPES];
extern const fl_js_interface fl_js_timed_interface;

/* NULL if it threw. */
fl_js_timeline *fl_js_get_timeline(JSContext *ctx);
/* The caller owns its `value`. NULL if it threw. */
void *fl_js_new_entry(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target,
                      JSValueConst name, const char *type);
/* Buffers an entry, and queues it for observers. */
void fl_js_record_entry(JSContext *ctx, fl_js_timeline *timeline, fl_js_entry_type type, JSValueConst entry);
/* The struct of an item that such a list keeps alive. NULL past its end. */
void *fl_js_list_item(JSContext *ctx, JSValueConst list, uint32_t index, const fl_js_interface *interface);
void fl_js_freeze_list(JSContext *ctx, JSValueConst list);

/* The magics of getEntries() and the like. */
enum { FL_JS_ALL_ENTRIES, FL_JS_ENTRIES_BY_TYPE, FL_JS_ENTRIES_BY_NAME };
#define FL_ENTRY_QUERIES(run)                                         \
    FL_METHOD("getEntries", 0, run, FL_JS_ALL_ENTRIES),               \
        FL_METHOD("getEntriesByType", 1, run, FL_JS_ENTRIES_BY_TYPE), \
        FL_METHOD("getEntriesByName", 1, run, FL_JS_ENTRIES_BY_NAME)
/* Answers such a call from some lists of entries, in the order of their start times. */
JSValue fl_js_query_entries(JSContext *ctx, const fl_js_call *call, const JSValue *lists, size_t count);

/* performance_observer.c */
extern const fl_js_interface fl_js_observer_interface, fl_js_entry_list_interface;
void fl_js_offer_entry(JSContext *ctx, fl_js_timeline *timeline, fl_js_entry_type type, JSValueConst entry);

/* user_timing.c */
extern const fl_js_interface fl_js_mark_interface, fl_js_measure_interface;
FL_BINDING(fl_js_mark);
FL_BINDING(fl_js_measure);
/* The magic is the type. */
FL_BINDING(fl_js_clear_entries);

/* performance.c */
/* Whether it is a name in a window's performance.timing. If so, `*ms` is the time since the origin, or
 * negative if that has not happened. */
bool fl_js_navigation_time(JSContext *ctx, JSValueConst name, double *ms);

/* long_tasks.c */
extern const fl_js_interface fl_js_long_task_interface, fl_js_attribution_interface;

#endif
