//===- OpenCLMath.h - Maths from functions that follow OpenCL C -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For a target's library. The includer defines HEDDLE_OPENCL_NAME(name), the
// C++ overload set that stands for OpenCL's function, and supplies erf, exp and
// exp2.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_OPENCLMATH_H
#define HEDDLE_OPLIBRARY_OPENCLMATH_H

#include "OpLibrary/Float.h"

#define HEDDLE_OPENCL_UNARY(T, name)                                           \
  [[gnu::const]] T HEDDLE_OPENCL_NAME(name)(T);                                \
  HEDDLE_OVERRIDE T __heddle_##name##_##T(T X) {                               \
    return ::HEDDLE_OPENCL_NAME(name)(X);                                      \
  }
#define HEDDLE_OPENCL_BINARY(T, name)                                          \
  [[gnu::const]] T HEDDLE_OPENCL_NAME(name)(T, T);                             \
  HEDDLE_OVERRIDE T __heddle_##name##_##T(T X, T Y) {                          \
    return ::HEDDLE_OPENCL_NAME(name)(X, Y);                                   \
  }

// clang-format off
#define HEDDLE_OPENCL_ALL(T, One, Two)                                         \
  One(T, acos) One(T, acosh) One(T, asin) One(T, asinh) One(T, atan)           \
  One(T, atanh) One(T, cbrt) One(T, cos) One(T, cosh) One(T, erfc)             \
  One(T, exp10) One(T, expm1) One(T, lgamma) One(T, log) One(T, log10)         \
  One(T, log1p) One(T, log2) One(T, sin) One(T, sinh) One(T, tan) One(T, tanh) \
  One(T, tgamma) Two(T, atan2) Two(T, fmod) Two(T, hypot) Two(T, remainder)    \
  [[gnu::const]] T HEDDLE_OPENCL_NAME(pow)(T, T);                              \
  HEDDLE_OVERRIDE T __heddle_pow_##T(T X, T Y) {                               \
    return heddle::ops::powerBy<T>(::HEDDLE_OPENCL_NAME(pow), X, Y);           \
  }                                                                            \
  T HEDDLE_OPENCL_NAME(remquo)(T, T, int *);                                   \
  HEDDLE_OVERRIDE T __heddle_remquo_##T(T X, T Y, void *Quotient) {            \
    return ::HEDDLE_OPENCL_NAME(remquo)(X, Y, static_cast<int *>(Quotient));   \
  }
// clang-format on

/// Defines the operations, at the top level.
#define HEDDLE_OPENCL_MATH                                                     \
  HEDDLE_FOR_FLOATS(HEDDLE_OPENCL_ALL, HEDDLE_OPENCL_UNARY,                    \
                    HEDDLE_OPENCL_BINARY)

#endif // HEDDLE_OPLIBRARY_OPENCLMATH_H
