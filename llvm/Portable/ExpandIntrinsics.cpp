//===- ExpandIntrinsics.cpp - Intrinsics with no operation ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Expand.h"
#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include <cmath>

using namespace llvm;
using namespace heddle;

/// Returns the wrapped result of \p I, and whether it overflowed.
static std::pair<Value *, Value *> computeChecked(IRBuilderBase &B,
                                                  BinaryOpIntrinsic &I) {
  Value *X = I.getLHS(), *Y = I.getRHS();
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Y);
  bool IsAdd = I.getBinaryOp() == Instruction::Add;
  if (I.getBinaryOp() == Instruction::Mul) {
    Type *Wide = B.getIntNTy(2 * X->getType()->getIntegerBitWidth());
    X = B.CreateIntCast(X, Wide, I.isSigned());
    Value *Exact = B.CreateMul(X, B.CreateIntCast(Y, Wide, I.isSigned()));
    return {Result,
            B.CreateICmpNE(Exact, B.CreateIntCast(Result, Wide, I.isSigned()))};
  }
  if (!I.isSigned())
    return {Result, IsAdd ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
  Value *Fell = IsAdd ? B.CreateICmpSLT(Result, X) : B.CreateICmpSGT(Result, X);
  return {Result, B.CreateXor(Fell, B.CreateIsNeg(Y))};
}

/// What a signed result saturates to, on the side of zero where \p Sign is.
static Value *signedLimit(IRBuilderBase &B, Value *Sign) {
  unsigned Bits = Sign->getType()->getIntegerBitWidth();
  return B.CreateXor(B.CreateAShr(Sign, Bits - 1),
                     APInt::getSignedMaxValue(Bits));
}

static Value *expandSaturatingConversion(IRBuilderBase &B, IntrinsicInst &I) {
  Type *T = I.getType();
  unsigned Bits = T->getIntegerBitWidth();
  bool Signed = I.getIntrinsicID() == Intrinsic::fptosi_sat;
  APInt Min = Signed ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits);
  Value *X = B.CreateFPExt(I.getArgOperand(0), B.getDoubleTy());
  double Bound = std::ldexp(1.0, Bits - Signed);
  Value *Result = Signed ? B.CreateFPToSI(X, T) : B.CreateFPToUI(X, T);
  Result =
      B.CreateSelect(B.CreateFCmpOGE(X, ConstantFP::get(X->getType(), Bound)),
                     B.getInt(~Min), Result);
  Result = B.CreateSelect(
      B.CreateFCmpOLE(X, ConstantFP::get(X->getType(), Signed ? -Bound : 0)),
      B.getInt(Min), Result);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), ConstantInt::get(T, 0), Result);
}

/// Counts or reverses the bits of an odd or wide integer.
static Value *expandBitOperation(IRBuilderBase &B, IntrinsicInst &I) {
  Intrinsic::ID ID = I.getIntrinsicID();
  Value *X = I.getArgOperand(0);
  Type *T = I.getType();
  bool CountsZeros = ID == Intrinsic::ctlz || ID == Intrinsic::cttz;
  auto Apply = [&](Value *V) -> Value * {
    return CountsZeros ? B.CreateBinaryIntrinsic(ID, V, B.getFalse())
                       : B.CreateUnaryIntrinsic(ID, V);
  };

  if (isOddInteger(T)) {
    IntegerType *Container = containerOf(T);
    unsigned Bits = T->getIntegerBitWidth();
    unsigned Spare = Container->getBitWidth() - Bits;
    X = B.CreateZExt(X, Container);
    if (ID == Intrinsic::cttz)
      X = B.CreateOr(X, APInt::getOneBitSet(Bits + Spare, Bits));
    X = Apply(X);
    if (ID == Intrinsic::ctlz)
      X = B.CreateSub(X, ConstantInt::get(Container, Spare));
    else if (ID == Intrinsic::bswap || ID == Intrinsic::bitreverse)
      X = B.CreateLShr(X, Spare);
    return B.CreateTrunc(X, T);
  }

  auto [Low, High] = splitHalves(B, X);
  Value *OfLow = Apply(Low), *OfHigh = Apply(High);
  if (!CountsZeros && ID != Intrinsic::ctpop)
    return joinHalves(B, OfHigh, OfLow);
  Value *Count = B.CreateAdd(OfLow, OfHigh);
  if (CountsZeros) {
    bool FromTop = ID == Intrinsic::ctlz;
    Count = B.CreateSelect(B.CreateIsNull(FromTop ? High : Low), Count,
                           FromTop ? OfHigh : OfLow);
  }
  return B.CreateZExt(Count, T);
}

