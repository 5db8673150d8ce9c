cmake_minimum_required(VERSION 3.25)
project(Heddle VERSION 0.1.0 LANGUAGES C CXX)

option(HEDDLE_WERROR "Treat warnings in Heddle's sources as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(HeddleDependencies)
include(AddHeddle)

# What the tests need beyond the toolkit; not part of the default build.
add_custom_target(test-tools)

add_subdirectory(llvm)
add_subdirectory(clang)
add_subdirectory(runtime)
add_subdirectory(utils/sim)
add_subdirectory(test)
