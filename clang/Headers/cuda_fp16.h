//===- cuda_fp16.h - Half-precision numbers -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_FP16_H
#define HEDDLE_CLANG_HEADERS_CUDA_FP16_H

#define __CUDA_FP16_H__

#include "vector_functions.h"

typedef struct __align__(2) __half_raw {
  unsigned short x;
} __half_raw;
typedef struct __align__(4) __half2_raw {
  unsigned short x, y;
} __half2_raw;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#include "heddle/narrow_floats.h"

#define __HEDDLE_ONE __half
#define __HEDDLE_OTHER __nv_bfloat16
#define __HEDDLE_TRAITS __heddle::__half_traits
#define __HEDDLE_NAME(before, after) before##half##after
#define __HEDDLE_TYPE(after) __half##after
#define __HEDDLE_SPLAT __half2half2
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __HEDDLE_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __HEDDLE_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __HEDDLE_PAIR_OPERATORS
#endif
#include "heddle/float16.def"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_FP16_H
