/* The order in which listeners are called. */
#include "render/page.h"

typedef struct listener {
    const char *name;
    void (*then)(fl_dom_event *event, struct listener *self);
    struct listener *other;
    page *page;
    fl_target *target;
    int releases;
    bool capture, once, passive;
} listener;

static void handle(fl_dom_event *event, void *data) {
    listener *self = data;
    assert_ptr_equal(event->current_target, self->target);
    page_log(self->page, "%s%d", self->name, (int)event->phase);
    if (self->then)
        self->then(event, self);
}

static void count_release(void *data) {
    ((listener *)data)->releases++;
}

static fl_listener described(listener *l) {
    return (fl_listener){"click", handle, l, count_release, l->capture, l->once, l->passive, NULL, 0};
}

static void add(page *p, fl_target *target, listener *l) {
    l->page = p;
    l->target = target;
    fl_listener description = described(l);
    assert_int_equal(fl_target_add_listener(target, &description), FL_OK);
}

static fl_target *add_button(page *p) {
    return fl_node_target(page_add(p->body, "height: 50px"));
}

/* As dispatchEvent() from a script. */
static bool dispatch(page *p, fl_target *target, fl_dom_event event) {
    event.type = "click";
    return fl_dispatch(p->loop, (fl_target *[]){target, p->window}, 2, &event);
}

/* The listeners are static, since the page that releases them outlives each test's function. In the logs, 1
 * is the capturing phase, 2 the target and 3 bubbling. */

static void an_event_is_captured_down_the_tree_and_bubbles_up(void **state) {
    static listener down[] = {{.name = "window"}, {.name = "body"}, {.name = "capture"}};
    static listener up[] = {{.name = "window"}, {.name = "body"}, {.name = "plain"}};
    page *p = *state;
    fl_target *targets[] = {p->window, fl_node_target(p->body), add_button(p)};
    for (size_t i = 0; i < 3; i++) {
        down[i].capture = true;
        add(p, targets[i], &up[i]);
        add(p, targets[i], &down[i]);
        add(p, targets[i], &down[i]); /* the same again, which counts once */
    }
    page_click(p, 5, 5);
    assert_log(p, "window1 body1 capture2 plain2 body3 window3");
    dispatch(p, targets[2], (fl_dom_event){.bubbles = false});
    assert_log(p, "window1 capture2 plain2");
}

static void stop(fl_dom_event *event, listener *self) {
    (void)self;
    event->stop_propagation = true;
}

static void stop_immediately(fl_dom_event *event, listener *self) {
    (void)self;
    event->stop_immediately = true;
}

static void stop_the_loop(fl_dom_event *event, listener *self) {
    (void)event;
    fl_loop_stop(self->page->loop, FL_OK);
}

static void stopping_spares_the_same_target_unless_it_is_immediate(void **state) {
    static listener a = {.name = "a", .then = stop}, b = {.name = "b"}, outer = {.name = "outer"};
    page *p = *state;
    fl_target *button = add_button(p);
    add(p, button, &a);
    add(p, button, &b);
    add(p, p->window, &outer);
    page_click(p, 5, 5);
    assert_log(p, "a2 b2");
    a.then = stop_immediately;
    page_click(p, 5, 5);
    assert_log(p, "a2");
    a.then = stop_the_loop;
    page_click(p, 5, 5);
    assert_log(p, "a2");
}

static void dispatch_again(fl_dom_event *event, listener *self) {
    (void)event;
    assert_int_equal(self->releases, 0);
    dispatch(self->page, self->target, (fl_dom_event){0});
}

static void a_once_listener_is_gone_before_it_is_called(void **state) {
    static listener once = {.name = "once", .then = dispatch_again, .once = true}, plain = {.name = "plain"};
    page *p = *state;
    fl_target *button = add_button(p);
    add(p, button, &once);
    add(p, button, &plain);
    page_click(p, 5, 5);
    assert_log(p, "once2 plain2 plain2");
    assert_int_equal(once.releases, 1);
}

