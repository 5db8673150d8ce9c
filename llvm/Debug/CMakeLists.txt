add_heddle_llvm_library(HeddleDebug Checks.cpp DebugImage.cpp Variables.cpp
  LINK HeddleTarget)
