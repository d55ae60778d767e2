/* Style sheets: their files, their warnings, and texts that are broken or extreme. */
#include "dom/document_state.h"
#include "frameloop/css.h"
#include "render/page.h"

static void log_warning(void *p, const char *file, int line, const char *message) {
    page_log(p, "[%s:%d %s]", file ? strrchr(file, '.') : "", line, message);
}

static void log_event(fl_dom_event *event, void *p) {
    page_log(p, "%s", event->type);
}

static fl_files *load(page *p, const char *html) {
    fl_files *files;
    fl_file file;
    write_file("page.html", html);
    assert_int_equal(fl_files_create(".", &files), FL_OK);
    assert_true(fl_file_read_named("page.html", &file));
    fl_document_set_host(p->document, &(fl_page_host){.warn = log_warning, .data = p});
    fl_document_load(p->document, files, &file);
    fl_file_release(&file);
    p->body = fl_document_body(p->document);
    return files;
}

static void assert_computed(fl_node *element, const char *name, const char *expected) {
    g_autofree char *value = fl_computed_style_get(element, NULL, fl_css_find_name(name, strlen(name)));
    assert_string_equal(value, expected);
}

static void what_is_unsupported_is_said_once_with_its_line(void **state) {
    page *p = *state;
    write_file("a.css", "/* one\n two */\nbody {\n  display: grid;\n  order: 1 }");
    fl_files *files = load(
        p,
        "<!doctype html><link rel=stylesheet href=a.css>\n<style>\np { cursor: help }\nb { cursor: move }\n"
        "@font-face { src: none }\na:nope { top: 0 }</style>\n<body style='top: up'>");
    assert_log(p, "[.css:4 the CSS value \"grid\" for display is not supported] [.html:3 the CSS property "
                  "\"cursor\" is not supported] "
                  "[.html:5 the CSS rule \"@font-face\" is invalid or not supported] "
                  "[.html:6 the CSS selector \"a:nope\" is invalid or not supported] "
                  "[.html:7 the CSS value \"up\" for top is invalid or not supported]");
    assert_computed(p->body, "order", "1");
    fl_node_set_style(p->body, "left", "1");
    fl_node_set_style(p->body, "left", "2");
    assert_log(p, "[:0 the CSS value \"1\" for left is invalid or not supported]");
    fl_files_destroy(files);
}

static void imports_are_relative_to_their_sheet_and_a_cycle_ends(void **state) {
    page *p = *state;
    write_file("css/a.css", "\xEF\xBB\xBF@import 'inner/b.css'; body { order: 1 }");
    write_file("css/inner/b.css", "@import url(../a.css); body { order: 2; z-index: 3 }");
    fl_files *files = load(p, "<link rel=StyleSheet href=css/a.css>");
    assert_contains(p->log, "imports itself");
    assert_computed(p->body, "order", "1");
    assert_computed(p->body, "z-index", "3");
    fl_files_destroy(files);
}

static void an_inserted_link_applies_when_it_has_loaded(void **state) {
    page *p = *state;
    write_file("a.css", "body { order: 1 }");
    fl_files *files = load(p, "");
    fl_node *link = fl_node_add_element(p->body, "link", NULL);
    fl_target_on(fl_node_target(link), "load", log_event, p);
    fl_target_on(fl_node_target(link), "error", log_event, p);
    fl_node_set_attribute(link, "rel", "stylesheet");
    fl_node_set_attribute(link, "href", "a.css");
    assert_computed(p->body, "order", "0");
    page_settle(p);
    assert_log(p, "load");
    assert_computed(p->body, "order", "1");
    fl_node_set_attribute(link, "href", "missing.css");
    page_settle(p);
    assert_contains(p->log, "missing.css");
    assert_contains(p->log, "] error");
    assert_computed(p->body, "order", "0");
    fl_files_destroy(files);
}

static void destroy_list(fl_dom_event *event, void *list) {
    (void)event;
    fl_media_list_destroy(list);
}

static void a_resize_changes_rules_units_and_media_lists(void **state) {
    page *p = *state;
    page_add_sheet(p, "body { top: 10vw } @media (width < 500px) { body { order: 1 } }");
    fl_media_list *narrow = fl_media_list_create(p->document, "(max-width: 500px)"),
                  *tall = fl_media_list_create(p->document, "(height)");
    fl_target_on(fl_media_list_target(narrow), "change", log_event, p);
    fl_target_on(fl_media_list_target(narrow), "change", destroy_list, narrow);
    fl_target_on(fl_media_list_target(tall), "change", log_event, p);
    page_settle(p);
    page_send(p, (fl_input){.type = FL_INPUT_RESIZE, .viewport = {400, 600, 1}});
    page_settle(p);
    assert_log(p, "change");
    assert_computed(p->body, "order", "1");
    assert_computed(p->body, "top", "40px");
    fl_media_list_destroy(tall);
}

