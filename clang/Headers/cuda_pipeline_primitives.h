//===- cuda_pipeline_primitives.h - Copies into shared memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each copy is complete when its call returns, so there is nothing to wait for.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_PIPELINE_PRIMITIVES_H
#define HEDDLE_CLANG_HEADERS_CUDA_PIPELINE_PRIMITIVES_H

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDA__
/// Copies 4, 8 or 16 aligned bytes, the last \p __zeros of them as zeros.
__HEDDLE_DEVICE void __pipeline_memcpy_async(void *__to, const void *__from,
                                             size_t __size,
                                             size_t __zeros = 0) {
  if (__zeros) {
    memcpy(__to, __from, __size - __zeros);
    memset((char *)__to + __size - __zeros, 0, __zeros);
  } else if (__size == 16) {
    *(uint4 *)__to = *(const uint4 *)__from;
  } else if (__size == 8) {
    *(uint2 *)__to = *(const uint2 *)__from;
  } else {
    *(unsigned *)__to = *(const unsigned *)__from;
  }
}

__HEDDLE_DEVICE void __pipeline_commit() {}
__HEDDLE_DEVICE void __pipeline_wait_prior(size_t) {}
__HEDDLE_DEVICE void __pipeline_arrive_on(__mbarrier_t *) {}
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_PIPELINE_PRIMITIVES_H
