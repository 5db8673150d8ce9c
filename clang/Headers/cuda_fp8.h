//===- cuda_fp8.h - 8-bit floating-point numbers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_FP8_H
#define HEDDLE_CLANG_HEADERS_CUDA_FP8_H

#define __CUDA_FP8_H__

#include "cuda_bf16.h"
#include "device_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t {
  __NV_E4M3,
  __NV_E5M2
} __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__

#include "heddle/tiny_floats.h"

namespace __heddle {

#define __HEDDLE_DEFINE(T, type)                                               \
  __HEDDLE_HOST_DEVICE unsigned char __to_fp8(                                 \
      T __x, __nv_saturation_t __saturate, __nv_fp8_interpretation_t __as) {   \
    return __HEDDLE_EITHER(                                                    \
        __as == __NV_E4M3 ? __HEDDLE_OP(to_e4m3_##type)(__x, __saturate)       \
                          : __HEDDLE_OP(to_e5m2_##type)(__x, __saturate),      \
        __as == __NV_E4M3                                                      \
            ? __ops::E4M3Format::fromDoubleSaturating(__x, __saturate)         \
            : __ops::E5M2Format::fromDoubleSaturating(__x, __saturate));       \
  }
__HEDDLE_DEFINE(float, f32)
__HEDDLE_DEFINE(double, f64)
#undef __HEDDLE_DEFINE

/// A power of two. The sign is ignored, and rounding is up or else toward zero.
__HEDDLE_HOST_DEVICE unsigned char
__to_e8m0(double __x, __nv_saturation_t __saturate, cudaRoundMode __mode) {
  unsigned long long __bits = __builtin_bit_cast(unsigned long long, __x) << 1;
  int __biased = int(__bits >> 53) - 1023 + 127 +
                 (__mode == cudaRoundPosInf && __bits << 11 != 0);
  int __top = __saturate && !__builtin_isnan(__x) ? 254 : 255;
  return __biased < 0 ? 0 : __biased > __top ? __top : __biased;
}

} // namespace __heddle

__HEDDLE_HOST_DEVICE __half_raw __nv_cvt_fp8_to_halfraw(
    __nv_fp8_storage_t __x, __nv_fp8_interpretation_t __as) {
  using namespace ::heddle::ops;
  return __HEDDLE_EITHER(
      __builtin_bit_cast(__half_raw, __as == __NV_E4M3
                                         ? __heddle_from_e4m3(__x)
                                         : __heddle_from_e5m2(__x)),
      __float2half(__as == __NV_E4M3 ? E4M3Format::toFloat(__x)
                                     : E5M2Format::toFloat(__x)));
}

__HEDDLE_HOST_DEVICE __half2_raw __nv_cvt_fp8x2_to_halfraw2(
    __nv_fp8x2_storage_t __x, __nv_fp8_interpretation_t __as) {
  return {__nv_cvt_fp8_to_halfraw(__x, __as).x,
          __nv_cvt_fp8_to_halfraw(__x >> 8, __as).x};
}

__HEDDLE_HOST_DEVICE __nv_bfloat16_raw
__nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __x) {
  return {(unsigned short)(__x == 0 ? 0x40 : __x == 255 ? 0x7fff : __x << 7)};
}

__HEDDLE_HOST_DEVICE __nv_bfloat162_raw
__nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __x) {
  return {__nv_cvt_e8m0_to_bf16raw(__x).x,
          __nv_cvt_e8m0_to_bf16raw(__x >> 8).x};
}

__HEDDLE_TINY_ENCODERS(fp8, fp8, 8, __heddle::__to_fp8, __nv_saturation_t,
                       __nv_fp8_interpretation_t)
__HEDDLE_TINY_ENCODERS(e8m0, fp8, 8, __heddle::__to_e8m0, __nv_saturation_t,
                       cudaRoundMode)
#define __nv_cvt_bfloat162raw_to_e8m0x2 __nv_cvt_bfloat16raw2_to_e8m0x2

__HEDDLE_TINY_TYPES(fp8, e4m3, 8,
                    __half2float(__nv_cvt_fp8_to_halfraw(__x, __NV_E4M3)),
                    __heddle::__to_fp8, __NV_SATFINITE, __NV_E4M3)
__HEDDLE_TINY_TYPES(fp8, e5m2, 8,
                    __half2float(__nv_cvt_fp8_to_halfraw(__x, __NV_E5M2)),
                    __heddle::__to_fp8, __NV_SATFINITE, __NV_E5M2)
__HEDDLE_TINY_TYPES(fp8, e8m0, 8,
                    __bfloat162float(__nv_cvt_e8m0_to_bf16raw(__x)),
                    __heddle::__to_e8m0, __NV_SATFINITE, cudaRoundPosInf)
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_FP8_H
