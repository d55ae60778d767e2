/* A slice is written when it begins, with blanks for its duration, which are filled in when it ends. So a
 * parent stands before its children, and that is how readers nest slices that share a microsecond. */
#include "views/trace_file.h"

#include "json_values.h"
#include "output.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

/* DevTools reads a trace as one string, and V8's longest has 512 MiB. */
#define MOST_MIB 256
/* DevTools takes a time of 0 for none. */
#define ORIGIN_US 1000000
/* Readers put whatever lies at a slice's very end into the next one. So a slice ends a microsecond after the
 * last thing in it, as long as that leaves the main thread no further than this from its true time. */
#define MOST_SHIFT FL_US(4)
#define BLANK_DURATION "0               "

enum { BUFFER_BYTES = 1 << 18, LONGEST_TEXT = 1000 };

typedef struct {
    size_t blank_at; /* in the file */
    json_int_t start;
} open_slice;

struct trace_file {
    const char *path;
    FILE *draft;
    GString *buffer;
    size_t flushed;
    GArray *slices;
    fl_time latest, least_end; /* of the main thread's events, and of its open slices */
    const char *separator;
    bool is_full;
    int error;
};

trace_file *trace_file_open(const char *path) {
    FILE *draft = output_draft(path);
    if (!draft)
        return NULL;
    trace_file *t = g_new(trace_file, 1);
    *t = (trace_file){path, draft, g_string_new("{\"traceEvents\":["),
                      .slices = g_array_new(false, false, sizeof(open_slice)), .separator = "\n"};
    return t;
}

bool trace_file_takes_more(const trace_file *t) {
    return !t->is_full && !t->error;
}

json_int_t trace_time(fl_time time) {
    return ORIGIN_US + time / 1000;
}

json_t *trace_text(const char *text) {
    return text ? json_text(text, strnlen(text, LONGEST_TEXT)) : json_string("");
}

static void write_at(trace_file *t, size_t place, const char *bytes, size_t size) {
    for (size_t done = 0; done < size && !t->error;) {
        ssize_t written = pwrite(fileno(t->draft), bytes + done, size - done, (off_t)(place + done));
        t->error = written < 0 ? errno : 0;
        done += (size_t)MAX(written, 0);
    }
}

static void flush(trace_file *t) {
    write_at(t, t->flushed, t->buffer->str, t->buffer->len);
    t->flushed += t->buffer->len;
    g_string_truncate(t->buffer, 0);
}

static void start_event(trace_file *t, trace_thread thread, fl_time time) {
    char start[80];
    snprintf(start, sizeof start, "%s{\"pid\":1,\"tid\":%d,\"ts\":%" JSON_INTEGER_FORMAT ",", t->separator,
             thread, trace_time(time));
    g_string_append(t->buffer, start);
    t->separator = ",\n";
}

static fl_time place_on_main(trace_file *t, fl_time time) {
    t->latest = fl_later(t->latest, time);
    t->least_end = t->latest - t->latest % FL_US(1) + FL_US(1);
    return t->latest;
}

static void append_kind(trace_file *t, trace_kind kind, const char *rest) {
    const char *parts[] = {"\"cat\":\"", kind.category, "\",\"name\":\"", kind.name, "\",", rest};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append(t->buffer, parts[i]);
}

static void end_event(trace_file *t) {
    g_string_append_c(t->buffer, '}');
    if (t->buffer->len < BUFFER_BYTES)
        return;
    flush(t);
    if (t->flushed >= ((size_t)MOST_MIB << 20) - 2 * (size_t)BUFFER_BYTES) {
        trace_end(t, 0, t->latest);
        t->is_full = true;
    }
}

static void end_with_arguments(trace_file *t, const json_t *arguments) {
    g_string_append(t->buffer, arguments ? ",\"args\":" : ",\"args\":{}");
    if (arguments && !json_write(t->buffer, arguments, JSON_COMPACT | JSON_REAL_PRECISION(9)))
        t->error = ENOMEM;
    end_event(t);
}

