//===- driver_functions.h - Makers of the copy calls' operands ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_DRIVER_FUNCTIONS_H
#define HEDDLE_CLANG_HEADERS_DRIVER_FUNCTIONS_H

#include "driver_types.h"

static __inline__ cudaPitchedPtr make_cudaPitchedPtr(void *__ptr,
                                                     size_t __pitch,
                                                     size_t __xsize,
                                                     size_t __ysize) {
  cudaPitchedPtr __result = {__ptr, __pitch, __xsize, __ysize};
  return __result;
}

static __inline__ cudaPos make_cudaPos(size_t __x, size_t __y, size_t __z) {
  cudaPos __result = {__x, __y, __z};
  return __result;
}

static __inline__ cudaExtent make_cudaExtent(size_t __width, size_t __height,
                                             size_t __depth) {
  cudaExtent __result = {__width, __height, __depth};
  return __result;
}

#endif // HEDDLE_CLANG_HEADERS_DRIVER_FUNCTIONS_H
