/* A schedule: the answers that a run gives to decisions in place of the profile's own. docs/explore.md
 * defines its text, which users store. */
#ifndef CLI_SCHEDULE_H
#define CLI_SCHEDULE_H

#include <frameloop/loop.h>

#define LONGEST_ANSWER FL_SECONDS(60)
enum { MOST_ANSWERS = 48, ANY_PROGRAM = -1 };

typedef struct {
    fl_decision_kind kind;
    uint32_t number; /* among the run's decisions of this kind, from 1 */
    int64_t value;   /* a time is in whole microseconds, but counted in nanoseconds */
} schedule_answer;

typedef struct {
    const fl_profile *profile;
    int fingerprint; /* or ANY_PROGRAM */
    schedule_answer answers[MOST_ANSWERS];
    size_t count;
} schedule;

/* NULL, or what is wrong with the text. */
const char *schedule_parse(const char *text, schedule *parsed);
/* Release it with g_free(). */
char *schedule_text(const schedule *s);

/* Stands for the program's main file, and the options that move its times. */
int schedule_fingerprint(const char *source, size_t size, const fl_loop_options *loop, uint64_t seed);

bool schedule_is_time(fl_decision_kind kind);
/* NULL if the profile answers this one. */
const schedule_answer *schedule_find(const schedule *s, fl_decision_kind kind, uint32_t number);
/* Adds or replaces. False if there is no room. */
bool schedule_set(schedule *s, schedule_answer answer);
void schedule_remove(schedule *s, const schedule_answer *answer);

/* One run by a schedule. */
typedef struct {
    schedule schedule;
    uint32_t asked[FL_DECISION_KIND_COUNT];
    bool fitted[MOST_ANSWERS];
} schedule_replay;

fl_decider schedule_decider(schedule_replay *replay);
/* After the run. False, with a message, if it had no use for one of the answers. */
bool schedule_has_fitted(const schedule_replay *replay);

#endif
