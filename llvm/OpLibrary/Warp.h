//===- Warp.h - Reductions over a warp ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_WARP_H
#define HEDDLE_OPLIBRARY_WARP_H

#include "OpLibrary/Library.h"

namespace heddle::ops {

/// The lanes of \p Mask that have not exited.
inline i32 presentLanes(i32 Mask) { return __heddle_ballot(Mask, true); }

template <typename Function> i32 reduce(i32 Mask, i32 Value, Function Combine) {
  i32 Lanes = presentLanes(Mask);
  if (Lanes == ~0u) {
    // After two steps each four lanes agree, so 7 does as well as 4, and more
    // GPUs have an instruction for it.
    static constexpr i32 Steps[] = {1, 2, 7, 8, 16};
#pragma unroll
    for (i32 Bits : Steps)
      Value = Combine(Value, __heddle_shuffle_xor(Mask, Value, Bits, 32));
    return Value;
  }
  i32 Result = readLane(Mask, Value, __builtin_ctz(Lanes));
  while (Lanes &= Lanes - 1)
    Result = Combine(Result, readLane(Mask, Value, __builtin_ctz(Lanes)));
  return Result;
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_WARP_H
