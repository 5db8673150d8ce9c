//===- Matrix.cpp - Matrix products on the CPU ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A gang copies its lanes' elements to a buffer, where each tile is a few
// vectors, and one function multiplies those. That keeps kernels small.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Matrix.h"
#include "GangCalls.h"

using namespace heddle;
using namespace heddle::cpu;
using namespace heddle::ops;

namespace {
/// One element of each lane.
template <typename T> using Lanes = T [[clang::ext_vector_type(abi::WarpSize)]];

/// A slice is one field of the registers of a tile of `a` or `b`.
template <typename T> struct Staging {
  static constexpr i32 MaxSlices = 2 * (sizeof(T) == 8 ? 1 : 4);
  Lanes<T> C[2 * 2][2], A[MaxSlices][2], B[MaxSlices][2];
};
} // namespace

/// Each lane gets element \p Quarter of its own row of `a`.
template <int Quarter, typename T> static Lanes<T> fromRow(Lanes<T> A) {
#define QUAD(g)                                                                \
  4 * g + Quarter, 4 * g + Quarter, 4 * g + Quarter, 4 * g + Quarter
  return __builtin_shufflevector(A, A, QUAD(0), QUAD(1), QUAD(2), QUAD(3),
                                 QUAD(4), QUAD(5), QUAD(6), QUAD(7));
#undef QUAD
}

/// Lane 4 * g + t gets the element of lane \p First + 8 * t of `b`.
template <int First, typename T> static Lanes<T> fromColumn(Lanes<T> B) {
#define QUAD First, First + 8, First + 16, First + 24
  return __builtin_shufflevector(B, B, QUAD, QUAD, QUAD, QUAD, QUAD, QUAD, QUAD,
                                 QUAD);
#undef QUAD
}

template <int Quarter, typename T>
static void addQuarter(Lanes<T> &Even, Lanes<T> &Odd, Lanes<T> A, Lanes<T> B) {
#pragma clang fp contract(fast)
  Even += fromRow<Quarter, T>(A) * fromColumn<Quarter, T>(B);
  Odd += fromRow<Quarter, T>(A) * fromColumn<4 + Quarter, T>(B);
}

template <typename T>
static void multiplySlices(Staging<T> &S, i32 M, i32 N, i32 Slices) {
  for (i32 J = 0; J != N; ++J)
    for (i32 I = 0; I != M; ++I) {
      auto [Even, Odd] = S.C[J * M + I];
      for (i32 Slice = 0; Slice != Slices; ++Slice) {
        Lanes<T> A = S.A[Slice][I], B = S.B[Slice][J];
        addQuarter<0, T>(Even, Odd, A, B);
        addQuarter<1, T>(Even, Odd, A, B);
        addQuarter<2, T>(Even, Odd, A, B);
        addQuarter<3, T>(Even, Odd, A, B);
      }
      S.C[J * M + I][0] = Even;
      S.C[J * M + I][1] = Odd;
    }
}

// By their symbols, the vectoriser calls these once for a whole gang.
#define DEFINE(T)                                                              \
  void multiplyStaged(Staging<T> &, i32, i32,                                  \
                      i32) asm("heddle_whole_gang_" #T);                       \
  [[gnu::noinline]] void multiplyStaged(Staging<T> &S, i32 M, i32 N,           \
                                        i32 Slices) {                          \
    static_assert(sizeof S <= GangBufferBytes);                                \
    multiplySlices(S, M, N, Slices);                                           \
  }
DEFINE(f32)
DEFINE(f64)
DEFINE(i32)
#undef DEFINE

/// The functions turn a \p Field of a register into a \p Sum.
template <typename Sum, typename Field, typename WidenA, typename WidenB>
[[gnu::always_inline]] static inline void
multiplyInGang(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K, WidenA ValueA,
               WidenB ValueB) {
  constexpr i32 Fields = sizeof(Sum) / sizeof(Field);
  using Register = decltype(Field() + i32());
  auto &S = *static_cast<Staging<Sum> *>(gangBuffer());
  auto Own = [](Lanes<Sum> &All) -> Sum & {
    return reinterpret_cast<Sum *>(&All)[gangLane()];
  };
#pragma unroll
  for (i32 Slice = 0; Slice < K * Fields; ++Slice) {
    i32 Depth = Slice / Fields, Shift = Slice % Fields * 8 * sizeof(Field);
#pragma unroll
    for (i32 I = 0; I < M; ++I)
      Own(S.A[Slice][I]) =
          ValueA(Field(static_cast<Register *>(A)[Depth * M + I] >> Shift));
#pragma unroll
    for (i32 J = 0; J < N; ++J)
      Own(S.B[Slice][J]) =
          ValueB(Field(static_cast<Register *>(B)[J * K + Depth] >> Shift));
  }
#pragma unroll
  for (i32 I = 0; I < 2 * M * N; ++I)
    Own(S.C[I / 2][I % 2]) = static_cast<Sum *>(C)[I];
  // This makes the gang a warp, and shows where its lanes must be together.
  __heddle_warp_barrier(~0u);
  multiplyStaged(S, M, N, K * Fields);
#pragma unroll
  for (i32 I = 0; I < 2 * M * N; ++I)
    static_cast<Sum *>(C)[I] = Own(S.C[I / 2][I % 2]);
}

#define DEFINE(name, Sum, Field, Widen, InThreads)                             \
  HEDDLE_OVERRIDE void __heddle_mma_##name(ptr C, ptr A, ptr B, i32 M, i32 N,  \
                                           i32 K) {                            \
    if (isGang())                                                              \
      multiplyInGang<Sum, Field>(C, A, B, M, N, K, Widen, Widen);              \
    else                                                                       \
      InThreads(C, A, B, M, N, K);                                             \
  }
DEFINE(f16, f32, i16, (bitCast<f16, i16>), multiplyHalves)
DEFINE(bf16, f32, i16, widenBFloat16, multiplyBFloat16s)
DEFINE(tf32, f32, i32, widenTensorFloat, multiplyTensorFloats)
DEFINE(f64, f64, i64, (bitCast<f64, i64>), multiplyDoubles)
#undef DEFINE

HEDDLE_OVERRIDE void __heddle_mma_i8(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K,
                                     i1 SignedA, i1 SignedB) {
  auto Widen = [](i1 IsSigned) {
    return [=](i8 Byte) -> i32 { return IsSigned ? int8_t(Byte) : Byte; };
  };
  if (isGang())
    multiplyInGang<i32, i8>(C, A, B, M, N, K, Widen(SignedA), Widen(SignedB));
  else
    multiplyBytes(C, A, B, M, N, K, SignedA, SignedB);
}
