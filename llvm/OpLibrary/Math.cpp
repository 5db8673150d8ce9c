//===- Math.cpp - Elementary and special functions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A target supplies the transcendental functions of C and POSIX, and the
// remainders. These are the rest.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

namespace heddle::special {
using namespace ops;
} // namespace heddle::special
#include "ABI/SpecialFunctions.h"

namespace heddle::ops {

//===----------------------------------------------------------------------===//
// Parts of numbers
//===----------------------------------------------------------------------===//

template <typename T> static int exponentOf(T X) {
  int Exponent;
  frexp(X, &Exponent);
  return Exponent - 1;
}

#define DEFINE(T, f)                                                           \
  HEDDLE_PORTABLE T __heddle_frexp_##T(T X, ptr Exponent) {                    \
    int Found;                                                                 \
    T Fraction = __builtin_frexp##f(X, &Found);                                \
    *static_cast<int *>(Exponent) = __builtin_isfinite(X) ? Found : 0;         \
    return Fraction;                                                           \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_modf_##T(T X, ptr Whole) {                        \
    *static_cast<T *>(Whole) = trunc(X);                                       \
    return copysign(__builtin_isinf(X) ? 0 : X - trunc(X), X);                 \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_logb_##T(T X) {                                   \
    if (!__builtin_isfinite(X))                                                \
      return fabs(X);                                                          \
    return X == 0 ? -__builtin_inf##f() : exponentOf(X);                       \
  }                                                                            \
  HEDDLE_PORTABLE i32 __heddle_ilogb_##T(T X) {                                \
    if (__builtin_isinf(X))                                                    \
      return 0x7fffffff;                                                       \
    return fabs(X) > 0 ? exponentOf(X) : 0x80000000;                           \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_scalbln_##T(T X, i64 Exponent) {                  \
    return ldexp(X,                                                            \
                 __heddle_smax_i64(__heddle_smin_i64(Exponent, 4096), -4096)); \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_nextafter_##T(T X, T Y) {                         \
    if (__builtin_isunordered(X, Y))                                           \
      return X + Y;                                                            \
    return X == Y ? Y : neighbour(X, X < Y);                                   \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_fdim_##T(T X, T Y) { return X <= Y ? 0 : X - Y; }
DEFINE(f32, f)
DEFINE(f64, )
#undef DEFINE

//===----------------------------------------------------------------------===//
// Special functions
//===----------------------------------------------------------------------===//

#define DEFINE(T, name)                                                        \
  HEDDLE_PORTABLE T __heddle_##name##_##T(T X) { return special::name(X); }
HEDDLE_FOR_FLOATS(DEFINE, cospi)
HEDDLE_FOR_FLOATS(DEFINE, erfcinv)
HEDDLE_FOR_FLOATS(DEFINE, erfcx)
HEDDLE_FOR_FLOATS(DEFINE, erfinv)
HEDDLE_FOR_FLOATS(DEFINE, normcdf)
HEDDLE_FOR_FLOATS(DEFINE, normcdfinv)
HEDDLE_FOR_FLOATS(DEFINE, rcbrt)
HEDDLE_FOR_FLOATS(DEFINE, sinpi)
#undef DEFINE

#define DEFINE(T)                                                              \
  HEDDLE_PORTABLE T __heddle_rsqrt_##T(T X) { return 1 / sqrt(X); }            \
  HEDDLE_PORTABLE void __heddle_sincos_##T(T X, ptr Sine, ptr Cosine) {        \
    *static_cast<T *>(Sine) = sin(X);                                          \
    *static_cast<T *>(Cosine) = cos(X);                                        \
  }                                                                            \
  HEDDLE_PORTABLE void __heddle_sincospi_##T(T X, ptr Sine, ptr Cosine) {      \
    *static_cast<T *>(Sine) = __heddle_sinpi_##T(X);                           \
    *static_cast<T *>(Cosine) = __heddle_cospi_##T(X);                         \
  }
HEDDLE_FOR_FLOATS(DEFINE)
#undef DEFINE

//===----------------------------------------------------------------------===//
// Lengths of vectors
//===----------------------------------------------------------------------===//

template <bool Reciprocal, typename T>
static T length(int Count, const T *Values) {
  T Largest = 0;
  for (int I = 0; I < Count; ++I)
    Largest = fmax(Largest, fabs(Values[I]));
  if (__builtin_isinf(Largest))
    return Reciprocal ? 0 : Largest;

  int Scale = exponentOf(Largest);
  T Sum = 0, Lost = 0;
  for (int I = 0; I < Count; ++I) {
    T Scaled = ldexp(Values[I], -Scale);
    auto [Square, SquareError] = exactProduct(Scaled, Scaled);
    auto [Next, SumError] = exactSum(Sum, Square);
    Sum = Next;
    Lost += SquareError + SumError;
  }
  Sum += Lost;
  if (!Reciprocal)
    return ldexp(sqrt(Sum), Scale);
  T Root = 1 / sqrt(Sum);
  if (Sum != 0) {
    auto [Product, Error] = exactProduct(Sum, Root);
    Root = fma(Root / 2, fma(-Product, Root, 1) - Error * Root, Root);
  }
  return ldexp(Root, -Scale);
}

