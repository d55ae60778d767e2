/* Colours: names, hexadecimal and functions. https://drafts.csswg.org/css-color-4/ */
#include "css/parse_value.h"
#include "frameloop/css.h"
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

typedef enum { RGB, HSL, HWB, OKLAB, OKLCH, SPACE_COUNT } color_space;

/* What 100% is in each channel. 0 marks a hue. */
static const struct {
    const char *names;
    float wholes[3];
} spaces[SPACE_COUNT] = {
    {"rgb rgba", {255, 255, 255}}, {"hsl hsla", {0, 100, 100}}, {"hwb", {0, 100, 100}},
    {"oklab", {1, 0.4F, 0.4F}},    {"oklch", {1, 0.4F, 0}},
};

static bool parse_channel(fl_scanner *scanner, float whole, float *channel, bool *is_percentage) {
    unsigned takes = FL_TAKES_NUMBER | FL_TAKES_NEGATIVE | (whole != 0 ? FL_TAKES_SHARE : FL_TAKES_ANGLE);
    fl_value value;
    if (!fl_accept_value(scanner, takes, "none", &value))
        return false;
    *is_percentage = value.unit == FL_UNIT_PERCENT;
    *channel = *is_percentage ? value.number * whole : value.number;
    return true;
}

/* From a hue, and two shares of 1. */
static void hsl_to_rgb(float hue, float saturation, float lightness, float rgb[3]) {
    static const float offsets[] = {0, 8, 4};
    hue = fmodf(fmodf(hue, 360) + 360, 360);
    float reach = saturation * fl_min(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        float k = fmodf(offsets[i] + hue / 30, 12);
        rgb[i] = 255 * (lightness - reach * fl_clamp(fl_min(k - 3, 9 - k), -1, 1));
    }
}

static void hwb_to_rgb(float hue, float white, float black, float rgb[3]) {
    hsl_to_rgb(hue, 1, 0.5F, rgb);
    for (int i = 0; i < 3; i++)
        rgb[i] =
            white + black >= 1 ? 255 * white / (white + black) : rgb[i] * (1 - white - black) + 255 * white;
}

/* DEVIATION: the colour becomes sRGB at once, so it is read back as rgb(). */
static void oklab_to_rgb(double lightness, double a, double b, float rgb[3]) {
    static const double from_cones[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                            {-1.2684380046, 2.6097574011, -0.3413193965},
                                            {-0.0041960863, -0.7034186147, 1.7076147010}};
    double roots[3] = {lightness + 0.3963377774 * a + 0.2158037573 * b,
                       lightness - 0.1055613458 * a - 0.0638541728 * b,
                       lightness - 0.0894841775 * a - 1.2914855480 * b};
    for (int i = 0; i < 3; i++) {
        double light = 0;
        for (int cone = 0; cone < 3; cone++)
            light += from_cones[i][cone] * roots[cone] * roots[cone] * roots[cone];
        rgb[i] = (float)fl_bounded(255 *
                                   (light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * light));
    }
}

static void convert(color_space space, float c[3]) {
    if (space == HSL || space == HWB)
        (space == HSL ? hsl_to_rgb : hwb_to_rgb)(c[0], fl_clamp(c[1] / 100, 0, 1), fl_clamp(c[2] / 100, 0, 1),
                                                 c);
    else if (space == OKLAB)
        oklab_to_rgb(c[0], c[1], c[2], c);
    else if (space == OKLCH)
        oklab_to_rgb(c[0], c[1] * cos(c[2] * G_PI / 180), c[1] * sin(c[2] * G_PI / 180), c);
}

static bool parse_channels(fl_scanner *scanner, color_space space, fl_color *color) {
    float channels[4] = {0, 0, 0, 1};
    bool percentages, is_percentage;
    if (!parse_channel(scanner, spaces[space].wholes[0], &channels[0], &percentages))
        return false;
    /* The older form, with commas, does not mix numbers and percentages. */
    bool commas = space <= HSL && fl_scanner_is_at(scanner, ',');
    for (int i = 1; i < 3; i++)
        if (fl_scanner_accept(scanner, ',') != commas ||
            !parse_channel(scanner, spaces[space].wholes[i], &channels[i], &is_percentage) ||
            (commas && is_percentage != (space == HSL || percentages)))
            return false;
    if (fl_scanner_accept(scanner, commas ? ',' : '/') &&
        !parse_channel(scanner, 1, &channels[3], &is_percentage))
        return false;
    convert(space, channels);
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
    for (color_space space = 0; space < SPACE_COUNT && token.type == FL_TOKEN_FUNCTION; space++)
        if (fl_span_is_among(token.text, spaces[space].names))
            return parse_channels(scanner, space, color);
    return false;
}

bool fl_css_parse_color(const char *text, uint32_t *color) {
    fl_scanner scanner = fl_scanner_start(fl_span_of(text));
    fl_color parsed;
    if (!fl_parse_color(&scanner, &parsed) || !fl_scanner_is_done(&scanner))
        return false;
    *color = parsed;
    return true;
}

/* https://drafts.csswg.org/css-color-4/#serializing-alpha-values */
void fl_css_color_text(uint32_t color, bool as_hex, char text[FL_CSS_COLOR_TEXT_SIZE]) {
    unsigned red = color >> 24, green = color >> 16 & 0xFF, blue = color >> 8 & 0xFF, alpha = color & 0xFF;
    if (alpha == 0xFF) {
        g_snprintf(text, FL_CSS_COLOR_TEXT_SIZE, as_hex ? "#%02x%02x%02x" : "rgb(%u, %u, %u)", red, green,
                   blue);
        return;
    }
    unsigned hundredths = (alpha * 100 + 127) / 255;
    double share = (hundredths * 255 + 50) / 100 == alpha ? hundredths / 100.0 : round(alpha / 0.255) / 1000;
    char digits[8];
    g_snprintf(text, FL_CSS_COLOR_TEXT_SIZE, "rgba(%u, %u, %u, %s)", red, green, blue,
               g_ascii_formatd(digits, sizeof digits, "%g", share));
}
