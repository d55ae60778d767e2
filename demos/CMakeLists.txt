add_library(frameloop_demos STATIC jank/jank.c jank/lane.c)
target_include_directories(frameloop_demos PUBLIC .)
target_link_libraries(frameloop_demos PUBLIC frameloop::render)
fl_configure(frameloop_demos)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE frameloop::render)
fl_configure(minimal)
