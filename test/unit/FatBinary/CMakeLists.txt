add_heddle_unittest(FatBinaryTests ContainerTest.cpp LINK HeddleFatBinary)

# docs/fat-binary.md says how to run this. It has its own copy of the library,
# built with the sanitizers.
get_target_property(sources HeddleFatBinary SOURCES)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/llvm/FatBinary/")
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_executable(heddle-fatbin-fuzzer EXCLUDE_FROM_ALL Fuzzer.cpp ${sources})
target_compile_options(heddle-fatbin-fuzzer PRIVATE -g -UNDEBUG ${sanitizers})
target_link_options(heddle-fatbin-fuzzer PRIVATE ${sanitizers})
target_link_libraries(heddle-fatbin-fuzzer PRIVATE
  $<TARGET_PROPERTY:HeddleFatBinary,LINK_LIBRARIES>)
