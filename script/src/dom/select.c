/* <select> and <option>. They cannot be opened, but a page's settings often stand in them, so their values
 * are kept. One option is selected at most. */
#include "dom/interfaces.h"

/* The `FL_JS_CONTEXT` part of a <select> is the option that a script chose: null for none, and at first
 * undefined. */

static fl_node *next_option(const fl_node *node, const fl_node *select) {
    fl_node *next = fl_node_following(node, select);
    while (next && !fl_node_is(next, "option"))
        next = fl_node_following(next, select);
    return next;
}

#define FOR_EACH_OPTION(option, select) \
    for (fl_node * (option) = next_option(select, select); (option); (option) = next_option(option, select))

static fl_node *selected_in(const fl_js_wrapper *select) {
    fl_node *chosen = fl_js_node_in(select->parts[FL_JS_CONTEXT]), *first = NULL, *marked = NULL;
    if (JS_IsNull(select->parts[FL_JS_CONTEXT]) || fl_node_contains(select->node, chosen))
        return chosen;
    FOR_EACH_OPTION(option, select->node) {
        first = first || fl_node_attribute(option, "disabled") ? first : option;
        marked = fl_node_attribute(option, "selected") ? option : marked;
    }
    return marked ? marked : first;
}

static char *text_of(const fl_node *option) {
    g_autofree char *text = fl_node_text_content(option);
    g_auto(GStrv) words = g_regex_split_simple("[ \\t\\n\\f\\r]+", g_strstrip(text), 0, 0);
    return g_strjoinv(" ", words);
}

static char *value_of(const fl_node *option) {
    const char *value = option ? fl_node_attribute(option, "value") : "";
    return value ? g_strdup(value) : text_of(option);
}

static JSValue choose(JSContext *ctx, fl_js_wrapper *select, fl_node *option) {
    fl_js_replace(ctx, &select->parts[FL_JS_CONTEXT], fl_js_wrap(ctx, option));
    return JS_UNDEFINED;
}

static FL_BINDING(get_value) {
    return fl_js_take_string(ctx, value_of(selected_in(call->self)));
}

static FL_BINDING(set_value) {
    FL_TEXT(wanted, FL_ARG(0));
    if (!wanted)
        return JS_EXCEPTION;
    FOR_EACH_OPTION(option, fl_js_this_node(call)) {
        g_autofree char *value = value_of(option);
        if (strcmp(value, wanted) == 0)
            return choose(ctx, call->self, option);
    }
    return choose(ctx, call->self, NULL);
}

static FL_BINDING(get_index) {
    const fl_node *selected = selected_in(call->self);
    int32_t index = 0;
    FOR_EACH_OPTION(option, fl_js_this_node(call)) {
        if (option == selected)
            return JS_NewInt32(ctx, index);
        index++;
    }
    return JS_NewInt32(ctx, -1);
}

static FL_BINDING(set_index) {
    int32_t index;
    if (JS_ToInt32(ctx, &index, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    fl_node *option = index < 0 ? NULL : next_option(fl_js_this_node(call), fl_js_this_node(call));
    for (; option && index > 0; index--)
        option = next_option(option, fl_js_this_node(call));
    return choose(ctx, call->self, option);
}

static FL_BINDING(get_options) {
    FL_LOCAL(tag, JS_NewString(ctx, "option"));
    return fl_js_invoke(ctx, call->this_value, "getElementsByTagName", 1, &tag);
}

static const fl_js_member select_members[] = {
    FL_ACCESSOR("value", get_value, set_value, 0),
    FL_ACCESSOR("selectedIndex", get_index, set_index, 0),
    FL_GETTER("options", get_options, 0),
    FL_REFLECT("name", TEXT),
    FL_REFLECT("disabled", FLAG),
    {0},
};

const fl_js_interface fl_js_select_interface = {
    .name = "HTMLSelectElement", .parent = &fl_js_html_element_interface, .members = select_members};

/* The ancestors of a node with an object have objects too. */
static fl_js_wrapper *select_around(fl_js_wrapper *option) {
    while (option && !fl_node_is(option->node, "select"))
        option = option->parent;
    return option;
}

static FL_BINDING(get_selected) {
    const fl_js_wrapper *select = select_around(call->self);
    return JS_NewBool(ctx, select ? selected_in(select) == fl_js_this_node(call)
                                  : fl_node_attribute(fl_js_this_node(call), "selected") != NULL);
}

static FL_BINDING(set_selected) {
    fl_js_wrapper *select = select_around(call->self);
    if (!select)
        return fl_js_set_reflected(ctx, call);
    if (JS_ToBool(ctx, FL_ARG(0)))
        return choose(ctx, select, fl_js_this_node(call));
    if (selected_in(select) == fl_js_this_node(call))
        choose(ctx, select, next_option(select->node, select->node));
    return JS_UNDEFINED;
}

static FL_BINDING(get_option_text) {
    return fl_js_take_string(
        ctx, (call->magic == FL_JS_REFLECTS_TEXT ? value_of : text_of)(fl_js_this_node(call)));
}

static const fl_js_member option_members[] = {
    FL_ACCESSOR("value", get_option_text, fl_js_set_reflected, FL_JS_REFLECTS_TEXT),
    FL_ACCESSOR("text", get_option_text, fl_js_set_text_content, -1),
    FL_ACCESSOR("selected", get_selected, set_selected, FL_JS_REFLECTS_FLAG),
    FL_REFLECT("disabled", FLAG),
    {0},
};

const fl_js_interface fl_js_option_interface = {
    .name = "HTMLOptionElement", .parent = &fl_js_html_element_interface, .members = option_members};
