/* Loads a page: parsing with its pauses for scripts, the files that it waits for, and the events at the end.
 * https://html.spec.whatwg.org/multipage/parsing.html#the-end */
#include "html/loader.h"

#include <errno.h>
#include <stdlib.h>

/* Of one task, for a parser that rests. */
#define PARSER_BUDGET FL_MS(10)

typedef struct {
    GList link;
    fl_node *element;
    const char *event;
    void (*done)(fl_node *element);
    fl_task_id task;
    bool is_ordered, has_come; /* a script whose `async` is false waits for those like it that came before */
} pending_load;

struct fl_loader *fl_loader_of(fl_document *document) {
    if (!document->loader) {
        document->loader = g_new0(struct fl_loader, 1);
        document->loader->stage = FL_LOADED;
    }
    return document->loader;
}

static void reach(const fl_document *document, const char *step) {
    if (document->host.reached)
        document->host.reached(document->host.data, step);
}

static void set_stage(fl_document *document, fl_load_stage stage) {
    document->loader->stage = stage;
    reach(document, stage == FL_LOADED ? "domComplete" : "domInteractive");
    fl_document_fire(document, document->node, (fl_dom_event){.type = "readystatechange"});
}

/* Goes on at once where the profile does, and else in a task. */
static void go_on(fl_document *document, fl_callback step) {
    if (fl_loop_profile(document->loop)->loads_without_tasks)
        step(document->loop, document);
    else
        document->loader->task = fl_post_task(document->loop, FL_SOURCE_DOM, step, document);
}

static void fire_load(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "the load event");
    fl_document *document = data;
    if (document->loader->stage != FL_AWAITING_LOADS || !g_queue_is_empty(&document->loader->loads))
        return;
    set_stage(document, FL_LOADED);
    reach(document, "loadEventStart");
    fl_document_fire(document, NULL, (fl_dom_event){.type = "load", .names_document = true});
    reach(document, "loadEventEnd");
    fl_document_fire(
        document, NULL,
        (fl_dom_event){.type = "pageshow", .bubbles = true, .cancelable = true, .names_document = true});
}

static void consider_load(fl_document *document) {
    if (document->loader->stage != FL_AWAITING_LOADS || !g_queue_is_empty(&document->loader->loads))
        return;
    fl_cancel(document->loop, document->loader->task);
    go_on(document, fire_load);
}

static void fire_content_loaded(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "DOMContentLoaded");
    fl_document *document = data;
    reach(document, "domContentLoadedEventStart");
    fl_document_fire(document, document->node, (fl_dom_event){.type = "DOMContentLoaded", .bubbles = true});
    reach(document, "domContentLoadedEventEnd");
    /* As browsers do, so that a change in a `load` listener can start a transition. A page that has just
     * been stopped for its size must not be styled as well. */
    if (!fl_loop_is_stopped(loop))
        fl_update_style(document);
    document->loader->stage = FL_AWAITING_LOADS;
    consider_load(document);
}

/* True if it has to wait, and will call `resume` when the files that the page names have come. */
static bool waits_for_files(fl_document *document, fl_callback resume) {
    fl_time left = document->loader->files_arrive - fl_loop_now(document->loop);
    if (left <= 0)
        return false;
    document->loader->files_arrive = 0;
    document->loader->task = fl_post_completion(document->loop, FL_SOURCE_IO, left, resume, document);
    return true;
}

static void run_and_release(fl_waiting_script *script) {
    fl_run_script(*script);
    fl_node_release(g_steal_pointer(&script->element));
}

static void run_deferred(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "deferred scripts");
    fl_document *document = data;
    struct fl_loader *loader = document->loader;
    while (loader->next_deferred < loader->deferred.count) {
        fl_waiting_script *next = &loader->deferred.items[loader->next_deferred];
        if (fl_node_attribute(next->element, "src") && waits_for_files(document, run_deferred))
            return;
        loader->next_deferred++;
        run_and_release(next);
    }
    go_on(document, fire_content_loaded);
}

static void finish_parsing(fl_document *document) {
    struct fl_loader *loader = document->loader;
    fl_builder_release(&loader->builder);
    fl_html_release(&loader->tree);
    set_stage(document, FL_RUNNING_DEFERRED);
    if (loader->deferred.count)
        loader->task = fl_post_task(document->loop, FL_SOURCE_DOM, run_deferred, document);
    else
        go_on(document, fire_content_loaded);
}

