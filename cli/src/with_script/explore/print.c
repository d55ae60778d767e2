/* The result of explore, for people. */
#include "with_script/explore/exploration.h"

#include <stdio.h>

enum { MOST_SHOWN_ORDERS = 50, MOST_SHOWN_LINES = 24, LINES_BEFORE = 3 };

static void print_text(const char *before, const char *text, size_t length, const char *after) {
    g_autofree char *safe = printable(text, length, "\t");
    printf("%s%s%s\n", before, safe, after);
}

static void print_left_out(size_t count) {
    if (count)
        printf("    (%zu %s)\n", count, count == 1 ? "line" : "lines");
}

/* Of a long output, only the part where it parts from another. `parting` may lie past the end. */
static void print_lines(const printout *p, size_t parting, bool is_usual) {
    size_t count = printout_count(p);
    size_t first = count > MOST_SHOWN_LINES && parting > LINES_BEFORE ? parting - LINES_BEFORE : 0;
    size_t end = MIN(count, first + MOST_SHOWN_LINES);
    print_left_out(first);
    for (size_t i = first; i < end; i++) {
        const transcript_line *line = printout_at(p, i);
        print_text(i == parting && !is_usual ? "  > " : "    ", line->text, line->length,
                   line->stream == FL_STREAM_ERROR ? "  (on standard error)" : "");
    }
    print_left_out(count - end);
    if (!count)
        puts("    (no output)");
    else if (parting == count && !is_usual)
        puts("  > (no more output)");
}

static void append_word(GString *command, const char *word) {
    bool is_plain = g_regex_match_simple("^[A-Za-z0-9_./:=+-]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = is_plain ? NULL : g_shell_quote(word);
    g_string_append_printf(command, " %s", is_plain ? word : quoted);
}

static void print_replay(const options *o, const order *found) {
    static const char *const passed_on[] = {"hz",           "duration", "viewport", "scale",
                                            "cpu-slowdown", "seed",     "root",     "input"};
    g_autoptr(GString) command = g_string_new("frameloop run");
    g_autofree char *file = g_strconcat(o->operand[0] == '-' && o->operand[1] ? "./" : "", o->operand, NULL);
    append_word(command, file);
    for (size_t i = 0; i < G_N_ELEMENTS(passed_on); i++) {
        if (options_text(o, passed_on[i])) {
            g_string_append_printf(command, " --%s", passed_on[i]);
            append_word(command, options_text(o, passed_on[i]));
        }
    }
    g_string_append_printf(command, " --schedule %s", found->schedule);
    print_text("  Replay: ", command->str, command->len, "");
}

static void print_order(const exploration *e, size_t index) {
    const order *o = order_at(e, index);
    size_t parting = order_at(e, index ? index : e->orders->len > 1)->parting;
    if (e->orders->len > 1)
        printf("\nOrder %zu%s", index + 1,
               !index           ? ", the usual one"
               : o->needs_stall ? ", needs a stall"
                                : "");
    if (o->printed.code)
        printf("%sexit code %d", e->orders->len > 1 ? ", " : "\nWith ", o->printed.code);
    puts(e->orders->len > 1 || o->printed.code ? ":" : "");
    print_lines(&o->printed, parting, !index);
    for (char **decision = o->decisions; *decision; decision++)
        print_text(decision == o->decisions ? "  When:   " : "  and:    ", *decision, strlen(*decision), "");
    g_autofree char *against = g_strdup_printf(", unlike in order %zu", o->nearest + 1);
    if (o->effect)
        print_text("  Then:   ", o->effect, strlen(o->effect), against);
    if (e->orders->len > 1)
        print_replay(e->subject.options, o);
}

static void print_heading(const exploration *e) {
    size_t count = e->orders->len, stalled = 0;
    for (size_t i = 0; i < count; i++)
        stalled += order_at(e, i)->needs_stall;
    if (count == 1)
        printf("one order");
    else
        printf("%zu orders", count);
    printf(" under %s", e->subject.options->loop.profile->name);
    if (stalled)
        printf(", %zu of them only if the machine stalls", stalled);
    puts(e->gaps ? "; the search is incomplete, so there may be more" : "");
}

static void print_bounds(const exploration *e) {
    const fl_profile *profile = e->subject.options->loop.profile;
    printf("\nSearched in %zu %s:\n", e->runs, e->runs == 1 ? "run" : "runs");
    if (profile->any_source)
        puts("  any choice of task source, and frames that are passed over");
    if (profile->frames.catches_up)
        puts("  frames that catch up with the last vsync, or wait for the next");
    if (profile->frames.warm_up)
        printf("  a first frame that comes late%s\n",
               profile->frames.early_frames ? ", or overtakes other tasks" : "");
    puts(profile->phases.enabled ? "  any phase of Node's millisecond clock, and a quicker first write"
                                 : "  any phase of the vsync, and a pause of the parser after any script");
    printf("  timing noise of up to %g ms in each task (--jitter)\n", fl_to_ms(e->subject.jitter));
    printf("  I/O up to %g ms early, or up to %g ms late in all\n", fl_to_ms(MOST_IO_HASTE),
           fl_to_ms(MOST_IO_DELAY));
    printf("  one stall of up to %g ms between tasks\n", fl_to_ms(LONGEST_STALL));
    if (e->prints_readings)
        puts("Some printed numbers follow the clock. Outputs that differ only in those count as one.");
    for (unsigned g = 1; g <= e->gaps; g <<= 1)
        if (e->gaps & g)
            printf("Incomplete: %s.\n", words_for_gap(g));
}

void exploration_print(const exploration *e) {
    print_heading(e);
    for (size_t i = 0; i < MIN(e->orders->len, MOST_SHOWN_ORDERS); i++)
        print_order(e, i);
    if (e->orders->len > MOST_SHOWN_ORDERS)
        printf("\n%u more orders; --json lists them all.\n", e->orders->len - MOST_SHOWN_ORDERS);
    print_bounds(e);
}
