//===- BesselSeries.cpp - Bessel functions of orders 0 and 1 --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For targets whose maths library has none. Small arguments take the power
// series, in pairs of doubles since its terms cancel; large ones take Hankel's
// expansion (Abramowitz and Stegun, 9.1.10, 9.1.11 and 9.2.5 to 9.2.10).
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Pairs.h"

namespace heddle::ops {

using Pair = Exact<f64>;

static constexpr Pair TwoOverPi = {0x1.45f306dc9c883p-1,
                                   -0x1.6b01ec5417056p-55},
                      Gamma = {0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58};

/// ln(X / 2), from the series of atanh.
static Pair logOfHalf(f64 X) {
  int Exponent;
  f64 Fraction = frexp(X, &Exponent);
  Pair Power = Pair{Fraction - 1} / exactSum(Fraction, 1.0);
  Pair Square = Power * Power, Sum = {};
  for (int K = 1; K < 64; K += 2, Power = Power * Square)
    Sum = Sum + Power / Pair{K / 2.0};
  return Sum + Ln2<f64> * Pair{Exponent - 1.0};
}

static f64 powerSeries(bool IsY, int Order, f64 X) {
  Pair Step = exactProduct(X / 2, -X / 2), Term = {Order ? X / 2 : 1};
  Pair Harmonic = {f64(Order)}, J = Term, Weighted = Term * Harmonic;
  for (int K = 1; K < 12 + 2 * X; ++K) {
    Pair Divisor = {f64(K * (K + Order))};
    Term = Term * Step / Divisor;
    J = J + Term;
    if (IsY) {
      Harmonic = Harmonic + Pair{2.0 * K + Order} / Divisor;
      Weighted = Weighted + Term * Harmonic;
    }
  }
  if (!IsY)
    return J.Rounded;
  if (X == 0 || (Order && X < 0x1p-60))
    return -TwoOverPi.Rounded / X;
  Pair Sum = (logOfHalf(X) + Gamma) * J + Weighted * Pair{-0.5};
  return ((Order ? Sum + Pair{-1} / Pair{X} : Sum) * TwoOverPi).Rounded;
}

static f64 hankelExpansion(bool IsY, int Order, f64 X) {
  f64 P = 1, Q = 0, Term = 1;
  for (int K = 1; K < 24; ++K) {
    Term *= (4 * Order - (2 * K - 1) * (2 * K - 1)) / (8 * K * X);
    (K % 2 ? Q : P) += K & 2 ? -Term : Term;
  }
  // Of X less an eighth of a turn, and times the root of 2. Order 1 and Y each
  // go back a further quarter.
  f64 Sine = sin(X) - cos(X), Cosine = sin(X) + cos(X);
  f64 Value = Order + IsY == 1 ? P * Sine + Q * Cosine : P * Cosine - Q * Sine;
  return (Order && IsY ? -Value : Value) * 0.5641895835477563 / sqrt(X);
}

[[gnu::noinline]] static f64 bessel(bool IsY, int Order, f64 X) {
  if (__builtin_isnan(X) || (IsY && X < 0))
    return __builtin_nan("");
  f64 Size = fabs(X);
  f64 Value = __builtin_isinf(X) ? 0
              : Size < 25        ? powerSeries(IsY, Order, Size)
                                 : hankelExpansion(IsY, Order, Size);
  return Order && !IsY ? Value * copysign(1.0, X) : Value;
}

#define DEFINE(T, name, IsY, Order)                                            \
  HEDDLE_PORTABLE T __heddle_##name##_##T(T X) { return bessel(IsY, Order, X); }
HEDDLE_FOR_FLOATS(DEFINE, j0, false, 0)
HEDDLE_FOR_FLOATS(DEFINE, j1, false, 1)
HEDDLE_FOR_FLOATS(DEFINE, y0, true, 0)
HEDDLE_FOR_FLOATS(DEFINE, y1, true, 1)

} // namespace heddle::ops
