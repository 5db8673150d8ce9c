//===- SpecialFunctions.h - The maths that CUDA adds to C's ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For the operation library, and for the host side of the CUDA headers. It is
// written in C++11 on C's functions of doubles, which the includer declares.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_SPECIALFUNCTIONS_H
#define HEDDLE_ABI_SPECIALFUNCTIONS_H

namespace heddle {
namespace special {

constexpr double Pi = 3.141592653589793;
constexpr double RootPi = 1.772453850905516;

inline double rsqrt(double Arg) { return 1 / sqrt(Arg); }

inline double rcbrt(double Arg) {
  double Root = 1 / cbrt(Arg);
  if (Root == 0 || !__builtin_isfinite(Root))
    return Root;
  // One step of Newton's method, with 1 - Arg * Root^3 nearly exact.
  double Square = Root * Root, Product = Arg * Root;
  double Residual =
      fma(-Product, Square, 1) -
      (Product * fma(Root, Root, -Square) + Square * fma(Arg, Root, -Product));
  return fma(Root, Residual / 3, Root);
}

/// sin(Pi * (Arg + Quarters / 2)), for an \p Arg that is not negative.
inline double sinQuarters(double Arg, int Quarters) {
  if (!__builtin_isfinite(Arg))
    return Arg * 0;
  Arg -= 2 * floor(Arg / 2);
  double Nearest = rint(2 * Arg), Angle = Pi * (Arg - Nearest / 2);
  Quarters += int(Nearest);
  double Result = Quarters & 1 ? cos(Angle) : sin(Angle);
  return Quarters & 2 ? 0 - Result : Result;
}

inline double sinpi(double Arg) {
  return copysign(1.0, Arg) * sinQuarters(fabs(Arg), 0);
}

inline double cospi(double Arg) { return sinQuarters(fabs(Arg), 1); }

inline double erfcx(double Arg) {
  if (Arg >= 1) {
    // Laplace's continued fraction.
    double Tail = Arg;
    for (int Term = 8 + int(240 / (Arg * Arg)); Term; --Term)
      Tail = Arg + 0.5 * Term / Tail;
    return (1 / RootPi) / Tail;
  }
  double Square = Arg * Arg, Result = exp(Square) * erfc(Arg);
  return __builtin_isinf(Result) ? Result
                                 : fma(Result, fma(Arg, Arg, -Square), Result);
}

/// erfinv for |Arg| <= 0.75, by Halley's method.
inline double erfinvCentre(double Arg) {
  double Root = RootPi / 2 * Arg * (1 + Pi / 12 * Arg * Arg);
  if (fabs(Arg) < 1e-5)
    return Root;
  for (int Round = 0; Round < 3; ++Round) {
    double Step = (erf(Root) - Arg) * (RootPi / 2) * exp(Root * Root);
    Root -= Step / (1 + Root * Step);
  }
  return Root;
}

/// erfcinv for Arg <= 0.25, by Halley's method on the logarithm of erfc.
inline double erfcinvTail(double Arg) {
  if (Arg == 0)
    return __builtin_inf();
  double Goal = -log(Arg),
         Root = sqrt(Goal - 0.5 * log(Pi * Goal) + 0.1 / Goal);
  if (__builtin_isnan(Root))
    return Root;
  for (int Round = 0; Round < 4; ++Round) {
    double Scaled = Root < 25 ? erfc(Root) * exp(Root * Root) : erfcx(Root);
    double Excess = Root < 25 ? log(erfc(Root) / Arg)
                              : fma(-Root, Root, Goal) + log(Scaled);
    double Step = Excess * (RootPi / 2) * Scaled;
    Root += Step / (1 + Step * (1 / (RootPi * Scaled) - Root));
  }
  return Root;
}

inline double erfinv(double Arg) {
  return fabs(Arg) <= 0.75 ? erfinvCentre(Arg)
                           : copysign(erfcinvTail(1 - fabs(Arg)), Arg);
}

inline double erfcinv(double Arg) {
  return Arg < 0.25 ? erfcinvTail(Arg) : erfinv(1 - Arg);
}

inline double normcdf(double Arg) {
  const double High = -0.7071067811865476, Low = 4.833646656726457e-17;
  double Scaled = Arg * High, Result = erfc(Scaled);
  // In the lower tail, erfc magnifies the error of its operand.
  if (Scaled > 0.5 && Result != 0)
    Result -= (fma(Arg, High, -Scaled) + Arg * Low) *
              (Scaled + sqrt(Scaled * Scaled + 1.6)) * Result;
  return Result / 2;
}

inline double normcdfinv(double Arg) {
  return 0 - 1.4142135623730951 * erfcinv(2 * Arg);
}

} // namespace special
} // namespace heddle

#endif // HEDDLE_ABI_SPECIALFUNCTIONS_H
