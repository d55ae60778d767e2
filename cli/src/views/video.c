/* ffmpeg reads raw pixels from its standard input, and writes to drafts that it knows only as /dev/fd/N. No
 * name of the user's reaches it, so none can be taken for an option, a protocol or a pattern. */
#include "views/video.h"

#include "message.h"
#include "output.h"
#include "progress.h"

#include <frameloop/containers.h>

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Browsers slow a GIF whose pictures come faster than this to ten a second. */
#define FASTEST_GIF_HZ 50.0

enum { RESULT, PICTURES, PALETTE, MESSAGES, DRAFT_COUNT };
#define RESULT_FILE "file:/dev/fd/3"
#define PICTURES_FILE "file:/dev/fd/4"
#define PALETTE_FILE "file:/dev/fd/5"

#define AS_SRGB                                                                                     \
    "-vf scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd,format=yuv420p -colorspace bt709 " \
    "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -fflags +bitexact "

typedef struct {
    const char *extension, *arguments;
    /* A GIF's palette is known only at the end, and ffmpeg would keep every picture in memory until then. */
    const char *second_pass;
} format;

static const format formats[] = {
    {".mp4", AS_SRGB "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4 " RESULT_FILE, NULL},
    {".webm",
     AS_SRGB "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -crf 24 -b:v 0 -f webm " RESULT_FILE,
     NULL},
    {".gif",
     "-c:v qtrle -g 100000 -pix_fmt rgb24 -f mov " PICTURES_FILE
     " -vf palettegen=stats_mode=diff -c:v png -f image2pipe " PALETTE_FILE,
     "-f mov -i " PICTURES_FILE " -f png_pipe -i " PALETTE_FILE
     " -lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -f gif " RESULT_FILE},
};

struct video {
    const char *path;
    const format *format;
    double hz;
    FILE *drafts[DRAFT_COUNT];
    GPid ffmpeg; /* 0 if none is running */
    int input;   /* a socket, since writing to one whose reader has died need not raise SIGPIPE */
    char *problem;
    film_queue *queue;
    int width, height;
    cairo_surface_t *given, *fitted; /* the last picture, and the same at the video's size */
};

static const format *find_format(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < FL_COUNT_OF(formats); i++)
        if (g_ascii_strcasecmp(dot, formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

bool video_check(const char *path) {
    if (!find_format(path))
        return output_refuse(path, "the name of a video must end in .mp4, .webm or .gif");
    g_autofree char *program = g_find_program_in_path("ffmpeg");
    if (!program)
        say("--video needs the program ffmpeg, which is not on the PATH; install it, or use --frames DIR");
    return program;
}

video *video_open(const char *path, double hz) {
    video *v = g_new(video, 1);
    *v = (video){.path = path, .format = find_format(path), .hz = hz, .input = -1};
    for (int i = 0; i < DRAFT_COUNT; i++) {
        v->drafts[i] = output_draft(path);
        if (!v->drafts[i]) {
            video_close(v);
            return NULL;
        }
    }
    if (v->format->second_pass && hz > FASTEST_GIF_HZ) {
        say("a GIF shows at most %g pictures a second, so this one plays at %.0f%% speed; --hz %g keeps time",
            FASTEST_GIF_HZ, 100 * FASTEST_GIF_HZ / hz, FASTEST_GIF_HZ);
        v->hz = FASTEST_GIF_HZ;
    }
    return v;
}

/* Ctrl-C goes to a terminal's whole foreground group, and ffmpeg has to outlive it to finish the film. */
static void leave_process_group(void *data) {
    (void)data;
    setpgid(0, 0);
}

static bool start_ffmpeg(video *v, const char *arguments, int input) {
    g_autofree char *line = g_strconcat("ffmpeg -nostdin -v error -y ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    int ours[] = {fileno(v->drafts[RESULT]), fileno(v->drafts[PICTURES]), fileno(v->drafts[PALETTE])};
    int theirs[] = {3, 4, 5};
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)words, NULL,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, leave_process_group,
            NULL, input, -1, fileno(v->drafts[MESSAGES]), ours, theirs, FL_COUNT_OF(ours), &v->ffmpeg, NULL,
            NULL, NULL, &error))
        v->problem = g_strdup(error->message);
    return !error;
}

