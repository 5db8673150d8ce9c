//===- Expand.h - Rewrites for types outside the subset -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each function here returns what replaces the instruction, having built it at
// the builder's position, or null if the instruction is not its business. The
// replacement may need expanding in turn, but is one step nearer the subset.
//
// What is left of a type outside the subset is "glue", which splitValues()
// removes without computing anything:
//   - phi, select, freeze, call and ret;
//   - inserting and extracting at a constant index;
//   - zext from an odd-width integer to its container, and trunc nuw back;
//   - bitcast between a wide integer and the vector of its two halves, or
//     between bfloat and i16.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_EXPAND_H
#define HEDDLE_PORTABLE_EXPAND_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace heddle {

/// The narrowest integer type of 8, 16, 32, ... bits that holds \p T.
inline llvm::IntegerType *containerOf(llvm::Type *T) {
  return llvm::IntegerType::get(
      T->getContext(),
      llvm::PowerOf2Ceil(std::max(T->getIntegerBitWidth(), 8u)));
}

/// An integer that is narrower than its container; i1 is one too.
inline bool isOddInteger(llvm::Type *T) {
  return T->isIntegerTy() && T != containerOf(T);
}

/// i128, i256 and so on.
inline bool isWideInteger(llvm::Type *T) {
  return T->isIntegerTy() && T->getIntegerBitWidth() > 64 && !isOddInteger(T);
}

/// Whether the result or an operand of \p I has a type that \p Matches.
inline bool involves(const llvm::Instruction &I,
                     llvm::function_ref<bool(llvm::Type *)> Matches) {
  return Matches(I.getType()) ||
         llvm::any_of(I.operand_values(), [&](const llvm::Value *V) {
           return Matches(V->getType());
         });
}

/// Repeats \p I, without its promises about overflow, with other operands and
/// another result type.
llvm::Value *rebuild(llvm::IRBuilderBase &B, llvm::Instruction &I,
                     llvm::Type *Result,
                     llvm::ArrayRef<llvm::Value *> Operands);

/// The low and high half of a wide integer, and the way back.
std::pair<llvm::Value *, llvm::Value *> splitHalves(llvm::IRBuilderBase &B,
                                                    llvm::Value *V);
llvm::Value *joinHalves(llvm::IRBuilderBase &B, llvm::Value *Low,
                        llvm::Value *High);

llvm::Value *expandVector(llvm::IRBuilderBase &B, llvm::Instruction &I);
llvm::Value *expandIntrinsic(llvm::IRBuilderBase &B, llvm::IntrinsicInst &I);
llvm::Value *expandOddInteger(llvm::IRBuilderBase &B, llvm::Instruction &I);
llvm::Value *expandWideInteger(llvm::IRBuilderBase &B, llvm::Instruction &I);

} // namespace heddle

#endif // HEDDLE_PORTABLE_EXPAND_H
