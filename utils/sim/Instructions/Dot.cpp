//===- Dot.cpp - Sums over the elements of a register ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/LaneFunction.h"
#include <cstdlib>

using namespace heddle;
using namespace heddle::sim;

using U32 = uint32_t;

static int64_t element(U32 Packed, unsigned Bits, unsigned Index, bool Signed) {
  U32 AtTop = Packed << (32 - Bits * (Index + 1));
  return Signed ? int64_t(int32_t(AtTop) >> (32 - Bits)) : AtTop >> (32 - Bits);
}

/// The bits of the selector say which of the two sources are signed.
template <typename Sum, unsigned Bits>
static LaneFunction integerDot(U32 Signs) {
  LaneFunction Function = sparse([](U32 A, U32 B, Sum C, U32 Signed) {
    int64_t Total = C;
    for (unsigned I = 0; I != 32 / Bits; ++I)
      Total +=
          element(A, Bits, I, Signed & 1) * element(B, Bits, I, Signed & 2);
    return Exact<Sum>{Total};
  });
  Function.Selector = Signs;
  return Function;
}

template <typename Sum, typename T> static LaneFunction dotOfPairs() {
  return sparse([](Pair<T> A, Pair<T> B, Sum C) {
    double Total = double(A.Low) * double(B.Low) +
                   double(A.High) * double(B.High) + double(C);
    if constexpr (std::is_integral_v<Sum>)
      return Exact<Sum>{int64_t(Total)};
    else if constexpr (std::is_same_v<Sum, BFloat>)
      return BFloat::from(Total);
    else
      return Sum(Total);
  });
}

/// The sum of absolute differences. If \p Masked, it skips B's zero elements.
static int64_t distance(U32 A, U32 B, unsigned Bits, bool Masked = false) {
  int64_t Total = 0;
  for (unsigned I = 0; I != 32 / Bits; ++I)
    if (int64_t Reference = element(B, Bits, I, false); Reference || !Masked)
      Total += std::abs(element(A, Bits, I, false) - Reference);
  return Total;
}

template <unsigned Bits, bool Masked = false, unsigned Shift = 0>
static LaneFunction sumOfDistances() {
  return sparse([](U32 A, U32 B, U32 C) {
    return Exact<U32>{(distance(A, B, Bits, Masked) << Shift) + C};
  });
}

/// Compares B with each of four windows on A, and accumulates in 16 bits.
template <bool Masked> static LaneFunction slidingDistances() {
  return sparse([](uint64_t A, U32 B, uint64_t C) {
    uint64_t Sums = 0;
    for (unsigned I = 0; I != 4; ++I)
      Sums |= ((distance(A >> 8 * I, B, 8, Masked) + (C >> 16 * I)) & 0xffff)
              << 16 * I;
    return Sums;
  });
}

void sim::defineDotProducts(LaneFunctionTable &Table) {
  Table.add("dot2_f32_f16 dot2c_f32_f16 dot2acc_f32_f16",
            dotOfPairs<float, Half>());
  Table.add("dot2_f32_bf16 dot2acc_f32_bf16", dotOfPairs<float, BFloat>());
  Table.add("dot2_f16_f16", dotOfPairs<Half, Half>());
  Table.add("dot2_bf16_bf16", dotOfPairs<BFloat, BFloat>());
  Table.add("dot2_i32_i16 dot2c_i32_i16", dotOfPairs<int32_t, int16_t>());
  Table.add("dot2_u32_u16", dotOfPairs<U32, uint16_t>());
  Table.add("dot4_i32_i8 dot4c_i32_i8 dot4_i32_iu8", integerDot<int32_t, 8>(3));
  Table.add("dot8_i32_i4 dot8c_i32_i4 dot8_i32_iu4", integerDot<int32_t, 4>(3));
  Table.add("dot4_u32_u8", integerDot<U32, 8>(0));
  Table.add("dot8_u32_u4", integerDot<U32, 4>(0));

  Table.add("sad_u8", sumOfDistances<8>());
  Table.add("sad_hi_u8", sumOfDistances<8, false, 16>());
  Table.add("msad_u8", sumOfDistances<8, true>());
  Table.add("sad_u16", sumOfDistances<16>());
  Table.add("sad_u32", sumOfDistances<32>());
  Table.add("qsad_pk_u16_u8", slidingDistances<false>());
  Table.add("mqsad_pk_u16_u8", slidingDistances<true>());
  Table.add("lerp_u8", sparse([](U32 A, U32 B, U32 RoundUp) {
              U32 Means = 0;
              for (unsigned I = 0; I != 4; ++I)
                Means |= (element(A, 8, I, false) + element(B, 8, I, false) +
                          (RoundUp >> 8 * I & 1)) /
                             2
                         << 8 * I;
              return Means;
            }));
}
