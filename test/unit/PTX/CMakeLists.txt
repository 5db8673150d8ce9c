add_heddle_unittest(PTXTests ParserTest.cpp LINK HeddlePTX)

# docs/inline-ptx.md says how to run this. It has its own copy of the library,
# built with the sanitizers.
get_target_property(sources HeddlePTX SOURCES)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/llvm/PTX/")
add_heddle_fuzzer(heddle-ptx-fuzzer Fuzzer.cpp ${sources})
target_link_libraries(heddle-ptx-fuzzer PRIVATE HeddlePortable)
target_precompile_headers(heddle-ptx-fuzzer PRIVATE <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h>)
