//===- Math.cpp - Maths on AMD GPUs ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From AMD's ocml library, and the hardware's own approximations.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

#define PRIVATE __attribute__((address_space(5)))

namespace heddle::ops {

/// Defines an operation as an expression in ocml's result.
#define ADAPT(T, name, ocml, Parameters, Arguments, ...)                       \
  extern "C" T __ocml_##ocml##_##T Parameters;                                 \
  HEDDLE_OVERRIDE T __heddle_##name##_##T Parameters {                         \
    T Result = __ocml_##ocml##_##T Arguments;                                  \
    return __VA_ARGS__;                                                        \
  }
#define FORWARD(...) ADAPT(__VA_ARGS__, Result)
#define FORWARD1(T, name, ocml) FORWARD(T, name, ocml, (T X), (X))
#define FORWARD2(T, name) FORWARD(T, name, name, (T X, T Y), (X, Y))
#define FORWARD3(T, name, ocml)                                                \
  FORWARD(T, name, ocml, (T X, T Y, T Z), (X, Y, Z))
#define FORWARD4(T, name, ocml)                                                \
  FORWARD(T, name, ocml, (T X, T Y, T Z, T W), (X, Y, Z, W))

#define SAME(name) HEDDLE_FOR_FLOATS(FORWARD1, name, name)
// clang-format off
SAME(acos) SAME(acosh) SAME(asin) SAME(asinh) SAME(atan) SAME(atanh)
SAME(cos) SAME(cosh) SAME(sin) SAME(sinh) SAME(tan) SAME(tanh)
SAME(cbrt) SAME(rcbrt) SAME(rsqrt) SAME(erf) SAME(erfc) SAME(erfcinv)
SAME(exp) SAME(exp10) SAME(exp2) SAME(log) SAME(log10) SAME(log2)
SAME(lgamma) SAME(j0) SAME(y0) SAME(y1)
HEDDLE_FOR_FLOATS(FORWARD1, cyl_bessel_i0, i0)
HEDDLE_FOR_FLOATS(FORWARD1, normcdf, ncdf)
HEDDLE_FOR_FLOATS(FORWARD2, atan2)
HEDDLE_FOR_FLOATS(FORWARD2, fmod)
HEDDLE_FOR_FLOATS(FORWARD2, hypot)
HEDDLE_FOR_FLOATS(FORWARD2, remainder)
HEDDLE_FOR_FLOATS(FORWARD3, norm3d, len3)
HEDDLE_FOR_FLOATS(FORWARD4, norm4d, len4)
FORWARD1(f32, cos_approx, native_cos)
FORWARD1(f32, sin_approx, native_sin)

// For the other type, ocml exceeds CUDA's bounds.
FORWARD1(f32, erfcx, erfcx)
FORWARD2(f32, rhypot)
FORWARD3(f32, rnorm3d, rlen3)
FORWARD4(f32, rnorm4d, rlen4)
FORWARD1(f64, erfinv, erfinv)
FORWARD1(f64, tgamma, tgamma)
    // clang-format on

    HEDDLE_OVERRIDE f32 __heddle_erfinv_f32(f32 X) {
  return __heddle_erfinv_f64(X);
}
HEDDLE_OVERRIDE f32 __heddle_tgamma_f32(f32 X) {
  return __heddle_tgamma_f64(X);
}

/// Just above ln(2) / 2, ocml's reduction cancels a digit; Taylor's series does
/// not.
static f64 mendExpm1(f64 X, f64 Result) {
  if (!(X > 0.34 && X < 0.41))
    return Result;
  f64 Sum = 1;
#pragma unroll
  for (int N = 15; N > 2; --N)
    Sum = fma(Sum, X * (1.0 / N), 1);
  return fma(X / 2 * Sum, X, X);
}
ADAPT(f32, expm1, expm1, (f32 X), (X), copysign(Result, X))
ADAPT(f64, expm1, expm1, (f64 X), (X), copysign(mendExpm1(X, Result), X))

// ocml gives some zeros the wrong sign, and its i1 is for positive operands.
template <typename T> static T zeroLike(T X, T Result) {
  return Result == 0 ? copysign(Result, X) : Result;
}
#define DEFINE(T)                                                              \
  ADAPT(T, log1p, log1p, (T X), (X), copysign(Result, X))                      \
  ADAPT(T, j1, j1, (T X), (X), zeroLike(X, Result))                            \
  ADAPT(T, sinpi, sinpi, (T X), (X), zeroLike(X, Result))                      \
  ADAPT(T, cospi, cospi, (T X), (X), Result + 0)                               \
  ADAPT(T, normcdfinv, ncdfinv, (T X), (X), Result + 0)                        \
  ADAPT(T, cyl_bessel_i1, i1, (T X), (fabs(X)), copysign(Result, X))
HEDDLE_FOR_FLOATS(DEFINE)
#undef DEFINE

#define SINE_AND_COSINE(T, name, mends)                                        \
  extern "C" T __ocml_##name##_##T(T, PRIVATE T *);                            \
  HEDDLE_OVERRIDE void __heddle_##name##_##T(T X, ptr Sine, ptr Cosine) {      \
    T Second, First = __ocml_##name##_##T(X, (PRIVATE T *)&Second);            \
    *static_cast<T *>(Sine) = mends ? zeroLike(X, First) : First;              \
    *static_cast<T *>(Cosine) = mends ? Second + 0 : Second;                   \
  }
#define DEFINE(T)                                                              \
  SINE_AND_COSINE(T, sincos, false)                                            \
  SINE_AND_COSINE(T, sincospi, true)                                           \
  extern "C" T __ocml_remquo_##T(T, T, PRIVATE int *);                         \
  HEDDLE_OVERRIDE T __heddle_remquo_##T(T X, T Y, ptr Quotient) {              \
    int Second;                                                                \
    T Remainder = __ocml_remquo_##T(X, Y, (PRIVATE int *)&Second);             \
    *static_cast<int *>(Quotient) = Second;                                    \
    return Remainder;                                                          \
  }                                                                            \
  extern "C" T __ocml_pow_##T(T, T);                                           \
  HEDDLE_OVERRIDE T __heddle_pow_##T(T X, T Y) {                               \
    return powerBy(__ocml_pow_##T, X, Y);                                      \
  }
HEDDLE_FOR_FLOATS(DEFINE)

HEDDLE_OVERRIDE f32 __heddle_rcp_approx_f32(f32 X) {
  return __builtin_amdgcn_rcpf(X);
}
HEDDLE_OVERRIDE f32 __heddle_sqrt_approx_f32(f32 X) {
  return __builtin_amdgcn_sqrtf(X);
}
HEDDLE_OVERRIDE f32 __heddle_div_approx_f32(f32 X, f32 Y) {
  return X * __builtin_amdgcn_rcpf(Y);
}

} // namespace heddle::ops
