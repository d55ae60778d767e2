/* --frames and --video. */
#include "cli/command.h"
#include "cli/picture.h"

#define SMALL "--viewport 64x48 "
#define FILM "frameloop run page.html " SMALL

/* The ground gets bluer with every frame, and the page blocks for 100 ms after 200. */
static const char page[] = "<!doctype html><body><script>let n = 0;"
                           "requestAnimationFrame(function step() {"
                           "  document.body.style.background = `rgb(200, 40, ${++n % 256})`;"
                           "  if (n == 100) console.error('under way');"
                           "  requestAnimationFrame(step);"
                           "});"
                           "setTimeout(() => frameloop.work(100), 205)</script>";

static int start_afresh(void **state) {
    int failed = enter_scratch_folder(state);
    write_file("page.html", page);
    return failed;
}

static uint32_t pixel_of(const char *path, int x, int y) {
    g_autofree picture *p = picture_read(path);
    return p->pixels[y * p->width + x];
}

static void assert_colour_is_near(uint32_t colour, uint32_t expected) {
    for (int shift = 0; shift < 24; shift += 8)
        assert_between((double)(colour >> shift & 0xff) - (expected >> shift & 0xff), -5, 5);
}

static const char *probe(const char *file) {
    return shell("ffprobe -v error -count_frames -of csv=p=0 "
                 "-show_entries stream=codec_name,width,height,r_frame_rate,nb_read_frames 'file:%s'",
                 file)
        .out;
}

static void there_is_a_picture_for_every_vsync_and_the_jank_is_in_them(void **state) {
    (void)state;
    outcome run = shell(FILM "--duration 500ms --frames out/deep --report r.json --screenshot last.png");
    assert_int_equal(run.code, 0);
    assert_null(strchr(run.err, '\r'));
    assert_string_equal(shell("ls -A out/deep | wc -l").out, "30\n");
    assert_int_equal(shell("cmp last.png out/deep/frame-000029.png").code, 0);
    int repeats = 0;
    uint32_t before = 0;
    for (int i = 1; i < 30; i++) {
        g_autofree char *path = g_strdup_printf("out/deep/frame-%06d.png", i);
        uint32_t pixel = pixel_of(path, 5, 5);
        assert_true(pixel >> 8 == 0xc828 && pixel >= before);
        repeats += pixel == before;
        before = pixel;
    }
    assert_between(repeats, 5, 6);
    assert_int_equal(repeats, json_figure("r.json", "frames.dropped"));
    assert_int_equal(shell("test out/deep/frame-000014.png -ef out/deep/frame-000015.png").code, 0);
}

static void two_runs_give_the_same_bytes_and_watching_changes_no_report(void **state) {
    (void)state;
    outcome run = shell("run() { " FILM "--duration 500ms \"$@\"; };"
                        "run --report plain.json && run --report hud.json --hud --frames hud &&"
                        "run --report a.json --frames a --video a.mp4 --trace a.trace &&"
                        "run --frames b --video b.mp4 --trace b.trace &&"
                        "diff -r a b && cmp a.mp4 b.mp4 && cmp a.trace b.trace &&"
                        "cmp plain.json a.json && cmp plain.json hud.json &&"
                        "! cmp -s a/frame-000009.png hud/frame-000009.png");
    assert_string_equal(run.out, "");
    assert_int_equal(run.code, 0);
}

static void new_frames_replace_old_ones_and_nothing_else(void **state) {
    (void)state;
    write_file("out/notes.txt", "mine");
    write_file("out/frame-1.png", "mine");
    assert_int_equal(shell(FILM "--frames out --duration 500ms && " FILM "--frames out --duration 40ms").code,
                     0);
    const char *listing = "frame-000000.png\nframe-000001.png\nframe-1.png\nnotes.txt\n";
    assert_string_equal(shell("LC_ALL=C ls -A out").out, listing);

    write_file("out/frame-000001.png", "the user's own, and long enough to hold the mark of a maker");
    outcome run = shell(FILM "--frames out --duration 1s");
    assert_string_equal(run.err, "frameloop: cannot write out/frame-000001.png: frameloop did not make it; "
                                 "move it, or choose another folder\n");
    assert_int_equal(run.code, 2);
    assert_string_equal(shell("LC_ALL=C ls -A out").out, listing);
}

static void each_format_takes_odd_sizes_fractional_rates_and_any_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"-a b:中 %d.mp4", "h264,64,48,2997/100,14\n"},
        {"pipe:1.WEBM", "vp9,64,48,2997/100,14\n"},
        {"-y.gif", "gif,63,47,"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell(FILM "--viewport 63x47 --hz 29.97 --duration 500ms --video '%s'", cases[i][0]);
        assert_int_equal(run.code, 0);
        assert_contains(probe(cases[i][0]), cases[i][1]);
        shell("ffmpeg -v error -i 'file:%s' -update 1 -y last.png", cases[i][0]);
        assert_colour_is_near(pixel_of("last.png", 62, 46), 0xc8280c);
    }
}

static void a_fast_gif_keeps_every_picture_and_says_that_it_is_slower(void **state) {
    (void)state;
    assert_contains(shell(FILM "--duration 500ms --video a.gif").err, "plays at 83% speed");
    assert_string_equal(probe("a.gif"), "gif,64,48,50/1,30\n");
}

