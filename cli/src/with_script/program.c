#include "with_script/program.h"

#include "interrupt.h"
#include "limits/guard.h"
#include "output.h"
#include "progress.h"

#include <frameloop/dom.h>

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define PAGES ".html .htm"

static bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    return fl_has_token(extensions, extension);
}

bool program_is_page(const program *p) {
    return has_extension(p->main.address, PAGES);
}

const char *program_page(const program *p) {
    return program_is_page(p) ? "a page" : NULL;
}

static void note_reading(const char *path, void *watch) {
    output_spare(path);
    if (watch)
        file_watch_add(path, watch);
}

exit_code program_open(program *p, const options *o, file_watch *watch) {
    *p = (program){0};
    if (!o->operand) {
        say("%s needs a file, or - for standard input", o->command);
        return EXIT_USAGE;
    }
    if (strcmp(o->operand, "-") != 0 && !has_extension(o->operand, ".js .mjs .cjs " PAGES)) {
        say("cannot run %s: the name must end in .js, .mjs, .cjs, .html or .htm", o->operand);
        return EXIT_USAGE;
    }
    if (!o->bundled)
        note_reading(o->operand, watch);
    if (o->bundled) {
        p->main = (fl_file){g_strdup(o->operand), g_strdup(o->operand), g_strdup(o->bundled),
                            .size = strlen(o->bundled)};
    } else if (!fl_file_read_named(o->operand, &p->main) || !fl_file_decode(&p->main)) {
        say("%s", p->main.problem);
        return p->main.error_number == EFBIG || p->main.error_number == ENOMEM ? EXIT_LIMIT : EXIT_USAGE;
    }
    /* A demo has no folder and reads nothing, and the working folder may be gone. */
    g_autofree char *own_folder = g_path_get_dirname(o->bundled ? "/" : p->main.address);
    const char *root = o->root ? o->root : own_folder;
    if (fl_files_create(root, &p->files) == FL_OK) {
        fl_files_watch(p->files, note_reading, watch);
        return EXIT_FINISHED;
    }
    say("cannot use %s as the root folder: %s", root, g_strerror(errno));
    return EXIT_USAGE;
}

void program_close(program *p) {
    fl_file_release(&p->main);
    fl_files_destroy(p->files);
}

typedef struct {
    bool is_terminal[2]; /* by fl_stream */
    bool is_live;        /* someone may be watching a pipe */
} console;

/* A terminal would obey a program's control characters. A pipe or a file gets its very bytes. */
static void write_output(fl_stream stream, const char *text, size_t length, void *data) {
    const console *c = data;
    if (stream == FL_STREAM_NOTICE) {
        say("%.*s", (int)length, text);
        return;
    }
    FILE *file = stream == FL_STREAM_OUT ? stdout : stderr;
    progress_hide();
    if (file == stderr)
        fflush(stdout);
    g_autofree char *safe = c->is_terminal[stream] ? printable(text, length, "\n\t") : NULL;
    fwrite(safe ? safe : text, 1, safe ? strlen(safe) : length, file);
    if (c->is_live)
        fflush(file);
}

typedef struct {
    rig *rig;
    bool has_syntax_error;
} error_reader;

static void note_uncaught(const char *text, void *data) {
    error_reader *errors = data;
    errors->has_syntax_error |= strstr(text, " SyntaxError: ") != NULL;
    if (errors->rig->hud)
        hud_show_error(errors->rig->hud, text);
}

static exit_code explain_stop(const fl_script *script, const fl_loop *loop, fl_status status) {
    if (fl_script_has_explained(script))
        return EXIT_LIMIT;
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
    if ((status != FL_OK || has_syntax_error || misfits) && !r->is_abandoned)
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

bool program_start_thread(pthread_t *thread, void *(*run)(void *data), void *data) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool has_started = pthread_attr_setstacksize(&attributes, FL_PAGE_STACK_BYTES) == 0 &&
                       pthread_create(thread, &attributes, run, data) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

int program_fingerprint(const program *p, const options *o) {
    return schedule_fingerprint(p->main.bytes, p->main.size, &o->loop, o->seed);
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

static int run_with(const program *p, rig *r, program_sink sink) {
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

int program_run(const program *p, rig *r) {
    console c = {{isatty(STDOUT_FILENO), isatty(STDERR_FILENO)},
                 r->window || fl_loop_clock(r->loop) == FL_CLOCK_REAL};
    return run_with(p, r, (program_sink){write_output, &c});
}

static void pass_on_message(const char *text, void *data) {
    const program_sink *sink = data;
    sink->write(FL_STREAM_NOTICE, text, strlen(text), sink->data);
}

int program_run_into(const program *p, rig *r, program_sink sink) {
    say_to(pass_on_message, &sink);
    int code = run_with(p, r, sink);
    say_to(NULL, NULL);
    return code;
}
