//===- CudaCompilation.h - Compiles one CUDA source -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_CUDACOMPILATION_H
#define HEDDLE_CLANG_FRONTEND_CUDACOMPILATION_H

#include "Frontend/CudaOptions.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace heddle {

/// Does what \p Command asks, with a host pass and a device pass side by side.
/// Returns whether it succeeded; if not, it has written no output.
bool compileCuda(clang::CompilerInstance &Command, CudaOptions Options);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_CUDACOMPILATION_H
