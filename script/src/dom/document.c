/* Document. https://html.spec.whatwg.org/multipage/dom.html#the-document-object */
#include "dom/interfaces.h"
#include "frameloop/frame.h"
#include "web/dom_exception.h"

static FL_BINDING(get_landmark) {
    static fl_node *(*const finders[])(const fl_document *) = {fl_document_root, fl_document_head,
                                                               fl_document_body, fl_document_current_script};
    return fl_js_wrap(ctx, finders[call->magic](fl_js_document(ctx)));
}

enum { READY_STATE, VISIBILITY, MODE, ENCODING };

static FL_BINDING(get_state) {
    const char *const states[] = {
        [READY_STATE] = fl_document_ready_state(fl_js_document(ctx)),
        [VISIBILITY] = fl_loop_is_hidden(call->script->loop) ? "hidden" : "visible",
        [MODE] = fl_document_has_quirks(fl_js_document(ctx)) ? "BackCompat" : "CSS1Compat",
        [ENCODING] = "UTF-8",
    };
    return JS_NewString(ctx, states[call->magic]);
}

static FL_BINDING(is_hidden) {
    return JS_NewBool(ctx, fl_loop_is_hidden(call->script->loop));
}

static FL_BINDING(get_view) {
    return JS_DupValue(ctx, call->script->global);
}

static FL_BINDING(get_location) {
    return JS_GetPropertyStr(ctx, call->script->global, "location");
}

static FL_BINDING(get_base_url) {
    g_autofree char *base = fl_document_locate(fl_js_document(ctx), "");
    return fl_js_take_string(ctx, fl_address_url(base));
}

static FL_BINDING(get_url) {
    return fl_js_take_string(ctx, fl_address_url(call->script->main_address));
}

static fl_node *title_element(JSContext *ctx) {
    fl_node *node = fl_document_node(fl_js_document(ctx));
    while (node && !fl_node_is(node, "title"))
        node = fl_node_following(node, NULL);
    return node;
}

static FL_BINDING(get_title) {
    const fl_node *title = title_element(ctx);
    g_autofree char *text = title ? fl_node_text_content(title) : NULL;
    return JS_NewString(ctx, text ? g_strstrip(text) : "");
}