void trace_custom(trace_file *t, trace_thread thread, fl_time time, json_t *members) {
    if (trace_file_takes_more(t)) {
        start_event(t, thread, time);
        if (!json_write(t->buffer, members, JSON_COMPACT | JSON_EMBED))
            t->error = ENOMEM;
        end_event(t);
    }
    json_decref(members);
}

void trace_name_thread(trace_file *t, trace_thread thread, const char *name) {
    trace_custom(t, thread, 0,
                 json_pack("{ss ss ss s{ss}}", "cat", "__metadata", "name", "thread_name", "ph", "M", "args",
                           "name", name));
}

void trace_instant(trace_file *t, trace_thread thread, trace_kind kind, fl_time time, json_t *arguments) {
    if (trace_file_takes_more(t)) {
        start_event(t, thread, thread == TRACE_MAIN ? place_on_main(t, time) : time);
        append_kind(t, kind, "\"ph\":\"I\",\"s\":\"t\"");
        end_with_arguments(t, arguments);
    }
    json_decref(arguments);
}

void trace_arrow(trace_file *t, const char *category, json_int_t id, bool is_head, fl_time time) {
    if (!trace_file_takes_more(t))
        return;
    start_event(t, TRACE_MAIN, place_on_main(t, time));
    append_kind(t, (trace_kind){category, "Scheduled"},
                is_head ? "\"ph\":\"f\",\"bp\":\"e\"" : "\"ph\":\"s\"");
    g_string_append_printf(t->buffer, ",\"id\":%" JSON_INTEGER_FORMAT, id);
    end_with_arguments(t, NULL);
}

size_t trace_begin(trace_file *t, trace_kind kind, fl_time time, json_t *arguments) {
    size_t depth = t->slices->len;
    if (trace_file_takes_more(t)) {
        start_event(t, TRACE_MAIN, place_on_main(t, time));
        append_kind(t, kind, "\"ph\":\"X\",\"dur\":");
        open_slice slice = {t->flushed + t->buffer->len, trace_time(t->latest)};
        g_array_append_val(t->slices, slice);
        g_string_append(t->buffer, BLANK_DURATION);
        end_with_arguments(t, arguments);
    }
    json_decref(arguments);
    return depth;
}

void trace_end(trace_file *t, size_t depth, fl_time time) {
    for (guint count; (count = t->slices->len) > depth; g_array_set_size(t->slices, count - 1)) {
        const open_slice *slice = &g_array_index(t->slices, open_slice, count - 1);
        t->latest =
            fl_later(t->latest, t->least_end - time <= MOST_SHIFT ? fl_later(time, t->least_end) : time);
        char digits[sizeof BLANK_DURATION]; /* the clock's whole range has no more */
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, trace_time(t->latest) - slice->start);
        if (slice->blank_at < t->flushed)
            write_at(t, slice->blank_at, digits, strlen(digits));
        else
            g_string_overwrite(t->buffer, slice->blank_at - t->flushed, digits);
    }
}

exit_code trace_file_finish(trace_file *t, fl_time end) {
    trace_end(t, 0, end);
    g_string_append(t->buffer, "\n]}\n");
    flush(t);
    if (t->error ? !output_refuse(t->path, g_strerror(t->error)) : !output_publish(t->path, t->draft))
        return EXIT_USAGE;
    if (t->is_full)
        say("the trace ends after %.3f s of the run, at its limit of %d MiB", fl_to_ms(t->latest) / 1000,
            MOST_MIB);
    return t->is_full ? EXIT_LIMIT : EXIT_FINISHED;
}

void trace_file_close(trace_file *t) {
    if (!t)
        return;
    fclose(t->draft);
    g_string_free(t->buffer, true);
    g_array_unref(t->slices);
    g_free(t);
}
