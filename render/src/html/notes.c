/* Elements that concern the whole page once they are in it: <base>, and those that we cannot honour. */
#include "html/loader.h"

static const fl_node *base_element(const fl_document *document) {
    const fl_node *base = document->loader ? fl_document_find(document, document->loader->base) : NULL;
    return base && base->connected && fl_node_attribute(base, "href") ? base : NULL;
}

static char *base_address(const fl_document *document) {
    const fl_node *base = base_element(document);
    if (!base || !document->files)
        return g_strdup(document->address);
    const char *url = fl_node_attribute(base, "href");
    g_autofree char *address = fl_files_locate(document->files, document->address, url);
    /* The address has lost the slash that tells a folder from a file. */
    g_autofree char *path = g_strdelimit(g_strstrip(g_strndup(url, strcspn(url, "?#"))), "\\", '/');
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    bool is_folder = *address == '/' && *path && strspn(name, ".") == strlen(name);
    return g_build_filename(address, is_folder ? "/" : "", NULL);
}

char *fl_document_locate(const fl_document *document, const char *url) {
    g_autofree char *base = base_address(document);
    return document->files ? fl_files_locate(document->files, base, url) : g_strdup(url);
}

static bool has_value(const fl_node *element, const char *attribute, const char *wanted) {
    const char *value = fl_node_attribute(element, attribute);
    return value && g_ascii_strcasecmp(value, wanted) == 0;
}

/* What is wrong with an element; NULL if nothing is. */
static const char *shortcoming(const fl_node *element) {
    switch (element->tag) {
    case FL_TAG_AUDIO:
    case FL_TAG_FRAMESET:
    case FL_TAG_METER:
    case FL_TAG_SELECT:
        return "is not supported, and shows nothing";
    case FL_TAG_MARQUEE:
    case FL_TAG_MATH:
        return "is not supported, and shows as plain text";
    case FL_TAG_META:
        return has_value(element, "http-equiv", "refresh") ? "asks for a refresh, but nothing navigates"
                                                           : NULL;
    case FL_TAG_IMG:
        return fl_node_attribute(element, "srcset") ? "has a srcset, which is not supported: only src is read"
                                                    : NULL;
    case FL_TAG_TEMPLATE:
        return fl_node_attribute(element, "shadowrootmode") ? "asks for a shadow tree, which is not supported"
                                                            : NULL;
    default:
        return fl_tag_is_blank(element->tag) ? "is not supported, and shows nothing" : NULL;
    }
}

void fl_note_connection(fl_node *element) {
    fl_document *document = element->document;
    if (element->tag == FL_TAG_BASE && !base_element(document))
        fl_loader_of(document)->base = element->serial;
    const char *problem = shortcoming(element);
    if (problem)
        fl_document_warn(document, fl_node_origin(element), "<%s> %s", element->text, problem);
}
