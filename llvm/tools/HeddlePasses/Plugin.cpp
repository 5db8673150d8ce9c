//===- Plugin.cpp - Heddle's pipeline as passes of opt --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// docs/embedding.md lists the passes. They are for tests: Heddle's own, and
// those of other projects.
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "Compile/Compile.h"
#include "Compile/Simplify.h"
#include "Portable/Legalize.h"
#include "Portable/Passes.h"
#include "Portable/SPIRV.h"
#include "Raise/Raise.h"
#include "Support/Optimizer.h"
#include "Support/WriteFile.h"
#include "Target/Lower.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace heddle;

static cl::opt<bool>
    PrintTables("heddle-print-tables",
                cl::desc("Print the kernels and variables once they are "
                         "legalised, as comments"));
static cl::opt<std::string>
    SPIRVPath("heddle-save-spirv", cl::value_desc("file"),
              cl::desc("Save the SPIR-V of heddle-round-trip or heddle-lower"));

static const CompileOptions Defaults;

static std::unique_ptr<TargetMachine> createSourceMachine() {
  return createTargetMachine("nvptx64-nvidia-cuda", "sm_80", "",
                             CodeGenOptLevel::Default);
}

static void printTables(const fatbin::Module &Contents) {
  if (!PrintTables)
    return;
  for (const fatbin::Kernel &Kernel : Contents.Kernels) {
    outs() << "; kernel " << Kernel.Name << " parameters";
    for (fatbin::Parameter Place : Kernel.Parameters)
      outs() << ' ' << Place.Offset << '+' << Place.Size;
    outs() << " shared " << Kernel.StaticSharedBytes << '\n';
  }
  for (const fatbin::Symbol &Symbol : Contents.Symbols)
    outs() << "; symbol " << Symbol.Name << ' ' << Symbol.Offset << '+'
           << Symbol.Size << '\n';
  outs() << "; data " << Contents.Data.Size << " = "
         << toHex(Contents.Data.Initial) << '\n';
  for (uint64_t Offset : Contents.Data.Relocations)
    outs() << "; relocation " << Offset << '\n';
  outs().flush();
}

static Error save(StringRef SPIRV) {
  return SPIRVPath.empty() ? Error::success() : writeFile(SPIRVPath, SPIRV);
}

static Error runRaise(Module &M) {
  raiseModule(M);
  return Error::success();
}

static Error runSimplify(Module &M) {
  simplifyProgram(M, Defaults.OptLevel);
  return Error::success();
}

static Error runLegalize(Module &M) {
  fatbin::Module Contents;
  if (Error E = legalize(M, Defaults.OptLevel, Contents))
    return E;
  printTables(Contents);
  return Error::success();
}

static Error runRoundTrip(Module &M) {
  std::string SPIRV;
  std::unique_ptr<PortableIndex> Index;
  if (Error E = writePortable(M, Defaults.LineInfo).moveInto(SPIRV))
    return E;
  if (Error E = save(SPIRV))
    return E;
  if (Error E = PortableIndex::create(SPIRV).moveInto(Index))
    return E;
  auto Read = readPortable(*Index, Index->kernels(), M.getContext(),
                           *createSourceMachine());
  if (!Read)
    return Read.takeError();
  restoreOperations(**Read);
  M = std::move(**Read);
  return Error::success();
}

static Error runLower(Module &M, StringRef TargetName) {
  Arch Target;
  fatbin::Module Contents;
  std::string Text;
  if (Error E = Arch::parse(TargetName).moveInto(Target))
    return E;
  if (Error E = compileModule(M, Defaults).moveInto(Contents))
    return E;
  printTables(Contents);
  StringRef SPIRV = Contents.Images.front().Bytes;
  if (Error E = save(SPIRV))
    return E;
  if (Error E = lower(SPIRV, Target, OutputKind::IR).moveInto(Text))
    return E;
  SMDiagnostic Problem;
  std::unique_ptr<Module> Lowered =
      parseAssemblyString(Text, Problem, M.getContext());
  if (!Lowered)
    return createStringError(Problem.getMessage());
  M = std::move(*Lowered);
  return Error::success();
}

namespace {
struct StepPass : PassInfoMixin<StepPass> {
  explicit StepPass(std::function<Error(Module &)> Step)
      : Step(std::move(Step)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (M.getContext().getDiagHandlerPtr()->HasErrors)
      return PreservedAnalyses::all();
    // Each step takes IR for nvptx64, which a test need not say.
    std::unique_ptr<TargetMachine> TM = createSourceMachine();
    M.setTargetTriple(TM->getTargetTriple());
    M.setDataLayout(TM->createDataLayout());
    handleAllErrors(Step(M), [&](const ErrorInfoBase &Fault) {
      M.getContext().emitError(Fault.message());
      // A step that fails leaves IR which opt's verifier would refuse.
      M = Module("", M.getContext());
    });
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  std::function<Error(Module &)> Step;
};
} // namespace

static std::function<Error(Module &)> findStep(StringRef Name) {
  if (Name.consume_front("heddle-lower<") && Name.consume_back(">"))
    return [Target = Name.str()](Module &M) { return runLower(M, Target); };
  return StringSwitch<Error (*)(Module &)>(Name)
      .Case("heddle-raise", runRaise)
      .Case("heddle-simplify", runSimplify)
      .Case("heddle-legalize", runLegalize)
      .Case("heddle-round-trip", runRoundTrip)
      .Default(nullptr);
}

static bool parsePass(StringRef Name, ModulePassManager &Passes,
                      ArrayRef<PassBuilder::PipelineElement>) {
  std::function<Error(Module &)> Step = findStep(Name);
  if (Step)
    Passes.addPass(StepPass(Step));
  return bool(Step);
}

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Heddle", Version, [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(parsePass);
          }};
}
