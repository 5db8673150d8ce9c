//===- Lower.cpp - From portable SPIR-V to machine code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Lower.h"
#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Portable/SPIRV.h"
#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "Support/Parallel.h"
#include "Support/Resources.h"
#include "Target/Lowering.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;
using namespace heddle;

char CodeGenError::ID;

namespace {
/// Keeps LLVM from printing its diagnostics and exiting.
struct ErrorCollector : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error || !Message.empty())
      return true;
    raw_string_ostream OS(Message);
    if (const auto *Limit = dyn_cast<DiagnosticInfoResourceLimit>(&Info)) {
      StringRef Name = Limit->getFunction().getName();
      Name.consume_front(LocalPrefix);
      Function = Name;
      OS << "the " << Limit->getResourceName() << " of '" << demangle(Name)
         << "' is " << Limit->getResourceSize() << "; the limit is "
         << Limit->getResourceLimit();
    } else {
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
    }
    return true;
  }

  std::string Function, Message;
};

/// LLVM 22's SLP vectoriser narrows the operand of a uitofp by its sign bits,
/// which changes the value. This keeps it from functions where it could.
struct CarefulSLPPass : PassInfoMixin<CarefulSLPPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    const DataLayout &DL = F.getDataLayout();
    for (Instruction &I : instructions(F))
      if (isa<UIToFPInst>(I) && ComputeNumSignBits(I.getOperand(0), DL) > 1 &&
          !isKnownNonNegative(I.getOperand(0), DL))
        return PreservedAnalyses::all();
    return SLPVectorizerPass().run(F, FAM);
  }
};
} // namespace

void Lowering::internalizeAllButKernels(Module &M) const {
  for (GlobalObject &G : M.global_objects())
    if (!G.isDeclaration() && !Properties.contains(G.getName()))
      G.setLinkage(GlobalValue::InternalLinkage);
}

static Error linkLibrary(Module &M, StringRef Name) {
  std::string Path = resourcePath(Name);
  auto Buffer = errorOrToExpected(MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false));
  if (!Buffer)
    return createFileError(Path, Buffer.takeError());
  auto Library = getOwningLazyBitcodeModule(std::move(*Buffer), M.getContext());
  if (!Library)
    return createFileError(Path, Library.takeError());
  if (Linker::linkModules(M, std::move(*Library), Linker::LinkOnlyNeeded))
    return createStringError("cannot link " + Path);
  for (Function &F : M)
    if (F.isDeclaration() && operationOf(F) && !F.use_empty())
      return createStringError(Path + " does not define " + F.getName());
  return Error::success();
}

/// Gives each function what the target and the kernels' properties imply.
static void setAttributes(Module &M, const TargetMachine &TM,
                          const Lowering &L) {
  FunctionSet Convergent = functionsReaching(M, [](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call && Call->isConvergent();
  });
  size_t Flushing = count_if(L.Properties, [](const auto &Kernel) {
    return Kernel.second.FlushDenormals;
  });
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr("target-cpu", TM.getTargetCPU());
    F.addFnAttr("target-features", TM.getTargetFeatureString());
    F.setDoesNotThrow();
    if (M.getUwtable() != UWTableKind::None)
      F.setUWTableKind(M.getUwtable());
    if (Convergent.contains(&F))
      F.setConvergent();
    if (isKernel(F) ? L.Properties.lookup(F.getName()).FlushDenormals
                    : Flushing == L.Properties.size())
      F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    else if (!isKernel(F) && Flushing)
      F.addFnAttr("denormal-fp-math-f32", "dynamic,dynamic");
  }
}

static void optimize(Module &M, TargetMachine &TM, const Lowering &L) {
  Optimizer O(TM, Optimizer::WholeTarget);
  L.extendPipeline(O.builder());
  O.builder().registerVectorizerEndEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(CarefulSLPPass());
      });
  if (L.OptLevel == 0)
    O.runMinimalPipeline(M);
  else
    O.run(O.builder().buildPerModuleDefaultPipeline(
              optimizationLevel(L.OptLevel)),
          M);
}

