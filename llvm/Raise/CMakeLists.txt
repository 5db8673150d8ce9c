add_heddle_llvm_library(HeddleRaise
  Instructions.cpp
  Intrinsics.cpp
  LibraryCalls.cpp
  Raise.cpp
  LINK HeddlePortable)
