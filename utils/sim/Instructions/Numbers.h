//===- Numbers.h - Floating-point formats ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_NUMBERS_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_NUMBERS_H

#include "Instructions/LaneFunction.h"
#include <cmath>

namespace heddle::sim {

template <typename T> struct Format {
  static constexpr unsigned FractionBits =
      sizeof(T) == 2 ? 10 : (sizeof(T) == 4 ? 23 : 52);
  static constexpr BitsOf<T> Sign = BitsOf<T>(1) << (8 * sizeof(T) - 1);
  static constexpr BitsOf<T> Quiet = BitsOf<T>(1) << (FractionBits - 1);
  static constexpr int MaxExponent = (Sign - 1) >> FractionBits;
  static constexpr int Bias = MaxExponent / 2;
};

/// The narrowest type that holds T and that <cmath> takes.
template <typename T>
using Widened = std::conditional_t<sizeof(T) == 8, double, float>;

template <typename T> int biasedExponent(T X) {
  return toBits(X) >> Format<T>::FractionBits & Format<T>::MaxExponent;
}
template <typename T> bool isNegative(T X) {
  return toBits(X) & Format<T>::Sign;
}
template <typename T> bool isNaN(T X) { return __builtin_isnan(X); }
template <typename T> bool isFinite(T X) {
  return biasedExponent(X) != Format<T>::MaxExponent;
}
template <typename T> bool isSignaling(T X) {
  return isNaN(X) && !(toBits(X) & Format<T>::Quiet);
}
template <typename T> T quiet(T X) {
  return fromBits<T>(toBits(X) | Format<T>::Quiet);
}
template <typename T> T flushDenormal(T X) {
  return biasedExponent(X) ? X : fromBits<T>(toBits(X) & Format<T>::Sign);
}

/// IEEE 754's minimumNumber or maximumNumber: -0 is below +0, and a number is
/// preferred to a NaN.
template <bool Max, typename T> T extremeNumber(T A, T B) {
  if (isNaN(A))
    return isNaN(B) ? quiet(A) : B;
  if (A == B)
    return isNegative(A) != Max ? A : B;
  return (Max ? B > A : B < A) ? B : A;
}

/// The value of an 8-bit float: E4M3, or E5M2 if \p IsBF8. CDNA3's forms have
/// no infinity and no negative zero; RDNA4's are the OCP's.
float decodeFloat8(uint8_t Bits, bool IsBF8, bool IsOCP);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_NUMBERS_H
