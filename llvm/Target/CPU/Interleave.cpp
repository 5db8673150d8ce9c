//===- Interleave.cpp - Local arrays, lane by lane ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With one copy of an array after another, lanes that use the same index are
// far apart. Where all accesses have one size, the copies are interleaved
// instead:
//
//   a[0] of lanes 0, 1, 2, ...   a[1] of lanes 0, 1, 2, ...   ...
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/CPU/CPU.h"
#include "Target/CPU/GangPlan.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::cpu;

static constexpr uint64_t MaxClearedBytes = 512;

static bool isShortClear(const User *U) {
  const auto *Set = dyn_cast<MemSetInst>(U);
  return Set && isa<ConstantInt>(Set->getValue()) &&
         cast<ConstantInt>(Set->getValue())->isZero() &&
         Set->getLengthInBytes() &&
         Set->getLengthInBytes()->ule(MaxClearedBytes);
}

/// Lists the uses of \p Address and of addresses made from it, each after the
/// one it depends on. Returns false if one is not understood.
static bool findUses(Value *Address, SmallVectorImpl<Instruction *> &Uses) {
  return all_of(Address->uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    Uses.push_back(I);
    if (isa<GetElementPtrInst>(I))
      return findUses(I, Uses);
    return isa<LoadInst, LifetimeIntrinsic>(I) || isShortClear(I) ||
           (isa<StoreInst>(I) &&
            U.getOperandNo() == StoreInst::getPointerOperandIndex());
  });
}

/// The size of each access, if they are all of it and aligned to it; else 0.
static uint64_t commonSize(ArrayRef<Instruction *> Uses) {
  uint64_t Size = 0;
  for (Instruction *I : Uses) {
    if (!isa<LoadInst, StoreInst>(I))
      continue;
    uint64_t Own = I->getDataLayout().getTypeStoreSize(getLoadStoreType(I));
    if ((Size && Own != Size) || !isPowerOf2_64(Own) ||
        getLoadStoreAlignment(I) < Own)
      return 0;
    Size = Own;
  }
  for (Instruction *I : Uses)
    if (auto *Set = dyn_cast<MemSetInst>(I); Set && Size)
      if (Set->getDestAlign().valueOrOne() < Size ||
          Set->getLengthInBytes()->urem(Size))
        return 0;
  return Size;
}

static void interleave(AllocaInst &Variable, unsigned Width) {
  SmallVector<Instruction *> Uses;
  uint64_t Size = findUses(&Variable, Uses) ? commonSize(Uses) : 0;
  if (!Size)
    return;
  Function &F = *Variable.getFunction();
  AllocaInst *All =
      allocateBytes(F, Width * GangPlan::laneBytes(Variable), Align(64));
  All->setMetadata(GangVariableTag, MDNode::get(F.getContext(), {}));
  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  Value *Lane = B.CreateCall(
      F.getParent()->getOrInsertFunction("heddle_gang_lane", B.getInt32Ty()));
  Variable.replaceAllUsesWith(B.CreateGEP(B.getIntNTy(8 * Size), All,
                                          B.CreateZExt(Lane, B.getInt64Ty())));
  Variable.eraseFromParent();

  for (Instruction *I : Uses) {
    B.SetInsertPoint(I);
    Value *Replacement = nullptr;
    if (auto *Load = dyn_cast<LoadInst>(I)) {
      Load->setAlignment(Align(Size));
      continue;
    }
    if (auto *Store = dyn_cast<StoreInst>(I)) {
      Store->setAlignment(Align(Size));
      continue;
    }
    if (auto *Set = dyn_cast<MemSetInst>(I))
      for (uint64_t At = 0; Set->getLengthInBytes()->ugt(At); At += Size)
        B.CreateStore(
            B.getIntN(8 * Size, 0),
            B.CreatePtrAdd(Set->getRawDest(), B.getInt64(At * Width)));
    else if (isa<GetElementPtrInst>(I))
      Replacement = B.CreatePtrAdd(
          I->getOperand(0), B.CreateMul(emitGEPOffset(&B, F.getDataLayout(), I),
                                        B.getInt64(Width)));
    replaceInstruction(*I, Replacement);
  }
}

void cpu::interleaveVariables(Function &F, unsigned Width) {
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I))
      Variables.push_back(Variable);
  for (AllocaInst *Variable : Variables)
    interleave(*Variable, Width);
}
