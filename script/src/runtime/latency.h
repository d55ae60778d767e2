/* How long loading takes. Measured in Chromium and Firefox, from a web server on the same machine. */
#ifndef FL_JS_LATENCY_H
#define FL_JS_LATENCY_H

#include "runtime/runtime.h"

/* Until the headers. A data: URL has nothing to wait for. */
static inline fl_time fl_js_load_latency(JSContext *ctx, const char *address) {
    bool is_at_hand = g_ascii_strncasecmp(address, "data:", strlen("data:")) == 0;
    return is_at_hand ? 0 : fl_js_script(ctx)->profile->script.load_latency;
}

/* From the headers to the last byte: 400 MB/s, and the first 64 KiB come with the headers. */
static inline fl_time fl_js_transfer_time(size_t size) {
    return (fl_time)(size - MIN(size, (size_t)64 << 10)) * 5 / 2;
}

#endif
