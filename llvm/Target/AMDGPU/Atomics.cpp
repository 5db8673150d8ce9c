//===- Atomics.cpp - Atomics on AMD GPUs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On pinned, managed and peer memory, most of the hardware's atomic
// instructions may silently do nothing, so LLVM emits compare-and-swap loops
// unless told that the memory is local. The compiler cannot know that, but the
// runtime does: such an atomic is emitted both ways, and the launch header
// picks one.
//
//===----------------------------------------------------------------------===//

#include "ABI/Launch.h"
#include "Portable/Operations.h"
#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace heddle;

static void addLocalVersion(AtomicRMWInst &General) {
  LLVMContext &Ctx = General.getContext();
  IRBuilder<> B(&General);
  Value *Header = B.CreateCall(amdgpu::declareContext(*General.getModule()));
  Value *Flag = B.CreateLoad(
      B.getInt32Ty(),
      B.CreateInBoundsPtrAdd(
          Header, B.getInt64(offsetof(abi::LaunchHeader, OnlyLocalMemory))));
  Instruction *Then, *Else;
  SplitBlockAndInsertIfThenElse(B.CreateIsNotNull(Flag), &General, &Then,
                                &Else);

  Instruction *Local = General.clone();
  for (StringRef Kind :
       {"amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory"})
    Local->setMetadata(Kind, MDNode::get(Ctx, {}));
  Local->insertBefore(Then->getIterator());
  if (!General.use_empty()) {
    auto *Result =
        PHINode::Create(General.getType(), 2, "", General.getIterator());
    General.replaceAllUsesWith(Result);
    Result->addIncoming(Local, Then->getParent());
    Result->addIncoming(&General, Else->getParent());
  }
  General.moveBefore(Else->getIterator());
}

void amdgpu::lowerAtomics(Module &M) {
  LLVMContext &Ctx = M.getContext();
  SyncScope::ID Block = syncScopeOf(Ctx, ops::BlockScope);
  SyncScope::ID Device = syncScopeOf(Ctx, ops::DeviceScope);
  for (Instruction *I : collect<Instruction>(M)) {
    std::optional<SyncScope::ID> Scope = getAtomicSyncScopeID(I);
    if (!Scope)
      continue;
    if (Scope == Block || Scope == Device)
      setAtomicSyncScopeID(I, Ctx.getOrInsertSyncScopeID(
                                  Scope == Block ? "workgroup" : "agent"));
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      continue;

    unsigned Space = I->getOperand(0)->getType()->getPointerAddressSpace();
    // CUDA has no atomics on a thread's own stack.
    if (Space == AMDGPUAS::FLAT_ADDRESS)
      I->setMetadata(
          LLVMContext::MD_noalias_addrspace,
          MDBuilder(Ctx).createRange(APInt(32, AMDGPUAS::PRIVATE_ADDRESS),
                                     APInt(32, AMDGPUAS::PRIVATE_ADDRESS + 1)));
    auto *Update = dyn_cast<AtomicRMWInst>(I);
    if (!Update || !AMDGPU::isFlatGlobalAddrSpace(Space))
      continue;
    // NVIDIA's float atomicAdd flushes denormals too.
    if (Update->getOperation() == AtomicRMWInst::FAdd &&
        I->getType()->isFloatTy())
      I->setMetadata("amdgpu.ignore.denormal.mode", MDNode::get(Ctx, {}));
    // These two are among the atomics that PCIe carries.
    if (!is_contained({AtomicRMWInst::Add, AtomicRMWInst::Xchg},
                      Update->getOperation()))
      addLocalVersion(*Update);
  }
}
