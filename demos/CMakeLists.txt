# In the order of `frameloop demo --list`.
set(pages timers,long-task,microtasks,thrashing,compositor,timestep,coalescing,particles)
file(GLOB page_files CONFIGURE_DEPENDS pages/*)
add_custom_command(OUTPUT gallery.c DEPENDS embed.cmake CMakeLists.txt ${page_files}
                   COMMAND ${CMAKE_COMMAND} -DPAGES=${pages} -DOUTPUT=gallery.c -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

add_library(frameloop_demos STATIC jank/jank.c jank/lane.c gallery.c)
target_include_directories(frameloop_demos PUBLIC .)
target_link_libraries(frameloop_demos PUBLIC frameloop::render)
fl_configure(frameloop_demos)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE frameloop::render)
fl_configure(minimal)

add_executable(own_loop own_loop.c)
target_link_libraries(own_loop PRIVATE frameloop::render PkgConfig::FL_DRAWING)
fl_configure(own_loop)
