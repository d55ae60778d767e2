/* The lives of animations' objects, and misuse. tests/cases has the comparisons with Chromium. */
#include "script/harness.h"

#include <string.h>

#define PAGE                                                                                  \
    "<!doctype html><style>div { position: relative; left: 0; width: 9px; height: 9px }"      \
    "@keyframes k { to { left: 9px; opacity: 0 } } @keyframes s { to { scale: 2 } }"          \
    ".p::before { content: ''; animation: s 30ms 2 }</style><div id=box></div><script>"       \
    "const slide = {left: ['0px', '9px']}, frame = () => new Promise(requestAnimationFrame);" \
    "const add = () => document.body.appendChild(document.createElement('div'));"             \
    "function collect() { for (let i = 0; i < 30000; i++) { const o = {}; o.o = o; } }"

static run_result run_page(run_options options, const char *html) {
    options.name = "main.html";
    return run_with(options, html);
}

static void an_object_that_nothing_refers_to_still_gets_its_events(void **state) {
    (void)state;
    assert_page_prints(
        PAGE "document.createElement('p').animate(slide, 100).onfinish ="
             "  e => console.log(e.type, e.target.effect.target.tagName);"
             "box.animate({opacity: [0, 1]}, 200).finished.then(a => console.log(a.playState));"
             "{ const gone = add(); gone.style.animation = 'k 1s';"
             "  gone.onanimationcancel = e => console.log(e.type);"
             "  gone.onanimationstart = e => e.target.remove(); }"
             "(async () => { for (let i = 0; i < 4; i++) { collect(); await frame(); } })()</script>",
        "animationcancel|finish P|finished");
}

static void an_element_keeps_the_objects_that_it_can_still_give(void **state) {
    (void)state;
    assert_page_prints(
        PAGE "box.style.animation = 'k 1s paused'; box.getAnimations()[0].mark = 1;"
             "Object.assign(box.animate(slide, {fill: 'both'}), {mark: 2,"
             "  onremove: e => console.log('removed', e.target.mark)});"
             "setTimeout(() => { collect(); console.log(box.getAnimations().map(a => a.mark).join());"
             "  box.animate(slide, {fill: 'both'}); }, 200)</script>",
        "1,2|removed 2");
}

static size_t readings[2], reading_count;

static void read_memory(const char *line) {
    (void)line;
    readings[reading_count++ % 2] = test_bytes_in_use();
}

static void dropped_animations_hold_no_memory(void **state) {
    (void)state;
    run_result result = run_page(
        (run_options){.on_log = read_memory}, PAGE
        "(async () => { for (let i = 1; i <= 900; i++) {"
        "  const d = add(); d.className = 'p'; d.style.cssText = 'animation: k 1s; transition: width 1s';"
        "  d.offsetWidth; d.style.width = '1px'; d.getAnimations().forEach(a => a.oncancel = () => d);"
        "  d.animate(slide, {duration: 9, iterations: Infinity}).finished.then(() => d);"
        "  d.animate({rotate: '9deg'}, {duration: 9, fill: 'both'}).onremove = () => d;"
        "  box.animate(slide, {duration: 9, fill: 'both'});"
        "  await frame(); d.remove();"
        "  if (i == 300 || i == 900) { collect(); console.log(i); } } })()</script>");
    assert_int_equal(reading_count, 2);
    assert_string_equal(result.pending, "");
    assert_true(readings[1] < readings[0] + 400000);
}

static void what_cannot_be_animated_is_reported_once(void **state) {
    (void)state;
    run_result result =
        run_page((run_options){0},
                 PAGE "for (const i of [1, 2]) box.animate({display: 'none', left: 'far', 'z-index': 1,"
                      "  top: '1px'}, 10).onfinish = () => console.log(i)</script>");
    assert_string_equal(result.out, "1|2");
    assert_contains(result.notices, "main.html:1: animating display is not supported");
    assert_contains(result.notices, "value for left is invalid");
    assert_contains(result.notices, "camel case");
    assert_null(strstr(strstr(result.notices, "display") + 1, "display"));
}

static void firefox_starts_a_flushed_transition_a_frame_later(void **state) {
    (void)state;
    const char *html = PAGE "box.ontransitionrun = box.ontransitionstart = e => console.log(e.type);"
                            "setTimeout(async () => { box.style.cssText = 'transition: left 1s; left: 9px';"
                            "  box.offsetLeft; await frame(); console.log('frame'); }, 100)</script>";
    assert_string_equal(run_page((run_options){.profile = "firefox"}, html).out,
                        "transitionrun|frame|transitionstart");
    assert_string_equal(run_page((run_options){0}, html).out, "transitionrun|transitionstart|frame");
}

