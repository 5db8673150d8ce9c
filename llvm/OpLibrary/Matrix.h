//===- Matrix.h - Matrix products by shuffles -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The products that a target can fall back on. Matrix.def gives the layout.
// Lane 4 * g + t sums row g of `a` with columns 2 * t and 2 * t + 1 of `b`, so
// it reads the four lanes of its own quad, and those of two other quads.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_MATRIX_H
#define HEDDLE_OPLIBRARY_MATRIX_H

#include "OpLibrary/Bytes.h"
#include "OpLibrary/Float.h"

namespace heddle::ops {

template <typename Register> Register readWarp(Register Value, i32 Lane) {
  i64 Bits = readLane(~0u, i32(Value), Lane);
  if constexpr (sizeof(Register) == 8)
    Bits |= i64(readLane(~0u, Value >> 32, Lane)) << 32;
  return Bits;
}

/// Reads \p Value of \p Count consecutive lanes. A target may override this.
void readLanes(i32 Value, i32 First, i32 Count, i32 *Values);

template <int Count>
[[gnu::always_inline]] void readLanes(i32 Value, i32 First,
                                      i32 (&Values)[Count]) {
  readLanes(Value, First, Count, Values);
}

template <int Count>
void readLanes(i64 Value, i32 First, i64 (&Values)[Count]) {
  i32 Low[Count], High[Count];
  readLanes(i32(Value), First, Low);
  readLanes(i32(Value >> 32), First, High);
#pragma unroll
  for (int I = 0; I < Count; ++I)
    Values[I] = i64(High[I]) << 32 | Low[I];
}

/// \p Dot takes a register of each matrix and a sum, and gives the new sum. The
/// loops are unrolled in the kernel, where their counts are known.
template <typename Sum, typename Register = i32, typename Function>
[[gnu::always_inline]] void multiplyTiles(ptr C, ptr A, ptr B, i32 M, i32 N,
                                          i32 K, Function Dot) {
  i32 Lane = __heddle_lane_id();
#pragma unroll
  for (i32 Depth = 0; Depth < K; ++Depth) {
    Register Rows[2][4], Columns[8];
#pragma unroll
    for (i32 I = 0; I < M; ++I)
      readLanes(static_cast<Register *>(A)[Depth * M + I], Lane & ~3u, Rows[I]);
#pragma unroll
    for (i32 J = 0; J < N; ++J) {
      readLanes(static_cast<Register *>(B)[J * K + Depth], Lane % 4 * 8,
                Columns);
      Sum *Sums = static_cast<Sum *>(C) + J * M * 2;
#pragma unroll
      for (i32 I = 0; I < M * 8; ++I)
        Sums[I / 4] = Dot(Rows[I / 8][I % 4], Columns[I % 8], Sums[I / 4]);
    }
  }
}

/// Adds to \p Sum the products of the fields of two words, made floats by the
/// two functions.
template <typename Field, typename WidenA, typename WidenB>
f32 dotFloats(i32 A, i32 B, f32 Sum, WidenA ValueA, WidenB ValueB) {
#pragma unroll
  for (i32 Shift = 0; Shift < 32; Shift += 8 * sizeof(Field))
    Sum = __heddle_fmuladd_f32(ValueA(Field(A >> Shift)),
                               ValueB(Field(B >> Shift)), Sum);
  return Sum;
}

inline f32 dotHalves(i32 A, i32 B, f32 Sum) {
  return dotFloats<i16>(A, B, Sum, bitCast<f16, i16>, bitCast<f16, i16>);
}

inline f32 dotBFloat16s(i32 A, i32 B, f32 Sum) {
  return dotFloats<i16>(A, B, Sum, widenBFloat16, widenBFloat16);
}

inline void multiplyHalves(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K) {
  multiplyTiles<f32>(C, A, B, M, N, K, dotHalves);
}

inline void multiplyBFloat16s(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K) {
  multiplyTiles<f32>(C, A, B, M, N, K, dotBFloat16s);
}

inline f32 widenTensorFloat(i32 Bits) { return bitCast<f32>(Bits & ~0x1fffu); }

inline void multiplyTensorFloats(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K) {
  multiplyTiles<f32>(C, A, B, M, N, K, [](i32 X, i32 Y, f32 Sum) {
    return dotFloats<i32>(X, Y, Sum, widenTensorFloat, widenTensorFloat);
  });
}

inline void multiplyDoubles(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K) {
  multiplyTiles<f64, i64>(C, A, B, M, N, K, [](i64 X, i64 Y, f64 Sum) {
    return fma(bitCast<f64>(X), bitCast<f64>(Y), Sum);
  });
}

inline void multiplyBytes(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K, i1 SignedA,
                          i1 SignedB) {
  multiplyTiles<i32>(C, A, B, M, N, K, [=](i32 X, i32 Y, i32 Sum) {
    return __heddle_dot4(X, Y, Sum, SignedA, SignedB);
  });
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_MATRIX_H
