//===- Float.h - Floating-point operations by overloading -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lets one template serve float and double.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_FLOAT_H
#define HEDDLE_OPLIBRARY_FLOAT_H

#include "ABI/FloatFormat.h"
#include "OpLibrary/Library.h"

/// Calls X with both types, and any further arguments.
#define HEDDLE_FOR_FLOATS(X, ...)                                              \
  X(f32 __VA_OPT__(, ) __VA_ARGS__) X(f64 __VA_OPT__(, ) __VA_ARGS__)

namespace heddle::ops {

#define OVERLOAD(name)                                                         \
  template <typename T, typename... Rest> T name(T X, Rest... Others) {        \
    if constexpr (sizeof(T) == 4)                                              \
      return __heddle_##name##_f32(X, Others...);                              \
    else                                                                       \
      return __heddle_##name##_f64(X, Others...);                              \
  }
OVERLOAD(cbrt)
OVERLOAD(copysign)
OVERLOAD(cos)
OVERLOAD(erf)
OVERLOAD(erfc)
OVERLOAD(exp)
OVERLOAD(fabs)
OVERLOAD(floor)
OVERLOAD(fma)
OVERLOAD(fmax)
OVERLOAD(frexp)
OVERLOAD(ldexp)
OVERLOAD(log)
OVERLOAD(rint)
OVERLOAD(sin)
OVERLOAD(sinpi)
OVERLOAD(sqrt)
OVERLOAD(trunc)
#undef OVERLOAD

/// Moves \p Value, which is not a NaN, to its neighbour above or below.
template <typename T> T neighbour(T Value, bool Above) {
  using Bits = unsigned _BitInt(8 * sizeof(T));
  if (Value == 0)
    return Above ? bitCast<T>(Bits(1)) : -bitCast<T>(Bits(1));
  return bitCast<T>(
      Bits(bitCast<Bits>(Value) + ((Value > 0) == Above ? 1 : -1)));
}

/// A result that takes two numbers to be exact.
template <typename T> struct Exact {
  T Rounded, Error;
};

template <typename T> Exact<T> exactSum(T A, T B) {
  bool InOrder = fabs(A) >= fabs(B);
  T Sum = A + B;
  return {Sum, (InOrder ? B : A) - (Sum - (InOrder ? A : B))};
}

template <typename T> Exact<T> exactProduct(T A, T B) {
  return {A * B, fma(A, B, -(A * B))};
}

/// pow, with a short cut for the constant exponents that programs often use.
template <typename T> T powerBy(T (*General)(T, T), T Base, T Exponent) {
  // One branch, since an exponent that is not constant pays for it.
  if (Exponent == 2 || Exponent == 3)
    return Base * Base * (Exponent == 3 ? Base : 1);
  return General(Base, Exponent);
}

inline f32 widenBFloat16(i16 Bits) { return bitCast<f32>(i32(Bits) << 16); }

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_FLOAT_H
