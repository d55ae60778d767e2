#include "cli/manual.h"
#include "cli/command.h"

#include <stdbool.h>
#include <string.h>

/* Nobody is there to close a window, so a run in one gets a duration. */
static const char PRELUDE[] = "export SDL_VIDEODRIVER=dummy\n"
                              "frameloop() {\n"
                              "  case \" $* \" in *--headless*|*--list*|*--source*) ;;\n"
                              "    *--window*|' demo '*|' step '*) set -- \"$@\" --duration 100ms ;;\n"
                              "  esac\n"
                              "  command frameloop \"$@\"\n"
                              "}\n"
                              "exec 2>&1\n";

static void add_line(GString *text, const char *line) {
    g_string_append_c(g_string_append(text, line), '\n');
}

static void apply_diff(const char *name, char **lines) {
    g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
    for (; lines[1]; lines++) {
        if (**lines != '+')
            add_line(before, *lines + (**lines != 0));
        if (**lines != '-')
            add_line(after, *lines + (**lines != 0));
    }
    g_autofree char *old = NULL;
    assert_true(g_file_get_contents(name, &old, NULL, NULL));
    g_autoptr(GString) text = g_string_new(old);
    assert_int_equal(g_string_replace(text, before->str, after->str, 0), 1);
    write_file(name, text->str);
}

static bool matches(const char *printed, const char *shown) {
    g_autofree char *literal = g_regex_escape_string(shown, -1);
    g_autoptr(GString) pattern = g_string_new(literal);
    g_string_replace(pattern, "…\n", "(.*\n)*", 0);
    return g_regex_match_simple(g_string_append(pattern, "\\z")->str, printed, G_REGEX_ANCHORED, 0);
}

static void replay_session(const char *page, char **lines) {
    g_autoptr(GString) commands = g_string_new(NULL), expected = g_string_new(NULL);
    for (bool goes_on = false; lines[1]; lines++) {
        bool starts = g_str_has_prefix(*lines, "$ ");
        add_line(starts || goes_on ? commands : expected, *lines + (starts ? 2 : 0));
        goes_on = (starts || goes_on) && g_str_has_suffix(*lines, "\\");
    }
    outcome got = shell("%s%s", PRELUDE, commands->str);
    if (!matches(got.out, expected->str)) {
        fprintf(stderr, "%sprints\n%s", commands->str, got.out);
        fail_msg("%s shows something else", page);
    }
}

static void run_commands(const char *page, const char *commands) {
    g_autoptr(GString) installed = g_string_new(commands);
    g_string_replace(installed, "build/frameloop ", "frameloop ", 0);
    outcome got = shell("%sset -e\n%s", PRELUDE, installed->str);
    if (got.code != 0)
        fail_msg("%s: exit code %d from\n%s%s", page, got.code, commands, got.out);
}

/* True if it held commands. */
static bool follow_block(const char *page, const char *kind, const char *name, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (strcmp(kind, "console") == 0)
        replay_session(page, lines);
    else if (strcmp(kind, "sh") == 0)
        run_commands(page, text);
    else if (strcmp(kind, "diff") == 0)
        apply_diff(name, lines);
    else if (*name)
        write_file(name, text);
    else if (strcmp(kind, "c") == 0)
        fail_msg("%s has C code with no file name, which nothing compiles", page);
    return strcmp(kind, "console") == 0 || strcmp(kind, "sh") == 0;
}

int follow_page(const char *path) {
    g_autofree char *page = NULL;
    assert_true(g_file_get_contents(path, &page, NULL, NULL));
    g_autoptr(GRegex) fence =
        g_regex_new("^```(\\w*) ?(\\S*)\\n(.*?)^```$", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(fence, page, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        count += follow_block(path, parts[1], parts[2], parts[3]);
    }
    return count;
}
