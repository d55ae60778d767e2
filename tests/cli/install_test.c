/* Installs this build, moves it to another folder, and uses it from there as a stranger would. */
#include "cli/command.h"
#include "cli/manual.h"

#define assert_succeeds(...) check_success(shell(__VA_ARGS__))

static const char *check_success(outcome got) {
    if (got.code != 0)
        fail_msg("exit code %d\n%s%s", got.code, got.out, got.err);
    return got.out;
}

static int install(void **state) {
    if (enter_scratch_folder(state) != 0 ||
        shell("cmake --install '" BUILD
              "' --prefix \"$PWD/first\" && mv first moved && ln -s moved/lib*/ lib")
                .code != 0)
        return -1;
    g_autofree char *prefix = g_canonicalize_filename("moved", NULL),
                    *packages = g_canonicalize_filename("lib/pkgconfig", NULL);
    return g_setenv("CMAKE_PREFIX_PATH", prefix, TRUE) && g_setenv("PKG_CONFIG_PATH", packages, TRUE) ? 0
                                                                                                      : -1;
}

static void the_command_runs_demos_and_files_and_needs_nothing_of_the_checkout(void **state) {
    (void)state;
    assert_succeeds("moved/bin/frameloop demo timers --headless --duration 1s --report r.json");
    assert_between(json_figure("r.json", "frames.presented"), 55, 60);
    write_file("a.js", "setTimeout(() => console.log(6 * 7))");
    assert_string_equal(assert_succeeds("moved/bin/frameloop run a.js"), "42\n");
    assert_string_equal(
        shell("{ readelf -d moved/bin/frameloop lib/*.so; cat lib/pkgconfig/* lib/cmake/*/*; } |"
              "grep -F -e '" SOURCES "/' -e '" BUILD "/' -e \"$PWD/first\"")
            .out,
        "");
}

static void the_man_page_has_an_entry_for_each_command_and_option(void **state) {
    (void)state;
    assert_succeeds(
        "test $(frameloop --help | grep -c '^  ') = $(grep -c '^.fB' moved/share/man/man1/frameloop.1)");
    assert_contains(assert_succeeds("cat moved/share/man/man1/frameloop.1"),
                    "\n\\fB\\-\\-hz\\fI R\\fR\nrefresh rate");
}

static void the_libraries_export_what_the_headers_declare_and_the_engine_needs_only_libc(void **state) {
    (void)state;
    assert_succeeds("nm -D --defined-only lib/*.so | awk 'NF == 3 { print $3 }' | sort > exported && grep "
                    "-qx fl_loop_run exported &&"
                    "cat moved/include/frameloop/*.h | grep -oE '\\<fl_[a-z0-9_]+' | sort -u > declared");
    assert_string_equal(assert_succeeds("comm -23 exported declared"), "");
    assert_string_equal(assert_succeeds("readelf -d lib/libframeloop_engine.so | grep NEEDED | grep -oE "
                                        "'lib[a-z]+[.]' | grep -v pthread"),
                        "libc.\n");
}

static void each_header_compiles_alone_as_c_and_as_cpp_and_links(void **state) {
    (void)state;
    const char *flags = "-Wall -Wextra -pedantic -Werror -Imoved/include";
    assert_succeeds(
        "for header in moved/include/frameloop/*.h; do echo \"#include <frameloop/${header##*/}>\" | tee -a "
        "all.cpp > one.c &&"
        "cc -std=c11 %s -fsyntax-only one.c && c++ -std=c++11 %s -fsyntax-only -x c++ one.c || exit; done",
        flags, flags);
    assert_succeeds(
        "echo 'int main() { fl_loop *loop; fl_document *page; fl_script_destroy(nullptr);"
        "return fl_loop_create(nullptr, &loop) || fl_document_create(loop, nullptr, &page); }' >> all.cpp &&"
        "c++ all.cpp $(pkg-config --cflags --libs frameloop) -o all && ./all");
}

static void the_examples_of_the_manual_build_through_pkg_config_and_cmake(void **state) {
    (void)state;
    assert_int_equal(follow_page(SOURCES "/docs/c-api.md"), 3);
}

/* It takes the files of the test before. No package can be found, as on a machine that has only a compiler.
 */
static void the_engine_is_fetched_from_git_and_builds_with_no_other_library(void **state) {
    (void)state;
    write_file("user/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.21)\nproject(order C)\ninclude(../fetch.cmake)\n"
               "add_executable(order ../order.c)\ntarget_link_libraries(order frameloop::engine)\n");
    assert_succeeds("git init -q -b main origin && (cd '" SOURCES
                    "' && cp -r CMakeLists.txt cmake engine \"$OLDPWD/origin\") &&"
                    "git -C origin add . && git -C origin -c user.name=test -c user.email= -c "
                    "commit.gpgsign=false commit -qm all");
    assert_succeeds("PKG_CONFIG_LIBDIR=/nowhere cmake -S user -B user/build "
                    "-DFRAMELOOP_URL=\"file://$PWD/origin\" && cmake --build user/build");
    assert_contains(assert_succeeds("user/build/order"), "60 ms: its microtask\n");
}

static void the_installed_demo_drives_the_loop_from_its_own(void **state) {
    (void)state;
    const char *printed = assert_succeeds(
        "cc moved/share/frameloop/demos/own_loop.c $(pkg-config --cflags --libs frameloop sdl2) -o own &&"
        "SDL_VIDEODRIVER=dummy ./own");
    assert_true(g_ascii_strtoll(printed, NULL, 10) > 0);
}

static void the_debian_package_holds_it_all_and_declares_its_dependencies(void **state) {
    (void)state;
    if (shell("command -v dpkg-shlibdeps && command -v file").code != 0)
        skip();
    assert_succeeds("cpack --config '" BUILD "/CPackConfig.cmake' -B \"$PWD/deb\"");
    const char *listed =
        assert_succeeds("dpkg-deb --field deb/*.deb Depends && dpkg-deb --contents deb/*.deb");
    static const char *const parts[] = {"libsdl2",         "libgumbo",          "libjansson",
                                        "libpangocairo",   "fonts-liberation",  "/usr/bin/frameloop\n",
                                        "/frameloop.pc\n", "/man1/frameloop.1", "/frameloop-config.cmake\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(listed, parts[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_runs_demos_and_files_and_needs_nothing_of_the_checkout),
        cmocka_unit_test(the_man_page_has_an_entry_for_each_command_and_option),
        cmocka_unit_test(the_libraries_export_what_the_headers_declare_and_the_engine_needs_only_libc),
        cmocka_unit_test(each_header_compiles_alone_as_c_and_as_cpp_and_links),
        cmocka_unit_test(the_examples_of_the_manual_build_through_pkg_config_and_cmake),
        cmocka_unit_test(the_engine_is_fetched_from_git_and_builds_with_no_other_library),
        cmocka_unit_test(the_installed_demo_drives_the_loop_from_its_own),
        cmocka_unit_test(the_debian_package_holds_it_all_and_declares_its_dependencies),
    };
    return cmocka_run_group_tests(tests, install, leave_scratch_folder);
}
