/* The context's properties, other than its inks. A value that one cannot take is ignored. */
#include "canvas/context.h"

#include <float.h>
#include <math.h>

enum { ALPHA, LINE_WIDTH, MITER_LIMIT, DASH_OFFSET };

static const struct {
    size_t offset;
    double least, most;
} numbers[] = {
    [ALPHA] = {offsetof(fl_canvas_settings, alpha), 0, 1},
    [LINE_WIDTH] = {offsetof(fl_canvas_settings, line_width), DBL_MIN, DBL_MAX},
    [MITER_LIMIT] = {offsetof(fl_canvas_settings, miter_limit), DBL_MIN, DBL_MAX},
    [DASH_OFFSET] = {offsetof(fl_canvas_settings, dash_offset), -DBL_MAX, DBL_MAX},
};

enum { OPERATION, LINE_CAP, LINE_JOIN, TEXT_ALIGN, TEXT_BASELINE };

static const struct {
    size_t offset;
    const char *const *names;
} choices[] = {
    [OPERATION] = {offsetof(fl_canvas_settings, operation), fl_canvas_operations},
    [LINE_CAP] = {offsetof(fl_canvas_settings, line_cap), fl_canvas_line_caps},
    [LINE_JOIN] = {offsetof(fl_canvas_settings, line_join), fl_canvas_line_joins},
    [TEXT_ALIGN] = {offsetof(fl_canvas_settings, text_align), fl_canvas_text_aligns},
    [TEXT_BASELINE] = {offsetof(fl_canvas_settings, text_baseline), fl_canvas_text_baselines},
};

static void *setting_at(const fl_js_call *call, size_t offset) {
    return (char *)fl_canvas_get_settings(fl_js_this_canvas(call)) + offset;
}

static FL_BINDING(get_number) {
    return JS_NewFloat64(ctx, *(double *)setting_at(call, numbers[call->magic].offset));
}

static FL_BINDING(set_number) {
    double value;
    if (JS_ToFloat64(ctx, &value, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (value >= numbers[call->magic].least && value <= numbers[call->magic].most)
        *(double *)setting_at(call, numbers[call->magic].offset) = value;
    return JS_UNDEFINED;
}

static FL_BINDING(get_choice) {
    return JS_NewString(ctx,
                        choices[call->magic].names[*(int *)setting_at(call, choices[call->magic].offset)]);
}

static FL_BINDING(set_choice) {
    FL_TEXT(name, FL_ARG(0));
    for (int i = 0; name && choices[call->magic].names[i]; i++)
        if (strcmp(choices[call->magic].names[i], name) == 0)
            *(int *)setting_at(call, choices[call->magic].offset) = i;
    return name ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_smoothing) {
    return JS_NewBool(ctx, fl_canvas_get_settings(fl_js_this_canvas(call))->smooths_images);
}

static FL_BINDING(set_smoothing) {
    fl_canvas_get_settings(fl_js_this_canvas(call))->smooths_images = JS_ToBool(ctx, FL_ARG(0));
    return JS_UNDEFINED;
}

static FL_BINDING(get_font) {
    return JS_NewString(ctx, fl_canvas_get_font(fl_js_this_canvas(call)));
}

static FL_BINDING(set_font) {
    FL_TEXT(font, FL_ARG(0));
    if (font)
        fl_canvas_set_font(fl_js_this_canvas(call), font);
    return font ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_line_dash) {
    size_t count;
    const double *lengths = fl_canvas_get_dashes(fl_js_this_canvas(call), &count);
    JSValue list = JS_NewArray(ctx);
    for (size_t i = 0; i < count; i++)
        fl_js_push(ctx, list, JS_NewFloat64(ctx, lengths[i]));
    return list;
}

static FL_BINDING(set_line_dash) {
    FL_LOCAL(list, fl_js_list(ctx, FL_ARG(0)));
    uint32_t count = fl_js_length(ctx, list);
    g_autoptr(GArray) given = g_array_set_size(g_array_new(false, false, sizeof(double)), count);
    double *lengths = (void *)given->data;
    for (uint32_t i = 0; i < count; i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        if (JS_ToFloat64(ctx, &lengths[i], item) != 0)
            return JS_EXCEPTION;
        if (!(lengths[i] >= 0 && isfinite(lengths[i])))
            return JS_UNDEFINED;
    }
    if (!JS_IsException(list))
        fl_canvas_set_dashes(fl_js_this_canvas(call), lengths, count);
    return JS_IsException(list) ? list : JS_UNDEFINED;
}

/* Properties that keep their first value, because we do not draw what they ask for. */
enum { NO_LENGTH, NO_COLOR, NO_FILTER };
static const char *const unchanged[] = {"0", "rgba(0, 0, 0, 0)", "none"};

static FL_BINDING(get_unsupported) {
    return call->magic == NO_LENGTH ? JS_NewInt32(ctx, 0) : JS_NewString(ctx, unchanged[call->magic]);
}

static FL_BINDING(set_unsupported) {
    FL_TEXT(text, FL_ARG(0));
    if (text && call->magic != NO_COLOR && strcmp(text, unchanged[call->magic]) != 0)
        fl_document_warn_unsupported(fl_js_document(ctx),
                                     call->magic == NO_FILTER ? "a canvas filter" : "a canvas shadow");
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

const fl_js_member fl_js_settings_members[] = {
    FL_ACCESSOR("globalAlpha", get_number, set_number, ALPHA),
    FL_ACCESSOR("lineWidth", get_number, set_number, LINE_WIDTH),
    FL_ACCESSOR("miterLimit", get_number, set_number, MITER_LIMIT),
    FL_ACCESSOR("lineDashOffset", get_number, set_number, DASH_OFFSET),
    FL_ACCESSOR("globalCompositeOperation", get_choice, set_choice, OPERATION),
    FL_ACCESSOR("lineCap", get_choice, set_choice, LINE_CAP),
    FL_ACCESSOR("lineJoin", get_choice, set_choice, LINE_JOIN),
    FL_ACCESSOR("textAlign", get_choice, set_choice, TEXT_ALIGN),
    FL_ACCESSOR("textBaseline", get_choice, set_choice, TEXT_BASELINE),
    FL_ACCESSOR("imageSmoothingEnabled", get_smoothing, set_smoothing, 0),
    FL_ACCESSOR("font", get_font, set_font, 0),
    FL_METHOD("getLineDash", 0, get_line_dash, 0),
    FL_METHOD("setLineDash", 1, set_line_dash, 0),
    FL_ACCESSOR("shadowBlur", get_unsupported, set_unsupported, NO_LENGTH),
    FL_ACCESSOR("shadowOffsetX", get_unsupported, set_unsupported, NO_LENGTH),
    FL_ACCESSOR("shadowOffsetY", get_unsupported, set_unsupported, NO_LENGTH),
    FL_ACCESSOR("shadowColor", get_unsupported, set_unsupported, NO_COLOR),
    FL_ACCESSOR("filter", get_unsupported, set_unsupported, NO_FILTER),
    {0},
};
