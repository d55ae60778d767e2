/* frameloop explain: records a run, and prints what ran, in which order, and why. */
#include "commands.h"
#include "with_script/explain/rows.h"

static int explain(const program *p, rig *r) {
    story *s = story_create();
    story_skip_quiet_calls(s);
    int code = story_record(s, p, r);
    g_autoptr(GArray) rows = explain_rows(s);
    if (!r->options->json)
        explain_print_table(s, rows);
    else if (!explain_print_json(s, rows, code))
        code = (int)exit_code_for(FL_ERROR_MEMORY);
    transcript_say_messages(story_output(s));
    story_destroy(s);
    return code;
}

int explain_command(const options *o) {
    program p;
    rig r = {0};
    int code = (int)program_open(&p, o, NULL);
    if (code == EXIT_FINISHED)
        code = (int)rig_open(
            &r, o, &(rig_needs){.title = p.main.name, .display = DISPLAY_HEADLESS, .page = program_page(&p)});
    if (code == EXIT_FINISHED)
        code = explain(&p, &r);
    rig_close(&r);
    program_close(&p);
    return code;
}
