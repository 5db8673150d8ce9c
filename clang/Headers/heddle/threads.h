//===- threads.h - Positions, barriers and warp functions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_THREADS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_THREADS_H

#include "../vector_types.h"
#include "operations.h"

// The compiler supplies their values.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;

__HEDDLE_DEVICE long long clock64() { return __HEDDLE_OP(clock)(); }
__HEDDLE_DEVICE void __nanosleep(unsigned __time) {
  __HEDDLE_OP(sleep)(__time);
}
__HEDDLE_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
__HEDDLE_DEVICE void __brkpt() { __builtin_trap(); }

//===----------------------------------------------------------------------===//
// Barriers; __syncthreads is built into the compiler
//===----------------------------------------------------------------------===//

__HEDDLE_DEVICE int __syncthreads_count(int __predicate) {
  return __HEDDLE_OP(barrier_count)(__predicate);
}
__HEDDLE_DEVICE int __syncthreads_and(int __predicate) {
  return __HEDDLE_OP(barrier_and)(__predicate);
}
__HEDDLE_DEVICE int __syncthreads_or(int __predicate) {
  return __HEDDLE_OP(barrier_or)(__predicate);
}
__HEDDLE_DEVICE void __barrier_sync(unsigned __id) {
  __nvvm_barrier_sync(__id);
}
__HEDDLE_DEVICE void __barrier_sync_count(unsigned __id, unsigned __threads) {
  __nvvm_barrier_sync_cnt(__id, __threads);
}
__HEDDLE_DEVICE void __syncwarp(unsigned __mask = ~0u) {
  __HEDDLE_OP(warp_barrier)(__mask);
}

//===----------------------------------------------------------------------===//
// Votes and reductions
//===----------------------------------------------------------------------===//

#define __HEDDLE_FUNCTION __HEDDLE_YIELDING __HEDDLE_DEVICE

__HEDDLE_DEVICE unsigned __activemask() { return __HEDDLE_OP(active_mask)(); }

#define __HEDDLE_DEFINE(R, name, operation)                                    \
  __HEDDLE_FUNCTION R name##_sync(unsigned __mask, int __predicate) {          \
    return __HEDDLE_OP(operation)(__mask, __predicate);                        \
  }                                                                            \
  __HEDDLE_FUNCTION R name(int __predicate) {                                  \
    return __HEDDLE_OP(operation)(__activemask(), __predicate);                \
  }
__HEDDLE_DEFINE(unsigned, __ballot, ballot)
__HEDDLE_DEFINE(int, __all, vote_all)
__HEDDLE_DEFINE(int, __any, vote_any)
#undef __HEDDLE_DEFINE

__HEDDLE_FUNCTION int __uni_sync(unsigned __mask, int __predicate) {
  return __all_sync(__mask, __predicate) | __all_sync(__mask, !__predicate);
}

#define __HEDDLE_DEFINE(T, name, operation)                                    \
  __HEDDLE_FUNCTION T __reduce_##name##_sync(unsigned __mask, T __value) {     \
    return __HEDDLE_OP(reduce_##operation)(__mask, __value);                   \
  }
__HEDDLE_DEFINE(int, add, add)
__HEDDLE_DEFINE(int, min, smin)
__HEDDLE_DEFINE(int, max, smax)
__HEDDLE_DEFINE(unsigned, add, add)
__HEDDLE_DEFINE(unsigned, min, umin)
__HEDDLE_DEFINE(unsigned, max, umax)
__HEDDLE_DEFINE(unsigned, and, and)
__HEDDLE_DEFINE(unsigned, or, or)
__HEDDLE_DEFINE(unsigned, xor, xor)
#undef __HEDDLE_DEFINE

//===----------------------------------------------------------------------===//
// Shuffles and matches
//===----------------------------------------------------------------------===//

namespace __heddle {

/// Applies one of the shuffle operations to each word of a value.
template <unsigned (*__operation)(unsigned, unsigned, unsigned, unsigned),
          class _Tp>
__HEDDLE_DEVICE _Tp __shuffle(unsigned __mask, _Tp __value, unsigned __lane,
                              unsigned __width) {
  unsigned __words[(sizeof(_Tp) + 3) / 4] = {};
  __builtin_memcpy(__words, (const void *)&__value, sizeof(_Tp));
  __words[0] = __operation(__mask, __words[0], __lane, __width);
  if (sizeof(_Tp) > 4) {
#pragma unroll
    for (unsigned __i = 1; __i < sizeof(__words) / 4; ++__i)
      __words[__i] = __operation(__mask, __words[__i], __lane, __width);
  }
  __builtin_memcpy((void *)&__value, __words, sizeof(_Tp));
  return __value;
}

} // namespace __heddle

#define __HEDDLE_SHUFFLE(T, kind, Lane)                                        \
  __HEDDLE_YIELDING __HEDDLE_DEVICE T __shfl##kind##_sync(                     \
      unsigned __mask, T __value, Lane __lane, int __width = 32) {             \
    return __heddle::__shuffle<__HEDDLE_OP(shuffle##kind)>(__mask, __value,    \
                                                           __lane, __width);   \
  }                                                                            \
  __HEDDLE_YIELDING __HEDDLE_DEVICE T __shfl##kind(T __value, Lane __lane,     \
                                                   int __width = 32) {         \
    return __heddle::__shuffle<__HEDDLE_OP(shuffle##kind)>(                    \
        __activemask(), __value, __lane, __width);                             \
  }
/// Defines all shuffles of a type.
#define __HEDDLE_SHUFFLES(T)                                                   \
  __HEDDLE_SHUFFLE(T, , int)                                                   \
  __HEDDLE_SHUFFLE(T, _up, unsigned)                                           \
  __HEDDLE_SHUFFLE(T, _down, unsigned)                                         \
  __HEDDLE_SHUFFLE(T, _xor, int)

#define __HEDDLE_DEFINE(T, type)                                               \
  __HEDDLE_SHUFFLES(T)                                                         \
  __HEDDLE_FUNCTION unsigned __match_any_sync(unsigned __mask, T __value) {    \
    return __HEDDLE_OP(match_any_##type)(                                      \
        __mask, __builtin_bit_cast(::heddle::ops::type, __value));             \
  }                                                                            \
  __HEDDLE_FUNCTION unsigned __match_all_sync(unsigned __mask, T __value,      \
                                              int *__matched) {                \
    __mask = __HEDDLE_OP(match_all_##type)(                                    \
        __mask, __builtin_bit_cast(::heddle::ops::type, __value));             \
    *__matched = __mask != 0;                                                  \
    return __mask;                                                             \
  }
__HEDDLE_DEFINE(int, i32)
__HEDDLE_DEFINE(unsigned, i32)
__HEDDLE_DEFINE(float, i32)
__HEDDLE_DEFINE(long, i64)
__HEDDLE_DEFINE(unsigned long, i64)
__HEDDLE_DEFINE(long long, i64)
__HEDDLE_DEFINE(unsigned long long, i64)
__HEDDLE_DEFINE(double, i64)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_FUNCTION

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_THREADS_H
