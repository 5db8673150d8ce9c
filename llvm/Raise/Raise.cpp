//===- Raise.cpp - From NVVM IR to portable IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Raise/Raise.h"
#include "PTX/InlineAsm.h"
#include "Portable/Operations.h"
#include "Raise/Steps.h"
#include "Support/Functions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;

void heddle::replaceWith(Instruction &I,
                         function_ref<Value *(IRBuilderBase &)> Build) {
  IRBuilder<> B(&I);
  if (isa<FPMathOperator>(I))
    B.setFastMathFlags(I.getFastMathFlags());
  Value *New = Build(B);
  if (!I.use_empty())
    I.replaceAllUsesWith(New ? New : Constant::getNullValue(I.getType()));
  I.eraseFromParent();
}

/// Clang assumes the worst of the operations that the headers call.
static void describeOperations(Module &M) {
  for (Function &F : M) {
    const Operation *Op = operationOf(F);
    if (!Op || F.getFunctionType() != Op->GetType(M.getContext()))
      continue;
    declareOperation(M, *Op);
    for (CallInst *Call : directCalls(F))
      Call->setAttributes({});
  }
}

/// In relocatable code, Clang adds a suffix to a static variable's name when it
/// sees the host use it. Code that it generated earlier has the old name.
static void mergeRenamedVariables(Module &M) {
  for (GlobalVariable &Renamed : M.globals()) {
    auto [OldName, Suffix] = Renamed.getName().rsplit("__static__");
    GlobalVariable *Old = M.getNamedGlobal(OldName);
    if (Old && Old != &Renamed && !Suffix.contains('.'))
      Old->replaceAllUsesWith(&Renamed);
  }
}

void heddle::raiseModule(Module &M) {
  mergeRenamedVariables(M);
  describeOperations(M);
  raiseBuiltinVariables(M);
  raiseLibraryCalls(M);
  raiseInstructions(M);
  raiseIntrinsics(M);
  ptx::translateInlineAsm(M);
}
