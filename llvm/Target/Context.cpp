//===- Context.cpp - Passes state down the call graph ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/Lowering.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace heddle;

void heddle::passContext(Module &M, Type *ContextType) {
  Function *Query = M.getFunction(ContextFunction);
  FunctionSet Needing = functionsReaching(M, [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call && Call->getCalledOperand() == Query;
  });
  Needing.insert_range(kernels(M));

  MapVector<Function *, Function *> Replacements;
  for (Function *F : Needing) {
    Function *New = appendParameter(*F, ContextType);
    // What was inferred about its reads did not count this argument.
    New->setMemoryEffects(New->getMemoryEffects() |
                          MemoryEffects::argMemOnly(ModRefInfo::Ref));
    Replacements[F] = New;
  }

  for (CallInst *Call : collect<CallInst>(M)) {
    Function *Callee = Call->getCalledFunction();
    Function *New = Replacements.lookup(Callee);
    if (!New && !(Callee && Callee == Query))
      continue;
    Value *Result = std::prev(Call->getFunction()->arg_end());
    if (New) {
      SmallVector<Value *> Args(Call->args());
      Args.push_back(Result);
      CallInst *NewCall = IRBuilder<>(Call).CreateCall(New, Args);
      NewCall->setCallingConv(Call->getCallingConv());
      NewCall->setAttributes(Call->getAttributes());
      Result = NewCall;
    }
    replaceInstruction(*Call, Result);
  }
  for (Function *F : Needing)
    F->eraseFromParent();
}
