/* The vsync grid, and the meter that fits it to a display. */
#include "page.h"

TEST(a_vsync_is_the_latest_from_its_own_nanosecond_on) {
    const fl_vsync_grid grid = {.origin = -12345, .origin_index = 7, .period_ns = 1e9 / 59.94};
    for (int64_t index = -3; index < 1000000000; index += index < 100 ? 1 : index / 2) {
        fl_time time = fl_vsync_time(&grid, index);
        assert_int_equal(fl_vsync_latest(&grid, time), index);
        assert_int_equal(fl_vsync_latest(&grid, time - 1), index - 1);
    }
}

TEST(a_change_of_rate_neither_skips_nor_repeats_a_number) {
    const fl_vsync_grid slow = {.period_ns = 1e9};
    fl_vsync_grid fast = fl_vsync_at_rate(&slow, FL_MS(2500), 1000);
    assert_int_equal(fl_vsync_latest(&fast, FL_MS(2500)), 2);
    assert_float_equal(fl_vsync_hz(&fast), 1000, 0.001);
}

typedef struct {
    double hz;
    bool locked;
    int slips; /* after the first 20 s: vsyncs of the display or of our grid that got no frame */
} pacing;

/* Presents a frame at each vsync of our grid for five minutes. A present blocks until the display's next
 * vsync, and returns up to 0.4 ms after it; with a `display_hz` of 0 it returns at once. */
static pacing pace(double assumed_hz, double display_hz, fl_time display_phase) {
    fl_vsync_grid grid = {.period_ns = 1e9 / assumed_hz};
    const fl_vsync_grid display = {.origin = display_phase, .period_ns = display_hz ? 1e9 / display_hz : 1};
    fl_vsync_meter meter = {0};
    uint64_t seed = 1;
    pacing result = {0};
    int64_t last_index = 0, last_shown = 0;
    for (fl_time now = 0; now < FL_SECONDS(300);) {
        now = fl_later(now, fl_vsync_time(&grid, last_index + 1));
        int64_t index = fl_vsync_latest(&grid, now);
        fl_time called = now + FL_MS(1) + test_random(&seed, FL_US(500));
        int64_t shown = fl_vsync_latest(&display, called) + 1;
        now = fl_vsync_time(&display, shown) + test_random(&seed, FL_US(400));
        fl_vsync_meter_add(&meter, &grid, index, called, now);
        result.slips += now > FL_SECONDS(20) && (index != last_index + 1 || shown != last_shown + 1);
        last_index = index;
        last_shown = shown;
    }
    result.hz = fl_vsync_hz(&grid);
    result.locked = meter.locked;
    return result;
}

static void expect_to_follow(double assumed_hz, double display_hz) {
    for (fl_time phase = 0; phase < FL_MS(17); phase += FL_US(250)) {
        pacing result = pace(assumed_hz, display_hz, phase);
        assert_true(result.locked);
        assert_float_equal(result.hz, display_hz, (display_hz * 0.0003));
        assert_int_equal(result.slips, 0);
    }
}

TEST(a_display_of_59_94_hz_reported_as_59_is_followed_with_no_slip) {
    expect_to_follow(59, 59.94);
}

TEST(a_display_of_59_94_hz_reported_as_60_is_followed_with_no_slip) {
    expect_to_follow(60, 59.94);
}

TEST(a_display_reported_as_0_is_found_from_the_default_rate) {
    test_page *page = page_open(&(fl_loop_options){.refresh_hz = 0}, "");
    fl_vsync_grid grid = fl_loop_vsync(page_loop(page));
    page_close(page, "");
    expect_to_follow(fl_vsync_hz(&grid), 59.94);
    expect_to_follow(fl_vsync_hz(&grid), 50);
    expect_to_follow(fl_vsync_hz(&grid), 75);
    expect_to_follow(fl_vsync_hz(&grid), 144);
}

TEST(presents_that_return_at_once_leave_the_grid_alone) {
    pacing result = pace(60, 0, 0);
    assert_false(result.locked);
    assert_float_equal(result.hz, 60, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vsync_is_the_latest_from_its_own_nanosecond_on),
        cmocka_unit_test(a_change_of_rate_neither_skips_nor_repeats_a_number),
        cmocka_unit_test(a_display_of_59_94_hz_reported_as_59_is_followed_with_no_slip),
        cmocka_unit_test(a_display_of_59_94_hz_reported_as_60_is_followed_with_no_slip),
        cmocka_unit_test(a_display_reported_as_0_is_found_from_the_default_rate),
        cmocka_unit_test(presents_that_return_at_once_leave_the_grid_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
