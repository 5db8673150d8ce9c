//===- Integrals.cpp - The error and gamma functions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Elementary/Powers.h"

namespace heddle::ops::elementary {

template <typename T> static T erf(T X) {
  T Size = limit(fabs(X), T(IsSingle<T> ? 4 : 6));
  return copysign(Size < 1 ? fma(Size, erfTail(Size * Size), Size)
                           : 1 - exp(logErfc(Size - 1)),
                  X);
}

template <typename T> static T erfc(T X) {
  T Size = limit(fabs(X), T(IsSingle<T> ? 10.5 : 28));
  T Place = (exactSum(Size, T(-3)) / exactSum(Size, T(3))).Rounded;
  auto [Bell, Exponent] = fineExp(exactProduct(Size, -Size));
  Exact<T> Tail =
      Bell * orderedSum(T(1), erfcTail(Place)) / exactSum(T(1), 2 * Size);
  T Result = scale(Tail.Rounded, Exponent);
  return X < 0 ? 2 - Result : Result;
}

/// log |gamma(X)|, for a finite \p X that is no pole.
template <typename T> [[gnu::noinline]] static Exact<T> logGamma(T X) {
  constexpr auto OneLessEuler =
      pairOf<T>(0x1.b0ee6072093cep-2, 0x1.6cb90701fbfabp-58);
  // (log(2 pi) - 1) / 2.
  constexpr auto Stirling =
      pairOf<T>(0x1.acfe390c97d69p-2, 0x1.3494bc9001442p-56);
  // The result is Sum, plus or minus log |Factor|.
  Exact<T> Sum, Factor = {1};
  T Size = fabs(X), N = rint(X), Rest = X - N;
  if (Size < 8) {
    // The recurrence leads to 2 + Rest.
    Sum = (OneLessEuler + Rest * logGammaTail(Rest)) * Rest;
    for (T K = N < 2 ? N : 2; K < (N < 2 ? 2 : N); ++K)
      Factor = Factor * exactSum(K, Rest);
  } else {
    Sum = (fineLog(Size) + T(-1)) * exactSum(Size, T(-0.5)) +
          (Stirling + stirlingTail(1 / (X * X)) / Size);
    if (X < 0) {
      // gamma(X) gamma(-X) = -pi / (X sin(pi X)).
      Sum = -Sum;
      Factor = exactProduct(X, sinpi(Rest)) / Pi<T>;
    }
  }
  Exact<T> Log = fineLog(fabs(Factor.Rounded)) + Factor.Error / Factor.Rounded;
  return Sum + (N < 2 ? -Log : Log);
}

template <typename T> static T lgamma(T X) {
  T Result = logGamma(X).Rounded;
  bool IsPole = X <= 0 && X == trunc(X);
  // A pair that overflows becomes a NaN.
  bool IsInfinite = IsPole || (__builtin_isnan(Result) && !__builtin_isnan(X));
  return IsInfinite ? Infinity<T> : Result + 0;
}

template <typename T> static T tgamma(T X) {
  if (X <= 0 && X == trunc(X))
    return X == 0 ? 1 / X : NaN<T>;
  T Size = roundedExp(logGamma(X > 200 ? 200 : X));
  return X < 0 && floor(X / 2) * 2 != floor(X) ? -Size : Size;
}

HEDDLE_UNARY(erf)
HEDDLE_UNARY(erfc)
HEDDLE_UNARY(lgamma)
HEDDLE_UNARY(tgamma)

} // namespace heddle::ops::elementary
