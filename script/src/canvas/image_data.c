/* ImageData, and the context's methods that read and write it. */
#include "canvas/context.h"
#include "web/bytes.h"
#include "web/dom_exception.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    JSValue data;
    double width, height;
} image_data;

static const fl_js_field fields[] = {
    FL_FIELD("data", VALUE, image_data, data),
    FL_FIELD("width", NUMBER, image_data, width),
    FL_FIELD("height", NUMBER, image_data, height),
    {0},
};

/* NULL, having thrown, unless the array still has that many bytes. */
static uint8_t *bytes_of(JSContext *ctx, JSValueConst array, double width, double height) {
    size_t length, item_size;
    uint8_t *bytes = fl_js_typed_bytes(ctx, array, &length, &item_size);
    if (bytes && (item_size != 1 || (double)length != width * height * 4)) {
        fl_js_throw_dom(ctx, "IndexSizeError", "ImageData: the data does not have 4 bytes for each pixel");
        return NULL;
    }
    return bytes;
}

/* `data` is undefined for blank pixels. NULL if it threw. */
static image_data *create(JSContext *ctx, JSValueConst data, double width, double height) {
    if (width < 1 || height < 1) {
        fl_js_throw_dom(ctx, "IndexSizeError", "ImageData: the width or the height is 0");
        return NULL;
    }
    if (!fl_picture_fits(width, height)) {
        JS_ThrowRangeError(ctx, "ImageData: the limit is %d megapixels", FL_MAX_PICTURE_MEGAPIXELS);
        return NULL;
    }
    JSValue length[] = {JS_NewFloat64(ctx, width * height * 4), JS_UNDEFINED, JS_UNDEFINED};
    FL_LOCAL(array, JS_IsUndefined(data) ? JS_NewTypedArray(ctx, 1, length, JS_TYPED_ARRAY_UINT8C)
                                         : JS_DupValue(ctx, data));
    image_data *self = !JS_IsException(array) && bytes_of(ctx, array, width, height)
                           ? fl_js_new(ctx, &fl_js_image_data_interface, JS_UNDEFINED)
                           : NULL;
    if (self)
        *self = (image_data){self->object, JS_DupValue(ctx, array), width, height};
    return self;
}

/* Whole numbers that fit an int, with room to add two of them. */
static bool read_whole(JSContext *ctx, const fl_js_call *call, int first, int count, double *n) {
    int read = fl_js_read_numbers(ctx, call, first, count, n);
    if (!read)
        JS_ThrowTypeError(ctx, "ImageData: a number is not finite");
    for (int i = 0; read > 0 && i < count; i++)
        n[i] = trunc(CLAMP(n[i], -1e8, 1e8));
    return read > 0;
}

static JSValue result_of(const image_data *made) {
    return fl_js_value_of(made);
}

static FL_BINDING(construct) {
    bool has_data = JS_IsObject(FL_ARG(0));
    double n[2] = {0};
    if (!read_whole(ctx, call, has_data, has_data && JS_IsUndefined(FL_ARG(2)) ? 1 : 2, n))
        return JS_EXCEPTION;
    if (has_data && JS_IsUndefined(FL_ARG(2)) && n[0] > 0)
        n[1] = floor(fl_js_length(ctx, FL_ARG(0)) / 4.0 / n[0]);
    return result_of(create(ctx, has_data ? FL_ARG(0) : JS_UNDEFINED, n[0], n[1]));
}

const fl_js_interface fl_js_image_data_interface = {
    .name = "ImageData", .size = sizeof(image_data), .construct = construct, .least = 2, .fields = fields};

static FL_BINDING(create_image_data) {
    const image_data *like = fl_js_unwrap(FL_ARG(0), &fl_js_image_data_interface);
    double n[2] = {like ? like->width : 0, like ? like->height : 0};
    return like || read_whole(ctx, call, 0, 2, n)
               ? result_of(create(ctx, JS_UNDEFINED, fabs(n[0]), fabs(n[1])))
               : JS_EXCEPTION;
}

static fl_pixel_rect upright(const double *n) {
    return (fl_pixel_rect){(int)(n[0] + fmin(n[2], 0)), (int)(n[1] + fmin(n[3], 0)), (int)fabs(n[2]),
                           (int)fabs(n[3])};
}

static FL_BINDING(get_image_data) {
    double n[4];
    image_data *made =
        read_whole(ctx, call, 0, 4, n) ? create(ctx, JS_UNDEFINED, fabs(n[2]), fabs(n[3])) : NULL;
    uint8_t *bytes = made ? bytes_of(ctx, made->data, made->width, made->height) : NULL;
    if (bytes)
        fl_canvas_read_pixels(fl_js_this_canvas(call), upright(n), bytes, (size_t)made->width * 4);
    return result_of(made);
}

static FL_BINDING(put_image_data) {
    const image_data *image = fl_js_require(ctx, FL_ARG(0), &fl_js_image_data_interface);
    if (!image)
        return JS_EXCEPTION;
    double n[6] = {0, 0, 0, 0, image->width, image->height};
    const uint8_t *bytes = read_whole(ctx, call, 1, call->argc >= 7 ? 6 : 2, n)
                               ? bytes_of(ctx, image->data, image->width, image->height)
                               : NULL;
    if (!bytes)
        return JS_EXCEPTION;
    fl_pixel_rect dirty = upright(n + 2);
    int left = MAX(dirty.x, 0), right = MIN(dirty.x + dirty.width, (int)image->width);
    int top = MAX(dirty.y, 0), bottom = MIN(dirty.y + dirty.height, (int)image->height);
    size_t stride = (size_t)image->width * 4;
    if (left < right && top < bottom)
        fl_canvas_write_pixels(fl_js_this_canvas(call),
                               (fl_pixel_rect){(int)n[0] + left, (int)n[1] + top, right - left, bottom - top},
                               bytes + (size_t)top * stride + (size_t)left * 4, stride);
    return JS_UNDEFINED;
}

const fl_js_member fl_js_image_data_members[] = {
    FL_METHOD("createImageData", 1, create_image_data, 0),
    FL_METHOD("getImageData", 4, get_image_data, 0),
    FL_METHOD("putImageData", 3, put_image_data, 0),
    {0},
};