static void run_blocking(struct fl_loader *loader) {
    if (!loader->blocking.element)
        return;
    loader->writable_script = loader->blocking.element;
    run_and_release(&loader->blocking);
    loader->writable_script = NULL;
}

/* False if the parser has to wait. */
static bool meet_script(fl_document *document, fl_waiting_script script, fl_callback resume) {
    struct fl_loader *loader = document->loader;
    loader->blocking = script;
    fl_microtask_checkpoint(document->loop); /* for observers of what has been parsed */
    fl_script_turn turn = fl_script_turn_of(script.element, true);
    if (turn == FL_RUNS_WHEN_FETCHED && waits_for_files(document, resume))
        return false;
    if (turn == FL_RUNS_NOW || turn == FL_RUNS_WHEN_FETCHED) {
        run_blocking(loader);
        return true;
    }
    loader->blocking.element = NULL;
    if (turn == FL_RUNS_AFTER_PARSING &&
        (FL_PUSH(loader->deferred, script) || fl_document_out_of_memory(document)))
        return true;
    if (turn == FL_RUNS_WHEN_READY)
        fl_run_script_when_ready(script.element);
    script.element->script_started = script.element->script_is_ordered = turn != FL_RUNS_NEVER;
    fl_node_release(script.element);
    return true;
}

static void parse(fl_loop *loop, void *data);

/* After any script, a parser may have used up its time or the bytes that have come. True if it then leaves
 * the rest to `resume`. */
static bool pauses(fl_document *document, bool usually, fl_callback resume) {
    if (!fl_decide(document->loop, &(fl_decision){.kind = FL_DECIDE_PAUSE, .usual = usually, .most = 1}))
        return false;
    document->loader->task = fl_post_completion(document->loop, FL_SOURCE_DOM, 0, resume, document);
    return true;
}

static void run_fetched(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "a script that the parser waited for");
    fl_document *document = data;
    run_blocking(document->loader);
    if (!pauses(document, fl_loop_profile(loop)->parser_rests, parse))
        parse(loop, document);
}

static void parse(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "the parser");
    fl_document *document = data;
    fl_builder *builder = &document->loader->builder;
    bool has_run_file = false;
    fl_time began = fl_loop_now(loop);
    for (fl_node *element; (element = fl_node_retain(fl_builder_run(builder)));) {
        fl_script_turn turn = fl_script_turn_of(element, true);
        has_run_file |= turn == FL_RUNS_WHEN_FETCHED;
        fl_waiting_script script = {element, (int)builder->code_start.line, (int)builder->code_start.column};
        if (!meet_script(document, script, run_fetched))
            return;
        bool is_tired = fl_loop_profile(loop)->parser_rests && fl_loop_now(loop) - began > PARSER_BUDGET;
        if ((turn == FL_RUNS_NOW || turn == FL_RUNS_WHEN_FETCHED) && pauses(document, is_tired, parse))
            return;
    }
    /* What the scripts of files have queued usually runs before the parser ends. */
    if (!has_run_file || !pauses(document, true, parse))
        finish_parsing(document);
}

static void end_of_input(fl_loop *loop, void *document) {
    (void)loop;
    finish_parsing(document);
}

static struct fl_loader *begin(fl_document *document, const fl_files *files, const fl_file *page) {
    struct fl_loader *loader = fl_loader_of(document);
    document->files = files;
    document->address = g_strdup(page->address);
    document->name = g_strdup(page->name);
    loader->page = (fl_file){document->address, document->name, g_strdup(page->bytes), .size = page->size};
    loader->stage = FL_PARSING;
    loader->files_arrive = fl_loop_now(document->loop) + fl_loop_profile(document->loop)->script.load_latency;
    return loader;
}

void fl_document_load(fl_document *document, const fl_files *files, const fl_file *page) {
    struct fl_loader *loader = begin(document, files, page);
    fl_node_replace_children(document->node, NULL);
    if (!fl_html_parse(document, page->name, loader->page.bytes, NULL, &loader->tree))
        return;
    document->quirks = loader->tree.output->document->v.document.doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS;
    loader->builder = fl_builder_start(&loader->tree, document->node, true);
    parse(document->loop, document);
}

