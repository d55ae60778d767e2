# Finds what the layers need, and lists in `layers` those that can be built.
find_package(Threads REQUIRED)
set(layers engine)
if(FRAMELOOP_ENGINE_ONLY)
    return()
endif()

# Another project may want the engine alone, and have none of these. The names have a prefix, since
# pkg-config results go into the cache that it shares with us.
set(need QUIET)
if(PROJECT_IS_TOP_LEVEL)
    set(need REQUIRED)
endif()
find_package(PkgConfig ${need})
if(PKG_CONFIG_FOUND)
    pkg_check_modules(FL_DRAWING ${need} IMPORTED_TARGET sdl2>=2.0.18 pangocairo>=1.44 harfbuzz>=2.1)
    pkg_check_modules(FL_GUMBO ${need} IMPORTED_TARGET gumbo>=0.10)
    pkg_check_modules(FL_GLIB ${need} IMPORTED_TARGET glib-2.0>=2.68)
endif()
if(NOT (FL_DRAWING_FOUND AND FL_GUMBO_FOUND AND FL_GLIB_FOUND))
    message(STATUS "frameloop: only frameloop::engine is built; the rest needs pkg-config, SDL2, Pango, Gumbo and GLib")
    return()
endif()
list(APPEND layers render)

include(${CMAKE_CURRENT_LIST_DIR}/quickjs.cmake)
if(TARGET QuickJS)
    list(APPEND layers script)
endif()
