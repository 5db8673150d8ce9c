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

namespace clang {
class CodeGenerator;
class CXXRecordDecl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace heddle {

/// Gives \p New, which Clang has yet to match with earlier declarations, the
/// execution spaces with which it will match them.
void mergeExecutionSpaces(clang::Sema &S, clang::FunctionDecl &New);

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
