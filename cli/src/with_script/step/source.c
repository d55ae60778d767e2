/* The source and the console. Only the rows that show are made. */
#include "with_script/step/parts.h"

enum { ROW_HEIGHT = 21, MARK_WIDTH = 16, NUMBER_GAP = 10 };
/* Of the widest usual monospace font, at the size of a row. */
#define CELL_WIDTH 9.64

typedef struct {
    const listing *listing;
    story_place place; /* its line is kept in view */
    bool is_lit;
    int cells, rows;
    double number_width;
} sheet;

/* The place of an end is where its callback started, which is not where the code is. */
static bool has_line(const story_step *step) {
    return step->place.file && step->kind != STORY_END;
}

/* A step with no line of its own leaves the source where the last one had it. */
static story_place place_to_show(const moment *m) {
    const story *s = m->take->story;
    if (has_line(&m->step))
        return m->step.place;
    for (size_t i = m->index; i-- > 0;)
        if (has_line(story_step_at(s, i)))
            return story_step_at(s, i)->place;
    return (story_place){story_file_count(s) ? story_file_at(s, 0) : NULL, 1, 0};
}

static listing_rows rows_of(const sheet *s, int line) {
    return listing_wrap(s->listing, line, line == s->place.line ? s->place.column : 0, s->cells);
}

/* The first line of a view that has `line` within its first `rows` rows. */
static int top_for(const sheet *s, int line, int rows) {
    rows -= rows_of(s, line).count;
    while (line > 1 && (rows -= rows_of(s, line - 1).count) >= 0)
        line--;
    return line;
}

static void add_code(fl_node *row, const listing *l, listing_span span, listing_span word) {
    static const char *const classes[] = {
        [INK_PLAIN] = "", [INK_COMMENT] = "comment", [INK_STRING] = "string", [INK_KEYWORD] = "keyword"};
    for (size_t at = span.start, end; at < span.end; at = end) {
        end = at;
        do
            end = (size_t)(g_utf8_next_char(l->text + end) - l->text);
        while (end < span.end && l->inks[end] == l->inks[at] && end != word.start && end != word.end);
        g_autofree char *text = g_strndup(l->text + at, end - at);
        add_text(row, at >= word.start && at < word.end ? "here" : classes[l->inks[at]], text);
    }
}

static bool is_on_stack(const moment *m, const story_file *file, int line) {
    for (const story_frame *frame = m->step.stack; frame; frame = frame->caller)
        if (frame->place.file == file && frame->place.line == line)
            return true;
    return false;
}

static int add_line(fl_node *parent, const sheet *s, const moment *m, int line, int room) {
    listing_rows wrapped = rows_of(s, line);
    bool is_now = s->is_lit && line == s->place.line, is_caller = is_on_stack(m, s->place.file, line);
    /* QuickJS knows the column of a call, but not that of a property's getter or setter. */
    bool is_call = is_now && m->step.kind == STORY_CALL && !g_str_has_prefix(m->step.label, "get ") &&
                   !g_str_has_prefix(m->step.label, "set ");
    listing_span word = listing_word(s->listing, line, is_call ? s->place.column : 0);
    for (int i = 0; i < MIN(wrapped.count, room); i++) {
        fl_node *row = add_box(parent, is_now ? "line now" : is_caller ? "line caller" : "line");
        add_text(row, "mark", i ? "" : is_now ? "▶" : is_caller ? "▷" : "");
        set_pixels(i ? add_box(row, "number") : add_format(row, "number", "%d", line), "width",
                   s->number_width);
        if (i || wrapped.lacks_start)
            add_format(row, "faint", "%*s", i ? wrapped.indent : 0, i ? "" : "…");
        add_code(row, s->listing, wrapped.rows[i], word);
        if (wrapped.lacks_end && i == wrapped.count - 1)
            add_text(row, "faint", "…");
    }
    return wrapped.count;
}

void draw_source(const panel *in, const moment *m) {
    sheet s = {
        .place = place_to_show(m), .is_lit = has_line(&m->step), .rows = (int)in->room.height / ROW_HEIGHT};
    if (!s.place.file)
        return;
    s.listing = take_listing(m->take, s.place.file);
    int count = listing_line_count(s.listing);
    s.number_width = g_snprintf(NULL, 0, "%d", MAX(count, 10)) * 8.5 + NUMBER_GAP;
    s.cells = MAX((int)((in->room.width - MARK_WIDTH - s.number_width) / CELL_WIDTH) - 1, 10);
    int last_top = top_for(&s, MAX(count, 1), s.rows);
    int top = MIN(top_for(&s, MAX(s.place.line, 1), s.rows * 2 / 3), last_top);
    int line = top += (int)panel_scroll(in, 1 - top, last_top - top);
    for (int room = s.rows; line <= count && room > 0; line++)
        room -= add_line(in->body, &s, m, line, room);
    g_autofree char *name = g_path_get_basename(s.place.file->name);
    if (top > 1 || line <= count)
        add_format(in->title, "note", "%s, lines %d–%d of %d", name, top, line - 1, count);
    else
        add_text(in->title, "note", name);
}

void draw_console(const panel *in, const moment *m) {
    long count = m->step.line_end, rows = (long)in->room.height / ROW_HEIGHT;
    long end = count + panel_scroll(in, MIN(rows - count, 0), 0), first = MAX(end - rows, 0);
    for (long i = first; i < end; i++) {
        const transcript_line *line = transcript_at(story_output(m->take->story), (size_t)i);
        bool is_new = i >= m->step.first_line;
        fl_node *row = add_box(in->body, is_new ? "line now" : "line");
        add_text(row, "mark", is_new ? "▶" : line->stream == FL_STREAM_ERROR ? "!" : "");
        g_autofree char *text = printable(line->text, MIN(line->length, 600), "\t");
        add_text(row,
                 line->stream == FL_STREAM_OUT     ? "label"
                 : line->stream == FL_STREAM_ERROR ? "label failure"
                                                   : "label faint",
                 text);
    }
    if (!count)
        add_text(in->body, "empty", m->is_end ? "nothing was printed" : "nothing yet");
    if (count > rows)
        add_format(in->title, "note", "lines %ld–%ld of %ld", first + 1, end, count);
}
