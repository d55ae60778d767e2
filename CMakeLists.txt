cmake_minimum_required(VERSION 3.21)
project(frameloop VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "The browser's rendering loop, on a real or a virtual clock")

option(FRAMELOOP_ENGINE_ONLY "Build only the loop, which needs nothing but libc" OFF)
option(FRAMELOOP_WERROR "Treat warnings as errors" OFF)
set(FRAMELOOP_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)

foreach(layer ${layers})
    add_subdirectory(${layer})
endforeach()
list(GET layers -1 top_layer)
add_library(frameloop::frameloop ALIAS frameloop_${top_layer})

# Inside another project there are only the libraries.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

if(NOT FRAMELOOP_ENGINE_ONLY)
    add_subdirectory(demos)
    add_subdirectory(cli)
endif()
if(NOT FRAMELOOP_SANITIZE)
    add_subdirectory(packaging)
endif()
if(NOT FRAMELOOP_ENGINE_ONLY)
    enable_testing()
    add_subdirectory(tests)
endif()
