pkg_check_modules(PLUMBING REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.10 glib-2.0>=2.66)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_executable(frameloop ${sources})
set_target_properties(frameloop PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(frameloop PRIVATE src)
target_compile_definitions(frameloop PRIVATE FRAMELOOP_VERSION="${PROJECT_VERSION}")
target_link_libraries(frameloop PRIVATE frameloop_demos frameloop::render PkgConfig::PLUMBING Threads::Threads m)
fl_configure(frameloop)
