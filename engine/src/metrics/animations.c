/* Follows each update to the screen, or to the update that overwrites it. */
#include "metrics/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An animation with no update for this long has ended. */
#define ENDED FL_SECONDS(2)

/* As a selector: "#id", or else the tag and its first class. */
static char *name_of(const fl_update_event *update) {
    bool has_id = update->id && *update->id;
    const char *label = has_id            ? update->id
                        : update->classes ? update->classes + strspn(update->classes, " \t\n")
                                          : "";
    int length = (int)(has_id ? strlen(label) : strcspn(label, " \t\n"));
    const char *pseudo = update->pseudo ? update->pseudo : "";
    size_t size = strlen(update->tag) + (size_t)length + strlen(pseudo) + sizeof ".";
    char *name = malloc(size);
    if (name)
        snprintf(name, size, "%s%s%.*s%s", has_id ? "" : update->tag,
                 has_id   ? "#"
                 : length ? "."
                          : "",
                 length, label, pseudo);
    return name;
}

static bool has_ended(const fl_animation_meter *meter, const fl_animation_record *record, fl_time now) {
    return record->pending <= meter->landed && now - fl_later(record->updated_at, record->shown_at) > ENDED;
}

/* Keeps memory bounded on a page that makes and removes elements for ever. */
static bool sweep(fl_animation_meter *meter, fl_time now) {
    size_t kept = FL_MOST_ANIMATIONS;
    bool fits = true;
    for (size_t i = kept; i < meter->records.count; i++) {
        const fl_animation_record *record = &meter->records.items[i];
        if (has_ended(meter, record, now)) {
            fl_map_remove(&meter->by_target, record->key);
            free(record->name);
            meter->omitted++;
        } else {
            fits &= fl_map_put(&meter->by_target, record->key, kept + 1);
            meter->records.items[kept++] = *record;
        }
    }
    meter->records.count = kept;
    meter->sweep_at = 2 * kept - FL_MOST_ANIMATIONS + FL_MOST_ANIMATIONS / 5;
    return fits;
}

static fl_animation_record *find_record(const fl_animation_meter *meter, uint64_t target) {
    uint64_t found = fl_map_get(&meter->by_target, target);
    return found ? &meter->records.items[found - 1] : NULL;
}

static fl_animation_record *add_record(fl_animation_meter *meter, const fl_update_event *update,
                                       fl_time now) {
    if (meter->records.count > FL_MOST_ANIMATIONS && meter->records.count >= meter->sweep_at &&
        !sweep(meter, now))
        return NULL;
    fl_animation_record record = {.name = name_of(update), .key = update->target};
    if (!record.name || !FL_RESERVE(meter->records, meter->records.count + 1) ||
        !fl_map_put(&meter->by_target, update->target, meter->records.count + 1)) {
        free(record.name);
        return NULL;
    }
    meter->records.items[meter->records.count] = record;
    return &meter->records.items[meter->records.count++];
}

bool fl_animation_meter_update(fl_animation_meter *meter, const fl_update_event *update,
                               const fl_update_origin *origin, bool *known) {
    uint64_t found = fl_map_get(&meter->by_target, update->target);
    fl_animation_record *record =
        found ? &meter->records.items[found - 1] : add_record(meter, update, origin->time);
    *known = found;
    if (!record)
        return false;
    record->updated_at = origin->time;
    if (update->cause == FL_UPDATE_HANDED_OVER || (found && record->last_callback == origin->serial))
        return true;
    record->last_callback = origin->serial;
    record->updates[update->cause == FL_UPDATE_BY_CSS ? FL_DRIVER_CSS : origin->driver]++;

    uint64_t commit = meter->last_commit + 1;
    if (record->pending > meter->landed) {
        fl_update_in_flight *previous = &meter->in_flight.items[record->pending - 1 - meter->landed];
        if (previous->commit == commit) {
            record->unseen++;
            previous->time = origin->time;
            return true;
        }
        previous->overtaken_in = commit;
    }
    if (!FL_PUSH(meter->in_flight, (fl_update_in_flight){update->target, commit, 0, origin->time}))
        return false;
    record->pending = meter->landed + meter->in_flight.count;
    return true;
}

