/* frameloop demo */
#include "commands.h"
#include "rig.h"
#include "views/report.h"

#include <jank/jank.h>

#include <stdio.h>
#include <string.h>

static exit_code play_jank(rig *r) {
    jank_demo *demo;
    exit_code code = exit_code_for(jank_create(r->document, &demo));
    if (code == EXIT_FINISHED) {
        code = exit_code_for(rig_run(r));
        if (r->was_cut_short)
            rig_say_cut_short(r, "the animations");
        report_print_table(r->loop, r->metrics);
        exit_code written = rig_write_outputs(r);
        code = code ? code : written;
    }
    jank_destroy(demo);
    return code;
}

int demo_command(const options *o) {
    if (o->list) {
        puts("jank  requestAnimationFrame against setInterval and setTimeout");
        return EXIT_FINISHED;
    }
    if (o->operand && strcmp(o->operand, "jank") != 0) {
        say("there is no demo \"%s\"; see frameloop demo --list", o->operand);
        return EXIT_USAGE;
    }
    rig r;
    exit_code code =
        rig_open(&r, o, &(rig_needs){"frameloop: jank", DISPLAY_WINDOW, .page = "a demo", .metrics = true});
    if (code == EXIT_FINISHED)
        code = play_jank(&r);
    rig_close(&r);
    return (int)code;
}
