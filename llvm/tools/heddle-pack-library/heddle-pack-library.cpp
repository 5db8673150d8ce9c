//===- heddle-pack-library.cpp - Finishes an operation library ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Does once, at build time, what each lowering would otherwise repeat: turns
// the library's own calls of simple operations into IR, and simplifies it all.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Support/Optimizer.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace heddle;

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<bitcode>"));
static cl::opt<std::string> Output("o", cl::Required, cl::desc("Output file"));

/// Lowering decides the processor and the floating-point mode.
static void removeTargetAttributes(Function &F) {
  for (Attribute A : F.getAttributes().getFnAttrs())
    if (A.isStringAttribute())
      F.removeFnAttr(A.getKindAsString());
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  ExitOnError Check("heddle-pack-library: ");
  LLVMContext Ctx;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Ctx);
  if (!M)
    Check(createStringError(Problem.getMessage()));

  restoreOperations(*M);
  for (Function &F : *M) {
    if (F.isDeclaration())
      continue;
    removeTargetAttributes(F);
    F.addFnAttr("denormal-fp-math-f32", "dynamic,dynamic");
    bool IsEntry = operationOf(F) || F.getName().starts_with("heddle_");
    F.setLinkage(IsEntry ? GlobalValue::ExternalLinkage
                         : GlobalValue::InternalLinkage);
    F.setComdat(nullptr);
  }

  // A real processor here would let the optimiser fold in its properties.
  auto TM = createTargetMachine("nvptx64-nvidia-cuda", "", "",
                                CodeGenOptLevel::Default);
  Optimizer(*TM, Optimizer::CostsOnly)
      .run("globaldce,function(sroa,early-cse,simplifycfg),"
           "cgscc(inline,function-attrs,function(sroa,early-cse,"
           "instcombine<no-verify-fixpoint>,simplifycfg)),globaldce",
           *M);
  for (Function &F : *M)
    if (!F.isDeclaration())
      removeTargetAttributes(F);
  for (NamedMDNode &Node : make_early_inc_range(M->named_metadata()))
    Node.eraseFromParent();

  Check(writeToOutput(Output, [&](raw_ostream &OS) {
    WriteBitcodeToFile(*M, OS);
    return Error::success();
  }));
}
