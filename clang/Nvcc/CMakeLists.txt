add_heddle_llvm_library(HeddleNvcc
  Clangd.cpp
  HostCompiler.cpp
  Nvcc.cpp
  Options.cpp
  Parse.cpp
  LINK HeddleDriver)
