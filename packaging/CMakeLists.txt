# What `cmake --install` and CPack give. Nothing installed names its prefix, so the whole tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(CheckCSourceCompiles)

add_custom_target(products) # all that is installed, without the tests
set(only_ours LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# QuickJS comes only as a static library, and not every build of it can go into a shared one.
if(script IN_LIST layers)
    set(CMAKE_REQUIRED_FLAGS -fPIC)
    set(CMAKE_REQUIRED_LINK_OPTIONS -shared ${only_ours})
    set(CMAKE_REQUIRED_LIBRARIES QuickJS)
    check_c_source_compiles("#include <quickjs.h>\nint main(void) { return !JS_NewRuntime(); }" QUICKJS_IS_SHAREABLE)
    if(NOT QUICKJS_IS_SHAREABLE)
        message(WARNING "This QuickJS was built without -fPIC, so the command is installed but the script library is not.")
        list(REMOVE_ITEM layers script)
    endif()
endif()

function(install_pkg_config name libraries)
    set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE to_headers)
    configure_file(frameloop.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The installed libraries are shared ones, made of each layer's objects. They hide QuickJS and our own internals,
# and need no headers but ours.
foreach(layer ${layers})
    set(library frameloop_${layer}_shared)
    add_library(${library} SHARED $<TARGET_OBJECTS:frameloop_${layer}>)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME frameloop_${layer} EXPORT_NAME ${layer} LINKER_LANGUAGE C
                          VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
    get_target_property(needs frameloop_${layer} LINK_LIBRARIES)
    list(FILTER needs EXCLUDE REGEX "^frameloop::")
    target_link_libraries(${library} PUBLIC ${below} PRIVATE ${needs})
    target_link_options(${library} PRIVATE ${only_ours} LINKER:--no-undefined,--as-needed,-Bsymbolic-functions)
    if(layer STREQUAL script) # optimising it across files would add a third to a first build
        target_link_options(${library} PRIVATE -fno-lto)
    endif()
    add_dependencies(products ${library})
    install(TARGETS ${library} EXPORT frameloop INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ../${layer}/include/ TYPE INCLUDE)
    string(PREPEND flags " -lframeloop_${layer}")
    install_pkg_config(frameloop-${layer} ${flags})
    set(below ${library})
endforeach()
install_pkg_config(frameloop ${flags})

add_library(frameloop_all INTERFACE)
set_target_properties(frameloop_all PROPERTIES EXPORT_NAME frameloop)
target_link_libraries(frameloop_all INTERFACE ${below})
install(TARGETS frameloop_all EXPORT frameloop)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/frameloop)
install(EXPORT frameloop NAMESPACE frameloop:: FILE frameloop-config.cmake DESTINATION ${package})
write_basic_package_version_file(frameloop-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/frameloop-config-version.cmake DESTINATION ${package})

install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

if(TARGET QuickJS) # it is linked in, and its licence stands at the top of its header
    file(READ ${QUICKJS_INCLUDE_DIR}/quickjs.h header LIMIT 4096)
    string(FIND "${header}" "*/" end)
    string(SUBSTRING "${header}" 0 ${end} licence)
    file(CONFIGURE OUTPUT LICENSE.QuickJS CONTENT "@licence@*/\n" @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.QuickJS TYPE DOC)
endif()

if(TARGET frameloop)
    add_custom_command(OUTPUT frameloop.1 DEPENDS frameloop frameloop.1.in man_page.cmake
                       COMMAND ${CMAKE_COMMAND} -DFRAMELOOP=$<TARGET_FILE:frameloop> -DVERSION=${PROJECT_VERSION}
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake)
    add_custom_target(man_page ALL DEPENDS frameloop.1)
    add_dependencies(products man_page)
    install(TARGETS frameloop)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/frameloop.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    # The command has the demos built in. These copies are for reading, and for a browser.
    install(FILES ../demos/minimal.c ../demos/own_loop.c DESTINATION ${CMAKE_INSTALL_DATADIR}/frameloop/demos)
    install(DIRECTORY ../demos/pages DESTINATION ${CMAKE_INSTALL_DATADIR}/frameloop/demos)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The frameloop authors")
set(CPACK_PACKAGE_DESCRIPTION "A C library and a command that run scripts and pages in the order and at the
times that Chromium, Firefox or Node would, and say why a frame was late.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(TARGET frameloop)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-liberation")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg")
endif()
include(CPack)
