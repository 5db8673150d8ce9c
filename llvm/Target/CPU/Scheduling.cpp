//===- Scheduling.cpp - Where CPU threads take turns ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A CPU thread runs until it reaches a barrier or a warp operation. That is too
// long for two kinds of code. A waiting loop would never end, so it yields on
// each turn. And code that shares data through volatile accesses or fences
// assumes that lanes move in lockstep, so they converge before each of those.
// The scheduler runs the earliest site first; with the blocks of a loop
// numbered together and a site at its end, lanes reconverge where a GPU's
// would.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Support/Functions.h"
#include "Target/BlockOrder.h"
#include "Target/CPU/CPU.h"
#include "Target/WaitingLoops.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace heddle;

namespace {
class SiteInserter {
public:
  explicit SiteInserter(Module &M)
      : M(M), ActiveMask(findOperation("active_mask")) {}

  void run(Function &F) {
    DominatorTree DT(F);
    LoopInfo LI(DT);
    for (Loop *L : to_vector(LI))
      simplifyLoop(L, &DT, &LI, nullptr, nullptr, nullptr, false);
    // The first site of each loop that is under way.
    DenseMap<const Loop *, unsigned> FirstSites;
    SmallVector<BasicBlock *> Order = programOrder(F, LI);
    SmallPtrSet<const Loop *, 4> Waiting;
    for (const Loop *L : LI.getLoopsInPreorder())
      if (isWaitingLoop(*L))
        Waiting.insert(L);
    for (BasicBlock *BB : Order) {
      const Loop *L = LI.getLoopFor(BB);
      FirstSites.try_emplace(L, NextSite);
      visit(*BB);
      if (L && L->isLoopLatch(BB))
        endTurn(*BB, *L, NextSite != FirstSites[L], Waiting.contains(L));
    }
  }

private:
  void endTurn(BasicBlock &Latch, const Loop &L, bool HasSites,
               bool IsWaiting) {
    if (!HasSites && !IsWaiting)
      return;
    // Only lanes that go round again should wait here.
    Instruction *End = SplitEdge(&Latch, L.getHeader())->getTerminator();
    if (HasSites)
      converge(*End);
    if (IsWaiting)
      IRBuilder<>(End).CreateCall(M.getOrInsertFunction(
          "heddle_yield", Type::getVoidTy(M.getContext())));
  }

  void visit(BasicBlock &BB) {
    bool AfterLoad = false;
    for (Instruction &I : make_early_inc_range(BB)) {
      if (calledOperation(I) == ActiveMask) {
        replaceInstruction(I, converge(I));
      } else if (isa<FenceInst>(I) || (I.isVolatile() && communicates(I))) {
        // Nothing can come between two loads that matters to them.
        if (!AfterLoad || !isa<LoadInst>(I))
          converge(I);
        AfterLoad = isa<LoadInst>(I);
      }
    }
  }

  Value *converge(Instruction &Before) {
    IRBuilder<> B(&Before);
    return B.CreateCall(M.getOrInsertFunction("heddle_converge", B.getInt32Ty(),
                                              B.getInt32Ty()),
                        B.getInt32(NextSite++));
  }

  Module &M;
  const Operation *ActiveMask;
  unsigned NextSite = 1;
};
} // namespace

void cpu::insertSchedulingPoints(Module &M) {
  // Callees first: lanes inside a call go before those that skipped it.
  SiteInserter Inserter(M);
  for (Function *F : calleesFirst(M))
    Inserter.run(*F);
}
