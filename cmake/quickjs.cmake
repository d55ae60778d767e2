# Finds Fabrice Bellard's QuickJS, 2025-04-26 or later, and makes the target QuickJS of it. It has no pkg-config
# file and no version in its header, so a function of that release stands for the version. quickjs-ng lacks it too.
set(installed_by_setup ${PROJECT_SOURCE_DIR}/build/quickjs)
find_path(QUICKJS_INCLUDE_DIR quickjs.h HINTS ${installed_by_setup}/include PATH_SUFFIXES quickjs)
find_library(QUICKJS_LIBRARY quickjs HINTS ${installed_by_setup}/lib PATH_SUFFIXES quickjs)

if(QUICKJS_INCLUDE_DIR AND QUICKJS_LIBRARY)
    file(STRINGS ${QUICKJS_INCLUDE_DIR}/quickjs.h is_recent REGEX JS_SetStripInfo)
endif()

if(is_recent)
    add_library(QuickJS UNKNOWN IMPORTED)
    set_target_properties(QuickJS PROPERTIES IMPORTED_LOCATION ${QUICKJS_LIBRARY}
                                             INTERFACE_INCLUDE_DIRECTORIES ${QUICKJS_INCLUDE_DIR})
    target_link_libraries(QuickJS INTERFACE m Threads::Threads)
    file(STRINGS ${QUICKJS_INCLUDE_DIR}/quickjs.h marks_errors REGEX JS_SetUncatchableError)
    if(marks_errors)
        target_compile_definitions(QuickJS INTERFACE QUICKJS_MARKS_ERRORS)
    endif()
    file(STRINGS ${QUICKJS_INCLUDE_DIR}/quickjs.h pools_blocks REGEX __js_rc)
    if(pools_blocks)
        message(WARNING "This QuickJS is newer than 2025-09-13, the last that frameloop supports in full: "
                        "memory is charged too little, and `explain` cannot label microtasks.")
    endif()
else()
    unset(QUICKJS_INCLUDE_DIR CACHE)
    unset(QUICKJS_LIBRARY CACHE)
    set(lack "QuickJS 2025-04-26 or later was not found, so frameloop will run no JavaScript.")
    if(PROJECT_IS_TOP_LEVEL)
        message(WARNING "${lack} ./run.sh installs it, or says how to.")
    else()
        message(STATUS "${lack} CMAKE_PREFIX_PATH can point to it.")
    endif()
endif()
