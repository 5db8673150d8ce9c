//===- Warp.cpp - Warp operations over ballot and readLane ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Warp.h"
#include "OpLibrary/Shuffle.h"

using namespace heddle;
using namespace heddle::ops;

HEDDLE_PORTABLE i1 __heddle_vote_any(i32 Mask, i1 Predicate) {
  return __heddle_ballot(Mask, Predicate) != 0;
}

HEDDLE_PORTABLE i1 __heddle_vote_all(i32 Mask, i1 Predicate) {
  return !__heddle_vote_any(Mask, !Predicate);
}

HEDDLE_PORTABLE i32 __heddle_shuffle(i32 Mask, i32 Value, i32 Lane, i32 Width) {
  return readLane(Mask, Value, laneAt(Lane, Width));
}

HEDDLE_PORTABLE i32 __heddle_shuffle_up(i32 Mask, i32 Value, i32 Delta,
                                        i32 Width) {
  return readLane(Mask, Value, laneBelow(Delta, Width));
}

HEDDLE_PORTABLE i32 __heddle_shuffle_down(i32 Mask, i32 Value, i32 Delta,
                                          i32 Width) {
  return readLane(Mask, Value, laneAbove(Delta, Width));
}

HEDDLE_PORTABLE i32 __heddle_shuffle_xor(i32 Mask, i32 Value, i32 Bits,
                                         i32 Width) {
  return readLane(Mask, Value, laneByXor(Bits, Width));
}

//===----------------------------------------------------------------------===//
// Matches and reductions
//===----------------------------------------------------------------------===//

HEDDLE_PORTABLE i32 __heddle_match_any_i32(i32 Mask, i32 Value) {
  // Each turn settles the lanes that have the first unsettled lane's value.
  i32 Equal = 0;
  for (i32 Left = presentLanes(Mask); Left;) {
    bool IsSame = Value == readLane(Mask, Value, __builtin_ctz(Left));
    i32 Group = __heddle_ballot(Mask, IsSame);
    Equal = IsSame ? Group : Equal;
    Left &= ~Group;
  }
  return Equal;
}

HEDDLE_PORTABLE i32 __heddle_match_any_i64(i32 Mask, i64 Value) {
  i32 Low = __heddle_match_any_i32(Mask, Value);
  return Low & __heddle_match_any_i32(Mask, Value >> 32);
}

HEDDLE_PORTABLE i32 __heddle_match_all_i32(i32 Mask, i32 Value) {
  i32 First = readLane(Mask, Value, __builtin_ctz(presentLanes(Mask)));
  return __heddle_vote_all(Mask, Value == First) ? Mask : 0;
}

HEDDLE_PORTABLE i32 __heddle_match_all_i64(i32 Mask, i64 Value) {
  i32 Low = __heddle_match_all_i32(Mask, Value);
  return Low & __heddle_match_all_i32(Mask, Value >> 32);
}

#define REDUCTION(name, combination)                                           \
  HEDDLE_PORTABLE i32 __heddle_reduce_##name(i32 Mask, i32 Value) {            \
    return reduce(Mask, Value, [](i32 X, i32 Y) { return combination; });      \
  }
REDUCTION(add, X + Y)
REDUCTION(smin, __heddle_smin_i32(X, Y))
REDUCTION(smax, __heddle_smax_i32(X, Y))
REDUCTION(umin, __heddle_umin_i32(X, Y))
REDUCTION(umax, __heddle_umax_i32(X, Y))
REDUCTION(and, (X & Y))
REDUCTION(or, X | Y)
REDUCTION(xor, X ^ Y)