static void remove_other(fl_dom_event *event, listener *self) {
    fl_listener description = described(self->other);
    fl_target_remove_listener(event->current_target, &description);
}

static void add_other(fl_dom_event *event, listener *self) {
    add(self->page, event->current_target, self->other);
}

static void listeners_removed_or_added_during_dispatch_are_not_called(void **state) {
    static listener l[] = {{.name = "a", .then = remove_other, .other = &l[1]},
                           {.name = "b"},
                           {.name = "c", .then = remove_other, .other = &l[0]},
                           {.name = "d", .then = remove_other, .other = &l[3]},
                           {.name = "e", .then = add_other, .other = &l[1]}};
    page *p = *state;
    fl_target *button = add_button(p);
    for (size_t i = 0; i < FL_COUNT_OF(l); i++)
        add(p, button, &l[i]);
    page_click(p, 5, 5);
    assert_log(p, "a2 c2 d2 e2");
    page_click(p, 5, 5);
    assert_log(p, "c2 e2 b2");
}

static void empty_the_body(fl_dom_event *event, listener *self) {
    (void)event;
    fl_node_set_text(self->page->body, "");
}

static void the_path_holds_when_a_listener_removes_its_nodes(void **state) {
    static listener outer = {.name = "outer", .then = empty_the_body, .capture = true};
    static listener inner = {.name = "inner"}, body = {.name = "body"};
    page *p = *state;
    add(p, p->window, &outer);
    add(p, add_button(p), &inner);
    add(p, fl_node_target(p->body), &body);
    page_click(p, 5, 5);
    assert_log(p, "outer1 inner2 body3");
    assert_int_equal(inner.releases, 1);
}

static void log_microtask(fl_loop *loop, void *data) {
    (void)loop;
    const listener *self = data;
    page_log(self->page, "m%s", self->name);
}

static void queue_microtask(fl_dom_event *event, listener *self) {
    (void)event;
    fl_queue_microtask(self->page->loop, log_microtask, self);
}

static void microtasks_run_between_listeners_only_for_real_input(void **state) {
    static listener a = {.name = "A", .then = queue_microtask}, b = {.name = "B", .then = queue_microtask};
    page *p = *state;
    fl_target *button = add_button(p);
    add(p, button, &a);
    add(p, button, &b);
    page_click(p, 5, 5);
    assert_log(p, "A2 mA B2 mB");
    dispatch(p, button, (fl_dom_event){0});
    page_settle(p);
    assert_log(p, "A2 B2 mA mB");
}

static void prevent(fl_dom_event *event, listener *self) {
    (void)self;
    fl_dom_event_prevent_default(event);
}

static void only_an_active_listener_can_cancel_a_cancelable_event(void **state) {
    static listener passive = {.name = "p", .then = prevent, .passive = true};
    static listener active = {.name = "a", .then = prevent};
    page *p = *state;
    fl_target *button = add_button(p);
    add(p, button, &passive);
    assert_true(dispatch(p, button, (fl_dom_event){.cancelable = true}));
    add(p, button, &active);
    assert_true(dispatch(p, button, (fl_dom_event){.cancelable = false}));
    assert_false(dispatch(p, button, (fl_dom_event){.cancelable = true}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BARE_PAGE_TEST(an_event_is_captured_down_the_tree_and_bubbles_up),
        BARE_PAGE_TEST(stopping_spares_the_same_target_unless_it_is_immediate),
        BARE_PAGE_TEST(a_once_listener_is_gone_before_it_is_called),
        BARE_PAGE_TEST(listeners_removed_or_added_during_dispatch_are_not_called),
        BARE_PAGE_TEST(the_path_holds_when_a_listener_removes_its_nodes),
        BARE_PAGE_TEST(microtasks_run_between_listeners_only_for_real_input),
        BARE_PAGE_TEST(only_an_active_listener_can_cancel_a_cancelable_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
