/* Colours: names, hexadecimal, rgb() and hsl(). https://drafts.csswg.org/css-color-4/ */
#include "css/parse_value.h"
#include "css/properties.h"
#include "geometry.h"

#include <pango/pango.h>

static fl_color pack(const float channels[4]) {
    fl_color color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (fl_color)(fl_clamp(channels[i], 0, 255) + 0.5F);
    return color;
}

static bool read_hex(fl_span digits, fl_color *color) {
    if (digits.length != 3 && digits.length != 4 && digits.length != 6 && digits.length != 8)
        return false;
    *color = 0;
    for (size_t i = 0; i < digits.length; i++) {
        int digit = g_ascii_xdigit_value(digits.start[i]);
        if (digit < 0)
            return false;
        *color = digits.length <= 4 ? *color << 8 | (fl_color)digit * 0x11 : *color << 4 | (fl_color)digit;
    }
    if (digits.length % 3 == 0)
        *color = *color << 8 | 0xFF;
    return true;
}

/* Pango has the names of CSS, and these from X11 too. */
static bool is_only_in_x11(fl_span name) {
    return g_ascii_isdigit(name.start[name.length - 1]) || fl_span_is(name, "lightgoldenrod") ||
           fl_span_is(name, "lightslateblue") || fl_span_is(name, "navyblue") ||
           fl_span_is(name, "violetred");
}

static bool read_name(fl_span name, fl_color *color) {
    *color = 0;
    if (fl_span_is(name, "transparent"))
        return true;
    char text[32] = "";
    PangoColor named;
    if (name.length >= sizeof text || is_only_in_x11(name))
        return false;
    memcpy(text, name.start, name.length);
    if (!pango_color_parse(&named, text))
        return false;
    *color =
        (fl_color)(named.red >> 8) << 24 | (fl_color)(named.green >> 8) << 16 | (named.blue & 0xFF00U) | 0xFF;
    return true;
}

/* A number, or a percentage of `whole`. */
static bool parse_channel(fl_scanner *scanner, unsigned also, float whole, float *channel) {
    fl_value value;
    if (fl_parse_value(scanner, FL_TAKES_NUMBER | FL_TAKES_OFFSET | also, "", &value) != FL_OK)
        return false;
    *channel = value.type == FL_VALUE_LENGTH ? value.percent * whole / 100 : value.number;
    return value.type != FL_VALUE_LENGTH || value.unit == FL_UNIT_PERCENT;
}

static void hsl_to_rgb(float channels[3]) {
    float hue = fmodf(fmodf(channels[0], 360) + 360, 360);
    float lightness = fl_clamp(channels[2] / 100, 0, 1);
    float reach = fl_clamp(channels[1] / 100, 0, 1) * fl_min(lightness, 1 - lightness);
    static const float offsets[] = {0, 8, 4};
    for (int i = 0; i < 3; i++) {
        float k = fmodf(offsets[i] + hue / 30, 12);
        channels[i] = 255 * (lightness - reach * fl_clamp(fl_min(k - 3, 9 - k), -1, 1));
    }
}

static bool is_at_percentage(const fl_scanner *scanner) {
    return scanner->token.type == FL_TOKEN_NUMBER && fl_span_is(scanner->token.text, "%");
}

static bool parse_channels(fl_scanner *scanner, bool is_hsl, fl_color *color) {
    float channels[4] = {0, 0, 0, 1};
    bool percentages = is_at_percentage(scanner);
    if ((is_hsl && percentages) || !parse_channel(scanner, is_hsl ? FL_TAKES_ANGLE : 0, 255, &channels[0]))
        return false;
    /* The older form, with commas, does not mix numbers and percentages. */
    bool commas = fl_scanner_is_at(scanner, ',');
    for (int i = 1; i < 3; i++)
        if (fl_scanner_accept(scanner, ',') != commas ||
            (commas && is_at_percentage(scanner) != (is_hsl || percentages)) ||
            !parse_channel(scanner, 0, is_hsl ? 100 : 255, &channels[i]))
            return false;
    if (fl_scanner_accept(scanner, commas ? ',' : '/') && !parse_channel(scanner, 0, 1, &channels[3]))
        return false;
    if (is_hsl)
        hsl_to_rgb(channels);
    channels[3] *= 255;
    *color = pack(channels);
    return fl_scanner_close(scanner);
}

bool fl_parse_color(fl_scanner *scanner, fl_color *color) {
    fl_token token = fl_scanner_take(scanner);
    if (token.type == FL_TOKEN_HASH)
        return read_hex(token.text, color);
    if (token.type == FL_TOKEN_IDENT)
        return read_name(token.text, color);
    bool is_hsl = fl_span_is(token.text, "hsl") || fl_span_is(token.text, "hsla");
    return token.type == FL_TOKEN_FUNCTION &&
           (is_hsl || fl_span_is(token.text, "rgb") || fl_span_is(token.text, "rgba")) &&
           parse_channels(scanner, is_hsl, color);
}
