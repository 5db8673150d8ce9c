//===- Values.cpp - Helpers that the steps share --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/SPIRV/SPIRV.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace heddle;

bool spirv::isCallOf(const Instruction &I, StringRef Name) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledOperand()->getName() == Name;
}

bool spirv::callsMangled(const Instruction &I, StringRef PartOfName) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledOperand()->getName().contains(PartOfName);
}

SmallVector<CallInst *> spirv::callsOf(Function &F, StringRef Name) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (isCallOf(I, Name))
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

bool spirv::isFromHost(const LoadInst &Load) {
  const Function &F = *Load.getFunction();
  return Load.getType()->isPointerTy() && isKernel(F) &&
         getUnderlyingObject(Load.getPointerOperand()) == F.getArg(0);
}

/// The blocks at whose start the value of \p I is still needed.
static SetVector<BasicBlock *> liveBlocks(Instruction &I) {
  SetVector<BasicBlock *> Live;
  auto Add = [&](BasicBlock *BB) {
    if (BB != I.getParent())
      Live.insert(BB);
  };
  for (Use &U : I.uses()) {
    auto *User = cast<Instruction>(U.getUser());
    auto *Phi = dyn_cast<PHINode>(User);
    Add(Phi ? Phi->getIncomingBlock(U) : User->getParent());
  }
  for (size_t Next = 0; Next != Live.size(); ++Next)
    for_each(predecessors(Live[Next]), Add);
  return Live;
}

SmallVector<SmallVector<AllocaInst *>>
spirv::demoteLiveValues(Function &F, ArrayRef<BasicBlock *> Blocks,
                        const BasicBlock *Lasting) {
  SmallVector<SmallVector<AllocaInst *>> Variables(Blocks.size());
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (isa<AllocaInst>(I) || I->getParent() == Lasting)
      continue;
    SetVector<BasicBlock *> Live = liveBlocks(*I);
    AllocaInst *Variable = nullptr;
    for (auto [BB, Needed] : zip_equal(Blocks, Variables))
      if (Live.contains(BB)) {
        Variable = Variable ? Variable : DemoteRegToStack(*I);
        Needed.push_back(Variable);
      }
  }
  return Variables;
}
