//===- Math.cpp - Maths in OpenCL -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From OpenCL's extended instruction set. Its native_ functions promise no
// accuracy, so CUDA's fast intrinsics use the full ones.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

#define BUILTIN(T, name, ...) T __spirv_ocl_##name(__VA_ARGS__);
#define UNARY(T, name)                                                         \
  [[gnu::const]] BUILTIN(T, name, T)                                           \
      HEDDLE_OVERRIDE T __heddle_##name##_##T(T X) {                           \
    return __spirv_ocl_##name(X);                                              \
  }
#define BINARY(T, name)                                                        \
  [[gnu::const]] BUILTIN(T, name, T, T)                                        \
      HEDDLE_OVERRIDE T __heddle_##name##_##T(T X, T Y) {                      \
    return __spirv_ocl_##name(X, Y);                                           \
  }

using namespace heddle::ops;

// clang-format off
#define DEFINE(T)                                                              \
  UNARY(T, acos) UNARY(T, acosh) UNARY(T, asin) UNARY(T, asinh) UNARY(T, atan) \
  UNARY(T, atanh) UNARY(T, cbrt) UNARY(T, cos) UNARY(T, cosh) UNARY(T, erf)    \
  UNARY(T, erfc) UNARY(T, exp) UNARY(T, exp10) UNARY(T, exp2) UNARY(T, expm1)  \
  UNARY(T, lgamma) UNARY(T, log) UNARY(T, log10) UNARY(T, log1p)               \
  UNARY(T, log2) UNARY(T, sin) UNARY(T, sinh) UNARY(T, tan) UNARY(T, tanh)     \
  UNARY(T, tgamma)                                                             \
  BINARY(T, atan2) BINARY(T, fmod) BINARY(T, hypot) BINARY(T, remainder)       \
  [[gnu::const]] BUILTIN(T, pow, T, T)                                         \
  HEDDLE_OVERRIDE T __heddle_pow_##T(T X, T Y) {                               \
    return powerBy<T>(__spirv_ocl_pow, X, Y);                                  \
  }                                                                            \
  BUILTIN(T, remquo, T, T, int *)                                              \
  HEDDLE_OVERRIDE T __heddle_remquo_##T(T X, T Y, ptr Quotient) {              \
    return __spirv_ocl_remquo(X, Y, static_cast<int *>(Quotient));             \
  }                                                                            \
  BUILTIN(T, frexp, T, int *)                                                  \
  HEDDLE_OVERRIDE T __heddle_frexp_##T(T X, ptr Exponent) {                    \
    return __spirv_ocl_frexp(X, static_cast<int *>(Exponent));                 \
  }
HEDDLE_FOR_FLOATS(DEFINE)

[[gnu::const]] BUILTIN(f32, rsqrt, f32)
// Its bound of 2 ulp is CUDA's.
HEDDLE_OVERRIDE f32 __heddle_rsqrt_f32(f32 X) { return __spirv_ocl_rsqrt(X); }
// clang-format on
