//===- ExpandIntegers.cpp - Odd and wide integers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Expand.h"
#include "Portable/Operations.h"

using namespace llvm;
using namespace heddle;

//===----------------------------------------------------------------------===//
// Odd widths: computed in the container, whose spare bits are zero
//===----------------------------------------------------------------------===//

static Value *widen(IRBuilderBase &B, Value *V, bool Signed) {
  Type *T = V->getType();
  if (!isOddInteger(T))
    return V;
  IntegerType *Container = containerOf(T);
  V = B.CreateZExt(V, Container);
  unsigned Spare = Container->getBitWidth() - T->getIntegerBitWidth();
  return Signed ? B.CreateAShr(B.CreateShl(V, Spare), Spare) : V;
}

static Value *narrow(IRBuilderBase &B, Value *V, Type *To) {
  if (!isOddInteger(To))
    return V;
  APInt Mask = APInt::getLowBitsSet(V->getType()->getIntegerBitWidth(),
                                    To->getIntegerBitWidth());
  return B.CreateTrunc(B.CreateAnd(V, Mask), To, "", /*IsNUW=*/true);
}

static bool readsAsSigned(const Instruction &I) {
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return Compare->isSigned();
  return isa<SExtInst, SIToFPInst>(I) ||
         is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                      I.getOpcode());
}

/// Whether \p I, which involves an odd width, is glue or portable as it is.
static bool canStay(const Instruction &I) {
  Type *To = I.getType();
  if (!isa<BinaryOperator, ICmpInst, CastInst, FreezeInst>(I))
    return true;
  Type *From = I.getOperand(0)->getType();
  if (isa<ICmpInst>(I))
    return !isOddInteger(From);
  bool IsResize = isa<ZExtInst, SExtInst, TruncInst>(I);
  if (IsResize || I.isBitwiseLogicOp() || isa<FreezeInst>(I))
    if (all_of(ArrayRef{From, To}, [](Type *T) {
          return T->isIntegerTy(1) || (!isOddInteger(T) && !isWideInteger(T));
        }))
      return true;
  if (isa<ZExtInst>(I))
    return To == containerOf(From);
  return isa<TruncInst>(I) && I.hasNoUnsignedWrap() && From == containerOf(To);
}

Value *heddle::expandOddInteger(IRBuilderBase &B, Instruction &I) {
  if (canStay(I))
    return nullptr;
  Type *Result = I.getType();
  Type *Working = isOddInteger(Result) ? containerOf(Result) : Result;
  bool Signed = readsAsSigned(I);
  SmallVector<Value *, 2> Operands;
  for (Value *V : I.operands())
    Operands.push_back(widen(B, V, Signed));
  if (isa<ICmpInst>(I))
    return rebuild(B, I, Result, Operands);
  return narrow(B,
                isa<ZExtInst, SExtInst, TruncInst>(I)
                    ? B.CreateIntCast(Operands[0], Working, Signed)
                    : rebuild(B, I, Working, Operands),
                Result);
}

//===----------------------------------------------------------------------===//
// Wide integers: computed in halves
//===----------------------------------------------------------------------===//

static IntegerType *halfOf(Type *T) {
  return IntegerType::get(T->getContext(), T->getIntegerBitWidth() / 2);
}

std::pair<Value *, Value *> heddle::splitHalves(IRBuilderBase &B, Value *V) {
  Value *Halves =
      B.CreateBitCast(V, FixedVectorType::get(halfOf(V->getType()), 2));
  return {B.CreateExtractElement(Halves, uint64_t(0)),
          B.CreateExtractElement(Halves, 1)};
}

Value *heddle::joinHalves(IRBuilderBase &B, Value *Low, Value *High) {
  Value *Halves = B.CreateInsertElement(FixedVectorType::get(Low->getType(), 2),
                                        Low, uint64_t(0));
  return B.CreateBitCast(B.CreateInsertElement(Halves, High, 1),
                         B.getIntNTy(2 * Low->getType()->getIntegerBitWidth()));
}

static Value *multiplyHigh(IRBuilderBase &B, Value *X, Value *Y) {
  unsigned Bits = X->getType()->getIntegerBitWidth(), Half = Bits / 2;
  if (Bits == 64)
    return callOperation(B, "umulhi_i64", {X, Y});
  APInt Mask = APInt::getLowBitsSet(Bits, Half);
  Value *X0 = B.CreateAnd(X, Mask), *X1 = B.CreateLShr(X, Half);
  Value *Y0 = B.CreateAnd(Y, Mask), *Y1 = B.CreateLShr(Y, Half);
  Value *Low = B.CreateLShr(B.CreateMul(X0, Y0), Half);
  Value *First = B.CreateAdd(B.CreateMul(X1, Y0), Low);
  Value *Cross = B.CreateMul(X0, Y1);
  Value *Second = B.CreateAdd(Cross, B.CreateAnd(First, Mask));
  Value *High = B.CreateMul(X1, Y1);
  High = B.CreateAdd(High, B.CreateLShr(First, Half));
  return B.CreateAdd(High, B.CreateLShr(Second, Half));
}