static Expected<std::string> runSteps(Lowering &L, ModuleReader Read,
                                      LLVMContext &Ctx, OutputKind Kind) {
  std::unique_ptr<TargetMachine> TM = L.createMachine();
  std::unique_ptr<Module> M;
  if (Error E = Read(Ctx, *TM).moveInto(M))
    return E;
  for (Function *Kernel : kernels(*M)) {
    KernelProperties Properties = takeProperties(*Kernel);
    L.Properties[Kernel->getName()] = Properties;
    L.OptLevel = std::max(L.OptLevel, Properties.OptLevel);
    if (Error E = L.Target.checkSharedMemory(
            *Kernel, describeKernel(*Kernel).StaticSharedBytes))
      return E;
  }
  restoreOperations(*M);
  if (Error E = lowerExits(*M))
    return E;
  if (Error E = L.lowerProgram(*M))
    return E;
  StringSet<> Program;
  for (Function &F : *M)
    if (!F.isDeclaration())
      Program.insert(F.getName());
  if (Error E = linkLibrary(*M, L.libraryName()))
    return E;
  L.configureLibrary(*M);
  setAttributes(*M, *TM, L);
  if (L.OptLevel)
    specializeLibrary(*M, *TM, Program);
  if (Error E = L.createEntryPoints(*M))
    return E;
  optimize(*M, *TM, L);
  return L.emit(*M, *TM, Kind);
}

static std::unique_ptr<Lowering> createLowering(Arch::Family Family) {
  switch (Family) {
  case Arch::AMDGPU:
    return createAMDGPULowering();
  case Arch::CPU:
    return createCPULowering();
  case Arch::NVPTX:
    return createNVPTXLowering();
  case Arch::SPIRV:
    return createSPIRVLowering();
  }
  llvm_unreachable("unknown family");
}

static Expected<std::string> lowerPart(Lowering &L, ModuleReader Read,
                                       OutputKind Kind) {
  LLVMContext Ctx;
  auto Collector = std::make_unique<ErrorCollector>();
  const ErrorCollector &First = *Collector;
  Ctx.setDiagnosticHandler(std::move(Collector));
  Expected<std::string> Result = runSteps(L, Read, Ctx, Kind);
  if (First.Message.empty())
    return Result;
  // Any later failure follows from this one.
  consumeError(Result.takeError());
  return make_error<CodeGenError>(
      First.Function, "cannot generate code for " + L.Target.name() + ": " +
                          StringRef(First.Message).rtrim().str());
}

Expected<std::string> heddle::lower(StringRef SPIRV, const Arch &Target,
                                    OutputKind Kind, StringRef Kernel) {
  std::unique_ptr<PortableIndex> Index;
  if (Error E = PortableIndex::create(SPIRV).moveInto(Index))
    return E;
  if (!Kernel.empty() && !Index->hasKernel(Kernel))
    return createStringError("there is no kernel '" + Kernel + "'");
  std::unique_ptr<Lowering> Model = createLowering(Target.family());
  bool IsLinked = Kind == OutputKind::Image && Model->isLinked();
  std::vector<Part> Parts = {Kernel.empty() ? Index->kernels() : Part{Kernel}};
  if (IsLinked && Kernel.empty())
    Parts = Index->partition();

  std::vector<std::string> Outputs(Parts.size()), SecondObjects(Parts.size());
  auto LowerOne = [&](size_t I) {
    std::unique_ptr<Lowering> L = createLowering(Target.family());
    L->Target = Target;
    auto Read = [&](LLVMContext &Ctx, const TargetMachine &TM) {
      return readPortable(*Index, Parts[I], Ctx, TM);
    };
    Expected<std::string> Output = lowerPart(*L, Read, Kind);
    SecondObjects[I] = std::move(L->SecondObject);
    return std::move(Output).moveInto(Outputs[I]);
  };
  if (Error E = runInParallel(Parts.size(), LowerOne))
    return E;
  if (!IsLinked)
    return std::move(Outputs.front());
  append_range(Outputs, SecondObjects);
  return linkImage(Outputs, Model->systemLibraries());
}

Expected<std::string> heddle::lowerForCPU(ModuleReader Read,
                                          const Arch &Target) {
  std::unique_ptr<Lowering> L = createCPULowering();
  L->Target = Target;
  Expected<std::string> Object = lowerPart(*L, Read, OutputKind::Image);
  if (!Object)
    return Object;
  return linkImage(*Object, L->systemLibraries());
}
