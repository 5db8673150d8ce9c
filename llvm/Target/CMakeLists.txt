add_heddle_llvm_library(HeddleTarget
  AMDGPU/AMDGPU.cpp
  AMDGPU/Atomics.cpp
  AMDGPU/Conversions.cpp
  AMDGPU/LaneFacts.cpp
  AMDGPU/Loops.cpp
  AMDGPU/MatrixSums.cpp
  AMDGPU/OddVectors.cpp
  AMDGPU/Peepholes.cpp
  AMDGPU/Resources.cpp
  AMDGPU/Shuffles.cpp
  AMDGPU/SignedZeros.cpp
  AMDGPU/SpinLoops.cpp
  AMDGPU/WideOr.cpp
  Arch.cpp
  CPU/CPU.cpp
  CPU/EntryPoints.cpp
  CPU/GangPlan.cpp
  CPU/Interleave.cpp
  CPU/Resumable.cpp
  CPU/Scheduling.cpp
  CPU/Vectorize.cpp
  CPU/WidenCalls.cpp
  CPU/WidenMemory.cpp
  CPU/Widener.cpp
  CodeGen.cpp
  Context.cpp
  Exits.cpp
  Lower.cpp
  PassPipeline.cpp
  NVPTX/NVPTX.cpp
  SPIRV/Arithmetic.cpp
  SPIRV/Atomics.cpp
  SPIRV/Builtins.cpp
  SPIRV/Needs.cpp
  SPIRV/Recursion.cpp
  SPIRV/SPIRV.cpp
  SPIRV/Suspension.cpp
  SPIRV/Values.cpp
  SharedMemory.cpp Specialize.cpp
  WaitingLoops.cpp
  LINK HeddlePortable ${HEDDLE_lldELF_LIBRARY} ${HEDDLE_lldCommon_LIBRARY}
    ${HEDDLE_ZSTD_LIBRARY} ZLIB::ZLIB ${CMAKE_DL_LIBS})

add_subdirectory(AMDGPU)
add_subdirectory(CPU)
add_subdirectory(NVPTX)
add_subdirectory(SPIRV)
