//===- float_intrinsics.h - Floating-point intrinsics and casts -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_FLOAT_INTRINSICS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_FLOAT_INTRINSICS_H

#include "operations.h"

//===----------------------------------------------------------------------===//
// Fast approximations
//===----------------------------------------------------------------------===//

#define __HEDDLE_DEFINE(name)                                                  \
  __HEDDLE_DEVICE float __##name##f(float __x) {                               \
    return __HEDDLE_OP(name##_approx_f32)(__x);                                \
  }
__HEDDLE_DEFINE(cos)
__HEDDLE_DEFINE(exp)
__HEDDLE_DEFINE(exp10)
__HEDDLE_DEFINE(log)
__HEDDLE_DEFINE(log10)
__HEDDLE_DEFINE(log2)
__HEDDLE_DEFINE(sin)
__HEDDLE_DEFINE(tan)
__HEDDLE_DEFINE(tanh)
#undef __HEDDLE_DEFINE

__HEDDLE_DEVICE void __sincosf(float __x, float *__s, float *__c) {
  __HEDDLE_OP(sincos_approx_f32)(__x, __s, __c);
}
__HEDDLE_DEVICE float __powf(float __x, float __y) {
  return __HEDDLE_OP(pow_approx_f32)(__x, __y);
}
__HEDDLE_DEVICE float __fdividef(float __x, float __y) {
  return __HEDDLE_OP(div_approx_f32)(__x, __y);
}
__HEDDLE_DEVICE float __saturatef(float __x) {
  return __builtin_fminf(__builtin_fmaxf(__x, 0), 1);
}

//===----------------------------------------------------------------------===//
// Arithmetic with a rounding mode
//===----------------------------------------------------------------------===//

#define __HEDDLE_ARITHMETIC(p, T, type, suffix, mode)                          \
  __HEDDLE_DEVICE T __##p##add_##suffix(T __x, T __y) {                        \
    return __HEDDLE_OP(add_rounded_##type)(__x, __y, mode);                    \
  }                                                                            \
  __HEDDLE_DEVICE T __##p##sub_##suffix(T __x, T __y) {                        \
    return __HEDDLE_OP(add_rounded_##type)(__x, -__y, mode);                   \
  }                                                                            \
  __HEDDLE_DEVICE T __##p##mul_##suffix(T __x, T __y) {                        \
    return __HEDDLE_OP(mul_rounded_##type)(__x, __y, mode);                    \
  }                                                                            \
  __HEDDLE_DEVICE T __##p##div_##suffix(T __x, T __y) {                        \
    return __HEDDLE_OP(div_rounded_##type)(__x, __y, mode);                    \
  }                                                                            \
  __HEDDLE_DEVICE T __##p##rcp_##suffix(T __x) {                               \
    return __HEDDLE_OP(div_rounded_##type)(1, __x, mode);                      \
  }                                                                            \
  __HEDDLE_DEVICE T __##p##sqrt_##suffix(T __x) {                              \
    return __HEDDLE_OP(sqrt_rounded_##type)(__x, mode);                        \
  }
