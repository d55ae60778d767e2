/* Element, HTMLElement, and which interface each tag has. */
#include "dom/interfaces.h"

static FL_BINDING(get_tag_name) {
    return JS_GetPropertyStr(ctx, call->this_value, "nodeName");
}

static FL_BINDING(get_local_name) {
    return JS_NewString(ctx, fl_node_text(fl_js_this_node(call)));
}

static FL_BINDING(get_namespace) {
    return JS_NewString(ctx, FL_JS_HTML_NAMESPACE);
}

static const fl_js_member element_members[] = {
    FL_GETTER("tagName", get_tag_name, 0),
    FL_GETTER("localName", get_local_name, 0),
    FL_GETTER("namespaceURI", get_namespace, 0),
    FL_REFLECT("id", TEXT),
    FL_REFLECT("className", TEXT),
    FL_ACCESSOR("classList", fl_js_get_class_list, fl_js_set_reflected, FL_JS_REFLECTS_TEXT),
    FL_METHOD("getElementsByTagName", 1, fl_js_get_elements_by, FL_JS_BY_TAG),
    FL_METHOD("getElementsByClassName", 1, fl_js_get_elements_by, FL_JS_BY_CLASS),
    {0},
};

const fl_js_interface fl_js_element_interface = {
    .name = "Element",
    .parent = &fl_js_node_interface,
    .members = element_members,
    .mixins = FL_MIXINS(fl_js_attribute_members, fl_js_parent_members, fl_js_child_members,
                        fl_js_markup_members, fl_js_query_members, fl_js_match_members,
                        fl_js_element_style_members, fl_js_element_geometry_members,
                        fl_js_element_scroll_members, fl_js_element_animation_members),
};

static FL_BINDING(get_inner_text) {
    return fl_js_take_string(ctx, fl_node_inner_text(fl_js_this_node(call)));
}

