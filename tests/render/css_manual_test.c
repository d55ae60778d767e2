/* The reference at the end of docs/css.md is made from the tables in the code. Give this program --write to
 * renew it. */
#include "css/names.h"
#include "css/selector.h"
#include "support/test.h"

#define HEADING "## Reference\n"

static void separate(GString *text) {
    g_string_append(text, g_str_has_suffix(text->str, "| ") || g_str_has_suffix(text->str, "\n") ? "" : ", ");
}

static void append_values(GString *text, const fl_property_row *row) {
    static const struct {
        unsigned flag;
        const char *name;
    } kinds[] = {
        {FL_TAKES_LENGTH, "length"}, {FL_TAKES_PERCENT | FL_TAKES_SHARE, "percentage"},
        {FL_TAKES_NUMBER, "number"}, {FL_TAKES_INTEGER, "integer"},
        {FL_TAKES_TIME, "time"},     {FL_TAKES_COLOR, "colour"},
        {FL_TAKES_STRING, "string"},
    };
    for (size_t i = 0; i < FL_COUNT_OF(kinds); i++) {
        if (row->takes & kinds[i].flag) {
            separate(text);
            g_string_append(text, kinds[i].name);
        }
    }
    if (row->takes >> FL_GRAMMAR_SHIFT)
        g_string_append(text, fl_grammars[row->takes >> FL_GRAMMAR_SHIFT].description);
    g_auto(GStrv) keywords = g_strsplit(row->keywords, " ", -1);
    for (char **keyword = keywords; *keyword; keyword++) {
        int length = (int)strcspn(*keyword, "=~");
        separate(text);
        g_string_append_printf(text, "`%.*s`", length, *keyword);
        if ((*keyword)[length] == '~')
            g_string_append_printf(text, " (as `%s`)", *keyword + length + 1);
    }
    g_string_append(text, row->takes & FL_TAKES_LIST ? "; a list of these" : "");
}

static const char *stage_of(unsigned traits) {
    return traits & (FL_REDO_TEXT | FL_REDO_LAYOUT) ? "layout"
           : traits & FL_REDO_PAINT                 ? "paint"
           : traits & FL_REDO_COMPOSITE             ? "composite"
                                                    : "style";
}

static void append_properties(GString *text) {
    g_string_append(text, "\n### Properties\n\n| Property | Values | Initial | Inherited | Transitions | "
                          "Redoes |\n|---|---|---|---|---|---|\n");
    for (const fl_property_row *row = fl_properties; row < fl_properties + FL_PROPERTY_COUNT; row++) {
        g_string_append_printf(text, "| `%s` | ", row->name);
        append_values(text, row);
        g_string_append_printf(text, " | `%s` | %s | %s | %s |\n", row->initial,
                               row->traits & FL_INHERITED ? "yes" : "",
                               row->traits & FL_INTERPOLATES ? "yes" : "", stage_of(row->traits));
    }
}

/* The names are wrapped into a paragraph. */
static void append_name(GString *text, const char *prefix, const char *name) {
    size_t column = strlen(strrchr(text->str, '\n') + 1);
    g_string_append(text, !column ? "" : column + strlen(name) > 112 ? ",\n" : ", ");
    g_string_append_printf(text, "`%s%s%s`", prefix, name, g_str_has_suffix(name, "(") ? ")" : "");
}

static GString *make_reference(void) {
    GString *text = g_string_new(
        HEADING "\nThis section is generated from the tables in `render/src/css`. `render_css_manual_test` "
                "fails when it is stale, and\nrenews it when run with `--write`.\n");
    append_properties(text);
    g_string_append(text, "\n### Shorthands and logical properties\n\n");
    for (size_t i = 0; i < fl_shorthand_count; i++)
        append_name(text, "", fl_shorthands[i].name);
    g_string_append(text, "\n\n### Properties that are kept and have no effect\n\n");
    for (size_t i = 0; i < fl_inert_count; i++)
        append_name(text, "", fl_inert_properties[i].name);
    g_string_append(text, "\n\n### Units\n\n");
    for (const fl_unit_row *unit = fl_units; unit->name; unit++)
        if (*unit->name)
            append_name(text, "", unit->name);
    g_string_append(text, "\n\n### Pseudo-classes\n\n");
    for (const fl_pseudo_class *row = fl_pseudo_classes; row->name; row++)
        append_name(text, ":", row->name);
    return g_string_append_c(text, '\n');
}

/* The manual as it is, and as it should be. */
static bool read_manual(char **actual, char **renewed) {
    const char *heading = g_file_get_contents(MANUAL, actual, NULL, NULL) ? strstr(*actual, HEADING) : NULL;
    if (heading)
        *renewed = g_string_free(g_string_prepend_len(make_reference(), *actual, heading - *actual), false);
    return heading;
}

static void the_manual_lists_what_the_tables_hold(void **state) {
    (void)state;
    g_autofree char *actual = NULL, *renewed = NULL;
    assert_true(read_manual(&actual, &renewed));
    if (g_strcmp0(actual, renewed) != 0)
        fail_msg("%s is stale: run this test with --write", MANUAL);
}

static void every_keyword_and_initial_value_can_be_read(void **state) {
    (void)state;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++) {
        g_autofree char *words = g_strjoin(" ", fl_properties[property].keywords, "inherit", NULL);
        g_auto(GStrv) keywords = g_strsplit(g_strstrip(words), " ", -1);
        for (char **keyword = keywords; *keyword; keyword++) {
            (*keyword)[strcspn(*keyword, "=~")] = '\0';
            fl_expansion parsed;
            assert_int_equal(
                fl_parse_declaration(fl_span_of(fl_properties[property].name), fl_span_of(*keyword), &parsed),
                FL_OK);
            const fl_value *value = &parsed.items[0].value;
            assert_int_not_equal((fl_value_has_list(value) ? value->list->items : value)->keyword,
                                 FL_KEY_UNKNOWN);
            fl_expansion_release(&parsed);
        }
        assert_true(fl_css_supports_value(fl_css_name_at((int)property), fl_properties[property].initial));
    }
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--write") == 0) {
        g_autofree char *actual = NULL, *renewed = NULL;
        return !read_manual(&actual, &renewed) || !g_file_set_contents(MANUAL, renewed, -1, NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_lists_what_the_tables_hold),
        cmocka_unit_test(every_keyword_and_initial_value_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
