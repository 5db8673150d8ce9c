//===- MemoryTypes.cpp - Memory without structure types -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace heddle;

/// An array that is as large as \p Count values of \p T. An array of numbers
/// keeps its element type, which helps targets to hold it in registers.
static Type *storageFor(const DataLayout &DL, Type *T, uint64_t Count = 1) {
  uint64_t Size = std::max<uint64_t>(DL.getTypeAllocSize(T) * Count, 1);
  while (T->getNumContainedTypes() && all_equal(T->subtypes()))
    T = T->getContainedType(0);
  if (!isPortableType(T) || T->isPointerTy() || T->isIntegerTy(1) ||
      Size % DL.getTypeAllocSize(T))
    T = Type::getInt8Ty(T->getContext());
  return ArrayType::get(T, Size / DL.getTypeAllocSize(T));
}

static void flatten(AllocaInst &Variable) {
  auto *Count = dyn_cast<ConstantInt>(Variable.getArraySize());
  if (!Count)
    return;
  Variable.setAllocatedType(storageFor(Variable.getDataLayout(),
                                       Variable.getAllocatedType(),
                                       Count->getZExtValue()));
  Variable.setOperand(
      0, ConstantInt::get(Type::getInt32Ty(Variable.getContext()), 1));
  // SPIR-V wants variables first in their function.
  BasicBlock &Entry = Variable.getFunction()->getEntryBlock();
  Variable.moveBefore(Entry, Entry.begin());
}

static void flatten(GetElementPtrInst &GEP) {
  SmallMapVector<Value *, APInt, 4> Scaled;
  APInt Fixed(64, 0);
  if (!GEP.collectOffset(GEP.getDataLayout(), 64, Scaled, Fixed))
    return;
  IRBuilder<> B(&GEP);
  // With several steps, one on the way might be out of bounds.
  bool InBounds = GEP.isInBounds() && Scaled.size() + !Fixed.isZero() == 1;
  auto Flags = InBounds ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none();
  Value *Address = GEP.getPointerOperand();
  for (auto &[Index, Stride] : Scaled) {
    unsigned Shift = std::min(Stride.countr_zero(), 3u);
    Value *Steps = B.CreateSExtOrTrunc(Index, B.getInt64Ty());
    if (APInt Factor = Stride.ashr(Shift); !Factor.isOne())
      Steps = B.CreateMul(Steps, B.getInt(Factor), "", /*HasNUW=*/false,
                          /*HasNSW=*/GEP.isInBounds());
    Address = B.Insert(GetElementPtrInst::Create(B.getIntNTy(8 << Shift),
                                                 Address, Steps, Flags));
  }
  if (!Fixed.isZero())
    Address = B.Insert(GetElementPtrInst::Create(B.getInt8Ty(), Address,
                                                 B.getInt(Fixed), Flags));
  replaceInstruction(GEP, Address);
}

void heddle::flattenMemoryTypes(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  for (GlobalVariable &V : M.globals()) {
    // Programs read shared arrays as wider types than they declare.
    uint64_t Size = DL.getTypeAllocSize(V.getValueType());
    V.setAlignment(std::max(V.getAlign().value_or(DL.getPreferredAlign(&V)),
                            commonAlignment(Align(16), Size)));
    V.replaceInitializer(UndefValue::get(storageFor(DL, V.getValueType())));
  }
  SmallVector<AllocaInst *> Variables = collect<AllocaInst>(M);
  for (AllocaInst *Variable : reverse(Variables))
    flatten(*Variable);
  for (GetElementPtrInst *GEP : collect<GetElementPtrInst>(M))
    flatten(*GEP);
}
