//===- Shuffle.h - Which lane a shuffle reads -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A width splits the warp into segments; a lane whose source lies outside its
// segment keeps its own value. As in PTX, only five bits of an operand count.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_SHUFFLE_H
#define HEDDLE_OPLIBRARY_SHUFFLE_H

#include "OpLibrary/Library.h"

namespace heddle::ops {

/// The bits of a lane's id that number its segment.
inline i32 segmentBits(i32 Width) { return (abi::WarpSize - Width) & 31; }

inline i32 firstOfSegment(i32 Width) {
  return __heddle_lane_id() & segmentBits(Width);
}

inline i32 lastOfSegment(i32 Width) {
  return __heddle_lane_id() | (~segmentBits(Width) & 31);
}

inline i32 laneAt(i32 Index, i32 Width) {
  return firstOfSegment(Width) | (Index & 31 & ~segmentBits(Width));
}

inline i32 laneBelow(i32 Delta, i32 Width) {
  int Self = __heddle_lane_id(), Source = Self - int(Delta & 31);
  return Source >= int(firstOfSegment(Width)) ? Source : Self;
}

inline i32 laneAbove(i32 Delta, i32 Width) {
  i32 Self = __heddle_lane_id(), Source = Self + (Delta & 31);
  return Source <= lastOfSegment(Width) ? Source : Self;
}

/// This one may lie in an earlier segment.
inline i32 laneByXor(i32 Bits, i32 Width) {
  i32 Self = __heddle_lane_id(), Source = Self ^ (Bits & 31);
  return Source <= lastOfSegment(Width) ? Source : Self;
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_SHUFFLE_H
