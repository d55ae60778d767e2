pkg_check_modules(DRAWING REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18 pangocairo>=1.44)
pkg_check_modules(GUMBO REQUIRED IMPORTED_TARGET GLOBAL gumbo>=0.10)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.68)

fl_add_layer(render)
target_link_libraries(frameloop_render PUBLIC frameloop::engine PRIVATE PkgConfig::DRAWING PkgConfig::GUMBO
                                       Threads::Threads m)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(src/pen/wide.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