static void markers_follow_their_list(void **state) {
    page *p = *state;
    fl_node *list = fl_node_add_element(p->body, "ol", NULL);
    for (int i = 0; i < 3; i++)
        fl_node_add_element(list, "li", NULL);
    static const char *const changes[][3] = {{"start", "26", "28. "},
                                             {"type", "A", "AB. "},
                                             {"type", "i", "xxviii. "},
                                             {"reversed", "", "xxiv. "}};
    for (size_t i = 0; i < FL_COUNT_OF(changes); i++) {
        fl_node_set_attribute(list, changes[i][0], changes[i][1]);
        fl_update_style(p->document);
        assert_string_equal(list->last_child->generated[FL_PSEUDO_MARKER]->first_child->text, changes[i][2]);
    }
}

/* Those past a limit are in tests/cli/limits_test.c. */
static void extreme_texts_are_refused_and_the_rest_applies(void **state) {
    static const struct {
        const char *start, *repeated, *end;
        int count;
    } patterns[] = {
        {"", ":is(", "{ top: 0 }", FL_MAX_CSS_DEPTH - 1},
        {"", "a ", "{ top: 0 }", 5000},
        {"", "& & {", "top: 0", FL_MAX_CSS_DEPTH},
        {"", "@media all {", "", FL_MAX_CSS_DEPTH},
        {"@media ", "(", "{}", FL_MAX_CSS_DEPTH - 1},
        {"@layer ", "a.", "a { a { top: 0 } }", 5000},
        {"body { top: ", "calc(", "}", FL_MAX_CSS_DEPTH - 1},
        {"body { top: ", "var(--a,", "}", FL_MAX_CSS_DEPTH - 1},
        {"body { color: ", "light-dark(", "}", FL_MAX_CSS_DEPTH - 1},
        {"body { top: ", "abs(", "}", FL_MAX_CSS_DEPTH - 1},
        {"body { content: '", "(", "' }", 5000},
    };
    page *p = *state;
    fl_node *style = fl_node_add_element(p->body, "style", NULL);
    for (size_t i = 0; i < FL_COUNT_OF(patterns); i++) {
        g_autoptr(GString) text = g_string_new("body { order: 1 }");
        g_string_append(text, patterns[i].start);
        for (int repeat = 0; repeat < patterns[i].count; repeat++)
            g_string_append(text, patterns[i].repeated);
        fl_node_set_text(style, g_string_append(text, patterns[i].end)->str);
        assert_computed(p->body, "order", "1");
    }
    assert_int_equal(fl_loop_status(p->loop), FL_OK);
}

static const char sample[] =
    "@import 'x' layer(a) supports(top: 0) screen; @layer a, b; @media not all and (1px < width <= 2em), "
    "(min-resolution: 2x) { a { top: 0 } }"
    "@supports not (a: b) { body, :is(p, .a) > #b ~ [c^='d' i]:nth-child(2n + 1 of a):not(:has(+ b)) { --a: "
    "calc(1px + 2%); margin: var(--a, 0) auto !important;"
    "& p::before { content: 'a' attr(b); font: bold 1em/2 serif; background: linear-gradient(to top, red "
    "1px, color-mix(in srgb, #123 5%, blue)) } } }"
    "@keyframes k { from, 5% { transform: rotate(1turn) translate(min(1px, 2%)) } } p { animation: k 1s "
    "steps(2); box-shadow: 0 0 1px red; width: clamp(1px, 2%, 3vw) }";

static void any_text_is_parsed_as_sheet_selector_query_and_style(void **state) {
    page *p = *state;
    fl_node *style = fl_node_add_element(p->body, "style", NULL),
            *element = fl_node_add_element(p->body, "p", NULL);
    uint64_t random = 1;
    for (int i = 0; i < 1500; i++) {
        g_autoptr(GString) text = g_string_new(sample);
        for (uint32_t changes = 1 + test_random(&random, 4); changes; changes--) {
            uint32_t at = test_random(&random, (uint32_t)text->len - 8),
                     from = test_random(&random, sizeof sample - 9);
            g_string_insert_len(g_string_erase(text, at, test_random(&random, 8)), at, sample + from,
                                test_random(&random, 8));
        }
        fl_node_set_text(style, text->str);
        char *piece = text->str + test_random(&random, (uint32_t)text->len - 100);
        piece[test_random(&random, 100)] = '\0';
        fl_node_query_first(p->document->node, piece);
        fl_media_list_destroy(fl_media_list_create(p->document, piece));
        fl_css_supports(piece);
        fl_inline_style_set_text(element, piece);
        free(fl_inline_style_text(element));
        for (int name = i % 16; fl_css_name_at(name).text; name += 16)
            free(fl_computed_style_get(element, i % 3 ? NULL : "::before", fl_css_name_at(name)));
        assert_int_equal(fl_loop_status(p->loop), FL_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(what_is_unsupported_is_said_once_with_its_line),
        PAGE_TEST(imports_are_relative_to_their_sheet_and_a_cycle_ends),
        PAGE_TEST(an_inserted_link_applies_when_it_has_loaded),
        PAGE_TEST(a_resize_changes_rules_units_and_media_lists),
        PAGE_TEST(markers_follow_their_list),
        PAGE_TEST(extreme_texts_are_refused_and_the_rest_applies),
        PAGE_TEST(any_text_is_parsed_as_sheet_selector_query_and_style),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
