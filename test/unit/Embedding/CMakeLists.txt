add_heddle_unittest(EmbeddingTests CompilerTest.cpp LINK heddle-compiler)
target_include_directories(EmbeddingTests PRIVATE
  "${PROJECT_BINARY_DIR}/include/embedding")
