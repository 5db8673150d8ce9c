add_heddle_llvm_library(HeddleDriver
  ClangOptions.cpp
  DeviceLink.cpp
  Driver.cpp
  Link.cpp
  LinkInputs.cpp
  Targets.cpp
  Toolkit.cpp
  LINK HeddleFrontend "${HEDDLE_lldELF_LIBRARY}" "${HEDDLE_lldCommon_LIBRARY}"
    "${HEDDLE_ZSTD_LIBRARY}" z)
set_source_files_properties(Toolkit.cpp PROPERTIES COMPILE_DEFINITIONS
  "HEDDLE_LLVM_TOOLS_DIR=\"${LLVM_TOOLS_BINARY_DIR}\"")
