add_library(HeddleFrontend STATIC
  CudaCompilation.cpp
  CudaOptions.cpp
  DebugInfo.cpp
  DeviceCode.cpp
  Diagnostics.cpp
  Dialect.cpp
  DialectArrays.cpp
  DialectJumps.cpp
  DialectTokens.cpp
  Embed.cpp
  ExecutionSpaces.cpp
  ForeignHeaders.cpp
  Frontend.cpp
  HeaderCache.cpp
  HostLibrary.cpp
  Invocations.cpp
  Pass.cpp
  Preamble.cpp
  SharedVariables.cpp)
target_include_directories(HeddleFrontend PUBLIC ..)
target_link_libraries(HeddleFrontend PUBLIC
  HeddleCompile HeddleFatBinary HeddleRaise "${HEDDLE_clang-cpp_LIBRARY}")
target_precompile_headers(HeddleFrontend PRIVATE
  <clang/Frontend/CompilerInstance.h>
  <clang/Frontend/FrontendActions.h>
  <clang/Lex/Preprocessor.h>
  <clang/Sema/Sema.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h>)