static Value *expandShift(IRBuilderBase &B, BinaryOperator &I) {
  auto [Low, High] = splitHalves(B, I.getOperand(0));
  Value *Total = splitHalves(B, I.getOperand(1)).first;
  Type *T = Low->getType();
  unsigned Bits = T->getIntegerBitWidth();
  Value *Amount = B.CreateAnd(Total, Bits - 1);
  Value *IsFar = B.CreateIsNotNull(B.CreateAnd(Total, Bits));
  bool IsLeft = I.getOpcode() == Instruction::Shl;
  Value *Middle = B.CreateIntrinsic(
      T, IsLeft ? Intrinsic::fshl : Intrinsic::fshr, {High, Low, Amount});
  Value *Outer = B.CreateBinOp(I.getOpcode(), IsLeft ? Low : High, Amount);
  Value *Fill = I.getOpcode() == Instruction::AShr
                    ? B.CreateAShr(High, Bits - 1)
                    : ConstantInt::get(T, 0);
  Value *Receiving = B.CreateSelect(IsFar, Outer, Middle);
  Value *Vacated = B.CreateSelect(IsFar, Fill, Outer);
  return IsLeft ? joinHalves(B, Vacated, Receiving)
                : joinHalves(B, Receiving, Vacated);
}

static Value *expandArithmetic(IRBuilderBase &B, BinaryOperator &I) {
  auto [X0, X1] = splitHalves(B, I.getOperand(0));
  auto [Y0, Y1] = splitHalves(B, I.getOperand(1));
  Instruction::BinaryOps Opcode = I.getOpcode();
  Value *Low = B.CreateBinOp(Opcode, X0, Y0);
  if (Opcode == Instruction::Mul) {
    Value *High = multiplyHigh(B, X0, Y0);
    High = B.CreateAdd(High, B.CreateMul(X0, Y1));
    return joinHalves(B, Low, B.CreateAdd(High, B.CreateMul(X1, Y0)));
  }
  Value *High = B.CreateBinOp(Opcode, X1, Y1);
  if (I.isBitwiseLogicOp())
    return joinHalves(B, Low, High);
  Value *Carry = Opcode == Instruction::Add ? B.CreateICmpULT(Low, X0)
                                            : B.CreateICmpULT(X0, Y0);
  return joinHalves(
      B, Low, B.CreateBinOp(Opcode, High, B.CreateZExt(Carry, Low->getType())));
}

static Value *expandCompare(IRBuilderBase &B, ICmpInst &I) {
  auto [X0, X1] = splitHalves(B, I.getOperand(0));
  auto [Y0, Y1] = splitHalves(B, I.getOperand(1));
  Value *ByLow = B.CreateICmp(I.getUnsignedPredicate(), X0, Y0);
  Value *ByHigh = B.CreateICmp(I.getPredicate(), X1, Y1);
  return B.CreateSelect(B.CreateICmpEQ(X1, Y1), ByLow, ByHigh);
}

static Value *convertToFloat(IRBuilderBase &B, Value *V, Type *To,
                             bool Signed) {
  Type *T = V->getType();
  Value *IsNegative = Signed ? B.CreateIsNeg(V) : B.getFalse();
  V = B.CreateSelect(IsNegative, B.CreateNeg(V), V);
  // The leading 64 bits round as the whole does, if the last stands for the
  // rest.
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz, V, B.getFalse());
  Value *Dropped = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.getInt32(T->getIntegerBitWidth() - 64),
      B.CreateTrunc(Zeros, B.getInt32Ty()));
  Value *Shift = B.CreateZExt(Dropped, T);
  Value *Leading = B.CreateLShr(V, Shift);
  Value *Inexact = B.CreateICmpNE(B.CreateShl(Leading, Shift), V);
  Leading = B.CreateTrunc(Leading, B.getInt64Ty());
  Leading = B.CreateOr(Leading, B.CreateZExt(Inexact, B.getInt64Ty()));
  Type *Working = To->isHalfTy() ? B.getFloatTy() : To;
  Value *Result = B.CreateFPTrunc(
      B.CreateLdexp(B.CreateUIToFP(Leading, Working), Dropped), To);
  return B.CreateSelect(IsNegative, B.CreateFNeg(Result), Result);
}

static Value *convertFromFloat(IRBuilderBase &B, Value *V, Type *To) {
  IntegerType *Half = halfOf(To);
  int Bits = Half->getBitWidth();
  V = B.CreateFPExt(V, B.getDoubleTy());
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  Value *High = B.CreateUnaryIntrinsic(Intrinsic::trunc,
                                       B.CreateLdexp(Size, B.getInt32(-Bits)));
  Value *Low = B.CreateFSub(Size, B.CreateLdexp(High, B.getInt32(Bits)));
  Low = B.CreateFPToUI(Low, Half);
  Value *Result = joinHalves(B, Low, B.CreateFPToUI(High, Half));
  Value *IsNegative = B.CreateFCmpOLT(V, ConstantFP::getZero(V->getType()));
  return B.CreateSelect(IsNegative, B.CreateNeg(Result), Result);
}

Value *heddle::expandWideInteger(IRBuilderBase &B, Instruction &I) {
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return I.isShift() ? expandShift(B, *Binary) : expandArithmetic(B, *Binary);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return expandCompare(B, *Compare);
  if (!I.isCast() || involves(I, isOddInteger))
    return nullptr;

  Value *V = I.getOperand(0);
  Type *To = I.getType();
  switch (I.getOpcode()) {
  case Instruction::Trunc:
    return B.CreateTrunc(splitHalves(B, V).first, To);
  case Instruction::ZExt:
    return joinHalves(B, B.CreateZExt(V, halfOf(To)),
                      ConstantInt::get(halfOf(To), 0));
  case Instruction::SExt:
    V = B.CreateSExt(V, halfOf(To));
    return joinHalves(B, V, B.CreateAShr(V, halfOf(To)->getBitWidth() - 1));
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return convertToFloat(B, V, To, isa<SIToFPInst>(I));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return convertFromFloat(B, V, To);
  default:
    return nullptr;
  }
}
