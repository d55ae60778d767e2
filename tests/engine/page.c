#include "page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One word or call of a program, parsed where it stands each time that it is reached. */
typedef struct {
    char label, name[32];
    const char *argument, *body; /* NULL if absent */
} statement;

typedef struct {
    test_page *page;
    statement made_by;
    fl_task_id id;
    int runs;
} block;

struct test_page {
    fl_profile profile;
    fl_loop *loop;
    const char *program;
    block *blocks; /* by the offset of the body in the program */
    block *step_blocks[FL_STEP_COUNT];
    fl_task_id labelled[26];
    fl_time stamp;
    char log[4096];
};

static const char *const source_words[FL_SOURCE_COUNT] = {
    [FL_SOURCE_SCRIPT] = "script",
    [FL_SOURCE_INPUT] = "click",
    [FL_SOURCE_MESSAGE] = "message",
    [FL_SOURCE_DOM] = "dom",
    [FL_SOURCE_IDLE] = "idle-phase",
    [FL_SOURCE_USER_BLOCKING_YIELD] = "user-blocking-yield",
    [FL_SOURCE_USER_BLOCKING] = "user-blocking",
    [FL_SOURCE_USER_VISIBLE_YIELD] = "yield",
    [FL_SOURCE_USER_VISIBLE] = "user-visible",
    [FL_SOURCE_BACKGROUND_YIELD] = "background-yield",
    [FL_SOURCE_BACKGROUND] = "background",
    [FL_SOURCE_PENDING] = "pending",
    [FL_SOURCE_PREPARE] = "prepare",
    [FL_SOURCE_IMMEDIATE] = "immediate",
    [FL_SOURCE_CLOSE] = "close",
};

