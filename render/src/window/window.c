/* The SDL2 window: opening it, its events, and putting pixels on it. */
#include "dom/document_state.h"
#include "window/sdl_input.h"
#include "window/window_state.h"

#include <SDL_opengl.h>
#include <stdlib.h>
#include <time.h>

struct fl_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Rect texture_rect;
    fl_window_size size;
    fl_sdl_keyboard keyboard;
    bool can_synchronise, synchronised, keeps_rate, failed;
};

fl_time fl_wall_time(void) {
    return (fl_time)((double)SDL_GetPerformanceCounter() * 1e9 / (double)SDL_GetPerformanceFrequency());
}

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
    int width = (int)lroundf(viewport.width * viewport.scale),
        height = (int)lroundf(viewport.height * viewport.scale);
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
    *opened = window;
    return FL_OK;
}

void fl_window_close(fl_window *window) {
    if (!window)
        return;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer); /* and its texture */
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
    return known && mode.refresh_rate >= FL_MIN_HZ && mode.refresh_rate <= FL_MAX_HZ ? mode.refresh_rate : 60;
}

/* While a blocked page lags behind a resize, its last picture stays in the corner at its own size. */
static void show_texture(fl_window *window) {
    SDL_Rect place = window->texture_rect;
    if (place.w < window->size.drawable_width || place.h < window->size.drawable_height) {
        SDL_SetRenderDrawColor(window->renderer, 255, 255, 255, 255);
        SDL_RenderClear(window->renderer);
    }
    if (window->texture)
        SDL_RenderCopy(window->renderer, window->texture, NULL, &place);
    SDL_RenderPresent(window->renderer);
}

static void update_texture(fl_window *window, const fl_pixels *pixels) {
    if (!window->texture || pixels->width != window->texture_rect.w ||
        pixels->height != window->texture_rect.h) {
        if (window->texture)
            SDL_DestroyTexture(window->texture);
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, pixels->width, pixels->height);
        window->texture_rect = (SDL_Rect){0, 0, pixels->width, pixels->height};
        window->failed = SDL_UpdateTexture(window->texture, NULL, pixels->data, pixels->stride) != 0;
        return;
    }
    for (size_t i = 0; i < pixels->damage_count; i++) {
        const fl_pixel_rect *rect = &pixels->damage[i];
        const uint8_t *corner = pixels->data + (ptrdiff_t)rect->y * pixels->stride + (ptrdiff_t)rect->x * 4;
        SDL_UpdateTexture(window->texture, &(SDL_Rect){rect->x, rect->y, rect->width, rect->height}, corner,
                          pixels->stride);
    }
}

static fl_time present(void *self, const fl_pixels *pixels, bool synchronised) {
    fl_window *window = self;
    fl_time began = fl_wall_time();
    if (window->can_synchronise && synchronised != window->synchronised)
        SDL_RenderSetVSync(window->renderer, window->synchronised = synchronised);
    update_texture(window, pixels);
    show_texture(window);
    return window->synchronised ? fl_wall_time() - began : 0;
}

/* False if the event closes the window. */
static bool handle(fl_window *window, fl_document *document, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        SDL_HideWindow(window->window); /* at once, however long the page takes to stop */
        return false;
    }
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
        measure(window);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_EXPOSED)
        show_texture(window);
    fl_send_sdl_event(&window->keyboard, document, event, &window->size);
    return true;
}

static bool wait_for_events(void *self, fl_document *document, fl_time timeout) {
    if (((fl_window *)self)->failed) {
        fl_loop_stop(fl_document_loop(document), FL_ERROR_DISPLAY);
        return false;
    }
    /* SDL waits in whole milliseconds. What is left of the last one is slept. */
    if (timeout > 0 && timeout < FL_MS(1))
        nanosleep(&(struct timespec){.tv_nsec = timeout}, NULL);
    SDL_Event event;
    int milliseconds = (int)(fl_earlier(fl_later(timeout, 0), FL_SECONDS(3600)) / FL_MS(1));
    for (int has_event = SDL_WaitEventTimeout(&event, milliseconds); has_event;
         has_event = SDL_PollEvent(&event))
        if (!handle(self, document, &event))
            return false;
    fl_flush_sdl_keyboard(&((fl_window *)self)->keyboard, document);
    return true;
}

static void wake(void *self) {
    (void)self;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

fl_display fl_window_display(fl_window *window) {
    return (fl_display){wait_for_events, wake, present, window,
                        window->keeps_rate ? 0 : fl_window_refresh_hz(window)};
}
