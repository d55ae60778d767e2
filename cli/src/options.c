#include "options.h"

#include "message.h"

#include <frameloop/document.h>
#include <frameloop/vsync.h>

#include <getopt.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>

/* Reads a plain decimal number from the start of `text`, and returns the rest. NAN if there is none. */
static const char *read_number(const char *text, double *number) {
    char *rest;
    *number = g_ascii_strtod(text, &rest);
    if (rest == text || rest != text + strspn(text, "0123456789.eE+-"))
        *number = NAN;
    return rest;
}

bool options_read_number(const char *text, double least, double most, double *number) {
    return !*read_number(text, number) && *number >= least && *number <= most;
}

static bool read_time(const char *text, fl_time *time) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"us", 1e3},   {"ms", 1e6},   {"s", 1e9},    {"m", 60e9},
                 {"min", 60e9}, {"h", 3600e9}, {"d", 86400e9}};
    double number;
    const char *unit = read_number(text, &number);
    for (size_t i = 0; i < FL_COUNT_OF(units); i++) {
        double ns = round(number * units[i].ns);
        if (g_ascii_strcasecmp(unit, units[i].name) == 0 && ns >= 1 && ns <= (double)FL_NEVER / 4) {
            *time = (fl_time)ns;
            return true;
        }
    }
    return false;
}

static bool set_window(options *o, const char *text) {
    (void)text;
    o->display = DISPLAY_WINDOW;
    return true;
}

static bool set_headless(options *o, const char *text) {
    (void)text;
    o->display = DISPLAY_HEADLESS;
    return true;
}

static bool set_clock(options *o, const char *text) {
    o->has_clock = true;
    o->loop.clock = strcmp(text, "real") == 0 ? FL_CLOCK_REAL : FL_CLOCK_VIRTUAL;
    return o->loop.clock == FL_CLOCK_REAL || strcmp(text, "virtual") == 0;
}

static bool set_profile(options *o, const char *text) {
    o->loop.profile = fl_profile_find(text);
    return o->loop.profile;
}

static bool set_hz(options *o, const char *text) {
    return options_read_number(text, FL_MIN_HZ, FL_MAX_HZ, &o->loop.refresh_hz);
}

static bool set_duration(options *o, const char *text) {
    return read_time(text, &o->duration);
}

static bool set_task_limit(options *o, const char *text) {
    return read_time(text, &o->task_limit);
}

static bool set_jitter(options *o, const char *text) {
    double number;
    const char *unit = read_number(text, &number);
    o->has_jitter = true;
    o->jitter = 0;
    if (number == 0)
        return !*unit || strcmp(unit, "us") == 0 || strcmp(unit, "ms") == 0 || strcmp(unit, "s") == 0;
    return read_time(text, &o->jitter) && o->jitter <= FL_SECONDS(1);
}

static bool set_effort(options *o, const char *text) {
    return options_read_number(text, 0.01, 1000, &o->effort);
}

/* It is read once all the options are known. */
static bool accept_schedule(options *o, const char *text) {
    (void)o;
    (void)text;
    return true;
}

static bool set_seed(options *o, const char *text) {
    guint64 seed = 0;
    bool valid = g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &seed, NULL);
    o->seed = seed;
    return valid;
}

static bool set_viewport(options *o, const char *text) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width, height;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, FL_MAX_VIEWPORT_PIXELS, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, FL_MAX_VIEWPORT_PIXELS, &height, NULL))
        return false;
    o->viewport.width = (float)width;
    o->viewport.height = (float)height;
    return true;
}

static bool set_scale(options *o, const char *text) {
    double scale;
    if (!options_read_number(text, 0.1, 16, &scale))
        return false;
    o->viewport.scale = (float)scale;
    return true;
}

static bool set_cpu_slowdown(options *o, const char *text) {
    return options_read_number(text, 0.01, 1000, &o->loop.cpu_slowdown);
}

static bool set_step(options *o, const char *text) {
    guint64 step = 0;
    bool valid = g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT32, &step, NULL);
    o->step = (size_t)step;
    return valid;
}

static bool set_speed(options *o, const char *text) {
    return options_read_number(text, 0.1, 1000, &o->speed);
}

static bool add_budget(options *o, const char *text) {
    if (o->budget_count == MOST_BUDGETS)
        return false;
    o->budgets[o->budget_count++] = text;
    return true;
}

/* An option with no `set` fills the member at `offset`: a path if it takes a value, and else a flag. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order in which rows read best */
    const char *name, *value;
    command_bit commands;
    const char *help, *expects;
    bool (*set)(options *o, const char *text);
    size_t offset;
    bool takes_list; /* of values with commas between them, for compare */
} option_row;

#define A_TIME "a time above 0 with its unit, such as 250ms, 10s or 2h"
#define MEMBER(name) .offset = offsetof(options, name)

