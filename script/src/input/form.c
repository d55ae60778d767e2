/* <form>, and its controls by number and by name.
 * https://html.spec.whatwg.org/multipage/forms.html#the-form-element */
#include "dom/interfaces.h"
#include "frameloop/controls.h"

static uint32_t count_controls(JSContext *ctx, void *part) {
    (void)ctx;
    const fl_node *form = fl_js_owner_of(part);
    uint32_t count = 0;
    for (const fl_node *each = fl_form_next_control(form, NULL); each;
         each = fl_form_next_control(form, each))
        count++;
    return count;
}

static JSValue control_at(JSContext *ctx, void *part, uint32_t index) {
    const fl_node *form = fl_js_owner_of(part);
    fl_node *control = fl_form_next_control(form, NULL);
    for (; index; index--)
        control = fl_form_next_control(form, control);
    return fl_js_wrap(ctx, control);
}

static bool is_called(const fl_node *node, const char *name) {
    return fl_node_type_of(node) == FL_ELEMENT_NODE &&
           (g_strcmp0(fl_node_attribute(node, "name"), name) == 0 ||
            g_strcmp0(fl_node_attribute(node, "id"), name) == 0);
}

/* Every property of a form is looked for here first, so it searches only the form's own tree. DEVIATION:
 * several of one name, as radio buttons are, make a list that does not change. */
static JSValue find_named(JSContext *ctx, const fl_node *form, const char *name) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    const char *value = "";
    for (fl_node *node = fl_node_following(form, form); node; node = fl_node_following(node, form)) {
        if (!is_called(node, name) || !fl_form_lists(form, node))
            continue;
        g_ptr_array_add(found, node);
        value = fl_control_is_checked(node) ? fl_control_value(node) : value;
    }
    if (found->len < 2)
        return found->len ? fl_js_wrap(ctx, found->pdata[0]) : JS_UNDEFINED;
    JSValue list = fl_js_node_list(ctx, (fl_node *const *)found->pdata, found->len);
    fl_js_put(ctx, list, "value", JS_NewString(ctx, value));
    return list;
}

static JSValue named_in_form(JSContext *ctx, void *self, const char *name) {
    const fl_node *form = ((fl_js_wrapper *)self)->node;
    return form ? find_named(ctx, form, name) : JS_UNDEFINED;
}

static JSValue named_in_list(JSContext *ctx, void *part, const char *name) {
    return find_named(ctx, fl_js_owner_of(part), name);
}

static const fl_js_interface controls_interface = {
    .name = "HTMLFormControlsCollection",
    .size = sizeof(fl_js_element_part),
    .fields = fl_js_element_part_fields,
    .members = fl_js_list_members,
    .exotic = &(const fl_js_exotic){count_controls, control_at, .get = named_in_list},
    .prepare = fl_js_make_iterable,
};

static FL_BINDING(get_elements) {
    return fl_js_get_part(ctx, call, FL_JS_CONTEXT, &controls_interface);
}

static FL_BINDING(submit) {
    fl_document_warn_unsupported(fl_js_document(ctx), "form.submit()");
    return JS_UNDEFINED;
}

static FL_BINDING(request_submit) {
    fl_node *submitter = NULL;
    if (!fl_js_is_nullish(FL_ARG(0)) && !(submitter = fl_js_require_element(ctx, FL_ARG(0))))
        return JS_EXCEPTION;
    fl_form_request_submit(fl_js_this_node(call), submitter);
    return JS_UNDEFINED;
}

static FL_BINDING(reset) {
    fl_form_reset(fl_js_this_node(call));
    return JS_UNDEFINED;
}

static const fl_js_member form_members[] = {
    FL_REFLECT("name", TEXT),
    FL_REFLECT("noValidate", FLAG),
    FL_GETTER("elements", get_elements, 0),
    FL_METHOD("submit", 0, submit, 0),
    FL_METHOD("requestSubmit", 0, request_submit, 0),
    FL_METHOD("reset", 0, reset, 0),
    {0},
};

const fl_js_interface fl_js_form_interface = {
    .name = "HTMLFormElement",
    .parent = &fl_js_html_element_interface,
    .members = form_members,
    .exotic = &(const fl_js_exotic){.get = named_in_form},
};
