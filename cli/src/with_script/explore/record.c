#include "with_script/explore/record.h"

#include <frameloop/host.h>

/* What a run costs besides the work that the loop is charged for. */
#define EFFORT_OF_RUN FL_US(1000)
#define EFFORT_OF_POINT FL_US(3)
#define EFFORT_OF_BYTE 20

typedef struct {
    record *record;
    const schedule *plan;
    const char *main_name;
    rig rig;
    uint32_t asked[FL_DECISION_KIND_COUNT];
    GHashTable *jobs_by_id; /* from a slot to its job, plus 1 */
    int now_hangs_on;       /* a point */
    int turn_hangs_on;      /* that point, when the running task began */
    int wake;               /* the point of a wake whose cause is not known yet */
    int running, author;    /* jobs: the task, and that or the requested callback within it */
    bool has_noted_author;
    GArray *frame_deadlines; /* of int: those that wait for the next frame's job */
    const char *script;
    uint64_t choices; /* a hash of those that note_choice() is about */
    unsigned frame_delays;
    bool frame_could_overtake;
} recorder;

int record_turn_of_noise(const point *p) {
    return p->kind == FL_DECIDE_WAKE ? p->next_turn : p->next_turn - 1;
}

static fl_time whole_us(fl_time time) {
    return time - time % FL_US(1);
}

fl_time record_least(const point *p) {
    return p->kind == FL_DECIDE_LATENCY ? whole_us(fl_later(p->usual - MOST_IO_HASTE, 0)) : p->least;
}

static fl_time io_delay_of(const point *p) {
    return p->most == FL_NEVER ? fl_later(p->answer - p->usual, 0) : 0;
}

fl_time record_most(const record *r, const point *p) {
    if (p->most != FL_NEVER) /* the only such latency is that of a timer, which is noise */
        return whole_us(p->kind == FL_DECIDE_LATENCY ? fl_earlier(r->jitter, p->most) : p->most);
    if (p->kind == FL_DECIDE_LATENCY)
        return whole_us(fl_after(p->usual, MOST_IO_DELAY - r->io_delay + io_delay_of(p)));
    if (!p->next_turn) /* before the program starts */
        return 0;
    if (p->kind == FL_DECIDE_STALL)
        return r->stall == NONE || p->answer ? LONGEST_STALL : 0;
    return whole_us(r->jitter - g_array_index(r->noise, fl_time, record_turn_of_noise(p)) + p->answer);
}

static void take_answer(record *r, point *p, int64_t wanted) {
    bool is_time = schedule_is_time(p->kind);
    int64_t answer = is_time ? fl_later(record_least(p), fl_earlier(wanted, record_most(r, p))) : wanted;
    if (answer == p->usual || answer > p->most || answer > LONGEST_ANSWER ||
        !schedule_set(&r->taken, (schedule_answer){p->kind, p->number, answer}))
        return;
    p->answer = answer;
    if (p->kind == FL_DECIDE_LATENCY)
        r->io_delay += io_delay_of(p);
    else if (p->kind == FL_DECIDE_STALL)
        r->stall = (int)r->points->len;
    else if (p->kind == FL_DECIDE_NOISE || p->kind == FL_DECIDE_WAKE)
        g_array_index(r->noise, fl_time, record_turn_of_noise(p)) += answer;
}

/* Some choices open the way to other orders, even where they have changed none yet. */
static void note_choice(recorder *self, const point *p) {
    const record *r = self->record;
    if (r->profile->any_source)
        return;
    if (p->kind == FL_DECIDE_SOURCE)
        self->frame_could_overtake = true;
    else if (p->kind == FL_DECIDE_CATCH_UP || p->kind == FL_DECIDE_RENDER)
        self->frame_delays += p->answer != p->usual;
}

/* What happened to a frame with no effect is forgotten. */
static void end_frame(recorder *self) {
    if (job_at(self->record, self->running)->has_effect)
        self->choices = hash_number(self->choices, 2 * self->frame_delays + self->frame_could_overtake);
    self->frame_delays = 0;
    self->frame_could_overtake = false;
}