static FL_BINDING(set_title) {
    FL_TEXT(text, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    fl_node *title = title_element(ctx);
    fl_node_set_text(
        title ? title : fl_node_add_element(fl_document_head(fl_js_document(ctx)), "title", NULL), text);
    return JS_UNDEFINED;
}

static FL_BINDING(get_element_by_id) {
    FL_TEXT(id, FL_ARG(0));
    return id ? fl_js_wrap(ctx, fl_document_element_by_id(fl_js_document(ctx), id)) : JS_EXCEPTION;
}

static JSValue create_from(JSContext *ctx, fl_node_type type, JSValueConst value) {
    FL_TEXT(text, value);
    if (!text)
        return JS_EXCEPTION;
    if (type == FL_ELEMENT_NODE && (!fl_js_is_valid_name(text) || strchr("<#.-0123456789", *text)))
        return fl_js_throw_dom(ctx, "InvalidCharacterError", "createElement: '%s' is not a valid tag name",
                               text);
    return fl_js_wrap_new(
        ctx, fl_document_create_node(fl_js_document(ctx), type, type == FL_FRAGMENT_NODE ? "" : text));
}

static FL_BINDING(create) {
    return create_from(ctx, (fl_node_type)call->magic, FL_ARG(0));
}

/* An element of any other namespace is made as an HTML one of that name. */
static FL_BINDING(create_in_namespace) {
    return create_from(ctx, FL_ELEMENT_NODE, FL_ARG(1));
}

static FL_BINDING(import_node) {
    JSValue deep = FL_ARG(1);
    return fl_js_require_node(ctx, FL_ARG(0)) ? fl_js_invoke(ctx, FL_ARG(0), "cloneNode", 1, &deep)
                                              : JS_EXCEPTION;
}

static FL_BINDING(adopt_node) {
    fl_node *node = fl_js_require_node(ctx, FL_ARG(0));
    fl_node_remove(node);
    return node ? JS_DupValue(ctx, FL_ARG(0)) : JS_EXCEPTION;
}

/* The old way to make an event, which initEvent() then names. */
static FL_BINDING(create_event) {
    FL_TEXT(kind, FL_ARG(0));
    if (!kind)
        return JS_EXCEPTION;
    g_autofree char *name = g_strndup(kind, kind_length - (g_str_has_suffix(kind, "Events") ? 1 : 0));
    FL_LOCAL(constructor,
             JS_GetPropertyStr(ctx, call->script->global, strcmp(name, "HTMLEvent") == 0 ? "Event" : name));
    if (!g_str_has_suffix(name, "Event") || !JS_IsConstructor(ctx, constructor))
        return fl_js_throw_dom(ctx, "NotSupportedError", "createEvent: there is no event of the kind '%s'",
                               kind);
    FL_LOCAL(type, JS_NewString(ctx, ""));
    return JS_CallConstructor(ctx, constructor, 1, &type);
}

static FL_BINDING(write_markup) {
    g_autoptr(GString) html = g_string_new(NULL);
    for (int i = 0; i < call->argc; i++) {
        FL_TEXT(text, FL_ARG(i));
        if (!text)
            return JS_EXCEPTION;
        g_string_append(html, text);
    }
    fl_document_write(fl_js_document(ctx), g_string_append(html, call->magic ? "\n" : "")->str);
    return JS_UNDEFINED;
}

const fl_js_member fl_js_factory_members[] = {
    FL_METHOD("getElementsByTagName", 1, fl_js_get_elements_by, FL_JS_BY_TAG),
    FL_METHOD("getElementsByClassName", 1, fl_js_get_elements_by, FL_JS_BY_CLASS),
    FL_METHOD("getElementsByName", 1, fl_js_get_elements_by, FL_JS_BY_NAME),
    FL_METHOD("createElement", 1, create, FL_ELEMENT_NODE),
    FL_METHOD("createElementNS", 2, create_in_namespace, 0),
    FL_METHOD("createTextNode", 1, create, FL_TEXT_NODE),
    FL_METHOD("createComment", 1, create, FL_COMMENT_NODE),
    FL_METHOD("createDocumentFragment", 0, create, FL_FRAGMENT_NODE),
    FL_METHOD("createEvent", 1, create_event, 0),
    FL_METHOD("createTreeWalker", 1, fl_js_create_tree_walker, 0),
    FL_METHOD("importNode", 1, import_node, 0),
    FL_METHOD("adoptNode", 1, adopt_node, 0),
    {0},
};

static const fl_js_member members[] = {
    FL_GETTER("documentElement", get_landmark, 0),
    FL_GETTER("head", get_landmark, 1),
    FL_GETTER("body", get_landmark, 2),
    FL_GETTER("currentScript", get_landmark, 3),
    FL_GETTER("readyState", get_state, READY_STATE),
    FL_GETTER("visibilityState", get_state, VISIBILITY),
    FL_GETTER("compatMode", get_state, MODE),
    FL_GETTER("characterSet", get_state, ENCODING),
    FL_GETTER("hidden", is_hidden, 0),
    FL_GETTER("defaultView", get_view, 0),
    FL_GETTER("location", get_location, 0),
    FL_GETTER("URL", get_url, 0),
    FL_GETTER("baseURI", get_base_url, 0),
    FL_GETTER("implementation", fl_js_get_implementation, 0),
    FL_GETTER("styleSheets", fl_js_list_sheets, 0),
    FL_ACCESSOR("title", get_title, set_title, 0),
    FL_METHOD("getElementById", 1, get_element_by_id, 0),
    FL_METHOD("write", 0, write_markup, false),
    FL_METHOD("writeln", 0, write_markup, true),
    FL_HANDLER("onreadystatechange"),
    FL_HANDLER("onvisibilitychange"),
    {0},
};

const fl_js_interface fl_js_document_interface = {
    .name = "Document",
    .parent = &fl_js_node_interface,
    .members = members,
    .mixins = FL_MIXINS(fl_js_factory_members, fl_js_parent_members, fl_js_query_members,
                        fl_js_handler_members, fl_js_document_scroll_members,
                        fl_js_document_animation_members, fl_js_document_input_members),
};
