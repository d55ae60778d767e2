#include "render/page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void count_event(const fl_event *event, void *data) {
    page *p = data;
    p->events[event->kind]++;
}

page *page_open(const fl_loop_options *options, const fl_viewport *viewport) {
    page *p = calloc(1, sizeof *p);
    if (!p)
        abort();
    assert_int_equal(fl_loop_create(options, &p->loop), FL_OK);
    assert_int_equal(fl_loop_add_reader(p->loop, FL_ALL_EVENTS, count_event, p), FL_OK);
    assert_int_equal(fl_document_create(p->loop, viewport, &p->document), FL_OK);
    p->body = fl_document_body(p->document);
    p->window = fl_document_window(p->document);
    return p;
}

void page_close(page *p) {
    fl_document_destroy(p->document);
    fl_loop_destroy(p->loop);
    free(p);
}

int page_setup(void **state) {
    page *p = *state = page_open(NULL, NULL);
    page_settle(p);
    memset(p->events, 0, sizeof p->events);
    return 0;
}

int page_setup_bare(void **state) {
    page_setup(state);
    page *p = *state;
    fl_node_set_style(p->body, "margin", "0");
    page_settle(p);
    memset(p->events, 0, sizeof p->events);
    return 0;
}

int page_teardown(void **state) {
    page_close(*state);
    return 0;
}

fl_node *page_add(fl_node *parent, const char *declarations) {
    fl_node *element = fl_node_add_element(parent, "div", NULL);
    assert_non_null(element);
    assert_int_equal(fl_node_set_styles(element, declarations), FL_OK);
    return element;
}

fl_node *page_add_sheet(page *p, const char *text) {
    fl_node *style = fl_node_add_element(fl_document_head(p->document), "style", NULL);
    fl_node_set_text(style, text);
    return style;
}

fl_node *page_copy(fl_document *document, const fl_node *node) {
    fl_node *copy = fl_document_create_node(document, fl_node_type_of(node), fl_node_text(node));
    const char *name;
    for (size_t i = 0; (name = fl_node_attribute_name(node, i)); i++)
        fl_node_set_attribute(copy, name, fl_node_attribute(node, name));
    for (fl_node *child = fl_node_relative(node, FL_FIRST_CHILD); child;
         child = fl_node_relative(child, FL_NEXT_SIBLING)) {
        fl_node *made = page_copy(document, child);
        assert_int_equal(fl_node_insert(copy, made, NULL), FL_OK);
        fl_node_release(made);
    }
    return copy;
}

void page_settle(page *p) {
    assert_int_equal(fl_loop_run_within(p->loop, FL_SECONDS(60), FL_NEVER), FL_OK);
    assert_false(fl_loop_is_alive(p->loop));
}

void page_send(page *p, fl_input input) {
    fl_document_send_input(p->document, &input);
}

void page_click(page *p, float x, float y) {
    page_send(p, (fl_input){.type = FL_INPUT_MOUSE_DOWN, .x = x, .y = y});
    page_send(p, (fl_input){.type = FL_INPUT_MOUSE_UP, .x = x, .y = y});
    page_settle(p);
}

fl_pixels page_pixels(page *p) {
    fl_pixels pixels;
    assert_int_equal(fl_compositor_raster(fl_document_compositor(p->document), &pixels), FL_OK);
    return pixels;
}

uint32_t pixel_at(const fl_pixels *pixels, int x, int y) {
    uint32_t word;
    memcpy(&word, pixels->data + (ptrdiff_t)y * pixels->stride + (ptrdiff_t)x * 4, sizeof word);
    return word & 0xFFFFFF;
}

uint32_t page_pixel(page *p, int x, int y) {
    fl_pixels pixels = page_pixels(p);
    assert_in_range(x, 0, pixels.width - 1);
    assert_in_range(y, 0, pixels.height - 1);
    return pixel_at(&pixels, x, y);
}

void page_log(page *p, const char *format, ...) {
    size_t used = strlen(p->log);
    assert_true(used + 2 < sizeof p->log);
    if (used)
        p->log[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->log + used, sizeof p->log - used, format, arguments);
    va_end(arguments);
}

static void log_step(const fl_event *event, void *data) {
    page_log(data, "[%s]", fl_step_name(event->step));
}

void page_log_steps(page *p) {
    assert_int_equal(fl_loop_add_reader(p->loop, FL_EVENT_BIT(FL_EVENT_STEP), log_step, p), FL_OK);
}
