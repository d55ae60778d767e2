#include "with_script/compare/speedometer.h"

#include <frameloop/event.h>
#include <frameloop/frame.h>
#include <frameloop/pose.h>

#include <math.h>

/* Of one canvas in one frame. */
enum { MOST_SHAPES = 4096 };
enum { OPENING_PICTURES = 30 };

typedef struct {
    mover *canvas;
    size_t index;
    fl_point at;
} shape_point;

struct speedometer {
    fl_document *document;
    GHashTable *movers, *families; /* by target, and by name */
    GPtrArray *in_order, *updated;
    GArray *drawn; /* of shape_point, since the last commit */
    fl_time frame_time;
};

const track *mover_track(const mover *m, size_t index) {
    return &g_array_index(m->tracks, track, index);
}

double mover_family_speed(const mover *m, size_t index) {
    return travel_speed(m->family->of[MIN(index, FIRST_SHAPE_TRACK)]);
}

double mover_picture_rate(const mover *m) {
    double seconds = m && m->pictures.count == OPENING_PICTURES
                         ? fl_to_ms(m->pictures.ended - m->pictures.began) / 1000
                         : 0;
    return seconds > 0 ? (OPENING_PICTURES - 1) / seconds : 0;
}

const char *track_unit(size_t index) {
    return index == TRACK_ANGLE ? "deg/s" : index == TRACK_SCALE || index == TRACK_OPACITY ? "%/s" : "px/s";
}

static fl_time period_of(const speedometer *s) {
    return (fl_time)fl_loop_vsync(fl_document_loop(s->document)).period_ns;
}

static void sample_pose(const speedometer *s, mover *m, fl_time time) {
    fl_pose pose;
    if (!fl_document_pose(s->document, m->target, &pose))
        return;
    track *tracks = &g_array_index(m->tracks, track, 0);
    /* Of the angles that look the same, the nearest to the last. */
    float angle = pose.degrees + 360 * roundf((tracks[TRACK_ANGLE].at.x - pose.degrees) / 360);
    const fl_point values[FIRST_SHAPE_TRACK] = {
        [TRACK_CORNER] = pose.corner,
        [TRACK_SIZE] = pose.size,
        [TRACK_ANGLE] = {angle, 0},
        [TRACK_SCALE] = {pose.scale.x * 100, pose.scale.y * 100},
        [TRACK_OPACITY] = {pose.opacity * 100, 0},
    };
    for (size_t i = 0; i < FIRST_SHAPE_TRACK; i++) {
        /* The last digits of a matrix change with every turn, and are no movement. */
        fl_point rounded = {roundf(values[i].x * 64) / 64, roundf(values[i].y * 64) / 64};
        track_sample(&tracks[i], rounded, time, period_of(s));
    }
}

/* #dot1 and #dot2 are of one family, and so are two of div.dot. */
static family_travel *family_of(speedometer *s, const fl_update_event *update) {
    char *name = g_strdup_printf("%s.%s#%s", update->tag, update->classes ? update->classes : "",
                                 update->id ? update->id : "");
    for (char *end = name + strlen(name); g_ascii_isdigit(end[-1]);)
        *--end = '\0';
    family_travel *family = g_hash_table_lookup(s->families, name);
    if (family)
        g_free(name);
    else
        g_hash_table_insert(s->families, name, family = g_new0(family_travel, 1));
    return family;
}

static void note_update(speedometer *s, const fl_event *event) {
    mover *m = g_hash_table_lookup(s->movers, &event->update.target);
    if (!m) {
        m = g_new(mover, 1);
        *m = (mover){event->update.target, g_array_sized_new(false, true, sizeof(track), FIRST_SHAPE_TRACK),
                     .family = family_of(s, &event->update)};
        g_array_set_size(m->tracks, FIRST_SHAPE_TRACK);
        g_hash_table_insert(s->movers, &m->target, m);
        g_ptr_array_add(s->in_order, m);
        sample_pose(s, m, event->time - period_of(s)); /* style has not seen the update yet */
    }
    if (!m->is_updated)
        g_ptr_array_add(s->updated, m);
    m->is_updated = true;
}

