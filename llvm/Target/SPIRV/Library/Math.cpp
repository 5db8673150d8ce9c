//===- Math.cpp - Maths on OpenCL devices ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL allows a driver's functions more error than CUDA does, and its native
// ones any error, so all but these come from OpLibrary/Elementary.
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Float.h"

using namespace heddle::ops;

// NOLINTBEGIN(readability-identifier-naming): LLVM's back end knows the names.
[[gnu::const]] f32 __spirv_ocl_rsqrt(f32);
f32 __spirv_ocl_frexp(f32, int *);
f64 __spirv_ocl_frexp(f64, int *);
// NOLINTEND(readability-identifier-naming)

HEDDLE_OVERRIDE f32 __heddle_rsqrt_f32(f32 X) { return __spirv_ocl_rsqrt(X); }

#define DEFINE(T)                                                              \
  HEDDLE_OVERRIDE T __heddle_frexp_##T(T X, ptr Exponent) {                    \
    return __spirv_ocl_frexp(X, static_cast<int *>(Exponent));                 \
  }
HEDDLE_FOR_FLOATS(DEFINE)
