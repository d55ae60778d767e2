/* frameloop run. In a window, saving one of the program's files runs it again. */
#include "commands.h"
#include "with_script/program.h"

static exit_code open_rig(rig *r, const program *p, const options *o) {
    return rig_open(r, o,
                    &(rig_needs){.title = p->main.name,
                                 .display = o->bundled ? DISPLAY_WINDOW : DISPLAY_HEADLESS,
                                 .page = program_page(p),
                                 .summary = true,
                                 .reloads = o->bundled || file_watch_suits(o->operand)});
}

/* A file that has become unreadable leaves a blank page and the reason, until it is saved again. */
static int wait_for_repair(const program *p, rig *r, exit_code problem) {
    hud_show_error(r->hud, p->main.problem ? p->main.problem : "cannot use the root folder");
    exit_code code = exit_code_for(rig_run(r));
    return (int)(code ? code : problem);
}

/* One run, the first or one after a reload. */
static int run_once(rig *r, const options *o, file_watch *watch) {
    bool is_first = !r->is_abandoned;
    program p;
    exit_code problem = program_open(&p, o, watch);
    int code = (int)(!is_first ? rig_restart(r) : problem ? problem : open_rig(r, &p, o));
    if (code == EXIT_FINISHED && r->window && r->needs.reloads && !o->bundled &&
        !file_watch_start(watch, rig_abandon, r))
        say("cannot watch %s for changes; F5 reloads it", o->operand);
    if (code == EXIT_FINISHED)
        code = problem ? wait_for_repair(&p, r, problem) : program_run(&p, r);
    program_close(&p);
    return code;
}

int run_command(const options *o) {
    rig r = {0};
    int code;
    do {
        if (r.is_abandoned)
            say("reloading %s", o->operand);
        file_watch *watch = file_watch_create();
        code = run_once(&r, o, watch);
        file_watch_destroy(watch);
    } while (r.is_abandoned);
    rig_close(&r);
    return code;
}
