//===- SpinLoops.cpp - Spin loops in a wavefront --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wavefront leaves a loop only when all its lanes have. So a lane that takes
// a lock waits at the loop's exit for the lanes that still spin on that lock:
//
//   while (!tryLock()) {}          do {
//   work();                  =>      if ((done = tryLock())) { work();
//   unlock(); } unlock();                      } while (!done);
//
// The cure is to grow the loop over the writes that its lanes may be waiting
// for: those after it, and those in branches beside it. All edges that leave
// that region, and the loop's back edges, meet in one new latch. Each thread
// runs the same instructions as before; only the wavefront's order changes. The
// region stops at barriers and warp operations, which lanes must reach
// together.
//
// This runs after the optimiser, which would undo it.
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "Target/WaitingLoops.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace heddle;

using BlockSet = SetVector<BasicBlock *>;

static bool isCollective(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->isConvergent() && !Call->doesNotReturn();
}

static bool isBarrier(const Instruction &I) {
  return isCollective(I) &&
         (!isa<IntrinsicInst>(I) || cast<IntrinsicInst>(I).getIntrinsicID() ==
                                        Intrinsic::amdgcn_s_barrier);
}

static bool isRelease(const Instruction &I) {
  // After a fence, programs also unlock with a plain store.
  if (isa<StoreInst>(I) && !communicates(I))
    return any_of(make_range(I.getParent()->begin(), I.getIterator()),
                  IsaPred<FenceInst>);
  return !isa<LoadInst>(I) && communicates(I);
}

/// The headers of the waiting loops of \p F, the last first.
static SmallVector<BasicBlock *> findWaitingLoops(Function &F) {
  SmallVector<BasicBlock *> Headers;
  if (none_of(instructions(F), [](Instruction &I) {
        return isa<FenceInst>(I) || communicates(I);
      }))
    return Headers;
  DominatorTree DT(F);
  LoopInfo LI(DT);
  for (BasicBlock *BB : post_order(&F))
    if (LI.isLoopHeader(BB) && isWaitingLoop(*LI.getLoopFor(BB)))
      Headers.push_back(BB);
  return Headers;
}

/// The blocks that follow or precede \p Start, itself included, within one turn
/// of \p Scope, which is null for the whole function.
static BlockSet reach(ArrayRef<BasicBlock *> Start, const Loop *Scope,
                      bool Forward) {
  BlockSet Found(from_range, Start);
  BasicBlock *Header = Scope ? Scope->getHeader() : nullptr;
  for (size_t Next = 0; Next != Found.size(); ++Next) {
    BasicBlock *BB = Found[Next];
    if (Forward) {
      for (BasicBlock *To : successors(BB))
        if (!Scope || (To != Header && Scope->contains(To)))
          Found.insert(To);
    } else if (BB != Header) {
      Found.insert_range(predecessors(BB));
    }
  }
  return Found;
}

/// The blocks that \p L should grow over.
static BlockSet findReleasingBlocks(const Loop &L) {
  const Loop *Scope = L.getParentLoop();
  Function &F = *L.getHeader()->getParent();
  BlockSet Before = reach(L.getBlocks(), Scope, /*Forward=*/false);
  BlockSet After = reach(L.getBlocks(), Scope, /*Forward=*/true);
  BlockSet Candidates;
  for (BasicBlock *BB : depth_first(&F))
    if (!Before.contains(BB) && (!Scope || Scope->contains(BB)))
      Candidates.insert(BB);

  SmallVector<BasicBlock *> Stops, Releases;
  for (BasicBlock *BB : Candidates)
    if (any_of(*BB, After.contains(BB) ? isCollective : isBarrier))
      Stops.push_back(BB);
  BlockSet PastStop = reach(Stops, Scope, /*Forward=*/true);
  for (BasicBlock *BB : Candidates)
    if (!PastStop.contains(BB) && any_of(*BB, isRelease))
      Releases.push_back(BB);

  BlockSet Region = reach(Releases, Scope, /*Forward=*/false);
  Region.remove_if([&](BasicBlock *BB) { return !Candidates.contains(BB); });
  return Region;
}

/// Returns the variable that tells the new latch where each lane was going.
static AllocaInst *joinInOneLatch(const Loop &L, BlockSet Region) {
  BasicBlock *Header = L.getHeader();
  Function &F = *Header->getParent();
  IRBuilder<> B(&F.getEntryBlock().front());
  AllocaInst *Destination = B.CreateAlloca(B.getInt32Ty());
  auto *Latch = BasicBlock::Create(F.getContext(), "retry", &F);
  auto *Leave = BasicBlock::Create(F.getContext(), "leave", &F);

  BlockSet Targets;
  Targets.insert(Header);
  Region.insert_range(L.blocks());
  for (BasicBlock *BB : Region)
    for (BasicBlock *To : BlockSet(from_range, successors(BB))) {
      if (To != Header && Region.contains(To))
        continue;
      Targets.insert(To);
      B.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F));
      BB->getTerminator()->replaceSuccessorWith(To, B.GetInsertBlock());
      B.CreateStore(B.getInt32(find(Targets, To) - Targets.begin()),
                    Destination);
      B.CreateBr(Latch);
    }

  B.SetInsertPoint(Latch);
  Value *Number = B.CreateLoad(B.getInt32Ty(), Destination);
  B.CreateCondBr(B.CreateIsNull(Number), Header, Leave);
  B.SetInsertPoint(Leave);
  if (Targets.size() == 1) {
    B.CreateUnreachable();
    return Destination;
  }
  SwitchInst *Switch = B.CreateSwitch(Number, Targets[1]);
  for (unsigned I : seq<unsigned>(2, Targets.size()))
    Switch->addCase(B.getInt32(I), Targets[I]);
  return Destination;
}

