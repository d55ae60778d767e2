/* Colours: names, hexadecimal and functions. https://drafts.csswg.org/css-color-4/ */
#include "common/geometry.h"
#include "css/parse_value.h"
#include "frameloop/css.h"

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

static bool read_system_name(fl_span name, fl_color *color) {
    /* clang-format off */
    static const struct {
        const char *names;
        fl_color color;
    } others[] = {
        {"transparent", 0}, {"canvas field highlighttext", 0xFFFFFFFF}, {"canvastext fieldtext buttontext buttonborder", 0x000000FF},
        {"buttonface", 0xEFEFEFFF}, {"graytext", 0x808080FF}, {"linktext", 0x0000EEFF}, {"highlight accentcolor", 0x0075FFFF},
    };
    /* clang-format on */
    for (size_t i = 0; i < FL_COUNT_OF(others); i++) {
        *color = others[i].color;
        if (fl_span_is_among(name, others[i].names))
            return true;
    }
    return false;
}

static bool read_name(fl_span name, fl_color *color) {
    char text[32] = "";
    PangoColor named;
    if (name.length >= sizeof text || is_only_in_x11(name))
        return false;
    memcpy(text, name.start, name.length);
    if (!pango_color_parse(&named, text))
        return read_system_name(name, color);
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

static bool parse_color(fl_scanner *scanner, int depth, fl_color *color);

/* The share is NAN if it is left out. */
static bool parse_ingredient(fl_scanner *scanner, int depth, fl_color *color, float *share) {
    fl_value value = fl_value_number(NAN);
    bool leads = fl_accept_value(scanner, FL_TAKES_NUMBER | FL_TAKES_SHARE, "", &value);
    if (!parse_color(scanner, depth, color))
        return false;
    if (!leads)
        fl_accept_value(scanner, FL_TAKES_NUMBER | FL_TAKES_SHARE, "", &value);
    *share = value.number;
    return isnan(*share) || (value.unit == FL_UNIT_PERCENT && *share <= 1);
}

/* https://drafts.csswg.org/css-color-5/#color-mix. Mixing with `transparent` is the same in every space. */
static bool parse_mix(fl_scanner *scanner, int depth, fl_color *color) {
    fl_color colors[2];
    float shares[2], channels[4] = {0};
    bool has_space = fl_scanner_accept_word(scanner, "in");
    fl_span space = fl_scanner_take_until(scanner, ",");
    for (int i = 0; i < 2; i++)
        if (!has_space || !fl_scanner_accept(scanner, ',') ||
            !parse_ingredient(scanner, depth, &colors[i], &shares[i]))
            return false;
    if (!fl_span_is(space, "srgb") && colors[0] & 0xFF && colors[1] & 0xFF)
        scanner->unsupported = space;
    for (int i = 0; i < 2; i++) {
        shares[i] = !isnan(shares[i]) ? shares[i] : isnan(shares[!i]) ? 0.5F : 1 - shares[!i];
        float weight = shares[i] * (float)(colors[i] & 0xFF);
        for (int c = 0; c < 4; c++)
            channels[c] += c == 3 ? weight : weight * (float)(colors[i] >> (24 - 8 * c) & 0xFF);
    }
    for (int c = 0; c < 3 && channels[3] > 0; c++)
        channels[c] /= channels[3];
    channels[3] /= fl_max(shares[0] + shares[1], 1);
    *color = pack(channels);
    return fl_scanner_close(scanner);
}

static bool parse_color(fl_scanner *scanner, int depth, fl_color *color) {
    bool is_compound = depth < FL_MAX_CSS_DEPTH && fl_scanner_is_at_function(scanner, "color-mix light-dark");
    fl_token token = fl_scanner_take(scanner);
    if (is_compound && fl_span_is(token.text, "color-mix"))
        return parse_mix(scanner, depth + 1, color);
    if (is_compound)
        return parse_color(scanner, depth + 1, color) && fl_scanner_accept(scanner, ',') &&
               parse_color(scanner, depth + 1, &(fl_color){0}) && fl_scanner_close(scanner);
    if (token.type == FL_TOKEN_HASH)
        return read_hex(token.text, color);
    if (token.type == FL_TOKEN_IDENT)
        return read_name(token.text, color);
    for (color_space space = 0; space < SPACE_COUNT && token.type == FL_TOKEN_FUNCTION; space++)
        if (fl_span_is_among(token.text, spaces[space].names))
            return parse_channels(scanner, space, color);
    return false;
}

/* https://quirks.spec.whatwg.org/#the-hashless-hex-color-quirk */
static bool read_bare_hex(const fl_scanner *scanner, fl_color *color) {
    fl_span word = {scanner->token.start, (size_t)(scanner->at - scanner->token.start)};
    char padded[] = "000000";
    if (scanner->token.type != FL_TOKEN_NUMBER || word.length > 6)
        return word.length % 3 == 0 && read_hex(word, color);
    memcpy(padded + 6 - word.length, word.start, word.length);
    return read_hex(fl_span_of(padded), color);
}

bool fl_parse_color(fl_scanner *scanner, fl_color *color) {
    if (!scanner->quirks || !read_bare_hex(scanner, color))
        return parse_color(scanner, 0, color);
    fl_scanner_take(scanner);
    return true;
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
