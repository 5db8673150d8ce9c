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

#define HEDDLE_OPENCL_NAME(name) __spirv_ocl_##name
#include "OpLibrary/OpenCLMath.h"

using namespace heddle::ops;

#define DEFINE(T)                                                              \
  HEDDLE_OPENCL_UNARY(T, exp)                                                  \
  HEDDLE_OPENCL_UNARY(T, exp2)                                                 \
  T HEDDLE_OPENCL_NAME(frexp)(T, int *);                                       \
  HEDDLE_OVERRIDE T __heddle_frexp_##T(T X, ptr Exponent) {                    \
    return HEDDLE_OPENCL_NAME(frexp)(X, static_cast<int *>(Exponent));         \
  }

HEDDLE_OPENCL_MATH
HEDDLE_FOR_FLOATS(DEFINE)
HEDDLE_OPENCL_UNARY(f32, rsqrt)
HEDDLE_OPENCL_UNARY(f64, erf)
HEDDLE_OPENCL_UNARY(f64, sinpi)

[[gnu::const]] f32 HEDDLE_OPENCL_NAME(erf)(f32);

// Intel's rounds to 1 too early for CUDA's bound.
HEDDLE_OVERRIDE f32 __heddle_erf_f32(f32 X) {
  return fabs(X) > 2 ? copysign(1 - __heddle_erfc_f32(fabs(X)), X)
                     : HEDDLE_OPENCL_NAME(erf)(X);
}
