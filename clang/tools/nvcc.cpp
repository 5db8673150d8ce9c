//===- nvcc.cpp - Heddle with nvcc's command line -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nvcc/Nvcc.h"
#include "Driver/Driver.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace heddle;

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  prepareToCompile();
  exitNow(nvcc::run(ArrayRef(Argv + 1, Argv + Argc)));
}
