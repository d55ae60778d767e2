#include "with_script/step/board.h"

#include "with_script/step/parts.h"
#include "with_script/step/words.h"

#include <frameloop/dom.h>

#include <math.h>

enum { MARGIN = 12 };

struct board {
    fl_loop *loop;
    fl_document *document;
    float zoom;    /* the window's CSS pixels to one of the document's */
    fl_rect track; /* of the scrub bar */
};

static fl_viewport fit(board *b, fl_viewport size) {
    b->zoom = fmaxf(fminf(size.width / BOARD_WIDTH, size.height / BOARD_HEIGHT), 0.1F);
    return (fl_viewport){size.width / b->zoom, size.height / b->zoom, size.scale * b->zoom};
}

fl_status board_create(fl_viewport size, board **created) {
    board *b = *created = g_new0(board, 1);
    fl_viewport viewport = fit(b, size);
    fl_status status = fl_loop_create(NULL, &b->loop);
    if (status == FL_OK)
        status = fl_document_create(b->loop, &viewport, &b->document);
    if (status == FL_OK)
        fl_node_set_text(fl_node_add_element(fl_document_head(b->document), "style", NULL), board_style);
    else
        g_clear_pointer(created, board_destroy);
    return status;
}

void board_destroy(board *b) {
    if (!b)
        return;
    fl_document_destroy(b->document);
    fl_loop_destroy(b->loop);
    g_free(b);
}

void board_resize(board *b, fl_viewport size) {
    fl_document_send_input(b->document, &(fl_input){.type = FL_INPUT_RESIZE, .viewport = fit(b, size)});
    fl_loop_run(b->loop);
}

typedef struct {
    player *player;
    panel panes[PANE_COUNT]; /* that of PANE_NONE is the page's */
} layout;

static void add_panel(layout *l, fl_node *parent, pane which) {
    static const char *const looks[PANE_COUNT][2] = {
        [PANE_NONE] = {"panel page", "Page"},
        [PANE_SOURCE] = {"panel source", "Source"},
        [PANE_CONSOLE] = {"panel console", "Console"},
        [PANE_STACK] = {"panel stack", "Call stack"},
        [PANE_TICKS] = {"panel tick", "nextTick queue"},
        [PANE_MICROTASKS] = {"panel micro", "Microtask queue"},
        [PANE_TASKS] = {"panel task", "Task queues"},
        [PANE_WAITING] = {"panel wait", "Timers and I/O"},
        [PANE_FRAME_CALLBACKS] = {"panel frame", "rAF callbacks"},
        [PANE_IDLE_CALLBACKS] = {"panel idle", "Idle callbacks"},
    };
    panel *made = &l->panes[which];
    made->frame = add_box(parent, looks[which][0]);
    made->title = add_box(made->frame, "title");
    add_text(made->title, "name", looks[which][1]);
    made->body = add_box(made->frame, "body");
    made->scroll = &l->player->scrolls[which];
    g_autofree char *number = g_strdup_printf("%d", (int)which);
    if (made->frame)
        fl_node_set_attribute(made->frame, "data-pane", number);
}

static void add_queue_panels(layout *l, fl_node *parent) {
    const take *t = l->player->take;
    fl_node *upper = add_box(parent, t->reel ? "row" : "row tall"), *lower = add_box(parent, "row");
    add_panel(l, upper, PANE_STACK);
    if (take_is_node(t))
        add_panel(l, upper, PANE_TICKS);
    add_panel(l, upper, PANE_MICROTASKS);
    if (take_is_node(t))
        add_panel(l, lower, PANE_WAITING);
    add_panel(l, take_is_node(t) ? lower : upper, PANE_TASKS);
    if (take_is_node(t))
        return;
    add_panel(l, lower, PANE_WAITING);
    fl_node *requests = t->reel ? add_box(lower, "pile") : lower;
    add_panel(l, requests, PANE_FRAME_CALLBACKS);
    add_panel(l, requests, PANE_IDLE_CALLBACKS);
    if (t->reel)
        add_panel(l, lower, PANE_NONE);
}

