//===- WidenMemory.cpp - Memory accesses, for a gang ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/CPU/CPU.h"
#include "Target/CPU/Widener.h"
#include "Target/Pieces.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace heddle::cpu;

/// Up to this many elements apart, a wider access and shuffles beat a gather.
static constexpr int64_t MaxSpacing = 4;

void heddle::cpu::splitSmallCopies(Function &F) {
  constexpr uint64_t WordBytes = 4;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Copy = dyn_cast<MemTransferInst>(&I);
    std::optional<APInt> Length =
        Copy ? Copy->getLengthInBytes() : std::nullopt;
    if (Length && Length->ule(MaxSpacing * WordBytes) &&
        !Length->urem(WordBytes))
      splitIntoPieces(*Copy, WordBytes);
  }
}

/// Finds the loads or stores next to \p First that, with it, cover each lane's
/// \p Spacing elements. Returns them in the order of their addresses, or
/// nothing.
static SmallVector<Instruction *> findGroup(Instruction &First,
                                            int64_t Spacing) {
  const DataLayout &DL = First.getDataLayout();
  Type *Element = getLoadStoreType(&First);
  int64_t Start, Size = DL.getTypeStoreSize(Element);
  Value *Base = GetPointerBaseWithConstantOffset(
      getLoadStorePointerOperand(&First), Start, DL);
  SmallVector<Instruction *> Group;
  for (Instruction &I :
       make_range(First.getIterator(), First.getParent()->end())) {
    int64_t Offset;
    if (I.getOpcode() == First.getOpcode() && !I.isAtomic() &&
        getLoadStoreType(&I) == Element &&
        GetPointerBaseWithConstantOffset(getLoadStorePointerOperand(&I), Offset,
                                         DL) == Base &&
        Offset == Start + int64_t(Group.size()) * Size)
      Group.push_back(&I);
    else if (isa<LoadInst>(First) ? I.mayWriteToMemory()
                                  : I.mayReadOrWriteMemory())
      break;
    if (int64_t(Group.size()) == Spacing)
      return Group;
  }
  return {};
}

static Instruction *withAliasScopes(Instruction *New, const Instruction &Old) {
  New->copyMetadata(Old,
                    {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
  return New;
}

/// A gang's other work leaves the processor too few accesses in flight to hide
/// the memory's latency, so a stream through a kernel's parameter is fetched
/// ahead.
void Widener::prefetchForLaterGangs(Instruction &I, int64_t Bytes) {
  constexpr int64_t Distance = 2048, LineBytes = 64;
  Value *Address = getLoadStorePointerOperand(&I);
  const auto *Source = dyn_cast<LoadInst>(getUnderlyingObject(Address));
  if (!Source || getUnderlyingObject(Source->getPointerOperand()) !=
                     I.getFunction()->getArg(1))
    return;
  for (int64_t Offset = 0; Offset < Bytes; Offset += LineBytes)
    B.CreateIntrinsic(
        B.getVoidTy(), Intrinsic::prefetch,
        {B.CreatePtrAdd(first(Address), B.getInt64(Distance + Offset)),
         /*IsWrite=*/B.getInt32(0), /*Locality=*/B.getInt32(3),
         /*IsData=*/B.getInt32(1)});
}

/// Does \p Group, which are the first of each lane's \p Spacing elements.
SmallVector<Value *> Widener::emitLinearAccess(ArrayRef<Instruction *> Group,
                                               int64_t Spacing, bool IsMasked) {
  Instruction &I = *Group.front();
  Value *Address = first(getLoadStorePointerOperand(&I));
  Type *Element = getLoadStoreType(&I);
  Align Alignment = commonAlignment(
      getLoadStoreAlignment(&I), I.getDataLayout().getTypeStoreSize(Element));
  if (!Spacing)
    return {splat(
        withAliasScopes(B.CreateAlignedLoad(Element, Address, Alignment), I))};

  prefetchForLaterGangs(I, Plan.Width * Spacing *
                               I.getDataLayout().getTypeStoreSize(Element));
  auto Interleave = [&](SmallVector<Value *> Members) {
    Members.resize(Spacing, Constant::getNullValue(Members[0]->getType()));
    return Spacing == 1 ? Members[0]
                        : B.CreateShuffleVector(
                              concatenateVectors(B, Members),
                              createInterleaveMask(Plan.Width, Spacing));
  };
  Value *Wanted = Interleave(SmallVector<Value *>(Group.size(), Mask));
  if (isa<StoreInst>(I)) {
    Value *Stored = Interleave(map_to_vector<6>(Group, [&](Instruction *Store) {
      return vector(Store->getOperand(0));
    }));
    withAliasScopes(
        IsMasked ? B.CreateMaskedStore(Stored, Address, Alignment, Wanted)
                 : cast<Instruction>(
                       B.CreateAlignedStore(Stored, Address, Alignment)),
        I);
    return {};
  }
  Type *T = FixedVectorType::get(Element, Plan.Width * Spacing);
  Value *Loaded = withAliasScopes(
      IsMasked ? B.CreateMaskedLoad(T, Address, Alignment, Wanted,
                                    Constant::getNullValue(T))
               : cast<Instruction>(B.CreateAlignedLoad(T, Address, Alignment)),
      I);
  SmallVector<Value *> Results;
  for (unsigned Index : seq(Group.size()))
    Results.push_back(B.CreateShuffleVector(
        Loaded, createStrideMask(Index, Spacing, Plan.Width)));
  return Results;
}

/// Does \p I, whose address is \p Index elements after that of \p First.
Value *Widener::emitScatteredAccess(Instruction &I, Instruction &First,
                                    unsigned Index) {
  Type *T = vectorType(getLoadStoreType(&I));
  Align Alignment = getLoadStoreAlignment(&I);
  Value *Addresses = B.CreateGEP(T->getScalarType(),
                                 vector(getLoadStorePointerOperand(&First)),
                                 B.getInt64(Index));
  if (isa<LoadInst>(I) && TTI.isLegalMaskedGather(T, Alignment))
    return withAliasScopes(B.CreateMaskedGather(T, Addresses, Alignment, Mask,
                                                Constant::getNullValue(T)),
                           I);
  if (isa<LoadInst>(I) || !TTI.isLegalMaskedScatter(T, Alignment))
    return emitForEachLane(I, Addresses);
  return withAliasScopes(B.CreateMaskedScatter(vector(I.getOperand(0)),
                                               Addresses, Alignment, Mask),
                         I);
}

bool Widener::canMask(Instruction &I) const {
  return TTI.isLegalMaskedLoad(vectorType(getLoadStoreType(&I)),
                               getLoadStoreAlignment(&I), 0);
}

/// How many elements apart the lanes' addresses are, if one access can serve.
std::optional<int64_t> Widener::spacingOf(Instruction &I) const {
  Shape S = Plan.shapeOf(getLoadStorePointerOperand(&I));
  int64_t Size = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I)),
          Spacing = S.Stride / Size;
  if (S.K == Shape::Varying || S.Stride % Size || Spacing < isa<StoreInst>(I) ||
      Spacing > (canMask(I) ? MaxSpacing : 1))
    return std::nullopt;
  return Spacing;
}

