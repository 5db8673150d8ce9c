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

/// \p Dot takes a register of each matrix and a sum, and gives the new sum.
template <typename Sum, typename Register = i32, typename Function>
void multiplyTiles(ptr CPointer, ptr APointer, ptr BPointer, i32 M, i32 N,
                   i32 K, Function Dot) {
  auto *C = static_cast<Sum *>(CPointer);
  const auto *A = static_cast<Register *>(APointer);
  const auto *B = static_cast<Register *>(BPointer);
  i32 Row = __heddle_lane_id() & ~3u, Column = __heddle_lane_id() % 4 * 8;

  auto AddTiles = [&](i32 Depth, i32 Quarter) {
    Register Left[2] = {readWarp(A[Depth * M], Row + Quarter)};
    if (M == 2)
      Left[1] = readWarp(A[Depth * M + 1], Row + Quarter);
#pragma unroll
    for (i32 I = 0; I < 4; ++I) {
      if (I / 2 >= N)
        continue;
      Register Right =
          readWarp(B[I / 2 * K + Depth], Column + I % 2 * 4 + Quarter);
      Sum *Sums = C + I / 2 * M * 2 + I % 2;
      Sums[0] = Dot(Left[0], Right, Sums[0]);
      if (M == 2)
        Sums[2] = Dot(Left[1], Right, Sums[2]);
    }
  };
  // This loop is unrolled only once the product is inlined into a kernel.
  for (i32 Quarter = 0; Quarter < 4; ++Quarter) {
    AddTiles(0, Quarter);
    if (K == 2)
      AddTiles(1, Quarter);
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

inline void multiplyHalves(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K) {
  multiplyTiles<f32>(C, A, B, M, N, K, [](i32 X, i32 Y, f32 Sum) {
    return dotHalves(X, Y, Sum);
  });
}

inline void multiplyBFloat16s(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K) {
  multiplyTiles<f32>(C, A, B, M, N, K, [](i32 X, i32 Y, f32 Sum) {
    return dotFloats<i16>(X, Y, Sum, widenBFloat16, widenBFloat16);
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