void page_log(test_page *page, const char *format, ...) {
    size_t used = strlen(page->log);
    assert_true(used + 64 < sizeof page->log);
    if (used)
        page->log[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(page->log + used, sizeof page->log - used, format, arguments);
    va_end(arguments);
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

/* Returns the start of the next statement. */
static const char *parse(const char *text, statement *parsed) {
    *parsed = (statement){0};
    if (text[1] == '=') {
        parsed->label = text[0];
        text += 2;
    }
    size_t length = strcspn(text, " ({}");
    assert_in_range(length, 1, sizeof parsed->name - 1);
    memcpy(parsed->name, text, length);
    text += length;
    if (*text == '(') {
        parsed->argument = text + 1;
        text += strcspn(text, ")") + 1;
    }
    text = skip_spaces(text);
    if (*text == '{') {
        parsed->body = ++text;
        for (int depth = 1; depth; text++) {
            assert_true(*text);
            depth += (*text == '{') - (*text == '}');
        }
    }
    return skip_spaces(text);
}

static bool is(const statement *call, const char *name) {
    return strcmp(call->name, name) == 0;
}

static double number_of(const statement *call) {
    return call->argument ? strtod(call->argument, NULL) : 0;
}

static void run_statements(block *within, const char *text);

static void run_block(fl_loop *loop, void *data) {
    (void)loop;
    block *running = data;
    running->runs++;
    run_statements(running, running->made_by.body);
}

static void run_frame_block(fl_loop *loop, fl_time timestamp, void *data) {
    ((block *)data)->page->stamp = timestamp;
    run_block(loop, data);
}

static void run_idle_block(fl_loop *loop, bool timed_out, void *data) {
    if (timed_out)
        page_log(((block *)data)->page, "timed-out");
    run_block(loop, data);
}

static void render(fl_step step, fl_time timestamp, void *data) {
    test_page *page = data;
    block *attached = page->step_blocks[step];
    page->step_blocks[step] = NULL;
    page_log(page, "%s", fl_step_name(step));
    if (attached)
        run_frame_block(page->loop, timestamp, attached);
}

static fl_source source_of(const statement *call) {
    for (fl_source source = 0; source < FL_SOURCE_COUNT; source++)
        if (source_words[source] && is(call, source_words[source]))
            return source;
    fail_msg("unknown call: %s", call->name);
    return FL_SOURCE_SCRIPT;
}

static void post(block *posted) {
    fl_loop *loop = posted->page->loop;
    const statement *call = &posted->made_by;
    fl_time time = FL_MS(number_of(call));
    if (is(call, "micro"))
        fl_queue_microtask(loop, run_block, posted);
    else if (is(call, "tick"))
        fl_next_tick(loop, run_block, posted);
    else if (is(call, "timeout"))
        posted->id = fl_set_timeout(loop, time, run_block, posted);
    else if (is(call, "interval"))
        posted->id = fl_set_interval(loop, time, run_block, posted);
    else if (is(call, "raf"))
        posted->id = fl_request_animation_frame(loop, run_frame_block, posted);
    else if (is(call, "idle"))
        posted->id = fl_request_idle_callback(loop, time, run_idle_block, posted);
    else if (is(call, "io"))
        posted->id = fl_post_completion(loop, FL_SOURCE_IO, time, run_block, posted);
    else
        posted->id = fl_post_delayed_task(loop, source_of(call), time, run_block, posted);
    if (call->label)
        posted->page->labelled[call->label - 'a'] = posted->id;
}

static block *block_of(test_page *page, const statement *call) {
    if (!call->body)
        return NULL;
    block *found = &page->blocks[call->body - page->program];
    found->page = page;
    found->made_by = *call;
    return found;
}

static bool request_step(test_page *page, const statement *call) {
    for (fl_step step = 0; step < FL_STEP_COUNT; step++) {
        if (is(call, fl_step_name(step))) {
            page->step_blocks[step] = call->body ? block_of(page, call) : page->step_blocks[step];
            fl_request_step(page->loop, step);
            return true;
        }
    }
    return false;
}

static void repeat(block *within, int times) {
    bool by_itself = is(&within->made_by, "interval");
    if (by_itself && within->runs == times)
        fl_cancel(within->page->loop, within->id);
    if (!by_itself && within->runs < times)
        post(within);
}

static void log_ms(test_page *page, fl_time time) {
    page_log(page, "%lld", (long long)(time / FL_MS(1)));
}

static void run_command(block *within, const statement *call) {
    test_page *page = within->page;
    fl_loop *loop = page->loop;
    unsigned letter = (unsigned)(*call->argument - 'a');
    fl_task_id id = letter < FL_COUNT_OF(page->labelled) ? page->labelled[letter] : (fl_task_id){0};
    if (is(call, "work"))
        fl_work(loop, FL_MS(number_of(call)));
    else if (is(call, "times"))
        repeat(within, (int)number_of(call));
    else if (is(call, "cancel"))
        fl_cancel(loop, id);
    else if (is(call, "ref") || is(call, "unref"))
        fl_set_referenced(loop, id, is(call, "ref"));
    else if (is(call, "promote"))
        fl_move_task(loop, id, FL_SOURCE_USER_BLOCKING);
    else if (is(call, "hide") || is(call, "show"))
        fl_loop_set_hidden(loop, is(call, "hide"));
    else if (is(call, "stop"))
        fl_loop_stop(loop, FL_OK);
    else if (is(call, "now"))
        log_ms(page, fl_loop_now(loop));
    else if (is(call, "stamp"))
        log_ms(page, page->stamp);
    else if (is(call, "left"))
        log_ms(page, fl_idle_time_remaining(loop));
    else
        fail_msg("unknown call: %s", call->name);
}

static void log_word(const block *within, const char *word) {
    int length = (int)strcspn(word, "#");
    if (word[length])
        page_log(within->page, "%.*s%d", length, word, within->runs);
    else
        page_log(within->page, "%s", word);
}

static void run_statements(block *within, const char *text) {
    for (text = skip_spaces(text); *text && *text != '}';) {
        statement next;
        text = parse(text, &next);
        if (!next.argument && !next.body)
            log_word(within, next.name);
        else if (request_step(within->page, &next))
            continue;
        else if (!next.body)
            run_command(within, &next);
        else if (!is(&next, "first"))
            post(block_of(within->page, &next));
        else if (within->runs == 1)
            run_statements(within, next.body);
    }
}

test_page *page_open(const fl_loop_options *options, const char *program) {
    test_page *page = calloc(1, sizeof *page);
    block *blocks = calloc(strlen(program) + 1, sizeof *blocks);
    if (!page || !blocks)
        abort();
    *page = (test_page){.program = program, .blocks = blocks};
    fl_loop_options chosen = options ? *options : (fl_loop_options){0};
    page->profile = chosen.profile ? *chosen.profile : fl_profile_chromium;
    page->profile.frames.start_phase = 0; /* so that one expected time serves every browser */
    chosen.profile = &page->profile;
    assert_int_equal(fl_loop_create(&chosen, &page->loop), FL_OK);
    fl_loop_set_renderer(page->loop, &(fl_renderer){.run = render, .data = page});
    blocks[0] = (block){.page = page, .made_by = {.name = "script", .body = program}};
    post(&blocks[0]);
    return page;
}

fl_loop *page_loop(const test_page *page) {
    return page->loop;
}

const char *page_text(const test_page *page) {
    return page->log;
}

void page_close(test_page *page, const char *log) {
    if (strcmp(page->log, log) != 0)
        print_error("%s: %s\n", fl_loop_profile(page->loop)->name, page->program);
    assert_string_equal(page->log, log);
    fl_loop_destroy(page->loop);
    free(page->blocks);
    free(page);
}

void expect(unsigned profiles, const char *program, const char *log) {
    for (unsigned i = 0; fl_profiles[i]; i++) {
        if (!(profiles >> i & 1))
            continue;
        test_page *page = page_open(&(fl_loop_options){.profile = fl_profiles[i]}, program);
        assert_int_equal(fl_loop_run_within(page->loop, FL_SECONDS(60), FL_NEVER), FL_OK);
        if (fl_loop_is_alive(page->loop))
            page_log(page, "(still alive)");
        page_close(page, log);
    }
}
