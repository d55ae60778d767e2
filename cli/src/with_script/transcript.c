#include "with_script/transcript.h"

static void add_line(transcript *t, fl_stream stream, const char *text, size_t length) {
    if (!t->lines) {
        t->lines = g_array_new(false, false, sizeof(transcript_line));
        t->texts = g_string_chunk_new(4096);
    }
    transcript_line line = {stream, g_string_chunk_insert_len(t->texts, text, (gssize)length), length};
    g_array_append_val(t->lines, line);
    t->size += sizeof line;
}

static void end_line(transcript *t, fl_stream stream) {
    add_line(t, stream, t->unended[stream]->str, t->unended[stream]->len);
    g_string_truncate(t->unended[stream], 0);
}

void transcript_write(fl_stream stream, const char *text, size_t length, void *self) {
    transcript *t = self;
    if (stream == FL_STREAM_NOTICE) { /* kept past the limit, since it may say why the run ended */
        add_line(t, stream, text, length);
        return;
    }
    if (!t->unended[stream])
        t->unended[stream] = g_string_new(NULL);
    for (const char *end = text + length; text < end && !t->is_cut;) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        size_t part = (size_t)((line_end ? line_end : end) - text);
        t->size += part;
        t->is_cut = t->size > (size_t)TRANSCRIPT_LIMIT_MIB << 20;
        if (t->is_cut)
            return;
        g_string_append_len(t->unended[stream], text, (gssize)part);
        if (line_end)
            end_line(t, stream);
        text = line_end ? line_end + 1 : end;
    }
}

void transcript_end(transcript *t) {
    for (fl_stream stream = FL_STREAM_OUT; stream <= FL_STREAM_ERROR; stream++)
        if (t->unended[stream] && t->unended[stream]->len)
            end_line(t, stream);
}

size_t transcript_count(const transcript *t) {
    return t->lines ? t->lines->len : 0;
}

const transcript_line *transcript_at(const transcript *t, size_t index) {
    return &g_array_index(t->lines, transcript_line, index);
}

json_t *transcript_json(const transcript *t, fl_stream stream) {
    json_t *list = json_array();
    for (size_t i = 0; i < transcript_count(t); i++) {
        const transcript_line *line = transcript_at(t, i);
        if (line->stream == stream)
            list = json_append(list, json_text(line->text, line->length));
    }
    return list;
}

void transcript_say_messages(const transcript *t) {
    for (size_t i = 0; i < transcript_count(t); i++)
        if (transcript_at(t, i)->stream == FL_STREAM_NOTICE)
            say("%s", transcript_at(t, i)->text);
    if (t->is_cut)
        say("what the program wrote after %d MiB is left out", TRANSCRIPT_LIMIT_MIB);
}

void transcript_release(transcript *t) {
    if (t->lines) {
        g_array_unref(t->lines);
        g_string_chunk_free(t->texts);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(t->unended); i++)
        if (t->unended[i])
            g_string_free(t->unended[i], true);
    *t = (transcript){0};
}
