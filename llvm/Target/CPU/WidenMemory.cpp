//===- WidenMemory.cpp - Memory accesses, for a gang ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/CPU/Widener.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace heddle::cpu;

/// Up to this far apart, a wider access and a shuffle beat a gather.
static constexpr int64_t MaxInterleavedBytes = 16;

static Instruction *withAliasScopes(Instruction *New, const Instruction &Old) {
  New->copyMetadata(Old,
                    {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
  return New;
}

/// Accesses every \p Spacing'th element from the first lane's address.
Value *Widener::emitLinearAccess(Instruction &I, int64_t Spacing,
                                 bool IsMasked) {
  Value *Address = first(getLoadStorePointerOperand(&I));
  Type *Element = getLoadStoreType(&I);
  Align Alignment = commonAlignment(
      getLoadStoreAlignment(&I), I.getDataLayout().getTypeStoreSize(Element));
  if (!Spacing)
    return splat(
        withAliasScopes(B.CreateAlignedLoad(Element, Address, Alignment), I));

  SmallVector<int> Spread(Plan.Width * Spacing, Plan.Width), Picked;
  for (unsigned Lane : seq(Plan.Width)) {
    Spread[Lane * Spacing] = Lane;
    Picked.push_back(Lane * Spacing);
  }
  auto SpreadOut = [&](Value *V) {
    return B.CreateShuffleVector(V, Constant::getNullValue(V->getType()),
                                 Spread);
  };
  if (isa<StoreInst>(I)) {
    Value *Stored = SpreadOut(vector(I.getOperand(0)));
    if (IsMasked)
      return withAliasScopes(
          B.CreateMaskedStore(Stored, Address, Alignment, SpreadOut(Mask)), I);
    return withAliasScopes(B.CreateAlignedStore(Stored, Address, Alignment), I);
  }
  Type *T = FixedVectorType::get(Element, Spread.size());
  Instruction *Loaded;
  if (IsMasked)
    Loaded = B.CreateMaskedLoad(T, Address, Alignment, SpreadOut(Mask),
                                Constant::getNullValue(T));
  else
    Loaded = B.CreateAlignedLoad(T, Address, Alignment);
  return B.CreateShuffleVector(withAliasScopes(Loaded, I), Picked);
}

Value *Widener::emitScatteredAccess(Instruction &I) {
  Type *T = vectorType(getLoadStoreType(&I));
  Align Alignment = getLoadStoreAlignment(&I);
  Value *Address = getLoadStorePointerOperand(&I);
  if (isa<LoadInst>(I) && TTI.isLegalMaskedGather(T, Alignment))
    return withAliasScopes(B.CreateMaskedGather(T, vector(Address), Alignment,
                                                Mask,
                                                Constant::getNullValue(T)),
                           I);
  if (isa<LoadInst>(I) || !TTI.isLegalMaskedScatter(T, Alignment))
    return emitForEachLane(I);
  Value *Stored = vector(I.getOperand(0));
  return withAliasScopes(
      B.CreateMaskedScatter(Stored, vector(Address), Alignment, Mask), I);
}

Value *Widener::emitAccess(Instruction &I) {
  Value *Address = getLoadStorePointerOperand(&I);
  Type *Element = getLoadStoreType(&I);
  bool IsLoad = isa<LoadInst>(I);
  if (I.isAtomic() || !I.getDataLayout().typeSizeEqualsStoreSize(Element) ||
      !isPowerOf2_64(I.getDataLayout().getTypeStoreSize(Element)))
    return emitForEachLane(I);
  // Of stores to one address, any may win.
  if (isUniform(Address))
    return repeat(I, [&](Value *V) { return anyActive(V); });

  Shape S = Plan.shapeOf(Address);
  int64_t Size = I.getDataLayout().getTypeStoreSize(Element),
          Spacing = S.Stride / Size;
  bool CanMask =
      TTI.isLegalMaskedLoad(vectorType(Element), getLoadStoreAlignment(&I), 0);
  if (S.K == Shape::Varying || S.Stride < (IsLoad ? 0 : Size) ||
      S.Stride % Size ||
      (Spacing > 1 &&
       (!CanMask || Spacing > 4 || S.Stride > MaxInterleavedBytes)))
    return emitScatteredAccess(I);

  Value *IsSimple = isLinear(Address);
  if (!CanMask && Spacing)
    IsSimple = B.CreateLogicalAnd(IsSimple, B.CreateAndReduce(Mask));
  if (IsSimple == B.getTrue())
    return emitLinearAccess(I, Spacing, CanMask);

  auto NewBlock = [&] {
    return BasicBlock::Create(I.getContext(), "", I.getFunction());
  };
  BasicBlock *Simple = NewBlock(), *Scattered = NewBlock(), *Done = NewBlock();
  B.CreateCondBr(IsSimple, Simple, Scattered,
                 MDBuilder(I.getContext()).createLikelyBranchWeights());
  PHINode *Result =
      IsLoad ? PHINode::Create(vectorType(Element), 2, "", Done) : nullptr;
  for (BasicBlock *Way : {Simple, Scattered}) {
    B.SetInsertPoint(Way);
    Value *V = Way == Simple ? emitLinearAccess(I, Spacing, CanMask)
                             : emitScatteredAccess(I);
    if (Result)
      Result->addIncoming(V ? V : PoisonValue::get(Result->getType()),
                          B.GetInsertBlock());
    B.CreateBr(Done);
  }
  B.SetInsertPoint(Done);
  return Result;
}

static Intrinsic::ID reductionFor(AtomicRMWInst::BinOp Operation) {
  switch (Operation) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
    return Intrinsic::vector_reduce_add;
  case AtomicRMWInst::FAdd:
    return Intrinsic::vector_reduce_fadd;
  case AtomicRMWInst::And:
    return Intrinsic::vector_reduce_and;
  case AtomicRMWInst::Or:
    return Intrinsic::vector_reduce_or;
  case AtomicRMWInst::Min:
    return Intrinsic::vector_reduce_smin;
  case AtomicRMWInst::Max:
    return Intrinsic::vector_reduce_smax;
  case AtomicRMWInst::UMin:
    return Intrinsic::vector_reduce_umin;
  case AtomicRMWInst::UMax:
    return Intrinsic::vector_reduce_umax;
  default:
    return Intrinsic::not_intrinsic;
  }
}

/// Lanes that all update one address, and ignore what it held, do so at once.
Value *Widener::emitAtomic(AtomicRMWInst &I) {
  Intrinsic::ID Reduction = reductionFor(I.getOperation());
  if (!Reduction || !I.use_empty() || !isUniform(I.getPointerOperand()) ||
      I.getType()->isHalfTy())
    return emitForEachLane(I);
  Value *Identity = getReductionIdentity(Reduction, I.getType(), {});
  Value *Operands = vector(I.getValOperand());
  Operands = B.CreateSelect(Mask, Operands, splat(Identity));
  CallInst *Total;
  if (I.isFloatingPointOperation()) {
    Total = B.CreateFAddReduce(Identity, Operands);
    Total->setHasAllowReassoc(true);
  } else {
    Total = B.CreateIntrinsic(I.getType(), Reduction, Operands);
  }
  repeat(I, [&](Value *V) {
    return V == I.getPointerOperand() ? first(V) : Total;
  });
  return nullptr;
}
