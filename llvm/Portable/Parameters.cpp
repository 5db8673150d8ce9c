//===- Parameters.cpp - Parameters that are passed by value ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"

using namespace llvm;
using namespace heddle;

/// Has the caller make the copy that byval implies.
static void copyInCaller(CallInst &Call) {
  const DataLayout &DL = Call.getDataLayout();
  for (unsigned I : seq(Call.arg_size())) {
    if (!Call.isByValArgument(I))
      continue;
    Type *T = Call.getParamByValType(I);
    MaybeAlign Known = Call.getParamAlign(I);
    Align Alignment = std::max(Known.valueOrOne(), DL.getABITypeAlign(T));
    uint64_t Size = DL.getTypeAllocSize(T);
    Value *Copy = allocateBytes(*Call.getFunction(), Size, Alignment);
    IRBuilder<>(&Call).CreateMemCpy(Copy, Alignment, Call.getArgOperand(I),
                                    Known, Size);
    Call.setArgOperand(I, Copy);
    Call.removeParamAttr(I, Attribute::ByVal);
  }
}

static bool needsMemory(Type *T) {
  return !isPortableType(T) || T->isIntegerTy(1);
}

static void simplifyKernelParameters(Function &Kernel) {
  const DataLayout &DL = Kernel.getDataLayout();
  LLVMContext &Ctx = Kernel.getContext();
  SmallVector<Type *> Params;
  for (Type *T : Kernel.getFunctionType()->params())
    Params.push_back(needsMemory(T) ? PointerType::getUnqual(Ctx) : T);
  Function *New = moveToSignature(
      Kernel, FunctionType::get(Kernel.getReturnType(), Params, false));

  IRBuilder<> B(Ctx);
  B.SetInsertPointPastAllocas(New);
  for (auto [Old, Arg] : zip_equal(Kernel.args(), New->args())) {
    bool IsLoaded = needsMemory(Old.getType());
    if (Type *T = IsLoaded ? Old.getType() : Old.getParamByValType()) {
      uint64_t Size = std::max<uint64_t>(DL.getTypeAllocSize(T), 1);
      Arg.addAttr(Attribute::getWithByValType(
          Ctx, ArrayType::get(B.getInt8Ty(), Size)));
      Arg.addAttr(Attribute::getWithAlignment(
          Ctx, Old.getParamAlign().value_or(DL.getABITypeAlign(T))));
    } else if (Old.hasNoAliasAttr()) {
      Arg.addAttr(Attribute::NoAlias);
    }
    Old.replaceAllUsesWith(IsLoaded ? B.CreateLoad(Old.getType(), &Arg)
                                    : cast<Value>(&Arg));
  }
  Kernel.replaceAllUsesWith(New);
  Kernel.eraseFromParent();
}

void heddle::simplifyParameters(Module &M) {
  for (CallInst *Call : collect<CallInst>(M))
    copyInCaller(*Call);
  for (Function &F : make_early_inc_range(M))
    if (isKernel(F))
      simplifyKernelParameters(F);
    else
      for (Argument &Arg : F.args())
        Arg.removeAttr(Attribute::ByVal);
}
