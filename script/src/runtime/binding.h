/* How C functions and structs become JavaScript functions and objects. Bindings are tables over thin
 * functions.
 *
 * A failed allocation in QuickJS's heap ends the run (heap.c), and QuickJS's own functions accept the
 * JS_EXCEPTION that it leaves behind. So a binding checks pointers, and the calls that can run a user's code.
 */
#ifndef FL_JS_BINDING_H
#define FL_JS_BINDING_H

#include "frameloop/script.h"

#include <glib.h>
#include <quickjs.h>

/* Locals that release themselves at the end of their block. They need `ctx` in scope. */

typedef struct {
    JSContext *ctx;
    JSValue *value;
} fl_js_value_guard;

typedef struct {
    JSContext *ctx;
    const char *text;
} fl_js_text_guard;

static inline void fl_js_drop_value(const fl_js_value_guard *guard) {
    JS_FreeValue(guard->ctx, *guard->value);
}

static inline void fl_js_drop_text(const fl_js_text_guard *guard) {
    JS_FreeCString(guard->ctx, guard->text);
}

#define FL_LOCAL(name, ...)       \
    JSValue name = (__VA_ARGS__); \
    __attribute__((cleanup(fl_js_drop_value), unused)) fl_js_value_guard name##_guard = {ctx, &(name)}

