//===- Divergence.cpp - Where threads may part ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Divergence.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace heddle;

namespace {
struct Sources : TargetTransformInfoImplCRTPBase<Sources> {
  Sources(const DataLayout &DL, Divergence::Classifier Classify)
      : TargetTransformInfoImplCRTPBase(DL), Classify(std::move(Classify)) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    return Classify(*V);
  }

  Divergence::Classifier Classify;
};
} // namespace

Divergence::Divergence(Function &F, Classifier Classify) {
  Analyses.registerPass([&] {
    return TargetIRAnalysis([Classify](const Function &F) {
      return TargetTransformInfo(
          std::make_unique<Sources>(F.getDataLayout(), Classify));
    });
  });
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([] { return PostDominatorTreeAnalysis(); });
  Info = &Analyses.getResult<UniformityInfoAnalysis>(F);
}

SmallVector<BasicBlock *>
Divergence::partingsBefore(ArrayRef<BasicBlock *> Blocks) {
  SmallVector<BasicBlock *> Controlling;
  if (Blocks.empty())
    return Controlling;
  ReverseIDFCalculator Frontier(
      Analyses.getResult<PostDominatorTreeAnalysis>(*Blocks[0]->getParent()));
  SmallPtrSet<BasicBlock *, 8> Reached(from_range, Blocks);
  Frontier.setDefiningBlocks(Reached);
  Frontier.calculate(Controlling);
  erase_if(Controlling, [&](BasicBlock *BB) { return !partsAfter(*BB); });
  return Controlling;
}
