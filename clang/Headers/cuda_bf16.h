//===- cuda_bf16.h - bfloat16 numbers -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_BF16_H
#define HEDDLE_CLANG_HEADERS_CUDA_BF16_H

#define __CUDA_BF16_H__

#include "cuda_fp16.h"

typedef struct __align__(2) __nv_bfloat16_raw {
  unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) __nv_bfloat162_raw {
  unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

#define __HEDDLE_ONE __nv_bfloat16
#define __HEDDLE_OTHER __half
#define __HEDDLE_TRAITS __heddle::__bfloat16_traits
#define __HEDDLE_NAME(before, after) before##bfloat16##after
#define __HEDDLE_TYPE(after) __nv_bfloat16##after
#define __HEDDLE_SPLAT __bfloat162bfloat162
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __HEDDLE_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __HEDDLE_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __HEDDLE_PAIR_OPERATORS
#endif
#include "heddle/float16.def"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__HEDDLE_HOST_DEVICE __half::__half(__nv_bfloat16 __a)
    : __half(__float2half(__bfloat162float(__a))) {}
__HEDDLE_HOST_DEVICE __nv_bfloat16::__nv_bfloat16(__half __a)
    : __nv_bfloat16(__float2bfloat16(__half2float(__a))) {}

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_BF16_H