#define __HEDDLE_FMA(name, T, type, mode)                                      \
  __HEDDLE_DEVICE T name(T __x, T __y, T __z) {                                \
    return __HEDDLE_OP(fma_rounded_##type)(__x, __y, __z, mode);               \
  }
#define __HEDDLE_DEFINE(suffix, mode)                                          \
  __HEDDLE_ARITHMETIC(f, float, f32, suffix, mode)                             \
  __HEDDLE_ARITHMETIC(d, double, f64, suffix, mode)                            \
  __HEDDLE_FMA(__fmaf_##suffix, float, f32, mode)                              \
  __HEDDLE_FMA(__fmaf_ieee_##suffix, float, f32, mode)                         \
  __HEDDLE_FMA(__fma_##suffix, double, f64, mode)
__HEDDLE_ROUNDINGS(__HEDDLE_DEFINE)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_FMA
#undef __HEDDLE_ARITHMETIC

__HEDDLE_DEVICE float __frsqrt_rn(float __x) {
  return __HEDDLE_OP(rsqrt_nearest_f32)(__x);
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

// A cast saturates, and turns NaN into 0. So do these from float to 32 bits,
// but the others give the top bit alone.
#define __HEDDLE_TO_INTEGER(name, I, T, mode)                                  \
  __HEDDLE_DEVICE I name(T __x) {                                              \
    if (sizeof(I) + sizeof(T) > 8 && __builtin_isnan(__x))                     \
      return (I)(1ull << (8 * sizeof(I) - 1));                                 \
    return (I)__heddle::__whole(__x, mode);                                    \
  }
#define __HEDDLE_TO_INTEGERS(T, suffix, mode)                                  \
  __HEDDLE_TO_INTEGER(__##T##2int_##suffix, int, T, mode)                      \
  __HEDDLE_TO_INTEGER(__##T##2uint_##suffix, unsigned, T, mode)                \
  __HEDDLE_TO_INTEGER(__##T##2ll_##suffix, long long, T, mode)                 \
  __HEDDLE_TO_INTEGER(__##T##2ull_##suffix, unsigned long long, T, mode)
#define __HEDDLE_TO_FLOAT(name, To, From, operation, mode)                     \
  __HEDDLE_DEVICE To name(From __x) {                                          \
    return __HEDDLE_OP(operation)(__x, mode);                                  \
  }
// clang-format off
#define __HEDDLE_DEFINE(suffix, mode)                                          \
  __HEDDLE_TO_INTEGERS(float, suffix, mode)                                    \
  __HEDDLE_TO_INTEGERS(double, suffix, mode)                                   \
  __HEDDLE_TO_FLOAT(__double2float_##suffix, float, double, to_f32_f64, mode)  \
  __HEDDLE_TO_FLOAT(__int2float_##suffix, float, int, from_s64_f32, mode)      \
  __HEDDLE_TO_FLOAT(__uint2float_##suffix, float, unsigned, from_u64_f32, mode)\
  __HEDDLE_TO_FLOAT(__ll2float_##suffix, float, long long, from_s64_f32, mode) \
  __HEDDLE_TO_FLOAT(__ull2float_##suffix, float, unsigned long long,           \
                    from_u64_f32, mode)                                        \
  __HEDDLE_TO_FLOAT(__ll2double_##suffix, double, long long, from_s64_f64,     \
                    mode)                                                      \
  __HEDDLE_TO_FLOAT(__ull2double_##suffix, double, unsigned long long,         \
                    from_u64_f64, mode)
// clang-format on
__HEDDLE_ROUNDINGS(__HEDDLE_DEFINE)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_TO_FLOAT
#undef __HEDDLE_TO_INTEGERS
#undef __HEDDLE_TO_INTEGER

__HEDDLE_DEVICE double __int2double_rn(int __x) { return __x; }
__HEDDLE_DEVICE double __uint2double_rn(unsigned __x) { return __x; }

#define __HEDDLE_DEFINE(name, To, From)                                        \
  __HEDDLE_DEVICE To name(From __x) { return __builtin_bit_cast(To, __x); }
__HEDDLE_DEFINE(__float_as_int, int, float)
__HEDDLE_DEFINE(__float_as_uint, unsigned, float)
__HEDDLE_DEFINE(__int_as_float, float, int)
__HEDDLE_DEFINE(__uint_as_float, float, unsigned)
__HEDDLE_DEFINE(__double_as_longlong, long long, double)
__HEDDLE_DEFINE(__longlong_as_double, double, long long)
#undef __HEDDLE_DEFINE

__HEDDLE_DEVICE int __double2hiint(double __x) {
  return __double_as_longlong(__x) >> 32;
}
__HEDDLE_DEVICE int __double2loint(double __x) {
  return __double_as_longlong(__x);
}
__HEDDLE_DEVICE double __hiloint2double(int __high, int __low) {
  return __longlong_as_double((unsigned long long)__high << 32 |
                              (unsigned)__low);
}

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_FLOAT_INTRINSICS_H