/// Makes each turn of \p Inner a turn of the loop around it, which gets a new
/// header to send lanes on to where they were. Returns that header.
static BasicBlock *mergeIntoParent(const Loop &Inner,
                                   SmallVectorImpl<AllocaInst *> &Variables) {
  BasicBlock *OuterHeader = Inner.getParentLoop()->getHeader();
  Function &F = *OuterHeader->getParent();
  IRBuilder<> B(&F.getEntryBlock().front());
  Value *Resume = Variables.emplace_back(B.CreateAlloca(B.getInt1Ty()));
  auto *Dispatch = BasicBlock::Create(F.getContext(), "dispatch", &F);
  for (BasicBlock *Header : {OuterHeader, Inner.getHeader()}) {
    bool IsInner = Header != OuterHeader;
    for (BasicBlock *BB : BlockSet(from_range, predecessors(Header))) {
      if (IsInner && !Inner.contains(BB))
        continue;
      B.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F));
      BB->getTerminator()->replaceSuccessorWith(Header, B.GetInsertBlock());
      B.CreateStore(B.getInt1(IsInner), Resume);
      B.CreateBr(Dispatch);
    }
  }
  B.SetInsertPoint(Dispatch);
  B.CreateCondBr(B.CreateLoad(B.getInt1Ty(), Resume), Inner.getHeader(),
                 OuterHeader);
  return Dispatch;
}

/// Leaves no waiting loop directly inside another, as in a lock that watches
/// between its attempts: the inner one would keep lanes from the release.
static void flattenNests(Function &F, SmallVectorImpl<BasicBlock *> &Headers,
                         SmallVectorImpl<AllocaInst *> &Variables) {
  for (BasicBlock *&Header : Headers) {
    DominatorTree DT(F);
    LoopInfo LI(DT);
    const Loop *Parent = LI.getLoopFor(Header)->getParentLoop();
    auto *Outer = Parent ? find(Headers, Parent->getHeader()) : Headers.end();
    if (Outer == Headers.end() || any_of(Parent->blocks(), [](BasicBlock *BB) {
          return any_of(*BB, isCollective);
        }))
      continue;
    *Outer = mergeIntoParent(*LI.getLoopFor(Header), Variables);
    Header = nullptr;
  }
  erase(Headers, nullptr);
}

/// Ends a block after each release, so that the region can end there too.
static void splitAfterReleases(Function &F) {
  SmallVector<Instruction *> Points;
  for (Instruction &I : instructions(F))
    if (isRelease(I))
      Points.push_back(I.getNextNode());
  for (Instruction *I : reverse(Points))
    I->getParent()->splitBasicBlock(I);
}

void amdgpu::restructureSpinLoops(Function &F) {
  SmallVector<BasicBlock *> Headers = findWaitingLoops(F);
  if (Headers.empty())
    return;
  splitAfterReleases(F);
  SmallVector<AllocaInst *> Variables = demoteValues(F);
  flattenNests(F, Headers, Variables);
  for (BasicBlock *Header : Headers) {
    DominatorTree DT(F);
    LoopInfo LI(DT);
    if (!LI.isLoopHeader(Header))
      continue;
    const Loop &L = *LI.getLoopFor(Header);
    if (any_of(L.blocks(),
               [](BasicBlock *BB) { return any_of(*BB, isBarrier); }))
      continue;
    BlockSet Region = findReleasingBlocks(L);
    // A release inside the loop needs the one latch too: without it, the back
    // end makes the spinning path an inner loop.
    if (!Region.empty() || !L.getLoopLatch())
      Variables.push_back(joinInOneLatch(L, std::move(Region)));
  }
  DominatorTree DT(F);
  PromoteMemToReg(Variables, DT);
}

void amdgpu::inlineSpinLoops(Module &M) {
  SmallPtrSet<Function *, 4> Waiting;
  for (Function &F : M)
    if (!F.isDeclaration() && !findWaitingLoops(F).empty())
      Waiting.insert(&F);
  FunctionSet Callers = functionsReaching(
      M, [&](Instruction &I) { return Waiting.contains(I.getFunction()); });
  for (Function *F : Callers)
    if (!isKernel(*F)) {
      F->removeFnAttr(Attribute::NoInline);
      F->addFnAttr(Attribute::AlwaysInline);
    }
}
