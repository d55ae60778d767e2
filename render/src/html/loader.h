/* The state of a page's loading, shared by the parser's side and the scripts'. */
#ifndef FL_HTML_LOADER_H
#define FL_HTML_LOADER_H

#include "dom/changes.h"
#include "html/parser.h"

typedef enum { FL_PARSING, FL_RUNNING_DEFERRED, FL_AWAITING_LOADS, FL_LOADED } fl_load_stage;

/* A <script> that is to run. */
typedef struct {
    fl_node *element; /* retained; NULL for none */
    int line, column;
} fl_waiting_script;

struct fl_loader {
    fl_load_stage stage;
    fl_file page;
    fl_html_tree tree;
    fl_builder builder;
    fl_time files_arrive; /* browsers ask for every file that the page names at once */
    fl_task_id task;
    fl_waiting_script blocking;
    FL_ARRAY(fl_waiting_script) deferred;
    size_t next_deferred;
    GQueue loads;
    fl_node *current_script, *writable_script;
    uint64_t base; /* the serial of the first <base> with an href */
};

/* loader.c. Made on first use; a document that was built from C counts as loaded. */
struct fl_loader *fl_loader_of(fl_document *document);

/* scripts.c */
typedef enum {
    FL_RUNS_NEVER,
    FL_RUNS_NOW,
    FL_RUNS_WHEN_FETCHED,
    FL_RUNS_AFTER_PARSING,
    FL_RUNS_WHEN_READY
} fl_script_turn;

fl_script_turn fl_script_turn_of(const fl_node *element, bool from_parser);
void fl_run_script(fl_waiting_script script);
/* Runs it in a task of its own, once its file has come. */
void fl_run_script_when_ready(fl_node *element);

#endif
