//===- AddressSpaces.cpp - Renumbers address spaces -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Portable code has only generic pointers, as CUDA has; each target infers what
// it can. With only scalar values left, types can be changed in place.
//
//===----------------------------------------------------------------------===//

#include "Portable/Passes.h"
#include "Support/Functions.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace heddle;

static Instruction *expandExpression(ConstantExpr &Expr, Instruction &Before) {
  Instruction *I = Expr.getAsInstruction();
  I->insertBefore(Before.getIterator());
  I->setDebugLoc(Before.getDebugLoc());
  for (Use &U : I->operands())
    if (auto *Inner = dyn_cast<ConstantExpr>(U))
      U.set(expandExpression(*Inner, *I));
  return I;
}

void heddle::expandConstantExpressions(Function &F) {
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands()) {
      auto *Expr = dyn_cast<ConstantExpr>(U);
      if (!Expr)
        continue;
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        BasicBlock *From = Phi->getIncomingBlock(U);
        Phi->setIncomingValueForBlock(
            From, expandExpression(*Expr, *From->getTerminator()));
      } else {
        U.set(expandExpression(*Expr, I));
      }
    }
}

static FunctionType *withPointers(FunctionType *Ty, Type *Pointer) {
  SmallVector<Type *> Types(Ty->subtypes());
  for (Type *&T : Types)
    if (T->isPointerTy())
      T = Pointer;
  return FunctionType::get(Types[0], ArrayRef(Types).drop_front(),
                           Ty->isVarArg());
}

static void retypeSignature(Function &F, Type *Generic) {
  FunctionType *Ty = withPointers(F.getFunctionType(), Generic);
  if (Ty == F.getFunctionType())
    return;
  Function *New = moveToSignature(F, Ty);
  New->setAttributes(F.getAttributes());
  for (auto [Old, Arg] : zip_equal(F.args(), New->args())) {
    Old.mutateType(Arg.getType());
    Old.replaceAllUsesWith(&Arg);
  }
  F.replaceAllUsesWith(New);
  F.eraseFromParent();
}

static void retypeBody(Function &F, PointerType *Generic, PointerType *Local) {
  SmallVector<Instruction *> Casts, Variables;
  for (Instruction &I : instructions(F)) {
    if (I.getType()->isPointerTy()) {
      I.mutateType(Generic);
      if (isa<AddrSpaceCastInst, BitCastInst>(I))
        Casts.push_back(&I);
      else if (isa<AllocaInst>(I))
        Variables.push_back(&I);
    }
    if (auto *Call = dyn_cast<CallInst>(&I))
      Call->mutateFunctionType(withPointers(Call->getFunctionType(), Generic));
    for (Use &U : I.operands())
      if (isa<ConstantPointerNull>(U))
        U.set(ConstantPointerNull::get(Generic));
      else if (isa<UndefValue>(U) && U->getType()->isPointerTy())
        U.set(UndefValue::get(Generic));
  }
  for (Instruction *Cast : Casts)
    replaceInstruction(*Cast, Cast->getOperand(0));

  if (Local == Generic)
    return;
  BasicBlock::iterator Start = F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  for (Instruction *Variable : Variables) {
    auto *Cast =
        new AddrSpaceCastInst(PoisonValue::get(Local), Generic, "", Start);
    Variable->replaceAllUsesWith(Cast);
    Variable->mutateType(Local);
    Cast->setOperand(0, Variable);
  }
}

void heddle::assignAddressSpaces(Module &M, AddressSpaces Spaces) {
  LLVMContext &Ctx = M.getContext();
  auto *Generic = PointerType::get(Ctx, Spaces.Generic);
  for (Function &F : M)
    expandConstantExpressions(F);

  // Each shared variable has a generic stand-in until the old casts are gone.
  SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> Shared;
  for (GlobalVariable *V : to_vector(make_pointer_range(M.globals()))) {
    auto *StandIn = new GlobalVariable(
        M, V->getValueType(), false, GlobalValue::ExternalLinkage, nullptr, "",
        nullptr, GlobalValue::NotThreadLocal, Spaces.Generic);
    V->removeDeadConstantUsers();
    for (Use &U : make_early_inc_range(V->uses()))
      U.set(StandIn);
    Shared.emplace_back(V, StandIn);
  }

  for (Function &F : make_early_inc_range(M))
    retypeSignature(F, Generic);
  for (Function &F : M)
    if (!F.isDeclaration())
      retypeBody(F, Generic, PointerType::get(Ctx, Spaces.Local));

  for (auto [V, StandIn] : Shared) {
    replaceInFunctions(*StandIn, [&, V = V](IRBuilderBase &B) {
      return B.Insert(new AddrSpaceCastInst(V, Generic));
    });
    StandIn->eraseFromParent();
  }
}
