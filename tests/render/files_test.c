/* What a page may read. The tests work in a folder that holds the root, `site`. */
#include "support/test.h"

#include <frameloop/files.h>

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

static fl_files *files;
static fl_file file;

static int make_site(void **state) {
    int result = enter_scratch_folder(state);
    write_file("secret", "secret");
    write_file("site-old/a", "old");
    write_file("site/a", "top");
    write_file("site/sub/a", "sub");
    write_file("site/sub/page.js", "page");
    write_file("site/sub/中 文%", "odd");
    return result || symlink("../secret", "site/out") || symlink("..", "site/up") ||
                   symlink("sub/a", "site/in") || symlink("loop", "site/loop") || mkfifo("site/pipe", 0600) ||
                   fl_files_create("site", &files) != FL_OK
               ? -1
               : 0;
}

static int remove_site(void **state) {
    fl_file_release(&file);
    fl_files_destroy(files);
    return leave_scratch_folder(state);
}

/* What a URL in site/sub/page.js gives: its bytes, or else the problem. */
static const char *load(const char *url) {
    fl_file_release(&file);
    assert_true(fl_file_read_named("site/sub/page.js", &file));
    g_autofree char *address = fl_files_locate(files, file.address, url);
    fl_file_release(&file);
    return fl_files_read(files, address, &file) ? file.bytes : file.problem;
}

static void assert_type(const char *address, const char *expected) {
    g_autofree char *type = fl_address_type(address);
    assert_string_equal(type, expected);
}

static void urls_name_files_as_on_a_web_server(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a", "sub"},   {" ./a?q#f ", "sub"}, {"../a", "top"},       {"..\\a", "top"},
        {"/a", "top"},  {"/../a", "top"},     {"%2e%2e/\na", "top"}, {"", "page"},
        {"?q", "page"}, {"/in", "sub"},       {"中 文%", "odd"},     {"%E4%B8%AD%20文%", "odd"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(load(cases[i][0]), cases[i][1]);
}

static void a_file_url_leads_back_to_its_file(void **state) {
    (void)state;
    load("中 文%");
    assert_string_equal(file.name, "site/sub/中 文%");
    g_autofree char *url = fl_address_url(file.address);
    g_autofree char *with_host = g_strconcat("FILE://localhost", url + strlen("file://"), NULL);
    assert_contains(url, "/site/sub/%E4%B8%AD%20%E6%96%87%25");
    assert_string_equal(load(url), "odd");
    assert_string_equal(load(with_host), "odd");
}

static void nothing_outside_the_root_is_read(void **state) {
    (void)state;
    static const char *const urls[] = {"../../secret", "../../absent", "..%2f..%2fsecret", "../../site-old/a",
                                       "/out",         "/up/secret",   "/up/absent"};
    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++) {
        assert_contains(load(urls[i]), "--root '.' would allow it");
        assert_true(file.refused && file.error_number == ENOENT && !file.bytes);
    }
    assert_contains(load("https://a.invalid/a"), "no network");
    assert_contains(load("//a.invalid/a"), "no network");
    assert_contains(load("\\\\a.invalid/a"), "no network");
}

static void what_cannot_be_read_says_why(void **state) {
    (void)state;
    static const struct {
        const char *url;
        int error_number;
    } cases[] = {{"absent", ENOENT}, {"a%00b", ENOENT}, {"a/b", ENOTDIR},
                 {"/sub", EISDIR},   {"/loop", ELOOP},  {"/pipe", EINVAL}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(load(cases[i].url), "cannot read site/");
        assert_int_equal(file.error_number, cases[i].error_number);
    }
    g_autofree char *long_name = g_strnfill(100000, 'a');
    load(long_name);
    assert_int_equal(file.error_number, ENAMETOOLONG);
    write_file("site/huge", "");
    assert_int_equal(truncate("site/huge", ((off_t)FL_MAX_FILE_MIB << 20) + 1), 0);
    assert_contains(load("/huge"), "the limit");
    fl_files *other;
    assert_int_equal(fl_files_create("secret", &other), FL_ERROR_IO);
}

static void data_urls_are_decoded(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"data:,a%20b%zz?c#d", "a b%zz?c"},
                                           {"data:,", ""},
                                           {"DATA:;base64,YQ", "a"},
                                           {"data:a/b; BASE64,Y W%49=", "ab"},
                                           {"data:;base64,", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(load(cases[i][0]), cases[i][1]);
    load("data:,a%00b");
    assert_int_equal(file.size, 3);
    assert_contains(load("data:a"), "comma");
    assert_contains(load("data:;base64,Y"), "not valid base64");
}

static void addresses_have_types(void **state) {
    (void)state;
    assert_type("/a.MJS", "text/javascript");
    assert_type("/a.js/b", "application/octet-stream");
    assert_type("data:,a.js", "text/plain;charset=US-ASCII");
    assert_type("data:;charset=X,", "text/plain;charset=X");
    assert_type("data:text/HTML; base64,", "text/html");
}

static void text_must_be_utf8(void **state) {
    (void)state;
    load("data:,%EF%BB%BFa%0D%0A");
    assert_true(fl_file_decode(&file));
    assert_string_equal(file.bytes, "a\n");
    assert_int_equal(file.size, 2);
    load("data:,a%0D%FF");
    assert_false(fl_file_decode(&file));
    assert_contains(file.problem, ":2: this is not UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(urls_name_files_as_on_a_web_server),
        cmocka_unit_test(a_file_url_leads_back_to_its_file),
        cmocka_unit_test(nothing_outside_the_root_is_read),
        cmocka_unit_test(what_cannot_be_read_says_why),
        cmocka_unit_test(data_urls_are_decoded),
        cmocka_unit_test(addresses_have_types),
        cmocka_unit_test(text_must_be_utf8),
    };
    return cmocka_run_group_tests(tests, make_site, remove_site);
}
