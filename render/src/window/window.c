/* The SDL2 window: opening it, its events, and putting pixels on it. */
#include "dom/document_state.h"
#include "frameloop/host.h"
#include "window/sdl_input.h"
#include "window/window_state.h"

#include <SDL_opengl.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    SDL_Texture *texture;
    int width, height;
} picture;

struct fl_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    picture page, panel;
    fl_window_size size;
    fl_sdl_keyboard keyboard;
    fl_input_listener listener; /* during a wait */
    void *listener_data;
    fl_viewport told_viewport; /* the page knows of this one, and of `is_hidden` */
    SDL_Point first_mouse;     /* on the screen, when the window opened */
    bool has_mouse_moved;
    bool can_synchronise, synchronised, keeps_rate, is_hidden, is_closed, failed;
};

const char *fl_window_error(void) {
    return SDL_GetError();
}

/* OpenGL without a GPU takes longer to copy our pixels than we take to draw them, and has no vsync either. */
static bool has_gpu(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    if (!renderer || SDL_GetRendererInfo(renderer, &info) != 0)
        return false;
    if (strncmp(info.name, "opengl", strlen("opengl")) != 0)
        return true;
    const GLubyte *(*get_string)(GLenum);
    void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof address);
    const char *name = address ? (const char *)get_string(GL_RENDERER) : NULL;
    return name && !strstr(name, "llvmpipe") && !strstr(name, "softpipe");
}

static bool create_renderer(fl_window *window) {
    window->renderer =
        SDL_CreateRenderer(window->window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    window->synchronised = window->can_synchronise = has_gpu(window->renderer);
    /* Only X11 can take plain pixels. */
    if (window->can_synchronise || (window->renderer && strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0))
        return true;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_SOFTWARE);
    return window->renderer;
}

static void measure(fl_window *window) {
    fl_window_size *size = &window->size;
    SDL_GetWindowSize(window->window, &size->width, &size->height);
    SDL_GetRendererOutputSize(window->renderer, &size->drawable_width, &size->drawable_height);
}

/* SDL falls back on drivers that show nothing. They count as a display only when asked for by name. */
static bool start_video(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return SDL_SetError("neither DISPLAY nor WAYLAND_DISPLAY is set") == 0;
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_getenv("SDL_VIDEODRIVER") || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0))
        return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return SDL_SetError("no display server answers") == 0;
}

fl_status fl_window_open(const fl_window_options *options, fl_window **opened) {
    *opened = NULL;
    fl_window_options chosen = options ? *options : (fl_window_options){0};
    fl_viewport viewport = fl_viewport_with_defaults(&chosen.viewport);
    if (!fl_viewport_is_valid(viewport))
        return FL_ERROR_ARGUMENT;
    fl_window *window = calloc(1, sizeof *window);
    if (!window)
        return FL_ERROR_MEMORY;
    if (!start_video()) {
        free(window);
        return FL_ERROR_DISPLAY;
    }
    window->keeps_rate = chosen.keeps_rate;
    window->size.chosen_scale = chosen.viewport.scale;
    window->size.panel_height = chosen.panel_height;
    int width = (int)lroundf(viewport.width * viewport.scale),
        height = (int)(lroundf(viewport.height * viewport.scale) +
                       lroundf((float)chosen.panel_height * viewport.scale));
    /* With a chosen scale, the size is in device pixels already. */
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN |
                   (chosen.viewport.scale == 0 ? SDL_WINDOW_ALLOW_HIGHDPI : 0);
    window->window = SDL_CreateWindow(chosen.title ? chosen.title : "frameloop", SDL_WINDOWPOS_CENTERED,
                                      SDL_WINDOWPOS_CENTERED, width, height, flags);
    if (!window->window || !create_renderer(window)) {
        fl_window_close(window);
        return FL_ERROR_DISPLAY;
    }
    SDL_ShowWindow(window->window);
    SDL_StartTextInput();
    measure(window);
    window->told_viewport = fl_window_viewport(window);
    SDL_GetGlobalMouseState(&window->first_mouse.x, &window->first_mouse.y);
    *opened = window;
    return FL_OK;
}

void fl_window_close(fl_window *window) {
    if (!window)
        return;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer); /* and its textures */
    if (window->window)
        SDL_DestroyWindow(window->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window);
}

fl_viewport fl_window_viewport(const fl_window *window) {
    return fl_window_size_viewport(&window->size);
}

double fl_window_refresh_hz(const fl_window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode) == 0;
    return known && mode.refresh_rate >= FL_MIN_HZ && mode.refresh_rate <= FL_MAX_HZ ? mode.refresh_rate
                                                                                     : FL_USUAL_HZ;
}

int fl_window_panel_width(const fl_window *window) {
    return window->size.panel_height ? window->size.drawable_width : 0;
}

void fl_window_set_panel_height(fl_window *window, int height, bool keeps_page) {
    fl_window_size *size = &window->size;
    float scale = size->chosen_scale != 0 ? size->chosen_scale : 1;
    long more = lroundf((float)height * scale) - lroundf((float)size->panel_height * scale);
    size->panel_height = height;
    if (keeps_page && more &&
        !(SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN)))
        SDL_SetWindowSize(window->window, size->width, MAX(size->height + (int)more, 1));
    measure(window);
    /* Where the window cannot follow, the page's share of it has changed. */
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_SIZE_CHANGED}});
}

static void copy_picture(fl_window *window, const picture *p, int top) {
    if (p->texture)
        SDL_RenderCopy(window->renderer, p->texture, NULL, &(SDL_Rect){0, top, p->width, p->height});
}

