//===- Tiles.h - The steps of a matrix product, in IR ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The library wraps each matrix instruction in conversions from and to NVIDIA's
// layout (see Library/Tiles.h), which cost more than the instruction. While
// they are still calls, these passes remove what they can of them.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_TILES_H
#define HEDDLE_TARGET_AMDGPU_TILES_H

#include "llvm/IR/IRBuilder.h"

namespace heddle::amdgpu {

inline constexpr llvm::StringLiteral StepPrefix = "heddle_tile_";
inline constexpr unsigned TileSize = 4;

/// A lane's registers of a tile, without their casts.
using Elements = std::array<llvm::Value *, TileSize>;

llvm::Value *withoutCasts(llvm::Value *V);

/// Those of \p Vector. One that is not known is null.
Elements elementsOf(llvm::Value *Vector);

/// \p V, if it is a call of the step \p Name.
llvm::CallInst *asStep(llvm::Value *V, llvm::StringRef Name);

llvm::SmallVector<llvm::CallInst *> findSteps(llvm::Function &F,
                                              llvm::StringRef Name);

llvm::CallInst *callStep(llvm::IRBuilderBase &B, llvm::StringRef Name,
                         llvm::ArrayRef<llvm::Value *> Args);

/// The conversion from the native layout that gave exactly \p Values, if any.
llvm::CallInst *conversionBehind(const Elements &Values);

/// Whether \p Values are the loads of a tile of sums.
bool areSumLoads(const Elements &Values);

/// If they are, loads that tile natively beside them.
llvm::Value *loadSumsNatively(const Elements &Values);

/// Keeps sums native from one product to the next, also round loops.
void keepSumsNative(llvm::Function &F);

/// Loads factors, and stores sums, in the native layout.
void foldLayoutsIntoAccesses(llvm::Function &F);

} // namespace heddle::amdgpu

#endif // HEDDLE_TARGET_AMDGPU_TILES_H
