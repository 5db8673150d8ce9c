//===- Optimizer.h - Runs LLVM's passes -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_OPTIMIZER_H
#define HEDDLE_SUPPORT_OPTIMIZER_H

#include "llvm/Passes/PassBuilder.h"

namespace heddle {

/// Creates a target machine for position-independent code.
std::unique_ptr<llvm::TargetMachine>
createTargetMachine(llvm::StringRef Triple, llvm::StringRef Processor,
                    llvm::StringRef Features, llvm::CodeGenOptLevel Level);

llvm::OptimizationLevel optimizationLevel(unsigned Level);

/// LLVM's pass builder together with the analyses that its passes need.
/// Whether \p F was compiled for a debugger to show its variables.
bool hasDescribedVariables(const llvm::Function &F);

class Optimizer {
public:
  enum TargetUse {
    /// The passes consult the target's costs, but stay target-neutral.
    CostsOnly,
    /// The target also adds passes of its own.
    WholeTarget,
  };

  Optimizer(llvm::TargetMachine &TM, TargetUse Use);

  llvm::PassBuilder &builder() { return Builder; }

  void run(llvm::ModulePassManager Passes, llvm::Module &M);

  /// Runs \p Pipeline, which is in the syntax of `opt -passes`.
  void run(llvm::StringRef Pipeline, llvm::Module &M);
  void run(llvm::StringRef Pipeline, llvm::Function &F);

  /// What even unoptimised code gets: wrappers inlined, variables in registers,
  /// and constant conditions folded, since they may guard what cannot compile.
  /// Variables that a debugger shows stay in memory, and their functions keep
  /// their branches.
  void runMinimalPipeline(llvm::Module &M);

private:
  llvm::LoopAnalysisManager LAM;
  llvm::FunctionAnalysisManager FAM;
  llvm::CGSCCAnalysisManager CGAM;
  llvm::ModuleAnalysisManager MAM;
  llvm::PassBuilder Builder;
};

} // namespace heddle

#endif // HEDDLE_SUPPORT_OPTIMIZER_H
