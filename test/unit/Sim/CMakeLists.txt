add_heddle_unittest(SimTests CoverageTest.cpp LINK HeddleSimMachine)
target_include_directories(SimTests PRIVATE "${PROJECT_SOURCE_DIR}/utils/sim")
target_include_directories(SimTests SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
