/* The recording of a run: what each list holds, step by step. */
#include "cli/command.h"
#include "with_script/story/story.h"

#include <unistd.h>

static story *record(const char *profile, const char *path) {
    options o;
    char *words[] = {"frameloop", "explain", (char *)path, "--profile", (char *)profile};
    optind = 0;
    assert_true(options_parse(G_N_ELEMENTS(words), words, &o));
    program p;
    rig r;
    assert_int_equal(program_open(&p, &o, NULL), EXIT_FINISHED);
    assert_int_equal(rig_open(&r, &o, &(rig_needs){.display = DISPLAY_HEADLESS}), EXIT_FINISHED);
    story *s = story_create();
    assert_int_equal(story_record(s, &p, &r), EXIT_FINISHED);
    rig_close(&r);
    program_close(&p);
    return s;
}

static story *record_text(const char *profile, const char *text) {
    write_file("a.js", text);
    return record(profile, "a.js");
}

/* Such as "microtasks: then callback@6", with the line that queued each entry. */
static void append_lists(GString *text, const story *s, size_t step) {
    for (story_list list = 0; list < STORY_LIST_COUNT; list++) {
        const story_entry *entries[8];
        size_t count = story_list_at(s, list, step, entries, G_N_ELEMENTS(entries));
        for (size_t i = 0; i < count && list != STORY_TASKS + FL_SOURCE_RENDERING; i++)
            g_string_append_printf(text, "%s%s%s%s@%d", i ? ", " : " | ", i ? "" : story_list_name(list),
                                   i ? "" : ": ", entries[i]->label, entries[i]->queued_at.line);
    }
}

/* A line for each step that logs or changes a list, with all that waits after it. */
static void expect_lists(story *s, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL), before = g_string_new(NULL);
    for (size_t i = 0; i < story_step_count(s); i++) {
        const story_step *step = story_step_at(s, i);
        g_autoptr(GString) lists = g_string_new(NULL);
        append_lists(lists, s, i);
        if (step->first_line < step->line_end)
            g_string_append_printf(text, "%d log %s%s\n", step->place.line,
                                   transcript_at(story_output(s), step->first_line)->text, lists->str);
        else if (!g_string_equal(lists, before))
            g_string_append_printf(text, "%d %s%s\n", step->place.line, step->label, lists->str);
        g_string_assign(before, lists->str);
    }
    story_destroy(s);
    assert_string_equal(text->str, expected);
}

static void an_await_lines_up_behind_an_earlier_then(void **state) {
    (void)state;
    expect_lists(
        record("chromium", CASES "/order/classics/async-after-then.js"),
        "4 setTimeout | timer tasks: setTimeout 0 ms@4\n"
        "5 log 2 | timer tasks: setTimeout 0 ms@4\n"
        "6 a promise queues a job | microtasks: then callback@6 | timer tasks: setTimeout 0 ms@4\n"
        "7 log 4 | microtasks: then callback@6 | timer tasks: setTimeout 0 ms@4\n"
        "3 log 5 | microtasks: then callback@6 | timer tasks: setTimeout 0 ms@4\n"
        "2 log 7 | microtasks: then callback@6 | timer tasks: setTimeout 0 ms@4\n"
        "3 await | microtasks: then callback@6, resume outer after await@3 | timer tasks: setTimeout 0 ms@4\n"
        "6 then callback | microtasks: resume outer after await@3 | timer tasks: setTimeout 0 ms@4\n"
        "6 log 3 | microtasks: resume outer after await@3 | timer tasks: setTimeout 0 ms@4\n"
        "3 resume outer after await | timer tasks: setTimeout 0 ms@4\n"
        "3 log 6 | timer tasks: setTimeout 0 ms@4\n"
        "4 setTimeout 0 ms\n"
        "4 log 1\n");
}

#define TIMER " | timers: setTimeout 1 ms@6"

static void an_await_stands_between_two_thens(void **state) {
    (void)state;
    expect_lists(record("node", CASES "/order/classics/await-among-thens.js"),
                 "5 log 5\n"
                 "6 setTimeout" TIMER "\n"
                 "4 log 1" TIMER "\n"
                 "2 log 3" TIMER "\n"
                 "2 a promise queues a job" TIMER " | microtasks: then callback@2\n"
                 "4 await" TIMER " | microtasks: then callback@2, resume outer after await@4\n"
                 "2 log 7" TIMER " | microtasks: then callback@2, resume outer after await@4\n"
                 "2 a promise queues a job" TIMER
                 " | microtasks: then callback@2, resume outer after await@4, then callback@2\n"
                 "9 log 9" TIMER
                 " | microtasks: then callback@2, resume outer after await@4, then callback@2\n"
                 "2 then callback" TIMER " | microtasks: resume outer after await@4, then callback@2\n"
                 "2 log 4" TIMER " | microtasks: resume outer after await@4, then callback@2\n"
                 "4 resume outer after await" TIMER " | microtasks: then callback@2\n"
                 "4 log 2" TIMER " | microtasks: then callback@2\n"
                 "2 then callback" TIMER "\n"
                 "2 log 8" TIMER "\n"
                 "6 setTimeout 1 ms\n"
                 "6 log 6\n");
}

