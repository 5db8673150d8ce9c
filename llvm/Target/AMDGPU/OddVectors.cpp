//===- OddVectors.cpp - Keeps vectors' lengths even -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A small local array becomes a vector in registers. LLVM 22 cannot select some
// code on vectors of narrow elements whose length is no power of two.
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"

using namespace llvm;
using namespace heddle;

void amdgpu::padSmallArrays(Module &M) {
  // Larger arrays stay in memory.
  constexpr uint64_t MaxVectorBytes = 128;
  const DataLayout &DL = M.getDataLayout();
  for (AllocaInst *Variable : collect<AllocaInst>(M)) {
    auto *T = dyn_cast<ArrayType>(Variable->getAllocatedType());
    if (T && DL.getTypeAllocSize(T->getElementType()) < 4 &&
        DL.getTypeAllocSize(T) <= MaxVectorBytes)
      Variable->setAllocatedType(
          ArrayType::get(T->getElementType(), bit_ceil(T->getNumElements())));
  }
}
