/* The line of an `await`. QuickJS keeps places for calls, variables and some statements, but none for an
 * `await`: a waiting function has the last place before it, which after `x = await 1` may be lines away. */
#include "runtime/runtime.h"

enum { REACH = 16 };

typedef struct {
    uintptr_t position;
    fl_js_place place;
} known_await;

static int awaits_in(fl_js_place place, int line) {
    return line > 0 ? fl_js_count_in_line((fl_js_place){place.source, line, 0}, "await") : 0;
}

/* The last place of an operand that spans lines lies below its `await`, in a statement that is still open. */
static int line_of_first(fl_js_place known) {
    for (int distance = 0; distance <= REACH; distance++) {
        fl_js_place above = {known.source, known.line - distance, 0};
        if (awaits_in(known, known.line + distance))
            return known.line + distance;
        if (awaits_in(known, above.line) && !fl_js_count_in_line(above, ";"))
            return above.line;
    }
    return known.line;
}

static fl_js_place find_await(fl_js_place known, int passed) {
    int first = line_of_first(known), line = first;
    while (line <= first + REACH && (passed -= awaits_in(known, line)) >= 0)
        line++;
    line = passed < 0 ? line : first;
    return (fl_js_place){known.source, line, line == known.line ? known.column : 0};
}

/* Code with no place in it runs straight on, so the awaits that share a place are met in the source's order.
 */
fl_js_place fl_js_place_of_await(fl_script *script, const fl_js_frame *waiting, fl_js_place known) {
    if (!script->watch.awaits)
        script->watch.awaits =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GString) key = g_string_new(NULL);
    fl_js_append_place(key, known);
    GArray *met = g_hash_table_lookup(script->watch.awaits, key->str);
    if (!met)
        g_hash_table_insert(script->watch.awaits, g_strdup(key->str),
                            met = g_array_new(false, false, sizeof(known_await)));
    known_await own = {.position = fl_js_position_in_code(script, waiting)};
    for (guint i = 0; i < met->len; i++)
        if (g_array_index(met, known_await, i).position == own.position)
            return g_array_index(met, known_await, i).place;
    own.place = find_await(known, (int)met->len);
    if (met->len < REACH)
        g_array_append_val(met, own);
    return own.place;
}
