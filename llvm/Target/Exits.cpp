//===- Exits.cpp - Ends one thread ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No GPU can end one lane from inside a call, but each can return from a
// kernel.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Support/Functions.h"
#include "Support/SourceError.h"
#include "Target/Lowering.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace heddle;

Error heddle::lowerExits(Module &M) {
  if (operationCalls(M, "exit").empty())
    return Error::success();
  const Operation *Exit = findOperation("exit");
  FunctionSet Exiting = functionsReaching(
      M, [&](Instruction &I) { return calledOperation(I) == Exit; });
  for (Function *F : Exiting)
    if (isRecursive(*F))
      return errorAt(*F, "a recursive function cannot exit its thread");

  for (Function *F : Exiting)
    if (!isKernel(*F))
      if (Error E = inlineEverywhere(*F))
        return E;

  for (CallInst *Call : operationCalls(M, "exit")) {
    BasicBlock *BB = Call->getParent();
    BB->splitBasicBlock(Call);
    ReplaceInstWithInst(BB->getTerminator(),
                        ReturnInst::Create(M.getContext()));
  }
  for (Function *Kernel : kernels(M))
    removeUnreachableBlocks(*Kernel);
  return Error::success();
}