void fl_animation_meter_commit(fl_animation_meter *meter, uint64_t number) {
    /* A meter that was made in the middle of a run learns only now which commit holds its first updates. */
    for (size_t i = 0; !meter->last_commit && i < meter->in_flight.count; i++)
        meter->in_flight.items[i].commit = number;
    meter->last_commit = number;
}

static void show(fl_animation_record *record, fl_time time, const fl_event *present, fl_time blind_until) {
    if (record->was_shown && record->shown_at >= blind_until) {
        fl_time error = llabs((time - record->shown_time) - (present->time - record->shown_at));
        record->repeated += (uint64_t)fl_later(present->picture.vsync - record->shown_vsync - 1, 0);
        record->errors++;
        record->error_sum += error;
        record->error_max = fl_later(record->error_max, error);
    }
    record->was_shown = true;
    record->shown_vsync = present->picture.vsync;
    record->shown_at = present->time;
    record->shown_time = time;
}

void fl_animation_meter_composited(fl_animation_meter *meter, const fl_event *event, fl_time blind_until) {
    fl_animation_record *record = find_record(meter, event->picture.number);
    if (!record)
        return;
    record->updates[FL_DRIVER_COMPOSITOR]++;
    /* The page may move the same element, at the same vsync or before. The compositor's time keeps pace with
     * the display's, from wherever the page left it. */
    if (!record->was_shown)
        show(record, event->time, event, blind_until);
    else if (record->shown_vsync != event->picture.vsync)
        show(record, record->shown_time + (event->time - record->shown_at), event, blind_until);
}

void fl_animation_meter_present(fl_animation_meter *meter, const fl_event *present, fl_time blind_until) {
    fl_update_in_flight *entries = meter->in_flight.items;
    uint64_t shown = meter->last_commit ? present->picture.number : 0;
    size_t done = 0;
    for (; done < meter->in_flight.count && entries[done].commit <= shown; done++) {
        fl_animation_record *record = find_record(meter, entries[done].target);
        if (!entries[done].overtaken_in || entries[done].overtaken_in > shown)
            show(record, entries[done].time, present, blind_until);
        else if (record->shown_at >= blind_until)
            record->unseen++;
    }
    if (!done)
        return;
    meter->in_flight.count -= done;
    meter->landed += done;
    memmove(entries, entries + done, meter->in_flight.count * sizeof *entries);
}

void fl_animation_meter_release(fl_animation_meter *meter) {
    for (size_t i = 0; i < meter->records.count; i++)
        free(meter->records.items[i].name);
    free(meter->records.items);
    free(meter->in_flight.items);
    fl_map_release(&meter->by_target);
}

uint64_t fl_metrics_omitted_animations(const fl_metrics *metrics) {
    return metrics->animations.omitted;
}

size_t fl_metrics_animation_count(const fl_metrics *metrics) {
    return metrics->animations.records.count;
}

fl_animation_figures fl_metrics_animation(const fl_metrics *metrics, size_t index) {
    const fl_animation_record *record = &metrics->animations.records.items[index];
    fl_animation_figures figures = {
        .target = record->name,
        .key = record->key,
        .unseen = record->unseen,
        .repeated = record->repeated,
        .error_mean = record->errors ? record->error_sum / (fl_time)record->errors : 0,
        .error_max = record->error_max,
    };
    for (fl_driver driver = 0; driver < FL_DRIVER_COUNT; driver++) {
        figures.updates += record->updates[driver];
        if (record->updates[driver] > record->updates[figures.driver])
            figures.driver = driver;
    }
    return figures;
}
