/* One run of a program on a rig, from its script's creation to its exit code. */
#include "interrupt.h"
#include "limits/guard.h"
#include "output.h"
#include "with_script/program.h"

#include <sys/resource.h>

typedef struct {
    rig *rig;
    bool has_syntax_error;
} error_reader;

static void note_uncaught(const char *text, void *data) {
    error_reader *errors = data;
    errors->has_syntax_error |= strstr(text, "SyntaxError: ") != NULL;
    if (errors->rig->hud)
        hud_show_error(errors->rig->hud, text);
}

static exit_code explain_stop(const fl_script *script, const fl_loop *loop, fl_status status) {
    if (fl_script_has_explained(script))
        return EXIT_LIMIT;
    if (status == FL_ERROR_SYNTAX) /* the document has named the markup that it cannot read */
        return EXIT_USAGE;
    if (status != FL_ERROR_LIMIT)
        return exit_code_for(status);
    say("%s", fl_loop_status_text(loop));
    return EXIT_LIMIT;
}

static fl_status run_guarded(rig *r) {
    guarded_run run;
    guard_enter(&run, r->loop, r->options->task_limit);
    fl_status status = rig_run(r);
    guard_leave(&run);
    return status;
}

static int finish(fl_script *script, rig *r, fl_status status, bool has_syntax_error) {
    if (r->was_cut_short) {
        char pending[512];
        fl_script_describe_pending(script, pending, sizeof pending);
        rig_say_cut_short(r, pending);
    }
    bool has_ended = status == FL_OK && !r->window && !interrupt_has_come();
    bool misfits = has_ended && !schedule_has_fitted(&r->replay);
    if ((has_syntax_error || misfits) && !r->is_abandoned)
        output_note_failure();
    exit_code written = rig_write_outputs(r);
    if (status != FL_OK)
        return (int)explain_stop(script, r->loop, status);
    if (misfits)
        return EXIT_USAGE;
    int own = fl_script_exit_code(script); /* the figures of a program that has failed mean little */
    return written == EXIT_FINISHED || (written == EXIT_BUDGET && own) ? own : (int)written;
}

/* QuickJS needs 20 MiB to nest calls as deep as V8 does. The main thread's stack grows on demand, up to a
 * limit that can be raised to that of the page's own thread. */
static size_t make_room_for_calls(void) {
    struct rlimit limit = {0};
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < FL_PAGE_STACK_BYTES) {
        struct rlimit raised = {MIN(FL_PAGE_STACK_BYTES, limit.rlim_max), limit.rlim_max};
        limit = setrlimit(RLIMIT_STACK, &raised) == 0 ? raised : limit;
    }
    return MIN(limit.rlim_cur, FL_PAGE_STACK_BYTES) / 2;
}

static bool suits_schedule(const program *p, const options *o) {
    schedule s = o->schedule;
    if (!s.profile || s.fingerprint == ANY_PROGRAM || s.fingerprint == program_fingerprint(p, o))
        return true;
    s.fingerprint = ANY_PROGRAM;
    g_autofree char *text = schedule_text(&s);
    say("the schedule is for another program than this %s, or another --hz, --cpu-slowdown or --seed; "
        "--schedule %s tries it anyway",
        p->main.name, text);
    return false;
}

int program_run_with(const program *p, rig *r, program_sink sink) {
    if (!suits_schedule(p, r->options) && !r->window) /* a window stays open while its file is edited */
        return EXIT_USAGE;
    error_reader errors = {r, false};
    fl_script_options chosen = {
        .document = r->document,
        .files = p->files,
        .seed = r->options->seed,
        .task_limit = r->options->task_limit,
        .stack_limit = make_room_for_calls(),
        .write = sink.write,
        .data = sink.data,
        .uncaught = note_uncaught,
        .uncaught_data = &errors,
    };
    fl_script *script;
    fl_status status = fl_script_create(r->loop, &chosen, &script);
    if (status == FL_OK)
        status = fl_script_start(script, &p->main);
    int code = (int)exit_code_for(status);
    if (status == FL_OK) {
        status = run_guarded(r);
        code = finish(script, r, status, errors.has_syntax_error);
    }
    fl_script_destroy(script);
    return code;
}

static void pass_on_message(const char *text, void *data) {
    const program_sink *sink = data;
    sink->write(FL_STREAM_NOTICE, text, strlen(text), sink->data);
}

int program_run_into(const program *p, rig *r, program_sink sink) {
    say_to(pass_on_message, &sink);
    int code = program_run_with(p, r, sink);
    say_to(NULL, NULL);
    return code;
}
