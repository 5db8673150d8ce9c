//===- AMDGPU.h - The steps of AMDGPU lowering ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_AMDGPU_H
#define HEDDLE_TARGET_AMDGPU_AMDGPU_H

#include "llvm/IR/Module.h"

namespace heddle::amdgpu {

/// Gives atomics AMDGPU's scopes, and the hardware's own instruction wherever
/// that is known to be right.
void lowerAtomics(llvm::Module &M);

/// Has the hardware saturate conversions to integers.
void lowerConversions(llvm::Module &M);

/// Keeps instruction selection from changing the sign of a zero.
void keepSignedZeros(llvm::Module &M);

/// Has each function with a waiting loop inlined, so that restructureSpinLoops
/// sees the loop together with the release that ends it.
void inlineSpinLoops(llvm::Module &M);

/// Keeps lanes that wait in a loop from holding up the lanes they wait for.
void restructureSpinLoops(llvm::Function &F);

/// With the library linked in: removes the changes of layout between one matrix
/// product and the next.
void keepMatrixSumsNative(llvm::Module &M);

/// Declares the context, which here is the address of the launch header.
llvm::Function *declareContext(llvm::Module &M);

} // namespace heddle::amdgpu

#endif // HEDDLE_TARGET_AMDGPU_AMDGPU_H
