add_library(HeddleFrontend STATIC
  CudaCompilation.cpp
  CudaOptions.cpp
  DeviceCode.cpp
  Diagnostics.cpp
  Dialect.cpp
  Embed.cpp
  Frontend.cpp
  Invocations.cpp
  Pass.cpp)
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
