//===- Frontend.h - Runs a -cc1 command -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_FRONTEND_H
#define HEDDLE_CLANG_FRONTEND_FRONTEND_H

#include "llvm/ADT/ArrayRef.h"

namespace heddle {

/// Runs the command that has \p Args after -cc1, and returns its exit status.
/// It frees nothing, so a process should call it once.
int runFrontend(llvm::ArrayRef<const char *> Args);

/// Registers LLVM's targets, once.
void initializeLLVMTargets();

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_FRONTEND_H
