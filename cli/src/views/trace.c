/* --trace */
#include "views/trace.h"

#include "views/view.h"

#include <frameloop/files.h>

#include <glib.h>

typedef struct {
    trace_file *file;
    trace_main *main;
    trace_tracks *tracks;
} tracing;

/* DevTools draws its Main and Frames tracks only for a page that it has been told of, by an absolute URL. */
static void introduce_page(trace_file *file, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, NULL), *url = fl_address_url(path);
    trace_custom(file, TRACE_MAIN, 0,
                 json_pack("{ss ss ss s{ss}}", "cat", "__metadata", "name", "process_name", "ph", "M", "args",
                           "name", "Renderer"));
    trace_name_thread(file, TRACE_MAIN, "CrRendererMain");
    trace_instant(file, TRACE_MAIN, (trace_kind){TRACE_DETAIL, "TracingStartedInBrowser"}, 0,
                  json_pack("{s{si sb s[{ss so ss si sb sb}]}}", "data", "frameTreeNodeId", 1,
                            "persistentIds", true, "frames", "frame", TRACE_FRAME, "url", trace_text(url),
                            "name", "", "processId", 1, "isInPrimaryMainFrame", true, "isOutermostMainFrame",
                            true));
    trace_instant(file, TRACE_MAIN, (trace_kind){TRACE_DETAIL, "SetLayerTreeId"}, 0,
                  json_pack("{s{ss si}}", "data", "frame", TRACE_FRAME, "layerTreeId", TRACE_LAYER_TREE));
}

static exit_code start(rig *r, void **state) {
    tracing *self = *state = g_new0(tracing, 1);
    self->file = trace_file_open(r->options->trace);
    if (!self->file)
        return EXIT_USAGE;
    introduce_page(self->file, r->options->operand ? r->options->operand : r->options->command);
    self->main = trace_main_open(r->loop, self->file);
    self->tracks = trace_tracks_open(r->loop, self->file);
    return exit_code_for(self->main && self->tracks ? FL_OK : FL_ERROR_MEMORY);
}

static void stop_reading(tracing *self) {
    g_clear_pointer(&self->main, trace_main_close);
    g_clear_pointer(&self->tracks, trace_tracks_close);
}

static exit_code finish(rig *r, void *state) {
    tracing *self = state;
    trace_tracks_finish(self->tracks);
    stop_reading(self);
    return trace_file_finish(self->file, r->ended_at);
}

static void release(rig *r, void *state) {
    (void)r;
    tracing *self = state;
    stop_reading(self);
    trace_file_close(self->file);
    g_free(self);
}

const view trace_view = {VIEW_FILE(trace), .open = start, .finish = finish, .close = release};
