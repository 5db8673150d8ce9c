//===- Widener.cpp - Arithmetic and warp operations, for a gang -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/CPU/Widener.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/VectorTypeUtils.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::cpu;

Type *Widener::vectorType(Type *T) const {
  return toVectorizedTy(T, ElementCount::getFixed(Plan.Width));
}

Value *Widener::first(Value *V) const {
  return isa<Instruction>(V) ? Values.at(V).First : V;
}

Value *Widener::anyActive(Value *V) {
  if (isUniform(V))
    return first(V);
  Value *Lane =
      B.CreateBinaryIntrinsic(Intrinsic::cttz, bitsOf(Mask), B.getTrue());
  return B.CreateExtractElement(vector(V), Lane);
}

Value *Widener::isLinear(Value *V) {
  Value *Test = Values.lookup(V).IsLinear;
  return Test ? Test : B.getTrue();
}

Value *Widener::vector(Value *V) {
  if (Value *Vector = Values.lookup(V).Vector)
    return Vector;
  if (isRarelyVector(V))
    return emitVector(*cast<Instruction>(V));
  int64_t Stride = Plan.shapeOf(V).Stride;
  if (!Stride)
    return splat(first(V));
  bool IsPointer = V->getType()->isPointerTy();
  SmallVector<Constant *> Steps;
  for (unsigned Lane : seq(Plan.Width))
    Steps.push_back(ConstantInt::getSigned(
        IsPointer ? B.getInt64Ty() : V->getType(), Lane * Stride));
  return IsPointer ? B.CreatePtrAdd(first(V), ConstantVector::get(Steps))
                   : B.CreateAdd(splat(first(V)), ConstantVector::get(Steps));
}

Value *Widener::activeWhere(Value *Condition) {
  return B.CreateLogicalAnd(Mask, vector(Condition));
}

/// Copies \p I with its operands mapped.
Instruction *Widener::repeat(Instruction &I,
                             function_ref<Value *(Value *)> Map) {
  Instruction *Copy = I.clone();
  for (Use &U : Copy->operands())
    U.set(Map(U));
  return B.Insert(Copy);
}

Value *Widener::fold(Instruction &I) {
  Value *Folded = ConstantFoldInstruction(&I, I.getDataLayout());
  return Folded ? Folded : &I;
}

Value *Widener::emitFirst(Instruction &I) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
    unsigned Copies = isUniform(&I) ? 1 : Plan.Width;
    return allocateBytes(*I.getFunction(),
                         Copies * GangPlan::laneBytes(*Variable),
                         Variable->getAlign());
  }
  if (gangCallOf(I) == GangCall::Lane)
    return B.getInt32(0);
  if (gangCallOf(I) != GangCall::None)
    return emitGangCall(I);
  if (isUniform(&I))
    return repeat(I, [&](Value *V) {
      return isa<CallInst>(I) ? anyActive(V) : first(V);
    });
  // What holds for the active lanes need not hold for the first.
  if (extendsSign(I) && Plan.shapeOf(&I).Stride)
    return B.CreateSExt(first(I.getOperand(0)), I.getType());
  if (isa<PossiblyDisjointInst>(I) && Plan.shapeOf(&I).Stride)
    return B.CreateAdd(first(I.getOperand(0)), first(I.getOperand(1)));
  if (I.isIntDivRem())
    return B.CreateBinOp(partOf(I) == Part::Quotient ? Instruction::UDiv
                                                     : Instruction::URem,
                         first(I.getOperand(0)), first(I.getOperand(1)));
  Instruction *Copy = repeat(I, [&](Value *V) { return first(V); });
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndMetadata();
  return fold(*Copy);
}

Value *Widener::emitLinearTest(Instruction &I) {
  Value *Test = B.getTrue();
  for (Value *Operand : I.operands())
    Test = B.CreateLogicalAnd(Test, isLinear(Operand));
  Value *Operand = I.getOperand(0);
  int64_t Span = Plan.shapeOf(Operand).Stride * int64_t(Plan.Width - 1);
  bool IsExtension = isa<SExtInst, ZExtInst>(I);
  if (!Span || (!IsExtension && partOf(I) == Part::None))
    return Test;

  Value *First = first(Operand);
  Value *Last =
      B.CreateAdd(First, ConstantInt::getSigned(First->getType(), Span));
  if (IsExtension) {
    auto Less = extendsSign(I) ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
    return B.CreateLogicalAnd(Test, Span > 0 ? B.CreateICmp(Less, First, Last)
                                             : B.CreateICmp(Less, Last, First));
  }
  // All lanes have one quotient, and signs play no part.
  Value *Divisor = first(I.getOperand(1));
  if (auto *C = dyn_cast<ConstantInt>(I.getOperand(1)))
    Divisor = B.getInt(divisorOf(I, C->getValue()));
  Value *Rest = B.CreateURem(First, Divisor);
  Value *Fits = B.CreateICmpULT(
      B.CreateAdd(Rest, ConstantInt::get(Rest->getType(), Span)), Divisor);
  Value *Signs = B.CreateOr(B.CreateOr(First, Last), Divisor);
  return B.CreateLogicalAnd(Test, B.CreateAnd(Fits, B.CreateIsNotNeg(Signs)));
}

