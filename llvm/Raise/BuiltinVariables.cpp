//===- BuiltinVariables.cpp - threadIdx and its kin -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The headers declare them as variables of the types that they have in nvcc, so
// that they bind to references and take part in overloading alike. Here each
// function that uses one gets a local copy, which the optimiser dissolves.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Raise/Steps.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace heddle;

/// Returns the variable's address within \p F.
static Value *makeCopy(Function &F, GlobalVariable &G, StringRef Prefix) {
  IRBuilder<> B(&F.getEntryBlock().front());
  Value *Copy = B.CreateAlloca(G.getValueType());
  B.SetInsertPointPastAllocas(&F);
  for (auto [I, Axis] : enumerate(StringRef("xyz")))
    B.CreateStore(callOperation(B, (Prefix + Twine(Axis)).str(), {}),
                  B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Copy, I));
  return Copy;
}

static void localise(GlobalVariable &G, StringRef Prefix) {
  convertUsersOfConstantsToInstructions(&G);
  DenseMap<Function *, Value *> Copies;
  for (User *U : make_early_inc_range(G.users()))
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U)) {
      Value *&Copy = Copies[Cast->getFunction()];
      if (!Copy)
        Copy = makeCopy(*Cast->getFunction(), G, Prefix);
      Cast->replaceAllUsesWith(Copy);
      Cast->eraseFromParent();
    }
  if (G.use_empty())
    G.eraseFromParent();
}

static void foldWarpSize(GlobalVariable &G) {
  Constant *Size = ConstantInt::get(G.getValueType(), 32);
  convertUsersOfConstantsToInstructions(&G);
  for (User *Cast : G.users())
    for (User *U : make_early_inc_range(Cast->users()))
      if (auto *Load = dyn_cast<LoadInst>(U);
          Load && Load->getType() == Size->getType()) {
        Load->replaceAllUsesWith(Size);
        Load->eraseFromParent();
      }
  // For the references that remain.
  G.setInitializer(Size);
  G.setConstant(true);
  G.setExternallyInitialized(false);
  G.setLinkage(GlobalValue::PrivateLinkage);
}

void heddle::raiseBuiltinVariables(Module &M) {
  static const struct {
    StringRef Name, Prefix;
  } Table[] = {{"threadIdx", "thread_id_"},
               {"blockIdx", "block_id_"},
               {"blockDim", "block_dim_"},
               {"gridDim", "grid_dim_"}};
  for (const auto &[Name, Prefix] : Table)
    if (GlobalVariable *G = M.getGlobalVariable(Name); G && G->isDeclaration())
      localise(*G, Prefix);
  if (GlobalVariable *G = M.getGlobalVariable("warpSize");
      G && G->isDeclaration() && G->getValueType()->isIntegerTy(32))
    foldWarpSize(*G);
}
