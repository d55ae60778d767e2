fl_add_layer(render)
target_link_libraries(frameloop_render PUBLIC frameloop::engine PRIVATE PkgConfig::FL_DRAWING PkgConfig::FL_GUMBO
                                       Threads::Threads m)

# The oldest versions that cmake/dependencies.cmake takes: a newer function warns, and one deprecated since does not.
target_compile_definitions(frameloop_render PRIVATE
    GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68
    PANGO_VERSION_MIN_REQUIRED=PANGO_VERSION_1_44 PANGO_VERSION_MAX_ALLOWED=PANGO_VERSION_1_44)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(src/pen/wide.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
