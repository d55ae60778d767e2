/* The `on...` properties of elements, the document and the window, and the attributes that set them. */
#include "dom/interfaces.h"
#include "web/uncaught.h"

const fl_js_member fl_js_handler_members[] = {
    FL_HANDLER("onabort"),
    FL_HANDLER("onanimationcancel"),
    FL_HANDLER("onanimationend"),
    FL_HANDLER("onanimationiteration"),
    FL_HANDLER("onanimationstart"),
    FL_HANDLER("onauxclick"),
    FL_HANDLER("onbeforeinput"),
    FL_HANDLER("onblur"),
    FL_HANDLER("onchange"),
    FL_HANDLER("onclick"),
    FL_HANDLER("oncontextmenu"),
    FL_HANDLER("ondblclick"),
    FL_HANDLER("onerror"),
    FL_HANDLER("onfocus"),
    FL_HANDLER("ongotpointercapture"),
    FL_HANDLER("oninput"),
    FL_HANDLER("oninvalid"),
    FL_HANDLER("onkeydown"),
    FL_HANDLER("onkeypress"),
    FL_HANDLER("onkeyup"),
    FL_HANDLER("onload"),
    FL_HANDLER("onlostpointercapture"),
    FL_HANDLER("onmousedown"),
    FL_HANDLER("onmouseenter"),
    FL_HANDLER("onmouseleave"),
    FL_HANDLER("onmousemove"),
    FL_HANDLER("onmouseout"),
    FL_HANDLER("onmouseover"),
    FL_HANDLER("onmouseup"),
    FL_HANDLER("onmousewheel"),
    FL_HANDLER("onpointercancel"),
    FL_HANDLER("onpointerdown"),
    FL_HANDLER("onpointerenter"),
    FL_HANDLER("onpointerleave"),
    FL_HANDLER("onpointermove"),
    FL_HANDLER("onpointerout"),
    FL_HANDLER("onpointerover"),
    FL_HANDLER("onpointerup"),
    FL_HANDLER("onreset"),
    FL_HANDLER("onresize"),
    FL_HANDLER("onscroll"),
    FL_HANDLER("onscrollend"),
    FL_HANDLER("onselect"),
    FL_HANDLER("onsubmit"),
    FL_HANDLER("ontransitioncancel"),
    FL_HANDLER("ontransitionend"),
    FL_HANDLER("ontransitionrun"),
    FL_HANDLER("ontransitionstart"),
    FL_HANDLER("onwheel"),
    {0},
};

const fl_js_member fl_js_window_handler_members[] = {
    FL_HANDLER("onbeforeunload"),     FL_HANDLER("onmessage"),
    FL_HANDLER("onpagehide"),         FL_HANDLER("onpageshow"),
    FL_HANDLER("onrejectionhandled"), FL_HANDLER("onunhandledrejection"),
    FL_HANDLER("onunload"),           {0},
};

/* A getter has no argument. */
static FL_BINDING(forward_to_window) {
    fl_js_call forwarded = *call;
    forwarded.self = call->script->window;
    return call->argc ? fl_js_set_handler(ctx, &forwarded) : fl_js_get_handler(ctx, &forwarded);
}

#define OF_WINDOW(name) FL_ACCESSOR(name, forward_to_window, forward_to_window, 0)

const fl_js_member fl_js_body_handler_members[] = {
    OF_WINDOW("onblur"),
    OF_WINDOW("onerror"),
    OF_WINDOW("onfocus"),
    OF_WINDOW("onload"),
    OF_WINDOW("onresize"),
    OF_WINDOW("onscroll"),
    {0},
};

static const fl_js_member *find_handler(const fl_js_member *members, const char *name) {
    while (members->name && strcmp(members->name, name) != 0)
        members++;
    return members->name ? members : NULL;
}

/* The code sees the names of its element and of the document, and keeps its line in the page. */
static JSValue compile(JSContext *ctx, JSValueConst element, const char *parameters, const char *code,
                       int line) {
    g_autofree char *text =
        g_strdup_printf("(function () { with (this.ownerDocument) with (this) return function (%s) {%s\n} })",
                        parameters, code);
    JSValue compiled = fl_js_compile_inline(ctx, text, line, 1, JS_EVAL_TYPE_GLOBAL);
    FL_LOCAL(maker, JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled));
    return JS_IsException(maker) ? maker : JS_Call(ctx, maker, element, 0, NULL);
}

typedef struct {
    fl_js_object object;
    JSValue elements;
} nursery;

static const fl_js_interface nursery_interface = {
    .name = "Nursery",
    .size = sizeof(nursery),
    .fields = (const fl_js_field[]){FL_PRIVATE(nursery, elements), {0}}};

static FL_BINDING(empty_nursery) {
    nursery *self = fl_js_singleton(ctx, &nursery_interface);
    fl_js_replace(ctx, &self->elements, JS_UNDEFINED);
    return JS_UNDEFINED;
}

/* An element that the parser or cloneNode() is still making belongs to no tree that a script can reach, so
 * its object would be freed, and the handler with it. It is kept until the next microtask checkpoint. */
static void keep_while_it_is_made(JSContext *ctx, JSValueConst element) {
    nursery *self = fl_js_singleton(ctx, &nursery_interface);
    if (!self)
        return;
    if (JS_IsUndefined(self->elements)) {
        self->elements = JS_NewArray(ctx);
        fl_js_queue_microtask(ctx, fl_js_closure(ctx, empty_nursery, 0, NULL));
    }
    fl_js_push(ctx, self->elements, JS_DupValue(ctx, element));
}

void fl_js_compile_handler(void *data, fl_node *element, const char *name, const char *code, int line) {
    fl_script *script = data;
    JSContext *ctx = script->ctx;
    const fl_js_member *of_window =
        fl_node_is(element, "body") ? find_handler(fl_js_window_handler_members, name) : NULL;
    const fl_js_member *member = of_window ? of_window : find_handler(fl_js_handler_members, name);
    if (!member)
        return;
    bool is_windows =
        of_window || (fl_node_is(element, "body") && find_handler(fl_js_body_handler_members, name));
    bool is_onerror = is_windows && strcmp(name, "onerror") == 0;
    FL_LOCAL(object, fl_js_wrap(ctx, element));
    if (code && !fl_node_is_connected(element))
        keep_while_it_is_made(ctx, object);
    JSValue handler =
        code ? compile(ctx, object, is_onerror ? "event, source, lineno, colno, error" : "event", code, line)
             : JS_NULL;
    void *target = is_windows ? script->window : fl_js_unwrap(object, &fl_js_node_interface);
    if (target && !JS_IsException(handler))
        fl_js_finish(ctx, fl_js_set_handler(
                              ctx, &(fl_js_call){script, target, object, 1, &handler, .member = member}));
    /* DEVIATION: browsers compile a handler, and so report its syntax error, when its event first comes. The
     * report must not run a script while the tree is changing, so it waits for a microtask. */
    if (JS_IsException(handler))
        fl_js_report_later(ctx, JS_GetException(ctx));
    JS_FreeValue(ctx, handler);
}
