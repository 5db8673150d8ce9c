add_heddle_llvm_library(HeddleCompile Compile.cpp Simplify.cpp
  LINK HeddleAPI HeddleDebug HeddlePTX)
