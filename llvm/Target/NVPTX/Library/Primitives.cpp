//===- Primitives.cpp - Threads, memory and warps in PTX ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Hardware.h"
#include "OpLibrary/Warp.h"

using namespace heddle;
using namespace heddle::ops;

#define SHARED __attribute__((address_space(3)))

[[gnu::const]] const abi::LaunchHeader *context() asm("heddle_context");

const abi::LaunchHeader &ops::launchHeader() { return *context(); }

#define REGISTER(name, special)                                                \
  HEDDLE_OVERRIDE i32 __heddle_##name() {                                      \
    return __nvvm_read_ptx_sreg_##special();                                   \
  }
#define VECTOR(name, special)                                                  \
  REGISTER(name##_x, special##_x)                                              \
  REGISTER(name##_y, special##_y)                                              \
  REGISTER(name##_z, special##_z)
VECTOR(thread_id, tid)
VECTOR(block_id, ctaid)
VECTOR(block_dim, ntid)
VECTOR(grid_dim, nctaid)
REGISTER(lane_id, laneid)

// The hardware's numbers may have gaps.
HEDDLE_OVERRIDE i32 __heddle_multiprocessor_id() {
  return __nvvm_read_ptx_sreg_smid() % __heddle_multiprocessor_count();
}

//===----------------------------------------------------------------------===//
// Memory, time and control
//===----------------------------------------------------------------------===//

HEDDLE_OVERRIDE i32 __heddle_shared_address(ptr Pointer) {
  return (i32)(i64)(SHARED char *)Pointer;
}
HEDDLE_OVERRIDE ptr __heddle_shared_pointer(i32 Address) {
  return (ptr)(SHARED char *)(i64)Address;
}
HEDDLE_OVERRIDE i1 __heddle_is_shared(ptr Pointer) {
  return __nvvm_isspacep_shared(Pointer);
}
HEDDLE_OVERRIDE i1 __heddle_is_local(ptr Pointer) {
  return __nvvm_isspacep_local(Pointer);
}

HEDDLE_OVERRIDE i64 __heddle_clock() { return __nvvm_read_ptx_sreg_clock64(); }
HEDDLE_OVERRIDE i64 __heddle_timer() {
  return __nvvm_read_ptx_sreg_globaltimer();
}

HEDDLE_OVERRIDE void __heddle_sleep(i32 Nanoseconds) {
  asm volatile("nanosleep.u32 %0;" ::"r"(Nanoseconds) : "memory");
}

// PTX's own trap would ruin the context, and with it the message.
void ops::abortThread() {
  __nvvm_exit();
  __builtin_unreachable();
}

//===----------------------------------------------------------------------===//
// Barriers and warps
//===----------------------------------------------------------------------===//

HEDDLE_OVERRIDE void __heddle_barrier() { __syncthreads(); }
HEDDLE_OVERRIDE i32 __heddle_barrier_count(i1 Predicate) {
  return __nvvm_bar0_popc(Predicate);
}
HEDDLE_OVERRIDE i1 __heddle_barrier_and(i1 Predicate) {
  return __nvvm_bar0_and(Predicate);
}
HEDDLE_OVERRIDE i1 __heddle_barrier_or(i1 Predicate) {
  return __nvvm_bar0_or(Predicate);
}

HEDDLE_OVERRIDE void __heddle_warp_barrier(i32 Mask) {
  __nvvm_bar_warp_sync(Mask);
}
HEDDLE_OVERRIDE i32 __heddle_active_mask() { return __nvvm_activemask(); }
HEDDLE_OVERRIDE i32 __heddle_ballot(i32 Mask, i1 Predicate) {
  return __nvvm_vote_ballot_sync(Mask, Predicate);
}
HEDDLE_OVERRIDE i1 __heddle_vote_all(i32 Mask, i1 Predicate) {
  return __nvvm_vote_all_sync(Mask, Predicate);
}
HEDDLE_OVERRIDE i1 __heddle_vote_any(i32 Mask, i1 Predicate) {
  return __nvvm_vote_any_sync(Mask, Predicate);
}

// The last operand holds the bits that number a segment, and the farthest lane.
#define SHUFFLE(name, mode, farthest)                                          \
  HEDDLE_OVERRIDE i32 __heddle_##name(i32 Mask, i32 Value, i32 Lane,           \
                                      i32 Width) {                             \
    return __nvvm_shfl_sync_##mode##_i32(                                      \
        Mask, Value, Lane, (abi::WarpSize - Width) << 8 | farthest);           \
  }
SHUFFLE(shuffle, idx, 31)
SHUFFLE(shuffle_up, up, 0)
SHUFFLE(shuffle_down, down, 31)
SHUFFLE(shuffle_xor, bfly, 31)

i32 ops::readLane(i32 Mask, i32 Value, i32 Source) {
  return __heddle_shuffle(Mask, Value, Source, abi::WarpSize);
}

#define MATCH(T)                                                               \
  HEDDLE_OVERRIDE i32 __heddle_match_any_##T(i32 Mask, T Value) {              \
    return __nvvm_match_any_sync_##T(Mask, Value);                             \
  }                                                                            \
  HEDDLE_OVERRIDE i32 __heddle_match_all_##T(i32 Mask, T Value) {              \
    int AllEqual;                                                              \
    __nvvm_match_all_sync_##T##p(Mask, Value, &AllEqual);                      \
    return AllEqual ? Mask : 0;                                                \
  }
MATCH(i32)
MATCH(i64)

#define REDUCTION(name, instruction, combination)                              \
  HEDDLE_OVERRIDE i32 __heddle_reduce_##name(i32 Mask, i32 Value) {            \
    if (Capability >= 80)                                                      \
      return __nvvm_redux_sync_##instruction(Value, Mask);                     \
    return reduce(Mask, Value, [](i32 X, i32 Y) { return combination; });      \
  }
REDUCTION(add, add, X + Y)
REDUCTION(smin, min, __heddle_smin_i32(X, Y))
REDUCTION(smax, max, __heddle_smax_i32(X, Y))
REDUCTION(umin, umin, __heddle_umin_i32(X, Y))
REDUCTION(umax, umax, __heddle_umax_i32(X, Y))
REDUCTION(and, and, (X & Y))
REDUCTION(or, or, X | Y)
REDUCTION(xor, xor, X ^ Y)
