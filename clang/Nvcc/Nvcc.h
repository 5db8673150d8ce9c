//===- Nvcc.h - nvcc's command line over Heddle's driver ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_NVCC_NVCC_H
#define HEDDLE_CLANG_NVCC_NVCC_H

#include "llvm/ADT/ArrayRef.h"

namespace heddle::nvcc {

/// Runs an nvcc command line, and returns its exit status.
int run(llvm::ArrayRef<const char *> Args);

} // namespace heddle::nvcc

#endif // HEDDLE_CLANG_NVCC_NVCC_H
