/* The interfaces of form controls. */
#include "frameloop/controls.h"
#include "dom/interfaces.h"
#include "web/dom_exception.h"

#include <math.h>

static JSValue throw_for_type(JSContext *ctx, const fl_js_call *call) {
    return fl_js_throw_dom(ctx, "InvalidStateError", "%s does not apply to this <input type=%s>",
                           call->member->name, fl_control_type(fl_js_this_node(call)));
}

static FL_BINDING(get_type) {
    return JS_NewString(ctx, fl_control_type(fl_js_this_node(call)));
}

static FL_BINDING(get_value) {
    return JS_NewString(ctx, fl_control_value(fl_js_this_node(call)));
}

static FL_BINDING(set_value) {
    FL_TEXT_OR_EMPTY(text, FL_ARG(0));
    if (text)
        fl_control_set_value(fl_js_this_node(call), text);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

/* defaultValue and defaultChecked mirror the attribute that is named by the rest of their name. */
static JSValue reflect_default(JSContext *ctx, const fl_js_call *call, fl_js_function *reflect) {
    fl_js_call renamed = *call;
    renamed.member = &(fl_js_member){.name = call->member->name + strlen("default")};
    return reflect(ctx, &renamed);
}

static FL_BINDING(get_default) {
    return reflect_default(ctx, call, fl_js_get_reflected);
}

static FL_BINDING(set_default) {
    return reflect_default(ctx, call, fl_js_set_reflected);
}

static FL_BINDING(get_checked) {
    return JS_NewBool(ctx, fl_control_is_checked(fl_js_this_node(call)));
}

static FL_BINDING(set_checked) {
    fl_control_set_checked(fl_js_this_node(call), JS_ToBool(ctx, FL_ARG(0)));
    return JS_UNDEFINED;
}

static FL_BINDING(get_number) {
    return JS_NewFloat64(ctx, fl_control_number(fl_js_this_node(call)));
}

static FL_BINDING(set_number) {
    double number;
    if (JS_ToFloat64(ctx, &number, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (isinf(number))
        return JS_ThrowTypeError(ctx, "valueAsNumber: the value is infinite");
    return fl_control_set_number(fl_js_this_node(call), number) ? JS_UNDEFINED : throw_for_type(ctx, call);
}

/* The magic is the direction. */
static FL_BINDING(step) {
    int32_t steps = 1;
    if (!JS_IsUndefined(FL_ARG(0)) && JS_ToInt32(ctx, &steps, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    return fl_control_step(fl_js_this_node(call), MAX(steps, -INT32_MAX) * call->magic)
               ? JS_UNDEFINED
               : throw_for_type(ctx, call);
}

static FL_BINDING(get_max_length) {
    FL_LOCAL(text, fl_js_get_reflected(ctx, call));
    FL_LOCAL(number, JS_Call(ctx, fl_js_builtin(ctx, FL_JS_PARSE_INT), JS_UNDEFINED, 1, &text));
    double most;
    return JS_ToFloat64(ctx, &most, number) == 0 ? JS_NewFloat64(ctx, most >= 0 ? most : -1) : JS_EXCEPTION;
}

static FL_BINDING(get_form) {
    return fl_js_wrap(ctx, fl_control_form(fl_js_this_node(call)));
}

static FL_BINDING(get_labels) {
    fl_node *control = fl_js_this_node(call);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (fl_node *node = fl_tree_root(control); node; node = fl_node_following(node, NULL))
        if (fl_node_is(node, "label") && fl_label_control(node) == control)
            g_ptr_array_add(labels, node);
    return fl_js_node_list(ctx, (fl_node *const *)labels->pdata, labels->len);
}

enum { START, END, DIRECTION, WHOLE_RANGE };

/* Scripts get no selection of a number or an address, though users have one. */
static bool get_selection(const fl_js_call *call, fl_selection *selection) {
    fl_node *element = fl_js_this_node(call);
    return !fl_has_token("number email", fl_control_type(element)) &&
           fl_control_selection(element, selection);
}

static FL_BINDING(get_selection_part) {
    fl_selection selection;
    if (!get_selection(call, &selection))
        return JS_NULL;
    if (call->magic == DIRECTION)
        return JS_NewString(ctx, selection.is_backward ? "backward" : "forward");
    return JS_NewInt64(ctx, (int64_t)(call->magic == START ? selection.start : selection.end));
}

static FL_BINDING(set_selection_part) {
    int part = call->magic;
    uint32_t first = 0, second = 0;
    if ((part != DIRECTION && JS_ToUint32(ctx, &first, FL_ARG(0)) != 0) ||
        JS_ToUint32(ctx, &second, FL_ARG(1)) != 0)
        return JS_EXCEPTION;
    FL_TEXT(direction, FL_ARG(part == DIRECTION ? 0 : 2));
    fl_selection selection;
    if (!direction || !get_selection(call, &selection))
        return direction ? throw_for_type(ctx, call) : JS_EXCEPTION;
    if (part == START || part == WHOLE_RANGE)
        selection.start = first;
    if (part != DIRECTION)
        selection.end = part == START ? MAX(selection.end, first) : part == END ? first : second;
    if (part == DIRECTION || part == WHOLE_RANGE)
        selection.is_backward = strcmp(direction, "backward") == 0;
    fl_control_select(fl_js_this_node(call), selection);
    return JS_UNDEFINED;
}

static FL_BINDING(select_all) {
    fl_control_select(fl_js_this_node(call), (fl_selection){.end = SIZE_MAX});
    return JS_UNDEFINED;
}

static const fl_js_member control_members[] = {
    FL_ACCESSOR("type", get_type, fl_js_set_reflected, FL_JS_REFLECTS_TEXT),
    FL_ACCESSOR("value", get_value, set_value, 0),
    FL_REFLECT("name", TEXT),
    FL_REFLECT("disabled", FLAG),
    FL_GETTER("form", get_form, 0),
    FL_GETTER("labels", get_labels, 0),
    {0},
};

static const fl_js_member field_members[] = {
    FL_REFLECT("placeholder", TEXT),
    FL_REFLECT("readOnly", FLAG),
    FL_REFLECT("required", FLAG),
    FL_ACCESSOR("maxLength", get_max_length, fl_js_set_reflected, FL_JS_REFLECTS_TEXT),
    FL_ACCESSOR("selectionStart", get_selection_part, set_selection_part, START),
    FL_ACCESSOR("selectionEnd", get_selection_part, set_selection_part, END),
    FL_ACCESSOR("selectionDirection", get_selection_part, set_selection_part, DIRECTION),
    FL_METHOD("setSelectionRange", 2, set_selection_part, WHOLE_RANGE),
    FL_METHOD("select", 0, select_all, 0),
    {0},
};

static const fl_js_member input_members[] = {
    FL_ACCESSOR("defaultValue", get_default, set_default, FL_JS_REFLECTS_TEXT),
    FL_ACCESSOR("defaultChecked", get_default, set_default, FL_JS_REFLECTS_FLAG),
    FL_ACCESSOR("checked", get_checked, set_checked, 0),
    FL_ACCESSOR("valueAsNumber", get_number, set_number, 0),
    FL_REFLECT("min", TEXT),
    FL_REFLECT("max", TEXT),
    FL_REFLECT("step", TEXT),
    FL_METHOD("stepUp", 0, step, 1),
    FL_METHOD("stepDown", 0, step, -1),
    {0},
};

static const fl_js_member textarea_members[] = {
    FL_ACCESSOR("defaultValue", fl_js_get_text_content, fl_js_set_text_content, 0), {0}};

static FL_BINDING(get_progress_max) {
    return JS_NewFloat64(ctx, fl_progress_max(fl_js_this_node(call)));
}

static FL_BINDING(get_position) {
    fl_node *element = fl_js_this_node(call);
    return JS_NewFloat64(ctx, fl_node_attribute(element, "value")
                                  ? fl_control_number(element) / fl_progress_max(element)
                                  : -1);
}

static FL_BINDING(set_progress_number) {
    double number;
    if (JS_ToFloat64(ctx, &number, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (!isfinite(number))
        return JS_ThrowTypeError(ctx, "%s: the value is not finite", call->member->name);
    FL_TEXT(text, JS_NewFloat64(ctx, number));
    if (text && (number > 0 || strcmp(call->member->name, "value") == 0))
        fl_node_set_attribute(fl_js_this_node(call), call->member->name, text);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

static const fl_js_member progress_members[] = {
    FL_ACCESSOR("value", get_number, set_progress_number, 0),
    FL_ACCESSOR("max", get_progress_max, set_progress_number, 0),
    FL_GETTER("position", get_position, 0),
    {0},
};

static FL_BINDING(get_labelled) {
    return fl_js_wrap(ctx, fl_label_control(fl_js_this_node(call)));
}

static const fl_js_member label_members[] = {
    FL_REFLECT("htmlFor", TEXT), FL_GETTER("control", get_labelled, 0), {0}};

#define CONTROL(title, ...)                                                      \
    {                                                                            \
        .name = "HTML" title "Element", .parent = &fl_js_html_element_interface, \
        .mixins = FL_MIXINS(__VA_ARGS__)                                         \
    }

const fl_js_interface fl_js_input_interface = CONTROL("Input", control_members, field_members, input_members);
const fl_js_interface fl_js_textarea_interface =
    CONTROL("TextArea", control_members, field_members, textarea_members);
const fl_js_interface fl_js_button_interface = CONTROL("Button", control_members);
const fl_js_interface fl_js_progress_interface = CONTROL("Progress", progress_members);
const fl_js_interface fl_js_label_interface = CONTROL("Label", label_members);