/* While a blocked page lags behind a resize, its last picture stays in the corner at its own size. */
static void show_pictures(fl_window *window) {
    int room = window->size.drawable_height - (window->size.panel_height ? window->panel.height : 0);
    if (window->page.width < window->size.drawable_width || window->page.height < room) {
        SDL_SetRenderDrawColor(window->renderer, 255, 255, 255, 255);
        SDL_RenderClear(window->renderer);
    }
    copy_picture(window, &window->page, 0);
    if (window->size.panel_height)
        copy_picture(window, &window->panel, room);
    SDL_RenderPresent(window->renderer);
}

static void update_picture(fl_window *window, picture *p, const fl_pixels *pixels, bool whole) {
    if (!p->texture || pixels->width != p->width || pixels->height != p->height) {
        if (p->texture)
            SDL_DestroyTexture(p->texture);
        *p = (picture){SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_STREAMING, pixels->width, pixels->height),
                       pixels->width, pixels->height};
        whole = true;
    }
    if (whole)
        window->failed |= SDL_UpdateTexture(p->texture, NULL, pixels->data, pixels->stride) != 0;
    for (size_t i = 0; !whole && i < pixels->damage_count; i++) {
        const fl_pixel_rect *rect = &pixels->damage[i];
        const uint8_t *corner = pixels->data + (ptrdiff_t)rect->y * pixels->stride + (ptrdiff_t)rect->x * 4;
        SDL_UpdateTexture(p->texture, &(SDL_Rect){rect->x, rect->y, rect->width, rect->height}, corner,
                          pixels->stride);
    }
}

void fl_window_update_panel(fl_window *window, const fl_pixels *pixels) {
    update_picture(window, &window->panel, pixels, true);
}

static fl_time present(void *self, const fl_pixels *pixels, bool synchronised) {
    fl_window *window = self;
    fl_time began = fl_host_time();
    if (window->can_synchronise && synchronised != window->synchronised)
        SDL_RenderSetVSync(window->renderer, window->synchronised = synchronised);
    if (pixels)
        update_picture(window, &window->page, pixels, false);
    show_pictures(window);
    return window->synchronised ? fl_host_time() - began : 0;
}

fl_status fl_window_show(fl_window *window, const fl_pixels *pixels) {
    update_picture(window, &window->page, pixels, true);
    present(window, NULL, false);
    return window->failed ? FL_ERROR_DISPLAY : FL_OK;
}

/* A window that opens under a resting mouse is told that the mouse has moved. */
static bool is_resting_mouse(fl_window *window) {
    if (window->has_mouse_moved)
        return false;
    window->has_mouse_moved = true;
    SDL_Point at;
    SDL_GetGlobalMouseState(&at.x, &at.y);
    return at.x == window->first_mouse.x && at.y == window->first_mouse.y;
}

static bool is_news(fl_window *window, const fl_input *input) {
    fl_viewport told = window->told_viewport;
    bool was_hidden = window->is_hidden;
    switch (input->type) {
    case FL_INPUT_MOUSE_MOVE:
        return !is_resting_mouse(window);
    case FL_INPUT_RESIZE:
        window->told_viewport = input->viewport;
        return !fl_viewport_equals(input->viewport, told);
    case FL_INPUT_HIDE:
    case FL_INPUT_SHOW:
        window->is_hidden = input->type == FL_INPUT_HIDE;
        return window->is_hidden != was_hidden;
    default:
        return true;
    }
}

/* Input costs the page time, so what tells it nothing new would set a window's run apart from a headless one.
 */
static void pass_on_news(const fl_input *input, void *data) {
    fl_window *window = data;
    if (is_news(window, input) && window->listener)
        window->listener(input, window->listener_data);
}

static void handle(fl_window *window, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        SDL_HideWindow(window->window); /* at once, however long the page takes to stop */
        window->is_closed = true;
    }
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
        measure(window);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_EXPOSED)
        show_pictures(window);
    fl_send_sdl_event(&window->keyboard, event, &window->size);
}

bool fl_window_wait(fl_window *window, fl_time timeout, fl_input_listener listener, void *data) {
    if (window->is_closed || window->failed)
        return false;
    window->listener = listener;
    window->listener_data = data;
    window->keyboard.send = pass_on_news;
    window->keyboard.data = window;
    /* SDL waits in whole milliseconds. What is left of the last one is slept. */
    if (timeout > 0 && timeout < FL_MS(1))
        nanosleep(&(struct timespec){.tv_nsec = timeout}, NULL);
    SDL_Event event;
    int milliseconds = (int)(fl_earlier(fl_later(timeout, 0), FL_SECONDS(3600)) / FL_MS(1));
    for (int has_event = SDL_WaitEventTimeout(&event, milliseconds); has_event;
         has_event = !window->is_closed && SDL_PollEvent(&event))
        handle(window, &event);
    fl_flush_sdl_keyboard(&window->keyboard);
    return !window->is_closed;
}

fl_status fl_window_status(const fl_window *window) {
    return window->failed ? FL_ERROR_DISPLAY : FL_OK;
}

static bool wait_for_events(void *self, fl_time timeout, fl_input_listener listener, void *data) {
    return fl_window_wait(self, timeout, listener, data);
}

static void wake(void *self) {
    (void)self;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

fl_display fl_window_display(fl_window *window) {
    return (fl_display){wait_for_events, wake, present, window,
                        window->keeps_rate ? 0 : fl_window_refresh_hz(window)};
}
