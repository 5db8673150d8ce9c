//===- math.h - The maths that CUDA adds to C's ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_MATH_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_MATH_H

#include "operations.h"

#include <math.h>

#include "ABI/SpecialFunctions.h"

#define __HEDDLE_FUNCTION __HEDDLE_YIELDING __HEDDLE_HOST_DEVICE

//===----------------------------------------------------------------------===//
// min and max
//===----------------------------------------------------------------------===//

#define __HEDDLE_MIN_MAX(prefix, R, A, B)                                      \
  __HEDDLE_FUNCTION constexpr R prefix##min(A __a, B __b) {                    \
    return (R)__b < (R)__a ? (R)__b : (R)__a;                                  \
  }                                                                            \
  __HEDDLE_FUNCTION constexpr R prefix##max(A __a, B __b) {                    \
    return (R)__a < (R)__b ? (R)__b : (R)__a;                                  \
  }
#define __HEDDLE_DEFINE(S, U)                                                  \
  __HEDDLE_MIN_MAX(, S, S, S)                                                  \
  __HEDDLE_MIN_MAX(, U, U, U)                                                  \
  __HEDDLE_MIN_MAX(, U, S, U)                                                  \
  __HEDDLE_MIN_MAX(, U, U, S)
__HEDDLE_DEFINE(int, unsigned)
__HEDDLE_DEFINE(long, unsigned long)
__HEDDLE_DEFINE(long long, unsigned long long)
__HEDDLE_MIN_MAX(u, unsigned, unsigned, unsigned)
__HEDDLE_MIN_MAX(ll, long long, long long, long long)
__HEDDLE_MIN_MAX(ull, unsigned long long, unsigned long long,
                 unsigned long long)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_MIN_MAX

