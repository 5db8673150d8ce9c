//===- Operations.h - The operation table, for LLVM IR --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_OPERATIONS_H
#define HEDDLE_PORTABLE_OPERATIONS_H

#include "ABI/Operations.h"
#include "llvm/IR/IRBuilder.h"

namespace heddle {

/// What an operation may do; Operations.def explains each.
enum class Effects { Pure, Arguments, Collective, Any, NoReturn };

/// One function that portable SPIR-V may import.
struct Operation {
  /// The imported name: "__heddle_sqrt_f32".
  llvm::StringRef Symbol;
  /// The name of its row in Operations.def: "sqrt".
  llvm::StringRef Name;
  llvm::FunctionType *(*GetType)(llvm::LLVMContext &);
  Effects Effect;
  /// The intrinsic that means the same, if there is one.
  llvm::Intrinsic::ID Intrinsic;
  /// The operation set that introduced it.
  unsigned Version;
};

inline constexpr llvm::StringLiteral OperationPrefix = "__heddle_";

llvm::ArrayRef<Operation> allOperations();

/// Finds an operation by its name without the prefix: "barrier", "sqrt_f32".
const Operation *findOperation(const llvm::Twine &Name);

/// Finds the instance for \p T of the typed operation \p Name.
const Operation *findOperation(const llvm::Twine &Name, llvm::Type *T);

/// The operation that \p F declares, if any.
const Operation *operationOf(const llvm::Function &F);

/// The operation that \p I calls, if any.
const Operation *calledOperation(const llvm::Instruction &I);

/// The values that the operation \p Name can give, if they are bounded.
std::optional<llvm::ConstantRange> resultRange(llvm::StringRef Name);

/// Declares \p Op in \p M, with the attributes that its effects imply.
llvm::Function *declareOperation(llvm::Module &M, const Operation &Op);

llvm::CallInst *callOperation(llvm::IRBuilderBase &B, const Operation &Op,
                              llvm::ArrayRef<llvm::Value *> Args = {});

/// Calls the operation \p Name, which must exist.
llvm::CallInst *callOperation(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                              llvm::ArrayRef<llvm::Value *> Args = {});

/// All calls in \p M of the operation \p Name.
llvm::SmallVector<llvm::CallInst *> operationCalls(llvm::Module &M,
                                                   const llvm::Twine &Name);

/// The synchronisation scope that stands for \p S in raised IR.
llvm::SyncScope::ID syncScopeOf(llvm::LLVMContext &Ctx, ops::Scope S);

} // namespace heddle

#endif // HEDDLE_PORTABLE_OPERATIONS_H
