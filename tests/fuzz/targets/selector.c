/* Selectors, between braces or line ends, in queries and as rules that changes of the page must follow. */
#include "fuzz.h"

#include <frameloop/css.h>

#include <stdlib.h>

static void query(fl_node *root, const char *selector, GString *rules) {
    fl_query_result all = {0}, closest = {0};
    if (fl_node_query(root, selector, FL_QUERY_ALL, &all) == FL_OK) {
        REQUIRE(fl_node_query_first(root, selector) == (all.count ? all.items[0] : NULL));
        REQUIRE(fl_node_query(all.count ? all.items[0] : root, selector, FL_QUERY_CLOSEST, &closest) ==
                FL_OK);
        g_string_append_printf(rules, "%s { order: 1 }", selector);
    }
    free(all.items);
    free(closest.items);
}

void fuzz(const char *text, size_t size) {
    (void)size;
    g_autofree char *sheet = fuzz_sheet_of(text);
    g_auto(GStrv) selectors = g_strsplit_set(sheet, "{}\n", -1);
    g_autoptr(GString) rules = g_string_new(NULL);
    fuzz_page page = fuzz_open_filled();
    fl_node *body = fl_document_body(page.document), *first = fl_document_element_by_id(page.document, "a");
    for (char **selector = selectors; *selector; selector++)
        query(body, *selector, rules);
    fl_node_set_text(fl_node_add_element(fl_document_head(page.document), "style", NULL), rules->str);
    fl_css_name order = fl_css_find_name("order", strlen("order"));
    free(fl_computed_style_get(first, NULL, order));
    fl_node_set_attribute(first, "class", "b");
    fl_node_insert(body, first, NULL);
    free(fl_computed_style_get(first, NULL, order));
    fuzz_close(&page);
}
