//===- HostCompiler.h - Clang in the place of nvcc's host compiler --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_NVCC_HOSTCOMPILER_H
#define HEDDLE_CLANG_NVCC_HOSTCOMPILER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace heddle::nvcc {

/// The program that a value of -ccbin stands for.
llvm::Expected<std::string> findHostCompiler(llvm::StringRef Name);

/// The arguments with which Clang uses the libraries that \p Program would.
llvm::Expected<std::vector<std::string>>
imitateHostCompiler(llvm::StringRef Program);

/// Clang's arguments for \p Args, which were written for GCC.
llvm::Expected<std::vector<std::string>>
translateHostOptions(llvm::ArrayRef<std::string> Args);

} // namespace heddle::nvcc

#endif // HEDDLE_CLANG_NVCC_HOSTCOMPILER_H