static FL_BINDING(set_inner_text) {
    FL_TEXT_OR_EMPTY(text, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    fl_node *element = fl_js_this_node(call);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    fl_node_set_text(element, *lines ? *lines : "");
    for (char **line = *lines ? lines + 1 : lines; *line; line++) {
        fl_node_add_element(element, "br", NULL);
        fl_node *more = **line ? fl_document_create_node(fl_js_document(ctx), FL_TEXT_NODE, *line) : NULL;
        fl_node_insert(element, more, NULL);
        fl_node_release(more);
    }
    return JS_UNDEFINED;
}

static const fl_js_member html_members[] = {
    FL_GETTER("dataset", fl_js_get_dataset, 0),
    FL_ACCESSOR("innerText", get_inner_text, set_inner_text, 0),
    FL_REFLECT("hidden", FLAG),
    FL_REFLECT("title", TEXT),
    FL_REFLECT("lang", TEXT),
    FL_REFLECT("dir", TEXT),
    {0},
};

const fl_js_interface fl_js_html_element_interface = {
    .name = "HTMLElement",
    .parent = &fl_js_element_interface,
    .members = html_members,
    .mixins = FL_MIXINS(fl_js_handler_members, fl_js_element_input_members),
};

static FL_BINDING(get_content) {
    fl_js_wrapper *self = call->self;
    if (JS_IsUndefined(self->parts[FL_JS_CONTEXT]))
        self->parts[FL_JS_CONTEXT] = fl_js_wrap(ctx, fl_node_template_content(self->node));
    return JS_DupValue(ctx, self->parts[FL_JS_CONTEXT]);
}

static FL_BINDING(get_async) {
    return JS_NewBool(ctx, fl_script_element_is_async(fl_js_this_node(call)));
}

static FL_BINDING(set_async) {
    fl_script_element_set_async(fl_js_this_node(call), JS_ToBool(ctx, FL_ARG(0)));
    return JS_UNDEFINED;
}

static const fl_js_member template_members[] = {FL_GETTER("content", get_content, 0), {0}};
static const fl_js_member anchor_members[] = {
    FL_REFLECT("href", URL), FL_REFLECT("target", TEXT), FL_REFLECT("download", TEXT), {0}};
static const fl_js_member link_members[] = {FL_REFLECT("href", URL),
                                            FL_REFLECT("rel", TEXT),
                                            FL_REFLECT("media", TEXT),
                                            FL_REFLECT("type", TEXT),
                                            FL_GETTER("sheet", fl_js_get_sheet, 0),
                                            {0}};
static const fl_js_member style_members[] = {
    FL_REFLECT("media", TEXT), FL_GETTER("sheet", fl_js_get_sheet, 0), {0}};
static const fl_js_member meta_members[] = {FL_REFLECT("name", TEXT), FL_REFLECT("content", TEXT), {0}};
static const fl_js_member script_members[] = {
    FL_REFLECT("src", URL),
    FL_REFLECT("type", TEXT),
    FL_ACCESSOR("async", get_async, set_async, 0),
    FL_REFLECT("defer", FLAG),
    FL_REFLECT("noModule", FLAG),
    FL_ACCESSOR("text", fl_js_get_text_content, fl_js_set_text_content, 0),
    {0},
};

#define KIND(title, own_members) \
    (&(const fl_js_interface){   \
        .name = "HTML" title "Element", .parent = &fl_js_html_element_interface, .members = (own_members)})

static const struct {
    const char *tags;
    const fl_js_interface *interface;
} kinds[] = {
    {"div", KIND("Div", NULL)},
    {"span", KIND("Span", NULL)},
    {"li", KIND("LI", NULL)},
    {"p", KIND("Paragraph", NULL)},
    {"a", KIND("Anchor", anchor_members)},
    {"body", KIND("Body", fl_js_body_handler_members)},
    {"br", KIND("BR", NULL)},
    {"button", &fl_js_button_interface},
    {"canvas", &fl_js_canvas_interface},
    {"form", &fl_js_form_interface},
    {"h1 h2 h3 h4 h5 h6", KIND("Heading", NULL)},
    {"head", KIND("Head", NULL)},
    {"html", KIND("Html", NULL)},
    {"iframe", KIND("IFrame", NULL)},
    {"img", &fl_js_image_interface},
    {"input", &fl_js_input_interface},
    {"label", &fl_js_label_interface},
    {"link", KIND("Link", link_members)},
    {"meta", KIND("Meta", meta_members)},
    {"ol", KIND("OList", NULL)},
    {"option", &fl_js_option_interface},
    {"pre", KIND("Pre", NULL)},
    {"progress", &fl_js_progress_interface},
    {"script", KIND("Script", script_members)},
    {"select", &fl_js_select_interface},
    {"style", KIND("Style", style_members)},
    {"template", KIND("Template", template_members)},
    {"textarea", &fl_js_textarea_interface},
    {"ul", KIND("UList", NULL)},
    {"video", KIND("Video", NULL)},
};

const fl_js_interface *fl_js_interface_for(const fl_node *node) {
    static const fl_js_interface *const by_type[] = {
        [FL_ELEMENT_NODE] = &fl_js_html_element_interface, [FL_TEXT_NODE] = &fl_js_text_interface,
        [FL_COMMENT_NODE] = &fl_js_comment_interface,      [FL_DOCUMENT_NODE] = &fl_js_document_interface,
        [FL_FRAGMENT_NODE] = &fl_js_fragment_interface,
    };
    for (size_t i = 0; fl_node_type_of(node) == FL_ELEMENT_NODE && i < FL_COUNT_OF(kinds); i++)
        if (*kinds[i].tags == *fl_node_text(node) && fl_has_token(kinds[i].tags, fl_node_text(node)))
            return kinds[i].interface;
    return by_type[fl_node_type_of(node)];
}

/* Libraries test against these, and nothing is an instance of them. */
static const fl_js_interface svg_interface = {.name = "SVGElement", .parent = &fl_js_element_interface};
static const fl_js_interface shadow_root_interface = {.name = "ShadowRoot",
                                                      .parent = &fl_js_fragment_interface};

void fl_js_install_elements(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {
        &fl_js_node_interface,        &fl_js_character_data_interface,
        &fl_js_text_interface,        &fl_js_comment_interface,
        &fl_js_fragment_interface,    &fl_js_document_interface,
        &fl_js_element_interface,     &fl_js_html_element_interface,
        &fl_js_node_list_interface,   &fl_js_collection_interface,
        &fl_js_token_list_interface,  &fl_js_dataset_interface,
        &fl_js_node_filter_interface, &svg_interface,
        &shadow_root_interface,       NULL,
    };
    fl_js_expose(ctx, global, interfaces);
    for (size_t i = 0; i < FL_COUNT_OF(kinds); i++)
        fl_js_define_lazily(ctx, global, kinds[i].interface->name, fl_js_constructor, kinds[i].interface);
    fl_js_define_lazily(ctx, global, "HTMLDocument", fl_js_constructor, &fl_js_document_interface);
}
