//===- Library.h - What operations are written with -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The operation library is compiled to bitcode once for each target family,
// from the files in this folder and those in the target's Library folder. The
// latter supply the primitives below, and may override any operation.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_LIBRARY_H
#define HEDDLE_OPLIBRARY_LIBRARY_H

#include "ABI/Launch.h"
#include "ABI/OperationDeclarations.h"

/// Starts the portable definition of an operation.
#define HEDDLE_PORTABLE extern "C" __attribute__((weak))
/// Starts a target's own definition of an operation.
#define HEDDLE_OVERRIDE extern "C"

namespace heddle::ops {

// Each target defines the thread and block ids, the time operations, barrier,
// active_mask, warp_barrier, ballot and the shared memory operations, and
// these:

const abi::LaunchHeader &launchHeader();

/// The \p Value of lane \p Source, which is below 32, of the calling warp.
i32 readLane(i32 Mask, i32 Value, i32 Source);

/// Ends the calling thread, and perhaps others of its launch, which has failed.
[[noreturn]] void abortThread();

// Shorthands.

inline i32 linearThreadId() {
  return __heddle_thread_id_x() +
         __heddle_block_dim_x() *
             (__heddle_thread_id_y() +
              __heddle_block_dim_y() * __heddle_thread_id_z());
}

inline i64 linearBlockId() {
  return __heddle_block_id_x() +
         i64(__heddle_grid_dim_x()) *
             (__heddle_block_id_y() +
              __heddle_grid_dim_y() * __heddle_block_id_z());
}

/// barrier_count, for a target that gives it a word of shared memory.
inline i32 countAtBarrier(i32 &Tally, i1 Predicate) {
  // Any thread may have exited, so none can be picked to do the clearing.
  Tally = 0;
  __heddle_barrier();
  if (Predicate)
    __heddle_atomic_add_i32(&Tally, 1, Relaxed, BlockScope);
  __heddle_barrier();
  i32 Count = Tally;
  __heddle_barrier();
  return Count;
}

template <typename To, typename From> To bitCast(From Value) {
  return __builtin_bit_cast(To, Value);
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_LIBRARY_H
