# What all our targets have in common.

# Floating point is kept unfused so that the virtual clock gives the same bytes on every processor.
function(fl_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off)
    if(FRAMELOOP_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(FRAMELOOP_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${FRAMELOOP_SANITIZE} -fno-sanitize-recover=all
                                                 -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=${FRAMELOOP_SANITIZE})
    endif()
endfunction()

# A layer is everything under its src/. Others see only its include/, so a wrong include does not compile.
function(fl_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
    add_library(frameloop_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(frameloop::${name} ALIAS frameloop_${name})
    target_include_directories(frameloop_${name} PUBLIC include PRIVATE src)
    set_target_properties(frameloop_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    # A function is exported only if its definition sees its public declaration.
    target_compile_options(frameloop_${name} PRIVATE -Wmissing-prototypes -fno-semantic-interposition)
    fl_configure(frameloop_${name})
endfunction()

# A call from a script passes through many small functions in several files, so the command is optimised across them.
# The objects keep their ordinary code too, for other compilers, and for the tests, which link far quicker with it.
function(fl_optimise_across_files program)
    if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR NOT CMAKE_BUILD_TYPE MATCHES "^Rel")
        return()
    endif()
    foreach(layer ${ARGN})
        if(TARGET ${layer})
            target_compile_options(${layer} PRIVATE -flto=auto -ffat-lto-objects)
        endif()
    endforeach()
    target_link_options(${program} PRIVATE -flto=auto -ffp-contract=off)
endfunction()
