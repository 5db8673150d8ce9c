//===- Pairs.h - Arithmetic with twice the digits -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On a number and its rounding error. No operand or result may be infinite.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_PAIRS_H
#define HEDDLE_OPLIBRARY_PAIRS_H

#include "OpLibrary/Float.h"

namespace heddle::ops {

/// exactSum, where \p B is not the larger unless \p A is 0.
template <typename T> Exact<T> orderedSum(T A, T B) {
  return {A + B, B - ((A + B) - A)};
}

template <typename T> Exact<T> operator-(Exact<T> A) {
  return {-A.Rounded, -A.Error};
}

template <typename T> Exact<T> operator+(Exact<T> A, T B) {
  Exact<T> Sum = exactSum(A.Rounded, B);
  return orderedSum(Sum.Rounded, Sum.Error + A.Error);
}

template <typename T> Exact<T> operator+(Exact<T> A, Exact<T> B) {
  return Exact<T>{A.Rounded, A.Error + B.Error} + B.Rounded;
}

template <typename T> Exact<T> operator*(Exact<T> A, T B) {
  Exact<T> Product = exactProduct(A.Rounded, B);
  return orderedSum(Product.Rounded, fma(A.Error, B, Product.Error));
}

template <typename T> Exact<T> operator*(Exact<T> A, Exact<T> B) {
  Exact<T> Product = exactProduct(A.Rounded, B.Rounded);
  return orderedSum(
      Product.Rounded,
      fma(A.Error, B.Rounded, fma(A.Rounded, B.Error, Product.Error)));
}

template <typename T> Exact<T> operator/(Exact<T> A, Exact<T> B) {
  T Quotient = A.Rounded / B.Rounded;
  T Rest =
      fma(-Quotient, B.Rounded, A.Rounded) + fma(-Quotient, B.Error, A.Error);
  return orderedSum(Quotient, Rest / B.Rounded);
}

/// The sum of two doubles, as nearly as two of T can hold it.
template <typename T> constexpr Exact<T> pairOf(f64 High, f64 Low) {
  return {T(High), T(High - T(High) + Low)};
}

template <typename T>
constexpr auto Ln2 = pairOf<T>(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
template <typename T>
constexpr auto Pi = pairOf<T>(0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53);
template <typename T>
constexpr Exact<T> HalfPi = {Pi<T>.Rounded / 2, Pi<T>.Error / 2};

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_PAIRS_H
