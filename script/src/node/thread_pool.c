/* The time that work in libuv's thread pool takes. Measured with files in the page cache. */
#include "node/node.h"

#define TRIP_LATENCY FL_US(25)
/* The first few run code that Node has not compiled yet. */
#define COLD_TRIP_LATENCY FL_US(125)
enum { COLD_TRIPS = 4 };

typedef struct {
    fl_js_object object;
    uint64_t trips;
} pool;

fl_time fl_node_use_thread_pool(JSContext *ctx) {
    static const fl_js_interface interface = {.name = "ThreadPool", .size = sizeof(pool)};
    pool *self = fl_js_singleton(ctx, &interface);
    if (!self || self->trips++ >= COLD_TRIPS)
        return TRIP_LATENCY;
    fl_loop_charge(fl_js_loop(ctx), FL_COST_THREAD_POOL, self->trips == 1);
    return COLD_TRIP_LATENCY;
}
