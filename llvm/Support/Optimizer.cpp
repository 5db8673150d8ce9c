//===- Optimizer.cpp - Runs LLVM's passes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Optimizer.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace heddle;

std::unique_ptr<TargetMachine>
heddle::createTargetMachine(StringRef TripleName, StringRef Processor,
                            StringRef Features, CodeGenOptLevel Level) {
  static std::once_flag Initialized;
  std::call_once(Initialized, [] {
#define INITIALIZE(Name)                                                       \
  LLVMInitialize##Name##TargetInfo();                                          \
  LLVMInitialize##Name##Target();                                              \
  LLVMInitialize##Name##TargetMC();                                            \
  LLVMInitialize##Name##AsmPrinter();
    INITIALIZE(AMDGPU)
    INITIALIZE(NVPTX)
    INITIALIZE(SPIRV)
    INITIALIZE(X86)
#undef INITIALIZE
  });
  Triple TT(TripleName);
  std::string Message;
  const Target *T = TargetRegistry::lookupTarget(TT, Message);
  if (!T)
    reportFatalInternalError(Twine(Message));
  TargetOptions Options;
  Options.MCOptions.AsmVerbose = true;
  return std::unique_ptr<TargetMachine>(T->createTargetMachine(
      TT, Processor, Features, Options, Reloc::PIC_, std::nullopt, Level));
}

OptimizationLevel heddle::optimizationLevel(unsigned Level) {
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  return Levels[std::min(Level, 3u)];
}

Optimizer::Optimizer(TargetMachine &TM, TargetUse Use)
    : Builder(Use == WholeTarget ? &TM : nullptr) {
  FAM.registerPass([&] { return TM.getTargetIRAnalysis(); });
  Builder.registerModuleAnalyses(MAM);
  Builder.registerCGSCCAnalyses(CGAM);
  Builder.registerFunctionAnalyses(FAM);
  Builder.registerLoopAnalyses(LAM);
  Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);
}

void Optimizer::run(ModulePassManager Passes, Module &M) {
  Passes.run(M, MAM);
  // The caller is free to change the module before the next run.
  MAM.clear();
}

void Optimizer::run(StringRef Pipeline, Module &M) {
  ModulePassManager Passes;
  if (Error E = Builder.parsePassPipeline(Passes, Pipeline))
    reportFatalInternalError(std::move(E));
  run(std::move(Passes), M);
}

void Optimizer::run(StringRef Pipeline, Function &F) {
  FunctionPassManager Passes;
  if (Error E = Builder.parsePassPipeline(Passes, Pipeline))
    reportFatalInternalError(std::move(E));
  Passes.run(F, FAM);
  FAM.clear();
}

bool heddle::hasDescribedVariables(const Function &F) {
  const DISubprogram *Description = F.getSubprogram();
  return Description && !F.isDeclaration() &&
         Description->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
}

void Optimizer::runMinimalPipeline(Module &M) {
  run("always-inline,globaldce", M);
  for (Function &F : M) {
    if (!hasDescribedVariables(F)) {
      if (!F.isDeclaration())
        run("sroa,sccp,instsimplify,simplifycfg,dce", F);
      continue;
    }
    // A variable whose address seems to escape is left alone.
    SmallVector<Instruction *> Escapes;
    for (Instruction &I : F.getEntryBlock())
      if (isa<AllocaInst>(I) && !findDVRDeclares(&I).empty())
        Escapes.push_back(new StoreInst(
            &I, ConstantPointerNull::get(PointerType::get(F.getContext(), 1)),
            /*isVolatile=*/true,
            F.getEntryBlock().getTerminator()->getIterator()));
    run("sroa,sccp,instsimplify,dce", F);
    for (Instruction *Escape : Escapes)
      Escape->eraseFromParent();
    removeUnreachableBlocks(F);
  }
  run("globaldce", M);
}
