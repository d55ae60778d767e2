/* Where a line may break. Among ASCII characters Chromium has rules of its own, which keep numbers, paths
 * and code together; elsewhere it follows https://www.unicode.org/reports/tr14/, as Pango does. */
#include "layout/fonts.h"

#include <stdlib.h>

static bool is_among(const char *set, gunichar c) {
    return c && c < 0x80 && strchr(set, (int)c);
}

static bool wraps_in_ascii(gunichar earlier, gunichar before, gunichar after) {
    if (before == '-' && g_ascii_isdigit(after))
        return earlier < 0x80 && g_ascii_isalnum(earlier); /* otherwise it is a sign */
    if (before == '-')
        return !is_among("!$),./:;?]}", after);
    if (before == '?')
        return !is_among("!\"'),./:;?]}", after);
    return !g_ascii_isalnum(before) && is_among("(<[{", after) && is_among("!\"#%&)*+,.:;=>\\]|}~", before);
}

/* `word-break: break-all` still keeps punctuation with its word. */
static bool wraps_in_word(gunichar before, gunichar after) {
    bool opens = before < 0x80 ? is_among("\"$'([{\\", before) : !g_unichar_isalnum(before);
    bool closes = after < 0x80 ? is_among("!\"%'),./:;?]}", after) : !g_unichar_isalnum(after);
    return !opens && !closes;
}

/* `unicode` is NULL where both are ASCII. */
static unsigned breaks_at(gunichar earlier, gunichar before, gunichar after, const PangoLogAttr *unicode,
                          bool breaks_all) {
    if (after == ' ' || after == '\t' || (unicode && !unicode->is_cursor_position))
        return 0;
    bool wraps = before == ' ' || before == '\t' || (breaks_all && wraps_in_word(before, after)) ||
                 (unicode ? unicode->is_line_break : wraps_in_ascii(earlier, before, after));
    return wraps ? FL_MAY_WRAP | FL_MAY_SPLIT : FL_MAY_SPLIT;
}

bool fl_find_breaks(fl_piece *piece) {
    PangoLogAttr *unicode = NULL;
    if (piece->length != piece->bytes) {
        if (piece->bytes >= INT_MAX || !(unicode = calloc((size_t)piece->length + 1, sizeof *unicode)))
            return false;
        pango_default_break(piece->text, (int)piece->bytes, NULL, unicode, (int)piece->length + 1);
    }
    fl_stop *stops = piece->stops;
    for (uint32_t i = 1; i < piece->length; i++) {
        gunichar before = stops[i - 1].character, after = stops[i].character;
        stops[i].breaks = (uint8_t)breaks_at(i > 1 ? stops[i - 2].character : 0, before, after,
                                             unicode && (before | after) >= 0x80 ? &unicode[i] : NULL,
                                             piece->style.breaks_all);
    }
    free(unicode);
    return true;
}

unsigned fl_breaks_between(gunichar earlier, gunichar before, gunichar after, bool breaks_all) {
    if ((before | after) < 0x80)
        return breaks_at(earlier, before, after, NULL, breaks_all);
    char pair[12];
    int bytes = g_unichar_to_utf8(before, pair);
    bytes += g_unichar_to_utf8(after, pair + bytes);
    pair[bytes] = '\0';
    PangoLogAttr unicode[3] = {0};
    pango_default_break(pair, bytes, NULL, unicode, FL_COUNT_OF(unicode));
    return breaks_at(0, before, after, &unicode[1], breaks_all);
}
