add_heddle_llvm_library(HeddleNvcc
  HostCompiler.cpp
  Nvcc.cpp
  Options.cpp
  Parse.cpp
  LINK HeddleDriver)
