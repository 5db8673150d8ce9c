add_heddle_llvm_library(HeddleRaise
  BuiltinVariables.cpp
  Instructions.cpp
  Intrinsics.cpp
  LibraryCalls.cpp
  Raise.cpp
  LINK HeddlePortable HeddlePTX)
