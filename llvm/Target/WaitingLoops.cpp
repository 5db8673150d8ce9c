//===- WaitingLoops.cpp - Loops that wait for another thread --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/WaitingLoops.h"
#include "Portable/Operations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace heddle;

static bool communicates(const Instruction &I,
                         SmallPtrSetImpl<const Function *> &Visited) {
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    if (!Callee)
      return false;
    if (const Operation *Op = operationOf(*Callee); Op && Callee->empty())
      return Op->Effect == Effects::Any && !Op->Name.starts_with("barrier") &&
             !is_contained({"malloc", "printf"}, Op->Name);
    return Visited.insert(Callee).second &&
           any_of(instructions(Callee), [&](const Instruction &Inner) {
             return communicates(Inner, Visited);
           });
  }
  if (isa<FenceInst>(I) || (!I.isAtomic() && !I.isVolatile()))
    return false;
  const Value *Address = getLoadStorePointerOperand(&I);
  return !Address || !isa<AllocaInst>(getUnderlyingObject(Address));
}

bool heddle::communicates(const Instruction &I) {
  SmallPtrSet<const Function *, 8> Visited;
  return ::communicates(I, Visited);
}

/// Whether \p I is the compare-and-swap of a lock-free update: it expects what
/// it last saw, so it fails only when another thread has made progress.
static bool isRetriedUpdate(const Instruction &I, const Loop &L) {
  const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I);
  if (!Swap)
    return false;
  const Value *Expected = Swap->getCompareOperand();
  while (const auto *Cast = dyn_cast<CastInst>(Expected))
    Expected = Cast->getOperand(0);
  const auto *Phi = dyn_cast<PHINode>(Expected);
  return Phi && Phi->getParent() == L.getHeader() &&
         any_of(Phi->incoming_values(), [&](const Value *Next) {
           while (isa<CastInst, ExtractValueInst>(Next))
             Next = cast<Instruction>(Next)->getOperand(0);
           return Next == Swap;
         });
}

/// Under a debugger, values pass through variables in memory. Adds what writes
/// those that \p Reader reads, and returns whether a branch decides on any.
static bool addWriters(const Instruction &Reader, const Loop &L,
                       SetVector<const Instruction *> &Deciding) {
  if (!Reader.getFunction()->hasOptNone() || !Reader.mayReadFromMemory())
    return false;
  bool IsConditional = false;
  for (const Value *Address : Reader.operands()) {
    const auto *Variable = dyn_cast<AllocaInst>(getUnderlyingObject(Address));
    if (!Variable)
      continue;
    for (const BasicBlock *BB : L.blocks())
      for (const Instruction &I : *BB)
        if (I.mayWriteToMemory() && any_of(I.operands(), [&](const Value *V) {
              return getUnderlyingObject(V) == Variable;
            })) {
          Deciding.insert(&I);
          IsConditional |= BB != L.getHeader() && !L.isLoopLatch(BB);
        }
  }
  return IsConditional;
}

bool heddle::isWaitingLoop(const Loop &L) {
  // All that decides whether the loop ends.
  SetVector<const Instruction *> Deciding;
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *BB : Exiting)
    Deciding.insert(BB->getTerminator());

  bool HasAllBranches = false;
  for (size_t Next = 0; Next != Deciding.size(); ++Next) {
    const Instruction *I = Deciding[Next];
    if (communicates(*I) && !isRetriedUpdate(*I, L))
      return true;
    // With a fence in the loop, even a plain load is meant to see others'
    // writes.
    if (isa<LoadInst>(I) && any_of(L.blocks(), [](const BasicBlock *BB) {
          return any_of(*BB, IsaPred<FenceInst>);
        }))
      return true;
    for (const Value *Operand : I->operands())
      if (const auto *Def = dyn_cast<Instruction>(Operand);
          Def && L.contains(Def))
        Deciding.insert(Def);
    // A value that depends on the path taken depends on the branches.
    bool DependsOnPath =
        isa<PHINode>(I) ? I->getParent() != L.getHeader() || !L.getLoopLatch()
                        : addWriters(*I, L, Deciding);
    if (DependsOnPath && !std::exchange(HasAllBranches, true))
      for (BasicBlock *BB : L.blocks())
        Deciding.insert(BB->getTerminator());
  }
  return false;
}
