add_heddle_unittest(FatBinaryTests ContainerTest.cpp LINK HeddleFatBinary)

# docs/fat-binary.md says how to run this. It has its own copy of the library,
# built with the sanitizers.
get_target_property(sources HeddleFatBinary SOURCES)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/llvm/FatBinary/")
add_heddle_fuzzer(heddle-fatbin-fuzzer Fuzzer.cpp ${sources})
target_link_libraries(heddle-fatbin-fuzzer PRIVATE
  $<TARGET_PROPERTY:HeddleFatBinary,LINK_LIBRARIES>)
