/* How the document's C API scales: each job at two sizes, as rows of the table that scaling.mjs prints.
 * The figures are processor time, on the virtual clock. Usage: bench_scaling [FILTER] */
#include "frameloop/canvas.h"
#include "frameloop/compositor.h"
#include "frameloop/css.h"
#include "frameloop/dom.h"
#include "frameloop/loop.h"
#include "frameloop/mutation.h"
#include "frameloop/observers.h"
#include "frameloop/page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 3, CHANGES = 200, FEW = 100, MANY = 10000, USUAL = 1000 };

typedef struct {
    fl_loop *loop;
    fl_document *document;
    fl_node *list, *chosen;
    int size;
} scene;

typedef struct job {
    const char *name;
    void (*run)(const scene *s, const struct job *self);
    bool is_absolute, is_drawn;
    const char *property, *values[2];
} job;

static void require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "bench_scaling: %s\n", what);
    exit(1);
}

static void draw(const scene *s) {
    fl_pixels pixels;
    require(fl_loop_run(s->loop) == FL_OK &&
                fl_compositor_raster(fl_document_compositor(s->document), &pixels) == FL_OK,
            "cannot draw a frame");
}

#define EACH_ROW(row, s)                                                       \
    for (fl_node * (row) = fl_node_relative((s)->list, FL_FIRST_CHILD); (row); \
         (row) = fl_node_relative((row), FL_NEXT_SIBLING))

static void query(const scene *s, const job *self) {
    fl_query_result found = {0};
    for (int i = 0; i < 20; i++, found.count = 0)
        require(fl_node_query(s->list, self->property, FL_QUERY_ALL, &found) == FL_OK && found.count,
                "nothing matches");
    free(found.items);
}

static void append_and_remove(const scene *s, const job *self) {
    (void)self;
    for (int i = 0; i < s->size; i++)
        fl_node_add_element(s->list, "div", "height: 2px");
    draw(s);
    for (fl_node *row; (row = fl_node_relative(s->list, FL_FIRST_CHILD));)
        fl_node_remove(row);
}

static void reparse(const scene *s, const job *self) {
    (void)self;
    char *html = fl_node_html(s->list, false);
    fl_node *fragment = html ? fl_parse_html_fragment(s->list, html) : NULL;
    require(fragment && fl_node_replace_children(s->list, fragment) == FL_OK, "cannot parse the rows");
    fl_node_release(fragment);
    free(html);
}

static void rewrite(const scene *s, const job *self) {
    (void)self;
    char text[64];
    int number = 0;
    EACH_ROW(row, s) {
        snprintf(text, sizeof text, "Row number %d has a new text", number++);
        fl_node_set_text(row, text);
    }
}

static void count_entries(void *count, const fl_observer_entry *entries, size_t more) {
    (void)entries;
    *(size_t *)count += more;
}

static void observe_geometry(const scene *s, const job *self) {
    size_t count = 0;
    fl_observer_handler handler = {.deliver = count_entries, .data = &count};
    fl_observer *observer = self->property ? fl_resize_observer_create(s->document, &handler)
                                           : fl_intersection_observer_create(s->document, &handler,
                                                                             &(fl_intersection_options){0});
    require(observer, "out of memory");
    EACH_ROW(row, s) fl_observe(observer, row, FL_CONTENT_BOX);
    draw(s);
    fl_node_set_style(s->list, "width", "300px");
    draw(s);
    EACH_ROW(row, s) fl_unobserve(observer, row);
    fl_observer_destroy(observer);
    require(count >= (size_t)s->size, "entries are missing");
}

static void count_record(void *count, const fl_mutation *mutation) {
    (void)mutation;
    ++*(int *)count;
}

static void ignore(void *data) {
    (void)data;
}

static void observe_mutations(const scene *s, const job *self) {
    (void)self;
    int count = 0;
    fl_mutation_observer *observer = fl_mutation_observer_create(
        s->document, &(fl_mutation_handler){.record = count_record, .deliver = ignore, .data = &count});
    require(observer, "out of memory");
    EACH_ROW(row, s)
    fl_mutation_observe(observer, row, &(fl_mutation_options){.kinds[FL_MUTATED_ATTRIBUTE] = true});
    EACH_ROW(row, s) fl_node_set_attribute(row, "title", "seen");
    draw(s);
    fl_mutation_observer_destroy(observer);
    require(count == s->size, "records are missing");
}

