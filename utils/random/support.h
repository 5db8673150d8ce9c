//===- support.h - What random programs are built from --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every function here is defined for all operands.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_RANDOM_SUPPORT_H
#define HEDDLE_UTILS_RANDOM_SUPPORT_H

#include <stdio.h>

using s8 = signed char;
using u8 = unsigned char;
using s16 = short;
using u16 = unsigned short;
using s32 = int;
using u32 = unsigned;
using s64 = long long;
using u64 = unsigned long long;
using s128 = __int128;
using u128 = unsigned __int128;

/// On GPUs with 64 lanes, two warps share a wavefront and the third is alone.
constexpr u32 Threads = 96;

#ifdef __CUDACC__
#define DEVICE __device__ inline
#define SHARED __shared__
DEVICE void pause() {}
DEVICE u32 laneId() { return threadIdx.x % 32; }
#else
#define DEVICE inline
#define SHARED static
#include "host_warp.h"
#endif

/// The unsigned type in which arithmetic on \p Size bytes wraps around.
template <int Size> struct Wrapping {
  using Type = u32;
};
template <> struct Wrapping<8> {
  using Type = u64;
};
template <> struct Wrapping<16> {
  using Type = u128;
};
template <typename T> using Unsigned = typename Wrapping<sizeof(T)>::Type;
template <typename T> constexpr u32 Bits = 8 * sizeof(T);

template <typename T> DEVICE Unsigned<T> zeroExtend(T V) {
  return Unsigned<T>(V) & ~Unsigned<T>(0) >> (Bits<Unsigned<T>> - Bits<T>);
}

#define BINARY(name, ...)                                                      \
  template <typename T> DEVICE T name(T L, T R) { return __VA_ARGS__; }
BINARY(add, Unsigned<T>(L) + R)
BINARY(sub, Unsigned<T>(L) - R)
BINARY(mul, Unsigned<T>(L) * R)
BINARY(quotient, R &&R != T(-1) ? L / R : L)
BINARY(modulo, R &&R != T(-1) ? L % R : L)
BINARY(shiftLeft, Unsigned<T>(L) << u32(R) % Bits<T>)
BINARY(shiftRight, L >> u32(R) % Bits<T>)
BINARY(rotate,
       zeroExtend(L) << u32(R) % Bits<T> | zeroExtend(L) >> -u32(R) % Bits<T>)
BINARY(least, L < R ? L : R)
BINARY(most, L > R ? L : R)
BINARY(bitAnd, L &R)
BINARY(bitOr, L | R)
BINARY(bitXor, L ^ R)
BINARY(viaFloat, s64(float(s32(L)) / float(u8(R) + 1)))
BINARY(viaDouble, s64(double(s64(L) >> 2) - double(u32(R))))
#undef BINARY

#define UNARY(name, ...)                                                       \
  template <typename T> DEVICE T name(T V) { return __VA_ARGS__; }
UNARY(negate, -Unsigned<T>(V))
UNARY(complement, ~V)
UNARY(ones, __builtin_popcountll(zeroExtend(V)))
UNARY(leadingZeros, __builtin_clzll(zeroExtend(V) | 1))
UNARY(swapBytes, __builtin_bswap32(V))
#undef UNARY

DEVICE u64 noise(u64 V) {
  V *= 0x9e3779b97f4a7c15;
  return (V ^ V >> 29) * 0xbf58476d1ce4e5b9;
}

template <typename T> DEVICE void mix(u64 &Sum, T V) {
  Sum = (Sum << 7 | Sum >> 57) + u64(V) + u64(u128(V) >> 64);
}

// A shuffle from a lane outside the mask gives anything, so these ignore it.

template <typename T> DEVICE T fromMember(u32 Mask, T V, u32 Wish) {
  return __shfl_sync(Mask, V,
                     Mask >> Wish % 32 & 1 ? Wish % 32 : __builtin_ctz(Mask));
}
template <typename T> DEVICE T ifMember(u32 Mask, u32 Lane, T V) {
  return Mask >> Lane % 32 & 1 ? V : 0;
}
template <typename T> DEVICE T fromBelow(u32 Mask, T V, u32 Delta, u32 Width) {
  return ifMember(Mask, laneId() - Delta,
                  __shfl_up_sync(Mask, V, Delta, Width));
}
template <typename T> DEVICE T fromAbove(u32 Mask, T V, u32 Delta, u32 Width) {
  return ifMember(Mask, laneId() + Delta,
                  __shfl_down_sync(Mask, V, Delta, Width));
}
template <typename T> DEVICE T fromPartner(u32 Mask, T V, u32 Flip) {
  return ifMember(Mask, laneId() ^ Flip, __shfl_xor_sync(Mask, V, Flip));
}

#ifdef __CUDACC__
template <u64 (*Function)(u32)> __global__ void kernel(u64 *Results) {
  Results[threadIdx.x] = Function(threadIdx.x);
}
#endif

template <u64 (*Function)(u32)> void run(u32 Seed) {
  u64 Results[Threads] = {}, Sum = 0;
#ifdef __CUDACC__
  u64 *Buffer;
  cudaMalloc(&Buffer, sizeof Results);
  kernel<Function><<<1, Threads>>>(Buffer);
  cudaMemcpy(Results, Buffer, sizeof Results, cudaMemcpyDeviceToHost);
  Sum = cudaFree(Buffer);
#else
  runBlock<Function>(Results);
#endif
  for (u64 Result : Results)
    Sum = Sum * 31 + Result;
  printf("%u %016llx\n", Seed, Sum);
}

#endif // HEDDLE_UTILS_RANDOM_SUPPORT_H
