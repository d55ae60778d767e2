/* Hands events to their readers. */
#include "loop_state.h"

fl_status fl_loop_add_reader(fl_loop *loop, uint64_t kinds, fl_reader reader, void *data) {
    if (!FL_PUSH(loop->readers, (fl_subscription){kinds, reader, data}))
        return FL_ERROR_MEMORY;
    loop->read_kinds |= kinds;
    return FL_OK;
}

void fl_loop_remove_reader(fl_loop *loop, fl_reader reader, void *data) {
    fl_loop_mute_reader(loop, reader, data);
    size_t kept = 0;
    for (size_t i = 0; i < loop->readers.count; i++)
        if (loop->readers.items[i].kinds)
            loop->readers.items[kept++] = loop->readers.items[i];
    loop->readers.count = kept;
}

void fl_loop_mute_reader(fl_loop *loop, fl_reader reader, void *data) {
    loop->read_kinds = 0;
    for (size_t i = 0; i < loop->readers.count; i++) {
        fl_subscription *each = &loop->readers.items[i];
        each->kinds = each->read == reader && each->data == data ? 0 : each->kinds;
        loop->read_kinds |= each->kinds;
    }
}

bool fl_loop_has_reader(const fl_loop *loop, fl_event_kind kind) {
    return loop->read_kinds & FL_EVENT_BIT(kind);
}

void fl_loop_emit(fl_loop *loop, const fl_event *event) {
    for (size_t i = 0; i < loop->readers.count; i++)
        if (loop->readers.items[i].kinds & FL_EVENT_BIT(event->kind))
            loop->readers.items[i].read(event, loop->readers.items[i].data);
}

void fl_loop_name_work(fl_loop *loop, const char *name) {
    FL_EMIT(loop, FL_EVENT_NAME, .name = name);
}

fl_place fl_event_place(fl_loop *loop, const fl_event *event) {
    /* Others may come from an alarm, at a point where the script's stack cannot be read. */
    const uint64_t located = FL_EVENT_BIT(FL_EVENT_CALL_BEGIN) | FL_EVENT_BIT(FL_EVENT_CALL_END) |
                             FL_EVENT_BIT(FL_EVENT_SAMPLE) | FL_EVENT_BIT(FL_EVENT_TASK_POSTED) |
                             FL_EVENT_BIT(FL_EVENT_TASK_CANCELLED) | FL_EVENT_BIT(FL_EVENT_UPDATE) |
                             FL_EVENT_BIT(FL_EVENT_CHANGE) | FL_EVENT_BIT(FL_EVENT_FORCED_LAYOUT);
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    return hosted->locate && located & FL_EVENT_BIT(event->kind) ? hosted->locate(hosted->host, event)
                                                                 : (fl_place){0};
}

size_t fl_event_stack(fl_loop *loop, const fl_event *event, fl_place *frames, size_t most) {
    const uint64_t stacked = FL_EVENT_BIT(FL_EVENT_HOST_CALL) | FL_EVENT_BIT(FL_EVENT_CALL_BEGIN) |
                             FL_EVENT_BIT(FL_EVENT_TASK_POSTED) | FL_EVENT_BIT(FL_EVENT_JOB_QUEUED) |
                             FL_EVENT_BIT(FL_EVENT_FRAME_WANTED);
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    return hosted->read_stack && stacked & FL_EVENT_BIT(event->kind)
               ? hosted->read_stack(hosted->host, event, frames, most)
               : 0;
}

fl_work_info fl_event_work(fl_loop *loop, const fl_event *event) {
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    return hosted->describe ? hosted->describe(hosted->host, event) : (fl_work_info){0};
}
