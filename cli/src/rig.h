/* What every run stands on: a loop, its document, perhaps a window, and the readers that its outputs need. */
#ifndef CLI_RIG_H
#define CLI_RIG_H

#include "input_file.h"
#include "message.h"
#include "options.h"
#include "views/hud.h"

#include <frameloop/metrics.h>
#include <frameloop/window.h>

#include <stdatomic.h>

enum { MOST_VIEWS = 16 };

typedef struct {
    const char *title;
    display_choice display; /* unless the options say otherwise */
    const char *page;       /* what needs a browser's profile, if anything does */
    bool metrics;
    bool summary;             /* of its frames, on standard error */
    bool reloads;             /* the caller restarts a run that was abandoned */
    const input_file *played; /* --input, if another rig has read it: a pipe can be read only once */
} rig_needs;

typedef struct {
    const options *options;
    rig_needs needs;
    fl_window *window; /* NULL: headless */
    hud *hud;          /* NULL with neither a window nor --hud */
    fl_loop *loop;
    schedule_replay replay;
    fl_document *document; /* NULL under Node's profiles */
    fl_metrics *metrics;   /* NULL if nothing needs them */
    input_file played;
    void *views[MOST_VIEWS]; /* the state of each */
    struct rig_listener {
        fl_vsync_listener listen;
        void *data;
    } listeners[MOST_VIEWS];
    size_t listener_count;
    GHashTable *said;     /* the sentences on its troubles; may be NULL */
    bool has_seen_enough; /* its only listener wants no more */
    fl_time ended_at;     /* a real clock runs on while the outputs are written */
    bool is_unfinished;   /* the run ended with work pending */
    bool was_cut_short;   /* by the bound on a headless run */
    atomic_bool is_to_reload;
    bool is_abandoned; /* the run was ended for a reload, and has no outputs */
} rig;

/* Whether the profile can do all that is asked, and whether the outputs can be made; else they say why not.
 * rig_open() starts with both. */
bool rig_suits_profile(const options *o, const rig_needs *needs);
bool rig_check_outputs(const options *o);

/* Those that give an exit code say what went wrong. Close the rig whatever they give. */
exit_code rig_open(rig *r, const options *o, const rig_needs *needs);
/* Before the run, once for each view at most: `listen` gets the picture at every vsync. */
void rig_listen(rig *r, fl_vsync_listener listen, void *data);
fl_status rig_run(rig *r);
/* After the run: the last picture. This one and the listeners' are the page, with the HUD below it if --hud.
 */
fl_status rig_picture(rig *r, fl_pixels *pixels);
/* `pending` may be empty. */
void rig_say_cut_short(const rig *r, const char *pending);
exit_code rig_write_outputs(rig *r);
/* Any thread, while the loop of the rig, `data`, exists. Ends the run for a reload. */
void rig_abandon(void *data);
/* A new loop, document and views, in the same window. */
exit_code rig_restart(rig *r);
void rig_close(rig *r);

#endif