/* Whatever was done, cancelling everything leaves plain styles. */
static const char random_use[] = PAGE
    "const pick = (...all) => all[Math.floor(Math.random() * all.length)];"
    "const boxes = [box, add(), add(), add()], some = () => pick(...boxes), all = [new Animation];"
    "const number = () => pick(0, 1, -1, 0.5, 20, 50, -30, 1e30, 1e308, -1e308, 1e-320, Infinity, NaN);"
    "const keyframes = () => pick(slide, null, {opacity: [0, 1, 0]}, {color: 'red', fontSize: '3em'},"
    "  {transform: ['scale(0) skew(90deg)', 'rotate3d(0, 0, 0, 1e30deg)', 'perspective(0) "
    "translate(1e30%)']},"
    "  [{boxShadow: '1px 1px red', offset: 1}, {zIndex: 1e30, scale: 3, offset: 1}]);"
    "const timing = () => ({duration: pick(0, 40, 40, number()), delay: pick(0, number()),"
    "  endDelay: pick(0, 0, number()), iterations: pick(1, number()), iterationStart: pick(0, 0, number()),"
    "  fill: pick('none', 'both'), direction: pick('normal', 'alternate-reverse'), composite: "
    "pick('replace', 'add',"
    "  'accumulate', 'replace'), easing: pick('ease', 'steps(2)', 'cubic-bezier(0, -1e30, 1, 9)', 'linear(0, "
    "5 0%, 1)'),"
    "  pseudoElement: pick(null, null, '::before')});"
    "const actions = [() => all.push(some().animate(keyframes(), timing())),"
    "  a => a[pick('play', 'play', 'pause', 'reverse', 'finish', 'cancel', 'persist', 'commitStyles')](),"
    "  a => a[pick('currentTime', 'startTime', 'playbackRate')] = number(), a => "
    "a.updatePlaybackRate(number()),"
    "  a => a.effect = pick(null, pick(...all).effect), a => a.effect.target = pick(null, some()),"
    "  a => a.effect.updateTiming(timing()), a => a.effect.setKeyframes(keyframes()), a => "
    "a.effect.getKeyframes(),"
    "  a => a[pick('ready', 'finished')].then(act, act), a => a[pick('onfinish', 'oncancel', 'onremove')] = "
    "act,"
    "  () => all.push(...document.getAnimations().slice(0, 3)), () => all.length > 9 && all.splice(0, 5),"
    "  () => some().style.animation = pick('', 'k 40ms', 's 30ms infinite, k 1s paused', 'k 1e30s -1e30s, k "
    "0s both'),"
    "  () => some().style.transition = pick('none', 'all 50ms', 'left 1e30s, color 0s 30ms'),"
    "  () => Object.assign(some().style, pick({left: '9%', opacity: 0.5}, {left: 0, opacity: 1, color: "
    "'blue'})),"
    "  () => some().style.display = pick('', '', 'none', 'inline'), () => some().classList.toggle('p'),"
    "  () => pick(document.body, some()).append(some()), () => some().remove(), () => "
    "document.body.append(some()),"
    "  () => some().offsetLeft, () => document.elementFromPoint(9, 9)];"
    "let budget = 4000;"
    "function act() { try { if (budget-- > 0) pick(...actions)(pick(...all)); } catch {} }"
    "for (const b of boxes) b.ontransitionend = b.onanimationstart = b.ontransitioncancel = act;"
    "(async () => {"
    "  while (budget > 0) { for (let i = 0; i < 12; i++) act(); await pick(frame, () => new "
    "Promise(setTimeout))(); }"
    "  for (const b of boxes) { b.remove(); b.style.cssText = b.className = ''; }"
    "  document.body.append(...boxes); document.getAnimations().forEach(a => a.cancel()); await frame();"
    "  console.log(...new Set(boxes.map(b => ['left', 'opacity', 'color', 'transform'].map("
    "    name => getComputedStyle(b)[name]).join())));"
    "})()</script>";

static void random_use_leaves_nothing_behind(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        run_result result = run_page((run_options){.seed = seed, .duration = FL_MS(20000)}, random_use);
        assert_string_equal(result.err, "");
        assert_string_equal(result.out, "0px,1,rgb(0, 0, 0),none");
    }
}

static void a_getter_of_then_does_not_run_in_the_middle_of_styling(void **state) {
    (void)state;
    assert_page_prints(PAGE
                       "const both = [box, add()]; both.forEach(each => each.style.animation = 'k 1s');"
                       "const [first, second] = document.getAnimations(); second.ready;"
                       "Object.defineProperty(second, 'then', {get() {"
                       "  document.body.innerHTML = ''; document.body.offsetTop; console.log('then'); }});"
                       "first.ready.then(() => { both[1].style.animationPlayState = 'paused';"
                       "  document.body.offsetTop; console.log('styled'); })</script>",
                       "styled|then");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_that_nothing_refers_to_still_gets_its_events),
        cmocka_unit_test(an_element_keeps_the_objects_that_it_can_still_give),
        cmocka_unit_test(dropped_animations_hold_no_memory),
        cmocka_unit_test(what_cannot_be_animated_is_reported_once),
        cmocka_unit_test(firefox_starts_a_flushed_transition_a_frame_later),
        cmocka_unit_test(random_use_leaves_nothing_behind),
        cmocka_unit_test(a_getter_of_then_does_not_run_in_the_middle_of_styling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
