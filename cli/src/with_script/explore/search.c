/* Runs schedules, the simplest first. A run that takes a new course, or a known one by a simpler schedule,
 * adds its moves to those that wait. The bounds count runs and work and never the machine's time, so that the
 * result is the same everywhere. */
#include "interrupt.h"
#include "progress.h"
#include "with_script/explore/exploration.h"
#include "with_script/explore/moves.h"

#define MOST_EFFORT FL_SECONDS(4)
#define EFFORT_OF_COMPARISON 20
#define EFFORT_OF_MOVE FL_US(3)
enum {
    MOST_RUNS = 3000,
    MOST_NEW_MOVES = 1000, /* from one run */
    RUNS_PER_PROBE = 8,    /* while moves wait */
    STALL_WEIGHT = 1,      /* in answers, for which move goes first */
    QUEUES = MOST_ANSWERS + STALL_WEIGHT + 1,
};

/* The same code in the same order, printing the same but for numbers. */
typedef struct {
    uint64_t key;
    size_t rank; /* of the simplest schedule that took it */
    guint order;
} course;

/* A schedule that has run or waits. */
typedef struct {
    char *text;
    const course *origin; /* whose move it is; NULL if it is to run in any case */
    size_t origin_rank;   /* once a simpler schedule has taken that course, its moves replace this one */
    bool is_dropped;
} offer;

typedef struct {
    exploration *found;
    record usual;
    GHashTable *offered;    /* by their texts */
    GQueue waiting[QUEUES]; /* some of those, by weight */
    const course *origin;   /* of the moves that are coming in */
    size_t waiting_count, new_moves, probes;
    GHashTable *courses;
    GHashTable *printouts; /* from a hash to the index of its order, plus 1 */
    GHashTable *readings;
    fl_time effort;
} search;

static double share_spent(const search *s) {
    return MAX((double)s->found->runs / MOST_RUNS, (double)s->effort / MOST_EFFORT) /
           s->found->subject.options->effort;
}

static bool has_stall(const schedule *s) {
    for (size_t i = 0; i < s->count; i++)
        if (s->answers[i].kind == FL_DECIDE_STALL)
            return true;
    return false;
}

static void free_offer(void *o) {
    g_free(((offer *)o)->text);
    g_free(o);
}

/* NULL if it has run or waits already. */
static offer *note_schedule(search *s, const schedule *plan) {
    g_autofree char *text = schedule_text(plan);
    s->effort += EFFORT_OF_MOVE;
    offer *o = g_hash_table_lookup(s->offered, text);
    bool is_new = !o || o->is_dropped;
    if (!o) {
        o = g_new(offer, 1);
        o->text = g_steal_pointer(&text);
        g_hash_table_insert(s->offered, o->text, o);
    }
    *o = (offer){o->text, is_new || o->origin == s->origin ? s->origin : NULL,
                 .origin_rank = s->origin ? s->origin->rank : 0};
    return is_new ? o : NULL;
}

static bool take_move(const schedule *move, void *data) {
    search *s = data;
    offer *o = note_schedule(s, move);
    if (o) {
        g_queue_push_tail(&s->waiting[move->count + (has_stall(move) ? STALL_WEIGHT : 0)], o);
        s->waiting_count++;
        s->new_moves++;
    }
    bool wants_more = s->new_moves < MOST_NEW_MOVES && share_spent(s) < 1;
    s->found->gaps |= wants_more ? 0 : share_spent(s) < 1 ? GAP_DECISIONS : GAP_RUNS;
    return wants_more;
}

static void try_with_less(search *s, const schedule *taken) {
    for (size_t i = 0; i < taken->count; i++) {
        schedule less = *taken;
        schedule_remove(&less, &taken->answers[i]);
        take_move(&less, s);
    }
}

/* Gives the index of the order. */
static guint keep_printout(search *s, record *r) {
    GPtrArray *orders = s->found->orders;
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(s->printouts, &r->printed.hash));
    if (!known) {
        g_ptr_array_add(orders, NULL);
        known = orders->len;
        g_hash_table_insert(s->printouts, g_memdup2(&r->printed.hash, sizeof(uint64_t)),
                            GUINT_TO_POINTER(known));
    }
    order *old = orders->pdata[known - 1];
    if (!old || order_rank(r->stall != NONE, r->taken.count) < order_rank(old->needs_stall, old->answers)) {
        order_destroy(old);
        orders->pdata[known - 1] = order_create(r);
    }
    return known - 1;
}

