add_executable(heddle-opt EXCLUDE_FROM_ALL heddle-opt.cpp)
heddle_use_llvm(heddle-opt)
target_link_libraries(heddle-opt PRIVATE HeddleCompile HeddleRaise)
add_dependencies(test-tools heddle-opt)
