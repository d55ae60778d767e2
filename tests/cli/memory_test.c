/* A long run holds no more memory than a shorter one, once the report's lists have reached their caps. */
#include "cli/command.h"

#include <sys/resource.h>

/* Every kind of animation, with a new element and a jank five times a second. */
static const char page[] =
    "<style>@keyframes slide { to { transform: translateX(99px); width: 30px } }"
    "div { width: 9px; height: 9px; background: teal; transition: margin .3s }"
    "#css { animation: slide 1s infinite alternate }</style>"
    "<div id=css></div><canvas id=art width=20 height=20></canvas><p id=list></p><script>"
    "const pen = art.getContext('2d'), observers = [ResizeObserver, IntersectionObserver].map("
    "  (Observer) => new Observer(() => {}));"
    "requestAnimationFrame(function draw(time) {"
    "  pen.clearRect(0, 0, 20, 20); pen.fillRect(time % 20, 0, 2, 2);"
    "  requestAnimationFrame(draw);"
    "});"
    "setInterval(() => {"
    "  const box = list.appendChild(document.createElement('div'));"
    "  box.id = 'box' + performance.now(); box.offsetTop; box.style.marginLeft = '9px';"
    "  box.animate({opacity: [0, 1]}, 300); box.addEventListener('transitionend', () => {});"
    "  for (const observer of observers) observer.observe(box);"
    "  setTimeout(() => { for (const observer of observers) observer.unobserve(box); box.remove() }, 500);"
    "  frameloop.work(170);"
    "}, 200);"
    "</script>";

/* The most that any command so far has held. */
static double peak_kib_after(const char *duration) {
    assert_int_equal(shell("frameloop run page.html --hz 15 --duration %s --report r.json", duration).code,
                     0);
    struct rusage used;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &used), 0);
    return (double)used.ru_maxrss;
}

static void an_hour_of_animation_and_jank_holds_memory_flat(void **state) {
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); /* they keep what is freed */
#endif
    write_file("page.html", page);
    double early = peak_kib_after("35min");
    assert_true(json_figure("r.json", "janks.9999.dropped") > 0);
    assert_true(json_figure("r.json", "animations_omitted") > 0);
    assert_between(peak_kib_after("1h") - early, 0, 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_hour_of_animation_and_jank_holds_memory_flat)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
