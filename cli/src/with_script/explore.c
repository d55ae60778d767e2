/* frameloop explore */
#include "commands.h"
#include "with_script/explore/exploration.h"

#define USUAL_JITTER FL_MS(4)

/* What `run` would have said, once however many orders say it. */
static void say_messages(const exploration *e) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < e->orders->len; i++) {
        const transcript *lines = &order_at(e, i)->printed.lines;
        for (size_t k = 0; k < transcript_count(lines); k++) {
            const transcript_line *line = transcript_at(lines, k);
            if (line->stream == FL_STREAM_NOTICE && g_hash_table_add(said, (char *)line->text))
                say("%s", line->text);
        }
    }
    if (order_at(e, 0)->printed.lines.is_cut)
        say("only the first %d MiB of the output are compared", TRANSCRIPT_LIMIT_MIB);
}

static int report(const exploration *e) {
    int code = EXIT_FINISHED;
    if (e->subject.options->json)
        code = (int)exploration_print_json(e);
    else
        exploration_print(e);
    say_messages(e);
    for (size_t i = 0; i < e->orders->len && !code; i++)
        code = order_at(e, i)->printed.code;
    return code;
}

int explore_command(const options *o) {
    if (o->loop.clock == FL_CLOCK_REAL) {
        say("explore needs the virtual clock");
        return EXIT_USAGE;
    }
    options chosen = *o;
    chosen.loop.profile = o->loop.profile ? o->loop.profile : &fl_profile_chromium;
    chosen.effort = o->effort != 0 ? o->effort : 1;
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(order_destroy);
    exploration e = {{&chosen, .jitter = o->has_jitter ? o->jitter : USUAL_JITTER}, .orders = orders};
    int code = (int)program_open(&e.subject.program, o, NULL);
    if (code == EXIT_FINISHED)
        code = (int)exploration_search(&e);
    if (code == EXIT_FINISHED)
        code = report(&e);
    input_file_release(&e.subject.played);
    program_close(&e.subject.program);
    return code;
}
