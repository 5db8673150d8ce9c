//===- Parts.h - What the elementary functions share ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This folder has C's maths functions, for targets with no library that meets
// CUDA's bounds. They read no memory, and those of floats use no doubles. They
// use only operations that IEEE 754 defines exactly, so each gives the same
// bits on every device.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_ELEMENTARY_PARTS_H
#define HEDDLE_OPLIBRARY_ELEMENTARY_PARTS_H

#include "OpLibrary/Pairs.h"

/// Each defines an operation for both types, as the template of its name.
#define HEDDLE_UNARY_FOR(T, name)                                              \
  HEDDLE_PORTABLE T __heddle_##name##_##T(T X) { return elementary::name(X); }
#define HEDDLE_BINARY_FOR(T, name)                                             \
  HEDDLE_PORTABLE T __heddle_##name##_##T(T X, T Y) {                          \
    return elementary::name(X, Y);                                             \
  }
#define HEDDLE_UNARY(name) HEDDLE_FOR_FLOATS(HEDDLE_UNARY_FOR, name)
#define HEDDLE_BINARY(name) HEDDLE_FOR_FLOATS(HEDDLE_BINARY_FOR, name)

namespace heddle::ops {

template <typename T> constexpr bool IsSingle = sizeof(T) == 4;
template <typename T> constexpr int FractionBits = IsSingle<T> ? 23 : 52;
template <typename T> constexpr int Bias = IsSingle<T> ? 127 : 1023;
template <typename T> constexpr T Infinity = __builtin_inff();
template <typename T> constexpr T NaN = __builtin_nanf("");
template <typename T> using BitsOf = signed _BitInt(8 * sizeof(T));

/// The coefficients start with the lowest.
template <typename T, typename... Ts> T polynomial(T X, T First, Ts... Rest) {
  if constexpr (sizeof...(Rest) == 0)
    return First;
  else
    return fma(polynomial(X, Rest...), X, First);
}

/// X + X^3 Tail(X^2).
template <typename T> T oddSeries(T X, T (*Tail)(T)) {
  return fma(X * X * Tail(X * X), X, X);
}

/// Leaves a NaN as it is.
template <typename T> T limit(T X, T Size) {
  return fabs(X) > Size ? copysign(Size, X) : X;
}

/// The result must be a normal number.
template <typename T> T twoTo(int Exponent) {
  return bitCast<T>(BitsOf<T>(Exponent + Bias<T>) << FractionBits<T>);
}

/// A quicker ldexp, for an \p Exponent of up to twice the type's range.
template <typename T> T scale(T X, int Exponent) {
  return X * twoTo<T>(Exponent >> 1) * twoTo<T>(Exponent - (Exponent >> 1));
}

template <typename T> struct Scaled {
  T Value;
  int Exponent;
};

/// Splits a positive, finite number, with a Value from sqrt(1/2) to sqrt(2).
template <typename T> Scaled<T> split(T X) {
  bool IsDenormal = X < twoTo<T>(1 - Bias<T>);
  auto Bits = bitCast<BitsOf<T>>(IsDenormal ? X * T(0x1p64) : X);
  auto Exponent =
      (Bits - bitCast<BitsOf<T>>(T(0.7071067811865476))) >> FractionBits<T>;
  return {bitCast<T>(Bits - (Exponent << FractionBits<T>)),
          int(Exponent) - (IsDenormal ? 64 : 0)};
}

template <typename T> struct Whole {
  T Value;
  int AsInt;
};

/// The integer nearest to X * Y, which is well within the digits of T. AsInt
/// has only its last 16 bits, and is some such number for a NaN.
template <typename T> Whole<T> nearestWhole(T X, T Y) {
  T Aligner = 3 * twoTo<T>(FractionBits<T> - 1), Sum = fma(X, Y, Aligner);
  return {Sum - Aligner, short(bitCast<BitsOf<T>>(Sum))};
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_ELEMENTARY_PARTS_H
