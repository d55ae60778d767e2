/* <canvas> and <img>. */
#include "canvas/context.h"
#include "web/dom_exception.h"

/* A dropped canvas and its context refer to each other, and QuickJS does not know what their pixels weigh. */
#define PIXELS_BETWEEN_COLLECTIONS 16e6

typedef struct {
    fl_js_object object;
    double pixels;
} pixel_tally;

static const fl_js_interface tally_interface = {.name = "PixelTally", .size = sizeof(pixel_tally)};

static void weigh(JSContext *ctx, const fl_node *element) {
    pixel_tally *tally = fl_js_singleton(ctx, &tally_interface);
    fl_point size = fl_picture_size(element);
    if (tally && (tally->pixels += (double)size.x * size.y) > PIXELS_BETWEEN_COLLECTIONS) {
        tally->pixels = 0;
        JS_RunGC(fl_js_script(ctx)->runtime);
    }
}

static const fl_js_field context_fields[] = {
    FL_FIELD("canvas", VALUE, fl_js_context, part.owner),
    FL_PRIVATE(fl_js_context, shaders[FL_FILL]),
    FL_PRIVATE(fl_js_context, shaders[FL_STROKE]),
    {0},
};

static const fl_js_interface context_interface = {
    .name = "CanvasRenderingContext2D",
    .size = sizeof(fl_js_context),
    .fields = context_fields,
    .mixins =
        FL_MIXINS(fl_js_drawing_members, fl_js_settings_members, fl_js_ink_members, fl_js_image_data_members),
};

static FL_BINDING(get_context) {
    FL_TEXT(kind, FL_ARG(0));
    if (!kind)
        return JS_EXCEPTION;
    if (strcmp(kind, "2d") != 0) {
        g_autofree char *what = g_strdup_printf("a canvas context of the kind \"%.40s\"", kind);
        fl_document_warn_unsupported(fl_js_document(ctx), what);
        return JS_NULL;
    }
    fl_canvas *canvas = fl_canvas_of(fl_js_this_node(call));
    JSValue value = canvas ? fl_js_get_part(ctx, call, FL_JS_CONTEXT, &context_interface) : fl_js_halt(ctx);
    fl_js_context *context = fl_js_unwrap(value, &context_interface);
    if (context && !context->canvas) {
        context->canvas = canvas;
        weigh(ctx, fl_js_this_node(call));
    }
    return value;
}

enum { WIDTH, HEIGHT };

static FL_BINDING(get_natural_side) {
    fl_point size = fl_picture_size(fl_js_this_node(call));
    return JS_NewFloat64(ctx, call->magic == WIDTH ? size.x : size.y);
}

