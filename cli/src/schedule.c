#include "schedule.h"

#include "message.h"

#include <frameloop/vsync.h>

#include <glib.h>
#include <inttypes.h>

#define VERSION "v1"
#define MALFORMED "it should look like v1:node:3fa2:n2=1500, as frameloop explore prints it"
enum { FINGERPRINT_DIGITS = 4 };

static const struct {
    char letter;
    bool is_time;
} kinds[FL_DECISION_KIND_COUNT] = {
    [FL_DECIDE_SOURCE] = {'t', false},      [FL_DECIDE_RENDER] = {'r', false},
    [FL_DECIDE_VSYNC_PHASE] = {'v', true},  [FL_DECIDE_CLOCK_PHASE] = {'c', true},
    [FL_DECIDE_LATENCY] = {'i', true},      [FL_DECIDE_NOISE] = {'n', true},
    [FL_DECIDE_STALL] = {'s', true},        [FL_DECIDE_WAKE] = {'w', true},
    [FL_DECIDE_PAUSE] = {'p', false},       [FL_DECIDE_CATCH_UP] = {'u', false},
    [FL_DECIDE_FIRST_OUTPUT] = {'o', true},
};

bool schedule_is_time(fl_decision_kind kind) {
    return kinds[kind].is_time;
}

static int64_t unit_of(fl_decision_kind kind) {
    return kinds[kind].is_time ? FL_US(1) : 1;
}

const schedule_answer *schedule_find(const schedule *s, fl_decision_kind kind, uint32_t number) {
    for (size_t i = 0; i < s->count; i++)
        if (s->answers[i].kind == kind && s->answers[i].number == number)
            return &s->answers[i];
    return NULL;
}

static bool precedes(const schedule_answer *a, const schedule_answer *b) {
    return a->kind != b->kind ? a->kind < b->kind : a->number < b->number;
}

void schedule_remove(schedule *s, const schedule_answer *answer) {
    const schedule_answer *found = schedule_find(s, answer->kind, answer->number);
    if (!found)
        return;
    size_t at = (size_t)(found - s->answers);
    memmove(&s->answers[at], found + 1, (--s->count - at) * sizeof *found);
}

/* The answers are kept sorted, so that equal schedules have equal texts. */
bool schedule_set(schedule *s, schedule_answer answer) {
    schedule_remove(s, &answer);
    if (s->count == MOST_ANSWERS)
        return false;
    size_t at = s->count++;
    for (; at && precedes(&answer, &s->answers[at - 1]); at--)
        s->answers[at] = s->answers[at - 1];
    s->answers[at] = answer;
    return true;
}

static bool parse_answer(const char *text, schedule *parsed) {
    fl_decision_kind kind = 0;
    while (kind < FL_DECISION_KIND_COUNT && kinds[kind].letter != *text)
        kind++;
    if (kind == FL_DECISION_KIND_COUNT)
        return false;
    g_auto(GStrv) sides = g_strsplit(text + 1, "=", 2);
    guint64 number, value;
    return g_strv_length(sides) == 2 &&
           g_ascii_string_to_unsigned(sides[0], 10, 1, UINT32_MAX, &number, NULL) &&
           g_ascii_string_to_unsigned(sides[1], 10, 0, LONGEST_ANSWER / FL_US(1), &value, NULL) &&
           !schedule_find(parsed, kind, (uint32_t)number) &&
           schedule_set(parsed, (schedule_answer){kind, (uint32_t)number, (int64_t)value * unit_of(kind)});
}

static bool parse_fingerprint(const char *text, int *fingerprint) {
    guint64 number = 0;
    bool is_number = strlen(text) == FINGERPRINT_DIGITS &&
                     g_ascii_string_to_unsigned(text, 16, 0, UINT16_MAX, &number, NULL);
    *fingerprint = is_number ? (int)number : ANY_PROGRAM;
    return is_number || strcmp(text, "any") == 0;
}

const char *schedule_parse(const char *text, schedule *parsed) {
    *parsed = (schedule){0};
    g_auto(GStrv) fields = g_strsplit(text, ":", -1);
    if (g_strv_length(fields) < 3)
        return MALFORMED;
    if (strcmp(fields[0], VERSION) != 0)
        return g_regex_match_simple("^v[0-9]+$", fields[0], G_REGEX_RAW, 0)
                   ? "this frameloop reads only those that start with " VERSION
                   : MALFORMED;
    parsed->profile = fl_profile_find(fields[1]);
    if (!parsed->profile)
        return "it names no profile that frameloop has";
    bool is_valid = parse_fingerprint(fields[2], &parsed->fingerprint);
    for (char **field = fields + 3; *field && is_valid; field++)
        is_valid = parse_answer(*field, parsed);
    return is_valid ? NULL : MALFORMED;
}

static void append_answer(GString *text, const schedule_answer *answer) {
    g_string_append_printf(text, "%c%" PRIu32 "=%" PRId64, kinds[answer->kind].letter, answer->number,
                           answer->value / unit_of(answer->kind));
}

char *schedule_text(const schedule *s) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, VERSION ":%s:", s->profile->name);
    if (s->fingerprint == ANY_PROGRAM)
        g_string_append(text, "any");
    else
        g_string_append_printf(text, "%0*x", FINGERPRINT_DIGITS, (unsigned)s->fingerprint);
    for (size_t i = 0; i < s->count; i++)
        append_answer(g_string_append_c(text, ':'), &s->answers[i]);
    return g_string_free(text, false);
}

int schedule_fingerprint(const char *source, size_t size, const fl_loop_options *loop, uint64_t seed) {
    g_autofree char *settings =
        g_strdup_printf("%.0f %.0f %" PRIu64, (loop->refresh_hz != 0 ? loop->refresh_hz : FL_USUAL_HZ) * 1000,
                        (loop->cpu_slowdown != 0 ? loop->cpu_slowdown : 1) * 1000, seed);
    g_autofree char *digest = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)settings,
                                                        strlen(settings), source, (gssize)size);
    digest[FINGERPRINT_DIGITS] = '\0';
    return (int)g_ascii_strtoull(digest, NULL, 16);
}

static int64_t replay_answer(const fl_decision *decision, void *data) {
    schedule_replay *replay = data;
    const schedule_answer *answer =
        schedule_find(&replay->schedule, decision->kind, ++replay->asked[decision->kind]);
    if (!answer || answer->value < decision->least || answer->value > decision->most)
        return decision->usual;
    replay->fitted[answer - replay->schedule.answers] = true;
    return answer->value;
}

fl_decider schedule_decider(schedule_replay *replay) {
    return (fl_decider){replay_answer, replay};
}

bool schedule_has_fitted(const schedule_replay *replay) {
    for (size_t i = 0; i < replay->schedule.count; i++) {
        const schedule_answer *answer = &replay->schedule.answers[i];
        if (replay->fitted[i])
            continue;
        g_autoptr(GString) text = g_string_new(NULL);
        append_answer(text, answer);
        say("the schedule does not fit this run: %s %s; frameloop explore gives new schedules", text->str,
            answer->number > replay->asked[answer->kind] ? "answers a decision that never came"
                                                         : "is not a possible answer");
        return false;
    }
    return true;
}
