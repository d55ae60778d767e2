# Each targets/NAME.c is a program. With FRAMELOOP_FUZZ it is linked to libFuzzer, and else to replay.c, as a test.
option(FRAMELOOP_FUZZ "Link the fuzz targets to libFuzzer" OFF)

set(cases ${PROJECT_SOURCE_DIR}/tests/cases)
set(demos ${PROJECT_SOURCE_DIR}/demos/pages)

add_library(fuzzing STATIC program.c support.c "$<FILTER:$<TARGET_OBJECTS:frameloop>,EXCLUDE,/main[.]c[.]o>")
target_include_directories(fuzzing PUBLIC . ${PROJECT_SOURCE_DIR}/cli/src ${PROJECT_SOURCE_DIR}/script/src)
target_compile_definitions(fuzzing PUBLIC HERE="${CMAKE_CURRENT_SOURCE_DIR}" PAGES="${cases}/pages")
target_link_libraries(fuzzing PUBLIC frameloop_demos frameloop::script PkgConfig::JANSSON PkgConfig::FL_DRAWING PkgConfig::PNG
                                     PkgConfig::FL_GLIB Threads::Threads m)
target_link_options(fuzzing INTERFACE -fno-lto)
fl_configure(fuzzing)

# Its seeds are the files in inputs/NAME/ and those that the further arguments match. NAME.seeds lists them.
function(fl_add_fuzz_target name)
    file(GLOB seeds CONFIGURE_DEPENDS inputs/${name}/* ${ARGN})
    add_executable(fuzz_${name} targets/${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE fuzzing)
    fl_configure(fuzz_${name})
    if(FRAMELOOP_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        string(JOIN , list ${seeds})
        file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds "${list}")
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
        add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds})
        set_tests_properties(fuzz/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${SANITIZER_OPTIONS}")
    endif()
endfunction()

fl_add_fuzz_target(css ${cases}/pages/static-*.html ${cases}/pages/css-*.html ${cases}/pages/animation-*.html ${demos}/*.css)
fl_add_fuzz_target(selector ${cases}/pages/css-*.html ${demos}/*.css)
fl_add_fuzz_target(html ${cases}/pages/static-*.html ${cases}/order/loading/*.html ${demos}/*.html)
fl_add_fuzz_target(input ${cases}/pages/*.jsonl)
fl_add_fuzz_target(options)
fl_add_fuzz_target(schedule)
fl_add_fuzz_target(url)
# To these any text is a program.
fl_add_fuzz_target(dom ${cases}/order/mutation/*.js ${cases}/order/events/*.js)
fl_add_fuzz_target(bindings ${cases}/order/messaging/*.js)
fl_add_fuzz_target(canvas ${cases}/order/raf/*.js)
fl_add_fuzz_target(layout ${cases}/order/timers/*.js)
