/* A program is recorded on a thread of its own, so the window answers even if the program never ends. */
#include "with_script/step/window.h"

#include "display.h"
#include "interrupt.h"
#include "with_script/step/board.h"

#include <frameloop/host.h>

#include <math.h>

#define LONGEST_WAIT FL_MS(50)
#define RECORDING_WAIT FL_MS(5)
#define SHORTEST_WAIT FL_MS(8)
/* CSS pixels of the wheel for one row. */
#define WHEEL_ROW 40.0

typedef struct {
    const options *options;
    fl_window *window;
    board *board;
    player player;
    take take;
    char *problem;
    fl_status status;
    fl_time next_step; /* by the machine's clock, while playing */
    double wheel;      /* rows that are still to be scrolled */
    bool can_reload, is_stale, is_scrubbing, is_over;
    atomic_bool is_to_reload, is_recorded;
} stepper;

static fl_time step_period(const stepper *s) {
    return (fl_time)(1e9 / s->player.speed);
}

static void act(stepper *s, action a) {
    s->is_over |= a == ACTION_QUIT;
    if (a == ACTION_RELOAD && s->can_reload)
        s->is_to_reload = true;
    player_act(&s->player, a);
    if (a == ACTION_PLAY || a == ACTION_SLOWER || a == ACTION_FASTER)
        s->next_step = fl_host_time() + step_period(s);
    s->is_stale |= a != ACTION_NONE;
}

static void use_mouse(stepper *s, const fl_input *input) {
    board_spot spot = board_find(s->board, (fl_point){input->x, input->y});
    if (input->type == FL_INPUT_WHEEL) {
        s->wheel += input->delta_y / WHEEL_ROW;
        s->player.scrolls[spot.pane] += (long)s->wheel;
        s->wheel -= trunc(s->wheel);
        s->is_stale = true;
    } else if (input->type == FL_INPUT_MOUSE_DOWN && input->button == 0) {
        s->is_scrubbing = spot.action == ACTION_SCRUB;
        act(s, spot.action);
    }
    if (s->is_scrubbing && s->player.take) {
        player_go(&s->player, (size_t)llround(spot.along * (double)(take_stop_count(&s->take) - 1)));
        s->is_stale = true;
    }
}

static void on_input(const fl_input *input, void *data) {
    stepper *s = data;
    if (input->type == FL_INPUT_KEY_DOWN) {
        act(s, action_of_key(input));
    } else if (input->type == FL_INPUT_RESIZE) {
        board_resize(s->board, input->viewport);
        s->is_stale = true;
    } else if (input->type == FL_INPUT_MOUSE_UP) {
        s->is_scrubbing = false;
    } else if (input->type == FL_INPUT_MOUSE_DOWN || input->type == FL_INPUT_WHEEL ||
               (input->type == FL_INPUT_MOUSE_MOVE && s->is_scrubbing)) {
        use_mouse(s, input);
    }
}

/* Draws if it must, and waits for input. False once the run on show is done with. */
static bool turn(stepper *s, fl_time timeout) {
    if (s->is_stale) {
        fl_pixels pixels;
        s->status = board_draw(s->board, &s->player, &pixels);
        s->status = s->status ? s->status : fl_window_show(s->window, &pixels);
        s->is_stale = false;
    }
    if (s->status || !fl_window_wait(s->window, timeout, on_input, s) || interrupt_has_come())
        s->is_over = true;
    return !s->is_over && !s->is_to_reload;
}

/* At a high speed, it passes over the steps that there was no time to draw. */
static fl_time play(stepper *s) {
    if (!s->player.is_playing)
        return LONGEST_WAIT;
    fl_time now = fl_host_time(), period = step_period(s);
    if (now >= s->next_step) {
        fl_time due = 1 + fl_earlier(now - s->next_step, FL_MS(200)) / period;
        player_go(&s->player, s->player.stop + (size_t)due);
        s->next_step = fl_later(s->next_step + due * period, now);
        s->is_stale = true;
    }
    return CLAMP(s->next_step - now, SHORTEST_WAIT, LONGEST_WAIT);
}

