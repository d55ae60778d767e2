/* Looking inside objects, for inspecting and cloning them. It goes by QuickJS's classes, so neither a user's
 * own `Map` nor a changed prototype misleads it. */
#ifndef FL_JS_KINDS_H
#define FL_JS_KINDS_H

#include "runtime/runtime.h"

typedef enum {
    FL_JS_KIND_OTHER, /* generators, iterators, `arguments` and the like */
    FL_JS_KIND_PLAIN,
    FL_JS_KIND_FUNCTION,
    FL_JS_KIND_HOST,
    FL_JS_KIND_ARRAY,
    FL_JS_KIND_ERROR,
    FL_JS_KIND_BOXED,
    FL_JS_KIND_DATE,
    FL_JS_KIND_REGEXP,
    FL_JS_KIND_MAP,
    FL_JS_KIND_SET,
    FL_JS_KIND_WEAK_COLLECTION,
    FL_JS_KIND_PROMISE,
    FL_JS_KIND_PROXY,
    FL_JS_KIND_BUFFER,
    FL_JS_KIND_TYPED_ARRAY,
    FL_JS_KIND_DATA_VIEW,
} fl_js_kind;

typedef struct fl_js_kinds fl_js_kinds;

/* The script's table of kinds, made on first use. NULL if it threw. */
const fl_js_kinds *fl_js_get_kinds(JSContext *ctx);
fl_js_kind fl_js_kind_of(JSContext *ctx, const fl_js_kinds *kinds, JSValueConst object);
JSTypedArrayEnum fl_js_element_type(const fl_js_kinds *kinds, JSValueConst typed_array);
/* The object behind a proxy, revoked or not, without running a trap. */
JSValueConst fl_js_proxy_target(JSValueConst proxy);

/* A getter's value or a method's result, as the object's own class defines it and no subclass. */
JSValue fl_js_class_get(JSContext *ctx, JSValueConst object, const char *name);
JSValue fl_js_class_call(JSContext *ctx, JSValueConst object, const char *name, int argc, JSValueConst *argv);
/* An array of the first items of a Set or Map. A Map's are [key, value]. */
JSValue fl_js_collection_items(JSContext *ctx, JSValueConst collection, size_t most);

#endif
