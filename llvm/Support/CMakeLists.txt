add_library(HeddleSupport STATIC Functions.cpp Optimizer.cpp Parallel.cpp
  Resources.cpp
  SourceError.cpp WriteFile.cpp)
target_include_directories(HeddleSupport SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_options(HeddleSupport PUBLIC -fno-exceptions)
target_link_libraries(HeddleSupport PUBLIC HeddleABI LLVM Threads::Threads)
target_precompile_headers(HeddleSupport PRIVATE
  <llvm/ADT/MapVector.h>
  <llvm/ADT/SetVector.h>
  <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSwitch.h>
  <llvm/Analysis/LoopInfo.h>
  <llvm/IR/DebugInfo.h>
  <llvm/IR/Dominators.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/InstIterator.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <llvm/Passes/PassBuilder.h>
  <llvm/Support/CommandLine.h>
  <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/MemoryBuffer.h>
  <llvm/Support/Path.h>
  <llvm/Target/TargetMachine.h>)
