//===- Divergence.h - Where threads may part ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_DIVERGENCE_H
#define HEDDLE_TARGET_DIVERGENCE_H

#include "llvm/ADT/Uniformity.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/PassManager.h"

namespace heddle {

/// LLVM's uniformity analysis, for code or groups of threads that no back end
/// can tell it about.
class Divergence {
public:
  /// Says of an instruction or argument whether it differs between threads.
  using Classifier =
      std::function<llvm::InstructionUniformity(const llvm::Value &)>;

  Divergence(llvm::Function &F, Classifier Classify);

  bool differs(const llvm::Use &U) const { return Info->isDivergentUse(U); }

  bool partsAfter(const llvm::BasicBlock &BB) const {
    return Info->hasDivergentTerminator(BB);
  }

  /// The blocks at whose end threads may part, some of them to reach one of \p
  /// Blocks and others not.
  llvm::SmallVector<llvm::BasicBlock *>
  partingsBefore(llvm::ArrayRef<llvm::BasicBlock *> Blocks);

private:
  llvm::FunctionAnalysisManager Analyses;
  llvm::UniformityInfo *Info;
};

} // namespace heddle

#endif // HEDDLE_TARGET_DIVERGENCE_H
