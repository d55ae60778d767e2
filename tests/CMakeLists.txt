add_subdirectory(bench)

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
    add_test(NAME install_cmocka_to_run_the_tests COMMAND ${CMAKE_COMMAND} -E false)
    return()
endif()

# Each <layer>/*_test.c is a program. The other sources in that folder are shared by those programs.
function(fl_add_suites layer)
    file(GLOB suites CONFIGURE_DEPENDS ${layer}/*_test.c)
    file(GLOB helpers CONFIGURE_DEPENDS ${layer}/*.c support/*.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    add_library(${layer}_testing STATIC ${helpers})
    target_include_directories(${layer}_testing PUBLIC . ${PROJECT_SOURCE_DIR}/${layer}/src)
    target_link_libraries(${layer}_testing PUBLIC PkgConfig::CMOCKA PkgConfig::FL_GLIB Threads::Threads m ${ARGN})
    target_link_options(${layer}_testing INTERFACE -fno-lto)
    fl_configure(${layer}_testing)
    foreach(source ${suites})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${layer}_${name} ${source})
        target_link_libraries(${layer}_${name} PRIVATE ${layer}_testing)
        fl_configure(${layer}_${name})
        add_test(NAME ${layer}/${name} COMMAND ${layer}_${name})
        set_tests_properties(${layer}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${SANITIZER_OPTIONS}")
    endforeach()
endfunction()

set(SANITIZER_OPTIONS
    "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp"
    "TSAN_OPTIONS=halt_on_error=1:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/races.supp")
if(FRAMELOOP_SANITIZE STREQUAL thread) # GLib's own allocator hands memory between threads under locks that it cannot see
    list(APPEND SANITIZER_OPTIONS G_SLICE=always-malloc)
endif()

fl_add_suites(engine frameloop::engine)
fl_add_suites(render frameloop::render PkgConfig::FL_DRAWING)
target_compile_definitions(render_css_manual_test PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs/css.md")

if(NOT TARGET frameloop::script)
    message(WARNING "Without QuickJS, only the engine and the renderer are tested.")
    return()
endif()

fl_add_suites(script frameloop::script)
fl_add_suites(cli PkgConfig::JANSSON PkgConfig::FL_DRAWING)
target_compile_definitions(cli_testing PUBLIC FRAMELOOP="$<TARGET_FILE:frameloop>"
                                              CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
add_dependencies(cli_testing frameloop)
target_compile_definitions(cli_manual_test PRIVATE SOURCES="${PROJECT_SOURCE_DIR}")
target_compile_definitions(cli_install_test PRIVATE SOURCES="${PROJECT_SOURCE_DIR}" BUILD="${PROJECT_BINARY_DIR}")
if(NOT TARGET frameloop_script_shared) # as under a sanitizer
    set_tests_properties(cli/install_test PROPERTIES DISABLED ON)
endif()

# The HUD is tested from inside, since keys cannot be pressed in another process without a display.
set(cli ${PROJECT_SOURCE_DIR}/cli/src)
file(GLOB hud_sources CONFIGURE_DEPENDS ${cli}/views/hud*.c ${cli}/views/chart*.c ${cli}/message.c ${cli}/progress.c)
target_sources(cli_hud_test PRIVATE ${hud_sources})
target_link_libraries(cli_hud_test PRIVATE frameloop::render)

# So are the stepper and its recording, which need the rest of the command.
foreach(suite cli_step_test cli_story_test)
    target_link_libraries(${suite} PRIVATE "$<FILTER:$<TARGET_OBJECTS:frameloop>,EXCLUDE,/main[.]c[.]o>" frameloop_demos
                                           frameloop::script PkgConfig::PNG)
endforeach()

add_subdirectory(fuzz)