static int64_t decide(const fl_decision *decision, void *data) {
    recorder *self = data;
    record *r = self->record;
    r->is_truncated |= r->points->len == MOST_POINTS;
    if (r->is_truncated)
        return decision->usual;
    fl_decision_kind kind = decision->kind;
    point p = {kind,
               ++self->asked[kind],
               decision->usual,
               decision->least,
               decision->most,
               .answer = decision->usual,
               .time = self->rig.loop ? fl_loop_now(self->rig.loop) : 0,
               .parent = self->now_hangs_on,
               .next_turn = (int)r->turns->len,
               .subject = NONE,
               .script = self->script};
    const schedule_answer *planned = schedule_find(self->plan, kind, p.number);
    if (planned)
        take_answer(r, &p, planned->value);
    if (kind == FL_DECIDE_NOISE || kind == FL_DECIDE_STALL || kind == FL_DECIDE_WAKE ||
        kind == FL_DECIDE_FIRST_OUTPUT) {
        p.time += p.answer;
        self->now_hangs_on = (int)r->points->len;
    }
    if (kind == FL_DECIDE_WAKE)
        self->wake = (int)r->points->len;
    else if (kind == FL_DECIDE_VSYNC_PHASE)
        r->grid.origin = -p.answer;
    else if (kind == FL_DECIDE_CLOCK_PHASE)
        r->clock_phase = p.answer;
    for (int64_t i = 0; decision->sources && i <= decision->most; i++)
        p.sources |= 1U << decision->sources[i];
    note_choice(self, &p);
    g_array_append_val(r->points, p);
    return p.answer;
}

static const char *place_of(const recorder *self, const fl_event *event) {
    fl_place place = fl_event_place(self->rig.loop, event);
    g_autofree char *text = !place.file ? NULL
                            : strcmp(place.file, self->main_name) == 0
                                ? g_strdup_printf("line %d", place.line)
                                : g_strdup_printf("%s:%d", place.file, place.line);
    return text ? g_string_chunk_insert_const(self->record->places, text) : NULL;
}

static int find_job(const recorder *self, fl_task_id id) {
    return GPOINTER_TO_INT(g_hash_table_lookup(self->jobs_by_id, GUINT_TO_POINTER(id.slot))) - 1;
}

static void add_deadline(record *r, deadline d) {
    d.first_point = (int)r->points->len;
    g_array_append_val(r->deadlines, d);
}

