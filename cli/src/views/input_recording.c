/* --record-input */
#include "views/view.h"

#include <frameloop/playback.h>

static exit_code start(rig *r, void **self) {
    *self = g_new0(input_file, 1);
    input_file_begin(*self, fl_document_viewport(r->document));
    fl_document_record_input(r->document, input_file_add, *self);
    return EXIT_FINISHED;
}

static exit_code finish(rig *r, void *self) {
    fl_document_record_input(r->document, NULL, NULL);
    return input_file_write(self, r->options->record_input) ? EXIT_FINISHED : EXIT_USAGE;
}

static void release(rig *r, void *self) {
    fl_document_record_input(r->document, NULL, NULL);
    input_file_release(self);
    g_free(self);
}

const view input_recording_view = {VIEW_FILE(record_input), .needs_page = "--record-input", .open = start,
                                   .finish = finish, .close = release};
