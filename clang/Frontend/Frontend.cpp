//===- Frontend.cpp - Runs a -cc1 command ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/Frontend.h"
#include "Frontend/CudaCompilation.h"
#include "Frontend/Diagnostics.h"
#include "Frontend/ForeignHeaders.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/WithColor.h"

using namespace clang;
using namespace llvm;
using namespace heddle;

void heddle::initializeLLVMTargets() {
  [[maybe_unused]] static bool Done = [] {
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    return true;
  }();
}

static bool run(CompilerInstance &CI, const CudaOptions &Options) {
  dropForeignIncludeFolders(CI);
  ArrayRef<FrontendInputFile> Inputs = CI.getFrontendOpts().Inputs;
  if (Inputs.size() == 1 && Inputs[0].getKind().getLanguage() == Language::CUDA)
    return compileCuda(CI, Options);
  refuseForeignHeaders(CI);
  return ExecuteCompilerInvocation(&CI);
}

static bool runTraced(CompilerInstance &CI, const CudaOptions &Options) {
  const FrontendOptions &Frontend = CI.getFrontendOpts();
  if (Frontend.TimeTracePath.empty())
    return run(CI, Options);
  timeTraceProfilerInitialize(Frontend.TimeTraceGranularity, "heddle-clang",
                              Frontend.TimeTraceVerbose);
  bool Succeeded = run(CI, Options);
  if (Error E = timeTraceProfilerWrite(Frontend.TimeTracePath, "-")) {
    WithColor::defaultErrorHandler(std::move(E));
    return false;
  }
  return Succeeded;
}

int heddle::runFrontend(ArrayRef<const char *> AllArgs) {
  noteBottomOfStack();
  initializeLLVMTargets();

  SmallVector<const char *, 0> Args(AllArgs);
  Expected<CudaOptions> Options = CudaOptions::take(Args);
  if (!Options) {
    WithColor::defaultErrorHandler(Options.takeError());
    return 1;
  }

  // How diagnostics are shown is known only once the arguments are parsed.
  DiagnosticOptions EarlyOptions;
  TextDiagnosticBuffer EarlyMessages;
  DiagnosticsEngine EarlyDiags(DiagnosticIDs::create(), EarlyOptions,
                               &EarlyMessages, /*ShouldOwnClient=*/false);
  auto Invocation = std::make_shared<CompilerInvocation>();
  bool Valid =
      CompilerInvocation::CreateFromArgs(*Invocation, Args, EarlyDiags);

  auto *CI = new CompilerInstance(std::move(Invocation));
  BuryPointer(CI);
  CI->createVirtualFileSystem(vfs::getRealFileSystem(), &EarlyMessages);
  CI->createDiagnostics(
      createPrinter(errs(), CI->getDiagnosticOpts()).release());
  EarlyMessages.FlushDiagnostics(CI->getDiagnostics());
  if (!Valid || CI->getDiagnostics().hasErrorOccurred())
    return 1;

  bool Succeeded = runTraced(*CI, *Options);
  if (CI->getCodeGenOpts().TimePasses)
    TimerGroup::printAll(errs());
  return !Succeeded;
}
