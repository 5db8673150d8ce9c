//===- Steps.h - The steps of raising -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RAISE_STEPS_H
#define HEDDLE_RAISE_STEPS_H

#include "llvm/IR/IRBuilder.h"

namespace heddle {

/// Replaces calls of the C and C++ libraries, and LLVM's intrinsics that stand
/// for them.
void raiseLibraryCalls(llvm::Module &M);

/// Gives threadIdx, warpSize and the like their values.
void raiseBuiltinVariables(llvm::Module &M);

/// Replaces calls of NVVM's intrinsics, mostly by inline PTX.
void raiseIntrinsics(llvm::Module &M);

/// Replaces the instructions that mean more in CUDA than they do in LLVM.
void raiseInstructions(llvm::Module &M);

/// Replaces \p I with what \p Build emits in its place. Where that returns
/// null, it has no result to give.
void replaceWith(
    llvm::Instruction &I,
    llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &)> Build);

/// Applies the maths operation \p Name to operands that may also be vectors or
/// 16-bit floats. Results past the first make \p ResultTy a structure.
llvm::Value *callMath(llvm::IRBuilderBase &B, llvm::StringRef Name,
                      llvm::Type *ResultTy, llvm::ArrayRef<llvm::Value *> Args);

} // namespace heddle

#endif // HEDDLE_RAISE_STEPS_H
