//===- Fences.cpp - Barriers that order only shared memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A barrier's fences cover global memory too. From gfx10 that has it wait for
// every load under way, and then empty the nearest cache. Most kernels write to
// global memory only after their last barrier, and need neither.
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace heddle;

namespace {
/// What a barrier must order in global memory.
enum Traffic { None, Reads, Writes };
} // namespace

static bool isBarrier(const Instruction *I) {
  const auto *Call = dyn_cast_or_null<IntrinsicInst>(I);
  return Call && Call->getIntrinsicID() == Intrinsic::amdgcn_s_barrier;
}

static bool isGlobal(const Value *Address) {
  unsigned Space = Address->getType()->getPointerAddressSpace();
  return Space == AMDGPUAS::GLOBAL_ADDRESS || Space == AMDGPUAS::FLAT_ADDRESS;
}

static Traffic readOf(const Value *Address) {
  const auto *Source = dyn_cast<Argument>(getUnderlyingObject(Address));
  bool IsConstant =
      Source && Source->hasNoAliasAttr() && Source->onlyReadsMemory();
  return isGlobal(Address) && !IsConstant ? Reads : None;
}

static Traffic trafficOf(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
    return readOf(Load->getPointerOperand());
  if (const auto *Copy = dyn_cast<MemTransferInst>(&I);
      Copy && !Copy->isVolatile())
    return isGlobal(Copy->getRawDest()) ? Writes : readOf(Copy->getRawSource());
  if (const auto *Call = dyn_cast<CallInst>(&I); Call && !isa<IntrinsicInst>(I))
    return Call->doesNotAccessMemory() ? None : Writes;
  if (const auto *Fence = dyn_cast<FenceInst>(&I)) {
    StringRef Scope =
        I.getContext().getSyncScopeName(Fence->getSyncScopeID()).value_or("");
    return Scope == "workgroup" || Scope == "wavefront" ? None : Writes;
  }
  if (!I.mayReadOrWriteMemory())
    return None;
  auto Addresses = make_range(I.op_begin() + isa<StoreInst>(I),
                              I.op_end() - isa<CallInst>(I));
  return any_of(Addresses,
                [](const Value *V) {
                  return V->getType()->isPointerTy() && isGlobal(V);
                })
             ? Writes
             : None;
}

void amdgpu::narrowBarriers(Function &Kernel) {
  SmallVector<Instruction *> Barriers;
  DenseMap<BasicBlock *, Instruction *> LastBarriers;
  SetVector<BasicBlock *> Earlier;
  for (Instruction &I : instructions(Kernel)) {
    // A barrier in a callee may pair with one of these.
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isConvergent() &&
                                             !isa<IntrinsicInst>(I) &&
                                             !Call->isInlineAsm())
      return;
    if (!isBarrier(&I))
      continue;
    Barriers.push_back(&I);
    LastBarriers[I.getParent()] = &I;
    Earlier.insert_range(predecessors(I.getParent()));
  }
  for (size_t Next = 0; Next != Earlier.size(); ++Next)
    Earlier.insert_range(predecessors(Earlier[Next]));

  Traffic Most = None;
  for (BasicBlock &BB : Kernel)
    for (Instruction &I : BB)
      if (Instruction *Last = LastBarriers.lookup(&BB);
          Earlier.contains(&BB) || (Last && I.comesBefore(Last)))
        Most = std::max(Most, trafficOf(I));
  if (Most == Writes)
    return;

  MDNode *OnlyShared = MMRAMetadata::getTagMD(Kernel.getContext(),
                                              "amdgpu-synchronize-as", "local");
  auto Narrow = [&](Instruction *I, AtomicOrdering Order) {
    if (auto *Fence = dyn_cast_or_null<FenceInst>(I);
        Fence && Fence->getOrdering() == Order)
      Fence->setMetadata(LLVMContext::MD_mmra, OnlyShared);
  };
  for (Instruction *Barrier : Barriers) {
    Narrow(Barrier->getNextNode(), AtomicOrdering::Acquire);
    if (Most == None)
      Narrow(Barrier->getPrevNode(), AtomicOrdering::Release);
  }
}
