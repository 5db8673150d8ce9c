//===- Atomics.cpp - The atomics that OpenCL lacks ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL has integer atomics of 32 and 64 bits. All others become a loop around
// a compare-and-swap of the word that holds their value.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Support/Functions.h"
#include "Target/SPIRV/SPIRV.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace heddle;

/// Returns the old value of type \p T at \p Address, and replaces it with what
/// \p Change makes of it.
static Value *
update(Instruction &I, Value *Address, Type *T, AtomicOrdering Order,
       function_ref<Value *(IRBuilderBase &, Value *Old)> Change) {
  IRBuilder<> B(&I);
  SyncScope::ID Scope = *getAtomicSyncScopeID(&I);
  unsigned Bits = I.getDataLayout().getTypeSizeInBits(T);
  Type *Word = B.getIntNTy(std::max(Bits, 32u)), *Field = B.getIntNTy(Bits);
  Value *Shift = ConstantInt::get(Word, 0);
  if (Field != Word) {
    Value *Offset = B.CreateAnd(B.CreatePtrToInt(Address, B.getInt64Ty()), 3);
    Address = B.CreatePtrAdd(Address, B.CreateNeg(Offset));
    Shift = B.CreateShl(B.CreateTrunc(Offset, Word), 3);
  }
  LoadInst *First = B.CreateLoad(Word, Address);
  First->setAtomic(AtomicOrdering::Monotonic, Scope);

  BasicBlock *Before = I.getParent();
  BasicBlock *Retry = Before->splitBasicBlock(&I);
  BasicBlock *After = Retry->splitBasicBlock(&I);
  Retry->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Retry);
  PHINode *Seen = B.CreatePHI(Word, 2);
  Value *OldBits = B.CreateTrunc(B.CreateLShr(Seen, Shift), Field);
  Value *Old = B.CreateBitOrPointerCast(OldBits, T);
  Value *Flipped =
      B.CreateXor(OldBits, B.CreateBitOrPointerCast(Change(B, Old), Field));
  Value *Swap = B.CreateAtomicCmpXchg(
      Address, Seen,
      B.CreateXor(Seen, B.CreateShl(B.CreateZExt(Flipped, Word), Shift)), {},
      Order, AtomicCmpXchgInst::getStrongestFailureOrdering(Order), Scope);
  Seen->addIncoming(First, Before);
  Seen->addIncoming(B.CreateExtractValue(Swap, 0), Retry);
  B.CreateCondBr(B.CreateExtractValue(Swap, 1), After, Retry);
  return Old;
}

static bool isNarrow(Type *T) {
  return !T->isPointerTy() && T->getPrimitiveSizeInBits() < 32;
}

static bool hasInstruction(const AtomicRMWInst &I, const Arch &Target) {
  using enum AtomicRMWInst::BinOp;
  if (I.getOperation() == FAdd)
    return I.getType()->isFloatTy() &&
           spirv::has(Target, abi::opencl::FloatAtomics);
  return !isNarrow(I.getType()) &&
         is_contained({Xchg, Add, Sub, And, Or, Xor, Min, Max, UMin, UMax},
                      I.getOperation());
}

static void expand(Instruction &I, const Arch &Target) {
  if (auto *RMW = dyn_cast<AtomicRMWInst>(&I)) {
    if (!hasInstruction(*RMW, Target))
      replaceInstruction(
          I, update(I, RMW->getPointerOperand(), I.getType(),
                    RMW->getOrdering(), [&](IRBuilderBase &B, Value *Old) {
                      return buildAtomicRMWValue(RMW->getOperation(), B, Old,
                                                 RMW->getValOperand());
                    }));
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Value *Expected = Swap->getCompareOperand(), *Matches = nullptr;
    if (!isNarrow(Expected->getType()))
      return;
    Value *Old =
        update(I, Swap->getPointerOperand(), Expected->getType(),
               Swap->getMergedOrdering(), [&](IRBuilderBase &B, Value *Old) {
                 Matches = B.CreateICmpEQ(Old, Expected);
                 return B.CreateSelect(Matches, Swap->getNewValOperand(), Old);
               });
    IRBuilder<> B(&I);
    replaceInstruction(
        I, B.CreateInsertValue(
               B.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0),
               Matches, 1));
  } else if (!isa<FenceInst>(I) && isNarrow(getLoadStoreType(&I))) {
    replaceInstruction(
        I, update(I, getLoadStorePointerOperand(&I), getLoadStoreType(&I),
                  AtomicOrdering::SequentiallyConsistent,
                  [&](IRBuilderBase &, Value *Old) {
                    return isa<StoreInst>(I) ? I.getOperand(0) : Old;
                  }));
  }
}

/// In CUDA a volatile access passes a GPU's private caches; in OpenCL only an
/// atomic one is sure to.
static void makeCoherent(Instruction &I) {
  Value *Address = getLoadStorePointerOperand(&I);
  if (!Address || !I.isVolatile() || I.isAtomic() ||
      getLoadStoreType(&I)->isVectorTy() ||
      getLoadStoreType(&I)->getPrimitiveSizeInBits() != 32 ||
      getLoadStoreAlignment(&I) < 4)
    return;
  auto *Parameter = dyn_cast<LoadInst>(getUnderlyingObject(Address));
  if (!Parameter || !spirv::isFromHost(*Parameter))
    return;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setAtomic(AtomicOrdering::Monotonic);
  else
    cast<StoreInst>(I).setAtomic(AtomicOrdering::Monotonic);
}

void spirv::expandAtomics(Module &M, const Arch &Target) {
  for (Instruction *I : collect<Instruction>(M))
    if (I->isAtomic())
      expand(*I, Target);
    else
      makeCoherent(*I);
}
