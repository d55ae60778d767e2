/* frameloop run */
#include "commands.h"
#include "with_script/program.h"

int run_command(const options *o) {
    program p;
    rig r = {0};
    int code = (int)program_open(&p, o);
    if (code == EXIT_FINISHED)
        code = (int)rig_open(&r, o,
                             &(rig_needs){.title = p.main.name,
                                          .display = o->bundled ? DISPLAY_WINDOW : DISPLAY_HEADLESS,
                                          .page = program_is_page(&p) ? "a page" : NULL});
    if (code == EXIT_FINISHED)
        code = program_run(&p, &r);
    rig_close(&r);
    program_close(&p);
    return code;
}
