/* The least that embeds frameloop: a window, and a box that requestAnimationFrame moves for three seconds. */
#include <frameloop/frame.h>
#include <frameloop/loop.h>
#include <frameloop/window.h>

#include <stdio.h>

static void move(fl_loop *loop, fl_time timestamp, void *box) {
    char transform[64];
    snprintf(transform, sizeof transform, "translateX(%.2fpx)", fl_to_ms(timestamp) / 5);
    fl_node_set_style(box, "transform", transform);
    fl_request_animation_frame(loop, move, box);
}

static fl_status animate(fl_window *window) {
    fl_loop_options options = {.clock = FL_CLOCK_REAL, .refresh_hz = fl_window_refresh_hz(window)};
    fl_viewport viewport = fl_window_viewport(window);
    fl_loop *loop = NULL;
    fl_document *document = NULL;
    fl_status status = fl_loop_create(&options, &loop);
    if (status == FL_OK)
        status = fl_document_create(loop, &viewport, &document);
    if (status == FL_OK) {
        fl_node *box =
            fl_node_add_element(fl_document_body(document), "div",
                                "margin: 250px 50px; width: 100px; height: 100px; background: teal");
        fl_request_animation_frame(loop, move, box);
        status = fl_document_run(document, &(fl_run_options){.window = window, .limit = FL_SECONDS(3)});
    }
    fl_document_destroy(document);
    fl_loop_destroy(loop);
    return status;
}

int main(void) {
    fl_window *window;
    if (fl_window_open(&(fl_window_options){.title = "minimal"}, &window) != FL_OK) {
        fprintf(stderr, "minimal: no window: %s\n", fl_window_error());
        return 1;
    }
    fl_status status = animate(window);
    fl_window_close(window);
    if (status != FL_OK)
        fprintf(stderr, "minimal: %s\n", fl_status_text(status));
    return status != FL_OK;
}