static void fill_panels(layout *l, const moment *m) {
    for (pane i = 0; i < PANE_COUNT; i++) /* all the reads first, for one layout */
        l->panes[i].room = fl_node_bounds(l->panes[i].body);
    for (pane i = 0; i < PANE_COUNT; i++) {
        const panel *in = &l->panes[i];
        if (!in->body)
            continue;
        if (i == PANE_NONE)
            draw_page(in, m, l->player->is_zoomed);
        else if (i == PANE_SOURCE)
            draw_source(in, m);
        else if (i == PANE_CONSOLE)
            draw_console(in, m);
        else if (i == PANE_STACK)
            draw_stack(in, m);
        else
            draw_queue(in, m, i);
    }
}

static void add_heading(fl_node *body, const player *p, const moment *m) {
    fl_node *heading = add_box(body, "heading");
    g_autofree char *name = g_path_get_basename(p->name);
    add_text(heading, "file", name);
    if (!m)
        return;
    add_text(heading, "tag", story_profile(p->take->story)->name);
    if (p->is_reloaded)
        add_text(heading, "tag news", "reloaded");
    fl_node *middle = add_box(heading, "middle");
    if (p->take->error)
        set_action(add_format(middle, "error", "✖ Step %zu%s: %s", p->take->error_stop + 1,
                              p->has_controls ? " (key E)" : "", p->take->error),
                   ACTION_ERROR);
    g_autofree char *time = words_for_time(m->step.time);
    add_format(heading, "figure", "time %s", time);
    add_format(heading, "figure", "step %zu of %zu", p->stop + 1, take_stop_count(p->take));
}

static void build_step(board *b, fl_node *body, player *p) {
    moment m = take_moment(p->take, p->stop);
    layout l = {.player = p};
    add_heading(body, p, &m);
    g_autofree char *sentence = words_for_moment(&m);
    add_text(add_box(body, "banner"), "sentence", sentence);
    fl_node *halves = add_box(body, "halves"), *left = add_box(halves, "left"),
            *right = add_box(halves, "right");
    add_panel(&l, left, PANE_SOURCE);
    add_panel(&l, left, PANE_CONSOLE);
    draw_diagram(right, &m);
    if (p->is_zoomed && p->take->reel)
        add_panel(&l, add_box(right, "row"), PANE_NONE);
    else
        add_queue_panels(&l, right);
    fl_node *track = draw_scrub_bar(body, p, fl_document_viewport(b->document).width - 4 * MARGIN);
    if (p->has_controls)
        draw_controls(body, p);
    b->track = fl_node_bounds(track);
    fill_panels(&l, &m);
}

static void build_notice(fl_node *body, const player *p) {
    add_heading(body, p, NULL);
    fl_node *notice = add_box(body, "notice");
    add_text(notice, p->problem ? "problem" : "large", p->problem ? p->problem : "Running the program…");
    add_text(notice, "faint",
             p->problem ? "Save the file to try again." : "Its steps appear when it has ended.");
}

fl_status board_draw(board *b, player *p, fl_pixels *pixels) {
    fl_node *body = fl_document_body(b->document);
    fl_node_set_text(body, "");
    if (p->take)
        build_step(b, body, p);
    else
        build_notice(body, p);
    fl_status status = fl_loop_run(b->loop);
    return status == FL_OK ? fl_compositor_raster(fl_document_compositor(b->document), pixels) : status;
}

fl_document *board_document(const board *b) {
    return b->document;
}

static int inherited_number(const fl_node *element, const char *attribute) {
    for (; element; element = fl_node_relative_element(element, FL_PARENT))
        if (fl_node_attribute(element, attribute))
            return (int)g_ascii_strtoll(fl_node_attribute(element, attribute), NULL, 10);
    return 0;
}

board_spot board_find(board *b, fl_point at) {
    const fl_node *element = fl_document_element_at(b->document, at.x / b->zoom, at.y / b->zoom);
    double along = (at.x / b->zoom - b->track.x) / fmaxf(b->track.width, 1);
    return (board_spot){(action)inherited_number(element, "data-action"),
                        (pane)inherited_number(element, "data-pane"), CLAMP(along, 0, 1)};
}
