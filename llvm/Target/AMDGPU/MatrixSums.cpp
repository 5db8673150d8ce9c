//===- MatrixSums.cpp - Keeping sums in the hardware's layout -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The library wraps each matrix instruction in conversions of its sums from and
// to NVIDIA's layout, which cost more than the instruction. While they are
// still calls, this cancels them between products, and moves them out of loops:
//
//     loop: c = phi(c0, d)                  n0 = to(c0)
//           d = from(product(to(c)))        loop: n = phi(n0, product(n))
//     use d                                 use from(product(n))
//
// A conversion needs all lanes of the warp. They enter and leave a loop
// together if each of its turns has a product, since that needs them all too.
//
//===----------------------------------------------------------------------===//

#include "Support/Optimizer.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static constexpr StringLiteral StepPrefix = "heddle_tile_";
static constexpr unsigned TileSize = 4;

/// A lane's registers of a tile.
using Elements = std::array<Value *, TileSize>;

static Value *withoutCasts(Value *V) {
  while (V && match(V, m_BitCast(m_Value(V))))
    ;
  return V;
}

namespace {
class SumKeeper {
public:
  SumKeeper(Function &ToNative, Function &FromNative)
      : ToNative(ToNative), FromNative(FromNative) {}

  void run(Function &F) {
    DominatorTree DT(F);
    LoopInfo Loops(DT);
    auto OutsideIn = Loops.getLoopsInPreorder();
    for (Loop *L : reverse(OutsideIn))
      if (L->isLoopSimplifyForm() && L->getExitingBlock() == L->getLoopLatch())
        for (CallInst *Call : conversions(F))
          if (L->contains(Call) &&
              DT.dominates(Call->getParent(), L->getLoopLatch()))
            hoist(*Call, *L);
    for (CallInst *Call : conversions(F))
      if (CallInst *From = source(elementsOf(*Call))) {
        Call->replaceAllUsesWith(From->getArgOperand(0));
        Call->eraseFromParent();
      }
  }

private:
  SmallVector<CallInst *> conversions(Function &F) const {
    SmallVector<CallInst *> Calls;
    for (User *U : ToNative.users())
      if (auto *Call = cast<CallInst>(U); Call->getFunction() == &F)
        Calls.push_back(Call);
    return Calls;
  }

  static Elements elementsOf(CallInst &Call) {
    Elements Result;
    for (unsigned I : seq(TileSize))
      Result[I] = withoutCasts(findScalarElement(Call.getArgOperand(0), I));
    return Result;
  }

  /// The conversion from the native layout that gave exactly these, if any.
  CallInst *source(const Elements &Values) const {
    Value *Common = nullptr;
    for (auto [I, V] : enumerate(Values)) {
      Value *Vector;
      if (!V || !match(V, m_ExtractElt(m_Value(Vector), m_SpecificInt(I))) ||
          (Common && Common != withoutCasts(Vector)))
        return nullptr;
      Common = withoutCasts(Vector);
    }
    auto *Call = dyn_cast<CallInst>(Common);
    return Call && Call->getCalledFunction() == &FromNative ? Call : nullptr;
  }

  Value *convert(IRBuilderBase &B, const Elements &Values) const {
    Value *Vector = PoisonValue::get(ToNative.getReturnType());
    for (auto [I, V] : enumerate(Values))
      Vector =
          B.CreateInsertElement(Vector, B.CreateBitCast(V, B.getInt32Ty()), I);
    // One constant throughout is the same in any layout.
    if (isa<Constant>(Values[0]) && all_equal(Values))
      return Vector;
    return B.CreateCall(&ToNative, Vector);
  }

  void hoist(CallInst &Call, Loop &L) const {
    BasicBlock *Before = L.getLoopPreheader(), *Latch = L.getLoopLatch();
    Elements First, Next;
    for (auto [I, V] : enumerate(elementsOf(Call))) {
      auto *Phi = dyn_cast_or_null<PHINode>(V);
      if (!Phi || Phi->getParent() != L.getHeader())
        return;
      First[I] = Phi->getIncomingValueForBlock(Before);
      Next[I] = withoutCasts(Phi->getIncomingValueForBlock(Latch));
    }
    CallInst *From = source(Next);
    if (!From)
      return;

    IRBuilder<> B(Before->getTerminator());
    Value *Start = convert(B, First);
    B.SetInsertPoint(L.getHeader()->begin());
    PHINode *Native = B.CreatePHI(Call.getType(), 2);
    Native->addIncoming(Start, Before);
    Native->addIncoming(From->getArgOperand(0), Latch);
    Call.replaceAllUsesWith(Native);
    Call.eraseFromParent();

    BasicBlock *Exit = L.getUniqueExitBlock();
    B.SetInsertPoint(Exit->getFirstInsertionPt());
    Value *Last = B.Insert(From->clone());
    for (PHINode &Phi : make_early_inc_range(Exit->phis()))
      if (auto *Found = find(Next, withoutCasts(Phi.getIncomingValue(0)));
          Found != Next.end()) {
        Phi.replaceAllUsesWith(B.CreateBitCast(
            B.CreateExtractElement(Last, Found - Next.begin()), Phi.getType()));
        Phi.eraseFromParent();
      }
  }

  Function &ToNative, &FromNative;
};
} // namespace

void heddle::amdgpu::keepMatrixSumsNative(Module &M) {
  Function *ToNative = M.getFunction((StepPrefix + "to_native").str());
  Function *FromNative = M.getFunction((StepPrefix + "from_native").str());
  if (!ToNative || !FromNative)
    return;

  // The sums reach the operations through memory, until these are inlined.
  for (User *U : ToNative->users())
    cast<CallInst>(U)->getFunction()->addFnAttr(Attribute::AlwaysInline);
  auto TM = createTargetMachine(M.getTargetTriple().str(), "", "",
                                CodeGenOptLevel::Default);
  Optimizer Passes(*TM, Optimizer::CostsOnly);
  Passes.run("always-inline,function(sccp,simplifycfg,sroa,early-cse,loop-"
             "simplify,lcssa)",
             M);

  SmallSetVector<Function *, 8> Users;
  for (User *U : ToNative->users())
    Users.insert(cast<CallInst>(U)->getFunction());
  for (Function *F : Users)
    SumKeeper(*ToNative, *FromNative).run(*F);
  Passes.run("function(adce)", M);

  for (Function &F : M)
    if (F.getName().starts_with(StepPrefix)) {
      F.removeFnAttr(Attribute::NoInline);
      F.addFnAttr(Attribute::AlwaysInline);
    }
}
