//===- Bessel.cpp - Bessel functions --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

namespace heddle::ops {

/// Runs the recurrence that J and Y share, up from orders 0 and 1.
static f64 recurUpward(int Order, f64 X, f64 Previous, f64 Current) {
  if (Order == 0)
    return Previous;
  for (int N = 1; N < Order && !__builtin_isinf(Current); ++N) {
    f64 Next = fma(2.0 * N / X, Current, -Previous);
    Previous = Current;
    Current = Next;
  }
  return Current;
}

HEDDLE_PORTABLE f64 __heddle_yn_f64(i32 Order, f64 X) {
  if (int(Order) < 0)
    return __builtin_nan("");
  return recurUpward(Order, X, __heddle_y0_f64(X), __heddle_y1_f64(X));
}

HEDDLE_PORTABLE f64 __heddle_jn_f64(i32 Order, f64 X) {
  if (int(Order) < 0)
    return __builtin_nan("");
  f64 J0 = __heddle_j0_f64(X), J1 = __heddle_j1_f64(X);
  if (Order < 2 || !(fabs(X) < Order))
    return recurUpward(Order, X, J0, J1);

  // Where J falls with its order, only the way down is stable. Ratio is
  // J(N) / J(N - 1), and Product becomes J(Order) / J(1).
  f64 Ratio = 0, Product = 1;
  for (i32 N = Order + 16 + i32(sqrt(48.0 * Order)); N > 1; --N) {
    Ratio = X / fma(-X, Ratio, 2.0 * N);
    if (N <= Order)
      Product *= Ratio;
  }
  // The two are never near a zero together.
  return Product * (fabs(J1) > fabs(J0) ? J1 : J0 * X / fma(-X, Ratio, 2));
}

/// The modified function of the first kind, of order 0 or 1.
static f64 besselI(int Order, f64 X) {
  f64 Size = fabs(X), Sum = 1;
  if (Size < 20) {
    // The power series, and its slope to make up for rounding the square.
    auto [Square, Error] = exactProduct(X / 2, X / 2);
    f64 Slope = 0;
    for (int K = 12 + int(1.5 * Size); K; --K) {
      Slope = fma(Slope, Square, Sum) / (K * (K + Order));
      Sum = fma(Sum / (K * (K + Order)), Square, 1);
    }
    Sum = fma(Slope, Error, Sum);
    return Order ? Sum * X / 2 : Sum;
  }
  if (__builtin_isinf(X))
    return Order ? X : Size;
  // The asymptotic series. Its factor exp(Size) overflows before the result.
  for (int K = 30; K; --K)
    Sum = fma(Sum, ((2 * K - 1) * (2 * K - 1) - 4 * Order) / (8 * K * Size), 1);
  f64 Half = exp(__heddle_fmin_f64(Size, 1500) / 2);
  f64 Result = Half * (Sum * 0.3989422804014327 / sqrt(Size)) * Half;
  return Order ? copysign(Result, X) : Result;
}

HEDDLE_PORTABLE f32 __heddle_jn_f32(i32 Order, f32 X) {
  return __heddle_jn_f64(Order, X);
}
HEDDLE_PORTABLE f32 __heddle_yn_f32(i32 Order, f32 X) {
  return __heddle_yn_f64(Order, X);
}

#define DEFINE(T, order)                                                       \
  HEDDLE_PORTABLE T __heddle_cyl_bessel_i##order##_##T(T X) {                  \
    return besselI(order, X);                                                  \
  }
HEDDLE_FOR_FLOATS(DEFINE, 0)
HEDDLE_FOR_FLOATS(DEFINE, 1)

} // namespace heddle::ops
