//===- Arithmetic.cpp - The arithmetic that OpenCL lacks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/SPIRV/SPIRV.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace heddle;

/// SPIR-V allows contraction for a whole kernel or not at all, so it is
/// forbidden, and done here.
static void fuse(BinaryOperator &Sum) {
  bool Subtracts = Sum.getOpcode() == Instruction::FSub;
  if ((!Subtracts && Sum.getOpcode() != Instruction::FAdd) ||
      !Sum.hasAllowContract())
    return;
  for (unsigned Side : {0, 1}) {
    Value *X, *Y, *Other = Sum.getOperand(1 - Side);
    auto *Product = dyn_cast<Instruction>(Sum.getOperand(Side));
    if (!Product || !match(Product, m_FMul(m_Value(X), m_Value(Y))) ||
        !Product->hasAllowContract())
      continue;
    IRBuilder<> B(&Sum);
    if (Subtracts) {
      Value *&Negated = Side ? X : Other;
      Negated = B.CreateFNeg(Negated);
    }
    Sum.replaceAllUsesWith(B.CreateFMA(X, Y, Other));
    return;
  }
}

/// Reverses the order of the groups of \p Unit bits in \p X.
static Value *reverseGroups(IRBuilderBase &B, Value *X, unsigned Unit) {
  unsigned Bits = X->getType()->getIntegerBitWidth();
  for (; Unit != Bits; Unit *= 2) {
    APInt Low = APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Unit, Unit));
    Value *Raised = B.CreateShl(B.CreateAnd(X, Low), Unit);
    X = B.CreateOr(Raised, B.CreateAnd(B.CreateLShr(X, Unit), Low));
  }
  return X;
}

/// OpenCL's fmin and fmax may give either zero; CUDA's take -0 for the lesser.
static Value *extremum(IRBuilderBase &B, Value *X, Value *Y, bool IsMinimum,
                       bool KeepsNaN) {
  Type *T = X->getType(), *Bits = B.getIntNTy(T->getScalarSizeInBits());
  Value *XBits = B.CreateBitCast(X, Bits), *YBits = B.CreateBitCast(Y, Bits);
  Value *IfEqual = B.CreateBitCast(
      IsMinimum ? B.CreateOr(XBits, YBits) : B.CreateAnd(XBits, YBits), T);
  Value *Usual = B.CreateBinaryIntrinsic(
      IsMinimum ? Intrinsic::minnum : Intrinsic::maxnum, X, Y);
  Value *Result = B.CreateSelect(B.CreateFCmpOEQ(X, Y), IfEqual, Usual);
  return KeepsNaN ? B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getNaN(T),
                                   Result)
                  : Result;
}

/// Intel's runtime lacks SPIR-V's saturating conversions for 32 lanes, and gets
/// NaN wrong in them.
static Value *saturate(IRBuilderBase &B, Value *X, Type *T, bool IsSigned) {
  if (X->getType()->isHalfTy())
    X = B.CreateFPExt(X, B.getFloatTy());
  unsigned Bits = T->getIntegerBitWidth();
  double Bound = std::ldexp(1.0, Bits - IsSigned);
  Value *Lowest = ConstantFP::get(X->getType(), IsSigned ? -Bound : 0);
  Value *IsTooLarge = B.CreateFCmpOGE(X, ConstantFP::get(X->getType(), Bound));
  Value *Raised = B.CreateSelect(B.CreateFCmpOGT(X, Lowest), X, Lowest);
  Value *Result = B.CreateSelect(
      IsTooLarge, B.getInt(APInt::getLowBitsSet(Bits, Bits - IsSigned)),
      IsSigned ? B.CreateFPToSI(Raised, T) : B.CreateFPToUI(Raised, T));
  return IsSigned ? B.CreateSelect(B.CreateFCmpUNO(X, X),
                                   ConstantInt::get(T, 0), Result)
                  : Result;
}

static Value *expand(IntrinsicInst &I) {
  IRBuilder<> B(&I);
  Value *X = I.getOperand(0);
  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::bswap:
    return reverseGroups(B, X, 8);
  case Intrinsic::bitreverse:
    return reverseGroups(B, X, 1);
  case Intrinsic::canonicalize:
    return X;
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturate(B, X, I.getType(), ID == Intrinsic::fptosi_sat);
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return extremum(B, X, I.getOperand(1), ID == Intrinsic::minimum, true);
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
    return extremum(B, X, I.getOperand(1), ID == Intrinsic::minimumnum, false);
  default:
    return nullptr;
  }
}

void spirv::expandArithmetic(Module &M) {
  for (BinaryOperator *I : collect<BinaryOperator>(M))
    fuse(*I);
  for (IntrinsicInst *I : collect<IntrinsicInst>(M)) {
    if (Value *Result = expand(*I))
      I->replaceAllUsesWith(Result);
    else if (!I->isAssumeLikeIntrinsic())
      continue;
    I->eraseFromParent();
  }
}
