//===- Divergence.cpp - Where threads may part ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Divergence.h"
#include "llvm/Analysis/CycleAnalysis.h"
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
  Info = &Analyses.getResult<UniformityInfoAnalysis>(F);
}
