//===- Simplify.cpp - Target-neutral optimisation -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compile/Simplify.h"
#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "llvm/Transforms/IPO/ExpandVariadics.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace heddle;

/// Only the host can call into a whole program, and only by these names.
static void internalize(Module &M) {
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalValue &G : M.global_values()) {
    if (G.isDeclaration() || G.getName().starts_with("llvm."))
      continue;
    auto *F = dyn_cast<Function>(&G);
    auto *V = dyn_cast<GlobalVariable>(&G);
    bool IsVisible = F ? isKernel(*F) : V && V->isExternallyInitialized();
    G.setVisibility(GlobalValue::DefaultVisibility);
    G.setLinkage(IsVisible ? GlobalValue::ExternalLinkage
                           : GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(&G))
      Object->setComdat(nullptr);
    if (F)
      F->removeFnAttr(Attribute::OptimizeNone);
  }
}

/// In CUDA, __restrict__ does not promise that other threads leave the memory
/// alone, but LLVM would carry values across a barrier on its word. Takes it
/// from functions that synchronise, and returns the kernels' parameters.
static SmallVector<Argument *> suspendRestrict(Module &M) {
  SmallVector<Argument *> Suspended;
  FunctionSet Synchronizing = functionsReaching(M, [](Instruction &I) {
    const Operation *Op = calledOperation(I);
    return I.isAtomic() || (Op && Op->Name.contains("barrier"));
  });
  for (Function *F : Synchronizing)
    for (Argument &Arg : F->args())
      if (Arg.hasNoAliasAttr() && !Arg.hasStructRetAttr()) {
        Arg.removeAttr(Attribute::NoAlias);
        if (isKernel(*F))
          Suspended.push_back(&Arg);
      }
  return Suspended;
}

void heddle::simplifyProgram(Module &M, unsigned OptLevel) {
  // NVPTX's costs make the inlining and unrolling that CUDA code is tuned for.
  auto TM = createTargetMachine(M.getTargetTriple().str(), "sm_80", "",
                                CodeGenOptLevel::Aggressive);
  Optimizer O(*TM, Optimizer::CostsOnly);
  internalize(M);
  ModulePassManager Prepare;
  Prepare.addPass(GlobalDCEPass());
  Prepare.addPass(ExpandVariadicsPass(ExpandVariadicsMode::Lowering));
  O.run(std::move(Prepare), M);
  restoreOperations(M);
  if (OptLevel == 0)
    return O.runMinimalPipeline(M);

  SmallVector<Argument *> Restricted = suspendRestrict(M);
  ModulePassManager Passes = O.builder().buildModuleSimplificationPipeline(
      optimizationLevel(OptLevel), ThinOrFullLTOPhase::None);
  Passes.addPass(GlobalDCEPass());
  O.run(std::move(Passes), M);
  // What no thread writes is safe after all.
  for (Argument *Arg : Restricted)
    if (Arg->onlyReadsMemory())
      Arg->addAttr(Attribute::NoAlias);
}