static const option_row rows[] = {
    {"list", NULL, COMMAND_DEMO, "list the demos", MEMBER(list)},
    {"source", NULL, COMMAND_DEMO, "print the demo's page, to edit or to open in a browser", MEMBER(source)},
    {"window", NULL, WITH_PICTURES, "open a window (the default for demo and step)", .set = set_window},
    {"headless", NULL, ALL_COMMANDS, "open none", .set = set_headless},
    {"clock", "real|virtual", ALL_COMMANDS, "real in a window, virtual without one", "real or virtual",
     .set = set_clock},
    {"profile", "P", ALL_COMMANDS, "chromium (the default), firefox, spec, node or node10",
     "chromium, firefox, spec, node or node10", .set = set_profile, .takes_list = true},
    {"hz", "R", ALL_COMMANDS, "refresh rate, 1 to 1000 (the display's, or 60)", "a number from 1 to 1000",
     .set = set_hz, .takes_list = true},
    {"duration", "T", ALL_COMMANDS, "end after this time, such as 250ms, 10s or 2h", A_TIME,
     .set = set_duration},
    {"viewport", "WxH", ALL_COMMANDS, "size of the page in CSS pixels (800x600)",
     "a size such as 800x600, with sides from 1 to " G_STRINGIFY(FL_MAX_VIEWPORT_PIXELS),
     .set = set_viewport},
    {"scale", "S", ALL_COMMANDS, "device pixel ratio (the display's, or 1)", "a number from 0.1 to 16",
     .set = set_scale},
    {"cpu-slowdown", "X", ALL_COMMANDS, "multiply what work costs (1)", "a number from 0.01 to 1000",
     .set = set_cpu_slowdown, .takes_list = true},
    {"seed", "N", ALL_COMMANDS, "of Math.random() (0)", "a whole number, 0 or more", .set = set_seed},
    {"root", "DIR", ALL_COMMANDS, "the only folder that the program may read (its own)", "a folder",
     MEMBER(root)},
    {"task-limit", "T", ALL_COMMANDS, "this machine's time that one task may take (60s)", A_TIME,
     .set = set_task_limit},
    {"schedule", "S", ~(COMMAND_DEMO | COMMAND_COMPARE | COMMAND_EXPLORE),
     "replay one of the orders that explore has found", "a schedule that frameloop explore has printed",
     .set = accept_schedule},
    {"jitter", "T", COMMAND_EXPLORE, "the timing noise to allow for in one task (4ms)",
     "a time from 0 to 1s with its unit, such as 500us or 10ms", .set = set_jitter},
    {"effort", "X", COMMAND_EXPLORE, "multiply the bounds on the search's runs and work (1)",
     "a number from 0.01 to 1000", .set = set_effort},
    {"input", "FILE", ALL_COMMANDS, "play clicks, keys and other input from JSON Lines", "a file name",
     MEMBER(input)},
    {"record-input", "FILE", ONE_RUN, "write the page's input in that format", "a file name",
     MEMBER(record_input)},
    {"report", "FILE", ONE_RUN, "write the frame statistics as JSON", "a file name", MEMBER(report)},
    {"budget", "'KEY<=N'", ONE_RUN | COMMAND_COMPARE,
     "exit with 4 if a figure of the report is above N; repeatable",
     "KEY<=N, such as 'frames.dropped<=0', up to 256 times", .set = add_budget},
    {"screenshot", "FILE", WITH_PICTURES, "write the last frame as PNG", "a file name", MEMBER(screenshot)},
    {"trace", "FILE", ONE_RUN, "write a trace for Perfetto and Chrome DevTools", "a file name",
     MEMBER(trace)},
    {"frames", "DIR", WITH_PICTURES, "write a PNG file for every vsync, or for every step", "a folder",
     MEMBER(frames)},
    {"video", "FILE", WITH_PICTURES, "write those pictures as .mp4, .webm or .gif (needs ffmpeg)",
     "a file name", MEMBER(video)},
    {"timeline", "FILE", ONE_RUN, "draw all of the run's frames as one PNG", "a file name", MEMBER(timeline)},
    {"step", "N", COMMAND_STEP, "the step to start at, and that of --screenshot (the last)",
     "a whole number, 1 or more", .set = set_step},
    {"speed", "X", COMMAND_STEP, "steps a second, in play and in --video (1)", "a number from 0.1 to 1000",
     .set = set_speed},
    {"hud", NULL, WITH_PICTURES & ~COMMAND_STEP, "put the HUD in the screenshot, the frames and the video",
     MEMBER(hud)},
    {"no-hud", NULL, ONE_RUN, "open the window without the HUD; F1 shows it", MEMBER(no_hud)},
    {"json", NULL, COMMAND_EXPLAIN | COMMAND_EXPLORE | COMMAND_COMPARE, "print the result as JSON",
     MEMBER(json)},
    {"help", NULL, ALL_COMMANDS, "print this help", MEMBER(help)},
    {"version", NULL, ALL_COMMANDS, "print the version", MEMBER(version)},
};

static bool is_list(const option_row *row, const char *text) {
    return row->takes_list && text && strchr(text, ',');
}

static bool check_list(const option_row *row, const char *text, options *o) {
    g_auto(GStrv) values = g_strsplit(text, ",", -1);
    for (char **value = values; *value; value++)
        if (!row->set(o, g_strstrip(*value)))
            return false;
    return true;
}

