/* When a <script> runs. https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element */
#include "html/loader.h"

#include <stdlib.h>

/* https://mimesniff.spec.whatwg.org/#javascript-mime-type */
#define CLASSIC_TYPES                                                                                     \
    "text/javascript application/javascript text/ecmascript application/ecmascript "                      \
    "application/x-javascript application/x-ecmascript text/x-javascript text/x-ecmascript text/jscript " \
    "text/livescript text/javascript1.0 text/javascript1.1 text/javascript1.2 text/javascript1.3 "        \
    "text/javascript1.4 text/javascript1.5"

static char *type_of(const fl_node *element) {
    const char *type = fl_node_attribute(element, "type"), *language = fl_node_attribute(element, "language");
    g_autofree char *stated =
        !type && language && *language ? g_strconcat("text/", language, NULL) : g_strdup(type);
    return g_strstrip(g_ascii_strdown(stated ? stated : "", -1));
}

/* Any other type marks data, such as a shader or a template. */
static void warn_of_type(const fl_node *element, const char *type) {
    if (strstr(type, "script") || strstr(type, "babel") || strstr(type, "jsx"))
        fl_document_warn(element->document, fl_node_origin(element),
                         "a script of the type \"%.100s\" does not run: only JavaScript and modules do",
                         type);
}

static bool is_module(const fl_node *element) {
    g_autofree char *type = type_of(element);
    return strcmp(type, "module") == 0;
}

static bool has(const fl_node *element, const char *attribute) {
    return fl_node_attribute(element, attribute);
}

bool fl_script_element_is_async(const fl_node *element) {
    return !element->script_is_ordered || has(element, "async");
}

void fl_script_element_set_async(fl_node *element, bool is_async) {
    element->script_is_ordered = true;
    fl_node_set_attribute(element, "async", is_async ? "" : NULL);
}

fl_script_turn fl_script_turn_of(const fl_node *element, bool from_parser) {
    if (!has(element, "src") && !element->first_child)
        return FL_RUNS_NEVER;
    bool waits_for_nothing = !from_parser || has(element, "async");
    if (is_module(element))
        return waits_for_nothing ? FL_RUNS_WHEN_READY : FL_RUNS_AFTER_PARSING;
    g_autofree char *type = type_of(element);
    bool is_classic = !*type || fl_has_token(CLASSIC_TYPES, type);
    if (!is_classic)
        warn_of_type(element, type);
    if (!is_classic || has(element, "nomodule"))
        return FL_RUNS_NEVER;
    if (!has(element, "src"))
        return FL_RUNS_NOW;
    return waits_for_nothing       ? FL_RUNS_WHEN_READY
           : has(element, "defer") ? FL_RUNS_AFTER_PARSING
                                   : FL_RUNS_WHEN_FETCHED;
}

static void hand_to_host(fl_document *document, const fl_page_script *script) {
    struct fl_loader *loader = fl_loader_of(document);
    fl_node *outer = loader->current_script;
    loader->current_script = script->is_module ? NULL : script->element;
    if (document->host.run_script)
        document->host.run_script(document->host.data, script);
    else
        fl_document_warn(document, fl_node_origin(script->element),
                         "scripts do not run, since there is no script engine");
    fl_microtask_checkpoint(document->loop);
    loader->current_script = outer;
}

static bool read_script(fl_node *element, const char *url, fl_file *file) {
    if (!fl_document_read(element->document, fl_node_origin(element), NULL, url, file))
        return false;
    if (!fl_file_decode(file))
        fl_document_warn(element->document, fl_node_origin(element), "%s", file->problem);
    return !file->problem;
}

void fl_run_script(fl_waiting_script script) {
    fl_document *document = script.element->document;
    fl_page_script found = {script.element, &fl_loader_of(document)->page, NULL, script.line,
                            script.column,  is_module(script.element)};
    const char *url = fl_node_attribute(script.element, "src");
    if (!url) {
        g_autofree char *code = fl_node_text_content(script.element);
        found.code = code;
        hand_to_host(document, &found);
        return;
    }
    fl_file file;
    bool is_read = read_script(script.element, url, &file);
    found.file = &file;
    if (is_read)
        hand_to_host(document, &found);
    fl_file_release(&file);
    fl_document_fire(document, script.element, (fl_dom_event){.type = is_read ? "load" : "error"});
}

static void run_without_lines(fl_node *element) {
    fl_run_script((fl_waiting_script){.element = element});
}

void fl_run_script_when_ready(fl_node *element) {
    fl_document_await(element, NULL, run_without_lines);
}

void fl_prepare_script(fl_node *element) {
    fl_script_turn turn =
        element->connected && !element->script_started ? fl_script_turn_of(element, false) : FL_RUNS_NEVER;
    if (turn == FL_RUNS_NEVER)
        return;
    element->script_started = true;
    (turn == FL_RUNS_NOW ? run_without_lines : fl_run_script_when_ready)(element);
}

fl_node *fl_document_current_script(const fl_document *document) {
    return document->loader ? document->loader->current_script : NULL;
}

/* DEVIATION: the text is parsed by itself, so it cannot leave a tag open for a later call to close. */
bool fl_document_write(fl_document *document, const char *html) {
    const struct fl_loader *loader = fl_loader_of(document);
    if (!loader->writable_script || !loader->writable_script->parent) {
        fl_document_warn_unsupported(document, "document.write() after parsing");
        return false;
    }
    fl_node *parent = loader->writable_script->parent;
    fl_html_tree tree;
    if (fl_html_parse(document, NULL, html, parent, &tree)) {
        fl_builder builder = fl_builder_start(&tree, parent, false);
        for (fl_node *script; (script = fl_node_retain(fl_builder_run(&builder))); fl_node_release(script))
            if (fl_script_turn_of(script, true) != FL_RUNS_NEVER)
                run_without_lines(script);
        fl_builder_release(&builder);
    }
    fl_html_release(&tree);
    return true;
}