Value *Widener::emitDivision(Instruction &I) {
  Value *X = vector(I.getOperand(0)), *Y = vector(I.getOperand(1));
  Type *T = X->getType();
  auto Opcode = Instruction::BinaryOps(I.getOpcode());
  if (isa<Constant>(Y) || T->getScalarSizeInBits() > 32) {
    if (!isa<Constant>(Y))
      Y = B.CreateSelect(Mask, Y, ConstantInt::get(T, 1));
    return B.CreateBinOp(Opcode, X, Y);
  }
  // There is no vector instruction for it, but a double has bits to spare.
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  auto ToDouble = [&](Value *V) {
    return B.CreateCast(Signed ? Instruction::SIToFP : Instruction::UIToFP, V,
                        vectorType(B.getDoubleTy()));
  };
  Value *Exact = ToDouble(X);
  Value *Quotient =
      B.CreateCast(Signed ? Instruction::FPToSI : Instruction::FPToUI,
                   B.CreateFDiv(Exact, ToDouble(Y)), T);
  return partOf(I) == Part::Quotient ? Quotient
                                     : B.CreateSub(X, B.CreateMul(Quotient, Y));
}

Value *Widener::emitGangCall(Instruction &I) {
  if (gangCallOf(I) != GangCall::Shuffle) {
    Value *Bits =
        B.CreateZExt(bitsOf(activeWhere(I.getOperand(0))), I.getType());
    return gangCallOf(I) == GangCall::Ballot
               ? Bits
               : B.CreateUnaryIntrinsic(Intrinsic::ctpop, Bits);
  }
  // As on AMD GPUs, a lane that takes no part reads as zero.
  Value *All = vector(I.getOperand(0));
  All = B.CreateSelect(Mask, All, Constant::getNullValue(All->getType()));
  if (isUniform(&I))
    return B.CreateExtractElement(All, first(I.getOperand(1)));
  Value *Sources = vector(I.getOperand(1));
  if (isa<ConstantDataVector>(Sources))
    return B.CreateShuffleVector(All, PoisonValue::get(All->getType()),
                                 Sources);
  Value *Table = allocateBytes(*I.getFunction(), 4 * Plan.Width, Align(64));
  B.CreateAlignedStore(All, Table, Align(64));
  return B.CreateMaskedGather(
      All->getType(), B.CreateGEP(I.getType(), Table, Sources), Align(4), Mask);
}

/// Runs \p I itself for each active lane in turn; a load or store at
/// \p Addresses, if they are given.
Value *Widener::emitForEachLane(Instruction &I, Value *Addresses) {
  DenseMap<Value *, Value *> Vectors;
  if (Addresses)
    Vectors[getLoadStorePointerOperand(&I)] = Addresses;
  for (Value *Operand : I.operands())
    if (!Vectors.contains(Operand) && !isUniform(Operand))
      Vectors[Operand] = vector(Operand);
  Value *Active = bitsOf(Mask);
  BasicBlock *Before = B.GetInsertBlock();
  auto *Loop = BasicBlock::Create(I.getContext(), "", Before->getParent());
  auto *After = BasicBlock::Create(I.getContext(), "", Before->getParent());
  B.CreateBr(Loop);

  B.SetInsertPoint(Loop);
  PHINode *Left = B.CreatePHI(Active->getType(), 2);
  Type *T = vectorType(I.getType());
  PHINode *Earlier = I.use_empty() ? nullptr : B.CreatePHI(T, 2);
  Value *Lane = B.CreateBinaryIntrinsic(Intrinsic::cttz, Left, B.getTrue());
  Value *Own = repeat(I, [&](Value *V) {
    return Vectors.contains(V) ? B.CreateExtractElement(Vectors[V], Lane)
                               : first(V);
  });
  Value *Results = Earlier;
  if (Earlier) {
    if (!T->isStructTy())
      Results = B.CreateInsertElement(Results, Own, Lane);
    for (unsigned Field :
         seq(T->isStructTy() ? T->getStructNumElements() : 0)) {
      Value *Old = B.CreateExtractValue(Results, Field);
      Value *New =
          B.CreateInsertElement(Old, B.CreateExtractValue(Own, Field), Lane);
      Results = B.CreateInsertValue(Results, New, Field);
    }
    Earlier->addIncoming(Constant::getNullValue(T), Before);
    Earlier->addIncoming(Results, Loop);
  }
  Value *Rest = B.CreateAnd(
      Left, B.CreateSub(Left, ConstantInt::get(Left->getType(), 1)));
  Left->addIncoming(Active, Before);
  Left->addIncoming(Rest, Loop);
  B.CreateCondBr(B.CreateIsNotNull(Rest), Loop, After);
  B.SetInsertPoint(After);
  return Results;
}

Value *Widener::emitVector(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return emitAccess(I);
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return emitAtomic(*Update);
  if (isa<AtomicCmpXchgInst>(I))
    return emitForEachLane(I);
  if (gangCallOf(I) != GangCall::None)
    return emitGangCall(I);
  if (auto *Call = dyn_cast<CallInst>(&I))
    return emitCall(*Call);
  if (I.isIntDivRem())
    return emitDivision(I);

  // A scalar base lets gathers use narrow indices.
  auto Operand = [&](Value *V) {
    return isa<GetElementPtrInst>(I) && isUniform(V) ? first(V) : vector(V);
  };
  Instruction *Copy = repeat(I, Operand);
  Copy->mutateType(vectorType(I.getType()));
  Copy->dropUnknownNonDebugMetadata();
  if (!isa<FPMathOperator>(I))
    Copy->dropPoisonGeneratingFlags();
  return fold(*Copy);
}

void Widener::widen(Instruction &I) {
  // They would speak of all lanes.
  if (isa<AssumeInst, LifetimeIntrinsic>(I))
    return;
  B.SetCurrentDebugLocation(I.getDebugLoc());
  Shape S = Plan.shapeOf(&I);
  Lanes Result;
  if (S.K != Shape::Varying)
    Result.First = emitFirst(I);
  if (S.K == Shape::LikelyLinear)
    Result.IsLinear = emitLinearTest(I);
  if (S.K != Shape::Linear && !isRarelyVector(&I))
    Result.Vector = emitVector(I);
  Values[&I] = Result;
}
