/* Finds loops that only wait for the clock, such as `while (Date.now() < end);`. Nothing can tell how often
 * such a loop went round, so the clock may skip ahead in it. QuickJS shows nothing of a loop, so this reads
 * the source. */
#include "runtime/runtime.h"

#define BLANK "(?:\\s|/\\*(?s:.*?)\\*/|//.*)*+"
#define READ "(?:\\b(?:now|getTime|valueOf|timeRemaining|bigint|Date)\\(\\))"
/* Names, numbers, arithmetic, comparisons and reads of the clock: no assignment, and no other call. */
#define TERM READ "|[\\w$]++(?!\\s*\\()|[<>]=?|&&|\\|\\||[*/.\\s]|\\+(?!\\+)|-(?!-)"
#define PURE "(?:" TERM "|\\((?:" TERM ")*+\\))++"
#define ASSIGNMENT "[\\w$]+\\s*=(?=[^;}]*" READ ")" PURE
#define BLOCK "\\{" BLANK "(?:continue|" ASSIGNMENT ")?;?" BLANK "\\}"
#define BODY "(?:" BLOCK "|(?:continue|" ASSIGNMENT ")?;)"

static const char spin_pattern[] =
    "\\bdo" BLANK BLOCK BLANK "while\\s*\\(" PURE "\\)"
    /* the `while` that ends any other `do` only looks empty */
    "|\\bdo" BLANK "(?:(\\{(?:[^{}]++|(?1))*+\\})|[^;{}]*;)" BLANK "while(*SKIP)(*FAIL)"
    "|\\bwhile\\s*\\(" PURE "\\)" BLANK BODY "|\\bfor\\s*\\([^;{}]*;" PURE ";\\s*\\)" BLANK BODY;

#define ENDLESS "\\b(?:while\\s*\\(\\s*(?:true|1|!0)\\s*\\)|for\\s*\\(\\s*;\\s*;\\s*\\))"
#define EMPTY_AND_ENDLESS ENDLESS BLANK "(?:;|\\{" BLANK "\\})"

/* From its first character to its last, as lines and columns count from 1. */
typedef struct {
    fl_js_place first, last;
} span;

static GArray *find_loops(const char *pattern, const char *text) {
    GArray *loops = g_array_new(false, false, sizeof(span));
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    fl_js_place place = {.line = 1, .column = 1};
    const char *at = text;
    int start, end;
    g_regex_match(regex, text, 0, &match);
    for (; g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &start, &end);
         g_match_info_next(match, NULL)) {
        span loop = {.first = fl_js_place_after(place, at, text + start)};
        at = text + end - 1;
        place = loop.last = fl_js_place_after(loop.first, text + start, at);
        g_array_append_val(loops, loop);
    }
    return loops;
}

static bool precedes(fl_js_place a, fl_js_place b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

static bool is_in_spin_loop(fl_js_place place) {
    fl_js_source *source = (fl_js_source *)place.source;
    if (!source->spin_loops)
        source->spin_loops = find_loops(spin_pattern, source->text);
    for (guint i = 0; i < source->spin_loops->len; i++) {
        const span *loop = &g_array_index(source->spin_loops, span, i);
        if (!precedes(place, loop->first) && !precedes(loop->last, place))
            return true;
    }
    return false;
}

bool fl_js_is_in_empty_spin(JSContext *ctx) {
    fl_js_place places[2]; /* the loop may call a `now()` of the user's */
    size_t count = fl_js_current_places(ctx, places, FL_COUNT_OF(places));
    return (count > 0 && is_in_spin_loop(places[0])) || (count > 1 && is_in_spin_loop(places[1]));
}

/* With no source if there is none. */
static fl_js_place next_loop(const char *pattern, fl_js_place from) {
    g_autoptr(GArray) loops = find_loops(pattern, from.source ? from.source->text : "");
    for (guint i = 0; i < loops->len; i++) {
        const span *loop = &g_array_index(loops, span, i);
        if (!precedes(loop->last, from))
            return (fl_js_place){from.source, loop->first.line, loop->first.column};
    }
    return (fl_js_place){0};
}

fl_js_place fl_js_place_of_endless_loop(fl_js_place interrupted, bool may_be_empty) {
    fl_js_place empty = may_be_empty ? next_loop(EMPTY_AND_ENDLESS, interrupted) : (fl_js_place){0};
    fl_js_place any = empty.source ? empty : next_loop(ENDLESS, interrupted);
    return empty.source || (any.source && any.line <= interrupted.line + 1) ? any : interrupted;
}
