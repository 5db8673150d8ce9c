//===- Clangd.h - A configuration for clangd ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_NVCC_CLANGD_H
#define HEDDLE_CLANG_NVCC_CLANGD_H

#include "llvm/Support/raw_ostream.h"

namespace heddle::nvcc {

/// Writes a .clangd file with which stock clangd parses CUDA against this
/// toolkit's headers, from commands for either driver.
void printClangdConfiguration(llvm::raw_ostream &OS);

} // namespace heddle::nvcc

#endif // HEDDLE_CLANG_NVCC_CLANGD_H
