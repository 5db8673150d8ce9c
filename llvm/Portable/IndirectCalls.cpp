//===- IndirectCalls.cpp - Function pointers as numbers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A function's number is a hash of its name, so that a pointer made by one
// module is either understood or refused by another, but never mistaken.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace heddle;

static uint64_t numberOf(const Function &F) {
  // Even, since C++ marks pointers to virtual members with the low bit.
  return (xxh3_64bits(F.getName()) | 16) & ~uint64_t(15);
}

/// Creates a function that takes a function's number and then its arguments.
static Function *createDispatcher(Module &M, FunctionType *Ty,
                                  ArrayRef<Function *> Targets) {
  LLVMContext &Ctx = M.getContext();
  SmallVector<Type *> Params{Type::getInt64Ty(Ctx)};
  append_range(Params, Ty->params());
  Function *Dispatcher = Function::Create(
      FunctionType::get(Ty->getReturnType(), Params, /*isVarArg=*/false),
      GlobalValue::InternalLinkage, "dispatch", M);
  SmallVector<Value *> Args(make_pointer_range(drop_begin(Dispatcher->args())));

  IRBuilder<> B(BasicBlock::Create(Ctx, "", Dispatcher));
  auto *Unknown = BasicBlock::Create(Ctx, "", Dispatcher);
  SwitchInst *Switch = B.CreateSwitch(Dispatcher->getArg(0), Unknown);
  for (Function *Target : Targets) {
    B.SetInsertPoint(BasicBlock::Create(Ctx, "", Dispatcher));
    Switch->addCase(B.getInt64(numberOf(*Target)), B.GetInsertBlock());
    Value *Result = B.CreateCall(Target, Args);
    B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  }
  B.SetInsertPoint(Unknown);
  callOperation(B, "trap");
  B.CreateUnreachable();
  return Dispatcher;
}

void heddle::dispatchIndirectCalls(Module &M) {
  DenseMap<FunctionType *, SmallVector<Function *>> Targets;
  for (Function &F : M) {
    F.removeDeadConstantUsers();
    if (!F.hasAddressTaken())
      continue;
    if (!F.hasKernelCallingConv())
      Targets[F.getFunctionType()].push_back(&F);
    Constant *Number = ConstantExpr::getIntToPtr(
        ConstantInt::get(Type::getInt64Ty(M.getContext()), numberOf(F)),
        F.getType());
    F.replaceUsesWithIf(Number, [&](Use &U) {
      auto *Call = dyn_cast<CallInst>(U.getUser());
      return !Call || !Call->isCallee(&U) || !Call->getCalledFunction();
    });
  }

  DenseMap<FunctionType *, Function *> Dispatchers;
  for (CallInst *Call : collect<CallInst>(M)) {
    if (Call->getCalledFunction() || Call->isInlineAsm())
      continue;
    FunctionType *Ty = Call->getFunctionType();
    Function *&Dispatcher = Dispatchers[Ty];
    if (!Dispatcher)
      Dispatcher = createDispatcher(M, Ty, Targets.lookup(Ty));
    IRBuilder<> B(Call);
    SmallVector<Value *> Args{
        B.CreatePtrToInt(Call->getCalledOperand(), B.getInt64Ty())};
    append_range(Args, Call->args());
    replaceInstruction(*Call, B.CreateCall(Dispatcher, Args));
  }
}
