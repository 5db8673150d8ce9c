//===- NVPTX.cpp - Lowering for NVIDIA's GPUs -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An image is PTX, which the GPU's driver compiles.
//
//===----------------------------------------------------------------------===//

#include "Target/NVPTX/NVPTX.h"
#include "ABI/Launch.h"
#include "ABI/NVPTX.h"
#include "Portable/Operations.h"
#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "Target/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace heddle;

/// Lets __constant__ variables go through the read-only cache.
static void markConstantLoads(Module &M) {
  const Operation *ConstantData = findOperation("constant_data");
  for (LoadInst *Load : collect<LoadInst>(M))
    if (auto *Base = dyn_cast<Instruction>(
            getUnderlyingObject(Load->getPointerOperand()));
        Base && Load->isSimple() && calledOperation(*Base) == ConstantData)
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(M.getContext(), {}));
}

namespace {
class NVPTXLowering : public Lowering {
public:
  std::unique_ptr<TargetMachine> createMachine() const override {
    unsigned Version = abi::nvptx::generationFor(capability())->PTXVersion;
    return createTargetMachine("nvptx64-nvidia-cuda", Target.processor(),
                               "+ptx" + utostr(Version),
                               CodeGenOptLevel::Aggressive);
  }

  StringRef libraryName() const override { return "nvptx.bc"; }

  Error lowerProgram(Module &M) override {
    declareDynamicShared(M);
    markConstantLoads(M);
    nvptx::selectInstructions(M, capability());
    return Error::success();
  }

  Error createEntryPoints(Module &M) override {
    if (GlobalVariable *Option = M.getNamedGlobal("heddle_capability"))
      Option->setInitializer(
          ConstantInt::get(Option->getValueType(), capability()));
    if (Function *Context = M.getFunction(ContextFunction))
      for (CallInst *Call : directCalls(*Context))
        Call->setNotConvergent();
    internalizeAllButKernels(M);
    for (Function *Kernel : kernels(M)) {
      Kernel->setCallingConv(CallingConv::PTX_Kernel);
      const KernelProperties &Bounds = Properties[Kernel->getName()];
      if (Bounds.MaxThreads)
        Kernel->addFnAttr("nvvm.maxntid", utostr(Bounds.MaxThreads));
      if (Bounds.MinBlocks)
        Kernel->addFnAttr("nvvm.minctasm", utostr(Bounds.MinBlocks));
    }
    return Error::success();
  }

  Expected<std::string> emit(Module &M, TargetMachine &TM,
                             OutputKind Kind) override {
    LLVMContext &Ctx = M.getContext();
    passContext(M, PointerType::getUnqual(Ctx));
    // A grid constant needs no copy when a callee is given its address.
    for (Function *Kernel : kernels(M))
      std::prev(Kernel->arg_end())
          ->addAttrs(
              AttrBuilder(Ctx)
                  .addByValAttr(ArrayType::get(Type::getInt64Ty(Ctx),
                                               sizeof(abi::LaunchHeader) / 8))
                  .addAlignmentAttr(alignof(abi::LaunchHeader))
                  .addAttribute("nvvm.grid_constant"));
    return emitCode(M, TM,
                    Kind == OutputKind::Image ? OutputKind::Assembly : Kind);
  }

private:
  unsigned capability() const {
    unsigned Number = 0;
    Target.processor().split('_').second.getAsInteger(10, Number);
    return Number;
  }
};
} // namespace

std::unique_ptr<Lowering> heddle::createNVPTXLowering() {
  return std::make_unique<NVPTXLowering>();
}
