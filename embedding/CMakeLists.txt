# libheddle-compiler.so, and the files by which other projects find it.

add_library(heddle-compiler SHARED CompilerC.cpp Isolated.cpp)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
set(soversion ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_target_properties(heddle-compiler PROPERTIES
  SOVERSION ${soversion} LINK_DEPENDS "${exports}")
target_link_libraries(heddle-compiler PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,HeddleAPIBase> HeddleSystem)
target_link_options(heddle-compiler PRIVATE
  "LINKER:--version-script=${exports},--no-undefined,-Bsymbolic-functions")
heddle_install(runtime heddle-compiler)

# Folders of their own keep the toolkit's cuda.h and libcudart.so off the search
# paths of a project that uses NVIDIA's.
heddle_add_link(compiler lib/embedding/libheddle-compiler.so
  ../libheddle-compiler.so.${soversion})
set(headers "${PROJECT_BINARY_DIR}/include/embedding/heddle")
configure_file(CompilerC.h "${headers}/CompilerC.h" COPYONLY)
configure_file(../llvm/API/Compiler.h "${headers}/Compiler.h" COPYONLY)
configure_file(../llvm/FatBinary/Module.h "${headers}/FatBinary/Module.h"
  COPYONLY)

include(CMakePackageConfigHelpers)
configure_file(heddle.pc.in heddle.pc @ONLY)
configure_file(HeddleConfig.cmake.in HeddleConfig.cmake @ONLY)
write_basic_package_version_file(HeddleConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/heddle.pc"
  DESTINATION lib/pkgconfig COMPONENT compiler)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/HeddleConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/HeddleConfigVersion.cmake"
  DESTINATION lib/cmake/Heddle COMPONENT compiler)