void fl_document_load_script(fl_document *document, const fl_files *files, const fl_file *script,
                             bool is_module) {
    begin(document, files, script);
    fl_node *element = fl_document_create_node(document, FL_ELEMENT_NODE, "script");
    if (!element)
        return;
    element->script_started = true;
    fl_node_set_attribute(element, "type", is_module ? "module" : NULL);
    fl_node_set_text(element, script->bytes);
    fl_node_insert(fl_document_body(document), element, NULL);
    meet_script(document, (fl_waiting_script){element, 1, 1}, NULL);
    if (is_module || !pauses(document, false, end_of_input))
        finish_parsing(document);
}

bool fl_document_read(fl_document *document, fl_origin origin, const char *base, const char *url,
                      fl_file *file) {
    *file = (fl_file){0};
    if (!document->files) {
        fl_document_warn(document, origin, "cannot read %s: the document has no folder", url);
        return false;
    }
    g_autofree char *address =
        base ? fl_files_locate(document->files, base, url) : fl_document_locate(document, url);
    if (fl_files_read(document->files, address, file))
        return true;
    if (file->error_number == EFBIG || file->error_number == ENOMEM)
        fl_document_refuse(document, origin, file->problem);
    else
        fl_document_warn(document, origin, "%s", file->problem);
    return false;
}

static void drop_load(fl_document *document, pending_load *load) {
    g_queue_unlink(&document->loader->loads, &load->link);
    fl_cancel(document->loop, load->task);
    fl_node_pin(load->element, false);
    g_free(load);
}

static void finish_load(fl_document *document, pending_load *load) {
    if (load->done)
        load->done(load->element);
    if (load->event)
        fl_document_fire(document, load->element, (fl_dom_event){.type = load->event});
    drop_load(document, load);
}

/* The first of the ordered loads, if its file has come. */
static pending_load *next_in_order(const fl_document *document) {
    for (const GList *link = document->loader->loads.head; link; link = link->next) {
        pending_load *load = link->data;
        if (load->is_ordered)
            return load->has_come ? load : NULL;
    }
    return NULL;
}

static void complete_load(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "a file has loaded");
    pending_load *load = data;
    fl_document *document = load->element->document;
    load->has_come = true;
    if (!load->is_ordered)
        finish_load(document, load);
    else
        while ((load = next_in_order(document)))
            finish_load(document, load);
    consider_load(document);
}

void fl_document_await(fl_node *element, const char *event, void (*done)(fl_node *element)) {
    fl_document *document = element->document;
    pending_load *load = g_new(pending_load, 1);
    *load = (pending_load){{.data = load}, element, event, .done = done};
    load->is_ordered = element->tag == FL_TAG_SCRIPT && !fl_script_element_is_async(element);
    g_queue_push_tail_link(&fl_loader_of(document)->loads, &load->link);
    fl_node_pin(element, true);
    fl_time latency = fl_loop_profile(document->loop)->script.load_latency;
    load->task = fl_post_completion(document->loop, FL_SOURCE_IO, latency, complete_load, load);
}

void fl_loader_destroy(fl_document *document) {
    struct fl_loader *loader = document->loader;
    if (!loader)
        return;
    fl_cancel(document->loop, loader->task);
    while (!g_queue_is_empty(&loader->loads))
        drop_load(document, g_queue_peek_head(&loader->loads));
    fl_node_release(loader->blocking.element);
    for (size_t i = 0; i < loader->deferred.count; i++)
        fl_node_release(loader->deferred.items[i].element);
    free(loader->deferred.items);
    fl_builder_release(&loader->builder);
    fl_html_release(&loader->tree);
    g_free(loader->page.bytes);
    g_free(g_steal_pointer(&document->loader));
}

const char *fl_document_ready_state(const fl_document *document) {
    fl_load_stage stage = document->loader ? document->loader->stage : FL_LOADED;
    return stage == FL_PARSING ? "loading" : stage == FL_LOADED ? "complete" : "interactive";
}

bool fl_document_has_quirks(const fl_document *document) {
    return document->quirks;
}
