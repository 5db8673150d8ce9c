//===- c_library.h - The C library on the device --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Device overloads of the C library's functions. Most are only declared, since
// the compiler turns their calls into operations. The overloads for float in
// <cmath> need nothing: being constexpr, they are device functions already.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_C_LIBRARY_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_C_LIBRARY_H

#include "../host_defines.h"

#include <type_traits>

extern "C" {

__device__ int printf(const char *, ...);
__device__ void *malloc(__SIZE_TYPE__) noexcept;
__device__ void free(void *) noexcept;
__device__ void *memcpy(void *, const void *, __SIZE_TYPE__) noexcept;
__device__ void *memmove(void *, const void *, __SIZE_TYPE__) noexcept;
__device__ void *memset(void *, int, __SIZE_TYPE__) noexcept;
__device__ int abs(int) noexcept;
__device__ long labs(long) noexcept;
__device__ long long llabs(long long) noexcept;
__device__ __attribute__((noreturn)) void
__assert_fail(const char *, const char *, unsigned, const char *) noexcept;
__device__ __attribute__((noreturn)) void __assertfail(const char *,
                                                       const char *, unsigned,
                                                       const char *,
                                                       __SIZE_TYPE__) noexcept;

// clang-format off
#define __HEDDLE_DECLARE(T, f)                                                 \
  __device__ T acos##f(T), acosh##f(T), asin##f(T), asinh##f(T), atan##f(T),   \
      atanh##f(T), cbrt##f(T), ceil##f(T), cos##f(T), cosh##f(T), erf##f(T),   \
      erfc##f(T), exp##f(T), exp10##f(T), exp2##f(T), expm1##f(T), fabs##f(T), \
      floor##f(T), j0##f(T), j1##f(T), lgamma##f(T), log##f(T), log10##f(T),   \
      log1p##f(T), log2##f(T), logb##f(T), nearbyint##f(T), rint##f(T),        \
      round##f(T), sin##f(T), sinh##f(T), sqrt##f(T), tan##f(T), tanh##f(T),   \
      tgamma##f(T), trunc##f(T), y0##f(T), y1##f(T);                           \
  __device__ T atan2##f(T, T), copysign##f(T, T), fdim##f(T, T),               \
      fmax##f(T, T), fmin##f(T, T), fmod##f(T, T), hypot##f(T, T),             \
      nextafter##f(T, T), pow##f(T, T), remainder##f(T, T), fma##f(T, T, T);   \
  __device__ T frexp##f(T, int *), ldexp##f(T, int), scalbn##f(T, int),        \
      scalbln##f(T, long), modf##f(T, T *), remquo##f(T, T, int *),            \
      jn##f(int, T), yn##f(int, T);                                            \
  __device__ int ilogb##f(T);                                                  \
  __device__ long lrint##f(T), lround##f(T);                                   \
  __device__ long long llrint##f(T), llround##f(T);                            \
  __device__ void sincos##f(T, T *, T *);
// clang-format on
__HEDDLE_DECLARE(float, f)
__HEDDLE_DECLARE(double, )
#undef __HEDDLE_DECLARE

} // extern "C"

__HEDDLE_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
__HEDDLE_DEVICE double nan(const char *) { return __builtin_nan(""); }
__HEDDLE_DEVICE long clock() { return __builtin_readcyclecounter(); }

// The overloads that are not constexpr in the C++ library.
__HEDDLE_DEVICE long abs(long __x) { return labs(__x); }
__HEDDLE_DEVICE long long abs(long long __x) { return llabs(__x); }
__HEDDLE_DEVICE float frexp(float __x, int *__e) { return frexpf(__x, __e); }
__HEDDLE_DEVICE float modf(float __x, float *__i) { return modff(__x, __i); }
__HEDDLE_DEVICE float remquo(float __x, float __y, int *__q) {
  return remquof(__x, __y, __q);
}

template <class _Tp, class _Up,
          class = typename std::enable_if<std::is_arithmetic<_Tp>::value &&
                                          std::is_arithmetic<_Up>::value>::type>
__HEDDLE_DEVICE double remquo(_Tp __x, _Up __y, int *__q) {
  return remquo(double(__x), double(__y), __q);
}

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_C_LIBRARY_H
