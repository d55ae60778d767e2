/* https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments */
#include "dom/document_state.h"

#define VOID_TAGS "area base br col embed hr img input link meta source track wbr"
#define RAW_TEXT_TAGS "style script xmp iframe noembed noframes plaintext noscript"
#define NO_BREAK_SPACE "\xC2\xA0"

static void append_escaped(GString *html, const char *text, bool in_attribute) {
    for (const char *at = text; *at; at++) {
        const char *entity = *at == '&'                   ? "&amp;"
                             : *at == '<'                 ? "&lt;"
                             : *at == '>'                 ? "&gt;"
                             : *at == '"' && in_attribute ? "&quot;"
                                                          : NULL;
        if (entity) {
            g_string_append(html, entity);
        } else if (at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1]) {
            g_string_append(html, "&nbsp;");
            at++;
        } else {
            g_string_append_c(html, *at);
        }
    }
}

static void append_node(GString *html, const fl_node *node);

static void append_children(GString *html, const fl_node *parent) {
    const fl_node *holder = fl_node_template_content(parent) ? parent->content : parent;
    for (const fl_node *child = holder->first_child; child; child = child->next)
        append_node(html, child);
}

static void append_element(GString *html, const fl_node *element) {
    g_string_append_printf(html, "<%s", element->text);
    const char *name;
    for (size_t i = 0; (name = fl_node_attribute_name(element, i)); i++) {
        g_string_append_printf(html, " %s=\"", name);
        append_escaped(html, element->attributes.items[i].value, true);
        g_string_append_c(html, '"');
    }
    g_string_append_c(html, '>');
    if (fl_has_token(VOID_TAGS, element->text))
        return;
    append_children(html, element);
    g_string_append_printf(html, "</%s>", element->text);
}

static void append_node(GString *html, const fl_node *node) {
    if (node->type == FL_ELEMENT_NODE)
        append_element(html, node);
    else if (node->type == FL_COMMENT_NODE)
        g_string_append_printf(html, "<!--%s-->", node->text);
    else if (node->type != FL_TEXT_NODE)
        append_children(html, node);
    else if (node->parent && fl_has_token(RAW_TEXT_TAGS, node->parent->text))
        g_string_append(html, node->text);
    else
        append_escaped(html, node->text, false);
}

char *fl_node_html(const fl_node *node, bool outer) {
    GString *html = g_string_new(NULL);
    (outer ? append_node : append_children)(html, node);
    return g_string_free(html, false);
}
