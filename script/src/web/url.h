/* URL and URLSearchParams. https://url.spec.whatwg.org/#api */
#ifndef FL_JS_URL_H
#define FL_JS_URL_H

#include "web/pairs.h"

/* url.c */

/* A new URL object. It throws a TypeError unless the text is an absolute URL. */
JSValue fl_js_url(JSContext *ctx, const char *text);
/* A script's value as text for fl_url_parse(); NULL if it threw. Release it with g_free(). */
char *fl_js_url_argument(JSContext *ctx, JSValueConst value);
/* For a URL's searchParams, when they change. */
void fl_js_url_set_query(JSContext *ctx, JSValueConst url, const char *query);

/* search_params.c */
typedef struct {
    fl_js_pairs pairs;
    JSValue url; /* whose query they are; or undefined */
} fl_js_search_params;

extern const fl_js_interface fl_js_search_params_interface;

/* Replaces the pairs with those of a query, and leaves the URL alone. */
void fl_js_search_params_read(JSContext *ctx, fl_js_search_params *self, const char *query);

#endif
