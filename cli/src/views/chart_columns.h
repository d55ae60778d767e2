/* Cuts a run's activity into one column for each vsync. A column holds the work that was finished before its
 * vsync, since the last frame or rest. While no frame is finished, it holds the work so far, so a block grows
 * from one column to the next. */
#ifndef CLI_CHART_COLUMNS_H
#define CLI_CHART_COLUMNS_H

#include <frameloop/activity.h>

#include <glib.h>
#include <pthread.h>

enum { CHART_PARTS = FL_ACTIVITY_IDLE }; /* the kinds that are work */

typedef struct {
    int64_t first, last; /* its vsyncs: just one, unless it sums up a long time */
    fl_time start, end, budget;
    fl_time spent[CHART_PARTS];
    fl_time within[CHART_PARTS]; /* all the work from its start to its end */
    uint64_t dropped;
} chart_column;

fl_time chart_column_work(const chart_column *column);
/* Marks a jank's vsyncs among columns that are in order. */
void chart_columns_mark(chart_column *columns, size_t count, int64_t first, uint64_t dropped);
/* Such as "long-task, 120 ms, page.html:41". Release it with g_free(). */
char *chart_describe_jank(const fl_jank *jank);

/* Called with the cutter's lock held. `presented` may be NULL. */
typedef struct {
    void (*column)(const chart_column *column, void *data);
    void (*presented)(int64_t vsync, void *data);
    void (*dropped)(const fl_jank *jank, void *data);
    void *data;
} column_reader;

typedef struct {
    pthread_mutex_t lock; /* hold it to read what the reader keeps from another thread than the page's */
    fl_loop *loop;
    fl_activity *activity;
    column_reader reader;
    chart_column column;       /* that of the next vsync */
    bool has_frame;            /* one was finished in it */
    fl_time open[CHART_PARTS]; /* work since the last frame or rest */
    fl_activity_kind kind;
    fl_time since;                /* all before it is accounted for */
    int64_t wanted, begun, ready; /* the vsyncs that the next frame and the running one are for, and that
                                     shows the last */
} column_cutter;

/* Close it whatever it gives, and before the loop is destroyed. */
fl_status column_cutter_open(column_cutter *c, fl_loop *loop, column_reader reader);
/* Any thread, with the lock held. Cuts the columns up to now, even within a block, and gives the first vsync
 * that the block has made the page miss so far; FL_NEVER if there is none. */
int64_t column_cutter_catch_up(column_cutter *c);
/* After the run. The last column ends with it. */
void column_cutter_finish(column_cutter *c);
void column_cutter_close(column_cutter *c);

#endif
