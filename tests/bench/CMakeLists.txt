# Not a test: its figures depend on the machine.
pkg_check_modules(LIBUV QUIET IMPORTED_TARGET libuv)
if(LIBUV_FOUND)
    add_executable(bench_libuv libuv.c)
    target_link_libraries(bench_libuv PRIVATE frameloop::engine PkgConfig::LIBUV)
    fl_configure(bench_libuv)
endif()

add_executable(bench_scaling scaling.c)
target_link_libraries(bench_scaling PRIVATE frameloop::render)
fl_configure(bench_scaling)
