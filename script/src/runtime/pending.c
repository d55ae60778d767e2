/* Names the work that is still waiting, for a run that was cut short. */
#include "runtime/runtime.h"

/* Finding a job's line takes a microsecond, and a flood can leave millions. */
enum { MOST_GROUPS = 4, MOST_JOBS = 10000 };

typedef struct {
    const fl_js_job_kind *kind;
    fl_js_place place;
    size_t count;
} job_group;

/* A posted task or a file operation is one of our objects, which holds the callback. */
static JSValueConst function_in_fields(JSContext *ctx, JSValueConst value) {
    const fl_js_interface *interface = fl_js_interface_of(value);
    for (const fl_js_field *field = interface ? interface->fields : NULL; field && field->offset; field++) {
        const void *member = (char *)fl_js_unwrap(value, interface) + field->offset;
        if (field->type == FL_JS_VALUE && JS_IsFunction(ctx, *(const JSValue *)member))
            return *(const JSValue *)member;
    }
    return value;
}

JSValueConst fl_js_function_of_job(const fl_js_job *job) {
    JSContext *ctx = job->script->ctx;
    for (int i = 0; i < job->count; i++) {
        JSValueConst function = function_in_fields(ctx, job->values[i]);
        if (fl_js_place_of_function(ctx, function).source)
            return function;
    }
    return JS_UNDEFINED;
}

static fl_js_place place_of_job(JSContext *ctx, const fl_js_job *job) {
    return fl_js_place_of_function(ctx, fl_js_function_of_job(job));
}

static bool add_to_group(job_group *groups, const fl_js_job *job, fl_js_place place) {
    for (job_group *group = groups; group < groups + MOST_GROUPS; group++) {
        if (!group->kind)
            *group = (job_group){job->kind, place, 0};
        if (group->kind == job->kind && group->place.source == place.source &&
            group->place.line == place.line)
            return ++group->count;
    }
    return false;
}

void fl_script_describe_pending(fl_script *script, char *text, size_t size) {
    job_group groups[MOST_GROUPS] = {0};
    size_t seen = 0, others = 0;
    for (const fl_js_job_link *link = script->jobs.next; link != &script->jobs; link = link->next) {
        const fl_js_job *job = (const fl_js_job *)link;
        if (!job->running)
            others += ++seen > MOST_JOBS || !add_to_group(groups, job, place_of_job(script->ctx, job));
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (const job_group *group = groups; group < groups + MOST_GROUPS && group->kind; group++) {
        g_string_append(list, list->len ? ", " : "");
        if (group->count > 1)
            g_string_append_printf(list, "%zu x ", group->count);
        g_string_append(list, group->kind->name);
        if (group->place.source)
            g_string_append_printf(list, " (%s:%d)", group->place.source->name, group->place.line);
    }
    if (others)
        g_string_append_printf(list, " and %zu more", others);
    g_strlcpy(text, list->str, size);
}
