/* The `fs` and `fs/promises` modules: each call in its three forms, and the time that it takes. */
#include "node/fs.h"
#include "node/waiting.h"
#include "web/abort.h"

#include <unistd.h>

/* Measured with files in the page cache. */
#define SYSTEM_CALL_TIME FL_US(2)
enum { BYTES_PER_MICROSECOND = 2000 };

static fl_time time_to_read(size_t bytes) {
    return FL_US((fl_time)bytes) / BYTES_PER_MICROSECOND;
}

typedef struct operation operation;
typedef void delivery(JSContext *ctx, operation *self);

/* A call that is on its way through the thread pool. */
struct operation {
    fl_js_object object;
    JSValue receiver; /* a callback, or the settlers of a promise */
    JSValue outcome, buffer, signal;
    delivery *deliver;
    fl_node_file_call which;
    size_t trips;
    fl_time latency; /* of the reading in each */
    bool failed;
};

static const fl_js_field operation_fields[] = {
    FL_PRIVATE(operation, receiver),
    FL_PRIVATE(operation, outcome),
    FL_PRIVATE(operation, buffer),
    FL_PRIVATE(operation, signal),
    {0},
};

static const fl_js_interface operation_interface = {
    .name = "FileOperation", .size = sizeof(operation), .fields = operation_fields};

static void set_outcome(JSContext *ctx, operation *self, JSValue result) {
    self->failed = JS_IsException(result);
    fl_js_replace(ctx, &self->outcome, self->failed ? JS_GetException(ctx) : result);
}

static void take_trip(JSContext *ctx, void *data) {
    static const fl_js_job_kind kind = {.name = "a file operation", .run = fl_node_run_step};
    operation *self = data;
    const fl_js_signal *signal = fl_js_unwrap(self->signal, &fl_js_signal_interface);
    if (signal && signal->aborted && self->trips > 1) { /* the file has still to be closed */
        set_outcome(ctx, self, fl_node_throw_aborted(ctx, self->signal));
        self->trips = 1;
    }
    if (self->trips--)
        fl_node_post_step(ctx, &kind, FL_SOURCE_IO, fl_node_use_thread_pool(ctx) + self->latency, take_trip,
                          self);
    else
        self->deliver(ctx, self);
}

/* False, with the exception pending, if the arguments were refused. */
static bool begin(JSContext *ctx, fl_node_file_call which, fl_node_file_request request, delivery *deliver,
                  JSValueConst receiver) {
    operation *self = fl_js_new(ctx, &operation_interface, JS_UNDEFINED);
    if (!self)
        return false;
    FL_LOCAL(kept, fl_js_value_of(self));
    JSValue result = fl_node_perform(ctx, which, &request);
    self->buffer = request.buffer;
    self->signal = request.signal;
    if (!request.trips)
        return false;
    set_outcome(ctx, self, result);
    self->receiver = JS_DupValue(ctx, receiver);
    self->deliver = deliver;
    self->which = which;
    self->trips = request.trips;
    self->latency = time_to_read(request.bytes / request.trips);
    take_trip(ctx, self);
    return true;
}

static JSValue perform_now(JSContext *ctx, fl_node_file_call which, int argc, JSValueConst *argv) {
    fl_node_file_request request = {.argc = argc, .argv = argv};
    JSValue result = fl_node_perform(ctx, which, &request);
    JS_FreeValue(ctx, request.buffer);
    JS_FreeValue(ctx, request.signal);
    fl_loop_pass_time(fl_js_loop(ctx),
                      SYSTEM_CALL_TIME * (fl_time)request.trips + time_to_read(request.bytes));
    return result;
}

static FL_BINDING(call_sync) {
    return perform_now(ctx, (fl_node_file_call)call->magic, call->argc, call->argv);
}

static void call_back(JSContext *ctx, operation *self) {
    JSValue arguments[] = {self->failed ? self->outcome : JS_NULL, self->outcome, self->buffer};
    int count = self->failed || JS_IsUndefined(self->outcome) ? 1 : JS_IsUndefined(self->buffer) ? 2 : 3;
    if (JS_IsFunction(ctx, self->receiver))
        fl_js_call_back(ctx, self->receiver, JS_UNDEFINED, count, arguments);
}

bool fl_node_call_file(JSContext *ctx, fl_node_file_call which, int argc, JSValueConst *argv,
                       JSValue callback) {
    FL_LOCAL(kept, callback);
    return begin(ctx, which, (fl_node_file_request){.argc = argc, .argv = argv}, call_back, kept);
}