#define DEFINE(T, name, Reciprocal)                                            \
  HEDDLE_PORTABLE T __heddle_##name##_##T(i32 Count, ptr Values) {             \
    return length<Reciprocal>(Count, static_cast<T *>(Values));                \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_##name##3d_##T(T X, T Y, T Z) {                   \
    T Values[] = {X, Y, Z};                                                    \
    return __heddle_##name##_##T(3, Values);                                   \
  }                                                                            \
  HEDDLE_PORTABLE T __heddle_##name##4d_##T(T X, T Y, T Z, T W) {              \
    T Values[] = {X, Y, Z, W};                                                 \
    return __heddle_##name##_##T(4, Values);                                   \
  }
HEDDLE_FOR_FLOATS(DEFINE, norm, false)
HEDDLE_FOR_FLOATS(DEFINE, rnorm, true)
#undef DEFINE

#define DEFINE(T)                                                              \
  HEDDLE_PORTABLE T __heddle_rhypot_##T(T X, T Y) {                            \
    T Values[] = {X, Y};                                                       \
    return __heddle_rnorm_##T(2, Values);                                      \
  }
HEDDLE_FOR_FLOATS(DEFINE)
#undef DEFINE

//===----------------------------------------------------------------------===//
// Complex numbers
//===----------------------------------------------------------------------===//

template <typename T> static T divide(T A, T B, T C, T D, T &Imaginary) {
  if (C == 0 && D == 0) {
    Imaginary = B / C;
    return A / C;
  }
  // Scaling by a power of two keeps the squares in range, and rounds nothing.
  T Larger = fmax(fabs(C), fabs(D));
  int Scale = __builtin_isinf(Larger) ? 4096 : exponentOf(Larger);
  auto Reduce = [&](T X) {
    return __builtin_isinf(X) ? copysign(T(1), X) : ldexp(X, -Scale);
  };
  C = Reduce(C);
  D = Reduce(D);
  T Norm = C * C + D * D;
  Imaginary = ldexp((B * C - A * D) / Norm, -Scale);
  return ldexp((A * C + B * D) / Norm, -Scale);
}

#define DEFINE(T)                                                              \
  HEDDLE_PORTABLE T __heddle_complex_div_##T(T A, T B, T C, T D,               \
                                             ptr Imaginary) {                  \
    return divide(A, B, C, D, *static_cast<T *>(Imaginary));                   \
  }
HEDDLE_FOR_FLOATS(DEFINE)
#undef DEFINE

//===----------------------------------------------------------------------===//
// Approximations
//===----------------------------------------------------------------------===//

#define DEFINE(name, ...)                                                      \
  HEDDLE_PORTABLE f32 __heddle_##name##_approx_f32(f32 X) {                    \
    return __VA_ARGS__;                                                        \
  }
DEFINE(rcp, 1 / X)
DEFINE(sqrt, sqrt(X))
DEFINE(rsqrt, __heddle_rsqrt_f32(X))
DEFINE(exp2, __heddle_exp2_f32(X))
DEFINE(exp, __heddle_exp2_approx_f32(X * 1.44269504f))
DEFINE(exp10, __heddle_exp2_approx_f32(X * 3.32192809f))
DEFINE(log2, __heddle_log2_f32(X))
DEFINE(log, __heddle_log2_approx_f32(X) * 0.693147181f)
DEFINE(log10, __heddle_log2_approx_f32(X) * 0.301029996f)
DEFINE(sin, sin(X))
DEFINE(cos, cos(X))
DEFINE(tan, __heddle_div_approx_f32(__heddle_sin_approx_f32(X),
                                    __heddle_cos_approx_f32(X)))
#undef DEFINE

HEDDLE_PORTABLE f32 __heddle_tanh_approx_f32(f32 X) {
  f32 Power = __heddle_exp2_approx_f32(X * (2 * 1.44269504f));
  f32 Result = fma(__heddle_rcp_approx_f32(Power + 1), -2, 1);
  return fabs(X) < 0x1p-6f ? X : Result;
}

HEDDLE_PORTABLE f32 __heddle_div_approx_f32(f32 X, f32 Y) { return X / Y; }

HEDDLE_PORTABLE f32 __heddle_pow_approx_f32(f32 X, f32 Y) {
  // nvcc squares too, so that programs get away with a negative base.
  return Y == 2 ? X * X
                : __heddle_exp2_approx_f32(Y * __heddle_log2_approx_f32(X));
}

HEDDLE_PORTABLE void __heddle_sincos_approx_f32(f32 X, ptr Sine, ptr Cosine) {
  *static_cast<f32 *>(Sine) = __heddle_sin_approx_f32(X);
  *static_cast<f32 *>(Cosine) = __heddle_cos_approx_f32(X);
}

} // namespace heddle::ops
