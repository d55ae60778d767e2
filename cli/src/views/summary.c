#include "views/summary.h"

#include "views/conditions.h"
#include "views/view.h"

#include <glib.h>
#include <inttypes.h>

enum { MOST_LINES = 5 };
/* A timer that updates more rarely than once in so many frames makes steps on purpose, as a clock's hand
 * does.
 */
enum { SLOWEST_ANIMATION = 8, FEWEST_UPDATES = 10 };
#define VISIBLE_ERROR FL_MS(2)
#define SLOW_RESPONSE FL_MS(100)

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

G_GNUC_PRINTF(2, 3) static void say_once(rig *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    r->said = r->said ? r->said : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_add(r->said, text))
        say("%s", text);
}

static void append_place(GString *text, const char *lead, fl_place place) {
    if (place.file)
        g_string_append_printf(text, "%s%s:%d", lead, place.file, place.line);
}

static void append_lines(GString *text, fl_place source, fl_place wrote, fl_place read) {
    if (source.function)
        g_string_append_printf(text, " in %s()", source.function);
    append_place(text, " at ", source);
    append_place(text, read.file ? "; layout was changed at " : ", after the change at ", wrote);
    append_place(text, wrote.file ? " and then read at " : "; layout was read at ", read);
}

static void say_group(rig *r, const fl_jank *group) {
    static const char *const subjects[FL_CAUSE_COUNT] = {
        [FL_CAUSE_LONG_TASK] = "one task ran for",
        [FL_CAUSE_MICROTASKS] = "microtasks ran for",
        [FL_CAUSE_FRAME_CALLBACKS] = "the frame's callbacks ran for",
        [FL_CAUSE_FORCED_LAYOUT] = "forced layouts took",
        [FL_CAUSE_STYLE_LAYOUT] = "style, layout and paint took",
        [FL_CAUSE_TASK_BACKLOG] = "a queue of short tasks ran for",
        [FL_CAUSE_IDLE_OVERRUN] = "an idle callback passed its deadline and ran for",
        [FL_CAUSE_HOST_STALL] = "the machine, not the page, stalled for",
    };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s dropped %" PRIu64 " frame%s ", fl_cause_name(group->cause), group->dropped,
                    plural(group->dropped));
    if (group->runs > 1)
        g_string_append_printf(text, "in %" PRIu64 " janks, the first ", group->runs);
    g_string_append_printf(text, "at %.2f s: %s %s%.0f ms", fl_to_ms(group->at) / 1000,
                           subjects[group->cause], group->runs > 1 ? "up to " : "",
                           fl_to_ms(group->duration));
    append_lines(text, group->source, group->wrote, group->read);
    say_once(r, "%s.", text->str);
}

static int worst_first(const void *first, const void *second) {
    const fl_jank *a = *(fl_jank *const *)first, *b = *(fl_jank *const *)second;
    if (a->dropped != b->dropped)
        return a->dropped < b->dropped ? 1 : -1;
    return (a->at > b->at) - (a->at < b->at);
}

/* A group shows the lines that wrote and read in its longest jank. */
static GPtrArray *group_janks(const fl_metrics *metrics) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < fl_metrics_jank_count(metrics); i++) {
        fl_jank jank = fl_metrics_jank(metrics, i);
        g_autofree char *key = g_strdup_printf("%d %d %s", (int)jank.cause, jank.source.line,
                                               jank.source.file ? jank.source.file : "");
        fl_jank *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            g_ptr_array_add(groups, group = g_memdup2(&jank, sizeof jank));
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
            continue;
        }
        fl_jank sum = jank.duration > group->duration ? jank : *group;
        sum.at = group->at;
        sum.dropped = group->dropped + jank.dropped;
        sum.runs = group->runs + jank.runs;
        *group = sum;
    }
    g_ptr_array_sort(groups, worst_first);
    return groups;
}

void summary_say_janks(rig *r) {
    g_autoptr(GPtrArray) groups = group_janks(r->metrics);
    uint64_t rest = 0;
    for (guint i = 0; i < groups->len; i++) {
        const fl_jank *group = groups->pdata[i];
        if (i < MOST_LINES)
            say_group(r, group);
        else
            rest += group->dropped;
    }
    if (rest)
        say_once(r, "other causes and lines dropped %" PRIu64 " more; --report lists them.", rest);
}

static void say_culprit(rig *r, const char *subject, fl_culprit culprit) {
    if (!culprit.duration)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    append_lines(text, culprit.source, culprit.wrote, culprit.read);
    say_once(r, "%s %.*f ms%s.", subject, culprit.duration < FL_MS(10) ? 2 : 0, fl_to_ms(culprit.duration),
             text->str);
}

