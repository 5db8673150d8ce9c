//===- MatrixSums.cpp - Keeping sums in the hardware's layout -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This moves each conversion from the native layout down past the phis that
// take its result, until it meets the opposite conversion:
//
//     loop: c = phi(c0, d)                  n0 = to(c0)
//           d = from(product(to(c)))        loop: n = phi(n0, product(n))
//     use d                                 use from(product(n))
//
// A conversion needs all lanes of the warp. They take an edge together if it
// always follows a product, since that needs them all too.
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/Tiles.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace heddle;
using namespace heddle::amdgpu;

using Phis = std::array<PHINode *, TileSize>;

/// The users of \p V, and of its casts, other than those casts.
static void collectUses(Value &V, SmallVectorImpl<Use *> &Uses) {
  for (Use &U : V.uses())
    if (isa<BitCastInst>(U.getUser()))
      collectUses(*U.getUser(), Uses);
    else
      Uses.push_back(&U);
}

static SmallVector<Use *> usesOf(Value &V) {
  SmallVector<Use *> Uses;
  collectUses(V, Uses);
  return Uses;
}

static Elements incoming(const Phis &Group, BasicBlock *From) {
  Elements Values;
  for (auto [V, Phi] : zip_equal(Values, Group))
    V = withoutCasts(Phi->getIncomingValueForBlock(From));
  return Values;
}

/// Zeros are the same in any layout, even where lanes are missing.
static bool areZeros(const Elements &Values) {
  return all_of(Values, [](Value *V) { return V && match(V, m_Zero()); });
}

/// \p Values in the native layout, if that takes no conversion.
static Value *findNative(const Elements &Values) {
  if (areZeros(Values))
    return Constant::getNullValue(FixedVectorType::get(
        Type::getInt32Ty(Values[0]->getContext()), TileSize));
  if (CallInst *From = conversionBehind(Values))
    return From->getArgOperand(0);
  return loadSumsNatively(Values);
}

namespace {
class SumKeeper {
public:
  explicit SumKeeper(Function &F) : F(F), DT(F), PDT(F), Loops(DT) {}

  void run() {
    // A merge may have to wait for the sums on its other side.
    for (bool Changed = true; std::exchange(Changed, false);)
      for (auto Pending = findSteps(F, "from_native"); !Pending.empty();) {
        CallInst *From = Pending.pop_back_val();
        for (auto &[Edge, Group] : findPhis(*From))
          if (!is_contained(Group, nullptr) &&
              maySink(*From, Edge.first, Group)) {
            Pending.push_back(sink(Group));
            Changed = true;
          }
      }
    for (CallInst *To : findSteps(F, "to_native"))
      if (Value *Native = findNative(elementsOf(To->getArgOperand(0)))) {
        To->replaceAllUsesWith(Native);
        To->eraseFromParent();
      }
  }

private:
  using Edge = std::pair<BasicBlock *, BasicBlock *>;

  /// The phis that take the elements of \p From, for each edge.
  static MapVector<Edge, Phis> findPhis(CallInst &From) {
    MapVector<Edge, Phis> Groups;
    for (Use *Whole : usesOf(From))
      if (uint64_t Index; match(Whole->getUser(),
                                m_ExtractElt(m_Value(), m_ConstantInt(Index))))
        for (Use *Part : usesOf(*Whole->getUser()))
          if (auto *Phi = dyn_cast<PHINode>(Part->getUser());
              Phi && !Phi->use_empty())
            Groups[{Phi->getIncomingBlock(*Part), Phi->getParent()}][Index] =
                Phi;
    return Groups;
  }

  bool isCarried(Value *V) const {
    auto *Phi = dyn_cast<PHINode>(V);
    return Phi && Loops.isLoopHeader(Phi->getParent());
  }

  bool maySink(CallInst &From, BasicBlock *Via, const Phis &Group) const {
    BasicBlock *To = Group[0]->getParent();
    const Loop *L = Loops.getLoopFor(Via);
    if (Group[0]->use_empty())
      return false;
    if (Loops.isLoopHeader(To))
      // Sums that the loop also computes with need converting there anyway.
      return Loops.getLoopFor(To)->getLoopLatch() == Via &&
             Loops.getLoopFor(To)->contains(&From) && pred_size(To) == 2 &&
             all_of(usesOf(*Group[0]), [](Use *U) {
               return isa<InsertElementInst, PHINode>(U->getUser());
             });
    if (To->getSinglePredecessor())
      return L && L->getExitingBlock() == Via;
    return Via->getSingleSuccessor() && PDT.dominates(Via, From.getParent()) &&
           all_of(predecessors(To), [&](BasicBlock *Other) {
             // Other values may come from a warp that lacks some lanes.
             Elements Values = incoming(Group, Other);
             return areZeros(Values) || conversionBehind(Values) ||
                    areSumLoads(Values) ||
                    all_of(Values, [&](Value *V) { return isCarried(V); });
           });
  }

  static Value *convert(const Elements &Values, BasicBlock *AtEndOf) {
    if (Value *Native = findNative(Values))
      return Native;
    IRBuilder<> B(AtEndOf->getTerminator());
    Value *Vector =
        PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), TileSize));
    for (auto [I, V] : enumerate(Values))
      Vector =
          B.CreateInsertElement(Vector, B.CreateBitCast(V, B.getInt32Ty()), I);
    // One constant throughout is the same in any layout.
    return isa<Constant>(Values[0]) && all_equal(Values)
               ? Vector
               : callStep(B, "to_native", Vector);
  }

  /// Returns the conversion that now gives what \p Group did.
  static CallInst *sink(const Phis &Group) {
    BasicBlock *To = Group[0]->getParent();
    IRBuilder<> B(To, To->begin());
    PHINode *Native =
        B.CreatePHI(FixedVectorType::get(B.getInt32Ty(), TileSize), 2);
    for (BasicBlock *From : predecessors(To))
      Native->addIncoming(convert(incoming(Group, From), From), From);
    B.SetInsertPoint(To->getFirstInsertionPt());
    CallInst *Converted = callStep(B, "from_native", Native);
    for (auto [I, Phi] : enumerate(Group))
      Phi->replaceAllUsesWith(B.CreateBitCast(
          B.CreateExtractElement(Converted, I), Phi->getType()));
    return Converted;
  }

  Function &F;
  DominatorTree DT;
  PostDominatorTree PDT;
  LoopInfo Loops;
};
} // namespace

void amdgpu::keepSumsNative(Function &F) { SumKeeper(F).run(); }
