//===- Remainders.cpp - Exact remainders ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Elementary/Parts.h"

namespace heddle::ops::elementary {

/// fmod of sizes. \p Quotient gets the low bits of the quotient.
template <typename T> static T divide(T Rest, T Divisor, i32 &Quotient) {
  Quotient = 0;
  if (!(Rest < Infinity<T> && Divisor > 0))
    return NaN<T>;
  // Long division, with digits that both T and int hold exactly.
  constexpr int DigitBits = IsSingle<T> ? 21 : 29;
  while (Rest >= Divisor) {
    int Shift = __heddle_smax_i32(
        split(Rest).Exponent - split(Divisor).Exponent - DigitBits, 0);
    T Part = Shift ? ldexp(Divisor, Shift) : Divisor;
    T Digit = trunc(Rest / Part);
    // The division may have rounded up to it.
    Digit -= fma(-Digit, Part, Rest) < 0;
    Rest = fma(-Digit, Part, Rest);
    Quotient += Shift < 3 ? i32(Digit) << Shift : 0;
  }
  return Rest;
}

template <typename T> static T fmod(T X, T Y) {
  i32 Quotient;
  return copysign(divide(fabs(X), fabs(Y), Quotient), X);
}

template <typename T> static T remquo(T X, T Y, int &Result) {
  i32 Quotient;
  T Rest = divide(fabs(X), fabs(Y), Quotient), Lack = fabs(Y) - Rest;
  if (Lack < Rest || (Lack == Rest && Quotient % 2)) {
    Rest = -Lack;
    ++Quotient;
  }
  Result = (X < 0) == (Y < 0) ? Quotient % 8 : -(Quotient % 8);
  return Rest * copysign(T(1), X);
}

template <typename T> static T remainder(T X, T Y) {
  int Quotient;
  return remquo(X, Y, Quotient);
}

HEDDLE_BINARY(fmod)
HEDDLE_BINARY(remainder)

#define DEFINE(T)                                                              \
  HEDDLE_PORTABLE T __heddle_remquo_##T(T X, T Y, ptr Quotient) {              \
    return remquo(X, Y, *static_cast<int *>(Quotient));                        \
  }
HEDDLE_FOR_FLOATS(DEFINE)

} // namespace heddle::ops::elementary
