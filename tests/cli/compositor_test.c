/* What the report says of animations while the page is blocked. */
#include "cli/command.h"

static const char blocked_page[] =
    "<!doctype html><style>"
    "div { position: relative; width: 20px; height: 20px; background: red; animation: 2s linear }"
    "#moved { animation-name: move } @keyframes move { to { transform: translateX(600px) } }"
    "#placed { animation-name: place } @keyframes place { from { left: 0 } to { left: 600px } }"
    "</style><div id=moved></div><div id=placed></div>"
    "<script>setTimeout(() => { for (const end = performance.now() + 500; performance.now() < end;); }, 700)"
    "</script>";

static void a_transform_animation_outlives_a_blocked_page_and_one_of_left_freezes(void **state) {
    (void)state;
    assert_int_equal(
        shell("echo '%s' > page.html && frameloop run page.html --hz 60 --report out.json", blocked_page)
            .code,
        0);
    assert_int_equal(json_figure("out.json", "animations.#moved.repeated"), 0);
    assert_in_range(json_figure("out.json", "animations.#moved.updates"), 119, 122);
    assert_true(json_figure("out.json", "animations.#moved.error_ms.max") < 0.01);
    assert_in_range(json_figure("out.json", "animations.#placed.repeated"), 29, 31);
    assert_string_equal(shell("grep -o 'driver.*' out.json | tr -d '\", ' | sort | xargs").out,
                        "driver:compositor driver:css\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_animation_outlives_a_blocked_page_and_one_of_left_freezes),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
