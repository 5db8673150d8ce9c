//===- SlowPasses.cpp - Keeps code generation's time linear ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/SlowPasses.h"
#include "ABI/Launch.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace heddle::amdgpu;

static constexpr unsigned MaxOperations = 4000, MaxChain = 128;

static bool isLarge(Function &F) {
  DenseMap<const Value *, unsigned> Chains;
  for (Instruction &I : instructions(F)) {
    if (!is_contained<unsigned>({Instruction::Add, Instruction::Sub,
                                 Instruction::Mul, Instruction::Shl,
                                 Instruction::GetElementPtr},
                                I.getOpcode()))
      continue;
    unsigned Chain = 0;
    for (Value *Operand : I.operands())
      Chain = std::max(Chain, Chains.lookup(Operand));
    Chains[&I] = Chain + 1;
    if (Chain == MaxChain || Chains.size() > MaxOperations)
      return true;
  }
  return false;
}

void SlowPassGate::guard(Module &M) {
  for (Function &F : M)
    if (isLarge(F))
      Large.insert(F.getName());
  M.getContext().setOptPassGate(*this);
}

bool SlowPassGate::shouldRunPass(StringRef Pass, StringRef Unit) const {
  if (Pass != "slsr" && Pass != "nary-reassociate")
    return true;
  Unit.consume_front("function (");
  Unit.consume_back(")");
  Unit.consume_back(abi::SmallBlockSuffix);
  return !Large.contains(Unit);
}
