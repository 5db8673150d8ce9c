//===- Subset.h - The LLVM IR that portable SPIR-V may hold ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The SPIR-V translator is right only for part of LLVM IR. docs/portable-ir.md
// describes the frozen subset that Heddle keeps to.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_SUBSET_H
#define HEDDLE_PORTABLE_SUBSET_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace heddle {

/// NVPTX, SPIR and AMDGPU all give shared memory this address space.
inline constexpr unsigned SharedSpace = 3;

/// Whether values of type \p T may exist.
inline bool isPortableType(const llvm::Type *T) {
  if (const auto *Int = llvm::dyn_cast<llvm::IntegerType>(T))
    return llvm::is_contained({1u, 8u, 16u, 32u, 64u}, Int->getBitWidth());
  return T->isPointerTy() || T->isHalfTy() || T->isFloatTy() ||
         T->isDoubleTy() || T->isVoidTy() || T->isLabelTy();
}

/// Checks that \p M is inside the subset. For a module fresh from the
/// legaliser, the errors are those constructs of the program that Heddle cannot
/// compile.
llvm::Error verifySubset(const llvm::Module &M);

// A structure, an array and a vector, seen alike.

inline unsigned elementCount(llvm::Type *T) {
  if (auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(T))
    return Vector->getNumElements();
  return T->isStructTy() ? T->getStructNumElements() : T->getArrayNumElements();
}

inline llvm::Type *elementType(llvm::Type *T, unsigned Index) {
  return T->getContainedType(T->isStructTy() ? Index : 0);
}

inline uint64_t elementOffset(const llvm::DataLayout &DL, llvm::Type *T,
                              unsigned Index) {
  if (auto *Struct = llvm::dyn_cast<llvm::StructType>(T))
    return DL.getStructLayout(Struct)->getElementOffset(Index);
  return Index * DL.getTypeAllocSize(elementType(T, Index));
}

} // namespace heddle

#endif // HEDDLE_PORTABLE_SUBSET_H