static void *record(void *data) {
    stepper *s = data;
    take_record(&s->take);
    s->is_recorded = true;
    return NULL;
}

static bool record_meanwhile(stepper *s) {
    pthread_t thread;
    s->is_recorded = false;
    if (!fl_start_page_thread(&thread, record, s)) {
        s->status = FL_ERROR_THREAD;
        return false;
    }
    bool goes_on = true;
    while (goes_on && !s->is_recorded)
        goes_on = turn(s, RECORDING_WAIT);
    if (!goes_on)
        take_abandon(&s->take);
    pthread_join(thread, NULL);
    return goes_on;
}

static exit_code open_window(stepper *s) {
    fl_window_options chosen = {s->options->operand, .viewport = {BOARD_WIDTH, BOARD_HEIGHT, 0}};
    const char *advice =
        "; use --headless with --frames DIR, --video FILE or --screenshot FILE, or frameloop explain";
    exit_code code = display_open(chosen, advice, false, &s->window);
    return code ? code : exit_code_for(board_create(fl_window_viewport(s->window), &s->board));
}

static void keep_problem(const char *text, void *data) {
    stepper *s = data;
    g_free(s->problem);
    s->problem = g_strdup(text);
}

static void ask_for_reload(void *data) {
    ((stepper *)data)->is_to_reload = true;
}

static exit_code open_take(stepper *s, file_watch *watch) {
    const options *o = s->options;
    if (s->can_reload && o->input)
        file_watch_add(o->input, watch);
    g_clear_pointer(&s->problem, g_free);
    say_to(keep_problem, s);
    exit_code code = take_open(&s->take, o, watch);
    say_to(NULL, NULL);
    if (s->problem)
        say("%s", s->problem);
    return code;
}

/* One run, the first or one after a reload. The one before leaves the window before this one starts. */
static int show_run(stepper *s, file_watch *watch) {
    bool is_first = !s->window;
    exit_code code = open_take(s, watch);
    if (is_first && (code || (code = open_window(s))))
        return (int)code;
    if (s->can_reload && !file_watch_start(watch, ask_for_reload, s))
        say("cannot watch %s for changes; F5 reloads it", s->options->operand);
    s->player.problem = code ? s->problem : NULL;
    s->is_stale = true;
    if (!code) {
        if (!record_meanwhile(s))
            return EXIT_FINISHED;
        take_say_messages(&s->take);
        s->player.take = &s->take;
        size_t asked = s->options->step ? s->options->step - 1 : 0;
        player_go(&s->player, !is_first && s->take.error ? s->take.error_stop : asked);
        s->player.is_reloaded = !is_first;
        s->is_stale = true;
    }
    fl_time closes_at = s->options->duration ? fl_host_time() + s->options->duration : FL_NEVER;
    while (turn(s, play(s)))
        s->is_over = fl_host_time() >= closes_at;
    return code ? (int)code : s->take.code;
}

int step_in_window(const options *o) {
    stepper s = {
        o,
        .player = {.name = o->operand, .speed = o->speed != 0 ? o->speed : USUAL_SPEED, .has_controls = true},
        .can_reload = file_watch_suits(o->operand) && (!o->input || file_watch_suits(o->input))};
    int code;
    do {
        if (s.is_to_reload)
            say("reloading %s", o->operand);
        s.is_to_reload = false;
        file_watch *watch = file_watch_create();
        code = show_run(&s, watch);
        s.player.take = NULL;
        s.player.is_playing = false;
        take_close(&s.take);
        file_watch_destroy(watch);
    } while (s.is_to_reload && !s.is_over && !s.status);
    board_destroy(s.board);
    fl_window_close(s.window);
    g_free(s.problem);
    return s.status ? (int)exit_code_for(s.status) : code;
}
