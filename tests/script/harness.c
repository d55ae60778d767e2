#include "script/harness.h"

#include <frameloop/window.h>

#include <glib.h>

static GString *streams[FL_STREAM_NOTICE + 1];
static char pending[512];

static void record(fl_stream stream, const char *text, size_t length, void *data) {
    const run_options *options = data;
    if (options->on_log && stream == FL_STREAM_OUT) {
        g_autofree char *line = g_strndup(text, length);
        options->on_log(line);
        return;
    }
    g_string_append_len(streams[stream], text, (gssize)length);
    if (stream == FL_STREAM_NOTICE)
        g_string_append_c(streams[stream], '\n');
}

static const char *joined(GString *lines) {
    if (g_str_has_suffix(lines->str, "\n"))
        g_string_truncate(lines, lines->len - 1);
    return g_strdelimit(lines->str, "\n", '|');
}

static fl_status play(fl_loop *loop, fl_document *document, fl_time duration) {
    fl_run_options run = {.limit = duration ? duration : FL_SECONDS(60),
                          .longest_sleep = duration ? FL_NEVER : FL_SECONDS(1)};
    return document ? fl_document_run(document, &run)
                    : fl_loop_run_within(loop, run.limit, run.longest_sleep);
}

run_result run_with(run_options options, const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
        streams[i] = streams[i] ? g_string_truncate(streams[i], 0) : g_string_new(NULL);
    const fl_profile *profile = fl_profile_find(options.profile ? options.profile : "chromium");
    fl_loop *loop;
    fl_files *files;
    fl_document *document = NULL;
    fl_script *script;
    assert_non_null(profile);
    assert_int_equal(fl_loop_create(&(fl_loop_options){.profile = profile}, &loop), FL_OK);
    assert_int_equal(fl_files_create(".", &files), FL_OK);
    if (!fl_loop_profile(loop)->phases.enabled)
        assert_int_equal(fl_document_create(loop, NULL, &document), FL_OK);
    fl_script_options chosen = {
        document,        files,           options.seed, options.task_limit, options.memory_limit,
        .write = record, .data = &options};
    assert_int_equal(fl_script_create(loop, &chosen, &script), FL_OK);

    g_autofree char *name = g_strdup(options.name ? options.name : "main.js"), *text = g_strdup(code);
    g_autofree char *address = g_canonicalize_filename(name, NULL);
    assert_int_equal(fl_script_start(script, &(fl_file){address, name, text, .size = strlen(text)}), FL_OK);
    run_result result = {.status = play(loop, document, options.duration), .pending = pending};
    fl_script_describe_pending(script, pending, sizeof pending);
    result.exit_code = fl_script_exit_code(script);
    result.time = fl_loop_now(loop);
    result.out = joined(streams[FL_STREAM_OUT]);
    result.err = joined(streams[FL_STREAM_ERROR]);
    result.notices = joined(streams[FL_STREAM_NOTICE]);

    fl_script_destroy(script);
    fl_document_destroy(document);
    fl_files_destroy(files);
    fl_loop_destroy(loop);
    return result;
}

void check_prints(run_options options, const char *code, const char *expected, const char *file, int line) {
    run_result result = run_with(options, code);
    _assert_string_equal(result.err, "", file, line);
    _assert_string_equal(result.out, expected, file, line);
    _assert_int_equal(result.status, FL_OK, file, line);
}
