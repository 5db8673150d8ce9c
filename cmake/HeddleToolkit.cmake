# The build folder is laid out like the installed toolkit. These functions put a
# file in both. <component> is the package that has it: runtime or compiler.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(HEDDLE_RESOURCE_DIR "${PROJECT_BINARY_DIR}/lib/heddle")
file(MAKE_DIRECTORY "${HEDDLE_RESOURCE_DIR}")

# Other projects' programs and libraries lie here, where nothing else finds them.
set(HEDDLE_EXTERNAL lib/heddle/external)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib" "$ORIGIN/../${HEDDLE_EXTERNAL}/lib")
if(HEDDLE_BUNDLE)
  # For the link to the runtime that the Debian package puts in /usr/lib.
  list(APPEND CMAKE_INSTALL_RPATH "/opt/heddle/${HEDDLE_EXTERNAL}/lib")
else()
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Before any other rule.
configure_file(cmake/CheckPrefix.cmake.in CheckPrefix.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/CheckPrefix.cmake" ALL_COMPONENTS)

# heddle_install(<component> <target>...): for programs and shared libraries.
function(heddle_install component)
  install(TARGETS ${ARGN} RUNTIME DESTINATION bin COMPONENT ${component}
    LIBRARY DESTINATION lib COMPONENT ${component} NAMELINK_COMPONENT compiler)
  foreach(target ${ARGN})
    # This drops the path that heddle/toolkit_path.h records.
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
    set_property(GLOBAL APPEND PROPERTY HEDDLE_${component}_BINARIES
      "$<TARGET_FILE:${target}>")
  endforeach()
endfunction()

function(heddle_create_link path destination)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  file(CREATE_LINK "${destination}" "${PROJECT_BINARY_DIR}/${path}" SYMBOLIC)
endfunction()

# heddle_add_link(<component> <path> <destination>)
function(heddle_add_link component path destination)
  heddle_create_link("${path}" "${destination}")
  cmake_path(GET path PARENT_PATH folder)
  install(FILES "${PROJECT_BINARY_DIR}/${path}" DESTINATION "./${folder}"
    COMPONENT ${component})
endfunction()

# heddle_add_external(<component> <path> <original> [<pattern>...]): a file or
# folder of another project. It is a link, except in a bundle, which has a copy:
# of a folder, what matches a pattern, if there is any.
function(heddle_add_external component path original)
  if(NOT HEDDLE_BUNDLE)
    heddle_add_link(${component} "${path}" "${original}")
    return()
  endif()
  heddle_create_link("${path}" "${original}")
  heddle_bundle(${ARGV})
endfunction()

# heddle_bundle(<component> <path> <original> [<pattern>...]): the same, for what
# only a bundle needs.
function(heddle_bundle component path original)
  set_property(GLOBAL APPEND_STRING PROPERTY HEDDLE_${component}_COPIES
    "bundle([[${path}]] [[${original}]] ${ARGN})\n")
endfunction()