static void learn(search *s, record *r) {
    uint64_t key = hash_number(hash_number(r->course, r->printed.shape), r->choices);
    size_t rank = order_rank(r->stall != NONE, r->taken.count);
    course *known = g_hash_table_lookup(s->courses, &key);
    const printout *before = known ? &order_at(s->found, known->order)->printed : NULL;
    bool is_shuffled = before && before->hash != r->printed.hash && before->bag == r->printed.bag;
    s->new_moves = 0;
    if (is_shuffled)
        keep_printout(s, r);
    else if (before)
        printout_find_readings(before, &r->printed, s->readings);
    if (is_shuffled || (known && known->rank <= rank))
        return;
    if (!known) {
        known = g_memdup2(&(course){.key = key}, sizeof *known);
        g_hash_table_add(s->courses, known);
    }
    *known = (course){key, rank, keep_printout(s, r)};
    try_with_less(s, &r->taken);
    s->origin = known;
    s->effort += EFFORT_OF_COMPARISON * (fl_time)moves_find(r, take_move, s);
    s->origin = NULL;
}

static exit_code run_plan(search *s, const schedule *plan, record *r) {
    exploration *e = s->found;
    exit_code code = record_run(r, &e->subject, plan);
    if (code != EXIT_FINISHED)
        return code;
    e->runs++;
    s->effort += r->effort;
    e->gaps |= (r->is_truncated ? GAP_DECISIONS : 0) | (r->is_endless ? GAP_ENDLESS : 0) |
               (r->has_failed ? GAP_LIMIT : 0) | (interrupt_has_come() ? GAP_INTERRUPT : 0);
    note_schedule(s, &r->taken);
    if (!interrupt_has_come() || r == &s->usual)
        learn(s, r);
    return EXIT_FINISHED;
}

/* These give false if there is none left. */
static bool next_probe(search *s, schedule *plan) {
    while (s->probes < probes_count(&s->usual)) {
        *plan = probes_make(&s->usual, s->probes++);
        if (note_schedule(s, plan))
            return true;
    }
    return false;
}

static bool next_move(search *s, schedule *plan) {
    for (size_t i = 0; i < QUEUES; i++) {
        for (offer *o; (o = g_queue_pop_head(&s->waiting[i]));) {
            s->waiting_count--;
            o->is_dropped = o->origin && o->origin->rank < o->origin_rank;
            if (!o->is_dropped)
                return !schedule_parse(o->text, plan);
        }
    }
    return false;
}

static bool choose_plan(search *s, schedule *plan) {
    return (s->found->runs % RUNS_PER_PROBE == 0 && next_probe(s, plan)) || next_move(s, plan) ||
           next_probe(s, plan);
}

static exit_code run_all(search *s) {
    exploration *e = s->found;
    const options *o = e->subject.options;
    schedule plan = {.profile = o->loop.profile, .fingerprint = program_fingerprint(&e->subject.program, o)};
    exit_code code = run_plan(s, &plan, &s->usual);
    while (!code && !(e->gaps & (GAP_LIMIT | GAP_INTERRUPT)) && share_spent(s) < 1 && choose_plan(s, &plan)) {
        double done =
            (double)e->runs / (double)(e->runs + s->waiting_count + probes_count(&s->usual) - s->probes);
        progress_show(MAX(done, share_spent(s)), "%zu runs, %u different outputs", e->runs, e->orders->len);
        record r;
        code = run_plan(s, &plan, &r);
        record_release(&r);
    }
    progress_hide();
    e->gaps |= s->waiting_count && share_spent(s) >= 1 ? GAP_RUNS : 0;
    return code;
}

static GHashTable *set_of_hashes(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

exit_code exploration_search(exploration *e) {
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_offer);
    g_autoptr(GHashTable) courses = set_of_hashes(), printouts = set_of_hashes(), readings = set_of_hashes();
    search s = {e, .offered = offered, .courses = courses, .printouts = printouts, .readings = readings};
    exit_code code = run_all(&s);
    orders_merge(e->orders, readings);
    e->prints_readings = g_hash_table_size(readings) > 0;
    record_release(&s.usual);
    for (size_t i = 0; i < QUEUES; i++)
        g_queue_clear(&s.waiting[i]);
    return code;
}