static FL_BINDING(call_with_callback) {
    JSValueConst callback = call->argc > 1 ? call->argv[call->argc - 1] : JS_UNDEFINED;
    bool may_have_none = call->magic == FL_NODE_CLOSE && JS_IsUndefined(callback);
    if (!may_have_none && !fl_node_require_callback(ctx, callback))
        return JS_EXCEPTION;
    bool begun = fl_node_call_file(ctx, (fl_node_file_call)call->magic, call->argc - (call->argc > 1),
                                   call->argv, JS_DupValue(ctx, callback));
    return begun ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(exists_sync) {
    JSValue result = perform_now(ctx, FL_NODE_ACCESS, MIN(call->argc, 1), call->argv);
    fl_js_discard(ctx, result);
    return JS_NewBool(ctx, !JS_IsException(result));
}

static void tell_existence(JSContext *ctx, operation *self) {
    JSValue found = JS_NewBool(ctx, !self->failed);
    fl_js_call_back(ctx, self->receiver, JS_UNDEFINED, 1, &found);
}

static FL_BINDING(exists) {
    if (!fl_node_require_callback(ctx, FL_ARG(1)))
        return JS_EXCEPTION;
    fl_node_file_request request = {.argc = 1, .argv = call->argv};
    if (begin(ctx, FL_NODE_ACCESS, request, tell_existence, FL_ARG(1)))
        return JS_UNDEFINED;
    fl_js_discard(ctx, JS_EXCEPTION);
    JSValue found = JS_FALSE;
    return fl_js_call_in(ctx, FL_ARG(1), JS_UNDEFINED, 1, &found);
}

static JSValue promised_value(JSContext *ctx, const operation *self);

static void settle(JSContext *ctx, operation *self) {
    fl_js_settle(ctx, self->receiver,
                 self->failed ? JS_Throw(ctx, JS_DupValue(ctx, self->outcome)) : promised_value(ctx, self));
}

static JSValue promise_for(JSContext *ctx, int which, int argc, JSValueConst *argv) {
    FL_LOCAL(settlers, JS_UNDEFINED);
    JSValue promise = fl_js_promise(ctx, &settlers);
    fl_node_file_request request = {.argc = argc, .argv = argv, .is_for_promise = true};
    if (!begin(ctx, (fl_node_file_call)which, request, settle, settlers))
        fl_js_settle(ctx, settlers, JS_EXCEPTION);
    return promise;
}

typedef struct {
    fl_js_object object;
    double descriptor;
} file_handle;

static FL_BINDING(call_on_handle) {
    file_handle *self = call->self;
    JSValue arguments[] = {JS_NewFloat64(ctx, self->descriptor), FL_ARG(0), FL_ARG(1), FL_ARG(2), FL_ARG(3)};
    if (call->magic == FL_NODE_CLOSE && self->descriptor < 0)
        return fl_js_settled(ctx, JS_UNDEFINED);
    if (call->magic == FL_NODE_CLOSE)
        self->descriptor = -1;
    return promise_for(ctx, call->magic, FL_COUNT_OF(arguments), arguments);
}

static const fl_js_member handle_members[] = {
    FL_METHOD("read", 0, call_on_handle, FL_NODE_READ),
    FL_METHOD("readFile", 0, call_on_handle, FL_NODE_READ_FILE),
    FL_METHOD("stat", 0, call_on_handle, FL_NODE_FSTAT),
    FL_METHOD("close", 0, call_on_handle, FL_NODE_CLOSE),
    {0},
};

static const fl_js_interface handle_interface = {
    .name = "FileHandle",
    .size = sizeof(file_handle),
    .fields = (const fl_js_field[]){FL_FIELD("fd", NUMBER, file_handle, descriptor), {0}},
    .members = handle_members,
};

static JSValue promised_value(JSContext *ctx, const operation *self) {
    if (self->which == FL_NODE_OPEN) {
        file_handle *handle = fl_js_new(ctx, &handle_interface, JS_UNDEFINED);
        if (handle)
            handle->descriptor = JS_VALUE_GET_INT(self->outcome);
        return fl_js_value_of(handle);
    }
    if (self->which != FL_NODE_READ)
        return JS_DupValue(ctx, self->outcome);
    JSValue result = JS_NewObject(ctx);
    fl_js_put(ctx, result, "bytesRead", JS_DupValue(ctx, self->outcome));
    fl_js_put(ctx, result, "buffer", JS_DupValue(ctx, self->buffer));
    return result;
}

static FL_BINDING(call_for_promise) {
    return promise_for(ctx, call->magic, call->argc, call->argv);
}

/* The magic says whether it has to give a promise. */
static FL_BINDING(refuse_write) {
    JSValue refusal = fl_node_refuse_write(ctx, call->member->name);
    return call->magic ? fl_js_settled(ctx, refusal) : refusal;
}

/* Programs log in this way to keep out of the loop. */
static FL_BINDING(write_sync) {
    int descriptor = JS_VALUE_GET_TAG(FL_ARG(0)) == JS_TAG_INT ? JS_VALUE_GET_INT(FL_ARG(0)) : -1;
    if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO)
        return refuse_write(ctx, call);
    return fl_node_print(ctx, descriptor == STDOUT_FILENO ? FL_STREAM_OUT : FL_STREAM_ERROR, FL_ARG(1),
                         JS_UNDEFINED);
}