/* A frame comes at the next vsync, which hangs on the first decision of all, or catches up with the last. */
static void expect_frame(recorder *self, fl_time now) {
    record *r = self->record;
    const deadline both[] = {
        {fl_vsync_time(&r->grid, fl_vsync_latest(&r->grid, now) + 1), .point = NONE, .job = NONE},
        {now + r->profile->frames.catch_up_delay, .point = self->now_hangs_on, .job = NONE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        g_array_append_val(self->frame_deadlines, r->deadlines->len);
        add_deadline(r, both[i]);
    }
}

static void adopt_frame_deadlines(recorder *self, job *frame, fl_time now) {
    record *r = self->record;
    fl_time latest = -1;
    for (guint i = 0; i < self->frame_deadlines->len; i++) {
        deadline *d = &g_array_index(r->deadlines, deadline, g_array_index(self->frame_deadlines, guint, i));
        d->job = (int)r->jobs->len;
        if (d->time <= now && d->time > latest) {
            latest = d->time;
            frame->point = d->point;
        }
    }
    g_array_set_size(self->frame_deadlines, 0);
}

/* The decisions that were asked for this very job come just before it. */
static void claim_points(recorder *self, job *posted) {
    record *r = self->record;
    int last = (int)r->points->len - 1;
    last -= last >= 0 && point_at(r, last)->kind == FL_DECIDE_CATCH_UP;
    if (last >= 0 && point_at(r, last)->kind == FL_DECIDE_LATENCY && point_at(r, last)->subject == NONE) {
        posted->point = last;
        point_at(r, last--)->subject = (int)r->jobs->len;
    }
    if (last >= 0 && point_at(r, last)->kind == FL_DECIDE_NOISE && point_at(r, last)->subject == NONE)
        point_at(r, last)->subject = (int)r->jobs->len;
}

static void note_effect(const recorder *self) {
    job *running = job_at(self->record, self->running);
    running->has_effect = true;
    self->record->frames_matter |= running->task.source == FL_SOURCE_RENDERING;
}

static void inherit(recorder *self, job *posted, const fl_event *event) {
    record *r = self->record;
    job *author = self->author == NONE ? NULL : job_at(r, self->author);
    if (author && author->task.repeats &&
        memcmp(&author->task.id, &posted->task.id, sizeof(fl_task_id)) == 0) {
        posted->identity = author->identity;
        posted->place = author->place;
        if (r->profile->timers.interval == FL_INTERVAL_ON_GRID)
            posted->point = author->point;
        else if (r->profile->timers.interval == FL_INTERVAL_FROM_START)
            posted->point = self->turn_hangs_on;
        if (r->profile->timers.wake_delay && posted->task.delay)
            claim_points(self, posted);
        return;
    }
    claim_points(self, posted);
    posted->place = place_of(self, event);
    if (!author)
        return;
    posted->identity = hash_number(author->identity, ++author->children);
    if (!posted->place && posted->task.source == FL_SOURCE_IO) /* the next trip of one request */
        posted->place = author->place;
    note_effect(self);
}

static void note_due_time(record *r, const job *posted, fl_time now) {
    const fl_task_event *task = &posted->task;
    const point *hook = posted->point == NONE ? NULL : point_at(r, posted->point);
    bool has_latency = hook && hook->kind == FL_DECIDE_LATENCY && hook->subject == (int)r->jobs->len;
    if ((!task->delay && !has_latency) || task->due == FL_NEVER)
        return;
    deadline d = {task->delay ? task->due : now, .point = posted->point, .job = (int)r->jobs->len};
    if (has_latency && hook->most != FL_NEVER)
        d.time = fl_after(d.time, hook->answer);
    if (hook && r->profile->phases.enabled && task->source == FL_SOURCE_TIMER)
        d.slack = (hook->time + r->clock_phase) % FL_MS(1);
    add_deadline(r, d);
}

static void note_post(recorder *self, const fl_event *event) {
    record *r = self->record;
    const fl_task_event *task = &event->task;
    job posted = {*task, .identity = task->source, .point = self->now_hangs_on, .turn = NONE};
    if (task->source == FL_SOURCE_RENDERING && !task->is_request)
        adopt_frame_deadlines(self, &posted, event->time);
    else if (task->source == FL_SOURCE_INPUT)
        posted.point = NONE;
    else if (task->source != FL_SOURCE_IDLE || task->is_request)
        inherit(self, &posted, event);
    note_due_time(r, &posted, event->time);
    g_array_append_val(r->jobs, posted);
    g_hash_table_insert(self->jobs_by_id, GUINT_TO_POINTER(task->id.slot), GUINT_TO_POINTER(r->jobs->len));
}

static void note_start(recorder *self, const fl_event *event) {
    record *r = self->record;
    self->author = find_job(self, event->task.id);
    self->has_noted_author = false;
    job *started = job_at(r, self->author);
    if (event->kind == FL_EVENT_TASK_BEGIN) {
        if (self->wake != NONE && started->point < self->wake)
            point_at(r, self->wake)->parent = started->point;
        self->wake = NONE;
        self->running = self->author;
        self->turn_hangs_on = self->now_hangs_on;
        g_array_append_val(r->turns, self->running);
        g_array_set_size(r->noise, r->turns->len + 1);
    }
    started->turn = (int)r->turns->len - 1;
}

static void note_script(recorder *self, fl_event_kind kind) {
    record *r = self->record;
    if (!r->is_truncated && self->author != NONE && !self->has_noted_author) {
        self->has_noted_author = true;
        note_effect(self);
        g_array_append_val(r->callbacks, self->author);
        r->course = hash_number(r->course, job_at(r, self->author)->identity);
    }
    r->course = hash_number(r->course, kind);
}

static void read_event(const fl_event *event, void *data) {
    recorder *self = data;
    if (event->kind == FL_EVENT_CALL_BEGIN || event->kind == FL_EVENT_MICROTASK ||
        event->kind == FL_EVENT_TICK)
        note_script(self, event->kind);
    if (self->record->is_truncated)
        return;
    if (event->kind == FL_EVENT_FRAME_END)
        end_frame(self);
    if (event->kind == FL_EVENT_CALL_BEGIN && event->call.kind == FL_CALL_SCRIPT)
        self->script = place_of(self, event);
    else if (event->kind == FL_EVENT_TASK_POSTED)
        note_post(self, event);
    else if (event->kind == FL_EVENT_TASK_BEGIN || event->kind == FL_EVENT_FRAME_CALLBACK ||
             event->kind == FL_EVENT_IDLE_CALLBACK)
        note_start(self, event);
    else if (event->kind == FL_EVENT_FRAME_WANTED ||
             (event->kind == FL_EVENT_FRAME_END && self->frame_deadlines->len))
        expect_frame(self, event->time);
}

static void write_output(fl_stream stream, const char *text, size_t length, void *data) {
    recorder *self = data;
    fl_place place = {0};
    if (stream != FL_STREAM_NOTICE) /* the place of a post is that of whichever call is running */
        place = fl_event_place(self->rig.loop, &(fl_event){.kind = FL_EVENT_TASK_POSTED});
    printout_write(&self->record->printed, stream, text, length, place);
}

/* Where any source may go next, the choices that count are among those that run scripts. */
static uint64_t hash_open_sources(const record *r) {
    uint32_t scripted = 0;
    for (guint i = 0; i < r->callbacks->len; i++)
        scripted |= 1U << job_of_turn(r, job_at(r, g_array_index(r->callbacks, int, i))->turn)->task.source;
    uint64_t hash = 0;
    for (int i = 0; i < (int)r->points->len; i++) {
        const job *chosen = job_of_turn(r, point_at(r, i)->next_turn);
        uint32_t open = point_at(r, i)->sources & scripted;
        if (chosen && chosen->has_effect && open & 1U << chosen->task.source && open & (open - 1))
            hash = hash_number(hash_number(hash, chosen->identity), open);
    }
    return hash;
}

static exit_code play(recorder *self, const subject *s) {
    const uint32_t kinds = FL_EVENT_BIT(FL_EVENT_TASK_POSTED) | FL_EVENT_BIT(FL_EVENT_TASK_BEGIN) |
                           FL_EVENT_BIT(FL_EVENT_FRAME_CALLBACK) | FL_EVENT_BIT(FL_EVENT_IDLE_CALLBACK) |
                           FL_EVENT_BIT(FL_EVENT_FRAME_WANTED) | FL_EVENT_BIT(FL_EVENT_FRAME_END) |
                           FL_EVENT_BIT(FL_EVENT_CALL_BEGIN) | FL_EVENT_BIT(FL_EVENT_MICROTASK) |
                           FL_EVENT_BIT(FL_EVENT_TICK);
    record *r = self->record;
    fl_loop *loop = self->rig.loop;
    fl_status status = fl_loop_add_reader(loop, kinds, read_event, self);
    if (status != FL_OK)
        return exit_code_for(status);
    if (self->rig.document) /* a new document has asked for its first frame */
        expect_frame(self, 0);
    int code = program_run_into(&s->program, &self->rig, (program_sink){write_output, self});
    fl_loop_remove_reader(loop, read_event, self);
    printout_end(&r->printed, code, self->rig.is_unfinished);
    r->choices = r->profile->any_source ? hash_open_sources(r) : self->choices;
    r->is_endless = self->rig.was_cut_short;
    r->has_failed = fl_loop_status(loop) != FL_OK;
    r->effort = fl_loop_effort(loop) + EFFORT_OF_RUN + EFFORT_OF_POINT * r->points->len +
                EFFORT_OF_BYTE * (fl_time)r->printed.lines.size;
    return EXIT_FINISHED;
}

exit_code record_run(record *r, subject *s, const schedule *plan) {
    options o = *s->options;
    *r = (record){
        .profile = plan->profile,
        .jitter = s->jitter,
        .taken = {.profile = plan->profile, .fingerprint = plan->fingerprint},
        .grid.period_ns = 1e9 / (o.loop.refresh_hz != 0 ? o.loop.refresh_hz : FL_USUAL_HZ),
        .points = g_array_new(false, false, sizeof(point)),
        .jobs = g_array_new(false, false, sizeof(job)),
        .deadlines = g_array_new(false, false, sizeof(deadline)),
        .turns = g_array_new(false, false, sizeof(int)),
        .callbacks = g_array_new(false, false, sizeof(int)),
        .places = g_string_chunk_new(256),
        .noise = g_array_new(false, true, sizeof(fl_time)),
        .stall = NONE,
    };
    g_autoptr(GHashTable) jobs_by_id = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) frame_deadlines = g_array_new(false, false, sizeof(guint));
    recorder self = {r,
                     plan,
                     s->program.main.name,
                     .jobs_by_id = jobs_by_id,
                     .frame_deadlines = frame_deadlines,
                     .now_hangs_on = NONE,
                     .wake = NONE,
                     .running = NONE,
                     .author = NONE};
    o.loop.decider = (fl_decider){decide, &self};
    exit_code code = rig_open(&self.rig, &o,
                              &(rig_needs){.display = DISPLAY_HEADLESS,
                                           .page = program_page(&s->program),
                                           .played = s->has_read_input ? &s->played : NULL});
    if (code == EXIT_FINISHED && !s->has_read_input) {
        s->played = input_file_share(&self.rig.played);
        s->has_read_input = true;
    }
    if (code == EXIT_FINISHED)
        code = play(&self, s);
    rig_close(&self.rig);
    return code;
}

void record_release(record *r) {
    if (!r->points)
        return;
    GArray *arrays[] = {r->points, r->jobs, r->deadlines, r->turns, r->callbacks, r->noise};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_string_chunk_free(r->places);
    printout_release(&r->printed);
    *r = (record){0};
}
