//===- Matrix.cpp - Matrix operations across a warp -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Matrix.h"

namespace heddle::ops {

[[gnu::weak]] void readLanes(i32 Value, i32 First, i32 Count, i32 *Values) {
#pragma unroll
  for (i32 I = 0; I < Count; ++I)
    Values[I] = readWarp(Value, First + I);
}

HEDDLE_PORTABLE void __heddle_mma_f16(ptr C, ptr A, ptr B, i32 M, i32 N,
                                      i32 K) {
  multiplyHalves(C, A, B, M, N, K);
}

HEDDLE_PORTABLE void __heddle_mma_bf16(ptr C, ptr A, ptr B, i32 M, i32 N,
                                       i32 K) {
  multiplyBFloat16s(C, A, B, M, N, K);
}

HEDDLE_PORTABLE void __heddle_mma_tf32(ptr C, ptr A, ptr B, i32 M, i32 N,
                                       i32 K) {
  multiplyTensorFloats(C, A, B, M, N, K);
}

HEDDLE_PORTABLE void __heddle_mma_f64(ptr C, ptr A, ptr B, i32 M, i32 N,
                                      i32 K) {
  multiplyDoubles(C, A, B, M, N, K);
}

HEDDLE_PORTABLE void __heddle_mma_f8(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K,
                                     i1 E5M2InA, i1 E5M2InB) {
  auto Widen = [](i1 IsE5M2) {
    return [=](i8 Bits) {
      return IsE5M2 ? __heddle_from_e5m2(Bits) : __heddle_from_e4m3(Bits);
    };
  };
  multiplyTiles<f32>(C, A, B, M, N, K, [=](i32 X, i32 Y, f32 Sum) {
    return dotFloats<i8>(X, Y, Sum, Widen(E5M2InA), Widen(E5M2InB));
  });
}

HEDDLE_PORTABLE void __heddle_mma_i8(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K,
                                     i1 SignedA, i1 SignedB) {
  multiplyBytes(C, A, B, M, N, K, SignedA, SignedB);
}

HEDDLE_PORTABLE void __heddle_mma_i4(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K,
                                     i1 SignedA, i1 SignedB) {
  multiplyTiles<i32>(C, A, B, M, N, K, [=](i32 X, i32 Y, i32 Sum) {
    return dotFields<4>(X, Y, Sum, SignedA, SignedB);
  });
}

HEDDLE_PORTABLE void __heddle_mma_b1(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K,
                                     i1 IsXor) {
  multiplyTiles<i32>(C, A, B, M, N, K, [=](i32 X, i32 Y, i32 Sum) {
    return Sum + __builtin_popcount(IsXor ? X ^ Y : X & Y);
  });
}

HEDDLE_PORTABLE void __heddle_mma_m8n8k4_f16(ptr C, ptr A, ptr B,
                                             i1 ColumnMajorA, i1 RowMajorB) {
  // Quads q and q + 4 make one product, each holding four of the eight rows of
  // `a` and columns of `b`: one in each lane, or else one element in each.
  i32 Lane = __heddle_lane_id();
  auto ReadLine = [&](ptr Registers, i32 Line, i1 IsSpread) {
    i64 Own = static_cast<i32 *>(Registers)[0] |
              i64(static_cast<i32 *>(Registers)[1]) << 32;
    i32 Quad = (Lane & 12) | Line / 4 * 16;
    if (!IsSpread)
      return readWarp(Own, Quad + Line % 4);
    i64 Elements = 0;
    for (i32 K = 0; K < 4; ++K)
      Elements |= i64(i16(readWarp(Own, Quad + K) >> Line % 4 * 16)) << 16 * K;
    return Elements;
  };
  for (i32 I = 0; I < 8; ++I) {
    i64 Row = ReadLine(A, (Lane & 1) + (I & 2) + Lane / 16 * 4, ColumnMajorA);
    i64 Column = ReadLine(B, (I & 5) + (Lane & 2), RowMajorB);
    f32 &Sum = static_cast<f32 *>(C)[I];
    Sum = dotHalves(Row >> 32, Column >> 32, dotHalves(Row, Column, Sum));
  }
}

HEDDLE_PORTABLE i32 __heddle_load_matrix(i32 RowAddress, i32 Matrix,
                                         i1 Transpose) {
  i32 Quad = __heddle_lane_id() / 4, Place = __heddle_lane_id() % 4;
  auto Row = [&](i32 Index) {
    return __heddle_shared_pointer(readWarp(RowAddress, 8 * Matrix + Index));
  };
  // The instruction is one access by the whole warp.
  __heddle_warp_barrier(~0u);
  i32 Result = Transpose
                   ? static_cast<i16 *>(Row(2 * Place))[Quad] |
                         i32(static_cast<i16 *>(Row(2 * Place + 1))[Quad]) << 16
                   : static_cast<i32 *>(Row(Quad))[Place];
  __heddle_warp_barrier(~0u);
  return Result;
}

HEDDLE_PORTABLE i32 __heddle_transpose_matrix(i32 Value) {
  i32 Quad = __heddle_lane_id() / 4, Place = __heddle_lane_id() % 4;
  i32 Source = 8 * Place + Quad / 2;
  return __heddle_permute_bytes(readWarp(Value, Source),
                                readWarp(Value, Source + 4),
                                Quad % 2 ? 0x7632 : 0x5410);
}

} // namespace heddle::ops
