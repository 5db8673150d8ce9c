//===- Conversions.cpp - Conversions with a rounding mode -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

namespace heddle::ops {

HEDDLE_PORTABLE f32 __heddle_to_f32_f64(f64 X, i32 Mode) {
  if (Mode == ToNearest)
    return X;
  return bitCast<f32, i32>(SingleFormat::fromDouble(X, Mode));
}

HEDDLE_PORTABLE f16 __heddle_to_f16_f64(f64 X, i32 Mode) {
  return bitCast<f16, i16>(HalfFormat::fromDouble(X, Mode));
}

HEDDLE_PORTABLE f16 __heddle_to_f16_f32(f32 X, i32 Mode) {
  return Mode == ToNearest ? f16(X) : __heddle_to_f16_f64(X, Mode);
}

HEDDLE_PORTABLE i16 __heddle_to_bf16_f64(f64 X, i32 Mode) {
  return BFloat16Format::fromDouble(X, Mode);
}

HEDDLE_PORTABLE i16 __heddle_to_bf16_f32(f32 X, i32 Mode) {
  i32 Bits = bitCast<i32>(X);
  if (Mode == ToNearest)
    Bits += 0x7fff + (Bits >> 16 & 1);
  else if (Mode == (Bits >> 31 ? Downward : Upward))
    Bits += 0xffff;
  return __builtin_isnan(X) ? BFloat16Format::NaN : Bits >> 16;
}

HEDDLE_PORTABLE f32 __heddle_to_tf32_f32(f32 X) {
  i32 Bits = __builtin_isnan(X) ? 0x7fffffff : bitCast<i32>(X) + 0x1000;
  return bitCast<f32>(Bits & ~0x1fffu);
}

/// A quicker Format::fromDoubleSaturating.
template <typename Format> static i8 toByte(f32 X, i1 Saturate) {
  constexpr i32 Dropped = 23 - __builtin_ctzll(Format::One);
  constexpr i32 Rebias = (127 - Format::Bias) << 23;
  // Adding this to a subnormal number rounds it, and leaves its bits at the
  // end.
  constexpr i32 Aligner = Rebias + ((Dropped + 1) << 23);
  i32 Bits = bitCast<i32>(fabs(X));
  i32 Rounded = Bits < Rebias + (1 << 23)
                    ? bitCast<i32>(fabs(X) + bitCast<f32>(Aligner)) - Aligner
                    : (Bits - Rebias + (1 << (Dropped - 1)) - 1 +
                       (Bits >> Dropped & 1)) >>
                          Dropped;
  Rounded = __heddle_umin_i32(Rounded, Format::Overflow - Saturate);
  return __builtin_isnan(X) ? Format::NaN
                            : Rounded | (bitCast<i32>(X) >> 31 << 7);
}

#define DEFINE(name, Format)                                                   \
  HEDDLE_PORTABLE i8 __heddle_to_##name##_f64(f64 X, i1 Saturate) {            \
    return Format::fromDoubleSaturating(X, Saturate);                          \
  }                                                                            \
  HEDDLE_PORTABLE i8 __heddle_to_##name##_f32(f32 X, i1 Saturate) {            \
    return toByte<Format>(X, Saturate);                                        \
  }
DEFINE(e4m3, E4M3Format)
DEFINE(e5m2, E5M2Format)
#undef DEFINE

HEDDLE_PORTABLE f16 __heddle_from_e4m3(i8 X) {
  // In a half's fields, the same bits are worth 256 times less.
  f16 Small = bitCast<f16, i16>((X & 0x80) << 8 | (X & 0x7f) << 7);
  return (X & 0x7f) == 0x7f ? bitCast<f16, i16>(0x7fff) : Small * f16(256);
}

HEDDLE_PORTABLE f16 __heddle_from_e5m2(i8 X) {
  return bitCast<f16, i16>((X & 0x7f) > 0x7c ? 0x7fff : X << 8);
}

/// An integer of up to 24 bits is exact as a float, and any longer one is
/// beyond the range of a half.
#define DEFINE(name, Integer, from)                                            \
  HEDDLE_PORTABLE f64 __heddle_from_##name##_f64(i64 X, i32 Mode) {            \
    if (Mode == ToNearest)                                                     \
      return Integer(X);                                                       \
    return bitCast<f64>(DoubleFormat::from(X, Mode));                          \
  }                                                                            \
  HEDDLE_PORTABLE f32 __heddle_from_##name##_f32(i64 X, i32 Mode) {            \
    if (Mode == ToNearest)                                                     \
      return Integer(X);                                                       \
    return bitCast<f32, i32>(SingleFormat::from(X, Mode));                     \
  }                                                                            \
  HEDDLE_PORTABLE f16 __heddle_from_##name##_f16(i64 X, i32 Mode) {            \
    return __heddle_to_f16_f32(Integer(X), Mode);                              \
  }                                                                            \
  HEDDLE_PORTABLE i16 __heddle_from_##name##_bf16(i64 X, i32 Mode) {           \
    return BFloat16Format::from(X, Mode);                                      \
  }
using Signed = long long;
DEFINE(s64, Signed, fromSigned)
DEFINE(u64, i64, fromUnsigned)

} // namespace heddle::ops