static void draw_shapes(const scene *s, const job *self) {
    (void)self;
    fl_canvas *canvas = fl_canvas_of(fl_node_add_element(fl_document_body(s->document), "canvas", NULL));
    require(canvas, "out of memory");
    for (int i = 0; i < s->size; i++) {
        fl_canvas_draw_rect(canvas, FL_FILL, (fl_canvas_box){i % 290, i % 140, 8, 8});
        fl_canvas_begin_path(canvas);
        fl_canvas_move_to(canvas, i % 290, i % 130);
        fl_canvas_line_to(canvas, i % 290 + 9, i % 130 + 14);
        fl_canvas_stroke(canvas);
    }
}

static void change_one(const scene *s, const job *self) {
    for (int i = 0; i < CHANGES; i++) {
        const char *value = self->values[i % 2];
        if (strcmp(self->property, "class") == 0)
            fl_node_set_attribute(s->chosen, "class", value);
        else if (strcmp(self->property, "text") == 0)
            fl_node_set_text(s->chosen, value);
        else
            fl_node_set_style(s->chosen, self->property, value);
        if (self->is_drawn)
            draw(s);
        else
            require(fl_node_bounds(s->chosen).width > 0, "the row has no box");
    }
}

/* A hundred rows fill the viewport, so that as much is in view at every size. */
static scene open_scene(int size, bool is_absolute) {
    scene s = {.size = size};
    require(fl_loop_create(&(fl_loop_options){.clock = FL_CLOCK_VIRTUAL}, &s.loop) == FL_OK &&
                fl_document_create(s.loop, NULL, &s.document) == FL_OK,
            "cannot create a document");
    fl_node_set_text(
        fl_node_add_element(fl_document_head(s.document), "style", NULL),
        ".row { width: 200px; height: 10px; font-size: 8px; background: silver } .on { background: red }");
    s.list = fl_node_add_element(fl_document_body(s.document), "div", NULL);
    for (int i = 0; i < size; i++) {
        char place[64];
        snprintf(place, sizeof place, "position: absolute; top: %dpx", i * 10);
        fl_node *row = fl_node_add_element(s.list, "div", is_absolute ? place : NULL);
        fl_node_set_attribute(row, "class", "row");
        fl_node_set_text(row, "row");
        s.chosen = i <= 20 ? row : s.chosen;
    }
    draw(&s);
    return s;
}

static double cpu_ms(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

/* A job that can be repeated in one scene gives its best time. */
static double time_job(const job *each, int size) {
    scene s = open_scene(size, each->is_absolute);
    double best = 0;
    for (int round = 0; round < (each->run == change_one ? ROUNDS : 1); round++) {
        double start = cpu_ms();
        each->run(&s, each);
        draw(&s);
        double taken = cpu_ms() - start;
        best = !round || taken < best ? taken : best;
    }
    fl_document_destroy(s.document);
    fl_loop_destroy(s.loop);
    return best;
}

static void print_row(const job *each, const char *filter, int small, int large) {
    if (!strstr(each->name, filter))
        return;
    double first = time_job(each, small), second = time_job(each, large);
    printf("| %s | %d, %d | %.1f ms | %.1f ms | %.1f | %d |\n", each->name, small, large, first, second,
           second / first, each->run == change_one ? 1 : large / small);
    fflush(stdout);
}

int main(int argc, char **argv) {
    const char *filter = argc > 1 ? argv[1] : "";
    static const job jobs[] = {
        {"C: selectors", query, .property = "div > .row:nth-child(odd), .row ~ .on"},
        {"C: append and remove", .run = append_and_remove},
        {"C: serialise and parse HTML", .run = reparse},
        {"C: text", .run = rewrite},
        {"C: resize observer", observe_geometry, .property = "size"},
        {"C: intersection observer", .run = observe_geometry},
        {"C: mutation observer", .run = observe_mutations},
        {"C: canvas", .run = draw_shapes},
    };
    static const job changes[] = {
        {.property = "transform", .values = {"translateX(5px)", "translateX(9px)"}},
        {.property = "color", .values = {"red", "blue"}},
        {.property = "width", .values = {"150px", "160px"}},
        {.property = "class", .values = {"row on", "row"}},
        {.property = "text", .values = {"one", "two"}},
    };
    time_job(jobs, FEW); /* it loads the fonts */
    for (size_t i = 0; i < FL_COUNT_OF(jobs); i++)
        print_row(&jobs[i], filter, USUAL, 10 * USUAL);
    for (size_t i = 0; i < 4 * FL_COUNT_OF(changes); i++) {
        char name[128];
        job each = {name,
                    change_one,
                    i & 2,
                    i & 1,
                    changes[i / 4].property,
                    {changes[i / 4].values[0], changes[i / 4].values[1]}};
        snprintf(name, sizeof name, "C: %s of one %s, %s %d times", each.property,
                 each.is_absolute ? "absolute box" : "block", each.is_drawn ? "rastered" : "read back",
                 CHANGES);
        print_row(&each, filter, FEW, MANY);
    }
    return 0;
}
