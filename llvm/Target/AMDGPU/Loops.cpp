//===- Loops.cpp - Tight loops on AMD GPUs --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CUDA programs count on NVIDIA's compiler to unroll small loops, and index
// with int at no cost. For AMDGPU, LLVM unrolls only loops of known length, and
// may extend, scale and add a 64-bit address anew for each access.
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace heddle;

// These keep registers, and so occupancy, much as they were.
static constexpr unsigned MaxPointers = 8;
static constexpr unsigned UnrollCount = 4;
static constexpr unsigned MaxUnrolledLoadBytes = 16;
static constexpr unsigned MaxUnrolledInstructions = 32;

/// Enough for a constant step, but not for a division.
static constexpr unsigned MaxCountingCost = 16;

namespace {
/// Replaces addresses that advance evenly by pointers that the loop steps.
class PointerStepper {
public:
  PointerStepper(Loop &L, ScalarEvolution &SE)
      : L(L), SE(SE), Wide(Type::getInt64Ty(L.getHeader()->getContext())) {}

  bool run() {
    SmallVector<std::pair<Instruction *, const SCEVAddRecExpr *>> Addresses;
    SmallVector<const SCEVAddRecExpr *> Leaders;
    SCEVExpander Expander(SE, "step");
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : *BB) {
        auto *Address =
            dyn_cast_or_null<GetElementPtrInst>(getLoadStorePointerOperand(&I));
        // What LLVM can follow by itself, it also reduces.
        if (!Address || !L.contains(Address) ||
            SE.getEffectiveSCEVType(Address->getType()) != Wide ||
            isa<SCEVAddRecExpr>(SE.getSCEV(Address)))
          continue;
        auto *Walk = dyn_cast<SCEVAddRecExpr>(address(Address));
        if (!Walk || Walk->getLoop() != &L || !Walk->isAffine() ||
            !all_of(Walk->operands(), [&](const SCEV *Part) {
              return Expander.isSafeToExpandAt(Part, entry());
            }))
          continue;
        Addresses.emplace_back(Address, Walk);
        if (none_of(Leaders, [&](auto *Other) { return gap(Walk, Other); }))
          Leaders.push_back(Walk);
        if (Leaders.size() > MaxPointers)
          return false;
      }

    SmallVector<WeakTrackingVH> Dead;
    for (const SCEVAddRecExpr *Leader : Leaders) {
      PHINode *Pointer = createPointer(*Leader, Expander);
      for (auto [Address, Walk] : Addresses)
        if (std::optional<APInt> Gap = gap(Walk, Leader)) {
          IRBuilder<> B(Address);
          Address->replaceAllUsesWith(B.CreatePtrAdd(Pointer, B.getInt(*Gap)));
          Dead.push_back(Address);
        }
    }
    Expander.clear();
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
    return !Leaders.empty();
  }

private:
  static constexpr unsigned MaxDepth = 8;

  Instruction *entry() const { return L.getLoopPreheader()->getTerminator(); }

  std::optional<APInt> gap(const SCEV *To, const SCEV *From) const {
    if (To->getType() != From->getType())
      return std::nullopt;
    return SE.computeConstantDifference(To, From);
  }

  /// \p V, extended by its sign. An index that overflowed is poison, which no
  /// access may use, so its arithmetic might as well have been wide.
  const SCEV *widen(Value *V, unsigned Depth = 0) const {
    auto Wider = [&](Value *Operand) { return widen(Operand, Depth + 1); };
    Value *X, *Y;
    uint64_t Shift;
    if (Depth != MaxDepth && !L.isLoopInvariant(V)) {
      if (match(V, m_SExtLike(m_Value(X))))
        return Wider(X);
      if (match(V, m_NSWAddLike(m_Value(X), m_Value(Y))))
        return SE.getAddExpr(Wider(X), Wider(Y));
      if (match(V, m_NSWSub(m_Value(X), m_Value(Y))))
        return SE.getMinusSCEV(Wider(X), Wider(Y));
      if (match(V, m_NSWMul(m_Value(X), m_Value(Y))))
        return SE.getMulExpr(Wider(X), Wider(Y));
      if (match(V, m_NSWShl(m_Value(X), m_ConstantInt(Shift))) && Shift < 64)
        return SE.getMulExpr(Wider(X), SE.getConstant(Wide, 1ull << Shift));
      auto *Phi = dyn_cast<PHINode>(V);
      if (Phi && Phi->getParent() == L.getHeader() &&
          match(Phi->getIncomingValueForBlock(L.getLoopLatch()),
                m_c_NSWAdd(m_Specific(Phi), m_Value(Y))) &&
          L.isLoopInvariant(Y))
        return SE.getAddRecExpr(
            Wider(Phi->getIncomingValueForBlock(L.getLoopPreheader())),
            Wider(Y), &L, SCEV::FlagAnyWrap);
    }
    return SE.getTruncateOrSignExtend(SE.getSCEV(V), Wide);
  }

