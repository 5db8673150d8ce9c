//===- Math.cpp - Maths on NVIDIA's GPUs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The instructions that meet CUDA's bounds. OpLibrary/Elementary has the rest.
//
//===----------------------------------------------------------------------===//

#include "Hardware.h"
#include "OpLibrary/Float.h"

using namespace heddle::ops;

HEDDLE_OVERRIDE f32 __heddle_exp2_f32(f32 X) { return __nvvm_ex2_approx_f(X); }
HEDDLE_OVERRIDE f32 __heddle_rsqrt_f32(f32 X) {
  return __nvvm_rsqrt_approx_f(X);
}

HEDDLE_OVERRIDE f64 __heddle_rsqrt_f64(f64 X) {
  return __nvvm_rsqrt_approx_d(X);
}

HEDDLE_OVERRIDE f32 __heddle_exp_f32(f32 X) {
  // The whole part of the binary exponent is taken out first, so that rounding
  // the rest loses nothing.
  constexpr f32 Log2e = 0x1.715476p0f, RestOfLog2e = 0x1.4ae0cp-26f;
  f32 Whole = rint(__heddle_fmin_f32(fmax(X * Log2e, -126), 127));
  f32 Rest = fma(X, RestOfLog2e, fma(X, Log2e, -Whole));
  return __heddle_exp2_f32(Rest) * bitCast<f32>((int(Whole) + 127) << 23);
}

//===----------------------------------------------------------------------===//
// Approximations
//===----------------------------------------------------------------------===//

#define APPROXIMATE(name, instruction)                                         \
  HEDDLE_OVERRIDE f32 __heddle_##name##_approx_f32(f32 X) {                    \
    asm(#instruction ".approx.ftz.f32 %0, %0;" : "+f"(X));                     \
    return X;                                                                  \
  }
APPROXIMATE(cos, cos)
APPROXIMATE(exp2, ex2)
APPROXIMATE(log2, lg2)
APPROXIMATE(rcp, rcp)
APPROXIMATE(rsqrt, rsqrt)
APPROXIMATE(sin, sin)
APPROXIMATE(sqrt, sqrt)

HEDDLE_OVERRIDE f32 __heddle_div_approx_f32(f32 X, f32 Y) {
  return __nvvm_div_approx_ftz_f(X, Y);
}

HEDDLE_OVERRIDE f32 __heddle_tanh_approx_f32(f32 X) {
  if (Capability < 75)
    return __heddle_tanh_f32(X);
  asm("tanh.approx.f32 %0, %0;" : "+f"(X));
  return X;
}

//===----------------------------------------------------------------------===//
// Rounding modes
//===----------------------------------------------------------------------===//

#define BY_MODE(before, after, ...)                                            \
  Mode == ToNearest    ? __nvvm_##before##_rn##after(__VA_ARGS__)              \
  : Mode == TowardZero ? __nvvm_##before##_rz##after(__VA_ARGS__)              \
  : Mode == Upward     ? __nvvm_##before##_rp##after(__VA_ARGS__)              \
                       : __nvvm_##before##_rm##after(__VA_ARGS__)
#define BINARY(T, name, suffix)                                                \
  HEDDLE_OVERRIDE T __heddle_##name##_rounded_##T(T X, T Y, i32 Mode) {        \
    return BY_MODE(name, suffix, X, Y);                                        \
  }
#define DEFINE(T, suffix)                                                      \
  BINARY(T, add, suffix)                                                       \
  BINARY(T, mul, suffix)                                                       \
  BINARY(T, div, suffix)                                                       \
  HEDDLE_OVERRIDE T __heddle_sqrt_rounded_##T(T X, i32 Mode) {                 \
    return BY_MODE(sqrt, suffix, X);                                           \
  }                                                                            \
  HEDDLE_OVERRIDE T __heddle_fma_rounded_##T(T X, T Y, T Z, i32 Mode) {        \
    return BY_MODE(fma, suffix, X, Y, Z);                                      \
  }
DEFINE(f32, _f)
DEFINE(f64, _d)

HEDDLE_OVERRIDE f32 __heddle_to_f32_f64(f64 X, i32 Mode) {
  return BY_MODE(d2f, , X);
}

#define FROM_INTEGER(from, to, conversion)                                     \
  HEDDLE_OVERRIDE to __heddle_from_##from##_##to(i64 X, i32 Mode) {            \
    return BY_MODE(conversion, , X);                                           \
  }
FROM_INTEGER(s64, f32, ll2f)
FROM_INTEGER(s64, f64, ll2d)
FROM_INTEGER(u64, f32, ull2f)
FROM_INTEGER(u64, f64, ull2d)

//===----------------------------------------------------------------------===//
// Narrow formats
//===----------------------------------------------------------------------===//

#define CONVERT(mode, types, r)                                                \
  asm("cvt." #mode "." types " %0, %1;" : "=h"(Bits) : r(X))

#define TO_HALF(T, r)                                                          \
  HEDDLE_OVERRIDE f16 __heddle_to_f16_##T(T X, i32 Mode) {                     \
    i16 Bits;                                                                  \
    if (Mode == ToNearest)                                                     \
      return X;                                                                \
    if (Mode == TowardZero)                                                    \
      CONVERT(rz, "f16." #T, r);                                               \
    else if (Mode == Upward)                                                   \
      CONVERT(rp, "f16." #T, r);                                               \
    else                                                                       \
      CONVERT(rm, "f16." #T, r);                                               \
    return bitCast<f16>(Bits);                                                 \
  }
TO_HALF(f32, "f")
TO_HALF(f64, "d")

HEDDLE_NATIVE(i16, to_bf16_f32)(f32 X, i32 Mode) {
  if (Mode != ToNearest)
    return __heddle_to_bf16_f32(X, Mode);
  i16 Bits;
  CONVERT(rn, "bf16.f32", "f");
  return Bits;
}

HEDDLE_NATIVE(f32, to_tf32_f32)(f32 X) {
  i32 Bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(Bits) : "f"(X));
  return bitCast<f32>(Bits);
}

HEDDLE_NATIVE(i16, fma_bf16)(i16 A, i16 B, i16 C) {
  asm("fma.rn.bf16 %0, %1, %2, %0;" : "+h"(C) : "h"(A), "h"(B));
  return C;
}

//===----------------------------------------------------------------------===//
// Packed bytes
//===----------------------------------------------------------------------===//

HEDDLE_OVERRIDE i32 __heddle_permute_bytes(i32 Low, i32 High, i32 Selector) {
  return __nvvm_prmt(Low, High, Selector);
}

HEDDLE_OVERRIDE i32 __heddle_dot4(i32 A, i32 B, i32 Sum, i1 SignedA,
                                  i1 SignedB) {
#define DOT(types)                                                             \
  asm("dp4a." types " %0, %1, %2, %0;" : "+r"(Sum) : "r"(A), "r"(B))
  HEDDLE_BY_SIGNS(32, DOT);
  return Sum;
}
