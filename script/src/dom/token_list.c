/* classList. https://dom.spec.whatwg.org/#interface-domtokenlist */
#include "dom/interfaces.h"
#include "web/dom_exception.h"

static const char *classes_of(const void *self) {
    const char *classes = fl_node_attribute(fl_js_owner_of(self), "class");
    return classes ? classes : "";
}

static bool find(GPtrArray *tokens, const char *token, guint *index) {
    return g_ptr_array_find_with_equal_func(tokens, token, g_str_equal, index);
}

static void add_once(GPtrArray *tokens, const char *token) {
    if (*token && !find(tokens, token, NULL))
        g_ptr_array_add(tokens, g_strdup(token));
}

static GPtrArray *tokens_of(const void *self) {
    g_auto(GStrv) words = g_strsplit_set(classes_of(self), FL_WHITE_SPACE, -1);
    GPtrArray *tokens = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; *word; word++)
        add_once(tokens, *word);
    return tokens;
}

static void store(const void *self, GPtrArray *tokens) {
    if (!tokens->len && !fl_node_attribute(fl_js_owner_of(self), "class"))
        return;
    g_ptr_array_add(tokens, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)tokens->pdata);
    fl_node_set_attribute(fl_js_owner_of(self), "class", joined);
}

/* The first `count` arguments; NULL if it threw. */
static GPtrArray *read_tokens(JSContext *ctx, const fl_js_call *call, int count) {
    g_autoptr(GPtrArray) given = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < count; i++) {
        FL_TEXT(token, FL_ARG(i));
        if (token && (!*token || strpbrk(token, FL_WHITE_SPACE)))
            fl_js_throw_dom(ctx, *token ? "InvalidCharacterError" : "SyntaxError",
                            "%s: '%s' is not one token", call->member->name, token);
        if (!token || !*token || strpbrk(token, FL_WHITE_SPACE))
            return NULL;
        g_ptr_array_add(given, g_strdup(token));
    }
    return g_steal_pointer(&given);
}

static void set_present(GPtrArray *tokens, const char *token, bool present) {
    guint index;
    if (present)
        add_once(tokens, token);
    else if (find(tokens, token, &index))
        g_ptr_array_remove_index(tokens, index);
}

static FL_BINDING(add_or_remove) {
    g_autoptr(GPtrArray) given = read_tokens(ctx, call, call->argc);
    if (!given)
        return JS_EXCEPTION;
    g_autoptr(GPtrArray) tokens = tokens_of(call->self);
    for (guint i = 0; i < given->len; i++)
        set_present(tokens, given->pdata[i], call->magic);
    store(call->self, tokens);
    return JS_UNDEFINED;
}

static FL_BINDING(toggle) {
    g_autoptr(GPtrArray) given = read_tokens(ctx, call, 1);
    if (!given)
        return JS_EXCEPTION;
    bool was_present = fl_has_token(classes_of(call->self), given->pdata[0]);
    bool present = JS_IsUndefined(FL_ARG(1)) ? !was_present : JS_ToBool(ctx, FL_ARG(1));
    if (present != was_present) {
        g_autoptr(GPtrArray) tokens = tokens_of(call->self);
        set_present(tokens, given->pdata[0], present);
        store(call->self, tokens);
    }
    return JS_NewBool(ctx, present);
}

static FL_BINDING(replace) {
    g_autoptr(GPtrArray) given = read_tokens(ctx, call, 2);
    if (!given || !fl_has_token(classes_of(call->self), given->pdata[0]))
        return given ? JS_FALSE : JS_EXCEPTION;
    g_autoptr(GPtrArray) old = tokens_of(call->self), tokens = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < old->len; i++)
        add_once(tokens, strcmp(old->pdata[i], given->pdata[0]) == 0 ? given->pdata[1] : old->pdata[i]);
    store(call->self, tokens);
    return JS_TRUE;
}

static FL_BINDING(contains) {
    FL_TEXT(token, FL_ARG(0));
    return token ? JS_NewBool(ctx, fl_has_token(classes_of(call->self), token)) : JS_EXCEPTION;
}

static FL_BINDING(get_value) {
    return JS_NewString(ctx, classes_of(call->self));
}

static FL_BINDING(set_value) {
    FL_TEXT(text, FL_ARG(0));
    if (text)
        fl_node_set_attribute(fl_js_owner_of(call->self), "class", text);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

static uint32_t count(JSContext *ctx, void *self) {
    (void)ctx;
    g_autoptr(GPtrArray) tokens = tokens_of(self);
    return tokens->len;
}

static JSValue token_at(JSContext *ctx, void *self, uint32_t index) {
    g_autoptr(GPtrArray) tokens = tokens_of(self);
    return JS_NewString(ctx, tokens->pdata[index]);
}

static const fl_js_member members[] = {
    FL_METHOD("add", 0, add_or_remove, true),
    FL_METHOD("remove", 0, add_or_remove, false),
    FL_METHOD("toggle", 1, toggle, 0),
    FL_METHOD("replace", 2, replace, 0),
    FL_METHOD("contains", 1, contains, 0),
    FL_METHOD("toString", 0, get_value, 0),
    FL_ACCESSOR("value", get_value, set_value, 0),
    {0},
};

const fl_js_interface fl_js_token_list_interface = {
    .name = "DOMTokenList",
    .size = sizeof(fl_js_element_part),
    .fields = fl_js_element_part_fields,
    .members = members,
    .mixins = FL_MIXINS(fl_js_list_members),
    .exotic = &(const fl_js_exotic){.count = count, .item = token_at},
    .prepare = fl_js_make_iterable,
};

FL_BINDING(fl_js_get_class_list) {
    return fl_js_get_part(ctx, call, FL_JS_CLASS_LIST, &fl_js_token_list_interface);
}
