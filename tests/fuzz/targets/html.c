/* HTML as a file, whose scripts do not run, and then as the innerHTML of an element. */
#include "fuzz.h"

#include <stdlib.h>

typedef struct {
    fuzz_page page;
    fl_file file;
} loading;

static void load(fl_loop *loop, void *data) {
    (void)loop;
    loading *l = data;
    fl_document_load(l->page.document, l->page.files, &l->file);
}

static void set_inner_html(fl_node *parent, const char *tag, const char *html) {
    fl_node *element = fl_node_add_element(parent, tag, NULL);
    fl_node *fragment = element ? fl_parse_html_fragment(element, html) : NULL;
    if (!fragment)
        return;
    fl_node_replace_children(element, fragment);
    fl_node_release(fragment);
    free(fl_node_html(element, true));
    free(fl_node_inner_text(element));
}

void fuzz(const char *text, size_t size) {
    static const char *const contexts[] = {"div",      "table",    "tr",  "td",       "select",
                                           "template", "textarea", "svg", "style",    "html",
                                           "title",    "math",     "x-y", "colgroup", "frameset"};
    g_autofree char *html = g_utf8_make_valid(text, (gssize)size);
    loading l = {fuzz_open(NULL), fuzz_page_file(html)};
    fl_post_task(l.page.loop, FL_SOURCE_SCRIPT, load, &l);
    fuzz_play(&l.page, FL_MS(40));
    set_inner_html(fl_document_root(l.page.document), contexts[size % G_N_ELEMENTS(contexts)], html);
    fuzz_close(&l.page);
}
