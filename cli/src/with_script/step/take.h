/* One recorded run of a program, with all that the stepper shows of it. */
#ifndef CLI_STEP_TAKE_H
#define CLI_STEP_TAKE_H

#include "with_script/step/listing.h"
#include "with_script/step/reel.h"
#include "with_script/story/story.h"

/* Under Node's profiles, a phase stands in for a frame. */
typedef enum { LANDMARK_TASK, LANDMARK_FRAME, LANDMARK_KINDS } landmark;

/* One of the story's steps that is worth stopping at. */
typedef struct {
    uint32_t index;
    bool has_ticks, has_microtasks; /* waiting */
} take_stop;

typedef struct {
    options options;
    program program;
    rig rig;
    story *story;
    reel *reel; /* NULL if there is no page to show */
    int code;
    bool was_cut_short, hit_limit;
    fl_time end;

    GArray *stops;                     /* of take_stop; the end of the run is one more */
    GArray *landmarks[LANDMARK_KINDS]; /* of uint32_t: the stops at which each begins */
    char *error;                       /* the first that made the run fail; or NULL */
    size_t error_stop;
    GHashTable *listings;
} take;

/* Reads the program, and tells `watch`, which may be NULL, of each of its files. It says what went wrong.
 * Close the take whatever it gives. */
exit_code take_open(take *t, const options *o, file_watch *watch);
/* On the main thread, or on one with a stack of FL_PAGE_STACK_BYTES. */
void take_record(take *t);
/* Any thread. Ends the recording early. */
void take_abandon(take *t);
/* The command's messages and the run's error, on standard error. */
void take_say_messages(const take *t);
void take_close(take *t);

bool take_is_node(const take *t);
size_t take_stop_count(const take *t);
/* The nearest such stop after `stop`, or before it; else the last or the first of all. */
size_t take_find_landmark(const take *t, landmark kind, size_t stop, bool forwards);
const listing *take_listing(const take *t, const story_file *file);

/* The run as it stands at one stop. */
typedef struct {
    const take *take;
    size_t stop;
    size_t index;     /* of the step in the story */
    size_t first_new; /* the first step that the stop before did not show */
    story_step step;
    bool is_end, has_ticks, has_microtasks;
} moment;

moment take_moment(const take *t, size_t stop);
/* As story_list_at(). */
size_t moment_list(const moment *m, story_list list, const story_entry **entries, size_t most);

#endif
