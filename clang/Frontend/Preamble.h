//===- Preamble.h - Skips the parse of system headers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_PREAMBLE_H
#define HEDDLE_CLANG_FRONTEND_PREAMBLE_H

#include "clang/Frontend/FrontendAction.h"

namespace heddle {

/// Where a preamble's files, which exist only in memory, appear to be.
inline constexpr llvm::StringLiteral PreambleFolder = "/<heddle>/";

/// Makes \p Action, which \p CI has yet to run, take the system headers that
/// the source starts with from a precompiled header, if that changes nothing.
std::unique_ptr<clang::FrontendAction>
withPrecompiledPreamble(std::unique_ptr<clang::FrontendAction> Action,
                        clang::CompilerInstance &CI);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_PREAMBLE_H
