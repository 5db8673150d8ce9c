add_heddle_llvm_library(HeddleDriver
  ClangOptions.cpp
  DeviceLink.cpp
  Driver.cpp
  Link.cpp
  LinkInputs.cpp
  Targets.cpp
  LINK HeddleFrontend)
target_include_directories(HeddleDriver PRIVATE "${PROJECT_BINARY_DIR}/clang")
