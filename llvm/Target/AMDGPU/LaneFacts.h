//===- LaneFacts.h - What holds in which lanes of a warp ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_LANEFACTS_H
#define HEDDLE_TARGET_AMDGPU_LANEFACTS_H

#include "llvm/IR/Dominators.h"
#include "llvm/Support/KnownBits.h"

namespace heddle::amdgpu {

/// A bit for each lane of a warp.
using LaneMask = uint32_t;
inline constexpr LaneMask AllLanes = ~LaneMask();

/// Evaluates conditions on the thread's position, such as
/// `threadIdx.x % 32 == 0`, in each lane. The operations must be calls still.
class LaneFacts {
public:
  /// \p RowsAreWarps is the assumption that blockDim.x is a multiple of 32.
  /// Without it, threadIdx.x says nothing about the lane.
  LaneFacts(const llvm::DominatorTree &DT, bool RowsAreWarps);

  /// The lanes in which \p Condition may have the value \p Outcome.
  LaneMask mayBe(llvm::Value *Condition, bool Outcome);

  /// The lanes that may execute \p BB.
  LaneMask mayReach(const llvm::BasicBlock *BB) const {
    return Reaching.lookup(BB);
  }

private:
  llvm::KnownBits evaluate(llvm::Value *V, unsigned Lane, unsigned Depth) const;

  bool RowsAreWarps;
  llvm::DenseMap<llvm::Value *, std::array<LaneMask, 2>> Outcomes;
  llvm::DenseMap<const llvm::BasicBlock *, LaneMask> Reaching;
};

} // namespace heddle::amdgpu

#endif // HEDDLE_TARGET_AMDGPU_LANEFACTS_H
