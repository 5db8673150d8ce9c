//===- Fuzzer.cpp - Feeds arbitrary text to the PTX parser ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text is read as a module, and then translated as inline PTX, which must
// give valid IR. A form feed starts another asm statement; they go in turn to a
// kernel and to a function that it calls.
//
//===----------------------------------------------------------------------===//

#include "PTX/InlineAsm.h"
#include "PTX/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace heddle;

// libLLVM is not instrumented, so it would not undo what its headers poison.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

static void addAsm(IRBuilderBase &B, StringRef Text) {
  Value *Pointer = B.GetInsertBlock()->getParent()->getArg(0);
  Type *Results = StructType::get(B.getInt32Ty(), B.getInt64Ty());
  auto *Ty = FunctionType::get(
      Results, {B.getInt32Ty(), B.getPtrTy(), B.getInt16Ty(), B.getInt32Ty()},
      /*isVarArg=*/false);
  Value *Input = B.CreateLoad(B.getInt32Ty(), Pointer);
  Value *Call = B.CreateCall(
      InlineAsm::get(Ty, Text, "=r,=l,0,l,h,n", /*hasSideEffects=*/true),
      {Input, Pointer, B.getInt16(1), B.getInt32(16)});
  B.CreateStore(B.CreateAdd(B.CreateExtractValue(Call, 0), Input), Pointer);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Text = toStringRef(ArrayRef(Data, Size));
  consumeError(ptx::parseModule(Text, "input").takeError());

  LLVMContext Ctx;
  Module M("input", Ctx);
  IRBuilder<> InKernel(Ctx), InCallee(Ctx);
  auto Define = [&](IRBuilderBase &B, StringRef Name) {
    auto *Ty =
        FunctionType::get(B.getVoidTy(), B.getPtrTy(), /*isVarArg=*/false);
    Function *F = Function::Create(Ty, GlobalValue::ExternalLinkage, Name, M);
    B.SetInsertPoint(BasicBlock::Create(Ctx, "", F));
    return F;
  };
  Function *Kernel = Define(InKernel, "kernel"),
           *Callee = Define(InCallee, "callee");
  Kernel->setCallingConv(CallingConv::PTX_Kernel);
  unsigned Count = 0;
  for (StringRef Part : split(Text, '\f'))
    addAsm(++Count % 3 == 0 ? InCallee : InKernel, Part);
  InKernel.CreateCall(Callee, Kernel->getArg(0));
  InKernel.CreateRetVoid();
  InCallee.CreateRetVoid();

  ptx::translateInlineAsm(M);
  ptx::setUpNamedBarriers(M);
  if (verifyModule(M, &errs()))
    abort();
  return 0;
}
