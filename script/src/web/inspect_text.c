/* Primitives and keys as text, and the measures of a text. QuickJS's strings are UTF-8, except that they may
 * hold lone surrogates. */
#include "web/inspector.h"

enum { LONGEST_STRING = 10000, NEVER_SPLIT = 16 };

bool fl_js_text_fits(JSContext *ctx, size_t size) {
    if (size > FL_JS_LONGEST_TEXT)
        JS_ThrowRangeError(ctx, "Invalid string length");
    return size <= FL_JS_LONGEST_TEXT;
}

static size_t units_of(char lead) {
    return ((uint8_t)lead & 0xC0) == 0x80 ? 0 : (uint8_t)lead >= 0xF0 ? 2 : 1;
}

size_t fl_js_text_units(const char *text, size_t length) {
    size_t units = 0;
    for (size_t i = 0; i < length; i++)
        units += units_of(text[i]);
    return units;
}

size_t fl_js_text_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar code = g_utf8_get_char(text);
        if (code < 0x7F)
            width += code >= ' ';
        else if (!g_unichar_iscntrl(code) && !g_unichar_iszerowidth(code))
            width += g_unichar_iswide(code) ? 2 : 1;
    }
    return width;
}

void fl_js_append_spaces(GString *text, size_t count) {
    g_string_set_size(text, text->len + count);
    memset(text->str + text->len - count, ' ', count);
}

/* Just past the first line end, or else `end`. */
static const char *end_of_line(const char *line, const char *end) {
    const char *found = memchr(line, '\n', (size_t)(end - line));
    return found ? found + 1 : end;
}

void fl_js_append_indented(GString *text, const char *lines, size_t length, size_t indent) {
    for (const char *end = lines + length, *next; lines < end; lines = next) {
        next = end_of_line(lines, end);
        g_string_append_len(text, lines, next - lines);
        fl_js_append_spaces(text, next[-1] == '\n' && text->len < FL_JS_LONGEST_TEXT ? indent : 0);
    }
}

void fl_js_append_rest(GString *text, size_t count, const char *noun) {
    g_string_append_printf(text, "... %zu more %s%s", count, noun, count > 1 ? "s" : "");
}

bool fl_js_append_string(JSContext *ctx, GString *text, JSValueConst value) {
    FL_TEXT(string, value);
    if (string)
        g_string_append_len(text, string, (gssize)string_length);
    return string;
}

static void append_escaped(GString *text, const char *string, const char *end, char quote) {
    static const char controls[] = "\b\t\n\f\r", letters[] = "btnfr";
    for (const char *next; string < end; string = next) {
        next = g_utf8_next_char(string);
        gunichar code = g_utf8_get_char(string);
        const char *control = code && code < ' ' ? strchr(controls, (int)code) : NULL;
        if (control)
            g_string_append_printf(text, "\\%c", letters[control - controls]);
        else if (code < ' ' || (code >= 0x7F && code < 0xA0))
            g_string_append_printf(text, "\\x%02X", code);
        else if (code >= 0xD800 && code < 0xE000)
            g_string_append_printf(text, "\\u%x", code);
        else if (*string == '\\' || *string == quote)
            g_string_append_printf(text, "\\%c", *string);
        else
            g_string_append_len(text, string, next - string);
    }
}

/* The first kind of quote that needs no escaping. */
static char quote_for(const char *string, size_t length) {
    if (!memchr(string, '\'', length))
        return '\'';
    if (!memchr(string, '"', length))
        return '"';
    return memchr(string, '`', length) || g_strstr_len(string, (gssize)length, "${") ? '\'' : '`';
}

static void append_quoted(GString *text, const char *string, const char *end) {
    char quote = quote_for(string, (size_t)(end - string));
    g_string_append_c(text, quote);
    append_escaped(text, string, end, quote);
    g_string_append_c(text, quote);
}

/* One that is too long for its line is split at its line ends. */
static bool show_string(const fl_js_inspector *self, GString *text, JSValueConst value) {
    JSContext *ctx = self->ctx;
    FL_TEXT(string, value);
    if (!string)
        return false;
    const char *end = string, *whole_end = string + string_length;
    size_t units = 0, indent = fl_js_indent_of(self);
    for (; end < whole_end && units < LONGEST_STRING; end = g_utf8_next_char(end))
        units += units_of(*end);
    bool splits = units > NEVER_SPLIT && (double)(units + indent + 4) > self->options.width;
    const char *line = string;
    for (const char *next; splits && (next = end_of_line(line, end)) < end; line = next) {
        append_quoted(text, line, next);
        g_string_append(text, " +\n");
        fl_js_append_spaces(text, indent + 2);
    }
    append_quoted(text, line, end);
    FL_LOCAL(length, end < whole_end ? JS_GetPropertyStr(ctx, value, "length") : JS_UNDEFINED);
    if (JS_IsNumber(length))
        fl_js_append_rest(text, (size_t)JS_VALUE_GET_INT(length) - units, "character");
    return true;
}

static bool show_symbol(JSContext *ctx, GString *text, JSValueConst symbol) {
    JSAtom atom = JS_ValueToAtom(ctx, symbol);
    FL_LOCAL(description, JS_AtomToString(ctx, atom));
    JS_FreeAtom(ctx, atom);
    g_string_append(text, "Symbol(");
    bool ok = fl_js_append_string(ctx, text, description);
    g_string_append_c(text, ')');
    return ok;
}

bool fl_js_show_primitive(const fl_js_inspector *self, GString *text, JSValueConst value) {
    JSContext *ctx = self->ctx;
    if (JS_IsString(value))
        return show_string(self, text, value);
    if (JS_IsSymbol(value))
        return show_symbol(ctx, text, value);
    if (JS_SameValue(ctx, value, JS_NewFloat64(ctx, -0.0)))
        g_string_append_c(text, '-');
    bool ok = fl_js_append_string(ctx, text, value);
    if (JS_IsBigInt(ctx, value))
        g_string_append_c(text, 'n');
    return ok;
}

static bool is_identifier(const GString *name) {
    for (size_t i = 0; i < name->len; i++)
        if (!g_ascii_isalnum(name->str[i]) && name->str[i] != '_')
            return false;
    return name->len && !g_ascii_isdigit(*name->str);
}

bool fl_js_show_key(JSContext *ctx, GString *text, JSAtom key) {
    FL_LOCAL(value, JS_AtomToValue(ctx, key));
    g_autoptr(GString) name = g_string_new(NULL);
    if (!(JS_IsSymbol(value) ? show_symbol : fl_js_append_string)(ctx, name, value))
        return false;
    if (JS_IsSymbol(value))
        append_escaped(text, name->str, name->str + name->len, '\'');
    else if (!is_identifier(name))
        append_quoted(text, name->str, name->str + name->len);
    else
        g_string_append(text, strcmp(name->str, "__proto__") == 0 ? "['__proto__']" : name->str);
    return true;
}
