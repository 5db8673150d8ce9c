//===- SharedVariables.h - __shared__ objects with constructors -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// nvcc runs no constructor or destructor for a local __shared__ variable. Clang
// refuses one that has any. So such a variable passes Clang's checks as a
// __device__ one, and turns back before code is generated.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_SHAREDVARIABLES_H
#define HEDDLE_CLANG_FRONTEND_SHAREDVARIABLES_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Decl;
class Sema;
class VarDecl;
} // namespace clang

namespace heddle {

class SharedVariables {
public:
  /// Called once \p Var has its attributes, and before it is initialised.
  void disguise(clang::Sema &S, clang::VarDecl &Var);
  /// Turns back the variables in \p D, which is complete.
  void reveal(clang::Sema &S, clang::Decl &D);

private:
  void revealVariable(clang::Sema &S, clang::VarDecl &Var);

  /// A template's variable and its instantiations have the same place.
  llvm::DenseSet<clang::SourceLocation> Disguised;
};

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_SHAREDVARIABLES_H
