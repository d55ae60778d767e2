/* Which rows the table leaves out. Repeats are seldom exact, since timers and frames drift against each
 * other. So a row counts as old once its like has come a few times, and a long stretch with nothing new is
 * folded. */
#include "with_script/explain/rows.h"
#include "with_script/hash.h"

#include <frameloop/containers.h>

enum { TIMES_SHOWN = 3, FEWEST_ROWS = 12, FEWEST_LINES = 25 };

typedef struct {
    const GArray *rows;
    size_t *ends;                     /* by row: the first row that is not beneath it */
    size_t *new_before, *logs_before; /* by row: how many of each come before it */
    GArray *folds;
} folding;

static uint64_t hash_place(uint64_t hash, story_place place) {
    return hash_number(hash_number(hash, place.file ? g_str_hash(place.file->name) : 0),
                       (uint64_t)place.line);
}

/* Times, delays and what a call logs are left out. */
static uint64_t likeness(const row *r, uint64_t parent) {
    uint64_t hash = hash_number(parent, r->kind + 1);
    const story_entry *entry = row_entry(r);
    if (r->kind == ROW_NOTE)
        return hash_number(hash, g_str_hash(r->rule));
    if (r->kind == ROW_WAIT || r->kind == ROW_IDLE_PERIOD)
        return hash;
    if (r->kind == ROW_LOG && !r->is_late && r->step->kind == STORY_MESSAGE) /* an uncaught error */
        return hash_number(hash, g_str_hash(r->line->text));
    if (r->kind == ROW_LOG && r->step->stack && r->step->stack->caller) /* many log through one helper */
        hash = hash_place(hash, r->step->stack->caller->place);
    if (entry)
        hash = hash_number(hash_place(hash, entry->queued_at), entry->list);
    return hash_place(entry && entry->due ? hash : hash_number(hash, g_str_hash(r->step->label)),
                      r->step->place);
}

typedef struct {
    size_t index;
    uint64_t likeness;
} ancestor;

static void survey(folding *f) {
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(ancestor));
    fl_map seen = {0};
    for (size_t i = 0; i < f->rows->len; i++) {
        const row *r = row_at(f->rows, i);
        for (; open->len > (size_t)r->depth; g_array_set_size(open, open->len - 1))
            f->ends[g_array_index(open, ancestor, open->len - 1).index] = i;
        ancestor own = {i,
                        likeness(r, open->len ? g_array_index(open, ancestor, open->len - 1).likeness : 0)};
        g_array_append_val(open, own);
        uint64_t times = fl_map_get(&seen, own.likeness) + 1;
        bool is_new = !fl_map_put(&seen, own.likeness, times) || times <= TIMES_SHOWN;
        f->ends[i] = f->rows->len;
        f->new_before[i + 1] = f->new_before[i] + is_new;
        f->logs_before[i + 1] = f->logs_before[i] + (r->kind == ROW_LOG);
    }
    fl_map_release(&seen);
}

static bool is_old(const folding *f, size_t index) {
    return f->new_before[f->ends[index]] == f->new_before[index];
}

/* The old rows from `first` on, all at its depth, up to the last that ran something: that one stays in view.
 */
static fold stretch_from(const folding *f, size_t first, size_t *end) {
    const row *start = row_at(f->rows, first);
    fold found = {first, first};
    for (*end = first; *end < f->rows->len && row_at(f->rows, *end)->depth == start->depth &&
                       row_at(f->rows, *end)->is_late == start->is_late && is_old(f, *end);
         *end = f->ends[*end])
        found.end = row_at(f->rows, *end)->kind == ROW_WAIT ? found.end : *end;
    return found;
}

/* People look for their output, so it takes more to fold that away. */
static bool is_worth_folding(const folding *f, fold stretch) {
    size_t logs = f->logs_before[stretch.end] - f->logs_before[stretch.first];
    return stretch.end - stretch.first >= FEWEST_ROWS && (!logs || logs >= FEWEST_LINES);
}

GArray *explain_folds(const GArray *rows) {
    size_t count = rows->len;
    folding f = {rows, g_new(size_t, count + 1), g_new0(size_t, count + 1), g_new0(size_t, count + 1),
                 g_array_new(false, false, sizeof(fold))};
    survey(&f);
    g_autoptr(GArray) judged = g_array_new(false, true, sizeof(size_t)); /* by depth: as far as which row */
    for (size_t i = 0; i < count;) {
        guint depth = (guint)row_at(rows, i)->depth;
        g_array_set_size(judged, MAX(judged->len, depth + 1));
        size_t *until = &g_array_index(judged, size_t, depth);
        fold stretch =
            i < *until || row_at(rows, i)->kind == ROW_NOTE ? (fold){i, i} : stretch_from(&f, i, until);
        bool folds = is_worth_folding(&f, stretch);
        if (folds)
            g_array_append_val(f.folds, stretch);
        i = folds ? stretch.end : i + 1;
    }
    g_free(f.ends);
    g_free(f.new_before);
    g_free(f.logs_before);
    return f.folds;
}
