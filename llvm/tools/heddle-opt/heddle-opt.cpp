//===- heddle-opt.cpp - Runs the pipeline's steps on IR -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For tests. The steps that are asked for run in the pipeline's order.
//
//===----------------------------------------------------------------------===//

#include "Compile/Simplify.h"
#include "Portable/Legalize.h"
#include "Portable/Passes.h"
#include "Portable/SPIRV.h"
#include "Raise/Raise.h"
#include "Support/Optimizer.h"
#include "Support/WriteFile.h"
#include "Target/Lower.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace heddle;

static cl::OptionCategory Steps("Steps");
static cl::opt<std::string> Input(cl::Positional, cl::init("-"),
                                  cl::desc("<IR>"), cl::cat(Steps));
static cl::opt<bool> Raise("raise", cl::desc("Raise NVVM and inline PTX"),
                           cl::cat(Steps));
static cl::opt<bool> Simplify("simplify",
                              cl::desc("Run the target-neutral optimiser"),
                              cl::cat(Steps));
static cl::opt<bool> Legalize("legalize",
                              cl::desc("Reduce to the portable subset"),
                              cl::cat(Steps));
static cl::opt<bool>
    RoundTrip("round-trip", cl::desc("Legalise, write SPIR-V and read it back"),
              cl::cat(Steps));
static cl::opt<std::string>
    SPIRVPath("spirv", cl::desc("Also save the SPIR-V here"), cl::cat(Steps));
static cl::opt<std::string> LowerFor(
    "lower",
    cl::desc("Legalise, write SPIR-V and lower it to this architecture's IR"),
    cl::cat(Steps));
static cl::opt<bool> Assembly("S", cl::desc("With --lower: go on to assembly"),
                              cl::cat(Steps));
static cl::opt<bool> LineInfo("line-info", cl::desc("Keep line tables"),
                              cl::cat(Steps));

static ExitOnError Check("error: ");

static void printContents(const fatbin::Module &Contents) {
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
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Steps);
  cl::ParseCommandLineOptions(Argc, Argv, "Runs steps of Heddle's pipeline\n");
  auto TM = createTargetMachine("nvptx64-nvidia-cuda", "sm_80", "",
                                CodeGenOptLevel::Default);
  LLVMContext Ctx, ReadCtx;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Ctx);
  if (!M) {
    Problem.print(Argv[0], errs());
    return 1;
  }
  M->setTargetTriple(TM->getTargetTriple());
  M->setDataLayout(TM->createDataLayout());

  constexpr unsigned OptLevel = 3;
  bool Writes = RoundTrip || !LowerFor.empty();
  if (Raise)
    raiseModule(*M);
  if (Simplify)
    simplifyProgram(*M, OptLevel);
  if (Legalize || Writes) {
    fatbin::Module Contents;
    Check(legalize(*M, OptLevel, Contents));
    printContents(Contents);
  }
  if (verifyModule(*M, &errs()))
    return 1;
  if (Writes) {
    std::string SPIRV = Check(writePortable(*M, LineInfo));
    if (!SPIRVPath.empty())
      Check(writeFile(SPIRVPath, SPIRV));
    if (!RoundTrip) {
      outs() << Check(lower(SPIRV, Check(Arch::parse(LowerFor)),
                            Assembly ? OutputKind::Assembly : OutputKind::IR));
      return 0;
    }
    auto Index = Check(PortableIndex::create(SPIRV));
    M = Check(readPortable(*Index, Index->kernels(), ReadCtx, *TM));
    restoreOperations(*M);
  }
  outs() << *M;
}
