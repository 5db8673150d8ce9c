//===- Rounded.cpp - Arithmetic with a rounding mode ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Nothing here changes the processor's mode. Each operation is done to nearest,
// the sign of its error is found exactly, and the result moves one place if it
// lies on the wrong side. The errors are computed on significands, with the
// exponents set aside, so that they cannot underflow.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

namespace heddle::ops {

/// \p Error has the sign of the exact result minus \p Nearest, or is a NaN if
/// there is none.
template <typename T> static T redirect(T Nearest, T Error, i32 Mode) {
  if (Mode == TowardZero)
    Mode = __builtin_signbit(Nearest) ? Upward : Downward;
  bool IsWrong = Mode == Upward ? Error > 0 : Mode == Downward && Error < 0;
  return IsWrong ? neighbour(Nearest, Mode == Upward) : Nearest;
}

template <typename T> static T add(T A, T B, i32 Mode) {
  // Negating twice gives cancellation the negative zero of this mode.
  if (Mode == Downward && A == -B)
    return -(-A - B);
  auto [Sum, Error] = exactSum(A, B);
  return redirect(Sum, Error, Mode);
}

template <typename T> static T multiply(T A, T B, i32 Mode) {
  int ScaleA, ScaleB;
  T X = frexp(A, &ScaleA), Y = frexp(B, &ScaleB), Product = A * B;
  return redirect(Product, fma(X, Y, -ldexp(Product, -ScaleA - ScaleB)), Mode);
}

template <typename T> static T divide(T A, T B, i32 Mode) {
  int ScaleA, ScaleB;
  T X = frexp(A, &ScaleA), Y = frexp(B, &ScaleB), Quotient = A / B;
  T Remainder = fma(-ldexp(Quotient, ScaleB - ScaleA), Y, X);
  return redirect(Quotient, Remainder * Y, Mode);
}

template <typename T> static T squareRoot(T A, i32 Mode) {
  int Scale;
  frexp(A, &Scale);
  T Root = sqrt(A), Scaled = ldexp(Root, -(Scale / 2));
  return redirect(Root, fma(-Scaled, Scaled, ldexp(A, -(Scale / 2 * 2))), Mode);
}

/// The sign of A * B + C - Nearest, after Boldo and Muller.
template <typename T> static T fmaError(T A, T B, T C, T Nearest) {
  if (!__builtin_isfinite(A) || !__builtin_isfinite(B) ||
      !__builtin_isfinite(C) || A == 0 || B == 0)
    return 0;
  if (__builtin_isinf(Nearest))
    return -Nearest;
  int ScaleA, ScaleB, ScaleC;
  T X = frexp(A, &ScaleA), Y = frexp(B, &ScaleB), Z = frexp(C, &ScaleC);
  // Further apart than this, only the sign of the smaller term matters.
  constexpr int Reach = sizeof(T) == 4 ? 60 : 120;
  int Gap = ScaleC - ScaleA - ScaleB;
  if (Gap > Reach && C != 0)
    return X * Y;
  Z = ldexp(Z, Gap < -Reach ? -Reach : Gap);

  auto [High, Low] = exactProduct(X, Y);
  auto [Middle, Least] = exactSum(Low, Z);
  auto [Sum, Lost] = exactSum(High, Middle);
  return Sum - ldexp(Nearest, -ScaleA - ScaleB) + Lost + Least;
}

template <typename T> static T multiplyAdd(T A, T B, T C, i32 Mode) {
  T Nearest = fma(A, B, C), Error = fmaError(A, B, C, Nearest);
  if (Mode == Downward && Nearest == 0 && Error == 0)
    return -fma(-A, B, -C);
  return redirect(Nearest, Error, Mode);
}

#define DEFINE(T)                                                              \
  HEDDLE_PORTABLE T __heddle_add_rounded_##T(T A, T B, i32 Mode) {             \
    return Mode == ToNearest ? A + B : add(A, B, Mode);                        \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_mul_rounded_##T(T A, T B, i32 Mode) {             \
    return Mode == ToNearest ? A * B : multiply(A, B, Mode);                   \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_div_rounded_##T(T A, T B, i32 Mode) {             \
    return Mode == ToNearest ? A / B : divide(A, B, Mode);                     \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_sqrt_rounded_##T(T A, i32 Mode) {                 \
    return Mode == ToNearest ? sqrt(A) : squareRoot(A, Mode);                  \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_fma_rounded_##T(T A, T B, T C, i32 Mode) {        \
    return Mode == ToNearest ? fma(A, B, C) : multiplyAdd(A, B, C, Mode);      \
  }
HEDDLE_FOR_FLOATS(DEFINE)

HEDDLE_PORTABLE f32 __heddle_rsqrt_nearest_f32(f32 X) {
  // No float's reciprocal root is so near a tie that this could round wrongly.
  return 1 / sqrt(f64(X));
}

HEDDLE_PORTABLE i16 __heddle_fma_bf16(i16 A, i16 B, i16 C) {
  f32 X = widenBFloat16(A), Y = widenBFloat16(B), Z = widenBFloat16(C);
  f32 Result = fma(X, Y, Z);
  // Rounding twice goes wrong only where the first time made a tie. The product
  // is exact as a double, and the subtraction from it is too.
  if (i16(bitCast<i32>(Result)) == 0x8000) [[unlikely]] {
    auto [Sum, Lost] = exactSum(f64(X) * Y, f64(Z));
    if (f64 Error = Sum - Result + Lost; Error != 0 && !__builtin_isnan(Result))
      Result = neighbour(Result, Error > 0);
  }
  return __heddle_to_bf16_f32(Result, ToNearest);
}

} // namespace heddle::ops
