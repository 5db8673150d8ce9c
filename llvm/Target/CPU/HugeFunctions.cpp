//===- HugeFunctions.cpp - Linear time for very large kernels -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Two of LLVM's optimisations take time that grows with the square of a
// function's size, and vector code has many blocks. Huge functions go without.
//
//===----------------------------------------------------------------------===//

#include "Target/CPU/CPU.h"
#include "Target/Lowering.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/OptBisect.h"

using namespace llvm;
using namespace heddle;

static constexpr size_t MaxUnrolledLoops = 64, MaxPreparedBlocks = 600;

void cpu::limitUnrolling(Module &M) {
  for (Function &F : M) {
    if (F.size() <= MaxUnrolledLoops)
      continue;
    DominatorTree DT(F);
    LoopInfo LI(DT);
    if (auto Loops = LI.getLoopsInPreorder(); Loops.size() > MaxUnrolledLoops)
      for (Loop *L : Loops)
        L->setLoopAlreadyUnrolled();
  }
}

namespace {
/// CodeGenPrepare starts a function again after each of some changes.
struct PreparationGate : OptPassGate {
  bool isEnabled() const override { return true; }
  bool shouldRunPass(StringRef Pass, StringRef Unit) const override {
    return Pass != "CodeGen Prepare" || !Huge.contains(Unit);
  }

  StringSet<> Huge;
};
} // namespace

std::string cpu::emitCodeInLinearTime(Module &M, TargetMachine &TM,
                                      OutputKind Kind) {
  PreparationGate Gate;
  for (Function &F : M)
    if (F.size() > MaxPreparedBlocks)
      Gate.Huge.insert(("function (" + F.getName() + ")").str());
  OptPassGate &Usual = M.getContext().getOptPassGate();
  M.getContext().setOptPassGate(Gate);
  std::string Code = emitCode(M, TM, Kind);
  M.getContext().setOptPassGate(Usual);
  return Code;
}
