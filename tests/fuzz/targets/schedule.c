/* The text of a schedule, which must read back as it is written, and then steers a page. */
#include "schedule.h"

#include "fuzz.h"

void fuzz(const char *text, size_t size) {
    g_autofree char *line = g_strchomp(g_strndup(text, size));
    schedule_replay replay = {0};
    schedule again;
    if (schedule_parse(line, &replay.schedule))
        return;
    g_autofree char *written = schedule_text(&replay.schedule);
    REQUIRE(!schedule_parse(written, &again));
    g_autofree char *rewritten = schedule_text(&again);
    REQUIRE(strcmp(written, rewritten) == 0);
    if (again.profile->phases.enabled)
        return;
    fuzz_page page = fuzz_open(&(fl_loop_options){again.profile, .decider = schedule_decider(&replay)});
    fuzz_play_scripts(
        &page,
        "<script>setInterval(() => postMessage(0), 9); requestIdleCallback(() => fetch('data:,'));"
        "requestAnimationFrame(function again() { requestAnimationFrame(again) })</script>",
        FL_MS(60));
    schedule_has_fitted(&replay);
    fuzz_close(&page);
}