static void a_then_on_a_pending_promise_is_queued_only_by_the_line_that_resolves_it(void **state) {
    (void)state;
    expect_lists(record_text("chromium", "let go; const p = new Promise(r => go = r);\n"
                                         "p.then(function a() {}).then(function b() {});\n"
                                         "(async function c() { await p; })();\n"
                                         "console.log('pending');\n"
                                         "go();\n"),
                 "4 log pending\n"
                 "5 a promise queues a job | microtasks: then callback: a@5\n"
                 "5 a promise queues a job | microtasks: then callback: a@5, resume c after await@5\n"
                 "2 then callback: a | microtasks: resume c after await@5\n"
                 "2 a promise queues a job | microtasks: resume c after await@5, then callback: b@2\n"
                 "3 resume c after await | microtasks: then callback: b@2\n"
                 "2 then callback: b\n");
}

static void timers_wait_by_due_time_and_join_their_queue_when_due(void **state) {
    (void)state;
    expect_lists(record_text("chromium", "const late = setTimeout(() => {}, 9);\n"
                                         "setTimeout(() => clearTimeout(late), 5);\n"),
                 "1 setTimeout | timers: setTimeout 9 ms@1\n"
                 "2 setTimeout | timers: setTimeout 5 ms@2, setTimeout 9 ms@1\n"
                 "2 setTimeout 5 ms | timers: setTimeout 9 ms@1 | timer tasks: setTimeout 5 ms@2\n"
                 "2 setTimeout 5 ms | timers: setTimeout 9 ms@1\n"
                 "2 clearTimeout\n");
}

#define IDLE " | timers: idle timeout 900 ms@2 | idle callbacks: requestIdleCallback@2"

static void requests_wait_in_lists_of_their_own(void **state) {
    (void)state;
    expect_lists(record_text("chromium", "requestAnimationFrame(() => {\n"
                                         "  requestIdleCallback(() => {}, {timeout: 900}); });\n"),
                 "1 requestAnimationFrame | frame callbacks: requestAnimationFrame@1\n"
                 "1 requestAnimationFrame\n"
                 "2 requestIdleCallback" IDLE "\n"
                 "0 idle task" IDLE " | idle tasks: idle task@0\n"
                 "0 idle task" IDLE "\n"
                 "2 requestIdleCallback | timers: idle timeout 900 ms@2\n"
                 "2 callback\n");
}

static void node_keeps_ticks_immediates_and_io_apart(void **state) {
    (void)state;
    expect_lists(
        record_text("node", "setImmediate(() => {});\n"
                            "process.nextTick(() => {});\n"
                            "require('fs').stat('.', () => {});\n"),
        "1 setImmediate | immediate tasks: setImmediate@1\n"
        "2 process.nextTick | ticks: process.nextTick@2 | immediate tasks: setImmediate@1\n"
        "3 stat | I/O: a file operation@3 | ticks: process.nextTick@2 | immediate tasks: setImmediate@1\n"
        "2 process.nextTick | I/O: a file operation@3 | immediate tasks: setImmediate@1\n"
        "3 a file operation | I/O tasks: a file operation@3 | immediate tasks: setImmediate@1\n"
        "3 a file operation | immediate tasks: setImmediate@1\n"
        "1 setImmediate\n");
}

static void each_await_has_its_own_line(void **state) {
    (void)state;
    story *s = record_text("node", "(async () => {\n"
                                   "  const a = await 1;\n"
                                   "  const b = await 2;\n"
                                   "  for (let i = 0; i < 2; i++)\n"
                                   "    await null;\n"
                                   "  await Math.max(\n"
                                   "    Math.abs(a), b);\n"
                                   "  return await 3;\n"
                                   "})();\n");
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < story_step_count(s); i++)
        if (story_step_at(s, i)->kind == STORY_BEGIN && story_step_at(s, i)->span == STORY_IN_MICROTASK)
            g_string_append_printf(lines, "%d ", story_step_at(s, i)->place.line);
    story_destroy(s);
    assert_string_equal(lines->str, "2 3 5 5 6 8 ");
}

static void a_call_has_its_stack_and_a_deep_one_keeps_the_innermost_frames(void **state) {
    (void)state;
    story *s = record_text("node", "function f(n) { n ? f(n - 1) : console.log(n); }\nf(1);\nf(500);\n");
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < story_step_count(s); i++) {
        const story_step *step = story_step_at(s, i);
        const story_frame *outermost = step->stack;
        int depth = 1;
        for (; outermost && outermost->caller; depth++)
            outermost = outermost->caller;
        if (step->kind == STORY_CALL && outermost)
            g_string_append_printf(text, "%s %d %s:%d\n", step->label, depth, outermost->function,
                                   outermost->place.line);
    }
    story_destroy(s);
    assert_string_equal(text->str, "console.log 3 (top level):2\nconsole.log 32 f:1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_await_lines_up_behind_an_earlier_then),
        cmocka_unit_test(an_await_stands_between_two_thens),
        cmocka_unit_test(a_then_on_a_pending_promise_is_queued_only_by_the_line_that_resolves_it),
        cmocka_unit_test(timers_wait_by_due_time_and_join_their_queue_when_due),
        cmocka_unit_test(requests_wait_in_lists_of_their_own),
        cmocka_unit_test(node_keeps_ticks_immediates_and_io_apart),
        cmocka_unit_test(each_await_has_its_own_line),
        cmocka_unit_test(a_call_has_its_stack_and_a_deep_one_keeps_the_innermost_frames),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
