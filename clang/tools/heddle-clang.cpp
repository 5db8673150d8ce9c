//===- heddle-clang.cpp - Heddle with Clang's command line ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Driver.h"
#include "Frontend/Frontend.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace heddle;

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  prepareToCompile();
  SmallVector<const char *, 0> Args(Argv + 1, Argv + Argc);
  StringRef Name = sys::path::filename(Argv[0]);

  BumpPtrAllocator Allocator;
  cl::ExpansionContext Expansion(Allocator, cl::TokenizeGNUCommandLine);
  if (Error E = Expansion.expandResponseFiles(Args))
    exitNow(reportError(Name, std::move(E)));

  if (!Args.empty() && StringRef(Args[0]) == "-cc1")
    exitNow(runFrontend(ArrayRef(Args).drop_front()));

  DriverOptions Options;
  Options.ProgramName = Name;
  Options.IsCXX = Name.contains("++");
  exitNow(runDriver(Args, std::move(Options)));
}