/* Its first complaint is the cause, and the rest follow from it. It may exit with 0 after a failed write. */
static bool wait_for_ffmpeg(video *v) {
    int status = 0;
    while (waitpid(v->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    v->ffmpeg = 0;
    char complaints[4096] = "";
    bool complained = pread(fileno(v->drafts[MESSAGES]), complaints, sizeof complaints - 1, 0) > 0;
    if (status == 0 && !strstr(complaints, "rror"))
        return true;
    if (complained)
        v->problem = g_strdup_printf("ffmpeg failed: %.*s", (int)strcspn(complaints, "\n"), complaints);
    else if (WIFSIGNALED(status))
        v->problem = g_strdup_printf("ffmpeg died: %s", g_strsignal(WTERMSIG(status)));
    else
        v->problem = g_strdup_printf("ffmpeg failed with exit code %d", WEXITSTATUS(status));
    return false;
}

static int send_shot(const film_shot *shot, void *data) {
    const video *v = data;
    const uint8_t *bytes = cairo_image_surface_get_data(shot->picture);
    if (!bytes)
        return ENOMEM;
    for (size_t size = (size_t)v->width * (size_t)v->height * 4, at = 0; at < size;) {
        ssize_t sent = send(v->input, bytes + at, size - at, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return errno;
        at += (size_t)MAX(sent, 0);
    }
    return 0;
}

static bool start(video *v, cairo_surface_t *first) {
    int odd = v->format->second_pass ? 0 : 1; /* the other formats keep colour for pairs of pixels */
    v->width = (cairo_image_surface_get_width(first) + odd) & ~odd;
    v->height = (cairo_image_surface_get_height(first) + odd) & ~odd;
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *arguments =
        g_strdup_printf("-f rawvideo -pixel_format %s -video_size %dx%d -framerate %s -i pipe:0 %s",
                        G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", v->width, v->height,
                        g_ascii_formatd(rate, sizeof rate, "%.9g", v->hz), v->format->arguments);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        v->problem = g_strdup(g_strerror(errno));
        return false;
    }
    v->input = ends[0];
    if (start_ffmpeg(v, arguments, ends[1]))
        v->queue = film_queue_new(send_shot, v, 1);
    close(ends[1]);
    return v->queue;
}

/* A larger picture shrinks to fit, and a smaller one keeps its size, at the top left of a grey ground. The
 * edge of one that is a pixel short is drawn twice. */
static cairo_surface_t *fit(const video *v, cairo_surface_t *picture) {
    int width = cairo_image_surface_get_width(picture), height = cairo_image_surface_get_height(picture);
    if (width == v->width && height == v->height)
        return cairo_surface_reference(picture);
    cairo_surface_t *fitted = cairo_image_surface_create(CAIRO_FORMAT_RGB24, v->width, v->height);
    cairo_t *cr = cairo_create(fitted);
    cairo_set_source_rgb(cr, 0.2, 0.2, 0.2);
    cairo_paint(cr);
    double scale = MIN(1, MIN((double)v->width / width, (double)v->height / height));
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_rectangle(cr, 0, 0, width + (width + 1 == v->width), height + (height + 1 == v->height));
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_flush(fitted);
    return fitted;
}

static void forget_picture(video *v) {
    cairo_surface_destroy(v->given);
    cairo_surface_destroy(v->fitted);
}

bool video_add(video *v, cairo_surface_t *picture) {
    if (!v->queue && !start(v, picture))
        return false;
    if (picture != v->given) {
        forget_picture(v);
        v->given = cairo_surface_reference(picture);
        v->fitted = fit(v, picture);
    }
    return film_queue_push(v->queue, (film_shot){.picture = v->fitted, .count = 1});
}

static uint64_t size_of(FILE *draft) {
    struct stat file;
    return fstat(fileno(draft), &file) == 0 ? (uint64_t)file.st_size : 0;
}

uint64_t video_bytes(const video *v) {
    return size_of(v->drafts[v->format->second_pass ? PICTURES : RESULT]);
}

/* Gives the first error in sending. */
static int end_input(video *v) {
    int error = film_queue_end(g_steal_pointer(&v->queue));
    if (v->input >= 0)
        close(v->input);
    v->input = -1;
    return error;
}

bool video_end(video *v) {
    int error = end_input(v);
    if (v->ffmpeg && wait_for_ffmpeg(v) && !error && v->format->second_pass) {
        progress_show(-1, "making the GIF");
        if (start_ffmpeg(v, v->format->second_pass, -1))
            wait_for_ffmpeg(v);
    }
    if (!v->problem && (error || size_of(v->drafts[RESULT]) == 0))
        v->problem = g_strdup(error == ENOMEM ? g_strerror(error) : "ffmpeg ended early");
    return !v->problem || output_refuse(v->path, v->problem);
}

bool video_publish(video *v) {
    return output_publish(v->path, v->drafts[RESULT]);
}

void video_close(video *v) {
    if (!v)
        return;
    if (v->ffmpeg)
        kill(v->ffmpeg, SIGKILL);
    end_input(v);
    if (v->ffmpeg)
        wait_for_ffmpeg(v);
    for (int i = 0; i < DRAFT_COUNT && v->drafts[i]; i++)
        fclose(v->drafts[i]);
    forget_picture(v);
    g_free(v->problem);
    g_free(v);
}
