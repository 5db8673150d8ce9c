//===- WideOr.cpp - Keeps a half of all ones in a 64-bit or ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The back end splits such an or in two. Where it only then learns that one
// operand is -1, LLVM 22 keeps the other operand in place of the -1.
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace heddle;

/// The same fault, for a vector of words.
static void splitVectorOr(BinaryOperator &Or) {
  unsigned Count = cast<FixedVectorType>(Or.getType())->getNumElements();
  if (none_of(seq(Count), [&](unsigned I) {
        return computeKnownBits(&Or, APInt::getOneBitSet(Count, I),
                                SimplifyQuery(Or.getDataLayout()))
            .isAllOnes();
      }))
    return;
  IRBuilder<> B(&Or);
  Value *Result = PoisonValue::get(Or.getType());
  for (unsigned I : seq(Count)) {
    Value *Left = B.CreateExtractElement(Or.getOperand(0), I);
    Result = B.CreateInsertElement(
        Result, B.CreateOr(Left, B.CreateExtractElement(Or.getOperand(1), I)),
        I);
  }
  replaceInstruction(Or, Result);
}

void amdgpu::splitWideOrs(Module &M) {
  for (BinaryOperator *Or : collect<BinaryOperator>(M)) {
    if (Or->getOpcode() == Instruction::Or && Or->getType()->isVectorTy() &&
        Or->getType()->isIntOrIntVectorTy(32)) {
      splitVectorOr(*Or);
      continue;
    }
    if (Or->getOpcode() != Instruction::Or || !Or->getType()->isIntegerTy(64) ||
        isa<Constant>(Or->getOperand(1)))
      continue;
    uint64_t Ones = computeKnownBits(Or, M.getDataLayout()).One.getZExtValue();
    bool HighIsSet = Hi_32(Ones) == ~0u;
    if (!HighIsSet && Lo_32(Ones) != ~0u)
      continue;
    IRBuilder<> B(Or);
    unsigned Shift = HighIsSet ? 0 : 32;
    auto OtherHalf = [&](unsigned I) {
      return B.CreateTrunc(B.CreateLShr(Or->getOperand(I), Shift),
                           B.getInt32Ty());
    };
    Value *Left = OtherHalf(0);
    Value *Half = B.CreateZExt(B.CreateOr(Left, OtherHalf(1)), Or->getType());
    replaceInstruction(*Or, B.CreateOr(B.CreateShl(Half, Shift),
                                       uint64_t(~0u) << (32 - Shift)));
  }
}