static void note_drawing(uint64_t target, fl_point first, fl_point last, void *data) {
    speedometer *s = data;
    mover *canvas = g_hash_table_lookup(s->movers, &target);
    if (!canvas || !canvas->is_updated || canvas->shapes == MOST_SHAPES)
        return;
    canvas->pictures.drawn = digest_point(digest_point(canvas->pictures.drawn, first), last);
    size_t index = FIRST_SHAPE_TRACK + 2 * canvas->shapes++;
    shape_point points[] = {{canvas, index, first}, {canvas, index + 1, last}};
    g_array_append_vals(s->drawn, points, G_N_ELEMENTS(points));
}

static void note_picture(opening_pictures *pictures, fl_time time) {
    if (pictures->drawn != pictures->last && pictures->count < OPENING_PICTURES) {
        if (pictures->count++ == 0)
            pictures->began = time;
        pictures->ended = time;
        pictures->all = digest_point(pictures->all ^ pictures->drawn, (fl_point){0});
    }
    pictures->last = pictures->drawn;
    pictures->drawn = 0;
}

static void note_commit(speedometer *s) {
    for (size_t i = 0; i < s->updated->len; i++) {
        mover *m = s->updated->pdata[i];
        g_array_set_size(m->tracks, MAX(m->tracks->len, (guint)(FIRST_SHAPE_TRACK + 2 * m->shapes)));
        sample_pose(s, m, s->frame_time);
        note_picture(&m->pictures, s->frame_time);
        m->is_updated = false;
        m->shapes = 0;
    }
    fl_time period = period_of(s);
    for (size_t i = 0; i < s->drawn->len; i++) {
        const shape_point *point = &g_array_index(s->drawn, shape_point, i);
        track_sample(&g_array_index(point->canvas->tracks, track, point->index), point->at, s->frame_time,
                     period);
    }
    g_ptr_array_set_size(s->updated, 0);
    g_array_set_size(s->drawn, 0);
}

static void read_event(const fl_event *event, void *data) {
    speedometer *s = data;
    if (event->kind == FL_EVENT_FRAME_BEGIN)
        s->frame_time = event->frame.timestamp;
    else if (event->kind == FL_EVENT_COMMIT)
        note_commit(s);
    else if (event->update.cause == FL_UPDATE_BY_PROGRAM) /* CSS goes by the clock, whatever the rate */
        note_update(s, event);
}

static void free_mover(void *data) {
    mover *m = data;
    g_array_unref(m->tracks);
    g_free(m);
}

fl_status speedometer_start(fl_document *document, speedometer **started) {
    speedometer *s = *started = g_new(speedometer, 1);
    *s = (speedometer){document,
                       g_hash_table_new(g_int64_hash, g_int64_equal),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       g_ptr_array_new_with_free_func(free_mover),
                       g_ptr_array_new(),
                       .drawn = g_array_new(false, false, sizeof(shape_point))};
    fl_document_watch_drawing(document, note_drawing, s);
    uint64_t kinds =
        FL_EVENT_BIT(FL_EVENT_FRAME_BEGIN) | FL_EVENT_BIT(FL_EVENT_COMMIT) | FL_EVENT_BIT(FL_EVENT_UPDATE);
    return fl_loop_add_reader(fl_document_loop(document), kinds, read_event, s);
}

void speedometer_stop(speedometer *s) {
    if (!s)
        return;
    fl_document_watch_drawing(s->document, NULL, NULL);
    fl_loop_remove_reader(fl_document_loop(s->document), read_event, s);
    for (size_t i = 0; i < s->in_order->len; i++) {
        const mover *m = s->in_order->pdata[i];
        for (size_t t = 0; t < m->tracks->len; t++)
            travel_add(&m->family->of[MIN(t, FIRST_SHAPE_TRACK)], track_travel(mover_track(m, t)));
    }
}

void speedometer_destroy(speedometer *s) {
    if (!s)
        return;
    g_hash_table_unref(s->movers);
    g_hash_table_unref(s->families);
    g_ptr_array_unref(s->in_order);
    g_ptr_array_unref(s->updated);
    g_array_unref(s->drawn);
    g_free(s);
}

const mover *speedometer_find(const speedometer *s, uint64_t target) {
    return s ? g_hash_table_lookup(s->movers, &target) : NULL;
}