#define __HEDDLE_DEFINE(R, f, A, B)                                            \
  __HEDDLE_FUNCTION R min(A __a, B __b) {                                      \
    return __builtin_fmin##f(__a, __b);                                        \
  }                                                                            \
  __HEDDLE_FUNCTION R max(A __a, B __b) { return __builtin_fmax##f(__a, __b); }
__HEDDLE_DEFINE(float, f, float, float)
__HEDDLE_DEFINE(double, , double, double)
__HEDDLE_DEFINE(double, , float, double)
__HEDDLE_DEFINE(double, , double, float)
#undef __HEDDLE_DEFINE

//===----------------------------------------------------------------------===//
// Functions for the host and the device
//===----------------------------------------------------------------------===//

#ifdef __CUDA_ARCH__
#define __HEDDLE_SPECIAL(name, type) __HEDDLE_OP(name##_##type)
#else
#define __HEDDLE_SPECIAL(name, type) ::heddle::special::name
#endif
#define __HEDDLE_DEFINE(name)                                                  \
  __HEDDLE_FUNCTION double name(double __x) {                                  \
    return __HEDDLE_SPECIAL(name, f64)(__x);                                   \
  }                                                                            \
  __HEDDLE_FUNCTION float name##f(float __x) {                                 \
    return __HEDDLE_SPECIAL(name, f32)(__x);                                   \
  }                                                                            \
  __HEDDLE_FUNCTION float name(float __x) { return name##f(__x); }
__HEDDLE_DEFINE(cospi)
__HEDDLE_DEFINE(erfcinv)
__HEDDLE_DEFINE(erfcx)
__HEDDLE_DEFINE(erfinv)
__HEDDLE_DEFINE(normcdf)
__HEDDLE_DEFINE(normcdfinv)
__HEDDLE_DEFINE(rcbrt)
__HEDDLE_DEFINE(rsqrt)
__HEDDLE_DEFINE(sinpi)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_SPECIAL

#ifdef __CUDA_ARCH__
#define __HEDDLE_SINCOSPI(type) __HEDDLE_OP(sincospi_##type)(__x, __s, __c)
#else
#define __HEDDLE_SINCOSPI(type) *__s = sinpi(__x), *__c = cospi(__x)
#endif
#define __HEDDLE_DEFINE(name, T, type)                                         \
  __HEDDLE_FUNCTION void name(T __x, T *__s, T *__c) {                         \
    __HEDDLE_SINCOSPI(type);                                                   \
  }
__HEDDLE_DEFINE(sincospi, double, f64)
__HEDDLE_DEFINE(sincospi, float, f32)
__HEDDLE_DEFINE(sincospif, float, f32)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_SINCOSPI

// Overloads for float of what is POSIX's or GNU's, but not in <cmath>.
__HEDDLE_FUNCTION float exp10(float __x) { return exp10f(__x); }
__HEDDLE_FUNCTION float j0(float __x) { return j0f(__x); }
__HEDDLE_FUNCTION float j1(float __x) { return j1f(__x); }
__HEDDLE_FUNCTION float jn(int __n, float __x) { return jnf(__n, __x); }
__HEDDLE_FUNCTION float y0(float __x) { return y0f(__x); }
__HEDDLE_FUNCTION float y1(float __x) { return y1f(__x); }
__HEDDLE_FUNCTION float yn(int __n, float __x) { return ynf(__n, __x); }
__HEDDLE_FUNCTION void sincos(float __x, float *__s, float *__c) {
  sincosf(__x, __s, __c);
}

#undef __HEDDLE_FUNCTION

//===----------------------------------------------------------------------===//
// Functions for the device
//===----------------------------------------------------------------------===//

#define __HEDDLE_FUNCTION __HEDDLE_YIELDING __HEDDLE_DEVICE

#define __HEDDLE_NORMS(name, f, T, type)                                       \
  __HEDDLE_FUNCTION T name##f(int __n, const T *__p) {                         \
    return __HEDDLE_OP(name##_##type)(__n, const_cast<T *>(__p));              \
  }                                                                            \
  __HEDDLE_FUNCTION T name##3d##f(T __x, T __y, T __z) {                       \
    return __HEDDLE_OP(name##3d_##type)(__x, __y, __z);                        \
  }                                                                            \
  __HEDDLE_FUNCTION T name##4d##f(T __x, T __y, T __z, T __w) {                \
    return __HEDDLE_OP(name##4d_##type)(__x, __y, __z, __w);                   \
  }
#define __HEDDLE_BESSEL(f, T, type)                                            \
  __HEDDLE_FUNCTION T cyl_bessel_i0##f(T __x) {                                \
    return __HEDDLE_OP(cyl_bessel_i0_##type)(__x);                             \
  }                                                                            \
  __HEDDLE_FUNCTION T cyl_bessel_i1##f(T __x) {                                \
    return __HEDDLE_OP(cyl_bessel_i1_##type)(__x);                             \
  }
#define __HEDDLE_DEFINE(f, T, type)                                            \
  __HEDDLE_NORMS(norm, f, T, type)                                             \
  __HEDDLE_NORMS(rnorm, f, T, type)                                            \
  __HEDDLE_BESSEL(f, T, type)                                                  \
  __HEDDLE_FUNCTION T rhypot##f(T __x, T __y) {                                \
    return __HEDDLE_OP(rhypot_##type)(__x, __y);                               \
  }                                                                            \
  __HEDDLE_FUNCTION T fdivide##f(T __x, T __y) { return __x / __y; }           \
  __HEDDLE_DEVICE int __isnan##f(T __x) { return __builtin_isnan(__x); }       \
  __HEDDLE_DEVICE int __isinf##f(T __x) { return __builtin_isinf(__x); }       \
  __HEDDLE_DEVICE int __finite##f(T __x) { return __builtin_isfinite(__x); }   \
  __HEDDLE_DEVICE int __signbit##f(T __x) { return __builtin_signbit(__x); }
__HEDDLE_DEFINE(f, float, f32)
__HEDDLE_DEFINE(, double, f64)
__HEDDLE_BESSEL(, float, f32)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_BESSEL
#undef __HEDDLE_NORMS
#undef __HEDDLE_FUNCTION

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_MATH_H
