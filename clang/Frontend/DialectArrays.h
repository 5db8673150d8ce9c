//===- DialectArrays.h - Variable-length arrays of zeros ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_DIALECTARRAYS_H
#define HEDDLE_CLANG_FRONTEND_DIALECTARRAYS_H

namespace clang {
class Preprocessor;
class VarDecl;
} // namespace clang

namespace heddle {

/// Accepts `int a[n] = {0}`, as GCC does. The parser has just read the
/// declarator of \p Var.
void permitZeroedArray(clang::Preprocessor &PP, const clang::VarDecl &Var);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_DIALECTARRAYS_H
