/* How a script sees time: Date, what a read of the clock costs, and frameloop.work(). */
#include "runtime/runtime.h"

#include <math.h>

/* The virtual clock starts at 2025-01-01T00:00:00Z. */
#define VIRTUAL_EPOCH_MS 1735689600000.0

/* A streak's call site is looked at after this many reads, and ever more rarely while it is no empty loop. */
enum { FIRST_LOOK = 8 };
/* A loop with a body may be counting its rounds, so its reads keep their price for this long. After that the
 * price doubles with every so many, to end a long wait in little of the host's time. */
enum { EXACT_READS = 1000000, READS_PER_DOUBLING = 100000 };
#define LONGEST_SKIP FL_US(100)

/* Moves the clock on to the next value that the script can tell from this one. */
static void skip_to_next_step(fl_script *script, fl_time step) {
    fl_time now = fl_loop_now(script->loop);
    step = fl_later(step, fl_earlier((now - script->streak.began) / 1000, LONGEST_SKIP));
    fl_loop_pass_time(script->loop, step - now % step);
}

void fl_js_hasten_spin(JSContext *ctx, fl_time step) {
    fl_script *script = fl_js_script(ctx);
    if (fl_loop_clock(script->loop) != FL_CLOCK_VIRTUAL)
        return;
    fl_js_streak *streak = &script->streak;
    if (!streak->reads || script->host_calls - streak->host_call > 1)
        *streak = (fl_js_streak){
            .next_look = FIRST_LOOK, .look_gap = FIRST_LOOK, .began = fl_loop_now(script->loop)};
    streak->host_call = script->host_calls;
    if (++streak->reads >= streak->next_look) {
        bool is_empty = fl_js_is_in_empty_spin(ctx);
        streak->look_gap = is_empty ? 1 : streak->look_gap * 2;
        streak->next_look = streak->reads + streak->look_gap;
        if (is_empty) {
            skip_to_next_step(script, step);
            return;
        }
    }
    if (streak->reads > EXACT_READS) {
        uint64_t doublings = MIN((streak->reads - EXACT_READS) / READS_PER_DOUBLING, 16);
        fl_loop_pass_time(script->loop, fl_earlier((fl_time)32 << doublings, LONGEST_SKIP));
    }
}

fl_time fl_js_read_clock(JSContext *ctx) {
    fl_js_hasten_spin(ctx, fl_js_script(ctx)->profile->clock_step);
    return fl_loop_read_clock(fl_js_loop(ctx));
}

double fl_js_timestamp(JSContext *ctx, fl_time time) {
    return fl_to_ms(time - time % fl_js_script(ctx)->profile->clock_step);
}

double fl_js_frame_timestamp(JSContext *ctx, fl_time time) {
    return fl_to_ms(time - time % fl_js_script(ctx)->profile->script.frame_stamp_step);
}

static FL_BINDING(date_now) {
    fl_js_hasten_spin(ctx, FL_MS(1));
    fl_loop_charge(call->script->loop, FL_COST_DATE_READ, 1);
    int64_t elapsed_ms = fl_loop_now(call->script->loop) / FL_MS(1);
    return JS_NewFloat64(ctx, call->script->epoch_ms + (double)elapsed_ms);
}

/* Only the present time is ours. QuickJS's own constructor does the rest. */
static FL_BINDING(construct_date) {
    JSValueConst original = call->script->builtins[FL_JS_Date];
    bool with_new = !JS_IsUndefined(call->this_value);
    if (with_new && call->argc)
        return JS_CallConstructor2(ctx, original, call->this_value, call->argc, call->argv);
    JSValue now = date_now(ctx, call);
    FL_LOCAL(date, JS_CallConstructor2(ctx, original, with_new ? call->this_value : original, 1, &now));
    return with_new ? JS_DupValue(ctx, date) : JS_ToString(ctx, date);
}

static void replace_date(JSContext *ctx, JSValueConst global) {
    static const fl_js_member constructor = FL_METHOD("Date", 0, construct_date, 0);
    static const fl_js_member statics[] = {FL_METHOD("now", 0, date_now, 0), {0}};
    JSValueConst original = fl_js_builtin(ctx, FL_JS_Date);
    JSValue date = fl_js_entry_function(ctx, (fl_js_entry){.member = &constructor}, "Date", 7,
                                        JS_CFUNC_constructor_or_func_magic);
    FL_LOCAL(prototype, JS_GetPropertyStr(ctx, original, "prototype"));
    if (!JS_IsObject(date) || !JS_IsObject(prototype)) {
        JS_FreeValue(ctx, date);
        return;
    }
    JS_SetConstructor(ctx, date, prototype);
    fl_js_define(ctx, date, statics);

    fl_js_put_hidden(ctx, date, "parse", JS_GetPropertyStr(ctx, original, "parse"));
    fl_js_put_hidden(ctx, date, "UTC", JS_GetPropertyStr(ctx, original, "UTC"));
    JS_SetPropertyStr(ctx, global, "Date", date);
}

/* On the real clock it takes the machine's time, which --task-limit bounds. */
static void work_in_slices(fl_script *script, fl_time duration) {
    fl_js_check_task_time(script);
    for (; duration > 0 && !fl_js_is_over(script); duration -= FL_LONG_TASK) {
        fl_work(script->loop, fl_earlier(duration, FL_LONG_TASK));
        fl_js_check_task_time(script);
    }
}

static FL_BINDING(work) {
    double ms;
    if (JS_ToFloat64(ctx, &ms, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (!(ms >= 0 && ms <= INT32_MAX))
        return JS_ThrowRangeError(ctx, "frameloop.work: the time must be from 0 to %d milliseconds",
                                  INT32_MAX);
    if (fl_loop_clock(call->script->loop) == FL_CLOCK_REAL)
        work_in_slices(call->script, fl_js_duration(ms));
    else
        fl_work(call->script->loop, fl_js_duration(ms));
    return fl_js_is_over(call->script) ? fl_js_halt(ctx) : JS_UNDEFINED;
}

void fl_js_install_clock(JSContext *ctx, JSValueConst global) {
    fl_script *script = fl_js_script(ctx);
    double real_epoch = floor((double)g_get_real_time() / 1000 - fl_to_ms(fl_loop_now(script->loop)));
    script->epoch_ms = fl_loop_clock(script->loop) == FL_CLOCK_REAL ? real_epoch : VIRTUAL_EPOCH_MS;
    replace_date(ctx, global);

    static const fl_js_member members[] = {FL_METHOD("work", 1, work, 0), {0}};
    fl_js_put_hidden(ctx, global, "frameloop", fl_js_object_with(ctx, members));
}
