#include "web/progress.h"

typedef struct {
    fl_js_event event;
    bool is_computable;
    double loaded, total;
} progress_event;

static const fl_js_field fields[] = {
    FL_FIELD("lengthComputable", BOOL, progress_event, is_computable),
    FL_FIELD("loaded", NUMBER, progress_event, loaded),
    FL_FIELD("total", NUMBER, progress_event, total),
    {0},
};

const fl_js_interface fl_js_progress_event_interface =
    FL_EVENT_INTERFACE("ProgressEvent", progress_event, fields);

static const fl_js_member handlers[] = {
    FL_HANDLER("onloadstart"), FL_HANDLER("onprogress"), FL_HANDLER("onabort"),   FL_HANDLER("onerror"),
    FL_HANDLER("onload"),      FL_HANDLER("ontimeout"),  FL_HANDLER("onloadend"), {0},
};

const fl_js_interface fl_js_progress_target_interface = {
    .name = "XMLHttpRequestEventTarget", .parent = &fl_js_event_target_interface, .members = handlers};

const fl_js_interface fl_js_upload_interface = {.name = "XMLHttpRequestUpload",
                                                .parent = &fl_js_progress_target_interface};

void fl_js_fire_progress(JSContext *ctx, void *target, const char *type, double loaded, double total) {
    if (!target)
        return;
    progress_event *event = fl_js_event_create(ctx, &fl_js_progress_event_interface, type);
    if (event)
        *event = (progress_event){event->event, total > 0, loaded, total};
    fl_js_fire_event(ctx, target, event);
}

void fl_js_fire_last_progress(JSContext *ctx, void *target, const char *type, double loaded, double total) {
    fl_js_fire_progress(ctx, target, type, loaded, total);
    fl_js_fire_progress(ctx, target, "loadend", loaded, total);
}
