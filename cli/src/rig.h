/* What every run stands on: a loop, its document, perhaps a window, and the readers that its outputs need. */
#ifndef CLI_RIG_H
#define CLI_RIG_H

#include "message.h"
#include "options.h"

#include <frameloop/metrics.h>
#include <frameloop/window.h>

typedef struct {
    const options *options;
    fl_window *window; /* NULL: headless */
    fl_loop *loop;
    fl_document *document;
    fl_metrics *metrics;
} rig;

/* Each of these says what went wrong. Close the rig whatever they return. */
exit_code rig_open(rig *r, const options *o, const char *title, display_choice usual);
exit_code rig_run(rig *r);
exit_code rig_write_outputs(rig *r);
void rig_close(rig *r);

#endif
