//===- SignedZeros.cpp - Keeps the sign of a zero -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22 selects two patterns in ways that change the sign of a zero result.
// An empty asm statement hides each; the back end cannot print an arithmetic
// fence.
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace heddle;

static bool losesSign(const Instruction &I) {
  // Becomes a negation, which gives -0 for 0 - 0.
  if (match(&I, m_FSub(m_PosZeroFP(), m_Value())))
    return !I.hasNoSignedZeros();
  // Becomes a multiply-add with +0.
  return I.getType()->getScalarType()->isHalfTy() &&
         match(&I, m_FPTrunc(m_FMul(m_Value(), m_Value()))) &&
         !cast<Instruction>(I.getOperand(0))->hasNoSignedZeros();
}

void amdgpu::keepSignedZeros(Module &M) {
  for (Instruction *I : collect<Instruction>(M)) {
    if (!losesSign(*I))
      continue;
    Type *T = I->getOperand(0)->getType();
    auto *Identity = InlineAsm::get(FunctionType::get(T, T, /*isVarArg=*/false),
                                    "", "=v,0", /*hasSideEffects=*/false);
    CallInst *Hidden = IRBuilder<>(I).CreateCall(Identity, I->getOperand(0));
    Hidden->setDoesNotAccessMemory();
    I->setOperand(0, Hidden);
  }
}