static FL_BINDING(set_side) {
    uint32_t side;
    if (JS_ToUint32(ctx, &side, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    fl_node *element = fl_js_this_node(call);
    fl_point before = fl_picture_size(element);
    g_autofree char *text = g_strdup_printf("%u", side);
    fl_node_set_attribute(element, call->member->name, text);
    if ((float)side > (call->magic == WIDTH ? before.x : before.y))
        weigh(ctx, element);
    return JS_UNDEFINED;
}

static bool append_bytes(const void *bytes, size_t size, void *array) {
    g_byte_array_append(array, bytes, (guint)size);
    return true;
}

static FL_BINDING(to_data_url) {
    g_autoptr(GByteArray) png = g_byte_array_new();
    if (fl_picture_write_png(fl_js_this_node(call), append_bytes, png) != FL_OK)
        return JS_NewString(ctx, "data:,");
    g_autofree char *text = g_base64_encode(png->data, png->len);
    return fl_js_take_string(ctx, g_strconcat("data:image/png;base64,", text, NULL));
}

static const fl_js_member canvas_members[] = {
    FL_ACCESSOR("width", get_natural_side, set_side, WIDTH),
    FL_ACCESSOR("height", get_natural_side, set_side, HEIGHT),
    FL_METHOD("getContext", 1, get_context, 0),
    FL_METHOD("toDataURL", 0, to_data_url, 0),
    {0},
};

const fl_js_interface fl_js_canvas_interface = {
    .name = "HTMLCanvasElement", .parent = &fl_js_html_element_interface, .members = canvas_members};

/* The size that it is shown at; else the one that was asked for, or its own. */
static FL_BINDING(get_image_side) {
    FL_LOCAL(shown,
             JS_GetPropertyStr(ctx, call->this_value, call->magic == WIDTH ? "clientWidth" : "clientHeight"));
    const char *given = fl_node_attribute(fl_js_this_node(call), call->member->name);
    if (JS_IsException(shown) || JS_ToBool(ctx, shown))
        return JS_DupValue(ctx, shown);
    return given ? JS_NewInt64(ctx, g_ascii_strtoll(given, NULL, 10)) : get_natural_side(ctx, call);
}

static FL_BINDING(is_complete) {
    return JS_NewBool(ctx, fl_picture_is_complete(fl_js_this_node(call)));
}

enum { IMAGE, SETTLERS };

/* Called again at each `load` or `error`, until no later file is on its way. */
static FL_BINDING(settle_decode) {
    const fl_node *image = fl_js_node_in(call->data[IMAGE]);
    if (fl_picture_is_complete(image))
        fl_js_settle(ctx, call->data[SETTLERS],
                     fl_picture_size(image).x > 0
                         ? JS_UNDEFINED
                         : fl_js_throw_dom(ctx, "EncodingError", "the image cannot be decoded"));
    return JS_UNDEFINED;
}

static FL_BINDING(decode) {
    FL_LOCAL(settlers, JS_UNDEFINED);
    JSValue promise = fl_js_promise(ctx, &settlers);
    FL_LOCAL(settle, fl_js_closure(ctx, settle_decode, 2, (JSValue[]){call->this_value, settlers}));
    if (fl_picture_is_complete(fl_js_this_node(call)))
        fl_js_queue_microtask(ctx, JS_DupValue(ctx, settle));
    for (int i = 0; i < 2 && !fl_picture_is_complete(fl_js_this_node(call)); i++) {
        FL_LOCAL(type, JS_NewString(ctx, i ? "error" : "load"));
        fl_js_finish(ctx,
                     fl_js_invoke(ctx, call->this_value, "addEventListener", 2, (JSValue[]){type, settle}));
    }
    return promise;
}

static const fl_js_member image_members[] = {
    FL_REFLECT("src", URL),
    FL_REFLECT("alt", TEXT),
    FL_ACCESSOR("width", get_image_side, set_side, WIDTH),
    FL_ACCESSOR("height", get_image_side, set_side, HEIGHT),
    FL_GETTER("naturalWidth", get_natural_side, WIDTH),
    FL_GETTER("naturalHeight", get_natural_side, HEIGHT),
    FL_GETTER("complete", is_complete, 0),
    FL_METHOD("decode", 0, decode, 0),
    {0},
};

const fl_js_interface fl_js_image_interface = {
    .name = "HTMLImageElement", .parent = &fl_js_html_element_interface, .members = image_members};

static FL_BINDING(construct_image) {
    FL_LOCAL(image,
             fl_js_wrap_new(ctx, fl_document_create_node(fl_js_document(ctx), FL_ELEMENT_NODE, "img")));
    for (int i = 0; i < MIN(call->argc, 2) && !JS_IsException(image); i++)
        if (JS_SetPropertyStr(ctx, image, i == WIDTH ? "width" : "height", JS_DupValue(ctx, FL_ARG(i))) < 0)
            return JS_EXCEPTION;
    return JS_DupValue(ctx, image);
}

static const fl_js_interface image_factory = {.name = "Image", .construct = construct_image};

/* `Image` is a second constructor with HTMLImageElement's prototype. */
static JSValue make_image_factory(JSContext *ctx, const void *data) {
    (void)data;
    JSValue factory = fl_js_entry_function(ctx, (fl_js_entry){.interface = &image_factory}, "Image", 0,
                                           JS_CFUNC_constructor_magic);
    JS_DefinePropertyValueStr(ctx, factory, "prototype", fl_js_prototype(ctx, &fl_js_image_interface), 0);
    return factory;
}

void fl_js_install_canvas(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&context_interface, &fl_js_gradient_interface,
                                                        &fl_js_pattern_interface, &fl_js_image_data_interface,
                                                        NULL};
    fl_js_expose(ctx, global, interfaces);
    fl_js_define_lazily(ctx, global, "Image", make_image_factory, NULL);
}