SmallVector<Value *> Widener::emitGroup(ArrayRef<Instruction *> Group) {
  Instruction &I = *Group.front();
  int64_t Spacing = *spacingOf(I);
  Value *IsSimple = isLinear(getLoadStorePointerOperand(&I));
  if (!canMask(I) && Spacing)
    IsSimple = B.CreateLogicalAnd(IsSimple, B.CreateAndReduce(Mask));
  if (IsSimple == B.getTrue())
    return emitLinearAccess(Group, Spacing, canMask(I));

  auto NewBlock = [&] {
    return BasicBlock::Create(I.getContext(), "", I.getFunction());
  };
  BasicBlock *Simple = NewBlock(), *Scattered = NewBlock(), *Done = NewBlock();
  B.CreateCondBr(IsSimple, Simple, Scattered,
                 MDBuilder(I.getContext()).createLikelyBranchWeights());
  B.SetInsertPoint(Simple);
  SmallVector<Value *> Results = emitLinearAccess(Group, Spacing, canMask(I));
  B.CreateBr(Done);

  B.SetInsertPoint(Scattered);
  SmallVector<Value *> Others;
  for (auto [Index, Member] : enumerate(Group))
    Others.push_back(emitScatteredAccess(*Member, I, Index));
  BasicBlock *LastScattered = B.CreateBr(Done)->getParent();

  B.SetInsertPoint(Done);
  for (auto [Result, Other] : zip(Results, Others)) {
    PHINode *Phi = B.CreatePHI(Result->getType(), 2);
    Phi->addIncoming(Result, Simple);
    Phi->addIncoming(Other ? Other : PoisonValue::get(Phi->getType()),
                     LastScattered);
    Result = Phi;
  }
  return Results;
}

Value *Widener::emitAccess(Instruction &I) {
  // A group is done at its first load, or at its last store.
  if (auto Found = Groups.find(&I); Found != Groups.end()) {
    if (!Found->second.empty())
      emitGroup(Found->second);
    return Values.lookup(&I).Vector;
  }
  Type *Element = getLoadStoreType(&I);
  if (I.isAtomic() || !I.getDataLayout().typeSizeEqualsStoreSize(Element) ||
      !isPowerOf2_64(I.getDataLayout().getTypeStoreSize(Element)))
    return emitForEachLane(I);
  // Of stores to one address, any may win.
  if (isUniform(getLoadStorePointerOperand(&I)))
    return repeat(I, [&](Value *V) { return anyActive(V); });
  std::optional<int64_t> Spacing = spacingOf(I);
  if (!Spacing)
    return emitScatteredAccess(I, I, 0);

  SmallVector<Instruction *> Group;
  if (*Spacing > 1)
    Group = findGroup(I, *Spacing);
  if (Group.empty())
    Group = {&I};
  for (Instruction *Member : drop_begin(Group))
    Groups[Member] = {};
  if (isa<StoreInst>(I) && Group.size() > 1) {
    Groups[Group.back()] = Group;
    return nullptr;
  }
  for (auto [Member, Result] : zip(Group, emitGroup(Group)))
    Values[Member].Vector = Result;
  return Values.lookup(&I).Vector;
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
