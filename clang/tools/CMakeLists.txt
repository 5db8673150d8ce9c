add_executable(heddle-clang heddle-clang.cpp)
heddle_use_llvm(heddle-clang)
target_link_libraries(heddle-clang PRIVATE HeddleDriver)
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
file(CREATE_LINK heddle-clang
  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/heddle-clang++" SYMBOLIC)
