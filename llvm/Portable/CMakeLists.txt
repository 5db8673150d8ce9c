add_heddle_llvm_library(HeddlePortable
  Operations.cpp
  LINK ${HEDDLE_SPIRV_LIBRARY})
