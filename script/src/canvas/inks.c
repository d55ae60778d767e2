/* fillStyle and strokeStyle: colours, gradients and patterns. */
#include "canvas/context.h"
#include "frameloop/css.h"
#include "web/dom_exception.h"

typedef struct {
    fl_js_object object;
    fl_shader *native;
} shader;

static void release_shader(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_shader_release(((shader *)self)->native);
}

static FL_BINDING(add_color_stop) {
    double offset;
    int read = fl_js_read_numbers(ctx, call, 0, 1, &offset);
    if (read <= 0)
        return read ? JS_EXCEPTION : JS_ThrowTypeError(ctx, "addColorStop: the offset is not finite");
    if (offset < 0 || offset > 1)
        return fl_js_throw_dom(ctx, "IndexSizeError",
                               "addColorStop: the offset is outside the range from 0 to 1");
    FL_TEXT(text, FL_ARG(1));
    uint32_t color;
    if (!text || !fl_css_parse_color(text, &color))
        return text ? fl_js_throw_dom(ctx, "SyntaxError", "addColorStop: '%s' is not a colour", text)
                    : JS_EXCEPTION;
    fl_shader_add_stop(((shader *)call->self)->native, offset, color);
    return JS_UNDEFINED;
}

const fl_js_interface fl_js_gradient_interface = {
    .name = "CanvasGradient",
    .size = sizeof(shader),
    .members = (const fl_js_member[]){FL_METHOD("addColorStop", 2, add_color_stop, 0), {0}},
    .finalize = release_shader,
};

const fl_js_interface fl_js_pattern_interface = {
    .name = "CanvasPattern", .size = sizeof(shader), .finalize = release_shader};

/* Takes over the shader. */
static JSValue wrap(JSContext *ctx, const fl_js_interface *interface, fl_shader *native) {
    shader *self = native ? fl_js_new(ctx, interface, JS_UNDEFINED) : NULL;
    if (!self) {
        fl_shader_release(native);
        return native ? JS_EXCEPTION : JS_NULL;
    }
    self->native = native;
    return self->object.value;
}

static FL_BINDING(create_gradient) {
    double n[6] = {0};
    bool is_radial = call->member->least == 6;
    int read = fl_js_read_numbers(ctx, call, 0, call->member->least, n);
    if (read <= 0)
        return read ? JS_EXCEPTION : JS_ThrowTypeError(ctx, "%s: a number is not finite", call->member->name);
    if (is_radial && MIN(n[2], n[5]) < 0)
        return fl_js_throw_dom(ctx, "IndexSizeError", "createRadialGradient: a radius is negative");
    return wrap(ctx, &fl_js_gradient_interface,
                is_radial ? fl_shader_radial(n[0], n[1], n[2], n[3], n[4], n[5])
                          : fl_shader_linear(n[0], n[1], n[2], n[3]));
}

static FL_BINDING(create_pattern) {
    fl_node *source = fl_js_require_picture(ctx, FL_ARG(0));
    if (!source)
        return JS_EXCEPTION;
    FL_TEXT(repetition, FL_ARG(1));
    if (repetition && g_str_has_prefix(repetition, "repeat-"))
        fl_document_warn_unsupported(fl_js_document(ctx), "a pattern that repeats one way only");
    return repetition ? wrap(ctx, &fl_js_pattern_interface,
                             fl_shader_pattern(source, strcmp(repetition, "no-repeat") != 0))
                      : JS_EXCEPTION;
}

static shader *shader_in(JSValueConst value) {
    shader *found = fl_js_unwrap(value, &fl_js_gradient_interface);
    return found ? found : fl_js_unwrap(value, &fl_js_pattern_interface);
}

static bool read_color(fl_js_context *self, const char *text, uint32_t *color) {
    fl_js_known_color *known = self->known_colors[g_str_hash(text) % G_N_ELEMENTS(self->known_colors)];
    for (int i = 0; i < 2 && *text; i++) {
        *color = known[i].color;
        if (strcmp(known[i].text, text) == 0)
            return true;
    }
    if (!fl_css_parse_color(text, color))
        return false;
    size_t size = strlen(text) + 1;
    if (size <= sizeof known->text) {
        known[1] = known[0];
        memcpy(known->text, text, size);
        known->color = *color;
    }
    return true;
}

static FL_BINDING(set_ink) {
    fl_js_context *self = call->self;
    const shader *given = shader_in(FL_ARG(0));
    if (given) {
        fl_js_replace(ctx, &self->shaders[call->magic], JS_DupValue(ctx, FL_ARG(0)));
        fl_canvas_set_ink(self->canvas, (fl_canvas_ink)call->magic, 0, given->native);
        return JS_UNDEFINED;
    }
    FL_TEXT(text, FL_ARG(0));
    uint32_t color;
    if (text && read_color(self, text, &color))
        fl_canvas_set_ink(self->canvas, (fl_canvas_ink)call->magic, color, NULL);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_ink) {
    const fl_js_context *self = call->self;
    fl_shader *native;
    uint32_t color = fl_canvas_get_ink(self->canvas, (fl_canvas_ink)call->magic, &native);
    const shader *last = shader_in(self->shaders[call->magic]);
    if (native) /* restore() may have brought back an older one, which then gets a new object */
        return last && last->native == native
                   ? fl_js_retain(ctx, last)
                   : wrap(ctx,
                          fl_shader_is_pattern(native) ? &fl_js_pattern_interface : &fl_js_gradient_interface,
                          fl_shader_retain(native));
    char text[FL_CSS_COLOR_TEXT_SIZE];
    fl_css_color_text(color, true, text);
    return JS_NewString(ctx, text);
}

const fl_js_member fl_js_ink_members[] = {
    FL_ACCESSOR("fillStyle", get_ink, set_ink, FL_FILL),
    FL_ACCESSOR("strokeStyle", get_ink, set_ink, FL_STROKE),
    FL_METHOD("createLinearGradient", 4, create_gradient, 0),
    FL_METHOD("createRadialGradient", 6, create_gradient, 0),
    FL_METHOD("createPattern", 2, create_pattern, 0),
    {0},
};
