add_executable(heddle-pack-library heddle-pack-library.cpp)
heddle_use_llvm(heddle-pack-library)
target_link_libraries(heddle-pack-library PRIVATE HeddlePortable)
# Only the build uses it.
set_target_properties(heddle-pack-library PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