/* `value` as UTF-8, and its size as name_length. NULL if converting it threw. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the name is being declared */
#define FL_TEXT(name, value)                                        \
    size_t name##_length = 0;                                       \
    const char *name = JS_ToCStringLen(ctx, &name##_length, value); \
    __attribute__((cleanup(fl_js_drop_text), unused)) fl_js_text_guard name##_guard = {ctx, name}
/* NOLINTEND(bugprone-macro-parentheses) */

/* Functions. */

typedef struct fl_js_member fl_js_member;

typedef struct {
    fl_script *script;
    void *self;              /* the struct of `this`, for a member of an interface; checked already */
    JSValueConst this_value; /* new.target in a constructor */
    int argc;
    JSValueConst *argv;
    const fl_js_member *member;
    int magic;
    JSValue *data;                           /* a closure's */
    const struct fl_js_interface *interface; /* a constructor's */
} fl_js_call;

/* Methods, getters, setters, constructors and closures all have this shape. */
typedef JSValue fl_js_function(JSContext *ctx, const fl_js_call *call);
#define FL_BINDING(name) JSValue name(JSContext *ctx G_GNUC_UNUSED, const fl_js_call *call G_GNUC_UNUSED)
#define FL_ARG(index) ((index) < call->argc ? call->argv[index] : JS_UNDEFINED)

struct fl_js_member {
    const char *name; /* or "@@iterator", and so on */
    enum { FL_JS_METHOD, FL_JS_ACCESSOR, FL_JS_CONSTANT } kind;
    int least; /* fewer arguments are a TypeError */
    fl_js_function *run, *set;
    int magic;
};

/* A table of members ends with {0}. */
#define FL_METHOD(name, least, run, magic) \
    { name, FL_JS_METHOD, least, run, NULL, magic }
#define FL_GETTER(name, get, magic) \
    { name, FL_JS_ACCESSOR, 0, get, NULL, magic }
#define FL_ACCESSOR(name, get, set, magic) \
    { name, FL_JS_ACCESSOR, 0, get, set, magic }
/* Its value is read as unsigned. */
#define FL_CONSTANT(name, value) \
    { name, FL_JS_CONSTANT, 0, NULL, NULL, value }

/* The setter of a read-only property that a script may replace with a plain one of its own. */
FL_BINDING(fl_js_replace_property);
FL_BINDING(fl_js_do_nothing);

/* Puts functions that take any `this` on an object. */
void fl_js_define(JSContext *ctx, JSValueConst object, const fl_js_member *members);
JSValue fl_js_object_with(JSContext *ctx, const fl_js_member *members);
/* A function that gets copies of up to 6 values as `call->data`. */
JSValue fl_js_closure(JSContext *ctx, fl_js_function *run, int count, const JSValue *data);
/* A property whose value `make` gives on its first use. It keeps starting up quick. */
void fl_js_define_lazily(JSContext *ctx, JSValueConst object, const char *name,
                         JSValue (*make)(JSContext *ctx, const void *data), const void *data);

/* Interfaces. */

/* A member of an interface's struct. The collector knows every JSValue field; one with a name is also a
 * property. */
typedef struct {
    const char *name;
    size_t offset;
    enum {
        FL_JS_VALUE,  /* a JSValue, at first null; undefined if it has no name */
        FL_JS_STRING, /* a JSValue, at first "" */
        FL_JS_NUMBER, /* a double */
        FL_JS_BOOL,
    } type;
    bool writable;
} fl_js_field;

/* A table of fields ends with {0}. */
#define FL_FIELD(name, type, owner, member) \
    { name, offsetof(owner, member), FL_JS_##type, false }
#define FL_WRITABLE(name, type, owner, member) \
    { name, offsetof(owner, member), FL_JS_##type, true }
#define FL_PRIVATE(owner, member) FL_FIELD(NULL, VALUE, owner, member)

/* For an object whose properties come from C. A list has the first two, and a map some of the others. */
typedef struct {
    uint32_t (*count)(JSContext *ctx, void *self);
    JSValue (*item)(JSContext *ctx, void *self, uint32_t index);  /* below the count */
    JSValue (*get)(JSContext *ctx, void *self, const char *name); /* undefined if there is none */
    /* A NULL value deletes. It gives undefined, or false to leave an ordinary property to be made. */
    JSValue (*set)(JSContext *ctx, void *self, const char *name, const JSValue *value);
    JSValue (*keys)(JSContext *ctx, void *self); /* an array */
} fl_js_exotic;

/* A list's `length` and item(). */
extern const fl_js_member fl_js_list_members[];

#define FL_MIXINS(...) ((const fl_js_member *const[]){__VA_ARGS__, NULL})

typedef struct fl_js_interface {
    const char *name;
    const struct fl_js_interface *parent;
    size_t size;               /* of its struct, which begins with the parent's; 0: the parent's */
    fl_js_function *construct; /* NULL: "Illegal constructor" */
    int least;
    const fl_js_field *fields;
    const fl_js_member *members, *statics;
    const fl_js_member *const *mixins; /* more tables of members */
    const fl_js_exotic *exotic;
    /* All optional. The first two are called for each ancestor too; they must not run JavaScript, and other
     * objects may have been finalized before. */
    void (*mark)(JSRuntime *runtime, void *self, JS_MarkFunc *mark);
    void (*finalize)(JSRuntime *runtime, void *self);
    void (*prepare)(JSContext *ctx, JSValueConst prototype, JSValueConst constructor);
} fl_js_interface;

/* The start of every interface's struct. */
typedef struct {
    const fl_js_interface *interface;
    JSValue value; /* the object that owns the struct */
} fl_js_object;

/* A new object's zeroed struct; the caller owns its `value`. `new_target` may be undefined. NULL if it threw.
 */
void *fl_js_new(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target);
/* The same with a struct of any size, of which the caller sets all but the start before it allocates again.
 * `prototype` may be undefined. */
void *fl_js_new_blank(JSContext *ctx, const fl_js_interface *interface, JSValueConst prototype, size_t size);
/* The script's one object of this interface, made on first use, and so the place for a module's own state. */
void *fl_js_singleton(JSContext *ctx, const fl_js_interface *interface);
/* That object itself. It has the shape that fl_js_define_lazily() takes. */
JSValue fl_js_singleton_value(JSContext *ctx, const void *interface);
/* NULL if the value does not implement the interface. The second then throws a TypeError as well. */
void *fl_js_unwrap(JSValueConst value, const fl_js_interface *interface);
void *fl_js_require(JSContext *ctx, JSValueConst value, const fl_js_interface *interface);
/* The interface of one of our objects; NULL for any other value. */
const fl_js_interface *fl_js_interface_of(JSValueConst value);

/* Keeps an object alive for the sake of C code that will come back to it, or lets it go. Calls nest, and the
 * end of the script lets go of all. */
void fl_js_pin(JSContext *ctx, JSValueConst object, bool pinned);

JSValue fl_js_constructor(JSContext *ctx, const void *interface);
JSValue fl_js_prototype(JSContext *ctx, const fl_js_interface *interface);
/* Puts the constructors of a list that ends with NULL on an object. */
void fl_js_expose(JSContext *ctx, JSValueConst object, const fl_js_interface *const *interfaces);

/* Fills the named fields from a dictionary, as a constructor's init does. False if that threw. */
bool fl_js_read_fields(JSContext *ctx, void *self, JSValueConst dictionary);
/* A plain object with the named fields. */
JSValue fl_js_fields_object(JSContext *ctx, const void *self);
FL_BINDING(fl_js_fields_to_json);

/* Values. A function that takes a JSValue takes it over; a JSValueConst is borrowed. */

/* JS_EXCEPTION for NULL, which is what a function that makes a struct gives when it throws. */
static inline JSValue fl_js_value_of(const void *self) {
    return self ? ((const fl_js_object *)self)->value : JS_EXCEPTION;
}

/* A new reference to the object; null for NULL. */
static inline JSValue fl_js_retain(JSContext *ctx, const void *self) {
    return self ? JS_DupValue(ctx, fl_js_value_of(self)) : JS_NULL;
}

static inline void fl_js_replace(JSContext *ctx, JSValue *place, JSValue value) {
    JSValue old = *place;
    *place = value;
    JS_FreeValue(ctx, old);
}

static inline bool fl_js_is_nullish(JSValueConst value) {
    return JS_IsUndefined(value) || JS_IsNull(value);
}

/* A C pointer in a value that no script ever sees. JS_VALUE_GET_PTR() gives it back. */
static inline JSValue fl_js_pointer(const void *pointer) {
    return JS_MKPTR(JS_TAG_CATCH_OFFSET, (void *)pointer);
}

/* values.c */

/* A dictionary's member: undefined if the dictionary is null or undefined, a TypeError if it is no object. */
JSValue fl_js_option(JSContext *ctx, JSValueConst dictionary, const char *name);
/* These leave `*result` alone if the member is undefined, and give false if they threw. */
bool fl_js_option_bool(JSContext *ctx, JSValueConst dictionary, const char *name, bool *result);
bool fl_js_option_number(JSContext *ctx, JSValueConst dictionary, const char *name, double *result);
/* The index of a string in a list that ends with NULL; -1, having thrown a TypeError, if it is not there. */
int fl_js_choice(JSContext *ctx, JSValueConst value, const char *const *names, const char *what);
/* The same of a dictionary's member; `usual` if that is undefined. */
int fl_js_option_choice(JSContext *ctx, JSValueConst dictionary, const char *name, const char *const *names,
                        int usual);
/* Throws a TypeError and gives false unless it is a function. */
bool fl_js_require_function(JSContext *ctx, JSValueConst value, const char *what);

/* Takes over a string from malloc(); NULL is a failed allocation. */
JSValue fl_js_take_string(JSContext *ctx, char *text);
/* Copies of a string, to be released with g_free(); NULL for any other value. The second drops an exception.
 */
char *fl_js_copy_text(JSContext *ctx, JSValueConst value);
char *fl_js_take_text(JSContext *ctx, JSValue value);
uint32_t fl_js_length(JSContext *ctx, JSValueConst array);
void fl_js_push(JSContext *ctx, JSValueConst array, JSValue value);
/* The same for an array that is made for its first item. */
void fl_js_add_to_list(JSContext *ctx, JSValue *list, JSValueConst item);
JSValue fl_js_array(JSContext *ctx, int count, const JSValue *values);
/* The items of an iterable, in a new array. */
JSValue fl_js_list(JSContext *ctx, JSValueConst iterable);
JSValue fl_js_iterator_result(JSContext *ctx, JSValue value, bool done);
JSValue fl_js_invoke(JSContext *ctx, JSValueConst object, const char *method, int argc, JSValueConst *argv);
/* Milliseconds, with any fraction; NaN and what is negative are 0, and the rest is kept within range. */
fl_time fl_js_duration(double ms);

/* A promise, and its resolve and reject functions as one private value for fl_js_settle(). */
JSValue fl_js_promise(JSContext *ctx, JSValue *settlers);
/* Resolves with `result`, or rejects with the pending exception if that is JS_EXCEPTION. */
void fl_js_settle(JSContext *ctx, JSValueConst settlers, JSValue result);
/* A promise that is settled in that way already. */
JSValue fl_js_settled(JSContext *ctx, JSValue result);
/* promise.then(), whatever the script has done to it. Either handler may be undefined. */
JSValue fl_js_then(JSContext *ctx, JSValueConst promise, JSValue on_fulfilled, JSValue on_rejected);

/* properties.c */

/* The name may be that of a well-known symbol. */
JSValue fl_js_get(JSContext *ctx, JSValueConst object, const char *name);
/* As fl_js_take_text(), of a property of any value. */
char *fl_js_text_property(JSContext *ctx, JSValueConst object, const char *name);
/* Defines a plain property, whatever setters there may be. False if it threw, which an object of ours does
 * not. */
bool fl_js_put(JSContext *ctx, JSValueConst object, const char *name, JSValue value);
/* One that is not enumerable. */
bool fl_js_put_hidden(JSContext *ctx, JSValueConst object, const char *name, JSValue value);
/* Symbol.toStringTag */
void fl_js_put_tag(JSContext *ctx, JSValueConst object, const char *tag);
void fl_js_delete(JSContext *ctx, JSValueConst object, const char *name);

/* For g_auto(). All zero is empty. */
typedef struct {
    JSContext *ctx;
    JSPropertyEnum *items;
    uint32_t count;
} fl_js_keys;

/* `flags` are JS_GPN_ ones. False if it threw. */
bool fl_js_own_keys(JSContext *ctx, JSValueConst object, int flags, fl_js_keys *keys);
void fl_js_keys_release(fl_js_keys *keys);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fl_js_keys, fl_js_keys_release)

/* An own property's value, without running a getter: undefined for one, and if there is no such property. */
JSValue fl_js_own_value(JSContext *ctx, JSValueConst object, const char *name);
void fl_js_descriptor_release(JSContext *ctx, const JSPropertyDescriptor *descriptor);

/* builtins.c: the language's own, as they were before any script ran. */

/* clang-format off */
#define FL_JS_BUILTINS(X)                                                                                   \
    X(Array) X(ArrayBuffer) X(DataView) X(Date) X(Error) X(EvalError) X(Map) X(Object) X(Promise) X(Proxy)  \
    X(RangeError) X(ReferenceError) X(RegExp) X(Set) X(Symbol) X(SyntaxError) X(TypeError) X(URIError)      \
    X(Uint8Array) X(WeakMap) X(WeakRef) X(WeakSet)
/* clang-format on */

typedef enum {
#define X(name) FL_JS_##name,
    FL_JS_BUILTINS(X)
#undef X
        FL_JS_ARRAY_FROM,
    FL_JS_PROMISE_THEN,
    FL_JS_PARSE_INT,
    FL_JS_PARSE_FLOAT,
    FL_JS_BUILTIN_COUNT
} fl_js_builtin_id;

JSValueConst fl_js_builtin(JSContext *ctx, fl_js_builtin_id id);
/* The atom of a name, or of a well-known symbol such as "@@iterator". The caller frees it. */
JSAtom fl_js_atom(JSContext *ctx, const char *name);
JSValue fl_js_symbol_for(JSContext *ctx, const char *key);

#endif
