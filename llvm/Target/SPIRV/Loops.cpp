//===- Loops.cpp - Loops as drivers need them -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/SPIRV/SPIRV.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::spirv;

PreservedAnalyses LeaveUnrollingPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (hasUnrollTransformation(L) == TM_Unspecified)
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
  return PreservedAnalyses::all();
}

static bool hasBarrier(const Loop *L) {
  return L && any_of(L->blocks(), [](BasicBlock *BB) {
           return any_of(*BB, [](Instruction &I) {
             return callsMangled(I, "__spirv_ControlBarrier");
           });
         });
}

PreservedAnalyses GuardLoopsPass::run(Function &F,
                                      FunctionAnalysisManager &FAM) {
  // The preheader of each outermost loop without barriers, and an exit.
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> Bypasses;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Exits;
    L->getExitBlocks(Exits);
    if (!hasBarrier(L) &&
        (L->isOutermost() || hasBarrier(L->getParentLoop())) && !Exits.empty())
      Bypasses.emplace_back(L->getLoopPreheader(), Exits.front());
  }
  if (Bypasses.empty())
    return PreservedAnalyses::all();

  // A variable that holds its own address is not 0, and differs among threads.
  IRBuilder<> B(F.getContext());
  Value *Opaque = allocateBytes(F, 8, Align(8));
  B.SetInsertPointPastAllocas(&F);
  B.CreateStore(B.CreatePtrToInt(Opaque, B.getInt64Ty()), Opaque,
                /*isVolatile=*/true);
  for (auto [Before, Exit] : Bypasses) {
    BasicBlock *Entry = Before->splitBasicBlock(Before->getTerminator());
    B.SetInsertPoint(Before->getTerminator());
    Value *Never = B.CreateIsNull(
        B.CreateLoad(B.getInt64Ty(), Opaque, /*isVolatile=*/true));
    ReplaceInstWithInst(Before->getTerminator(),
                        BranchInst::Create(Exit, Entry, Never));
    for (PHINode &Phi : Exit->phis())
      Phi.addIncoming(Constant::getNullValue(Phi.getType()), Before);
  }
  return PreservedAnalyses::none();
}
