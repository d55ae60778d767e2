#include "fuzz.h"
#include "message.h"

#include <frameloop/window.h>

#include <stdio.h>
#include <stdlib.h>

static void ignore(const char *text, void *data) {
    (void)text;
    (void)data;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = g_malloc0(size + 1);
    if (size)
        memcpy(text, data, size);
    say_to(ignore, NULL);
    fuzz(text, size);
    g_free(text);
    return 0;
}

void fuzz_fail(const char *what) {
    fprintf(stderr, "failed: %s\n", what);
    abort();
}

fuzz_page fuzz_open(const fl_loop_options *options) {
    fuzz_page page;
    REQUIRE(fl_loop_create(options, &page.loop) == FL_OK);
    REQUIRE(fl_document_create(page.loop, &(fl_viewport){200, 150, 1}, &page.document) == FL_OK);
    REQUIRE(fl_files_create(PAGES, &page.files) == FL_OK);
    return page;
}

fuzz_page fuzz_open_filled(void) {
    fuzz_page page = fuzz_open(NULL);
    fl_node *body = fl_document_body(page.document);
    fl_node *content = fl_parse_html_fragment(
        body,
        "<div id=a class='a box'>one <span class=b lang=en>two <b>中</b></span><p "
        "id=b>three<br>four</p></div>"
        "<ol><li>five<li class=a><a href=#>six</a></ol><input placeholder=seven><input type=checkbox checked>"
        "<button disabled>eight</button><canvas width=9 height=9></canvas>");
    REQUIRE(fl_node_insert(body, content, NULL) == FL_OK);
    fl_node_release(content);
    return page;
}

/* A frame is rastered for whoever looks at it. */
static void look(const fl_shown *shown, void *data) {
    (void)shown;
    (void)data;
}

void fuzz_play(fuzz_page *page, fl_time duration) {
    fl_document_run(page->document, &(fl_run_options){.limit = duration, .on_vsync = look});
}

fl_file fuzz_page_file(const char *html) {
    return (fl_file){PAGES "/fuzz.html", "fuzz.html", (char *)html, .size = strlen(html)};
}

static void read_log(fl_stream stream, const char *text, size_t length, void *data) {
    (void)data;
    g_autofree char *line = g_strndup(text, length);
    if (stream == FL_STREAM_OUT && g_str_has_prefix(line, "wrong"))
        fuzz_fail(line);
}

void fuzz_play_scripts(fuzz_page *page, const char *html, fl_time duration) {
    fl_script_options options = {page->document, page->files, .memory_limit = 64 << 20,
                                 .stack_limit = 1 << 20, .write = read_log};
    fl_script *script;
    fl_file file = fuzz_page_file(html);
    REQUIRE(fl_script_create(page->loop, &options, &script) == FL_OK);
    REQUIRE(fl_script_start(script, &file) == FL_OK);
    fuzz_play(page, duration);
    fl_script_destroy(script);
}

void fuzz_close(fuzz_page *page) {
    fl_document_destroy(page->document);
    fl_files_destroy(page->files);
    fl_loop_destroy(page->loop);
}

char *fuzz_sheet_of(const char *text) {
    const char *start = strstr(text, "<style>"), *end = start ? strstr(start, "</style>") : NULL;
    if (!end)
        return g_strdup(text);
    start += strlen("<style>");
    return g_strndup(start, (size_t)(end - start));
}
