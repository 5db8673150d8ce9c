//===- Matrix.cpp - NVIDIA's tensor cores ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The operations have PTX's layouts, so each 16 by 8 tile of sums is one
// instruction. Other shapes, and older GPUs, take the portable way.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Matrix.h"
#include "Hardware.h"

using namespace heddle::ops;

#define SUMS(r) "+" r(C[0]), "+" r(C[1]), "+" r(C[2]), "+" r(C[3])
/// Adds a product that is one tile deep, or two.
#define MULTIPLY(r, shallow, deep, types)                                      \
  if (K == 2)                                                                  \
    asm volatile("mma.sync.aligned.m16n8k" #deep ".row.col." types             \
                 " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"      \
                 : SUMS(r)                                                     \
                 : "r"(A[0]), "r"(A[1]), "r"(A[2]), "r"(A[3]), "r"(B[0]),      \
                   "r"(B[1]));                                                 \
  else                                                                         \
    asm volatile("mma.sync.aligned.m16n8k" #shallow ".row.col." types          \
                 " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"               \
                 : SUMS(r)                                                     \
                 : "r"(A[0]), "r"(A[1]), "r"(B[0]))

/// Calls \p Multiply with the sums and the operands of each column of tiles.
template <typename Sum, typename Function>
[[gnu::always_inline]] static inline void
forEachColumn(ptr C, ptr A, ptr B, i32 N, i32 K, Function Multiply) {
  Multiply(static_cast<Sum *>(C), static_cast<i32 *>(A), static_cast<i32 *>(B));
  if (N == 2)
    Multiply(static_cast<Sum *>(C) + 4, static_cast<i32 *>(A),
             static_cast<i32 *>(B) + K);
}

#define FOR_FLOATS(name, shallow, deep, portable)                              \
  HEDDLE_OVERRIDE void __heddle_mma_##name(ptr Sums, ptr Left, ptr Right,      \
                                           i32 M, i32 N, i32 K) {              \
    if (Capability < 80 || M != 2)                                             \
      return portable(Sums, Left, Right, M, N, K);                             \
    forEachColumn<f32>(Sums, Left, Right, N, K, [K](f32 *C, i32 *A, i32 *B) {  \
      MULTIPLY("f", shallow, deep, "f32." #name "." #name ".f32");             \
    });                                                                        \
  }
FOR_FLOATS(f16, 8, 16, multiplyHalves)
FOR_FLOATS(bf16, 8, 16, multiplyBFloat16s)
FOR_FLOATS(tf32, 4, 8, multiplyTensorFloats)

HEDDLE_OVERRIDE void __heddle_mma_i8(ptr Sums, ptr Left, ptr Right, i32 M,
                                     i32 N, i32 K, i1 SignedA, i1 SignedB) {
  if (Capability < 80 || M != 2 || SignedA != SignedB)
    return multiplyBytes(Sums, Left, Right, M, N, K, SignedA, SignedB);
  forEachColumn<i32>(Sums, Left, Right, N, K, [=](i32 *C, i32 *A, i32 *B) {
    if (SignedA) {
      MULTIPLY("r", 16, 32, "s32.s8.s8.s32");
    } else {
      MULTIPLY("r", 16, 32, "s32.u8.u8.s32");
    }
  });
}
