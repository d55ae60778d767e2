/* fl_map against a plain array. */
#include "page.h"

enum { KEYS = 200 };

static void compare_with_an_array(uint64_t seed, uint64_t stride) {
    fl_map map = {0};
    uint64_t values[KEYS] = {0};
    uint32_t keys = 1 + test_random(&seed, KEYS);
    for (int step = 0; step < 600; step++) {
        uint32_t key = test_random(&seed, keys);
        values[key] = test_random(&seed, 3) ? 1 + test_random(&seed, 1000) : 0;
        if (values[key])
            assert_true(fl_map_put(&map, key * stride, values[key]));
        else
            fl_map_remove(&map, key * stride);
        size_t count = 0;
        for (key = 0; key < keys; key++) {
            assert_int_equal(fl_map_get(&map, key * stride), values[key]);
            count += values[key] != 0;
        }
        assert_int_equal(map.count, count);
    }
    fl_map_release(&map);
}

TEST(a_map_holds_what_was_put_and_not_removed) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        compare_with_an_array(seed, 1);
        compare_with_an_array(seed, FL_MS(1));
        compare_with_an_array(seed, (uint64_t)1 << 56);
    }
}

TEST(an_array_that_cannot_grow_is_unchanged) {
    FL_ARRAY(uint64_t) array = {0};
    assert_false(FL_RESERVE(array, SIZE_MAX / 4));
    assert_null(array.items);
    assert_int_equal(array.capacity, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_holds_what_was_put_and_not_removed),
        cmocka_unit_test(an_array_that_cannot_grow_is_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
