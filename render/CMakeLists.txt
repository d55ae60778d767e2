fl_add_layer(render)
target_link_libraries(frameloop_render PUBLIC frameloop::engine PRIVATE PkgConfig::DRAWING PkgConfig::GUMBO
                                       Threads::Threads m)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set_source_files_properties(src/pen/wide.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
