# What is installed besides the targets, and the packages. docs/installing.md
# describes the layout.

install(DIRECTORY "${PROJECT_BINARY_DIR}/include" DESTINATION .
  COMPONENT compiler REGEX "/include/(cub|cuda|nv|thrust)$" EXCLUDE)
install(DIRECTORY "${HEDDLE_RESOURCE_DIR}" DESTINATION lib COMPONENT runtime
  REGEX "/lib/heddle/(external|newer-than)$" EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/heddle COMPONENT runtime)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/heddle
  COMPONENT compiler)
install(DIRECTORY docs examples DESTINATION share/doc/heddle COMPONENT compiler)

# clang/Toolkit/Runtimes.h.in says what these are for.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS CHANGELOG.md)
file(STRINGS CHANGELOG.md headings REGEX "^## [0-9]")
foreach(heading ${headings})
  string(REGEX MATCH "[0-9.]+" release "${heading}")
  if(release VERSION_LESS PROJECT_VERSION)
    heddle_add_link(runtime lib/heddle/newer-than/${release} ../..)
  endif()
endforeach()

foreach(name LLVM SPIRV SLEEF OPENMP)
  cmake_path(GET HEDDLE_${name}_LIBRARY FILENAME file)
  heddle_add_external(runtime ${HEDDLE_EXTERNAL}/lib/${file}
    "${HEDDLE_${name}_LIBRARY}")
endforeach()
heddle_add_link(runtime lib/libomp.so.5 heddle/external/lib/libomp.so.5)
heddle_add_external(compiler ${HEDDLE_EXTERNAL}/bin "${LLVM_TOOLS_BINARY_DIR}"
  clang ld.lld)

if(NOT HEDDLE_BUNDLE)
  return()
endif()

set(clang_files clang/${LLVM_VERSION_MAJOR})
heddle_bundle(compiler ${HEDDLE_EXTERNAL}/lib/${clang_files}
  "${LLVM_LIBRARY_DIR}/${clang_files}" include/* share/* lib/*x86_64*)
heddle_add_link(compiler ${HEDDLE_EXTERNAL}/lib/libomp.so libomp.so.5)

# Parts of these are inside Heddle's own files.
set(built_in "${HEDDLE_OCML_BITCODE}"
  "${HEDDLE_lldELF_LIBRARY}" "${HEDDLE_OPENCL_INCLUDE_DIR}/CL/cl_ext.h"
  "${HEDDLE_SPIRV_INCLUDE_DIR}/spirv/unified1/spirv.hpp")
foreach(component runtime compiler)
  get_property(${component}_binaries GLOBAL PROPERTY HEDDLE_${component}_BINARIES)
  get_property(${component}_copies GLOBAL PROPERTY HEDDLE_${component}_COPIES)
endforeach()
set(start "include([[${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake]])")
install(CODE "${start}
  set(originals [[${built_in}]])
  ${runtime_copies}
  bundle_libraries([[${HEDDLE_EXTERNAL}/lib]] [[${runtime_binaries}]] \"\")
  bundle_licences(share/doc/heddle/licenses/runtime)" COMPONENT runtime)
install(CODE "${start}
  ${compiler_copies}
  bundle_libraries([[${HEDDLE_EXTERNAL}/lib]] [[${compiler_binaries}]]
    [[${runtime_binaries}]])
  bundle_licences(share/doc/heddle/licenses/compiler)" COMPONENT compiler)

include(HeddlePackages)
