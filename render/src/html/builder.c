/* Turns Gumbo's tree into ours. */
#include "html/parser.h"

#include <stdlib.h>

static void open_element(fl_builder *builder, const GumboVector *children, fl_node *parent) {
    if (FL_PUSH(builder->open, (fl_open_element){children, 0, parent}))
        fl_node_retain(parent);
    else
        fl_document_out_of_memory(parent->document);
}

fl_builder fl_builder_start(const fl_html_tree *tree, fl_node *parent, bool has_lines) {
    fl_builder builder = {.has_lines = has_lines};
    /* Gumbo wraps a fragment in an <html>. */
    bool is_whole = parent->type == FL_DOCUMENT_NODE;
    open_element(&builder,
                 is_whole ? &tree->output->document->v.document.children
                          : &tree->output->root->v.element.children,
                 parent);
    return builder;
}

void fl_builder_release(fl_builder *builder) {
    while (builder->open.count)
        fl_node_release(builder->open.items[--builder->open.count].parent);
    free(builder->open.items);
    *builder = (fl_builder){0};
}

/* Gumbo knows the tags of 2015, and leaves the names of others in the text. */
static char *tag_name(const GumboElement *element) {
    if (element->tag != GUMBO_TAG_UNKNOWN)
        return g_strdup(gumbo_normalized_tagname(element->tag));
    const char *start = element->original_tag.data, *end = start + element->original_tag.length;
    while (start && end - start > 3 &&
           g_str_has_prefix(start, "</>")) /* which is dropped, but stays in the text */
        start += strlen("</>");
    size_t length = 0;
    while (start && start + 1 + length < end && !strchr(" \t\n\f\r/>", start[1 + length]))
        length++;
    return length ? g_strndup(start + 1, length) : g_strdup("unknown");
}

static fl_node *make_element(const fl_builder *builder, fl_document *document, const GumboElement *source) {
    g_autofree char *tag = tag_name(source);
    fl_node *element = fl_document_create_node(document, FL_ELEMENT_NODE, tag);
    if (!element)
        return NULL;
    element->line = builder->has_lines ? (int)source->start_pos.line : 0;
    element->script_started = true; /* whoever runs the builder decides what becomes of it */
    element->script_is_ordered = true;
    for (unsigned i = 0; i < source->attributes.length; i++) {
        const GumboAttribute *attribute = source->attributes.data[i];
        g_autofree char *name = g_ascii_strdown(attribute->name, -1);
        fl_node_set_attribute(element, name, attribute->value);
    }
    return element;
}

/* Gumbo parses as a browser does with scripts off. With them on, what is in a <noscript> is only text. */
static void fill_noscript(fl_node *element, const GumboElement *source) {
    if (!source->original_tag.length || !source->original_end_tag.length)
        return;
    const char *start = source->original_tag.data + source->original_tag.length;
    g_autofree char *text = g_strndup(start, (size_t)MAX(source->original_end_tag.data - start, 0));
    fl_node_set_text(element, text);
}

static void add_node(fl_builder *builder, fl_node *parent, const GumboNode *source) {
    bool is_element = source->type == GUMBO_NODE_ELEMENT || source->type == GUMBO_NODE_TEMPLATE;
    fl_node_type type = source->type == GUMBO_NODE_COMMENT ? FL_COMMENT_NODE : FL_TEXT_NODE;
    fl_node *node = is_element ? make_element(builder, parent->document, &source->v.element)
                               : fl_document_create_node(parent->document, type, source->v.text.text);
    if (!node)
        return;
    fl_node_insert(parent, node, NULL);
    if (is_element && source->v.element.tag == GUMBO_TAG_NOSCRIPT)
        fill_noscript(node, &source->v.element);
    else if (is_element)
        open_element(builder, &source->v.element.children, node->content ? node->content : node);
    else
        builder->code_start = source->v.text.start_pos;
    fl_node_release(node);
}

fl_node *fl_builder_run(fl_builder *builder) {
    while (builder->open.count) {
        fl_open_element *top = &builder->open.items[builder->open.count - 1];
        fl_node *parent = top->parent;
        if (fl_loop_is_stopped(parent->document->loop))
            return NULL;
        if (top->next < top->children->length) {
            add_node(builder, parent, top->children->data[top->next++]);
            continue;
        }
        builder->open.count--;
        bool is_script = parent->tag == FL_TAG_SCRIPT && parent->connected && builder->open.count;
        fl_node_release(parent);
        if (is_script)
            return parent;
    }
    return NULL;
}

fl_node *fl_parse_html_fragment(fl_node *context, const char *html) {
    fl_document *document = context->document;
    fl_node *fragment = fl_node_create(document, FL_FRAGMENT_NODE, "");
    /* A counter that is written with innerHTML in every frame needs no parser. */
    if (fragment && !strpbrk(html, "<&\r") && context->tag != FL_TAG_HTML) {
        fl_node_set_text(fragment, html);
        return fragment;
    }
    fl_html_tree tree = {0};
    if (fragment && fl_html_parse(document, NULL, html, context, &tree)) {
        fl_builder builder = fl_builder_start(&tree, fragment, false);
        fl_builder_run(&builder);
        fl_builder_release(&builder);
    } else {
        fl_node_release(g_steal_pointer(&fragment));
    }
    fl_html_release(&tree);
    return fragment;
}
