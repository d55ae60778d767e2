/* Charges for built-ins that do much more than a call's work, and so cause too few interrupts. */
#include "runtime/runtime.h"

#include <math.h>

typedef enum {
    BY_CALL,
    BY_THIS,     /* the length of `this` */
    BY_ARGUMENT, /* of the first argument */
    BY_RESULT,
    BY_SEARCH, /* up to the index that was found, or else the whole of `this` */
    BY_SORT,   /* n log n */
} measure;

typedef enum {
    ON_JSON,
    ON_MATH,
    ON_ARRAYS,
    ON_TYPED_ARRAYS,
    ON_STRINGS,
    ON_MAPS,
    ON_SETS,
    HOLDER_COUNT
} holder;

static const struct {
    holder on;
    const char *names;
    measure by;
    fl_cost cost;
} bulk[] = {
    {ON_JSON, "parse", BY_ARGUMENT, FL_COST_JSON_CHARACTER},
    {ON_JSON, "stringify", BY_RESULT, FL_COST_JSON_CHARACTER},
    {ON_MATH, "sin cos tan asin acos atan atan2 exp log log2 log10 pow cbrt hypot tanh", BY_CALL,
     FL_COST_MATH},
    {ON_ARRAYS, "sort toSorted", BY_SORT, FL_COST_COMPARISON},
    {ON_ARRAYS, "join", BY_RESULT, FL_COST_TEXT_CHARACTER},
    {ON_ARRAYS, "map filter", BY_THIS, FL_COST_MAPPED_ELEMENT},
    {ON_ARRAYS, "fill reverse", BY_THIS, FL_COST_ELEMENT},
    {ON_ARRAYS, "unshift", BY_THIS, FL_COST_SCANNED_ELEMENT},
    {ON_ARRAYS, "indexOf includes", BY_SEARCH, FL_COST_SCANNED_ELEMENT},
    {ON_TYPED_ARRAYS, "sort", BY_SORT, FL_COST_TYPED_COMPARISON},
    {ON_TYPED_ARRAYS, "fill", BY_THIS, FL_COST_SCANNED_ELEMENT},
    {ON_TYPED_ARRAYS, "set", BY_ARGUMENT, FL_COST_SCANNED_ELEMENT},
    {ON_STRINGS, "indexOf includes", BY_SEARCH, FL_COST_SCANNED_ELEMENT},
    {ON_STRINGS, "replace replaceAll match split", BY_THIS, FL_COST_TEXT_CHARACTER},
    {ON_MAPS, "get set has delete", BY_CALL, FL_COST_LOOKUP},
    {ON_SETS, "add has delete", BY_CALL, FL_COST_LOOKUP},
};

static double size_of(JSContext *ctx, JSValueConst value, JSValueConst length_key) {
    if (!JS_IsString(value) && !JS_IsObject(value))
        return 0;
    JSAtom atom = JS_ValueToAtom(ctx, length_key);
    JSValue length = JS_GetProperty(ctx, value, atom);
    JS_FreeAtom(ctx, atom);
    double size = JS_VALUE_GET_TAG(length) == JS_TAG_INT ? MAX(JS_VALUE_GET_INT(length), 0) : 0;
    fl_js_discard(ctx, length);
    return size;
}

static double searched(JSContext *ctx, double size, JSValueConst from, JSValueConst result) {
    double start = JS_VALUE_GET_TAG(from) == JS_TAG_INT ? MAX(JS_VALUE_GET_INT(from), 0) : 0;
    if (JS_IsBool(result)) /* it does not say where */
        return MAX(size - start, 0) / (JS_ToBool(ctx, result) ? 2 : 1);
    bool found = JS_VALUE_GET_TAG(result) == JS_TAG_INT && JS_VALUE_GET_INT(result) >= 0;
    return MAX((found ? JS_VALUE_GET_INT(result) : size) - start, 0);
}

enum { ORIGINAL, LENGTH_KEY };

/* No host call: to the user it is still the language's own function. */
static JSValue call_and_charge(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv, int row,
                               JSValue *data) {
    JSValue result = JS_Call(ctx, data[ORIGINAL], this_value, argc, argv);
    if (JS_IsException(result))
        return result;
    measure by = bulk[row].by;
    JSValueConst measured = by == BY_RESULT ? result : by == BY_ARGUMENT && argc ? argv[0] : this_value;
    double size = by == BY_CALL ? 1 : size_of(ctx, measured, data[LENGTH_KEY]);
    if (by == BY_SEARCH)
        size = searched(ctx, size, argc > 1 ? argv[1] : JS_UNDEFINED, result);
    else if (by == BY_SORT && size > 0)
        size *= ilogb(size);
    fl_loop_charge(fl_js_loop(ctx), bulk[row].cost, (size_t)size);
    fl_js_offer_sample(fl_js_script(ctx));
    if (!fl_loop_is_stopped(fl_js_loop(ctx)))
        return result;
    JS_FreeValue(ctx, result); /* the next interrupt may be thousands of such calls away */
    return fl_js_halt(ctx);
}

static JSValue prototype_of(JSContext *ctx, JSValueConst global, const char *name) {
    FL_LOCAL(constructor, JS_GetPropertyStr(ctx, global, name));
    return JS_GetPropertyStr(ctx, constructor, "prototype");
}

static void meter(JSContext *ctx, JSValueConst object, const char *name, int row) {
    FL_LOCAL(original, JS_GetPropertyStr(ctx, object, name));
    FL_LOCAL(length_key, JS_NewAtomString(ctx, "length"));
    JSValue data[] = {[ORIGINAL] = original, [LENGTH_KEY] = length_key};
    /* With a length above 0, QuickJS would pad the arguments. */
    JSValue metered = JS_NewCFunctionData(ctx, call_and_charge, 0, row, FL_COUNT_OF(data), data);
    JS_DefinePropertyValueStr(ctx, metered, "length", JS_GetPropertyStr(ctx, original, "length"),
                              JS_PROP_CONFIGURABLE);
    JS_DefinePropertyValueStr(ctx, metered, "name", JS_NewString(ctx, name), JS_PROP_CONFIGURABLE);
    JS_SetPropertyStr(ctx, object, name, metered);
}

void fl_js_meter_builtins(JSContext *ctx, JSValueConst global) {
    FL_LOCAL(bytes, prototype_of(ctx, global, "Uint8Array"));
    const JSValue holders[HOLDER_COUNT] = {
        [ON_JSON] = JS_GetPropertyStr(ctx, global, "JSON"),
        [ON_MATH] = JS_GetPropertyStr(ctx, global, "Math"),
        [ON_ARRAYS] = prototype_of(ctx, global, "Array"),
        [ON_TYPED_ARRAYS] = JS_GetPrototype(ctx, bytes),
        [ON_STRINGS] = prototype_of(ctx, global, "String"),
        [ON_MAPS] = prototype_of(ctx, global, "Map"),
        [ON_SETS] = prototype_of(ctx, global, "Set"),
    };
    for (int row = 0; row < (int)FL_COUNT_OF(bulk); row++) {
        g_auto(GStrv) names = g_strsplit(bulk[row].names, " ", -1);
        for (char **name = names; *name; name++)
            meter(ctx, holders[bulk[row].on], *name, row);
    }
    for (int i = 0; i < HOLDER_COUNT; i++)
        JS_FreeValue(ctx, holders[i]);
}
