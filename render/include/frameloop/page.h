/* HTML: loading a page, with its scripts and its lifecycle events, and parsing and serialising parts of one.
 */
#ifndef FRAMELOOP_PAGE_H
#define FRAMELOOP_PAGE_H

#include "frameloop/dom.h"
#include "frameloop/files.h"

FL_BEGIN_API

typedef struct {
    fl_node *element;
    const fl_file *file; /* the script's own, or the page's for an inline one */
    const char *code;    /* of an inline one; else NULL */
    int line, column;    /* where that starts in the page's file; 0 if a script made it */
    bool is_module;
} fl_page_script;

/* What a document tells whoever runs it. Any member may be NULL. */
typedef struct {
    /* Something is unsupported, missing or past a limit. A NULL file is wherever the running script is. */
    void (*warn)(void *data, const char *file, int line, const char *message);

    /* For a script engine. */
    void (*run_script)(void *data, const fl_page_script *script);
    /* An error of the browser's own, for the window's `error` event. */
    void (*report_error)(void *data, const char *message);
    /* A node with a wrapper has got a parent, or lost it. */
    void (*moved)(void *data, fl_node *node);
    /* An attribute whose name starts with "on" was set, or removed if the code is NULL. */
    void (*set_handler)(void *data, fl_node *element, const char *name, const char *code, int line);
    /* An event is still to come at this element, even if nothing else refers to it; or has now come. Calls
     * nest. */
    void (*pin)(void *data, fl_node *element, bool pinned);
    /* Loading has come to this step of Navigation Timing, such as "domInteractive". */
    void (*reached)(void *data, const char *step);
    void *data;
} fl_page_host;

/* NULL removes it. */
void fl_document_set_host(fl_document *document, const fl_page_host *host);

/* Replaces the document's tree with that of an HTML file, which has been decoded. Call it once, from a task:
 * it parses up to the first script that has to be waited for, and goes on in later tasks, up to `load` and
 * `pageshow`. `files` must outlive the document. If the file cannot be parsed, it warns and stops the loop.
 */
void fl_document_load(fl_document *document, const fl_files *files, const fl_file *page);
/* The same for an empty page that has this script, inline, at the end of its body. */
void fl_document_load_script(fl_document *document, const fl_files *files, const fl_file *script,
                             bool is_module);

/* "loading", "interactive" or "complete". */
const char *fl_document_ready_state(const fl_document *document);
/* The address that a URL in a loaded page names, given its <base>. Release it with free(). */
char *fl_document_locate(const fl_document *document, const char *url);
/* A <script>'s `async` property, which is true at first for one that a script has made. */
bool fl_script_element_is_async(const fl_node *element);
void fl_script_element_set_async(fl_node *element, bool is_async);
/* The classic <script> that is running; else NULL. */
fl_node *fl_document_current_script(const fl_document *document);
bool fl_document_has_quirks(const fl_document *document);
/* document.write(). False, having warned, unless a script that the parser is waiting for calls it. */
bool fl_document_write(fl_document *document, const char *html);
/* Says, once for each text, that something which a script asked for is unsupported. */
void fl_document_warn_unsupported(fl_document *document, const char *what);

/* A fragment, which the caller releases, parsed as if inside `context`. Its scripts never run. NULL, having
 * warned and stopped the loop, if it cannot be parsed. */
fl_node *fl_parse_html_fragment(fl_node *context, const char *html);
/* innerHTML, or with `outer` outerHTML. Release it with free(). */
char *fl_node_html(const fl_node *node, bool outer);

FL_END_API

#endif
