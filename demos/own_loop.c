/* frameloop inside a program that has its own SDL2 window and main loop, all on one thread.
 * A box follows the mouse, for three seconds or until the window is closed. */
#include <frameloop/compositor.h>
#include <frameloop/frame.h>
#include <frameloop/loop.h>

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 600 };
#define END FL_SECONDS(3)

static void follow(fl_dom_event *event, void *box) {
    char place[64];
    snprintf(place, sizeof place, "left: %.0fpx; top: %.0fpx", event->input->x - 50, event->input->y - 50);
    fl_node_set_styles(box, place);
}

static void spin(fl_loop *loop, fl_time timestamp, void *box) {
    char transform[64];
    snprintf(transform, sizeof transform, "rotate(%.2fdeg)", fl_to_ms(timestamp) / 5);
    fl_node_set_style(box, "transform", transform);
    fl_request_animation_frame(loop, spin, box);
}

static void build_page(fl_document *document) {
    fl_node *box = fl_node_add_element(
        fl_document_body(document), "div",
        "position: absolute; left: 350px; top: 250px; width: 100px; height: 100px; background: teal");
    fl_target_on(fl_document_window(document), "mousemove", follow, box);
    fl_request_animation_frame(fl_document_loop(document), spin, box);
}

/* Sleeps until `wake` or the next input, which it hands to the page. */
static void wait_for_input(fl_document *document, fl_time wake) {
    fl_loop *loop = fl_document_loop(document);
    int ms = (int)SDL_ceil(fl_to_ms(fl_later(wake - fl_loop_now(loop), 0)));
    SDL_Event event;
    for (; SDL_WaitEventTimeout(&event, ms); ms = 0) {
        if (event.type == SDL_QUIT)
            fl_loop_stop(loop, FL_OK);
        if (event.type == SDL_MOUSEMOTION)
            fl_document_send_input(document, &(fl_input){FL_INPUT_MOUSE_MOVE, .x = (float)event.motion.x,
                                                         .y = (float)event.motion.y});
    }
}

static fl_status present(fl_compositor *compositor, SDL_Window *window) {
    fl_pixels pixels;
    fl_status status = fl_compositor_raster(compositor, &pixels);
    if (status != FL_OK)
        return status;
    SDL_Surface *page = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels.data, pixels.width, pixels.height,
                                                           32, pixels.stride, SDL_PIXELFORMAT_RGB888);
    bool shown = SDL_BlitSurface(page, NULL, SDL_GetWindowSurface(window), NULL) == 0 &&
                 SDL_UpdateWindowSurface(window) == 0;
    SDL_FreeSurface(page);
    return shown ? FL_OK : FL_ERROR_DISPLAY;
}

/* With one thread, the next step is asked for before each sleep anyway. */
static void ignore_change(void *data) {
    (void)data;
}

static fl_status main_loop(fl_document *document, SDL_Window *window) {
    fl_loop *loop = fl_document_loop(document);
    fl_compositor *compositor = fl_document_compositor(document);
    fl_compositor_drive(compositor, ignore_change, NULL);
    fl_status status = FL_OK;
    int frames = 0;
    while (status == FL_OK && !fl_loop_is_stopped(loop) && fl_loop_now(loop) < END) {
        fl_time wake = fl_earlier(fl_loop_next_wake(loop), fl_compositor_next_step(compositor));
        wait_for_input(document, fl_earlier(wake, END));
        if (fl_compositor_step(compositor, fl_loop_now(loop))) {
            status = present(compositor, window);
            frames++;
        }
        fl_loop_turn(loop);
    }
    printf("%d frames\n", frames);
    return status == FL_OK ? fl_loop_status(loop) : status;
}

static fl_status run_in(SDL_Window *window) {
    fl_loop *loop = NULL;
    fl_document *document = NULL;
    fl_status status = fl_loop_create(&(fl_loop_options){.clock = FL_CLOCK_REAL}, &loop);
    if (status == FL_OK)
        status = fl_document_create(loop, &(fl_viewport){WIDTH, HEIGHT, 1}, &document);
    if (status == FL_OK) {
        build_page(document);
        status = main_loop(document, window);
    }
    fl_document_destroy(document);
    fl_loop_destroy(loop);
    return status;
}

int main(void) {
    SDL_Window *window =
        SDL_CreateWindow("own loop", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, WIDTH, HEIGHT, 0);
    fl_status status = window ? run_in(window) : FL_ERROR_DISPLAY;
    if (status != FL_OK)
        fprintf(stderr, "own_loop: %s\n",
                status == FL_ERROR_DISPLAY ? SDL_GetError() : fl_status_text(status));
    SDL_Quit();
    return status != FL_OK;
}
