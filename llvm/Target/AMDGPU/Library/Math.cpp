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

#define FORWARD(T, name, ocml, Parameters, Arguments)                          \
  extern "C" T __ocml_##ocml##_##T Parameters;                                 \
  HEDDLE_OVERRIDE T __heddle_##name##_##T Parameters {                         \
    return __ocml_##ocml##_##T Arguments;                                      \
  }
#define FORWARD1(T, name, ocml) FORWARD(T, name, ocml, (T X), (X))
#define FORWARD2(T, name) FORWARD(T, name, name, (T X, T Y), (X, Y))
#define FORWARD3(T, name, ocml)                                                \
  FORWARD(T, name, ocml, (T X, T Y, T Z), (X, Y, Z))
#define FORWARD4(T, name, ocml)                                                \
  FORWARD(T, name, ocml, (T X, T Y, T Z, T W), (X, Y, Z, W))

#define SAME(name) HEDDLE_FOR_FLOATS(FORWARD1, name, name)
// clang-format off
SAME(acos) SAME(acosh) SAME(asin) SAME(asinh) SAME(atan) SAME(atanh)
SAME(cos) SAME(cosh) SAME(cospi) SAME(sin) SAME(sinh) SAME(sinpi)
SAME(tan) SAME(tanh) SAME(cbrt) SAME(rcbrt) SAME(rsqrt)
SAME(erf) SAME(erfc) SAME(erfcinv) SAME(erfcx) SAME(erfinv)
SAME(exp) SAME(exp10) SAME(exp2) SAME(expm1)
SAME(log) SAME(log10) SAME(log1p) SAME(log2) SAME(lgamma) SAME(tgamma)
SAME(j0) SAME(j1) SAME(y0) SAME(y1)
HEDDLE_FOR_FLOATS(FORWARD1, cyl_bessel_i0, i0)
HEDDLE_FOR_FLOATS(FORWARD1, cyl_bessel_i1, i1)
HEDDLE_FOR_FLOATS(FORWARD1, normcdf, ncdf)
HEDDLE_FOR_FLOATS(FORWARD1, normcdfinv, ncdfinv)
HEDDLE_FOR_FLOATS(FORWARD2, atan2)
HEDDLE_FOR_FLOATS(FORWARD2, fmod)
HEDDLE_FOR_FLOATS(FORWARD2, hypot)
HEDDLE_FOR_FLOATS(FORWARD2, remainder)
HEDDLE_FOR_FLOATS(FORWARD2, rhypot)
HEDDLE_FOR_FLOATS(FORWARD3, norm3d, len3)
HEDDLE_FOR_FLOATS(FORWARD3, rnorm3d, rlen3)
HEDDLE_FOR_FLOATS(FORWARD4, norm4d, len4)
HEDDLE_FOR_FLOATS(FORWARD4, rnorm4d, rlen4)
FORWARD1(f32, cos_approx, native_cos)
FORWARD1(f32, sin_approx, native_sin)
// clang-format on

#define SINE_AND_COSINE(T, name)                                               \
  extern "C" T __ocml_##name##_##T(T, PRIVATE T *);                            \
  HEDDLE_OVERRIDE void __heddle_##name##_##T(T X, ptr Sine, ptr Cosine) {      \
    T Second;                                                                  \
    *static_cast<T *>(Sine) = __ocml_##name##_##T(X, (PRIVATE T *)&Second);    \
    *static_cast<T *>(Cosine) = Second;                                        \
  }
#define DEFINE(T)                                                              \
  SINE_AND_COSINE(T, sincos)                                                   \
  SINE_AND_COSINE(T, sincospi)                                                 \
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

                                                    HEDDLE_OVERRIDE f32
    __heddle_rcp_approx_f32(f32 X) {
  return __builtin_amdgcn_rcpf(X);
}
HEDDLE_OVERRIDE f32 __heddle_sqrt_approx_f32(f32 X) {
  return __builtin_amdgcn_sqrtf(X);
}
HEDDLE_OVERRIDE f32 __heddle_div_approx_f32(f32 X, f32 Y) {
  return X * __builtin_amdgcn_rcpf(Y);
}

} // namespace heddle::ops
