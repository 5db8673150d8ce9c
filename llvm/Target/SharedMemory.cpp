//===- SharedMemory.cpp - A block's shared memory arena -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Kernels.h"
#include "Portable/Operations.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "Target/Lowering.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace heddle;

void heddle::declareDynamicShared(Module &M) {
  SmallVector<CallInst *> Calls = operationCalls(M, "dynamic_shared");
  if (Calls.empty())
    return;
  // The back end puts an external array of no size after the static variables.
  auto *Array = new GlobalVariable(
      M, ArrayType::get(Type::getInt8Ty(M.getContext()), 0), false,
      GlobalValue::ExternalLinkage, nullptr, "dynamic_shared", nullptr,
      GlobalValue::NotThreadLocal, SharedSpace);
  Align Alignment(16);
  for (CallInst *Call : Calls) {
    if (auto *Wanted = dyn_cast<ConstantInt>(Call->getArgOperand(0)))
      Alignment =
          std::max(Alignment, Align(bit_ceil(Wanted->getLimitedValue(4096))));
    replaceInstruction(*Call,
                       ConstantExpr::getAddrSpaceCast(Array, Call->getType()));
  }
  Array->setAlignment(Alignment);
}

StringMap<uint64_t> heddle::layOutSharedMemory(Module &M) {
  MapVector<GlobalVariable *, SmallVector<StringRef, 1>> Users;
  for (Function *Kernel : kernels(M))
    for (GlobalVariable *V : sharedVariablesOf(*Kernel))
      Users[V].push_back(Kernel->getName());
  // A variable has one offset in all kernels. Placing the widely used ones
  // first leaves the fewest gaps.
  auto Variables = Users.takeVector();
  stable_sort(Variables, [](const auto &A, const auto &B) {
    return A.second.size() > B.second.size();
  });

  StringMap<uint64_t> Sizes;
  for (auto &[V, Kernels] : Variables) {
    uint64_t Offset = 0;
    for (StringRef Kernel : Kernels)
      Offset =
          std::max(Offset, alignTo(Sizes[Kernel], V->getAlign().valueOrOne()));
    for (StringRef Kernel : Kernels)
      Sizes[Kernel] =
          Offset + M.getDataLayout().getTypeAllocSize(V->getValueType());
    replaceInFunctions(*V, [&, V = V](IRBuilderBase &B) {
      return B.CreateAddrSpaceCast(
          callOperation(B, "shared_pointer", B.getInt32(Offset)), V->getType());
    });
  }
  for (AddrSpaceCastInst *Cast : collect<AddrSpaceCastInst>(M))
    if (auto *Inner = dyn_cast<AddrSpaceCastInst>(Cast->getOperand(0)))
      Cast->replaceAllUsesWith(Inner->getOperand(0));
  return Sizes;
}
