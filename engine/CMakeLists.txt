fl_add_layer(engine)
target_link_libraries(frameloop_engine PRIVATE Threads::Threads)
