//===- Powers.h - Exponentials and logarithms with extra digits -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_ELEMENTARY_POWERS_H
#define HEDDLE_OPLIBRARY_ELEMENTARY_POWERS_H

#include "OpLibrary/Elementary/Polynomials.h"

namespace heddle::ops::elementary {

template <typename T>
constexpr auto Log2e = pairOf<T>(0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56);

/// Beyond this size, an operand of exp surely gives 0 or infinity.
template <typename T> constexpr T ExpLimit = IsSingle<T> ? 110 : 750;

/// exp(X) as (1 + Value) * 2^Exponent.
template <typename T> Scaled<Exact<T>> fineExpm1(Exact<T> X) {
  if (fabs(X.Rounded) > ExpLimit<T>)
    X = {copysign(ExpLimit<T>, X.Rounded)};
  auto [N, Exponent] = nearestWhole(X.Rounded, Log2e<T>.Rounded);
  auto [Rest, Error] = orderedSum(fma(-N, Ln2<T>.Rounded, X.Rounded),
                                  fma(-N, Ln2<T>.Error, X.Error));
  return {orderedSum(Rest,
                     fma(Rest * Rest, expTail(Rest), fma(Error, Rest, Error))),
          Exponent};
}

template <typename T> Scaled<Exact<T>> fineExp(Exact<T> X) {
  auto [Rest, Exponent] = fineExpm1(X);
  Exact<T> Sum = orderedSum(T(1), Rest.Rounded);
  return {orderedSum(Sum.Rounded, Sum.Error + Rest.Error), Exponent};
}

template <typename T> T roundedExp(Exact<T> X) {
  auto [Value, Exponent] = fineExp(X);
  return scale(Value.Rounded, Exponent);
}

/// With ten more bits than T has, for a positive and finite \p X.
template <typename T> Exact<T> fineLog(T X) {
  constexpr auto Third = pairOf<T>(0x1.5555555555555p-2, 0x1.5555555555555p-56);
  auto [M, Exponent] = split(X);
  // log(M) is 2 atanh(S).
  Exact<T> S = Exact<T>{M - 1} / orderedSum(T(1), M), Square = S * S;
  Exact<T> Series = orderedSum(
      Third.Rounded,
      fma(Square.Rounded, fineAtanhTail(Square.Rounded), Third.Error));
  Exact<T> Half = S + S * Square * Series;
  return Ln2<T> * T(Exponent) + Exact<T>{2 * Half.Rounded, 2 * Half.Error};
}

/// \p Usual if \p X is positive and finite, else the logarithm of \p X.
template <typename T> T unlessSpecialLog(T X, T Usual) {
  T Special = X == 0 ? -Infinity<T> : X < 0 ? NaN<T> : X;
  return X > 0 && X < Infinity<T> ? Usual : Special;
}

} // namespace heddle::ops::elementary

#endif // HEDDLE_OPLIBRARY_ELEMENTARY_POWERS_H
