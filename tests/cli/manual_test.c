/* The manual is true: its commands run and print what it shows, and it leaves nothing out. install_test.c
 * follows the page on the C API. */
#include "cli/command.h"
#include "cli/manual.h"

#include <glob.h>

/* What stands for "your page" and "your script" where the manual shows none. */
static void write_the_readers_files(void) {
    write_file("page.html",
               "<!doctype html><div id=box style='width: 20px; height: 20px; background: teal'></div>"
               "<script>let x = 0; (function move() { box.style.marginLeft = x + 'px';"
               "if (++x < 9) requestAnimationFrame(move); })()</script>");
    write_file("snippet.js", "setTimeout(() => console.log('timer')); Promise.resolve(1).then(console.log);");
    write_file("clicks.jsonl", "{\"at_ms\": 50, \"type\": \"click\", \"target\": \"#box\"}\n");
}

static glob_t find_pages(void) {
    glob_t pages;
    assert_int_equal(glob(SOURCES "/README.md", 0, NULL, &pages), 0);
    assert_int_equal(glob(SOURCES "/docs/*.md", GLOB_APPEND, NULL, &pages), 0);
    return pages;
}

static void every_command_runs_and_prints_what_is_shown(void **state) {
    (void)state;
    glob_t pages = find_pages();
    int blocks = 0;
    for (char **page = pages.gl_pathv; *page; page++) {
        write_the_readers_files();
        blocks += g_str_has_suffix(*page, "/c-api.md") ? 0 : follow_page(*page);
        shell("rm -rf ./*");
    }
    globfree(&pages);
    assert_true(blocks >= 20);
}

static void every_link_leads_to_a_file_and_a_heading(void **state) {
    (void)state;
    outcome broken = shell(
        "cd '" SOURCES "' && for page in README.md docs/*.md; do"
        "  grep -oE '[]][(][a-z/.-]*(#[a-z-]+)?[)]' $page | tr -d ']()' | while IFS='#' read -r file part; do"
        "    file=$(dirname $page)/${file:-$(basename $page)}; echo seen;"
        "    test -f $file && { test -z \"$part\" ||"
        "      sed -n 's/^##* //p' $file | tr 'A-Z ' a-z- | tr -cd 'a-z\\n-' | grep -qx -e $part; } ||"
        "      echo $page: $file $part; done; done | uniq");
    assert_string_equal(broken.out, "seen\n");
}

static void every_page_is_in_the_readme_and_every_option_in_the_reference(void **state) {
    (void)state;
    outcome missing = shell(
        "cd '" SOURCES "' && for page in docs/*.md; do grep -qF \"($page)\" README.md || echo $page; done;"
        "for option in $(frameloop --help | grep -oE '^  --[a-z-]+' || echo none); do"
        "  grep -qE -e \"$option[ \\`]\" docs/command.md || echo $option; done");
    assert_string_equal(missing.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_runs_and_prints_what_is_shown),
        cmocka_unit_test(every_link_leads_to_a_file_and_a_heading),
        cmocka_unit_test(every_page_is_in_the_readme_and_every_option_in_the_reference),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