static void a_video_keeps_its_size_through_a_resize(void **state) {
    (void)state;
    write_file("in.jsonl", "{\"at_ms\":50,\"type\":\"resize\",\"width\":256,\"height\":96}");
    assert_int_equal(shell(FILM "--duration 200ms --input in.jsonl --video a.mp4 --frames out").code, 0);
    assert_string_equal(probe("a.mp4"), "h264,64,48,60/1,12\n");
    assert_string_equal(probe("out/frame-000011.png"), "png,256,96,25/1,1\n");
    shell("ffmpeg -v error -i a.mp4 -update 1 last.png");
    assert_colour_is_near(pixel_of("last.png", 60, 10), 0xc8280b);
    assert_colour_is_near(pixel_of("last.png", 60, 40), 0x333333);
}

static void a_long_sleep_is_cut_and_a_short_run_has_a_picture(void **state) {
    (void)state;
    write_file("day.js", "setTimeout(() => {}, 864e5)");
    assert_contains(shell("frameloop run day.js --hz 10 --frames day " SMALL).err, "stays for over 10 s");
    assert_between(g_ascii_strtod(shell("ls day | wc -l").out, NULL), 100, 101);
    write_file("nap.js", "setTimeout(() => {}, 3050)");
    assert_string_equal(shell("frameloop run nap.js --hz 10 --frames nap " SMALL "&& ls nap | wc -l").out,
                        "30\n");
    assert_string_equal(shell(FILM "--duration 1ms --frames short && ls short").out, "frame-000000.png\n");
}

static void wrong_usage_is_refused_before_anything_runs(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", "--video a.avi", "must end in .mp4, .webm or .gif"},
        {"", "--video none/a.mp4", "cannot write none/a.mp4: No such file"},
        {"", "--frames page.html", "cannot write page.html: Not a directory"},
        {"", "--frames out --profile node", "node draws no frames"},
        {"", "--trace same --report ./same", "two outputs"},
        {"PATH=/none", "--frames out --video a.mp4", "needs the program ffmpeg"},
    };
    write_file("say.js", "console.log('ran')");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome run = shell("%s '%s' run say.js %s", cases[i][0], FRAMELOOP, cases[i][1]);
        assert_contains(run.err, cases[i][2]);
        assert_string_equal(run.out, "");
        assert_int_equal(run.code, 2);
    }
    assert_string_equal(shell("ls -A").out, "page.html\nsay.js\n");
}

static void a_dying_ffmpeg_damages_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"#!/bin/sh\necho half >&3; echo 'Unknown encoder' >&2; exit 1", "ffmpeg failed: Unknown encoder\n"},
        {"#!/bin/sh\necho half >&3; head -c 99 >/dev/null; kill -KILL $$", "ffmpeg died: Killed\n"},
        {"#!/bin/sh\necho half >&3", "ffmpeg ended early\n"},
    };
    write_file("out/a.mp4", "old");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("bin/ffmpeg", cases[i][0]);
        outcome run = shell("chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH " FILM
                            "--duration 5s --video out/a.mp4 --frames out");
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(run.code, 2);
        assert_string_equal(shell("ls -A out; cat out/a.mp4").out, "a.mp4\nold");
    }
}

/* As a terminal does, the signal goes to the command's whole group. */
static void ctrl_c_yields_the_outputs_so_far(void **state) {
    (void)state;
    shell("mkfifo said; setsid " FILM "--duration 1h --video a.mp4 --frames out --trace t.json 2>said &"
          "{ read line; kill -INT -$!; cat; } <said; wait");
    g_autofree char *expected = g_strconcat("h264,64,48,60/1,", shell("ls -A out | wc -l").out, NULL);
    assert_string_equal(probe("a.mp4"), expected);
    assert_true(g_file_test("out/frame-000099.png", G_FILE_TEST_EXISTS));
    assert_int_equal(json_figure("t.json", "traceEvents.0.pid"), 1);
}

static void links_are_followed_and_standard_output_is_written_to(void **state) {
    (void)state;
    outcome run =
        shell("mkdir far; ln -s far/new.json link; ln -s /dev/stdout out.mp4;" FILM
              "--duration 100ms --trace link --video out.mp4 | cat >a.mp4; test -L link -a -L out.mp4");
    assert_int_equal(run.code, 0);
    assert_int_equal(json_figure("far/new.json", "traceEvents.0.pid"), 1);
    assert_string_equal(probe("a.mp4"), "h264,64,48,60/1,6\n");
}

static void a_terminal_gets_a_progress_bar_that_makes_way_for_logs(void **state) {
    (void)state;
    const char *screen = shell("TERM=xterm script -qc '" FILM "--duration 2s --frames out' /dev/null").out;
    assert_contains(screen, "[........................]   0%  0.0 s filmed");
    assert_contains(screen, "\r\033[Kunder way");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_afresh, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(there_is_a_picture_for_every_vsync_and_the_jank_is_in_them),
        TEST(two_runs_give_the_same_bytes_and_watching_changes_no_report),
        TEST(new_frames_replace_old_ones_and_nothing_else),
        TEST(each_format_takes_odd_sizes_fractional_rates_and_any_name),
        TEST(a_fast_gif_keeps_every_picture_and_says_that_it_is_slower),
        TEST(a_video_keeps_its_size_through_a_resize),
        TEST(a_long_sleep_is_cut_and_a_short_run_has_a_picture),
        TEST(wrong_usage_is_refused_before_anything_runs),
        TEST(a_dying_ffmpeg_damages_nothing),
        TEST(ctrl_c_yields_the_outputs_so_far),
        TEST(links_are_followed_and_standard_output_is_written_to),
        TEST(a_terminal_gets_a_progress_bar_that_makes_way_for_logs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
