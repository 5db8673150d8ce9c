//===- DialectJumps.h - Jumps past an initialisation ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_DIALECTJUMPS_H
#define HEDDLE_CLANG_FRONTEND_DIALECTJUMPS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class CompilerInstance;
class DiagnosticsEngine;
} // namespace clang

namespace heddle {

/// Keeps Clang's verdict on a jump from being final. It must come before any
/// precompiled header is read, and the parse must then be in reviewJumps().
void deferJumpErrors(clang::DiagnosticsEngine &Diags);

/// Runs \p Parse. A `case` label that only skips the initialisation of a
/// variable that needs no cleaning up gets a warning, as in nvcc. Any other
/// jump that Clang refuses remains an error.
void reviewJumps(clang::CompilerInstance &CI, llvm::function_ref<void()> Parse);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_DIALECTJUMPS_H
