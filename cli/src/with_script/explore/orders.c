#include "with_script/explore/exploration.h"

order *order_create(record *r) {
    order *o = g_new(order, 1);
    *o = (order){r->printed,
                 schedule_text(&r->taken),
                 r->stall != NONE,
                 r->taken.count,
                 words_for_decisions(r),
                 words_for_callbacks(r),
                 .is_truncated = r->is_truncated};
    r->printed = (printout){0};
    return o;
}

void order_destroy(void *o) {
    order *self = o;
    if (!self)
        return;
    printout_release(&self->printed);
    g_free(self->schedule);
    g_strfreev(self->decisions);
    g_array_unref(self->callbacks);
    g_free(self->effect);
    g_clear_pointer(&self->keys, g_array_unref);
    g_free(self);
}

size_t order_rank(bool needs_stall, size_t answers) {
    return (needs_stall ? MOST_ANSWERS : 0) + answers;
}

static size_t common_start(const order *a, const order *b) {
    size_t count = 0;
    while (count < MIN(a->keys->len, b->keys->len) &&
           g_array_index(a->keys, uint64_t, count) == g_array_index(b->keys, uint64_t, count))
        count++;
    return count;
}

static bool are_alike(const order *a, const order *b) {
    const order *shorter = a->keys->len < b->keys->len ? a : b;
    return a->printed.code == b->printed.code &&
           (a->keys->len == b->keys->len || shorter->printed.is_unfinished) &&
           common_start(a, b) == shorter->keys->len;
}

static int by_rank(const void *first, const void *second) {
    const order *a = *(order *const *)first, *b = *(order *const *)second;
    return (int)order_rank(a->needs_stall, a->answers) - (int)order_rank(b->needs_stall, b->answers);
}

static void find_parting(const GPtrArray *orders, guint index) {
    order *o = orders->pdata[index];
    for (guint i = 0; i < index; i++) {
        size_t shared = common_start(orders->pdata[i], o);
        o->nearest = shared > o->parting ? i : o->nearest;
        o->parting = MAX(shared, o->parting);
    }
    o->effect = words_for_effect(o, orders->pdata[o->nearest]);
}

void orders_merge(GPtrArray *orders, GHashTable *readings) {
    g_ptr_array_sort(orders, by_rank); /* which is stable */
    guint kept = 0;
    for (guint i = 0; i < orders->len; i++) {
        order *o = g_steal_pointer(&orders->pdata[i]);
        o->keys = printout_keys(&o->printed, readings);
        guint twin = 0;
        while (twin < kept && !are_alike(orders->pdata[twin], o))
            twin++;
        if (twin == kept)
            orders->pdata[kept++] = o;
        else
            order_destroy(o);
    }
    g_ptr_array_set_size(orders, (gint)kept);
    for (guint i = 1; i < kept; i++)
        find_parting(orders, i);
}
