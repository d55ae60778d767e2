/* Only an Error gets a stack in QuickJS, and it has no hook for a throw. This reads words, and does not
 * parse. */
#include "runtime/clues.h"

#include "frameloop/dom.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_$."

enum { LONGEST_CALLEE = 80 };

static bool is_in_name(char character) {
    return (guchar)character >= 0x80 || (character && strchr(NAME_CHARACTERS, character));
}

char *fl_js_callee_at(fl_js_place place) {
    const char *end = place.source ? fl_js_text_at(place.source->text, place) : NULL, *start = end;
    if (!end || *end != '(')
        return NULL;
    while (start > place.source->text && is_in_name(start[-1]))
        start--;
    start += *start == '.';
    return start < end && end - start <= LONGEST_CALLEE ? g_strndup(start, (size_t)(end - start)) : NULL;
}

typedef enum { CANNOT_BE, MAY_BE, IS } likeness;

typedef struct {
    JSValueConst value;
    const char *text; /* of a primitive */
    likeness best;
    size_t count; /* of the operands that are so alike */
    const fl_js_source *sources[FL_JS_MOST_THROWS];
    const char *starts[FL_JS_MOST_THROWS];
} search;

static bool ends_operand(const char *at) {
    at += strspn(at, " \t");
    return strchr(";)}\n", *at) || g_str_has_prefix(at, "//") || g_str_has_prefix(at, "</");
}

static likeness compare_string(const search *s, const char *quote) {
    size_t length = strcspn(quote + 1, (char[]){*quote, '\\', '$', '\n', '\0'});
    if (!JS_IsString(s->value) || strncmp(s->text, quote + 1, length) != 0)
        return CANNOT_BE;
    if (quote[1 + length] != *quote || !ends_operand(quote + length + 2))
        return MAY_BE;
    return s->text[length] ? CANNOT_BE : IS;
}

static likeness compare(const search *s, const char *operand) {
    if (ends_operand(operand))
        return CANNOT_BE;
    if (strchr("'\"`", *operand))
        return compare_string(s, operand);
    bool is_new = g_str_has_prefix(operand, "new ");
    operand += is_new ? strlen("new ") : 0;
    g_autofree char *word = g_strndup(operand, strspn(operand, NAME_CHARACTERS "-"));
    if (g_str_has_suffix(word, "Error") && operand[strlen(word)] == '(')
        return CANNOT_BE;
    if (is_new || strchr("{[", *operand))
        return JS_IsObject(s->value) ? MAY_BE : CANNOT_BE;
    bool is_literal = g_ascii_isdigit(word[*word == '-']) || fl_has_token("null undefined true false", word);
    if (!is_literal || !ends_operand(operand + strlen(word)))
        return MAY_BE;
    return !JS_IsString(s->value) && strcmp(word, s->text) == 0 ? IS : CANNOT_BE;
}

static void search_after(search *s, const fl_js_source *source, const char *word) {
    size_t length = strlen(word);
    for (const char *at = source->text; (at = strstr(at, word)); at += length) {
        bool is_keyword = word[length - 1] != '(';
        if (is_keyword && (is_in_name(at[length]) || (at > source->text && is_in_name(at[-1]))))
            continue;
        likeness found = compare(s, at + length + strspn(at + length, " \t"));
        if (found > s->best)
            s->best = found, s->count = 0;
        if (found != s->best || found == CANNOT_BE || s->count++ >= FL_JS_MOST_THROWS)
            continue;
        s->sources[s->count - 1] = source;
        s->starts[s->count - 1] = at;
    }
}

fl_js_throws fl_js_find_throws(JSContext *ctx, JSValueConst value) {
    fl_js_place own = fl_js_place_of_error(ctx, value);
    if (own.source || JS_IsError(ctx, value))
        return (fl_js_throws){{own}, own.source != NULL, own.source != NULL};
    g_autofree char *text = JS_IsObject(value) ? g_strdup("") : fl_js_describe(ctx, value);
    search s = {.value = value, .text = text};
    GHashTableIter sources;
    g_hash_table_iter_init(&sources, fl_js_script(ctx)->sources);
    for (void *source; g_hash_table_iter_next(&sources, NULL, &source);) {
        search_after(&s, source, "throw");
        search_after(&s, source, "reject(");
    }
    fl_js_throws found = {.count = s.count <= FL_JS_MOST_THROWS ? s.count : 0,
                          .is_certain = s.count == 1 && s.best == IS};
    for (size_t i = 0; i < found.count; i++)
        found.places[i] = fl_js_place_at(s.sources[i], s.starts[i]);
    return found;
}