#define CALLS_ON_PATHS(X)                                                                 \
    X("readFile", FL_NODE_READ_FILE), X("stat", FL_NODE_STAT), X("lstat", FL_NODE_LSTAT), \
        X("readdir", FL_NODE_READDIR), X("access", FL_NODE_ACCESS), X("open", FL_NODE_OPEN)
#define CALLS_ON_DESCRIPTORS(X) X("read", FL_NODE_READ), X("fstat", FL_NODE_FSTAT), X("close", FL_NODE_CLOSE)
#define WRITING_CALLS(X)                                                                                  \
    X("appendFile"), X("chmod"), X("chown"), X("copyFile"), X("cp"), X("link"), X("mkdir"), X("mkdtemp"), \
        X("rename"), X("rm"), X("rmdir"), X("symlink"), X("truncate"), X("unlink"), X("utimes"),          \
        X("writeFile")

#define PLAIN_FORMS(name, which) \
    FL_METHOD(name, 0, call_with_callback, which), FL_METHOD(name "Sync", 0, call_sync, which)
#define PROMISE_FORM(name, which) FL_METHOD(name, 0, call_for_promise, which)
#define PLAIN_REFUSALS(name) \
    FL_METHOD(name, 0, refuse_write, false), FL_METHOD(name "Sync", 0, refuse_write, false)
#define PROMISE_REFUSAL(name) FL_METHOD(name, 0, refuse_write, true)

static JSValue with_constants(JSContext *ctx, const fl_js_member *functions) {
    static const fl_js_member constants[] = {
        FL_CONSTANT("F_OK", F_OK), FL_CONSTANT("R_OK", R_OK),  FL_CONSTANT("W_OK", W_OK),
        FL_CONSTANT("X_OK", X_OK), FL_CONSTANT("O_RDONLY", 0), {0},
    };
    JSValue exports = fl_js_object_with(ctx, functions);
    fl_js_put(ctx, exports, "constants", fl_js_object_with(ctx, constants));
    return exports;
}

JSValue fl_node_fs_module(JSContext *ctx) {
    static const fl_js_member regular[] = {
        CALLS_ON_PATHS(PLAIN_FORMS), CALLS_ON_DESCRIPTORS(PLAIN_FORMS), WRITING_CALLS(PLAIN_REFUSALS), {0}};
    static const fl_js_member others[] = {
        FL_METHOD("exists", 0, exists, 0),
        FL_METHOD("existsSync", 0, exists_sync, 0),
        FL_METHOD("createReadStream", 0, fl_node_create_read_stream, 0),
        FL_METHOD("createWriteStream", 0, refuse_write, false),
        FL_METHOD("write", 0, refuse_write, false),
        FL_METHOD("writeSync", 0, write_sync, false),
        {0},
    };
    JSValue exports = with_constants(ctx, regular);
    fl_js_define(ctx, exports, others);
    fl_js_define_lazily(ctx, exports, "promises", fl_node_builtin, FL_NODE_SCHEME "fs/promises");
    return exports;
}

JSValue fl_node_fs_promises_module(JSContext *ctx) {
    static const fl_js_member functions[] = {
        CALLS_ON_PATHS(PROMISE_FORM), WRITING_CALLS(PROMISE_REFUSAL), {0}};
    return with_constants(ctx, functions);
}
