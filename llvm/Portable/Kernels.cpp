//===- Kernels.cpp - What a kernel needs to be launched -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Kernels.h"
#include "Portable/Operations.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace heddle;

/// Indexed by ops::KernelProperty.
static constexpr unsigned KernelProperties::*Fields[] = {
    &KernelProperties::MaxThreads, &KernelProperties::MinBlocks,
    &KernelProperties::FlushDenormals, &KernelProperties::OptLevel};

void heddle::writeProperties(Function &Kernel,
                             const KernelProperties &Properties) {
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  for (auto [Key, Field] : enumerate(Fields))
    if (Properties.*Field != KernelProperties().*Field)
      callOperation(B, "kernel_property",
                    {B.getInt32(Key), B.getInt32(Properties.*Field)});
}

KernelProperties heddle::takeProperties(Function &Kernel) {
  KernelProperties Properties;
  const Operation *Marker = findOperation("kernel_property");
  for (Instruction &I : make_early_inc_range(Kernel.getEntryBlock())) {
    if (calledOperation(I) != Marker)
      continue;
    auto *Key = dyn_cast<ConstantInt>(I.getOperand(0));
    auto *Value = dyn_cast<ConstantInt>(I.getOperand(1));
    if (!Key || !Value || Key->uge(std::size(Fields)))
      continue;
    Properties.*Fields[Key->getZExtValue()] = Value->getZExtValue();
    I.eraseFromParent();
  }
  return Properties;
}

static void findSharedVariables(Value *V, SetVector<GlobalVariable *> &Found) {
  if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
    if (Variable->getAddressSpace() == SharedSpace)
      Found.insert(Variable);
  } else if (auto *Expr = dyn_cast<ConstantExpr>(V)) {
    for (Value *Operand : Expr->operands())
      findSharedVariables(Operand, Found);
  }
}

SmallVector<GlobalVariable *> heddle::sharedVariablesOf(Function &Kernel) {
  SetVector<GlobalVariable *> Found;
  for (Function *F : reachableFrom(Kernel))
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        findSharedVariables(Operand, Found);
  SmallVector<GlobalVariable *> Variables = Found.takeVector();
  stable_sort(Variables, [](GlobalVariable *A, GlobalVariable *B) {
    return A->getAlign().valueOrOne() > B->getAlign().valueOrOne();
  });
  return Variables;
}

fatbin::Kernel heddle::describeKernel(Function &Kernel) {
  const DataLayout &DL = Kernel.getDataLayout();
  fatbin::Kernel Result;
  Result.Name = Kernel.getName().str();

  // Sizes saturate, so that a huge one still fails the check of its limit.
  auto Place = [&](uint32_t &End, Type *T, Align Alignment) {
    uint64_t Offset = alignTo(End, Alignment), Size = DL.getTypeAllocSize(T);
    End = std::min<uint64_t>(Offset + Size, UINT32_MAX);
    return fatbin::Parameter{uint32_t(Offset), uint32_t(Size)};
  };
  for (Argument &Arg : Kernel.args())
    Result.Parameters.push_back(
        Arg.hasByValAttr()
            ? Place(Result.ParameterBytes, Arg.getParamByValType(),
                    Arg.getParamAlign().valueOrOne())
            : Place(Result.ParameterBytes, Arg.getType(),
                    Align(DL.getTypeAllocSize(Arg.getType()))));
  for (GlobalVariable *V : sharedVariablesOf(Kernel))
    Place(Result.StaticSharedBytes, V->getValueType(),
          V->getAlign().valueOrOne());
  return Result;
}
