//===- Matrix.cpp - Matrix operations on NVIDIA's GPUs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The operations have PTX's own layout, so their tiles go straight into its
// instructions. Instructions.cpp says from which generation on.
//
//===----------------------------------------------------------------------===//

#include "Hardware.h"

using namespace heddle::ops;

#define MULTIPLY(shape, types, operands, ...)                                  \
  asm volatile("mma.sync.aligned." #shape "." types " " operands ";"           \
               : __VA_ARGS__)

/// Calls \p Multiply with the sums and operands of each tile of the product.
template <typename Sum, typename Register, typename Function>
[[gnu::always_inline]] static inline void
forEachTile(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K, Function Multiply) {
#pragma unroll
  for (i32 I = 0; I != 8; ++I)
    if (i32 Row = I & 1, Column = I >> 1 & 1, Step = I >> 2;
        Row < M && Column < N && Step < K)
      Multiply(static_cast<Sum *>(C) + 2 * (Column * M + Row),
               static_cast<Register *>(A)[Step * M + Row],
               static_cast<Register *>(B)[Column * K + Step]);
}

#define TILE(r, s, shape, types)                                               \
  MULTIPLY(shape, "row.col." types, "{%0,%1}, {%2}, {%3}, {%0,%1}",            \
           "+" r(C[0]), "+" r(C[1]) : s(A), s(B))

/// The same for each column of two tiles. Where there is one, zeros fill in.
template <typename Sum, typename Function>
[[gnu::always_inline]] static inline void
forEachColumn(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K, Function Multiply) {
  i32 Left[4];
#pragma unroll
  for (i32 I = 0; I != 4; ++I)
    Left[I] =
        I % 2 < M && I / 2 < K ? static_cast<i32 *>(A)[I / 2 * M + I % 2] : 0;
#pragma unroll
  for (i32 Column = 0; Column != 2; ++Column)
    if (Column < N) {
      Sum *Sums = static_cast<Sum *>(C) + 2 * M * Column, Unused[2] = {};
      Multiply(Sums, M == 2 ? Sums + 2 : Unused, Left,
               static_cast<i32 *>(B) + Column * K);
    }
}

#define SUMS(r) "+" r(Top[0]), "+" r(Top[1]), "+" r(Bottom[0]), "+" r(Bottom[1])
#define SHALLOW(r, shape, types, step)                                         \
  MULTIPLY(shape, "row.col." types,                                            \
           "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3}",                      \
           SUMS(r) : "r"(A[2 * (step)]), "r"(A[2 * (step) + 1]), "r"(B[step]))
#define DEEP(r, shape, types)                                                  \
  MULTIPLY(shape, "row.col." types,                                            \
           "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}",             \
           SUMS(r) : "r"(A[0]), "r"(A[1]), "r"(A[2]), "r"(A[3]), "r"(B[0]),    \
           "r"(B[1]))

#define DEFINE(name, shallow, deep)                                            \
  HEDDLE_NATIVE(void, mma_##name)(ptr Sums, ptr Left, ptr Right, i32 M, i32 N, \
                                  i32 K) {                                     \
    forEachColumn<f32>(                                                        \
        Sums, Left, Right, M, N, K,                                            \
        [K](f32 *Top, f32 *Bottom, i32 *A, i32 *B) {                           \
          if (K == 2 && Capability >= 80) {                                    \
            DEEP("f", deep, "f32." #name "." #name ".f32");                    \
            return;                                                            \
          }                                                                    \
          SHALLOW("f", shallow, "f32." #name "." #name ".f32", 0);             \
          if (K == 2)                                                          \
            SHALLOW("f", shallow, "f32." #name "." #name ".f32", 1);           \
        });                                                                    \
  }
DEFINE(f16, m16n8k8, m16n8k16)
DEFINE(bf16, m16n8k8, m16n8k16)
DEFINE(tf32, m16n8k4, m16n8k8)
#undef DEFINE

HEDDLE_NATIVE(void, mma_f64)(ptr Sums, ptr Left, ptr Right, i32 M, i32 N,
                             i32 K) {
  forEachTile<f64, f64>(Sums, Left, Right, M, N, K, [](f64 *C, f64 A, f64 B) {
    TILE("d", "d", m8n8k4, "f64.f64.f64.f64");
  });
}

#define INTEGER_TILE(signs, shape) TILE("r", "r", shape, "s32." signs ".s32")
#define INTEGER_SHALLOW(signs, shape)                                          \
  SHALLOW("r", shape, "s32." signs ".s32", 0)
#define INTEGER_DEEP(signs, shape) DEEP("r", shape, "s32." signs ".s32")

#define DEFINE(bits, tile, shallow, deep)                                      \
  HEDDLE_NATIVE(void, mma_i##bits)(ptr Sums, ptr Left, ptr Right, i32 M,       \
                                   i32 N, i32 K, i1 SignedA, i1 SignedB) {     \
    if (Capability < 80 || M == 1)                                             \
      return forEachTile<i32, i32>(                                            \
          Sums, Left, Right, M, N, K, [=](i32 *C, i32 A, i32 B) {              \
            HEDDLE_BY_SIGNS(bits, INTEGER_TILE, tile);                         \
          });                                                                  \
    forEachColumn<i32>(Sums, Left, Right, M, N, K,                             \
                       [=](i32 *Top, i32 *Bottom, i32 *A, i32 *B) {            \
                         if (K == 2) {                                         \
                           HEDDLE_BY_SIGNS(bits, INTEGER_DEEP, deep);          \
                         } else {                                              \
                           HEDDLE_BY_SIGNS(bits, INTEGER_SHALLOW, shallow);    \
                         }                                                     \
                       });                                                     \
  }
DEFINE(8, m8n8k16, m16n8k16, m16n8k32)
DEFINE(4, m8n8k32, m16n8k32, m16n8k64)
#undef DEFINE

HEDDLE_NATIVE(void, mma_b1)(ptr Sums, ptr Left, ptr Right, i32 M, i32 N, i32 K,
                            i1 IsXor) {
  forEachTile<i32, i32>(Sums, Left, Right, M, N, K, [=](i32 *C, i32 A, i32 B) {
    if (IsXor)
      TILE("r", "r", m8n8k128, "s32.b1.b1.s32.xor.popc");
    else
      TILE("r", "r", m8n8k128, "s32.b1.b1.s32.and.popc");
  });
}

HEDDLE_NATIVE(void, mma_m8n8k4_f16)(ptr Sums, ptr Left, ptr Right,
                                    i1 ColumnMajorA, i1 RowMajorB) {
  auto *C = static_cast<f32 *>(Sums);
  auto *A = static_cast<i32 *>(Left), *B = static_cast<i32 *>(Right);
#define QUADS(layouts)                                                         \
  MULTIPLY(m8n8k4, layouts ".f32.f16.f16.f32",                                 \
           "{%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, {%10,%11}, "                   \
           "{%0,%1,%2,%3,%4,%5,%6,%7}",                                        \
           "+f"(C[0]), "+f"(C[1]), "+f"(C[2]), "+f"(C[3]), "+f"(C[4]),         \
           "+f"(C[5]), "+f"(C[6]), "+f"(C[7]) : "r"(A[0]), "r"(A[1]),          \
           "r"(B[0]), "r"(B[1]))
  if (ColumnMajorA && RowMajorB)
    QUADS("col.row");
  else if (ColumnMajorA)
    QUADS("col.col");
  else if (RowMajorB)
    QUADS("row.row");
  else
    QUADS("row.col");
}

HEDDLE_NATIVE(i32, transpose_matrix)(i32 Value) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(Value));
  return Value;
}