  const SCEV *address(Value *Pointer) const {
    auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt Offset(64, 0);
    if (!GEP || !L.contains(GEP) ||
        !GEP->collectOffset(GEP->getDataLayout(), 64, Indices, Offset))
      return SE.getSCEV(Pointer);
    SmallVector<const SCEV *> Terms{address(GEP->getPointerOperand()),
                                    SE.getConstant(Offset)};
    for (auto &[Index, Scale] : Indices)
      Terms.push_back(SE.getMulExpr(widen(Index), SE.getConstant(Scale)));
    return SE.getAddExpr(Terms);
  }

  PHINode *createPointer(const SCEVAddRecExpr &Walk,
                         SCEVExpander &Expander) const {
    Value *Start = Expander.expandCodeFor(Walk.getStart(), nullptr, entry());
    Value *Step = Expander.expandCodeFor(Walk.getOperand(1), nullptr, entry());
    IRBuilder<> B(&L.getHeader()->front());
    PHINode *Pointer = B.CreatePHI(Start->getType(), 2);
    B.SetInsertPoint(L.getLoopLatch()->getTerminator());
    Pointer->addIncoming(Start, L.getLoopPreheader());
    Pointer->addIncoming(B.CreatePtrAdd(Pointer, Step), L.getLoopLatch());
    return Pointer;
  }

  Loop &L;
  ScalarEvolution &SE;
  Type *Wide;
};
} // namespace

/// Whether \p L is small and straight, and its length is cheap to work out.
static bool isWorthUnrolling(Loop &L, ScalarEvolution &SE,
                             const TargetTransformInfo &TTI) {
  BasicBlock *Body = L.getHeader();
  if (L.getNumBlocks() != 1 || hasUnrollTransformation(&L) != TM_Unspecified ||
      Body->size() > MaxUnrolledInstructions)
    return false;
  uint64_t LoadBytes = 0;
  for (Instruction &I : *Body) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (I.isAtomic() || I.isVolatile() || I.isIntDivRem() ||
        (Call && (Call->isConvergent() || !isa<IntrinsicInst>(Call))))
      return false;
    if (isa<LoadInst>(I))
      LoadBytes += I.getDataLayout().getTypeStoreSize(I.getType());
  }
  const SCEV *Turns = SE.getBackedgeTakenCount(&L);
  unsigned MaxTurns = SE.getSmallConstantMaxTripCount(&L);
  return LoadBytes <= MaxUnrolledLoadBytes &&
         !isa<SCEVCouldNotCompute, SCEVConstant>(Turns) &&
         (!MaxTurns || MaxTurns > 2 * UnrollCount) &&
         !SCEVExpander(SE, "").isHighCostExpansion(
             Turns, &L, MaxCountingCost, &TTI,
             L.getLoopPreheader()->getTerminator());
}

PreservedAnalyses amdgpu::TightLoopsPass::run(Function &F,
                                              FunctionAnalysisManager &FAM) {
  SmallVector<Loop *> Loops = to_vector(make_filter_range(
      FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
      [](Loop *L) { return L->isInnermost() && L->isLoopSimplifyForm(); }));
  if (Loops.empty())
    return PreservedAnalyses::all();
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  for (Loop *L : Loops) {
    if (PointerStepper(*L, SE).run())
      SE.forgetLoop(L);
    // Threads are the vector: two turns at once cost more in checks than they
    // save.
    addStringMetadataToLoop(L, "llvm.loop.isvectorized", 1);
    if (isWorthUnrolling(*L, SE, FAM.getResult<TargetIRAnalysis>(F)))
      addStringMetadataToLoop(L, "llvm.loop.unroll.count", UnrollCount);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
