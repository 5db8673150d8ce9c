//===- cuda_fp4.h - 4-bit floating-point numbers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_FP4_H
#define HEDDLE_CLANG_HEADERS_CUDA_FP4_H

#define __CUDA_FP4_H__

#include "cuda_fp8.h"

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP4_TYPES_EXIST__

namespace __heddle {

/// There is no infinity or NaN: both become 6. Rounding is to nearest or else
/// toward zero.
template <class _Float>
__HEDDLE_HOST_DEVICE unsigned char
__to_fp4(_Float __x, __nv_fp4_interpretation_t, cudaRoundMode __mode) {
  bool __is_negative = __builtin_signbit(__x) && !__builtin_isnan(__x);
  __x = __is_negative ? -__x : __x;
  // The values are 0, 0.5, 1, 1.5, 2, 3, 4 and 6: this interpolates their
  // codes.
  int __base = __x < 2 ? 0 : __x < 4 ? 2 : 4;
  _Float __steps = __x < 2 ? 2 * __x : __x < 4 ? __x : __x < 6 ? __x / 2 : 3;
  return __is_negative << 3 |
         (__base + int(__whole(__steps, __mode == cudaRoundNearest
                                            ? __ops::ToNearest
                                            : __ops::TowardZero)));
}

} // namespace __heddle

__HEDDLE_HOST_DEVICE __half_raw
__nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t __x, __nv_fp4_interpretation_t) {
  unsigned __magnitude =
      __x & 6 ? 0x3800 + ((__x & 7) << 9) : (__x & 1) * 0x3800;
  return {(unsigned short)((__x & 8) << 12 | __magnitude)};
}

__HEDDLE_HOST_DEVICE __half2_raw __nv_cvt_fp4x2_to_halfraw2(
    __nv_fp4x2_storage_t __x, __nv_fp4_interpretation_t __as) {
  return {__nv_cvt_fp4_to_halfraw(__x, __as).x,
          __nv_cvt_fp4_to_halfraw(__x >> 4, __as).x};
}

__HEDDLE_TINY_ENCODERS(fp4, fp4, 4, __heddle::__to_fp4,
                       __nv_fp4_interpretation_t, cudaRoundMode)
__HEDDLE_TINY_TYPES(fp4, e2m1, 4,
                    __half2float(__nv_cvt_fp4_to_halfraw(__x, __NV_E2M1)),
                    __heddle::__to_fp4, __NV_E2M1, cudaRoundNearest)
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_FP4_H
