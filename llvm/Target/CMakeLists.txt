add_heddle_llvm_library(HeddleTarget
  AMDGPU/AMDGPU.cpp
  AMDGPU/Atomics.cpp
  AMDGPU/Conversions.cpp
  AMDGPU/MatrixSums.cpp
  AMDGPU/Resources.cpp
  AMDGPU/SignedZeros.cpp
  AMDGPU/SpinLoops.cpp
  Arch.cpp
  CPU/CPU.cpp
  CPU/EntryPoints.cpp
  CPU/GangPlan.cpp
  CPU/Interleave.cpp
  CPU/Scheduling.cpp
  CPU/Vectorize.cpp
  CPU/WidenCalls.cpp
  CPU/WidenMemory.cpp
  CPU/Widener.cpp
  CodeGen.cpp
  Context.cpp
  Exits.cpp
  Lower.cpp
  SPIRV/Arithmetic.cpp
  SPIRV/Atomics.cpp
  SPIRV/Builtins.cpp
  SPIRV/Needs.cpp
  SPIRV/Recursion.cpp
  SPIRV/SPIRV.cpp
  SPIRV/Suspension.cpp
  SPIRV/Values.cpp
  SharedMemory.cpp
  WaitingLoops.cpp
  LINK HeddlePortable ${HEDDLE_lldELF_LIBRARY} ${HEDDLE_lldCommon_LIBRARY}
    ${HEDDLE_ZSTD_LIBRARY} ZLIB::ZLIB ${CMAKE_DL_LIBS})

add_subdirectory(AMDGPU)
add_subdirectory(CPU)
add_subdirectory(SPIRV)
