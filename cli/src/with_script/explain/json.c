/* The rows as JSON, with nothing folded. They are written one at a time, since a run may have a million. */
#include "interrupt.h"
#include "with_script/explain/rows.h"

#include <stdio.h>

enum { VERSION = 1 };

static json_t *place_of(story_place place) {
    return place.file ? json_pack("{s:o, s:i}", "file", json_words(place.file->name), "line", place.line)
                      : json_null();
}

static json_t *origin_of(const GArray *rows, const row *r, const story_entry *entry) {
    const row *owner = r->queued_in ? row_at(rows, r->queued_in - 1) : NULL;
    return json_pack("{s:f, s:o, s:b, s:o}", "at_ms", fl_to_ms(entry->queued), "place",
                     place_of(entry->queued_at), "exact", entry->is_direct && entry->queued_at.file, "row",
                     owner ? json_integer(r->queued_in - 1) : json_null());
}

static json_t *members_of_work(const GArray *rows, const row *r) {
    const story_step *step = r->step;
    const story_entry *entry = row_entry(r);
    bool is_task = r->kind == ROW_TASK;
    return json_pack("{s:o*, s:s*, s:s*, s:o, s:f, s:f, s:o, s:o*, s:o*}", "number",
                     r->number ? json_integer(r->number) : NULL, "source",
                     is_task ? fl_source_name((fl_source)step->source) : NULL, "phase",
                     step->phase >= 0 && (is_task || !r->depth) ? fl_phase_name((fl_phase)step->phase) : NULL,
                     "label", json_words(step->label), "at_ms", fl_to_ms(step->time), "duration_ms",
                     fl_to_ms(r->duration), "place", place_of(row_place(r)), "due_ms",
                     entry && entry->due ? json_real(fl_to_ms(entry->due)) : NULL, "queued",
                     entry ? origin_of(rows, r, entry) : NULL);
}

static json_t *members_of(const GArray *rows, const row *r) {
    if (r->kind == ROW_NOTE)
        return json_pack("{s:s, s:o}", "rule", r->rule, "text", json_words(r->note));
    if (r->kind != ROW_LOG)
        return members_of_work(rows, r);
    return json_pack("{s:s, s:o, s:o, s:o}", "stream", r->line->stream == FL_STREAM_OUT ? "stdout" : "stderr",
                     "text", json_text(r->line->text, r->line->length), "at_ms",
                     r->is_late ? json_null() : json_real(fl_to_ms(r->step->time)), "place",
                     place_of(row_place(r)));
}

/* Takes the value. An error of the stream shows when the command ends. */
static bool print_value(const char *before, json_t *value) {
    g_autoptr(GString) text = g_string_new(before);
    bool is_whole = json_write(text, value, JSON_REAL_PRECISION(15));
    json_decref(value);
    if (is_whole)
        fputs(text->str, stdout);
    return is_whole;
}

static bool print_lines(const story *s, const char *key, fl_stream stream) {
    const transcript *output = story_output(s);
    bool fits = true;
    printf(",\n  \"%s\": [", key);
    for (size_t i = 0, count = 0; i < transcript_count(output) && fits; i++) {
        const transcript_line *line = transcript_at(output, i);
        if (line->stream == stream)
            fits = print_value(count++ ? ", " : "", json_text(line->text, line->length));
    }
    putchar(']');
    return fits;
}

static bool print_rows(const GArray *rows) {
    bool fits = true;
    printf(",\n  \"rows\": [");
    for (size_t i = 0; i < rows->len && fits; i++) {
        const row *r = row_at(rows, i);
        json_t *item = json_pack("{s:s, s:i}", "kind", row_kind_name(r->kind), "depth", r->depth);
        json_auto_t *members = members_of(rows, r);
        fits = json_object_update(item, members) == 0;
        fits &= print_value(i ? ",\n    " : "\n    ", item);
    }
    puts("\n  ]\n}");
    return fits;
}

bool explain_print_json(const story *s, const GArray *rows, int code) {
    return print_value("{\n  \"version\": ", json_integer(VERSION)) &&
           print_value(",\n  \"file\": ", json_words(story_file_at(s, 0)->name)) &&
           print_value(",\n  \"profile\": ", json_words(story_profile(s)->name)) &&
           print_value(",\n  \"exit_code\": ", json_integer(code)) &&
           print_value(",\n  \"complete\": ",
                       json_boolean(!story_is_cut(s) && !story_output(s)->is_cut && !interrupt_has_come())) &&
           print_lines(s, "output", FL_STREAM_OUT) && print_lines(s, "messages", FL_STREAM_NOTICE) &&
           print_rows(rows);
}
