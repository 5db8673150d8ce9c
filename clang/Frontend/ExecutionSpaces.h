//===- ExecutionSpaces.h - __host__ and __device__ as nvcc reads them -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To Clang, a function's execution space is part of its signature. To nvcc it
// is a property, which the function's declarations add up to.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_EXECUTIONSPACES_H
#define HEDDLE_CLANG_FRONTEND_EXECUTIONSPACES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class CodeGenerator;
class CXXRecordDecl;
class FunctionDecl;
class IdentifierInfo;
class Sema;
} // namespace clang

namespace heddle {

/// The execution spaces of the user's function templates, by name.
class TemplateSpaces {
public:
  using Attributes = llvm::SmallVector<llvm::StringRef, 2>;

  void add(const clang::FunctionDecl &F);
  bool contains(const clang::IdentifierInfo *Name) const {
    return ByName.contains(Name);
  }
  /// "global", "host" or "device"; none unless all with this name agree.
  Attributes attributesOf(const clang::IdentifierInfo *Name) const {
    return ByName.lookup(Name);
  }

private:
  llvm::DenseMap<const clang::IdentifierInfo *, Attributes> ByName;
};

/// Gives \p New, which Clang has yet to match with earlier declarations, the
/// execution spaces with which it will match them.
void mergeExecutionSpaces(clang::Sema &S, clang::FunctionDecl &New);

/// Makes \p New, a library's own __host__ __device__ declaration of a C
/// function, one for the host, if the CUDA headers have declared it for the
/// device.
void yieldToDeviceLibrary(clang::Sema &S, clang::FunctionDecl &New);

/// Undoes what mergeExecutionSpaces() did only to match a template, before the
/// body of \p F is parsed.
void restoreExecutionSpaces(clang::FunctionDecl &F);

/// Makes the defaulted members of \p Class callable on both sides.
void widenDefaultedMembers(clang::CXXRecordDecl &Class);

/// Turns the errors that Clang has put off, about calls of host functions from
/// __host__ __device__ ones, into warnings.
void permitHostCalls(clang::Sema &S);

/// Makes each such call a trap.
void trapHostCalls(clang::CodeGenerator &Generator);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_EXECUTIONSPACES_H
