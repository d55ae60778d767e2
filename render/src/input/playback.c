/* Scripted input. It is sent by an alarm on the virtual clock and by a thread on the real one, so that it
 * comes on time whatever the page is doing. */

#include "frameloop/playback.h"

#include "common/times.h"
#include "frameloop/css.h"
#include "input/devices.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The compositor scrolls while the page is blocked, and cannot look for an element. So each frame notes where
 * the targets of the coming wheel turns are, this many ahead. */
enum { SIGHTINGS_AHEAD = 8 };

typedef struct {
    const char *selector;
    size_t last; /* the index of the last of the wheel turns in a row that have it */
    fl_point middle;
    bool is_in_view;
} sighting;

struct fl_playback {
    fl_document *document;
    const fl_input *inputs;
    size_t count;
    atomic_size_t next;
    float scale;
    fl_input mouse; /* the last that had a place of its own */

    pthread_mutex_t lock; /* over the next two */
    FL_ARRAY(sighting) sightings;
    size_t next_sighting;

    pthread_t thread;
    sem_t cancelled;
    bool has_thread, holds_loop;
};

/* An input that is at the mouse has the place of the last one before it that had one. */
static const fl_input *follow_mouse(fl_input *mouse, const fl_input *input) {
    if (fl_input_has_place(input) && !input->is_at_mouse)
        *mouse = *input;
    return mouse;
}

static bool list_sightings(struct fl_playback *playback) {
    fl_input mouse = playback->mouse;
    sighting *last = NULL;
    for (size_t i = 0; i < playback->count; i++) {
        const fl_input_target *target = follow_mouse(&mouse, &playback->inputs[i])->target;
        if (playback->inputs[i].type != FL_INPUT_WHEEL || !target)
            continue;
        if (!last || strcmp(last->selector, target->selector) != 0) {
            if (!FL_PUSH(playback->sightings, ((sighting){.selector = target->selector})))
                return false;
            last = &playback->sightings.items[playback->sightings.count - 1];
        }
        last->last = i;
    }
    return true;
}

void fl_playback_note_paint(fl_document *document) {
    struct fl_playback *playback = document->input->playback;
    if (!playback || !playback->sightings.count)
        return;
    pthread_mutex_lock(&playback->lock);
    size_t first = playback->next_sighting;
    pthread_mutex_unlock(&playback->lock);
    for (size_t i = first; i < MIN(playback->sightings.count, first + SIGHTINGS_AHEAD); i++) {
        sighting *each = &playback->sightings.items[i];
        fl_point middle = {0};
        bool is_in_view = fl_middle_in_view(fl_node_query_first(document->node, each->selector), &middle);
        pthread_mutex_lock(&playback->lock);
        each->middle = middle;
        each->is_in_view = is_in_view;
        pthread_mutex_unlock(&playback->lock);
    }
}

/* A turn whose target has not been seen keeps it, and waits for the page. */
static void place_wheel(struct fl_playback *playback, fl_input *wheel, size_t index) {
    wheel->x = playback->mouse.x;
    wheel->y = playback->mouse.y;
    if (!(wheel->target = playback->mouse.target))
        return;
    pthread_mutex_lock(&playback->lock);
    sighting seen = playback->sightings.items[playback->next_sighting];
    playback->next_sighting += seen.last == index;
    pthread_mutex_unlock(&playback->lock);
    if (seen.is_in_view) {
        wheel->x = seen.middle.x;
        wheel->y = seen.middle.y;
        wheel->target = NULL;
    }
}

/* Gives the time of the next input; FL_NEVER after the last. */
static fl_time send_due(struct fl_playback *playback) {
    for (size_t i; (i = playback->next) < playback->count; playback->next++) {
        fl_input input = playback->inputs[i];
        if (input.time > fl_loop_now(playback->document->loop))
            return input.time;
        follow_mouse(&playback->mouse, &input);
        if (input.type == FL_INPUT_WHEEL)
            place_wheel(playback, &input, i);
        if (input.type == FL_INPUT_RESIZE && input.viewport.scale != 0)
            playback->scale = input.viewport.scale;
        input.viewport.scale = playback->scale;
        fl_document_send_input(playback->document, &input);
    }
    return FL_NEVER;
}

static void ring(fl_loop *loop, void *playback) {
    fl_loop_set_input_alarm(loop, send_due(playback), ring, playback);
}

static void let_go_of_loop(struct fl_playback *playback) {
    if (playback && playback->holds_loop) {
        playback->holds_loop = false;
        fl_loop_release(playback->document->loop);
    }
}

/* A task from another thread cannot be cancelled, so it may outlive its document. */
static void finish(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "the end of the scripted input");
    const fl_document *document = fl_loop_renderer(loop).data;
    if (document && document->input->playback == data)
        let_go_of_loop(data);
}

static void *send_in_real_time(void *data) {
    struct fl_playback *playback = data;
    fl_loop *loop = playback->document->loop;
    for (fl_time next; (next = send_due(playback)) != FL_NEVER;)
        if (fl_wait_for_post(&playback->cancelled, next - fl_loop_now(loop)))
            return NULL;
    fl_post_from_thread(loop, FL_SOURCE_DOM, finish, playback);
    return NULL;
}

static fl_status start_thread(struct fl_playback *playback) {
    if (sem_init(&playback->cancelled, 0, 0) != 0)
        return FL_ERROR_THREAD;
    if (pthread_create(&playback->thread, NULL, send_in_real_time, playback) != 0) {
        sem_destroy(&playback->cancelled);
        return FL_ERROR_THREAD;
    }
    playback->has_thread = playback->holds_loop = true;
    fl_loop_hold(playback->document->loop);
    return FL_OK;
}

fl_status fl_document_play_input(fl_document *document, const fl_input *inputs, size_t count) {
    if (document->input->playback)
        return FL_ERROR_ARGUMENT;
    if (!count)
        return FL_OK;
    fl_viewport viewport = document->viewport;
    struct fl_playback *playback = document->input->playback = g_new(struct fl_playback, 1);
    *playback = (struct fl_playback){document, inputs, count, .scale = viewport.scale,
                                     .mouse = {.x = viewport.width / 2, .y = viewport.height / 2}};
    pthread_mutex_init(&playback->lock, NULL);
    if (!list_sightings(playback))
        return FL_ERROR_MEMORY;
    if (fl_loop_clock(document->loop) == FL_CLOCK_REAL)
        return start_thread(playback);
    fl_loop_set_input_alarm(document->loop, inputs->time, ring, playback);
    return FL_OK;
}

size_t fl_document_input_to_come(const fl_document *document) {
    const struct fl_playback *playback = document->input->playback;
    return playback ? playback->count - playback->next : 0;
}

void fl_playback_destroy(struct fl_playback *playback) {
    if (!playback)
        return;
    if (playback->has_thread) {
        sem_post(&playback->cancelled);
        pthread_join(playback->thread, NULL);
        sem_destroy(&playback->cancelled);
    }
    let_go_of_loop(playback);
    fl_loop_set_input_alarm(playback->document->loop, FL_NEVER, NULL, NULL);
    pthread_mutex_destroy(&playback->lock);
    free(playback->sightings.items);
    g_free(playback);
}

void fl_document_record_input(fl_document *document, void (*record)(const fl_input *input, void *data),
                              void *data) {
    struct fl_input_state *state = document->input;
    pthread_mutex_lock(&state->lock);
    state->record = record;
    state->record_data = data;
    pthread_mutex_unlock(&state->lock);
}
