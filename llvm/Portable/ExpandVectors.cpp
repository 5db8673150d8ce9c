//===- ExpandVectors.cpp - Vector code, element by element ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each target's vectoriser forms again the vectors that suit it.
//
//===----------------------------------------------------------------------===//

#include "Portable/Expand.h"
#include "Portable/Subset.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace heddle;

static Value *buildVector(IRBuilderBase &B, Type *T,
                          function_ref<Value *(unsigned)> Element) {
  Value *Result = PoisonValue::get(T);
  for (unsigned Index : seq(elementCount(T)))
    Result = B.CreateInsertElement(Result, Element(Index), Index);
  return Result;
}

static bool areHalvesOf(Type *Vector, Type *Whole) {
  return isWideInteger(Whole) && Vector->isIntOrIntVectorTy() &&
         Vector->isVectorTy() && elementCount(Vector) == 2;
}

static Value *expandBitCast(IRBuilderBase &B, Value *V, Type *To) {
  Type *From = V->getType();
  if (areHalvesOf(From, To) || areHalvesOf(To, From))
    return nullptr;
  unsigned FromBits = From->getScalarSizeInBits();
  unsigned ToBits = To->getScalarSizeInBits();
  // An element is made of only those that it overlaps: the rest may be poison.
  auto Element = [&](unsigned Index) {
    unsigned Begin = Index * ToBits;
    Type *Bits = B.getIntNTy(ToBits);
    Value *Result = nullptr;
    for (unsigned At = alignDown(Begin, FromBits); At < Begin + ToBits;
         At += FromBits) {
      Value *Part = B.CreateBitCast(
          From->isVectorTy() ? B.CreateExtractElement(V, At / FromBits) : V,
          B.getIntNTy(FromBits));
      if (At < Begin)
        Part = B.CreateLShr(Part, Begin - At);
      Part = B.CreateZExtOrTrunc(Part, Bits);
      if (At > Begin)
        Part = B.CreateShl(Part, At - Begin);
      Result = Result ? B.CreateOr(Part, Result) : Part;
    }
    return B.CreateBitCast(Result, To->getScalarType());
  };
  return To->isVectorTy() ? buildVector(B, To, Element) : Element(0);
}

/// Inserts or extracts at an index that is not a constant in range.
static Value *expandIndexing(IRBuilderBase &B, Instruction &I) {
  Value *Vector = I.getOperand(0);
  Value *Index = I.getOperand(I.getNumOperands() - 1);
  unsigned Count = elementCount(Vector->getType());
  if (auto *Fixed = dyn_cast<ConstantInt>(Index))
    return Fixed->uge(Count) ? PoisonValue::get(I.getType()) : nullptr;
  Index = B.CreateZExtOrTrunc(Index, B.getInt32Ty());
  auto IsAt = [&](unsigned N) { return B.CreateICmpEQ(Index, B.getInt32(N)); };
  if (isa<InsertElementInst>(I))
    return buildVector(B, I.getType(), [&](unsigned N) {
      Value *Old = B.CreateExtractElement(Vector, N);
      return B.CreateSelect(IsAt(N), I.getOperand(1), Old);
    });
  Value *Result = B.CreateExtractElement(Vector, uint64_t(0));
  for (unsigned N : seq(1u, Count)) {
    Value *Element = B.CreateExtractElement(Vector, N);
    Result = B.CreateSelect(IsAt(N), Element, Result);
  }
  return Result;
}

static Value *expandReduction(IRBuilderBase &B, IntrinsicInst &I) {
  Intrinsic::ID ID = I.getIntrinsicID();
  auto Opcode = Instruction::BinaryOps(getArithmeticReductionInstruction(ID));
  Value *Vector = I.getArgOperand(I.arg_size() - 1);
  Value *Result = I.arg_size() == 2 ? I.getArgOperand(0) : nullptr;
  for (unsigned Index : seq(elementCount(Vector->getType()))) {
    Value *Element = B.CreateExtractElement(Vector, Index);
    if (!Result)
      Result = Element;
    else if (Instruction::isBinaryOp(Opcode))
      Result = B.CreateBinOp(Opcode, Result, Element);
    else
      Result = B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                       Result, Element);
  }
  return Result;
}

Value *heddle::expandVector(IRBuilderBase &B, Instruction &I) {
  Type *T = I.getType();
  if (isa<BitCastInst>(I))
    return expandBitCast(B, I.getOperand(0), T);
  if (isa<InsertElementInst, ExtractElementInst>(I))
    return expandIndexing(B, I);
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return buildVector(B, T, [&](unsigned Index) -> Value * {
      int From = Shuffle->getMaskValue(Index);
      int Count = elementCount(I.getOperand(0)->getType());
      if (From < 0)
        return PoisonValue::get(T->getScalarType());
      return B.CreateExtractElement(I.getOperand(From / Count), From % Count);
    });

  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call &&
      Call->getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
    return expandReduction(B, *Call);
  bool IsElementwise =
      Call ? isTriviallyVectorizable(Call->getIntrinsicID())
           : isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst,
                 GetElementPtrInst, FreezeInst>(I);
  if (!IsElementwise || !T->isVectorTy())
    return nullptr;
  return buildVector(B, T, [&](unsigned Index) {
    SmallVector<Value *> Operands;
    for (Value *V : Call ? Call->args() : I.operands())
      Operands.push_back(
          V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V);
    return rebuild(B, I, T->getScalarType(), Operands);
  });
}
