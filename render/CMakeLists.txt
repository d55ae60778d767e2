pkg_check_modules(DRAWING REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18 pangocairo>=1.44)

fl_add_layer(render)
target_link_libraries(frameloop_render PUBLIC frameloop::engine PRIVATE PkgConfig::DRAWING Threads::Threads m)
