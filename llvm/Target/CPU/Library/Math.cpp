//===- Math.cpp - Maths on the CPU ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From the C library. Where glibc's error for a type exceeds CUDA's bound, the
// function of the next wider type stands in.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

extern "C" {
double j0(double), j1(double), y0(double), y1(double);
long double j0l(long double), j1l(long double), y0l(long double),
    y1l(long double);
double logGammaAndSign(double, int *) asm("lgamma_r");
}

namespace heddle::ops {

#define UNARY(name, single, double)                                            \
  HEDDLE_OVERRIDE f32 __heddle_##name##_f32(f32 X) { return single(X); }       \
  HEDDLE_OVERRIDE f64 __heddle_##name##_f64(f64 X) { return double(X); }
#define SAME(name) UNARY(name, __builtin_##name##f, __builtin_##name)
#define WIDER_DOUBLE(name) UNARY(name, __builtin_##name##f, __builtin_##name##l)
#define BOTH_WIDER(name) UNARY(name, name, name##l)

/// Unlike lgamma, this writes no global variable.
static f64 logGamma(f64 X) {
  int Sign;
  return logGammaAndSign(X, &Sign);
}

// clang-format off
SAME(acos) SAME(acosh) SAME(asin) SAME(asinh) SAME(atan) SAME(atanh)
SAME(cos) SAME(sin) SAME(sinh) SAME(tan) SAME(erf) SAME(erfc)
SAME(exp) SAME(exp2) SAME(expm1) SAME(log) SAME(log1p) SAME(log2)
WIDER_DOUBLE(cbrt) WIDER_DOUBLE(cosh) WIDER_DOUBLE(exp10) WIDER_DOUBLE(log10)
WIDER_DOUBLE(tanh)
BOTH_WIDER(j0) BOTH_WIDER(j1) BOTH_WIDER(y0) BOTH_WIDER(y1)
UNARY(lgamma, logGamma, logGamma)
UNARY(tgamma, __builtin_tgamma, __builtin_tgamma)
// clang-format on

#define BINARY(T, f, name)                                                     \
  HEDDLE_OVERRIDE T __heddle_##name##_##T(T X, T Y) {                          \
    return __builtin_##name##f(X, Y);                                          \
  }
#define DEFINE(T, f)                                                           \
  BINARY(T, f, atan2)                                                          \
  BINARY(T, f, fmod)                                                           \
  BINARY(T, f, hypot)                                                          \
  BINARY(T, f, remainder)                                                      \
  HEDDLE_OVERRIDE T __heddle_remquo_##T(T X, T Y, ptr Quotient) {              \
    return __builtin_remquo##f(X, Y, static_cast<int *>(Quotient));            \
  }                                                                            \
  HEDDLE_OVERRIDE T __heddle_pow_##T(T X, T Y) {                               \
    return powerBy<T>([](T A, T B) { return __builtin_pow##f(A, B); }, X, Y);  \
  }
                            DEFINE(f32, f) DEFINE(f64, )

} // namespace heddle::ops
