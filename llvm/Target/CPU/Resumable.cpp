//===- Resumable.cpp - A gang that stops at barriers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// At a barrier the gang notes where it is and returns. When the block's other
// gangs have had their turn it is called again, and a switch takes it back
// there. All that must last from one call to the next lives in the gang's
// frame.
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/CPU/CPU.h"
#include "Target/CPU/Library/Gang.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace heddle;

static void splitAtBarriers(Function &F, Value *Frame, Value *Tally) {
  SmallVector<Instruction *> Barriers, Returns;
  for (Instruction &I : instructions(F))
    if (isa<ReturnInst>(I))
      Returns.push_back(&I);
    else if (isa<CallInst>(I) &&
             cast<CallInst>(I).getCalledOperand()->getName() ==
                 cpu::GangBarrier)
      Barriers.push_back(&I);

  LLVMContext &Ctx = F.getContext();
  IRBuilder<> B(Ctx);
  for (Instruction *Return : Returns) {
    B.SetInsertPoint(Return);
    B.CreateStore(B.getInt32(cpu::GangFinished), Frame);
  }
  BasicBlock &Entry = F.getEntryBlock();
  BasicBlock *Start =
      Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
  Entry.getTerminator()->eraseFromParent();
  auto *Finished = BasicBlock::Create(Ctx, "", &F);
  ReturnInst::Create(Ctx, Finished);
  B.SetInsertPoint(&Entry);
  SwitchInst *Resume =
      B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Frame), Finished);
  Resume->addCase(B.getInt32(cpu::GangStarting), Start);

  uint32_t State = cpu::GangStarting;
  for (Instruction *Barrier : Barriers) {
    BasicBlock *Before = Barrier->getParent();
    Resume->addCase(B.getInt32(++State), Before->splitBasicBlock(Barrier));
    Before->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Before);
    Value *Votes = B.CreateLoad(B.getInt32Ty(), Tally);
    B.CreateStore(B.CreateAdd(Votes, Barrier->getOperand(0)), Tally);
    B.CreateStore(B.getInt32(State), Frame);
    B.CreateRetVoid();
    B.SetInsertPoint(Barrier);
    Value *Total =
        B.CreatePtrAdd(Tally, B.getInt64(offsetof(cpu::Tally, Previous)));
    replaceInstruction(*Barrier, B.CreateLoad(B.getInt32Ty(), Total));
  }
}

std::pair<Function *, uint64_t> cpu::makeResumable(Function &Gang) {
  Function *F = &Gang;
  for ([[maybe_unused]] StringRef Parameter : {"frame", "tally"}) {
    Function *Old = std::exchange(
        F, appendParameter(*F, PointerType::getUnqual(F->getContext())));
    Old->eraseFromParent();
  }
  Value *Frame = F->getArg(F->arg_size() - 2);
  // With this, a loop's results are saved after it, and not on each turn.
  DominatorTree DT(*F);
  LoopInfo LI(DT);
  for (Loop *L : LI)
    formLCSSARecursively(*L, DT, &LI, nullptr);
  splitAtBarriers(*F, Frame, F->getArg(F->arg_size() - 1));

  // A value crosses a barrier if a call can now reach a use without passing it.
  DT.recalculate(*F);
  SmallVector<Instruction *> Crossing;
  for (Instruction &I : instructions(F))
    if (any_of(I.uses(), [&](Use &U) {
          return cast<Instruction>(U.getUser())->getParent() != I.getParent() &&
                 !DT.dominates(&I, U);
        }))
      Crossing.push_back(&I);
  for (Instruction *I : Crossing)
    DemoteRegToStack(*I);

  uint64_t Size = sizeof(uint32_t);
  IRBuilder<> B(F->getEntryBlock().getTerminator());
  for (Instruction &I : make_early_inc_range(F->getEntryBlock()))
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && I.getName() != GangBuffer) {
      Size = alignTo(Size, Variable->getAlign());
      Value *Slot = B.CreatePtrAdd(Frame, B.getInt64(Size));
      Size += *Variable->getAllocationSize(F->getDataLayout());
      replaceInstruction(I, Slot);
    }
  return {F, alignTo(Size, FrameAlignment)};
}
