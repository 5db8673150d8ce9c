//===- Exponential.cpp - Exponentials, logarithms and powers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Elementary/Powers.h"

namespace heddle::ops::elementary {

//===----------------------------------------------------------------------===//
// Exponentials
//===----------------------------------------------------------------------===//

template <typename T> static T scaledExp(T Small, int Exponent) {
  return scale(polynomial(Small, T(1), T(1), expTail(Small)), Exponent);
}

template <typename T> static T exp(T X) {
  X = limit(X, ExpLimit<T>);
  auto [N, Exponent] = nearestWhole(X, Log2e<T>.Rounded);
  return scaledExp(fma(-N, Ln2<T>.Error, fma(-N, Ln2<T>.Rounded, X)), Exponent);
}

template <typename T> static T exp2(T X) {
  X = limit(X, ExpLimit<T> * T(1.5));
  auto [N, Exponent] = nearestWhole(X, T(1));
  return scaledExp(fma(X - N, Ln2<T>.Rounded, (X - N) * Ln2<T>.Error),
                   Exponent);
}

template <typename T> static T exp10(T X) {
  return roundedExp(pairOf<T>(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53) *
                    limit(X, ExpLimit<T>));
}

template <typename T> static T expm1(T X) {
  auto [Rest, Exponent] = fineExpm1<T>({X < -40 ? -40 : X});
  T One = twoTo<T>(Exponent > 100 ? -100 : -Exponent);
  return copysign(scale((Rest + exactSum(T(1), -One)).Rounded, Exponent), X);
}

/// (exp(Size) + Sign * exp(-Size)) / 2.
template <typename T> static T hyperbolic(T Size, T Sign) {
  auto [Value, Exponent] = fineExp<T>({Size});
  T Falling = Sign * twoTo<T>(Exponent > 50 ? -100 : -2 * Exponent);
  return scale(Value.Rounded + (Falling / Value.Rounded + Value.Error),
               Exponent - 1);
}

template <typename T> static T cosh(T X) { return hyperbolic(fabs(X), T(1)); }

template <typename T> static T sinh(T X) {
  T Size = fabs(X);
  return copysign(
      Size < 1 ? oddSeries(Size, sinhTail) : hyperbolic(Size, T(-1)), X);
}

template <typename T> static T tanh(T X) {
  T Size = fabs(X);
  return copysign(Size < T(0.75) ? oddSeries(Size, tanhTail)
                                 : 1 - 2 / (ops::exp(2 * Size) + 1),
                  X);
}

//===----------------------------------------------------------------------===//
// Logarithms
//===----------------------------------------------------------------------===//

/// log(1 + X) - X, where 1 + X is a Value of split().
static f32 logExcess(f32 X) { return X * X * logTail(X); }
static f64 logExcess(f64 X) {
  // A polynomial in X itself would need 20 terms. 2 S is X - X S.
  f64 S = X / (2 + X), HalfSquare = X * X / 2;
  return fma(S, fma(2 * S * S, atanhTail(S * S), HalfSquare), -HalfSquare);
}

/// log(X) + Small.
template <typename T> static T logPlus(T X, T Small) {
  auto [M, Exponent] = split(X);
  T N = Exponent, Least = fma(N, Ln2<T>.Error, logExcess(M - 1) + Small);
  return unlessSpecialLog(X, fma(N, Ln2<T>.Rounded, (M - 1) + Least));
}

template <typename T> static T log(T X) { return logPlus(X, T(-0.0)); }

template <typename T> static T log1p(T X) {
  auto [Sum, Error] = exactSum(T(1), X);
  return X == 0 ? X : logPlus(Sum, Error / Sum);
}

template <typename T> static T log2(T X) {
  auto [M, Exponent] = split(X);
  auto [High, Low] = Log2e<T>;
  T Least = fma(logExcess(M - 1), High, (M - 1) * Low);
  return unlessSpecialLog(X, fma(M - 1, High, Least) + T(Exponent));
}

template <typename T> static T log10(T X) {
  constexpr auto Log10e =
      pairOf<T>(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);
  return unlessSpecialLog(X, (fineLog(X) * Log10e).Rounded);
}

/// log1p(Usual), or log(2 Size) where that is as good and \p Usual may
/// overflow.
template <typename T> static T logOfRootSum(T Size, T Usual) {
  bool IsLarge = Size > T(0x1p60);
  return log1p(IsLarge ? Size : Usual) + (IsLarge ? Ln2<T>.Rounded : 0);
}

template <typename T> static T asinh(T X) {
  T Size = fabs(X);
  return copysign(
      logOfRootSum(Size, fma(Size, Size / (1 + sqrt(fma(X, X, 1))), Size)), X);
}

template <typename T> static T acosh(T X) {
  T Excess = X < 1 ? NaN<T> : X - 1;
  return logOfRootSum(X, Excess + sqrt(fma(Excess, Excess, 2 * Excess)));
}

template <typename T> static T atanh(T X) {
  T Twice = 2 * fabs(X), Ratio = Twice / (1 - fabs(X));
  return copysign(log1p(Twice < 1 ? fma(Ratio, fabs(X), Twice) : Ratio) / 2, X);
}

//===----------------------------------------------------------------------===//
// Powers and roots
//===----------------------------------------------------------------------===//

template <typename T> static T generalPow(T X, T Y) {
  T Size = fabs(X), Log = unlessSpecialLog(Size, T(0));
  T Result;
  if (__builtin_isfinite(Log))
    Result = roundedExp(fineLog(Size) * limit(Y, T(0x1p100)));
  else
    Result = Log * Y < 0 ? 0 : Log * Y;
  bool IsWhole = trunc(Y) == Y;
  if (IsWhole && trunc(Y / 2) != Y / 2)
    Result = copysign(Result, X);
  if (X < 0 && Size < Infinity<T> && !IsWhole)
    Result = NaN<T>;
  return X == 1 || Y == 0 ? 1 : Result;
}

template <typename T> static T pow(T X, T Y) {
  return powerBy(generalPow<T>, X, Y);
}

template <typename T> static T cbrt(T X) {
  auto [M, Exponent] = split(fabs(X));
  int Third = (Exponent + 1201u) / 3 - 400;
  M *= twoTo<T>(Exponent - 3 * Third);
  T Root = exp2(log2(f32(M)) * (1 / 3.f));
  // Each step of Newton's method doubles the digits.
  auto Improve = [&] {
    auto [Square, Error] = exactProduct(Root, Root);
    Root -= fma(Error, Root, fma(Square, Root, -M)) / (3 * Square);
  };
  if (!IsSingle<T>)
    Improve();
  Improve();
  return X != 0 && __builtin_isfinite(X) ? copysign(Root * twoTo<T>(Third), X)
                                         : X;
}

template <typename T> static T hypot(T X, T Y) {
  // Keeps the squares in range.
  constexpr int Far = IsSingle<T> ? 50 : 400, Shift = IsSingle<T> ? 90 : 650;
  T Larger = fmax(fabs(X), fabs(Y));
  int Exponent = Larger > twoTo<T>(Far)    ? Shift
                 : Larger < twoTo<T>(-Far) ? -Shift
                                           : 0;
  X *= twoTo<T>(-Exponent);
  Y *= twoTo<T>(-Exponent);
  return Larger == Infinity<T> ? Larger
                               : sqrt(fma(X, X, Y * Y)) * twoTo<T>(Exponent);
}

HEDDLE_UNARY(acosh)
HEDDLE_UNARY(asinh)
HEDDLE_UNARY(atanh)
HEDDLE_UNARY(cbrt)
HEDDLE_UNARY(cosh)
HEDDLE_UNARY(exp)
HEDDLE_UNARY(exp10)
HEDDLE_UNARY(exp2)
HEDDLE_UNARY(expm1)
HEDDLE_UNARY(log)
HEDDLE_UNARY(log10)
HEDDLE_UNARY(log1p)
HEDDLE_UNARY(log2)
HEDDLE_UNARY(sinh)
HEDDLE_UNARY(tanh)
HEDDLE_BINARY(hypot)
HEDDLE_BINARY(pow)

} // namespace heddle::ops::elementary