static Value *expandFunnelShift(IRBuilderBase &B, IntrinsicInst &I) {
  Value *High = I.getArgOperand(0), *Low = I.getArgOperand(1);
  unsigned Bits = I.getType()->getIntegerBitWidth();
  Value *Width = ConstantInt::get(I.getType(), Bits);
  Value *Amount = isPowerOf2_32(Bits)
                      ? B.CreateAnd(I.getArgOperand(2), Bits - 1)
                      : B.CreateURem(I.getArgOperand(2), Width);
  Value *Rest = B.CreateSub(Width, Amount);
  bool IsLeft = I.getIntrinsicID() == Intrinsic::fshl;
  Value *Upper = B.CreateShl(High, IsLeft ? Amount : Rest);
  Value *Both = B.CreateOr(Upper, B.CreateLShr(Low, IsLeft ? Rest : Amount));
  return B.CreateSelect(B.CreateIsNull(Amount), IsLeft ? High : Low, Both);
}

Value *heddle::expandIntrinsic(IRBuilderBase &B, IntrinsicInst &I) {
  if (operationForIntrinsic(I) || I.arg_empty())
    return nullptr;
  Type *T = I.getType();
  Value *X = I.getArgOperand(0);
  Value *Y = I.arg_size() > 1 ? I.getArgOperand(1) : nullptr;

  if (auto *Checked = dyn_cast<WithOverflowInst>(&I)) {
    auto [Result, Overflow] = computeChecked(B, *Checked);
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(T), Result, 0), Overflow, 1);
  }
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I)) {
    auto [Result, Overflow] = computeChecked(B, *Saturating);
    bool IsAdd = Saturating->getBinaryOp() == Instruction::Add;
    return B.CreateSelect(Overflow,
                          Saturating->isSigned()
                              ? signedLimit(B, X)
                              : ConstantInt::getSigned(T, IsAdd ? -1 : 0),
                          Result);
  }
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return B.CreateSelect(B.CreateICmp(MinMax->getPredicate(), X, Y), X, Y);
  if (auto *Compare = dyn_cast<CmpIntrinsic>(&I)) {
    Value *Above =
        B.CreateZExt(B.CreateICmp(Compare->getGTPredicate(), X, Y), T);
    return B.CreateSelect(B.CreateICmp(Compare->getLTPredicate(), X, Y),
                          Constant::getAllOnesValue(T), Above);
  }

  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::abs: {
    Value *Negated = B.CreateNeg(X);
    return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
  }
  case Intrinsic::ushl_sat:
  case Intrinsic::sshl_sat: {
    bool Signed = ID == Intrinsic::sshl_sat;
    Value *Result = B.CreateShl(X, Y);
    Value *Limit = Signed ? signedLimit(B, X) : Constant::getAllOnesValue(T);
    Value *Back = Signed ? B.CreateAShr(Result, Y) : B.CreateLShr(Result, Y);
    return B.CreateSelect(B.CreateICmpEQ(Back, X), Result, Limit);
  }
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::ctpop:
  case Intrinsic::bswap:
  case Intrinsic::bitreverse:
    return expandBitOperation(B, I);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(B, I);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return expandSaturatingConversion(B, I);
  case Intrinsic::ptrmask: {
    Value *Address = B.CreatePtrToInt(X, Y->getType());
    return B.CreatePtrAdd(X, B.CreateSub(B.CreateAnd(Address, Y), Address));
  }
  case Intrinsic::ldexp:
    if (!T->isHalfTy())
      return nullptr;
    return B.CreateFPTrunc(B.CreateLdexp(B.CreateFPExt(X, B.getFloatTy()), Y),
                           T);
  // Hints, which stand for their operand.
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::annotation:
  case Intrinsic::ptr_annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
    return X;
  case Intrinsic::is_constant:
    return B.getFalse();
  case Intrinsic::objectsize:
    return ConstantInt::getSigned(T, cast<Constant>(Y)->isOneValue() ? 0 : -1);
  default:
    return nullptr;
  }
}
