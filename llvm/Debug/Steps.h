//===- Steps.h - The steps that make a debug image ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_DEBUG_STEPS_H
#define HEDDLE_DEBUG_STEPS_H

#include "FatBinary/Module.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/IRBuilder.h"

namespace heddle::debug {

/// Describes threadIdx, its kin and the shared variables as local variables:
/// their places depend on the thread, and only its frames know which that is.
void describeThreadState(llvm::Module &M);

/// Lists each external variable in every source's unit. Where gdb's own unit
/// lacks a name, it would take the host's placeholder.
void shareVariablesAmongUnits(llvm::Module &M);

/// Keeps gdb from showing the result of a function that returns a structure,
/// which it would look for where the host's convention has it.
void hideCompositeResults(llvm::Module &M);

/// Tells a debugger that \p Variable lies \p Offset bytes past the address that
/// \p Base holds.
void describeAt(llvm::DIGlobalVariableExpression &Variable,
                llvm::GlobalVariable &Base, uint64_t Offset);

/// Puts unused bytes after each variable that will be in the data segment.
void separateVariables(llvm::Module &M);

/// Checks the accesses of all functions but those named in \p Exempt. \p M is
/// ready for lowering; \p Variables and \p DataBytes describe its data segment.
void insertChecks(llvm::Module &M, const llvm::StringSet<> &Exempt,
                  llvm::ArrayRef<fatbin::Symbol> Variables, uint64_t DataBytes);

} // namespace heddle::debug

#endif // HEDDLE_DEBUG_STEPS_H
