configure_file(Version.h.in include/ABI/Version.h)

add_library(HeddleABI INTERFACE)
target_include_directories(HeddleABI INTERFACE
  "${PROJECT_SOURCE_DIR}/llvm" "${CMAKE_CURRENT_BINARY_DIR}/include")
