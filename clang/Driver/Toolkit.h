//===- Toolkit.h - Where Heddle's files are -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_DRIVER_TOOLKIT_H
#define HEDDLE_CLANG_DRIVER_TOOLKIT_H

#include "llvm/ADT/Twine.h"

namespace heddle {

/// The toolkit that the running program belongs to, or a path inside it.
std::string toolkitPath(const llvm::Twine &Relative = "");

/// A program of the LLVM that Heddle is built on.
std::string llvmToolPath(llvm::StringRef Name);

} // namespace heddle

#endif // HEDDLE_CLANG_DRIVER_TOOLKIT_H
