cmake_minimum_required(VERSION 3.21)
project(frameloop VERSION 0.1.0 LANGUAGES C)

option(FRAMELOOP_WERROR "Treat warnings as errors" OFF)
set(FRAMELOOP_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/targets.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/quickjs.cmake)

add_subdirectory(engine)
add_subdirectory(render)
if(TARGET QuickJS)
    add_subdirectory(script)
endif()
add_subdirectory(demos)
add_subdirectory(cli)

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
    add_subdirectory(tests)
endif()
