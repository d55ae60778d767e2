/* Intl.NumberFormat and a number's toLocaleString(), as in en-US, with which pages write their counters. */
#include "web/globals.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    double least_digits, most_digits; /* after the point */
    bool groups, is_percent;
} number_format;

/* 1 for percent, 0 for decimal, and -1 if it threw. */
static int read_style(JSContext *ctx, JSValueConst options) {
    static const char *const styles[] = {"decimal", "percent", NULL};
    FL_LOCAL(style, fl_js_option(ctx, options, "style"));
    return JS_IsUndefined(style) ? 0 : fl_js_choice(ctx, style, styles, "style of number in frameloop");
}

static bool read_format(JSContext *ctx, JSValueConst options, number_format *format) {
    double least = 0, most = NAN;
    format->groups = true;
    int percent = read_style(ctx, options);
    if (percent < 0 || !fl_js_option_number(ctx, options, "minimumFractionDigits", &least) ||
        !fl_js_option_number(ctx, options, "maximumFractionDigits", &most) ||
        !fl_js_option_bool(ctx, options, "useGrouping", &format->groups))
        return false;
    format->is_percent = percent;
    format->least_digits = floor(least);
    format->most_digits = isnan(most) ? fmax(floor(least), percent ? 0 : 3) : floor(most);
    if (least >= 0 && format->least_digits <= format->most_digits && format->most_digits <= 100)
        return true;
    fl_js_throw(ctx, FL_JS_RangeError, NULL, "the number of fraction digits is out of range");
    return false;
}

/* Rounding is done on the shortest digits that stand for the number, so 1.005 goes up as it is written. */
static GString *rounded_digits(double number, int shift, int fraction_digits) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    static const char *const precisions[] = {"%.14e", "%.15e", "%.16e"};
    for (size_t i = 0; i < FL_COUNT_OF(precisions); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, precisions[i], number), NULL) == number)
            break;
    const char *exponent = strchr(text, 'e');
    int kept = (int)g_ascii_strtoll(exponent + 1, NULL, 10) + shift + 1 + fraction_digits;
    GString *digits = g_string_erase(g_string_new_len(text, exponent - text), 1, 1);
    while ((int)digits->len <= kept)
        g_string_append_c(digits, '0');
    bool carries = kept >= 0 && digits->str[kept] >= '5';
    g_string_prepend_c(g_string_truncate(digits, (gsize)MAX(kept, 0)), '0');
    for (size_t i = digits->len; carries && i-- > 0;)
        digits->str[i] = (carries = digits->str[i] == '9') ? '0' : (char)(digits->str[i] + 1);
    g_string_erase(digits, 0, (gssize)strspn(digits->str, "0"));
    while ((int)digits->len <= fraction_digits)
        g_string_prepend_c(digits, '0');
    return digits;
}

static GString *unsigned_text(const number_format *format, double number) {
    GString *text = rounded_digits(number, format->is_percent ? 2 : 0, (int)format->most_digits);
    size_t point = text->len - (size_t)format->most_digits;
    while (text->len > point + (size_t)format->least_digits && text->str[text->len - 1] == '0')
        g_string_truncate(text, text->len - 1);
    if (text->len > point)
        g_string_insert_c(text, (gssize)point, '.');
    for (gssize at = (gssize)point - 3; format->groups && at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return text;
}

static JSValue write_number(JSContext *ctx, const number_format *format, JSValueConst value) {
    double number;
    if (JS_ToFloat64(ctx, &number, value) != 0)
        return JS_EXCEPTION;
    g_autoptr(GString) text =
        isfinite(number) ? unsigned_text(format, fabs(number)) : g_string_new(isnan(number) ? "NaN" : "∞");
    if (signbit(number) && !isnan(number))
        g_string_prepend_c(text, '-');
    return JS_NewString(ctx, g_string_append(text, format->is_percent ? "%" : "")->str);
}

static FL_BINDING(to_locale_string) {
    number_format format;
    return read_format(ctx, FL_ARG(1), &format) ? write_number(ctx, &format, call->this_value) : JS_EXCEPTION;
}

static const fl_js_interface format_interface;

static FL_BINDING(format_number) {
    return write_number(ctx, fl_js_unwrap(call->data[0], &format_interface), FL_ARG(0));
}

/* It is bound, so that it can be handed to map(). */
static FL_BINDING(get_format) {
    return fl_js_closure(ctx, format_number, 1, &call->this_value);
}

static FL_BINDING(construct) {
    number_format *self = fl_js_new(ctx, &format_interface, call->this_value);
    FL_LOCAL(value, fl_js_value_of(self));
    return self && read_format(ctx, FL_ARG(1), self) ? JS_DupValue(ctx, value) : JS_EXCEPTION;
}

static const fl_js_interface format_interface = {
    .name = "NumberFormat",
    .size = sizeof(number_format),
    .construct = construct,
    .members = (const fl_js_member[]){FL_GETTER("format", get_format, 0), {0}},
};

static JSValue make_intl(JSContext *ctx, const void *data) {
    (void)data;
    JSValue intl = JS_NewObject(ctx);
    fl_js_expose(ctx, intl, (const fl_js_interface *const[]){&format_interface, NULL});
    return intl;
}

void fl_js_install_number_format(JSContext *ctx, JSValueConst global) {
    fl_js_define_lazily(ctx, global, "Intl", make_intl, NULL);
    FL_LOCAL(prototype, JS_GetPrototype(ctx, JS_NewInt32(ctx, 0)));
    JS_SetPropertyStr(ctx, prototype, "toLocaleString", fl_js_closure(ctx, to_locale_string, 0, NULL));
}
