fl_add_layer(script)
target_link_libraries(frameloop_script PUBLIC frameloop::render PRIVATE QuickJS PkgConfig::FL_GLIB)
