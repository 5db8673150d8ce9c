//===- Spans.h - Code in which lanes wait for each other ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_SPANS_H
#define HEDDLE_TARGET_AMDGPU_SPANS_H

#include "Target/Divergence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

namespace heddle::amdgpu {

using BlockSet = llvm::SetVector<llvm::BasicBlock *>;

/// Finds the stretches of a function in which a wavefront must not hold some
/// lanes back until the others have finished a branch or a loop.
class SpanFinder {
public:
  /// \p Barriers counts those in each block that has any. Each loop of \p F has
  /// one latch.
  SpanFinder(llvm::Function &F, const llvm::LoopInfo &Loops,
             llvm::DenseMap<llvm::BasicBlock *, unsigned> Barriers);

  /// Covers the code in which lanes that have parted may arrive at different
  /// barriers, or in which some must finish before the others arrive.
  void coverBarriers(const Divergence &Lanes);

  /// Covers \p Waiting and those of \p Releases that it may be waiting for. No
  /// block holds both a barrier and a release.
  void coverWait(const llvm::Loop &Waiting, const BlockSet &Releases);

  /// Whether a barrier may come after the end of \p BB.
  bool hasBarrierAfter(llvm::BasicBlock *BB) const;

  /// The spans, which do not overlap.
  llvm::SmallVector<BlockSet> spans();

private:
  void orderBlocks(llvm::Function &F);
  BlockSet followLanes(llvm::BasicBlock *Branch);
  void cover(llvm::ArrayRef<llvm::BasicBlock *> Blocks);

  unsigned endOf(const llvm::Loop &L) const {
    return Positions.at(L.getHeader()) + L.getNumBlocks();
  }

  const llvm::LoopInfo &Loops;
  llvm::DenseMap<llvm::BasicBlock *, unsigned> Barriers;
  /// The blocks that hold a barrier or lead to one.
  BlockSet Arriving;
  llvm::SmallVector<llvm::BasicBlock *> Order;
  llvm::DenseMap<llvm::BasicBlock *, unsigned> Positions;
  /// Each is a first position and the one past the last.
  llvm::SmallVector<std::pair<unsigned, unsigned>> Ranges;
};

/// Where a lane lets the others of its wavefront run.
struct Pause {
  enum Reason {
    /// It goes round a waiting loop.
    Spinning,
    /// It needs the other lanes of a mask, for a warp operation.
    Gathering,
    /// The instruction is a barrier, which the wavefront executes once for all.
    AtBarrier
  } Why;
  /// What the lane executes next.
  llvm::Instruction *Before;
  llvm::Value *Mask = nullptr;
};

/// Makes each of \p Spans a loop in which every lane runs up to its next pause.
/// Pauses outside the spans have no effect.
void runInRounds(llvm::Function &F, llvm::MutableArrayRef<BlockSet> Spans,
                 llvm::ArrayRef<Pause> Pauses);

} // namespace heddle::amdgpu

#endif // HEDDLE_TARGET_AMDGPU_SPANS_H
