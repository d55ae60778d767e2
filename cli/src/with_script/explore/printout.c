#include "with_script/explore/printout.h"

/* A line is read as text, a number, text, a number and so on. Either may be empty. */
typedef struct {
    const char *at, *end;
    uint64_t text, number; /* hashes of the last two */
} scanner;

static scanner scan(const transcript_line *line) {
    return (scanner){line->text, line->text + line->length, 0, 0};
}

static bool is_at_number(const scanner *s) {
    return s->at < s->end && (g_ascii_isdigit(*s->at) || ((*s->at == '-' || *s->at == '.') &&
                                                          s->at + 1 < s->end && g_ascii_isdigit(s->at[1])));
}

static bool advance(scanner *s) {
    bool has_more = s->at < s->end;
    s->text = s->number = 0;
    while (s->at < s->end && !is_at_number(s))
        s->text = hash_number(s->text, (guchar)*s->at++);
    while (is_at_number(s) && (*s->at != '-' || !s->number))
        s->number = hash_number(s->number, (guchar)*s->at++);
    return has_more;
}

static void sort_new_lines(printout *p, fl_place place) {
    if (!p->own)
        p->own = g_array_new(false, false, sizeof(printed_line));
    uint64_t site = hash_number(place.file ? g_str_hash(place.file) : 0,
                                (uint64_t)place.line << 32 | (uint32_t)place.column);
    for (; p->sorted < transcript_count(&p->lines); p->sorted++) {
        const transcript_line *line = transcript_at(&p->lines, p->sorted);
        if (line->stream == FL_STREAM_NOTICE)
            continue;
        printed_line own = {(guint)p->sorted, site};
        uint64_t whole = line->stream;
        for (scanner s = scan(line); advance(&s);) {
            own.shape = hash_number(own.shape, s.text);
            whole = hash_number(hash_number(whole, s.text), s.number);
        }
        g_array_append_val(p->own, own);
        p->hash = hash_number(p->hash, whole);
        p->shape = hash_number(p->shape, own.shape);
        p->bag += whole;
    }
}

void printout_write(printout *p, fl_stream stream, const char *text, size_t length, fl_place place) {
    transcript_write(stream, text, length, &p->lines);
    sort_new_lines(p, place);
}

void printout_end(printout *p, int code, bool is_unfinished) {
    transcript_end(&p->lines);
    sort_new_lines(p, (fl_place){0});
    p->code = code;
    p->is_unfinished = is_unfinished || p->lines.is_cut;
    p->hash = hash_number(p->hash, (uint64_t)code);
    p->shape = hash_number(p->shape, (uint64_t)code);
}

void printout_release(printout *p) {
    transcript_release(&p->lines);
    g_clear_pointer(&p->own, g_array_unref);
}

static uint64_t name_of_number(const printout *p, size_t line, uint64_t position) {
    return hash_number(g_array_index(p->own, printed_line, line).shape, position);
}

void printout_find_readings(const printout *a, const printout *b, GHashTable *readings) {
    for (size_t i = 0; i < MIN(printout_count(a), printout_count(b)); i++) {
        scanner ours = scan(printout_at(a, i)), theirs = scan(printout_at(b, i));
        for (uint64_t position = 0; advance(&ours) && advance(&theirs); position++) {
            uint64_t name = name_of_number(a, i, position);
            if (ours.number != theirs.number && !g_hash_table_contains(readings, &name))
                g_hash_table_add(readings, g_memdup2(&name, sizeof name));
        }
    }
}

GArray *printout_keys(const printout *p, GHashTable *readings) {
    GArray *keys = g_array_new(false, false, sizeof(uint64_t));
    for (size_t i = 0; i < printout_count(p); i++) {
        uint64_t key = printout_at(p, i)->stream, position = 0;
        for (scanner s = scan(printout_at(p, i)); advance(&s);) {
            uint64_t name = name_of_number(p, i, position++);
            key =
                hash_number(hash_number(key, s.text), g_hash_table_contains(readings, &name) ? 0 : s.number);
        }
        g_array_append_val(keys, key);
    }
    return keys;
}