static bool apply(const option_row *row, const char *text, options *o) {
    _Static_assert(FL_COUNT_OF(rows) <= FL_COUNT_OF(o->texts), "every row has a bit and a text");
    o->given |= (uint64_t)1 << (row - rows);
    o->texts[row - rows] = text;
    if (is_list(row, text))
        return check_list(row, text, o);
    if (row->set)
        return row->set(o, text);
    if (!row->value)
        return G_STRUCT_MEMBER(bool, o, (glong)row->offset) = true;
    G_STRUCT_MEMBER(const char *, o, (glong)row->offset) = text;
    return *text;
}

/* getopt_long() returns this plus the number of the row. */
enum { FIRST_ROW = 256 };

static void say_misuse(int found, const char *word) {
    if (found == ':')
        say("--%s needs %s", rows[optopt - FIRST_ROW].name, rows[optopt - FIRST_ROW].expects);
    else if (optopt >= FIRST_ROW)
        say("--%s takes no value", rows[optopt - FIRST_ROW].name);
    else if (optopt)
        say("unknown option -%c; see frameloop --help", optopt);
    else
        say("unknown option %s; see frameloop --help", word);
}

static bool parse_flags(int argc, char **argv, options *parsed) {
    struct option known[FL_COUNT_OF(rows) + 1] = {0};
    for (size_t i = 0; i < FL_COUNT_OF(rows); i++)
        known[i] = (struct option){rows[i].name, rows[i].value ? required_argument : no_argument, NULL,
                                   FIRST_ROW + (int)i};
    for (int found; (found = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (found == 'h') {
            parsed->help = true;
        } else if (found < FIRST_ROW) {
            say_misuse(found, argv[optind - 1]);
            return false;
        } else if (!apply(&rows[found - FIRST_ROW], optarg, parsed)) {
            say("--%s needs %s, not \"%s\"", rows[found - FIRST_ROW].name, rows[found - FIRST_ROW].expects,
                optarg);
            return false;
        }
    }
    return true;
}

/* A schedule brings its profile with it, and holds in a window only on the clock and at the rate that it was
 * made for. */
static bool adopt_schedule(options *o, const char *text) {
    const char *problem = schedule_parse(text, &o->schedule);
    const fl_profile *profile = o->schedule.profile;
    if (problem) {
        say("cannot use the schedule \"%s\": %s", text, problem);
        return false;
    }
    if (o->loop.profile && o->loop.profile != profile) {
        say("the schedule is for --profile %s, not %s", profile->name, o->loop.profile->name);
        return false;
    }
    if (o->loop.clock == FL_CLOCK_REAL) {
        say("--schedule needs the virtual clock");
        return false;
    }
    o->has_clock = true;
    o->loop.profile = profile;
    o->loop.refresh_hz = o->loop.refresh_hz != 0 ? o->loop.refresh_hz : FL_USUAL_HZ;
    return true;
}

bool options_parse(int argc, char **argv, options *parsed) {
    *parsed = (options){0};
    if (!parse_flags(argc, argv, parsed))
        return false;
    parsed->command = optind < argc ? argv[optind++] : NULL;
    parsed->operand = optind < argc ? argv[optind++] : NULL;
    if (optind < argc)
        say("unexpected argument \"%s\"; see frameloop --help", argv[optind]);
    const char *replayed = options_text(parsed, "schedule");
    return optind == argc && (!replayed || adopt_schedule(parsed, replayed));
}

bool options_suit(const options *parsed, command_bit command) {
    for (size_t i = 0; i < FL_COUNT_OF(rows); i++) {
        if (parsed->given >> i & 1 && !(rows[i].commands & command)) {
            say("%s has no option --%s", parsed->command, rows[i].name);
            return false;
        }
        if (command != COMMAND_COMPARE && is_list(&rows[i], parsed->texts[i])) {
            say("%s takes one value for --%s; frameloop compare takes a list", parsed->command, rows[i].name);
            return false;
        }
    }
    return true;
}

size_t options_output_files(const options *o, const char *files[MOST_OUTPUT_FILES]) {
    const char *all[MOST_OUTPUT_FILES] = {o->report, o->record_input, o->screenshot, o->timeline,
                                          o->trace,  o->video,        o->frames};
    size_t count = 0;
    for (size_t i = 0; i < MOST_OUTPUT_FILES; i++)
        if (all[i])
            files[count++] = all[i];
    return count;
}

static const option_row *row_named(const char *name) {
    const option_row *row = rows;
    while (strcmp(row->name, name) != 0)
        row++;
    return row;
}

const char *options_text(const options *parsed, const char *name) {
    return parsed->texts[row_named(name) - rows];
}

void options_choose(options *o, const char *name, const char *value) {
    apply(row_named(name), value, o);
}

void options_print_help(command_bit commands) {
    for (size_t i = 0; i < FL_COUNT_OF(rows); i++) {
        g_autofree char *usage = g_strjoin(" ", rows[i].name, rows[i].value, NULL);
        if (rows[i].commands & commands)
            printf("  --%-21s %s\n", usage, rows[i].help);
    }
}
