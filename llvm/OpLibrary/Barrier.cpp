//===- Barrier.cpp - Barriers across blocks and grids ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Library.h"

using namespace heddle;
using namespace heddle::ops;

HEDDLE_PORTABLE i1 __heddle_barrier_or(i1 Predicate) {
  return __heddle_barrier_count(Predicate) != 0;
}

HEDDLE_PORTABLE i1 __heddle_barrier_and(i1 Predicate) {
  return !__heddle_barrier_or(!Predicate);
}

HEDDLE_PORTABLE i1 __heddle_is_cooperative_launch() {
  return launchHeader().GridBarrier != nullptr;
}

HEDDLE_PORTABLE void __heddle_grid_barrier() {
  i32 *Arrivals = launchHeader().GridBarrier;
  if (!Arrivals)
    __heddle_trap();
  __heddle_barrier();
  if (linearThreadId() == 0) {
    // The first block adds the rest of 2^31, so the top bit flips with the last
    // arrival, and the counter needs no reset.
    constexpr i32 Phase = 1u << 31;
    i32 Blocks =
        __heddle_grid_dim_x() * __heddle_grid_dim_y() * __heddle_grid_dim_z();
    i32 Share = linearBlockId() == 0 ? Phase - (Blocks - 1) : 1;
    i32 Before = __heddle_atomic_add_i32(Arrivals, Share, Release, DeviceScope);
    while (
        !((__heddle_atomic_load_i32(Arrivals, Acquire, DeviceScope) ^ Before) &
          Phase))
      __heddle_sleep(0);
  }
  __heddle_barrier();
}