void summary_say_longest_task(rig *r) {
    say_culprit(r, "the longest task ran for", fl_metrics_longest_task(r->metrics));
}

void summary_say_forced_layouts(rig *r) {
    say_culprit(r, "the costliest forced layouts took", fl_metrics_worst_forced_layout(r->metrics));
}

bool summary_say_timer(rig *r, const fl_animation_figures *animation) {
    if (animation->driver != FL_DRIVER_TIMER)
        return false;
    say_once(
        r,
        "a timer moves %s out of step with the display: its animation error is up to %.1f ms, and %" PRIu64
        " of its %" PRIu64 " updates were never shown. requestAnimationFrame keeps in step.",
        animation->target, fl_to_ms(animation->error_max), animation->unseen, animation->updates);
    return true;
}

static bool stutters(const fl_animation_figures *a) {
    return a->driver == FL_DRIVER_TIMER && a->error_max >= VISIBLE_ERROR && a->updates >= FEWEST_UPDATES &&
           a->repeated < a->updates * SLOWEST_ANIMATION;
}

static void say_worst_timer(rig *r) {
    fl_animation_figures worst = {.driver = FL_DRIVER_OTHER};
    size_t count = 0;
    for (size_t i = 0; i < fl_metrics_animation_count(r->metrics); i++) {
        fl_animation_figures animation = fl_metrics_animation(r->metrics, i);
        if (stutters(&animation) && (!count++ || animation.error_mean > worst.error_mean))
            worst = animation;
    }
    if (summary_say_timer(r, &worst) && count > 1)
        say("timers move %zu other element%s in the same way.", count - 1, plural(count - 1));
}

typedef struct {
    rig *rig;
    bool has_drawn;
    uint64_t presented; /* before there were metrics */
} summary;

/* A bare script gets metrics only when it first changes the page, so that one that draws nothing pays
 * nothing. */
static void await_drawing(const fl_event *event, void *data) {
    summary *self = data;
    rig *r = self->rig;
    self->presented += event->kind == FL_EVENT_PRESENT && !r->metrics;
    if (self->has_drawn || event->kind == FL_EVENT_PRESENT || !fl_event_place(r->loop, event).file)
        return;
    self->has_drawn = true;
    if (!r->metrics && fl_metrics_create(r->loop, &r->metrics) != FL_OK)
        fl_loop_stop(r->loop, FL_ERROR_MEMORY);
}

static exit_code open_summary(rig *r, void **state) {
    if (!r->needs.summary || !r->document)
        return EXIT_FINISHED;
    summary *self = *state = g_new(summary, 1);
    *self = (summary){r, .has_drawn = r->needs.page};
    if (self->has_drawn)
        return r->metrics ? EXIT_FINISHED : exit_code_for(fl_metrics_create(r->loop, &r->metrics));
    uint64_t kinds = FL_EVENT_BIT(FL_EVENT_CHANGE) | FL_EVENT_BIT(FL_EVENT_PRESENT);
    return exit_code_for(fl_loop_add_reader(r->loop, kinds, await_drawing, self));
}

static exit_code say_summary(rig *r, void *state) {
    const summary *self = state;
    if (!self || !self->has_drawn || !r->metrics)
        return EXIT_FINISHED;
    fl_frame_figures frames = fl_metrics_frames(r->metrics);
    frames.presented += self->presented;
    if (frames.presented < 2 && !frames.dropped) /* a still picture has no timing to speak of */
        return EXIT_FINISHED;
    g_autofree char *dropped =
        frames.dropped ? g_strdup_printf("%" PRIu64, frames.dropped) : g_strdup("none");
    say("%" PRIu64 " frame%s in %.1f s at %.5g Hz, %s dropped.", frames.presented, plural(frames.presented),
        fl_to_ms(r->ended_at) / 1000, conditions_hz(r->loop), dropped);
    summary_say_janks(r);
    say_worst_timer(r);
    fl_time latency = fl_metrics_responses(r->metrics).latency_max;
    if (latency >= SLOW_RESPONSE)
        say("an input waited %.0f ms for its frame.", fl_to_ms(latency));
    return EXIT_FINISHED;
}

static void close_summary(rig *r, void *self) {
    fl_loop_remove_reader(r->loop, await_drawing, self);
    g_free(self);
}

static bool always(const options *o) {
    (void)o;
    return true;
}

const view summary_view = {
    .is_wanted = always, .open = open_summary, .finish = say_summary, .close = close_summary};
