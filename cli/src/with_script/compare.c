/* frameloop compare */
#include "commands.h"
#include "with_script/compare/comparison.h"

#include <stdio.h>

static GHashTable *messages_of(const trial *t) {
    GHashTable *messages = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < transcript_count(&t->output); i++)
        if (transcript_at(&t->output, i)->stream == FL_STREAM_NOTICE)
            g_hash_table_add(messages, (char *)transcript_at(&t->output, i)->text);
    return messages;
}

/* What `run` would have said: once if every run says it, and else after the run's label. */
static void say_messages(const comparison *c) {
    GHashTable *messages[MOST_RUNS];
    for (size_t run = 0; run < c->count; run++)
        messages[run] = messages_of(&c->trials[run]);
    for (size_t run = 0; run < c->count; run++) {
        const trial *t = &c->trials[run];
        for (size_t i = 0; i < transcript_count(&t->output); i++) {
            const transcript_line *line = transcript_at(&t->output, i);
            bool is_shared = line->stream == FL_STREAM_NOTICE;
            for (size_t other = 0; is_shared && other < c->count; other++)
                is_shared = g_hash_table_contains(messages[other], line->text);
            if (is_shared && run == 0)
                say("%s", line->text);
            else if (!is_shared && line->stream == FL_STREAM_NOTICE)
                say("%s: %s", t->label, line->text);
        }
        if (t->output.is_cut)
            say("%s: only the first %d MiB of the output are compared", t->label, TRANSCRIPT_LIMIT_MIB);
    }
    for (size_t run = 0; run < c->count; run++)
        g_hash_table_unref(messages[run]);
}

static bool has_figures_to_show(const comparison *c) {
    bool has_drops = false;
    for (size_t i = 0; i < c->count; i++)
        has_drops |= c->trials[i].frames.dropped > 0;
    return program_is_page(&c->program) || c->animations->len || has_drops ||
           strcmp(c->varied, "profile") != 0;
}

static void print_tables(const comparison *c) {
    bool has_figures = has_figures_to_show(c), has_outputs = !has_figures || comparison_has_output(c);
    if (has_outputs)
        comparison_print_outputs(c);
    if (has_outputs && has_figures)
        putchar('\n');
    if (has_figures)
        comparison_print_figures(c);
}

static int report(comparison *c) {
    int code = EXIT_FINISHED;
    comparison_match_animations(c);
    if (c->options->json)
        code = (int)comparison_print_json(c);
    else
        print_tables(c);
    say_messages(c);
    for (size_t i = 0; i < c->count && !code; i++)
        code = c->trials[i].code;
    return code;
}

int compare_command(const options *o) {
    g_autofree comparison *c = g_new0(comparison, 1);
    c->options = o;
    int code = (int)program_open(&c->program, o, NULL);
    if (code == EXIT_FINISHED)
        code = (int)comparison_plan(c);
    if (code == EXIT_FINISHED) {
        code = (int)comparison_play(c);
        int of_runs = c->count ? report(c) : EXIT_FINISHED;
        code = code ? code : of_runs;
    }
    for (size_t i = 0; i < MOST_RUNS; i++)
        trial_release(&c->trials[i]);
    g_clear_pointer(&c->animations, g_array_unref);
    input_file_release(&c->played);
    g_strfreev(c->values);
    program_close(&c->program);
    return code;
}
